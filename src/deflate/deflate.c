/* The compressor's window: it gathers input into pieces, and hands each to a parser. */
#include "deflate/deflate.h"

#include "base/error.h"
#include "base/memory.h"
#include "deflate/cheapest.h"
#include "deflate/greedy.h"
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
    golden_cheapest *cheapest; /* or else: */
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
    static const golden_cheapest_effort efforts[GOLDEN_DEFLATE_LEVELS] = {
        [GOLDEN_DEFLATE_BRISK] = {{6, 32}, 1},
        [GOLDEN_DEFLATE_CAREFUL] = {{16, 160}, 3},
        [GOLDEN_DEFLATE_THOROUGH] = {{128, GOLDEN_LZ_MAX_MATCH}, 10}};
    const golden_allocator *allocator = &deflater->allocator;
    deflater->cheapest = NULL;
    deflater->greedy = NULL;
    deflater->tokens = NULL;
    if (level != GOLDEN_DEFLATE_GREEDY) {
        deflater->cheapest = golden_cheapest_create(deflater->capacity, efforts[level], allocator);
        return deflater->cheapest != NULL;
    }
    size_t ntokens = GOLDEN_DEFLATE_GREEDY_NTOKENS + deflater->capacity + GOLDEN_LZ_SLACK;
    deflater->greedy = golden_allocate(allocator, 1, sizeof *deflater->greedy);
    deflater->tokens = golden_allocate(allocator, ntokens, sizeof *deflater->tokens);
    return deflater->greedy && deflater->tokens;
}

golden_status golden_deflate_open(golden_deflater **deflater, const golden_deflate_options *options,
                                  golden_sink sink, golden_error *error) {
    size_t most = options->level == GOLDEN_DEFLATE_GREEDY ? GOLDEN_DEFLATE_GREEDY_PIECE
                                                          : GOLDEN_CHEAPEST_PIECE;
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
    if (deflater->cheapest)
        return golden_cheapest_write(deflater->cheapest, input, last, &deflater->blocks, error);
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
    golden_status status = golden_deflate_piece(deflater, true, error);
    if (status != GOLDEN_OK)
        return status;
    return golden_blocks_finish(&deflater->blocks, deflater->adler, error);
}

golden_status golden_deflate_restart(golden_deflater *deflater, golden_error *error) {
    golden_status status = golden_deflate_finish(deflater, error);
    golden_deflate_start(deflater, deflater->blocks.sink);
    return status;
}

void golden_deflate_close(golden_deflater *deflater) {
    if (!deflater)
        return;
    golden_allocator allocator = deflater->allocator;
    golden_release(&allocator, deflater->cheapest);
    golden_release(&allocator, deflater->greedy);
    golden_release(&allocator, deflater->tokens);
    golden_release(&allocator, deflater);
}
