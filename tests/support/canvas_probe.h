/* Reading back what a canvas with its own pixels drew. */
#ifndef TEST_SUPPORT_CANVAS_PROBE_H
#define TEST_SUPPORT_CANVAS_PROBE_H

#include "base/platform.h"

/* Drawn on a transparent canvas, it leaves each pixel's coverage in its alpha. */
#define PROBE_INK 0x000000ffu

/* Each ends the program if the canvas cannot be made, or has failed. */
golden_canvas *probe_canvas(uint32_t width, uint32_t height, uint32_t scale);
golden_color probe_color(const golden_canvas *canvas, uint32_t x, uint32_t y);
int probe_alpha(const golden_canvas *canvas, uint32_t x, uint32_t y);
/* The sum of the alphas, in pixels. */
double probe_area(const golden_canvas *canvas);
/* The box round the pixels that have at least this alpha; zeroed if there are none. */
golden_rect probe_box(const golden_canvas *canvas, int alpha);

/* Frees both canvases, and returns their largest delta; 256 if they cannot be compared. */
unsigned probe_delta_and_free(golden_canvas *one, golden_canvas *other);

#endif
