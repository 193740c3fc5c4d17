/* Turning tokens into bits. */
#include "deflate/block_writer.h"

/* Tokens are coded in batches, with one check for room before each. A token has at most 15 + 13
 * bits. The same room holds any header, and the spare bytes take the end of a block and of the
 * stream, and the overshoot of a 64-bit store. */
#define GOLDEN_BLOCK_BATCH 1024
#define GOLDEN_BLOCK_SPARE 32
#define GOLDEN_BLOCK_BATCH_NBYTES (GOLDEN_BLOCK_BATCH * 28 / 8)

/* What to send for a kind of token. A length's extra bits are part of its word; a distance's come
 * with the token, and go in at `shift`. */
typedef struct golden_token_code {
    uint32_t word;
    uint16_t shift, nbits;
} golden_token_code;

/* Adds up to 56 bits. */
GOLDEN_INLINE void golden_blocks_put(golden_block_writer *writer, uint64_t bits, unsigned nbits) {
    writer->bits |= bits << writer->nbits;
    writer->nbits += nbits;
    golden_store_le64(writer->buffer + writer->nbytes, writer->bits);
    writer->nbytes += writer->nbits / 8;
    writer->bits >>= writer->nbits & 56;
    writer->nbits %= 8;
}

static void golden_blocks_align(golden_block_writer *writer) {
    golden_blocks_put(writer, 0, (8 - writer->nbits) % 8);
}

static golden_status golden_blocks_flush(golden_block_writer *writer, golden_error *error) {
    size_t nbytes = writer->nbytes;
    writer->nbytes = 0;
    return writer->sink.write(writer->sink.context, writer->buffer, nbytes, error);
}

static golden_status golden_blocks_make_room(golden_block_writer *writer, golden_error *error) {
    size_t full = GOLDEN_BLOCK_BUFFER_NBYTES - GOLDEN_BLOCK_BATCH_NBYTES - GOLDEN_BLOCK_SPARE;
    return writer->nbytes > full ? golden_blocks_flush(writer, error) : GOLDEN_OK;
}

void golden_blocks_start(golden_block_writer *writer, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                         golden_sink sink) {
    *writer = (golden_block_writer){.buffer = buffer, .sink = sink};
    golden_blocks_put(writer, 0x78 | 0x9c << 8, 16); /* deflate, with a window of 32 KiB */
}

static golden_status golden_blocks_write_stored(golden_block_writer *writer, const uint8_t *bytes,
                                                size_t nbytes, bool last, golden_error *error) {
    size_t left = 0; /* in the current block */
    while (nbytes) {
        golden_status status = golden_blocks_make_room(writer, error);
        if (status != GOLDEN_OK)
            return status;
        if (!left) {
            left = GOLDEN_MIN(nbytes, GOLDEN_PLAN_STORED_MAX);
            golden_blocks_put(writer, last && left == nbytes, 3);
            golden_blocks_align(writer);
            golden_blocks_put(writer, left | (left ^ 0xffff) << 16, 32);
        }
        size_t part = GOLDEN_MIN(left, GOLDEN_BLOCK_BATCH_NBYTES);
        memcpy(writer->buffer + writer->nbytes, bytes, part);
        writer->nbytes += part;
        bytes += part;
        nbytes -= part;
        left -= part;
    }
    return GOLDEN_OK;
}

static void golden_blocks_put_header(golden_block_writer *writer,
                                     const golden_plan_header *header) {
    golden_blocks_put(writer, header->nlitlen - 257, 5);
    golden_blocks_put(writer, header->ndistance - 1, 5);
    golden_blocks_put(writer, header->nlengths - 4, 4);
    for (unsigned place = 0; place < header->nlengths; place++)
        golden_blocks_put(writer, header->lengths[golden_plan_header_order(place)], 3);
    uint16_t words[GOLDEN_PLAN_HEADER_SYMBOLS];
    golden_code_words(header->lengths, GOLDEN_PLAN_HEADER_SYMBOLS, words);
    for (unsigned i = 0; i < header->nitems; i++) {
        unsigned symbol = header->items[i].symbol, nbits = header->lengths[symbol];
        golden_blocks_put(writer, words[symbol] | (uint64_t)header->items[i].extra << nbits,
                          nbits + golden_plan_header_nextra(symbol));
    }
}

/* Fills a code for each kind of token, and returns the word that ends the block. */
static uint16_t golden_blocks_make_codes(const golden_block_plan *plan, golden_token_code *codes) {
    uint16_t litlen[GOLDEN_CODE_MAX_SYMBOLS], distance[GOLDEN_LZ_DISTANCE_SYMBOLS];
    golden_code_words(plan->litlen, GOLDEN_CODE_MAX_SYMBOLS, litlen);
    golden_code_words(plan->distance, GOLDEN_LZ_DISTANCE_SYMBOLS, distance);
    for (unsigned byte = 0; byte < 256; byte++)
        codes[byte] = (golden_token_code){litlen[byte], 0, plan->litlen[byte]};
    for (unsigned length = GOLDEN_LZ_MIN_MATCH; length <= GOLDEN_LZ_MAX_MATCH; length++) {
        unsigned symbol = golden_lz_length_symbol(length), nbits = plan->litlen[symbol];
        unsigned nextra = golden_lz_length_nextra(symbol);
        uint32_t extra = (length - GOLDEN_LZ_MIN_MATCH) & ((1u << nextra) - 1);
        codes[golden_length_token(length)] =
            (golden_token_code){litlen[symbol] | extra << nbits, 0, (uint16_t)(nbits + nextra)};
    }
    for (unsigned symbol = 0; symbol < GOLDEN_LZ_DISTANCE_SYMBOLS; symbol++) {
        uint16_t nbits = plan->distance[symbol];
        codes[GOLDEN_TOKEN_DISTANCES + symbol] = (golden_token_code){
            distance[symbol], nbits, (uint16_t)(nbits + golden_lz_distance_nextra(symbol))};
    }
    return litlen[GOLDEN_LZ_END_SYMBOL];
}

/* Codes four tokens at a time, for as long as they have no extra bits of a distance and fit one
 * put. Literals and runs nearly always do. */
GOLDEN_INLINE const golden_token *golden_blocks_put_plain(golden_block_writer *writer,
                                                          const golden_token_code *codes,
                                                          const golden_token *tokens,
                                                          const golden_token *end) {
    for (; end - tokens >= 4; tokens += 4) {
        if ((tokens[0] | tokens[1] | tokens[2] | tokens[3]) >> 16)
            break;
        const golden_token_code *a = &codes[tokens[0]], *b = &codes[tokens[1]];
        const golden_token_code *c = &codes[tokens[2]], *d = &codes[tokens[3]];
        unsigned nbits = (unsigned)a->nbits + b->nbits + c->nbits + d->nbits;
        if (nbits > 56)
            break;
        uint64_t bits = ((uint64_t)d->word << c->nbits | c->word) << b->nbits | b->word;
        golden_blocks_put(writer, bits << a->nbits | a->word, nbits);
    }
    return tokens;
}

/* Works on a copy of the writer, which the stores into the buffer cannot alias. */
static GOLDEN_NOINLINE void golden_blocks_put_tokens(golden_block_writer *writer,
                                                     const golden_token_code *codes,
                                                     const golden_token *tokens, size_t ntokens) {
    golden_block_writer local = *writer;
    const golden_token *end = tokens + ntokens;
    while (tokens < end) {
        tokens = golden_blocks_put_plain(&local, codes, tokens, end);
        for (size_t left = GOLDEN_MIN((size_t)(end - tokens), 4); left; left--, tokens++) {
            const golden_token_code *code = &codes[golden_token_kind(*tokens)];
            golden_blocks_put(&local, code->word | (*tokens >> 16) << code->shift, code->nbits);
        }
    }
    *writer = local;
}

golden_status golden_blocks_write(golden_block_writer *writer, const golden_token_block *block,
                                  golden_error *error) {
    golden_symbol_counts counts;
    golden_block_plan plan;
    golden_count_symbols(block->tokens, block->ntokens, &counts);
    golden_plan_block(&counts, (golden_plan_options){block->bytes != NULL, block->thorough}, &plan);
    if (block->bytes && plan.type == GOLDEN_PLAN_STORED)
        return golden_blocks_write_stored(writer, block->bytes, counts.nbytes, block->last, error);

    golden_status status = golden_blocks_make_room(writer, error);
    if (status != GOLDEN_OK)
        return status;
    golden_blocks_put(writer, (unsigned)block->last | (unsigned)plan.type << 1, 3);
    if (plan.type == GOLDEN_PLAN_DYNAMIC)
        golden_blocks_put_header(writer, &plan.header);
    golden_token_code codes[GOLDEN_TOKEN_KINDS];
    uint16_t end_word = golden_blocks_make_codes(&plan, codes);
    for (size_t done = 0; done < block->ntokens; done += GOLDEN_BLOCK_BATCH) {
        status = golden_blocks_make_room(writer, error);
        if (status != GOLDEN_OK)
            return status;
        golden_blocks_put_tokens(writer, codes, block->tokens + done,
                                 GOLDEN_MIN(block->ntokens - done, GOLDEN_BLOCK_BATCH));
    }
    golden_blocks_put(writer, end_word, plan.litlen[GOLDEN_LZ_END_SYMBOL]);
    return GOLDEN_OK;
}

#ifndef GOLDEN_NO_SMALL_WRITER
void golden_blocks_pause(golden_block_writer *writer) {
    golden_blocks_put(writer, GOLDEN_PLAN_STORED << 1, 3);
    golden_blocks_align(writer);
    golden_blocks_put(writer, 0xffff0000, 32);
}
#endif

golden_status golden_blocks_finish(golden_block_writer *writer, uint32_t adler,
                                   golden_error *error) {
    golden_blocks_align(writer);
    golden_store_be32(writer->buffer + writer->nbytes, adler);
    writer->nbytes += 4;
    return golden_blocks_flush(writer, error);
}
