/* The streaming comparison, its diff images and the decoder against naive ones, on seeded pairs.
 * TEST_ROUNDS=n runs n times as many pairs, and TEST_SEED=n runs other ones. */
#include "support/random_pair.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct sizes {
    uint32_t min_width, max_width, min_height, max_height;
} sizes;

static const sizes tiny = {1, 40, 1, 20}, medium = {20, 420, 1, 44};

static uint32_t setting(const char *name, uint32_t otherwise) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

static test_dice dice_for(uint32_t series, uint32_t index) {
    test_context("pair %" PRIu32 " of series %" PRIu32, index, series);
    return (test_dice){.random = (uint64_t)setting("TEST_SEED", 0) << 44 | (uint64_t)series << 32 |
                                 index};
}

static golden_verdict check_pair(test_pair *pair) {
    golden_result wanted;
    const char *fault = test_pair_fault(pair, &wanted);
    CHECK_TEXT(fault ? fault : "", "");
    return wanted.verdict;
}

/* Returns a bit for each verdict that came up. */
static unsigned check_pairs(test_pairing pairing, sizes range, uint32_t npairs) {
    unsigned verdicts = 0;
    for (uint32_t i = 0; i < npairs * setting("TEST_ROUNDS", 1); i++) {
        test_dice dice = dice_for(range.min_width % 256 * TEST_PAIRINGS + pairing, i);
        golden_size size;
        size.width = range.min_width + test_roll(&dice, range.max_width - range.min_width + 1);
        size.height = range.min_height + test_roll(&dice, range.max_height - range.min_height + 1);
        test_pair pair;
        test_pair_new(&pair, &dice, pairing, size, test_roll_format(&dice));
        verdicts |= 1U << check_pair(&pair);
        test_pair_free(&pair);
    }
    return verdicts;
}

static void check_pairing(test_pairing pairing, uint32_t npairs) {
    const unsigned verdicts =
        check_pairs(pairing, tiny, npairs) | check_pairs(pairing, medium, npairs / 2);
    CHECK(verdicts >> GOLDEN_IDENTICAL & 1);
    CHECK(verdicts >> GOLDEN_WITHIN_TOLERANCE & 1);
    CHECK(verdicts >> GOLDEN_DIFFERENT & 1);
}

static void pairs_with_partly_equal_rows_compare_as_whole_frames_do(void) {
    check_pairing(TEST_SAME_ENCODING, 240);
}

static void equal_filtered_rows_below_a_change_are_not_taken_for_equal_pixels(void) {
    check_pairing(TEST_CHANGED_ROWS, 240);
}

static void equal_image_data_is_compared_through_its_palette_and_transparency(void) {
    check_pairing(TEST_SAME_DATA, 120);
}

static void filters_and_interlacing_change_no_figure(void) {
    check_pairing(TEST_OTHER_ENCODING, 100);
}

static void mixed_formats_compare_as_pixels(void) {
    check_pairing(TEST_OTHER_FORMAT, 160);
}

static void frames_of_every_format_and_stride_compare_as_pixels(void) {
    check_pairing(TEST_WITH_FRAMES, 160);
}

static void pictures_of_two_sizes_fail_with_a_diff_over_both(void) {
    const unsigned verdicts =
        check_pairs(TEST_OTHER_SIZE, tiny, 80) | check_pairs(TEST_OTHER_SIZE, medium, 20);
    CHECK(verdicts >> GOLDEN_SIZE_MISMATCH & 1);
}

/* The larger pictures have several tiles each way. */
static void antialiasing_is_forgiven_as_on_whole_frames(void) {
    check_pairing(TEST_SOFTENED, 120);
    check_pairs(TEST_SOFTENED, (sizes){120, 300, 30, 120}, 20);
    check_pairs(TEST_SOFTENED, (sizes){3, 30, 30, 120}, 60);
}

static void a_band_may_end_on_any_row(void) {
    for (uint32_t i = 0; i < 8 * setting("TEST_ROUNDS", 1); i++) {
        test_dice dice = dice_for(4000, i);
        const golden_size size = {44 + test_roll(&dice, 40), 20};
        test_pair pair;
        test_pair_new(&pair, &dice, i % 2 ? TEST_CHANGED_ROWS : TEST_SAME_ENCODING, size,
                      test_roll_format(&dice));
        for (pair.band_nrows = 1; pair.band_nrows <= size.height; pair.band_nrows++)
            check_pair(&pair);
        test_pair_free(&pair);
    }
}

static void every_format_compares_at_every_small_width(void) {
    for (uint32_t i = 0; i < 18 * TEST_PNG_NFORMATS; i++) {
        test_dice dice = dice_for(4001, i);
        test_pair pair;
        test_pair_new(&pair, &dice, TEST_CHANGED_ROWS, (golden_size){1 + i / TEST_PNG_NFORMATS, 10},
                      test_png_formats[i % TEST_PNG_NFORMATS]);
        check_pair(&pair);
        test_pair_free(&pair);
    }
}

/* Rows longer than a deflate window and than a band, and pictures of many windows and bands. */
static void wide_tall_and_large_pictures_compare_alike(void) {
    for (int pairing = TEST_SAME_ENCODING; pairing <= TEST_CHANGED_ROWS; pairing++) {
        check_pairs((test_pairing)pairing, (sizes){2000, 9000, 9, 18}, 2);
        check_pairs((test_pairing)pairing, (sizes){33000, 45000, 2, 4}, 2);
        check_pairs((test_pairing)pairing, (sizes){2, 40, 1500, 3000}, 2);
        check_pairs((test_pairing)pairing, (sizes){300, 700, 100, 260}, 3);
    }
}

int main(void) {
    RUN(pairs_with_partly_equal_rows_compare_as_whole_frames_do);
    RUN(equal_filtered_rows_below_a_change_are_not_taken_for_equal_pixels);
    RUN(equal_image_data_is_compared_through_its_palette_and_transparency);
    RUN(filters_and_interlacing_change_no_figure);
    RUN(mixed_formats_compare_as_pixels);
    RUN(frames_of_every_format_and_stride_compare_as_pixels);
    RUN(pictures_of_two_sizes_fail_with_a_diff_over_both);
    RUN(antialiasing_is_forgiven_as_on_whole_frames);
    RUN(a_band_may_end_on_any_row);
    RUN(every_format_compares_at_every_small_width);
    RUN(wide_tall_and_large_pictures_compare_alike);
    return test_finish();
}
