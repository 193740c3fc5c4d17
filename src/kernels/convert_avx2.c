/* Converting rows with AVX2. Loads of three-byte pixels reach into two more of them. */
#include "kernels/convert.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

/* A reordering as one shuffle, which takes four pixels from each half of a vector. */
typedef struct golden_shuffle {
    __m256i order, alpha;
    size_t step;
} golden_shuffle;

GOLDEN_INLINE GOLDEN_TARGET_AVX2 golden_shuffle golden_shuffle_for(golden_reorder reorder) {
    const int step = (int)reorder.step * 0x01010101;
    const __m128i order = _mm_add_epi8(_mm_set1_epi32(reorder.swap ? 0x03000102 : 0x03020100),
                                       _mm_setr_epi32(0, step, 2 * step, 3 * step));
    return (golden_shuffle){_mm256_broadcastsi128_si256(order),
                            _mm256_set1_epi32(reorder.opaque ? ~0xffffff : 0), reorder.step};
}

/* Pixels x to x + 7 as RGBA. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_get_rgba(const uint8_t *row, size_t x,
                                                         golden_shuffle shuffle) {
    const uint8_t *from = row + x * shuffle.step;
    const __m256i pixels = golden_get_halves(from, from + 4 * shuffle.step);
    return _mm256_or_si256(_mm256_shuffle_epi8(pixels, shuffle.order), shuffle.alpha);
}

GOLDEN_TARGET_AVX2 size_t golden_to_rgba_avx2(uint8_t *rgba, const uint8_t *in, size_t npixels,
                                              golden_reorder reorder) {
    const golden_shuffle shuffle = golden_shuffle_for(reorder);
    const size_t reach = reorder.step == 3 ? 8 + 2 : 8;
    size_t x = 0;
    for (; x + reach <= npixels; x += 8)
        golden_set256(rgba + 4 * x, golden_get_rgba(in, x, shuffle));
    return x;
}

GOLDEN_TARGET_AVX2 size_t golden_equal_as_rgba_avx2(const uint8_t *a, golden_reorder order_a,
                                                    const uint8_t *b, golden_reorder order_b,
                                                    size_t npixels) {
    const golden_shuffle shuffle_a = golden_shuffle_for(order_a),
                         shuffle_b = golden_shuffle_for(order_b);
    size_t x = 0;
    for (; x + 8 + 2 <= npixels; x += 8) {
        const __m256i unequal =
            _mm256_xor_si256(golden_get_rgba(a, x, shuffle_a), golden_get_rgba(b, x, shuffle_b));
        if (!_mm256_testz_si256(unequal, unequal))
            break;
    }
    return x;
}

/* Bytes in 16-bit lanes. (p + (p >> 8)) >> 8 is the high half of p * 257. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_times_alpha_avx2(__m256i values, __m256i alphas) {
    const __m256i products =
        _mm256_add_epi16(_mm256_mullo_epi16(values, alphas), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(products, _mm256_set1_epi16(257));
}

GOLDEN_TARGET_AVX2 size_t golden_premultiply_row_avx2(uint8_t *out, const uint8_t *in,
                                                      size_t npixels) {
    const __m256i twice = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
    size_t x = 0;
    for (; x + 8 <= npixels; x += 8) {
        const __m256i p = golden_get256(in + 4 * x);
        const __m256i alphas = _mm256_shuffle_epi8(p, twice);
        const __m256i red_blue =
            golden_times_alpha_avx2(_mm256_and_si256(p, _mm256_set1_epi16(0xff)), alphas);
        /* Alpha itself is 255 times alpha. */
        const __m256i green_alpha = golden_times_alpha_avx2(
            _mm256_or_si256(_mm256_srli_epi16(p, 8), _mm256_set1_epi32(0xff0000)), alphas);
        golden_set256(out + 4 * x, _mm256_or_si256(red_blue, _mm256_slli_epi16(green_alpha, 8)));
    }
    return x;
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_shades8_avx2(const uint8_t *in, size_t step) {
    const __m256i p = step == 3 ? golden_get_rgb(in) : golden_get256(in);
    const __m256i pairs = _mm256_maddubs_epi16(p, _mm256_set1_epi32(0x00010502));
    if (step == 3)
        return _mm256_srli_epi32(_mm256_madd_epi16(pairs, _mm256_set1_epi16(255)), 14);
    const __m256i twice = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1));
    const __m256i weighted = _mm256_madd_epi16(_mm256_sub_epi16(pairs, _mm256_set1_epi32(1020)),
                                               _mm256_shuffle_epi8(p, twice));
    return _mm256_srli_epi32(_mm256_add_epi32(weighted, _mm256_set1_epi32(1020 * 255)), 14);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 size_t golden_shades_run_avx2(uint8_t *shades, const uint8_t *in,
                                                               size_t npixels, size_t step) {
    size_t x = 0;
    for (; x + (step == 3 ? 32 + 2 : 32) <= npixels; x += 32, in += 32 * step)
        golden_set256(shades + x, golden_narrow_words(golden_shades8_avx2(in, step),
                                                      golden_shades8_avx2(in + 8 * step, step),
                                                      golden_shades8_avx2(in + 16 * step, step),
                                                      golden_shades8_avx2(in + 24 * step, step)));
    return x;
}

GOLDEN_TARGET_AVX2 size_t golden_shades_avx2(uint8_t *shades, const uint8_t *in, size_t npixels,
                                             size_t step) {
    return step == 3 ? golden_shades_run_avx2(shades, in, npixels, 3)
                     : golden_shades_run_avx2(shades, in, npixels, 4);
}

#endif
