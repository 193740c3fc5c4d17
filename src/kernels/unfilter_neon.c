/* Undoing row filters with NEON. The chained filters take one pixel at a time, of any size: each
 * step loads and stores eight bytes, and the next step overwrites the lanes past the pixel. */
#include "kernels/unfilter.h"

#if GOLDEN_ARM
#include <arm_neon.h>

/* A prefix sum over four pixels, by doubling. */
static void golden_unfilter_sub4_neon(uint8_t *out, const uint8_t *in, size_t nbytes) {
    const uint8x16_t zero = vdupq_n_u8(0);
    uint8x16_t left = zero;
    for (size_t i = 0; i < nbytes; i += 16) {
        uint8x16_t sums = vld1q_u8(in + i);
        sums = vaddq_u8(sums, vextq_u8(zero, sums, 12));
        sums = vaddq_u8(sums, vextq_u8(zero, sums, 8));
        vst1q_u8(out + i, vaddq_u8(sums, left));
        left = vaddq_u8(left, vreinterpretq_u8_u32(vdupq_laneq_u32(vreinterpretq_u32_u8(sums), 3)));
    }
}

/* The predictor is that of unfilter_avx2.c, and the copy of flat runs that of unfilter_sse2.c. */
static void golden_unfilter_paeth_neon(uint8_t *out, const uint8_t *in, const uint8_t *above,
                                       size_t nbytes, size_t step) {
    const size_t block = 16 - 16 % step;
    const uint64_t pixel_lanes = UINT64_MAX >> (64 - 8 * step);
    uint8x8_t a = vdup_n_u8(0), c = a;
    for (size_t i = 0; i < nbytes;) {
        if ((vget_lane_u64(vreinterpret_u64_u8(veor_u8(a, c)), 0) & pixel_lanes) == 0) {
            const size_t start = i;
            for (; i < nbytes && vmaxvq_u32(vreinterpretq_u32_u8(vld1q_u8(in + i))) == 0;
                 i += block)
                vst1q_u8(out + i, vld1q_u8(above + i));
            if (i > start)
                a = c = vld1_u8(above + i - step);
        }
        for (const size_t end = i + block; i < end; i += step) {
            const uint8x8_t b = vld1_u8(above + i);
            const uint8x8_t lo = vmin_u8(a, b), hi = vmax_u8(a, b);
            const uint8x8_t x = vqsub_u8(c, lo), y = vqsub_u8(hi, c);
            const uint8x8_t other = vbsl_u8(vcle_u8(vqadd_u8(y, y), x), lo, c);
            a = vadd_u8(vbsl_u8(vcle_u8(vqadd_u8(x, x), y), hi, other), vld1_u8(in + i));
            c = b;
            vst1_u8(out + i, a);
        }
    }
}

void golden_unfilter_neon(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                          const uint8_t *above, size_t nbytes, size_t step) {
    uint8x8_t left = vdup_n_u8(0);
    if (filter == GOLDEN_ROW_UP) {
        for (size_t i = 0; i < nbytes; i += 16)
            vst1q_u8(out + i, vaddq_u8(vld1q_u8(in + i), vld1q_u8(above + i)));
    } else if (filter == GOLDEN_ROW_PAETH) {
        golden_unfilter_paeth_neon(out, in, above, nbytes, step);
    } else if (filter == GOLDEN_ROW_AVERAGE) {
        for (size_t i = 0; i < nbytes; i += step) {
            left = vadd_u8(vhadd_u8(left, vld1_u8(above + i)), vld1_u8(in + i));
            vst1_u8(out + i, left);
        }
    } else if (step == 4) {
        golden_unfilter_sub4_neon(out, in, nbytes);
    } else {
        for (size_t i = 0; i < nbytes; i += step) {
            left = vadd_u8(left, vld1_u8(in + i));
            vst1_u8(out + i, left);
        }
    }
}

#endif
