/* Streaming inflate of one zlib stream (RFC 1950 and 1951). It pulls its input, so it is only ever
 * suspended for output, between two symbols. */
#ifndef GOLDEN_DEFLATE_INFLATE_H
#define GOLDEN_DEFLATE_INFLATE_H

#include "kernels/sparse.h"

#define GOLDEN_INFLATE_WINDOW 32768
/* Bytes past its goal that a run may write: a whole match, and the overshoot of wide stores. */
#define GOLDEN_INFLATE_SLACK 544

/* Stores up to `capacity` bytes of input and their number, which is 0 only at the end of the
 * input. It may be called again after the end, and ahead of need. */
typedef golden_status golden_inflate_fill(void *context, uint8_t *buffer, size_t capacity,
                                          size_t *nbytes, golden_error *error);

typedef struct golden_inflater golden_inflater;

/* The size of an inflater. The caller allocates it, aligned as by malloc, and need not clear it. */
size_t golden_inflater_nbytes(void);
void golden_inflate_start(golden_inflater *inflater, golden_inflate_fill *fill, void *context);

/* Appends to window[0 .. *end) until *end >= goal or the stream is finished. On entry those bytes
 * are the latest output: all of it, or at least GOLDEN_INFLATE_WINDOW bytes. A distance that
 * reaches before them is refused. The window may move between runs, and has room for
 * goal + GOLDEN_INFLATE_SLACK bytes. Input that ends early is GOLDEN_E_TRUNCATED. Messages name no
 * file. */
golden_status golden_inflate_run(golden_inflater *inflater, uint8_t *window, size_t *end,
                                 size_t goal, golden_error *error);

/* Has later runs note in the map where their output is zero. It must cover their windows. */
void golden_inflate_map_zeros(golden_inflater *inflater, golden_zero_map map);

/* True once a block's only code has been its end. zlib reads that, and stricter decoders do not. */
bool golden_inflate_met_lone_end(const golden_inflater *inflater);

/* True once the last block has ended and the Adler-32 has held. */
bool golden_inflate_finished(const golden_inflater *inflater);

#endif
