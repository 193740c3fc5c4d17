/* One row of a comparison, as it passes from stage to stage. */
#ifndef GOLDEN_COMPARE_ROW_H
#define GOLDEN_COMPARE_ROW_H

#include "image/source.h"

typedef struct golden_row {
    uint32_t y;
    const golden_source *sources[2]; /* expected, actual: their names, sizes and layouts */
    /* Each side's row in its own layout, or null below the end of that picture. */
    const uint8_t *pixels[2];
    const uint8_t *rgba; /* pixels[0] as golden_expand gives it, if that is at hand; or null */
    bool equal;          /* the layouts and the bytes are the same, and so are the two pointers */
    /* A byte for each pixel that both sides have, or null if none differs. It is 0 for a pixel
     * that is masked, ignored as invisible, or forgiven as antialiasing. */
    const uint8_t *deltas;
    /* Non-zero for each masked pixel of the expected side, or null if the row has none. */
    const uint8_t *masked;
    const uint8_t *forgiven; /* 1 for each forgiven pixel, else 0; null only if there is none */
} golden_row;

/* The row as RGBA of 8 bits, the top ones of a wide layout: `row` itself, or else `space`, which
 * has 8 bytes for each pixel. */
const uint8_t *golden_expand_narrow(const golden_layout *layout, const uint8_t *row, uint32_t width,
                                    uint8_t *space);

#endif
