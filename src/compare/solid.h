/* Finds the largest solid square of strays. A budget of strays is meant for scattered pixels, and a
 * pass that spends it on a patch has let something visible through. */
#ifndef GOLDEN_COMPARE_SOLID_H
#define GOLDEN_COMPARE_SOLID_H

#include "base/platform.h"

/* The edges of small text, antialiased otherwise, fill squares of up to 4 and seldom more. */
#define GOLDEN_SOLID_SIDE_MIN 5

/* Zero it, and give `sides` room for a row. */
typedef struct golden_solid {
    uint16_t *sides; /* of the largest square whose bottom right corner is each pixel of a row */
    uint32_t next_y; /* the row after that one */
    golden_rect largest;
} golden_solid;

/* Rows come in order, and one that is left out has no strays. The deltas can be read up to a
 * multiple of 8, and so can `sides`. */
void golden_solid_add(golden_solid *solid, uint32_t y, const uint8_t *deltas, uint32_t width,
                      uint8_t tolerance);

#endif
