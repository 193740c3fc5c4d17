/* The arithmetic of the antialiasing rule with AVX2, four pixels at a time. */
#include "kernels/edges.h"
#include "base/bytes.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

/* Each channel is the average of a byte of the pixel and the same byte, or another one inverted. */
GOLDEN_TARGET_AVX2 size_t golden_edge_channels_avx2(uint8_t *channels, const uint8_t *pixels,
                                                    size_t npixels, size_t step, bool *opaque) {
    const int64_t next = (int64_t)step * 0x0101010101010101, alpha = 0xff000000;
    const __m256i starts = _mm256_setr_epi64x(0, next, 2 * next, 3 * next);
    const __m256i first = _mm256_add_epi8(starts, _mm256_set1_epi64x(INT64_MIN | 0x02010003020100));
    const __m256i second =
        _mm256_add_epi8(starts, _mm256_set1_epi64x(INT64_MIN | 0x00020103020100));
    const __m256i inverted = _mm256_set1_epi64x(0xffffff00000000);
    const __m256i filled = _mm256_set1_epi64x(step == 3 ? alpha : 0);
    __m256i all = _mm256_set1_epi8(-1);
    size_t x = 0;
    for (; x + 4 <= npixels; x += 4) {
        const __m256i in = _mm256_broadcastsi128_si256(golden_get128(pixels + step * x));
        const __m256i others = _mm256_xor_si256(_mm256_shuffle_epi8(in, second), inverted);
        const __m256i out =
            _mm256_or_si256(_mm256_avg_epu8(_mm256_shuffle_epi8(in, first), others), filled);
        all = _mm256_and_si256(all, out);
        golden_set256(channels + GOLDEN_EDGE_CHANNELS * x, out);
    }
    *opaque = _mm256_testc_si256(all, _mm256_set1_epi64x(alpha));
    return x;
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_edge_add_avx2(const golden_edge_row *row, size_t x,
                                                           __m256i *running, __m256i terms) {
    *running = _mm256_add_epi16(*running, terms);
    golden_set256(row->sums + x, _mm256_add_epi16(golden_get256(row->above + x), *running));
}

/* The least and the largest of four pixels' columns. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 void
golden_edge_columns_avx2(const uint8_t *const rows[3], ptrdiff_t at, __m256i *low, __m256i *high) {
    const __m256i above = golden_get256(rows[0] + at), own = golden_get256(rows[1] + at),
                  below = golden_get256(rows[2] + at);
    *low = _mm256_min_epu8(_mm256_min_epu8(above, own), below);
    *high = _mm256_max_epu8(_mm256_max_epu8(above, own), below);
}

/* In each half, the columns of two pixels are the last to their left and the first to their right.
 */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_channel_range_avx2(const uint8_t *const rows[3],
                                                                   size_t at) {
    __m256i low[2], high[2];
    golden_edge_columns_avx2(rows, (ptrdiff_t)at - GOLDEN_EDGE_CHANNELS, &low[0], &high[0]);
    golden_edge_columns_avx2(rows, (ptrdiff_t)at + GOLDEN_EDGE_CHANNELS, &low[1], &high[1]);
    return _mm256_sub_epi8(
        _mm256_max_epu8(_mm256_max_epu8(high[0], high[1]), _mm256_alignr_epi8(high[1], high[0], 8)),
        _mm256_min_epu8(_mm256_min_epu8(low[0], low[1]), _mm256_alignr_epi8(low[1], low[0], 8)));
}

GOLDEN_TARGET_AVX2 size_t golden_edge_sum_row_avx2(const golden_edge_row *row) {
    const golden_edge_row own = *row; /* a copy, which the stores cannot alias */
    const __m256i zero = _mm256_setzero_si256(), tolerance = _mm256_set1_epi8((char)own.tolerance);
    const __m256i rounding = _mm256_set1_epi8(GOLDEN_EDGE_ROUNDING);
    const __m256i spread =
        _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i top = _mm256_set1_epi8(INT8_MIN);
    __m256i running = zero;
    for (size_t x = 0; x < own.npixels; x += 4) {
        const size_t at = GOLDEN_EDGE_CHANNELS * x;
        const __m256i contrast = _mm256_avg_epu8(golden_channel_range_avx2(own.channels[0], at),
                                                 golden_channel_range_avx2(own.channels[1], at));
        const __m256i a = golden_get256(own.channels[0][1] + at),
                      b = golden_get256(own.channels[1][1] + at);
        const __m256i size = _mm256_or_si256(_mm256_subs_epu8(a, b), _mm256_subs_epu8(b, a));
        /* Averages round up, so this eighth does, and the seven eighths that are left round down.
         */
        const __m256i eighth =
            _mm256_avg_epu8(_mm256_avg_epu8(_mm256_avg_epu8(contrast, zero), zero), zero);
        const __m256i excess =
            _mm256_subs_epu8(_mm256_subs_epu8(size, rounding), _mm256_sub_epi8(contrast, eighth));
        const __m256i jumped = _mm256_andnot_si256(_mm256_cmpeq_epi8(excess, zero), top);
        const __m256i present = _mm256_min_epu8(_mm256_subs_epu8(contrast, rounding),
                                                _mm256_set1_epi8(GOLDEN_EDGE_PRESENT));
        golden_set256(own.flags + at, _mm256_or_si256(jumped, present));
        const __m256i deltas =
            _mm256_shuffle_epi8(_mm256_set1_epi32((int)golden_load32(own.deltas + x)), spread);
        const __m256i within = _mm256_cmpeq_epi8(_mm256_subs_epu8(deltas, tolerance), zero);
        /* A difference is a 16-bit number, whose high byte is all ones where it is negative. */
        const __m256i low = _mm256_andnot_si256(within, _mm256_sub_epi8(b, a));
        const __m256i high = _mm256_andnot_si256(
            within, _mm256_cmpgt_epi8(_mm256_xor_si256(a, top), _mm256_xor_si256(b, top)));
        /* Unpacking works within halves, so it gives pixels 0 and 2, and pixels 1 and 3. */
        const __m256i d02 = _mm256_unpacklo_epi8(low, high), d13 = _mm256_unpackhi_epi8(low, high);
        const __m256i c02 = _mm256_unpacklo_epi8(contrast, zero),
                      c13 = _mm256_unpackhi_epi8(contrast, zero);
        golden_edge_add_avx2(&own, x, &running, _mm256_permute2x128_si256(d02, c02, 0x20));
        golden_edge_add_avx2(&own, x + 1, &running, _mm256_permute2x128_si256(d13, c13, 0x20));
        golden_edge_add_avx2(&own, x + 2, &running, _mm256_permute2x128_si256(d02, c02, 0x31));
        golden_edge_add_avx2(&own, x + 3, &running, _mm256_permute2x128_si256(d13, c13, 0x31));
    }
    return own.npixels;
}

#endif
