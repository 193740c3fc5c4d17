/* Regions: the picture is cut into cells, and changed cells within reach of each other are one. */
#include "explain/region.h"
#include "base/memory.h"

#define GOLDEN_REGION_CELL 8 /* a byte of the bitmap */
#define GOLDEN_REGION_REACH_MAX 4

typedef struct golden_region_grid {
    uint8_t *counts; /* differing pixels in each cell; 0 once a region has the cell */
    size_t *pending;
    uint32_t ncolumns, nrows, reach;
} golden_region_grid;

/* Widens a box, held as its two corners, to the differing pixels of a cell. */
static void golden_region_widen(const golden_evidence *evidence, uint32_t column, uint32_t row,
                                uint32_t low[2], uint32_t high[2]) {
    const uint32_t x = column * GOLDEN_REGION_CELL, top = row * GOLDEN_REGION_CELL;
    const uint32_t end = GOLDEN_MIN(top + GOLDEN_REGION_CELL, evidence->expected.height);
    for (uint32_t y = top; y < end; y++) {
        const uint64_t bits = golden_bitmap_row(&evidence->changed, y)[x / 64] >> x % 64 & 0xff;
        if (bits == 0)
            continue;
        low[0] = GOLDEN_MIN(low[0], x + golden_lowest_bit(bits));
        high[0] = GOLDEN_MAX(high[0], x + golden_highest_bit(bits));
        low[1] = GOLDEN_MIN(low[1], y);
        high[1] = GOLDEN_MAX(high[1], y);
    }
}

static golden_region golden_region_flood(const golden_evidence *evidence, golden_region_grid *grid,
                                         size_t seed) {
    uint32_t low[2] = {UINT32_MAX, UINT32_MAX}, high[2] = {0, 0};
    uint64_t differing = grid->counts[seed];
    size_t npending = 0;
    grid->counts[seed] = 0;
    grid->pending[npending++] = seed;
    while (npending) {
        const size_t cell = grid->pending[--npending];
        const uint32_t column = (uint32_t)(cell % grid->ncolumns);
        const uint32_t row = (uint32_t)(cell / grid->ncolumns);
        const uint32_t left = column - GOLDEN_MIN(column, grid->reach);
        const uint32_t right = GOLDEN_MIN(column + grid->reach, grid->ncolumns - 1);
        const uint32_t bottom = GOLDEN_MIN(row + grid->reach, grid->nrows - 1);
        golden_region_widen(evidence, column, row, low, high);
        for (uint32_t y = row - GOLDEN_MIN(row, grid->reach); y <= bottom; y++) {
            for (uint32_t x = left; x <= right; x++) {
                const size_t other = (size_t)y * grid->ncolumns + x;
                if (grid->counts[other] == 0)
                    continue;
                differing += grid->counts[other];
                grid->counts[other] = 0;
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

bool golden_find_regions(const golden_evidence *evidence, golden_explanation *explanation) {
    const uint32_t width = evidence->expected.width, height = evidence->expected.height;
    /* Larger pictures tend to have larger type, with wider gaps between its words. */
    golden_region_grid grid = {
        .ncolumns = (width + GOLDEN_REGION_CELL - 1) / GOLDEN_REGION_CELL,
        .nrows = (height + GOLDEN_REGION_CELL - 1) / GOLDEN_REGION_CELL,
        .reach = GOLDEN_MIN(1 + GOLDEN_MIN(width, height) / 1000, GOLDEN_REGION_REACH_MAX)};
    const uint64_t ncells = (uint64_t)grid.ncolumns * grid.nrows;
    grid.counts = golden_allocate_zeroed(evidence->allocator, ncells, 1);
    grid.pending = golden_allocate(
        evidence->allocator, GOLDEN_MIN(ncells, evidence->result.differing), sizeof *grid.pending);
    const bool allocated = grid.counts && grid.pending;
    if (allocated) {
        for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);)
            grid.counts[(size_t)(at.y / GOLDEN_REGION_CELL) * grid.ncolumns +
                        at.x / GOLDEN_REGION_CELL]++;
        for (size_t cell = 0; cell < ncells; cell++)
            if (grid.counts[cell])
                golden_region_rank(explanation, golden_region_flood(evidence, &grid, cell));
    }
    golden_release(evidence->allocator, grid.counts);
    golden_release(evidence->allocator, grid.pending);
    return allocated;
}
