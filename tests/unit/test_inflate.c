/* Inflate, on streams written bit by bit: each that is legal, and each fault. */
#include "support/deflate_builder.h"
#include "support/inflate_driver.h"
#include "support/test.h"

#include <string.h>

static void check_plan(const test_deflate *deflate, test_inflate_plan plan) {
    golden_buffer plain = {0};
    golden_error error = {0};
    CHECK_EQ(test_inflate(deflate->stream.data, deflate->stream.nbytes, plan, &plain, &error),
             GOLDEN_OK);
    CHECK_TEXT(error.message, "");
    if (CHECK_EQ(plain.nbytes, deflate->plain.nbytes))
        CHECK(memcmp(golden_buffer_text(&plain), deflate->plain.data, plain.nbytes) == 0);
    golden_buffer_free(&plain);
}

/* These two end the stream, check it at each CPU level, and free it. */
static void check_accepted(test_deflate *deflate) {
    test_deflate_end(deflate);
    FOR_EACH_CPU (level)
        check_plan(deflate, (test_inflate_plan){0});
    test_deflate_free(deflate);
}

static void check_refused(test_deflate *deflate, golden_status status, const char *words) {
    test_deflate_end(deflate);
    test_context("%s", words);
    FOR_EACH_CPU (level) {
        golden_buffer plain = {0};
        golden_error error = {0};
        CHECK_EQ(test_inflate(deflate->stream.data, deflate->stream.nbytes, (test_inflate_plan){0},
                              &plain, &error),
                 status);
        CHECK_HAS(error.message, words);
        golden_buffer_free(&plain);
    }
    test_deflate_free(deflate);
}

static void put_noise(test_deflate *deflate, size_t nbytes) {
    static uint8_t noise[65535];
    uint64_t random = nbytes;
    for (size_t i = 0; i < nbytes; i++)
        noise[i] = (uint8_t)test_random(&random);
    test_put_stored(deflate, false, noise, nbytes);
}

/* A stream whose trees, not yet written, have 'a', the end and a length of 3; and no distance. */
static test_deflate begin_with_small_trees(void) {
    test_deflate deflate = test_deflate_begin();
    deflate.litlen = (test_tree){258, {['a'] = 1, [256] = 2, [257] = 2}, {0}};
    deflate.distance.nsymbols = 4;
    return deflate;
}

/* ---- Legal streams ---- */

static void a_stream_from_zlib_inflates(void) {
    static const uint8_t stream[] = {0x78, 0x9c, 0x4b, 0xcf, 0xcf, 0x49, 0x49, 0xcd, 0xd3,
                                     0x51, 0x48, 0x47, 0xa1, 0x15, 0x0a, 0x32, 0x93, 0x4b,
                                     0x4a, 0x8b, 0x52, 0x8b, 0x01, 0xb4, 0xe9, 0x0b, 0x93};
    golden_buffer plain = {0};
    CHECK_EQ(test_inflate(stream, sizeof stream, (test_inflate_plan){0}, &plain, NULL), GOLDEN_OK);
    CHECK_TEXT(golden_buffer_text(&plain), "golden, golden, golden pictures");
    golden_buffer_free(&plain);
}

static void every_window_size_and_level_is_accepted(void) {
    for (unsigned window = 0; window <= 7; window++)
        for (unsigned level = 0; level <= 3; level++) {
            test_deflate deflate = test_deflate_begin();
            const unsigned header = window << 12 | 8 << 8 | level << 6;
            deflate.stream.data[0] = (uint8_t)(header >> 8);
            deflate.stream.data[1] = (uint8_t)(header + (31 - header % 31) % 31);
            test_put_stored(&deflate, true, "abc", 3);
            check_accepted(&deflate);
        }
}

static void a_stored_block_of_any_size_begins_at_any_bit(void) {
    static const size_t sizes[] = {0, 1, 7, 8, 9, 319, 32768, 65535};
    for (unsigned nbits = 0; nbits < 8; nbits++) {
        test_deflate deflate = test_deflate_begin();
        for (size_t i = 0; i < GOLDEN_COUNT(sizes); i++) {
            test_put_fixed(&deflate, false);
            for (unsigned bit = 0; bit < nbits; bit++)
                test_put_literal(&deflate, 200); /* nine bits */
            test_put_end(&deflate);
            put_noise(&deflate, sizes[i]);
        }
        test_put_stored(&deflate, true, "", 0);
        check_accepted(&deflate);
    }
}

/* New literals before each match keep its source from having a shorter period. */
static void every_length_copies_from_every_near_distance(void) {
    uint64_t random = 1;
    for (unsigned distance = 1; distance <= 70; distance++) {
        test_deflate deflate = test_deflate_begin();
        test_context("distance %u", distance);
        test_put_fixed(&deflate, true);
        for (unsigned length = 3; length <= 258; length++) {
            for (unsigned i = 0; i < distance; i++)
                test_put_literal(&deflate, (uint8_t)test_random(&random));
            test_put_match(&deflate, length, distance);
        }
        test_put_end(&deflate);
        check_accepted(&deflate);
    }
}

/* The 258 bytes before each run are flat, but for one in each place in turn. */
static void runs_of_the_longest_match_repeat_whatever_stands_before_them(void) {
    static const unsigned distances[] = {1, 2, 3, 31, 64, 257, 258, 259, 516};
    uint64_t random = 3;
    for (unsigned round = 0; round < 4 * GOLDEN_COUNT(distances); round++) {
        test_deflate deflate = test_deflate_begin();
        put_noise(&deflate, 600);
        test_random_trees(&deflate, true, &random);
        (round % 4 ? test_put_dynamic : test_put_fixed)(&deflate, true);
        for (unsigned odd = 0; odd <= 258; odd++) {
            for (unsigned i = 0; i < 258; i++)
                test_put_literal(&deflate, (uint8_t)(odd + (i == odd)));
            for (unsigned count = odd % 64 ? 1 + odd % 3 : 40; count; count--)
                test_put_match(&deflate, 258, distances[round / 4]);
            test_put_match(&deflate, 258, 513); /* the code of 516, with other extra bits */
        }
        test_put_end(&deflate);
        test_deflate_end(&deflate);
        test_context("distance %u", distances[round / 4]);
        FOR_EACH_CPU (level)
            check_plan(&deflate, (test_inflate_plan){.step_nbytes = round % 2 ? 0 : 1001});
        test_deflate_free(&deflate);
    }
}

static void a_run_may_not_reach_before_the_start(void) {
    test_deflate deflate = test_deflate_begin();
    test_put_fixed(&deflate, true);
    test_put_match(&deflate, 258, 1);
    test_put_match(&deflate, 258, 1);
    test_put_end(&deflate);
    check_refused(&deflate, GOLDEN_E_DISTANCE, "before the start");
}

static void every_distance_is_reached(void) {
    test_deflate deflate = test_deflate_begin();
    put_noise(&deflate, 32768);
    test_put_fixed(&deflate, true);
    for (unsigned distance = 32768; distance; distance--) {
        test_put_match(&deflate, distance < 600 ? 258 : 3 + distance % 5, distance);
        test_put_literal(&deflate, (uint8_t)distance);
    }
    test_put_end(&deflate);
    check_accepted(&deflate);
}

/* Lengths of 1, 2, ... 15, 15: the last two symbols have the longest codes. */
static void make_deepest(test_tree *tree, unsigned nsymbols) {
    *tree = (test_tree){.nsymbols = nsymbols};
    for (unsigned i = 0; i < 16; i++)
        tree->lengths[i < 14 ? i : nsymbols - 16 + i] = (uint8_t)GOLDEN_MIN(i + 1, 15);
}

static void matches_of_48_bits_follow_literals_of_any_size(void) {
    test_deflate deflate = test_deflate_begin();
    put_noise(&deflate, 32768);
    make_deepest(&deflate.litlen, 285);
    make_deepest(&deflate.distance, 30);
    deflate.litlen.lengths[256] = deflate.litlen.lengths[2];
    deflate.litlen.lengths[2] = 0;
    test_put_dynamic(&deflate, true);
    uint64_t random = 2;
    for (unsigned i = 0; i < 3000; i++) {
        for (unsigned count = test_below(&random, 5); count; count--)
            test_put_literal(&deflate, (uint8_t)(i % 2 ? 10 : 3 + test_below(&random, 11)));
        test_put_match(&deflate, 195 + test_below(&random, 63), 16385 + test_below(&random, 16384));
    }
    test_put_end(&deflate);
    check_accepted(&deflate);
}

static void a_block_may_have_one_distance_code_or_none(void) {
    for (uint8_t ncodes = 0; ncodes <= 1; ncodes++) {
        test_deflate deflate = begin_with_small_trees();
        deflate.distance.lengths[1] = ncodes;
        test_put_dynamic(&deflate, true);
        test_put_literal(&deflate, 'a');
        test_put_literal(&deflate, 'a');
        if (ncodes)
            test_put_match(&deflate, 3, 2);
        test_put_end(&deflate);
        check_accepted(&deflate);
    }
}

static void empty_blocks_of_every_type_give_nothing(void) {
    test_deflate deflate = test_deflate_begin();
    test_deflate small = begin_with_small_trees();
    for (unsigned i = 0; i < 500; i++) {
        test_put_fixed(&deflate, false);
        test_put_end(&deflate);
        deflate.litlen = small.litlen;
        deflate.distance = small.distance;
        test_put_dynamic(&deflate, false);
        test_put_end(&deflate);
        test_put_stored(&deflate, i == 499, "", 0);
    }
    check_accepted(&deflate);
    test_deflate_free(&small);
}

static void bytes_after_the_stream_are_left_alone(void) {
    uint64_t random = 3;
    test_deflate deflate = test_random_deflate(3, 50, &random);
    golden_buffer_puts(&deflate.stream, "spare bytes");
    check_plan(&deflate, (test_inflate_plan){0});
    test_deflate_free(&deflate);
}

static void random_streams_inflate_with_any_split_and_any_goal(void) {
    uint64_t random = 4;
    for (unsigned i = 0; i < 300; i++) {
        test_deflate deflate = test_random_deflate(6, i % 30 ? 200 : 8000, &random);
        test_context("stream %u", i);
        FOR_EACH_CPU (level) {
            const size_t piece = test_below(&random, 2U << test_below(&random, 12));
            const size_t step = test_below(&random, 2U << test_below(&random, 16));
            check_plan(&deflate,
                       (test_inflate_plan){.piece_nbytes = piece,
                                           .step_nbytes = step + deflate.plain.nbytes / 2000});
        }
        test_deflate_free(&deflate);
    }
}

/* ---- Faults ---- */

static void a_bad_zlib_header_is_refused(void) {
    static const struct {
        const char *header, *words;
    } cases[] = {{"\x78\x02", "check"},
                 {"\x79\x18", "method"},
                 {"\x88\x1c", "window"},
                 {"\x78\x20", "dictionary"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_deflate deflate = test_deflate_begin();
        memcpy(deflate.stream.data, cases[i].header, 2);
        test_put_stored(&deflate, true, "abc", 3);
        check_refused(&deflate, GOLDEN_E_ZLIB, cases[i].words);
    }
}

static void a_bad_block_header_is_refused(void) {
    test_deflate deflate = test_deflate_begin();
    test_put_bits(&deflate, 7, 3);
    check_refused(&deflate, GOLDEN_E_BLOCK, "reserved type");
    for (unsigned bit = 0; bit < 32; bit++) {
        deflate = test_deflate_begin();
        test_put_stored(&deflate, true, "abc", 3);
        deflate.stream.data[3 + bit / 8] ^= (uint8_t)(1 << bit % 8);
        check_refused(&deflate, GOLDEN_E_BLOCK, "stored block");
    }
}

static void a_bad_tree_is_refused(void) {
    static const struct {
        uint8_t a, end, three, distances[3];
        unsigned nlitlens, ndistances;
        const char *words;
    } cases[] = {{1, 1, 15, {0}, 258, 3, "literals and lengths is over-subscribed"},
                 {1, 2, 3, {0}, 258, 3, "literals and lengths is incomplete"},
                 {0, 2, 0, {0}, 258, 3, "literals and lengths is incomplete"},
                 {1, 0, 1, {0}, 258, 3, "no code to end"},
                 {1, 2, 2, {1, 1, 1}, 258, 3, "distances is over-subscribed"},
                 {1, 2, 2, {1, 2, 0}, 258, 3, "distances is incomplete"},
                 {1, 2, 2, {2, 0, 0}, 258, 3, "distances is incomplete"},
                 {1, 2, 2, {0}, 287, 3, "too many symbols"},
                 {1, 2, 2, {0}, 258, 31, "too many symbols"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_deflate deflate = test_deflate_begin();
        deflate.litlen =
            (test_tree){cases[i].nlitlens,
                        {['a'] = cases[i].a, [256] = cases[i].end, [257] = cases[i].three},
                        {0}};
        deflate.distance.nsymbols = cases[i].ndistances;
        memcpy(deflate.distance.lengths, cases[i].distances, 3);
        test_put_dynamic(&deflate, true);
        check_refused(&deflate, GOLDEN_E_TREE, cases[i].words);
    }
}

static void bad_code_lengths_are_refused(void) {
    static const struct {
        uint8_t lengths[4]; /* of the codes for 16, 17, 18 and 0 */
        uint32_t bits;
        const char *words;
    } cases[] = {{{1, 1, 1, 0}, 0, "code lengths is over-subscribed"},
                 {{0, 0, 1, 0}, 0, "code lengths is incomplete"},
                 {{0, 0, 0, 0}, 0, "code lengths is incomplete"},
                 {{1, 0, 0, 1}, 1, "begins with a repeat"},
                 /* 138 zeros and 121 more are one too many for 258 symbols. */
                 {{0, 0, 1, 1}, 1 | 127 << 1 | 1 << 8 | 110 << 9, "repeats past"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_deflate deflate = test_deflate_begin();
        test_put_bits(&deflate, 1 | 2 << 1, 3 + 5 + 5 + 4);
        for (size_t symbol = 0; symbol < 4; symbol++)
            test_put_bits(&deflate, cases[i].lengths[symbol], 3);
        test_put_bits(&deflate, cases[i].bits, 16);
        check_refused(&deflate, GOLDEN_E_TREE, cases[i].words);
    }
}

static void the_reserved_codes_of_a_fixed_block_are_refused(void) {
    for (unsigned i = 0; i < 2; i++) {
        test_deflate deflate = test_deflate_begin();
        test_put_fixed(&deflate, true);
        test_put_code(&deflate, &deflate.litlen, 286 + i);
        check_refused(&deflate, GOLDEN_E_BLOCK, "reserved length");

        deflate = test_deflate_begin();
        put_noise(&deflate, 65535);
        test_put_fixed(&deflate, true);
        test_put_code(&deflate, &deflate.litlen, 257);
        test_put_code(&deflate, &deflate.distance, 30 + i);
        check_refused(&deflate, GOLDEN_E_DISTANCE, "undefined distance");
    }
}

/* The block before has a full tree of distances, which must not show through. */
static void a_distance_that_has_no_code_is_refused(void) {
    for (uint8_t ncodes = 0; ncodes <= 1; ncodes++) {
        test_deflate deflate = begin_with_small_trees();
        memset(deflate.distance.lengths, 1, 2);
        test_put_dynamic(&deflate, false);
        test_put_literal(&deflate, 'a');
        test_put_literal(&deflate, 'a');
        test_put_end(&deflate);
        deflate.distance = (test_tree){1, {ncodes}, {0}};
        test_put_dynamic(&deflate, true);
        test_put_code(&deflate, &deflate.litlen, 257);
        test_put_bits(&deflate, ncodes, 1);
        check_refused(&deflate, GOLDEN_E_DISTANCE, "undefined distance");
    }
}

static void a_match_may_reach_the_first_byte_and_no_further(void) {
    static const unsigned sizes[] = {1, 2, 64, 32767};
    for (size_t i = 0; i < 2 * GOLDEN_COUNT(sizes); i++) {
        test_deflate deflate = test_deflate_begin();
        put_noise(&deflate, sizes[i / 2]);
        test_put_fixed(&deflate, true);
        test_put_match(&deflate, 3, sizes[i / 2] + (unsigned)(i % 2));
        test_put_end(&deflate);
        if (i % 2)
            check_refused(&deflate, GOLDEN_E_DISTANCE, "before the start");
        else
            check_accepted(&deflate);
    }
}

static void each_bit_of_the_adler_is_checked(void) {
    uint64_t random = 5;
    for (unsigned bit = 0; bit < 32; bit++) {
        test_deflate deflate = test_random_deflate(2, 50, &random);
        deflate.stream.data[deflate.stream.nbytes - 1 - bit / 8] ^= (uint8_t)(1 << bit % 8);
        check_refused(&deflate, GOLDEN_E_ADLER, "Adler-32");
    }
}

static void every_prefix_is_truncated_and_yields_only_true_bytes(void) {
    uint64_t random = 6;
    for (unsigned i = 0; i < 20; i++) {
        test_deflate deflate = test_random_deflate(3, 60, &random);
        for (size_t nbytes = 0; nbytes < deflate.stream.nbytes; nbytes++) {
            test_context("stream %u, %zu bytes", i, nbytes);
            golden_buffer plain = {0};
            const test_inflate_plan plan = {.step_nbytes = i % 2 * 7};
            CHECK_EQ(test_inflate(deflate.stream.data, nbytes, plan, &plain, NULL),
                     GOLDEN_E_TRUNCATED);
            CHECK(plain.nbytes <= deflate.plain.nbytes &&
                  memcmp(golden_buffer_text(&plain), deflate.plain.data, plain.nbytes) == 0);
            golden_buffer_free(&plain);
        }
        test_deflate_free(&deflate);
    }
}

static void a_failure_of_the_input_is_passed_on(void) {
    test_deflate deflate = test_deflate_begin();
    put_noise(&deflate, 2000);
    test_put_stored(&deflate, true, "", 0);
    test_deflate_end(&deflate);
    for (size_t call = 1; call <= 21; call++) {
        golden_buffer plain = {0};
        const test_inflate_plan plan = {.piece_nbytes = 100, .failing_call = call};
        CHECK_EQ(test_inflate(deflate.stream.data, deflate.stream.nbytes, plan, &plain, NULL),
                 GOLDEN_E_READ);
        golden_buffer_free(&plain);
    }
    test_deflate_free(&deflate);
}

int main(void) {
    RUN(a_stream_from_zlib_inflates);
    RUN(every_window_size_and_level_is_accepted);
    RUN(a_stored_block_of_any_size_begins_at_any_bit);
    RUN(every_length_copies_from_every_near_distance);
    RUN(runs_of_the_longest_match_repeat_whatever_stands_before_them);
    RUN(a_run_may_not_reach_before_the_start);
    RUN(every_distance_is_reached);
    RUN(matches_of_48_bits_follow_literals_of_any_size);
    RUN(a_block_may_have_one_distance_code_or_none);
    RUN(empty_blocks_of_every_type_give_nothing);
    RUN(bytes_after_the_stream_are_left_alone);
    RUN(random_streams_inflate_with_any_split_and_any_goal);
    RUN(a_bad_zlib_header_is_refused);
    RUN(a_bad_block_header_is_refused);
    RUN(a_bad_tree_is_refused);
    RUN(bad_code_lengths_are_refused);
    RUN(the_reserved_codes_of_a_fixed_block_are_refused);
    RUN(a_distance_that_has_no_code_is_refused);
    RUN(a_match_may_reach_the_first_byte_and_no_further);
    RUN(each_bit_of_the_adler_is_checked);
    RUN(every_prefix_is_truncated_and_yields_only_true_bytes);
    RUN(a_failure_of_the_input_is_passed_on);
    return test_finish();
}
