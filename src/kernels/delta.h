/* Comparing rows. These kernels touch nothing outside the bytes that they are given. */
#ifndef GOLDEN_KERNELS_DELTA_H
#define GOLDEN_KERNELS_DELTA_H

#include "kernels/cpu.h"

bool golden_rows_equal(const uint8_t *a, const uint8_t *b, size_t nbytes);

/* Stores each pixel's largest difference over its `step` bytes, 3 or 4. True if, with 4, some pixel
 * differs while its last byte, the alpha, is 0 on both sides. */
bool golden_deltas(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                   size_t step);

typedef struct golden_tally {
    size_t nonzero, above; /* how many bytes are above 0, and above the threshold */
    size_t first, end;     /* the span of those above 0, if there are any */
    unsigned largest;
} golden_tally;

golden_tally golden_tally_bytes(const uint8_t *bytes, size_t nbytes, uint8_t threshold);

/* The vector kernels do whole blocks, and return how far they got. The portable code goes on from
 * there. A tally's `first` and `end` are exact only to a block, until the portable code trims. */
#if GOLDEN_X86
size_t golden_equal_run_sse2(const uint8_t *a, const uint8_t *b, size_t nbytes);
size_t golden_equal_run_avx2(const uint8_t *a, const uint8_t *b, size_t nbytes);
size_t golden_deltas_sse2(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                          size_t step, bool *invisible);
size_t golden_deltas_avx2(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                          size_t step, bool *invisible);
size_t golden_tally_sse2(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                         golden_tally *tally);
size_t golden_tally_avx2(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                         golden_tally *tally);
#elif GOLDEN_ARM
size_t golden_equal_run_neon(const uint8_t *a, const uint8_t *b, size_t nbytes);
size_t golden_deltas_neon(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                          size_t step, bool *invisible);
size_t golden_tally_neon(const uint8_t *bytes, size_t nbytes, uint8_t threshold,
                         golden_tally *tally);
#endif

#endif
