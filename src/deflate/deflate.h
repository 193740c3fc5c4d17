/* Streaming deflate into one zlib stream (RFC 1950 and 1951). The output depends only on the input
 * and the options: not on the CPU, nor on how the input is split into calls. */
#ifndef GOLDEN_DEFLATE_DEFLATE_H
#define GOLDEN_DEFLATE_DEFLATE_H

#include "base/buffer.h"
#include "deflate/token.h"

typedef enum golden_deflate_level {
    GOLDEN_DEFLATE_GREEDY,
#ifndef GOLDEN_NO_SMALL_WRITER
    GOLDEN_DEFLATE_QUICK,
    /* Cheapest paths, each level several times slower than the one before. */
    GOLDEN_DEFLATE_BRISK,
    GOLDEN_DEFLATE_CAREFUL,
    GOLDEN_DEFLATE_THOROUGH,
#endif
    GOLDEN_DEFLATE_LEVELS
} golden_deflate_level;

typedef struct golden_deflate_options {
    golden_deflate_level level;
    golden_lz_hints hints;
    uint64_t expected_nbytes; /* a short stream is given less memory; a longer one still works */
    const golden_allocator *allocator;
    bool continued; /* another stream will be joined to this one, which is not whole until then */
} golden_deflate_options;

typedef struct golden_deflater golden_deflater;

/* Only open and close allocate. After any failure, only close may be called. */
golden_status golden_deflate_open(golden_deflater **deflater, const golden_deflate_options *options,
                                  golden_sink sink, golden_error *error);
golden_status golden_deflate_write(golden_deflater *deflater, const uint8_t *data, size_t nbytes,
                                   golden_error *error);
golden_status golden_deflate_finish(golden_deflater *deflater, golden_error *error);
void golden_deflate_close(golden_deflater *deflater);

#ifndef GOLDEN_NO_SMALL_WRITER
/* Finishes the stream, and starts another with the same options and sink. For the greedy level. */
golden_status golden_deflate_restart(golden_deflater *deflater, golden_error *error);

/* Appends a finished stream, which stands for `nbytes`, to a continued one or to an empty buffer.
 */
void golden_deflate_join(golden_buffer *whole, const golden_buffer *part, uint64_t nbytes);
#endif

#endif
