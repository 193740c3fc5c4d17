/* Comparing rows with SSE2. */
#include "kernels/delta.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_TARGET_SSE2 size_t golden_equal_run_sse2(const uint8_t *a, const uint8_t *b, size_t nbytes) {
    size_t i = 0;
    for (; i + 32 <= nbytes; i += 32) {
        const __m128i equal =
            _mm_and_si128(_mm_cmpeq_epi8(golden_get128(a + i), golden_get128(b + i)),
                          _mm_cmpeq_epi8(golden_get128(a + i + 16), golden_get128(b + i + 16)));
        if (_mm_movemask_epi8(equal) != 0xffff)
            break;
    }
    return i;
}

/* Four deltas, one in each word. `invisible` gathers those of pixels with alpha 0 on both sides. */
GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_deltas4_sse2(const uint8_t *a, const uint8_t *b,
                                                             size_t step, __m128i *invisible) {
    const __m128i p = golden_get128(a), q = golden_get128(b);
    __m128i d = _mm_or_si128(_mm_subs_epu8(p, q), _mm_subs_epu8(q, p));
    if (step == 3) {
        d = _mm_unpacklo_epi64(_mm_unpacklo_epi32(d, _mm_srli_si128(d, 3)),
                               _mm_unpacklo_epi32(_mm_srli_si128(d, 6), _mm_srli_si128(d, 9)));
        d = _mm_slli_epi32(d, 8);
    } else {
        const __m128i alphas = _mm_srli_epi32(_mm_or_si128(p, q), 24);
        *invisible = _mm_or_si128(*invisible,
                                  _mm_and_si128(d, _mm_cmpeq_epi32(alphas, _mm_setzero_si128())));
    }
    d = _mm_max_epu8(d, _mm_slli_epi32(d, 16));
    return _mm_srli_epi32(_mm_max_epu8(d, _mm_slli_epi32(d, 8)), 24);
}

GOLDEN_TARGET_SSE2 size_t golden_deltas_sse2(uint8_t *deltas, const uint8_t *a, const uint8_t *b,
                                             size_t npixels, size_t step, bool *invisible) {
    const __m128i zero = _mm_setzero_si128();
    __m128i hidden = zero;
    size_t x = 0;
    /* With three bytes a pixel, the last load reaches into two more pixels. */
    for (; x + 8 + 2 <= npixels; x += 8) {
        const size_t at = x * step, next = at + 4 * step;
        const __m128i first = golden_deltas4_sse2(a + at, b + at, step, &hidden);
        const __m128i second = golden_deltas4_sse2(a + next, b + next, step, &hidden);
        golden_set64(deltas + x, _mm_packus_epi16(_mm_packs_epi32(first, second), zero));
    }
    *invisible = _mm_movemask_epi8(_mm_cmpeq_epi8(hidden, zero)) != 0xffff;
    return x;
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 size_t golden_count_nonzero_sse2(__m128i bytes) {
    const __m128i sums = _mm_sad_epu8(_mm_min_epu8(bytes, _mm_set1_epi8(1)), _mm_setzero_si128());
    return (size_t)_mm_cvtsi128_si32(sums) + (size_t)_mm_extract_epi16(sums, 4);
}

GOLDEN_TARGET_SSE2 size_t golden_tally_sse2(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                                            golden_tally *tally) {
    const __m128i zero = _mm_setzero_si128(), limit = _mm_set1_epi8((char)threshold);
    __m128i largest = zero;
    size_t i = 0;
    for (; i + 16 <= nbytes; i += 16) {
        const __m128i block = golden_get128(bytes + i);
        if (_mm_movemask_epi8(_mm_cmpeq_epi8(block, zero)) == 0xffff)
            continue;
        if (tally->nonzero == 0)
            tally->first = i;
        tally->end = i + 16;
        tally->nonzero += golden_count_nonzero_sse2(block);
        tally->above += golden_count_nonzero_sse2(_mm_subs_epu8(block, limit));
        largest = _mm_max_epu8(largest, block);
    }
    tally->largest = golden_largest_byte(largest);
    return i;
}

#endif
