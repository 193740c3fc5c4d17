/* Every prefix and every flipped bit of a small PNG is refused, or gives the original pixels. */
#include "support/naive.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

typedef struct specimen {
    test_pixels pixels;
    golden_buffer file;
} specimen;

/* With all the chunks that its format can have, and metadata before each that matters. */
static specimen specimen_new(size_t index) {
    const struct test_png_format format = test_png_formats[index];
    test_png png = test_png_noise(3, 5, format.color, format.depth);
    png.info.interlaced = index % 3 == 1;
    png.compressed = index % 2;
    png.idat_nbytes = index % 4 ? 0 : 20;
    if (png.ncolors) {
        png.ncolors = GOLDEN_MIN(png.ncolors, 5);
        test_png_randomize(&png, &(uint64_t){1});
        png.trns_nbytes = png.ncolors;
    } else if (png.nchannels % 2) {
        test_png_set_key(&png, 1, 1);
    }
    specimen made = {test_pixels_of_png(&png), test_png_encode(&png)};
    /* One bit of this length is worth a whole tRNS of 4 colours. */
    test_png_insert(&made.file, png.trns_nbytes ? "tRNS" : "IDAT", "tEXt", "a\0b", 3);
    test_png_insert(&made.file, "IEND", "tIME", "1234567", 7);
    test_png_free(&png);
    return made;
}

static void specimen_free(specimen *made) {
    free(made->pixels.rgba);
    golden_buffer_free(&made->file);
}

/* Returns whether the damaged file was accepted, which every route must agree on. */
static bool check_damaged(const specimen *original, const uint8_t *data, size_t nbytes) {
    uint8_t *copy = memcpy(test_allocate(nbytes), data, nbytes);
    const golden_input damaged = golden_from_memory(copy, nbytes),
                       whole = test_png_input(&original->file);
    golden_image image;
    golden_warnings warnings;
    warnings.count = 0;
    const bool accepted = golden_decode(damaged, NULL, &image, &warnings, NULL) == GOLDEN_OK;
    CHECK(!accepted || (test_pixels_match(&original->pixels, &image) && warnings.count > 0));
    golden_image_free(&image);
    for (int sides = 1; sides <= 3; sides++) {
        golden_result result;
        golden_compare(sides & 1 ? damaged : whole, sides & 2 ? damaged : whole, NULL, &result);
        CHECK_EQ(result.verdict, accepted ? GOLDEN_IDENTICAL : GOLDEN_ERROR);
        CHECK(!accepted || result.warnings.count > 0);
    }
    free(copy);
    return accepted;
}

static void a_prefix_is_refused_unless_it_holds_all_the_image_data(void) {
    for (size_t i = 0; i < TEST_PNG_NFORMATS; i++) {
        specimen original = specimen_new(i);
        const size_t data_end = test_png_find(&original.file, "tIME");
        for (size_t nbytes = 0; nbytes < original.file.nbytes; nbytes++) {
            test_context("format %zu, %zu bytes", i, nbytes);
            CHECK(!check_damaged(&original, original.file.data, nbytes) || nbytes >= data_end);
        }
        specimen_free(&original);
    }
}

static void a_flipped_bit_is_refused_or_warned_of_and_changes_no_pixel(void) {
    for (size_t i = 0; i < TEST_PNG_NFORMATS; i++) {
        specimen original = specimen_new(i);
        const size_t nbytes = original.file.nbytes;
        const size_t data = test_png_find(&original.file, "IDAT"),
                     data_end = test_png_find(&original.file, "tIME");
        uint8_t *bytes = memcpy(test_allocate(nbytes), original.file.data, nbytes);
        for (size_t bit = 0; bit < 8 * nbytes; bit++) {
            test_context("format %zu, bit %zu of byte %zu", i, bit % 8, bit / 8);
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            CHECK(!check_damaged(&original, bytes, nbytes) || bit / 8 < data ||
                  bit / 8 >= data_end);
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
        free(bytes);
        specimen_free(&original);
    }
}

int main(void) {
    RUN(a_prefix_is_refused_unless_it_holds_all_the_image_data);
    RUN(a_flipped_bit_is_refused_or_warned_of_and_changes_no_pixel);
    return test_finish();
}
