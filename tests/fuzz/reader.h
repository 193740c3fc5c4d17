/* What holds for a file of any bytes in a format without checksums: each route gives the same
 * outcome, and a file that loses its last pixel is refused. */
#ifndef TEST_FUZZ_READER_H
#define TEST_FUZZ_READER_H

#include "compare/tuning.h"
#include "fuzz/fuzz.h"
#include "support/inputs.h"

#include <string.h>

static const golden_options reader_options = {.pixel_limit = 1 << 14};

static golden_input reader_input(golden_encoding encoding, golden_input input) {
    input.encoding = encoding;
    return input;
}

static void reader_compare(golden_input expected, golden_input actual, uint32_t band_nrows,
                           bool valid) {
    golden_result result;
    const golden_tuning tuning = {.band_nrows = band_nrows};
    FUZZ_ASSERT(golden_compare_tuned(expected, actual, &reader_options, tuning, NULL, &result) ==
                valid);
    FUZZ_ASSERT(result.verdict == (valid ? GOLDEN_IDENTICAL : GOLDEN_ERROR));
    FUZZ_ASSERT(valid || strstr(result.error.message, "(memory): ") ||
                strstr(result.error.message, "(stream): "));
}

/* A start of the file that is read at all has lost no pixel, and changed none. The exception is
 * a plain file whose only padded number is its last: the 0 that is left of 04 looks whole. */
static void reader_cut(golden_input whole, golden_input pixels) {
    for (size_t ncut = 1; ncut <= 4 && whole.nbytes > 2; ncut++) {
        golden_result result;
        const char *rest = (const char *)whole.data + --whole.nbytes;
        if (whole.encoding == GOLDEN_PNM && rest[-1] == '0' && (rest[-2] < '0' || rest[-2] > '9'))
            continue;
        FUZZ_ASSERT(golden_compare(pixels, whole, &reader_options, &result) ||
                    result.verdict == GOLDEN_ERROR);
    }
}

static void fuzz_reader(golden_encoding encoding, const uint8_t *data, size_t nbytes) {
    golden_buffer file = {0};
    golden_buffer_append(&file, data, nbytes);
    test_stream stream = {.file = &file, .piece_nbytes = 1 + nbytes % 61};
    const golden_input whole = reader_input(encoding, golden_from_memory(data, nbytes));
    const uint32_t band_nrows = (uint32_t)(nbytes % 5);
    golden_image image;
    const bool valid = golden_decode(whole, &reader_options, &image, NULL, NULL) == GOLDEN_OK;
    reader_compare(whole, whole, band_nrows, valid);
    reader_compare(whole, reader_input(encoding, test_stream_input(&stream)), band_nrows, valid);
    if (valid) {
        const golden_input pixels = golden_from_frame(golden_image_frame(&image));
        reader_compare(pixels, reader_input(encoding, test_stream_input(&stream)), band_nrows,
                       true);
        reader_cut(whole, pixels);
    }
    golden_image_free(&image);
    golden_buffer_free(&file);
}

#endif
