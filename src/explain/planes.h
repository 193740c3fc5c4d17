/* Planes of ink. Ink is a pixel's contrast with the ground, blurred so that it hardly matters how
 * an edge fell on the pixels. */
#ifndef GOLDEN_EXPLAIN_PLANES_H
#define GOLDEN_EXPLAIN_PLANES_H

#include "explain/account.h"

#define GOLDEN_TILE 8
#define GOLDEN_INK_STEPS 8 /* moves are counted in this many steps to the pixel */
#define GOLDEN_BOTH_SIDES 3U

/* Both pictures' ink in a box, at 16 to the level. A blank margin of more than a tile lies round
 * each plane, so that any tile which meets the box can be read. */
typedef struct golden_inks {
    int16_t *planes[2];
    int16_t *near; /* a plane that is -1 for the pixels that count */
    int32_t width, height;
    ptrdiff_t stride;
    golden_box box;
    golden_vec *tiles; /* the corners of those in which pixels count, in reading order */
    size_t ntiles;
    int16_t *block;
} golden_inks;

/* How badly a move fits, and what to hold that against: the steepness of the ink. Their ratio is
 * about the distance in pixels by which edges are still off. */
typedef struct golden_fit {
    int64_t misfit, steepness;
    int32_t worst, peak; /* the largest misfit of a pixel, and the most ink in one */
} golden_fit;

/* Where a side's ink lies: its centre, in steps, and the first and last columns and rows. */
typedef struct golden_ink_place {
    golden_vec centre;
    int32_t left, right, top, bottom;
} golden_ink_place;

/* The expected side is read `back` from the box. False if that would take too long, or memory ran
 * out. Free the planes in any case. */
bool golden_inks_load(golden_inks *inks, golden_account *account, golden_box box, golden_vec back,
                      const golden_rgba grounds[2]);
void golden_inks_free(golden_inks *inks, const golden_pool *pool);
/* Widens what was marked with 1 in `near` by a pixel, and lists the tiles. */
void golden_inks_list(golden_inks *inks);
/* A plane for any use, until the next blur. */
int16_t *golden_inks_spare(const golden_inks *inks);
/* Weights of 1, 2 and 1 in both directions, so a `shift` of 2 keeps the scale. */
void golden_inks_blur(const golden_inks *inks, int16_t *plane, int16_t *spare, int shift);
golden_ink_place golden_inks_place(const golden_inks *inks, int side, int32_t peak);

/* Adds one side's steepness and peak to `fit`, and returns its ink. */
int64_t golden_tile_weigh(const golden_inks *inks, golden_vec tile, int side, golden_fit *fit);
/* Over every `step`th tile. With bit 0 of `sides`, what each pixel had is sought a move on; with
 * bit 1, what it has is sought a move back. */
golden_fit golden_tiles_fit(const golden_inks *inks, const golden_vec *tiles, size_t ntiles,
                            size_t step, unsigned sides, golden_vec move);
/* Finds the move that fits best, near one of the guesses. */
golden_fit golden_tiles_search(const golden_inks *inks, const golden_vec *tiles, size_t ntiles,
                               unsigned sides, const golden_vec *guesses, size_t nguesses,
                               golden_vec *move);

#endif
