/* Choosing how to code a block, and knowing its size before a bit is written. */
#ifndef GOLDEN_DEFLATE_BLOCK_PLAN_H
#define GOLDEN_DEFLATE_BLOCK_PLAN_H

#include "deflate/prefix_code.h"
#include "deflate/token.h"

#define GOLDEN_PLAN_HEADER_SYMBOLS 19
#define GOLDEN_PLAN_STORED_MAX 65535

/* How often each symbol occurs in some tokens. The end-of-block symbol is not counted. */
typedef struct golden_symbol_counts {
    uint32_t litlen[GOLDEN_LZ_LITLEN_SYMBOLS];
    uint32_t distance[GOLDEN_LZ_DISTANCE_SYMBOLS];
    size_t nbytes; /* that the tokens stand for */
} golden_symbol_counts;

/* Takes at most GOLDEN_CODE_MAX_COUNT tokens. */
void golden_count_symbols(const golden_token *tokens, size_t ntokens, golden_symbol_counts *counts);
#ifndef GOLDEN_NO_SMALL_WRITER
void golden_add_symbol_counts(golden_symbol_counts *sum, const golden_symbol_counts *more);
#endif

/* The values are deflate's block types. */
typedef enum golden_plan_type {
    GOLDEN_PLAN_STORED,
    GOLDEN_PLAN_FIXED,
    GOLDEN_PLAN_DYNAMIC
} golden_plan_type;

/* A dynamic block's code lengths as they are sent: run-length coded, then Huffman coded. */
typedef struct golden_plan_header {
    unsigned nlitlen, ndistance, nlengths, nitems;
    uint8_t lengths[GOLDEN_PLAN_HEADER_SYMBOLS];
    struct {
        uint8_t symbol, extra;
    } items[GOLDEN_LZ_LITLEN_SYMBOLS + GOLDEN_LZ_DISTANCE_SYMBOLS];
} golden_plan_header;

typedef struct golden_block_plan {
    golden_plan_type type;
    uint64_t nbits; /* exact, but for a stored block, which is taken to need the most padding */
    uint8_t litlen[GOLDEN_CODE_MAX_SYMBOLS], distance[GOLDEN_LZ_DISTANCE_SYMBOLS];
    golden_plan_header header;
} golden_block_plan;

typedef struct golden_plan_options {
    bool may_store;
    bool thorough; /* also try codes that fit the counts less well, but are shorter to describe */
} golden_plan_options;

/* The smallest of the block types. */
void golden_plan_block(const golden_symbol_counts *counts, golden_plan_options options,
                       golden_block_plan *plan);
void golden_plan_fixed_lengths(golden_block_plan *plan);

/* The symbol whose length is sent in this place of a header, and a header symbol's extra bits. */
unsigned golden_plan_header_order(unsigned place);
unsigned golden_plan_header_nextra(unsigned symbol);

#endif
