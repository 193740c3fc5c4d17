/* The writer's hot loops for NEON. filter_x86.c derives Paeth in bytes. */
#include "kernels/filter.h"

#if GOLDEN_ARM

#include <arm_neon.h>

GOLDEN_INLINE uint8x16_t golden_filter_paeth_neon(uint8x16_t a, uint8x16_t b, uint8x16_t c) {
    uint8x16_t to_a = vabdq_u8(b, c), to_b = vabdq_u8(a, c);
    uint8x16_t one_side = vceqq_u8(vcleq_u8(a, c), vcleq_u8(b, c));
    uint8x16_t to_c = vorrq_u8(one_side, vabdq_u8(to_a, to_b));
    uint8x16_t other = vbslq_u8(vcleq_u8(to_b, to_c), b, c);
    return vbslq_u8(vcleq_u8(to_a, vminq_u8(to_b, to_c)), a, other);
}

GOLDEN_INLINE void golden_filter_vector_neon(golden_row_filter type, golden_raw_rows rows, size_t i,
                                             uint8_t *out) {
    uint8x16_t a = vld1q_u8(rows.row + i - rows.pixel_nbytes), b = vld1q_u8(rows.above + i);
    uint8x16_t guess = type == GOLDEN_ROW_SUB ? a : b;
    if (type == GOLDEN_ROW_AVERAGE)
        guess = vhaddq_u8(a, b);
    if (type == GOLDEN_ROW_PAETH)
        guess = golden_filter_paeth_neon(a, b, vld1q_u8(rows.above + i - rows.pixel_nbytes));
    vst1q_u8(out + i, vsubq_u8(vld1q_u8(rows.row + i), guess));
}

GOLDEN_INLINE void golden_filter_loop_neon(golden_row_filter type, golden_raw_rows rows,
                                           uint8_t *out) {
    for (size_t i = rows.pixel_nbytes; i < rows.nbytes - 16; i += 16)
        golden_filter_vector_neon(type, rows, i, out);
    golden_filter_vector_neon(type, rows, rows.nbytes - 16, out);
}

void golden_filter_neon(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out) {
    if (type == GOLDEN_ROW_SUB)
        golden_filter_loop_neon(GOLDEN_ROW_SUB, *rows, out);
    else if (type == GOLDEN_ROW_UP)
        golden_filter_loop_neon(GOLDEN_ROW_UP, *rows, out);
    else if (type == GOLDEN_ROW_AVERAGE)
        golden_filter_loop_neon(GOLDEN_ROW_AVERAGE, *rows, out);
    else
        golden_filter_loop_neon(GOLDEN_ROW_PAETH, *rows, out);
}

/* The absolute value of -128 wraps to itself, which is 128 when read as unsigned. */
GOLDEN_INLINE uint8x16_t golden_magnitudes_neon(const uint8_t *p) {
    return vreinterpretq_u8_s8(vabsq_s8(vreinterpretq_s8_u8(vld1q_u8(p))));
}

uint64_t golden_sum_magnitudes_neon(const uint8_t *data, size_t nbytes) {
    uint64x2_t sums = vdupq_n_u64(0);
    for (size_t i = 0; i < nbytes; i += 32) {
        uint16x8_t pairs = vpaddlq_u8(golden_magnitudes_neon(data + i));
        pairs = vpadalq_u8(pairs, golden_magnitudes_neon(data + i + 16));
        sums = vpadalq_u32(sums, vpaddlq_u16(pairs));
    }
    return vaddvq_u64(sums);
}

/* Each byte that changes, as its own bit among eight. */
GOLDEN_INLINE uint8x16_t golden_change_bits_neon(const uint8_t *p) {
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201u));
    return vbicq_u8(weights, vceqq_u8(vld1q_u8(p), vld1q_u8(p - 1)));
}

void golden_mark_changes_neon(const uint8_t *data, size_t nwords, uint64_t *marks) {
    for (size_t word = 0; word < nwords; word++, data += 64) {
        uint8x16_t low =
            vpaddq_u8(golden_change_bits_neon(data), golden_change_bits_neon(data + 16));
        uint8x16_t high =
            vpaddq_u8(golden_change_bits_neon(data + 32), golden_change_bits_neon(data + 48));
        uint8x16_t all = vpaddq_u8(low, high);
        marks[word] = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(all, all)), 0);
    }
}

#endif
