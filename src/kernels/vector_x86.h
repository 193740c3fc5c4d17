/* Vector loads, stores and rearrangements that several families of kernels share. */
#ifndef GOLDEN_KERNELS_VECTOR_X86_H
#define GOLDEN_KERNELS_VECTOR_X86_H

#include "kernels/cpu.h"

#if GOLDEN_X86
#include <immintrin.h>

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_get64(const void *from) {
    return _mm_loadl_epi64((const __m128i *)from);
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 void golden_set64(void *to, __m128i value) {
    _mm_storel_epi64((__m128i *)to, value);
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 __m128i golden_get128(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 void golden_set128(void *to, __m128i value) {
    _mm_storeu_si128((__m128i *)to, value);
}

GOLDEN_INLINE GOLDEN_TARGET_SSE2 unsigned golden_largest_byte(__m128i bytes) {
    bytes = _mm_max_epu8(bytes, _mm_srli_si128(bytes, 8));
    bytes = _mm_max_epu8(bytes, _mm_srli_si128(bytes, 4));
    bytes = _mm_max_epu8(bytes, _mm_srli_si128(bytes, 2));
    bytes = _mm_max_epu8(bytes, _mm_srli_si128(bytes, 1));
    return (unsigned)_mm_cvtsi128_si32(bytes) & 0xff;
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_get256(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_set256(void *to, __m256i value) {
    _mm256_storeu_si256((__m256i *)to, value);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_get_halves(const void *low, const void *high) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(golden_get128(low)), golden_get128(high),
                                   1);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_unequal64_avx2(const uint8_t *a, const uint8_t *b) {
    return _mm256_or_si256(_mm256_xor_si256(golden_get256(a), golden_get256(b)),
                           _mm256_xor_si256(golden_get256(a + 32), golden_get256(b + 32)));
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 bool golden_equal128_avx2(const uint8_t *a, const uint8_t *b) {
    const __m256i unequal =
        _mm256_or_si256(golden_unequal64_avx2(a, b), golden_unequal64_avx2(a + 64, b + 64));
    return _mm256_testz_si256(unequal, unequal);
}

/* Adds 64 bytes to 64 others, each modulo 256. `sums` may be either of them. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_add64_avx2(uint8_t *sums, const uint8_t *a,
                                                        const uint8_t *b) {
    golden_set256(sums, _mm256_add_epi8(golden_get256(a), golden_get256(b)));
    golden_set256(sums + 32, _mm256_add_epi8(golden_get256(a + 32), golden_get256(b + 32)));
}

/* In each half, spreads four pixels of three bytes over four words, whose last bytes become 0. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_spread_rgb(__m256i packed) {
    const __m128i order = _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1);
    return _mm256_shuffle_epi8(packed, _mm256_broadcastsi128_si256(order));
}

/* Eight pixels of three bytes as eight words. It reads four bytes past them. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_get_rgb(const uint8_t *from) {
    return golden_spread_rgb(golden_get_halves(from, from + 12));
}

/* 32 words, each at most 255, as 32 bytes in the same order. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m256i golden_narrow_words(__m256i a, __m256i b, __m256i c,
                                                             __m256i d) {
    const __m256i mixed = _mm256_packus_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
    return _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

#endif
#endif
