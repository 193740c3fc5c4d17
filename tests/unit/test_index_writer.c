/* The diff image's writer, read back by the tests' own inflate. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/sha256.h"
#include "png/index_writer.h"
#include "support/allocator.h"
#include "support/deflate_inspector.h"
#include "support/test.h"

#include <stdlib.h>

typedef struct indices {
    golden_size size;
    uint8_t *pixels;
} indices;

static indices blank(uint32_t width, uint32_t height) {
    return (indices){{width, height}, test_allocate((size_t)width * height)};
}

/* Runs, noise, and copies of the row above and of anything else, of every length. */
static indices mixture(uint64_t random, uint32_t width, uint32_t height) {
    const indices made = blank(width, height);
    for (size_t at = 0, total = (size_t)width * height; at < total;) {
        const uint32_t kind = test_below(&random, 4), bound = 2u << test_below(&random, 8);
        const size_t length = 1 + test_below(&random, 2u << test_below(&random, 11));
        const size_t distances[] = {0, 1, width,
                                    1 + test_below(&random, 1u << test_below(&random, 17))};
        const size_t distance = distances[kind] <= at ? distances[kind] : 0;
        for (size_t end = GOLDEN_MIN(at + length, total); at < end; at++)
            made.pixels[at] =
                distance ? made.pixels[at - distance] : (uint8_t)test_below(&random, bound);
    }
    return made;
}

static golden_color color_of(size_t index) {
    return (golden_color)index * 0x03050700 | 255;
}

static golden_status write_to(golden_sink sink, const indices *picture, size_t call_nrows,
                              const golden_allocator *allocator) {
    golden_color palette[256];
    for (size_t i = 0; i < 256; i++)
        palette[i] = color_of(i);
    golden_index_writer *writer;
    const golden_size size = picture->size;
    golden_status status =
        golden_index_writer_open(&writer, size, palette, 256, sink, allocator, NULL);
    for (size_t y = 0; y < size.height && status == GOLDEN_OK; y += call_nrows)
        status = golden_index_writer_rows(writer, picture->pixels + y * size.width,
                                          GOLDEN_MIN(call_nrows, size.height - y), NULL);
    if (status == GOLDEN_OK)
        status = golden_index_writer_finish(writer, NULL);
    golden_index_writer_close(writer);
    return status;
}

/* The writer's memory starts as junk, and as different junk each time. */
static golden_buffer write_file(const indices *picture, size_t call_nrows) {
    static test_heap heap;
    const golden_allocator allocator = test_heap_allocator(&heap);
    golden_buffer file = {0};
    CHECK_EQ(write_to(golden_buffer_sink(&file), picture, call_nrows, &allocator), GOLDEN_OK);
    CHECK_EQ(heap.nlive, 0);
    return file;
}

static bool has_colors(const golden_buffer *file, const indices *picture) {
    golden_image image;
    bool same = golden_decode(golden_from_memory(file->data, file->nbytes), NULL, &image, NULL,
                              NULL) == GOLDEN_OK &&
                image.width == picture->size.width && image.height == picture->size.height;
    for (size_t i = 0; same && i < (size_t)image.width * image.height; i++)
        same = golden_load_be32(image.pixels + 4 * i) == color_of(picture->pixels[i]);
    golden_image_free(&image);
    return same;
}

/* Releases the picture, and returns the size of its file. */
static size_t round_trip(indices picture) {
    golden_buffer file = write_file(&picture, picture.size.height);
    test_inspection found = test_inspect_png(file.data, file.nbytes);
    CHECK(found.sound);
    CHECK(has_colors(&file, &picture));
    const size_t nbytes = file.nbytes;
    golden_buffer_free(&found.plain);
    golden_buffer_free(&file);
    free(picture.pixels);
    return nbytes;
}

static void any_mixture_comes_back_at_any_width(void) {
    for (uint32_t width = 1; width <= 270; width++) {
        test_context("width %u", (unsigned)width);
        round_trip(mixture(width, width, 1 + width * 7 % 40));
    }
    round_trip(mixture(0, 1000, 600));
}

static void rows_may_end_on_either_side_of_a_strip(void) {
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t width = 4096 * (1 + i / 4) - 2 + i % 4;
        test_context("width %u", (unsigned)width);
        const indices picture = mixture(i, width, 12);
        for (size_t y = 2; y < 12; y += 1 + y % 3)
            memcpy(picture.pixels + y * width, picture.pixels + (y - 1) * width, width);
        round_trip(picture);
    }
}

static void a_run_may_cross_rows_and_outlast_the_window(void) {
    indices picture = blank(GOLDEN_SIDE_MAX, 2);
    picture.pixels[GOLDEN_SIDE_MAX - 1] = 9;
    CHECK(round_trip(picture) < 4000);
    CHECK(round_trip(blank(1, 100000)) < 40000);
}

static void a_pattern_without_runs_is_still_compressed(void) {
    const indices picture = blank(800, 600);
    for (size_t i = 0; i < 800 * 600; i++)
        picture.pixels[i] = (uint8_t)((i + i / 800) % 4 * 5 + i / 800 % 2);
    CHECK(round_trip(picture) < 800 * 600 / 40);
}

static void a_match_reaches_the_end_of_the_window_and_no_further(void) {
    for (uint32_t width = 32767; width <= 32768; width++) { /* a row has one byte more */
        const indices picture = blank(width, 6);
        for (size_t y = 0; y < 6; y++) {
            memcpy(picture.pixels + y * width + 20, "the same forty bytes in each of the rows", 40);
            picture.pixels[y * width + 900] = (uint8_t)(1 + y);
        }
        golden_buffer file = write_file(&picture, 1);
        test_inspection found = test_inspect_png(file.data, file.nbytes);
        CHECK(found.sound && has_colors(&file, &picture));
        CHECK_EQ(found.furthest_match == 32768, width == 32767);
        golden_buffer_free(&found.plain);
        golden_buffer_free(&file);
        free(picture.pixels);
    }
}

/* The hash is a record of what the writer wrote; change it only along with the writer. */
static void every_cpu_platform_and_split_of_rows_gives_the_same_bytes(void) {
    const indices picture = mixture(1, 333, 700);
    FOR_EACH_CPU (level) {
        for (size_t call_nrows = 1; call_nrows < 1000; call_nrows *= 31) {
            golden_buffer file = write_file(&picture, call_nrows);
            CHECK_TEXT(golden_sha256_of(file.data, file.nbytes).text,
                       "0807f9686d5a1cdf516cd7af4c8737f29c6143f02490d0509a9c399d88877edd");
            golden_buffer_free(&file);
        }
    }
    round_trip(picture);
}

static golden_status count_down(void *context, const void *data, size_t nbytes,
                                golden_error *error) {
    int *ncalls_left = context;
    (void)data;
    (void)nbytes;
    return (*ncalls_left)-- == 0 ? GOLDEN_FAIL(error, GOLDEN_E_WRITE, "full") : GOLDEN_OK;
}

static void a_small_picture_is_one_write(void) {
    const indices picture = mixture(2, 200, 200);
    int ncalls_left = 9;
    CHECK_EQ(write_to((golden_sink){count_down, &ncalls_left}, &picture, 16, NULL), GOLDEN_OK);
    CHECK_EQ(ncalls_left, 8);
    free(picture.pixels);
}

static void a_failed_write_or_allocation_ends_the_picture(void) {
    const indices picture = mixture(3, 1000, 600);
    int nwrites = 0;
    for (golden_status status = GOLDEN_E_WRITE; status == GOLDEN_E_WRITE; nwrites++) {
        int ncalls_left = nwrites;
        status = write_to((golden_sink){count_down, &ncalls_left}, &picture, 16, NULL);
        CHECK_EQ(ncalls_left, status == GOLDEN_OK ? 0 : -1);
    }
    CHECK(nwrites > 2);
    test_heap heap = {.failing_call = 1};
    const golden_allocator allocator = test_heap_allocator(&heap);
    CHECK_EQ(write_to((golden_sink){0}, &picture, 16, &allocator), GOLDEN_E_MEMORY);
    free(picture.pixels);
}

static void a_wrong_size_palette_or_number_of_rows_is_refused(void) {
    const golden_color palette[257] = {0};
    const uint8_t rows[3] = {0};
    const struct {
        golden_size size;
        size_t ncolors;
    } wrong[] = {
        {{0, 1}, 1}, {{1, 0}, 1}, {{GOLDEN_SIDE_MAX + 1, 1}, 1}, {{1, 1}, 0}, {{1, 1}, 257}};
    golden_index_writer *writer;
    const golden_sink none = {0};
    for (size_t i = 0; i < GOLDEN_COUNT(wrong); i++)
        CHECK_EQ(golden_index_writer_open(&writer, wrong[i].size, palette, wrong[i].ncolors, none,
                                          NULL, NULL),
                 GOLDEN_E_ARGUMENT);
    REQUIRE(golden_index_writer_open(&writer, (golden_size){1, 2}, palette, 1, none, NULL, NULL) ==
            GOLDEN_OK);
    CHECK_EQ(golden_index_writer_rows(writer, rows, 3, NULL), GOLDEN_E_ARGUMENT);
    CHECK_EQ(golden_index_writer_finish(writer, NULL), GOLDEN_E_ARGUMENT);
    golden_index_writer_close(writer);
}

int main(void) {
    RUN(any_mixture_comes_back_at_any_width);
    RUN(rows_may_end_on_either_side_of_a_strip);
    RUN(a_run_may_cross_rows_and_outlast_the_window);
    RUN(a_pattern_without_runs_is_still_compressed);
    RUN(a_match_reaches_the_end_of_the_window_and_no_further);
    RUN(every_cpu_platform_and_split_of_rows_gives_the_same_bytes);
    RUN(a_small_picture_is_one_write);
    RUN(a_failed_write_or_allocation_ends_the_picture);
    RUN(a_wrong_size_palette_or_number_of_rows_is_refused);
    return test_finish();
}
