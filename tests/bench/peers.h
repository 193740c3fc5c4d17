/* The libraries that the benchmark compares with, each with its checksums on. One that was not
 * installed at the build is a null pointer. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

#include "base/buffer.h"

/* True if the zlib stream is sound and fills `plain` exactly. */
typedef bool bench_inflate_fn(const golden_buffer *stream, uint8_t *plain, size_t nbytes);

/* The pixels as golden_decode lays them out, from malloc; null on failure. */
typedef uint8_t *bench_decode_fn(const golden_buffer *file);

#define BENCH_DEFAULT_LEVEL (-1)
/* Appends the PNG of a GOLDEN_RGBA image, as RGB if it is `opaque`. */
typedef bool bench_encode_fn(const golden_image *image, bool opaque, int level, golden_buffer *png);

extern bench_inflate_fn *const bench_libdeflate;
extern bench_decode_fn *const bench_libspng, *const bench_libpng;
extern bench_encode_fn *const bench_libpng_writer;

/* Their names and versions. */
void bench_print_peers(void);

#endif
