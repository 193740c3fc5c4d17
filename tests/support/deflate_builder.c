/* Writes deflate streams bit by bit. */
#include "support/deflate_builder.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* RFC 1951 3.2.5. */
static const uint16_t length_bases[29] = {3,  4,  5,  6,   7,   8,   9,   10,  11, 13,
                                          15, 17, 19, 23,  27,  31,  35,  43,  51, 59,
                                          67, 83, 99, 115, 131, 163, 195, 227, 258};
static const uint8_t length_extras[29] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2,
                                          2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 0};
static const uint16_t distance_bases[30] = {
    1,   2,   3,   4,   5,   7,    9,    13,   17,   25,   33,   49,   65,    97,    129,
    193, 257, 385, 513, 769, 1025, 1537, 2049, 3073, 4097, 6145, 8193, 12289, 16385, 24577};
static const uint8_t distance_extras[30] = {0, 0, 0, 0, 1, 1, 2, 2,  3,  3,  4,  4,  5,  5,  6,
                                            6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13};

uint32_t test_crc32(uint32_t crc, const uint8_t *data, size_t nbytes) {
    crc = ~crc;
    for (size_t i = 0; i < nbytes; i++) {
        crc ^= data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
    }
    return ~crc;
}

uint32_t test_adler32(uint32_t adler, const uint8_t *data, size_t nbytes) {
    uint32_t low = adler & 0xffff, high = adler >> 16;
    for (size_t i = 0; i < nbytes; i++) {
        low = (low + data[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

void test_tree_assign(test_tree *tree) {
    unsigned code = 0;
    for (unsigned length = 1; length <= 15; length++, code *= 2)
        for (unsigned symbol = 0; symbol < tree->nsymbols; symbol++)
            if (tree->lengths[symbol] == length)
                tree->codes[symbol] = (uint16_t)code++;
}

test_deflate test_deflate_begin(void) {
    test_deflate deflate = {0};
    golden_buffer_append(&deflate.stream, "\x78\x01", 2);
    golden_buffer_reserve(&deflate.plain, 1);
    return deflate;
}

void test_deflate_end(test_deflate *deflate) {
    const uint32_t adler = test_adler32(1, deflate->plain.data, deflate->plain.nbytes);
    deflate->spare_nbits = 0;
    for (int shift = 24; shift >= 0; shift -= 8)
        test_put_bits(deflate, adler >> shift, 8);
}

void test_deflate_free(test_deflate *deflate) {
    golden_buffer_free(&deflate->stream);
    golden_buffer_free(&deflate->plain);
}

void test_put_bits(test_deflate *deflate, uint32_t value, unsigned nbits) {
    golden_buffer *stream = &deflate->stream;
    for (unsigned i = 0; i < nbits; i++) {
        if (deflate->spare_nbits == 0) {
            golden_buffer_putc(stream, 0);
            deflate->spare_nbits = 8;
        }
        stream->data[stream->nbytes - 1] |=
            (uint8_t)((value >> i & 1) << (8 - deflate->spare_nbits--));
    }
}

void test_put_code(test_deflate *deflate, const test_tree *tree, unsigned symbol) {
    if (tree->lengths[symbol] == 0)
        abort();
    for (unsigned i = tree->lengths[symbol]; i--;)
        test_put_bits(deflate, (uint32_t)tree->codes[symbol] >> i, 1);
}

void test_put_stored(test_deflate *deflate, bool last, const void *data, size_t nbytes) {
    test_put_bits(deflate, last, 3);
    deflate->spare_nbits = 0;
    test_put_bits(deflate, (uint32_t)nbytes, 16);
    test_put_bits(deflate, ~(uint32_t)nbytes, 16);
    golden_buffer_append(&deflate->stream, data, nbytes);
    golden_buffer_append(&deflate->plain, data, nbytes);
}

void test_put_fixed(test_deflate *deflate, bool last) {
    deflate->litlen.nsymbols = 288;
    for (unsigned i = 0; i < 288; i++)
        deflate->litlen.lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : 8;
    deflate->distance.nsymbols = 32;
    memset(deflate->distance.lengths, 5, 32);
    test_tree_assign(&deflate->litlen);
    test_tree_assign(&deflate->distance);
    test_put_bits(deflate, last, 1);
    test_put_bits(deflate, 1, 2);
}

/* Writes the length at `at`, or a run that begins there, and returns how many that covers. */
static unsigned put_lengths(test_deflate *deflate, const test_tree *precode, const uint8_t *lengths,
                            unsigned at, unsigned count) {
    unsigned run = 1;
    while (at + run < count && lengths[at + run] == lengths[at] && run < 138)
        run++;
    if (run >= 3 && lengths[at] == 0) {
        test_put_code(deflate, precode, run >= 11 ? 18 : 17);
        test_put_bits(deflate, run >= 11 ? run - 11 : run - 3, run >= 11 ? 7 : 3);
        return run;
    }
    if (run >= 3 && at > 0 && lengths[at - 1] == lengths[at]) {
        run = GOLDEN_MIN(run, 6);
        test_put_code(deflate, precode, 16);
        test_put_bits(deflate, run - 3, 2);
        return run;
    }
    test_put_code(deflate, precode, lengths[at]);
    return 1;
}

void test_put_dynamic(test_deflate *deflate, bool last) {
    static const uint8_t order[19] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                      11, 4,  12, 3, 13, 2, 14, 1, 15};
    test_tree precode = {19, {2, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6, 7, 7}, {0}};
    test_tree_assign(&precode);
    test_tree_assign(&deflate->litlen);
    test_tree_assign(&deflate->distance);
    const unsigned nlitlens = deflate->litlen.nsymbols, ndistances = deflate->distance.nsymbols;
    test_put_bits(deflate, last, 1);
    test_put_bits(deflate, 2, 2);
    test_put_bits(deflate, nlitlens - 257, 5);
    test_put_bits(deflate, ndistances - 1, 5);
    test_put_bits(deflate, 19 - 4, 4);
    for (unsigned i = 0; i < 19; i++)
        test_put_bits(deflate, precode.lengths[order[i]], 3);
    uint8_t lengths[288 + 32] = {0};
    memcpy(lengths, deflate->litlen.lengths, nlitlens);
    memcpy(lengths + nlitlens, deflate->distance.lengths, ndistances);
    for (unsigned at = 0; at < nlitlens + ndistances;)
        at += put_lengths(deflate, &precode, lengths, at, nlitlens + ndistances);
}

void test_put_literal(test_deflate *deflate, uint8_t byte) {
    test_put_code(deflate, &deflate->litlen, byte);
    golden_buffer_putc(&deflate->plain, (char)byte);
}

void test_put_match(test_deflate *deflate, unsigned length, unsigned distance) {
    unsigned index = 28;
    while (length_bases[index] > length)
        index--;
    test_put_code(deflate, &deflate->litlen, 257 + index);
    test_put_bits(deflate, length - length_bases[index], length_extras[index]);
    for (index = 29; distance_bases[index] > distance;)
        index--;
    test_put_code(deflate, &deflate->distance, index);
    test_put_bits(deflate, distance - distance_bases[index], distance_extras[index]);
    golden_buffer *plain = &deflate->plain;
    for (unsigned i = 0; i < length && distance <= plain->nbytes; i++)
        golden_buffer_putc(plain, (char)plain->data[plain->nbytes - distance]);
}

void test_put_end(test_deflate *deflate) {
    test_put_code(deflate, &deflate->litlen, 256);
}

/* Grows a tree by splitting a leaf for each symbol, so that it is always complete. Splitting the
 * newest leaf makes deep trees, and splitting any makes bushy ones. */
static void grow_tree(test_tree *tree, unsigned ncodes, unsigned first, uint64_t *random) {
    unsigned leaves[288] = {first};
    const unsigned deepness = test_below(random, 4);
    memset(tree->lengths, 0, sizeof tree->lengths);
    for (unsigned count = 1; count < ncodes; count++) {
        unsigned symbol = test_below(random, tree->nsymbols);
        while (symbol == first || tree->lengths[symbol])
            symbol = (symbol + 1) % tree->nsymbols;
        unsigned leaf = test_below(random, 4) < deepness ? count - 1 : test_below(random, count);
        while (tree->lengths[leaves[leaf]] == 15)
            leaf = (leaf + 1) % count;
        tree->lengths[symbol] = ++tree->lengths[leaves[leaf]];
        leaves[count] = symbol;
    }
    if (ncodes == 1)
        tree->lengths[first] = 1;
}

void test_random_trees(test_deflate *deflate, bool every_symbol, uint64_t *random) {
    test_tree *litlen = &deflate->litlen, *distance = &deflate->distance;
    litlen->nsymbols = every_symbol ? 286 : 286 - test_below(random, 2) * test_below(random, 30);
    distance->nsymbols = every_symbol ? 30 : 1 + test_below(random, 30);
    const unsigned nlitlens =
        2 + (test_below(random, litlen->nsymbols - 1) >> test_below(random, 4));
    grow_tree(litlen, every_symbol ? 286 : nlitlens, 256, random);
    grow_tree(distance, every_symbol ? 30 : test_below(random, distance->nsymbols + 1),
              test_below(random, distance->nsymbols), random);
}

/* A symbol that has a code, or nsymbols if none has. Half of the time, short codes are favoured. */
static unsigned pick_symbol(const test_tree *tree, unsigned from, uint64_t *random) {
    const unsigned count = tree->nsymbols - from;
    unsigned best = tree->nsymbols;
    for (unsigned tries = test_below(random, 2) ? 1 : 12; tries; tries--) {
        unsigned at = test_below(random, count), left = count;
        for (; left && !tree->lengths[from + at]; left--)
            at = (at + 1) % count;
        if (left && (best == tree->nsymbols || tree->lengths[from + at] < tree->lengths[best]))
            best = from + at;
    }
    return best;
}

static void put_random_symbol(test_deflate *deflate, unsigned match_share, uint64_t *random) {
    const unsigned from = test_below(random, 4) < match_share ? 256 : 0;
    const unsigned symbol = pick_symbol(&deflate->litlen, from, random);
    if (symbol < 256)
        test_put_literal(deflate, (uint8_t)symbol);
    if (symbol <= 256 || symbol > 285)
        return;
    const unsigned far = pick_symbol(&deflate->distance, 0, random);
    if (far >= GOLDEN_MIN(deflate->distance.nsymbols, 30))
        return;
    const unsigned length =
        length_bases[symbol - 257] + test_below(random, 1U << length_extras[symbol - 257]);
    const unsigned distance = distance_bases[far] + test_below(random, 1U << distance_extras[far]);
    if (distance <= deflate->plain.nbytes)
        test_put_match(deflate, symbol == 284 ? GOLDEN_MIN(length, 257) : length, distance);
}

static void put_random_block(test_deflate *deflate, bool last, unsigned nsymbols,
                             uint64_t *random) {
    const unsigned kind = test_below(random, 6), match_share = test_below(random, 4);
    if (kind == 0) {
        uint8_t *data = test_allocate(nsymbols);
        for (unsigned i = 0; i < nsymbols; i++)
            data[i] = (uint8_t)test_random(random);
        test_put_stored(deflate, last, data, nsymbols);
        free(data);
        return;
    }
    if (kind == 1) {
        test_put_fixed(deflate, last);
    } else {
        test_random_trees(deflate, kind == 2, random);
        test_put_dynamic(deflate, last);
    }
    for (unsigned i = 0; i < nsymbols; i++)
        put_random_symbol(deflate, match_share, random);
    test_put_end(deflate);
}

test_deflate test_random_deflate(unsigned nblocks, unsigned nsymbols, uint64_t *random) {
    test_deflate deflate = test_deflate_begin();
    for (unsigned left = 1 + test_below(random, nblocks); left; left--)
        put_random_block(&deflate, left == 1, test_below(random, nsymbols + 1), random);
    test_deflate_end(&deflate);
    return deflate;
}
