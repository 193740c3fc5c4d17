/* The bytes of a picture's file, a piece at a time, from wherever its opener gets them. */
#ifndef GOLDEN_IMAGE_FEED_H
#define GOLDEN_IMAGE_FEED_H

#include "base/platform.h"

#define GOLDEN_FEED_NBYTES (32 * 1024)

/* The ends of messages. */
#define GOLDEN_CURE_DAMAGED "; the file is damaged, so restore it or write it again"
#define GOLDEN_CURE_WRITER "; fix the program that wrote it"

/* Reads the next bytes, or with an `offset` those that lie there, without moving on. *nbytes is 0
 * only at the end. Its messages name the input. */
typedef golden_status golden_feed_fn(void *context, const uint64_t *offset, void *to,
                                     size_t capacity, size_t *nbytes, golden_error *error);

/* To read through a function, set `read` and `context`, point `buffer` and `next` at
 * GOLDEN_FEED_NBYTES of space, and for a regular file set `seekable` and `total`. */
typedef struct golden_feed {
    golden_feed_fn *read; /* null when the whole input is in memory */
    void *context;
    uint8_t *buffer;
    bool seekable; /* any offset can be read, and the size is known */
    uint64_t total;
    const uint8_t *next; /* the bytes at hand */
    size_t nbytes;
    uint64_t fetched; /* the offset just past them */
    bool ended;
    bool named; /* the last error names the input already */
} golden_feed;

golden_feed golden_feed_of_memory(const void *data, size_t nbytes);

/* Brings at least `nbytes` to hand, at most GOLDEN_FEED_NBYTES, unless the input ends first. */
golden_status golden_feed_want(golden_feed *feed, size_t nbytes, golden_error *error);

GOLDEN_INLINE void golden_feed_skip(golden_feed *feed, size_t nbytes) {
    feed->next += nbytes;
    feed->nbytes -= nbytes;
}

/* Of the next byte. */
GOLDEN_INLINE uint64_t golden_feed_offset(const golden_feed *feed) {
    return feed->fetched - feed->nbytes;
}

/* True if the number of bytes left is known, as for a regular file. */
bool golden_feed_left(const golden_feed *feed, uint64_t *nbytes);

/* These copy out the next bytes, or those at an offset of a seekable feed, which does not move. An
 * input that ends too soon is GOLDEN_E_TRUNCATED. */
golden_status golden_feed_take(golden_feed *feed, uint8_t *to, size_t nbytes, golden_error *error);
golden_status golden_feed_copy(golden_feed *feed, uint64_t offset, uint8_t *to, size_t nbytes,
                               golden_error *error);

/* Says that the input ends after this many bytes, which is too soon. */
golden_status golden_feed_truncated(uint64_t nbytes, golden_error *error);

/* Whether both feeds have the same bytes left. False also when that cannot be told without using
 * them up. Neither feed moves. */
golden_status golden_feeds_match(golden_feed *a, golden_feed *b, bool *match, golden_error *error);

#endif
