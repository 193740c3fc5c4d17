/* Writes deflate streams bit by bit, valid or not, straight from RFC 1950 and 1951. It shares no
 * code with the library's inflate, deflate or checksums. */
#ifndef TEST_SUPPORT_DEFLATE_BUILDER_H
#define TEST_SUPPORT_DEFLATE_BUILDER_H

#include "base/buffer.h"

/* The checksums, by their definitions. */
uint32_t test_crc32(uint32_t crc, const uint8_t *data, size_t nbytes);
uint32_t test_adler32(uint32_t adler, const uint8_t *data, size_t nbytes);

typedef struct test_tree {
    unsigned nsymbols;
    uint8_t lengths[288];
    uint16_t codes[288];
} test_tree;

/* Gives the symbols their codes, from their lengths. */
void test_tree_assign(test_tree *tree);

typedef struct test_deflate {
    golden_buffer stream; /* what has been written */
    golden_buffer plain;  /* what it inflates to */
    unsigned spare_nbits; /* in the stream's last byte */
    test_tree litlen, distance;
} test_deflate;

/* Begins a stream with the usual zlib header. */
test_deflate test_deflate_begin(void);
/* Pads the last byte, and adds the Adler-32. */
void test_deflate_end(test_deflate *deflate);
void test_deflate_free(test_deflate *deflate);

/* A number, lowest bit first; and a symbol's code, highest bit first. */
void test_put_bits(test_deflate *deflate, uint32_t value, unsigned nbits);
void test_put_code(test_deflate *deflate, const test_tree *tree, unsigned symbol);

/* A whole stored block. */
void test_put_stored(test_deflate *deflate, bool last, const void *data, size_t nbytes);
/* The header of a block. For a dynamic one, set the two trees' sizes and lengths first. */
void test_put_fixed(test_deflate *deflate, bool last);
void test_put_dynamic(test_deflate *deflate, bool last);

void test_put_literal(test_deflate *deflate, uint8_t byte);
/* A match that reaches before the start is written too, and adds nothing to `plain`. */
void test_put_match(test_deflate *deflate, unsigned length, unsigned distance);
void test_put_end(test_deflate *deflate);

/* Random complete trees in which every symbol, or a random share of them, has a code. */
void test_random_trees(test_deflate *deflate, bool every_symbol, uint64_t *random);
/* A whole stream of up to `nblocks` random blocks, each of up to `nsymbols` random symbols. */
test_deflate test_random_deflate(unsigned nblocks, unsigned nsymbols, uint64_t *random);

#endif
