/* Finds, for every position of the input, the matches that a cheapest path might use. */
#ifndef GOLDEN_DEFLATE_MATCHES_H
#define GOLDEN_DEFLATE_MATCHES_H

#include "deflate/token.h"

#define GOLDEN_FINDER_HASH_NBITS 15
#define GOLDEN_FINDER_CHAINS 2
/* The most matches listed for one position, and on average over the input. */
#define GOLDEN_FINDER_MOST 16
#define GOLDEN_FINDER_AVERAGE 4

/* Each entry is a stream offset, modulo 2^32. A stale entry does no harm, since every match is
 * checked against the bytes. Zero it before a stream. */
typedef struct golden_finder {
    uint32_t latest[1 << GOLDEN_FINDER_HASH_NBITS];
    struct {
        uint32_t heads[1 << GOLDEN_FINDER_HASH_NBITS];
        uint32_t links[GOLDEN_LZ_WINDOW];
    } chains[GOLDEN_FINDER_CHAINS];
} golden_finder;

typedef struct golden_lz_match {
    uint16_t length, distance;
} golden_lz_match;

/* The matches of each position in turn, each longer and further than the one before it. */
typedef struct golden_match_lists {
    uint8_t *counts;          /* room for one for each byte */
    golden_lz_match *matches; /* room for GOLDEN_FINDER_AVERAGE for each byte */
    size_t nmatches;
} golden_match_lists;

typedef struct golden_finder_effort {
    unsigned depth;  /* candidates to try in each chain */
    unsigned enough; /* no search while this much is left of an earlier match; at most 258 */
} golden_finder_effort;

void golden_find_matches(golden_finder *finder, const golden_lz_input *input,
                         golden_finder_effort effort, golden_match_lists *lists);

#endif
