/* A whole picture in little memory. A row is a table of pointers to pieces of 32 pixels, and a
 * piece or a table that repeats its neighbour, or the other picture's, is stored once. */
#ifndef GOLDEN_EXPLAIN_PACKED_H
#define GOLDEN_EXPLAIN_PACKED_H

#include "base/bytes.h"
#include "kernels/pixel.h"

#define GOLDEN_PIECE_WIDTH 32
#define GOLDEN_PIECE_NBYTES ((size_t)GOLDEN_PIECE_WIDTH * 4)

/* Memory that is handed out in order and released all at once. Failure sticks. */
typedef struct golden_pool {
    const golden_allocator *allocator;
    void *blocks; /* each begins with a pointer to the one before */
    uint8_t *next;
    size_t nleft;
    uint64_t total_nbytes;
    bool failed;
} golden_pool;

/* Aligned for any pointer or integer, and not zeroed. Null when memory runs out. */
void *golden_pool_take(golden_pool *pool, uint64_t nbytes);
/* A zeroed block outside the pool, for golden_release. It shares the pool's `failed`. */
void *golden_pool_borrow(golden_pool *pool, uint64_t count, size_t item_nbytes);
void golden_pool_free(golden_pool *pool);

/* R, G, B and A, from the lowest byte up. */
typedef uint32_t golden_rgba;

typedef const uint8_t *const *golden_packed_row;

typedef struct golden_packed {
    golden_packed_row *rows;
    int32_t width, height;
    const uint8_t **table; /* scratch for the row that is being added */
    int32_t lag; /* the other picture seems to have had the same this many rows up; or 0 */
} golden_packed;

bool golden_packed_start(golden_packed *picture, golden_pool *pool, int32_t width, int32_t height);
/* Takes row y, as RGBA with straight alpha, after those above it. `like` is a row of the same width
 * that may have equal pieces. `other` is a picture of that width, whose rows above y may have. Each
 * may be null. */
bool golden_packed_add(golden_packed *picture, golden_pool *pool, int32_t y, const uint8_t *rgba,
                       golden_packed_row like, const golden_packed *other);

GOLDEN_INLINE int32_t golden_packed_npieces(const golden_packed *picture) {
    return (picture->width + GOLDEN_PIECE_WIDTH - 1) / GOLDEN_PIECE_WIDTH;
}

GOLDEN_INLINE bool golden_packed_holds(const golden_packed *picture, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)picture->width && (uint32_t)y < (uint32_t)picture->height;
}

/* The pixel as it is stored, with straight alpha. */
GOLDEN_INLINE golden_rgba golden_stored(const golden_packed *picture, int32_t x, int32_t y) {
    return golden_load_le32(picture->rows[y][(uint32_t)x / GOLDEN_PIECE_WIDTH] +
                            (size_t)((uint32_t)x % GOLDEN_PIECE_WIDTH) * 4);
}

golden_rgba golden_rgba_multiplied(golden_rgba straight);

/* The pixel as it is seen: with alpha multiplied in. Then all four channels grow in step with a
 * shape's coverage, and ink on a transparent ground needs no rules of its own. Past the frame, this
 * is the nearest pixel inside it. */
GOLDEN_INLINE golden_rgba golden_seen(const golden_packed *picture, int32_t x, int32_t y) {
    if (GOLDEN_UNLIKELY(!golden_packed_holds(picture, x, y))) {
        x = GOLDEN_MIN(GOLDEN_MAX(x, 0), picture->width - 1);
        y = GOLDEN_MIN(GOLDEN_MAX(y, 0), picture->height - 1);
    }
    const golden_rgba pixel = golden_stored(picture, x, y);
    return GOLDEN_LIKELY(pixel >= 0xff000000) ? pixel : golden_rgba_multiplied(pixel);
}

GOLDEN_INLINE int32_t golden_channel(golden_rgba pixel, int channel) {
    return (int32_t)(pixel >> 8 * channel & 255);
}

GOLDEN_INLINE int32_t golden_abs(int32_t value) {
    return value < 0 ? -value : value;
}

GOLDEN_INLINE int64_t golden_abs64(int64_t value) {
    return value < 0 ? -value : value;
}

/* The largest difference over the four channels. */
GOLDEN_INLINE int32_t golden_contrast(golden_rgba a, golden_rgba b) {
    return golden_pixel_delta(a, b);
}

GOLDEN_INLINE golden_color golden_rgba_color(golden_rgba pixel) {
    return pixel << 24 | (pixel & 0xff00) << 8 | (pixel >> 8 & 0xff00) | pixel >> 24;
}

/* Mixes a value into a hash. It is the same on every CPU, and no defence against an attacker. */
GOLDEN_INLINE uint64_t golden_stir(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

#endif
