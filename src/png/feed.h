/* The bytes of a PNG, from a file, a stream or memory, a piece at a time. Files are read and never
 * mapped: a mapped file that shrinks raises SIGBUS. */
#ifndef GOLDEN_PNG_FEED_H
#define GOLDEN_PNG_FEED_H

#include "os/file.h"

#define GOLDEN_FEED_NBYTES (32 * 1024)

typedef struct golden_feed {
    const golden_input *input;
    const uint8_t *next; /* the bytes at hand */
    size_t nbytes;
    uint64_t fetched; /* the offset just past them */
    bool ended;
    bool named; /* the last error names the file already */
    uint8_t *buffer;
#ifndef GOLDEN_NO_POSIX
    golden_file file;
#endif
} golden_feed;

/* `buffer` has GOLDEN_FEED_NBYTES, unless the input is in memory. Close the feed even on failure.
 */
golden_status golden_feed_open(golden_feed *feed, const golden_input *input, uint8_t *buffer,
                               golden_error *error);
void golden_feed_close(golden_feed *feed);

/* Brings at least `nbytes` to hand, at most GOLDEN_FEED_NBYTES, unless the input ends first. */
golden_status golden_feed_want(golden_feed *feed, size_t nbytes, golden_error *error);

GOLDEN_INLINE void golden_feed_skip(golden_feed *feed, size_t nbytes) {
    feed->next += nbytes;
    feed->nbytes -= nbytes;
}

/* True if the number of bytes left is known, as for a regular file. */
bool golden_feed_left(const golden_feed *feed, uint64_t *nbytes);

/* Whether both feeds have the same bytes left. False also when that cannot be told without using
 * them up. Neither feed moves. */
golden_status golden_feeds_match(golden_feed *a, golden_feed *b, bool *match, golden_error *error);

#endif
