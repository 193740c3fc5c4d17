/* A netpbm or BMP file down each route. */
#include "support/encoded.h"

#include "compare/tuning.h"
#include "support/inputs.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum supply {
    FROM_MEMORY,
    FROM_STREAM,
    FROM_FILE,
    SUPPLIES
} supply;

typedef struct supplier {
    golden_encoding encoding;
    golden_buffer bytes;
    test_path path;
    test_stream streams[2];
} supplier;

static void supplier_open(supplier *s, test_encoded file) {
    *s = (supplier){.encoding = file.encoding, .path = test_temporary_file(file.data, file.nbytes)};
    golden_buffer_append(&s->bytes, file.data, file.nbytes);
}

static void supplier_close(supplier *s) {
    remove(s->path.text);
    golden_buffer_free(&s->bytes);
}

static golden_input supplied(supplier *s, supply from, size_t side) {
    s->streams[side] = (test_stream){.file = &s->bytes, .piece_nbytes = side ? 1 : 4099};
    golden_input input = from == FROM_MEMORY   ? golden_from_memory(s->bytes.data, s->bytes.nbytes)
                         : from == FROM_STREAM ? test_stream_input(&s->streams[side])
                                               : golden_from_file(s->path.text);
    input.name = s->path.text;
    input.encoding = s->encoding;
    return input;
}

golden_frame test_frame_of_colors(const golden_color *colors, uint32_t width, uint32_t height) {
    return (golden_frame){.pixels = colors,
                          .width = width,
                          .height = height,
                          .format = GOLDEN_PACKED,
                          .pixel_nbits = 32,
                          .channel_masks = {0xff000000, 0xff0000, 0xff00, 0xff}};
}

golden_frame test_frame_of_wide_colors(const uint64_t *colors, uint32_t width, uint32_t height) {
    const uint64_t full = 0xffff;
    return (golden_frame){.pixels = colors,
                          .width = width,
                          .height = height,
                          .format = GOLDEN_PACKED,
                          .pixel_nbits = 64,
                          .channel_masks = {full << 48, full << 32, full << 16, full}};
}

static void check_warnings(const golden_warnings *warnings, const char *warning) {
    if (CHECK_EQ(warnings->count, warning != NULL) && warning)
        CHECK_HAS(warnings->text[0], warning);
}

void test_encoded_is(test_encoded file, golden_frame frame, const char *warning) {
    const golden_options exact = {0};
    const golden_input wanted = golden_from_frame(frame);
    supplier s;
    supplier_open(&s, file);
    for (supply from = 0; from < SUPPLIES; from++) {
        golden_image image;
        golden_warnings warnings = {0};
        golden_error error = {0};
        golden_result result;
        if (golden_decode(supplied(&s, from, 1), NULL, &image, &warnings, &error) != GOLDEN_OK) {
            CHECK_TEXT(error.message, "");
            break;
        }
        CHECK(golden_compare(wanted, golden_from_frame(golden_image_frame(&image)), &exact, NULL));
        check_warnings(&warnings, warning);
        golden_image_free(&image);
        CHECK(golden_compare(wanted, supplied(&s, from, 0), &exact, &result));
        check_warnings(&result.warnings, warning);
        CHECK(golden_compare_tuned(supplied(&s, from, 0), wanted, &exact,
                                   (golden_tuning){.band_nrows = 1}, NULL, &result));
        CHECK(golden_compare(supplied(&s, from, 0), supplied(&s, from, 1), &exact, NULL));
    }
    supplier_close(&s);
}

void test_encoded_is_refused(test_encoded file, golden_status status, const char *cause) {
    const golden_options loosest = {.limits = {255, GOLDEN_PERCENT(100), GOLDEN_PERCENT(100)}};
    supplier s;
    supplier_open(&s, file);
    for (supply from = 0; from < SUPPLIES; from++) {
        golden_image image;
        golden_error error = {0};
        golden_result result;
        CHECK_EQ(golden_decode(supplied(&s, from, 1), NULL, &image, NULL, &error), status);
        CHECK_HAS(error.message, s.path.text);
        CHECK_HAS(error.message, cause);
        golden_image_free(&image);
        CHECK(!golden_compare(supplied(&s, from, 0), supplied(&s, from, 1), &loosest, &result));
        CHECK_EQ(result.error.status, status);
    }
    supplier_close(&s);
}

void test_encoded_needs(test_encoded file, size_t nbytes) {
    for (file.nbytes = 0; file.nbytes < nbytes; file.nbytes++) {
        test_context("cut after %zu of %zu bytes", file.nbytes, nbytes);
        test_encoded_is_refused(file, file.nbytes ? GOLDEN_E_TRUNCATED : GOLDEN_E_EMPTY,
                                file.nbytes ? "truncated" : "empty");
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

size_t test_encoded_cost(test_encoded file, bool from_stream, golden_frame frame) {
    size_t nbytes = 0;
    const golden_allocator counter = {allocate_and_count, release, &nbytes};
    supplier s;
    supplier_open(&s, file);
    CHECK(golden_compare(golden_from_frame(frame),
                         supplied(&s, from_stream ? FROM_STREAM : FROM_FILE, 0),
                         &(golden_options){.allocator = &counter}, NULL));
    supplier_close(&s);
    return nbytes;
}
