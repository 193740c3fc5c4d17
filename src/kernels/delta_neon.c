/* Comparing rows with NEON, whose loads part the channels of 16 pixels. */
#include "kernels/delta.h"

#if GOLDEN_ARM
#include <arm_neon.h>

size_t golden_equal_run_neon(const uint8_t *a, const uint8_t *b, size_t nbytes) {
    size_t i = 0;
    for (; i + 32 <= nbytes; i += 32) {
        const uint8x16_t unequal = vorrq_u8(veorq_u8(vld1q_u8(a + i), vld1q_u8(b + i)),
                                            veorq_u8(vld1q_u8(a + i + 16), vld1q_u8(b + i + 16)));
        if (vmaxvq_u32(vreinterpretq_u32_u8(unequal)))
            break;
    }
    return i;
}

size_t golden_deltas_neon(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                          size_t step, bool *invisible) {
    uint8x16_t hidden = vdupq_n_u8(0);
    size_t x = 0;
    for (; step == 3 && x + 16 <= npixels; x += 16) {
        const uint8x16x3_t p = vld3q_u8(a + 3 * x), q = vld3q_u8(b + 3 * x);
        const uint8x16_t d = vmaxq_u8(vabdq_u8(p.val[0], q.val[0]), vabdq_u8(p.val[1], q.val[1]));
        vst1q_u8(deltas + x, vmaxq_u8(d, vabdq_u8(p.val[2], q.val[2])));
    }
    for (; step == 4 && x + 16 <= npixels; x += 16) {
        const uint8x16x4_t p = vld4q_u8(a + 4 * x), q = vld4q_u8(b + 4 * x);
        const uint8x16_t d =
            vmaxq_u8(vmaxq_u8(vabdq_u8(p.val[0], q.val[0]), vabdq_u8(p.val[1], q.val[1])),
                     vmaxq_u8(vabdq_u8(p.val[2], q.val[2]), vabdq_u8(p.val[3], q.val[3])));
        vst1q_u8(deltas + x, d);
        hidden = vorrq_u8(hidden, vandq_u8(d, vceqzq_u8(vorrq_u8(p.val[3], q.val[3]))));
    }
    *invisible = vmaxvq_u8(hidden) != 0;
    return x;
}

size_t golden_tally_neon(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                         golden_tally *tally) {
    const uint8x16_t one = vdupq_n_u8(1), limit = vdupq_n_u8(threshold);
    uint8x16_t largest = vdupq_n_u8(0);
    size_t i = 0;
    for (; i + 16 <= nbytes; i += 16) {
        const uint8x16_t block = vld1q_u8(bytes + i);
        const size_t count = vaddvq_u8(vminq_u8(block, one));
        if (count == 0)
            continue;
        if (tally->nonzero == 0)
            tally->first = i;
        tally->end = i + 16;
        tally->nonzero += count;
        tally->above += vaddvq_u8(vandq_u8(vcgtq_u8(block, limit), one));
        largest = vmaxq_u8(largest, block);
    }
    tally->largest = vmaxvq_u8(largest);
    return i;
}

#endif
