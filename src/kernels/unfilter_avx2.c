/* Undoing row filters with AVX2: Up and Sub within a row, and any filters in a wave of eight. */
#include "kernels/unfilter.h"
#include "base/bytes.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

/* Sub is a prefix sum. Each block is summed by itself, and only its total joins the chain. */
GOLDEN_TARGET_AVX2 static void golden_unfilter_sub4_avx2(uint8_t *out, const uint8_t *in,
                                                         size_t nbytes) {
    __m256i left = _mm256_setzero_si256();
    for (size_t i = 0; i < nbytes; i += 32) {
        __m256i sums = golden_get256(in + i);
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 4));
        sums = _mm256_add_epi8(sums, _mm256_slli_si256(sums, 8));
        const __m256i totals = _mm256_shuffle_epi32(sums, 0xff);
        const __m256i swapped = _mm256_permute2x128_si256(totals, totals, 0x01);
        sums = _mm256_add_epi8(sums, _mm256_blend_epi32(swapped, _mm256_setzero_si256(), 0x0f));
        golden_set256(out + i, _mm256_add_epi8(sums, left));
        left = _mm256_add_epi8(left, _mm256_add_epi8(totals, swapped));
    }
}

GOLDEN_TARGET_AVX2 static void golden_unfilter_sub3_avx2(uint8_t *out, const uint8_t *in,
                                                         size_t nbytes) {
    const __m128i last =
        _mm_setr_epi8(12, 13, 14, 12, 13, 14, 12, 13, 14, 12, 13, 14, 12, 13, 14, 12);
    __m128i left = _mm_setzero_si128();
    for (size_t i = 0; i < nbytes; i += 15) {
        __m128i sums = golden_get128(in + i);
        sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 3));
        sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 6));
        sums = _mm_add_epi8(sums, _mm_slli_si128(sums, 12));
        golden_set128(out + i, _mm_add_epi8(sums, left));
        left = _mm_add_epi8(left, _mm_shuffle_epi8(sums, last));
    }
}

GOLDEN_TARGET_AVX2 void golden_unfilter_avx2(golden_row_filter filter, uint8_t *out,
                                             const uint8_t *in, const uint8_t *above, size_t nbytes,
                                             size_t step) {
    if (filter == GOLDEN_ROW_UP) {
        for (size_t i = 0; i < nbytes; i += 64)
            golden_add64_avx2(out + i, in + i, above + i);
    } else if (filter == GOLDEN_ROW_SUB && step == 4) {
        golden_unfilter_sub4_avx2(out, in, nbytes);
    } else if (filter == GOLDEN_ROW_SUB && step == 3) {
        golden_unfilter_sub3_avx2(out, in, nbytes);
    } else {
        golden_unfilter_sse2(filter, out, in, above, nbytes, step);
    }
}

/* The wave. Lane r of a vector holds one pixel of row r. Rows advance in blocks of four pixels, and
 * each runs one block behind the row above it, so the pixels above a block are the previous
 * block's results, moved down one lane. The wave starts and ends in the rows' margins. */
_Static_assert(GOLDEN_WAVE_ROWS == 8 && GOLDEN_ROW_MARGIN >= 16 * (GOLDEN_WAVE_ROWS + 1),
               "a wave reaches a block for each of its rows into the margin");

/* Four vectors: as rows (r and r + 4 in each), or, transposed, as four columns of pixels. */
typedef struct golden_wave_block {
    __m256i v0, v1, v2, v3;
} golden_wave_block;

/* For each filter, the lanes whose row has it. */
typedef struct golden_wave_lanes {
    __m256i up, average, paeth, sub_or_paeth;
} golden_wave_lanes;

GOLDEN_INLINE GOLDEN_TARGET_AVX2 golden_wave_block golden_wave_transpose(golden_wave_block x) {
    const __m256i low01 = _mm256_unpacklo_epi32(x.v0, x.v1);
    const __m256i high01 = _mm256_unpackhi_epi32(x.v0, x.v1);
    const __m256i low23 = _mm256_unpacklo_epi32(x.v2, x.v3);
    const __m256i high23 = _mm256_unpackhi_epi32(x.v2, x.v3);
    return (golden_wave_block){
        _mm256_unpacklo_epi64(low01, low23), _mm256_unpackhi_epi64(low01, low23),
        _mm256_unpacklo_epi64(high01, high23), _mm256_unpackhi_epi64(high01, high23)};
}

/* `at` is the offset of row 0's block. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_wave_load(const golden_wave *wave, size_t row,
                                                          size_t at, size_t step) {
    const __m256i pixels = golden_get_halves(wave->in[row] + at - row * 4 * step,
                                             wave->in[row + 4] + at - (row + 4) * 4 * step);
    return step == 3 ? golden_spread_rgb(pixels) : pixels;
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_wave_store(const golden_wave *wave, size_t row,
                                                        size_t at, size_t step, __m256i pixels) {
    const __m128i pack = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    if (step == 3)
        pixels = _mm256_shuffle_epi8(pixels, _mm256_broadcastsi128_si256(pack));
    golden_set128(wave->out[row] + at - row * 4 * step, _mm256_castsi256_si128(pixels));
    golden_set128(wave->out[row + 4] + at - (row + 4) * 4 * step,
                  _mm256_extracti128_si256(pixels, 1));
}

/* Moves a column of results down one row, under the pixel at `top`. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_wave_above(__m256i column, const uint8_t *top,
                                                           size_t step) {
    const __m256i moved =
        _mm256_permutevar8x32_epi32(column, _mm256_setr_epi32(0, 0, 1, 2, 3, 4, 5, 6));
    const __m256i b = _mm256_blend_epi32(moved, _mm256_set1_epi32((int)golden_load32(top)), 1);
    return step == 3 ? _mm256_and_si256(b, _mm256_set1_epi32(0xffffff)) : b;
}

/* Paeth in bytes. With x = c - lo and y = hi - c, both saturating, hi wins when 2x <= y and lo when
 * 2y <= x (see unfilter.c). Doubling may saturate too: when x and y are both above 0 their sum is
 * at most 255, so neither is 255. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_wave_paeth(__m256i a, __m256i b, __m256i c) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i lo = _mm256_min_epu8(a, b), hi = _mm256_max_epu8(a, b);
    const __m256i x = _mm256_subs_epu8(c, lo), y = _mm256_subs_epu8(hi, c);
    const __m256i hi_wins = _mm256_cmpeq_epi8(_mm256_subs_epu8(_mm256_adds_epu8(x, x), y), zero);
    const __m256i lo_wins = _mm256_cmpeq_epi8(_mm256_subs_epu8(_mm256_adds_epu8(y, y), x), zero);
    return _mm256_blendv_epi8(_mm256_blendv_epi8(c, lo, lo_wins), hi, hi_wins);
}

/* One column. Sub is Paeth with zeros above. `lanes` is null when every row is Paeth. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_wave_column(const golden_wave_lanes *lanes,
                                                            __m256i residual, __m256i a, __m256i b,
                                                            __m256i c) {
    if (!lanes)
        return _mm256_add_epi8(residual, golden_wave_paeth(a, b, c));
    const __m256i odd = _mm256_and_si256(_mm256_xor_si256(a, b), _mm256_set1_epi8(1));
    const __m256i average = _mm256_sub_epi8(_mm256_avg_epu8(a, b), odd);
    residual = _mm256_add_epi8(residual, _mm256_and_si256(b, lanes->up));
    residual = _mm256_add_epi8(residual, _mm256_and_si256(average, lanes->average));
    const __m256i paeth =
        golden_wave_paeth(a, _mm256_and_si256(b, lanes->paeth), _mm256_and_si256(c, lanes->paeth));
    return _mm256_add_epi8(residual, _mm256_and_si256(paeth, lanes->sub_or_paeth));
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_wave_run(const golden_wave *given,
                                                      const golden_wave_lanes *lanes, size_t step) {
    const golden_wave wave = *given;
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi8(-1);
    /* A block of zero residuals is a copy from above if each row is Up, or Paeth with a = c. */
    const __m256i chained = lanes ? lanes->paeth : ones;
    const __m256i never_flat =
        lanes ? _mm256_xor_si256(_mm256_or_si256(lanes->up, lanes->paeth), ones) : zero;
    golden_wave_block done = {zero, zero, zero, zero};
    __m256i c = zero, started = zero;
    const size_t end = wave.nbytes + (GOLDEN_WAVE_ROWS - 1) * 4 * step;
    for (size_t at = 0; at < end; at += 4 * step) {
        golden_wave_block r = {
            golden_wave_load(&wave, 0, at, step), golden_wave_load(&wave, 1, at, step),
            golden_wave_load(&wave, 2, at, step), golden_wave_load(&wave, 3, at, step)};
        const uint8_t *top = wave.above + at;
        const golden_wave_block b = {golden_wave_above(done.v0, top, step),
                                     golden_wave_above(done.v1, top + step, step),
                                     golden_wave_above(done.v2, top + 2 * step, step),
                                     golden_wave_above(done.v3, top + 3 * step, step)};
        __m256i busy = _mm256_or_si256(_mm256_or_si256(r.v0, r.v1), _mm256_or_si256(r.v2, r.v3));
        busy = _mm256_or_si256(_mm256_or_si256(busy, never_flat),
                               _mm256_and_si256(_mm256_xor_si256(done.v3, c), chained));
        const bool starting = at < GOLDEN_WAVE_ROWS * 4 * step;
        if (!starting && _mm256_testz_si256(busy, busy)) {
            done = b;
        } else {
            r = golden_wave_transpose(r);
            if (starting) {
                /* A row that has not begun must yield the zeros that stand left of the image. */
                started = golden_wave_above(started, (const uint8_t *)&ones, 4);
                r = (golden_wave_block){
                    _mm256_and_si256(r.v0, started), _mm256_and_si256(r.v1, started),
                    _mm256_and_si256(r.v2, started), _mm256_and_si256(r.v3, started)};
            }
            done.v0 = golden_wave_column(lanes, r.v0, done.v3, b.v0, c);
            done.v1 = golden_wave_column(lanes, r.v1, done.v0, b.v1, b.v0);
            done.v2 = golden_wave_column(lanes, r.v2, done.v1, b.v2, b.v1);
            done.v3 = golden_wave_column(lanes, r.v3, done.v2, b.v3, b.v2);
        }
        c = b.v3;
        const golden_wave_block rows = golden_wave_transpose(done);
        golden_wave_store(&wave, 0, at, step, rows.v0);
        golden_wave_store(&wave, 1, at, step, rows.v1);
        golden_wave_store(&wave, 2, at, step, rows.v2);
        golden_wave_store(&wave, 3, at, step, rows.v3);
    }
}

GOLDEN_TARGET_AVX2 void golden_unfilter_wave_avx2(const golden_wave *wave) {
    int32_t numbers[GOLDEN_WAVE_ROWS];
    for (size_t row = 0; row < GOLDEN_WAVE_ROWS; row++)
        numbers[row] = wave->in[row][-1];
    const __m256i filters = golden_get256(numbers);
    const __m256i paeth = _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(GOLDEN_ROW_PAETH));
    const golden_wave_lanes lanes = {
        _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(GOLDEN_ROW_UP)),
        _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(GOLDEN_ROW_AVERAGE)), paeth,
        _mm256_or_si256(paeth, _mm256_cmpeq_epi32(filters, _mm256_set1_epi32(GOLDEN_ROW_SUB)))};
    const bool all_paeth = _mm256_movemask_epi8(paeth) == -1;
    if (wave->step == 3 && all_paeth)
        golden_wave_run(wave, NULL, 3);
    else if (wave->step == 3)
        golden_wave_run(wave, &lanes, 3);
    else if (all_paeth)
        golden_wave_run(wave, NULL, 4);
    else
        golden_wave_run(wave, &lanes, 4);
}

#endif
