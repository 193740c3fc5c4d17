/* The figures of an explanation against counts made here, and explanations under masks, at other
 * depths, without memory and on awkward pictures. */
#include "support/sheet.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    NSEEDS = 40
};

static unsigned delta_at(sheet one, sheet other, int x, int y) {
    int delta = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int gap = abs((int)(sheet_get(one, x, y) >> shift & 0xff) -
                            (int)(sheet_get(other, x, y) >> shift & 0xff));
        delta = GOLDEN_MAX(delta, gap);
    }
    return (unsigned)delta;
}

/* Noise, and a copy with some bits of some pixels flipped. */
static void scatter(uint64_t seed, sheet *expected, sheet *actual) {
    const int width = random_between(&seed, 1, 200), height = random_between(&seed, 1, 90);
    const uint32_t bits = 0x01010101u * (1u + test_below(&seed, 255));
    *expected = random_sheet(&seed, SHEET_NOISE, width, height, 0);
    *actual = sheet_copy(*expected);
    for (int count = 1 << random_between(&seed, 0, 9); count > 0; count--) {
        const int x = random_between(&seed, 0, width - 1), y = random_between(&seed, 0, height - 1);
        sheet_set(*actual, x, y, sheet_get(*expected, x, y) ^ ((test_random(&seed) & bits) | 1));
    }
}

static golden_explanation explain_and_free(sheet expected, sheet actual,
                                           const golden_options *options) {
    golden_explanation why;
    CHECK_EQ(golden_explain(sheet_input(expected), sheet_input(actual), options, &why, NULL),
             GOLDEN_OK);
    free(expected.bytes);
    free(actual.bytes);
    return why;
}

static void the_histogram_counts_each_delta(void) {
    for (uint64_t seed = 0; seed < NSEEDS; seed++) {
        test_context("seed %d", (int)seed);
        sheet expected, actual;
        scatter(seed, &expected, &actual);
        uint64_t wanted[256] = {0};
        FOR_EACH_PIXEL (expected, x, y) {
            wanted[delta_at(expected, actual, x, y)]++;
        }
        const golden_explanation why = explain_and_free(expected, actual, NULL);
        CHECK(memcmp(why.histogram, wanted, sizeof wanted) == 0);
    }
}

static void the_tightest_limits_pass_and_one_less_of_either_fails(void) {
    for (uint64_t seed = 0; seed < NSEEDS; seed++) {
        test_context("seed %d", (int)seed);
        sheet expected, actual;
        scatter(seed, &expected, &actual);
        const golden_explanation why =
            explain_and_free(sheet_copy(expected), sheet_copy(actual), NULL);
        for (unsigned less = 0; less < 3; less++) {
            const golden_options options = {
                .limits = {why.tightest_delta - (less == 1),
                           GOLDEN_PIXELS(why.tightest_differing - (less == 2)), GOLDEN_PIXELS(0)}};
            golden_result result;
            golden_compare(sheet_input(expected), sheet_input(actual), &options, &result);
            CHECK_EQ(result.pass, less == 0);
            CHECK_EQ(result.channel_failed, less == 1);
            CHECK_EQ(result.area_failed, less == 2);
        }
        free(expected.bytes);
        free(actual.bytes);
    }
}

static void patches_far_apart_are_the_regions_largest_first(void) {
    for (uint64_t seed = 0; seed < NSEEDS; seed++) {
        test_context("seed %d", (int)seed);
        uint64_t random = seed;
        const int count = 1 + (int)seed;
        const sheet expected = sheet_new(8 * 40, 5 * 40, 0xffffffff), actual = sheet_copy(expected);
        golden_rect patches[NSEEDS];
        for (int i = 0; i < count; i++) {
            const int x = i % 8 * 40 + random_between(&random, 0, 9);
            const int y = i / 8 * 40 + random_between(&random, 0, 9);
            const int width = random_between(&random, 1, 14);
            const int height = random_between(&random, 1, 14);
            sheet_fill(actual, x, y, width, height, 0xff);
            patches[i] = (golden_rect){(uint32_t)x, (uint32_t)y, (uint32_t)width, (uint32_t)height};
        }
        const golden_explanation why = explain_and_free(expected, actual, NULL);
        CHECK_EQ(why.total_regions, count);
        REQUIRE(why.nregions == (size_t)GOLDEN_MIN(count, GOLDEN_REGIONS_MAX));
        for (size_t i = 0; i < why.nregions; i++) {
            const golden_region region = why.regions[i];
            golden_rect *patch = &patches[region.box.y / 40 * 8 + region.box.x / 40];
            CHECK(memcmp(&region.box, patch, sizeof *patch) == 0);
            CHECK_EQ(region.differing, patch->width * patch->height);
            patch->width = 0;
            for (int other = 0; other < count; other++)
                CHECK((uint64_t)patches[other].width * patches[other].height <= region.differing);
        }
    }
}

static void the_map_marks_strays_faint_changes_and_masks_where_they_lie(void) {
    const sheet expected = sheet_new(96, 8, 0x808080ff), actual = sheet_copy(expected);
    sheet_fill(actual, 0, 0, 4, 4, 0xff);
    sheet_set(actual, 9, 5, 0xff);
    sheet_set(actual, 95, 7, 0x808082ff);
    const golden_rect mask = {20, 0, 4, 8};
    golden_options options = golden_defaults();
    options.masks = &mask;
    options.nmasks = 1;
    const golden_explanation why = explain_and_free(expected, actual, &options);
    CHECK_TEXT(why.map, "##........mm....................................\n"
                        "....x.....mm...................................~\n"
                        "(# mostly strays, x some strays, ~ within tolerance, m masked)\n");
}

static void a_masked_change_is_no_part_of_the_explanation(void) {
    uint64_t random = 1;
    const sheet expected = random_sheet(&random, SHEET_NOISE, 50, 40, 0);
    const sheet actual = sheet_new(50, 40, 0xff),
                clock = random_sheet(&random, SHEET_NOISE, 9, 9, 0);
    sheet_paste(actual, 2, 0, expected);
    sheet_paste(actual, 20, 20, clock);
    free(clock.bytes);
    const golden_rect mask = {20, 20, 9, 9};
    const golden_options options = {.masks = &mask, .nmasks = 1};
    const golden_explanation why = explain_and_free(expected, actual, &options);
    CHECK_TEXT(why.cause.text, "a 48x40 part at 0,0 moved 2 pixels right");
    CHECK_EQ(why.tightest_differing, 50 * 40 - 9 * 9);
}

static void a_change_below_one_level_is_not_named_as_two_equal_colours(void) {
    uint16_t deep[4 * 20];
    for (size_t i = 0; i < GOLDEN_COUNT(deep); i++)
        deep[i] = i % 4 == 3 ? 0xffff : 0x8081;
    const golden_frame frame = {.pixels = deep, .width = 20, .height = 1, .format = GOLDEN_RGBA16};
    const sheet flat = sheet_new(20, 1, 0x808080ff);
    golden_explanation why;
    CHECK_EQ(golden_explain(sheet_input(flat), golden_from_frame(frame), NULL, &why, NULL), 0);
    CHECK_HAS(why.cause.text, "#808080 changed by less than a level in 20 pixels");
    free(flat.bytes);
}

static void a_frame_that_is_described_wrongly_is_told_how(void) {
    uint64_t random = 1;
    const sheet picture = random_sheet(&random, SHEET_INTERFACE, 90, 60, 0x102030ff);
    golden_bytes png;
    REQUIRE(golden_encode(sheet_input(picture).frame, NULL, &png, NULL) == GOLDEN_OK);
    for (int flipped = 0; flipped < 2; flipped++) {
        golden_input actual = sheet_input(picture);
        actual.frame.format = flipped ? GOLDEN_RGBA : GOLDEN_BGRX;
        actual.frame.pixels = picture.bytes + (flipped ? 59 * 90 * 4 : 0);
        actual.frame.stride = flipped ? -90 * 4 : 0;
        golden_explanation why;
        golden_explain(golden_from_memory(png.data, png.nbytes), actual, NULL, &why, NULL);
        CHECK_EQ(why.cause.kind, flipped ? GOLDEN_CAUSE_FLIP_VERTICAL : GOLDEN_CAUSE_SWAP_RED_BLUE);
    }
    golden_bytes_free(&png);
    free(picture.bytes);
}

static void a_change_with_no_cause_gets_a_note_that_holds_for_every_pixel(void) {
    static const struct {
        golden_color keep, add, flip;
        const char *note;
    } cases[] = {
        {0, 0xbf616aff, 0, "every differing pixel became #bf616a"},
        {~0u, 0, 0x00550000, "only the green channel differs"},
        {~0u, 0x0f0f0f00, 0, "every differing pixel became lighter"},
        {0xf0f0f0ff, 0, 0, "every differing pixel became darker"},
        {0xf0fff0ff, 0x000f0000, 0, ""},
        {~0u, 0, 0x55550000, ""},
    };
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        uint64_t random = i;
        const sheet expected = random_sheet(&random, SHEET_NOISE, 30, 30, 0);
        const sheet actual = sheet_copy(expected);
        for (int x = 0; x < 30; x++)
            sheet_set(actual, x, 9,
                      ((sheet_get(expected, x, 9) & cases[i].keep) | cases[i].add) ^ cases[i].flip);
        if (i == 0) {
            const golden_explanation back =
                explain_and_free(sheet_copy(actual), sheet_copy(expected), NULL);
            CHECK_HAS(back.note, "every differing pixel was #bf616a");
        }
        const golden_explanation why = explain_and_free(expected, actual, NULL);
        CHECK_EQ(why.cause.kind, GOLDEN_CAUSE_NONE);
        CHECK_TEXT(why.note, cases[i].note);
    }
}

static void a_size_mismatch_with_no_cause_says_how_the_shared_part_compares(void) {
    for (int wrong = 0; wrong < 2; wrong++) {
        uint64_t random = 1;
        const sheet expected = random_sheet(&random, SHEET_NOISE, 30, 20, 0);
        const sheet actual = sheet_new(25, 24, 0xff);
        sheet_paste(actual, 0, 0, expected);
        sheet_fill(actual, 3, 3, 5 * wrong, 1, 0);
        const golden_explanation why = explain_and_free(expected, actual, NULL);
        CHECK_HAS(why.note, "in the top left 25x20, ");
        CHECK_HAS(why.note, wrong ? ", 5 pixels differ (1.00%)" : ", they are identical");
    }
}

static void *allocate_until(void *context, size_t nbytes) {
    return (*(int *)context)-- == 0 ? NULL : malloc(nbytes);
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void each_failed_allocation_is_an_error_and_leaves_no_explanation(void) {
    uint64_t random = 1;
    const sheet expected = random_sheet(&random, SHEET_NOISE, 30, 20, 0);
    const sheet actual = sheet_new(30, 20, 0xff);
    sheet_paste(actual, 1, 1, expected);
    golden_status status = GOLDEN_E_MEMORY;
    for (int nth = 0; status == GOLDEN_E_MEMORY; nth++) {
        int left = nth;
        const golden_allocator allocator = {allocate_until, release, &left};
        const golden_rect mask = {0, 0, 1, 1};
        const golden_options options = {.masks = &mask, .nmasks = 1, .allocator = &allocator};
        golden_input input = sheet_input(actual);
        input.frame.format = GOLDEN_RGBX;
        golden_explanation why;
        status = golden_explain(sheet_input(expected), input, &options, &why, NULL);
        CHECK_EQ(status, left < 0 ? GOLDEN_E_MEMORY : GOLDEN_OK);
        CHECK_EQ(why.cause.kind, left < 0 ? GOLDEN_CAUSE_NONE : GOLDEN_CAUSE_SHIFT);
        CHECK_EQ(why.nregions, left >= 0);
    }
    free(expected.bytes);
    free(actual.bytes);
}

/* Stripes match themselves at thousands of distances. A search that tried them one by one would
 * not finish. */
static void very_long_stripes_are_explained_by_their_shortest_move(void) {
    enum {
        LENGTH = 200000
    };
    for (int tall = 0; tall < 2; tall++) {
        const sheet expected = sheet_new(tall ? 1 : LENGTH, tall ? LENGTH : 1, 0);
        const sheet actual = sheet_copy(expected);
        FOR_EACH_PIXEL (expected, x, y) {
            sheet_set(expected, x, y, (uint32_t)(x + y + 1) % 7 << 12 | 0xff);
            sheet_set(actual, x, y, (uint32_t)(x + y) % 7 << 12 | 0xff);
        }
        const golden_explanation why = explain_and_free(expected, actual, NULL);
        CHECK_TEXT(why.cause.text, tall ? "a 1x199999 part at 0,0 moved 1 pixel down"
                                        : "a 199999x1 part at 0,0 moved 1 pixel right");
    }
}

/* Tiny pictures in three colours meet every border case, and fit many causes by chance. */
static void a_cause_of_tiny_pictures_never_leaves_more_than_a_third(void) {
    static const golden_color colors[] = {0, 0xff0000ff, 0x0000ff80};
    for (uint64_t seed = 0; seed < 600; seed++) {
        uint64_t random = seed;
        sheet sides[2];
        for (int i = 0; i < 2; i++) {
            uint64_t shape = seed + (uint64_t)(i && seed % 3 == 0);
            const int width = random_between(&shape, 1, 4), height = random_between(&shape, 1, 4);
            sides[i] = sheet_new(width, height, 0);
            FOR_EACH_PIXEL (sides[i], x, y) {
                sheet_set(sides[i], x, y, colors[test_below(&random, 3)]);
            }
        }
        const golden_explanation why = explain_and_free(sides[0], sides[1], NULL);
        test_context("seed %d: %s", (int)seed, why.cause.text);
        CHECK_EQ(why.cause.kind == GOLDEN_CAUSE_NONE, *why.cause.text == '\0');
        CHECK(why.cause.unexplained <= (why.nregions ? why.tightest_differing : 16) / 3);
    }
}

int main(void) {
    RUN(the_histogram_counts_each_delta);
    RUN(the_tightest_limits_pass_and_one_less_of_either_fails);
    RUN(patches_far_apart_are_the_regions_largest_first);
    RUN(the_map_marks_strays_faint_changes_and_masks_where_they_lie);
    RUN(a_masked_change_is_no_part_of_the_explanation);
    RUN(a_change_below_one_level_is_not_named_as_two_equal_colours);
    RUN(a_frame_that_is_described_wrongly_is_told_how);
    RUN(a_change_with_no_cause_gets_a_note_that_holds_for_every_pixel);
    RUN(a_size_mismatch_with_no_cause_says_how_the_shared_part_compares);
    RUN(each_failed_allocation_is_an_error_and_leaves_no_explanation);
    RUN(very_long_stripes_are_explained_by_their_shortest_move);
    RUN(a_cause_of_tiny_pictures_never_leaves_more_than_a_third);
    return test_finish();
}
