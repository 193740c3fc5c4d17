/* Holds rows back for the antialiasing rule, and finds the tiles in which it has work to do. */
#include "compare/forgiver.h"
#include "base/bytes.h"
#include "base/memory.h"

/* Differences are looked for in groups of this many columns. */
#define GOLDEN_GROUP_WIDTH 8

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
    uint32_t *groups; /* a bit for each row of the strip in which the group has a difference */
    golden_held_row rows[GOLDEN_PATCH_HEIGHT];
    golden_patch *patch;
};

_Static_assert(GOLDEN_TILE_HEIGHT <= 32, "a group has a bit for each row");

static size_t golden_whole_lines(size_t nbytes) {
    return (nbytes + 63) / 64 * 64;
}

golden_forgiver *golden_forgiver_new(const golden_source *expected, const golden_source *actual,
                                     const golden_options *options) {
    const size_t width = golden_whole_lines(expected->size.width);
    const size_t nrows = GOLDEN_MIN(expected->size.height, GOLDEN_PATCH_HEIGHT);
    const size_t strides[GOLDEN_HELD_PARTS] = {golden_whole_lines(expected->row_nbytes),
                                               golden_whole_lines(actual->row_nbytes), width, width,
                                               options->nmasks || options->mask_image ? width : 0};
    const size_t groups_nbytes = golden_whole_lines(width / GOLDEN_GROUP_WIDTH * sizeof(uint32_t));
    uint64_t nbytes = sizeof(golden_forgiver) + 64 + groups_nbytes + sizeof(golden_patch);
    for (size_t part = 0; part < GOLDEN_HELD_PARTS; part++)
        nbytes += (uint64_t)strides[part] * nrows;
    golden_forgiver *forgiver = golden_allocate(options->allocator, nbytes, 1);
    if (!forgiver)
        return NULL;
    uint8_t *next = (uint8_t *)(forgiver + 1);
    next += (0 - (uintptr_t)next) % 64;
    forgiver->size = expected->size;
    forgiver->tolerance = (uint8_t)options->limits.tolerance;
    forgiver->groups = (uint32_t *)(void *)next;
    next += groups_nbytes;
    for (size_t part = 0; part < GOLDEN_HELD_PARTS; part++) {
        forgiver->rings[part] = next;
        forgiver->strides[part] = strides[part];
        next += strides[part] * nrows;
    }
    forgiver->patch = (golden_patch *)(void *)next;
    return forgiver;
}

static uint8_t *golden_forgiver_slot(const golden_forgiver *forgiver, size_t part, uint32_t y) {
    return forgiver->rings[part] + y % GOLDEN_PATCH_HEIGHT * forgiver->strides[part];
}

void golden_forgiver_put(golden_forgiver *forgiver, const golden_row *row) {
    const uint32_t y = row->y;
    golden_held_row *held = &forgiver->rows[y % GOLDEN_PATCH_HEIGHT];
    *held = (golden_held_row){.row = *row};
    for (size_t side = 0; side < 2; side++)
        held->row.pixels[side] = side == 1 && row->equal
                                     ? held->row.pixels[0]
                                     : memcpy(golden_forgiver_slot(forgiver, side, y),
                                              row->pixels[side], row->sources[side]->row_nbytes);
    if (row->masked)
        held->row.masked = memcpy(golden_forgiver_slot(forgiver, GOLDEN_HELD_MASKED, y),
                                  row->masked, forgiver->size.width);
    if (!row->deltas)
        return;
    /* The zeros that follow the deltas come with them. */
    const size_t nbytes = forgiver->strides[GOLDEN_HELD_DELTAS];
    held->row.deltas = held->deltas =
        memcpy(golden_forgiver_slot(forgiver, GOLDEN_HELD_DELTAS, y), row->deltas, nbytes);
    held->row.forgiven = held->forgiven =
        memset(golden_forgiver_slot(forgiver, GOLDEN_HELD_FORGIVEN, y), 0, nbytes);
}

/* Fills in the groups for the strip of tiles that begins at row `top`. False if no row differs. */
static bool golden_forgiver_survey(golden_forgiver *forgiver, uint32_t top, size_t ngroups) {
    uint32_t *groups = forgiver->groups;
    bool any = false;
    for (uint32_t i = 0; i < GOLDEN_MIN(GOLDEN_TILE_HEIGHT, forgiver->size.height - top); i++) {
        const uint8_t *deltas = forgiver->rows[(top + i) % GOLDEN_PATCH_HEIGHT].deltas;
        if (!deltas)
            continue;
        if (!any)
            memset(groups, 0, ngroups * sizeof *groups);
        any = true;
        for (size_t group = 0; group < ngroups; group++)
            if (golden_load64(deltas + group * GOLDEN_GROUP_WIDTH))
                groups[group] |= UINT32_C(1) << i;
    }
    return any;
}

/* A tile is a run of groups with differences, cut to the rows that have them. It goes on across a
 * gap that would cost less than the margins of another tile. */
static uint64_t golden_forgiver_run_strip(golden_forgiver *forgiver, uint32_t top) {
    const uint32_t ngroups = (forgiver->size.width + GOLDEN_GROUP_WIDTH - 1) / GOLDEN_GROUP_WIDTH;
    if (!golden_forgiver_survey(forgiver, top, ngroups))
        return 0;
    uint64_t count = 0;
    for (uint32_t first = 0, end = 1; first < ngroups; first = end++) {
        uint32_t rows = forgiver->groups[first];
        if (!rows)
            continue;
        const uint32_t limit = GOLDEN_MIN(first + GOLDEN_TILE_WIDTH / GOLDEN_GROUP_WIDTH, ngroups);
        for (uint32_t next = end;
             next < limit && (next - end) * GOLDEN_GROUP_WIDTH <= 2 * GOLDEN_TILE_MARGIN; next++) {
            rows |= forgiver->groups[next];
            end = forgiver->groups[next] ? next + 1 : end;
        }
        golden_rect tile = {first * GOLDEN_GROUP_WIDTH, top, (end - first) * GOLDEN_GROUP_WIDTH, 0};
        for (; rows % 2 == 0; rows /= 2)
            tile.y++;
        for (; rows; rows /= 2)
            tile.height++;
        count += golden_forgive_tile(forgiver->patch, forgiver->rows, tile, forgiver->tolerance);
    }
    return count;
}

golden_row golden_forgiver_take(golden_forgiver *forgiver, uint32_t y, uint64_t *forgiven) {
    if (y % GOLDEN_TILE_HEIGHT == 0)
        *forgiven += golden_forgiver_run_strip(forgiver, y);
    return forgiver->rows[y % GOLDEN_PATCH_HEIGHT].row;
}
