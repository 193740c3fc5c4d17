/* Causes that are one rule applied to every pixel. */
#include "explain/cause.h"

typedef enum golden_pixel_rule {
    GOLDEN_PIXEL_FLIPPED,
    GOLDEN_PIXEL_SWAPPED,
    GOLDEN_PIXEL_ACTUAL_PREMULTIPLIED,
    GOLDEN_PIXEL_EXPECTED_PREMULTIPLIED
} golden_pixel_rule;

/* Code that premultiplies may round either way, or divide by 256: all stay within two steps. */
#define GOLDEN_PREMULTIPLY_SLACK 2

static bool golden_is_premultiplied(golden_shade straight, golden_shade product, unsigned nbits) {
    const uint64_t max = (1U << nbits) - 1, alpha = straight >> 3 * nbits;
    if (alpha == max || alpha == 0)
        return product == (alpha ? straight : 0);
    const uint64_t slack = GOLDEN_PREMULTIPLY_SLACK * (max / 255) * max;
    for (unsigned i = 0; i < 3; i++)
        if (golden_distance(golden_shade_channel(straight, nbits, i) * alpha,
                            golden_shade_channel(product, nbits, i) * max) >= slack)
            return false;
    return product >> 3 * nbits == alpha;
}

static golden_shade golden_swap_red_blue(golden_shade shade, unsigned nbits) {
    const golden_shade change = golden_shade_channel(shade ^ shade >> 2 * nbits, nbits, 0);
    return shade ^ change ^ change << 2 * nbits;
}

GOLDEN_INLINE bool golden_pixel_obeys(const golden_evidence *evidence, golden_pixel_rule rule,
                                      golden_rect area, uint32_t x, uint32_t y) {
    const unsigned nbits = evidence->expected.nbits;
    const uint32_t source = rule == GOLDEN_PIXEL_FLIPPED ? 2 * area.y + area.height - 1 - y : y;
    const golden_shade expected = golden_shade_at(&evidence->expected, x, source);
    const golden_shade actual = golden_shade_at(&evidence->actual, x, y);
    if (rule == GOLDEN_PIXEL_FLIPPED)
        return actual == expected;
    if (rule == GOLDEN_PIXEL_SWAPPED)
        return actual == golden_swap_red_blue(expected, nbits);
    return rule == GOLDEN_PIXEL_ACTUAL_PREMULTIPLIED
               ? golden_is_premultiplied(expected, actual, nbits)
               : golden_is_premultiplied(actual, expected, nbits);
}

/* A pixel that kept still when the rule would have changed it counts against the rule too: one red
 * button that turned blue is no swap of channels. The differing pixels go first, since they refute
 * a wrong rule soonest. */
static bool golden_try_pixel_rule(const golden_evidence *evidence, golden_pixel_rule rule,
                                  golden_cause_kind kind, bool local, uint64_t budget,
                                  golden_cause *cause) {
    const golden_rect whole = {0, 0, evidence->expected.width, evidence->expected.height};
    const golden_rect area = local ? evidence->result.box : whole;
    const golden_samples *samples = &evidence->samples;
    uint64_t broken = 0;
    for (size_t i = 0; i < samples->count; i++)
        broken += !golden_pixel_obeys(evidence, rule, area, samples->at[i].x, samples->at[i].y);
    if (broken > samples->count / 2)
        return false;
    broken = 0;
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);)
        if (!golden_pixel_obeys(evidence, rule, area, at.x, at.y) && ++broken > budget)
            return false;
    for (uint32_t y = area.y; y < area.y + area.height; y++)
        for (uint32_t x = area.x; x < area.x + area.width; x++)
            if (!golden_pixel_obeys(evidence, rule, area, x, y) &&
                !golden_bitmap_has(&evidence->changed, x, y) &&
                !golden_bitmap_has(&evidence->masked, x, y) && ++broken > budget)
                return false;
    *cause = (golden_cause){.kind = kind,
                            .unexplained = broken,
                            .of_expected = rule == GOLDEN_PIXEL_EXPECTED_PREMULTIPLIED};
    if (local)
        cause->within = area;
    return true;
}

bool golden_try_flip(const golden_evidence *evidence, bool local, uint64_t budget,
                     golden_cause *cause) {
    return golden_try_pixel_rule(evidence, GOLDEN_PIXEL_FLIPPED, GOLDEN_CAUSE_FLIP_VERTICAL, local,
                                 budget, cause);
}

bool golden_try_swap(const golden_evidence *evidence, bool local, uint64_t budget,
                     golden_cause *cause) {
    return golden_try_pixel_rule(evidence, GOLDEN_PIXEL_SWAPPED, GOLDEN_CAUSE_SWAP_RED_BLUE, local,
                                 budget, cause);
}

bool golden_try_premultiplied(const golden_evidence *evidence, bool local, uint64_t budget,
                              golden_cause *cause) {
    if (evidence->result.worst_delta <= GOLDEN_PREMULTIPLY_SLACK)
        return false;
    return golden_try_pixel_rule(evidence, GOLDEN_PIXEL_ACTUAL_PREMULTIPLIED,
                                 GOLDEN_CAUSE_PREMULTIPLIED, local, budget, cause) ||
           golden_try_pixel_rule(evidence, GOLDEN_PIXEL_EXPECTED_PREMULTIPLIED,
                                 GOLDEN_CAUSE_PREMULTIPLIED, local, budget, cause);
}

bool golden_try_invisible(const golden_evidence *evidence, uint64_t budget, golden_cause *cause) {
    const uint64_t visible = evidence->result.differing - evidence->result.invisible;
    if (visible > budget)
        return false;
    *cause = (golden_cause){.kind = GOLDEN_CAUSE_INVISIBLE, .unexplained = visible};
    return true;
}

/* A premultiplied colour is known only to within one step at its alpha. */
static bool golden_only_alpha_differs(golden_shade one, golden_shade other, unsigned nbits,
                                      bool premultiplied) {
    const uint64_t max = (1U << nbits) - 1;
    const uint64_t alpha = GOLDEN_MIN(one >> 3 * nbits, other >> 3 * nbits);
    for (unsigned i = 0; i < 3; i++) {
        const uint64_t gap = golden_distance(golden_shade_channel(one, nbits, i),
                                             golden_shade_channel(other, nbits, i));
        if (premultiplied && alpha ? gap * alpha > max * (max / 255) : gap != 0)
            return false;
    }
    return one >> 3 * nbits != other >> 3 * nbits;
}

bool golden_try_alpha_only(const golden_evidence *evidence, uint64_t budget, golden_cause *cause) {
    uint64_t others = 0;
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);)
        if (!golden_only_alpha_differs(golden_stored_shade(&evidence->expected, at.x, at.y),
                                       golden_stored_shade(&evidence->actual, at.x, at.y),
                                       evidence->expected.nbits, evidence->premultiplied) &&
            ++others > budget)
            return false;
    *cause = (golden_cause){.kind = GOLDEN_CAUSE_ALPHA_ONLY, .unexplained = others};
    return true;
}

static bool golden_is_one_color(const golden_exhibit *side, const golden_bitmap *masked,
                                golden_shade *color) {
    bool seen = false;
    for (uint32_t y = 0; y < side->height; y++) {
        for (uint32_t x = 0; x < side->width; x++) {
            if (golden_bitmap_has(masked, x, y))
                continue;
            const golden_shade shade = golden_shade_at(side, x, y);
            if (seen && shade != *color)
                return false;
            seen = true;
            *color = shade;
        }
    }
    return true;
}

/* When the expected picture is one colour too, being blank is not what changed. */
bool golden_try_blank(const golden_evidence *evidence, golden_cause *cause) {
    golden_shade color = 0, other = 0;
    if (!golden_is_one_color(&evidence->actual, &evidence->masked, &color) ||
        golden_is_one_color(&evidence->expected, &evidence->masked, &other))
        return false;
    *cause = (golden_cause){.kind = GOLDEN_CAUSE_BLANK,
                            .color = golden_shade_color(color, evidence->actual.nbits)};
    return true;
}
