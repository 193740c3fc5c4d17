/* The small mode's way with a large picture, once a sample of its rows has chosen the storage. */
#ifndef GOLDEN_PNG_HURRY_H
#define GOLDEN_PNG_HURRY_H

#include "png/smallest.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* The sample is this many rows of each so many. The period is prime, so that a picture of tiles or
 * lines of text is not always met at the same place. */
#define GOLDEN_SAMPLE_NROWS 4
#define GOLDEN_SAMPLE_PERIOD 97

typedef struct golden_sample {
    unsigned best;          /* the strategy that suits the whole */
    const uint8_t *winners; /* and each period */
} golden_sample;

/* Fills smallest->stream, for smallest->storage. */
golden_status golden_write_hurriedly(const golden_pixels *frame, golden_sample sample,
                                     const golden_smallest_options *options,
                                     golden_smallest *smallest, golden_error *error);

#endif
#endif
