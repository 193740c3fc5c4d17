/* Tokens: what the compressor's parsers make of the input, and its block writer codes.
 *
 * The low half of a token says what it is, and indexes the tables of counts and codes directly, so
 * that neither counting nor coding has a branch:
 *
 *     0 to 255    a literal
 *   256 to 511    a match of 3 to 258 bytes; the next token is its distance
 *   512 to 541    a distance symbol, with its extra bits in the high half
 *
 * A match is two tokens for three bytes or more, so there are never more tokens than bytes. */
#ifndef GOLDEN_DEFLATE_TOKEN_H
#define GOLDEN_DEFLATE_TOKEN_H

#include "base/bytes.h"

#define GOLDEN_LZ_WINDOW 32768
#define GOLDEN_LZ_MIN_MATCH 3
#define GOLDEN_LZ_MAX_MATCH 258
#define GOLDEN_LZ_END_SYMBOL 256
#define GOLDEN_LZ_LITLEN_SYMBOLS 286
#define GOLDEN_LZ_DISTANCE_SYMBOLS 30

/* Bytes past its input that a parser may read, and tokens past its output that it may write. */
#define GOLDEN_LZ_SLACK 32

typedef uint32_t golden_token;

#define GOLDEN_TOKEN_LENGTHS 256
#define GOLDEN_TOKEN_DISTANCES 512
#define GOLDEN_TOKEN_KINDS (GOLDEN_TOKEN_DISTANCES + GOLDEN_LZ_DISTANCE_SYMBOLS)

/* Distances at which the input tends to repeat. They change the size of the output, never what it
 * means. */
typedef struct golden_lz_hints {
    size_t period; /* the size of an item, such as a pixel: 1 to 8 */
    size_t stride; /* the size of a record, such as a row: at least 1 */
} golden_lz_hints;

/* A stretch of input. The bytes before it are its history, and GOLDEN_LZ_SLACK zeros follow it. */
typedef struct golden_lz_input {
    const uint8_t *data;
    size_t nbytes;
    uint64_t offset; /* in the stream; the history has this many bytes, or a whole window */
    golden_lz_hints hints;
} golden_lz_input;

/* The greatest distance that a match at data[at] may have. */
GOLDEN_INLINE size_t golden_lz_reach(const golden_lz_input *input, size_t at) {
    return (size_t)GOLDEN_MIN(input->offset + at, GOLDEN_LZ_WINDOW);
}

/* RFC 1951, 3.2.5: four length symbols for each power of two, and two distance symbols. */
GOLDEN_INLINE unsigned golden_lz_length_symbol(unsigned length) {
    if (length == GOLDEN_LZ_MAX_MATCH)
        return 285;
    unsigned nextra = golden_highest_bit((length - 3) | 4) - 2;
    return 257 + 4 * nextra + ((length - 3) >> nextra);
}

GOLDEN_INLINE unsigned golden_lz_length_nextra(unsigned symbol) {
    return symbol < 265 || symbol == 285 ? 0 : (symbol - 261) / 4;
}

GOLDEN_INLINE unsigned golden_lz_distance_nextra(unsigned symbol) {
    return symbol < 4 ? 0 : symbol / 2 - 1;
}

GOLDEN_INLINE golden_token golden_length_token(size_t length) {
    return (golden_token)(GOLDEN_TOKEN_LENGTHS + length - GOLDEN_LZ_MIN_MATCH);
}

GOLDEN_INLINE golden_token golden_distance_token(size_t distance) {
    uint32_t value = (uint32_t)distance - 1;
    unsigned nextra = golden_highest_bit(value | 2) - 1;
    uint32_t symbol = 2 * nextra + (value >> nextra);
    return (GOLDEN_TOKEN_DISTANCES + symbol) | (value & ((1u << nextra) - 1)) << 16;
}

GOLDEN_INLINE unsigned golden_token_kind(golden_token token) {
    return token & 0xffff;
}

/* Copies in groups of 16, which compilers turn into vector code. */
GOLDEN_INLINE golden_token *golden_put_literals(golden_token *restrict out,
                                                const uint8_t *restrict data, size_t nbytes) {
    size_t done = 0;
    do {
        uint8_t group[16];
        memcpy(group, data + done, sizeof group);
        for (size_t i = 0; i < sizeof group; i++)
            out[done + i] = group[i];
        done += sizeof group;
    } while (done < nbytes);
    return out + nbytes;
}

/* A match of any length from 3, in as many parts as it needs. */
GOLDEN_INLINE golden_token *golden_put_match(golden_token *out, size_t length, size_t distance) {
    golden_token where = golden_distance_token(distance);
    while (length > GOLDEN_LZ_MAX_MATCH) {
        size_t part = GOLDEN_MIN(length - GOLDEN_LZ_MIN_MATCH, GOLDEN_LZ_MAX_MATCH);
        *out++ = golden_length_token(part);
        *out++ = where;
        length -= part;
    }
    *out++ = golden_length_token(length);
    *out++ = where;
    return out;
}

/* How many bytes agree at a and b, up to `limit`. It reads up to 7 bytes past that. */
GOLDEN_INLINE size_t golden_lz_agree(const uint8_t *a, const uint8_t *b, size_t limit) {
    for (size_t n = 0; n < limit; n += 8) {
        uint64_t change = golden_load_le64(a + n) ^ golden_load_le64(b + n);
        if (change) {
            n += golden_lowest_bit(change) / 8;
            return GOLDEN_MIN(n, limit);
        }
    }
    return limit;
}

/* Fibonacci hashing: the top bits of the product depend on every bit of the key. */
GOLDEN_INLINE uint32_t golden_lz_hash(uint64_t key, unsigned nbits) {
    return (uint32_t)(key * 0x9e3779b97f4a7c15u >> (64 - nbits));
}

#endif
