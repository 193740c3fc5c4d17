/* Reading a borrowed frame. */
#ifndef GOLDEN_IMAGE_FRAME_H
#define GOLDEN_IMAGE_FRAME_H

#include "image/source.h"

/* A frame that has been checked, with its rows in memory. */
typedef struct golden_pixels {
    const uint8_t *top;
    ptrdiff_t stride;
    uint32_t width, height;
    golden_layout layout;
    bool is_grey;      /* by its format, and in whole bytes */
    bool clamps;       /* a float lies outside 0 to 1 */
    uint8_t *gathered; /* the rows of a frame that has a callback */
    const golden_allocator *allocator;
} golden_pixels;

/* Refuses a frame whose description is wrong, or that holds a NaN or an index past its palette.
 * Messages name no frame. Close the pixels even on failure; closing zeroed ones does nothing. */
golden_status golden_pixels_open(golden_pixels *pixels, const golden_frame *frame,
                                 const golden_allocator *allocator, golden_error *error);
void golden_pixels_close(golden_pixels *pixels);

/* Row y, in the frame's own layout. */
GOLDEN_INLINE const uint8_t *golden_pixels_row(const golden_pixels *pixels, uint32_t y) {
    return pixels->top + (ptrdiff_t)y * pixels->stride;
}

/* The pixels must outlast the source. */
void golden_pixels_source(golden_source *source, golden_pixels *pixels);

/* Refuses what golden_pixels_open would, but for the rows of a callback, which it does not call. */
golden_status golden_frame_validate(const golden_frame *frame, golden_error *error);

/* True for a valid frame whose memory is straight GOLDEN_RGBA or GOLDEN_RGBA16 as it stands. */
bool golden_frame_is_rgba(const golden_frame *frame);

#endif
