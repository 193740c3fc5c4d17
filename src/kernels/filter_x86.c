/* The writer's hot loops for SSE2 and AVX2.
 *
 * Paeth stays in bytes. With a = left, b = above and c = corner, the distances to a and to b are
 * |b - c| and |a - c|. The distance to c is their sum if a and b lie on one side of c, and then c
 * cannot win, so 255 serves as well; otherwise it is their difference.
 *
 * The last vector of a row overlaps the one before it, and stores the same bytes again. */
#include "kernels/filter.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_filter_gap_sse2(__m128i x, __m128i y) {
    return _mm_sub_epi8(_mm_max_epu8(x, y), _mm_min_epu8(x, y));
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_filter_at_most_sse2(__m128i x, __m128i y) {
    return _mm_cmpeq_epi8(_mm_min_epu8(x, y), x);
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_filter_blend_sse2(__m128i no, __m128i yes,
                                                                  __m128i mask) {
    return _mm_or_si128(_mm_and_si128(mask, yes), _mm_andnot_si128(mask, no));
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_filter_paeth_sse2(__m128i a, __m128i b, __m128i c) {
    __m128i to_a = golden_filter_gap_sse2(b, c), to_b = golden_filter_gap_sse2(a, c);
    __m128i one_side =
        _mm_cmpeq_epi8(golden_filter_at_most_sse2(a, c), golden_filter_at_most_sse2(b, c));
    __m128i to_c = _mm_or_si128(one_side, golden_filter_gap_sse2(to_a, to_b));
    __m128i other = golden_filter_blend_sse2(c, b, golden_filter_at_most_sse2(to_b, to_c));
    return golden_filter_blend_sse2(other, a,
                                    golden_filter_at_most_sse2(to_a, _mm_min_epu8(to_b, to_c)));
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 void
golden_filter_vector_sse2(golden_row_filter type, golden_raw_rows rows, size_t i, uint8_t *out) {
    __m128i a = golden_get128(rows.row + i - rows.pixel_nbytes);
    __m128i b = golden_get128(rows.above + i);
    __m128i guess = type == GOLDEN_ROW_SUB ? a : b;
    if (type == GOLDEN_ROW_AVERAGE) /* the instruction rounds up, and PNG down */
        guess =
            _mm_sub_epi8(_mm_avg_epu8(a, b), _mm_and_si128(_mm_xor_si128(a, b), _mm_set1_epi8(1)));
    if (type == GOLDEN_ROW_PAETH)
        guess = golden_filter_paeth_sse2(a, b, golden_get128(rows.above + i - rows.pixel_nbytes));
    golden_set128(out + i, _mm_sub_epi8(golden_get128(rows.row + i), guess));
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 void golden_filter_loop_sse2(golden_row_filter type,
                                                              golden_raw_rows rows, uint8_t *out) {
    for (size_t i = rows.pixel_nbytes; i < rows.nbytes - 16; i += 16)
        golden_filter_vector_sse2(type, rows, i, out);
    golden_filter_vector_sse2(type, rows, rows.nbytes - 16, out);
}

GOLDEN_TARGET_SSE2 void golden_filter_sse2(golden_row_filter type, const golden_raw_rows *rows,
                                           uint8_t *out) {
    if (type == GOLDEN_ROW_SUB)
        golden_filter_loop_sse2(GOLDEN_ROW_SUB, *rows, out);
    else if (type == GOLDEN_ROW_UP)
        golden_filter_loop_sse2(GOLDEN_ROW_UP, *rows, out);
    else if (type == GOLDEN_ROW_AVERAGE)
        golden_filter_loop_sse2(GOLDEN_ROW_AVERAGE, *rows, out);
    else
        golden_filter_loop_sse2(GOLDEN_ROW_PAETH, *rows, out);
}

GOLDEN_TARGET_SSE2 uint64_t golden_sum_magnitudes_sse2(const uint8_t *data, size_t nbytes) {
    __m128i bias = _mm_set1_epi8(-128), sums = _mm_setzero_si128();
    for (size_t i = 0; i < nbytes; i += 16) {
        __m128i biased = _mm_xor_si128(golden_get128(data + i), bias);
        sums = _mm_add_epi64(sums, _mm_sad_epu8(biased, bias));
    }
    uint64_t lanes[2];
    golden_set128(lanes, sums);
    return lanes[0] + lanes[1];
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 uint64_t golden_mark_repeats_sse2(const uint8_t *p) {
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(golden_get128(p), golden_get128(p - 1)));
}

GOLDEN_TARGET_SSE2 void golden_mark_changes_sse2(const uint8_t *data, size_t nwords,
                                                 uint64_t *marks) {
    for (size_t word = 0; word < nwords; word++, data += 64)
        marks[word] = ~(golden_mark_repeats_sse2(data) | golden_mark_repeats_sse2(data + 16) << 16 |
                        golden_mark_repeats_sse2(data + 32) << 32 |
                        golden_mark_repeats_sse2(data + 48) << 48);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_filter_gap_avx2(__m256i x, __m256i y) {
    return _mm256_sub_epi8(_mm256_max_epu8(x, y), _mm256_min_epu8(x, y));
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_filter_at_most_avx2(__m256i x, __m256i y) {
    return _mm256_cmpeq_epi8(_mm256_min_epu8(x, y), x);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_filter_paeth_avx2(__m256i a, __m256i b, __m256i c) {
    __m256i to_a = golden_filter_gap_avx2(b, c), to_b = golden_filter_gap_avx2(a, c);
    __m256i one_side =
        _mm256_cmpeq_epi8(golden_filter_at_most_avx2(a, c), golden_filter_at_most_avx2(b, c));
    __m256i to_c = _mm256_or_si256(one_side, golden_filter_gap_avx2(to_a, to_b));
    __m256i other = _mm256_blendv_epi8(c, b, golden_filter_at_most_avx2(to_b, to_c));
    return _mm256_blendv_epi8(other, a,
                              golden_filter_at_most_avx2(to_a, _mm256_min_epu8(to_b, to_c)));
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void
golden_filter_vector_avx2(golden_row_filter type, golden_raw_rows rows, size_t i, uint8_t *out) {
    __m256i a = golden_get256(rows.row + i - rows.pixel_nbytes);
    __m256i b = golden_get256(rows.above + i);
    __m256i guess = type == GOLDEN_ROW_SUB ? a : b;
    if (type == GOLDEN_ROW_AVERAGE) /* the instruction rounds up, and PNG down */
        guess = _mm256_sub_epi8(_mm256_avg_epu8(a, b),
                                _mm256_and_si256(_mm256_xor_si256(a, b), _mm256_set1_epi8(1)));
    if (type == GOLDEN_ROW_PAETH)
        guess = golden_filter_paeth_avx2(a, b, golden_get256(rows.above + i - rows.pixel_nbytes));
    golden_set256(out + i, _mm256_sub_epi8(golden_get256(rows.row + i), guess));
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_filter_loop_avx2(golden_row_filter type,
                                                              golden_raw_rows rows, uint8_t *out) {
    for (size_t i = rows.pixel_nbytes; i < rows.nbytes - 32; i += 32)
        golden_filter_vector_avx2(type, rows, i, out);
    golden_filter_vector_avx2(type, rows, rows.nbytes - 32, out);
}

GOLDEN_TARGET_AVX2 void golden_filter_avx2(golden_row_filter type, const golden_raw_rows *rows,
                                           uint8_t *out) {
    if (type == GOLDEN_ROW_SUB)
        golden_filter_loop_avx2(GOLDEN_ROW_SUB, *rows, out);
    else if (type == GOLDEN_ROW_UP)
        golden_filter_loop_avx2(GOLDEN_ROW_UP, *rows, out);
    else if (type == GOLDEN_ROW_AVERAGE)
        golden_filter_loop_avx2(GOLDEN_ROW_AVERAGE, *rows, out);
    else
        golden_filter_loop_avx2(GOLDEN_ROW_PAETH, *rows, out);
}

GOLDEN_TARGET_AVX2 uint64_t golden_sum_magnitudes_avx2(const uint8_t *data, size_t nbytes) {
    __m256i bias = _mm256_set1_epi8(-128), sums = _mm256_setzero_si256();
    for (size_t i = 0; i < nbytes; i += 32) {
        __m256i biased = _mm256_xor_si256(golden_get256(data + i), bias);
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(biased, bias));
    }
    uint64_t lanes[4];
    golden_set256(lanes, sums);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 uint64_t golden_mark_repeats_avx2(const uint8_t *p) {
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_cmpeq_epi8(golden_get256(p), golden_get256(p - 1)));
}

GOLDEN_TARGET_AVX2 void golden_mark_changes_avx2(const uint8_t *data, size_t nwords,
                                                 uint64_t *marks) {
    for (size_t word = 0; word < nwords; word++, data += 64)
        marks[word] = ~(golden_mark_repeats_avx2(data) | golden_mark_repeats_avx2(data + 32) << 32);
}

#endif
