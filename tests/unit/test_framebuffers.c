/* Framebuffers by channel masks, in parts of a byte, in floats and through a callback. The colours
 * are worked out by hand from what golden.h says of each. */
#include "support/encoded.h"
#include "support/scratch.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WIDE(color)                                                                                \
    ((((uint64_t)(color)&0xff000000) << 24 | ((uint64_t)(color)&0xff0000) << 16 |                  \
      ((color)&0xff00U) << 8 | ((color)&0xffU)) *                                                  \
     257)
#define PACKED(nbits, ...)                                                                         \
    .format = GOLDEN_PACKED, .pixel_nbits = (nbits), .channel_masks = {__VA_ARGS__}
#define U16(...)                                                                                   \
    .pixels = (const uint16_t[]) {                                                                 \
        __VA_ARGS__                                                                                \
    }
#define U32(...)                                                                                   \
    .pixels = (const uint32_t[]) {                                                                 \
        __VA_ARGS__                                                                                \
    }
#define U64(...)                                                                                   \
    .pixels = (const uint64_t[]) {                                                                 \
        __VA_ARGS__                                                                                \
    }
#define FLOATS(...) .pixels = (const float[]){__VA_ARGS__}, .format = GOLDEN_FLOAT

static const golden_color palette[4] = {0x10203040, 0xff0000ff, 0x00ff00ff, 0x0000ffff};
#define INDEXED(nbits)                                                                             \
    .format = GOLDEN_INDEXED, .pixel_nbits = (nbits), .palette = palette, .ncolors = 4

/* Two pixels side by side. */
static const struct example {
    const char *name;
    golden_frame frame;
    uint64_t colors[2];
} examples[] = {
    {"ARGB8888",
     {U32(0x04010203, 0xff0000ff), PACKED(32, 0xff0000, 0xff00, 0xff, 0xff000000)},
     {WIDE(0x01020304), WIDE(0x0000ffff)}},
    {"XRGB8888",
     {U32(0x04010203, 0xff), PACKED(32, 0xff0000, 0xff00, 0xff, 0)},
     {WIDE(0x010203ff), WIDE(0x0000ffff)}},
    {"RGBA8888",
     {U32(0x01020304, 0xff), PACKED(32, 0xff000000, 0xff0000, 0xff00, 0xff)},
     {WIDE(0x01020304), WIDE(0xff)}},
    {"ABGR8888",
     {U32(0x04030201, 0xff), PACKED(32, 0xff, 0xff00, 0xff0000, 0xff000000)},
     {WIDE(0x01020304), WIDE(0xff000000)}},
    {"bytes A, R, G, B",
     {.pixels = "\4\1\2\3\7\0\0\5",
      PACKED(32, 0xff0000, 0xff00, 0xff, 0xff000000),
      .order = GOLDEN_MSB_FIRST},
     {WIDE(0x01020304), WIDE(0x00000507)}},
    {"bytes A, B, G, R",
     {.pixels = "\4\3\2\1\7\0\0\5",
      PACKED(32, 0xff, 0xff00, 0xff0000, 0xff000000),
      .order = GOLDEN_MSB_FIRST},
     {WIDE(0x01020304), WIDE(0x05000007)}},
    {"bytes B, G, R",
     {.pixels = "\3\2\1\6\5\4", PACKED(24, 0xff0000, 0xff00, 0xff, 0), .order = GOLDEN_LSB_FIRST},
     {WIDE(0x010203ff), WIDE(0x040506ff)}},
    {"RGB555",
     {U16(0x8410, 0x7c01), PACKED(16, 0x7c00, 0x3e0, 0x1f, 0)},
     {WIDE(0x080084ff), WIDE(0xff0008ff)}},
    {"ARGB1555",
     {U16(0x8410, 0x7c01), PACKED(16, 0x7c00, 0x3e0, 0x1f, 0x8000)},
     {WIDE(0x080084ff), WIDE(0xff000800)}},
    {"ARGB4444",
     {U16(0x4123, 0xf00a), PACKED(16, 0xf00, 0xf0, 0xf, 0xf000)},
     {WIDE(0x11223344), WIDE(0x0000aaff)}},
    {"RGBA4444",
     {U16(0x1234, 0xf00a), PACKED(16, 0xf000, 0xf00, 0xf0, 0xf)},
     {WIDE(0x11223344), WIDE(0xff0000aa)}},
    {"RGB332",
     {.pixels = "\x86\xff", PACKED(8, 0xe0, 0x1c, 3, 0)},
     {WIDE(0x9224aaff), WIDE(0xffffffff)}},
    {"RGB565",
     {U16(0x8410, 0x7c01), .format = GOLDEN_RGB565},
     {WIDE(0x848284ff), WIDE(0x7b8208ff)}},
    {"RGB565, high byte first",
     {.pixels = "\x84\x10\x7c\x01", .format = GOLDEN_RGB565, .order = GOLDEN_MSB_FIRST},
     {WIDE(0x848284ff), WIDE(0x7b8208ff)}},
    {"RGB565, low byte first",
     {.pixels = "\x10\x84\x01\x7c", .format = GOLDEN_RGB565, .order = GOLDEN_LSB_FIRST},
     {WIDE(0x848284ff), WIDE(0x7b8208ff)}},
    {"RGB30",
     {U32(0x3ff80001, 0xc0000000), PACKED(32, 0x3ff00000, 0xffc00, 0x3ff, 0)},
     {0xffff80200040ffff, 0xffff}},
    {"A2RGB30",
     {U32(0x7ff80001, 0x80000000), PACKED(32, 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000)},
     {0xffff802000405555, 0xaaaa}},
    {"RGB48",
     {.pixels = "\1\2\3\4\5\6\0\0\0\0\0\7",
      PACKED(48, 0xffff00000000, 0xffff0000, 0xffff, 0),
      .order = GOLDEN_MSB_FIRST},
     {0x010203040506ffff, 0x7ffff}},
    {"ABGR64",
     {U64(0x0708050603040102, 1),
      PACKED(64, 0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000)},
     {0x0102030405060708, 0x0001000000000000}},
    {"grey and alpha",
     {U16(0x0201, 0xff80), PACKED(16, 0xff, 0xff, 0xff, 0xff00)},
     {WIDE(0x01010102), WIDE(0x808080ff)}},
    {"alpha alone", {.pixels = "\1\xfe", PACKED(8, 0, 0, 0, 0xff)}, {WIDE(1), WIDE(0xfe)}},
    {"grey 1",
     {.pixels = "\xbf", .format = GOLDEN_GREY, .pixel_nbits = 1},
     {WIDE(0xffffffff), WIDE(0xff)}},
    {"grey 1, low bit first",
     {.pixels = "\xfe", .format = GOLDEN_GREY, .pixel_nbits = 1, .order = GOLDEN_LSB_FIRST},
     {WIDE(0xff), WIDE(0xffffffff)}},
    {"grey 2",
     {.pixels = "\x6f", .format = GOLDEN_GREY, .pixel_nbits = 2},
     {WIDE(0x555555ff), WIDE(0xaaaaaaff)}},
    {"grey 4",
     {.pixels = "\x1e", .format = GOLDEN_GREY, .pixel_nbits = 4},
     {WIDE(0x111111ff), WIDE(0xeeeeeeff)}},
    {"grey 4, low bits first",
     {.pixels = "\x1e", .format = GOLDEN_GREY, .pixel_nbits = 4, .order = GOLDEN_LSB_FIRST},
     {WIDE(0xeeeeeeff), WIDE(0x111111ff)}},
    {"grey 16",
     {U16(0x0102, 0xfffe), .format = GOLDEN_GREY, .pixel_nbits = 16},
     {0x010201020102ffff, 0xfffefffefffeffff}},
    {"grey 16, high byte first",
     {.pixels = "\1\2\xff\xfe",
      .format = GOLDEN_GREY,
      .pixel_nbits = 16,
      .order = GOLDEN_MSB_FIRST},
     {0x010201020102ffff, 0xfffefffefffeffff}},
    {"indexed 1", {.pixels = "\x80", INDEXED(1)}, {WIDE(0xff0000ff), WIDE(0x10203040)}},
    {"indexed 2", {.pixels = "\xe0", INDEXED(2)}, {WIDE(0x0000ffff), WIDE(0x00ff00ff)}},
    {"indexed 2, low bits first",
     {.pixels = "\x0e", INDEXED(2), .order = GOLDEN_LSB_FIRST},
     {WIDE(0x00ff00ff), WIDE(0x0000ffff)}},
    {"indexed 4", {.pixels = "\x30", INDEXED(4)}, {WIDE(0x0000ffff), WIDE(0x10203040)}},
    /* Of 65535, a quarter is 16383.75, and a half 32767.5. */
    {"float RGBA",
     {FLOATS(0, 0.25F, 0.5F, 1, 1, 1, 0, 0.75F)},
     {0x000040008000ffff, 0xffffffff0000bfff}},
    {"float RGB",
     {FLOATS(0, 0.25F, 0.5F, 1, 1, 0), .pixel_nbits = 96},
     {0x000040008000ffff, 0xffffffff0000ffff}},
    {"float grey", {FLOATS(0.25F, 1), .pixel_nbits = 32}, {0x400040004000ffff, 0xffffffffffffffff}},
    {"premultiplied ARGB8888",
     {U32(0x33330011, 0xff010203), PACKED(32, 0xff0000, 0xff00, 0xff, 0xff000000),
      .premultiplied = true},
     {WIDE(0xff005533), WIDE(0x010203ff)}},
    {"premultiplied RGBA16",
     {U16(0x1000, 0x400, 0, 0x1000, 1, 2, 3, 0xffff), .format = GOLDEN_RGBA16,
      .premultiplied = true},
     {0xffff400000001000, 0x000100020003ffff}},
    {"premultiplied floats",
     {FLOATS(0.25F, 0, 0.0625F, 0.25F, 0, 0, 0, 0), .premultiplied = true},
     {0xffff000040004000, 0}},
};

static const golden_options exact = {0};
static golden_result result;

static golden_frame frame_of(const struct example *example) {
    golden_frame frame = example->frame;
    frame.width = 2;
    frame.height = 1;
    test_context("%s", example->name);
    return frame;
}

static bool compare(golden_frame a, golden_frame b, const golden_options *options) {
    return golden_compare(golden_from_frame(a), golden_from_frame(b), options, &result);
}

/* A process may check a name with only one frame, so each cycle takes a new name. */
static bool check(const char *name, golden_frame frame, golden_update_mode update) {
    test_stderr_begin();
    const bool pass = golden_check_with(
        name, frame,
        &(golden_check_options){.compare = &exact, .update = update, .result = &result});
    test_stderr_end();
    return pass;
}

static void go_from_no_golden_to_a_pass(golden_frame frame) {
    test_scratch_enter();
    CHECK(!check("it", frame, GOLDEN_UPDATE_NEVER));
    CHECK_EQ(result.error.status, GOLDEN_E_MISSING);
    CHECK(check("it", frame, GOLDEN_UPDATE_FAILING));
    CHECK(check("it", frame, GOLDEN_UPDATE_NEVER));
    CHECK_EQ(result.verdict, GOLDEN_IDENTICAL);
}

static void each_format_goes_from_no_golden_to_one_with_its_colours(void) {
    for (size_t i = 0; i < GOLDEN_COUNT(examples); i++) {
        go_from_no_golden_to_a_pass(frame_of(&examples[i]));
        golden_image image;
        REQUIRE(golden_decode(golden_from_file("goldens/it.png"), NULL, &image, NULL, NULL) ==
                GOLDEN_OK);
        for (size_t sample = 0; sample < 8; sample++) {
            uint16_t value = (uint16_t)(image.pixels[sample] * 257);
            if (image.format == GOLDEN_RGBA16)
                memcpy(&value, image.pixels + 2 * sample, 2);
            CHECK_EQ(value, examples[i].colors[sample / 4] >> (48 - 16 * (sample % 4)) & 0xffff);
        }
        golden_image_free(&image);
    }
}

static void each_format_equals_its_colours_and_no_others(void) {
    for (size_t i = 0; i < GOLDEN_COUNT(examples); i++) {
        const golden_frame frame = frame_of(&examples[i]);
        uint64_t colors[2] = {examples[i].colors[0], examples[i].colors[1]};
        FOR_EACH_CPU (level)
            CHECK(compare(test_frame_of_wide_colors(colors, 2, 1), frame, &exact));
        colors[1] ^= 1;
        CHECK(!compare(frame, test_frame_of_wide_colors(colors, 2, 1), &exact));
        CHECK_EQ(result.differing, 1);
    }
}

/* Fills a frame with noise that its format allows: bottom-up, with padding, and at an odd address.
 */
static uint8_t *fill_with_noise(golden_frame *frame, uint64_t *random) {
    const size_t nbytes = 16 * 67 + 5;
    uint8_t *block = test_allocate(9 * nbytes);
    for (uint8_t *row = block + 1; row < block + 9 * nbytes; row += nbytes) {
        for (size_t x = 0; x < 16 * 67; x += 4) {
            const float share = (float)test_below(random, 1001) / 1000;
            const uint32_t bits = test_random(random) & (frame->palette ? 0x33333333 : UINT32_MAX);
            memcpy(row + x, frame->format == GOLDEN_FLOAT ? (const void *)&share : &bits, 4);
        }
    }
    frame->pixels = block + 1 + 8 * nbytes;
    frame->stride = -(ptrdiff_t)nbytes;
    frame->width = 67;
    frame->height = 9;
    return block;
}

static void noise_in_each_format_is_accepted_and_then_a_changed_row_fails(void) {
    uint64_t random = 1;
    for (size_t i = 0; i < GOLDEN_COUNT(examples); i++) {
        golden_frame frame = frame_of(&examples[i]);
        frame.premultiplied = false;
        uint8_t *block = fill_with_noise(&frame, &random);
        go_from_no_golden_to_a_pass(frame);
        memset(block + 1, 0, 16 * 67);
        CHECK(!check("it", frame, GOLDEN_UPDATE_NEVER));
        CHECK(result.verdict == GOLDEN_DIFFERENT && result.box.y == 8);
        free(block);
    }
}

static void any_premultiplied_floats_pass_against_their_own_golden(void) {
    static float pixels[100][100][4];
    uint64_t random = 1;
    for (size_t i = 0; i < 100 * 100; i++) {
        float *pixel = pixels[i / 100][i % 100];
        pixel[3] = (float)test_below(&random, 256) / (i % 2 ? 255.0F : 256.0F);
        for (size_t channel = 0; channel < 3; channel++)
            pixel[channel] = pixel[3] * ((float)test_below(&random, 256) / 255);
    }
    go_from_no_golden_to_a_pass((golden_frame){.pixels = pixels,
                                               .width = 100,
                                               .height = 100,
                                               .format = GOLDEN_FLOAT,
                                               .premultiplied = true});
}

static void a_tolerance_counts_8_bit_levels_at_any_depth(void) {
    golden_options options = {.limits = {7, GOLDEN_PERCENT(100), GOLDEN_PIXELS(0)}};
    const uint16_t values[] = {0, 1, 2 * 257, 2 * 257 + 1};
    golden_frame a = {.pixels = values, .width = 1, .height = 1, .format = GOLDEN_RGB565}, b = a;
    b.pixels = values + 1; /* one step of five bits */
    CHECK(!compare(a, b, &options));
    options.limits.tolerance = 8;
    CHECK(compare(a, b, &options));
    a.format = b.format = GOLDEN_GREY;
    a.pixel_nbits = b.pixel_nbits = 16;
    CHECK(!compare(a, b, &exact));
    options.limits.tolerance = 2;
    b.pixels = values + 2;
    CHECK(compare(a, b, &options));
    b.pixels = values + 3;
    CHECK(!compare(a, b, &options));
}

static void floats_out_of_range_are_clamped_with_a_warning_and_a_nan_is_an_error(void) {
    float pixel[4] = {-0.0F, -0.5F, 7, INFINITY};
    const golden_frame frame = {.pixels = pixel, .width = 1, .height = 1, .format = GOLDEN_FLOAT};
    const golden_frame blue = test_frame_of_colors(&palette[3], 1, 1);
    CHECK(compare(blue, frame, &exact));
    REQUIRE(result.warnings.count == 1);
    CHECK_HAS(result.warnings.text[0], "clamped");
    pixel[1] = NAN;
    CHECK(!compare(blue, frame, &exact));
    CHECK_HAS(result.error.message, "the pixel at 0,0 holds a NaN");
}

/* An SSD1306 keeps eight rows in each page of bytes, the top one in the lowest bit. */
static bool read_oled_row(void *pages, uint32_t y, void *row) {
    for (size_t x = 0; x < 2; x++)
        ((uint8_t *)row)[x] = ((const uint8_t *)pages)[y / 8 * 2 + x] >> y % 8 & 1 ? 255 : 0;
    return y < 16;
}

static void a_callback_gives_the_rows_of_paged_memory(void) {
    uint8_t pages[6] = {0x01, 0x80, 0x02, 0x00},
            rows[16][2] = {[0] = {255, 0}, [7] = {0, 255}, [9] = {255, 0}};
    golden_frame frame = {.width = 2,
                          .height = 16,
                          .format = GOLDEN_GREY,
                          .read_row = read_oled_row,
                          .context = pages};
    CHECK(compare(frame,
                  (golden_frame){.pixels = rows, .width = 2, .height = 16, .format = GOLDEN_GREY},
                  &exact));
    go_from_no_golden_to_a_pass(frame);
    frame.height = 17;
    CHECK(!check("other", frame, GOLDEN_UPDATE_FAILING));
    CHECK_HAS(result.error.message, "read_row failed at row 16");
    CHECK(!test_exists("goldens/other.png"));
}

static void a_description_that_would_be_misread_is_refused(void) {
    static const struct {
        golden_frame frame;
        const char *cause;
    } faults[] = {{{PACKED(0, 0xff, 0, 0, 0)}, "pixel_nbits is 0"},
                  {{PACKED(15, 0x7c00, 0x3e0, 0x1f, 0)}, "unused ones included"},
                  {{PACKED(16, 0, 0, 0, 0)}, "are all 0"},
                  {{PACKED(16, 0xff0000, 0xff00, 0xff, 0)}, "outside the pixel"},
                  {{PACKED(16, 0xfc00, 0x7e0, 0x1f, 0)}, "overlap"},
                  {{PACKED(16, 0xff, 0xff, 0xff, 0xff)}, "overlap"},
                  {{PACKED(16, 0xf00f, 0, 0, 0)}, "a gap"},
                  {{PACKED(32, 0xffffff, 0, 0, 0)}, "more than 16 bits"},
                  {{.channel_masks = {0xff, 0, 0, 0}}, "must be GOLDEN_PACKED"},
                  {{.order = GOLDEN_MSB_FIRST}, "no such order"},
                  {{.format = GOLDEN_GREY, .pixel_nbits = 3}, "1, 2, 4, 8 or 16"},
                  {{.format = GOLDEN_FLOAT, .pixel_nbits = 64}, "32, 96 or 128"},
                  {{.read_row = read_oled_row}, "has no pixels and no stride"},
                  {{INDEXED(4)}, "index 4, past the palette of 4"}};
    for (size_t i = 0; i < GOLDEN_COUNT(faults); i++) {
        golden_frame frame = faults[i].frame;
        frame.pixels = "@@@@@@@@";
        frame.width = frame.height = 1;
        CHECK(!compare(frame, frame, NULL));
        CHECK_HAS(result.error.message, faults[i].cause);
    }
}

int main(void) {
    RUN(each_format_goes_from_no_golden_to_one_with_its_colours);
    RUN(each_format_equals_its_colours_and_no_others);
    RUN(noise_in_each_format_is_accepted_and_then_a_changed_row_fails);
    RUN(any_premultiplied_floats_pass_against_their_own_golden);
    RUN(a_tolerance_counts_8_bit_levels_at_any_depth);
    RUN(floats_out_of_range_are_clamped_with_a_warning_and_a_nan_is_an_error);
    RUN(a_callback_gives_the_rows_of_paged_memory);
    RUN(a_description_that_would_be_misread_is_refused);
    return test_finish();
}
