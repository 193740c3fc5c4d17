/* The compressor's window: it gathers input into pieces, and hands each to a parser. */
#include "deflate/deflate.h"

#include "base/error.h"
#include "base/memory.h"
#include "deflate/cheapest.h"
#include "deflate/greedy.h"
#include "deflate/quick.h"
#include "kernels/checksum.h"

/* A greedy piece and its tokens stay in L2. Noise makes one stored block of it. */
#define GOLDEN_DEFLATE_GREEDY_PIECE GOLDEN_PLAN_STORED_MAX
/* A greedy block ends with the piece that brings it to this many tokens. */
#define GOLDEN_DEFLATE_GREEDY_NTOKENS 8192
#define GOLDEN_DEFLATE_SHORTEST_PIECE 4096

struct golden_deflater {
    golden_allocator allocator;
    golden_block_writer blocks;
    uint32_t adler;
    golden_lz_input input; /* the piece so far */
    uint8_t *piece;        /* after a window of history */
    size_t capacity;
    golden_deflate_level level;
    bool continued;
    void *parser; /* of a level above the greedy one; or else: */
    golden_greedy *greedy;
    golden_token *tokens;
    size_t ntokens;
    uint8_t output[GOLDEN_BLOCK_BUFFER_NBYTES];
};

static void golden_deflate_start(golden_deflater *deflater, golden_sink sink) {
    golden_blocks_start(&deflater->blocks, deflater->output, sink);
    deflater->adler = 1;
    deflater->input.nbytes = 0;
    deflater->input.offset = 0;
    deflater->ntokens = 0;
    if (deflater->greedy)
        memset(deflater->greedy, 0, sizeof *deflater->greedy);
}

static bool golden_deflate_add_parser(golden_deflater *deflater, golden_deflate_level level) {
    const golden_allocator *allocator = &deflater->allocator;
    deflater->level = level;
    deflater->parser = NULL;
    deflater->greedy = NULL;
    deflater->tokens = NULL;
#ifndef GOLDEN_NO_SMALL_WRITER
    static const golden_cheapest_effort efforts[GOLDEN_DEFLATE_LEVELS] = {
        [GOLDEN_DEFLATE_BRISK] = {{6, 32}, 1},
        [GOLDEN_DEFLATE_CAREFUL] = {{16, 160}, 3},
        [GOLDEN_DEFLATE_THOROUGH] = {{128, GOLDEN_LZ_MAX_MATCH}, 10}};
    if (level == GOLDEN_DEFLATE_QUICK)
        deflater->parser = golden_quick_create(deflater->capacity, allocator);
    else if (level != GOLDEN_DEFLATE_GREEDY)
        deflater->parser = golden_cheapest_create(deflater->capacity, efforts[level], allocator);
    if (level != GOLDEN_DEFLATE_GREEDY)
        return deflater->parser != NULL;
#endif
    size_t ntokens = GOLDEN_DEFLATE_GREEDY_NTOKENS + deflater->capacity + GOLDEN_LZ_SLACK;
    deflater->greedy = golden_allocate(allocator, 1, sizeof *deflater->greedy);
    deflater->tokens = golden_allocate(allocator, ntokens, sizeof *deflater->tokens);
    return deflater->greedy && deflater->tokens;
}

golden_status golden_deflate_open(golden_deflater **deflater, const golden_deflate_options *options,
                                  golden_sink sink, golden_error *error) {
    size_t most = GOLDEN_DEFLATE_GREEDY_PIECE;
#ifndef GOLDEN_NO_SMALL_WRITER
    if (options->level != GOLDEN_DEFLATE_GREEDY)
        most = GOLDEN_CHEAPEST_PIECE;
#endif
    size_t capacity = (size_t)GOLDEN_MIN(options->expected_nbytes, most);
    capacity = GOLDEN_MAX(capacity, GOLDEN_DEFLATE_SHORTEST_PIECE);
    golden_deflater *made = golden_allocate(
        options->allocator, sizeof *made + GOLDEN_LZ_WINDOW + capacity + GOLDEN_LZ_SLACK, 1);
    *deflater = NULL;
    if (!made)
        return GOLDEN_FAIL_MEMORY(error);
    made->allocator = golden_allocator_copy(options->allocator);
    made->capacity = capacity;
    made->piece = (uint8_t *)(made + 1) + GOLDEN_LZ_WINDOW;
    made->input = (golden_lz_input){.data = made->piece, .hints = options->hints};
    if (!golden_deflate_add_parser(made, options->level)) {
        golden_deflate_close(made);
        return GOLDEN_FAIL_MEMORY(error);
    }
    made->continued = options->continued;
    golden_deflate_start(made, sink);
    *deflater = made;
    return GOLDEN_OK;
}

static golden_status golden_deflate_greedily(golden_deflater *deflater, bool last,
                                             golden_error *error) {
    size_t nearlier = deflater->ntokens;
    deflater->ntokens +=
        golden_greedy_parse(deflater->greedy, &deflater->input, deflater->tokens + nearlier);
    if (!last && deflater->ntokens < GOLDEN_DEFLATE_GREEDY_NTOKENS)
        return GOLDEN_OK;
    golden_token_block block = {.tokens = deflater->tokens,
                                .ntokens = deflater->ntokens,
                                .bytes = nearlier ? NULL : deflater->piece,
                                .last = last};
    deflater->ntokens = 0;
    return golden_blocks_write(&deflater->blocks, &block, error);
}

static golden_status golden_deflate_piece(golden_deflater *deflater, bool last,
                                          golden_error *error) {
    golden_lz_input *input = &deflater->input;
    memset(deflater->piece + input->nbytes, 0, GOLDEN_LZ_SLACK);
    deflater->adler = golden_adler32(deflater->adler, input->data, input->nbytes);
#ifndef GOLDEN_NO_SMALL_WRITER
    if (deflater->level == GOLDEN_DEFLATE_QUICK)
        return golden_quick_write(deflater->parser, input, last, &deflater->blocks, error);
    if (deflater->parser)
        return golden_cheapest_write(deflater->parser, input, last, &deflater->blocks, error);
#endif
    return golden_deflate_greedily(deflater, last, error);
}

static void golden_deflate_slide(golden_deflater *deflater) {
    golden_lz_input *input = &deflater->input;
    size_t nkept = golden_lz_reach(input, input->nbytes);
    memmove(deflater->piece - nkept, deflater->piece + input->nbytes - nkept, nkept);
    input->offset += input->nbytes;
    input->nbytes = 0;
}

golden_status golden_deflate_write(golden_deflater *deflater, const uint8_t *data, size_t nbytes,
                                   golden_error *error) {
    golden_lz_input *input = &deflater->input;
    while (nbytes) {
        /* A full piece waits for more input, since it may be the last. */
        if (input->nbytes == deflater->capacity) {
            golden_status status = golden_deflate_piece(deflater, false, error);
            if (status != GOLDEN_OK)
                return status;
            golden_deflate_slide(deflater);
        }
        size_t part = GOLDEN_MIN(nbytes, deflater->capacity - input->nbytes);
        memcpy(deflater->piece + input->nbytes, data, part);
        input->nbytes += part;
        data += part;
        nbytes -= part;
    }
    return GOLDEN_OK;
}

golden_status golden_deflate_finish(golden_deflater *deflater, golden_error *error) {
    golden_status status = golden_deflate_piece(deflater, !deflater->continued, error);
    if (status != GOLDEN_OK)
        return status;
#ifndef GOLDEN_NO_SMALL_WRITER
    if (deflater->continued)
        golden_blocks_pause(&deflater->blocks);
#endif
    return golden_blocks_finish(&deflater->blocks, deflater->adler, error);
}

#ifndef GOLDEN_NO_SMALL_WRITER
golden_status golden_deflate_restart(golden_deflater *deflater, golden_error *error) {
    golden_status status = golden_deflate_finish(deflater, error);
    golden_deflate_start(deflater, deflater->blocks.sink);
    return status;
}

/* Adler-32 is two sums: 1 and the bytes, and the first sum after each byte. Behind other bytes,
 * each of a part's first sums grows by theirs, less the 1 that both began with. */
static uint32_t golden_adler32_join(uint32_t front, uint32_t back, uint64_t back_nbytes) {
    const uint64_t modulus = 65521, lift = (front & 0xffff) + modulus - 1;
    const uint64_t high = (front >> 16) + (back >> 16) + back_nbytes % modulus * lift;
    return (uint32_t)(high % modulus << 16 | ((back & 0xffff) + lift) % modulus);
}

void golden_deflate_join(golden_buffer *whole, const golden_buffer *part, uint64_t nbytes) {
    const size_t header_nbytes = whole->nbytes ? 2 : 0;
    uint32_t adler = golden_load_be32(part->data + part->nbytes - 4);
    if (whole->nbytes && !whole->failed) {
        adler =
            golden_adler32_join(golden_load_be32(whole->data + whole->nbytes - 4), adler, nbytes);
        golden_buffer_resize(whole, whole->nbytes - 4);
    }
    golden_buffer_append(whole, part->data + header_nbytes, part->nbytes - header_nbytes);
    if (!whole->failed)
        golden_store_be32(whole->data + whole->nbytes - 4, adler);
}
#endif

void golden_deflate_close(golden_deflater *deflater) {
    if (!deflater)
        return;
    golden_allocator allocator = deflater->allocator;
    golden_release(&allocator, deflater->parser);
    golden_release(&allocator, deflater->greedy);
    golden_release(&allocator, deflater->tokens);
    golden_release(&allocator, deflater);
}
