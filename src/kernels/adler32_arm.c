/* Adler-32 for NEON. checksum_kernels.h derives the sums. */
#include "kernels/checksum_kernels.h"

#if GOLDEN_ARM

#include <arm_neon.h>

/* The dot product of eight columns' sums with the weights that fall from `first`. */
GOLDEN_INLINE uint32_t golden_adler_columns(uint16x8_t columns, uint16_t first) {
    static const uint16_t steps[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint16x8_t weights = vsubq_u16(vdupq_n_u16(first), vld1q_u16(steps));
    return vaddvq_u32(
        vmlal_high_u16(vmull_u16(vget_low_u16(columns), vget_low_u16(weights)), columns, weights));
}

/* B is 32. Each column is summed in 16 bits, which hold 256 blocks, and then weighted once. */
golden_adler_sums golden_adler_sums_neon(const uint8_t *data, size_t nbytes) {
    golden_adler_sums sums = {0, 0};
    while (nbytes) {
        const size_t piece = GOLDEN_MIN(nbytes, 256 * 32);
        uint32x4_t plain = vdupq_n_u32(0), before = plain;
        uint16x8_t from_0 = vdupq_n_u16(0), from_8 = from_0, from_16 = from_0, from_24 = from_0;
        for (size_t i = 0; i < piece; i += 32) {
            const uint8x16_t a = vld1q_u8(data + i), b = vld1q_u8(data + i + 16);
            before = vaddq_u32(before, plain);
            plain = vpadalq_u16(plain, vpadalq_u8(vpaddlq_u8(a), b));
            from_0 = vaddw_u8(from_0, vget_low_u8(a));
            from_8 = vaddw_high_u8(from_8, a);
            from_16 = vaddw_u8(from_16, vget_low_u8(b));
            from_24 = vaddw_high_u8(from_24, b);
        }
        sums.weighted += piece * sums.plain + 32 * vaddlvq_u32(before) +
                         golden_adler_columns(from_0, 32) + golden_adler_columns(from_8, 24) +
                         golden_adler_columns(from_16, 16) + golden_adler_columns(from_24, 8);
        sums.plain += vaddvq_u32(plain);
        data += piece;
        nbytes -= piece;
    }
    return sums;
}

#endif
