/* A canvas's life: its pixels, its failure, and the last step of every drawing. */
#include "canvas/canvas.h"

#include "base/error.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_CANVAS

#include <inttypes.h>
#include <stdio.h>

static golden_status golden_canvas_validate(uint32_t width, uint32_t height,
                                            const golden_canvas_options *options,
                                            golden_error *error) {
    if (width == 0 || height == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a canvas of %" PRIu32 "x%" PRIu32 " has no pixels", width, height);
    if (width > GOLDEN_SIDE_MAX || height > GOLDEN_SIDE_MAX ||
        (uint64_t)width * height > GOLDEN_DEFAULT_PIXEL_LIMIT)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "a canvas of %" PRIu32 "x%" PRIu32
                           " is too large: the limits are %d pixels a side and 2^28 in all",
                           width, height, GOLDEN_SIDE_MAX);
    if (options->scale > GOLDEN_SCALE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "a scale of %" PRIu32 "%% is above %d%%",
                           options->scale, GOLDEN_SCALE_MAX);
    if (!options->pixels) {
        if (options->stride != 0 || options->format != GOLDEN_RGBA || options->premultiplied)
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "the canvas's options describe pixels, but `pixels` is null");
        return GOLDEN_OK;
    }
    bool has_alpha = options->format == GOLDEN_RGBA || options->format == GOLDEN_BGRA;
    if (!has_alpha && options->format != GOLDEN_RGBX && options->format != GOLDEN_BGRX)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a canvas draws only into RGBA, BGRA, RGBX or BGRX pixels");
    if (!has_alpha && options->premultiplied)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "only RGBA and BGRA can be premultiplied");
    uint64_t step = options->stride < 0 ? 0 - (uint64_t)options->stride : (uint64_t)options->stride;
    if (step != 0 && (step < 4 * (uint64_t)width || step > (uint64_t)PTRDIFF_MAX / height))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a stride of %" PRId64 " bytes does not suit rows of %" PRIu32 " pixels",
                           (int64_t)options->stride, width);
    return GOLDEN_OK;
}

golden_canvas *golden_canvas_new(uint32_t width, uint32_t height,
                                 const golden_canvas_options *options, golden_error *error) {
    const golden_canvas_options defaults = {0};
    options = options ? options : &defaults;
    if (golden_canvas_validate(width, height, options, error) != GOLDEN_OK)
        return NULL;
    golden_canvas *canvas = golden_allocate_zeroed(options->allocator, 1, sizeof *canvas);
    if (!canvas)
        goto fail;

    canvas->allocator = golden_allocator_copy(options->allocator);
    const golden_allocator *allocator = &canvas->allocator;
    canvas->saved.allocator = allocator;
    canvas->path.segments.allocator = allocator;
    canvas->shape.segments.allocator = allocator;
    canvas->state.scale = (int64_t)(options->scale ? options->scale : 100) * GOLDEN_SCALE_PERCENT;
    canvas->state.units = 1;
    canvas->state.clip = (golden_pixel_box){0, 0, width, height};
    canvas->owns_pixels = !options->pixels;
    canvas->surface = (golden_surface){
        .pixels = options->pixels ? options->pixels
                                  : golden_allocate_zeroed(allocator, (uint64_t)width * height, 4),
        .width = width,
        .height = height,
        .stride = options->stride ? options->stride : 4 * (ptrdiff_t)width,
        .format = options->format,
        .premultiplied = options->premultiplied,
    };
    if (golden_raster_init(&canvas->raster, width, height, allocator) && canvas->surface.pixels)
        return canvas;
fail:
    golden_canvas_free(canvas);
    (void)GOLDEN_FAIL_MEMORY(error);
    return NULL;
}

void golden_canvas_free(golden_canvas *canvas) {
    if (!canvas)
        return;
    golden_allocator allocator = canvas->allocator;
    const golden_canvas_state *saved = (const void *)canvas->saved.data;
    for (size_t i = 0; i < canvas->saved.nbytes / sizeof *saved; i++)
        if (saved[i].owns_mask)
            golden_release(&allocator, saved[i].mask);
    if (canvas->state.owns_mask)
        golden_release(&allocator, canvas->state.mask);
    if (canvas->owns_pixels)
        golden_release(&allocator, canvas->surface.pixels);
    golden_buffer_free(&canvas->saved);
    golden_buffer_free(&canvas->path.segments);
    golden_buffer_free(&canvas->shape.segments);
    golden_raster_free(&canvas->raster);
    golden_release(&allocator, canvas);
}

golden_frame golden_canvas_frame(const golden_canvas *canvas) {
    if (!golden_canvas_works(canvas))
        return (golden_frame){0};
    const golden_surface *surface = &canvas->surface;
    return (golden_frame){
        .pixels = surface->pixels,
        .width = surface->width,
        .height = surface->height,
        .stride = surface->stride,
        .format = surface->format,
        .premultiplied = surface->premultiplied,
    };
}

golden_status golden_canvas_status(const golden_canvas *canvas, golden_error *error) {
    if (!canvas)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the canvas is null");
    if (error)
        *error = canvas->error;
    return canvas->error.status;
}

void golden_canvas_stop(golden_canvas *canvas, golden_status status, const char *format, ...) {
    if (!golden_canvas_works(canvas))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(canvas->error.message, sizeof canvas->error.message, format, arguments);
    va_end(arguments);
    canvas->error.status = status;
    /* The caller may hold these pixels, or a frame taken earlier, and never ask for the status. */
    golden_surface_clear(&canvas->surface, 0xff00ffff);
}

void golden_canvas_fail(golden_canvas *canvas, const char *reason) {
    golden_canvas_stop(canvas, GOLDEN_E_REFUSED, "%s", reason ? reason : "the drawing failed");
}

bool golden_canvas_has_memory(golden_canvas *canvas, bool allocated) {
    if (!allocated)
        golden_canvas_stop(canvas, GOLDEN_E_MEMORY, "out of memory");
    return allocated;
}

void golden_canvas_clear(golden_canvas *canvas, golden_color color) {
    if (golden_canvas_works(canvas))
        golden_surface_clear(&canvas->surface, color);
}

int64_t golden_canvas_length(const golden_canvas *canvas, int64_t length) {
    return golden_muldiv(length, canvas->state.scale * GOLDEN_PIXEL,
                         (int64_t)canvas->state.units * 100 * GOLDEN_SCALE_PERCENT);
}

golden_xy golden_canvas_point(const golden_canvas *canvas, int64_t x, int64_t y) {
    golden_xy offset = {golden_canvas_length(canvas, x), golden_canvas_length(canvas, y)};
    return golden_xy_add(canvas->state.origin, offset);
}

/* Corners are mapped, and not sizes, so that rectangles which abut still do at any scale. */
golden_bounds golden_canvas_bounds(const golden_canvas *canvas, int64_t x, int64_t y, int64_t width,
                                   int64_t height) {
    golden_xy first = golden_canvas_point(canvas, x, y);
    golden_xy last = golden_canvas_point(canvas, x + width, y + height);
    return (golden_bounds){first.x, first.y, last.x, last.y};
}

typedef struct golden_canvas_brush {
    const golden_canvas *canvas;
    const golden_paint *paint;
} golden_canvas_brush;

static void golden_painter_row(void *context, uint32_t y, uint32_t left, uint32_t right,
                               const uint8_t *coverage) {
    const golden_canvas_brush *painter = context;
    const golden_surface *surface = &painter->canvas->surface;
    const uint8_t *mask = painter->canvas->state.mask;
    golden_paint_row(surface, painter->paint, y, left, right, coverage,
                     mask ? mask + (size_t)y * surface->width : NULL);
}

void golden_canvas_paint(golden_canvas *canvas, golden_fill_rule rule, const golden_paint *paint) {
    if (!golden_canvas_works(canvas))
        return;
    golden_canvas_brush painter = {canvas, paint};
    golden_canvas_has_memory(canvas, golden_raster_sweep(&canvas->raster, rule, canvas->state.clip,
                                                         golden_painter_row, &painter));
}

void golden_canvas_add_fill(golden_canvas *canvas, golden_outline *outline) {
    if (golden_canvas_has_memory(canvas, !outline->segments.failed))
        golden_outline_fill(outline, &canvas->raster);
    golden_outline_reset(outline);
}

void golden_canvas_add_stroke(golden_canvas *canvas, golden_outline *outline, golden_pen pen) {
    if (golden_canvas_has_memory(canvas, !outline->segments.failed))
        golden_outline_stroke(outline, pen, &canvas->raster);
    golden_outline_reset(outline);
}

#endif
