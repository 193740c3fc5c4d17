/* Cuts tokens into blocks where a change of code pays for its header. */
#ifndef GOLDEN_DEFLATE_SPLIT_H
#define GOLDEN_DEFLATE_SPLIT_H

#include "deflate/block_plan.h"

#ifndef GOLDEN_NO_SMALL_WRITER

#define GOLDEN_SPLIT_MOST 64

typedef struct golden_split_block {
    golden_symbol_counts counts;
    size_t ntokens;
    uint64_t nbits;
} golden_split_block;

typedef struct golden_split {
    golden_split_block blocks[GOLDEN_SPLIT_MOST];
    size_t nblocks; /* at least 1 */
    uint64_t nbits;
} golden_split;

void golden_split_tokens(const golden_token *tokens, size_t ntokens, golden_split *split);

#endif
#endif
