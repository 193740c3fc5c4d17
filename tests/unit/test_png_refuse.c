/* The files that the reader refuses, and what it says of each. */
#include "base/bytes.h"
#include "support/deflate_builder.h"
#include "support/inputs.h"
#include "support/routes.h"
#include "support/test.h"

#include <stdio.h>

enum {
    WIDTH_AT = 16,
    HEIGHT_AT = 20,
    DEPTH_AT = 24,
    COLOR_AT = 25
};

static test_png rgb(void) {
    return test_png_noise(9, 7, GOLDEN_PNG_RGB, 8);
}

static test_png indexed(void) {
    test_png png = test_png_noise(9, 7, GOLDEN_PNG_PALETTE, 2);
    png.trns_nbytes = 2;
    return png;
}

static golden_buffer bytes(const char *data, size_t nbytes) {
    golden_buffer file = {0};
    golden_buffer_append(&file, data, nbytes);
    return file;
}

/* Releases the rows. */
static golden_buffer wrap_rows(const test_png *png, golden_buffer *rows) {
    golden_buffer stream = test_png_deflate(png, rows);
    const golden_buffer file = test_png_wrap(png, &stream);
    golden_buffer_free(&stream);
    golden_buffer_free(rows);
    return file;
}

static void a_bad_crc_on_a_chunk_that_may_matter_is_refused(void) {
    static const char types[][5] = {"IHDR", "PLTE", "tRNS", "IDAT", "prVt", "acTL"};
    test_png png = indexed();
    for (size_t i = 0; i < 2 * GOLDEN_COUNT(types); i++) {
        const char *type = types[i / 2];
        png.info.interlaced = i % 2;
        golden_buffer file = i < 8 ? test_png_encode(&png)
                                   : test_png_with(&png, i % 2 ? "IEND" : "IDAT", type, "data", 4);
        test_png_spoil_crc(&file, type);
        test_refuses(type, &png, file, GOLDEN_E_CRC, type);
    }
    png.info.interlaced = false;
    /* Beyond the end of the stream, and beyond what inflate would read ahead. */
    static const uint8_t spare[150000];
    for (size_t nbytes = 0; nbytes <= sizeof spare; nbytes += sizeof spare) {
        golden_buffer file = test_png_with(&png, "IEND", "IDAT", spare, nbytes);
        file.data[test_png_find(&file, "IEND") - 1] ^= 1;
        test_refuses("spare IDAT", &png, file, GOLDEN_E_CRC, "IDAT");
    }
    test_png_free(&png);
}

static void a_harmless_chunk_whose_damaged_length_swallows_trns_is_refused(void) {
    test_png png = indexed();
    golden_buffer file = test_png_with(&png, "tRNS", "tEXt", "a\0b", 3);
    file.data[test_png_find(&file, "tEXt") + 3] += 12 + 2;
    test_refuses("swallowed", &png, file, GOLDEN_E_CRC, "tEXt");
    test_png_free(&png);
}

static void damage_within_the_image_data_is_blamed_on_its_crc(void) {
    test_png png = test_png_noise(300, 130, GOLDEN_PNG_RGBA, 8);
    golden_buffer file = test_png_encode(&png);
    file.data[test_png_find(&file, "IDAT") + 8 + 3] ^= 1;
    test_refuses("a stored block's length", &png, file, GOLDEN_E_CRC, "IDAT");
    test_png_free(&png);
}

static void a_bad_adler_is_refused(void) {
    test_png png = rgb();
    for (size_t i = 0; i < 8; i++) {
        png.info.interlaced = i & 1;
        png.compressed = i & 2;
        png.idat_nbytes = i & 4 ? 1 : 0;
        golden_buffer rows = test_png_rows(&png), stream = test_png_deflate(&png, &rows);
        stream.data[stream.nbytes - 1 - i / 2] ^= 0x10;
        test_refuses("Adler-32", &png, test_png_wrap(&png, &stream), GOLDEN_E_ADLER, "Adler-32");
        golden_buffer_free(&rows);
        golden_buffer_free(&stream);
    }
    test_png_free(&png);
}

static void too_little_or_too_much_image_data_is_refused(void) {
    static const int changes[] = {-1, -28, -196, 1, 28, 70000};
    test_png png = rgb();
    for (size_t i = 0; i < 2 * GOLDEN_COUNT(changes); i++) {
        const int change = changes[i / 2];
        png.info.interlaced = i % 2;
        png.compressed = i % 3 == 1;
        golden_buffer rows = test_png_rows(&png);
        for (int n = 0; n < change; n++)
            golden_buffer_putc(&rows, 0);
        if (change < 0)
            golden_buffer_resize(&rows, rows.nbytes - (size_t)-change);
        test_refuses("amount", &png, wrap_rows(&png, &rows),
                     change < 0 ? GOLDEN_E_TOO_LITTLE_DATA : GOLDEN_E_TOO_MUCH_DATA,
                     change < 0 ? "too little" : "too much");
    }
    golden_buffer file = test_png_encode(&png);
    test_png_remove(&file, "IDAT");
    test_refuses("no IDAT", &png, file, GOLDEN_E_TOO_LITTLE_DATA, "no image data");
    test_png_free(&png);
}

static void a_stream_that_stops_short_of_its_adler_is_refused(void) {
    test_png png = rgb();
    golden_buffer rows = test_png_rows(&png), stream = test_png_deflate(&png, &rows);
    for (int cut = 1; cut <= 5; cut++) {
        golden_buffer_resize(&stream, stream.nbytes - 1);
        test_refuses("cut stream", &png, test_png_wrap(&png, &stream), GOLDEN_E_TOO_LITTLE_DATA,
                     "truncated");
    }
    golden_buffer_free(&rows);
    golden_buffer_free(&stream);
    test_png_free(&png);
}

static void chunks_that_are_unknown_and_critical_or_out_of_place_are_refused(void) {
    test_png png = rgb();
    test_refuses("early", &png, test_png_with(&png, "IDAT", "NEWc", "", 0), GOLDEN_E_UNKNOWN_CHUNK,
                 "NEWc");
    test_refuses("late", &png, test_png_with(&png, "IEND", "ZOOM", "x", 1), GOLDEN_E_UNKNOWN_CHUNK,
                 "ZOOM");
    test_refuses("digit", &png, test_png_with(&png, "IDAT", "te1t", "", 0), GOLDEN_E_CHUNK,
                 "no valid chunk");
    test_refuses("IHDR again", &png, test_png_with(&png, "IEND", "IHDR", "", 0), GOLDEN_E_CHUNK,
                 "second IHDR");
    test_refuses("IHDR late", &png, test_png_with(&png, "IHDR", "tEXt", "thirteen\0long", 13),
                 GOLDEN_E_HEADER, "IHDR");
    golden_buffer file = test_png_encode(&png);
    file.data[test_png_find(&file, "IDAT")] = 0x80;
    test_refuses("length of 2^31", &png, file, GOLDEN_E_CHUNK, "no valid chunk");
    png.idat_nbytes = 100;
    file = test_png_encode(&png);
    file.data[test_png_find(&file, "IDAT") + 112 + 4] = 'i';
    test_png_repair_crcs(&file);
    test_refuses("amid the stream", &png, file, GOLDEN_E_CHUNK, "amid");
    test_png_free(&png);
}

static void a_header_that_png_does_not_allow_is_refused(void) {
    static const struct {
        uint8_t at, value;
    } edits[] = {{WIDTH_AT + 3, 0}, {HEIGHT_AT + 3, 0}, {26, 1}, {27, 1}, {28, 2}, {11, 12}};
    test_png png = rgb();
    for (size_t i = 0; i < GOLDEN_COUNT(edits); i++) {
        golden_buffer file = test_png_encode(&png);
        file.data[edits[i].at] = edits[i].value;
        test_png_repair_crcs(&file);
        test_refuses("header", &png, file, GOLDEN_E_HEADER, "");
    }
    golden_buffer file = test_png_encode(&png);
    for (unsigned i = 0; i < 9 * 34; i++) {
        bool legal = false;
        for (size_t n = 0; n < TEST_PNG_NFORMATS; n++)
            legal |= test_png_formats[n].color == i % 9 && test_png_formats[n].depth == i / 9;
        file.data[COLOR_AT] = (uint8_t)(i % 9);
        file.data[DEPTH_AT] = (uint8_t)(i / 9);
        test_png_repair_crcs(&file);
        golden_result result;
        golden_compare(test_png_input(&file), test_png_input(&file), NULL, &result);
        test_context("colour type %u, depth %u", i % 9, i / 9);
        CHECK_EQ(result.error.status == GOLDEN_E_HEADER, !legal);
    }
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void a_bad_filter_byte_is_refused_on_any_row(void) {
    test_png png = rgb();
    for (size_t i = 0; i < 8; i++) {
        png.info.interlaced = i == 7;
        golden_buffer rows = test_png_rows(&png);
        rows.data[rows.nbytes - (1 + i % 7) * 28] = i % 2 ? 5 : 0x80;
        test_refuses("filter", &png, wrap_rows(&png, &rows), GOLDEN_E_FILTER, "filter byte");
    }
    test_png_free(&png);
}

static void a_bad_zlib_header_block_tree_or_distance_is_refused(void) {
    static const golden_status faults[] = {GOLDEN_E_ZLIB, GOLDEN_E_BLOCK, GOLDEN_E_TREE,
                                           GOLDEN_E_DISTANCE};
    test_png png = test_png_new(9, 7, GOLDEN_PNG_GREY, 8);
    for (size_t i = 0; i < GOLDEN_COUNT(faults); i++) {
        test_deflate deflate = test_deflate_begin();
        deflate.stream.data[1] ^= faults[i] == GOLDEN_E_ZLIB;
        if (faults[i] == GOLDEN_E_BLOCK)
            test_put_bits(&deflate, 6, 3);
        if (faults[i] == GOLDEN_E_TREE) {
            deflate.litlen = (test_tree){.nsymbols = 257, .lengths = {1, 1, [256] = 1}};
            deflate.distance = (test_tree){.nsymbols = 1};
            test_put_dynamic(&deflate, false);
        }
        test_put_fixed(&deflate, true);
        test_put_literal(&deflate, 0);
        test_put_match(&deflate, 69, faults[i] == GOLDEN_E_DISTANCE ? 2 : 1);
        test_put_end(&deflate);
        test_deflate_end(&deflate);
        test_refuses(golden_status_code(faults[i]), &png, test_png_wrap(&png, &deflate.stream),
                     faults[i], "");
        test_deflate_free(&deflate);
    }
    test_png_free(&png);
}

static void a_missing_malformed_or_misplaced_palette_is_refused(void) {
    static const uint8_t colors[771];
    static const size_t lengths[] = {0, 13, 771};
    test_png png = test_png_noise(9, 7, GOLDEN_PNG_PALETTE, 2), bare = png;
    bare.ncolors = 0;
    test_refuses("none", &png, test_png_encode(&bare), GOLDEN_E_PALETTE, "no palette");
    for (size_t i = 0; i < GOLDEN_COUNT(lengths); i++)
        test_refuses("length", &png, test_png_with(&bare, "IDAT", "PLTE", colors, lengths[i]),
                     GOLDEN_E_PALETTE, "1 to 256");
    test_refuses("twice", &png, test_png_with(&png, "IDAT", "PLTE", colors, 12), GOLDEN_E_PALETTE,
                 "second");
    test_refuses("late", &png, test_png_with(&png, "IEND", "PLTE", colors, 12), GOLDEN_E_PALETTE,
                 "after");
    test_png_free(&png);
}

static void a_damaged_or_misplaced_trns_is_refused(void) {
    static const uint8_t zeros[300];
    static const struct {
        golden_png_color color;
        bool has_one;
        char before[5];
        size_t nbytes;
        const char *cause;
    } cases[] = {{GOLDEN_PNG_PALETTE, false, "PLTE", 1, "before the palette"},
                 {GOLDEN_PNG_PALETTE, false, "IDAT", 257, "longer"},
                 {GOLDEN_PNG_PALETTE, false, "IEND", 1, "after the image data"},
                 {GOLDEN_PNG_PALETTE, true, "IDAT", 1, "repeated"},
                 {GOLDEN_PNG_GREY, false, "IDAT", 1, "length"},
                 {GOLDEN_PNG_GREY, false, "IDAT", 6, "length"},
                 {GOLDEN_PNG_RGB, false, "IDAT", 2, "length"},
                 {GOLDEN_PNG_RGB, true, "IDAT", 6, "repeated"},
                 {GOLDEN_PNG_RGB, false, "IEND", 6, "after the image data"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_png png = test_png_noise(9, 7, cases[i].color, 8);
        png.trns_nbytes = cases[i].has_one ? 6 : 0;
        test_refuses(cases[i].cause, &png,
                     test_png_with(&png, cases[i].before, "tRNS", zeros, cases[i].nbytes),
                     GOLDEN_E_TRANSPARENCY, cases[i].cause);
        test_png_free(&png);
    }
    test_png png = rgb();
    test_png_set_key(&png, 0, 0);
    test_refuses("before a suggested palette", &png, test_png_with(&png, "IDAT", "PLTE", zeros, 3),
                 GOLDEN_E_TRANSPARENCY, "before the palette");
    test_png_free(&png);
}

static void a_second_png_after_the_first_is_refused(void) {
    /* Straight after IEND, after a newline, across the end of a 32 KiB read, and in place of IEND.
     */
    static const size_t starts[] = {0, 0, 32765, 0};
    test_png png = rgb();
    golden_buffer second = test_png_encode(&png);
    for (size_t i = 0; i < GOLDEN_COUNT(starts); i++) {
        golden_buffer file = test_png_encode(&png);
        while (file.nbytes < starts[i] || (i == 1 && file.nbytes == second.nbytes))
            golden_buffer_putc(&file, '\n');
        if (i == 3)
            test_png_remove(&file, "IEND");
        golden_buffer_append(&file, second.data, second.nbytes);
        test_refuses("second", &png, file, GOLDEN_E_SECOND_PNG, "stale");
    }
    golden_buffer_free(&second);
    test_png_free(&png);
}

static void an_animation_is_refused_and_names_the_flag(void) {
    test_png png = rgb();
    for (int late = 0; late < 2; late++)
        test_refuses("APNG", &png,
                     test_png_with(&png, late ? "IEND" : "IDAT", "acTL", "\0\0\0\2\0\0\0\0", 8),
                     GOLDEN_E_ANIMATED, "--first-frame");
    test_png_free(&png);
}

static void a_file_that_is_no_png_is_named_for_what_it_is(void) {
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *data;
        size_t nbytes;
        golden_status status;
        const char *cause;
    } cases[] = {
        {BYTES(""), GOLDEN_E_EMPTY, "empty"},
        {BYTES("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n"),
         GOLDEN_E_LFS_POINTER, "git lfs pull"},
        {BYTES("\211PNG\n\032\n\0\0\0\rIHDR"), GOLDEN_E_LINE_ENDINGS, ".gitattributes"},
        {BYTES("\211PNG\r\r\n\032\r\n\0\0\0\rIHDR"), GOLDEN_E_LINE_ENDINGS, ".gitattributes"},
        {BYTES("\211PNG\r\n\032\r\n\0\0\0\rIHDR"), GOLDEN_E_LINE_ENDINGS, ".gitattributes"},
        {BYTES("\xff\xd8\xff\xe0\0\x10JFIF"), GOLDEN_E_NOT_PNG, "JPEG"},
        {BYTES("GIF89a\1\0\1\0"), GOLDEN_E_NOT_PNG, "GIF"},
        {BYTES("RIFF\x24\0\0\0WEBPVP8 "), GOLDEN_E_NOT_PNG, "WebP"},
        {BYTES("BM\x3a\0\0\0\0\0\0\0\x36\0"), GOLDEN_E_NOT_PNG, "BMP"},
        {BYTES("\n\n<!DOCTYPE HTML>\n<title>404</title>"), GOLDEN_E_NOT_PNG, "HTML"},
        {BYTES("<?xml version='1.0'?><svg/>"), GOLDEN_E_NOT_PNG, "SVG"},
        {BYTES("iVBORw0KGgoAAAANSUhEUgAA"), GOLDEN_E_NOT_PNG, "base64"},
        {BYTES("data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAA"), GOLDEN_E_NOT_PNG, "base64"},
        {BYTES("\xef\xbf\xbdPNG\r\n\032\n"), GOLDEN_E_NOT_PNG, "binary mode"},
        {BYTES("Segmentation fault\n"), GOLDEN_E_NOT_PNG, "signature"},
        {BYTES("x"), GOLDEN_E_NOT_PNG, "signature"}};
    test_png png = rgb();
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++)
        test_refuses(cases[i].cause, &png, bytes(cases[i].data, cases[i].nbytes), cases[i].status,
                     cases[i].cause);
    test_refuses("CgBI", &png, test_png_with(&png, "IHDR", "CgBI", "\x50\0\x20\6", 4),
                 GOLDEN_E_CGBI, "Xcode");
    test_png_free(&png);
}

static void a_truncated_file_is_called_truncated(void) {
    test_png png = rgb();
    golden_buffer whole = test_png_with(&png, "IEND", "tEXt", "a\0b", 3);
    const size_t text = test_png_find(&whole, "tEXt");
    const size_t ends[] = {5, 8, 20, 33, 37, 41, 100, text - 8, text - 4, text - 1};
    for (size_t i = 0; i < GOLDEN_COUNT(ends); i++)
        test_refuses("truncated", &png, bytes(golden_buffer_text(&whole), ends[i]),
                     GOLDEN_E_TRUNCATED, "truncated");
    static const char matter[][5] = {"tRNS", "acTL", "ZOOM", "tEXt"};
    for (size_t i = 0; i < GOLDEN_COUNT(matter); i++) {
        golden_buffer cut = test_png_with(&png, "IEND", matter[i], i < 3 ? "abcdef" : "aIDATb", 6);
        golden_buffer_resize(&cut, cut.nbytes - 14);
        test_refuses(matter[i], &png, cut, GOLDEN_E_TRUNCATED, matter[i]);
    }
    png.idat_nbytes = 100;
    golden_buffer file = test_png_encode(&png);
    golden_buffer_resize(&file, test_png_find(&file, "IDAT") + 112);
    test_refuses("between two IDATs", &png, file, GOLDEN_E_TRUNCATED, "truncated");
    golden_buffer_free(&whole);
    test_png_free(&png);
}

static void a_size_past_the_limits_is_refused_from_the_header(void) {
    static const struct {
        uint32_t width, height;
        const char *cause;
    } cases[] = {{1000001, 1, "a side"},
                 {1, 1000001, "a side"},
                 {0xffffffff, 0xffffffff, "a side"},
                 {16384, 16385, "--pixel-limit"},
                 {65536, 65536, "--pixel-limit"}};
    test_png png = rgb();
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        golden_buffer file = test_png_encode(&png);
        golden_store_be32(file.data + WIDTH_AT, cases[i].width);
        golden_store_be32(file.data + HEIGHT_AT, cases[i].height);
        test_png_repair_crcs(&file);
        test_refuses("size", &png, file, GOLDEN_E_LIMIT, cases[i].cause);
    }
    golden_buffer file = test_png_encode(&png);
    const golden_input input = test_png_input(&file);
    CHECK(golden_compare(input, input, &(golden_options){.pixel_limit = 9 * 7}, NULL));
    CHECK(!golden_compare(input, input, &(golden_options){.pixel_limit = 9 * 7 - 1}, NULL));
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void a_missing_file_a_folder_and_an_input_of_nothing_are_errors(void) {
    const test_path gone = test_temporary_file("", 0);
    remove(gone.text);
    const struct {
        golden_input input;
        golden_status status;
        const char *name;
    } cases[] = {{golden_from_file(gone.text), GOLDEN_E_MISSING, gone.text},
                 {golden_from_file("."), GOLDEN_E_FOLDER, ".: is a folder"},
                 {golden_from_file(NULL), GOLDEN_E_ARGUMENT, "nothing to read"},
                 {golden_from_memory(NULL, 100), GOLDEN_E_ARGUMENT, "(memory)"},
                 {golden_from_stream(NULL, NULL), GOLDEN_E_ARGUMENT, "(stream)"},
                 {{0}, GOLDEN_E_ARGUMENT, "nothing to read"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        golden_result result;
        test_context("case %zu", i);
        CHECK(!golden_compare(cases[i].input, cases[i].input, NULL, &result));
        CHECK_EQ(result.error.status, cases[i].status);
        CHECK_HAS(result.error.message, cases[i].name);
    }
}

static void a_read_that_fails_is_never_taken_for_the_end_of_the_file(void) {
    test_png png = test_png_noise(30, 7, GOLDEN_PNG_RGB, 8);
    golden_buffer whole = test_png_with(&png, "IEND", "tEXt", "a\0b", 3), part = whole;
    for (part.nbytes = 0; part.nbytes <= whole.nbytes; part.nbytes++) {
        test_stream stream = {.file = &part, .piece_nbytes = 50, .fails = true};
        golden_result result;
        test_context("after %zu bytes", part.nbytes);
        CHECK(!golden_compare(test_png_input(&whole), test_stream_input(&stream), NULL, &result));
        CHECK_EQ(result.error.status, GOLDEN_E_READ);
        CHECK_HAS(result.error.message, "(stream)");
    }
    golden_buffer_free(&whole);
    test_png_free(&png);
}

int main(void) {
    RUN(a_bad_crc_on_a_chunk_that_may_matter_is_refused);
    RUN(a_harmless_chunk_whose_damaged_length_swallows_trns_is_refused);
    RUN(damage_within_the_image_data_is_blamed_on_its_crc);
    RUN(a_bad_adler_is_refused);
    RUN(too_little_or_too_much_image_data_is_refused);
    RUN(a_stream_that_stops_short_of_its_adler_is_refused);
    RUN(chunks_that_are_unknown_and_critical_or_out_of_place_are_refused);
    RUN(a_header_that_png_does_not_allow_is_refused);
    RUN(a_bad_filter_byte_is_refused_on_any_row);
    RUN(a_bad_zlib_header_block_tree_or_distance_is_refused);
    RUN(a_missing_malformed_or_misplaced_palette_is_refused);
    RUN(a_damaged_or_misplaced_trns_is_refused);
    RUN(a_second_png_after_the_first_is_refused);
    RUN(an_animation_is_refused_and_names_the_flag);
    RUN(a_file_that_is_no_png_is_named_for_what_it_is);
    RUN(a_truncated_file_is_called_truncated);
    RUN(a_size_past_the_limits_is_refused_from_the_header);
    RUN(a_missing_file_a_folder_and_an_input_of_nothing_are_errors);
    RUN(a_read_that_fails_is_never_taken_for_the_end_of_the_file);
    return test_finish();
}
