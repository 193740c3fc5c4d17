/* Converting rows with AVX2. Loads of three-byte pixels reach into two more of them. */
#include "kernels/convert.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_TARGET_AVX2 size_t golden_to_rgba_avx2(uint8_t *rgba, const uint8_t *in, size_t npixels,
                                              golden_reorder reorder) {
    const __m256i alpha = _mm256_set1_epi32(reorder.opaque ? ~0xffffff : 0);
    size_t x = 0;
    if (reorder.step == 3) {
        for (; x + 8 + 2 <= npixels; x += 8)
            golden_set256(rgba + 4 * x, _mm256_or_si256(golden_get_rgb(in + 3 * x), alpha));
        return x;
    }
    const __m128i order = _mm_add_epi8(_mm_set1_epi32(reorder.swap ? 0x03000102 : 0x03020100),
                                       _mm_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c));
    for (; x + 8 <= npixels; x += 8) {
        const __m256i p =
            _mm256_shuffle_epi8(golden_get256(in + 4 * x), _mm256_broadcastsi128_si256(order));
        golden_set256(rgba + 4 * x, _mm256_or_si256(p, alpha));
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
