/* CRC-32 by carry-less multiplication.
 *
 * A CRC is the remainder of a polynomial, so 128 bits of the message may be replaced by anything
 * that leaves the same remainder. To fold them onto the bits that lie n further on, multiply their
 * halves by x^(n + 32) and x^(n - 32) modulo the CRC's polynomial. The constants are those
 * remainders, with their 32 bits reversed as the CRC's are, and doubled, since a reversed product
 * comes out one bit short. */
#include "kernels/checksum_kernels.h"

#if GOLDEN_X86

#include <immintrin.h>

#define GOLDEN_CRC_BY_128 _mm_set_epi64x(0x0ccaa009e, 0x1751997d0)
#define GOLDEN_CRC_BY_512 _mm_set_epi64x(0x1c6e41596, 0x154442bd4)
#define GOLDEN_CRC_BY_2048 _mm_set_epi64x(0x1322d1430, 0x11542778a)

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m128i golden_crc_load(const uint8_t *data) {
    return _mm_loadu_si128((const __m128i *)data);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX2 __m128i golden_crc_fold(__m128i bits, __m128i by, __m128i onto) {
    return _mm_xor_si128(_mm_xor_si128(onto, _mm_clmulepi64_si128(bits, by, 0x00)),
                         _mm_clmulepi64_si128(bits, by, 0x11));
}

/* Folds 64 bytes in four lanes through the data, and then into one. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_crc_fold_lanes(__m128i a, __m128i b, __m128i c,
                                                            __m128i d, const uint8_t *data,
                                                            size_t nbytes, uint8_t folded[16]) {
    for (; nbytes >= 64; data += 64, nbytes -= 64) {
        a = golden_crc_fold(a, GOLDEN_CRC_BY_512, golden_crc_load(data));
        b = golden_crc_fold(b, GOLDEN_CRC_BY_512, golden_crc_load(data + 16));
        c = golden_crc_fold(c, GOLDEN_CRC_BY_512, golden_crc_load(data + 32));
        d = golden_crc_fold(d, GOLDEN_CRC_BY_512, golden_crc_load(data + 48));
    }
    a = golden_crc_fold(a, GOLDEN_CRC_BY_128, b);
    a = golden_crc_fold(a, GOLDEN_CRC_BY_128, c);
    a = golden_crc_fold(a, GOLDEN_CRC_BY_128, d);
    for (; nbytes; data += 16, nbytes -= 16)
        a = golden_crc_fold(a, GOLDEN_CRC_BY_128, golden_crc_load(data));
    _mm_storeu_si128((__m128i *)folded, a);
}

GOLDEN_TARGET_AVX2 void golden_crc_fold_avx2(uint32_t state, const uint8_t *data, size_t nbytes,
                                             uint8_t folded[16]) {
    golden_crc_fold_lanes(_mm_xor_si128(golden_crc_load(data), _mm_cvtsi32_si128((int)state)),
                          golden_crc_load(data + 16), golden_crc_load(data + 32),
                          golden_crc_load(data + 48), data + 64, nbytes - 64, folded);
}

GOLDEN_INLINE GOLDEN_TARGET_AVX512 __m512i golden_crc_fold_wide(__m512i bits, __m128i by,
                                                                __m512i onto) {
    const __m512i factors = _mm512_broadcast_i32x4(by);
    /* 0x96 is the truth table of a ^ b ^ c. */
    return _mm512_ternarylogic_epi32(onto, _mm512_clmulepi64_epi128(bits, factors, 0x00),
                                     _mm512_clmulepi64_epi128(bits, factors, 0x11), 0x96);
}

GOLDEN_TARGET_AVX512 void golden_crc_fold_avx512(uint32_t state, const uint8_t *data, size_t nbytes,
                                                 uint8_t folded[16]) {
    __m512i a = _mm512_xor_si512(_mm512_loadu_si512(data), _mm512_maskz_set1_epi32(1, (int)state));
    __m512i b = _mm512_loadu_si512(data + 64), c = _mm512_loadu_si512(data + 128);
    __m512i d = _mm512_loadu_si512(data + 192);
    for (data += 256, nbytes -= 256; nbytes >= 256; data += 256, nbytes -= 256) {
        a = golden_crc_fold_wide(a, GOLDEN_CRC_BY_2048, _mm512_loadu_si512(data));
        b = golden_crc_fold_wide(b, GOLDEN_CRC_BY_2048, _mm512_loadu_si512(data + 64));
        c = golden_crc_fold_wide(c, GOLDEN_CRC_BY_2048, _mm512_loadu_si512(data + 128));
        d = golden_crc_fold_wide(d, GOLDEN_CRC_BY_2048, _mm512_loadu_si512(data + 192));
    }
    a = golden_crc_fold_wide(a, GOLDEN_CRC_BY_512, b);
    a = golden_crc_fold_wide(a, GOLDEN_CRC_BY_512, c);
    a = golden_crc_fold_wide(a, GOLDEN_CRC_BY_512, d);
    golden_crc_fold_lanes(_mm512_castsi512_si128(a), _mm512_extracti32x4_epi32(a, 1),
                          _mm512_extracti32x4_epi32(a, 2), _mm512_extracti32x4_epi32(a, 3), data,
                          nbytes, folded);
}

#endif
