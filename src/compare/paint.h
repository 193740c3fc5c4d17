/* The diff image, as rows of indices into a small palette: a quarter of the bytes of RGBA. */
#ifndef GOLDEN_COMPARE_PAINT_H
#define GOLDEN_COMPARE_PAINT_H

#include "compare/row.h"
#include "kernels/convert.h"

#define GOLDEN_PAINT_MAGENTAS 8
#define GOLDEN_PAINT_COLORS (2 * GOLDEN_SHADES + GOLDEN_PAINT_MAGENTAS)

typedef struct golden_painter {
    golden_diff_style style;
    golden_color palette[GOLDEN_PAINT_COLORS + 1];
    size_t ncolors;
    uint8_t tolerance;
} golden_painter;

void golden_painter_init(golden_painter *painter, const golden_options *options);

/* Paints a row as wide as the wider picture. `space` has 8 bytes for each pixel of the other. */
void golden_paint_diff_row(const golden_painter *painter, uint8_t *out, const golden_row *row,
                           uint8_t *space);

#endif
