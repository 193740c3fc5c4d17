/* The compressor, read back by the tests' own strict inflate. */
#include "base/error.h"
#include "deflate/cheapest.h"
#include "deflate/deflate.h"
#include "support/deflate_builder.h"
#include "support/deflate_inspector.h"
#include "support/test.h"

#include <stdlib.h>

/* ---- Prefix codes ---------------------------------------------------------------------------- */

/* The cost of an optimal code is the sum of the weights of its inner nodes. */
static uint64_t optimal_nbits(const uint32_t *counts, unsigned nsymbols) {
    uint64_t weights[GOLDEN_CODE_MAX_SYMBOLS] = {0}, nbits = 0;
    unsigned n = 0;
    for (unsigned i = 0; i < nsymbols; i++)
        if (counts[i])
            weights[n++] = counts[i];
    while (n > 1) {
        uint64_t joined = 0;
        for (int child = 0; child < 2; child++) {
            unsigned least = 0;
            for (unsigned i = 1; i < n; i++)
                least = weights[i] < weights[least] ? i : least;
            joined += weights[least];
            weights[least] = weights[--n];
        }
        weights[n++] = joined;
        nbits += joined;
    }
    return nbits;
}

/* Checks that the code is complete, within its limit, and has every symbol that occurs. Returns
 * its cost in bits. */
static uint64_t make_code(const uint32_t *counts, unsigned nsymbols, unsigned max_nbits) {
    uint8_t lengths[GOLDEN_CODE_MAX_SYMBOLS];
    uint64_t space = 0, nbits = 0;
    golden_code_lengths(counts, nsymbols, max_nbits, lengths);
    for (unsigned i = 0; i < nsymbols; i++) {
        CHECK(lengths[i] <= max_nbits && (lengths[i] || !counts[i]));
        space += lengths[i] ? 32768u >> lengths[i] : 0;
        nbits += (uint64_t)counts[i] * lengths[i];
    }
    CHECK_EQ(space, 32768);
    return nbits;
}

static void a_code_within_the_limit_is_optimal(void) {
    uint64_t random = 1;
    for (unsigned nsymbols = 2; nsymbols <= GOLDEN_CODE_MAX_SYMBOLS; nsymbols++) {
        uint32_t counts[GOLDEN_CODE_MAX_SYMBOLS];
        for (unsigned i = 0; i < nsymbols; i++)
            counts[i] = i < 2 || test_below(&random, 4) ? 500 + test_below(&random, 20000) : 0;
        test_context("%u symbols", nsymbols);
        CHECK_EQ(make_code(counts, nsymbols, 15), optimal_nbits(counts, nsymbols));
    }
}

/* Fibonacci counts make the deepest tree there is: one level for each symbol. */
static void a_deep_code_is_cut_to_the_limit_at_little_cost(void) {
    uint32_t counts[30] = {1, 1};
    for (unsigned nsymbols = 3; nsymbols <= GOLDEN_COUNT(counts); nsymbols++) {
        counts[nsymbols - 1] = counts[nsymbols - 2] + counts[nsymbols - 3];
        const uint64_t optimal = optimal_nbits(counts, nsymbols);
        test_context("%u symbols", nsymbols);
        CHECK(make_code(counts, nsymbols, 15) <= optimal + optimal / 100);
        if (nsymbols <= GOLDEN_PLAN_HEADER_SYMBOLS) /* a header's code, and its tighter limit */
            CHECK(make_code(counts, nsymbols, 7) <= optimal + optimal / 4);
    }
}

static void a_code_for_one_symbol_or_none_still_has_two_words(void) {
    for (unsigned only = 0; only <= 30; only++) {
        uint32_t counts[31] = {0};
        counts[only] = 9;
        CHECK_EQ(make_code(counts, 30, 15), only < 30 ? 9 : 0);
    }
}

static void codewords_are_those_of_the_example_in_the_rfc(void) {
    const uint8_t lengths[] = {3, 3, 3, 3, 3, 2, 4, 4};
    const char *const wanted[] = {"010", "011", "100", "101", "110", "00", "1110", "1111"};
    uint16_t words[sizeof lengths];
    golden_code_words(lengths, sizeof lengths, words);
    for (size_t i = 0; i < sizeof lengths; i++) {
        char sent[5] = "";
        for (unsigned bit = 0; bit < lengths[i]; bit++)
            sent[bit] = words[i] >> bit & 1 ? '1' : '0';
        CHECK_TEXT(sent, wanted[i]);
    }
}

/* ---- Streams --------------------------------------------------------------------------------- */

static golden_deflate_options options_for(golden_deflate_level level, size_t nbytes) {
    return (golden_deflate_options){.level = level, .hints = {3, 301}, .expected_nbytes = nbytes};
}

static golden_status deflate_into(golden_sink sink, const golden_buffer *plain,
                                  golden_deflate_options options, size_t call_nbytes) {
    golden_deflater *deflater;
    golden_status status = golden_deflate_open(&deflater, &options, sink, NULL);
    for (size_t at = 0; at < plain->nbytes && status == GOLDEN_OK; at += call_nbytes)
        status = golden_deflate_write(deflater, plain->data + at,
                                      GOLDEN_MIN(call_nbytes, plain->nbytes - at), NULL);
    if (status == GOLDEN_OK)
        status = golden_deflate_finish(deflater, NULL);
    golden_deflate_close(deflater);
    return status;
}

static bool same_bytes(const golden_buffer *a, const golden_buffer *b) {
    return a->nbytes == b->nbytes && (!a->nbytes || memcmp(a->data, b->data, a->nbytes) == 0);
}

typedef struct trip {
    test_inspection found; /* without the bytes */
    size_t nbytes;
} trip;

static trip round_trip_with(const golden_buffer *plain, golden_deflate_options options) {
    golden_buffer stream = {0};
    CHECK_EQ(deflate_into(golden_buffer_sink(&stream), plain, options, plain->nbytes), GOLDEN_OK);
    trip made = {test_inspect_stream(stream.data, stream.nbytes), stream.nbytes};
    CHECK(made.found.sound && same_bytes(&made.found.plain, plain));
    golden_buffer_free(&made.found.plain);
    golden_buffer_free(&stream);
    return made;
}

static trip round_trip(const golden_buffer *plain, golden_deflate_level level) {
    test_context("level %d, %zu bytes", (int)level, plain->nbytes);
    return round_trip_with(plain, options_for(level, plain->nbytes));
}

static void add_noise(golden_buffer *plain, uint64_t *random, size_t nbytes, uint32_t bound) {
    while (nbytes--)
        golden_buffer_putc(plain, (char)test_below(random, bound));
}

static void add_copy(golden_buffer *plain, size_t nbytes, size_t distance) {
    while (nbytes--)
        golden_buffer_putc(plain, (char)plain->data[plain->nbytes - distance]);
}

/* Noise over few values and many, runs, and copies from near and far. */
static golden_buffer mixture(uint64_t *random, size_t nbytes) {
    golden_buffer plain = {0};
    add_noise(&plain, random, 1, 256);
    while (plain.nbytes < nbytes) {
        const size_t length = 1 + test_below(random, 2u << test_below(random, 11));
        const size_t distance = 1 + test_below(random, 1u << test_below(random, 17));
        if (test_below(random, 3))
            add_copy(&plain, length, GOLDEN_MIN(distance, plain.nbytes));
        else
            add_noise(&plain, random, length, 1u << test_below(random, 9));
    }
    golden_buffer_resize(&plain, nbytes);
    return plain;
}

static void any_mixture_comes_back_whatever_the_hints(void) {
    for (uint64_t seed = 0; seed < 120; seed++) {
        uint64_t random = seed;
        golden_buffer plain =
            mixture(&random, seed < 24 ? (size_t)seed : test_below(&random, 64u << seed % 11));
        for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
            test_context("seed %u, level %d", (unsigned)seed, (int)level);
            golden_deflate_options options = options_for(level, seed % 2 ? plain.nbytes : 0);
            options.hints = (golden_lz_hints){1 + test_below(&random, 8),
                                              1 + test_below(&random, 1u << seed % 18)};
            round_trip_with(&plain, options);
        }
        golden_buffer_free(&plain);
    }
}

static void input_may_end_on_either_side_of_a_piece(void) {
    uint64_t random = 2;
    golden_buffer plain = mixture(&random, GOLDEN_CHEAPEST_PIECE + 1);
    round_trip(&plain, GOLDEN_DEFLATE_BRISK);
    golden_buffer_resize(&plain, GOLDEN_CHEAPEST_PIECE);
    round_trip(&plain, GOLDEN_DEFLATE_BRISK);
    for (size_t nbytes = 2 * 65535 + 1; nbytes >= 2 * 65535 - 1; nbytes--) {
        golden_buffer_resize(&plain, nbytes);
        round_trip(&plain, GOLDEN_DEFLATE_GREEDY);
    }
    golden_buffer_free(&plain);
}

static void noise_is_stored_at_five_bytes_a_block(void) {
    uint64_t random = 3;
    golden_buffer plain = {0};
    add_noise(&plain, &random, 2 * 65535, 256);
    for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
        const trip made = round_trip(&plain, level);
        CHECK_EQ(made.found.nblocks[TEST_BLOCK_STORED], 2);
        CHECK_EQ(made.nbytes, 2 + 2 * (5 + 65535) + 4);
    }
    golden_buffer_free(&plain);
}

static void a_short_text_takes_the_fixed_code(void) {
    golden_buffer plain = {0};
    golden_buffer_puts(&plain, "expected, actual");
    for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
        const trip made = round_trip(&plain, level);
        CHECK_EQ(made.found.nblocks[TEST_BLOCK_FIXED], 1);
        CHECK_EQ(made.nbytes, 2 + (3 + 8 * 16 + 7 + 7) / 8 + 4);
    }
    golden_buffer_free(&plain);
}

static void sixteen_values_take_a_dynamic_code_of_about_four_bits(void) {
    uint64_t random = 4;
    golden_buffer plain = {0};
    add_noise(&plain, &random, 20000, 16);
    for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
        const trip made = round_trip(&plain, level);
        CHECK(made.found.nblocks[TEST_BLOCK_DYNAMIC] > 0);
        CHECK(made.nbytes < 10000 * 105 / 100);
    }
    golden_buffer_free(&plain);
}

/* The inspector refuses a tree of one code. A run has one distance, and the other input none. */
static void a_block_with_one_distance_or_none_sends_two(void) {
    golden_buffer run = {0}, unmatched = {0};
    golden_buffer_putc(&run, 7);
    add_copy(&run, 258 * 200, 1);
    for (int a = 0; a < 16; a++) /* no pair comes twice */
        for (int b = a + 1; b < 16; b++)
            golden_buffer_printf(&unmatched, "%c%c", 'a' + a, 'a' + b);
    for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
        const test_inspection one = round_trip(&run, level).found;
        CHECK(one.nblocks[TEST_BLOCK_DYNAMIC] == 1 && one.furthest_match == 1);
        CHECK_EQ(one.longest_match, 258);
        const test_inspection none = round_trip(&unmatched, level).found;
        CHECK(none.nblocks[TEST_BLOCK_DYNAMIC] == 1 && none.furthest_match == 0);
    }
    golden_buffer_free(&run);
    golden_buffer_free(&unmatched);
}

static void a_block_whose_best_code_is_too_deep_has_words_of_fifteen_bits(void) {
    static golden_token tokens[1 << 20];
    static uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES];
    golden_buffer plain = {0}, stream = {0};
    for (uint32_t i = 1; i < GOLDEN_COUNT(tokens); i++) /* each half as common as the last */
        golden_buffer_putc(&plain, (char)(tokens[i - 1] = golden_lowest_bit(i)));
    golden_block_writer writer;
    golden_blocks_start(&writer, buffer, golden_buffer_sink(&stream));
    golden_token_block block = {.tokens = tokens, .ntokens = plain.nbytes, .last = true};
    CHECK_EQ(golden_blocks_write(&writer, &block, NULL), GOLDEN_OK);
    CHECK_EQ(golden_blocks_finish(&writer, test_adler32(1, plain.data, plain.nbytes), NULL),
             GOLDEN_OK);
    test_inspection found = test_inspect_stream(stream.data, stream.nbytes);
    CHECK(found.sound && same_bytes(&found.plain, &plain));
    CHECK_EQ(found.longest_code_nbits, 15);
    golden_buffer_free(&found.plain);
    golden_buffer_free(&stream);
    golden_buffer_free(&plain);
}

static void a_match_reaches_the_end_of_the_window_and_no_further(void) {
    for (size_t distance = 32768; distance <= 32769; distance++) {
        uint64_t random = 5;
        golden_buffer plain = {0};
        add_noise(&plain, &random, 300, 256);
        add_noise(&plain, &random, distance - 300, 1);
        add_copy(&plain, 300, distance);
        for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
            CHECK_EQ(round_trip(&plain, level).found.furthest_match == 32768, distance == 32768);
        }
        golden_buffer_free(&plain);
    }
}

static void the_bytes_do_not_depend_on_how_input_is_split(void) {
    uint64_t random = 6;
    golden_buffer plain = mixture(&random, 70000);
    for (golden_deflate_level level = 0; level < GOLDEN_DEFLATE_LEVELS; level++) {
        golden_buffer whole = {0}, split = {0};
        const golden_deflate_options options = options_for(level, 20000);
        deflate_into(golden_buffer_sink(&whole), &plain, options, plain.nbytes);
        deflate_into(golden_buffer_sink(&split), &plain, options, 7);
        CHECK(whole.nbytes > 0 && same_bytes(&whole, &split));
        golden_buffer_free(&whole);
        golden_buffer_free(&split);
    }
    golden_buffer_free(&plain);
}

static golden_status fail_in_the_end(void *context, const void *data, size_t nbytes,
                                     golden_error *error) {
    int *ncalls_left = context;
    (void)data;
    (void)nbytes;
    return (*ncalls_left)-- == 0 ? GOLDEN_FAIL(error, GOLDEN_E_WRITE, "full") : GOLDEN_OK;
}

static void a_failure_of_the_sink_ends_the_stream(void) {
    for (uint32_t bound = 128; bound <= 256; bound *= 2) { /* coded, and stored */
        uint64_t random = 7;
        golden_buffer plain = {0};
        add_noise(&plain, &random, 150000, bound);
        for (golden_deflate_level level = 0; level <= GOLDEN_DEFLATE_BRISK; level++) {
            for (int failing = 0; failing < 3; failing++) {
                int ncalls_left = failing;
                CHECK_EQ(deflate_into((golden_sink){fail_in_the_end, &ncalls_left}, &plain,
                                      options_for(level, plain.nbytes), plain.nbytes),
                         GOLDEN_E_WRITE);
                CHECK_EQ(ncalls_left, -1);
            }
        }
        golden_buffer_free(&plain);
    }
}

int main(void) {
    RUN(a_code_within_the_limit_is_optimal);
    RUN(a_deep_code_is_cut_to_the_limit_at_little_cost);
    RUN(a_code_for_one_symbol_or_none_still_has_two_words);
    RUN(codewords_are_those_of_the_example_in_the_rfc);
    RUN(any_mixture_comes_back_whatever_the_hints);
    RUN(input_may_end_on_either_side_of_a_piece);
    RUN(noise_is_stored_at_five_bytes_a_block);
    RUN(a_short_text_takes_the_fixed_code);
    RUN(sixteen_values_take_a_dynamic_code_of_about_four_bits);
    RUN(a_block_with_one_distance_or_none_sends_two);
    RUN(a_block_whose_best_code_is_too_deep_has_words_of_fifteen_bits);
    RUN(a_match_reaches_the_end_of_the_window_and_no_further);
    RUN(the_bytes_do_not_depend_on_how_input_is_split);
    RUN(a_failure_of_the_sink_ends_the_stream);
    return test_finish();
}
