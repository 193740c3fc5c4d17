/* Block splitting from the bottom up: cut the tokens into equal pieces, then join the two
 * neighbours that save most by it, for as long as any do. */
#include "deflate/split.h"

#ifndef GOLDEN_NO_SMALL_WRITER

#define GOLDEN_SPLIT_SHORTEST 512

static uint64_t golden_split_nbits(const golden_symbol_counts *counts) {
    golden_block_plan plan;
    golden_plan_block(counts, (golden_plan_options){.may_store = true}, &plan);
    return plan.nbits;
}

/* The bits saved by joining a block to the next. */
static int64_t golden_split_saving(const golden_split_block *pair) {
    golden_symbol_counts joined = pair[0].counts;
    golden_add_symbol_counts(&joined, &pair[1].counts);
    return (int64_t)(pair[0].nbits + pair[1].nbits) - (int64_t)golden_split_nbits(&joined);
}

static void golden_split_evenly(const golden_token *tokens, size_t ntokens, golden_split *split) {
    size_t piece = GOLDEN_MAX(ntokens / GOLDEN_SPLIT_MOST + 1, GOLDEN_SPLIT_SHORTEST), done = 0;
    split->nblocks = 0;
    do {
        golden_split_block *block = &split->blocks[split->nblocks++];
        size_t end = GOLDEN_MIN(done + piece, ntokens);
        if (end < ntokens && golden_token_kind(tokens[end]) >= GOLDEN_TOKEN_DISTANCES)
            end++;
        block->ntokens = end - done;
        golden_count_symbols(tokens + done, block->ntokens, &block->counts);
        block->nbits = golden_split_nbits(&block->counts);
        done = end;
    } while (done < ntokens);
}

void golden_split_tokens(const golden_token *tokens, size_t ntokens, golden_split *split) {
    golden_split_block *blocks = split->blocks;
    int64_t savings[GOLDEN_SPLIT_MOST] = {0};
    golden_split_evenly(tokens, ntokens, split);
    for (size_t i = 0; i + 1 < split->nblocks; i++)
        savings[i] = golden_split_saving(&blocks[i]);

    while (split->nblocks > 1) {
        size_t best = 0;
        for (size_t i = 1; i + 1 < split->nblocks; i++)
            if (savings[i] > savings[best])
                best = i;
        if (savings[best] < 0)
            break;
        golden_add_symbol_counts(&blocks[best].counts, &blocks[best + 1].counts);
        blocks[best].ntokens += blocks[best + 1].ntokens;
        blocks[best].nbits += blocks[best + 1].nbits - (uint64_t)savings[best];
        size_t nafter = --split->nblocks - best - 1;
        memmove(blocks + best + 1, blocks + best + 2, nafter * sizeof *blocks);
        memmove(savings + best + 1, savings + best + 2, nafter * sizeof *savings);
        if (best > 0)
            savings[best - 1] = golden_split_saving(&blocks[best - 1]);
        if (nafter)
            savings[best] = golden_split_saving(&blocks[best]);
    }
    split->nbits = 0;
    for (size_t i = 0; i < split->nblocks; i++)
        split->nbits += blocks[i].nbits;
}

#endif
