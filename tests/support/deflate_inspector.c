/* Inflate, one bit at a time. */
#include "support/deflate_inspector.h"

#include "base/bytes.h"
#include "support/deflate_builder.h"

#include <assert.h>

typedef struct inspector {
    const uint8_t *stream;
    size_t nbytes, bit;
    test_inspection found;
} inspector;

/* The symbols of each length, in the order of their codes. */
typedef struct tree {
    unsigned counts[16];
    uint16_t symbols[16][288];
} tree;

static unsigned take(inspector *in, unsigned nbits) {
    unsigned value = 0;
    for (unsigned i = 0; i < nbits; i++, in->bit++) {
        if (in->bit / 8 < in->nbytes)
            value |= (in->stream[in->bit / 8] >> in->bit % 8 & 1u) << i;
        else
            in->found.sound = false;
    }
    return value;
}

static void align(inspector *in) {
    in->bit = (in->bit + 7) / 8 * 8;
}

static void plant(inspector *in, tree *made, const uint8_t *lengths, unsigned nsymbols) {
    uint32_t space = 0;
    memset(made->counts, 0, sizeof made->counts);
    for (unsigned symbol = 0; symbol < nsymbols; symbol++) {
        const unsigned nbits = lengths[symbol];
        made->symbols[nbits][made->counts[nbits]++] = (uint16_t)symbol;
        space += nbits ? 32768u >> nbits : 0;
        in->found.longest_code_nbits = GOLDEN_MAX(in->found.longest_code_nbits, nbits);
    }
    in->found.sound &= space == 32768;
}

static unsigned take_symbol(inspector *in, const tree *codes) {
    unsigned rank = 0; /* among the codes and prefixes of this length */
    for (unsigned nbits = 1; nbits < 16; nbits++) {
        rank = 2 * rank + take(in, 1);
        if (rank < codes->counts[nbits])
            return codes->symbols[nbits][rank];
        rank -= codes->counts[nbits];
    }
    in->found.sound = false;
    return 0;
}

static void take_lengths(inspector *in, uint8_t *lengths, unsigned count) {
    static const uint8_t order[19] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                      11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t header[19] = {0};
    for (unsigned i = 0, n = 4 + take(in, 4); i < n; i++)
        header[order[i]] = (uint8_t)take(in, 3);
    tree codes;
    plant(in, &codes, header, 19);
    for (unsigned at = 0; at < count && in->found.sound;) {
        const unsigned symbol = take_symbol(in, &codes);
        const unsigned n = symbol < 16   ? 1
                           : symbol < 18 ? 3 + take(in, symbol - 14)
                                         : 11 + take(in, 7);
        in->found.sound &= n <= count - at && (symbol != 16 || at > 0);
        if (in->found.sound)
            memset(lengths + at, symbol < 16 ? (int)symbol : symbol == 16 ? lengths[at - 1] : 0, n);
        at += n;
    }
}

/* The value of the nth symbol of a series that starts at `least`, in which the first 2 * `group`
 * have no extra bits and each further group has one more. */
static unsigned take_value(inspector *in, unsigned nth, unsigned least, unsigned group) {
    assert(group > 0);
    unsigned value = least, nextra = 0;
    for (unsigned i = 0; i <= nth; i++) {
        nextra = i < group ? 0 : i / group - 1;
        value += i < nth ? 1u << nextra : 0;
    }
    return value + take(in, nextra);
}

static void take_coded(inspector *in, bool dynamic) {
    test_inspection *found = &in->found;
    uint8_t lengths[288 + 32] = {0};
    const unsigned nlitlen = dynamic ? 257 + take(in, 5) : 288;
    const unsigned ndistances = dynamic ? 1 + take(in, 5) : 32;
    if (dynamic) {
        found->sound &= nlitlen <= 286 && ndistances <= 30;
        take_lengths(in, lengths, nlitlen + ndistances);
    }
    for (unsigned i = 0; i < sizeof lengths && !dynamic; i++)
        lengths[i] = i >= 288 ? 5 : i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
    tree litlen, distances;
    plant(in, &litlen, lengths, nlitlen);
    plant(in, &distances, lengths + nlitlen, ndistances);
    for (unsigned symbol; found->sound && (symbol = take_symbol(in, &litlen)) != 256;) {
        if (symbol < 256) {
            golden_buffer_putc(&found->plain, (char)symbol);
            continue;
        }
        const unsigned length = symbol == 285 ? 258 : take_value(in, symbol - 257, 3, 4);
        const unsigned distance = take_value(in, take_symbol(in, &distances), 1, 2);
        found->sound &= symbol <= 285 && distance <= GOLDEN_MIN(found->plain.nbytes, 32768);
        found->longest_match = GOLDEN_MAX(found->longest_match, length);
        found->furthest_match = GOLDEN_MAX(found->furthest_match, distance);
        for (unsigned i = 0; i < length && found->sound; i++)
            golden_buffer_putc(&found->plain,
                               (char)found->plain.data[found->plain.nbytes - distance]);
    }
}

static void take_stored(inspector *in) {
    align(in);
    const unsigned nbytes = take(in, 16), inverse = take(in, 16);
    in->found.sound &= nbytes + inverse == 0xffff;
    for (unsigned i = 0; i < nbytes; i++)
        golden_buffer_putc(&in->found.plain, (char)take(in, 8));
}

test_inspection test_inspect_stream(const uint8_t *stream, size_t nbytes) {
    inspector in = {.stream = stream, .nbytes = nbytes, .found.sound = true};
    const unsigned method = take(&in, 8), flags = take(&in, 8);
    in.found.sound &= method == 0x78 && (256 * method + flags) % 31 == 0 && !(flags & 32);
    for (bool last = false; !last && in.found.sound;) {
        last = take(&in, 1);
        const unsigned type = take(&in, 2);
        in.found.sound &= type != 3;
        in.found.nblocks[type % 3]++;
        if (type == TEST_BLOCK_STORED)
            take_stored(&in);
        else
            take_coded(&in, type == TEST_BLOCK_DYNAMIC);
    }
    align(&in);
    const golden_buffer *plain = &in.found.plain;
    in.found.sound &=
        stream && in.bit / 8 + 4 == nbytes &&
        golden_load_be32(stream + nbytes - 4) == test_adler32(1, plain->data, plain->nbytes);
    return in.found;
}

test_inspection test_inspect_png(const uint8_t *png, size_t nbytes) {
    golden_buffer stream = {0};
    bool sound = nbytes >= 8 && memcmp(png, "\x89PNG\r\n\x1a\n", 8) == 0;
    for (size_t at = 8; sound && at < nbytes;) {
        const size_t length = nbytes - at < 12 ? nbytes : golden_load_be32(png + at);
        sound = length < nbytes && at + 12 + length <= nbytes &&
                golden_load_be32(png + at + 8 + length) == test_crc32(0, png + at + 4, 4 + length);
        if (sound && memcmp(png + at + 4, "IDAT", 4) == 0)
            golden_buffer_append(&stream, png + at + 8, length);
        at += 12 + length;
    }
    test_inspection found = test_inspect_stream(stream.data, stream.nbytes);
    found.sound &= sound;
    golden_buffer_free(&stream);
    return found;
}
