/* The PNG files that the reader accepts, and those that it accepts with a warning. */
#include "support/deflate_builder.h"
#include "support/routes.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static test_png rgb(void) {
    return test_png_noise(9, 7, GOLDEN_PNG_RGB, 8);
}

static void every_colour_type_and_depth_is_read_plain_and_interlaced(void) {
    for (unsigned i = 0; i < 2 * TEST_PNG_NFORMATS; i++) {
        test_png png =
            test_png_noise(13, 11, test_png_formats[i / 2].color, test_png_formats[i / 2].depth);
        png.info.interlaced = i % 2;
        char what[40];
        snprintf(what, sizeof what, "format %u, interlace %u", i / 2, i % 2);
        test_accepts(what, &png, test_png_encode(&png), NULL);
        test_png_free(&png);
    }
}

static void an_interlaced_picture_may_be_too_small_for_some_passes(void) {
    for (uint32_t i = 0; i < 81 * TEST_PNG_NFORMATS; i++) {
        const struct test_png_format format = test_png_formats[i / 81];
        test_png png = test_png_noise(1 + i % 9, 1 + i / 9 % 9, format.color, format.depth);
        golden_buffer plain = test_png_encode(&png);
        png.info.interlaced = true;
        golden_buffer interlaced = test_png_encode(&png);
        test_context("case %u", (unsigned)i);
        CHECK(golden_compare(test_png_input(&plain), test_png_input(&interlaced),
                             &(golden_options){0}, NULL));
        golden_buffer_free(&plain);
        golden_buffer_free(&interlaced);
        test_png_free(&png);
    }
}

static void image_data_may_be_split_anywhere_and_into_empty_chunks(void) {
    test_png png = rgb();
    for (png.idat_nbytes = 1; png.idat_nbytes < 6; png.idat_nbytes += 2)
        test_accepts("split", &png, test_png_encode(&png), NULL);
    test_accepts("empty first", &png, test_png_with(&png, "IDAT", "IDAT", "", 0), NULL);
    test_accepts("empty last", &png, test_png_with(&png, "IEND", "IDAT", "", 0), NULL);
    golden_buffer file = test_png_with(&png, "IEND", "tEXt", "a\0b", 3);
    test_png_insert(&file, "IEND", "IDAT", "", 0);
    test_accepts("empty, after text", &png, file, NULL);
    test_png_free(&png);
}

static void any_legal_window_and_spare_bytes_after_the_stream_are_accepted(void) {
    test_png png = rgb();
    golden_buffer rows = test_png_rows(&png), stream = test_png_deflate(&png, &rows);
    for (unsigned window = 0; window < 8; window++) {
        stream.data[0] = (uint8_t)(window << 4 | 8);
        stream.data[1] = (uint8_t)((31 - stream.data[0] * 256 % 31) % 31);
        test_accepts("window", &png, test_png_wrap(&png, &stream), NULL);
    }
    golden_buffer_puts(&stream, "spare");
    test_accepts("spare bytes", &png, test_png_wrap(&png, &stream), NULL);
    test_accepts("spare chunk", &png, test_png_with(&png, "IEND", "IDAT", "spare", 5), NULL);
    golden_buffer_free(&rows);
    golden_buffer_free(&stream);
    test_png_free(&png);
}

static void every_kind_of_block_and_a_tree_of_one_distance_or_none_is_accepted(void) {
    test_png png = test_png_new(9, 7, GOLDEN_PNG_GREY, 8);
    for (unsigned ndistances = 0; ndistances < 2; ndistances++) {
        test_deflate deflate = test_deflate_begin();
        test_put_stored(&deflate, false, (uint8_t[30]){0}, 30);
        test_put_fixed(&deflate, false);
        test_put_match(&deflate, 30, 7);
        test_put_end(&deflate);
        deflate.litlen = (test_tree){.nsymbols = 265, .lengths = {[0] = 1, [256] = 2, [264] = 2}};
        deflate.distance = (test_tree){.nsymbols = 1, .lengths = {(uint8_t)ndistances}};
        test_put_dynamic(&deflate, true);
        if (ndistances)
            test_put_match(&deflate, 10, 1);
        while (deflate.plain.nbytes < 70)
            test_put_literal(&deflate, 0);
        test_put_end(&deflate);
        test_deflate_end(&deflate);
        test_accepts("blocks", &png, test_png_wrap(&png, &deflate.stream), NULL);
        test_deflate_free(&deflate);
    }
    test_png_free(&png);
}

static void a_match_may_reach_a_whole_window_back_across_bands(void) {
    enum {
        STRIDE = 256,
        NROWS = 300,
        WINDOW = 32768
    };
    test_png png = test_png_noise(STRIDE - 1, NROWS, GOLDEN_PNG_GREY, 8);
    golden_buffer rows = test_png_rows(&png);
    test_deflate deflate = test_deflate_begin();
    test_put_stored(&deflate, false, rows.data, WINDOW);
    test_put_fixed(&deflate, true);
    for (size_t left = STRIDE * NROWS - WINDOW; left > 0; left -= GOLDEN_MIN(left, 258))
        test_put_match(&deflate, (unsigned)GOLDEN_MIN(left, 258), WINDOW);
    test_put_end(&deflate);
    test_deflate_end(&deflate);
    test_png_adopt_rows(&png, &deflate.plain);
    test_accepts("far matches", &png, test_png_wrap(&png, &deflate.stream), NULL);
    test_deflate_free(&deflate);
    golden_buffer_free(&rows);
    test_png_free(&png);
}

static void a_short_trns_leaves_the_other_colours_opaque(void) {
    test_png png = test_png_noise(9, 7, GOLDEN_PNG_PALETTE, 2);
    test_accepts("empty tRNS", &png, test_png_with(&png, "IDAT", "tRNS", "", 0), NULL);
    memcpy(png.trns, "\0\x80\xfe\1", 4);
    for (png.trns_nbytes = 1; png.trns_nbytes <= 4; png.trns_nbytes++)
        test_accepts("short tRNS", &png, test_png_encode(&png), NULL);
    test_png_free(&png);
}

static void a_colour_key_is_matched_at_the_depth_of_the_file(void) {
    for (size_t i = 0; test_png_formats[i].color != GOLDEN_PNG_PALETTE; i++) {
        test_png png = test_png_noise(9, 7, test_png_formats[i].color, test_png_formats[i].depth);
        test_png_set_key(&png, 0, 0);
        /* Its neighbours miss the key by the lowest bit of one channel. */
        for (unsigned channel = 0; channel < png.nchannels; channel++) {
            memcpy(test_png_pixel(&png, 1 + channel, 0), png.samples,
                   png.nchannels * sizeof *png.samples);
            test_png_pixel(&png, 1 + channel, 0)[channel] ^= 1;
        }
        test_accepts("key", &png, test_png_encode(&png), NULL);
        /* Bits above the depth are not part of the key. */
        test_png stray = png;
        stray.trns[0] |= png.info.depth < 16 ? 0x40 : 0;
        test_accepts("key with high bits", &png, test_png_encode(&stray), NULL);
        test_png_free(&png);
    }
}

static void padding_bits_are_neither_pixels_nor_indices(void) {
    test_png png = test_png_new(3, 2, GOLDEN_PNG_PALETTE, 2);
    png.ncolors = 1;
    golden_buffer rows = test_png_rows(&png);
    rows.data[1] = rows.data[3] = 3;
    golden_buffer stream = test_png_deflate(&png, &rows);
    test_accepts("padding", &png, test_png_wrap(&png, &stream), NULL);
    golden_buffer_free(&rows);
    golden_buffer_free(&stream);
    test_png_free(&png);
}

static void metadata_changes_no_pixel_however_odd_it_is(void) {
    static const char types[][5] = {"prVt", "tEXt", "zTXt", "iTXt", "iCCP", "gAMA", "cHRM",
                                    "sRGB", "cICP", "bKGD", "sBIT", "eXIf", "pHYs", "fcTL"};
    test_png png = rgb();
    golden_buffer file = test_png_encode(&png);
    for (size_t i = 0; i < GOLDEN_COUNT(types); i++) {
        test_png_insert(&file, "IDAT", types[i], "x\0\0\x78\x9c\xff IDAT tRNS", 16);
        test_png_insert(&file, "IDAT", types[i], "", 0);
        test_png_insert(&file, "IEND", types[i], "\0\0\xb1\x8f", 4);
    }
    test_accepts("metadata", &png, file, NULL);
    static const uint8_t large[70000];
    test_accepts("large metadata", &png, test_png_with(&png, "IDAT", "iCCP", large, sizeof large),
                 NULL);
    test_accepts("suggested palette", &png, test_png_with(&png, "IDAT", "PLTE", "abc", 3), NULL);
    test_png_free(&png);
}

static void bytes_after_iend_are_a_warning(void) {
    test_png png = rgb();
    golden_buffer file = test_png_encode(&png);
    golden_buffer_putc(&file, '\n');
    test_accepts("newline", &png, file, "1 byte after IEND");
    file = test_png_encode(&png);
    golden_buffer_printf(&file, "%40000s", "\211PNG\r\n\032");
    test_accepts("padding", &png, file, "40,000 bytes after IEND");
    test_png_free(&png);
}

static void a_missing_or_cut_iend_is_a_warning(void) {
    test_png png = rgb();
    for (size_t cut = 1; cut <= 12; cut++) {
        png.info.interlaced = cut % 2;
        golden_buffer file = test_png_encode(&png);
        golden_buffer_resize(&file, file.nbytes - cut);
        test_accepts("cut", &png, file, "no IEND");
    }
    test_png_free(&png);
}

static void a_file_cut_inside_metadata_after_its_image_data_is_a_warning(void) {
    test_png png = rgb();
    for (size_t cut = 1; cut <= 9; cut++) {
        png.info.interlaced = cut % 3 == 0;
        golden_buffer file = test_png_with(&png, "IEND", cut % 2 ? "tEXt" : "prVt", "a\0bcd", 5);
        golden_buffer_resize(&file, file.nbytes - 12 - cut);
        test_accepts("cut", &png, file, cut % 2 ? "inside the tEXt" : "inside the prVt");
    }
    test_png_free(&png);
}

static void a_block_whose_only_code_is_its_end_is_a_warning(void) {
    test_png png = test_png_new(9, 7, GOLDEN_PNG_GREY, 8);
    for (unsigned last = 0; last < 2; last++) {
        test_deflate deflate = test_deflate_begin();
        test_put_stored(&deflate, false, (uint8_t[70]){0}, 70);
        deflate.litlen = (test_tree){.nsymbols = 257, .lengths = {[256] = 1}};
        deflate.distance = (test_tree){.nsymbols = 1};
        test_put_dynamic(&deflate, last);
        test_put_end(&deflate);
        if (!last)
            test_put_stored(&deflate, true, (uint8_t[1]){0}, 0);
        test_deflate_end(&deflate);
        test_accepts("lone end", &png, test_png_wrap(&png, &deflate.stream), "incomplete code");
        test_deflate_free(&deflate);
    }
    test_png_free(&png);
}

static void an_index_past_the_palette_is_opaque_black_with_a_warning(void) {
    for (uint32_t i = 0; i < 16; i++) {
        test_png png = test_png_new(70, 7, GOLDEN_PNG_PALETTE, 1U << i % 4);
        memset(png.palette[0], 200, 3);
        memset(png.palette[--png.ncolors], 0, 3);
        png.trns_nbytes = i % 3 == 0;
        png.filter = i % 6;
        png.info.interlaced = i >= 12;
        *test_png_pixel(&png, i / 4 * 23, i * 5 % 7) = (uint16_t)png.ncolors;
        test_accepts("index", &png, test_png_encode(&png), "past the palette");
        test_png_free(&png);
    }
}

static void equal_image_data_does_not_hide_the_colour_that_a_shorter_palette_lacks(void) {
    test_png png = test_png_noise(9, 7, GOLDEN_PNG_PALETTE, 2), cut = png;
    cut.ncolors = 3;
    /* The colour that is cut off is all zeros, as an unused entry might be. */
    memset(png.palette[3], 0, 3);
    memset(png.trns, 255, 3);
    png.trns_nbytes = 4;
    golden_buffer a = test_png_encode(&png), b = test_png_encode(&cut);
    golden_result result;
    CHECK(!golden_compare(test_png_input(&a), test_png_input(&b), NULL, &result));
    CHECK_EQ(result.worst_expected, 0x00000000);
    CHECK_EQ(result.worst_actual, 0x000000ff);
    CHECK(!golden_compare(test_png_input(&b), test_png_input(&a), NULL, &result));
    CHECK_EQ(result.worst_actual, 0x00000000);
    golden_buffer_free(&a);
    golden_buffer_free(&b);
    test_png_free(&png);
}

static void chunks_out_of_place_that_change_no_pixel_are_a_warning(void) {
    test_png png = rgb();
    test_accepts("late", &png, test_png_with(&png, "IEND", "PLTE", "redtan", 6), "palette");
    golden_buffer file = test_png_with(&png, "IEND", "tEXt", "a\0b", 3);
    test_png_insert(&file, "IEND", "IDAT", "more", 4);
    test_accepts("data after text", &png, file, "IDAT");
    test_png_free(&png);
    png = test_png_noise(9, 7, GOLDEN_PNG_GREY, 8);
    test_png_set_key(&png, 1, 1);
    test_accepts("after a key", &png, test_png_with(&png, "IDAT", "PLTE", "redtan", 6), "palette");
    test_png_free(&png);
}

static void a_bad_crc_on_a_chunk_that_cannot_change_pixels_is_a_warning(void) {
    static const char types[][5] = {"tEXt", "iTXt", "tIME", "pHYs", "gAMA", "iCCP", "bKGD", "IEND"};
    test_png png = rgb();
    for (size_t i = 0; i < GOLDEN_COUNT(types); i++) {
        golden_buffer file =
            types[i][0] == 'I' ? test_png_encode(&png)
                               : test_png_with(&png, i % 2 ? "IEND" : "IDAT", types[i], "data", 4);
        test_png_spoil_crc(&file, types[i]);
        char warning[80];
        snprintf(warning, sizeof warning, "bad CRC in the %.4s chunk", types[i]);
        test_accepts(types[i], &png, file, warning);
    }
    test_png_free(&png);
}

static void a_needless_trns_or_palette_is_ignored_with_a_warning(void) {
    test_png png = test_png_noise(9, 7, GOLDEN_PNG_RGBA, 8);
    const uint8_t key[6] = {0, (uint8_t)png.samples[0], 0, (uint8_t)png.samples[1],
                            0, (uint8_t)png.samples[2]};
    test_accepts("RGBA", &png, test_png_with(&png, "IDAT", "tRNS", key, 6), "tRNS");
    test_accepts("RGBA, late", &png, test_png_with(&png, "IEND", "tRNS", key, 6), "tRNS");
    test_png_free(&png);
    png = test_png_noise(9, 7, GOLDEN_PNG_GREY_ALPHA, 16);
    test_accepts("grey and alpha", &png, test_png_with(&png, "IDAT", "tRNS", key, 2), "tRNS");
    test_png_free(&png);
    png = test_png_noise(9, 7, GOLDEN_PNG_GREY, 1);
    test_accepts("grey", &png, test_png_with(&png, "IDAT", "PLTE", "redtan", 6), "palette");
    test_png_free(&png);
}

static void colour_tags_that_differ_are_a_warning_and_are_never_applied(void) {
    static const char types[][5] = {"gAMA", "cHRM", "sRGB", "iCCP", "cICP"};
    test_png png = rgb();
    for (size_t i = 0; i < GOLDEN_COUNT(types); i++) {
        golden_buffer files[3] = {test_png_encode(&png),
                                  test_png_with(&png, "IDAT", types[i], "\0\0\xb1\x8f", 4),
                                  test_png_with(&png, "IDAT", types[i], "\0\1\x86\xa0", 4)};
        for (size_t pair = 0; pair < 9; pair++) {
            golden_result result;
            test_context("%s, pair %zu", types[i], pair);
            golden_compare(test_png_input(&files[pair / 3]), test_png_input(&files[pair % 3]), NULL,
                           &result);
            CHECK_EQ(result.verdict, GOLDEN_IDENTICAL);
            if (CHECK_EQ(result.warnings.count, pair / 3 != pair % 3) && result.warnings.count)
                CHECK_HAS(result.warnings.text[0], types[i]);
        }
        for (size_t n = 0; n < 3; n++)
            golden_buffer_free(&files[n]);
    }
    test_png_free(&png);
}

static void the_first_frame_of_an_animation_is_read_on_request(void) {
    test_png png = rgb();
    golden_buffer still = test_png_encode(&png);
    golden_buffer file = test_png_with(&png, "IDAT", "acTL", "\0\0\0\2\0\0\0\0", 8);
    test_png_insert(&file, "IEND", "fdAT", "\0\0\0\1later", 9);
    const golden_options options = {.first_frame = true};
    CHECK(golden_compare(test_png_input(&still), test_png_input(&file), &options, NULL));
    CHECK(golden_compare(test_png_input(&file), test_png_input(&file), &options, NULL));
    golden_buffer_free(&still);
    golden_buffer_free(&file);
    test_png_free(&png);
}

int main(void) {
    RUN(every_colour_type_and_depth_is_read_plain_and_interlaced);
    RUN(an_interlaced_picture_may_be_too_small_for_some_passes);
    RUN(image_data_may_be_split_anywhere_and_into_empty_chunks);
    RUN(any_legal_window_and_spare_bytes_after_the_stream_are_accepted);
    RUN(every_kind_of_block_and_a_tree_of_one_distance_or_none_is_accepted);
    RUN(a_match_may_reach_a_whole_window_back_across_bands);
    RUN(a_short_trns_leaves_the_other_colours_opaque);
    RUN(a_colour_key_is_matched_at_the_depth_of_the_file);
    RUN(padding_bits_are_neither_pixels_nor_indices);
    RUN(metadata_changes_no_pixel_however_odd_it_is);
    RUN(bytes_after_iend_are_a_warning);
    RUN(a_missing_or_cut_iend_is_a_warning);
    RUN(a_file_cut_inside_metadata_after_its_image_data_is_a_warning);
    RUN(a_block_whose_only_code_is_its_end_is_a_warning);
    RUN(an_index_past_the_palette_is_opaque_black_with_a_warning);
    RUN(equal_image_data_does_not_hide_the_colour_that_a_shorter_palette_lacks);
    RUN(chunks_out_of_place_that_change_no_pixel_are_a_warning);
    RUN(a_bad_crc_on_a_chunk_that_cannot_change_pixels_is_a_warning);
    RUN(a_needless_trns_or_palette_is_ignored_with_a_warning);
    RUN(colour_tags_that_differ_are_a_warning_and_are_never_applied);
    RUN(the_first_frame_of_an_animation_is_read_on_request);
    return test_finish();
}
