/* The parser for large pictures: nearly the cheapest path, in one pass. */
#ifndef GOLDEN_DEFLATE_QUICK_H
#define GOLDEN_DEFLATE_QUICK_H

#include "deflate/block_writer.h"

#ifndef GOLDEN_NO_SMALL_WRITER

typedef struct golden_quick golden_quick;

/* These work as their namesakes in cheapest.h do. */
golden_quick *golden_quick_create(size_t piece_nbytes, const golden_allocator *allocator);
golden_status golden_quick_write(golden_quick *parser, const golden_lz_input *input, bool last,
                                 golden_block_writer *writer, golden_error *error);

#endif
#endif
