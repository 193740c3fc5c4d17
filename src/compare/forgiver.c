/* Holds rows back for the antialiasing rule, and finds the tiles in which it has work to do. */
#include "compare/forgiver.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "kernels/delta.h"

/* Differences are looked for in groups of this many columns. */
#define GOLDEN_GROUP_WIDTH 8
#define GOLDEN_TILE_GROUPS (GOLDEN_TILE_WIDTH / GOLDEN_GROUP_WIDTH)

enum {
    GOLDEN_HELD_EXPECTED,
    GOLDEN_HELD_ACTUAL,
    GOLDEN_HELD_DELTAS,
    GOLDEN_HELD_FORGIVEN,
    GOLDEN_HELD_MASKED,
    GOLDEN_HELD_PARTS
};

struct golden_forgiver {
    golden_size size;
    uint8_t tolerance;
    /* Each part of a row has a ring of its own, so that one which is not needed is not touched. */
    uint8_t *rings[GOLDEN_HELD_PARTS];
    size_t strides[GOLDEN_HELD_PARTS];
    uint32_t ncopies[2]; /* of each side's pixels */
    golden_held_row rows[GOLDEN_PATCH_HEIGHT];
    uint32_t top;          /* of the strip of tiles that is being worked on */
    uint8_t *deltas;       /* of the row that was taken last */
    golden_patch *patches; /* one for each thread */
};

static size_t golden_whole_lines(size_t nbytes) {
    return (nbytes + 63) / 64 * 64;
}

golden_forgiver *golden_forgiver_new(const golden_source *expected, const golden_source *actual,
                                     const golden_options *options) {
    const size_t width = golden_whole_lines(expected->size.width);
    const size_t nrows = GOLDEN_MIN(expected->size.height, GOLDEN_PATCH_HEIGHT);
    /* Kernels read a little past a row of pixels. */
    const size_t strides[GOLDEN_HELD_PARTS] = {
        golden_whole_lines(expected->row_nbytes + 4), golden_whole_lines(actual->row_nbytes + 4),
        width, width, options->nmasks || options->mask_image ? width : 0};
    uint64_t nbytes = sizeof(golden_forgiver) + 64 + width + 2 * sizeof(golden_patch);
    for (size_t part = 0; part < GOLDEN_HELD_PARTS; part++)
        nbytes += (uint64_t)strides[part] * nrows;
    golden_forgiver *forgiver = golden_allocate(options->allocator, nbytes, 1);
    if (!forgiver)
        return NULL;
    uint8_t *next = (uint8_t *)(forgiver + 1);
    next += (0 - (uintptr_t)next) % 64;
    *forgiver =
        (golden_forgiver){.size = expected->size, .tolerance = (uint8_t)options->limits.tolerance};
    forgiver->deltas = next;
    next += width;
    for (size_t part = 0; part < GOLDEN_HELD_PARTS; part++) {
        forgiver->rings[part] = next;
        forgiver->strides[part] = strides[part];
        next += strides[part] * nrows;
    }
    forgiver->patches = (golden_patch *)(void *)next;
    return forgiver;
}

static uint8_t *golden_forgiver_slot(const golden_forgiver *forgiver, size_t part, uint32_t y) {
    return forgiver->rings[part] + y % GOLDEN_PATCH_HEIGHT * forgiver->strides[part];
}

static uint8_t *golden_forgiver_reclaim(const golden_forgiver *forgiver, size_t part, uint32_t y) {
    return golden_reclaim(golden_forgiver_slot(forgiver, part, y), forgiver->strides[part]);
}

/* Many rows are like the one above, and comparing costs less than copying: they share its copy. */
static const uint8_t *golden_forgiver_keep(golden_forgiver *forgiver, const golden_row *row,
                                           size_t side) {
    const size_t nbytes = row->sources[side]->row_nbytes;
    uint32_t *ncopies = &forgiver->ncopies[side];
    if (*ncopies == 0 || !golden_rows_equal(golden_forgiver_slot(forgiver, side, *ncopies - 1),
                                            row->pixels[side], nbytes))
        memcpy(golden_forgiver_reclaim(forgiver, side, (*ncopies)++), row->pixels[side], nbytes);
    return golden_forgiver_slot(forgiver, side, *ncopies - 1);
}

void golden_forgiver_put(golden_forgiver *forgiver, const golden_row *row) {
    const uint32_t y = row->y;
    golden_held_row *held = &forgiver->rows[y % GOLDEN_PATCH_HEIGHT];
    *held = (golden_held_row){.row = *row};
    held->row.pixels[0] = golden_forgiver_keep(forgiver, row, 0);
    held->row.pixels[1] = row->equal ? held->row.pixels[0] : golden_forgiver_keep(forgiver, row, 1);
    if (row->masked)
        held->row.masked = memcpy(golden_forgiver_slot(forgiver, GOLDEN_HELD_MASKED, y),
                                  row->masked, forgiver->size.width);
    if (!row->deltas)
        return;
    /* The zeros that follow the deltas come with them. */
    const size_t nbytes = forgiver->strides[GOLDEN_HELD_DELTAS];
    held->row.deltas =
        memcpy(golden_forgiver_reclaim(forgiver, GOLDEN_HELD_DELTAS, y), row->deltas, nbytes);
    held->row.forgiven = held->forgiven =
        memset(golden_forgiver_reclaim(forgiver, GOLDEN_HELD_FORGIVEN, y), 0, nbytes);
}

/* Sets of rows are bits, and bit 0 is the first row that the strip's ink is summed over. */
typedef struct golden_group {
    uint64_t differing, strays;
} golden_group;

_Static_assert(GOLDEN_PATCH_HEIGHT + GOLDEN_INK_REACH <= 64, "a set must hold a patch's rows");
_Static_assert(GOLDEN_INK_REACH == 7, "strays reach 1 + 2 + 4 rows, and only the next group");

/* Adding 255 - tolerance to a byte carries just when it is above the tolerance. */
static bool golden_word_has_stray(uint64_t deltas, uint8_t tolerance) {
    const uint64_t ones = UINT64_MAX / UINT16_MAX, room = (255U - tolerance) * ones;
    return (((deltas & 255 * ones) + room) | ((deltas >> 8 & 255 * ones) + room)) & 256 * ones;
}

/* Fills in the groups from column `left` on, with one more on each side. */
static void golden_forgiver_survey(const golden_forgiver *forgiver, uint32_t left,
                                   golden_group groups[1 + GOLDEN_TILE_GROUPS + 1]) {
    const uint32_t top = forgiver->top;
    const uint32_t bottom =
        GOLDEN_MIN(top + GOLDEN_TILE_HEIGHT + GOLDEN_INK_REACH, forgiver->size.height);
    const size_t end = GOLDEN_MIN(left + GOLDEN_TILE_WIDTH + 1, forgiver->size.width);
    for (uint32_t y = top - GOLDEN_MIN(top, GOLDEN_INK_REACH); y < bottom; y++) {
        const uint8_t *deltas = forgiver->rows[y % GOLDEN_PATCH_HEIGHT].row.deltas;
        const uint64_t bit = UINT64_C(1) << (y + GOLDEN_INK_REACH - top);
        golden_group *group = groups + (left == 0);
        for (size_t x = left - GOLDEN_MIN(left, GOLDEN_GROUP_WIDTH); deltas && x < end;
             x += GOLDEN_GROUP_WIDTH, group++) {
            const uint64_t word = golden_load64(deltas + x);
            if (word) {
                group->differing |= bit;
                group->strays |= golden_word_has_stray(word, forgiver->tolerance) ? bit : 0;
            }
        }
    }
}

/* Applies the rule from the first of these rows to the last, and returns all of those. */
static uint64_t golden_forgiver_run_tile(const golden_forgiver *forgiver, golden_patch *patch,
                                         golden_rect tile, uint64_t rows, uint32_t reach) {
    uint32_t first = 0;
    for (; rows % 2 == 0; rows /= 2)
        first++;
    for (tile.height = 0; rows; rows /= 2)
        tile.height++;
    tile.y = forgiver->top + first - GOLDEN_INK_REACH;
    golden_forgive_tile(patch, forgiver->rows, tile, reach, forgiver->tolerance);
    return ((UINT64_C(1) << tile.height) - 1) << first;
}

/* Does one tile's width of the strip. Differences near a stray need sums of ink, with their wide
 * margins, so they are gathered into large tiles. The others are often scattered, as rounding
 * leaves them, and get small ones. */
static void golden_forgiver_run_part(void *context, uint32_t part, unsigned thread) {
    const golden_forgiver *forgiver = context;
    golden_patch *patch = &forgiver->patches[thread];
    const uint32_t left = part * GOLDEN_TILE_WIDTH;
    golden_group groups[1 + GOLDEN_TILE_GROUPS + 1] = {{0}};
    golden_forgiver_survey(forgiver, left, groups);
    uint64_t undone[GOLDEN_TILE_GROUPS], inked[GOLDEN_TILE_GROUPS];
    for (size_t i = 0; i < GOLDEN_TILE_GROUPS; i++) {
        uint64_t reached = groups[i].strays | groups[i + 1].strays | groups[i + 2].strays;
        for (unsigned shift = 1; shift <= 4; shift *= 2)
            reached |= reached << shift | reached >> shift;
        undone[i] = groups[i + 1].differing & ((UINT64_C(1) << GOLDEN_TILE_HEIGHT) - 1)
                                                  << GOLDEN_INK_REACH;
        inked[i] = undone[i] & reached;
    }
    for (uint32_t first = 0, end = 1; first < GOLDEN_TILE_GROUPS; first = end++) {
        uint64_t rows = inked[first];
        /* A gap of two groups costs no more than the margins of another tile. */
        for (uint32_t next = end; rows && next < GOLDEN_TILE_GROUPS && next <= end + 2; next++) {
            rows |= inked[next];
            end = inked[next] ? next + 1 : end;
        }
        const golden_rect tile = {.x = left + first * GOLDEN_GROUP_WIDTH,
                                  .width = (end - first) * GOLDEN_GROUP_WIDTH};
        rows = rows ? golden_forgiver_run_tile(forgiver, patch, tile, rows, GOLDEN_INK_REACH) : 0;
        for (uint32_t i = first; i < end; i++)
            undone[i] &= ~rows;
    }
    for (uint32_t i = 0; i < GOLDEN_TILE_GROUPS; i++) {
        const golden_rect tile = {.x = left + i * GOLDEN_GROUP_WIDTH, .width = GOLDEN_GROUP_WIDTH};
        /* Adding the lowest bit to a set clears its first run of rows. */
        for (uint64_t rows = undone[i]; rows;)
            rows &= ~golden_forgiver_run_tile(forgiver, patch, tile,
                                              rows & ~(rows + (rows & (0 - rows))), 0);
    }
}

golden_row golden_forgiver_take(golden_forgiver *forgiver, golden_helper *helper, uint32_t y,
                                uint64_t *count) {
    const golden_size size = forgiver->size;
    golden_row row = forgiver->rows[y % GOLDEN_PATCH_HEIGHT].row;
    if (y % GOLDEN_TILE_HEIGHT == 0) {
        bool differs = false;
        for (uint32_t i = y; i < GOLDEN_MIN(y + GOLDEN_TILE_HEIGHT, size.height); i++)
            differs |= forgiver->rows[i % GOLDEN_PATCH_HEIGHT].row.deltas != NULL;
        forgiver->top = y;
        if (differs)
            golden_helper_share(helper, golden_forgiver_run_part, forgiver,
                                (size.width - 1) / GOLDEN_TILE_WIDTH + 1);
    }
    if (!row.deltas)
        return row;
    /* The row's own deltas stay as they are, since the strip below sums their ink. */
    const size_t nbytes = forgiver->strides[GOLDEN_HELD_DELTAS];
    const golden_tally tally = golden_tally_bytes(row.forgiven, nbytes, 0);
    uint8_t *deltas = forgiver->deltas;
    memcpy(deltas, row.deltas, nbytes);
    for (size_t x = tally.first / 8 * 8; x < tally.end; x += 8)
        golden_store64(deltas + x,
                       golden_load64(deltas + x) & ~(golden_load64(row.forgiven + x) * 255));
    *count += tally.nonzero;
    row.deltas = deltas;
    return row;
}
