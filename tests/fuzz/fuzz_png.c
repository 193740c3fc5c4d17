/* The PNG reader. Every route through it gives the same outcome; and under libFuzzer, libpng gives
 * the same pixels where both accept, and objects to whatever we refuse. The first byte chooses the
 * route's details, and whether the checksums are repaired, so that mutations get past them. */
#include "fuzz/fuzz.h"

#include "base/bytes.h"
#include "compare/tuning.h"
#include "support/deflate_builder.h"
#include "support/inflate_driver.h"
#include "support/random_subject.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    PIXEL_LIMIT = 1 << 14
};

static size_t image_nbytes(const golden_image *image) {
    return (size_t)image->width * image->height * test_format_nbytes(image->format);
}

#ifdef FUZZ_ENGINE
#include "support/libpng_rgba.h"

static void read_for_libpng(png_structp png, png_bytep to, size_t nbytes) {
    test_stream *stream = png_get_io_ptr(png);
    if (nbytes > stream->file->nbytes - stream->at)
        png_longjmp(png, 1);
    memcpy(to, stream->file->data + stream->at, nbytes);
    stream->at += nbytes;
}

static void give_up(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

/* libpng goes on without a tRNS that it dislikes, which is a refusal of those pixels. */
static void take_warning(png_structp png, png_const_charp message) {
    if (strncmp(message, "tRNS", 4) == 0)
        png_longjmp(png, 1);
}

static void compare_with_libpng(const golden_buffer *file, const golden_image *image) {
    static uint8_t theirs[PIXEL_LIMIT * 8];
    static png_bytep rows[PIXEL_LIMIT];
    test_stream stream = {.file = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, take_warning);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, &stream, read_for_libpng);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
        libpng_begin_rgba(png, info);
        const size_t stride = png_get_rowbytes(png, info);
        FUZZ_ASSERT(png_get_image_height(png, info) == image->height);
        FUZZ_ASSERT(stride * image->height == image_nbytes(image));
        for (size_t y = 0; y < image->height; y++)
            rows[y] = theirs + y * stride;
        png_read_image(png, rows);
        FUZZ_ASSERT(memcmp(theirs, image->pixels, image_nbytes(image)) == 0);
    }
    png_destroy_read_struct(&png, &info, NULL);
}

/* A file that libpng reads to its end without a word is refused only on purpose: it is past the
 * limit, or it has more pictures than one. */
static void check_refusal(const golden_buffer *file, const golden_error *error) {
    static uint8_t row[PIXEL_LIMIT * 8];
    if (error->status == GOLDEN_E_LIMIT || error->status == GOLDEN_E_ANIMATED ||
        error->status == GOLDEN_E_SECOND_PNG)
        return;
    test_stream stream = {.file = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, give_up);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, &stream, read_for_libpng);
        png_set_user_limits(png, PIXEL_LIMIT, PIXEL_LIMIT);
        png_read_info(png, info);
        const size_t npasses = (size_t)png_set_interlace_handling(png);
        for (size_t i = 0; i < npasses * png_get_image_height(png, info); i++)
            png_read_row(png, row, NULL);
        png_read_end(png, info);
        fuzz_fail(error->message, __FILE__, __LINE__);
    }
    png_destroy_read_struct(&png, &info, NULL);
}
#endif

/* Takes the last four bytes of the image data for its Adler-32. */
static void repair_adler(golden_buffer *file) {
    golden_buffer stream = {0}, plain = {0};
    size_t last[4] = {0};
    for (size_t at = 8; at + 12 <= file->nbytes;) {
        const size_t nbytes = GOLDEN_MIN(golden_load_be32(file->data + at), file->nbytes - at - 12);
        if (memcmp(file->data + at + 4, "IDAT", 4) == 0) {
            for (size_t i = nbytes - GOLDEN_MIN(nbytes, 4); i < nbytes; i++)
                last[(stream.nbytes + i) % 4] = at + 8 + i;
            golden_buffer_append(&stream, file->data + at + 8, nbytes);
        }
        at += nbytes + 12;
    }
    golden_error error;
    const test_inflate_plan plan = {.most_nbytes = PIXEL_LIMIT * 10};
    if (stream.nbytes > 4 &&
        test_inflate(stream.data, stream.nbytes, plan, &plain, &error) == GOLDEN_E_ADLER) {
        const uint32_t adler = test_adler32(1, plain.data, plain.nbytes);
        for (size_t i = 0; i < 4; i++)
            file->data[last[(stream.nbytes + i) % 4]] = (uint8_t)(adler >> (24 - 8 * i));
    }
    golden_buffer_free(&stream);
    golden_buffer_free(&plain);
}

/* A file with several faults may be refused for any of them. */
static void check_comparison(golden_input expected, golden_input actual,
                             const golden_options *options, uint32_t band_nrows, bool valid) {
    golden_result result;
    const golden_tuning tuning = {.band_nrows = band_nrows};
    FUZZ_ASSERT(golden_compare_tuned(expected, actual, options, tuning, NULL, &result) == valid);
    FUZZ_ASSERT(result.verdict == (valid ? GOLDEN_IDENTICAL : GOLDEN_ERROR));
    FUZZ_ASSERT(valid || strstr(result.error.message, "(memory): ") ||
                strstr(result.error.message, "(stream): "));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    if (nbytes == 0)
        return 0;
    golden_buffer file = {0};
    golden_buffer_append(&file, data + 1, nbytes - 1);
    if (data[0] % 8 != 7) {
        repair_adler(&file);
        test_png_repair_crcs(&file);
    }
    const golden_options options = {.pixel_limit = PIXEL_LIMIT, .first_frame = data[0] >> 7};
    const uint32_t band_nrows = data[0] >> 3 & 15;
    const golden_input whole = test_png_input(&file);
    test_stream stream = {.file = &file, .piece_nbytes = 1 + data[0] % 61U};
    golden_image image;
    golden_cpu_force(GOLDEN_CPU_SCALAR);
    golden_error error;
    const bool valid = golden_decode(whole, &options, &image, NULL, &error) == GOLDEN_OK;
    FOR_EACH_CPU (level) {
        golden_image again;
        const golden_status status =
            golden_decode(test_stream_input(&stream), &options, &again, NULL, NULL);
        FUZZ_ASSERT((status == GOLDEN_OK) == valid);
        FUZZ_ASSERT(!valid || memcmp(again.pixels, image.pixels, image_nbytes(&image)) == 0);
        golden_image_free(&again);
    }
    check_comparison(whole, whole, &options, band_nrows, valid);
    check_comparison(whole, test_stream_input(&stream), &options, band_nrows, valid);
    if (valid)
        check_comparison(golden_from_frame(golden_image_frame(&image)), whole, &options, band_nrows,
                         true);
#ifdef FUZZ_ENGINE
    if (valid)
        compare_with_libpng(&file, &image);
    else
        check_refusal(&file, &error);
#endif
    golden_image_free(&image);
    golden_buffer_free(&file);
    return 0;
}

/* If repairs failed, the fuzzer would learn nothing and say nothing. */
static void check_repairs(golden_buffer *file) {
    golden_image image;
    file->data[test_png_find(file, "IEND") - 5] ^= 1;
    repair_adler(file);
    test_png_repair_crcs(file);
    FUZZ_ASSERT(golden_decode(test_png_input(file), NULL, &image, NULL, NULL) == GOLDEN_OK);
    golden_image_free(&image);
}

void fuzz_seeds(void) {
    static const char extras[][5] = {"tEXt", "gAMA", "acTL", "PLTE", "tRNS", "IDAT", "prVt"};
    test_dice dice = {.random = 1};
    for (unsigned i = 0; i < 6 * TEST_PNG_NFORMATS; i++) {
        const uint32_t width = 1 + test_roll(&dice, i % 4 ? 12 : 60);
        test_subject picture;
        test_subject_new(&picture, &dice, (golden_size){width, 1 + i % 11},
                         test_png_formats[i % TEST_PNG_NFORMATS]);
        test_subject_seal_as_png(&picture, &dice);
        check_repairs(&picture.file);
        if (i % 2)
            test_png_insert(&picture.file, i % 8 == 1 ? "IEND" : "IDAT",
                            extras[i % GOLDEN_COUNT(extras)], "\0\1\0\2\0\3", 6);
        golden_buffer seed = {0};
        golden_buffer_putc(&seed, (char)test_roll(&dice, 128));
        golden_buffer_append(&seed, picture.file.data, picture.file.nbytes);
        fuzz_seed(seed.data, seed.nbytes);
        golden_buffer_free(&seed);
        test_subject_free(&picture);
    }
}
