/* Builds inflate's tables from code lengths. */
#include "deflate/inflate_table.h"

#include "base/bytes.h"

/* The symbols in the order of their codes: by length, then by value. */
typedef struct golden_code_list {
    unsigned first[17];        /* those of length n are first[n] up to first[n + 1] */
    unsigned literals_end[16]; /* and those below 256 come first, up to here */
    uint16_t symbols[GOLDEN_INFLATE_NLITLENS];
    uint16_t codes[GOLDEN_INFLATE_NLITLENS]; /* as they arrive: the first bit is the lowest */
} golden_code_list;

static uint32_t golden_value_entry(unsigned base, unsigned nbits, unsigned nextra) {
    return (uint32_t)base << 16 | nbits << 8 | (nbits + nextra);
}

/* The entry of a symbol that has `nbits` of its code left to drop. RFC 1951 3.2.5 gives lengths
 * one more extra bit every four symbols, and distances every two. */
GOLDEN_INLINE uint32_t golden_symbol_entry(golden_alphabet alphabet, unsigned symbol,
                                           unsigned nbits) {
    if (alphabet == GOLDEN_ALPHABET_PRECODE)
        return golden_value_entry(symbol, nbits, 0);
    if (alphabet == GOLDEN_ALPHABET_DISTANCE) {
        if (symbol < 2)
            return golden_value_entry(symbol + 1, nbits, 0);
        const unsigned nextra = symbol / 2 - 1;
        return symbol < 30 ? golden_value_entry(((2 + symbol % 2) << nextra) + 1, nbits, nextra)
                           : GOLDEN_ENTRY_RARE | nbits;
    }
    if (symbol < 256)
        return (uint32_t)symbol << 16 | GOLDEN_ENTRY_LITERAL | 1 << 8 | nbits;
    if (symbol == 256)
        return GOLDEN_ENTRY_RARE | GOLDEN_ENTRY_END | nbits;
    const unsigned index = symbol - 257;
    if (index < 4)
        return golden_value_entry(index + 3, nbits, 0);
    if (symbol >= 285)
        return symbol == 285 ? golden_value_entry(258, nbits, 0) : GOLDEN_ENTRY_RARE | nbits;
    const unsigned nextra = index / 4 - 1;
    return golden_value_entry(((4 + index % 4) << nextra) + 3, nbits, nextra);
}

static void golden_sort_codes(golden_code_list *list, const uint8_t *lengths, unsigned nsymbols) {
    unsigned next[16] = {0};
    for (unsigned symbol = 0; symbol < nsymbols; symbol++)
        next[lengths[symbol]]++;
    list->first[0] = 0;
    for (unsigned length = 0; length <= 15; length++) {
        list->first[length + 1] = list->first[length] + next[length];
        next[length] = list->first[length];
    }
    for (unsigned symbol = 0; symbol < GOLDEN_MIN(nsymbols, 256); symbol++)
        list->symbols[next[lengths[symbol]]++] = (uint16_t)symbol;
    memcpy(list->literals_end, next, sizeof next);
    for (unsigned symbol = 256; symbol < nsymbols; symbol++)
        list->symbols[next[lengths[symbol]]++] = (uint16_t)symbol;
}

static unsigned golden_count_codes(const golden_code_list *list, unsigned length) {
    return list->first[length + 1] - list->first[length];
}

/* How many strings of 15 bits begin with no code. Negative if the codes claim more than exist. */
static int32_t golden_unclaimed_codes(const golden_code_list *list) {
    int32_t unclaimed = 1;
    for (unsigned length = 1; length <= 15; length++)
        unclaimed = 2 * unclaimed - (int32_t)golden_count_codes(list, length);
    return unclaimed;
}

/* Adds one to a code whose bits are reversed: sets its highest zero, and clears the ones above. */
GOLDEN_INLINE unsigned golden_next_code(unsigned code, unsigned length) {
    const unsigned bit = 1U << golden_highest_bit((code ^ ((1U << length) - 1)) | 1);
    return (code & (bit - 1)) | bit;
}

/* Enters each pair of literals whose codes are `nbits` long together. */
static void golden_enter_pairs(uint32_t *table, const golden_code_list *list, unsigned nbits) {
    for (unsigned head = 1; head < nbits; head++) {
        const unsigned begin = list->first[nbits - head], end = list->literals_end[nbits - head];
        for (unsigned i = list->first[head]; begin < end && i < list->literals_end[head]; i++) {
            const uint32_t entry =
                (uint32_t)list->symbols[i] << 16 | GOLDEN_ENTRY_LITERAL | 2 << 8 | nbits;
            uint32_t *pairs = table + list->codes[i];
            for (unsigned j = begin; j < end; j++)
                pairs[(size_t)list->codes[j] << head] = entry | (uint32_t)list->symbols[j] << 24;
        }
    }
}

/* The index bits of the subtable that begins with code number `index`, of `length` bits: it is as
 * deep as it takes for the codes from there on to fill it. */
static unsigned golden_subtable_nbits(const golden_code_list *list, unsigned index, unsigned length,
                                      unsigned main_nbits) {
    unsigned claimed = list->first[length + 1] - index;
    while (claimed < 1U << (length - main_nbits) && length < 15)
        claimed = 2 * claimed + golden_count_codes(list, ++length);
    return length - main_nbits;
}

static void golden_fill_subtables(uint32_t *table, golden_alphabet alphabet,
                                  const golden_code_list *list, unsigned main_nbits,
                                  unsigned code) {
    const unsigned main_mask = (1U << main_nbits) - 1;
    unsigned prefix = main_mask + 1, start = 0, end = main_mask + 1;
    for (unsigned length = main_nbits + 1; length <= 15; length++) {
        const unsigned rest = length - main_nbits;
        for (unsigned i = list->first[length]; i < list->first[length + 1]; i++) {
            if ((code & main_mask) != prefix) {
                const unsigned nbits = golden_subtable_nbits(list, i, length, main_nbits);
                prefix = code & main_mask;
                start = end;
                end += 1U << nbits;
                table[prefix] = (uint32_t)start << 16 | GOLDEN_ENTRY_RARE | GOLDEN_ENTRY_SUBTABLE |
                                nbits << 8 | main_nbits;
            }
            const uint32_t entry = golden_symbol_entry(alphabet, list->symbols[i], rest);
            for (unsigned at = start + (code >> main_nbits); at < end; at += 1U << rest)
                table[at] = entry;
            code = golden_next_code(code, length);
        }
    }
}

golden_tree_shape golden_inflate_build_table(uint32_t *table, golden_alphabet alphabet,
                                             const uint8_t *lengths, unsigned nsymbols) {
    golden_code_list list;
    golden_sort_codes(&list, lengths, nsymbols);
    const int32_t unclaimed = golden_unclaimed_codes(&list);
    const unsigned ncodes = nsymbols - list.first[1];
    if (unclaimed < 0)
        return GOLDEN_TREE_OVERSUBSCRIBED;
    /* As in zlib, a lone code of one bit may leave the other unused: one distance, or the end of a
     * block that holds nothing. */
    if (unclaimed > 0 &&
        (alphabet == GOLDEN_ALPHABET_PRECODE || ncodes != golden_count_codes(&list, 1)))
        return GOLDEN_TREE_INCOMPLETE;

    /* A table for codes of up to n bits is two copies of that for n - 1, and the codes of n. */
    const unsigned main_nbits = alphabet == GOLDEN_ALPHABET_LITLEN     ? GOLDEN_LITLEN_TABLE_NBITS
                                : alphabet == GOLDEN_ALPHABET_DISTANCE ? GOLDEN_DISTANCE_TABLE_NBITS
                                                                       : GOLDEN_PRECODE_TABLE_NBITS;
    unsigned code = 0;
    table[0] = GOLDEN_ENTRY_RARE | 1;
    for (unsigned length = 1; length <= main_nbits; length++) {
        const size_t half = (size_t)1 << (length - 1);
        memcpy(table + half, table, half * sizeof *table);
        for (unsigned i = list.first[length]; i < list.first[length + 1]; i++) {
            list.codes[i] = (uint16_t)code;
            table[code] = golden_symbol_entry(alphabet, list.symbols[i], length) |
                          (list.symbols[i] == 285 ? GOLDEN_ENTRY_RARE | GOLDEN_ENTRY_LONGEST : 0);
            code = golden_next_code(code, length);
        }
        if (alphabet == GOLDEN_ALPHABET_LITLEN)
            golden_enter_pairs(table, &list, length);
    }
    golden_fill_subtables(table, alphabet, &list, main_nbits, code);
    return GOLDEN_TREE_USABLE;
}
