/* golden_recompress: the pixels and the chunks that it must keep. */
#include "base/bytes.h"
#include "support/allocator.h"
#include "support/random_subject.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    DEPTH_OFFSET = 24,
    COLOR_OFFSET = 25
};

/* The whole chunks of every type but those in the list, in order. */
static golden_buffer other_chunks(const uint8_t *png, size_t nbytes, const char *types) {
    golden_buffer chunks = {0};
    for (size_t at = 8, length; at + 12 <= nbytes; at += length) {
        char type[5] = "";
        memcpy(type, png + at + 4, 4);
        length = 12 + (size_t)golden_load_be32(png + at);
        if (!strstr(types, type))
            golden_buffer_append(&chunks, png + at, length);
    }
    return chunks;
}

static bool same_bytes(const golden_buffer *a, const uint8_t *data, size_t nbytes) {
    return a->data && data && a->nbytes == nbytes && memcmp(a->data, data, nbytes) == 0;
}

/* Recompresses a file of this picture, and checks that it changes no pixel, and no chunk but of the
 * types in the list. */
static golden_bytes recompress(const test_png *png, const golden_buffer *file, const char *types) {
    golden_bytes smaller;
    golden_image image;
    golden_warnings warnings = {0};
    CHECK_EQ(golden_recompress(file->data, file->nbytes, NULL, &smaller, NULL), GOLDEN_OK);
    if (CHECK_EQ(golden_decode(golden_from_memory(smaller.data, smaller.nbytes), NULL, &image,
                               &warnings, NULL),
                 GOLDEN_OK)) {
        const golden_frame frame = golden_image_frame(&image);
        test_pixels wanted = test_pixels_of_png(png), got = test_pixels_of_frame(&frame);
        CHECK(warnings.count == 0 && got.width == wanted.width && got.height == wanted.height &&
              memcmp(got.rgba, wanted.rgba, (size_t)got.width * got.height * 8) == 0);
        free(wanted.rgba);
        free(got.rgba);
    }
    golden_buffer before = other_chunks(file->data, file->nbytes, types);
    golden_buffer after = other_chunks(smaller.data, smaller.nbytes, types);
    CHECK(same_bytes(&before, after.data, after.nbytes));
    golden_buffer_free(&before);
    golden_buffer_free(&after);
    golden_image_free(&image);
    return smaller;
}

/* Calls `try` with random files of each colour type and depth, some of them interlaced. */
static void for_each_file(void (*try)(const test_png *png, golden_buffer *file)) {
    for (unsigned seed = 0; seed < 10 * TEST_PNG_NFORMATS; seed++) {
        test_context("seed %u", seed);
        test_dice dice = {.random = seed};
        test_subject picture;
        test_subject_new(&picture, &dice, (golden_size){1 + seed % 37, 1 + seed % 11},
                         test_png_formats[seed % TEST_PNG_NFORMATS]);
        test_subject_seal_as_png(&picture, &dice);
        try(&picture.png, &picture.file);
        test_subject_free(&picture);
    }
}

static void try_with_tags(const test_png *png, golden_buffer *file) {
    const char *first = png->ncolors ? "PLTE" : "IDAT";
    test_png_insert(file, first, "gAMA", "\0\0\xb1\x8f", 4);
    test_png_insert(file, first, "cHRM", "thirty-two bytes of chromaticity", 32);
    test_png_insert(file, first, "sRGB", "\0", 1);
    test_png_insert(file, "IDAT", "pHYs", "\0\0\0\1\0\0\0\1\0", 9);
    test_png_insert(file, "IEND", "tEXt", "Title\0kept", 10);
    test_png_insert(file, "IEND", "prVt", "safe to copy", 12);
    golden_bytes smaller = recompress(png, file, "IHDR PLTE tRNS IDAT");
    golden_bytes_free(&smaller);
}

static void every_colour_type_and_depth_keeps_its_pixels_tags_and_text(void) {
    for_each_file(try_with_tags);
}

static void try_with_significant_bits(const test_png *png, golden_buffer *file) {
    test_png_insert(file, png->ncolors ? "PLTE" : "IDAT", "sBIT", "\1\1\1\1",
                    png->ncolors ? 3 : png->nchannels);
    golden_bytes smaller = recompress(png, file, "IHDR IDAT");
    CHECK(smaller.data && smaller.data[DEPTH_OFFSET] == png->info.depth &&
          smaller.data[COLOR_OFFSET] == png->info.color);
    golden_bytes_free(&smaller);
}

static void a_chunk_about_the_samples_keeps_the_colour_type_and_depth(void) {
    for_each_file(try_with_significant_bits);
}

static void try_with_profile(const test_png *png, golden_buffer *file) {
    test_png_insert(file, png->ncolors ? "PLTE" : "IDAT", "iCCP", "p\0\0\x78\x9c\3\0\0\0\0\1", 11);
    golden_bytes smaller = recompress(png, file, "IHDR PLTE tRNS IDAT");
    CHECK(smaller.data && (smaller.data[COLOR_OFFSET] & 2) == (png->info.color & 2));
    golden_bytes_free(&smaller);
}

static void a_profile_keeps_a_grey_file_grey_and_a_colour_file_colour(void) {
    for_each_file(try_with_profile);
}

static void try_twice(const test_png *png, golden_buffer *file) {
    golden_bytes once = recompress(png, file, "IHDR PLTE tRNS IDAT");
    const golden_buffer first = {.data = once.data, .nbytes = once.nbytes};
    golden_bytes twice = recompress(png, &first, "");
    golden_bytes_free(&once);
    golden_bytes_free(&twice);
}

static void a_second_time_changes_nothing(void) {
    for_each_file(try_twice);
}

/* Black and white stripes, in 16-bit RGBA. */
static test_png wasteful_png(void) {
    test_png png = test_png_new(64, 64, GOLDEN_PNG_RGBA, 16);
    for (size_t i = 0; i < 64 * 64 * 4; i++)
        png.samples[i] = i % 4 == 3 || i / 4 % 7 < 3 ? 65535 : 0;
    return png;
}

static void a_wasteful_file_shrinks_and_loses_its_stale_index(void) {
    test_png png = wasteful_png();
    golden_buffer file = test_png_encode(&png);
    test_png_insert(&file, "IDAT", "iDOT", "twenty-eight bytes of index.", 28);
    golden_bytes smaller = recompress(&png, &file, "IHDR IDAT iDOT");
    golden_buffer rest = other_chunks(smaller.data, smaller.nbytes, "IHDR IDAT IEND");
    CHECK(smaller.nbytes < 200 && rest.nbytes == 0);
    golden_buffer_free(&rest);
    golden_bytes_free(&smaller);
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void a_file_with_something_that_could_not_survive_is_copied(void) {
    test_png png = wasteful_png();
    for (int oddity = 0; oddity < 3; oddity++) {
        golden_buffer file = test_png_encode(&png);
        if (oddity == 0)
            test_png_insert(&file, "IEND", "siGN", "unsafe to copy", 14);
        else if (oddity == 1)
            golden_buffer_puts(&file, "after the end");
        else
            test_png_remove(&file, "IEND");
        golden_bytes copy;
        CHECK_EQ(golden_recompress(file.data, file.nbytes, NULL, &copy, NULL), GOLDEN_OK);
        CHECK(same_bytes(&file, copy.data, copy.nbytes));
        golden_bytes_free(&copy);
        golden_buffer_free(&file);
    }
    test_png_free(&png);
}

static void a_broken_animated_or_oversized_file_is_refused(void) {
    test_png png = wasteful_png();
    golden_buffer file = test_png_encode(&png);
    golden_bytes out;
    CHECK_EQ(golden_recompress(file.data, file.nbytes, NULL, NULL, NULL), GOLDEN_E_ARGUMENT);
    CHECK_EQ(golden_recompress(file.data, 500, NULL, &out, NULL), GOLDEN_E_TRUNCATED);
    golden_options options = {.pixel_limit = 64 * 64 - 1};
    CHECK_EQ(golden_recompress(file.data, file.nbytes, &options, &out, NULL), GOLDEN_E_LIMIT);
    options = (golden_options){.first_frame = true};
    test_png_insert(&file, "IDAT", "acTL", "\0\0\0\2\0\0\0\0", 8);
    CHECK_EQ(golden_recompress(file.data, file.nbytes, &options, &out, NULL), GOLDEN_E_ANIMATED);
    CHECK(!out.data);
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void) {
    test_png png = wasteful_png();
    golden_buffer file = test_png_encode(&png);
    for (test_heap heap = {0}; heap.ncalls >= heap.failing_call;) {
        heap = (test_heap){.failing_call = heap.failing_call + 1};
        test_context("allocation %zu", heap.failing_call);
        const golden_allocator allocator = test_heap_allocator(&heap);
        golden_bytes out;
        const golden_status status = golden_recompress(
            file.data, file.nbytes, &(golden_options){.allocator = &allocator}, &out, NULL);
        if (heap.ncalls >= heap.failing_call)
            CHECK(status == GOLDEN_E_MEMORY && !out.data);
        else
            CHECK(status == GOLDEN_OK && heap.nlive == 1);
        golden_bytes_free(&out);
        CHECK_EQ(heap.nlive, 0);
    }
    golden_buffer_free(&file);
    test_png_free(&png);
}

int main(void) {
    RUN(every_colour_type_and_depth_keeps_its_pixels_tags_and_text);
    RUN(a_chunk_about_the_samples_keeps_the_colour_type_and_depth);
    RUN(a_profile_keeps_a_grey_file_grey_and_a_colour_file_colour);
    RUN(a_second_time_changes_nothing);
    RUN(a_wasteful_file_shrinks_and_loses_its_stale_index);
    RUN(a_file_with_something_that_could_not_survive_is_copied);
    RUN(a_broken_animated_or_oversized_file_is_refused);
    RUN(each_failed_allocation_is_reported_and_leaks_nothing);
    return test_finish();
}
