/* Arithmetic on one pixel, or on a few bytes. It is too short to go through the dispatcher, so it
 * has vector code only for what every x86-64 CPU has. */
#ifndef GOLDEN_KERNELS_PIXEL_H
#define GOLDEN_KERNELS_PIXEL_H

#include "base/bytes.h"

#if GOLDEN_X86 && defined(__SSE2__)
#include <emmintrin.h>

GOLDEN_INLINE int32_t golden_pixel_delta(uint32_t a, uint32_t b) {
    const __m128i x = _mm_cvtsi32_si128((int)a), y = _mm_cvtsi32_si128((int)b);
    __m128i most = _mm_or_si128(_mm_subs_epu8(x, y), _mm_subs_epu8(y, x));
    most = _mm_max_epu8(most, _mm_srli_epi32(most, 16));
    return _mm_cvtsi128_si32(_mm_max_epu8(most, _mm_srli_epi32(most, 8))) & 255;
}

/* A bit for each of 64 bytes, the first lowest: whether it is above the threshold. */
GOLDEN_INLINE uint64_t golden_bits_above(const uint8_t *bytes, uint8_t threshold) {
    const __m128i limit = _mm_set1_epi8((char)threshold);
    uint64_t within = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < 64; i += 16) {
        const __m128i excess = _mm_subs_epu8(_mm_loadu_si128((const void *)(bytes + i)), limit);
        within |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) << i;
    }
    return ~within;
}

GOLDEN_INLINE bool golden_equal128(const uint8_t *a, const uint8_t *b) {
    __m128i equal = _mm_set1_epi8(-1);
#pragma GCC unroll 8
    for (size_t i = 0; i < 128; i += 16)
        equal = _mm_and_si128(equal, _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(a + i)),
                                                    _mm_loadu_si128((const void *)(b + i))));
    return _mm_movemask_epi8(equal) == 0xffff;
}

/* A bit for each of 32 pixels, the first lowest: whether it differs. */
GOLDEN_INLINE uint32_t golden_bits_unequal(const uint8_t *a, const uint8_t *b) {
    uint32_t equal = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < 32; i += 4)
        equal |= (uint32_t)_mm_movemask_ps(
                     _mm_castsi128_ps(_mm_cmpeq_epi32(_mm_loadu_si128((const void *)(a + 4 * i)),
                                                      _mm_loadu_si128((const void *)(b + 4 * i)))))
                 << i;
    return ~equal;
}
#else
GOLDEN_INLINE int32_t golden_pixel_delta(uint32_t a, uint32_t b) {
    int32_t most = 0;
    for (; a != b; a >>= 8, b >>= 8) {
        const int32_t step = (int32_t)(a & 255) - (int32_t)(b & 255);
        most = GOLDEN_MAX(most, GOLDEN_MAX(step, -step));
    }
    return most;
}

GOLDEN_INLINE uint64_t golden_bits_above(const uint8_t *bytes, uint8_t threshold) {
    uint64_t bits = 0;
    for (size_t at = 0; at < 64; at += 8)
        for (size_t i = golden_load64(bytes + at) ? 0 : 8; i < 8; i++)
            bits |= (uint64_t)(bytes[at + i] > threshold) << (at + i);
    return bits;
}

GOLDEN_INLINE bool golden_equal128(const uint8_t *a, const uint8_t *b) {
    return golden_load64(a) == golden_load64(b) && memcmp(a, b, 128) == 0;
}

GOLDEN_INLINE uint32_t golden_bits_unequal(const uint8_t *a, const uint8_t *b) {
    uint32_t bits = 0;
    for (size_t i = golden_equal128(a, b) ? 32 : 0; i < 32; i++)
        bits |= (uint32_t)(golden_load32(a + 4 * i) != golden_load32(b + 4 * i)) << i;
    return bits;
}
#endif

#endif
