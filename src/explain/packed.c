/* Packing pictures, and the pool that holds them. */
#include "explain/packed.h"
#include "base/memory.h"
#include "kernels/convert.h"
#include "os/pages.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_POOL_ALIGNMENT 64 /* a cache line */
#define GOLDEN_POOL_BLOCK_MIN ((size_t)32 << 10)
#define GOLDEN_POOL_BLOCK_SMALL ((size_t)256 << 10)
#define GOLDEN_POOL_BLOCK_LARGE (4 * GOLDEN_HUGE_PAGE_NBYTES)

/* A lag is sought this far, on every so many rows. */
#define GOLDEN_LAG_MAX 256
#define GOLDEN_LAG_EVERY 16

/* Fresh pages cost more than the pixels that are copied into them. So blocks are mapped in one
 * call, and a picture that outgrows many of those goes on in huge pages. */
static bool golden_pool_grow(golden_pool *pool, uint64_t nbytes) {
    const bool large = pool->total_nbytes >= GOLDEN_POOL_BLOCK_LARGE;
    const size_t usual =
        large ? GOLDEN_POOL_BLOCK_LARGE
              : (size_t)GOLDEN_MIN(GOLDEN_MAX(pool->total_nbytes, GOLDEN_POOL_BLOCK_MIN),
                                   GOLDEN_POOL_BLOCK_SMALL);
    const size_t alignment = large ? GOLDEN_HUGE_PAGE_NBYTES : GOLDEN_POOL_ALIGNMENT;
    const uint64_t wanted = GOLDEN_MAX(nbytes, usual);
    pool->total_nbytes += wanted;
    uint8_t *block = golden_allocate(pool->allocator, wanted + alignment + sizeof(void *), 1);
    if (!block)
        return false;
    memcpy(block, &pool->blocks, sizeof pool->blocks);
    pool->blocks = block;
    block += sizeof(void *);
    pool->next = block + (0 - (uintptr_t)block) % alignment;
    pool->nleft = (size_t)wanted;
    if (large)
        golden_pages_prefer_huge(pool->next, pool->nleft);
    else if (wanted > GOLDEN_POOL_BLOCK_MIN)
        golden_pages_map_now(pool->next, pool->nleft);
    return true;
}

void *golden_pool_take(golden_pool *pool, uint64_t nbytes) {
    nbytes = (nbytes + GOLDEN_POOL_ALIGNMENT - 1) / GOLDEN_POOL_ALIGNMENT * GOLDEN_POOL_ALIGNMENT;
    if (pool->failed || (nbytes > pool->nleft && !golden_pool_grow(pool, nbytes))) {
        pool->failed = true;
        return NULL;
    }
    uint8_t *taken = pool->next;
    pool->next += nbytes;
    pool->nleft -= (size_t)nbytes;
    return taken;
}

void *golden_pool_borrow(golden_pool *pool, uint64_t count, size_t item_nbytes) {
    void *block = pool->failed ? NULL : golden_allocate_zeroed(pool->allocator, count, item_nbytes);
    pool->failed = !block;
    return block;
}

void golden_pool_free(golden_pool *pool) {
    while (pool->blocks) {
        void *block = pool->blocks;
        memcpy(&pool->blocks, block, sizeof pool->blocks);
        golden_release(pool->allocator, block);
    }
}

golden_rgba golden_rgba_multiplied(golden_rgba straight) {
    golden_rgba product = straight & 0xff000000;
    for (int i = 0; i < 3; i++)
        product |= (golden_rgba)golden_times_alpha(straight >> 8 * i & 255, straight >> 24)
                   << 8 * i;
    return product;
}

bool golden_packed_start(golden_packed *picture, golden_pool *pool, int32_t width, int32_t height) {
    picture->width = width;
    picture->height = height;
    picture->rows = golden_pool_take(pool, (uint64_t)height * sizeof *picture->rows);
    picture->table =
        golden_pool_take(pool, (uint64_t)golden_packed_npieces(picture) * sizeof *picture->table);
    return !pool->failed;
}

_Static_assert(GOLDEN_PIECE_NBYTES == 128, "golden_equal128 compares pieces");

/* Where rows were inserted or removed, the other picture had this piece some rows further up. */
static void golden_packed_seek_lag(golden_packed *picture, const golden_packed *other, int32_t y,
                                   size_t column) {
    for (int32_t lag = GOLDEN_MAX(y - other->height + 1, 1); lag <= GOLDEN_MIN(y, GOLDEN_LAG_MAX);
         lag++) {
        const uint8_t *piece = other->rows[y - lag][column];
        if (golden_load64(piece) == golden_load64(picture->table[column]) &&
            golden_equal128(piece, picture->table[column])) {
            picture->lag = lag;
            return;
        }
    }
}

bool golden_packed_add(golden_packed *picture, golden_pool *pool, int32_t y, const uint8_t *rgba,
                       golden_packed_row like, const golden_packed *other) {
    const size_t npieces = (size_t)golden_packed_npieces(picture);
    const size_t row_nbytes = (size_t)picture->width * 4;
    const golden_packed_row above = y ? picture->rows[y - 1] : NULL;
    const golden_packed_row lagging = other && picture->lag && y - picture->lag < other->height
                                          ? other->rows[y - picture->lag]
                                          : NULL;
    const uint8_t **table = picture->table;
    uint8_t last[GOLDEN_PIECE_NBYTES] = {0};
    memcpy(last, rgba + (npieces - 1) * sizeof last, row_nbytes - (npieces - 1) * sizeof last);
    bool as_above = above != NULL;
    size_t nlagging = 0, ncopied = 0, witness = 0;
    for (size_t i = 0; i < npieces; i++) {
        const uint8_t *piece = i + 1 < npieces ? rgba + i * GOLDEN_PIECE_NBYTES : last;
        if (above && golden_equal128(piece, above[i])) {
            table[i] = above[i];
            continue;
        }
        as_above = false;
        if (lagging && golden_equal128(piece, lagging[i])) {
            table[i] = lagging[i];
            nlagging++;
        } else if (like && (!above || like[i] != above[i]) && golden_equal128(piece, like[i])) {
            table[i] = like[i];
        } else if (i && golden_equal128(piece, table[i - 1])) {
            table[i] = table[i - 1];
        } else {
            uint8_t *copy = golden_pool_take(pool, GOLDEN_PIECE_NBYTES);
            if (!copy)
                return false;
            table[i] = memcpy(copy, piece, GOLDEN_PIECE_NBYTES);
            witness = ncopied++ && i > npieces / 2 ? witness : i;
        }
    }
    if (other && ncopied > nlagging + 1 && y % GOLDEN_LAG_EVERY == 0) {
        picture->lag = 0;
        golden_packed_seek_lag(picture, other, y, witness);
    }
    if (as_above) {
        picture->rows[y] = above;
        return true;
    }
    void *copy = golden_pool_take(pool, npieces * sizeof *table);
    if (copy)
        picture->rows[y] = memcpy(copy, table, npieces * sizeof *table);
    return copy != NULL;
}

#endif
