/* Reading a borrowed frame. */
#ifndef GOLDEN_IMAGE_FRAME_H
#define GOLDEN_IMAGE_FRAME_H

#include "image/source.h"

/* Refuses a frame whose size, stride, format or palette is wrong, or that has an index past its
 * palette. The functions below take only frames that passed. */
golden_status golden_frame_validate(const golden_frame *frame, golden_error *error);

/* Row y, in the frame's own format. */
const uint8_t *golden_frame_row(const golden_frame *frame, uint32_t y);

/* Row y with straight alpha: as GOLDEN_RGBA16 if the frame is that, else as GOLDEN_RGBA. */
void golden_frame_read_row(const golden_frame *frame, uint32_t y, uint8_t *rgba);

/* The frame must outlast the source. */
void golden_frame_source(golden_source *source, golden_frame *frame);

#endif
