/* Undoing PNG's row filters. */
#ifndef GOLDEN_KERNELS_UNFILTER_H
#define GOLDEN_KERNELS_UNFILTER_H

#include "kernels/cpu.h"

typedef enum golden_row_filter {
    GOLDEN_ROW_NONE,
    GOLDEN_ROW_SUB,
    GOLDEN_ROW_UP,
    GOLDEN_ROW_AVERAGE,
    GOLDEN_ROW_PAETH
} golden_row_filter;

/* No kernel here has a loop for the ends of a row. Instead every row, in or out, has this many
 * bytes on both sides that may be read, and that in an output row may be overwritten. */
#define GOLDEN_ROW_MARGIN 160

/* `step` is the distance in bytes to the pixel on the left, 1 to 8. No rows overlap. */
void golden_unfilter(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                     const uint8_t *above, size_t nbytes, size_t step);

/* Average and Paeth are a chain from each pixel to the next, which a vector cannot shorten within
 * one row. A wave undoes several rows at once, one in each lane, whatever their filters. */
#define GOLDEN_WAVE_ROWS 8

typedef struct golden_wave {
    uint8_t *out[GOLDEN_WAVE_ROWS];
    const uint8_t *in[GOLDEN_WAVE_ROWS]; /* each follows its filter byte */
    const uint8_t *above;
    size_t nbytes, step;
} golden_wave;

/* False, with nothing done, when this CPU has no wave for such rows. */
bool golden_unfilter_wave(const golden_wave *wave);

#if GOLDEN_X86
void golden_unfilter_sse2(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                          const uint8_t *above, size_t nbytes, size_t step);
void golden_unfilter_avx2(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                          const uint8_t *above, size_t nbytes, size_t step);
void golden_unfilter_wave_avx2(const golden_wave *wave);
#elif GOLDEN_ARM
void golden_unfilter_neon(golden_row_filter filter, uint8_t *out, const uint8_t *in,
                          const uint8_t *above, size_t nbytes, size_t step);
#endif

#endif
