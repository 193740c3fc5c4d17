/* The tables that inflate looks codes up in. */
#ifndef GOLDEN_DEFLATE_INFLATE_TABLE_H
#define GOLDEN_DEFLATE_INFLATE_TABLE_H

#include "base/platform.h"

/* The next bits of the input index a main table. A longer code leads on to a subtable, which the
 * rest of its bits index. An entry is:
 *
 *   bits 0-5    the number of bits to drop: the code's, and its extra bits
 *   bits 8-11   where in those bits the extra bits begin
 *   bits 12-15  the flags below, and bit 7 too
 *   bits 16-31  the value that the extra bits are added to
 *
 * An entry of literals holds one or two in bits 16-31, and their number in bits 8-11. One that
 * leads to a subtable holds its position in bits 16-31, and the number of its index bits in bits
 * 8-11. */
enum {
    GOLDEN_ENTRY_LITERAL = 0x8000,
    GOLDEN_ENTRY_RARE = 0x4000, /* one of those below; alone, a code that means nothing */
    GOLDEN_ENTRY_SUBTABLE = 0x2000,
    GOLDEN_ENTRY_END = 0x1000,
    GOLDEN_ENTRY_LONGEST = 0x80 /* the length 258, in the main table */
};

/* A subtable of 2^k entries is a complete code of depth k, so it holds at least k + 1 symbols. The
 * deepest kind has the most entries for each symbol, which bounds them all. */
#define GOLDEN_TABLE_NENTRIES(nbits, nsymbols)                                                     \
    ((1 << (nbits)) + ((nsymbols) / (16 - (nbits)) + 1) * (1 << (15 - (nbits))))

enum {
    GOLDEN_INFLATE_NLITLENS = 288,
    GOLDEN_INFLATE_NDISTANCES = 32,
    GOLDEN_INFLATE_NPRECODES = 19,
    GOLDEN_LITLEN_TABLE_NBITS = 11,
    GOLDEN_DISTANCE_TABLE_NBITS = 8,
    GOLDEN_PRECODE_TABLE_NBITS = 7
};

typedef struct golden_inflate_tables {
    uint32_t
        distance[GOLDEN_TABLE_NENTRIES(GOLDEN_DISTANCE_TABLE_NBITS, GOLDEN_INFLATE_NDISTANCES)];
    uint32_t litlen[GOLDEN_TABLE_NENTRIES(GOLDEN_LITLEN_TABLE_NBITS, GOLDEN_INFLATE_NLITLENS)];
} golden_inflate_tables;

typedef enum golden_alphabet {
    GOLDEN_ALPHABET_PRECODE,
    GOLDEN_ALPHABET_LITLEN,
    GOLDEN_ALPHABET_DISTANCE
} golden_alphabet;

typedef enum golden_tree_shape {
    GOLDEN_TREE_USABLE,
    GOLDEN_TREE_OVERSUBSCRIBED,
    GOLDEN_TREE_INCOMPLETE
} golden_tree_shape;

/* Fills the table from code lengths of at most 15. The only incomplete trees that are usable are
 * those of distances with no code, or with one code of one bit. */
golden_tree_shape golden_inflate_build_table(uint32_t *table, golden_alphabet alphabet,
                                             const uint8_t *lengths, unsigned nsymbols);

#endif
