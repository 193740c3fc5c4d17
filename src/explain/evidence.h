/* What an explanation is drawn from, gathered while the comparison runs: both pictures at 8 bits,
 * and which pixels the comparison found to differ. */
#ifndef GOLDEN_EXPLAIN_EVIDENCE_H
#define GOLDEN_EXPLAIN_EVIDENCE_H

#include "compare/compare.h"
#include "explain/map.h"
#include "explain/packed.h"

/* A bit for each pixel, the leftmost lowest. A row with no bit set is null, and so is `rows` for
 * pictures of two sizes. */
typedef struct golden_bitmap {
    uint64_t **rows;
} golden_bitmap;

typedef struct golden_evidence {
    golden_pool pool;
    golden_packed expected, actual; /* under a mask, both hold the expected pixels */
    golden_bitmap changed, masked;
    bool same_size;
    bool premultiplied;    /* the comparison is in premultiplied values */
    bool ignore_invisible; /* so colour under alpha 0 is stored as 0 */
    uint8_t tolerance;
    uint8_t *space; /* for a row of 16-bit RGBA */
    uint64_t *histogram;
    golden_map map;
    const golden_result *result;
} golden_evidence;

/* A golden_observer. It never fails: when memory runs out, `pool.failed` is set. */
golden_status golden_evidence_observe(void *context, const golden_row *row, golden_error *error);

GOLDEN_INLINE bool golden_bitmap_has(const golden_bitmap *bitmap, int32_t x, int32_t y) {
    return bitmap->rows && bitmap->rows[y] &&
           bitmap->rows[y][(uint32_t)x / 64] >> (uint32_t)x % 64 & 1;
}

/* region.c: fills in the regions. The pictures must have one size, and differ. */
void golden_find_regions(const golden_evidence *evidence, golden_pool *pool,
                         golden_explanation *explanation);

#endif
