/* Adler-32 for SSE2, AVX2 and AVX-512. checksum_kernels.h derives the sums. */
#include "kernels/checksum_kernels.h"
#include "kernels/vector_x86.h"

#if GOLDEN_X86

/* Adds up the lanes. The dot product's weights were each `bias` less than B - j. */
GOLDEN_INLINE GOLDEN_TARGET_SSE2 golden_adler_sums golden_adler_total(__m128i plain, __m128i before,
                                                                      __m128i dot, unsigned block,
                                                                      unsigned bias) {
    uint64_t plains[2], befores[2];
    int32_t dots[4];
    _mm_storeu_si128((__m128i *)plains, plain);
    _mm_storeu_si128((__m128i *)befores, before);
    _mm_storeu_si128((__m128i *)dots, dot);
    const uint64_t sum = plains[0] + plains[1];
    const int64_t product = (int64_t)dots[0] + dots[1] + dots[2] + dots[3];
    return (golden_adler_sums){sum,
                               block * (befores[0] + befores[1]) + bias * sum + (uint64_t)product};
}

/* SSE2 multiplies only words. In blocks of 32, bytes j and j + 16 share a multiplication, and the
 * first half's extra weight of 16 is counted with the bytes before: so B is in effect 16. */
GOLDEN_TARGET_SSE2 golden_adler_sums golden_adler_sums_sse2(const uint8_t *data, size_t nbytes) {
    const __m128i zero = _mm_setzero_si128(), low_bytes = _mm_set1_epi16(255);
    const __m128i even_weights = _mm_setr_epi16(16, 14, 12, 10, 8, 6, 4, 2);
    const __m128i odd_weights = _mm_setr_epi16(15, 13, 11, 9, 7, 5, 3, 1);
    __m128i plain = zero, before = zero, dot = zero;
    for (size_t i = 0; i < nbytes; i += 32) {
        const __m128i a = _mm_loadu_si128((const __m128i *)(data + i));
        const __m128i b = _mm_loadu_si128((const __m128i *)(data + i + 16));
        const __m128i even =
            _mm_add_epi16(_mm_and_si128(a, low_bytes), _mm_and_si128(b, low_bytes));
        const __m128i odd = _mm_add_epi16(_mm_srli_epi16(a, 8), _mm_srli_epi16(b, 8));
        const __m128i halfway = _mm_add_epi64(plain, _mm_sad_epu8(a, zero));
        before = _mm_add_epi64(before, _mm_add_epi64(plain, halfway));
        plain = _mm_add_epi64(halfway, _mm_sad_epu8(b, zero));
        dot = _mm_add_epi32(dot, _mm_add_epi32(_mm_madd_epi16(even, even_weights),
                                               _mm_madd_epi16(odd, odd_weights)));
    }
    return golden_adler_total(plain, before, dot, 16, 0);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 golden_adler_sums golden_adler_total_avx2(__m256i plain,
                                                                           __m256i before,
                                                                           __m256i dot,
                                                                           unsigned block) {
    return golden_adler_total(
        _mm_add_epi64(_mm256_castsi256_si128(plain), _mm256_extracti128_si256(plain, 1)),
        _mm_add_epi64(_mm256_castsi256_si128(before), _mm256_extracti128_si256(before, 1)),
        _mm_add_epi32(_mm256_castsi256_si128(dot), _mm256_extracti128_si256(dot, 1)), block,
        block / 2 + 1);
}

/* The 32 bytes from `first` downwards. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_adler_weights(int first) {
    const __m256i steps =
        _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
                         21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
    return _mm256_sub_epi8(_mm256_set1_epi8((char)first), steps);
}

/* Adds 64 bytes to a dot product, and returns their sums. With weights from 31 to -32, the products
 * of both vectors add up within 16 bits. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_adler_line_avx2(const uint8_t *data, __m256i *dot) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i a = _mm256_loadu_si256((const __m256i *)data);
    const __m256i b = _mm256_loadu_si256((const __m256i *)(data + 32));
    const __m256i products = _mm256_add_epi16(_mm256_maddubs_epi16(a, golden_adler_weights(31)),
                                              _mm256_maddubs_epi16(b, golden_adler_weights(-1)));
    *dot = _mm256_add_epi32(*dot, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
    return _mm256_add_epi64(_mm256_sad_epu8(a, zero), _mm256_sad_epu8(b, zero));
}

/* B is 64, and two blocks are a granule. Most granules of a screenshot are zeros, which add
 * nothing of their own. */
_Static_assert(GOLDEN_GRANULE == 128, "a turn of the loop is a granule");

GOLDEN_TARGET_AVX2 golden_adler_sums golden_adler_sums_avx2(const uint8_t *data, size_t nbytes,
                                                            uint8_t *busy) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i plain = zero, before = zero, fronts = zero, dot = zero;
    for (size_t i = 0; i < nbytes; i += GOLDEN_GRANULE) {
        const __m256i any = _mm256_or_si256(
            _mm256_or_si256(golden_get256(data + i), golden_get256(data + i + 32)),
            _mm256_or_si256(golden_get256(data + i + 64), golden_get256(data + i + 96)));
        const bool zeros = _mm256_testz_si256(any, any);
        if (busy)
            *busy++ = !zeros;
        before = _mm256_add_epi64(before, plain);
        if (zeros)
            continue;
        const __m256i front = golden_adler_line_avx2(data + i, &dot);
        fronts = _mm256_add_epi64(fronts, front);
        plain = _mm256_add_epi64(_mm256_add_epi64(plain, front),
                                 golden_adler_line_avx2(data + i + 64, &dot));
    }
    /* Both blocks of a granule come after all earlier granules, and the second after the first. */
    before = _mm256_add_epi64(_mm256_add_epi64(before, before), fronts);
    return golden_adler_total_avx2(plain, before, dot, 64);
}

/* Adds 64 bytes, whose weights fall from `first`, to a dot product, and returns their sums. */
GOLDEN_INLINE GOLDEN_TARGET_AVX512 __m512i golden_adler_line(const uint8_t *data, int first,
                                                             __m512i *dot) {
    const __m512i weights = _mm512_inserti64x4(_mm512_castsi256_si512(golden_adler_weights(first)),
                                               golden_adler_weights(first - 32), 1);
    const __m512i bytes = _mm512_loadu_si512(data);
    *dot = _mm512_dpbusd_epi32(*dot, bytes, weights);
    return _mm512_sad_epu8(bytes, _mm512_setzero_si512());
}

/* B is 256, the range of a signed byte. Four dot products hide the latency of each. */
GOLDEN_TARGET_AVX512 golden_adler_sums golden_adler_sums_avx512(const uint8_t *data, size_t nbytes,
                                                                uint8_t *busy) {
    const __m512i zero = _mm512_setzero_si512();
    __m512i plain = zero, before = zero, dots[4] = {zero, zero, zero, zero};
    for (size_t i = 0; i < nbytes; i += 256) {
        const __m512i front = _mm512_add_epi64(golden_adler_line(data + i, 127, &dots[0]),
                                               golden_adler_line(data + i + 64, 63, &dots[1]));
        const __m512i back = _mm512_add_epi64(golden_adler_line(data + i + 128, -1, &dots[2]),
                                              golden_adler_line(data + i + 192, -65, &dots[3]));
        if (busy) {
            *busy++ = _mm512_test_epi32_mask(front, front) != 0;
            *busy++ = _mm512_test_epi32_mask(back, back) != 0;
        }
        before = _mm512_add_epi64(before, plain);
        plain = _mm512_add_epi64(plain, _mm512_add_epi64(front, back));
    }
    const __m512i dot =
        _mm512_add_epi32(_mm512_add_epi32(dots[0], dots[1]), _mm512_add_epi32(dots[2], dots[3]));
    return golden_adler_total_avx2(
        _mm256_add_epi64(_mm512_castsi512_si256(plain), _mm512_extracti64x4_epi64(plain, 1)),
        _mm256_add_epi64(_mm512_castsi512_si256(before), _mm512_extracti64x4_epi64(before, 1)),
        _mm256_add_epi32(_mm512_castsi512_si256(dot), _mm512_extracti64x4_epi64(dot, 1)), 256);
}

#endif
