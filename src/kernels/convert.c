/* Converting rows: the portable code, which also finishes what the vector kernels leave. */
#include "kernels/convert.h"

void golden_to_rgba(uint8_t *rgba, const uint8_t *in, size_t npixels, golden_reorder reorder) {
    const size_t red = reorder.swap ? 2 : 0;
    size_t x = GOLDEN_VECTOR_PART(golden_to_rgba, rgba, in, npixels, reorder);
    for (; x < npixels; x++) {
        const uint8_t *pixel = in + x * reorder.step;
        rgba[4 * x] = pixel[red];
        rgba[4 * x + 1] = pixel[1];
        rgba[4 * x + 2] = pixel[2 - red];
        rgba[4 * x + 3] = reorder.opaque ? 255 : pixel[3];
    }
}

void golden_premultiply_row(uint8_t *out, const uint8_t *in, size_t npixels) {
    size_t x = GOLDEN_VECTOR_PART(golden_premultiply_row, out, in, npixels);
    for (; x < npixels; x++) {
        const uint8_t alpha = in[4 * x + 3];
        for (size_t i = 4 * x; i < 4 * x + 3; i++)
            out[i] = golden_times_alpha(in[i], alpha);
        out[4 * x + 3] = alpha;
    }
}

void golden_shades(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step) {
    size_t x = GOLDEN_VECTOR_PART(golden_shades, shades, in, npixels, step);
    for (; x < npixels; x++) {
        const uint8_t *pixel = in + x * step;
        const int32_t light = 2 * pixel[0] + 5 * pixel[1] + pixel[2] - 1020;
        shades[x] = (uint8_t)((light * (step == 4 ? pixel[3] : 255) + 1020 * 255) >> 14);
    }
}
