/* Undoing row filters with SSE2. The chained filters take one pixel at a time, of any size: each
 * step loads and stores eight bytes, and the next step overwrites the lanes past the pixel. */
#include "kernels/unfilter.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_TARGET_SSE2 static void golden_unfilter_sub_sse2(uint8_t *out, const uint8_t *in,
                                                        size_t nbytes, size_t step) {
    __m128i left = _mm_setzero_si128();
    if (step != 4) {
        for (size_t i = 0; i < nbytes; i += step) {
            left = _mm_add_epi8(left, golden_get64(in + i));
            golden_set64(out + i, left);
        }
        return;
    }
    /* A prefix sum over four pixels, by doubling. */
    for (size_t i = 0; i < nbytes; i += 16) {
        __m128i sums = golden_get128(in + i);
        sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 4));
        sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 8));
        golden_set128(out + i, _mm_add_epi8(sums, left));
        left = _mm_add_epi8(left, _mm_shuffle_epi32(sums, 0xff));
    }
}

/* The CPU's average rounds up and PNG's rounds down, but floor((a + b) / 2) = ~ceil((~a + ~b) / 2).
 * Keeping the left pixel inverted leaves two instructions in the chain. */
GOLDEN_TARGET_SSE2 static void golden_unfilter_average_sse2(uint8_t *out, const uint8_t *in,
                                                            const uint8_t *above, size_t nbytes,
                                                            size_t step) {
    const __m128i ones = _mm_set1_epi8(-1);
    __m128i inverted = ones;
    for (size_t i = 0; i < nbytes; i += step) {
        inverted = _mm_avg_epu8(inverted, _mm_xor_si128(golden_get64(above + i), ones));
        inverted = _mm_sub_epi8(inverted, golden_get64(in + i));
        golden_set64(out + i, _mm_xor_si128(inverted, ones));
    }
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_widen_sse2(const uint8_t *from) {
    return _mm_unpacklo_epi8(golden_get64(from), _mm_setzero_si128());
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_select_sse2(__m128i mask, __m128i set,
                                                            __m128i clear) {
    return _mm_or_si128(_mm_and_si128(mask, set), _mm_andnot_si128(mask, clear));
}

/* The predictor is that of unfilter.c, in 16-bit lanes.
 *
 * Where the left pixel equals the upper left one, Paeth predicts the pixel above. If the residual
 * there is zero, the same then holds for the next pixel. So a run of zero residuals that starts
 * with a = c is a copy of the row above, and most of a screenshot is such runs. */
GOLDEN_TARGET_SSE2 static void golden_unfilter_paeth_sse2(uint8_t *out, const uint8_t *in,
                                                          const uint8_t *above, size_t nbytes,
                                                          size_t step) {
    const __m128i zero = _mm_setzero_si128();
    const size_t block = 16 - 16 % step;
    const unsigned pixel_lanes = (1U << 2 * step) - 1;
    __m128i a = zero, c = zero;
    for (size_t i = 0; i < nbytes;) {
        if (((unsigned)_mm_movemask_epi8(_mm_cmpeq_epi16(a, c)) & pixel_lanes) == pixel_lanes) {
            const size_t start = i;
            for (; i < nbytes; i += block) {
                if (_mm_movemask_epi8(_mm_cmpeq_epi8(golden_get128(in + i), zero)) != 0xffff)
                    break;
                golden_set128(out + i, golden_get128(above + i));
            }
            if (i > start)
                a = c = golden_widen_sse2(above + i - step);
        }
        for (const size_t end = i + block; i < end; i += step) {
            const __m128i b = golden_widen_sse2(above + i);
            const __m128i base = _mm_add_epi16(_mm_add_epi16(c, c), _mm_sub_epi16(c, b));
            const __m128i threshold = _mm_sub_epi16(base, a);
            const __m128i lo = _mm_min_epi16(a, b), hi = _mm_max_epi16(a, b);
            const __m128i other = golden_select_sse2(_mm_cmpgt_epi16(hi, threshold), c, lo);
            const __m128i guess = golden_select_sse2(_mm_cmpgt_epi16(threshold, lo), other, hi);
            a = _mm_add_epi8(guess, golden_widen_sse2(in + i));
            c = b;
            golden_set64(out + i, _mm_packus_epi16(a, a));
        }
    }
}

GOLDEN_TARGET_SSE2 void golden_unfilter_sse2(golden_row_filter filter, uint8_t *out,
                                             const uint8_t *in, const uint8_t *above, size_t nbytes,
                                             size_t step) {
    if (filter == GOLDEN_ROW_SUB)
        golden_unfilter_sub_sse2(out, in, nbytes, step);
    else if (filter == GOLDEN_ROW_AVERAGE)
        golden_unfilter_average_sse2(out, in, above, nbytes, step);
    else if (filter == GOLDEN_ROW_PAETH)
        golden_unfilter_paeth_sse2(out, in, above, nbytes, step);
    else
        for (size_t i = 0; i < nbytes; i += 16)
            golden_set128(out + i, _mm_add_epi8(golden_get128(in + i), golden_get128(above + i)));
}

#endif
