/* Reading an input a piece at a time. */
#include "image/feed.h"
#include "base/error.h"
#include "kernels/delta.h"

#include <inttypes.h>
#include <string.h>

golden_feed golden_feed_of_memory(const void *data, size_t nbytes) {
    return (golden_feed){.seekable = true,
                         .total = nbytes,
                         .next = data ? data : "",
                         .nbytes = nbytes,
                         .fetched = nbytes,
                         .ended = true};
}

static golden_status golden_feed_read(golden_feed *feed, const uint64_t *offset, uint8_t *to,
                                      size_t capacity, size_t *got, golden_error *error) {
    const golden_status status = feed->read(feed->context, offset, to, capacity, got, error);
    feed->named = status != GOLDEN_OK;
    return status;
}

golden_status golden_feed_want(golden_feed *feed, size_t nbytes, golden_error *error) {
    if (feed->nbytes >= nbytes || feed->ended)
        return GOLDEN_OK;
    memmove(feed->buffer, feed->next, feed->nbytes);
    feed->next = feed->buffer;
    while (feed->nbytes < nbytes && !feed->ended) {
        size_t got = 0;
        const golden_status status =
            golden_feed_read(feed, NULL, feed->buffer + feed->nbytes,
                             GOLDEN_FEED_NBYTES - feed->nbytes, &got, error);
        if (status != GOLDEN_OK)
            return status;
        feed->nbytes += got;
        feed->fetched += got;
        feed->ended = got == 0;
    }
    return GOLDEN_OK;
}

bool golden_feed_left(const golden_feed *feed, uint64_t *nbytes) {
    const bool sized = !feed->ended && feed->seekable && feed->total >= feed->fetched;
    *nbytes = feed->nbytes + (sized ? feed->total - feed->fetched : 0);
    return sized || feed->ended;
}

golden_status golden_feed_truncated(uint64_t nbytes, golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED,
                       "truncated: it ends after %" PRIu64
                       " bytes, before its last pixel; write or fetch it again",
                       nbytes);
}

golden_status golden_feed_take(golden_feed *feed, uint8_t *to, size_t nbytes, golden_error *error) {
    for (size_t got = 0; nbytes > 0; to += got, nbytes -= got) {
        got = GOLDEN_MIN(nbytes, feed->nbytes);
        memcpy(to, feed->next, got);
        golden_feed_skip(feed, got);
        /* The rest is read straight into its place. */
        if (got == 0 && !feed->ended) {
            const golden_status status = golden_feed_read(feed, NULL, to, nbytes, &got, error);
            if (status != GOLDEN_OK)
                return status;
            feed->fetched += got;
            feed->ended = got == 0;
        }
        if (got == 0)
            return golden_feed_truncated(feed->fetched, error);
    }
    return GOLDEN_OK;
}

/* Points at some of the bytes from `offset` on, read into `space` unless they are at hand; at none,
 * past the end. */
static golden_status golden_feed_peek(golden_feed *feed, uint64_t offset, uint8_t *space,
                                      size_t capacity, const uint8_t **bytes, size_t *nbytes,
                                      golden_error *error) {
    *bytes = space;
    *nbytes = 0;
    if (offset < feed->fetched && (!feed->read || offset >= golden_feed_offset(feed))) {
        *nbytes = (size_t)(feed->fetched - offset);
        *bytes = feed->next + feed->nbytes - *nbytes;
        return GOLDEN_OK;
    }
    return feed->read && feed->seekable
               ? golden_feed_read(feed, &offset, space, capacity, nbytes, error)
               : GOLDEN_OK;
}

golden_status golden_feed_copy(golden_feed *feed, uint64_t offset, uint8_t *to, size_t nbytes,
                               golden_error *error) {
    for (size_t got = 0; nbytes > 0; offset += got, to += got, nbytes -= got) {
        const uint8_t *bytes = NULL;
        const golden_status status =
            golden_feed_peek(feed, offset, to, nbytes, &bytes, &got, error);
        if (status != GOLDEN_OK)
            return status;
        if (got == 0)
            return golden_feed_truncated(GOLDEN_MIN(offset, feed->total), error);
        got = GOLDEN_MIN(got, nbytes);
        if (bytes != to)
            memcpy(to, bytes, got);
    }
    return GOLDEN_OK;
}

golden_status golden_feeds_match(golden_feed *a, golden_feed *b, bool *match, golden_error *error) {
    uint64_t left_a = 0, left_b = 0;
    *match = false;
    if (!golden_feed_left(a, &left_a) || !golden_feed_left(b, &left_b) || left_a != left_b)
        return GOLDEN_OK;
    uint8_t space_a[16 * 1024], space_b[sizeof space_a];
    for (uint64_t ahead = 0;;) {
        const uint8_t *bytes_a = NULL, *bytes_b = NULL;
        size_t nbytes_a = 0, nbytes_b = 0;
        golden_status status = golden_feed_peek(a, golden_feed_offset(a) + ahead, space_a,
                                                sizeof space_a, &bytes_a, &nbytes_a, error);
        if (status == GOLDEN_OK)
            status = golden_feed_peek(b, golden_feed_offset(b) + ahead, space_b, sizeof space_b,
                                      &bytes_b, &nbytes_b, error);
        if (status != GOLDEN_OK)
            return status;
        const size_t common = GOLDEN_MIN(nbytes_a, nbytes_b);
        if (common == 0) {
            *match = nbytes_a == nbytes_b && ahead == left_a;
            return GOLDEN_OK;
        }
        if (!golden_rows_equal(bytes_a, bytes_b, common))
            return GOLDEN_OK;
        ahead += common;
    }
}
