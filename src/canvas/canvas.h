/* The canvas, and what its public calls share. */
#ifndef GOLDEN_CANVAS_CANVAS_H
#define GOLDEN_CANVAS_CANVAS_H

#include "canvas/outline.h"
#include "canvas/paint.h"

#ifndef GOLDEN_NO_CANVAS

/* Scales are kept in millionths, so that products of a few percentages are exact. */
#define GOLDEN_SCALE_PERCENT 10000

typedef struct golden_canvas_state {
    golden_xy origin;
    int64_t scale;
    uint32_t units;
    golden_fill_rule rule;
    golden_cap cap;
    golden_join join;
    golden_weight weight;
    golden_align align;
    golden_pixel_box clip;
    uint8_t *mask;  /* null, or the coverage of the clip at each pixel of the canvas */
    bool owns_mask; /* otherwise a saved state does */
} golden_canvas_state;

struct golden_canvas {
    golden_allocator allocator;
    golden_surface surface;
    bool owns_pixels;
    golden_canvas_state state;
    golden_buffer saved;  /* of states */
    golden_outline path;  /* the current path */
    golden_outline shape; /* for calls that must leave the current path alone */
    golden_raster raster;
    golden_error error;
};

GOLDEN_INLINE bool golden_canvas_works(const golden_canvas *canvas) {
    return canvas && canvas->error.status == GOLDEN_OK;
}

/* Fails a canvas that still works. */
void golden_canvas_stop(golden_canvas *canvas, golden_status status, const char *format, ...)
    GOLDEN_PRINTF(3, 4);
/* Fails the canvas unless `allocated`, and returns that. */
bool golden_canvas_has_memory(golden_canvas *canvas, bool allocated);

/* From the caller's units to device space. The values may be sums of two int32_t. */
int64_t golden_canvas_length(const golden_canvas *canvas, int64_t length);
golden_xy golden_canvas_point(const golden_canvas *canvas, int64_t x, int64_t y);
golden_bounds golden_canvas_bounds(const golden_canvas *canvas, int64_t x, int64_t y, int64_t width,
                                   int64_t height);

/* Paints what the raster's edges enclose, within the clip. */
void golden_canvas_paint(golden_canvas *canvas, golden_fill_rule rule, const golden_paint *paint);

/* Each empties the outline, and fails the canvas if the outline ran out of memory. */
void golden_canvas_add_fill(golden_canvas *canvas, golden_outline *outline);
void golden_canvas_add_stroke(golden_canvas *canvas, golden_outline *outline, golden_pen pen);

#endif
#endif
