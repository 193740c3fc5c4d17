/* Filtered rows whose zeros are known. Filtering leaves most of a screenshot zero, and Adler-32 has
 * to look at every byte anyway, so it notes which granules hold anything else. Comparing and
 * undoing rows can then pass over the rest. That counts twice with two threads, since memory that
 * one core writes and another reads is slow for both.
 *
 * Only AVX2 has these kernels. Their portable versions are those that look at every byte. */
#ifndef GOLDEN_KERNELS_SPARSE_H
#define GOLDEN_KERNELS_SPARSE_H

#include "kernels/cpu.h"

#define GOLDEN_GRANULE 128

/* busy[i] is 0 only if granule i from the origin is all zeros, and is otherwise 1. The origin is
 * aligned to a granule. With a null `busy` there is no map. */
typedef struct golden_zero_map {
    uint8_t *busy;
    const uint8_t *origin;
} golden_zero_map;

/* Whether this CPU makes and uses maps. */
GOLDEN_INLINE bool golden_sparse_available(void) {
    return GOLDEN_X86 && golden_cpu() >= GOLDEN_CPU_AVX2;
}

GOLDEN_INLINE uint8_t *golden_zero_map_entry(golden_zero_map map, const uint8_t *byte) {
    return map.busy + (size_t)(byte - map.origin) / GOLDEN_GRANULE;
}

/* Marks as busy every granule that the bytes touch, if there is a map. */
void golden_zero_map_mark(golden_zero_map map, const uint8_t *bytes, size_t nbytes);

/* As golden_rows_equal. Either map may be missing. */
bool golden_sparse_equal(const uint8_t *a, golden_zero_map map_a, const uint8_t *b,
                         golden_zero_map map_b, size_t nbytes);

/* Undoes the Up filter in place, by adding `in` to the row above it, whose margins may be
 * overwritten. False, with nothing done, if there is no map. */
bool golden_sparse_add(uint8_t *row, const uint8_t *in, golden_zero_map map, size_t nbytes);

#endif
