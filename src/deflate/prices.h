/* What each token would cost, for the parsers that seek the cheapest path. */
#ifndef GOLDEN_DEFLATE_PRICES_H
#define GOLDEN_DEFLATE_PRICES_H

#include "deflate/block_plan.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* Prices are in 64ths of a bit. */
#define GOLDEN_PRICE_BIT 64
#define GOLDEN_PRICE_HIGHEST (GOLDEN_CODE_MAX_NBITS * GOLDEN_PRICE_BIT)

/* By kind of token, extra bits included. */
typedef struct golden_prices {
    uint32_t of[GOLDEN_TOKEN_KINDS];
} golden_prices;

/* Under codes that fit these counts, and under deflate's fixed codes. */
void golden_price_counts(const golden_symbol_counts *counts, golden_prices *prices);
void golden_price_fixed(golden_prices *prices);

#endif
#endif
