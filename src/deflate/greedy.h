/* The fast parser: it takes the first good match that a hash table offers. */
#ifndef GOLDEN_DEFLATE_GREEDY_H
#define GOLDEN_DEFLATE_GREEDY_H

#include "deflate/token.h"

#define GOLDEN_GREEDY_HASH_NBITS 13

/* Each entry is a stream offset, modulo 2^16. A stale one does no harm, since every match is
 * checked against the bytes. Zero it before a stream. */
typedef struct golden_greedy {
    uint32_t recent[1 << GOLDEN_GREEDY_HASH_NBITS];      /* the last two with each hash */
    uint16_t recent_long[1 << GOLDEN_GREEDY_HASH_NBITS]; /* the last one, by the long key */
    size_t distance; /* of the last long match that was not a run */
} golden_greedy;

/* Returns the number of tokens. */
size_t golden_greedy_parse(golden_greedy *greedy, const golden_lz_input *input,
                           golden_token *tokens);

#endif
