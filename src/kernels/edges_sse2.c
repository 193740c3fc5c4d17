/* The arithmetic of the antialiasing rule with SSE2, two pixels at a time. */
#include "kernels/edges.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_TARGET_SSE2 size_t golden_edge_channels_sse2(uint8_t *channels, const uint8_t *pixels,
                                                    size_t npixels, size_t step, bool *opaque) {
    const __m128i colors = _mm_set1_epi32(0xffffff);
    __m128i all = _mm_set1_epi8(-1);
    size_t x = 0;
    for (; step == 4 && x + 4 <= npixels; x += 4) {
        const __m128i in = golden_get128(pixels + 4 * x), rgb = _mm_and_si128(in, colors);
        const __m128i gbr = _mm_or_si128(_mm_srli_epi32(rgb, 8), _mm_slli_epi32(rgb, 16));
        const __m128i hues = _mm_avg_epu8(rgb, _mm_andnot_si128(gbr, colors));
        all = _mm_and_si128(all, in);
        golden_set128(channels + GOLDEN_EDGE_CHANNELS * x, _mm_unpacklo_epi32(in, hues));
        golden_set128(channels + GOLDEN_EDGE_CHANNELS * (x + 2), _mm_unpackhi_epi32(in, hues));
    }
    *opaque =
        golden_largest_byte(_mm_andnot_si128(_mm_or_si128(all, colors), _mm_set1_epi8(-1))) == 0;
    return x;
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 void golden_edge_add_sse2(uint16_t *sums, const uint16_t *above,
                                                           __m128i *running, __m128i terms) {
    *running = _mm_add_epi16(*running, terms);
    golden_set128(sums, _mm_add_epi16(golden_get128(above), *running));
}

/* Widens a range to hold a pixel and those on each side of it. */
GOLDEN_INLINE GOLDEN_TARGET_SSE2 void golden_edge_span_sse2(const uint8_t *p, __m128i *low,
                                                            __m128i *high) {
    const __m128i left = golden_get128(p - GOLDEN_EDGE_CHANNELS), middle = golden_get128(p),
                  right = golden_get128(p + GOLDEN_EDGE_CHANNELS);
    *low = _mm_min_epu8(_mm_min_epu8(*low, middle), _mm_min_epu8(left, right));
    *high = _mm_max_epu8(_mm_max_epu8(*high, middle), _mm_max_epu8(left, right));
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_channel_range_sse2(const uint8_t *const rows[3],
                                                                   size_t at) {
    __m128i low = golden_get128(rows[0] + at), high = low;
    golden_edge_span_sse2(rows[0] + at, &low, &high);
    golden_edge_span_sse2(rows[1] + at, &low, &high);
    golden_edge_span_sse2(rows[2] + at, &low, &high);
    return _mm_sub_epi8(high, low);
}

GOLDEN_TARGET_SSE2 size_t golden_edge_sum_row_sse2(const golden_edge_row *row) {
    const golden_edge_row own = *row; /* a copy, which the stores cannot alias */
    const __m128i zero = _mm_setzero_si128(), top = _mm_set1_epi8(INT8_MIN);
    const __m128i rounding = _mm_set1_epi8(GOLDEN_EDGE_ROUNDING);
    __m128i differences = zero, contrasts = zero;
    for (size_t x = 0; x < own.npixels; x += 2) {
        const size_t at = GOLDEN_EDGE_CHANNELS * x;
        const __m128i contrast = _mm_avg_epu8(golden_channel_range_sse2(own.channels[0], at),
                                              golden_channel_range_sse2(own.channels[1], at));
        const __m128i a = golden_get128(own.channels[0][1] + at),
                      b = golden_get128(own.channels[1][1] + at);
        const __m128i size = _mm_or_si128(_mm_subs_epu8(a, b), _mm_subs_epu8(b, a));
        /* Averages round up, so this eighth does, and the seven eighths that are left round down.
         */
        const __m128i eighth = _mm_avg_epu8(_mm_avg_epu8(_mm_avg_epu8(contrast, zero), zero), zero);
        const __m128i excess =
            _mm_subs_epu8(_mm_subs_epu8(size, rounding), _mm_sub_epi8(contrast, eighth));
        const __m128i jumped = _mm_andnot_si128(_mm_cmpeq_epi8(excess, zero), top);
        const __m128i present =
            _mm_min_epu8(_mm_subs_epu8(contrast, rounding), _mm_set1_epi8(GOLDEN_EDGE_PRESENT));
        golden_set128(own.flags + at, _mm_or_si128(jumped, present));
        const __m128i within = _mm_set_epi64x(-(own.deltas[x + 1] <= own.tolerance),
                                              -(own.deltas[x] <= own.tolerance));
        /* A difference is a 16-bit number, whose high byte is all ones where it is negative. */
        const __m128i low = _mm_andnot_si128(within, _mm_sub_epi8(b, a));
        const __m128i high =
            _mm_andnot_si128(within, _mm_cmpgt_epi8(_mm_xor_si128(a, top), _mm_xor_si128(b, top)));
        golden_edge_sums *sums = own.sums + x;
        const golden_edge_sums *above = own.above + x;
        golden_edge_add_sse2(sums[0].difference, above[0].difference, &differences,
                             _mm_unpacklo_epi8(low, high));
        golden_edge_add_sse2(sums[1].difference, above[1].difference, &differences,
                             _mm_unpackhi_epi8(low, high));
        golden_edge_add_sse2(sums[0].contrast, above[0].contrast, &contrasts,
                             _mm_unpacklo_epi8(contrast, zero));
        golden_edge_add_sse2(sums[1].contrast, above[1].contrast, &contrasts,
                             _mm_unpackhi_epi8(contrast, zero));
    }
    return own.npixels;
}

#endif
