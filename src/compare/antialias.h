/* The antialiasing rule, applied to one tile of a pair of pictures. README.md states the rule. */
#ifndef GOLDEN_COMPARE_ANTIALIAS_H
#define GOLDEN_COMPARE_ANTIALIAS_H

#include "compare/row.h"
#include "kernels/edges.h"

/* Ink is summed over this many pixels on each side of one. Their contrast needs one more. */
#define GOLDEN_INK_REACH 7
#define GOLDEN_TILE_MARGIN (GOLDEN_INK_REACH + 1)
#define GOLDEN_TILE_WIDTH 128
#define GOLDEN_TILE_HEIGHT 40
#define GOLDEN_PATCH_WIDTH (GOLDEN_TILE_WIDTH + 2 * GOLDEN_TILE_MARGIN)
#define GOLDEN_PATCH_HEIGHT (GOLDEN_TILE_HEIGHT + 2 * GOLDEN_TILE_MARGIN)

/* A row with its deltas as they were measured. */
typedef struct golden_held_row {
    golden_row row;
    uint8_t *forgiven; /* null where the deltas are */
} golden_held_row;

/* Working memory for a patch: a tile with its margins. Rows are kept in rings. */
typedef struct golden_patch {
    /* For each row and column, the sums over all that lies above it and to its left. Four of these
     * give the sums over any rectangle. */
    golden_edge_sums sums[2 * GOLDEN_TILE_MARGIN][1 + GOLDEN_PATCH_WIDTH];
    uint8_t flags[GOLDEN_TILE_MARGIN][GOLDEN_PATCH_WIDTH][GOLDEN_EDGE_CHANNELS];
    uint8_t channels[2][4][1 + GOLDEN_PATCH_WIDTH + 1][GOLDEN_EDGE_CHANNELS];
    uint8_t pixels[GOLDEN_PATCH_WIDTH * 8];
} golden_patch;

/* Marks each pixel of the tile that the rule forgives. Row y is rows[y % GOLDEN_PATCH_HEIGHT], and
 * those of the margins are there too. The tile is whole groups of 8 columns. Ink is summed over
 * `reach`: GOLDEN_INK_REACH, or 0 where no stray lies that near the tile, so that all sums are 0.
 */
void golden_forgive_tile(golden_patch *patch, const golden_held_row *rows, golden_rect tile,
                         uint32_t reach, uint8_t tolerance);

#endif
