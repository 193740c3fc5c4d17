/* Watching a comparison, and keeping what its explanation will need. */
#include "explain/evidence.h"

#ifndef GOLDEN_NO_EXPLAIN

int32_t golden_bits_next(const uint64_t *row, int32_t x, int32_t width, bool set) {
    for (; x < width; x = (x | 63) + 1) {
        const uint64_t bits = (set ? row[x / 64] : ~row[x / 64]) >> x % 64;
        if (bits)
            return GOLDEN_MIN(x + (int32_t)golden_lowest_bit(bits), width);
    }
    return width;
}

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
        return golden_expand(layout, row->pixels[side], (uint32_t)width, space);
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

/* A row of a bitmap, with a bit for each byte that is not 0. Those pixels are marked on the map,
 * and counted in the histogram unless they are a mask's. */
static uint64_t *golden_evidence_mark(golden_evidence *evidence, uint32_t y, const uint8_t *bytes,
                                      bool masked) {
    const uint32_t width = (uint32_t)evidence->expected.width;
    uint64_t *words = bytes ? golden_pool_take(&evidence->pool, (width + 63) / 64 * 8) : NULL;
    if (!words)
        return NULL;
    golden_map *map = &evidence->map;
    golden_map_cell *cell = map->cells[y / map->cell.height];
    uint32_t cell_end = map->cell.width;
    memset(words, 0, (size_t)(width + 63) / 64 * 8);
    for (uint32_t left = 0; left < width; left += 8) {
        uint64_t eight = 0;
        if (width - left >= 8)
            eight = golden_load_le64(bytes + left);
        for (uint32_t x = left; width - left < 8 && x < width; x++)
            eight |= (uint64_t)bytes[x] << 8 * (x - left);
        if (eight == 0)
            continue;
        /* The top bit of each byte that is not 0; the product gathers those into one byte. */
        const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
        uint64_t tops = (((eight & low) + low) | eight) & ~low;
        words[left / 64] |= (tops * UINT64_C(0x0002040810204081) >> 56) << left % 64;
        /* Within a recoloured fill, all eight are alike and are counted at once. */
        const bool alike = eight == (eight << 8 | eight >> 56) && left + 8 <= cell_end;
        const unsigned count = alike ? 8 : 1;
        for (tops &= alike ? 0x80 : UINT64_MAX; tops; tops &= tops - 1) {
            const uint32_t x = left + golden_lowest_bit(tops) / 8;
            for (; x >= cell_end; cell_end += map->cell.width)
                cell++;
            if (masked) {
                cell->masked += count;
                continue;
            }
            evidence->histogram[bytes[x]] += count;
            cell->differing += count;
            cell->strays += bytes[x] > evidence->tolerance ? count : 0;
        }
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
    if (!pool->failed && row->pixels[0])
        golden_packed_add(expected, pool, y, golden_evidence_expand(evidence, row, 0), NULL);
    if (pool->failed || !row->pixels[1])
        return GOLDEN_OK;
    const golden_packed_row like =
        row->pixels[0] && expected->width == actual->width ? expected->rows[y] : NULL;
    if (like && row->equal)
        actual->rows[y] = like;
    else
        golden_packed_add(actual, pool, y, golden_evidence_expand(evidence, row, 1), like);
    if (evidence->same_size) {
        evidence->changed.rows[y] = golden_evidence_mark(evidence, row->y, row->deltas, false);
        evidence->masked.rows[y] = golden_evidence_mark(evidence, row->y, row->masked, true);
    }
    return GOLDEN_OK;
}

#endif
