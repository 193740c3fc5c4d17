/* The diff image, as rows of indices into a small palette: a quarter of the bytes of RGBA. */
#ifndef GOLDEN_COMPARE_PAINT_H
#define GOLDEN_COMPARE_PAINT_H

#include "image/layout.h"
#include "kernels/convert.h"

#define GOLDEN_PAINT_MAGENTAS 8
#define GOLDEN_PAINT_COLORS (2 * GOLDEN_SHADES + GOLDEN_PAINT_MAGENTAS)

typedef struct golden_painter {
    golden_diff_style style;
    golden_color palette[GOLDEN_PAINT_COLORS];
    size_t ncolors;
    uint8_t index_of_delta[256];
} golden_painter;

void golden_painter_init(golden_painter *painter, const golden_options *options);

/* Paints pixels as equal. `space` has 8 bytes for each. */
void golden_paint_equal(const golden_painter *painter, uint8_t *out, const golden_layout *layout,
                        const uint8_t *expected, uint32_t width, uint8_t *space);

/* Paints over them those that differ or are masked. Either array may be null. */
void golden_paint_marks(const golden_painter *painter, uint8_t *out, const uint8_t *deltas,
                        const uint8_t *masked, uint32_t width);

/* Paints pixels that only one picture has, or neither. */
void golden_paint_outside(uint8_t *out, size_t npixels);

#endif
