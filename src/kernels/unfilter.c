/* Undoing row filters: the portable code, and the choice of kernel. */
#include "kernels/unfilter.h"

#include <string.h>

/* Paeth picks whichever of a, b and c is nearest to a + b - c. With lo <= hi for a and b, that sum
 * is c - lo away from hi, hi - c away from lo, and the difference of the two away from c. So hi
 * wins when 2 (c - lo) <= hi - c, lo wins when 2 (hi - c) <= c - lo, and otherwise c does. */
static int golden_unfilter_predict(int a, int b, int c) {
    const int lo = GOLDEN_MIN(a, b), hi = GOLDEN_MAX(a, b);
    const int threshold = 3 * c - a - b;
    const int other = hi <= threshold ? lo : c;
    return threshold <= lo ? hi : other;
}

static void golden_unfilter_portable(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                                     const uint8_t *above, size_t nbytes, size_t step) {
    /* The first pixel has zeros to its left. */
    for (size_t i = 0; i < step; i++)
        out[i] = (uint8_t)(in[i] + (filter == GOLDEN_ROW_SUB       ? 0
                                    : filter == GOLDEN_ROW_AVERAGE ? above[i] / 2
                                                                   : above[i]));
    if (filter == GOLDEN_ROW_SUB) {
        for (size_t i = step; i < nbytes; i++)
            out[i] = (uint8_t)(in[i] + out[i - step]);
    } else if (filter == GOLDEN_ROW_UP) {
        for (size_t i = step; i < nbytes; i++)
            out[i] = (uint8_t)(in[i] + above[i]);
    } else if (filter == GOLDEN_ROW_AVERAGE) {
        for (size_t i = step; i < nbytes; i++)
            out[i] = (uint8_t)(in[i] + (out[i - step] + above[i]) / 2);
    } else {
        for (size_t i = step; i < nbytes; i++)
            out[i] = (uint8_t)(in[i] +
                               golden_unfilter_predict(out[i - step], above[i], above[i - step]));
    }
}

void golden_unfilter(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                     const uint8_t *above, size_t nbytes, size_t step) {
    if (filter == GOLDEN_ROW_NONE) {
        memcpy(out, in, nbytes);
        return;
    }
#if GOLDEN_X86
    if (golden_cpu() >= GOLDEN_CPU_AVX2)
        golden_unfilter_avx2(filter, out, in, above, nbytes, step);
    else if (golden_cpu() == GOLDEN_CPU_SSE2)
        golden_unfilter_sse2(filter, out, in, above, nbytes, step);
    else
#elif GOLDEN_ARM
    if (golden_cpu() >= GOLDEN_CPU_NEON)
        golden_unfilter_neon(filter, out, in, above, nbytes, step);
    else
#endif
        golden_unfilter_portable(filter, out, in, above, nbytes, step);
}

bool golden_unfilter_wave(const golden_wave *wave) {
#if GOLDEN_X86
    if (golden_cpu() >= GOLDEN_CPU_AVX2 && (wave->step == 3 || wave->step == 4)) {
        golden_unfilter_wave_avx2(wave);
        return true;
    }
#endif
    (void)wave;
    return false;
}
