/* golden_check on every kind of frame. The goldens come from the naive encoder, and hold what the
 * header says that each format means. */
#include "support/test.h"

#include "support/png_builder.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 37,
    HEIGHT = 9,
    NFORMATS = GOLDEN_RGBA16 + 1,
    NCOLORS = 200
};

static const size_t pixel_nbytes[NFORMATS] = {4, 4, 4, 4, 3, 2, 1, 1, 8};

/* A frame of noise at an odd address, in a block that ends where its last row does. */
typedef struct noise {
    golden_frame frame;
    uint8_t *block, *top;
    golden_color palette[NCOLORS];
} noise;

static uint8_t *noise_pixel(const noise *picture, uint32_t x, uint32_t y) {
    const size_t nbytes = pixel_nbytes[picture->frame.format];
    const ptrdiff_t stride =
        picture->frame.stride ? picture->frame.stride : (ptrdiff_t)(WIDTH * nbytes);
    return picture->top + (ptrdiff_t)y * stride + x * nbytes;
}

static void noise_make(noise *picture, golden_format format, size_t padding, bool bottom_up) {
    uint64_t random = 7 + (uint64_t)format;
    const size_t step = WIDTH * pixel_nbytes[format] + padding;
    const size_t nbytes = 1 + HEIGHT * step - padding;
    picture->block = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i++)
        picture->block[i] = (uint8_t)test_below(&random, format == GOLDEN_INDEXED ? NCOLORS : 256);
    for (size_t i = 0; i < NCOLORS; i++)
        picture->palette[i] = test_random(&random);
    picture->top = picture->block + 1 + (bottom_up ? (HEIGHT - 1) * step : 0);
    picture->frame = (golden_frame){.pixels = picture->top,
                                    .width = WIDTH,
                                    .height = HEIGHT,
                                    .stride = bottom_up ? -(ptrdiff_t)step
                                              : padding ? (ptrdiff_t)step
                                                        : 0,
                                    .format = format,
                                    .palette = picture->palette,
                                    .ncolors = NCOLORS};
}

static void noise_meaning(const noise *picture, uint32_t x, uint32_t y, uint16_t rgba[4]) {
    static const signed char places[NFORMATS][4] = {
        [GOLDEN_RGBA] = {0, 1, 2, 3},  [GOLDEN_BGRA] = {2, 1, 0, 3}, [GOLDEN_RGBX] = {0, 1, 2, -1},
        [GOLDEN_BGRX] = {2, 1, 0, -1}, [GOLDEN_RGB] = {0, 1, 2, -1}, [GOLDEN_GREY] = {0, 0, 0, -1}};
    const golden_format format = picture->frame.format;
    const uint8_t *pixel = noise_pixel(picture, x, y);
    if (format == GOLDEN_RGBA16) {
        memcpy(rgba, pixel, 8);
    } else if (format == GOLDEN_RGB565) {
        uint16_t word;
        memcpy(&word, pixel, sizeof word);
        rgba[0] = (uint16_t)((word >> 11) * 33 / 4);
        rgba[1] = (uint16_t)((word >> 5 & 63) * 65 / 16);
        rgba[2] = (uint16_t)((word & 31) * 33 / 4);
        rgba[3] = 255;
    } else {
        for (unsigned i = 0; i < 4; i++)
            rgba[i] = format == GOLDEN_INDEXED ? picture->palette[*pixel] >> (24 - 8 * i) & 255
                      : places[format][i] < 0  ? 255
                                               : pixel[places[format][i]];
    }
}

static void save_golden(const char *path, test_png *png) {
    golden_buffer file = test_png_encode(png);
    test_save(path, file.data, file.nbytes);
    golden_buffer_free(&file);
    test_png_free(png);
}

static void noise_save(const noise *picture, const char *path) {
    test_png png = test_png_new(WIDTH, HEIGHT, GOLDEN_PNG_RGBA,
                                picture->frame.format == GOLDEN_RGBA16 ? 16 : 8);
    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            noise_meaning(picture, x, y, test_png_pixel(&png, x, y));
    save_golden(path, &png);
}

static const golden_options exact = {.limits = GOLDEN_EXACT_LIMITS};
static golden_result result;

static bool check(golden_frame frame, const golden_options *limits, golden_update_mode update) {
    const golden_check_options options = {
        .compare = limits, .update = update, .quiet = true, .result = &result};
    test_stderr_begin();
    const bool pass = golden_check_with("it", frame, &options);
    test_stderr_end();
    return pass;
}

static bool same_pixels(const char *first, const char *second) {
    return golden_compare(golden_from_file(first), golden_from_file(second), &exact, NULL);
}

/* Packed, padded, and both again from the bottom up. */
static void for_each_frame(void (*test)(noise *picture)) {
    for (unsigned i = 0; i < 4 * NFORMATS; i++) {
        noise picture;
        test_scratch_enter();
        test_context("format %u, arrangement %u", i / 4, i % 4);
        noise_make(&picture, (golden_format)(i / 4), i & 1 ? 5 : 0, i & 2);
        test(&picture);
        free(picture.block);
    }
}

static void passes_as_it_is(noise *picture) {
    noise_save(picture, "goldens/it.png");
    FOR_EACH_CPU (level) {
        CHECK(check(picture->frame, &exact, GOLDEN_UPDATE_NEVER));
        CHECK_EQ(result.verdict, GOLDEN_IDENTICAL);
        CHECK_EQ(result.compared, WIDTH * HEIGHT);
    }
    CHECK_TEXT(test_listing("."), "goldens/ goldens/it.png ");
}

static void every_format_and_stride_passes_against_its_meaning(void) {
    for_each_frame(passes_as_it_is);
}

static void fails_by_one_pixel(noise *picture) {
    noise_save(picture, "goldens/it.png");
    noise_pixel(picture, WIDTH - 1, 2)[0] ^= 1;
    noise_save(picture, "changed.png");
    CHECK(!check(picture->frame, &exact, GOLDEN_UPDATE_NEVER));
    CHECK_EQ(result.differing, 1);
    CHECK_EQ(result.worst_x, WIDTH - 1);
    CHECK_EQ(result.worst_y, 2);
    CHECK(same_pixels("golden-out/it.actual.png", "changed.png"));
    CHECK(same_pixels("golden-out/it.expected.png", "goldens/it.png"));
}

static void one_bit_fails_in_every_format_and_the_actual_image_shows_it(void) {
    for_each_frame(fails_by_one_pixel);
}

static void updates_to_its_meaning(noise *picture) {
    test_scratch_enter();
    noise_save(picture, "meaning.png");
    CHECK(check(picture->frame, &exact, GOLDEN_UPDATE_FAILING));
    CHECK(same_pixels("goldens/it.png", "meaning.png"));
}

static void an_update_saves_every_format_without_loss(void) {
    for_each_frame(updates_to_its_meaning);
}

static void the_unused_byte_of_a_pixel_is_ignored(void) {
    for (golden_format format = GOLDEN_RGBX; format <= GOLDEN_BGRX; format++) {
        noise picture;
        test_scratch_enter();
        noise_make(&picture, format, 0, false);
        noise_save(&picture, "goldens/it.png");
        noise_pixel(&picture, 4, 4)[3] ^= 0xff;
        CHECK(check(picture.frame, &exact, GOLDEN_UPDATE_NEVER));
        free(picture.block);
    }
}

static void save_one_pixel(uint16_t red, uint16_t alpha) {
    test_png png = test_png_new(1, 1, GOLDEN_PNG_RGBA, 8);
    test_png_pixel(&png, 0, 0)[0] = red;
    test_png_pixel(&png, 0, 0)[3] = alpha;
    save_golden("goldens/it.png", &png);
}

static void a_wobble_at_low_alpha_counts_as_one_level_when_premultiplied(void) {
    test_scratch_enter();
    save_one_pixel(128, 4);
    const golden_options one_level = {.limits = {1, GOLDEN_PIXELS(1), GOLDEN_PIXELS(0)}};
    uint8_t pixel[4] = {2, 0, 0, 4};
    golden_frame frame = {.pixels = pixel, .width = 1, .height = 1, .premultiplied = true};
    CHECK(check(frame, &exact, GOLDEN_UPDATE_NEVER));
    pixel[0] = 3;
    CHECK(check(frame, &one_level, GOLDEN_UPDATE_NEVER));
    CHECK_EQ(result.worst_delta, 1);
    pixel[0] = 4;
    CHECK(!check(frame, &one_level, GOLDEN_UPDATE_NEVER));
    CHECK_HAS(test_load_text("golden-out/it.record"), "\npremultiplied 1\n");
    frame.premultiplied = false;
    CHECK(!check(frame, &one_level, GOLDEN_UPDATE_NEVER));
    CHECK_EQ(result.worst_delta, 124);
}

static void every_premultiplied_value_is_saved_straight_and_passes_exactly(void) {
    static uint8_t pixels[256][256][4];
    test_scratch_enter();
    for (unsigned alpha = 0; alpha < 256; alpha++) {
        for (unsigned red = 0; red < 256; red++) {
            pixels[alpha][red][2] = (uint8_t)GOLDEN_MIN(red, alpha);
            pixels[alpha][red][3] = (uint8_t)alpha;
        }
    }
    const golden_frame frame = {.pixels = pixels,
                                .width = 256,
                                .height = 256,
                                .format = GOLDEN_BGRA,
                                .premultiplied = true};
    CHECK(!check(frame, &exact, GOLDEN_UPDATE_NEVER));
    const golden_buffer *actual = test_load("golden-out/it.actual.png");
    test_save("goldens/it.png", actual->data, actual->nbytes);
    CHECK(check(frame, &exact, GOLDEN_UPDATE_NEVER));
    golden_image image;
    REQUIRE(golden_decode(golden_from_file("goldens/it.png"), NULL, &image, NULL, NULL) ==
            GOLDEN_OK);
    for (int alpha = 1; alpha < 256; alpha++)
        for (int red = 0; red <= alpha; red++)
            CHECK(2 * abs(image.pixels[(ptrdiff_t)(alpha * 256 + red) * 4] * alpha - red * 255) <=
                  alpha);
    golden_image_free(&image);
}

static void a_colour_above_its_alpha_never_becomes_a_golden(void) {
    test_scratch_enter();
    const uint8_t pixel[4] = {200, 0, 0, 100};
    const golden_frame frame = {.pixels = pixel, .width = 1, .height = 1, .premultiplied = true};
    CHECK(!check(frame, NULL, GOLDEN_UPDATE_FAILING));
    CHECK(!test_exists("goldens/it.png"));
    CHECK_HAS(test_load_text("golden-out/it.record"), "\nunfit 1\n");
}

static void a_malformed_frame_is_an_error_and_is_never_saved(void) {
    static const uint8_t pixels[16] = {0, 1};
    static const golden_color one_color[1];
    const golden_frame frames[] = {
        {.width = 1, .height = 1},
        {.pixels = pixels, .height = 1},
        {.pixels = pixels, .width = 1, .height = GOLDEN_SIDE_MAX + 1},
        {.pixels = pixels, .width = 2, .height = 2, .stride = 2},
        {.pixels = pixels, .width = 1, .height = 1, .format = (golden_format)99},
        {.pixels = pixels, .width = 2, .height = 1, .format = GOLDEN_INDEXED},
        {.pixels = pixels,
         .width = 2,
         .height = 1,
         .format = GOLDEN_INDEXED,
         .palette = one_color,
         .ncolors = 1}};
    test_scratch_enter();
    for (size_t i = 0; i < GOLDEN_COUNT(frames); i++) {
        test_context("frame %zu", i);
        CHECK(!check(frames[i], NULL, GOLDEN_UPDATE_FAILING));
        CHECK_EQ(result.verdict, GOLDEN_ERROR);
        CHECK(result.error.status == GOLDEN_E_ARGUMENT || result.error.status == GOLDEN_E_PALETTE);
        CHECK_TEXT(test_listing("."), "");
    }
}

static void *allocate_and_count(void *context, size_t nbytes) {
    *(size_t *)context += nbytes;
    return malloc(nbytes);
}

static void release(void *context, void *block) {
    (void)context;
    free(block);
}

static void a_pass_takes_far_less_memory_than_a_copy_of_the_frame(void) {
    const uint32_t width = 512, height = 4096;
    test_scratch_enter();
    test_png png = test_png_new(width, height, GOLDEN_PNG_GREY, 1);
    save_golden("goldens/it.png", &png);
    size_t total = 0;
    const golden_allocator allocator = {allocate_and_count, release, &total};
    const golden_options options = {.allocator = &allocator};
    const size_t frame_nbytes = (size_t)width * height * 4;
    void *pixels = test_allocate(frame_nbytes);
    const golden_frame frame = {
        .pixels = pixels, .width = width, .height = height, .format = GOLDEN_BGRX};
    CHECK(check(frame, &options, GOLDEN_UPDATE_NEVER));
    CHECK(total > 0 && total < frame_nbytes / 4);
    free(pixels);
}

int main(void) {
    RUN(every_format_and_stride_passes_against_its_meaning);
    RUN(one_bit_fails_in_every_format_and_the_actual_image_shows_it);
    RUN(an_update_saves_every_format_without_loss);
    RUN(the_unused_byte_of_a_pixel_is_ignored);
    RUN(a_wobble_at_low_alpha_counts_as_one_level_when_premultiplied);
    RUN(every_premultiplied_value_is_saved_straight_and_passes_exactly);
    RUN(a_colour_above_its_alpha_never_becomes_a_golden);
    RUN(a_malformed_frame_is_an_error_and_is_never_saved);
    RUN(a_pass_takes_far_less_memory_than_a_copy_of_the_frame);
    return test_finish();
}
