/* Holds rows back until the antialiasing rule has seen what lies below them. */
#ifndef GOLDEN_COMPARE_FORGIVER_H
#define GOLDEN_COMPARE_FORGIVER_H

#include "compare/antialias.h"
#include "os/helper.h"

/* Row y can be taken once row y + GOLDEN_FORGIVER_DELAY has been put, or the last row. */
#define GOLDEN_FORGIVER_DELAY (GOLDEN_TILE_HEIGHT + GOLDEN_TILE_MARGIN - 1)

typedef struct golden_forgiver golden_forgiver;

/* For two pictures of one size. Returns null for lack of memory. Release it with golden_release. */
golden_forgiver *golden_forgiver_new(const golden_source *expected, const golden_source *actual,
                                     const golden_options *options);

/* Copies the next row, which has the pixels of both sides. */
void golden_forgiver_put(golden_forgiver *forgiver, const golden_row *row);

/* Each row in turn, as soon as it can be taken. It lasts until the next call. Adds the number of
 * its forgiven pixels to *count. */
golden_row golden_forgiver_take(golden_forgiver *forgiver, golden_helper *helper, uint32_t y,
                                uint64_t *count);

#endif
