/* Blobs: sets of pixels, held as strips along their rows. */
#ifndef GOLDEN_EXPLAIN_BLOB_H
#define GOLDEN_EXPLAIN_BLOB_H

#include "explain/packed.h"

typedef struct golden_vec {
    int32_t x, y;
} golden_vec;

/* `right` and `bottom` lie just outside. A zeroed box is empty. */
typedef struct golden_box {
    int32_t left, top, right, bottom;
} golden_box;

typedef struct golden_strip {
    int32_t y, left, right;
} golden_strip;

/* The strips are in reading order. A zeroed blob is empty. */
typedef struct golden_blob {
    golden_strip *strips;
    size_t nstrips;
    size_t capacity; /* 0 for a blob that borrows its strips */
    uint64_t npixels;
    golden_box box;
} golden_blob;

/* NOLINTBEGIN(bugprone-macro-parentheses): x and y are being declared. */
#define GOLDEN_EACH_PIXEL(blob, x, row)                                                            \
    for (size_t each = 0; each < (blob)->nstrips; each++)                                          \
        for (int32_t row = (blob)->strips[each].y, x = (blob)->strips[each].left;                  \
             x < (blob)->strips[each].right; x++)
/* NOLINTEND(bugprone-macro-parentheses) */

GOLDEN_INLINE int32_t golden_box_width(golden_box box) {
    return box.right - box.left;
}

GOLDEN_INLINE int32_t golden_box_height(golden_box box) {
    return box.bottom - box.top;
}

GOLDEN_INLINE int64_t golden_box_area(golden_box box) {
    return (int64_t)golden_box_width(box) * golden_box_height(box);
}

GOLDEN_INLINE bool golden_box_holds(golden_box box, int32_t x, int32_t y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

GOLDEN_INLINE golden_box golden_box_grown(golden_box box, int32_t by) {
    return (golden_box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

GOLDEN_INLINE golden_box golden_box_union(golden_box a, golden_box b) {
    if (a.left == a.right || b.left == b.right)
        return a.left == a.right ? b : a;
    return (golden_box){GOLDEN_MIN(a.left, b.left), GOLDEN_MIN(a.top, b.top),
                        GOLDEN_MAX(a.right, b.right), GOLDEN_MAX(a.bottom, b.bottom)};
}

/* The columns and the rows that lie between two boxes; negative by as many as they share. */
golden_vec golden_box_gap(golden_box a, golden_box b);

/* Adds pixels that come after all the others in reading order. */
void golden_blob_add(golden_blob *blob, golden_pool *pool, int32_t y, int32_t left, int32_t right);
void golden_blob_free(golden_blob *blob, const golden_pool *pool);

/* Cuts a blob into clusters, whose pixels lie within `reach` of each other. The clusters borrow the
 * blob's strips, which are then in their order. Release the array; it is null without memory. */
golden_blob *golden_blob_split(golden_blob *blob, golden_pool *pool, golden_vec reach,
                               size_t *nclusters);

/* Up to `capacity` pixels, spread evenly over the blob, or all of them. Returns their number. */
size_t golden_blob_sample(const golden_blob *blob, golden_vec *points, size_t capacity);

/* Counts values in constant time each. One that finds no slot is dropped, so a poll only nominates:
 * whatever it suggests is then checked against the pixels. A zeroed poll is empty. */
#define GOLDEN_POLL_SLOTS 128
typedef struct golden_poll {
    uint64_t values[GOLDEN_POLL_SLOTS];
    uint32_t counts[GOLDEN_POLL_SLOTS];
} golden_poll;

void golden_poll_add_votes(golden_poll *poll, uint64_t value, uint32_t nvotes);

GOLDEN_INLINE void golden_poll_add(golden_poll *poll, uint64_t value) {
    golden_poll_add_votes(poll, value, 1);
}

/* Removes the commonest value, and returns its count: 0 when none is left. */
uint32_t golden_poll_take(golden_poll *poll, uint64_t *value);

#endif
