/* The fastest compressor, for input that is mostly runs of one byte. It looks for other matches
 * only where a run ends, and now and then between runs. */
#ifndef GOLDEN_DEFLATE_RUNS_H
#define GOLDEN_DEFLATE_RUNS_H

#include "deflate/block_writer.h"

/* Input is taken a strip at a time, and a block ends with the strip that fills it. */
#define GOLDEN_RUNS_STRIP 4096
#define GOLDEN_RUNS_BLOCK_NTOKENS 24576
#define GOLDEN_RUNS_HASH_NBITS 12
/* Bytes past a strip that the coder clears and reads. */
#define GOLDEN_RUNS_SLACK 64

typedef struct golden_run_coder {
    golden_block_writer blocks;
    uint32_t adler; /* of the input before window[summed] */
    size_t summed;
    size_t nrepeats; /* the latest bytes that repeat the one before them, and have no tokens yet */
    size_t ntokens;
    size_t end;      /* of the input in the window, which starts at index 1 */
    uint16_t offset; /* of that end in the stream, modulo 2^16 */
    /* For each hash, the last such offset that had it. Every match is checked against the bytes. */
    uint16_t recent[1 << GOLDEN_RUNS_HASH_NBITS];
    uint8_t window[1 + 3 * GOLDEN_LZ_WINDOW + GOLDEN_RUNS_SLACK];
    golden_token tokens[GOLDEN_RUNS_BLOCK_NTOKENS + 2 * GOLDEN_RUNS_STRIP];
} golden_run_coder;

/* The coder need not be cleared. The buffer and the sink are as for golden_blocks_start. */
void golden_runs_start(golden_run_coder *coder, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                       golden_sink sink);

/* Where the caller puts the next strip, of 1 to GOLDEN_RUNS_STRIP bytes. */
GOLDEN_INLINE uint8_t *golden_runs_strip(golden_run_coder *coder) {
    return coder->window + coder->end;
}

golden_status golden_runs_write(golden_run_coder *coder, size_t nbytes, golden_error *error);

/* Writes a strip of `first` and then zeros, with no pass over them. */
golden_status golden_runs_write_zeros(golden_run_coder *coder, uint8_t first, size_t nbytes,
                                      golden_error *error);

/* Ends the last block. golden_blocks_finish, with coder->adler, then ends the stream. */
golden_status golden_runs_end(golden_run_coder *coder, golden_error *error);

#endif
