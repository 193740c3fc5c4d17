/* Making Huffman codes, and weighing symbols, in integers alone. */
#ifndef GOLDEN_DEFLATE_PREFIX_CODE_H
#define GOLDEN_DEFLATE_PREFIX_CODE_H

#include "base/bytes.h"

#define GOLDEN_CODE_MAX_SYMBOLS 288
#define GOLDEN_CODE_MAX_NBITS 15
/* A count shares 32 bits with its symbol. */
#define GOLDEN_CODE_MAX_COUNT ((1u << 23) - 1)

/* The lengths of a complete code, none above `max_nbits`. It has at least two codewords even if
 * fewer symbols occur, since some decoders refuse any other. */
void golden_code_lengths(const uint32_t *counts, unsigned nsymbols, unsigned max_nbits,
                         uint8_t *lengths);

/* The canonical codewords, with the first bit to send lowest. */
void golden_code_words(const uint8_t *lengths, unsigned nsymbols, uint16_t *words);

/* 256 * log2(value), to within 3, for a value from 1. The mantissa m stands for
 * log2(1 + m) = m + 0.345 * m * (1 - m). */
GOLDEN_INLINE uint32_t golden_log2_256ths(uint32_t value) {
    unsigned whole = golden_highest_bit(value);
    uint32_t mantissa = (value << (31 - whole) >> 23) & 255;
    return 256 * whole + mantissa + (mantissa * (256 - mantissa) * 89 >> 16);
}

#endif
