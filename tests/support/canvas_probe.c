#include "support/canvas_probe.h"

#include "base/bytes.h"

#include <stdio.h>
#include <stdlib.h>

static golden_frame working_frame(const golden_canvas *canvas) {
    golden_error error;
    if (golden_canvas_status(canvas, &error) != GOLDEN_OK) {
        printf("# the canvas failed: %s\n", error.message);
        exit(2);
    }
    return golden_canvas_frame(canvas);
}

golden_canvas *probe_canvas(uint32_t width, uint32_t height, uint32_t scale) {
    const golden_canvas_options options = {.scale = scale};
    golden_canvas *canvas = golden_canvas_new(width, height, &options, NULL);
    working_frame(canvas);
    return canvas;
}

golden_color probe_color(const golden_canvas *canvas, uint32_t x, uint32_t y) {
    const golden_frame frame = golden_canvas_frame(canvas);
    const uint8_t *pixels = frame.pixels ? frame.pixels : working_frame(canvas).pixels;
    return golden_load_be32(pixels + (ptrdiff_t)y * frame.stride + 4 * (size_t)x);
}

int probe_alpha(const golden_canvas *canvas, uint32_t x, uint32_t y) {
    return (int)(probe_color(canvas, x, y) & 0xff);
}

double probe_area(const golden_canvas *canvas) {
    const golden_frame frame = working_frame(canvas);
    uint64_t sum = 0;
    for (uint32_t y = 0; y < frame.height; y++)
        for (uint32_t x = 0; x < frame.width; x++)
            sum += probe_color(canvas, x, y) & 0xff;
    return (double)sum / 255;
}

golden_rect probe_box(const golden_canvas *canvas, int alpha) {
    const golden_frame frame = working_frame(canvas);
    uint32_t left = frame.width, top = frame.height, right = 0, bottom = 0;
    for (uint32_t y = 0; y < frame.height; y++) {
        for (uint32_t x = 0; x < frame.width; x++) {
            if (probe_alpha(canvas, x, y) < alpha)
                continue;
            left = GOLDEN_MIN(left, x);
            top = GOLDEN_MIN(top, y);
            right = GOLDEN_MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    return right ? (golden_rect){left, top, right - left, bottom - top} : (golden_rect){0};
}

unsigned probe_delta_and_free(golden_canvas *one, golden_canvas *other) {
    golden_result result;
    golden_compare(golden_from_frame(golden_canvas_frame(one)),
                   golden_from_frame(golden_canvas_frame(other)), NULL, &result);
    golden_canvas_free(one);
    golden_canvas_free(other);
    return result.compared ? result.worst_delta : 256;
}
