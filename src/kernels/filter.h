/* The writer's hot loops: PNG's filters, a measure of their output, and a map of where runs end.
 * Filtering reads only raw bytes, so unlike unfiltering it has no chain from pixel to pixel. */
#ifndef GOLDEN_KERNELS_FILTER_H
#define GOLDEN_KERNELS_FILTER_H

#include "kernels/unfilter.h"

typedef struct golden_raw_rows {
    const uint8_t *row, *above; /* `above` is all zeros for the top row */
    size_t nbytes;
    size_t pixel_nbytes; /* at least 1, at most nbytes */
} golden_raw_rows;

/* Stores each byte of the row less its prediction. `out` overlaps neither row. */
void golden_filter(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out);

/* The sum of the bytes' absolute values, each read as signed. */
uint64_t golden_sum_magnitudes(const uint8_t *data, size_t nbytes);

/* Sets bit i % 64 of marks[i / 64] where data[i] != data[i - 1], and clears it elsewhere. It reads
 * data[-1] up to data[64 * nwords - 1]. */
void golden_mark_changes(const uint8_t *data, size_t nwords, uint64_t *marks);

/* The vector versions. A filter takes any type but None, does all but the first pixel, and needs
 * GOLDEN_FILTER_VECTOR bytes to do. A sum takes a multiple of that many. */
#define GOLDEN_FILTER_VECTOR 32

#if GOLDEN_X86
void golden_filter_sse2(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out);
void golden_filter_avx2(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out);
uint64_t golden_sum_magnitudes_sse2(const uint8_t *data, size_t nbytes);
uint64_t golden_sum_magnitudes_avx2(const uint8_t *data, size_t nbytes);
void golden_mark_changes_sse2(const uint8_t *data, size_t nwords, uint64_t *marks);
void golden_mark_changes_avx2(const uint8_t *data, size_t nwords, uint64_t *marks);
#elif GOLDEN_ARM
void golden_filter_neon(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out);
uint64_t golden_sum_magnitudes_neon(const uint8_t *data, size_t nbytes);
void golden_mark_changes_neon(const uint8_t *data, size_t nwords, uint64_t *marks);
#endif

#endif
