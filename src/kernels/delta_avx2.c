/* Comparing rows with AVX2. */
#include "kernels/delta.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_TARGET_AVX2 size_t golden_equal_run_avx2(const uint8_t *a, const uint8_t *b, size_t nbytes) {
    size_t i = 0;
    while (i + 128 <= nbytes && golden_equal128_avx2(a + i, b + i))
        i += 128;
    return i;
}

/* Eight deltas, one in each word. `invisible` gathers those of pixels with alpha 0 on both sides.
 */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_deltas8_avx2(const uint8_t *a, const uint8_t *b,
                                                             size_t step, __m256i *invisible) {
    const __m256i p = step == 3 ? golden_get_halves(a, a + 12) : golden_get256(a);
    const __m256i q = step == 3 ? golden_get_halves(b, b + 12) : golden_get256(b);
    __m256i d = _mm256_or_si256(_mm256_subs_epu8(p, q), _mm256_subs_epu8(q, p));
    if (step == 3) {
        d = golden_spread_rgb(d);
    } else {
        const __m256i alphas = _mm256_srli_epi32(_mm256_or_si256(p, q), 24);
        const __m256i clear = _mm256_cmpeq_epi32(alphas, _mm256_setzero_si256());
        *invisible = _mm256_or_si256(*invisible, _mm256_and_si256(d, clear));
    }
    d = _mm256_max_epu8(d, _mm256_slli_epi32(d, 16));
    return _mm256_srli_epi32(_mm256_max_epu8(d, _mm256_slli_epi32(d, 8)), 24);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 size_t golden_deltas_run_avx2(uint8_t *deltas, const uint8_t *a,
                                                               const uint8_t *b, size_t npixels,
                                                               size_t step, bool *invisible) {
    __m256i hidden = _mm256_setzero_si256();
    /* With three bytes a pixel, the last load reaches into two more pixels. */
    const size_t reach = step == 3 ? 32 + 2 : 32;
    size_t x = 0;
    for (; x + reach <= npixels; x += 32, a += 32 * step, b += 32 * step) {
        const __m256i d0 = golden_deltas8_avx2(a, b, step, &hidden);
        const __m256i d1 = golden_deltas8_avx2(a + 8 * step, b + 8 * step, step, &hidden);
        const __m256i d2 = golden_deltas8_avx2(a + 16 * step, b + 16 * step, step, &hidden);
        const __m256i d3 = golden_deltas8_avx2(a + 24 * step, b + 24 * step, step, &hidden);
        golden_set256(deltas + x, golden_narrow_words(d0, d1, d2, d3));
    }
    *invisible = !_mm256_testz_si256(hidden, hidden);
    return x;
}

GOLDEN_TARGET_AVX2 size_t golden_deltas_avx2(uint8_t *deltas, const uint8_t *a, const uint8_t *b,
                                             size_t npixels, size_t step, bool *invisible) {
    return step == 3 ? golden_deltas_run_avx2(deltas, a, b, npixels, 3, invisible)
                     : golden_deltas_run_avx2(deltas, a, b, npixels, 4, invisible);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 size_t golden_count_nonzero_avx2(__m256i bytes) {
    const int zeros = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
    return (size_t)__builtin_popcount(~(unsigned)zeros);
}

/* No branch depends on the bytes: scattered differences would mispredict it. */
GOLDEN_TARGET_AVX2 size_t golden_tally_avx2(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                                            golden_tally *tally) {
    const __m256i limit = _mm256_set1_epi8((char)threshold);
    __m256i largest = _mm256_setzero_si256();
    size_t i = 0, nonzero = 0, above = 0, first = 0, end = 0;
    for (; i + 32 <= nbytes; i += 32) {
        const __m256i block = golden_get256(bytes + i);
        const size_t count = golden_count_nonzero_avx2(block);
        nonzero += count;
        first += nonzero == 0 ? 32 : 0;
        end = count ? i + 32 : end;
        above += golden_count_nonzero_avx2(_mm256_subs_epu8(block, limit));
        largest = _mm256_max_epu8(largest, block);
    }
    const __m128i halves =
        _mm_max_epu8(_mm256_castsi256_si128(largest), _mm256_extracti128_si256(largest, 1));
    *tally = (golden_tally){nonzero, above, nonzero ? first : 0, end, golden_largest_byte(halves)};
    return i;
}

#endif
