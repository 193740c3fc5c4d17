/* The shortcut that passes over zeros: one byte in a sea of them must be found wherever it lies. */
#include "compare/tuning.h"
#include "kernels/checksum.h"
#include "support/png_builder.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static uint64_t random_state;

enum {
    NGRANULES = 12,
    NBYTES = NGRANULES * GOLDEN_GRANULE
};

static void a_map_never_calls_a_busy_granule_zero_and_finds_the_rest(void) {
    FOR_EACH_CPU (level) {
        for (size_t at = 0; at < NBYTES; at++) {
            _Alignas(GOLDEN_GRANULE) uint8_t bytes[NBYTES] = {0};
            uint8_t busy[NGRANULES] = {0};
            const golden_zero_map map = {golden_sparse_available() ? busy : NULL, bytes};
            const size_t cut = test_below(&random_state, NBYTES);
            bytes[at] = (uint8_t)(1U << at % 8);
            test_context("byte %zu, cut at %zu", at, cut);
            const uint32_t head = golden_adler32_mapping(1, bytes, cut, map);
            CHECK_EQ(golden_adler32_mapping(head, bytes + cut, NBYTES - cut, map),
                     (NBYTES + (NBYTES - at) * bytes[at]) % 65521 << 16 | (1U + bytes[at]));
            size_t nbusy = 0;
            for (size_t i = 0; i < NGRANULES; i++)
                nbusy += busy[i];
            /* Up to three more may be marked unseen: two at the cut, and one at the end. */
            CHECK(!map.busy || (busy[at / GOLDEN_GRANULE] == 1 && nbusy <= 4));
        }
    }
}

static void the_first_and_last_bytes_of_a_row_count_at_every_alignment(void) {
    for (size_t i = 0; i < 4 * GOLDEN_GRANULE; i++) {
        _Alignas(GOLDEN_GRANULE) uint8_t zeros[NBYTES] = {0}, bytes[NBYTES] = {0};
        uint8_t none[NGRANULES] = {0}, busy[NGRANULES] = {0};
        const bool mapped = golden_sparse_available();
        const golden_zero_map empty = {mapped ? none : NULL, zeros},
                              map = {mapped ? busy : NULL, bytes};
        /* The byte is the row's first or last, or just outside either. */
        const size_t start = 256 + i / 4, nbytes = 300;
        const size_t places[4] = {start, start + nbytes - 1, start - 1, start + nbytes};
        const size_t at = places[i % 4];
        const bool outside = i % 4 >= 2;
        bytes[at] = 1;
        golden_zero_map_mark(map, bytes + at, 1);
        test_context("byte %zu, row from %zu", at, start);
        CHECK_EQ(golden_sparse_equal(zeros + start, empty, bytes + start, map, nbytes), outside);
        CHECK_EQ(golden_sparse_equal(bytes + start, map, zeros + start, empty, nbytes), outside);
        CHECK_EQ(golden_sparse_add(zeros + start, bytes + start, map, nbytes), mapped);
        CHECK(!mapped || memcmp(zeros + start, bytes + start, nbytes) == 0);
    }
}

/* Black, with one sample at 200 from the pixel at x, y down to the bottom if `downwards`. */
static golden_buffer dotted(uint32_t width, uint32_t height, unsigned filter, uint32_t x,
                            uint32_t y, bool downwards) {
    test_png png = test_png_new(width, height, GOLDEN_PNG_RGB, 8);
    png.filter = filter;
    png.compressed = true;
    for (uint32_t row = y; row < height && (downwards || row == y); row++)
        test_png_pixel(&png, x, row)[x % 3] = 200;
    const golden_buffer file = test_png_encode(&png);
    test_png_free(&png);
    return file;
}

/* A line downwards is a single residual under Up, which every row below must inherit. */
static void check_dot(uint32_t width, uint32_t height, uint32_t x) {
    const uint32_t y = test_below(&random_state, height);
    const unsigned filter = test_below(&random_state, 2) ? 2 : test_below(&random_state, 6);
    const bool downwards = test_below(&random_state, 2), swapped = test_below(&random_state, 2);
    const golden_tuning tuning = {1 + test_below(&random_state, 9), test_below(&random_state, 2)};
    golden_buffer files[2] = {dotted(width, height, filter, 0, height, false),
                              dotted(width, height, filter, x, y, downwards)};
    golden_result result;
    test_context("%u wide, filter %u, at %u,%u, bands of %u", (unsigned)width, filter, (unsigned)x,
                 (unsigned)y, (unsigned)tuning.band_nrows);
    CHECK(!golden_compare_tuned(test_png_input(&files[swapped]), test_png_input(&files[!swapped]),
                                NULL, tuning, NULL, &result));
    CHECK_EQ(result.differing, downwards ? height - y : 1);
    CHECK(result.worst_delta == 200 && result.worst_x == x && result.worst_y == y);
    golden_buffer_free(&files[0]);
    golden_buffer_free(&files[1]);
}

static void one_dot_on_black_is_found_in_every_column(void) {
    static const uint32_t widths[] = {42, 43, 85, 300, 513};
    for (size_t i = 0; i < GOLDEN_COUNT(widths); i++)
        for (uint32_t x = 0; x < widths[i]; x++)
            check_dot(widths[i], 24, x);
}

static void one_dot_is_found_in_rows_of_more_granules_than_one_batch(void) {
    for (uint32_t x = 11999; x > 0; x -= GOLDEN_MIN(x, 211))
        check_dot(12000, 4, x);
}

int main(void) {
    RUN(a_map_never_calls_a_busy_granule_zero_and_finds_the_rest);
    RUN(the_first_and_last_bytes_of_a_row_count_at_every_alignment);
    RUN(one_dot_on_black_is_found_in_every_column);
    RUN(one_dot_is_found_in_rows_of_more_granules_than_one_batch);
    return test_finish();
}
