/* The state that save and restore keep: clip, transform and styles. */
#include "canvas/canvas.h"

#include "base/memory.h"

#ifndef GOLDEN_NO_CANVAS

#include <inttypes.h>
#include <string.h>

void golden_canvas_save(golden_canvas *canvas) {
    if (!golden_canvas_works(canvas))
        return;
    golden_buffer_append(&canvas->saved, &canvas->state, sizeof canvas->state);
    if (golden_canvas_has_memory(canvas, !canvas->saved.failed))
        canvas->state.owns_mask = false;
}

void golden_canvas_restore(golden_canvas *canvas) {
    if (!golden_canvas_works(canvas))
        return;
    if (canvas->saved.nbytes == 0) {
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT, "golden_canvas_restore: nothing was saved");
        return;
    }
    if (canvas->state.owns_mask)
        golden_release(&canvas->allocator, canvas->state.mask);
    size_t nbytes = canvas->saved.nbytes - sizeof canvas->state;
    memcpy(&canvas->state, canvas->saved.data + nbytes, sizeof canvas->state);
    golden_buffer_resize(&canvas->saved, nbytes);
}

typedef struct golden_clipper {
    const uint8_t *old_mask;
    uint8_t *mask;
    uint32_t width;
    golden_pixel_box box; /* round the rows so far */
} golden_clipper;

static void golden_clipper_row(void *context, uint32_t y, uint32_t left, uint32_t right,
                               const uint8_t *coverage) {
    golden_clipper *clipper = context;
    size_t row = (size_t)y * clipper->width;
    for (uint32_t x = left; x < right; x++)
        clipper->mask[row + x] =
            golden_level_product(coverage[x], clipper->old_mask ? clipper->old_mask[row + x] : 255);
    golden_pixel_box *box = &clipper->box;
    *box = (golden_pixel_box){GOLDEN_MIN(box->left, left), GOLDEN_MIN(box->top, y),
                              GOLDEN_MAX(box->right, right), y + 1};
}

static void golden_clip_to_outline(golden_canvas *canvas, golden_outline *outline,
                                   golden_fill_rule rule) {
    golden_canvas_state *state = &canvas->state;
    uint32_t width = canvas->surface.width, height = canvas->surface.height;
    uint8_t *mask = golden_allocate_zeroed(&canvas->allocator, (uint64_t)width * height, 1);
    if (!golden_canvas_has_memory(canvas, mask != NULL))
        return;
    golden_clipper clipper = {state->mask, mask, width, {width, height, 0, 0}};
    golden_canvas_add_fill(canvas, outline);
    golden_canvas_has_memory(canvas, golden_raster_sweep(&canvas->raster, rule, state->clip,
                                                         golden_clipper_row, &clipper));
    if (state->owns_mask)
        golden_release(&canvas->allocator, state->mask);
    state->mask = mask;
    state->owns_mask = true;
    state->clip = clipper.box;
}

void golden_path_clip(golden_canvas *canvas) {
    if (golden_canvas_works(canvas))
        golden_clip_to_outline(canvas, &canvas->path, canvas->state.rule);
}

void golden_canvas_clip(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                        int32_t height) {
    if (!golden_canvas_works(canvas))
        return;
    golden_bounds box = golden_canvas_bounds(canvas, x, y, width, height);
    if ((box.left | box.top | box.right | box.bottom) % GOLDEN_PIXEL != 0) {
        golden_outline_round_rect(&canvas->shape, box, 0);
        golden_clip_to_outline(canvas, &canvas->shape, GOLDEN_NONZERO);
        return;
    }
    /* Whole pixels need no mask. A box whose sides have crossed is empty, and stays so. */
    golden_pixel_box *clip = &canvas->state.clip;
    clip->left = (uint32_t)golden_clamped(box.left / GOLDEN_PIXEL, clip->left, GOLDEN_SIDE_MAX);
    clip->top = (uint32_t)golden_clamped(box.top / GOLDEN_PIXEL, clip->top, GOLDEN_SIDE_MAX);
    clip->right = (uint32_t)golden_clamped(box.right / GOLDEN_PIXEL, 0, clip->right);
    clip->bottom = (uint32_t)golden_clamped(box.bottom / GOLDEN_PIXEL, 0, clip->bottom);
}

void golden_canvas_translate(golden_canvas *canvas, int32_t dx, int32_t dy) {
    if (!golden_canvas_works(canvas))
        return;
    golden_xy origin = golden_canvas_point(canvas, dx, dy);
    if (GOLDEN_MAX(golden_magnitude(origin.x), golden_magnitude(origin.y)) > GOLDEN_ORIGIN_MAX)
        golden_canvas_stop(canvas, GOLDEN_E_LIMIT,
                           "golden_canvas_translate: the origin is over 2^42 pixels away");
    else
        canvas->state.origin = origin;
}

void golden_canvas_scale(golden_canvas *canvas, uint32_t percent) {
    if (!golden_canvas_works(canvas))
        return;
    int64_t scale = golden_muldiv(canvas->state.scale, percent, 100);
    if (scale < GOLDEN_SCALE_PERCENT || scale > (int64_t)GOLDEN_SCALE_MAX * GOLDEN_SCALE_PERCENT)
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT,
                           "golden_canvas_scale: %" PRIu32 "%% takes the scale outside 1%% to %d%%",
                           percent, GOLDEN_SCALE_MAX);
    else
        canvas->state.scale = scale;
}

/* Whether a setter may go ahead. */
static bool golden_canvas_accepts(golden_canvas *canvas, const char *call, int64_t value,
                                  int64_t low, int64_t high) {
    if (value < low || value > high)
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT,
                           "%s: %" PRId64 " is outside %" PRId64 " to %" PRId64, call, value, low,
                           high);
    return golden_canvas_works(canvas);
}

void golden_canvas_set_units(golden_canvas *canvas, uint32_t per_point) {
    if (golden_canvas_accepts(canvas, __func__, per_point, 1, 65536))
        canvas->state.units = per_point;
}

void golden_canvas_set_fill_rule(golden_canvas *canvas, golden_fill_rule rule) {
    if (golden_canvas_accepts(canvas, __func__, rule, GOLDEN_NONZERO, GOLDEN_EVEN_ODD))
        canvas->state.rule = rule;
}

void golden_canvas_set_cap(golden_canvas *canvas, golden_cap cap) {
    if (golden_canvas_accepts(canvas, __func__, cap, GOLDEN_CAP_BUTT, GOLDEN_CAP_SQUARE))
        canvas->state.cap = cap;
}

void golden_canvas_set_join(golden_canvas *canvas, golden_join join) {
    if (golden_canvas_accepts(canvas, __func__, join, GOLDEN_JOIN_MITER, GOLDEN_JOIN_BEVEL))
        canvas->state.join = join;
}

void golden_canvas_set_weight(golden_canvas *canvas, golden_weight weight) {
    if (golden_canvas_accepts(canvas, __func__, weight, GOLDEN_REGULAR, GOLDEN_BOLD))
        canvas->state.weight = weight;
}

void golden_canvas_set_align(golden_canvas *canvas, golden_align align) {
    if (golden_canvas_accepts(canvas, __func__, align, GOLDEN_ALIGN_LEFT, GOLDEN_ALIGN_RIGHT))
        canvas->state.align = align;
}

#endif
