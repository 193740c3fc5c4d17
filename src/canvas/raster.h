/* The rasteriser: directed edges in, the coverage of each pixel out. */
#ifndef GOLDEN_CANVAS_RASTER_H
#define GOLDEN_CANVAS_RASTER_H

#include "base/buffer.h"
#include "canvas/fixed.h"

#ifndef GOLDEN_NO_CANVAS

/* Whole pixels; the right and bottom are left out. */
typedef struct golden_pixel_box {
    uint32_t left, top, right, bottom;
} golden_pixel_box;

typedef struct golden_raster {
    golden_bounds view; /* the canvas, in device space */
    golden_buffer edges;
    int32_t *cells;    /* one for each column and two more; zero between rows */
    uint8_t *coverage; /* one for each column */
} golden_raster;

/* Takes columns `left` up to `right` of row y; coverage[x] is that of column x, from 0 to 255. */
typedef void golden_coverage_fn(void *context, uint32_t y, uint32_t left, uint32_t right,
                                const uint8_t *coverage);

/* False when memory runs out. Free the raster either way. */
bool golden_raster_init(golden_raster *raster, uint32_t width, uint32_t height,
                        const golden_allocator *allocator);
void golden_raster_free(golden_raster *raster);

/* Edges may come in any order and lie anywhere, but together must form closed loops. */
void golden_raster_edge(golden_raster *raster, golden_xy from, golden_xy to);

/* Emits what the edges enclose within `box`, and forgets them. False when memory ran out. */
bool golden_raster_sweep(golden_raster *raster, golden_fill_rule rule, golden_pixel_box box,
                         golden_coverage_fn *emit, void *context);

#endif
#endif
