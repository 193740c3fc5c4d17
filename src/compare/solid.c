/* Finds the largest solid square of strays. */
#include "compare/solid.h"
#include "base/bytes.h"

/* A square that ends at a pixel is one larger than the smallest of those that end to its left,
 * above it, and above to the left. */
void golden_solid_add(golden_solid *solid, uint32_t y, const uint8_t *deltas, uint32_t width,
                      uint8_t tolerance) {
    uint16_t *sides = solid->sides;
    if (y == 0 || y != solid->next_y)
        memset(sides, 0, ((size_t)width + 7) / 8 * 8 * sizeof *sides);
    solid->next_y = y + 1;
    uint32_t left = 0, corner = 0;
    for (uint32_t group = 0; group < width; group += 8) {
        if (!golden_load64(deltas + group)) {
            memset(sides + group, 0, 8 * sizeof *sides);
            left = 0;
            continue;
        }
        for (uint32_t x = group; x < group + 8; x++) {
            const uint32_t above = sides[x], least = GOLDEN_MIN(GOLDEN_MIN(left, corner), above);
            left = deltas[x] > tolerance ? least + (least < UINT16_MAX) : 0;
            corner = above;
            sides[x] = (uint16_t)left;
            if (left > solid->largest.width)
                solid->largest = (golden_rect){x + 1 - left, y + 1 - left, left, left};
        }
    }
}
