/* Copying a match, for each CPU.
 *
 * A store that is not needed costs less than a mispredicted branch, so a copy has few cases, and
 * writes whole vectors past the end of the match. Where a match overlaps its source, a load would
 * wait for the store before it: the period is repeated in a register instead, and that is stored at
 * a stride which is a multiple of the period. */
#ifndef GOLDEN_DEFLATE_INFLATE_COPY_H
#define GOLDEN_DEFLATE_INFLATE_COPY_H

#include "base/bytes.h"
#include "kernels/vector_x86.h"

/* No copy touches a byte this far from the start of its last match. */
#define GOLDEN_COPY_REACH (258 + 256)

typedef struct golden_copier {
    void (*copy)(uint8_t *out, size_t distance, size_t length);
    /* Takes any length from 258 up, and overshoots it by less than 256. False, with nothing
     * written, unless it sees that the match repeats one byte. */
    bool (*flood)(uint8_t *out, size_t distance, size_t length);
} golden_copier;

GOLDEN_INLINE void golden_move16(uint8_t *to, const uint8_t *from) {
    uint8_t bytes[16];
    memcpy(bytes, from, 16);
    memcpy(to, bytes, 16);
}

/* Compilers make vectors of these moves, so this serves SSE2 and NEON too. */
static inline void golden_copy_portable(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance;
    if (GOLDEN_LIKELY(distance >= GOLDEN_MIN(length, 16))) {
        size_t done = 0;
        do {
            golden_move16(out + done, from + done);
            golden_move16(out + done + 16, from + done + 16);
            golden_move16(out + done + 32, from + done + 32);
            golden_move16(out + done + 48, from + done + 48);
        } while ((done += 64) < length);
    } else if (distance > 8) {
        uint8_t period[16];
        memcpy(period, from, 16);
        for (size_t done = 0; done < length; done += distance)
            memcpy(out + done, period, 16);
    } else {
        /* A one in the first byte of each period; and the whole periods in a word. */
        static const uint64_t repeats[8] = {
            0x0101010101010101, 0x0001000100010001, 0x0001000001000001, 0x0000000100000001,
            0x0000010000000001, 0x0001000000000001, 0x0100000000000001, 0x0000000000000001};
        static const uint8_t strides[8] = {8, 8, 6, 8, 5, 6, 7, 8};
        const uint64_t period = golden_load_le64(from) & UINT64_MAX >> (64 - 8 * distance);
        const uint64_t word = period * repeats[distance - 1];
        const size_t stride = strides[distance - 1];
        for (size_t done = 0; done < length; done += 4 * stride) {
            golden_store_le64(out + done, word);
            golden_store_le64(out + done + stride, word);
            golden_store_le64(out + done + 2 * stride, word);
            golden_store_le64(out + done + 3 * stride, word);
        }
    }
}

static inline bool golden_flood_portable(uint8_t *out, size_t distance, size_t length) {
    if (distance == 1)
        memset(out, out[-1], length);
    return distance == 1;
}

#if GOLDEN_X86

/* Entry [d - 1][i] is i % d: the shuffle that repeats the first d bytes of a vector. */
#define GOLDEN_CYCLE_4(d, i) (i) % (d), ((i) + 1) % (d), ((i) + 2) % (d), ((i) + 3) % (d)
#define GOLDEN_CYCLE_16(d, i)                                                                      \
    GOLDEN_CYCLE_4(d, i), GOLDEN_CYCLE_4(d, (i) + 4), GOLDEN_CYCLE_4(d, (i) + 8),                  \
        GOLDEN_CYCLE_4(d, (i) + 12)
#define GOLDEN_CYCLE(d)                                                                            \
    {                                                                                              \
        GOLDEN_CYCLE_16(d, 0), GOLDEN_CYCLE_16(d, 16), GOLDEN_CYCLE_16(d, 32),                     \
            GOLDEN_CYCLE_16(d, 48)                                                                 \
    }
#define GOLDEN_CYCLES_4(d)                                                                         \
    GOLDEN_CYCLE(d), GOLDEN_CYCLE((d) + 1), GOLDEN_CYCLE((d) + 2), GOLDEN_CYCLE((d) + 3)
#define GOLDEN_CYCLES_16(d)                                                                        \
    GOLDEN_CYCLES_4(d), GOLDEN_CYCLES_4((d) + 4), GOLDEN_CYCLES_4((d) + 8),                        \
        GOLDEN_CYCLES_4((d) + 12)
static const uint8_t golden_cycles[64][64] __attribute__((aligned(64))) = {
    GOLDEN_CYCLES_16(1), GOLDEN_CYCLES_16(17), GOLDEN_CYCLES_16(33), GOLDEN_CYCLES_16(49)};

GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_move64_avx2(uint8_t *to, const uint8_t *from) {
    _mm256_storeu_si256((__m256i *)to, _mm256_loadu_si256((const __m256i *)from));
    _mm256_storeu_si256((__m256i *)(to + 32), _mm256_loadu_si256((const __m256i *)(from + 32)));
}

/* All of the longest match but its first 64 bytes, from a distance of at least 32. */
GOLDEN_INLINE GOLDEN_TARGET_AVX2 void golden_copy_rest_avx2(uint8_t *out, const uint8_t *from) {
    golden_move64_avx2(out + 64, from + 64);
    golden_move64_avx2(out + 128, from + 128);
    golden_move64_avx2(out + 192, from + 192);
    golden_store16(out + 256, golden_load16(from + 256));
}

static inline GOLDEN_TARGET_AVX2 void golden_copy_avx2(uint8_t *out, size_t distance,
                                                       size_t length) {
    const uint8_t *from = out - distance;
    if (GOLDEN_LIKELY(distance >= GOLDEN_MIN(length, 32))) {
        golden_move64_avx2(out, from);
        if (length > 64)
            golden_copy_rest_avx2(out, from);
        return;
    }
    __m256i periods = _mm256_loadu_si256((const __m256i *)from);
    size_t stride = distance;
    if (distance <= 16) {
        const uint8_t *cycle = golden_cycles[distance - 1];
        periods = _mm256_shuffle_epi8(_mm256_permute2x128_si256(periods, periods, 0),
                                      _mm256_load_si256((const __m256i *)cycle));
        stride = 32U - cycle[32];
    }
    for (size_t done = 0; done < length; done += 2 * stride) {
        _mm256_storeu_si256((__m256i *)(out + done), periods);
        _mm256_storeu_si256((__m256i *)(out + done + stride), periods);
    }
}

/* Encoders code a run of one byte at a distance of 1, or else each match from the one before it. */
static inline GOLDEN_TARGET_AVX2 bool golden_flood_avx2(uint8_t *out, size_t distance,
                                                        size_t length) {
    const __m256i bytes = _mm256_set1_epi8((char)out[-1]);
    if (distance == 258) {
        __m256i others = _mm256_xor_si256(bytes, golden_get256(out - 258));
#pragma GCC unroll 8
        for (size_t back = 256; back > 0; back -= 32)
            others = _mm256_or_si256(others, _mm256_xor_si256(bytes, golden_get256(out - back)));
        if (!_mm256_testz_si256(others, others))
            return false;
    } else if (distance != 1) {
        return false;
    }
    /* After the first store, the rest are aligned. */
    const uint8_t *const end = out + length;
    golden_set256(out, bytes);
    for (out += 32 - (uintptr_t)out % 32; out < end; out += 256)
#pragma GCC unroll 8
        for (size_t at = 0; at < 256; at += 32)
            golden_set256(out + at, bytes);
    return true;
}

/* One permutation serves every match of up to 64 bytes, overlapping or not. */
static inline GOLDEN_TARGET_AVX512 void golden_copy_avx512(uint8_t *out, size_t distance,
                                                           size_t length) {
    const uint8_t *from = out - distance, *cycle = golden_cycles[GOLDEN_MIN(distance, 64) - 1];
    const __m512i head =
        _mm512_permutexvar_epi8(_mm512_load_si512(cycle), _mm512_loadu_si512(from));
    _mm512_storeu_si512(out, head);
    if (length <= 64)
        return;
    if (distance >= 64) {
        golden_copy_rest_avx2(out, from);
        return;
    }
    const size_t stride = 63U - cycle[63];
    for (size_t done = stride; done < 258; done += stride)
        _mm512_storeu_si512(out + done, head);
}

#endif

#endif
