/* The warnings about limits that let a blank frame or a solid patch through. */
#include "support/test.h"

#include "compare/blank.h"

#include <string.h>

enum {
    SIDE = 100
};

static uint8_t expected[SIDE][SIDE], actual[SIDE][SIDE];
static golden_warnings warnings;
static uint32_t nrows_read;

static void fill(uint8_t pixels[SIDE][SIDE], golden_rect rect, uint8_t level) {
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
        memset(&pixels[y][rect.x], level, rect.width);
}

/* Both pictures get a ground and a mark on it. */
static void prepare(uint8_t ground, golden_rect mark, uint8_t ink) {
    memset(expected, ground, sizeof expected);
    fill(expected, mark, ink);
    memcpy(actual, expected, sizeof actual);
}

static bool read_row(void *pixels, uint32_t y, void *row) {
    nrows_read++;
    memcpy(row, (const uint8_t *)pixels + (size_t)y * SIDE, SIDE);
    return true;
}

static golden_input input_of(uint8_t pixels[SIDE][SIDE]) {
    return golden_from_frame((golden_frame){.width = SIDE,
                                            .height = SIDE,
                                            .format = GOLDEN_GREY,
                                            .read_row = read_row,
                                            .context = pixels});
}

static bool blank_passes_with(golden_options options) {
    const golden_input golden = input_of(expected);
    warnings = (golden_warnings){0};
    nrows_read = 0;
    const bool passes = golden_warn_if_blank_passes(&golden, &options, &warnings);
    CHECK_EQ(warnings.count, passes);
    return passes;
}

static bool blank_passes(unsigned tolerance, uint64_t area, uint64_t strays) {
    return blank_passes_with((golden_options){.limits = {tolerance, {area, 0}, {strays, 0}}});
}

static void the_ground_passes_just_when_both_budgets_hold_the_mark(void) {
    prepare(0x70, (golden_rect){40, 50, 10, 10}, 0xf0);
    CHECK(blank_passes(2, 100, 100));
    CHECK_HAS(warnings.text[0], "a blank frame, all #707070ff, would pass");
    CHECK(!blank_passes(2, 99, 100));
    CHECK(!blank_passes(2, 100, 99));
    CHECK(blank_passes(128, 100, 0));
    CHECK(!blank_passes(127, 100, 0));
}

static void a_colour_that_the_golden_lacks_may_pass(void) {
    prepare(0, (golden_rect){0, 0, 50, SIDE}, 200);
    CHECK(blank_passes(100, 10000, 0));
    CHECK_HAS(warnings.text[0], "#646464ff");
    CHECK(!blank_passes(99, 10000, 0));
}

static void the_commonest_colour_needs_no_majority(void) {
    prepare(90, (golden_rect){0, 0, 30, SIDE}, 10);
    fill(expected, (golden_rect){70, 0, 30, SIDE}, 240);
    CHECK(blank_passes(0, 6000, 6000));
    CHECK(!blank_passes(0, 5999, 6000));
}

static void a_blank_golden_gets_a_warning_only_if_a_far_colour_passes(void) {
    prepare(100, (golden_rect){5, 5, 1, 1}, 104);
    CHECK(!blank_passes(127, 10000, 0));
    CHECK(blank_passes(255, 10000, 10000));
    expected[5][5] = 105;
    CHECK(blank_passes(127, 10000, 0));
}

static void a_mask_over_all_that_is_drawn_gets_one(void) {
    golden_rect mask = {40, 50, 10, 10};
    const golden_options options = {.limits = GOLDEN_DEFAULT_LIMITS, .masks = &mask, .nmasks = 1};
    prepare(255, mask, 0);
    CHECK(blank_passes_with(options));
    CHECK_HAS(warnings.text[0], "limits and masks");
    mask.width--;
    CHECK(!blank_passes_with(options));
}

static void a_translucent_ground_is_found_in_premultiplied_values_too(void) {
    static const uint8_t pixels[3][4] = {{200, 0, 0, 51}, {200, 0, 0, 51}, {0, 0, 0, 255}};
    const golden_input golden =
        golden_from_frame((golden_frame){.pixels = pixels, .width = 3, .height = 1});
    golden_options options = {.limits = {0, GOLDEN_PIXELS(1), GOLDEN_PIXELS(1)}};
    CHECK(golden_warn_if_blank_passes(&golden, &options, NULL));
    options.premultiplied = true;
    CHECK(golden_warn_if_blank_passes(&golden, &options, NULL));
}

static void the_default_limits_read_nothing(void) {
    prepare(255, (golden_rect){5, 5, 1, 1}, 0);
    CHECK(!blank_passes_with(golden_defaults()));
    CHECK_EQ(nrows_read, 0);
}

static golden_result compare(uint64_t strays) {
    golden_result result;
    golden_compare(input_of(expected), input_of(actual),
                   &(golden_options){.limits = {2, GOLDEN_PERCENT(100), {strays, 0}}}, &result);
    return result;
}

static void a_pass_that_spends_its_strays_on_a_patch_says_where(void) {
    prepare(255, (golden_rect){0}, 0);
    fill(actual, (golden_rect){13, 30, 20, 20}, 0);
    golden_result result = compare(400);
    CHECK(result.pass);
    REQUIRE(result.warnings.count == 1);
    CHECK_HAS(result.warnings.text[0], "20x20 at 13,30");
    result = compare(399);
    CHECK(!result.pass && result.warnings.count == 0);
}

static void a_patch_is_five_by_five_strays_with_no_hole(void) {
    for (uint32_t hole = 0; hole <= 25; hole++) {
        prepare(255, (golden_rect){0}, 0);
        fill(actual, (golden_rect){95, 0, 5, 5}, 252);
        /* With these, each row has five strays wherever the hole is. */
        fill(actual, (golden_rect){0, 0, 1, 5}, 0);
        if (hole < 25)
            actual[hole / 5][95 + hole % 5] = 253;
        const golden_result result = compare(30);
        CHECK(result.pass);
        CHECK_EQ(result.warnings.count, hole == 25);
    }
}

static void bars_with_a_gap_between_them_are_no_patch(void) {
    prepare(255, (golden_rect){0}, 0);
    for (uint32_t at = 0; at < 40; at += 5)
        fill(actual, (golden_rect){0, at, SIDE, 4}, 0);
    fill(actual, (golden_rect){4, 50, 4, 20}, 0);
    fill(actual, (golden_rect){16, 50, 4, 20}, 0);
    const golden_result result = compare(10000);
    CHECK(result.pass && result.warnings.count == 0);
}

int main(void) {
    RUN(the_ground_passes_just_when_both_budgets_hold_the_mark);
    RUN(a_colour_that_the_golden_lacks_may_pass);
    RUN(the_commonest_colour_needs_no_majority);
    RUN(a_blank_golden_gets_a_warning_only_if_a_far_colour_passes);
    RUN(a_mask_over_all_that_is_drawn_gets_one);
    RUN(a_translucent_ground_is_found_in_premultiplied_values_too);
    RUN(the_default_limits_read_nothing);
    RUN(a_pass_that_spends_its_strays_on_a_patch_says_where);
    RUN(a_patch_is_five_by_five_strays_with_no_hole);
    RUN(bars_with_a_gap_between_them_are_no_patch);
    return test_finish();
}
