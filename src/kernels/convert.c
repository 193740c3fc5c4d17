/* Converting rows: the portable code, which also finishes what the vector kernels leave. */
#include "kernels/convert.h"
#include "base/bytes.h"

GOLDEN_INLINE void golden_reorder_pixel(uint8_t *rgba, const uint8_t *pixel,
                                        golden_reorder reorder) {
    const size_t red = reorder.swap ? 2 : 0;
    rgba[0] = pixel[red];
    rgba[1] = pixel[1];
    rgba[2] = pixel[2 - red];
    rgba[3] = reorder.opaque ? 255 : pixel[3];
}

void golden_to_rgba(uint8_t *rgba, const uint8_t *in, size_t npixels, golden_reorder reorder) {
    size_t x = GOLDEN_VECTOR_PART(golden_to_rgba, rgba, in, npixels, reorder);
    for (; x < npixels; x++)
        golden_reorder_pixel(rgba + 4 * x, in + x * reorder.step, reorder);
}

bool golden_equal_as_rgba(const uint8_t *a, golden_reorder order_a, const uint8_t *b,
                          golden_reorder order_b, size_t npixels) {
    size_t x = 0;
#if GOLDEN_X86
    if (golden_reorder_is_free())
        x = golden_equal_as_rgba_avx2(a, order_a, b, order_b, npixels);
#endif
    for (; x < npixels; x++) {
        uint8_t p[4], q[4];
        golden_reorder_pixel(p, a + x * order_a.step, order_a);
        golden_reorder_pixel(q, b + x * order_b.step, order_b);
        if (p[0] != q[0] || p[1] != q[1] || p[2] != q[2] || p[3] != q[3])
            return false;
    }
    return true;
}

/* Where pixels are opaque, a word's last byte is 0 just when its colour is opaque too. */
void golden_lookup_init(golden_lookup *lookup, const uint8_t palette[256][4],
                        golden_reorder reorder) {
    const uint8_t mask[4] = {255, 255, 255, reorder.opaque ? 0 : 255};
    lookup->mask = golden_load32(mask);
    lookup->step = reorder.step;
    for (size_t i = 0; i < 256; i++) {
        uint8_t word[4];
        golden_reorder_pixel(word, palette[i], reorder);
        word[3] = reorder.opaque ? 255 - palette[i][3] : palette[i][3];
        lookup->words[i] = golden_load32(word);
    }
}

GOLDEN_INLINE bool golden_lookup_equal_by(const golden_lookup *lookup, const uint8_t *indices,
                                          const uint8_t *pixels, size_t npixels, size_t step) {
    const uint32_t *words = lookup->words, mask = lookup->mask;
    uint32_t unequal = 0;
    size_t x = 0;
    /* A word may reach into the next pixel, so this stops short of the last. */
    for (; x + 4 < npixels && !unequal; x += 4, pixels += 4 * step)
        unequal = (words[indices[x]] ^ (golden_load32(pixels) & mask)) |
                  (words[indices[x + 1]] ^ (golden_load32(pixels + step) & mask)) |
                  (words[indices[x + 2]] ^ (golden_load32(pixels + 2 * step) & mask)) |
                  (words[indices[x + 3]] ^ (golden_load32(pixels + 3 * step) & mask));
    for (; x < npixels && !unequal; x++, pixels += step) {
        uint32_t word = 0;
        memcpy(&word, pixels, step);
        unequal = words[indices[x]] ^ (word & mask);
    }
    return !unequal;
}

bool golden_lookup_equal(const golden_lookup *lookup, const uint8_t *indices, const uint8_t *pixels,
                         size_t npixels) {
    return lookup->step == 3 ? golden_lookup_equal_by(lookup, indices, pixels, npixels, 3)
                             : golden_lookup_equal_by(lookup, indices, pixels, npixels, 4);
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
