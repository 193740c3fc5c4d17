/* Every differing pixel lies on an antialiased edge. People dismiss a failure that has this cause,
 * so a doubtful picture does not get it. */
#include "explain/cause.h"

#define GOLDEN_EDGE_CONTRAST_MIN 4 /* in 8-bit levels */

typedef struct golden_edge_range {
    uint32_t low[4], high[4];
    unsigned widest; /* the channel */
} golden_edge_range;

static uint32_t golden_edge_contrast(const golden_edge_range *range) {
    return range->high[range->widest] - range->low[range->widest];
}

/* Over the square of `size` pixels a side whose top left is (left, top). */
static golden_edge_range golden_edge_measure(const golden_exhibit *side, int64_t left, int64_t top,
                                             int size) {
    golden_edge_range range = {.low = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    for (int64_t y = top; y < top + size; y++) {
        for (int64_t x = left; x < left + size; x++) {
            const golden_shade shade = golden_shade_near(side, x, y);
            for (unsigned i = 0; i < 4; i++) {
                const uint32_t value = golden_shade_channel(shade, side->nbits, i);
                range.low[i] = GOLDEN_MIN(range.low[i], value);
                range.high[i] = GOLDEN_MAX(range.high[i], value);
            }
        }
    }
    for (unsigned i = 1; i < 4; i++)
        if (range.high[i] - range.low[i] > golden_edge_contrast(&range))
            range.widest = i;
    return range;
}

/* Whether the picture has an edge here that is strong enough to account for the change, channel by
 * channel. A pixel that went all the way across the edge is a change of shape. */
static bool golden_edge_covers(const golden_exhibit *side, int64_t x, int64_t y, golden_shade one,
                               golden_shade other) {
    const golden_edge_range range = golden_edge_measure(side, x - 1, y - 1, 3);
    const uint64_t level = side->nbits == 8 ? 1 : 257, contrast = golden_edge_contrast(&range);
    for (unsigned i = 0; i < 4; i++) {
        const uint64_t change = golden_distance(golden_shade_channel(one, side->nbits, i),
                                                golden_shade_channel(other, side->nbits, i));
        if (4 * change > 3 * contrast || change > range.high[i] - range.low[i] + contrast / 8)
            return false;
    }
    return contrast >= GOLDEN_EDGE_CONTRAST_MIN * level;
}

/* Whether the pixel is a mix of those round it, beside a plain area. In a photograph or in noise,
 * most pixels are mixes but nothing is plain. */
static bool golden_edge_is_blend(const golden_exhibit *side, int64_t x, int64_t y) {
    const golden_edge_range range = golden_edge_measure(side, x - 2, y - 2, 5);
    const uint32_t value =
        golden_shade_channel(golden_shade_near(side, x, y), side->nbits, range.widest);
    const uint32_t plain = golden_edge_contrast(&range) / 16;
    if (value == range.low[range.widest] || value == range.high[range.widest])
        return false;
    /* Past the frame the border's pixels repeat, and would make any corner look plain. */
    for (int64_t top = GOLDEN_MAX(y - 3, 0); top < y + 3 && top + 1 < side->height; top++) {
        for (int64_t left = GOLDEN_MAX(x - 3, 0); left < x + 3 && left + 1 < side->width; left++) {
            const golden_edge_range block = golden_edge_measure(side, left, top, 2);
            if (golden_edge_contrast(&block) <= plain)
                return true;
        }
    }
    return false;
}

/* The crest of a stroke thinner than a pixel is no mix of its neighbours. Small text has many. */
typedef struct golden_edge_tally {
    uint64_t ncrests, nblends;
    uint64_t crest_change, blend_change; /* summed over the channels too */
} golden_edge_tally;

/* False if the pixel lies on no edge. */
static bool golden_edge_count(const golden_evidence *evidence, uint32_t x, uint32_t y,
                              golden_edge_tally *tally) {
    const golden_exhibit *expected = &evidence->expected, *actual = &evidence->actual;
    const golden_shade before = golden_shade_at(expected, x, y);
    const golden_shade after = golden_shade_at(actual, x, y);
    if (!golden_edge_covers(expected, x, y, before, after) ||
        !golden_edge_covers(actual, x, y, before, after))
        return false;
    const bool blend = golden_edge_is_blend(expected, x, y) || golden_edge_is_blend(actual, x, y);
    *(blend ? &tally->nblends : &tally->ncrests) += 1;
    for (unsigned i = 0; i < 4; i++)
        *(blend ? &tally->blend_change : &tally->crest_change) +=
            golden_distance(golden_shade_channel(before, expected->nbits, i),
                            golden_shade_channel(after, expected->nbits, i));
    return true;
}

bool golden_try_edges(const golden_evidence *evidence, golden_cause *cause) {
    const golden_samples *samples = &evidence->samples;
    golden_edge_tally sampled = {0}, all = {0};
    for (size_t i = 0; i < samples->count; i++)
        if (!golden_edge_count(evidence, samples->at[i].x, samples->at[i].y, &sampled) ||
            sampled.ncrests > samples->count / 2)
            return false;
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);)
        if (!golden_edge_count(evidence, at.x, at.y, &all) ||
            all.ncrests > evidence->result.differing / 3)
            return false;
    /* Ink of another colour changes most where it is thickest; other antialiasing does not. */
    if (all.ncrests > all.nblends / 32 &&
        all.crest_change / all.ncrests > all.blend_change / all.nblends)
        return false;
    *cause = (golden_cause){.kind = GOLDEN_CAUSE_EDGES};
    return true;
}
