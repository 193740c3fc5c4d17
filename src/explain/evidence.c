/* Watching a comparison, and keeping what its explanation will need. */
#include "explain/evidence.h"

#ifndef GOLDEN_NO_EXPLAIN

static void golden_evidence_start(golden_evidence *evidence, const golden_row *row) {
    const golden_size a = row->sources[0]->size, b = row->sources[1]->size;
    golden_pool *pool = &evidence->pool;
    evidence->same_size = a.width == b.width && a.height == b.height;
    evidence->premultiplied |=
        row->sources[0]->layout.premultiplied || row->sources[1]->layout.premultiplied;
    evidence->ignore_invisible |= evidence->premultiplied;
    evidence->space = golden_pool_take(pool, (uint64_t)GOLDEN_MAX(a.width, b.width) * 8);
    golden_packed_start(&evidence->expected, pool, (int32_t)a.width, (int32_t)a.height);
    golden_packed_start(&evidence->actual, pool, (int32_t)b.width, (int32_t)b.height);
    if (!evidence->same_size)
        return;
    evidence->changed.rows = golden_pool_take(pool, (uint64_t)a.height * sizeof(uint64_t *));
    evidence->masked.rows = golden_pool_take(pool, (uint64_t)a.height * sizeof(uint64_t *));
    golden_map_start(&evidence->map, a);
}

/* One side's row as it is kept. */
static const uint8_t *golden_evidence_expand(const golden_evidence *evidence, const golden_row *row,
                                             size_t side) {
    const golden_layout *layout = &row->sources[side]->layout;
    const size_t width = row->sources[side]->size.width;
    const bool covered = side && row->masked && evidence->same_size;
    uint8_t *space = evidence->space;
    const bool wide = golden_layout_is_wide(layout);
    if (!wide && !evidence->ignore_invisible && !covered)
        return !side && row->rgba
                   ? row->rgba
                   : golden_expand(layout, row->pixels[side], (uint32_t)width, space);
    golden_expand_straight(layout, row->pixels[side], (uint32_t)width, space);
    for (size_t i = 0; wide && i < 4 * width; i++)
        space[i] = (uint8_t)((golden_load16(space + 2 * i) + 128) / 257);
    for (size_t x = 0; evidence->ignore_invisible && x < width; x++)
        if (space[4 * x + 3] == 0)
            memset(space + 4 * x, 0, 3);
    const golden_packed_row under = covered ? evidence->expected.rows[row->y] : NULL;
    for (size_t x = 0; under && x < width; x++)
        if (row->masked[x])
            memcpy(space + 4 * x, under[x / GOLDEN_PIECE_WIDTH] + x % GOLDEN_PIECE_WIDTH * 4, 4);
    return space;
}

/* Counts 64 pixels, from `left` on, in the cells that they lie in. */
static void golden_evidence_count(golden_map *map, golden_map_cell *cells, uint32_t left,
                                  uint64_t bits, uint64_t strays, bool masked) {
    golden_map_cell *cell = cells + left / map->cell.width;
    for (uint32_t end = map->cell.width - left % map->cell.width; bits;
         end += map->cell.width, cell++) {
        const uint64_t own = end < 64 ? bits & (((uint64_t)1 << end) - 1) : bits;
        *(masked ? &cell->masked : &cell->differing) += golden_count_bits(own);
        cell->strays += golden_count_bits(own & strays);
        bits ^= own;
    }
}

/* A row of a bitmap, with a bit for each byte that is not 0. Those pixels are marked on the map,
 * and counted in the histogram unless they are a mask's. */
static uint64_t *golden_evidence_mark(golden_evidence *evidence, uint32_t y, const uint8_t *row,
                                      bool masked) {
    const uint32_t width = (uint32_t)evidence->expected.width;
    uint64_t *words = row ? golden_pool_take(&evidence->pool, (width + 63) / 64 * 8) : NULL;
    if (!words)
        return NULL;
    golden_map_cell *cells = evidence->map.cells[y / evidence->map.cell.height];
    uint64_t *histogram = evidence->histogram;
    uint8_t last[64] = {0};
    memcpy(last, row + width / 64 * 64, width % 64);
    for (uint32_t left = 0; left < width; left += 64) {
        const uint8_t *bytes = width - left < 64 ? last : row + left;
        uint64_t bits = words[left / 64] = golden_bits_above(bytes, 0);
        if (!bits)
            continue;
        golden_evidence_count(&evidence->map, cells, left, bits,
                              masked ? 0 : golden_bits_above(bytes, evidence->tolerance), masked);
        if (masked)
            continue;
        /* Within a recoloured fill, all are alike and are counted at once. */
        if (bits == UINT64_MAX && memcmp(bytes, bytes + 1, 63) == 0)
            histogram[bytes[0]] += 64;
        else
            for (; bits; bits &= bits - 1)
                histogram[bytes[golden_lowest_bit(bits)]]++;
    }
    return words;
}

golden_status golden_evidence_observe(void *context, const golden_row *row, golden_error *error) {
    golden_evidence *evidence = context;
    golden_packed *expected = &evidence->expected, *actual = &evidence->actual;
    golden_pool *pool = &evidence->pool;
    const int32_t y = (int32_t)row->y;
    (void)error;
    if (y == 0)
        golden_evidence_start(evidence, row);
    const bool may_lag = expected->width == actual->width && (row->deltas || !evidence->same_size);
    if (!pool->failed && row->pixels[0])
        golden_packed_add(expected, pool, y, golden_evidence_expand(evidence, row, 0), NULL,
                          may_lag ? actual : NULL);
    if (pool->failed || !row->pixels[1])
        return GOLDEN_OK;
    const golden_packed_row like =
        row->pixels[0] && expected->width == actual->width ? expected->rows[y] : NULL;
    if (like && row->equal)
        actual->rows[y] = like;
    else
        golden_packed_add(actual, pool, y, golden_evidence_expand(evidence, row, 1), like,
                          may_lag ? expected : NULL);
    if (evidence->same_size) {
        evidence->changed.rows[y] = golden_evidence_mark(evidence, row->y, row->deltas, false);
        evidence->masked.rows[y] = golden_evidence_mark(evidence, row->y, row->masked, true);
    }
    return GOLDEN_OK;
}

#endif
