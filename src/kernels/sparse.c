/* Comparing and adding only the busy granules of rows. */
#include "kernels/sparse.h"
#include "kernels/delta.h"
#include "kernels/unfilter.h"
#include "kernels/vector_x86.h"

#include <string.h>

_Static_assert(GOLDEN_GRANULE <= GOLDEN_ROW_MARGIN, "a row's granules lie within its margins");

void golden_zero_map_mark(golden_zero_map map, const uint8_t *bytes, size_t nbytes) {
    if (!map.busy || nbytes == 0)
        return;
    uint8_t *first = golden_zero_map_entry(map, bytes);
    memset(first, 1, (size_t)(golden_zero_map_entry(map, bytes + nbytes - 1) - first) + 1);
}

#if GOLDEN_X86

/* The busy granules of a row, a batch at a time. Listing them first costs less than a branch on
 * each, which would often be mispredicted. */
typedef struct golden_granules {
    const uint8_t *a, *b; /* the entries of two maps, or of one twice */
    ptrdiff_t at, end;    /* from the start of the row; the first granule begins before it */
    ptrdiff_t offsets[128];
} golden_granules;

GOLDEN_INLINE void golden_granules_start(golden_granules *list, const uint8_t *row, size_t nbytes,
                                         const uint8_t *a, const uint8_t *b) {
    list->a = a;
    list->b = b;
    list->at = -(ptrdiff_t)((uintptr_t)row % GOLDEN_GRANULE);
    list->end = (ptrdiff_t)nbytes;
}

/* Fills in the next offsets, and returns their number. */
GOLDEN_INLINE size_t golden_granules_next(golden_granules *list) {
    const ptrdiff_t span = (ptrdiff_t)GOLDEN_COUNT(list->offsets) * GOLDEN_GRANULE;
    const ptrdiff_t end = GOLDEN_MIN(list->end, list->at + span);
    size_t count = 0;
    for (; list->at < end; list->at += GOLDEN_GRANULE) {
        list->offsets[count] = list->at;
        count += (size_t)(*list->a++ | *list->b++);
    }
    return count;
}

GOLDEN_TARGET_AVX2 static bool golden_sparse_equal_avx2(const uint8_t *a, const uint8_t *busy_a,
                                                        const uint8_t *b, const uint8_t *busy_b,
                                                        size_t nbytes) {
    const ptrdiff_t last = (ptrdiff_t)nbytes - GOLDEN_GRANULE;
    golden_granules list;
    golden_granules_start(&list, a, nbytes, busy_a, busy_b);
    while (list.at < list.end)
        for (size_t i = 0, count = golden_granules_next(&list); i < count; i++) {
            /* A granule that overhangs the row is slid back into it. */
            const ptrdiff_t at = GOLDEN_MIN(GOLDEN_MAX(list.offsets[i], 0), last);
            if (!golden_equal128_avx2(a + at, b + at))
                return false;
        }
    return true;
}

GOLDEN_TARGET_AVX2 static void golden_sparse_add_avx2(uint8_t *row, const uint8_t *in,
                                                      const uint8_t *busy, size_t nbytes) {
    golden_granules list;
    golden_granules_start(&list, in, nbytes, busy, busy);
    while (list.at < list.end)
        for (size_t i = 0, count = golden_granules_next(&list); i < count; i++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): entries are 0 or 1 */
            const ptrdiff_t at = list.offsets[i];
            golden_add64_avx2(row + at, in + at, row + at);
            golden_add64_avx2(row + at + 64, in + at + 64, row + at + 64);
        }
}

#endif

bool golden_sparse_equal(const uint8_t *a, golden_zero_map map_a, const uint8_t *b,
                         golden_zero_map map_b, size_t nbytes) {
#if GOLDEN_X86
    if (map_a.busy && map_b.busy && nbytes >= GOLDEN_GRANULE &&
        (uintptr_t)a % GOLDEN_GRANULE == (uintptr_t)b % GOLDEN_GRANULE)
        return golden_sparse_equal_avx2(a, golden_zero_map_entry(map_a, a), b,
                                        golden_zero_map_entry(map_b, b), nbytes);
#endif
    (void)map_a;
    (void)map_b;
    return golden_rows_equal(a, b, nbytes);
}

bool golden_sparse_add(uint8_t *row, const uint8_t *in, golden_zero_map map, size_t nbytes) {
#if GOLDEN_X86
    if (map.busy)
        golden_sparse_add_avx2(row, in, golden_zero_map_entry(map, in), nbytes);
#endif
    (void)row;
    (void)in;
    (void)nbytes;
    return GOLDEN_X86 && map.busy;
}
