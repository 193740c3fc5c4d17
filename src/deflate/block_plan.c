/* The size of a block as stored, fixed and dynamic (RFC 1951, 3.2.4 to 3.2.7). */
#include "deflate/block_plan.h"

enum {
    GOLDEN_PLAN_REPEAT = 16,
    GOLDEN_PLAN_FEW_ZEROS = 17,
    GOLDEN_PLAN_MANY_ZEROS = 18
};

void golden_count_symbols(const golden_token *tokens, size_t ntokens,
                          golden_symbol_counts *counts) {
    /* With several tables, a common token need not wait for its own last increment. */
    uint32_t seen[4][GOLDEN_TOKEN_KINDS] = {{0}};
    size_t i = 0;
    for (; i + 4 <= ntokens; i += 4) {
        seen[0][golden_token_kind(tokens[i])]++;
        seen[1][golden_token_kind(tokens[i + 1])]++;
        seen[2][golden_token_kind(tokens[i + 2])]++;
        seen[3][golden_token_kind(tokens[i + 3])]++;
    }
    for (; i < ntokens; i++)
        seen[0][golden_token_kind(tokens[i])]++;
    for (unsigned kind = 0; kind < GOLDEN_TOKEN_KINDS; kind++)
        seen[0][kind] += seen[1][kind] + seen[2][kind] + seen[3][kind];

    memset(counts, 0, sizeof *counts);
    for (unsigned byte = 0; byte < 256; byte++) {
        counts->litlen[byte] = seen[0][byte];
        counts->nbytes += seen[0][byte];
    }
    for (unsigned length = GOLDEN_LZ_MIN_MATCH; length <= GOLDEN_LZ_MAX_MATCH; length++) {
        uint32_t count = seen[0][golden_length_token(length)];
        counts->litlen[golden_lz_length_symbol(length)] += count;
        counts->nbytes += (size_t)count * length;
    }
    memcpy(counts->distance, seen[0] + GOLDEN_TOKEN_DISTANCES, sizeof counts->distance);
}

#ifndef GOLDEN_NO_SMALL_WRITER
void golden_add_symbol_counts(golden_symbol_counts *sum, const golden_symbol_counts *more) {
    for (unsigned i = 0; i < GOLDEN_LZ_LITLEN_SYMBOLS; i++)
        sum->litlen[i] += more->litlen[i];
    for (unsigned i = 0; i < GOLDEN_LZ_DISTANCE_SYMBOLS; i++)
        sum->distance[i] += more->distance[i];
    sum->nbytes += more->nbytes;
}
#endif

unsigned golden_plan_header_order(unsigned place) {
    static const uint8_t order[GOLDEN_PLAN_HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                              11, 4,  12, 3, 13, 2, 14, 1, 15};
    return order[place];
}

unsigned golden_plan_header_nextra(unsigned symbol) {
    return symbol < GOLDEN_PLAN_REPEAT ? 0 : symbol == GOLDEN_PLAN_MANY_ZEROS ? 7 : symbol - 14;
}

static void golden_plan_add_item(golden_plan_header *header, unsigned symbol, unsigned extra) {
    header->items[header->nitems].symbol = (uint8_t)symbol;
    header->items[header->nitems++].extra = (uint8_t)extra;
}

/* Describes `count` equal code lengths. */
static void golden_plan_add_run(golden_plan_header *header, unsigned length, unsigned count) {
    if (length) {
        golden_plan_add_item(header, length, 0);
        count--;
    }
    while (count >= 3) {
        unsigned part = GOLDEN_MIN(count, length ? 6u : 138u);
        if (count > part && count - part < 3)
            part = count - 3;
        if (part >= 11)
            golden_plan_add_item(header, GOLDEN_PLAN_MANY_ZEROS, part - 11);
        else
            golden_plan_add_item(header, length ? GOLDEN_PLAN_REPEAT : GOLDEN_PLAN_FEW_ZEROS,
                                 part - 3);
        count -= part;
    }
    while (count--)
        golden_plan_add_item(header, length, 0);
}

static void golden_plan_list_lengths(golden_block_plan *plan) {
    golden_plan_header *header = &plan->header;
    header->nlitlen = GOLDEN_LZ_LITLEN_SYMBOLS;
    while (!plan->litlen[header->nlitlen - 1])
        header->nlitlen--;
    header->ndistance = GOLDEN_LZ_DISTANCE_SYMBOLS;
    while (!plan->distance[header->ndistance - 1])
        header->ndistance--;

    uint8_t all[GOLDEN_LZ_LITLEN_SYMBOLS + GOLDEN_LZ_DISTANCE_SYMBOLS];
    memcpy(all, plan->litlen, header->nlitlen);
    memcpy(all + header->nlitlen, plan->distance, header->ndistance);
    header->nitems = 0;
    for (unsigned start = 0, end = 0, n = header->nlitlen + header->ndistance; start < n;
         start = end) {
        while (end < n && all[end] == all[start])
            end++;
        golden_plan_add_run(header, all[start], end - start);
    }
}

/* Fills the header for the plan's code lengths, and returns its size in bits. */
static unsigned golden_plan_describe(golden_block_plan *plan) {
    golden_plan_header *header = &plan->header;
    golden_plan_list_lengths(plan);
    uint32_t counts[GOLDEN_PLAN_HEADER_SYMBOLS] = {0};
    for (unsigned i = 0; i < header->nitems; i++)
        counts[header->items[i].symbol]++;
    golden_code_lengths(counts, GOLDEN_PLAN_HEADER_SYMBOLS, 7, header->lengths);
    header->nlengths = GOLDEN_PLAN_HEADER_SYMBOLS;
    while (header->nlengths > 4 && !header->lengths[golden_plan_header_order(header->nlengths - 1)])
        header->nlengths--;

    unsigned nbits = 5 + 5 + 4 + 3 * header->nlengths;
    for (unsigned symbol = 0; symbol < GOLDEN_PLAN_HEADER_SYMBOLS; symbol++)
        nbits += counts[symbol] * (header->lengths[symbol] + golden_plan_header_nextra(symbol));
    return nbits;
}

/* All of a coded block but a dynamic header. */
static uint64_t golden_plan_body_nbits(const golden_symbol_counts *counts,
                                       const golden_block_plan *plan) {
    uint64_t nbits = 3u + plan->litlen[GOLDEN_LZ_END_SYMBOL];
    for (unsigned i = 0; i < GOLDEN_LZ_LITLEN_SYMBOLS; i++)
        nbits += (uint64_t)counts->litlen[i] * (plan->litlen[i] + golden_lz_length_nextra(i));
    for (unsigned i = 0; i < GOLDEN_LZ_DISTANCE_SYMBOLS; i++)
        nbits += (uint64_t)counts->distance[i] * (plan->distance[i] + golden_lz_distance_nextra(i));
    return nbits;
}

void golden_plan_fixed_lengths(golden_block_plan *plan) {
    plan->type = GOLDEN_PLAN_FIXED;
    memset(plan->litlen, 8, sizeof plan->litlen);
    memset(plan->litlen + 144, 9, 256 - 144);
    memset(plan->litlen + 256, 7, 280 - 256);
    memset(plan->distance, 5, sizeof plan->distance);
}

#ifndef GOLDEN_NO_SMALL_WRITER
/* Gives their mean to each four or more neighbours whose counts lie within `spread` of each other,
 * so that they get one code length, which a header sends as a run. No count falls to 0. */
static void golden_plan_level(uint32_t *counts, unsigned nsymbols, uint32_t spread) {
    for (unsigned start = 0; start < nsymbols; start++) {
        uint32_t low = counts[start], high = low, sum = 0;
        unsigned end = start, nzeros = 0;
        for (; low + high && end < nsymbols; end++) {
            low = GOLDEN_MIN(low, counts[end]);
            high = GOLDEN_MAX(high, counts[end]);
            nzeros = counts[end] ? 0 : nzeros + 1;
            if (high - low > spread || nzeros == 4) {
                end -= nzeros ? nzeros - 1 : 0;
                break;
            }
            sum += counts[end];
        }
        unsigned n = end - start;
        if (n < 4)
            continue;
        for (unsigned i = start; i < end; i++)
            counts[i] = GOLDEN_MAX((sum + n / 2) / n, 1);
        start = end - 1;
    }
}
#endif

static void golden_plan_dynamic(const golden_symbol_counts *counts, uint32_t spread,
                                golden_block_plan *plan) {
    golden_symbol_counts weights = *counts;
    weights.litlen[GOLDEN_LZ_END_SYMBOL] = 1;
#ifndef GOLDEN_NO_SMALL_WRITER
    if (spread) {
        golden_plan_level(weights.litlen, GOLDEN_LZ_LITLEN_SYMBOLS, spread);
        golden_plan_level(weights.distance, GOLDEN_LZ_DISTANCE_SYMBOLS, spread);
    }
#else
    (void)spread;
#endif
    plan->type = GOLDEN_PLAN_DYNAMIC;
    memset(plan->litlen, 0, sizeof plan->litlen);
    golden_code_lengths(weights.litlen, GOLDEN_LZ_LITLEN_SYMBOLS, GOLDEN_CODE_MAX_NBITS,
                        plan->litlen);
    golden_code_lengths(weights.distance, GOLDEN_LZ_DISTANCE_SYMBOLS, GOLDEN_CODE_MAX_NBITS,
                        plan->distance);
    plan->nbits = golden_plan_describe(plan) + golden_plan_body_nbits(counts, plan);
}

void golden_plan_block(const golden_symbol_counts *counts, golden_plan_options options,
                       golden_block_plan *plan) {
    golden_block_plan other = {0};
    golden_plan_fixed_lengths(&other);
    other.nbits = golden_plan_body_nbits(counts, &other);
    *plan = other;
    for (uint32_t spread = 0; spread <= (options.thorough ? 16u : 0u); spread += 1 + spread / 2) {
        golden_plan_dynamic(counts, spread, &other);
        if (other.nbits < plan->nbits)
            *plan = other;
    }
    /* Each stored block has 3 bits of type, up to 7 of padding and 32 of length. */
    uint64_t nstored = counts->nbytes ? (counts->nbytes - 1) / GOLDEN_PLAN_STORED_MAX + 1 : 1;
    uint64_t stored_nbits = 42 * nstored + 8 * (uint64_t)counts->nbytes;
    if (options.may_store && stored_nbits < plan->nbits) {
        plan->type = GOLDEN_PLAN_STORED;
        plan->nbits = stored_nbits;
    }
}
