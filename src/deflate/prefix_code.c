/* Length-limited Huffman codes. */
#include "deflate/prefix_code.h"

#define GOLDEN_CODE_SYMBOL_NBITS 9
#define GOLDEN_CODE_RADIX_NBITS 5

/* A stable radix sort of keys by the count above their symbol, so that ties fall one way on every
 * platform. Returns whichever of the two arrays holds the result. */
static uint32_t *golden_code_sort(uint32_t *keys, uint32_t *spare, unsigned nkeys) {
    enum {
        GOLDEN_CODE_RADIX = 1 << GOLDEN_CODE_RADIX_NBITS
    };
    uint32_t all = 0;
    for (unsigned i = 0; i < nkeys; i++)
        all |= keys[i];
    for (unsigned shift = GOLDEN_CODE_SYMBOL_NBITS; shift < 32 && all >> shift;
         shift += GOLDEN_CODE_RADIX_NBITS) {
        unsigned starts[GOLDEN_CODE_RADIX + 1] = {0};
        for (unsigned i = 0; i < nkeys; i++)
            starts[(keys[i] >> shift) % GOLDEN_CODE_RADIX + 1]++;
        for (unsigned digit = 1; digit < GOLDEN_CODE_RADIX; digit++)
            starts[digit] += starts[digit - 1];
        for (unsigned i = 0; i < nkeys; i++)
            spare[starts[(keys[i] >> shift) % GOLDEN_CODE_RADIX]++] = keys[i];
        uint32_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

/* Counts the leaves at each depth of the Huffman tree, with deeper ones counted at `max_nbits`.
 * Inner nodes are made in order of weight, so the two lightest are at the heads of two queues. */
static void golden_code_count_depths(const uint32_t *keys, unsigned nleaves, unsigned max_nbits,
                                     unsigned *ndeep) {
    uint32_t weights[GOLDEN_CODE_MAX_SYMBOLS] = {0};
    uint16_t parents[GOLDEN_CODE_MAX_SYMBOLS] = {0}, depths[GOLDEN_CODE_MAX_SYMBOLS] = {0};
    uint8_t nchild_leaves[GOLDEN_CODE_MAX_SYMBOLS] = {0};
    unsigned leaf = 0, inner = 0, root = nleaves - 2;
    for (unsigned node = 0; node <= root; node++) {
        for (unsigned child = 0; child < 2; child++) {
            uint32_t weight = leaf < nleaves ? keys[leaf] >> GOLDEN_CODE_SYMBOL_NBITS : UINT32_MAX;
            if (inner < node && weights[inner] < weight) {
                weight = weights[inner];
                parents[inner++] = (uint16_t)node;
            } else {
                leaf++;
                nchild_leaves[node]++;
            }
            weights[node] += weight;
        }
    }
    for (unsigned node = root + 1; node-- > 0;) {
        depths[node] = (uint16_t)(node == root ? 1 : depths[parents[node]] + 1);
        ndeep[GOLDEN_MIN(depths[node], max_nbits)] += nchild_leaves[node];
    }
}

/* Lifting leaves to the limit overfills the code. Each step here makes a leaf at the limit the
 * sibling of the deepest leaf above it, which frees exactly one codeword of the greatest length. */
static void golden_code_fit(unsigned *ndeep, unsigned max_nbits) {
    uint32_t nused = 0;
    for (unsigned depth = 1; depth <= max_nbits; depth++)
        nused += ndeep[depth] << (max_nbits - depth);
    for (; nused > 1u << max_nbits; nused--) {
        unsigned depth = max_nbits - 1;
        while (depth > 1 && !ndeep[depth])
            depth--;
        ndeep[depth]--;
        ndeep[depth + 1] += 2;
        ndeep[max_nbits]--;
    }
}

void golden_code_lengths(const uint32_t *counts, unsigned nsymbols, unsigned max_nbits,
                         uint8_t *lengths) {
    const uint32_t symbol_mask = (1u << GOLDEN_CODE_SYMBOL_NBITS) - 1;
    uint32_t keys[GOLDEN_CODE_MAX_SYMBOLS] = {0}, spare[GOLDEN_CODE_MAX_SYMBOLS] = {0};
    unsigned nkeys = 0;
    for (unsigned symbol = 0; symbol < nsymbols; symbol++) {
        keys[nkeys] = counts[symbol] << GOLDEN_CODE_SYMBOL_NBITS | symbol;
        nkeys += counts[symbol] != 0;
    }
    memset(lengths, 0, nsymbols);
    if (nkeys < 2) {
        unsigned only = nkeys ? keys[0] & symbol_mask : 0;
        lengths[0] = lengths[only ? only : 1] = 1;
        return;
    }
    const uint32_t *sorted = golden_code_sort(keys, spare, nkeys);
    unsigned ndeep[GOLDEN_CODE_MAX_NBITS + 1] = {0};
    golden_code_count_depths(sorted, nkeys, max_nbits, ndeep);
    golden_code_fit(ndeep, max_nbits);
    for (unsigned depth = max_nbits; depth > 0; depth--)
        for (unsigned i = 0; i < ndeep[depth]; i++)
            lengths[*sorted++ & symbol_mask] = (uint8_t)depth;
}

static uint32_t golden_code_reverse16(uint32_t word) {
    word = (word & 0x5555) << 1 | (word >> 1 & 0x5555);
    word = (word & 0x3333) << 2 | (word >> 2 & 0x3333);
    word = (word & 0x0f0f) << 4 | (word >> 4 & 0x0f0f);
    return (word & 0x00ff) << 8 | word >> 8;
}

void golden_code_words(const uint8_t *lengths, unsigned nsymbols, uint16_t *words) {
    uint32_t ndeep[GOLDEN_CODE_MAX_NBITS + 1] = {0}, next[GOLDEN_CODE_MAX_NBITS + 1] = {0};
    for (unsigned symbol = 0; symbol < nsymbols; symbol++)
        ndeep[lengths[symbol]]++;
    for (unsigned depth = 2; depth <= GOLDEN_CODE_MAX_NBITS; depth++)
        next[depth] = (next[depth - 1] + ndeep[depth - 1]) << 1;
    for (unsigned symbol = 0; symbol < nsymbols; symbol++) {
        unsigned nbits = lengths[symbol];
        words[symbol] =
            (uint16_t)(nbits ? golden_code_reverse16(next[nbits]++) >> (16 - nbits) : 0);
    }
}
