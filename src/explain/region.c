/* Regions: the picture is cut into cells, and changed cells within reach of each other are one. */
#include "explain/evidence.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_REGION_CELL 8 /* a byte of the bitmap */
#define GOLDEN_REGION_REACH_MAX 4

typedef struct golden_region_grid {
    uint8_t *cells; /* 1 for a cell with a differing pixel; 0 once a region has the cell */
    size_t *pending;
    uint32_t ncolumns, nrows, reach;
} golden_region_grid;

/* Widens a box, held as its two corners, to the differing pixels of a cell, and counts them. */
static uint64_t golden_region_widen(const golden_evidence *evidence, uint32_t column, uint32_t row,
                                    uint32_t low[2], uint32_t high[2]) {
    const uint32_t x = column * GOLDEN_REGION_CELL, top = row * GOLDEN_REGION_CELL;
    const uint32_t end = GOLDEN_MIN(top + GOLDEN_REGION_CELL, (uint32_t)evidence->expected.height);
    uint64_t bits = 0, columns = 0; /* a byte for each row, and all those bytes in one */
    for (uint32_t y = top; y < end; y++) {
        const uint64_t *words = evidence->changed.rows[y];
        const uint64_t byte = words ? words[x / 64] >> x % 64 & 0xff : 0;
        bits |= byte << 8 * (y - top);
        columns |= byte;
    }
    low[0] = GOLDEN_MIN(low[0], x + golden_lowest_bit(columns));
    high[0] = GOLDEN_MAX(high[0], x + golden_highest_bit(columns));
    low[1] = GOLDEN_MIN(low[1], top + golden_lowest_bit(bits) / 8);
    high[1] = GOLDEN_MAX(high[1], top + golden_highest_bit(bits) / 8);
    return golden_count_bits(bits);
}

static golden_region golden_region_flood(const golden_evidence *evidence, golden_region_grid *grid,
                                         size_t seed) {
    uint32_t low[2] = {UINT32_MAX, UINT32_MAX}, high[2] = {0, 0};
    uint64_t differing = 0;
    size_t npending = 0;
    grid->cells[seed] = 0;
    grid->pending[npending++] = seed;
    while (npending) {
        const size_t cell = grid->pending[--npending];
        const uint32_t column = (uint32_t)(cell % grid->ncolumns);
        const uint32_t row = (uint32_t)(cell / grid->ncolumns);
        const uint32_t left = column - GOLDEN_MIN(column, grid->reach);
        const uint32_t right = GOLDEN_MIN(column + grid->reach, grid->ncolumns - 1);
        const uint32_t bottom = GOLDEN_MIN(row + grid->reach, grid->nrows - 1);
        differing += golden_region_widen(evidence, column, row, low, high);
        for (uint32_t y = row - GOLDEN_MIN(row, grid->reach); y <= bottom; y++) {
            for (uint32_t x = left; x <= right; x++) {
                const size_t other = (size_t)y * grid->ncolumns + x;
                if (grid->cells[other] == 0)
                    continue;
                grid->cells[other] = 0;
                grid->pending[npending++] = other;
            }
        }
    }
    return (golden_region){{low[0], low[1], high[0] - low[0] + 1, high[1] - low[1] + 1}, differing};
}

/* Of equal regions, the one that was found first stays first. */
static void golden_region_rank(golden_explanation *explanation, golden_region region) {
    size_t at = explanation->nregions;
    explanation->total_regions++;
    explanation->nregions = GOLDEN_MIN(at + 1, GOLDEN_REGIONS_MAX);
    for (; at > 0 && explanation->regions[at - 1].differing < region.differing; at--)
        if (at < GOLDEN_REGIONS_MAX)
            explanation->regions[at] = explanation->regions[at - 1];
    if (at < GOLDEN_REGIONS_MAX)
        explanation->regions[at] = region;
}

void golden_find_regions(const golden_evidence *evidence, golden_pool *pool,
                         golden_explanation *explanation) {
    const uint32_t width = (uint32_t)evidence->expected.width,
                   height = (uint32_t)evidence->expected.height;
    /* Larger pictures tend to have larger type, with wider gaps between its words. */
    golden_region_grid grid = {
        .ncolumns = (width + GOLDEN_REGION_CELL - 1) / GOLDEN_REGION_CELL,
        .nrows = (height + GOLDEN_REGION_CELL - 1) / GOLDEN_REGION_CELL,
        .reach = GOLDEN_MIN(1 + GOLDEN_MIN(width, height) / 1000, GOLDEN_REGION_REACH_MAX)};
    const uint64_t ncells = (uint64_t)grid.ncolumns * grid.nrows;
    const golden_rect box = evidence->result->box;
    grid.cells = golden_pool_borrow(pool, ncells, 1);
    size_t nchanged = 0;
    for (uint32_t top = box.y / GOLDEN_REGION_CELL * GOLDEN_REGION_CELL;
         grid.cells && top < box.y + box.height; top += GOLDEN_REGION_CELL) {
        uint8_t *cells = grid.cells + (size_t)(top / GOLDEN_REGION_CELL) * grid.ncolumns;
        for (uint32_t x = box.x / 64 * 64; x < box.x + box.width; x += 64) {
            uint64_t bits = 0;
            for (uint32_t y = top; y < GOLDEN_MIN(top + GOLDEN_REGION_CELL, height); y++)
                bits |= evidence->changed.rows[y] ? evidence->changed.rows[y][x / 64] : 0;
            for (uint8_t *cell = cells + x / GOLDEN_REGION_CELL; bits; bits >>= GOLDEN_REGION_CELL)
                nchanged += *cell++ = (bits & 0xff) != 0;
        }
    }
    grid.pending = golden_pool_borrow(pool, nchanged, sizeof *grid.pending);
    for (uint8_t *at = grid.cells;
         at && grid.pending &&
         (at = memchr(at, 1, (size_t)ncells - (size_t)(at - grid.cells))) != NULL;)
        golden_region_rank(explanation,
                           golden_region_flood(evidence, &grid, (size_t)(at - grid.cells)));
    golden_release(pool->allocator, grid.cells);
    golden_release(pool->allocator, grid.pending);
}

#endif
