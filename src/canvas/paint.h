/* Paints, which give each pixel a colour, and blending them into a canvas's pixels. */
#ifndef GOLDEN_CANVAS_PAINT_H
#define GOLDEN_CANVAS_PAINT_H

#include "canvas/fixed.h"

#ifndef GOLDEN_NO_CANVAS

/* Four bytes to a pixel, with green second and alpha, if there is any, last. */
typedef struct golden_surface {
    uint8_t *pixels;
    uint32_t width, height;
    ptrdiff_t stride; /* never 0 */
    golden_format format;
    bool premultiplied;
} golden_surface;

typedef enum golden_paint_kind {
    GOLDEN_PAINT_SOLID,
    GOLDEN_PAINT_GRADIENT,
    GOLDEN_PAINT_IMAGE
} golden_paint_kind;

typedef struct golden_paint {
    golden_paint_kind kind;
    golden_color color;

    const golden_stop *stops;
    size_t nstops;
    golden_xy direction;
    int64_t offset, length; /* along the direction: of the canvas's corner, and of the last point */

    const golden_image *image;
    golden_bounds place; /* not empty */
} golden_paint;

golden_paint golden_paint_solid(golden_color color);
/* Borrows the stops, which must be valid. */
golden_paint golden_paint_gradient(golden_xy from, golden_xy to, const golden_stop *stops,
                                   size_t nstops);

/* Blends columns `left` up to `right` of row y. `coverage` and `clip`, which may be null, are
 * indexed by column. */
void golden_paint_row(const golden_surface *surface, const golden_paint *paint, uint32_t y,
                      uint32_t left, uint32_t right, const uint8_t *coverage, const uint8_t *clip);

void golden_surface_clear(const golden_surface *surface, golden_color color);

/* a * b / 255, to the nearest. */
GOLDEN_INLINE uint8_t golden_level_product(uint32_t a, uint32_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

#endif
#endif
