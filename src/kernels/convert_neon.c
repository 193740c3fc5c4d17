/* Converting rows with NEON, whose loads part the channels. */
#include "kernels/convert.h"

#if GOLDEN_ARM
#include <arm_neon.h>

GOLDEN_INLINE uint8x16x4_t golden_get_pixels_neon(const uint8_t *from, size_t step) {
    if (step == 4)
        return vld4q_u8(from);
    const uint8x16x3_t p = vld3q_u8(from);
    return (uint8x16x4_t){{p.val[0], p.val[1], p.val[2], vdupq_n_u8(255)}};
}

size_t golden_to_rgba_neon(uint8_t *rgba, const uint8_t *in, size_t npixels,
                           golden_reorder reorder) {
    const uint8x16_t alpha = vdupq_n_u8(reorder.opaque ? 255 : 0);
    size_t x = 0;
    for (; x + 16 <= npixels; x += 16) {
        const uint8x16x4_t p = golden_get_pixels_neon(in + x * reorder.step, reorder.step);
        const uint8x16x4_t ordered = {{reorder.swap ? p.val[2] : p.val[0], p.val[1],
                                       reorder.swap ? p.val[0] : p.val[2],
                                       vorrq_u8(p.val[3], alpha)}};
        vst4q_u8(rgba + 4 * x, ordered);
    }
    return x;
}

size_t golden_premultiply_row_neon(uint8_t *out, const uint8_t *in, size_t npixels) {
    size_t x = 0;
    for (; x + 8 <= npixels; x += 8) {
        uint8x8x4_t p = vld4_u8(in + 4 * x);
        for (size_t i = 0; i < 3; i++) {
            /* Both rounding shifts add the 128 of golden_times_alpha. */
            const uint16x8_t products = vmull_u8(p.val[i], p.val[3]);
            p.val[i] = vraddhn_u16(products, vrshrq_n_u16(products, 8));
        }
        vst4_u8(out + 4 * x, p);
    }
    return x;
}

GOLDEN_INLINE uint8x8_t golden_shades8_neon(uint8x8_t r, uint8x8_t g, uint8x8_t b, uint8x8_t a) {
    const uint16x8_t sum = vaddw_u8(vmlal_u8(vshll_n_u8(r, 1), g, vdup_n_u8(5)), b);
    const int16x8_t light = vsubq_s16(vreinterpretq_s16_u16(sum), vdupq_n_s16(1020));
    const int16x8_t alpha = vreinterpretq_s16_u16(vmovl_u8(a));
    const int32x4_t middle = vdupq_n_s32(1020 * 255);
    const int32x4_t low = vmlal_s16(middle, vget_low_s16(light), vget_low_s16(alpha));
    const int32x4_t high = vmlal_high_s16(middle, light, alpha);
    return vqmovun_s16(vcombine_s16(vshrn_n_s32(low, 14), vshrn_n_s32(high, 14)));
}

size_t golden_shades_neon(uint8_t *shades, const uint8_t *in, size_t npixels, size_t step) {
    size_t x = 0;
    for (; x + 16 <= npixels; x += 16) {
        const uint8x16x4_t p = golden_get_pixels_neon(in + x * step, step);
        vst1_u8(shades + x, golden_shades8_neon(vget_low_u8(p.val[0]), vget_low_u8(p.val[1]),
                                                vget_low_u8(p.val[2]), vget_low_u8(p.val[3])));
        vst1_u8(shades + x + 8,
                golden_shades8_neon(vget_high_u8(p.val[0]), vget_high_u8(p.val[1]),
                                    vget_high_u8(p.val[2]), vget_high_u8(p.val[3])));
    }
    return x;
}

#endif
