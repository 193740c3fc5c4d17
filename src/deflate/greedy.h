/* The fast parser: it takes the first good match that a hash table offers. */
#ifndef GOLDEN_DEFLATE_GREEDY_H
#define GOLDEN_DEFLATE_GREEDY_H

#include "deflate/token.h"

#define GOLDEN_GREEDY_HASH_NBITS 13

/* For each hash, the last two stream offsets that had it, modulo 2^16. A stale entry does no harm,
 * since every match is checked against the bytes. Zero it before a stream. */
typedef struct golden_greedy {
    uint32_t recent[1 << GOLDEN_GREEDY_HASH_NBITS];
} golden_greedy;

/* Returns the number of tokens. */
size_t golden_greedy_parse(golden_greedy *greedy, const golden_lz_input *input,
                           golden_token *tokens);

#endif
