/* The BMP reader. What each file means is worked out from Microsoft's pages on its headers. */
#include "support/bmp_builder.h"
#include "support/encoded.h"
#include "support/test.h"

#include <stdlib.h>

#define COLORS(width, height, ...)                                                                 \
    test_frame_of_colors((const golden_color[]){__VA_ARGS__}, width, height)
#define BMP(header, w, h, bits, ...)                                                               \
    ((test_bmp){                                                                                   \
        .header_nbytes = (header), .width = (w), .height = (h), .nbits = (bits), __VA_ARGS__})

enum {
    RLE8 = 1,
    RLE4 = 2,
    BIT_FIELDS = 3,
    JPEG = 4,
    ALPHA_BIT_FIELDS = 6
};

static const uint32_t palette[4] = {0x102030, 0xff0000, 0x00ff00, 0x0000ff};

static test_encoded encoded(const golden_buffer *file) {
    return (test_encoded){GOLDEN_BMP, file->data, file->nbytes};
}

static void reads(test_bmp bmp, golden_frame frame, const char *warning) {
    test_context("header %u, %u bits, compression %u", (unsigned)bmp.header_nbytes,
                 (unsigned)bmp.nbits, (unsigned)bmp.compression);
    golden_buffer file = test_bmp_build(bmp);
    test_encoded_is(encoded(&file), frame, warning);
    golden_buffer_free(&file);
}

/* Releases the file. */
static void refuses(golden_buffer file, golden_status status, const char *cause) {
    test_context("%s", cause);
    test_encoded_is_refused(encoded(&file), status, cause);
    golden_buffer_free(&file);
}

static test_bmp two_pixels(void) {
    return BMP(40, 1, 2, 24, .rows = "\1\2\3\4\5\6");
}

static golden_buffer with_byte(test_bmp bmp, size_t at, uint8_t value) {
    golden_buffer file = test_bmp_build(bmp);
    file.data[at] = value;
    return file;
}

static void a_file_written_out_by_hand_is_blue_first_and_bottom_up(void) {
    static const char file[] = "BM\x3e\0\0\0\0\0\0\0\x36\0\0\0"
                               "\x28\0\0\0\1\0\0\0\2\0\0\0\1\0\x18\0\0\0\0\0\x08\0\0\0"
                               "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                               "\xff\0\0\0\0\0\xff\0";
    test_encoded_is((test_encoded){GOLDEN_BMP, file, sizeof file - 1},
                    COLORS(1, 2, 0xff0000ff, 0x0000ffff), NULL);
}

static void every_version_of_the_header_is_read(void) {
    static const uint32_t sizes[] = {12, 40, 52, 56, 64, 108, 124};
    for (size_t i = 0; i < GOLDEN_COUNT(sizes); i++) {
        reads(BMP(sizes[i], 1, 2, 24, .rows = "\1\2\3\4\5\6"), COLORS(1, 2, 0x060504ff, 0x030201ff),
              NULL);
        reads(BMP(sizes[i], 2, 1, 1, .rows = "\x40", .palette = palette, .ncolors = 2),
              COLORS(2, 1, 0x102030ff, 0xff0000ff), NULL);
    }
}

static void a_negative_height_is_top_down_and_the_pixels_lie_where_the_header_says(void) {
    reads(BMP(40, 1, -2, 24, .rows = "\1\2\3\4\5\6", .gap_nbytes = 5000),
          COLORS(1, 2, 0x030201ff, 0x060504ff), NULL);
}

static void indices_of_each_depth_start_in_the_top_bits(void) {
    const golden_frame wanted = COLORS(3, 1, 0x0000ffff, 0x102030ff, 0xff0000ff);
    reads(BMP(40, 3, 1, 2, .rows = "\xc7", .palette = palette, .ncolors = 4), wanted, NULL);
    reads(BMP(40, 3, 1, 4, .rows = "\x30\x1f", .palette = palette, .ncolors = 4), wanted, NULL);
    reads(BMP(124, 3, 1, 8, .rows = "\3\0\1", .palette = palette, .ncolors = 4), wanted, NULL);
    reads(BMP(40, 2, 1, 8, .rows = "\1\2", .palette = palette, .ncolors = 2),
          COLORS(2, 1, 0xff0000ff, 0x000000ff), "past the palette of 2 colours");
}

/* The first pixel is 0x8410 and the second 0x7c01. */
static void sixteen_bits_are_555_unless_masks_say_otherwise(void) {
    const char *rows = "\x10\x84\x01\x7c";
    reads(BMP(40, 2, 1, 16, .rows = rows), COLORS(2, 1, 0x080084ff, 0xff0008ff), NULL);
    for (uint32_t size = 40; size <= 124; size += size == 40 ? 16 : 68)
        reads(BMP(size, 2, 1, 16, .rows = rows, .compression = BIT_FIELDS,
                  .masks = {0xf800, 0x7e0, 0x1f, 0}),
              COLORS(2, 1, 0x848284ff, 0x7b8208ff), NULL);
    reads(BMP(124, 2, 1, 16, .rows = rows, .compression = BIT_FIELDS,
              .masks = {0x7c00, 0x3e0, 0x1f, 0x8000}),
          COLORS(2, 1, 0x080084ff, 0xff000800), NULL);
    reads(BMP(40, 2, 1, 16, .rows = rows, .compression = ALPHA_BIT_FIELDS,
              .masks = {0xf00, 0xf0, 0xf, 0xf000}),
          COLORS(2, 1, 0x44110088, 0xcc001177), NULL);
}

static void thirty_two_bits_follow_their_masks(void) {
    const char *rows = "\1\2\3\4";
    reads(BMP(124, 1, 1, 32, .rows = rows, .compression = BIT_FIELDS,
              .masks = {0xff0000, 0xff00, 0xff, 0xff000000}),
          COLORS(1, 1, 0x03020104), NULL);
    reads(BMP(56, 1, 1, 32, .rows = rows, .compression = BIT_FIELDS,
              .masks = {0xff000000, 0xff0000, 0xff00, 0xff}),
          COLORS(1, 1, 0x04030201), NULL);
    reads(BMP(108, 1, 1, 32, .rows = rows, .compression = BIT_FIELDS,
              .masks = {0xff000000, 0xff0000, 0xff00, 0}),
          COLORS(1, 1, 0x040302ff), NULL);
    reads(BMP(40, 1, 1, 32, .rows = "\x01\x00\xf8\x3f", .compression = BIT_FIELDS,
              .masks = {0x3ff00000, 0xffc00, 0x3ff}),
          test_frame_of_wide_colors((const uint64_t[]){0xffff80200040ffff}, 1, 1), NULL);
}

static void without_masks_the_fourth_byte_is_alpha_unless_it_is_always_zero(void) {
    reads(BMP(40, 1, 2, 32, .rows = "\1\2\3\0\4\5\6\0"), COLORS(1, 2, 0x060504ff, 0x030201ff),
          NULL);
    reads(BMP(40, 1, 2, 32, .rows = "\1\2\3\0\4\5\6\7"), COLORS(1, 2, 0x06050407, 0x03020100),
          NULL);
}

static void a_compressed_file_is_refused_with_the_cure(void) {
    refuses(test_bmp_build(BMP(124, 2, 1, 8, .rows = "\2\0", .compression = RLE8,
                               .palette = palette, .ncolors = 2)),
            GOLDEN_E_HEADER, "compressed BMP (RLE), which is not read; save it uncompressed");
    refuses(test_bmp_build(BMP(40, 4, 1, 4, .rows = "\4\0", .compression = RLE4, .palette = palette,
                               .ncolors = 2)),
            GOLDEN_E_HEADER, "(RLE)");
    refuses(test_bmp_build(BMP(124, 2, 1, 0, .compression = JPEG)), GOLDEN_E_HEADER, "JPEG");
}

static void a_file_that_is_cut_before_the_end_of_its_last_row_is_refused(void) {
    const test_bmp files[] = {two_pixels(),
                              BMP(12, 2, 1, 1, .rows = "\x40", .palette = palette, .ncolors = 2),
                              BMP(124, 1, -1, 16, .rows = "ab", .compression = BIT_FIELDS,
                                  .masks = {0xf800, 0x7e0, 0x1f}),
                              BMP(40, 1, 1, 32, .rows = "abcd")};
    for (size_t i = 0; i < GOLDEN_COUNT(files); i++) {
        golden_buffer file = test_bmp_build(files[i]);
        test_encoded_needs(encoded(&file), file.nbytes);
        golden_buffer_free(&file);
    }
}

static void a_colour_profile_may_follow_and_a_cut_in_it_is_a_warning(void) {
    const test_bmp bmp = BMP(124, 1, 1, 24, .rows = "\1\2\3", .profile_nbytes = 500);
    reads(bmp, COLORS(1, 1, 0x030201ff), NULL);
    golden_buffer file = test_bmp_build(bmp);
    file.nbytes--;
    test_encoded_is(encoded(&file), COLORS(1, 1, 0x030201ff), "inside its colour profile");
    golden_buffer_free(&file);
}

static void data_to_spare_is_refused_from_a_row_up_and_is_a_warning_below(void) {
    golden_buffer file = test_bmp_build(two_pixels());
    golden_buffer_puts(&file, "ab");
    test_encoded_is(encoded(&file), COLORS(1, 2, 0x060504ff, 0x030201ff), "ignored 2 bytes");
    file.data[2] += 2; /* as Photoshop counts them */
    test_encoded_is(encoded(&file), COLORS(1, 2, 0x060504ff, 0x030201ff), NULL);
    golden_buffer_free(&file);
    refuses(with_byte(two_pixels(), 22, 1), GOLDEN_E_TOO_MUCH_DATA, "too much data for 1x1");
    file = test_bmp_build(two_pixels());
    golden_buffer_puts(&file, "BM");
    refuses(file, GOLDEN_E_SECOND_PNG, "a second picture");
}

static void a_damaged_header_is_refused(void) {
    refuses(with_byte(two_pixels(), 0, 'A'), GOLDEN_E_NOT_PNG, "is not a BMP");
    refuses(with_byte(two_pixels(), 14, 41), GOLDEN_E_HEADER, "a header of 41 bytes");
    refuses(with_byte(two_pixels(), 10, 53), GOLDEN_E_HEADER, "start within its header");
    refuses(with_byte(two_pixels(), 10, 55), GOLDEN_E_TRUNCATED, "truncated");
    refuses(with_byte(two_pixels(), 18, 0), GOLDEN_E_HEADER, "width or height is 0");
    refuses(with_byte(two_pixels(), 28, 15), GOLDEN_E_HEADER, "15 bits a pixel");
    refuses(with_byte(two_pixels(), 28, 8), GOLDEN_E_PALETTE, "palette does not fit");
    refuses(test_bmp_build(BMP(40, 1, 1, 16, .rows = "ab", .compression = BIT_FIELDS,
                               .masks = {0xfc00, 0x7e0, 0x1f})),
            GOLDEN_E_HEADER, "bit fields overlap");
    refuses(test_bmp_build(BMP(40, 1, 1, 16, .rows = "ab", .compression = BIT_FIELDS)),
            GOLDEN_E_HEADER, "bit fields are all 0");
}

static void a_size_past_the_limits_is_refused_from_the_header(void) {
    refuses(test_bmp_build(BMP(40, 1, -1000001, 24, .rows = NULL)), GOLDEN_E_LIMIT, "1,000,000");
    refuses(test_bmp_build(BMP(40, 16385, 16384, 24, .rows = NULL)), GOLDEN_E_LIMIT,
            "--pixel-limit 268451840");
    refuses(test_bmp_build(BMP(40, 16384, 16384, 32, .rows = NULL)), GOLDEN_E_TRUNCATED,
            "truncated");
}

static void a_file_is_compared_in_far_less_memory_than_its_pixels(void) {
    const ptrdiff_t stride = 2000;
    const size_t nbytes = (size_t)stride * 6000;
    uint8_t *pixels = test_allocate(nbytes);
    uint64_t random = 1;
    for (size_t i = 0; i < nbytes; i += 96)
        pixels[i] = (uint8_t)test_random(&random);
    golden_buffer file = test_bmp_build(BMP(40, 500, 6000, 32, .rows = pixels));
    const golden_frame frame = {.pixels = pixels + nbytes - stride,
                                .width = 500,
                                .height = 6000,
                                .stride = -stride,
                                .format = GOLDEN_BGRX};
    CHECK(test_encoded_cost(encoded(&file), false, frame) < nbytes / 4);
    CHECK(test_encoded_cost(encoded(&file), true, frame) < nbytes * 5);
    golden_buffer_free(&file);
    free(pixels);
}

int main(void) {
    RUN(a_file_written_out_by_hand_is_blue_first_and_bottom_up);
    RUN(every_version_of_the_header_is_read);
    RUN(a_negative_height_is_top_down_and_the_pixels_lie_where_the_header_says);
    RUN(indices_of_each_depth_start_in_the_top_bits);
    RUN(sixteen_bits_are_555_unless_masks_say_otherwise);
    RUN(thirty_two_bits_follow_their_masks);
    RUN(without_masks_the_fourth_byte_is_alpha_unless_it_is_always_zero);
    RUN(a_compressed_file_is_refused_with_the_cure);
    RUN(a_file_that_is_cut_before_the_end_of_its_last_row_is_refused);
    RUN(a_colour_profile_may_follow_and_a_cut_in_it_is_a_warning);
    RUN(data_to_spare_is_refused_from_a_row_up_and_is_a_warning_below);
    RUN(a_damaged_header_is_refused);
    RUN(a_size_past_the_limits_is_refused_from_the_header);
    RUN(a_file_is_compared_in_far_less_memory_than_its_pixels);
    return test_finish();
}
