/* From counts of symbols to prices of tokens. */
#include "deflate/prices.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* Each symbol's information, within what a codeword can be. An unseen one counts as half seen. */
static void golden_price_symbols(const uint32_t *counts, unsigned nsymbols, uint32_t *prices) {
    uint32_t total = 2;
    for (unsigned i = 0; i < nsymbols; i++)
        total += counts[i];
    for (unsigned i = 0; i < nsymbols; i++) {
        uint32_t price =
            golden_log2_256ths(2 * total) - golden_log2_256ths(GOLDEN_MAX(2 * counts[i], 1));
        price = GOLDEN_MAX(price / (256 / GOLDEN_PRICE_BIT), GOLDEN_PRICE_BIT);
        prices[i] = GOLDEN_MIN(price, GOLDEN_PRICE_HIGHEST);
    }
}

static void golden_price_tokens(const uint32_t *litlen, const uint32_t *distance,
                                golden_prices *prices) {
    memcpy(prices->of, litlen, 256 * sizeof *litlen);
    for (unsigned length = GOLDEN_LZ_MIN_MATCH; length <= GOLDEN_LZ_MAX_MATCH; length++) {
        unsigned symbol = golden_lz_length_symbol(length);
        prices->of[golden_length_token(length)] =
            litlen[symbol] + GOLDEN_PRICE_BIT * golden_lz_length_nextra(symbol);
    }
    for (unsigned symbol = 0; symbol < GOLDEN_LZ_DISTANCE_SYMBOLS; symbol++)
        prices->of[GOLDEN_TOKEN_DISTANCES + symbol] =
            distance[symbol] + GOLDEN_PRICE_BIT * golden_lz_distance_nextra(symbol);
}

void golden_price_counts(const golden_symbol_counts *counts, golden_prices *prices) {
    uint32_t litlen[GOLDEN_LZ_LITLEN_SYMBOLS], distance[GOLDEN_LZ_DISTANCE_SYMBOLS];
    golden_price_symbols(counts->litlen, GOLDEN_LZ_LITLEN_SYMBOLS, litlen);
    golden_price_symbols(counts->distance, GOLDEN_LZ_DISTANCE_SYMBOLS, distance);
    golden_price_tokens(litlen, distance, prices);
}

void golden_price_fixed(golden_prices *prices) {
    uint32_t litlen[GOLDEN_LZ_LITLEN_SYMBOLS], distance[GOLDEN_LZ_DISTANCE_SYMBOLS];
    golden_block_plan plan;
    golden_plan_fixed_lengths(&plan);
    for (unsigned i = 0; i < GOLDEN_LZ_LITLEN_SYMBOLS; i++)
        litlen[i] = GOLDEN_PRICE_BIT * plan.litlen[i];
    for (unsigned i = 0; i < GOLDEN_LZ_DISTANCE_SYMBOLS; i++)
        distance[i] = GOLDEN_PRICE_BIT * plan.distance[i];
    golden_price_tokens(litlen, distance, prices);
}

#endif
