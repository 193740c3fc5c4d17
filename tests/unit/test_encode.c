/* golden_encode: what it keeps, how it stores it, and that its bytes are the same everywhere. */
#include "base/bytes.h"
#include "base/sha256.h"
#include "support/allocator.h"
#include "support/deflate_inspector.h"
#include "support/pictures.h"
#include "support/random_subject.h"
#include "support/samples.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    DEPTH_OFFSET = 24,
    COLOR_OFFSET = 25
};

static golden_bytes encode(golden_frame frame, int effort) {
    golden_bytes png;
    golden_encode_options options = {.effort = (golden_effort)effort};
    CHECK_EQ(golden_encode(frame, &options, &png, NULL), GOLDEN_OK);
    return png;
}

static bool same_bytes(const golden_bytes *a, const golden_bytes *b) {
    return a->data && b->data && a->nbytes == b->nbytes && memcmp(a->data, b->data, a->nbytes) == 0;
}

/* Whether the file has the frame's pixels. For a premultiplied frame, that is once alpha has been
 * multiplied in again. */
static bool holds(const golden_bytes *png, const golden_frame *frame) {
    golden_image image;
    golden_warnings warnings = {0};
    if (golden_decode(golden_from_memory(png->data, png->nbytes), NULL, &image, &warnings, NULL) !=
        GOLDEN_OK)
        return false;
    const size_t nsamples = (size_t)frame->width * frame->height * 4;
    bool same = warnings.count == 0 && image.width == frame->width && image.height == frame->height;
    for (size_t i = 0; same && frame->premultiplied && i < nsamples; i++)
        if (i % 4 < 3)
            image.pixels[i] = (uint8_t)((image.pixels[i] * image.pixels[i | 3] + 127) / 255);
    const golden_frame read = golden_image_frame(&image);
    test_pixels wanted = test_pixels_of_frame(frame), got = test_pixels_of_frame(&read);
    same = same && memcmp(wanted.rgba, got.rgba, 2 * nsamples) == 0;
    free(wanted.rgba);
    free(got.rgba);
    golden_image_free(&image);
    return same;
}

static void round_trip(golden_frame frame) {
    for (int effort = GOLDEN_SMALL; effort <= GOLDEN_FAST; effort++) {
        golden_bytes png = encode(frame, effort);
        test_inspection found = test_inspect_png(png.data, png.nbytes);
        CHECK(found.sound);
        CHECK(holds(&png, &frame));
        golden_buffer_free(&found.plain);
        golden_bytes_free(&png);
    }
}

static golden_image draw_picture(unsigned kind, uint32_t width, uint32_t height) {
    uint8_t *pixels = test_picture_draw((test_picture_kind)kind, (golden_size){width, height}, 0);
    return (golden_image){.pixels = pixels, .width = width, .height = height};
}

/* With padded, unaligned and bottom-up rows, and premultiplied ones. */
static void every_frame_format_keeps_every_kind_of_content(void) {
    for (unsigned seed = 0; seed < 2 * TEST_PNG_NFORMATS * (GOLDEN_RGBA16 + 1); seed++) {
        test_context("seed %u", seed);
        test_dice dice = {.random = seed};
        golden_size size = {1 + test_roll(&dice, 50), 0};
        size.height = 1 + test_roll(&dice, 12);
        test_subject picture;
        test_subject_new(&picture, &dice, size, test_png_formats[seed % TEST_PNG_NFORMATS]);
        test_subject_seal_as_frame(&picture, &dice,
                                   (golden_format)(seed / TEST_PNG_NFORMATS % (GOLDEN_RGBA16 + 1)));
        round_trip(picture.frame);
        test_subject_free(&picture);
    }
}

static void every_storage_keeps_its_pixels_at_odd_widths(void) {
    static const golden_size sizes[] = {{1, 1}, {1, 9}, {2, 1}, {7, 3}, {67, 13}};
    for (size_t i = 0; i < TEST_SAMPLES * GOLDEN_COUNT(sizes); i++) {
        const golden_size size = sizes[i / TEST_SAMPLES];
        test_context("%s, %u wide", test_samples[i % TEST_SAMPLES].name, (unsigned)size.width);
        golden_image image = test_sample_draw(&test_samples[i % TEST_SAMPLES], size);
        round_trip(golden_image_frame(&image));
        golden_image_free(&image);
    }
}

static void the_small_mode_takes_the_least_storage_that_holds_noise(void) {
    for (const test_sample *sample = test_samples; sample < test_samples + TEST_SAMPLES; sample++) {
        test_context("%s", sample->name);
        golden_image image = test_sample_draw(sample, (golden_size){64, 48});
        golden_bytes png = encode(golden_image_frame(&image), GOLDEN_SMALL);
        REQUIRE(png.data);
        CHECK_EQ(png.data[COLOR_OFFSET], sample->color);
        CHECK_EQ(png.data[DEPTH_OFFSET], sample->depth);
        golden_bytes_free(&png);
        golden_image_free(&image);
    }
}

/* One byte spoils what all the rest would allow: grey, opacity, 8 bits, a key or a full palette. */
static void one_odd_byte_in_any_corner_survives(void) {
    for (const test_sample *sample = test_samples; sample < test_samples + TEST_SAMPLES; sample++) {
        golden_image image = test_sample_draw(sample, (golden_size){5, 3});
        const size_t step = test_format_nbytes(image.format), corners[] = {0, 4, 10, 14};
        for (size_t i = 0; i < 2 * step; i++) {
            uint8_t *byte = image.pixels + corners[(i + i / step) % 4] * step + i % step;
            test_context("%s, byte %td", sample->name, byte - image.pixels);
            *byte ^= 1;
            round_trip(golden_image_frame(&image));
            *byte ^= 1;
        }
        golden_image_free(&image);
    }
}

static void a_257th_colour_survives(void) {
    golden_image image = test_sample_draw(&test_samples[TEST_SAMPLES - 1], (golden_size){64, 64});
    memcpy(image.pixels + 4 * (64 * 64 - 1), "\1\2\3\4", 4);
    round_trip(golden_image_frame(&image));
    golden_image_free(&image);
}

static void colours_under_alpha_zero_survive(void) {
    const uint8_t pixels[] = {9, 0, 0, 0, 0, 9, 0, 0, 9, 0, 0, 255, 0, 0, 0, 0};
    for (uint32_t width = 1; width <= 4; width++)
        round_trip((golden_frame){.pixels = pixels, .width = width, .height = 1});
}

static void every_premultiplied_value_comes_back(void) {
    static uint8_t pixels[256][256][4];
    for (unsigned alpha = 0; alpha < 256; alpha++)
        for (unsigned x = 0; x <= alpha; x++)
            golden_store_be32(pixels[alpha][x], x << 24 | (alpha - x) << 16 | x / 2 << 8 | alpha);
    round_trip((golden_frame){.pixels = pixels,
                              .width = 256,
                              .height = 256,
                              .format = GOLDEN_BGRA,
                              .premultiplied = true});
}

static void the_longest_sides_survive(void) {
    uint8_t *pixels = test_allocate(GOLDEN_SIDE_MAX);
    for (size_t i = 0; i < GOLDEN_SIDE_MAX; i += 1 + i / 8)
        pixels[i] = (uint8_t)i;
    for (int tall = 0; tall < 2; tall++) {
        const golden_frame frame = {.pixels = pixels,
                                    .width = tall ? 1 : GOLDEN_SIDE_MAX,
                                    .height = tall ? GOLDEN_SIDE_MAX : 1,
                                    .format = GOLDEN_GREY};
        golden_bytes png = encode(frame, tall ? GOLDEN_FAST : GOLDEN_SMALL);
        CHECK(holds(&png, &frame));
        golden_bytes_free(&png);
    }
    free(pixels);
}

static void image_data_past_four_mebibytes_is_split_into_chunks(void) {
    const test_sample noise = {"", GOLDEN_PNG_RGBA, 16, false, 0};
    golden_image image = test_sample_draw(&noise, (golden_size){1024, 1025});
    const golden_frame frame = golden_image_frame(&image);
    golden_bytes png = encode(frame, GOLDEN_FAST);
    REQUIRE(png.nbytes > 2 << 22);
    CHECK_EQ(golden_load_be32(png.data + 33), 1 << 22);
    CHECK(holds(&png, &frame));
    golden_bytes_free(&png);
    golden_image_free(&image);
}

static void the_bytes_depend_on_the_pixels_and_not_on_the_format(void) {
    for (unsigned seed = 0; seed < 4 * (GOLDEN_RGBA16 + 1); seed++) {
        test_context("seed %u", seed);
        test_dice dice = {.random = seed};
        test_subject picture;
        test_subject_new(&picture, &dice, (golden_size){21, 9},
                         test_png_formats[seed % TEST_PNG_NFORMATS]);
        test_subject_seal_as_frame(&picture, &dice, (golden_format)(seed / 4));
        picture.frame.premultiplied = false;
        const golden_frame wide = {
            .pixels = picture.pixels.rgba, .width = 21, .height = 9, .format = GOLDEN_RGBA16};
        for (int effort = GOLDEN_SMALL; effort <= GOLDEN_FAST; effort++) {
            golden_bytes a = encode(picture.frame, effort), b = encode(wide, effort);
            CHECK(same_bytes(&a, &b));
            golden_bytes_free(&a);
            golden_bytes_free(&b);
        }
        test_subject_free(&picture);
    }
}

static void hash_both_efforts(golden_image image, golden_sha256 hashes[2]) {
    const golden_frame frame = golden_image_frame(&image);
    for (int effort = GOLDEN_SMALL; effort <= GOLDEN_FAST; effort++) {
        golden_bytes png = encode(frame, effort);
        CHECK(holds(&png, &frame));
        golden_sha256_add(&hashes[effort], png.data, png.nbytes);
        golden_bytes_free(&png);
    }
    golden_image_free(&image);
}

/* The hashes are a record of what the writer wrote, which no specification gives. Change them only
 * along with the writer: a platform that disagrees has a bug. */
static void every_cpu_and_platform_writes_the_same_bytes(void) {
    FOR_EACH_CPU (level) {
        golden_sha256 hashes[2];
        golden_sha256_begin(&hashes[GOLDEN_SMALL]);
        golden_sha256_begin(&hashes[GOLDEN_FAST]);
        for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++)
            hash_both_efforts(draw_picture(kind, 151, 111), hashes);
        for (size_t i = 0; i < TEST_SAMPLES; i++)
            hash_both_efforts(test_sample_draw(&test_samples[i], (golden_size){43, 17}), hashes);
        CHECK_TEXT(golden_sha256_end(&hashes[GOLDEN_SMALL]).text,
                   "0c5fcf7d39f4249f0190493e9ef6248cece724657ed9fabf047a44d3cc931056");
        CHECK_TEXT(golden_sha256_end(&hashes[GOLDEN_FAST]).text,
                   "fd1a02105d61c577a818cae1bff7dba893322f313401ee5cadfbabe649cbcdbf");
    }
}

/* Larger pictures take less effort, several pieces, and a strategy for each band. */
static void every_platform_writes_the_same_bytes_for_large_pictures(void) {
    golden_sha256 hashes[2];
    golden_sha256_begin(&hashes[GOLDEN_SMALL]);
    golden_sha256_begin(&hashes[GOLDEN_FAST]);
    hash_both_efforts(draw_picture(TEST_PICTURE_SHADED, 500, 400), hashes);
    hash_both_efforts(draw_picture(TEST_PICTURE_SCREENSHOT, 1000, 720), hashes);
    CHECK_TEXT(golden_sha256_end(&hashes[GOLDEN_SMALL]).text,
               "24ff4bb2bd25803d345fc1c31a7d58ce73942fe789c6c69336ffb7b7510ba09e");
    CHECK_TEXT(golden_sha256_end(&hashes[GOLDEN_FAST]).text,
               "6ca5405c759ebaabfdf90f797381cf42f7a2731849d4b5eb0b5149b2828d2c78");
}

/* Above two megapixels a picture is written in parts. */
static void pictures_in_parts_have_the_same_bytes_on_every_cpu_and_thread_count(void) {
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++) {
        test_context("%s", test_picture_names[kind]);
        golden_image image = draw_picture(kind, 1500, 1337);
        const golden_frame frame = golden_image_frame(&image);
        golden_bytes shared = encode(frame, GOLDEN_SMALL), alone;
        CHECK(holds(&shared, &frame));
        golden_sha256_add(&hash, shared.data, shared.nbytes);
        FOR_EACH_CPU (level) {
            if (kind != TEST_PICTURE_SCREENSHOT && level > 0)
                continue;
            CHECK_EQ(golden_encode(frame, &(golden_encode_options){.threads = 1}, &alone, NULL),
                     GOLDEN_OK);
            CHECK(same_bytes(&shared, &alone));
            golden_bytes_free(&alone);
        }
        golden_bytes_free(&shared);
        golden_image_free(&image);
    }
    CHECK_TEXT(golden_sha256_end(&hash).text,
               "aafaea0989fee557a7787bbe7459cfc5cd4cfec82c11dacd1c4b2c2eaf6228cd");
}

static void pictures_in_parts_survive_in_any_shape_and_storage(void) {
    static const golden_size sizes[] = {{GOLDEN_SIDE_MAX, 3}, {3, 700000}, {1415, 1415}};
    for (size_t i = 0; i < TEST_SAMPLES; i += 4) {
        const golden_size size = sizes[i == 0 ? 1 : i == 4 ? 0 : 2];
        test_context("%s, %u wide", test_samples[i].name, (unsigned)size.width);
        golden_image image = test_sample_draw(&test_samples[i], size);
        const golden_frame frame = golden_image_frame(&image);
        golden_bytes png = encode(frame, GOLDEN_SMALL);
        CHECK(holds(&png, &frame));
        golden_bytes_free(&png);
        golden_image_free(&image);
    }
}

static void hurrying_costs_under_five_percent_of_what_recompressing_reaches(void) {
    golden_image image = draw_picture(TEST_PICTURE_SCREENSHOT, 1920, 1080);
    golden_bytes png = encode(golden_image_frame(&image), GOLDEN_SMALL), smallest;
    CHECK_EQ(golden_recompress(png.data, png.nbytes, NULL, &smallest, NULL), GOLDEN_OK);
    CHECK(png.nbytes * 100 < smallest.nbytes * 105);
    golden_bytes_free(&smallest);
    golden_bytes_free(&png);
    golden_image_free(&image);
}

static void the_small_mode_is_the_default_and_beats_the_fast_one(void) {
    for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++) {
        test_context("%s", test_picture_names[kind]);
        golden_image image = draw_picture(kind, 160, 100);
        golden_bytes fast = encode(golden_image_frame(&image), GOLDEN_FAST), small;
        CHECK_EQ(golden_encode(golden_image_frame(&image), NULL, &small, NULL), GOLDEN_OK);
        CHECK(small.nbytes < fast.nbytes && fast.nbytes < 160 * 100 * 3);
        golden_bytes_free(&small);
        golden_bytes_free(&fast);
        golden_image_free(&image);
    }
}

static void fail_each_allocation(golden_image image) {
    for (int effort = GOLDEN_SMALL; effort <= GOLDEN_FAST; effort++) {
        golden_bytes wanted = encode(golden_image_frame(&image), effort);
        for (test_heap heap = {0}; heap.ncalls >= heap.failing_call;) {
            heap = (test_heap){.failing_call = heap.failing_call + 1};
            test_context("effort %d, allocation %zu", effort, heap.failing_call);
            const golden_allocator allocator = test_heap_allocator(&heap);
            const golden_encode_options options = {(golden_effort)effort, &allocator, 0};
            golden_bytes png;
            golden_error error;
            const golden_status status =
                golden_encode(golden_image_frame(&image), &options, &png, &error);
            if (heap.ncalls >= heap.failing_call)
                CHECK(status == GOLDEN_E_MEMORY && error.status == status && !png.data);
            else
                CHECK(heap.nlive == 1 && same_bytes(&png, &wanted));
            golden_bytes_free(&png);
            CHECK_EQ(heap.nlive, 0);
        }
        golden_bytes_free(&wanted);
    }
    golden_image_free(&image);
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void) {
    fail_each_allocation(draw_picture(TEST_PICTURE_PALETTE, 40, 30));
    golden_image in_parts = {
        .pixels = test_allocate((size_t)4 * 1415 * 1415), .width = 1415, .height = 1415};
    fail_each_allocation(in_parts);
}

static void a_bad_frame_or_effort_is_refused(void) {
    const uint8_t pixel[4] = {1};
    const golden_color color = 0;
    golden_frame frame = {.pixels = pixel, .width = 1, .height = 1};
    golden_bytes png;
    golden_error error;
    CHECK_EQ(golden_encode(frame, NULL, NULL, &error), GOLDEN_E_ARGUMENT);
    CHECK_EQ(
        golden_encode(frame, &(golden_encode_options){.effort = GOLDEN_FAST + 1}, &png, &error),
        GOLDEN_E_ARGUMENT);
    CHECK_HAS(error.message, "GOLDEN_SMALL or GOLDEN_FAST");
    CHECK_EQ(golden_encode((golden_frame){0}, NULL, &png, &error), GOLDEN_E_ARGUMENT);
    frame.format = GOLDEN_INDEXED;
    frame.palette = &color;
    frame.ncolors = 1;
    CHECK_EQ(golden_encode(frame, NULL, &png, &error), GOLDEN_E_PALETTE);
    CHECK(!png.data && !png.nbytes);
}

int main(void) {
    RUN(every_frame_format_keeps_every_kind_of_content);
    RUN(every_storage_keeps_its_pixels_at_odd_widths);
    RUN(the_small_mode_takes_the_least_storage_that_holds_noise);
    RUN(one_odd_byte_in_any_corner_survives);
    RUN(a_257th_colour_survives);
    RUN(colours_under_alpha_zero_survive);
    RUN(every_premultiplied_value_comes_back);
    RUN(the_longest_sides_survive);
    RUN(image_data_past_four_mebibytes_is_split_into_chunks);
    RUN(the_bytes_depend_on_the_pixels_and_not_on_the_format);
    RUN(every_cpu_and_platform_writes_the_same_bytes);
    RUN(every_platform_writes_the_same_bytes_for_large_pictures);
    RUN(pictures_in_parts_have_the_same_bytes_on_every_cpu_and_thread_count);
    RUN(pictures_in_parts_survive_in_any_shape_and_storage);
    RUN(hurrying_costs_under_five_percent_of_what_recompressing_reaches);
    RUN(the_small_mode_is_the_default_and_beats_the_fast_one);
    RUN(each_failed_allocation_is_reported_and_leaks_nothing);
    RUN(a_bad_frame_or_effort_is_refused);
    return test_finish();
}
