/* Measures two rows of pixels against each other, and adds the figures to a result. */
#ifndef GOLDEN_COMPARE_MEASURE_H
#define GOLDEN_COMPARE_MEASURE_H

#include "image/layout.h"

/* Most rows are equal. How that is seen without expanding them: */
typedef enum golden_shortcut {
    GOLDEN_SHORTCUT_NONE,
    GOLDEN_SHORTCUT_TAKEN, /* rows of one layout come here only when their bytes differ */
    GOLDEN_SHORTCUT_REORDER,
    GOLDEN_SHORTCUT_EXPECTED_INDEXED,
    GOLDEN_SHORTCUT_ACTUAL_INDEXED
} golden_shortcut;

typedef struct golden_measure {
    const golden_layout *layouts[2]; /* expected, actual */
    uint32_t width;
    uint8_t tolerance;
    bool ignore_invisible;
    bool premultiplied;
    bool multiplies[2]; /* the side's alpha has yet to be multiplied in */
    golden_shortcut shortcut;
    golden_reorder orders[2];
    golden_lookup lookup;
    size_t step; /* bytes in a pixel as it is compared: 3 for RGB, 4 for RGBA, 8 for 16 bits */
    uint8_t *pixels[2], *deltas;
    bool overbright; /* the worst pixel is premultiplied, and has a colour above its alpha */
    golden_result *result;
} golden_measure;

/* Returns how many bytes of space golden_measure_place needs, a multiple of 64. */
size_t golden_measure_init(golden_measure *measure, const golden_layout *expected,
                           const golden_layout *actual, uint32_t width,
                           const golden_options *options, golden_result *result);
void golden_measure_place(golden_measure *measure, uint8_t *space);

/* Rows come in order, and those that are equal may be left out. `masked` may be null. Returns each
 * pixel's delta, or null if no pixel differs. */
const uint8_t *golden_measure_row(golden_measure *measure, uint32_t y, const uint8_t *expected,
                                  const uint8_t *actual, const uint8_t *masked);

#endif
