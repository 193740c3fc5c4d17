/* Inflate, around its hot loop: the input buffer, the zlib wrapper and the block headers.
 *
 * No step checks for the end of the input as it reads. The buffer is topped up beforehand with all
 * that the step can need, and at the end of the input zeros stand in. After each step, whatever it
 * found, having used one of those zeros means that the stream is truncated. */
#include "deflate/inflate.h"

#include "base/error.h"
#include "deflate/inflate_symbols.h"
#include "kernels/checksum.h"

enum {
    /* A block header is at most 17 + 19 * 3 + 316 * 7 bits, or 286 bytes. */
    GOLDEN_INFLATE_LOOKAHEAD = 320,
    GOLDEN_INFLATE_INPUT_NBYTES = 32768,
    /* The bit reader holds up to 7 bytes from before its position, which a stored block takes back.
     */
    GOLDEN_INFLATE_LOOKBEHIND = 8
};

typedef enum golden_inflate_stage {
    GOLDEN_INFLATE_AT_HEADER,
    GOLDEN_INFLATE_AT_BLOCK,
    GOLDEN_INFLATE_IN_STORED,
    GOLDEN_INFLATE_IN_SYMBOLS,
    GOLDEN_INFLATE_AT_TRAILER,
    GOLDEN_INFLATE_FINISHED
} golden_inflate_stage;

/* What every stream uses comes first, so that a small one touches few pages. */
struct golden_inflater {
    golden_inflate_fill *fill;
    void *context;
    golden_symbol_run run;
    const uint8_t *in_end;
    golden_inflate_stage stage;
    bool input_ended, last_block, fixed_built, met_lone_end;
    uint32_t adler;
    golden_zero_map map;
    size_t stored_nbytes; /* left in a stored block */
    golden_inflate_tables dynamic;
    uint8_t
        input[GOLDEN_INFLATE_LOOKBEHIND + GOLDEN_INFLATE_INPUT_NBYTES + GOLDEN_INFLATE_LOOKAHEAD];
    golden_inflate_tables fixed;
};

size_t golden_inflater_nbytes(void) {
    return sizeof(golden_inflater);
}

void golden_inflate_start(golden_inflater *inflater, golden_inflate_fill *fill, void *context) {
    memset(inflater, 0, offsetof(golden_inflater, dynamic));
    memset(inflater->input, 0, GOLDEN_INFLATE_LOOKBEHIND);
    inflater->fill = fill;
    inflater->context = context;
    inflater->run.reader.next = inflater->in_end = inflater->input + GOLDEN_INFLATE_LOOKBEHIND;
    inflater->stage = GOLDEN_INFLATE_AT_HEADER;
    inflater->adler = 1;
}

void golden_inflate_map_zeros(golden_inflater *inflater, golden_zero_map map) {
    inflater->map = map;
}

bool golden_inflate_met_lone_end(const golden_inflater *inflater) {
    return inflater->met_lone_end;
}

bool golden_inflate_finished(const golden_inflater *inflater) {
    return inflater->stage == GOLDEN_INFLATE_FINISHED;
}

/* ---- Input ---- */

/* Makes GOLDEN_INFLATE_LOOKAHEAD bytes readable: input, and after its end zeros. */
static golden_status golden_inflate_top_up(golden_inflater *inflater, golden_error *error) {
    golden_bit_reader *reader = &inflater->run.reader;
    if (inflater->input_ended || inflater->in_end - reader->next >= GOLDEN_INFLATE_LOOKAHEAD)
        return GOLDEN_OK;
    uint8_t *start = inflater->input + GOLDEN_INFLATE_LOOKBEHIND;
    size_t held = (size_t)(inflater->in_end - reader->next);
    memmove(inflater->input, reader->next - GOLDEN_INFLATE_LOOKBEHIND,
            GOLDEN_INFLATE_LOOKBEHIND + held);
    reader->next = start;
    inflater->in_end = start + held;
    while (held < GOLDEN_INFLATE_LOOKAHEAD && !inflater->input_ended) {
        size_t nbytes = 0;
        const golden_status status = inflater->fill(
            inflater->context, start + held, GOLDEN_INFLATE_INPUT_NBYTES - held, &nbytes, error);
        if (status != GOLDEN_OK)
            return status;
        held += nbytes;
        inflater->in_end = start + held;
        inflater->input_ended = nbytes == 0;
    }
    if (inflater->input_ended)
        memset(start + held, 0, GOLDEN_INFLATE_LOOKAHEAD);
    return GOLDEN_OK;
}

static bool golden_inflate_overran(const golden_inflater *inflater) {
    const golden_bit_reader *reader = &inflater->run.reader;
    return reader->next - reader->nbits / 8 > inflater->in_end;
}

GOLDEN_INLINE uint32_t golden_bits_take(golden_bit_reader *reader, unsigned nbits) {
    const uint32_t value = (uint32_t)(reader->bits & (((uint64_t)1 << nbits) - 1));
    reader->bits >>= nbits;
    reader->nbits -= nbits;
    return value;
}

/* Skips to a byte boundary, empties the bit buffer, and takes `nbytes` from there. */
static const uint8_t *golden_bits_take_bytes(golden_bit_reader *reader, size_t nbytes) {
    const uint8_t *bytes = reader->next - reader->nbits / 8;
    *reader = (golden_bit_reader){bytes + nbytes, 0, 0};
    return bytes;
}

/* ---- Headers ---- */

static golden_status golden_inflate_header(golden_inflater *inflater, golden_error *error) {
    const uint8_t *header = golden_bits_take_bytes(&inflater->run.reader, 2);
    const char *fault = golden_load_be16(header) % 31 ? "fails its check"
                        : (header[0] & 15) != 8       ? "names a method other than deflate"
                        : header[0] >> 4 > 7          ? "asks for a window above 32 KiB"
                        : header[1] & 0x20            ? "asks for a preset dictionary"
                                                      : NULL;
    if (fault)
        return GOLDEN_FAIL(error, GOLDEN_E_ZLIB, "the zlib header %s", fault);
    inflater->stage = GOLDEN_INFLATE_AT_BLOCK;
    return GOLDEN_OK;
}

static golden_status golden_inflate_tree(uint32_t *table, golden_alphabet alphabet,
                                         const uint8_t *lengths, unsigned nsymbols,
                                         golden_error *error) {
    static const char names[][21] = {"code lengths", "literals and lengths", "distances"};
    const golden_tree_shape shape = golden_inflate_build_table(table, alphabet, lengths, nsymbols);
    if (shape == GOLDEN_TREE_USABLE)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_TREE, "a Huffman tree of %s is %s", names[alphabet],
                       shape == GOLDEN_TREE_INCOMPLETE ? "incomplete" : "over-subscribed");
}

static golden_status golden_inflate_precode(golden_bit_reader *reader, uint32_t *table,
                                            golden_error *error) {
    static const uint8_t order[GOLDEN_INFLATE_NPRECODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                            11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[GOLDEN_INFLATE_NPRECODES] = {0};
    const unsigned count = golden_bits_take(reader, 4) + 4;
    for (unsigned i = 0; i < count; i++) {
        golden_bits_refill(reader);
        lengths[order[i]] = (uint8_t)golden_bits_take(reader, 3);
    }
    return golden_inflate_tree(table, GOLDEN_ALPHABET_PRECODE, lengths, GOLDEN_INFLATE_NPRECODES,
                               error);
}

static golden_status golden_inflate_lengths(golden_bit_reader *reader, const uint32_t *precode,
                                            uint8_t *lengths, unsigned count, golden_error *error) {
    for (unsigned i = 0; i < count;) {
        golden_bits_refill(reader);
        const uint32_t entry = precode[reader->bits & ((1 << GOLDEN_PRECODE_TABLE_NBITS) - 1)];
        const unsigned symbol = entry >> 16;
        golden_bits_take(reader, entry & 63);
        if (symbol < 16) {
            lengths[i++] = (uint8_t)symbol;
            continue;
        }
        const unsigned repeats = symbol == 18 ? 11 + golden_bits_take(reader, 7)
                                              : 3 + golden_bits_take(reader, symbol - 14);
        if (symbol == 16 && i == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_TREE, "a Huffman tree begins with a repeat");
        if (repeats > count - i)
            return GOLDEN_FAIL(error, GOLDEN_E_TREE, "a Huffman tree repeats past its last symbol");
        memset(lengths + i, symbol == 16 ? lengths[i - 1] : 0, repeats);
        i += repeats;
    }
    return GOLDEN_OK;
}

static golden_status golden_inflate_trees(golden_inflate_tables *tables, const uint8_t *lengths,
                                          unsigned nlitlens, unsigned ndistances,
                                          golden_error *error) {
    const golden_status status =
        golden_inflate_tree(tables->litlen, GOLDEN_ALPHABET_LITLEN, lengths, nlitlens, error);
    if (status != GOLDEN_OK)
        return status;
    return golden_inflate_tree(tables->distance, GOLDEN_ALPHABET_DISTANCE, lengths + nlitlens,
                               ndistances, error);
}

static golden_status golden_inflate_begin_dynamic(golden_inflater *inflater, golden_error *error) {
    golden_bit_reader *reader = &inflater->run.reader;
    const unsigned nlitlens = golden_bits_take(reader, 5) + 257;
    const unsigned ndistances = golden_bits_take(reader, 5) + 1;
    if (nlitlens > 286 || ndistances > 30)
        return GOLDEN_FAIL(error, GOLDEN_E_TREE, "a Huffman tree has too many symbols");
    uint32_t precode[1 << GOLDEN_PRECODE_TABLE_NBITS];
    uint8_t lengths[GOLDEN_INFLATE_NLITLENS + GOLDEN_INFLATE_NDISTANCES] = {0};
    golden_status status = golden_inflate_precode(reader, precode, error);
    if (status == GOLDEN_OK)
        status = golden_inflate_lengths(reader, precode, lengths, nlitlens + ndistances, error);
    if (status != GOLDEN_OK)
        return status;
    if (lengths[256] == 1) {
        unsigned ncodes = 0;
        for (unsigned i = 0; i < nlitlens; i++)
            ncodes += lengths[i] != 0;
        inflater->met_lone_end |= ncodes == 1;
    }
    if (lengths[256] == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_TREE, "a Huffman tree has no code to end its block");
    inflater->run.tables = &inflater->dynamic;
    return golden_inflate_trees(&inflater->dynamic, lengths, nlitlens, ndistances, error);
}

static golden_status golden_inflate_begin_fixed(golden_inflater *inflater, golden_error *error) {
    inflater->run.tables = &inflater->fixed;
    if (inflater->fixed_built)
        return GOLDEN_OK;
    inflater->fixed_built = true;
    uint8_t lengths[GOLDEN_INFLATE_NLITLENS + GOLDEN_INFLATE_NDISTANCES];
    memset(lengths, 8, GOLDEN_INFLATE_NLITLENS);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    memset(lengths + GOLDEN_INFLATE_NLITLENS, 5, GOLDEN_INFLATE_NDISTANCES);
    return golden_inflate_trees(&inflater->fixed, lengths, GOLDEN_INFLATE_NLITLENS,
                                GOLDEN_INFLATE_NDISTANCES, error);
}

static golden_status golden_inflate_begin_stored(golden_inflater *inflater, golden_error *error) {
    const uint32_t header = golden_load_le32(golden_bits_take_bytes(&inflater->run.reader, 4));
    inflater->stored_nbytes = header & 0xffff;
    if (inflater->stored_nbytes != ~header >> 16)
        return GOLDEN_FAIL(error, GOLDEN_E_BLOCK, "the length of a stored block fails its check");
    return GOLDEN_OK;
}

static golden_status golden_inflate_begin_block(golden_inflater *inflater, golden_error *error) {
    golden_bit_reader *reader = &inflater->run.reader;
    golden_bits_refill(reader);
    inflater->last_block = golden_bits_take(reader, 1);
    const uint32_t type = golden_bits_take(reader, 2);
    inflater->stage = type == 0 ? GOLDEN_INFLATE_IN_STORED : GOLDEN_INFLATE_IN_SYMBOLS;
    switch (type) {
    case 0:
        return golden_inflate_begin_stored(inflater, error);
    case 1:
        return golden_inflate_begin_fixed(inflater, error);
    case 2:
        return golden_inflate_begin_dynamic(inflater, error);
    default:
        return GOLDEN_FAIL(error, GOLDEN_E_BLOCK, "a deflate block is of the reserved type");
    }
}

/* ---- Data ---- */

static void golden_inflate_end_block(golden_inflater *inflater) {
    inflater->stage = inflater->last_block ? GOLDEN_INFLATE_AT_TRAILER : GOLDEN_INFLATE_AT_BLOCK;
}

static golden_status golden_inflate_stored(golden_inflater *inflater) {
    golden_symbol_run *run = &inflater->run;
    /* With no input left, this takes one of the zeros, and so reports the truncation. */
    const size_t held = (size_t)GOLDEN_MAX(inflater->in_end - run->reader.next, 1);
    const size_t room = (size_t)(run->goal - run->out);
    const size_t nbytes = GOLDEN_MIN(inflater->stored_nbytes, GOLDEN_MIN(held, room));
    memcpy(run->out, golden_bits_take_bytes(&run->reader, nbytes), nbytes);
    run->out += nbytes;
    inflater->stored_nbytes -= nbytes;
    if (inflater->stored_nbytes == 0)
        golden_inflate_end_block(inflater);
    return GOLDEN_OK;
}

static golden_status golden_inflate_coded(golden_inflater *inflater, golden_error *error) {
    /* A reader that is more than the lookbehind past the end has overrun it. */
    inflater->run.in_limit = inflater->input_ended ? inflater->in_end + GOLDEN_INFLATE_LOOKBEHIND
                                                   : inflater->in_end - GOLDEN_SYMBOLS_OVERREAD;
    switch (golden_inflate_symbols(&inflater->run)) {
    case GOLDEN_SYMBOLS_BAD_LENGTH:
        return GOLDEN_FAIL(error, GOLDEN_E_BLOCK, "a deflate block uses a reserved length code");
    case GOLDEN_SYMBOLS_BAD_DISTANCE:
        return GOLDEN_FAIL(error, GOLDEN_E_DISTANCE, "a match uses an undefined distance code");
    case GOLDEN_SYMBOLS_TOO_FAR:
        return GOLDEN_FAIL(error, GOLDEN_E_DISTANCE,
                           "a match reaches back before the start of the data");
    case GOLDEN_SYMBOLS_END:
        golden_inflate_end_block(inflater);
        break;
    case GOLDEN_SYMBOLS_PAUSED:
        break;
    }
    return GOLDEN_OK;
}

static golden_status golden_inflate_trailer(golden_inflater *inflater, golden_error *error) {
    const uint32_t stored = golden_load_be32(golden_bits_take_bytes(&inflater->run.reader, 4));
    if (stored != inflater->adler || golden_inflate_overran(inflater))
        return GOLDEN_FAIL(error, GOLDEN_E_ADLER,
                           "the data fails its Adler-32 checksum (stored %08lx, computed %08lx)",
                           (unsigned long)stored, (unsigned long)inflater->adler);
    inflater->stage = GOLDEN_INFLATE_FINISHED;
    return GOLDEN_OK;
}

static golden_status golden_inflate_step(golden_inflater *inflater, golden_error *error) {
    golden_status status = golden_inflate_top_up(inflater, error);
    if (status != GOLDEN_OK)
        return status;
    if (inflater->stage == GOLDEN_INFLATE_AT_HEADER)
        status = golden_inflate_header(inflater, error);
    else if (inflater->stage == GOLDEN_INFLATE_AT_BLOCK)
        status = golden_inflate_begin_block(inflater, error);
    else if (inflater->stage == GOLDEN_INFLATE_IN_STORED)
        status = golden_inflate_stored(inflater);
    else if (inflater->stage == GOLDEN_INFLATE_IN_SYMBOLS)
        status = golden_inflate_coded(inflater, error);
    else
        status = golden_inflate_trailer(inflater, error);
    if (golden_inflate_overran(inflater))
        return GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED, "the compressed data ends too soon");
    return status;
}

golden_status golden_inflate_run(golden_inflater *inflater, uint8_t *window, size_t *end,
                                 size_t goal, golden_error *error) {
    golden_symbol_run *run = &inflater->run;
    run->window = window;
    run->out = window + *end;
    run->goal = window + goal;
    while (run->out < run->goal && !golden_inflate_finished(inflater)) {
        const golden_status status = golden_inflate_step(inflater, error);
        if (status != GOLDEN_OK)
            return status;
        const size_t nbytes = (size_t)(run->out - window) - *end;
        inflater->adler =
            golden_adler32_mapping(inflater->adler, window + *end, nbytes, inflater->map);
        *end += nbytes;
    }
    return GOLDEN_OK;
}
