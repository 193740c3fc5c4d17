/* Which pixels are left out of the gates, a row at a time. */
#ifndef GOLDEN_COMPARE_MASK_H
#define GOLDEN_COMPARE_MASK_H

#include "image/cursor.h"
#include "input/picture.h"

/* A zeroed one can be closed. */
typedef struct golden_mask {
    const golden_options *options;
    golden_size size;
    uint8_t *row; /* null when there is no mask at all */
    /* The mask image, streamed beside the two pictures. */
    golden_picture picture;
    golden_cursor cursor;
    uint8_t *band_space, *pixels;
} golden_mask;

/* Refuses a mask that does not fit `expected`. */
golden_status golden_mask_open(golden_mask *mask, const golden_options *options,
                               const golden_source *expected, golden_error *error);

/* For each row in turn. *masked is non-zero for each masked pixel, or null if the row has none. */
golden_status golden_mask_row(golden_mask *mask, uint32_t y, const uint8_t **masked,
                              golden_error *error);

void golden_mask_close(golden_mask *mask);

#endif
