/* The arithmetic of the antialiasing rule with NEON, two pixels at a time. */
#include "kernels/edges.h"

#if GOLDEN_ARM
#include <arm_neon.h>

size_t golden_edge_channels_neon(uint8_t *channels, const uint8_t *pixels, size_t npixels,
                                 size_t step, bool *opaque) {
    uint8x8_t all = vdup_n_u8(255);
    size_t x = 0;
    for (; x + 8 <= npixels; x += 8) {
        uint8x8x4_t in;
        if (step == 3) {
            const uint8x8x3_t rgb = vld3_u8(pixels + 3 * x);
            in = (uint8x8x4_t){{rgb.val[0], rgb.val[1], rgb.val[2], vdup_n_u8(255)}};
        } else {
            in = vld4_u8(pixels + 4 * x);
        }
        const uint8x8_t r = in.val[0], g = in.val[1], b = in.val[2];
        all = vand_u8(all, in.val[3]);
        /* Each vector has one channel of the first four and one of the last four, by turns. */
        const uint8x8x2_t zipped[4] = {
            vzip_u8(r, vrhadd_u8(r, vmvn_u8(g))), vzip_u8(g, vrhadd_u8(g, vmvn_u8(b))),
            vzip_u8(b, vrhadd_u8(b, vmvn_u8(r))), vzip_u8(in.val[3], vdup_n_u8(0))};
        const uint8x16x4_t out = {{vcombine_u8(zipped[0].val[0], zipped[0].val[1]),
                                   vcombine_u8(zipped[1].val[0], zipped[1].val[1]),
                                   vcombine_u8(zipped[2].val[0], zipped[2].val[1]),
                                   vcombine_u8(zipped[3].val[0], zipped[3].val[1])}};
        vst4q_u8(channels + GOLDEN_EDGE_CHANNELS * x, out);
    }
    *opaque = vminv_u8(all) == 255;
    return x;
}

/* Widens a range to hold a pixel and those on each side of it. */
GOLDEN_INLINE void golden_edge_span_neon(const uint8_t *p, uint8x16_t *low, uint8x16_t *high) {
    const uint8x16_t left = vld1q_u8(p - GOLDEN_EDGE_CHANNELS), middle = vld1q_u8(p),
                     right = vld1q_u8(p + GOLDEN_EDGE_CHANNELS);
    *low = vminq_u8(vminq_u8(*low, middle), vminq_u8(left, right));
    *high = vmaxq_u8(vmaxq_u8(*high, middle), vmaxq_u8(left, right));
}

GOLDEN_INLINE uint8x16_t golden_channel_range_neon(const uint8_t *const rows[3], size_t at) {
    uint8x16_t low = vld1q_u8(rows[0] + at), high = low;
    golden_edge_span_neon(rows[0] + at, &low, &high);
    golden_edge_span_neon(rows[1] + at, &low, &high);
    golden_edge_span_neon(rows[2] + at, &low, &high);
    return vsubq_u8(high, low);
}

GOLDEN_INLINE void golden_edge_add_neon(uint16_t *sums, const uint16_t *above, uint16x8_t *running,
                                        uint16x8_t terms) {
    *running = vaddq_u16(*running, terms);
    vst1q_u16(sums, vaddq_u16(vld1q_u16(above), *running));
}

size_t golden_edge_sum_row_neon(const golden_edge_row *row) {
    const golden_edge_row own = *row; /* a copy, which the stores cannot alias */
    const uint8x16_t tolerance = vdupq_n_u8(own.tolerance),
                     rounding = vdupq_n_u8(GOLDEN_EDGE_ROUNDING);
    uint16x8_t differences = vdupq_n_u16(0), contrasts = differences;
    for (size_t x = 0; x < own.npixels; x += 2) {
        const size_t at = GOLDEN_EDGE_CHANNELS * x;
        const uint8x16_t contrast = vrhaddq_u8(golden_channel_range_neon(own.channels[0], at),
                                               golden_channel_range_neon(own.channels[1], at));
        const uint8x16_t a = vld1q_u8(own.channels[0][1] + at),
                         b = vld1q_u8(own.channels[1][1] + at);
        const uint8x16_t size = vabdq_u8(a, b);
        /* This eighth is rounded up, so the seven eighths that are left are rounded down. */
        const uint8x16_t eighth = vrshrq_n_u8(vqaddq_u8(contrast, vdupq_n_u8(3)), 3);
        const uint8x16_t jumped = vcgtq_u8(vqsubq_u8(size, rounding), vsubq_u8(contrast, eighth));
        const uint8x16_t present = vcgtq_u8(contrast, rounding);
        vst1q_u8(own.flags + at, vorrq_u8(vandq_u8(jumped, vdupq_n_u8(GOLDEN_EDGE_JUMPED)),
                                          vandq_u8(present, vdupq_n_u8(GOLDEN_EDGE_PRESENT))));
        const uint8x16_t counted = vbslq_u8(
            vcgtq_u8(vcombine_u8(vld1_dup_u8(own.deltas + x), vld1_dup_u8(own.deltas + x + 1)),
                     tolerance),
            b, a);
        golden_edge_sums *sums = own.sums + x;
        const golden_edge_sums *above = own.above + x;
        golden_edge_add_neon(sums[0].difference, above[0].difference, &differences,
                             vsubl_u8(vget_low_u8(counted), vget_low_u8(a)));
        golden_edge_add_neon(sums[1].difference, above[1].difference, &differences,
                             vsubl_high_u8(counted, a));
        golden_edge_add_neon(sums[0].contrast, above[0].contrast, &contrasts,
                             vmovl_u8(vget_low_u8(contrast)));
        golden_edge_add_neon(sums[1].contrast, above[1].contrast, &contrasts,
                             vmovl_high_u8(contrast));
    }
    return own.npixels;
}

#endif
