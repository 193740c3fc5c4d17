/* The small mode: a search for the storage and filters that give the smallest file. */
#ifndef GOLDEN_PNG_SMALLEST_H
#define GOLDEN_PNG_SMALLEST_H

#include "png/storage.h"
#include "base/buffer.h"

#ifndef GOLDEN_NO_SMALL_WRITER

typedef struct golden_smallest {
    golden_storage storage;
    golden_buffer stream; /* of zlib */
} golden_smallest;

typedef struct golden_smallest_options {
    golden_storage_family family;
    const golden_storage *storage; /* if not null, the only one to try */
    const golden_allocator *allocator;
    bool patient; /* spend as much on each pixel of a large picture as of a middling one */
    /* If not null: calls `work` for a and for b at once, or returns false and calls nothing. Then
     * the allocator must serve any thread. */
    bool (*run_both)(void (*work)(void *context), void *a, void *b);
} golden_smallest_options;

/* Free the stream even if this fails. */
golden_status golden_find_smallest(const golden_pixels *frame,
                                   const golden_smallest_options *options,
                                   golden_smallest *smallest, golden_error *error);

#endif
#endif
