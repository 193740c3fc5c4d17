/* The thorough parser: the cheapest path through the input, at prices that it learns. */
#ifndef GOLDEN_DEFLATE_CHEAPEST_H
#define GOLDEN_DEFLATE_CHEAPEST_H

#include "deflate/block_writer.h"
#include "deflate/matches.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* The most input for one call. */
#define GOLDEN_CHEAPEST_PIECE ((size_t)1 << 20)

typedef struct golden_cheapest_effort {
    golden_finder_effort finder;
    unsigned npasses; /* at least 1 */
} golden_cheapest_effort;

typedef struct golden_cheapest golden_cheapest;

/* For one stream, given in pieces of up to `piece_nbytes`. Null when memory runs out. Release it
 * with golden_release. */
golden_cheapest *golden_cheapest_create(size_t piece_nbytes, golden_cheapest_effort effort,
                                        const golden_allocator *allocator);

/* Writes the next piece of the stream as one block or more. */
golden_status golden_cheapest_write(golden_cheapest *parser, const golden_lz_input *input,
                                    bool last, golden_block_writer *writer, golden_error *error);

#endif
#endif
