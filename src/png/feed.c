/* Reading an input a piece at a time. */
#include "png/feed.h"
#include "base/error.h"
#include "kernels/delta.h"

#include <string.h>

golden_status golden_feed_open(golden_feed *feed, const golden_input *input, uint8_t *buffer,
                               golden_error *error) {
    *feed = (golden_feed){.input = input, .buffer = buffer, .next = buffer};
#ifndef GOLDEN_NO_POSIX
    feed->file.fd = -1;
    if (input->kind == GOLDEN_INPUT_FILE && input->path) {
        const golden_status status = golden_file_open(&feed->file, input->path, error);
        feed->named = status != GOLDEN_OK;
        return status;
    }
#else
    if (input->kind == GOLDEN_INPUT_FILE)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "this build has GOLDEN_NO_POSIX, so no files");
#endif
    if (input->kind == GOLDEN_INPUT_MEMORY && (input->data || input->nbytes == 0)) {
        feed->next = input->data ? input->data : "";
        feed->fetched = feed->nbytes = input->nbytes;
        feed->ended = true;
    } else if (input->kind != GOLDEN_INPUT_STREAM || !input->read) {
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the input has nothing to read from");
    }
    return GOLDEN_OK;
}

void golden_feed_close(golden_feed *feed) {
#ifndef GOLDEN_NO_POSIX
    golden_file_close(&feed->file);
#endif
    feed->input = NULL;
}

static golden_status golden_feed_read(golden_feed *feed, uint8_t *to, size_t capacity, size_t *got,
                                      golden_error *error) {
#ifndef GOLDEN_NO_POSIX
    if (feed->input->kind == GOLDEN_INPUT_FILE) {
        const golden_status status = golden_file_read(&feed->file, to, capacity, got, error);
        feed->named = status != GOLDEN_OK;
        return status;
    }
#endif
    if (!feed->input->read(feed->input->context, to, capacity, got) || *got > capacity)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "cannot read");
    return GOLDEN_OK;
}

golden_status golden_feed_want(golden_feed *feed, size_t nbytes, golden_error *error) {
    if (feed->nbytes >= nbytes || feed->ended)
        return GOLDEN_OK;
    memmove(feed->buffer, feed->next, feed->nbytes);
    feed->next = feed->buffer;
    while (feed->nbytes < nbytes && !feed->ended) {
        size_t got = 0;
        const golden_status status = golden_feed_read(
            feed, feed->buffer + feed->nbytes, GOLDEN_FEED_NBYTES - feed->nbytes, &got, error);
        if (status != GOLDEN_OK)
            return status;
        feed->nbytes += got;
        feed->fetched += got;
        feed->ended = got == 0;
    }
    return GOLDEN_OK;
}

bool golden_feed_left(const golden_feed *feed, uint64_t *nbytes) {
    *nbytes = feed->nbytes;
#ifndef GOLDEN_NO_POSIX
    const golden_file_info *info = &feed->file.info;
    if (!feed->ended && info->kind == GOLDEN_FILE_REGULAR && info->nbytes >= feed->fetched) {
        *nbytes += info->nbytes - feed->fetched;
        return true;
    }
#endif
    return feed->ended;
}

/* Points at some of the bytes that lie `ahead` of the next one; at none, past the end. */
static golden_status golden_feed_peek(golden_feed *feed, uint64_t ahead, uint8_t *space,
                                      size_t capacity, const uint8_t **bytes, size_t *nbytes,
                                      golden_error *error) {
    *bytes = space;
    *nbytes = 0;
    if (ahead < feed->nbytes) {
        *bytes = feed->next + ahead;
        *nbytes = feed->nbytes - (size_t)ahead;
        return GOLDEN_OK;
    }
#ifndef GOLDEN_NO_POSIX
    if (!feed->ended)
        return golden_file_read_at(&feed->file, feed->fetched + (ahead - feed->nbytes), space,
                                   capacity, nbytes, error);
#endif
    (void)capacity;
    (void)error;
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
        golden_status status =
            golden_feed_peek(a, ahead, space_a, sizeof space_a, &bytes_a, &nbytes_a, error);
        if (status == GOLDEN_OK)
            status =
                golden_feed_peek(b, ahead, space_b, sizeof space_b, &bytes_b, &nbytes_b, error);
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
