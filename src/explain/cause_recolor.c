/* A few colours became others. A true change of colour keeps the outlines of what it fills, which
 * tells it from two unrelated pictures that each have few colours. */
#include "explain/cause.h"

typedef struct golden_repaint {
    golden_shade from, to;
    uint64_t pixels;
    /* The sides of these pixels that are an outline in both pictures; in one picture only, beside
     * a pixel that kept still; and in one picture only, beside another change. */
    uint64_t kept, cut, crossed;
} golden_repaint;

typedef struct golden_repaints {
    golden_repaint list[GOLDEN_RECOLORS_MAX];
    size_t count;
} golden_repaints;

/* Lists the pairs that are common in the samples. Returns false if they are too few to matter. */
static bool golden_repaints_nominate(golden_evidence *evidence, golden_repaints *repaints) {
    const golden_samples *samples = &evidence->samples;
    uint64_t covered = 0;
    golden_poll_clear(&evidence->poll);
    for (size_t i = 0; i < samples->count; i++) {
        const uint32_t x = samples->at[i].x, y = samples->at[i].y;
        golden_poll_add(&evidence->poll, golden_shade_at(&evidence->expected, x, y),
                        golden_shade_at(&evidence->actual, x, y));
    }
    while (repaints->count < GOLDEN_RECOLORS_MAX) {
        const golden_poll_entry pair = golden_poll_take(&evidence->poll);
        if (pair.count == 0)
            break;
        repaints->list[repaints->count++] = (golden_repaint){.from = pair.first, .to = pair.second};
        covered += pair.count;
    }
    return covered > samples->count / 2;
}

GOLDEN_INLINE void golden_repaint_trace(const golden_evidence *evidence, golden_repaint *pair,
                                        int64_t x, int64_t y) {
    if (!golden_exhibit_holds(&evidence->expected, x, y))
        return;
    const golden_shade before = golden_shade_at(&evidence->expected, (uint32_t)x, (uint32_t)y);
    const golden_shade after = golden_shade_at(&evidence->actual, (uint32_t)x, (uint32_t)y);
    if ((before != pair->from) == (after != pair->to))
        pair->kept += before != pair->from;
    else if (!golden_bitmap_has(&evidence->masked, (uint32_t)x, (uint32_t)y))
        *(before == after ? &pair->cut : &pair->crossed) += 1;
}

static void golden_repaints_count(const golden_evidence *evidence, golden_repaints *repaints) {
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);) {
        const golden_shade from = golden_shade_at(&evidence->expected, at.x, at.y);
        const golden_shade to = golden_shade_at(&evidence->actual, at.x, at.y);
        size_t i = 0;
        while (i < repaints->count &&
               (repaints->list[i].from != from || repaints->list[i].to != to))
            i++;
        if (i == GOLDEN_RECOLORS_MAX || from == to)
            continue;
        golden_repaint *pair = &repaints->list[i];
        if (i == repaints->count) {
            *pair = (golden_repaint){.from = from, .to = to};
            repaints->count++;
        }
        pair->pixels++;
        golden_repaint_trace(evidence, pair, (int64_t)at.x - 1, at.y);
        golden_repaint_trace(evidence, pair, (int64_t)at.x + 1, at.y);
        golden_repaint_trace(evidence, pair, at.x, (int64_t)at.y - 1);
        golden_repaint_trace(evidence, pair, at.x, (int64_t)at.y + 1);
    }
}

static bool golden_repaint_holds(const golden_repaint *pair, uint64_t differing) {
    /* One patch of new colour has a new outline, and passes if it is nearly all of the change. */
    return pair->kept >= 3 * (pair->cut + pair->crossed) ||
           (pair->pixels >= differing - differing / 16 && pair->crossed <= pair->cut / 4);
}

/* The pairs that hold and have at least `least` pixels, the commonest first. */
static golden_cause golden_repaints_state(const golden_evidence *evidence,
                                          const golden_repaints *repaints, uint64_t least) {
    const uint64_t differing = evidence->result.differing;
    const unsigned nbits = evidence->expected.nbits;
    golden_cause found = {.kind = GOLDEN_CAUSE_RECOLOR, .unexplained = differing};
    for (size_t i = 0; i < repaints->count; i++) {
        const golden_repaint *pair = &repaints->list[i];
        if (pair->pixels < least || !golden_repaint_holds(pair, differing))
            continue;
        size_t at = found.ncolors++;
        for (; at > 0 && found.colors[at - 1].pixels < pair->pixels; at--)
            found.colors[at] = found.colors[at - 1];
        found.colors[at] = (golden_recolor){golden_shade_color(pair->from, nbits),
                                            golden_shade_color(pair->to, nbits), pair->pixels};
        found.unexplained -= pair->pixels;
    }
    return found;
}

bool golden_try_recolor(golden_evidence *evidence, uint64_t budget, golden_cause *cause) {
    const uint64_t differing = evidence->result.differing;
    golden_repaints repaints = {0};
    if (!golden_repaints_nominate(evidence, &repaints))
        return false;
    golden_repaints_count(evidence, &repaints);
    golden_cause found = golden_repaints_state(evidence, &repaints, 1);
    /* Rare pairs, such as the blends along an outline, are named only to complete the list. */
    if (found.unexplained)
        found = golden_repaints_state(evidence, &repaints, differing / 50 + 1);
    /* A list with an entry for every pixel or two explains nothing. */
    if (found.unexplained > budget || (found.ncolors > 1 && differing < 4 * found.ncolors))
        return false;
    *cause = found;
    return true;
}
