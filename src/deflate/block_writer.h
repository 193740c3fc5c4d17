/* Writes a zlib stream, a block at a time, through a buffer that the caller owns. */
#ifndef GOLDEN_DEFLATE_BLOCK_WRITER_H
#define GOLDEN_DEFLATE_BLOCK_WRITER_H

#include "base/buffer.h"
#include "deflate/block_plan.h"

#define GOLDEN_BLOCK_BUFFER_NBYTES 65536

typedef struct golden_block_writer {
    uint8_t *buffer;
    size_t nbytes;  /* whole bytes in the buffer */
    uint64_t bits;  /* and what follows them, */
    unsigned nbits; /* fewer than 8 */
    golden_sink sink;
} golden_block_writer;

/* The sink is always given the start of the buffer, and may use the rest of it as scratch. */
void golden_blocks_start(golden_block_writer *writer, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                         golden_sink sink);

typedef struct golden_token_block {
    const golden_token *tokens;
    size_t ntokens;
    const uint8_t *bytes; /* what the tokens stand for; if null, the block is never a stored one */
    bool thorough;        /* as in golden_plan_options */
    bool last;
} golden_token_block;

golden_status golden_blocks_write(golden_block_writer *writer, const golden_token_block *block,
                                  golden_error *error);

#ifndef GOLDEN_NO_SMALL_WRITER
/* After a block that is not the last: reaches a byte's end with an empty one, so that the blocks of
 * another stream can follow. */
void golden_blocks_pause(golden_block_writer *writer);
#endif

/* After the last block: adds the checksum, and calls the sink exactly once. */
golden_status golden_blocks_finish(golden_block_writer *writer, uint32_t adler,
                                   golden_error *error);

#endif
