/* CRC-32 and Adler-32: the portable code, and the choice of kernel. */
#include "kernels/checksum.h"

#include "base/bytes.h"
#include "kernels/checksum_kernels.h"
#include "kernels/crc32_table.h"

static uint32_t golden_crc_update(uint32_t state, const uint8_t *data, size_t nbytes) {
    const uint32_t(*table)[256] = golden_crc32_table;
#ifndef GOLDEN_NO_SIMD
    for (; nbytes >= 8; data += 8, nbytes -= 8) {
        const uint32_t low = state ^ golden_load_le32(data);
        state = table[3][data[4]] ^ table[2][data[5]] ^ table[1][data[6]] ^ table[0][data[7]] ^
                table[7][low & 255] ^ table[6][low >> 8 & 255] ^ table[5][low >> 16 & 255] ^
                table[4][low >> 24];
    }
#endif
    for (size_t i = 0; i < nbytes; i++)
        state = state >> 8 ^ table[0][(state ^ data[i]) & 255];
    return state;
}

uint32_t golden_crc32(uint32_t crc, const uint8_t *data, size_t nbytes) {
#if GOLDEN_X86
    if (nbytes >= GOLDEN_CRC_FOLD_MIN && golden_cpu() >= GOLDEN_CPU_AVX2) {
        uint8_t folded[16];
        const size_t whole = nbytes - nbytes % 16;
        if (whole >= GOLDEN_CRC_FOLD_WIDE_MIN && golden_cpu() == GOLDEN_CPU_AVX512)
            golden_crc_fold_avx512(~crc, data, whole, folded);
        else
            golden_crc_fold_avx2(~crc, data, whole, folded);
        return ~golden_crc_update(golden_crc_update(0, folded, 16), data + whole, nbytes - whole);
    }
#elif GOLDEN_ARM
    if (golden_cpu() == GOLDEN_CPU_NEON_CRC)
        return ~golden_crc_update_arm(~crc, data, nbytes);
#endif
    return ~golden_crc_update(~crc, data, nbytes);
}

/* Takes any number of bytes up to a run. The even and the odd bytes of a word are spread over
 * 16-bit lanes, and a product's top lane is the dot product of its factors' lanes. */
static golden_adler_sums golden_adler_sums_portable(const uint8_t *data, size_t nbytes) {
    const uint64_t lanes = UINT64_C(0x00ff00ff00ff00ff), ones = UINT64_C(0x0001000100010001);
    const uint64_t odd_weights = UINT64_C(0x0007000500030001);
    golden_adler_sums sums = {0, 0};
    size_t i = 0;
    for (; i + 8 <= nbytes; i += 8) {
        const uint64_t word = golden_load_le64(data + i);
        const uint64_t even = word & lanes, both = even + (word >> 8 & lanes);
        sums.weighted += 8 * sums.plain + ((both * odd_weights + even * ones) >> 48);
        sums.plain += both * ones >> 48;
    }
    for (; i < nbytes; i++) {
        sums.plain += data[i];
        sums.weighted += sums.plain;
    }
    return sums;
}

static golden_adler_sums golden_adler_sums_best(const uint8_t *data, size_t nbytes,
                                                golden_zero_map map) {
    uint8_t *busy = map.busy ? golden_zero_map_entry(map, data) : NULL;
    (void)busy;
    switch (golden_cpu()) {
#if GOLDEN_X86
    case GOLDEN_CPU_SSE2:
        return golden_adler_sums_sse2(data, nbytes);
    case GOLDEN_CPU_AVX2:
        return golden_adler_sums_avx2(data, nbytes, busy);
    case GOLDEN_CPU_AVX512:
        return golden_adler_sums_avx512(data, nbytes, busy);
#elif GOLDEN_ARM
    case GOLDEN_CPU_NEON:
    case GOLDEN_CPU_NEON_CRC:
        return golden_adler_sums_neon(data, nbytes);
#endif
    default:
        return golden_adler_sums_portable(data, nbytes);
    }
}

uint32_t golden_adler32(uint32_t adler, const uint8_t *data, size_t nbytes) {
    return golden_adler32_mapping(adler, data, nbytes, (golden_zero_map){0});
}

uint32_t golden_adler32_mapping(uint32_t adler, const uint8_t *data, size_t nbytes,
                                golden_zero_map map) {
    const uint64_t modulus = 65521;
    uint64_t low = adler & 0xffff, high = adler >> 16;
    while (nbytes) {
        /* The first piece ends at a granule, so no vector straddles two cache lines either. */
        const size_t to_granule = (size_t)(0 - (uintptr_t)data) % GOLDEN_GRANULE;
        const bool vectors = to_granule == 0 && nbytes >= GOLDEN_ADLER_STEP;
        const size_t piece = vectors
                                 ? GOLDEN_MIN(nbytes - nbytes % GOLDEN_ADLER_STEP, GOLDEN_ADLER_RUN)
                             : nbytes >= GOLDEN_ADLER_STEP ? to_granule
                                                           : nbytes;
        const golden_adler_sums sums = vectors ? golden_adler_sums_best(data, piece, map)
                                               : golden_adler_sums_portable(data, piece);
        if (!vectors)
            golden_zero_map_mark(map, data, piece);
        high = (high + piece * low + sums.weighted) % modulus;
        low = (low + sums.plain) % modulus;
        data += piece;
        nbytes -= piece;
    }
    return (uint32_t)(high << 16 | low);
}
