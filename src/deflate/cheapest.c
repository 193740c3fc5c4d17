/* Cheapest-path parsing. The price of a token depends on the codes, and the codes on the tokens
 * chosen, so each pass finds the path at the prices of the pass before and splits it into blocks
 * anew. The smallest result is written. */
#include "deflate/cheapest.h"

#include "base/memory.h"
#include "deflate/prices.h"
#include "deflate/split.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* A match is tried at its full length and at each length up to this. Cutting a long match short
 * seldom helps, since the match that would follow can as well begin later. */
#define GOLDEN_CHEAPEST_EVERY_LENGTH 18
/* A power of two above the longest match. */
#define GOLDEN_CHEAPEST_RING 512

_Static_assert(GOLDEN_CHEAPEST_PIECE <= GOLDEN_CODE_MAX_COUNT, "a piece may be one block");
_Static_assert((GOLDEN_CHEAPEST_PIECE + 4) * GOLDEN_PRICE_HIGHEST < UINT32_MAX,
               "a path of literals alone has a price that fits");

struct golden_cheapest {
    golden_cheapest_effort effort;
    golden_finder finder;
    golden_match_lists lists;
    golden_lz_match *steps; /* the best from each position; a literal has length 1 */
    golden_token *tokens, *best_tokens;
    golden_split split;
    size_t best_ntokens[GOLDEN_SPLIT_MOST], best_nbytes[GOLDEN_SPLIT_MOST], best_nblocks;
    uint64_t best_nbits;
    uint32_t onward[GOLDEN_CHEAPEST_RING]; /* the price from a position to the end */
};

golden_cheapest *golden_cheapest_create(size_t piece_nbytes, golden_cheapest_effort effort,
                                        const golden_allocator *allocator) {
    size_t each =
        2 * sizeof(golden_token) + (1 + GOLDEN_FINDER_AVERAGE) * sizeof(golden_lz_match) + 1;
    golden_cheapest *parser = golden_allocate(allocator, sizeof *parser + piece_nbytes * each, 1);
    if (!parser)
        return NULL;
    parser->effort = effort;
    memset(&parser->finder, 0, sizeof parser->finder);
    parser->tokens = (golden_token *)(parser + 1);
    parser->best_tokens = parser->tokens + piece_nbytes;
    parser->steps = (golden_lz_match *)(parser->best_tokens + piece_nbytes);
    parser->lists.matches = parser->steps + piece_nbytes;
    parser->lists.counts =
        (uint8_t *)(parser->lists.matches + GOLDEN_FINDER_AVERAGE * piece_nbytes);
    return parser;
}

/* Chooses the best step from each position of [start, end), last first. `match` is the end of their
 * lists, and the start of them is returned. */
static const golden_lz_match *golden_cheapest_walk(golden_cheapest *parser, const uint8_t *data,
                                                   size_t start, size_t end,
                                                   const golden_lz_match *match,
                                                   const golden_prices *prices) {
    uint32_t *onward = parser->onward, price = onward[end % GOLDEN_CHEAPEST_RING];
    const uint8_t *counts = parser->lists.counts;
    golden_lz_match *steps = parser->steps;
    for (size_t at = end; at-- > start;) {
        /* The price above the step, so that a minimum, which needs no branch, picks both. Of two
         * steps at one price it picks the longer. */
        uint64_t best = (uint64_t)(price + prices->of[data[at]]) << 32 | (0xffffu - 1) << 16;
        size_t count = counts[at], length = GOLDEN_LZ_MIN_MATCH;
        match -= count;
        for (size_t i = 0; i < count; i++) {
            size_t full = match[i].length, distance = match[i].distance;
            uint32_t base = prices->of[golden_token_kind(golden_distance_token(distance))];
            for (; length <= full; length++) {
                if (length > GOLDEN_CHEAPEST_EVERY_LENGTH ||
                    full > 4 * GOLDEN_CHEAPEST_EVERY_LENGTH)
                    length = full;
                uint32_t total = base + prices->of[golden_length_token(length)] +
                                 onward[(at + length) % GOLDEN_CHEAPEST_RING];
                uint64_t step = (uint64_t)total << 32 | (0xffff - length) << 16 | distance;
                best = GOLDEN_MIN(best, step);
            }
        }
        onward[at % GOLDEN_CHEAPEST_RING] = price = (uint32_t)(best >> 32);
        steps[at] = (golden_lz_match){(uint16_t) ~(best >> 16), (uint16_t)best};
    }
    return match;
}

/* Steps for the first prices: the longest match wherever it is surely better than literals. */
static void golden_cheapest_guess(golden_cheapest *parser, size_t nbytes) {
    const golden_lz_match *match = parser->lists.matches;
    for (size_t at = 0; at < nbytes; at++) {
        size_t count = parser->lists.counts[at];
        match += count;
        bool good = count && match[-1].length >= (match[-1].distance <= 64 ? 4 : 6);
        parser->steps[at] = good ? match[-1] : (golden_lz_match){1, 0};
    }
}

/* Steps at the prices of each block of the last split, or at those of the fixed code. */
static void golden_cheapest_improve(golden_cheapest *parser, const golden_lz_input *input,
                                    bool fixed) {
    const golden_lz_match *match = parser->lists.matches + parser->lists.nmatches;
    size_t end = input->nbytes;
    parser->onward[end % GOLDEN_CHEAPEST_RING] = 0;
    for (size_t i = parser->split.nblocks; i-- > 0;) {
        const golden_symbol_counts *counts = &parser->split.blocks[i].counts;
        golden_prices prices;
        if (fixed)
            golden_price_fixed(&prices);
        else
            golden_price_counts(counts, &prices);
        match =
            golden_cheapest_walk(parser, input->data, end - counts->nbytes, end, match, &prices);
        end -= counts->nbytes;
    }
}

/* Follows the steps, splits their tokens, and keeps them if they are the smallest yet. */
static void golden_cheapest_measure(golden_cheapest *parser, const golden_lz_input *input) {
    golden_token *tokens = parser->tokens, *out = tokens;
    for (size_t at = 0; at < input->nbytes; at += parser->steps[at].length) {
        golden_lz_match step = parser->steps[at];
        if (step.length == 1)
            *out++ = input->data[at];
        else
            out = golden_put_match(out, step.length, step.distance);
    }
    golden_split *split = &parser->split;
    golden_split_tokens(tokens, (size_t)(out - tokens), split);
    if (split->nbits >= parser->best_nbits)
        return;
    parser->tokens = parser->best_tokens;
    parser->best_tokens = tokens;
    parser->best_nbits = split->nbits;
    parser->best_nblocks = split->nblocks;
    for (size_t i = 0; i < split->nblocks; i++) {
        parser->best_ntokens[i] = split->blocks[i].ntokens;
        parser->best_nbytes[i] = split->blocks[i].counts.nbytes;
    }
}

static void golden_cheapest_parse(golden_cheapest *parser, const golden_lz_input *input) {
    golden_find_matches(&parser->finder, input, parser->effort.finder, &parser->lists);
    parser->best_nbits = UINT64_MAX;
    golden_cheapest_guess(parser, input->nbytes);
    golden_cheapest_measure(parser, input);
    for (unsigned pass = 0; pass < parser->effort.npasses; pass++) {
        uint64_t before = parser->split.nbits;
        golden_cheapest_improve(parser, input, false);
        golden_cheapest_measure(parser, input);
        if (parser->split.nbits == before)
            break;
    }
    /* Only in a short block can the fixed code win, by having no header. */
    if (parser->best_nbits < 8 * 512) {
        golden_cheapest_improve(parser, input, true);
        golden_cheapest_measure(parser, input);
    }
}

golden_status golden_cheapest_write(golden_cheapest *parser, const golden_lz_input *input,
                                    bool last, golden_block_writer *writer, golden_error *error) {
    golden_cheapest_parse(parser, input);
    golden_token_block block = {
        .tokens = parser->best_tokens, .bytes = input->data, .thorough = true};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < parser->best_nblocks && status == GOLDEN_OK; i++) {
        block.ntokens = parser->best_ntokens[i];
        block.last = last && i + 1 == parser->best_nblocks;
        status = golden_blocks_write(writer, &block, error);
        block.tokens += block.ntokens;
        block.bytes += parser->best_nbytes[i];
    }
    return status;
}

#endif
