/* Finds, for every position of the input, the matches that a cheapest path might use. */
#ifndef GOLDEN_DEFLATE_MATCHES_H
#define GOLDEN_DEFLATE_MATCHES_H

#include "deflate/token.h"

#ifndef GOLDEN_NO_SMALL_WRITER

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

/* A distance that is worth trying at every position. Remembering where its match ends keeps the
 * cost of that linear. */
typedef struct golden_finder_track {
    size_t distance, end;
} golden_finder_track;

enum {
    GOLDEN_TRACK_BYTE,
    GOLDEN_TRACK_PERIOD,
    GOLDEN_TRACK_STRIDE,
    GOLDEN_TRACK_LONGEST, /* of the position before */
    GOLDEN_TRACKS
};

typedef struct golden_finder_list {
    golden_lz_match matches[GOLDEN_FINDER_MOST + GOLDEN_TRACKS];
    size_t count;
} golden_finder_list;

/* For a parser that chooses where to search. It visits positions in order, with one of the two
 * functions below. */
typedef struct golden_finder_scan {
    const golden_lz_input *input;
    golden_finder_track tracks[GOLDEN_TRACKS];
    size_t run_end;
} golden_finder_scan;

golden_finder_scan golden_finder_start(const golden_lz_input *input);

/* Only notes the position, for later matches to refer to. */
void golden_finder_pass(golden_finder *finder, golden_finder_scan *scan, size_t at);

/* Fills the list, which is empty, and returns 0. But where a match has the greatest length, it puts
 * that first, and returns how many bytes to take at its distance. Their positions need no visit. */
size_t golden_finder_find(golden_finder *finder, golden_finder_scan *scan, size_t at,
                          unsigned depth, golden_finder_list *list);

#endif
#endif
