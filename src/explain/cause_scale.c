/* One picture is the other, enlarged by a whole factor. */
#include "explain/cause.h"

#define GOLDEN_ZOOM_MAX 4

/* In a frame of the same size only a corner is left to check, so it must match exactly. */
static bool golden_is_zoomed(const golden_evidence *evidence, const golden_exhibit *small,
                             const golden_exhibit *large, uint32_t factor) {
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);)
        if (golden_shade_at(large, at.x, at.y) !=
            golden_shade_at(small, at.x / factor, at.y / factor))
            return false;
    const golden_shade first = golden_shade_at(small, 0, 0);
    bool varied = false;
    for (uint32_t y = 0; y < large->height; y++) {
        for (uint32_t x = 0; x < large->width; x++) {
            if (golden_bitmap_has(&evidence->masked, x, y))
                continue;
            const golden_shade shade = golden_shade_at(large, x, y);
            if (shade != golden_shade_at(small, x / factor, y / factor))
                return false;
            varied |= shade != first;
        }
    }
    return varied;
}

/* Distances, summed over the channels and over the large picture's pixels. */
typedef struct golden_likeness {
    uint64_t error; /* from each small pixel to the mean of its block */
    uint64_t ink;   /* from each small pixel to the backdrop */
} golden_likeness;

static void golden_likeness_add(golden_likeness *likeness, const golden_exhibit *large,
                                golden_rect block, golden_shade pixel, golden_shade backdrop) {
    const uint64_t area = (uint64_t)block.width * block.height;
    uint64_t sums[4] = {0};
    for (uint32_t y = block.y; y < block.y + block.height; y++)
        for (uint32_t x = block.x; x < block.x + block.width; x++)
            for (unsigned i = 0; i < 4; i++)
                sums[i] += golden_shade_channel(golden_shade_at(large, x, y), large->nbits, i);
    for (unsigned i = 0; i < 4; i++) {
        const uint64_t value = golden_shade_channel(pixel, large->nbits, i);
        likeness->error += golden_distance(sums[i], value * area);
        likeness->ink +=
            golden_distance(value, golden_shade_channel(backdrop, large->nbits, i)) * area;
    }
}

/* A picture that was drawn again at a higher density, or resized smoothly, has other edges than a
 * plain enlargement. But its blocks still average to about their pixels: far nearer to them than
 * the backdrop is. */
static bool golden_is_enlarged(const golden_evidence *evidence, const golden_exhibit *small,
                               const golden_exhibit *large, golden_cause *found) {
    const uint32_t factor = large->width / small->width;
    if (factor < 2 || large->width != small->width * factor ||
        large->height != (uint64_t)small->height * factor)
        return false;
    golden_likeness likeness = {0};
    uint64_t unequal = 0;
    for (uint32_t y = 0; y < small->height; y++) {
        for (uint32_t x = 0; x < small->width; x++) {
            const golden_shade pixel = golden_shade_at(small, x, y);
            const golden_rect block = {x * factor, y * factor, factor, factor};
            const uint64_t others = golden_count_other(large, block, pixel, UINT64_MAX);
            unequal += others;
            if (others || pixel != evidence->backdrop)
                golden_likeness_add(&likeness, large, block, pixel, evidence->backdrop);
        }
    }
    found->factor = factor;
    found->unexplained = unequal;
    return likeness.error <= likeness.ink / 3 &&
           unequal <= (uint64_t)large->width * large->height / 3;
}

bool golden_try_scale(const golden_evidence *evidence, golden_cause *cause) {
    for (int side = 0; side < 2; side++) {
        const golden_exhibit *small = side ? &evidence->actual : &evidence->expected;
        const golden_exhibit *large = side ? &evidence->expected : &evidence->actual;
        golden_cause found = {.kind = GOLDEN_CAUSE_SCALE, .of_expected = side == 1};
        bool holds = golden_is_enlarged(evidence, small, large, &found);
        for (uint32_t zoom = 2; evidence->result.differing && !holds && zoom <= GOLDEN_ZOOM_MAX;
             zoom++) {
            found.factor = zoom;
            holds = golden_is_zoomed(evidence, small, large, zoom);
        }
        if (holds) {
            *cause = found;
            return true;
        }
    }
    return false;
}
