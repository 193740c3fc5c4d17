/* Measures two rows of pixels against each other, and adds the figures to a result. */
#ifndef GOLDEN_COMPARE_MEASURE_H
#define GOLDEN_COMPARE_MEASURE_H

#include "compare/row.h"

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
    /* A row in the form in which it is compared, its expected pixels as they came, and its y. */
    const uint8_t *prepared[2], *prepared_from;
    uint32_t prepared_y;
    uint32_t invisible_end; /* no row from this one on has been seen to differ under alpha 0 */
    bool overbright;        /* the worst pixel is premultiplied, and has a colour above its alpha */
    golden_result *result;
} golden_measure;

/* Returns how many bytes of space golden_measure_place needs, a multiple of 64. */
size_t golden_measure_init(golden_measure *measure, const golden_layout *expected,
                           const golden_layout *actual, uint32_t width,
                           const golden_options *options, golden_result *result);
void golden_measure_place(golden_measure *measure, uint8_t *space);

/* Rows come in order, and those that are equal may be left out. Returns each pixel's delta, then
 * zeros up to a multiple of 64; or null, if it is quickly seen that no pixel differs. */
const uint8_t *golden_measure_deltas(golden_measure *measure, const golden_row *row);

/* Adds a row with such deltas to the figures. Some may have been cleared since, and later rows
 * measured. False if none is left. */
bool golden_measure_count(golden_measure *measure, const golden_row *row);

/* Whether a premultiplied colour is above its alpha. */
bool golden_is_overbright(golden_color color);

#endif
