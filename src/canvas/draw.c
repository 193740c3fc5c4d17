/* The public calls that build paths and draw shapes. */
#include "canvas/canvas.h"

#ifndef GOLDEN_NO_CANVAS

/* Whether the current path has a point for `call` to start from. */
static bool golden_path_can_extend(golden_canvas *canvas, const char *call) {
    if (golden_canvas_works(canvas) && canvas->path.segments.nbytes == 0)
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT,
                           "%s: the path is empty; start it with golden_path_move", call);
    return golden_canvas_works(canvas);
}

static void golden_path_check_memory(golden_canvas *canvas) {
    golden_canvas_has_memory(canvas, !canvas->path.segments.failed);
}

void golden_path_move(golden_canvas *canvas, int32_t x, int32_t y) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_move(&canvas->path, golden_canvas_point(canvas, x, y));
    golden_path_check_memory(canvas);
}

void golden_path_line(golden_canvas *canvas, int32_t x, int32_t y) {
    if (!golden_path_can_extend(canvas, __func__))
        return;
    golden_outline_line(&canvas->path, golden_canvas_point(canvas, x, y));
    golden_path_check_memory(canvas);
}

void golden_path_quad(golden_canvas *canvas, int32_t cx, int32_t cy, int32_t x, int32_t y) {
    if (!golden_path_can_extend(canvas, __func__))
        return;
    golden_outline_quad(&canvas->path, golden_canvas_point(canvas, cx, cy),
                        golden_canvas_point(canvas, x, y));
    golden_path_check_memory(canvas);
}

void golden_path_cubic(golden_canvas *canvas, int32_t c0x, int32_t c0y, int32_t c1x, int32_t c1y,
                       int32_t x, int32_t y) {
    if (!golden_path_can_extend(canvas, __func__))
        return;
    golden_outline_cubic(&canvas->path, golden_canvas_point(canvas, c0x, c0y),
                         golden_canvas_point(canvas, c1x, c1y), golden_canvas_point(canvas, x, y));
    golden_path_check_memory(canvas);
}

void golden_path_arc(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius, int32_t start,
                     int32_t sweep) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_arc(&canvas->path, golden_canvas_point(canvas, x, y),
                       golden_canvas_length(canvas, radius), start, sweep);
    golden_path_check_memory(canvas);
}

void golden_path_close(golden_canvas *canvas) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_close(&canvas->path);
    golden_path_check_memory(canvas);
}

void golden_path_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height) {
    golden_path_round_rect(canvas, x, y, width, height, 0);
}

void golden_path_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_round_rect(&canvas->path, golden_canvas_bounds(canvas, x, y, width, height),
                              golden_canvas_length(canvas, radius));
    golden_path_check_memory(canvas);
}

void golden_path_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_circle(&canvas->path, golden_canvas_point(canvas, x, y),
                          golden_canvas_length(canvas, radius));
    golden_path_check_memory(canvas);
}

static void golden_draw_filled(golden_canvas *canvas, golden_outline *outline, golden_paint paint) {
    golden_canvas_add_fill(canvas, outline);
    golden_canvas_paint(canvas, canvas->state.rule, &paint);
}

static void golden_draw_stroked(golden_canvas *canvas, golden_outline *outline, int32_t width,
                                golden_paint paint) {
    golden_pen pen = {golden_canvas_length(canvas, width), canvas->state.cap, canvas->state.join};
    golden_canvas_add_stroke(canvas, outline, pen);
    golden_canvas_paint(canvas, GOLDEN_NONZERO, &paint);
}

void golden_path_fill(golden_canvas *canvas, golden_color color) {
    if (golden_canvas_works(canvas))
        golden_draw_filled(canvas, &canvas->path, golden_paint_solid(color));
}

void golden_path_stroke(golden_canvas *canvas, int32_t width, golden_color color) {
    if (golden_canvas_works(canvas))
        golden_draw_stroked(canvas, &canvas->path, width, golden_paint_solid(color));
}

/* What is wrong with a gradient, or null. */
static const char *golden_gradient_flaw(const golden_gradient *gradient) {
    if (!gradient || !gradient->stops || gradient->nstops == 0)
        return "the gradient has no stops";
    if (gradient->x0 == gradient->x1 && gradient->y0 == gradient->y1)
        return "the gradient's two points are the same";
    const golden_stop *stops = gradient->stops;
    for (size_t i = 0; i < gradient->nstops; i++)
        if (stops[i].percent > 100 || (i > 0 && stops[i].percent < stops[i - 1].percent))
            return "the gradient's stops must be in order, from 0 to 100 percent";
    return NULL;
}

/* False if the canvas has failed, now or before. */
static bool golden_gradient_prepare(golden_canvas *canvas, const char *call,
                                    const golden_gradient *gradient, golden_paint *paint) {
    const char *flaw = golden_gradient_flaw(gradient);
    if (flaw)
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT, "%s: %s", call, flaw);
    if (flaw || !golden_canvas_works(canvas))
        return false;
    *paint = golden_paint_gradient(golden_canvas_point(canvas, gradient->x0, gradient->y0),
                                   golden_canvas_point(canvas, gradient->x1, gradient->y1),
                                   gradient->stops, gradient->nstops);
    return true;
}

void golden_path_fill_gradient(golden_canvas *canvas, const golden_gradient *gradient) {
    golden_paint paint;
    if (golden_gradient_prepare(canvas, __func__, gradient, &paint))
        golden_draw_filled(canvas, &canvas->path, paint);
}

void golden_path_stroke_gradient(golden_canvas *canvas, int32_t width,
                                 const golden_gradient *gradient) {
    golden_paint paint;
    if (golden_gradient_prepare(canvas, __func__, gradient, &paint))
        golden_draw_stroked(canvas, &canvas->path, width, paint);
}

void golden_draw_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      golden_color color) {
    golden_draw_round_rect(canvas, x, y, width, height, 0, color);
}

void golden_draw_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius, golden_color color) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_round_rect(&canvas->shape, golden_canvas_bounds(canvas, x, y, width, height),
                              golden_canvas_length(canvas, radius));
    golden_draw_filled(canvas, &canvas->shape, golden_paint_solid(color));
}

void golden_draw_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius,
                        golden_color color) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_circle(&canvas->shape, golden_canvas_point(canvas, x, y),
                          golden_canvas_length(canvas, radius));
    golden_draw_filled(canvas, &canvas->shape, golden_paint_solid(color));
}

void golden_draw_line(golden_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                      int32_t width, golden_color color) {
    if (!golden_canvas_works(canvas))
        return;
    golden_outline_move(&canvas->shape, golden_canvas_point(canvas, x0, y0));
    golden_outline_line(&canvas->shape, golden_canvas_point(canvas, x1, y1));
    golden_draw_stroked(canvas, &canvas->shape, width, golden_paint_solid(color));
}

/* Decoding makes a copy, which is what lets a canvas be drawn onto itself. */
void golden_draw_image(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                       golden_input image) {
    if (!golden_canvas_works(canvas))
        return;
    golden_options options = {.allocator = &canvas->allocator};
    golden_image picture;
    golden_error error;
    golden_status status = golden_decode(image, &options, &picture, NULL, &error);
    if (status != GOLDEN_OK) {
        golden_canvas_stop(canvas, status, "golden_draw_image: %s", error.message);
        return;
    }
    golden_paint paint = {
        .kind = GOLDEN_PAINT_IMAGE,
        .image = &picture,
        .place = golden_canvas_bounds(canvas, x, y, width, height),
    };
    golden_outline_round_rect(&canvas->shape, paint.place, 0);
    golden_draw_filled(canvas, &canvas->shape, paint);
    golden_image_free(&picture);
}

#endif
