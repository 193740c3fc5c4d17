/* The fastest compressor: its only matches are runs of one byte, so it keeps no window. */
#ifndef GOLDEN_DEFLATE_RUNS_H
#define GOLDEN_DEFLATE_RUNS_H

#include "deflate/block_writer.h"

/* Input is taken a strip at a time, and a block ends with the strip that fills it. */
#define GOLDEN_RUNS_STRIP 4096
#define GOLDEN_RUNS_BLOCK_NTOKENS 24576
/* Bytes past its input that golden_runs_write reads, to no effect. */
#define GOLDEN_RUNS_SLACK 64

typedef struct golden_run_coder {
    golden_block_writer blocks;
    uint32_t adler;
    bool started;
    uint8_t last;    /* the latest byte */
    size_t nrepeats; /* of it, which have no tokens yet */
    size_t ntokens;
    golden_token tokens[GOLDEN_RUNS_BLOCK_NTOKENS + 2 * GOLDEN_RUNS_STRIP];
} golden_run_coder;

/* The coder need not be cleared. The buffer and the sink are as for golden_blocks_start. */
void golden_runs_start(golden_run_coder *coder, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                       golden_sink sink);

/* data[-1] is scratch. */
golden_status golden_runs_write(golden_run_coder *coder, uint8_t *data, size_t nbytes,
                                golden_error *error);

/* Writes `first` and then from 1 to 2^24 zeros, with no pass over them. */
golden_status golden_runs_write_zeros(golden_run_coder *coder, uint8_t first, size_t nzeros,
                                      golden_error *error);

/* Ends the last block. golden_blocks_finish, with coder->adler, then ends the stream. */
golden_status golden_runs_end(golden_run_coder *coder, golden_error *error);

#endif
