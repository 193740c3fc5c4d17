/* Converting rows with SSE2. */
#include "kernels/convert.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

/* Four pixels as four words. With three bytes a pixel it reads four bytes past them, and the last
 * byte of each word is 255. */
GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_get_pixels_sse2(const uint8_t *from, size_t step) {
    const __m128i p = golden_get128(from);
    if (step == 4)
        return p;
    const __m128i spread =
        _mm_unpacklo_epi64(_mm_unpacklo_epi32(p, _mm_srli_si128(p, 3)),
                           _mm_unpacklo_epi32(_mm_srli_si128(p, 6), _mm_srli_si128(p, 9)));
    return _mm_or_si128(spread, _mm_set1_epi32(~0xffffff));
}

GOLDEN_TARGET_SSE2 size_t golden_to_rgba_sse2(uint8_t *rgba, const uint8_t *in, size_t npixels,
                                              golden_reorder reorder) {
    const __m128i alpha = _mm_set1_epi32(reorder.opaque ? ~0xffffff : 0);
    const __m128i moving = _mm_set1_epi32(reorder.swap ? 0xff00ff : 0);
    size_t x = 0;
    for (; x + 4 + 2 <= npixels; x += 4) {
        const __m128i p = golden_get_pixels_sse2(in + x * reorder.step, reorder.step);
        const __m128i ends = _mm_and_si128(p, moving);
        const __m128i swapped = _mm_or_si128(_mm_slli_epi32(ends, 16), _mm_srli_epi32(ends, 16));
        golden_set128(rgba + 4 * x,
                      _mm_or_si128(_mm_or_si128(_mm_xor_si128(p, ends), swapped), alpha));
    }
    return x;
}

/* Two pixels in 16-bit lanes. (p + (p >> 8)) >> 8 is the high half of p * 257. */
GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_times_alpha_sse2(__m128i pixels) {
    __m128i alphas = _mm_shufflehi_epi16(_mm_shufflelo_epi16(pixels, 0xff), 0xff);
    alphas = _mm_or_si128(alphas, _mm_setr_epi16(0, 0, 0, 255, 0, 0, 0, 255));
    const __m128i products = _mm_add_epi16(_mm_mullo_epi16(pixels, alphas), _mm_set1_epi16(128));
    return _mm_mulhi_epu16(products, _mm_set1_epi16(257));
}

GOLDEN_TARGET_SSE2 size_t golden_premultiply_row_sse2(uint8_t *out, const uint8_t *in,
                                                      size_t npixels) {
    const __m128i zero = _mm_setzero_si128();
    size_t x = 0;
    for (; x + 4 <= npixels; x += 4) {
        const __m128i p = golden_get128(in + 4 * x);
        golden_set128(out + 4 * x,
                      _mm_packus_epi16(golden_times_alpha_sse2(_mm_unpacklo_epi8(p, zero)),
                                       golden_times_alpha_sse2(_mm_unpackhi_epi8(p, zero))));
    }
    return x;
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_shades4_sse2(__m128i p) {
    const __m128i red_blue = _mm_and_si128(p, _mm_set1_epi32(0xff00ff));
    const __m128i light = _mm_add_epi32(_mm_madd_epi16(red_blue, _mm_set1_epi32(0x10002)),
                                        _mm_madd_epi16(_mm_srli_epi16(p, 8), _mm_set1_epi32(5)));
    const __m128i weighted =
        _mm_madd_epi16(_mm_sub_epi32(light, _mm_set1_epi32(1020)), _mm_srli_epi32(p, 24));
    return _mm_srli_epi32(_mm_add_epi32(weighted, _mm_set1_epi32(1020 * 255)), 14);
}

GOLDEN_TARGET_SSE2 size_t golden_shades_sse2(uint8_t *shades, const uint8_t *in, size_t npixels,
                                             size_t step) {
    size_t x = 0;
    for (; x + 8 + 2 <= npixels; x += 8) {
        const __m128i halves =
            _mm_packs_epi32(golden_shades4_sse2(golden_get_pixels_sse2(in + x * step, step)),
                            golden_shades4_sse2(golden_get_pixels_sse2(in + (x + 4) * step, step)));
        golden_set64(shades + x, _mm_packus_epi16(halves, halves));
    }
    return x;
}

#endif
