/* The antialiasing rule, on cases small enough to work out by hand. */
#include "support/test.h"

#include <string.h>

enum {
    SIDE = 64,
    MIDDLE = SIDE / 2
};

typedef uint8_t picture[SIDE][SIDE][4];

static picture expected, actual;
static golden_options options;
static golden_result result;

static void fill(picture pixels, golden_rect rect, golden_color color) {
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++)
            for (unsigned i = 0; i < 4; i++)
                pixels[y][x][i] = (uint8_t)(color >> (24 - 8 * i));
}

static golden_color grey(unsigned level) {
    return level * 0x01010100U | 255;
}

static void row(picture pixels, uint32_t y, golden_color color) {
    fill(pixels, (golden_rect){0, y, SIDE, 1}, color);
}

static void dot(picture pixels, golden_color color) {
    fill(pixels, (golden_rect){MIDDLE, MIDDLE, 1, 1}, color);
}

/* Both pictures have one colour above the middle row, and another from there down. */
static void prepare(golden_color above, golden_color below) {
    fill(expected, (golden_rect){0, 0, SIDE, MIDDLE}, above);
    fill(expected, (golden_rect){0, MIDDLE, SIDE, MIDDLE}, below);
    memcpy(actual, expected, sizeof actual);
    options = golden_defaults();
    options.ignore_antialiasing = true;
}

static golden_input input_of(picture pixels) {
    return golden_from_frame((golden_frame){.pixels = pixels, .width = SIDE, .height = SIDE});
}

static bool passes(void) {
    return golden_compare(input_of(expected), input_of(actual), &options, &result);
}

static void a_pixel_on_an_edge_may_differ_by_2_and_seven_eighths_of_the_contrast(void) {
    FOR_EACH_CPU (level) {
        prepare(grey(200), grey(40));
        dot(actual, grey(40 + 2 + 140));
        CHECK(passes());
        CHECK_EQ(result.verdict, GOLDEN_WITHIN_TOLERANCE);
        CHECK(result.forgiven == 1 && result.differing == 0 && result.worst_delta == 0);
        dot(actual, grey(40 + 2 + 141));
        CHECK(!passes());
        CHECK(result.forgiven == 0 && result.strays == 1);
    }
}

static void nothing_is_forgiven_unless_it_is_asked_for(void) {
    prepare(grey(200), grey(40));
    dot(actual, grey(50));
    options.ignore_antialiasing = false;
    CHECK(!passes());
    CHECK_EQ(result.forgiven, 0);
}

static void a_dot_on_flat_ground_is_never_forgiven(void) {
    for (unsigned level = 1; level < 256; level++) {
        prepare(grey(0), grey(0));
        dot(expected, grey(level));
        passes();
        CHECK(result.forgiven == 0 && result.differing == 1);
    }
}

static void a_fill_that_moved_by_one_level_fails_the_area_gate(void) {
    prepare(grey(200), grey(40));
    fill(actual, (golden_rect){0, MIDDLE, SIDE, MIDDLE}, grey(41));
    CHECK(!passes());
    CHECK(result.area_failed && !result.channel_failed);
    CHECK_EQ(result.differing, SIDE * (MIDDLE - 1));
}

/* With the row below the edge lighter by d, three rows have contrasts of 160 - d / 2, 160 and d
 * / 2. So 15 columns allow 64 + 15 * 320 / 8, which holds 15 * d up to d = 44, and 4 more. */
static void an_edge_may_move_by_a_quarter_of_a_pixel(void) {
    prepare(grey(200), grey(40));
    row(actual, MIDDLE, grey(40 + 44));
    CHECK(passes());
    CHECK_EQ(result.forgiven, SIDE);
    dot(actual, grey(40 + 44 + 4));
    CHECK(passes());
    dot(actual, grey(40 + 44 + 5));
    CHECK(!passes());
}

/* The dot's 247 levels or more exceed 64 + (15 * 16 + 9 * 128) / 8. */
static void ink_is_summed_over_seven_pixels_each_way(void) {
    for (uint32_t i = 0; i < 8 * 17 * 17; i++) {
        const uint32_t x = MIDDLE + i % 8, across = i / 8 % 17, down = i / 8 / 17;
        test_context("column %u, dot at %u,%u", (unsigned)x, (unsigned)across, (unsigned)down);
        prepare(grey(0), grey(8));
        fill(actual, (golden_rect){x, MIDDLE, 1, 1}, grey(9));
        fill(actual, (golden_rect){x + across - 8, MIDDLE + down - 8, 1, 1}, grey(255));
        passes();
        CHECK_EQ(result.forgiven, across % 16 == 0 || down % 16 == 0);
    }
}

static void a_line_may_be_spread_over_two_rows_but_not_thickened_or_moved(void) {
    prepare(grey(255), grey(255));
    row(expected, MIDDLE, grey(0));
    row(actual, MIDDLE, grey(128));
    row(actual, MIDDLE + 1, grey(127));
    CHECK(passes());
    row(actual, MIDDLE, grey(0));
    CHECK(!passes());
    row(actual, MIDDLE, grey(255));
    row(actual, MIDDLE + 1, grey(0));
    CHECK(!passes());
}

static void a_thin_line_may_fade_a_little_but_not_change_its_hue(void) {
    static const golden_color others[] = {0x402020ff, 0x204020ff, 0x202040ff};
    prepare(grey(255), grey(255));
    row(expected, MIDDLE, grey(0x20));
    row(actual, MIDDLE, grey(0x40));
    CHECK(passes());
    for (size_t i = 0; i < GOLDEN_COUNT(others); i++) {
        row(actual, MIDDLE, others[i]);
        CHECK(!passes());
        CHECK_EQ(result.strays, SIDE);
    }
}

static void on_a_transparent_ground_a_colour_counts_for_as_much_as_it_shows(void) {
    prepare(0xff0000ff, 0x00000000);
    dot(actual, 0xff000040);
    CHECK(passes());
    CHECK_EQ(result.forgiven, 1);
    dot(actual, 0x00ff0040);
    CHECK(!passes());
}

static void what_a_frame_has_under_a_mask_lends_no_contrast(void) {
    const golden_rect mask = {0, 0, SIDE, MIDDLE};
    prepare(grey(40), grey(40));
    fill(actual, mask, grey(255));
    dot(actual, grey(60));
    options.masks = &mask;
    options.nmasks = 1;
    CHECK(!passes());
    CHECK_EQ(result.strays, 1);
}

/* The sums of differences are above 225 * 180, which does not fit 16 bits with a sign. */
static void a_texture_that_became_much_brighter_is_not_forgiven(void) {
    prepare(grey(0), grey(0));
    fill(actual, (golden_rect){0, 0, SIDE, SIDE}, grey(255));
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        if (i % 2 == 0 && i / SIDE % 2 == 0)
            fill(expected, (golden_rect){i % SIDE, i / SIDE, 1, 1}, grey(250));
    CHECK(!passes());
    CHECK_EQ(result.forgiven, 0);
}

static void the_diff_image_shows_forgiven_pixels_in_amber(void) {
    for (int plain = 0; plain < 2; plain++) {
        prepare(grey(200), grey(40));
        dot(actual, grey(100));
        fill(actual, (golden_rect){3, 3, 1, 1}, grey(0));
        options.diff_style = plain ? GOLDEN_DIFF_PLAIN : GOLDEN_DIFF_CONTEXT;
        golden_bytes png;
        golden_image image;
        CHECK(!golden_diff(input_of(expected), input_of(actual), &options, &png, &result));
        REQUIRE(!golden_decode(golden_from_memory(png.data, png.nbytes), NULL, &image, NULL, NULL));
        CHECK(memcmp(image.pixels + (size_t)4 * (MIDDLE * SIDE + MIDDLE), "\xb0\x90\x00\xff", 4) ==
              0);
        golden_image_free(&image);
        golden_bytes_free(&png);
    }
}

int main(void) {
    RUN(a_pixel_on_an_edge_may_differ_by_2_and_seven_eighths_of_the_contrast);
    RUN(nothing_is_forgiven_unless_it_is_asked_for);
    RUN(a_dot_on_flat_ground_is_never_forgiven);
    RUN(a_fill_that_moved_by_one_level_fails_the_area_gate);
    RUN(an_edge_may_move_by_a_quarter_of_a_pixel);
    RUN(ink_is_summed_over_seven_pixels_each_way);
    RUN(a_line_may_be_spread_over_two_rows_but_not_thickened_or_moved);
    RUN(a_thin_line_may_fade_a_little_but_not_change_its_hue);
    RUN(on_a_transparent_ground_a_colour_counts_for_as_much_as_it_shows);
    RUN(what_a_frame_has_under_a_mask_lends_no_contrast);
    RUN(a_texture_that_became_much_brighter_is_not_forgiven);
    RUN(the_diff_image_shows_forgiven_pixels_in_amber);
    return test_finish();
}
