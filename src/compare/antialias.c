/* The antialiasing rule, applied to one tile of a pair of pictures. */
#include "compare/antialias.h"
#include "base/bytes.h"
#include "kernels/delta.h"

/* A sharp edge has its full contrast in two rows of pixels, so an eighth of the contrast is the ink
 * of moving it by a quarter of a pixel. A line of one pixel has it in three, and gains a sixth when
 * it becomes half as thick again. The slack is for faint edges and the ends of strokes. */
#define GOLDEN_INK_SHARE 8
#define GOLDEN_INK_SLACK 64

/* Sums are kept in 16 bits. That of the contrasts fits. That of the differences has a sign and may
 * wrap, but never so far that it comes back within the allowance. */
#define GOLDEN_INK_MAX ((2 * GOLDEN_INK_REACH + 1) * (2 * GOLDEN_INK_REACH + 1) * 255)
_Static_assert(GOLDEN_INK_MAX + GOLDEN_INK_MAX / GOLDEN_INK_SHARE + GOLDEN_INK_SLACK <= UINT16_MAX,
               "a sum that wraps must not be forgiven");
_Static_assert(GOLDEN_TILE_MARGIN % 8 == 0, "a patch must begin on a byte at any depth");

#define GOLDEN_IN_RING(ring, index) (ring)[(index) % GOLDEN_COUNT(ring)]

typedef struct golden_tile_job {
    golden_patch *patch;
    const golden_held_row *rows;
    uint32_t left, width; /* the patch's columns */
    uint32_t top, bottom; /* the rows that are summed, the last one excluded */
    uint32_t reach;
    size_t nblocked; /* the width in whole blocks */
} golden_tile_job;

/* Colour counts for as much as it shows, so alpha is multiplied in. */
static void golden_tile_load_side(const golden_tile_job *job, const golden_row *row, size_t side) {
    const golden_layout *layout = &row->sources[side]->layout;
    const uint8_t *in = row->pixels[side] + (size_t)job->left * layout->pixel_nbits / 8;
    const size_t step = layout->kind == GOLDEN_LAYOUT_RGB && !layout->keyed ? 3 : 4;
    uint8_t *space = job->patch->pixels;
    uint8_t *out = (uint8_t *)GOLDEN_IN_RING(job->patch->channels[side], row->y);
    const uint8_t *pixels = step == 3 ? in : golden_expand_narrow(layout, in, job->width, space);
    if (!golden_edge_channels(out + GOLDEN_EDGE_CHANNELS, pixels, job->width, step) &&
        !layout->premultiplied) {
        golden_premultiply_row(space, pixels, job->width);
        golden_edge_channels(out + GOLDEN_EDGE_CHANNELS, space, job->width, step);
    }
    /* Repeating the outermost pixels adds no contrast at the sides of the picture. */
    memcpy(out, out + GOLDEN_EDGE_CHANNELS, GOLDEN_EDGE_CHANNELS);
    for (size_t x = job->width; x <= job->nblocked; x++)
        memcpy(out + GOLDEN_EDGE_CHANNELS * (x + 1), out + GOLDEN_EDGE_CHANNELS * x,
               GOLDEN_EDGE_CHANNELS);
}

/* What a frame has under a mask must decide nothing, so it is taken to be what was expected. */
static void golden_tile_load(const golden_tile_job *job, uint32_t y) {
    const golden_row *row = &job->rows[y % GOLDEN_PATCH_HEIGHT].row;
    uint8_t(*expected)[GOLDEN_EDGE_CHANNELS] = GOLDEN_IN_RING(job->patch->channels[0], y);
    uint8_t(*actual)[GOLDEN_EDGE_CHANNELS] = GOLDEN_IN_RING(job->patch->channels[1], y);
    golden_tile_load_side(job, row, 0);
    if (row->equal) {
        memcpy(actual, expected, (job->nblocked + 2) * sizeof *actual);
        return;
    }
    golden_tile_load_side(job, row, 1);
    for (size_t i = 0; row->masked && i < job->nblocked + 2; i++)
        if (row->masked[job->left + GOLDEN_MIN(i - (i > 0), job->width - 1)])
            memcpy(actual[i], expected[i], sizeof *actual);
}

/* Whether both sides of a row, and of the rows next to it, have one colour all over the patch. */
static bool golden_edge_row_is_flat(const golden_edge_row *row) {
    const uint8_t *first = row->channels[0][2];
    const size_t nbytes = row->npixels * GOLDEN_EDGE_CHANNELS;
    bool flat = golden_rows_equal(first, first + GOLDEN_EDGE_CHANNELS, nbytes);
    for (size_t i = 0; i < 6 && flat; i++)
        flat = i == 2 || golden_rows_equal(first, row->channels[i / 3][i % 3], nbytes);
    return flat;
}

/* Row y and those next to it are loaded. */
static void golden_tile_measure(const golden_tile_job *job, uint32_t y, uint32_t below,
                                uint8_t tolerance) {
    static const uint8_t none[GOLDEN_PATCH_WIDTH] = {0};
    golden_patch *patch = job->patch;
    const uint8_t *deltas = job->rows[y % GOLDEN_PATCH_HEIGHT].row.deltas;
    const uint32_t around[3] = {y - (y > 0), y, below};
    golden_edge_row row = {.npixels = job->nblocked,
                           .deltas = deltas ? deltas + job->left : none,
                           .tolerance = tolerance,
                           .above = GOLDEN_IN_RING(patch->sums, y) + 1,
                           .sums = GOLDEN_IN_RING(patch->sums, y + 1) + 1,
                           .flags = (uint8_t *)GOLDEN_IN_RING(patch->flags, y)};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < 3; i++)
            row.channels[side][i] =
                (uint8_t *)GOLDEN_IN_RING(patch->channels[side], around[i]) + GOLDEN_EDGE_CHANNELS;
    row.sums[-1] = (golden_edge_sums){0};
    /* A flat row adds nothing, and with no deltas its flags are not looked at. */
    if (!deltas && golden_edge_row_is_flat(&row))
        memcpy(row.sums, row.above, row.npixels * sizeof *row.sums);
    else
        golden_edge_sum_row(&row);
}

/* Compilers make a few vector instructions of this loop. */
static bool golden_ink_is_kept(const golden_edge_sums *top, const golden_edge_sums *bottom,
                               size_t left, size_t right) {
    uint16_t excess[GOLDEN_EDGE_CHANNELS];
    for (size_t i = 0; i < GOLDEN_EDGE_CHANNELS; i++) {
        const uint16_t difference =
            (uint16_t)(bottom[right].difference[i] - bottom[left].difference[i] -
                       top[right].difference[i] + top[left].difference[i]);
        const uint16_t contrast = (uint16_t)(bottom[right].contrast[i] - bottom[left].contrast[i] -
                                             top[right].contrast[i] + top[left].contrast[i]);
        const uint16_t allowed = (uint16_t)(contrast / GOLDEN_INK_SHARE + GOLDEN_INK_SLACK);
        /* This moves the range from -allowed to allowed so that it begins at 0. */
        excess[i] = (uint16_t)(difference + allowed) > (uint16_t)(2 * allowed);
    }
    const uint8_t *bytes = (const uint8_t *)excess;
    return (golden_load64(bytes) | golden_load64(bytes + 8)) == 0;
}

static void golden_tile_forgive_row(const golden_tile_job *job, golden_rect tile, uint32_t y) {
    const golden_held_row *held = &job->rows[y % GOLDEN_PATCH_HEIGHT];
    if (!held->row.deltas)
        return;
    const golden_patch *patch = job->patch;
    const uint32_t reach = job->reach;
    const uint32_t top = y - GOLDEN_MIN(y - job->top, reach);
    const uint32_t bottom = GOLDEN_MIN(y + reach + 1, job->bottom);
    const golden_edge_sums *above = GOLDEN_IN_RING(patch->sums, top);
    const golden_edge_sums *below = GOLDEN_IN_RING(patch->sums, bottom);
    const uint8_t *flags = (const uint8_t *)GOLDEN_IN_RING(patch->flags, y);
    const uint8_t *deltas = held->row.deltas + job->left;
    uint8_t *forgiven = held->forgiven + job->left;
    const size_t first = tile.x - job->left, width = job->width;
    for (size_t group = first; group < first + tile.width; group += 8) {
        if (!golden_load64(deltas + group))
            continue;
        for (size_t x = group; x < group + 8; x++) {
            const uint64_t all = deltas[x] ? golden_load64(flags + GOLDEN_EDGE_CHANNELS * x) : 0;
            if (all && !(all & UINT64_MAX / 255 * GOLDEN_EDGE_JUMPED))
                forgiven[x] = golden_ink_is_kept(above, below, x - GOLDEN_MIN(x, reach),
                                                 GOLDEN_MIN(x + reach + 1, width));
        }
    }
}

void golden_forgive_tile(golden_patch *patch, const golden_held_row *rows, golden_rect tile,
                         uint32_t reach, uint8_t tolerance) {
    const golden_size size = rows->row.sources[0]->size;
    const uint32_t end = tile.y + tile.height;
    /* The whole margin makes a patch begin on a byte, and its last block end within a row's deltas.
     * Where both hold anyway, a tile with no reach takes only the column that it needs. */
    const bool narrow = rows->row.sources[0]->layout.pixel_nbits % 8 == 0 &&
                        rows->row.sources[1]->layout.pixel_nbits % 8 == 0 &&
                        tile.x + tile.width + GOLDEN_EDGE_BLOCK <= size.width;
    const uint32_t margin = narrow ? reach + 1 : GOLDEN_TILE_MARGIN;
    golden_tile_job job = {.patch = patch,
                           .rows = rows,
                           .reach = reach,
                           .left = tile.x - GOLDEN_MIN(tile.x, margin),
                           .top = tile.y - GOLDEN_MIN(tile.y, reach),
                           .bottom = GOLDEN_MIN(end + reach, size.height)};
    const uint32_t needed = GOLDEN_MIN(tile.x + tile.width + reach + 1, size.width) - job.left;
    job.nblocked = ((size_t)needed + GOLDEN_EDGE_BLOCK - 1) / GOLDEN_EDGE_BLOCK * GOLDEN_EDGE_BLOCK;
    job.width = (uint32_t)GOLDEN_MIN(job.nblocked, size.width - job.left);
    memset(GOLDEN_IN_RING(patch->sums, job.top), 0, (1 + job.nblocked) * sizeof(golden_edge_sums));
    uint32_t loaded = job.top - (job.top > 0), judged = tile.y;
    for (uint32_t y = job.top; y < job.bottom; y++) {
        const uint32_t below = GOLDEN_MIN(y + 1, size.height - 1);
        while (loaded <= below)
            golden_tile_load(&job, loaded++);
        golden_tile_measure(&job, y, below, tolerance);
        while (judged < end && (judged + reach <= y || y + 1 == job.bottom))
            golden_tile_forgive_row(&job, tile, judged++);
    }
}
