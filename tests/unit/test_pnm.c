/* The reader of PBM, PGM, PPM and PAM. What each file means is worked out from netpbm's pages on
 * the four formats. */
#include "base/buffer.h"
#include "support/encoded.h"
#include "support/test.h"

#include <stdlib.h>

#define PNM(text) ((test_encoded){GOLDEN_PNM, text, sizeof(text) - 1})
#define COLORS(width, height, ...)                                                                 \
    test_frame_of_colors((const golden_color[]){__VA_ARGS__}, width, height)
#define WIDE_COLORS(width, height, ...)                                                            \
    test_frame_of_wide_colors((const uint64_t[]){__VA_ARGS__}, width, height)
#define BLACK 0x000000ff
#define WHITE 0xffffffff

static void in_a_pbm_one_is_black_and_each_raw_row_starts_a_byte(void) {
    const golden_frame wanted = COLORS(3, 2, BLACK, WHITE, BLACK, WHITE, WHITE, BLACK);
    test_encoded_is(PNM("P1\n3 2\n1 0 1\n0 0 1\n"), wanted, NULL);
    test_encoded_is(PNM("P1 3 2 101001"), wanted, NULL);
    test_encoded_is(PNM("P4\n3 2\n\xa0\x20"), wanted, NULL);
    test_encoded_is(PNM("P4\n3 2\n\xbf\x3f"), wanted, NULL);
    test_encoded_is(PNM("P4 9 1 \x01\x80"),
                    COLORS(9, 1, WHITE, WHITE, WHITE, WHITE, WHITE, WHITE, WHITE, BLACK, BLACK),
                    NULL);
}

static void pgm_and_ppm_are_read_plain_and_raw(void) {
    const golden_frame greys = COLORS(1, 3, BLACK, 0x808080ff, WHITE);
    const golden_frame colors = COLORS(2, 1, 0x010203ff, 0xfa000aff);
    test_encoded_is(PNM("P2\n1 3\n255\n0\n128\n255\n"), greys, NULL);
    test_encoded_is(PNM("P5\n1 3\n255\n\0\x80\xff"), greys, NULL);
    test_encoded_is(PNM("P3\n2 1\n255\n1 2 3 250 0 010\n"), colors, NULL);
    test_encoded_is(PNM("P6\n2 1\n255\n\1\2\3\xfa\0\n"), colors, NULL);
}

static void a_sample_is_its_share_of_the_maxval_to_the_nearest_level(void) {
    test_encoded_is(PNM("P2 3 1 15 0 7 15\n"), COLORS(3, 1, BLACK, 0x777777ff, WHITE), NULL);
    /* Of 255, 1% is 2.55, 50% is 127.5, and 99% is 252.45. */
    test_encoded_is(PNM("P6 1 1 100 \x01\x32\x63"), COLORS(1, 1, 0x0380fcff), NULL);
    test_encoded_is(PNM("P5 2 1 1 \0\1"), COLORS(2, 1, BLACK, WHITE), NULL);
}

static void above_a_maxval_of_255_a_sample_is_two_bytes_and_keeps_16_bits(void) {
    const golden_frame wanted = WIDE_COLORS(1, 1, 0x01020304fffeffff);
    test_encoded_is(PNM("P6 1 1 65535\n\1\2\3\4\xff\xfe"), wanted, NULL);
    test_encoded_is(PNM("P3 1 1 65535\n258 772 65534\n"), wanted, NULL);
    /* 65535 / 256 is 255.996, and 65535 * 512 / 1023 is 32799.53. */
    test_encoded_is(PNM("P5 1 1 256\n\0\1"), WIDE_COLORS(1, 1, 0x010001000100ffff), NULL);
    test_encoded_is(PNM("P5 1 1 1023\n\2\0"), WIDE_COLORS(1, 1, 0x802080208020ffff), NULL);
}

#define PAM(depth, maxval, type, samples)                                                          \
    PNM("P7\nWIDTH 2\nHEIGHT 1\nDEPTH " #depth "\nMAXVAL " #maxval "\n" type "ENDHDR\n" samples)

static void every_tuple_type_of_pam_is_read_and_there_one_is_white(void) {
    test_encoded_is(PAM(1, 1, "TUPLTYPE BLACKANDWHITE\n", "\0\1"), COLORS(2, 1, BLACK, WHITE),
                    NULL);
    test_encoded_is(PAM(2, 1, "TUPLTYPE BLACKANDWHITE_ALPHA\n", "\0\1\1\0"),
                    COLORS(2, 1, BLACK, 0xffffff00), NULL);
    test_encoded_is(PAM(1, 255, "TUPLTYPE GRAYSCALE\n", "\1\2"),
                    COLORS(2, 1, 0x010101ff, 0x020202ff), NULL);
    test_encoded_is(PAM(2, 255, "TUPLTYPE GRAYSCALE_ALPHA\n", "\1\2\3\4"),
                    COLORS(2, 1, 0x01010102, 0x03030304), NULL);
    test_encoded_is(PAM(3, 255, "TUPLTYPE RGB\n", "\1\2\3\4\5\6"),
                    COLORS(2, 1, 0x010203ff, 0x040506ff), NULL);
    test_encoded_is(PAM(4, 255, "TUPLTYPE RGB_ALPHA\n", "\1\2\3\4\5\6\7\0"),
                    COLORS(2, 1, 0x01020304, 0x05060700), NULL);
    test_encoded_is(PAM(2, 65535, "", "\1\2\3\4\5\6\7\0"),
                    WIDE_COLORS(2, 1, 0x0102010201020304, 0x0506050605060700), NULL);
    test_encoded_is(PNM("P7\n# a note\nMAXVAL 255\n\n  DEPTH\t1\nHEIGHT 1 \nWIDTH 1\nENDHDR\n\n"),
                    COLORS(1, 1, 0x0a0a0aff), NULL);
}

static void comments_and_any_white_space_may_stand_between_numbers(void) {
    const golden_frame wanted = COLORS(1, 1, 0x0102ffff);
    test_encoded_is(PNM("P3\n# Created by GIMP version 2.10.34 PNM plug-in\n1 1\n255\n1\n2\n255\n"),
                    wanted, NULL);
    test_encoded_is(PNM("P3#a\n1#b\r1\t\v\f255 # 7 7\n1 2 # c\n255\n\n# the end"), wanted, NULL);
    test_encoded_is(PNM("\xef\xbb\xbfP3\r\n1 1\r\n255\r\n1 2 255\r\n"), wanted, NULL);
    test_encoded_is(PNM("P3 1 1 255 1 2 255"), wanted, NULL);
    test_encoded_is(PNM("P6 1 1 255# a note\n\1\2\xff"), wanted, NULL);
    test_encoded_is(PNM("P6\r\n1 1\r\n255\r\n\1\2\xff"), wanted, NULL);
}

static void raw_samples_may_look_like_white_space_or_a_comment(void) {
    test_encoded_is(PNM("P6 1 1 255\n\n #"), COLORS(1, 1, 0x0a2023ff), NULL);
    test_encoded_is(PNM("P6 1 1 255 #\r\n"), COLORS(1, 1, 0x230d0aff), NULL);
}

static void a_file_that_is_cut_anywhere_is_refused(void) {
    const test_encoded files[] = {PNM("P1\n# c\n2 2\n1 0\n0 1"),
                                  PNM("P2\n2 1\n255\n10 255"),
                                  PNM("P3 1 1 65535 1 22 12345"),
                                  PNM("P4\n9 2\n\1\2\3\4"),
                                  PNM("P5\n2 2\n255\n\1\2\3\4"),
                                  PNM("P6\n1 1\n1000\n\1\2\3\4\1\2"),
                                  PAM(2, 255, "TUPLTYPE GRAYSCALE_ALPHA\n", "\1\2\3\4")};
    for (size_t i = 0; i < GOLDEN_COUNT(files); i++)
        test_encoded_needs(files[i], files[i].nbytes);
}

static void a_last_number_that_could_have_gone_on_needs_its_newline(void) {
    test_encoded_is_refused(PNM("P2 1 1 255 25"), GOLDEN_E_TRUNCATED, "end it with a newline");
    test_encoded_is_refused(PNM("P2 2 1 255 005 0"), GOLDEN_E_TRUNCATED, "newline");
    test_encoded_is(PNM("P2 1 1 255 25\n"), COLORS(1, 1, 0x191919ff), NULL);
    test_encoded_is(PNM("P2 1 1 255 26"), COLORS(1, 1, 0x1a1a1aff), NULL);
    test_encoded_is(PNM("P2 1 1 255 0"), COLORS(1, 1, BLACK), NULL);
}

static void a_header_that_the_formats_do_not_allow_is_refused(void) {
    test_encoded_is_refused(PNM("P5 0 1 255 "), GOLDEN_E_HEADER, "width or height is 0");
    test_encoded_is_refused(PNM("P5 1 1 0 \0"), GOLDEN_E_HEADER, "maxval is 0");
    test_encoded_is_refused(PNM("P5 1 1 65536 \0\0"), GOLDEN_E_HEADER, "maxval is 65536");
    test_encoded_is_refused(PNM("P5 -1 1 255 \0"), GOLDEN_E_SYNTAX,
                            "the width should stand at byte 3");
    test_encoded_is_refused(PNM("P5 1x1 255 \0"), GOLDEN_E_SYNTAX, "the width");
    test_encoded_is_refused(PNM("P5 1 4294967297 255 \0"), GOLDEN_E_SYNTAX, "the height");
    test_encoded_is_refused(PAM(4, 255, "TUPLTYPE CMYK\n", "12345678"), GOLDEN_E_HEADER, "CMYK");
    test_encoded_is_refused(PAM(4, 255, "TUPLTYPE RGB\n", "12345678"), GOLDEN_E_HEADER, "DEPTH 4");
    test_encoded_is_refused(PAM(5, 255, "", "1234567890"), GOLDEN_E_HEADER, "DEPTH 5");
    test_encoded_is_refused(PAM(1, 255, "WIDTH 1\n", "12"), GOLDEN_E_HEADER, "'WIDTH'");
    test_encoded_is_refused(PAM(1, 255, "GAMMA 2\n", "12"), GOLDEN_E_HEADER, "'GAMMA'");
}

static void a_sample_that_is_above_the_maxval_or_no_number_is_refused(void) {
    test_encoded_is_refused(PNM("P2 1 2 255 0 256\n"), GOLDEN_E_SYNTAX, "row 1 has the sample 256");
    test_encoded_is_refused(PNM("P5 1 1 15 \x10"), GOLDEN_E_SYNTAX, "above the maxval of 15");
    test_encoded_is_refused(PNM("P1 1 1 2\n"), GOLDEN_E_SYNTAX, "the sample 2");
    test_encoded_is_refused(PNM("P2 1 1 255 -3\n"), GOLDEN_E_SYNTAX, "a sample should stand");
    test_encoded_is_refused(PNM("P2 1 1 255 0.5\n"), GOLDEN_E_SYNTAX, "a whole number");
    test_encoded_is_refused(PNM("P2 1 1 255 nan\n"), GOLDEN_E_SYNTAX, "at byte 11");
}

static void data_to_spare_is_refused_from_a_row_up_and_is_a_warning_below(void) {
    test_encoded_is(PNM("P6 1 1 255 \1\2\3\n"), COLORS(1, 1, 0x010203ff), "ignored 1 byte after");
    test_encoded_is_refused(PNM("P6 1 1 255 \1\2\3\4\5\6"), GOLDEN_E_TOO_MUCH_DATA, "1x1 pixels");
    test_encoded_is(PNM("P5 1 1 255 \0\r\n"), COLORS(1, 1, 0x000000ff), "ignored 2 bytes after");
    test_encoded_is_refused(PNM("P5 1 1 255 \0     "), GOLDEN_E_TOO_MUCH_DATA, "1x1 pixels");
    test_encoded_is_refused(PNM("P3 1 1 255 1 2 3 4\n"), GOLDEN_E_TOO_MUCH_DATA, "too much data");
    test_encoded_is_refused(PNM("P5 1 1 255 \1P5 1 1 255 \2"), GOLDEN_E_SECOND_PNG, "second");
    test_encoded_is_refused(PNM("P6\r\n1 1\r\n255\r\n\1\r\n\3"), GOLDEN_E_LINE_ENDINGS, "binary");
}

static void a_size_past_the_limits_is_refused_from_the_header(void) {
    test_encoded_is_refused(PNM("P4 1000001 1 "), GOLDEN_E_LIMIT, "1,000,000 pixels a side");
    test_encoded_is_refused(PNM("P6 16385 16384 255 "), GOLDEN_E_LIMIT, "--pixel-limit 268451840");
    test_encoded_is_refused(PNM("P6 16384 16384 255 "), GOLDEN_E_TRUNCATED, "truncated");
}

static void another_kind_of_file_is_named_for_what_it_is(void) {
    test_encoded_is_refused(PNM("BM\0\0\0\0"), GOLDEN_E_NOT_PNG, "is a BMP image");
    test_encoded_is_refused(PNM("PF\n1 1\n-1.0\n"), GOLDEN_E_NOT_PNG, "not a PBM, PGM, PPM or PAM");
    test_encoded_is_refused(PNM("version https://git-lfs.github.com/spec/v1\n"),
                            GOLDEN_E_LFS_POINTER, "git lfs pull");
    test_encoded_is_refused((test_encoded){GOLDEN_PNG, "P6 1 1 255 abc", 14}, GOLDEN_E_NOT_PNG,
                            "ends in .ppm");
}

static void a_file_or_a_stream_is_compared_in_far_less_memory_than_its_pixels(void) {
    const uint32_t width = 500, height = 8000;
    const size_t nbytes = (size_t)3 * width * height;
    uint8_t *pixels = test_allocate(nbytes);
    uint64_t random = 1;
    for (size_t i = 0; i < nbytes; i += 97)
        pixels[i] = (uint8_t)test_random(&random);
    golden_buffer file = {0};
    golden_buffer_puts(&file, "P6 500 8000 255\n");
    golden_buffer_append(&file, pixels, nbytes);
    const golden_frame frame = {
        .pixels = pixels, .width = width, .height = height, .format = GOLDEN_RGB};
    for (int from_stream = 0; from_stream < 2; from_stream++)
        CHECK(test_encoded_cost((test_encoded){GOLDEN_PNM, file.data, file.nbytes}, from_stream,
                                frame) < nbytes / 4);
    golden_buffer_free(&file);
    free(pixels);
}

int main(void) {
    RUN(in_a_pbm_one_is_black_and_each_raw_row_starts_a_byte);
    RUN(pgm_and_ppm_are_read_plain_and_raw);
    RUN(a_sample_is_its_share_of_the_maxval_to_the_nearest_level);
    RUN(above_a_maxval_of_255_a_sample_is_two_bytes_and_keeps_16_bits);
    RUN(every_tuple_type_of_pam_is_read_and_there_one_is_white);
    RUN(comments_and_any_white_space_may_stand_between_numbers);
    RUN(raw_samples_may_look_like_white_space_or_a_comment);
    RUN(a_file_that_is_cut_anywhere_is_refused);
    RUN(a_last_number_that_could_have_gone_on_needs_its_newline);
    RUN(a_header_that_the_formats_do_not_allow_is_refused);
    RUN(a_sample_that_is_above_the_maxval_or_no_number_is_refused);
    RUN(data_to_spare_is_refused_from_a_row_up_and_is_a_warning_below);
    RUN(a_size_past_the_limits_is_refused_from_the_header);
    RUN(another_kind_of_file_is_named_for_what_it_is);
    RUN(a_file_or_a_stream_is_compared_in_far_less_memory_than_its_pixels);
    return test_finish();
}
