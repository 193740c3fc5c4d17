/* A cheapest path that is found forwards, so that the search can leave out most positions.
 *
 * Each position holds the cheapest way yet found to reach it. Where a match reaches the next
 * position about as cheaply as this one, nothing is sought here: a match that started here would be
 * found from there too. So the searches gather where matches end, and a match of the greatest
 * length is taken at once. Prices follow the tokens that were chosen last, which saves a second
 * pass. */
#include "deflate/quick.h"

#include "base/memory.h"
#include "deflate/matches.h"
#include "deflate/prices.h"
#include "deflate/split.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* How much dearer the next position may be, for this one to go unsearched. */
#define GOLDEN_QUICK_SLACK (2 * GOLDEN_PRICE_BIT)
/* A path is settled after this many bytes at the latest. */
#define GOLDEN_QUICK_STRETCH 8192
/* Prices are renewed after this many tokens, and the counts are halved once they hold this many. */
#define GOLDEN_QUICK_RENEWAL 1024
#define GOLDEN_QUICK_MEMORY 16384
/* The search goes deeper as matches grow longer, which makes searches fewer. With one byte to a
 * pixel there is less to search, and short matches pay, so it never gets as shallow. */
#define GOLDEN_QUICK_DEEPEST 64
#define GOLDEN_QUICK_FIRST_DEPTH 6
/* Up to this depth the input is mostly literals, as in a photograph, and a position is searched
 * only if so many of its bytes have been seen before. */
#define GOLDEN_QUICK_SHALLOW 4
#define GOLDEN_QUICK_SEEN_NBYTES 5

struct golden_quick {
    golden_finder finder;
    golden_prices prices;
    golden_symbol_counts counts;
    size_t nremembered; /* tokens in the counts */
    unsigned depth;
    uint16_t seen[1 << 16]; /* the low bits of the last offset with each hash */
    /* For each position of the stretch: the price from its start, above the length and the distance
     * of the last step, so that a minimum, which needs no branch, picks all three. */
    uint64_t ways[GOLDEN_QUICK_STRETCH + GOLDEN_LZ_MAX_MATCH + 1];
    golden_split split;
    size_t ntokens, ncounted;
    golden_token tokens[];
};

golden_quick *golden_quick_create(size_t piece_nbytes, const golden_allocator *allocator) {
    golden_quick *parser =
        golden_allocate(allocator, sizeof *parser + piece_nbytes * sizeof(golden_token), 1);
    if (!parser)
        return NULL;
    memset(parser, 0, sizeof *parser);
    parser->depth = GOLDEN_QUICK_FIRST_DEPTH;
    return parser;
}

static void golden_quick_learn(golden_quick *parser, size_t period) {
    golden_symbol_counts *counts = &parser->counts, recent;
    if (parser->nremembered >= GOLDEN_QUICK_MEMORY) {
        parser->nremembered /= 2;
        for (size_t i = 0; i < GOLDEN_LZ_LITLEN_SYMBOLS; i++)
            counts->litlen[i] /= 2;
        for (size_t i = 0; i < GOLDEN_LZ_DISTANCE_SYMBOLS; i++)
            counts->distance[i] /= 2;
    }
    const size_t nnew = parser->ntokens - parser->ncounted;
    golden_count_symbols(parser->tokens + parser->ncounted, nnew, &recent);
    golden_add_symbol_counts(counts, &recent);
    golden_price_counts(counts, &parser->prices);
    const size_t depth = 2 * (recent.nbytes - nnew) / (nnew + 1);
    const size_t least = period == 1 ? GOLDEN_QUICK_FIRST_DEPTH : 1;
    parser->depth = (unsigned)GOLDEN_MIN(GOLDEN_MAX(depth, least), GOLDEN_QUICK_DEEPEST);
    parser->nremembered += nnew;
    parser->ncounted = parser->ntokens;
}

static size_t golden_way_length(uint64_t way) {
    return (uint16_t) ~(way >> 16);
}

/* Appends the tokens of the way to the end of a stretch, which is known from its end backwards. */
static void golden_quick_settle(golden_quick *parser, const uint8_t *data, size_t nbytes) {
    const uint64_t *ways = parser->ways;
    for (size_t at = nbytes; at > 0; at -= golden_way_length(ways[at]))
        parser->ntokens += golden_way_length(ways[at]) == 1 ? 1 : 2;
    golden_token *out = parser->tokens + parser->ntokens;
    for (size_t at = nbytes; at > 0; at -= golden_way_length(ways[at])) {
        const size_t length = golden_way_length(ways[at]);
        if (length > 1)
            *--out = golden_distance_token((uint16_t)ways[at]);
        *--out = length > 1 ? golden_length_token(length) : data[at - 1];
    }
}

/* Of two steps at one price, the longer is the smaller. */
GOLDEN_INLINE void golden_way_offer(uint64_t *way, uint32_t price, size_t length, size_t distance) {
    const uint64_t offer = (uint64_t)price << 32 | (0xffff - length) << 16 | distance;
    *way = GOLDEN_MIN(*way, offer);
}

GOLDEN_INLINE bool golden_quick_has_seen(golden_quick *parser, const golden_lz_input *input,
                                         size_t at) {
    const unsigned spare_nbits = 64 - 8 * GOLDEN_QUICK_SEEN_NBYTES;
    const uint64_t key = golden_load_le64(input->data + at) << spare_nbits;
    uint16_t *slot = &parser->seen[golden_lz_hash(key, 16)];
    const uint16_t now = (uint16_t)(input->offset + at), distance = (uint16_t)(now - *slot);
    *slot = now;
    const size_t back = GOLDEN_MIN(distance, golden_lz_reach(input, at));
    return golden_load_le64(input->data + at - back) << spare_nbits == key;
}

/* Parses one stretch from `start`, and returns where it ends. */
static size_t golden_quick_stretch(golden_quick *parser, golden_finder_scan *scan, size_t start) {
    const golden_lz_input *input = scan->input;
    const uint32_t *prices = parser->prices.of;
    const size_t most = GOLDEN_MIN(input->nbytes - start, GOLDEN_QUICK_STRETCH);
    uint64_t *ways = parser->ways;
    golden_finder_list list;
    size_t at = 0, reached = 0, run = 0;
    ways[0] = 0;
    for (; at < most; at++) {
        const uint32_t price = (uint32_t)(ways[at] >> 32);
        if (at == reached)
            ways[++reached] = UINT64_MAX;
        list.count = 0;
        const bool hopeless = parser->depth <= GOLDEN_QUICK_SHALLOW &&
                              !golden_quick_has_seen(parser, input, start + at);
        if (hopeless || ways[at + 1] >> 32 <= price + GOLDEN_QUICK_SLACK)
            golden_finder_pass(&parser->finder, scan, start + at);
        else if ((run = golden_finder_find(&parser->finder, scan, start + at, parser->depth,
                                           &list)) != 0)
            break;
        golden_way_offer(&ways[at + 1], price + prices[input->data[start + at]], 1, 0);
        for (size_t i = 0, length = GOLDEN_LZ_MIN_MATCH; i < list.count; i++) {
            const size_t full = list.matches[i].length, distance = list.matches[i].distance;
            const uint32_t base =
                price + prices[golden_token_kind(golden_distance_token(distance))];
            while (reached < at + full)
                ways[++reached] = UINT64_MAX;
            for (; length <= full; length++)
                golden_way_offer(&ways[at + length], base + prices[golden_length_token(length)],
                                 length, distance);
        }
    }
    golden_quick_settle(parser, input->data + start, at);
    if (run) {
        golden_token *end =
            golden_put_match(parser->tokens + parser->ntokens, run, list.matches[0].distance);
        parser->ntokens = (size_t)(end - parser->tokens);
    }
    return start + at + run;
}

golden_status golden_quick_write(golden_quick *parser, const golden_lz_input *input, bool last,
                                 golden_block_writer *writer, golden_error *error) {
    golden_finder_scan scan = golden_finder_start(input);
    parser->ntokens = parser->ncounted = 0;
    /* The first prices are those of literals alone. If literals started dear, short matches would
     * be chosen, and would grow cheap by it, even where literals are better. */
    if (input->offset == 0) {
        for (size_t i = 0; i < GOLDEN_MIN(input->nbytes, GOLDEN_QUICK_RENEWAL); i++)
            parser->counts.litlen[input->data[i]]++;
        golden_price_counts(&parser->counts, &parser->prices);
    }
    for (size_t at = 0; at < input->nbytes;) {
        at = golden_quick_stretch(parser, &scan, at);
        if (at == input->nbytes || parser->ntokens - parser->ncounted >= GOLDEN_QUICK_RENEWAL)
            golden_quick_learn(parser, input->hints.period);
    }
    golden_split_tokens(parser->tokens, parser->ntokens, &parser->split);
    golden_token_block block = {.tokens = parser->tokens, .bytes = input->data, .thorough = true};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < parser->split.nblocks && status == GOLDEN_OK; i++) {
        block.ntokens = parser->split.blocks[i].ntokens;
        block.last = last && i + 1 == parser->split.nblocks;
        status = golden_blocks_write(writer, &block, error);
        block.tokens += block.ntokens;
        block.bytes += parser->split.blocks[i].counts.nbytes;
    }
    return status;
}

#endif
