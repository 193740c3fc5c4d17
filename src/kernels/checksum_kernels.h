/* The kernels behind checksum.h, for each CPU. */
#ifndef GOLDEN_KERNELS_CHECKSUM_KERNELS_H
#define GOLDEN_KERNELS_CHECKSUM_KERNELS_H

#include "kernels/sparse.h"

/* What n bytes b[0 .. n) add to the two halves of an Adler-32, before any remainder is taken.
 *
 * A kernel cuts them into blocks of B bytes. Byte j of a block that k more blocks follow has the
 * weight n - i = (B - j) + B * k. The first part is a dot product with constants. The second is B
 * times the sum, over the blocks, of all the bytes before each. */
typedef struct golden_adler_sums {
    uint64_t plain;    /* the sum of b[i] */
    uint64_t weighted; /* the sum of (n - i) * b[i] */
} golden_adler_sums;

/* A kernel takes a multiple of the step, which every B divides, and at most a run. A run keeps a
 * dot product under 2^31: it is at most 65536 * 255 * 128. */
enum {
    GOLDEN_ADLER_STEP = 256,
    GOLDEN_ADLER_RUN = 65536
};

#if GOLDEN_X86
golden_adler_sums golden_adler_sums_sse2(const uint8_t *data, size_t nbytes);
/* Unless `busy` is null, these also fill in a zero map's entries from there. */
golden_adler_sums golden_adler_sums_avx2(const uint8_t *data, size_t nbytes, uint8_t *busy);
golden_adler_sums golden_adler_sums_avx512(const uint8_t *data, size_t nbytes, uint8_t *busy);

/* Each folds the CRC's register and a multiple of 16 bytes, at least the minimum, into 16 bytes
 * that leave the same remainder from a register of 0. */
enum {
    GOLDEN_CRC_FOLD_MIN = 64,
    GOLDEN_CRC_FOLD_WIDE_MIN = 256
};
void golden_crc_fold_avx2(uint32_t state, const uint8_t *data, size_t nbytes, uint8_t folded[16]);
void golden_crc_fold_avx512(uint32_t state, const uint8_t *data, size_t nbytes, uint8_t folded[16]);
#elif GOLDEN_ARM
golden_adler_sums golden_adler_sums_neon(const uint8_t *data, size_t nbytes);
uint32_t golden_crc_update_arm(uint32_t state, const uint8_t *data, size_t nbytes);
#endif

#endif
