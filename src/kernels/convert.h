/* Converting rows of pixels. These kernels touch nothing outside the bytes that they are given. */
#ifndef GOLDEN_KERNELS_CONVERT_H
#define GOLDEN_KERNELS_CONVERT_H

#include "kernels/cpu.h"

/* To RGBA from pixels of `step` bytes, 3 or 4. `swap` exchanges the first and third byte, and
 * `opaque`, which is always true with 3, sets the fourth to 255. */
typedef struct golden_reorder {
    size_t step;
    bool swap, opaque;
} golden_reorder;

void golden_to_rgba(uint8_t *rgba, const uint8_t *in, size_t npixels, golden_reorder reorder);

/* Whether two rows would be equal as RGBA, without writing either out. It is worth a call only
 * where golden_reorder_is_free(). */
bool golden_equal_as_rgba(const uint8_t *a, golden_reorder order_a, const uint8_t *b,
                          golden_reorder order_b, size_t npixels);

GOLDEN_INLINE bool golden_reorder_is_free(void) {
    return GOLDEN_X86 && golden_cpu() >= GOLDEN_CPU_AVX2;
}

/* A palette as the pixels of another order would hold it, so that a row of indices can be held
 * against such pixels with no expansion. */
typedef struct golden_lookup {
    uint32_t words[256];
    uint32_t mask; /* the bytes of a word that are part of a pixel */
    size_t step;
} golden_lookup;

void golden_lookup_init(golden_lookup *lookup, const uint8_t palette[256][4],
                        golden_reorder reorder);
bool golden_lookup_equal(const golden_lookup *lookup, const uint8_t *indices, const uint8_t *pixels,
                         size_t npixels);

/* round(value * alpha / 255), without a division. */
GOLDEN_INLINE uint8_t golden_times_alpha(unsigned value, unsigned alpha) {
    const unsigned product = value * alpha + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

/* Multiplies alpha into RGBA. `out` may be `in`. */
void golden_premultiply_row(uint8_t *out, const uint8_t *in, size_t npixels);

/* The lightness of RGB or RGBA pixels over middle grey, in this many levels. Few levels keep the
 * diff image's runs long. With 2R + 5G + B from 0 to 2040, the level is
 *     ((2R + 5G + B - 1020) * A + 1020 * 255) >> 14. */
#define GOLDEN_SHADES 32
void golden_shades(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step);

#if GOLDEN_X86
size_t golden_to_rgba_sse2(uint8_t *rgba, const uint8_t *in, size_t npixels,
                           golden_reorder reorder);
size_t golden_to_rgba_avx2(uint8_t *rgba, const uint8_t *in, size_t npixels,
                           golden_reorder reorder);
size_t golden_equal_as_rgba_avx2(const uint8_t *a, golden_reorder order_a, const uint8_t *b,
                                 golden_reorder order_b, size_t npixels);
size_t golden_premultiply_row_sse2(uint8_t *out, const uint8_t *in, size_t npixels);
size_t golden_premultiply_row_avx2(uint8_t *out, const uint8_t *in, size_t npixels);
size_t golden_shades_sse2(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step);
size_t golden_shades_avx2(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step);
#elif GOLDEN_ARM
size_t golden_to_rgba_neon(uint8_t *rgba, const uint8_t *in, size_t npixels,
                           golden_reorder reorder);
size_t golden_premultiply_row_neon(uint8_t *out, const uint8_t *in, size_t npixels);
size_t golden_shades_neon(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step);
#endif

#endif
