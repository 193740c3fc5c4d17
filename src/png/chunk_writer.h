/* Writing chunks. Each golden_put function returns the end of what it wrote. */
#ifndef GOLDEN_PNG_CHUNK_WRITER_H
#define GOLDEN_PNG_CHUNK_WRITER_H

#include "base/buffer.h"
#include "png/storage.h"

/* A chunk's length and type come before its data, and its CRC after. */
#define GOLDEN_CHUNK_LEAD_NBYTES 8
#define GOLDEN_CHUNK_FRAME_NBYTES 12
#define GOLDEN_PUT_HEAD_NBYTES (GOLDEN_PNG_SIGNATURE_NBYTES + GOLDEN_CHUNK_FRAME_NBYTES + 13)
#define GOLDEN_PUT_COLORS_MAX (2 * GOLDEN_CHUNK_FRAME_NBYTES + 4 * 256)

/* Frames the data that is already in place, at chunk + GOLDEN_CHUNK_LEAD_NBYTES. */
uint8_t *golden_put_chunk_frame(uint8_t *chunk, const char type[4], size_t nbytes);

/* The signature and IHDR. */
uint8_t *golden_put_head(uint8_t *out, golden_size size, const golden_storage *storage);
/* PLTE and tRNS, where the storage needs them. */
uint8_t *golden_put_colors(uint8_t *out, const golden_storage *storage);

/* To write IDAT chunks in place: open, append the zlib stream, and frame it from what open gave. */
size_t golden_open_image_data(golden_buffer *file);
void golden_frame_image_data(golden_buffer *file, size_t start);
#ifndef GOLDEN_NO_SMALL_WRITER
/* All three steps. */
void golden_append_image_data(golden_buffer *file, const golden_buffer *stream);
#endif

#endif
