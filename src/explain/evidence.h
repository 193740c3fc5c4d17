/* What an explanation is drawn from: both pictures, and which pixels the comparison found to
 * differ. */
#ifndef GOLDEN_EXPLAIN_EVIDENCE_H
#define GOLDEN_EXPLAIN_EVIDENCE_H

#include "base/bytes.h"

/* R, G, B and A from the lowest bits up, each as wide as the deeper of the two pictures. */
typedef uint64_t golden_shade;

/* RGBA or RGBA16, with straight alpha. */
typedef struct golden_exhibit {
    const uint8_t *pixels;
    ptrdiff_t stride;
    uint32_t width, height;
    bool deep;              /* stored with 16 bits */
    unsigned nbits;         /* in each channel of a shade */
    golden_shade seen_bits; /* a shade with none of these set reads as 0 */
} golden_exhibit;

/* A bit for each pixel, the leftmost lowest. Each row starts a word. */
typedef struct golden_bitmap {
    uint64_t *words;
    size_t row_nwords;
} golden_bitmap;

/* Counts pairs of numbers in constant time each. A pair that finds no slot is dropped, so the
 * counts only nominate: whatever they suggest is then checked against the pixels. */
#define GOLDEN_POLL_SLOTS 2048
typedef struct golden_poll_entry {
    uint64_t first, second, count;
} golden_poll_entry;
typedef struct golden_poll {
    golden_poll_entry slots[GOLDEN_POLL_SLOTS];
} golden_poll;

/* Differing pixels spread over the change, or all of them if they are few. A cause that fails on
 * more than half of these is dropped without a look at the rest. */
#define GOLDEN_SAMPLES_MAX 1024
typedef struct golden_samples {
    struct {
        uint32_t x, y;
    } at[GOLDEN_SAMPLES_MAX];
    size_t count;
} golden_samples;

typedef struct golden_evidence {
    golden_exhibit expected, actual;
    bool premultiplied;            /* the comparison was in premultiplied values */
    golden_bitmap changed, masked; /* both are empty on a size mismatch */
    golden_result result;
    golden_shade backdrop; /* the commonest colour of the expected picture */
    golden_shade surround; /* the commonest colour just outside the box of the change */
    golden_samples samples;
    golden_poll poll; /* scratch */
    const golden_allocator *allocator;
} golden_evidence;

GOLDEN_INLINE const uint8_t *golden_exhibit_at(const golden_exhibit *side, uint32_t x, uint32_t y) {
    return side->pixels + (ptrdiff_t)y * side->stride + (size_t)x * (side->deep ? 8 : 4);
}

/* The pixel as it is stored, even if it is invisible. */
GOLDEN_INLINE golden_shade golden_stored_shade(const golden_exhibit *side, uint32_t x, uint32_t y) {
    const uint8_t *at = golden_exhibit_at(side, x, y);
    if (GOLDEN_LIKELY(side->nbits == 8))
        return golden_load_le32(at);
    golden_shade shade = 0;
    for (size_t i = 0; i < 4; i++)
        shade |= (golden_shade)(side->deep ? golden_load16(at + 2 * i) : at[i] * 257U) << 16 * i;
    return shade;
}

GOLDEN_INLINE golden_shade golden_shade_at(const golden_exhibit *side, uint32_t x, uint32_t y) {
    const golden_shade shade = golden_stored_shade(side, x, y);
    return shade & side->seen_bits ? shade : 0;
}

/* Past the frame, the nearest pixel inside it. */
GOLDEN_INLINE golden_shade golden_shade_near(const golden_exhibit *side, int64_t x, int64_t y) {
    return golden_shade_at(side, (uint32_t)GOLDEN_MIN(GOLDEN_MAX(x, 0), (int64_t)side->width - 1),
                           (uint32_t)GOLDEN_MIN(GOLDEN_MAX(y, 0), (int64_t)side->height - 1));
}

GOLDEN_INLINE bool golden_exhibit_holds(const golden_exhibit *side, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < (int64_t)side->width && y < (int64_t)side->height;
}

GOLDEN_INLINE uint32_t golden_shade_channel(golden_shade shade, unsigned nbits, unsigned channel) {
    return (uint32_t)(shade >> nbits * channel) & ((1U << nbits) - 1);
}

GOLDEN_INLINE uint64_t golden_distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

GOLDEN_INLINE uint64_t golden_stir(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

GOLDEN_INLINE uint64_t *golden_bitmap_row(const golden_bitmap *bitmap, uint32_t y) {
    return bitmap->words + (size_t)y * bitmap->row_nwords;
}

/* An empty bitmap has no bit set. */
GOLDEN_INLINE bool golden_bitmap_has(const golden_bitmap *bitmap, uint32_t x, uint32_t y) {
    return bitmap->words && golden_bitmap_row(bitmap, y)[x / 64] >> x % 64 & 1;
}

/* The differing pixels in reading order:
 *
 *     for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);) use(at.x, at.y);
 */
typedef struct golden_walk {
    const uint64_t *next;
    uint64_t bits;
    size_t column, row_nwords;
    uint32_t x, y, end_y;
} golden_walk;

GOLDEN_INLINE golden_walk golden_walk_start(const golden_evidence *evidence) {
    const golden_rect box = evidence->result.box;
    const uint64_t *row = golden_bitmap_row(&evidence->changed, box.y);
    return (golden_walk){.next = row + 1,
                         .bits = *row,
                         .row_nwords = evidence->changed.row_nwords,
                         .y = box.y,
                         .end_y = box.y + box.height};
}

GOLDEN_INLINE bool golden_walk_next(golden_walk *walk) {
    while (walk->bits == 0) {
        if (++walk->column == walk->row_nwords) {
            walk->column = 0;
            if (++walk->y == walk->end_y)
                return false;
        }
        walk->bits = *walk->next++;
    }
    walk->x = (uint32_t)(walk->column * 64 + golden_lowest_bit(walk->bits));
    walk->bits &= walk->bits - 1;
    return true;
}

golden_color golden_shade_color(golden_shade shade, unsigned nbits);

/* How many of `count` pixels differ, along a row of each picture. */
uint32_t golden_count_unequal(const golden_exhibit *one, uint32_t one_x, uint32_t one_y,
                              const golden_exhibit *other, uint32_t other_x, uint32_t other_y,
                              uint32_t count);
/* How many pixels of the area are not `shade`. It stops at the first row that reaches `enough`. */
uint64_t golden_count_other(const golden_exhibit *side, golden_rect area, golden_shade shade,
                            uint64_t enough);

void golden_poll_clear(golden_poll *poll);
void golden_poll_add(golden_poll *poll, uint64_t first, uint64_t second);
/* Removes the pair with the highest count, which is 0 when none is left. Add nothing afterwards. */
golden_poll_entry golden_poll_take(golden_poll *poll);

/* Sets `samples`, `backdrop` and `surround`. */
void golden_evidence_survey(golden_evidence *evidence);

#endif
