/* The hot loop of inflate, and the bit reader that it shares with the block headers. */
#ifndef GOLDEN_DEFLATE_INFLATE_SYMBOLS_H
#define GOLDEN_DEFLATE_INFLATE_SYMBOLS_H

#include "base/bytes.h"
#include "deflate/inflate_table.h"

/* The low `nbits` of `bits` are the input just before `next`. Those above are 0, or what follows.
 */
typedef struct golden_bit_reader {
    const uint8_t *next;
    uint64_t bits;
    unsigned nbits;
} golden_bit_reader;

/* Brings the count to between 56 and 63, with no branch. Reads 8 bytes at `next`. */
GOLDEN_INLINE void golden_bits_refill(golden_bit_reader *reader) {
    reader->bits |= golden_load_le64(reader->next) << (reader->nbits & 63);
    reader->next += (~reader->nbits & 63) >> 3;
    reader->nbits |= 56;
}

/* How far past `in_limit` the loop may read. */
#define GOLDEN_SYMBOLS_OVERREAD 32

typedef struct golden_symbol_run {
    golden_bit_reader reader;
    const uint8_t *in_limit;
    const golden_inflate_tables *tables;
    const uint8_t *window;
    uint8_t *out;
    const uint8_t *goal;
} golden_symbol_run;

typedef enum golden_symbols_stop {
    GOLDEN_SYMBOLS_PAUSED, /* at the goal, or at the limit of the input */
    GOLDEN_SYMBOLS_END,
    GOLDEN_SYMBOLS_BAD_LENGTH,
    GOLDEN_SYMBOLS_BAD_DISTANCE,
    GOLDEN_SYMBOLS_TOO_FAR
} golden_symbols_stop;

/* Decodes symbols of a block, starting short of both the goal and the limit. It checks them only
 * every few symbols, so it needs the overread above and GOLDEN_INFLATE_SLACK. */
golden_symbols_stop golden_inflate_symbols(golden_symbol_run *run);

#endif
