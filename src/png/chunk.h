/* The framing of chunks: length, type, data and CRC. Messages name no file. */
#ifndef GOLDEN_PNG_CHUNK_H
#define GOLDEN_PNG_CHUNK_H

#include "image/feed.h"
#include "png/format.h"

#define GOLDEN_IHDR GOLDEN_CHUNK('I', 'H', 'D', 'R')
#define GOLDEN_PLTE GOLDEN_CHUNK('P', 'L', 'T', 'E')
#define GOLDEN_IDAT GOLDEN_CHUNK('I', 'D', 'A', 'T')
#define GOLDEN_IEND GOLDEN_CHUNK('I', 'E', 'N', 'D')
#define GOLDEN_TRNS GOLDEN_CHUNK('t', 'R', 'N', 'S')
#define GOLDEN_ACTL GOLDEN_CHUNK('a', 'c', 'T', 'L')

typedef struct golden_chunk_reader {
    golden_feed *feed;
    uint32_t type; /* 0 when the input ended where a chunk's length and type should be */
    uint32_t nbytes, left, crc;
    char name[5];
} golden_chunk_reader;

/* Reads the next chunk's length and type. */
golden_status golden_chunk_begin(golden_chunk_reader *chunk, golden_error *error);

/* Copies out `nbytes` of the data, of which there must be that many left. */
golden_status golden_chunk_read(golden_chunk_reader *chunk, uint8_t *to, size_t nbytes,
                                golden_error *error);

/* Passes over what is left of the data, and refuses a bad CRC. */
golden_status golden_chunk_end(golden_chunk_reader *chunk, golden_error *error);

/* Passes over a whole chunk that the reader has no use for. A bad CRC is forgiven, and *damaged
 * set, if the chunk is of a known type that cannot change pixels. If `cut` is given, the input may
 * end inside metadata, and *cut is then set. */
golden_status golden_chunk_pass(golden_chunk_reader *chunk, bool *damaged, bool *cut,
                                golden_error *error);

/* Passes over the rest of the input, counting it, and refuses it if another PNG starts there. */
golden_status golden_chunk_pass_trailer(golden_chunk_reader *chunk, uint64_t *nbytes,
                                        golden_error *error);

#endif
