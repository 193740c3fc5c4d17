/* The verdict, on cases small enough to work out by hand. */
#include "support/inputs.h"
#include "support/png_builder.h"
#include "support/test.h"

#include "os/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 200,
    HEIGHT = 160,
    NPIXELS = WIDTH * HEIGHT
};

static uint8_t expected[NPIXELS][4], actual[NPIXELS][4];
static golden_result result;

static golden_input frame_of(const void *pixels, uint32_t width, uint32_t height,
                             golden_format format) {
    return golden_from_frame(
        (golden_frame){.pixels = pixels, .width = width, .height = height, .format = format});
}

/* Both are #bf616a, but for the first `npixels` of the actual one, whose blue is `delta` higher. */
static void prepare(size_t npixels, unsigned delta) {
    for (size_t i = 0; i < NPIXELS; i++) {
        memcpy(expected[i], "\xbf\x61\x6a\xff", 4);
        memcpy(actual[i], expected[i], 4);
        actual[i][2] = (uint8_t)(0x6a + (i < npixels ? delta : 0));
    }
}

static bool compare(const golden_options *options) {
    return golden_compare(frame_of(expected, WIDTH, HEIGHT, GOLDEN_RGBA),
                          frame_of(actual, WIDTH, HEIGHT, GOLDEN_RGBA), options, &result);
}

static bool passes(size_t npixels, unsigned delta, golden_limits limits) {
    prepare(npixels, delta);
    return compare(&(golden_options){.limits = limits});
}

static void by_default_640_of_32000_pixels_may_differ_and_641_may_not(void) {
    prepare(640, 1);
    CHECK(compare(NULL));
    CHECK_EQ(result.verdict, GOLDEN_WITHIN_TOLERANCE);
    prepare(641, 1);
    CHECK(!compare(NULL));
    CHECK_EQ(result.verdict, GOLDEN_DIFFERENT);
    CHECK(result.area_failed && !result.channel_failed);
    CHECK_EQ(result.allowed_differing, 640);
    CHECK_EQ(result.worst_expected, 0xbf616aff);
    CHECK_EQ(result.worst_actual, 0xbf616bff);
}

static void by_default_one_pixel_may_be_off_by_2_in_any_channel_and_not_by_3(void) {
    for (size_t channel = 0; channel < 4; channel++) {
        prepare(0, 0);
        actual[NPIXELS - 1][channel] -= 2;
        CHECK(compare(NULL));
        actual[NPIXELS - 1][channel] -= 1;
        CHECK(!compare(NULL));
        CHECK(result.channel_failed && !result.area_failed);
        CHECK(result.worst_x == WIDTH - 1 && result.worst_y == HEIGHT - 1);
    }
}

static void every_tolerance_is_inclusive(void) {
    uint8_t black[256] = {0}, ramp[256];
    for (size_t i = 0; i < 256; i++)
        ramp[i] = (uint8_t)i;
    FOR_EACH_CPU (level) {
        for (unsigned tolerance = 0; tolerance < 256; tolerance++) {
            const golden_options options = {
                .limits = {tolerance, GOLDEN_PERCENT(100), GOLDEN_PIXELS(0)}};
            CHECK_EQ(golden_compare(frame_of(black, 256, 1, GOLDEN_GREY),
                                    frame_of(ramp, 256, 1, GOLDEN_GREY), &options, &result),
                     tolerance == 255);
            CHECK_EQ(result.strays, 255 - tolerance);
        }
    }
}

static void each_budget_passes_at_its_limit_and_fails_one_past_it(void) {
    static const struct {
        golden_budget budget;
        size_t npixels;
    } cases[] = {{GOLDEN_PIXELS(0), 0},
                 {GOLDEN_PIXELS(7), 7},
                 {GOLDEN_PERCENT(0.003), 0},
                 {GOLDEN_PERCENT(0.01), 3},
                 {GOLDEN_PERCENT(0.29), 92},
                 {GOLDEN_PERCENT(0.575), 184},
                 {{1, 3}, 10666},
                 {GOLDEN_PERCENT(99.999), 31999},
                 {{INT64_MAX - 1, INT64_MAX}, 31999}};
    const golden_budget all = GOLDEN_PERCENT(100);
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++)
        for (size_t past = 0; past < 2; past++) {
            test_context("case %zu, %zu past", i, past);
            CHECK_EQ(passes(cases[i].npixels + past, 1, (golden_limits){2, cases[i].budget, all}),
                     !past);
            CHECK_EQ(result.area_failed, past);
            CHECK_EQ(passes(cases[i].npixels + past, 99, (golden_limits){2, all, cases[i].budget}),
                     !past);
            CHECK_EQ(result.channel_failed, past);
        }
}

static void an_allowed_stray_still_counts_against_the_area(void) {
    CHECK(!passes(5, 99, (golden_limits){2, GOLDEN_PIXELS(4), GOLDEN_PIXELS(5)}));
    CHECK(result.area_failed && !result.channel_failed);
}

static void zeroed_limits_are_exact(void) {
    CHECK(passes(0, 0, (golden_limits){0}));
    CHECK_EQ(result.verdict, GOLDEN_IDENTICAL);
    CHECK(!passes(1, 1, (golden_limits){0}));
    CHECK(result.area_failed && result.channel_failed);
}

static void limits_out_of_range_are_an_error_even_for_equal_pictures(void) {
    static const golden_limits limits[] = {{256, {0, 0}, {0, 0}},
                                           {0, GOLDEN_PIXELS(-1), {0, 0}},
                                           {0, {0, 0}, GOLDEN_PIXELS(-1)},
                                           {0, GOLDEN_PERCENT(100.1), {0, 0}},
                                           {0, {0, 0}, {1, UINT64_MAX}}};
    for (size_t i = 0; i < GOLDEN_COUNT(limits); i++) {
        CHECK(!passes(0, 0, limits[i]));
        CHECK_EQ(result.error.status, GOLDEN_E_ARGUMENT);
    }
}

static void a_difference_at_16_bits_is_rounded_up_to_levels(void) {
    static const uint16_t cases[][2] = {{0, 0},       {1, 1},      {256, 1}, {257, 1},
                                        {258, 2},     {514, 2},    {515, 3}, {65278, 254},
                                        {65279, 255}, {65535, 255}};
    const uint8_t white[4] = {255, 255, 255, 255};
    for (size_t i = 0; i < 4 * GOLDEN_COUNT(cases); i++) {
        uint16_t wide[4] = {65535, 65535, 65535, 65535};
        wide[i % 4] -= cases[i / 4][0];
        golden_compare(frame_of(white, 1, 1, GOLDEN_RGBA), frame_of(wide, 1, 1, GOLDEN_RGBA16),
                       NULL, &result);
        CHECK_EQ(result.worst_delta, cases[i / 4][1]);
    }
}

static void colour_under_alpha_0_counts_unless_it_is_ignored(void) {
    prepare(3, 50);
    for (size_t i = 0; i < 3; i++)
        expected[i][3] = actual[i][3] = 0;
    CHECK(!compare(NULL));
    CHECK(result.differing == 3 && result.invisible == 3);
    CHECK(compare(&(golden_options){.ignore_invisible = true}));
    actual[1][3] = 1;
    CHECK(!compare(&(golden_options){.ignore_invisible = true}));
    CHECK(result.differing == 1 && result.worst_delta == 50);
}

static void the_same_bytes_in_another_shape_are_a_size_mismatch(void) {
    prepare(0, 0);
    const golden_options loose = {.limits = {255, GOLDEN_PERCENT(100), GOLDEN_PERCENT(100)}};
    static const golden_size sizes[] = {{HEIGHT, WIDTH}, {WIDTH, HEIGHT - 1}, {WIDTH - 1, HEIGHT}};
    for (size_t i = 0; i < GOLDEN_COUNT(sizes); i++) {
        CHECK(!golden_compare(frame_of(expected, WIDTH, HEIGHT, GOLDEN_RGBA),
                              frame_of(expected, sizes[i].width, sizes[i].height, GOLDEN_RGBA),
                              &loose, &result));
        CHECK_EQ(result.verdict, GOLDEN_SIZE_MISMATCH);
    }
}

/* Files whose image data are byte for byte the same, under headers that give it other meanings. */
static void equal_image_data_under_another_header_is_another_picture(void) {
    static const struct {
        golden_png_info a, b;
        golden_verdict verdict;
    } cases[] = {
        {{8, 1, 1, GOLDEN_PNG_GREY, false},
         {7, 1, 1, GOLDEN_PNG_GREY, false},
         GOLDEN_SIZE_MISMATCH},
        {{4, 2, 8, GOLDEN_PNG_GREY, false}, {3, 2, 8, GOLDEN_PNG_GREY, false}, GOLDEN_ERROR},
        {{4, 2, 8, GOLDEN_PNG_GREY, false}, {4, 1, 8, GOLDEN_PNG_GREY, false}, GOLDEN_ERROR},
        {{4, 1, 8, GOLDEN_PNG_GREY, false}, {4, 2, 8, GOLDEN_PNG_GREY, false}, GOLDEN_ERROR},
        {{4, 2, 8, GOLDEN_PNG_GREY, false}, {4, 2, 8, GOLDEN_PNG_GREY, true}, GOLDEN_ERROR},
        {{2, 2, 4, GOLDEN_PNG_GREY, false}, {2, 2, 2, GOLDEN_PNG_GREY, false}, GOLDEN_DIFFERENT},
        {{4, 2, 16, GOLDEN_PNG_GREY, false},
         {4, 2, 8, GOLDEN_PNG_GREY_ALPHA, false},
         GOLDEN_DIFFERENT},
        {{4, 2, 8, GOLDEN_PNG_RGBA, false},
         {4, 2, 16, GOLDEN_PNG_GREY_ALPHA, false},
         GOLDEN_DIFFERENT}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        const golden_png_info info = cases[i].a;
        test_png png = test_png_noise(info.width, info.height, info.color, info.depth);
        golden_buffer rows = test_png_rows(&png), stream = test_png_deflate(&png, &rows);
        golden_buffer a = test_png_wrap(&png, &stream);
        png.info = cases[i].b;
        golden_buffer b = test_png_wrap(&png, &stream);
        test_context("case %zu", i);
        golden_compare(test_png_input(&a), test_png_input(&b), NULL, &result);
        CHECK_EQ(result.verdict, cases[i].verdict);
        golden_buffer_free(&a);
        golden_buffer_free(&b);
        golden_buffer_free(&rows);
        golden_buffer_free(&stream);
        test_png_free(&png);
    }
}

static void equal_bytes_in_another_format_are_other_pixels(void) {
    static const uint8_t bytes[8] = {10, 20, 30, 128, 50, 60, 70, 80};
    golden_input views[GOLDEN_INDEXED + 1];
    for (int format = 0; format < GOLDEN_INDEXED; format++)
        views[format] = frame_of(bytes, 2, 1, (golden_format)format);
    views[GOLDEN_INDEXED] = views[GOLDEN_RGBA];
    views[GOLDEN_INDEXED].frame.premultiplied = true;
    for (size_t a = 0; a < GOLDEN_COUNT(views); a++)
        for (size_t b = 0; b < GOLDEN_COUNT(views); b++) {
            test_context("views %zu and %zu", a, b);
            CHECK_EQ(golden_compare(views[a], views[b], NULL, NULL), a == b);
        }
}

static void a_row_that_begins_with_the_whole_of_another_is_not_equal_to_it(void) {
    test_png grey = test_png_new(1, 1, GOLDEN_PNG_GREY, 16),
             red = test_png_new(1, 1, GOLDEN_PNG_RGB, 16);
    grey.samples[0] = red.samples[0] = 65535;
    golden_buffer a = test_png_encode(&grey), b = test_png_encode(&red);
    CHECK(!golden_compare(test_png_input(&a), test_png_input(&b), NULL, &result));
    CHECK_EQ(result.worst_actual, 0xff0000ff);
    golden_buffer_free(&a);
    golden_buffer_free(&b);
    test_png_free(&grey);
    test_png_free(&red);
}

/* Files of one size that agree for longer than any buffer, and then differ or are damaged. */
static void long_files_that_part_only_at_their_end_are_not_taken_for_equal(void) {
    test_png png = test_png_noise(WIDTH, HEIGHT, GOLDEN_PNG_RGBA, 8);
    golden_buffer files[4] = {test_png_encode(&png), test_png_encode(&png), test_png_encode(&png)};
    test_png_spoil_crc(&files[2], "IDAT");
    test_png_pixel(&png, WIDTH - 1, HEIGHT - 1)[3] ^= 64;
    files[3] = test_png_encode(&png);
    static const golden_verdict verdicts[] = {GOLDEN_IDENTICAL, GOLDEN_IDENTICAL, GOLDEN_ERROR,
                                              GOLDEN_DIFFERENT};
    const test_path first = test_temporary_file(files[0].data, files[0].nbytes);
    for (size_t i = 1; i < 4; i++) {
        const test_path second = test_temporary_file(files[i].data, files[i].nbytes);
        for (unsigned way = 0; way < 8; way++) {
            const golden_input sides[2] = {
                way & 2 ? golden_from_file(first.text) : test_png_input(&files[0]),
                way & 4 ? golden_from_file(second.text) : test_png_input(&files[i])};
            test_context("file %zu, way %u", i, way);
            golden_compare(sides[way & 1], sides[~way & 1], NULL, &result);
            CHECK_EQ(result.verdict, verdicts[i]);
        }
        remove(second.text);
    }
    remove(first.text);
    for (size_t i = 0; i < 4; i++)
        golden_buffer_free(&files[i]);
    test_png_free(&png);
}

static void masked_pixels_count_once_and_leave_the_budget_smaller(void) {
    const golden_rect masks[] = {{0, 80, WIDTH, 80}, {0, 100, 10, 10}};
    golden_options options = golden_defaults();
    options.masks = masks;
    options.nmasks = 2;
    for (size_t past = 0; past < 2; past++) {
        prepare(320 + past, 1);
        actual[80 * WIDTH][0] = 0;
        CHECK_EQ(compare(&options), !past);
        CHECK(result.masked == 16000 && result.compared == 16000 && result.strays == 0);
    }
}

static void a_mask_that_leaves_the_image_is_empty_or_covers_it_is_an_error(void) {
    static const golden_rect masks[][2] = {
        {{0, 0, 1, 1}, {1, 0, WIDTH, 1}},      {{0, 0, 1, 1}, {0, HEIGHT, 1, 1}},
        {{0, 0, 1, 1}, {2, 0, UINT32_MAX, 1}}, {{0, 0, 1, 1}, {0, UINT32_MAX, 1, 2}},
        {{0, 0, 1, 1}, {0, 0, 0, 1}},          {{0, 0, 100, HEIGHT}, {100, 0, 100, HEIGHT}}};
    prepare(0, 0);
    for (size_t i = 0; i < GOLDEN_COUNT(masks); i++) {
        CHECK(!compare(&(golden_options){.masks = masks[i], .nmasks = 2}));
        CHECK_EQ(result.error.status, GOLDEN_E_MASK);
    }
    const golden_input images[] = {frame_of(expected, WIDTH, HEIGHT, GOLDEN_RGBA),
                                   frame_of(expected, WIDTH, 1, GOLDEN_RGBA),
                                   frame_of(expected, 1, HEIGHT, GOLDEN_RGBA)};
    for (size_t i = 0; i < GOLDEN_COUNT(images); i++) {
        CHECK(!compare(&(golden_options){.mask_image = &images[i]}));
        CHECK_HAS(result.error.message, i ? "same size" : "cover every pixel");
    }
    CHECK(!compare(&(golden_options){.nmasks = 1}));
    CHECK_EQ(result.error.status, GOLDEN_E_ARGUMENT);
}

static void a_mask_image_of_many_bands_masks_what_is_neither_black_nor_clear(void) {
    test_png png = test_png_new(WIDTH, HEIGHT, GOLDEN_PNG_RGBA, 16);
    prepare(0, 0);
    for (uint32_t i = 0; i < NPIXELS; i++) {
        uint16_t *pixel = test_png_pixel(&png, i % WIDTH, i / WIDTH);
        pixel[i % 3] = i % 7 != 0;
        pixel[3] = i % 11 != 0;
        actual[i][0] = i % 7 && i % 11 ? 0 : 0xbf;
    }
    for (png.filter = 0; png.filter < 5; png.filter++) {
        golden_buffer file = test_png_encode(&png);
        const golden_input mask = test_png_input(&file);
        CHECK(compare(&(golden_options){.mask_image = &mask}));
        CHECK_EQ(result.compared, 4572 + 2910 - 416); /* multiples of 7, of 11, and of both */
        golden_buffer_free(&file);
    }
    test_png_free(&png);
}

static void a_frame_that_makes_no_sense_is_an_error(void) {
    static const golden_color palette[2] = {0};
    static const uint8_t indices[4] = {0, 1, 1, 2};
    const golden_frame frames[] = {
        {.width = 2, .height = 2},
        {.pixels = expected, .height = 2},
        {.pixels = expected, .width = 2, .height = GOLDEN_SIDE_MAX + 1},
        {.pixels = expected, .width = 2, .height = 2, .stride = 7},
        {.pixels = expected, .width = 2, .height = 2, .stride = -7},
        {.pixels = expected, .width = 2, .height = 2, .stride = PTRDIFF_MIN},
        {.pixels = expected, .width = 2, .height = 2, .format = (golden_format)99},
        {.pixels = indices, .width = 2, .height = 2, .format = GOLDEN_INDEXED, .ncolors = 3},
        {.pixels = indices,
         .width = 2,
         .height = 2,
         .format = GOLDEN_INDEXED,
         .palette = palette,
         .ncolors = 257},
        {.pixels = indices,
         .width = 2,
         .height = 2,
         .format = GOLDEN_INDEXED,
         .palette = palette,
         .ncolors = 2}};
    for (size_t i = 0; i < GOLDEN_COUNT(frames); i++) {
        test_context("frame %zu", i);
        CHECK(!golden_compare(golden_from_frame(frames[i]), golden_from_frame(frames[i]), NULL,
                              &result));
        CHECK_EQ(result.error.status,
                 frames[i].ncolors == 2 ? GOLDEN_E_PALETTE : GOLDEN_E_ARGUMENT);
        CHECK_HAS(result.error.message, "(frame): ");
    }
}

static void every_premultiplied_colour_equals_its_own_decoding(void) {
    static uint8_t pixels[256][256][4];
    for (unsigned i = 0; i < 256 * 256; i++) {
        memset(pixels[i / 256][i % 256], (int)GOLDEN_MIN(i % 256, i / 256), 3);
        pixels[i / 256][i % 256][3] = (uint8_t)(i / 256);
    }
    golden_input input = frame_of(pixels, 256, 256, GOLDEN_BGRA);
    input.frame.premultiplied = true;
    golden_image image;
    REQUIRE(golden_decode(input, NULL, &image, NULL, NULL) == GOLDEN_OK);
    const golden_input straight = golden_from_frame(golden_image_frame(&image));
    CHECK_EQ(image.pixels[(4 * 256 + 1) * 4], 64);
    CHECK(golden_compare(straight, input, &(golden_options){0}, &result));
    pixels[4][4][0] = 200;
    CHECK(!golden_compare(straight, input, NULL, &result));
    CHECK_HAS(result.warnings.text[0], "above its alpha");
#ifndef GOLDEN_NO_EXPLAIN
    static golden_explanation why;
    CHECK(golden_explain(straight, input, NULL, &why, NULL) == GOLDEN_OK);
    CHECK(why.total_regions == 1 && why.nchanges == 0 && why.cause.kind == GOLDEN_CAUSE_NONE);
#endif
    golden_image_free(&image);
}

static void a_diff_over_a_very_wide_and_a_very_tall_picture_is_refused(void) {
    golden_bytes png;
    const golden_input wide = frame_of(expected, NPIXELS, 1, GOLDEN_RGBA),
                       tall = frame_of(expected, 1, NPIXELS, GOLDEN_RGBA);
    CHECK(!golden_diff(wide, tall, NULL, &png, &result));
    CHECK(result.error.status == GOLDEN_E_LIMIT && !png.data);
    CHECK(!golden_compare(wide, tall, NULL, &result));
    CHECK_EQ(result.verdict, GOLDEN_SIZE_MISMATCH);
}

/* Noise, so that the diff image of the larger pair is too long to be held back. */
static void a_diff_file_is_written_on_a_failure_and_on_nothing_else(void) {
    for (uint32_t side = 8; side <= 512; side *= 64) {
        test_png png = test_png_noise(side, side, GOLDEN_PNG_GREY, 8);
        golden_buffer files[3] = {test_png_encode(&png)}, written = {0};
        png.samples[0] ^= 128;
        files[1] = test_png_encode(&png);
        files[2] = test_png_encode(&png);
        test_png_spoil_crc(&files[2], "IDAT");
        const golden_input a = test_png_input(&files[0]), b = test_png_input(&files[1]);
        const golden_options loose = {.limits = {255, GOLDEN_PIXELS(1), GOLDEN_PIXELS(0)}};
        const test_path path = test_temporary_file("old", 3);
        CHECK(golden_diff_to_file(a, b, &loose, path.text, NULL));
        CHECK(!golden_diff_to_file(a, test_png_input(&files[2]), NULL, path.text, NULL));
        CHECK_EQ(golden_file_load(path.text, SIZE_MAX, &written, NULL), GOLDEN_OK);
        CHECK_TEXT(golden_buffer_text(&written), "old");
        golden_buffer_free(&written);

        golden_bytes wanted;
        CHECK(!golden_diff(a, b, NULL, &wanted, NULL));
        CHECK(!golden_diff_to_file(a, b, NULL, path.text, &result));
        CHECK_EQ(result.verdict, GOLDEN_DIFFERENT);
        CHECK_EQ(golden_file_load(path.text, SIZE_MAX, &written, NULL), GOLDEN_OK);
        CHECK(written.nbytes == wanted.nbytes &&
              memcmp(written.data, wanted.data, wanted.nbytes) == 0);
        CHECK(golden_diff_to_file(a, b, &loose, ".", NULL));
        remove(path.text);
        golden_bytes_free(&wanted);
        golden_buffer_free(&written);
        for (size_t i = 0; i < 3; i++)
            golden_buffer_free(&files[i]);
        test_png_free(&png);
    }
}

static void a_diff_file_that_cannot_be_written_is_an_error_that_keeps_the_warnings(void) {
    test_png png = test_png_noise(2, 2, GOLDEN_PNG_GREY, 8);
    golden_buffer file = test_png_encode(&png);
    golden_buffer_putc(&file, '\n');
    CHECK(!golden_diff_to_file(test_png_input(&file), frame_of("\0\0\0", 2, 2, GOLDEN_GREY), NULL,
                               ".", &result));
    CHECK(result.verdict == GOLDEN_ERROR && result.error.status == GOLDEN_E_WRITE);
    CHECK_EQ(result.differing, 0);
    CHECK_EQ(result.warnings.count, 1);
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void verdicts_have_their_names_and_an_unknown_one_is_an_error(void) {
    static const char *const names[] = {"error",     "identical",     "within-tolerance",
                                        "different", "size-mismatch", "error"};
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        CHECK_TEXT(golden_verdict_name((golden_verdict)i), names[i]);
}

int main(void) {
    RUN(by_default_640_of_32000_pixels_may_differ_and_641_may_not);
    RUN(by_default_one_pixel_may_be_off_by_2_in_any_channel_and_not_by_3);
    RUN(every_tolerance_is_inclusive);
    RUN(each_budget_passes_at_its_limit_and_fails_one_past_it);
    RUN(an_allowed_stray_still_counts_against_the_area);
    RUN(zeroed_limits_are_exact);
    RUN(limits_out_of_range_are_an_error_even_for_equal_pictures);
    RUN(a_difference_at_16_bits_is_rounded_up_to_levels);
    RUN(colour_under_alpha_0_counts_unless_it_is_ignored);
    RUN(the_same_bytes_in_another_shape_are_a_size_mismatch);
    RUN(equal_image_data_under_another_header_is_another_picture);
    RUN(equal_bytes_in_another_format_are_other_pixels);
    RUN(a_row_that_begins_with_the_whole_of_another_is_not_equal_to_it);
    RUN(long_files_that_part_only_at_their_end_are_not_taken_for_equal);
    RUN(masked_pixels_count_once_and_leave_the_budget_smaller);
    RUN(a_mask_that_leaves_the_image_is_empty_or_covers_it_is_an_error);
    RUN(a_mask_image_of_many_bands_masks_what_is_neither_black_nor_clear);
    RUN(a_frame_that_makes_no_sense_is_an_error);
    RUN(every_premultiplied_colour_equals_its_own_decoding);
    RUN(a_diff_over_a_very_wide_and_a_very_tall_picture_is_refused);
    RUN(a_diff_file_is_written_on_a_failure_and_on_nothing_else);
    RUN(a_diff_file_that_cannot_be_written_is_an_error_that_keeps_the_warnings);
    RUN(verdicts_have_their_names_and_an_unknown_one_is_an_error);
    return test_finish();
}
