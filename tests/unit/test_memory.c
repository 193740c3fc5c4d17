/* How reading and comparing use the caller's allocator, and how much they ask of it. */
#include "compare/tuning.h"
#include "support/allocator.h"
#include "support/blank_png.h"
#include "support/random_pair.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#define MIB ((uint64_t)1 << 20)

static bool same_bytes(const golden_bytes *a, const golden_bytes *b) {
    return a->nbytes == b->nbytes && (a->nbytes == 0 || memcmp(a->data, b->data, a->nbytes) == 0);
}

static void compare(test_pair *pair, golden_bytes *png, golden_result *result) {
    pair->mask_input = test_subject_input(&pair->mask_image);
    golden_compare_tuned(test_subject_input(&pair->sides[0]), test_subject_input(&pair->sides[1]),
                         &pair->options, (golden_tuning){.two_threads = true}, png, result);
}

/* The allocator's blocks are full of junk, which must not show either. */
static void a_comparison_survives_the_failure_of_each_allocation(void) {
    for (unsigned i = 0; i < 70; i++) {
        test_dice dice = {.random = i};
        test_pair pair;
        test_pair_new(&pair, &dice, (test_pairing)(i % TEST_PAIRINGS), (golden_size){50, 20},
                      test_roll_format(&dice));
        pair.options.threads = i % 2;
        golden_result wanted, result;
        golden_bytes wanted_png, png;
        compare(&pair, &wanted_png, &wanted);
        for (test_heap heap = {0}; heap.failing_call <= heap.ncalls;) {
            heap = (test_heap){.failing_call = heap.failing_call + 1};
            const golden_allocator allocator = test_heap_allocator(&heap);
            pair.options.allocator = &allocator;
            test_context("pair %u, call %zu", i, heap.failing_call);
            compare(&pair, &png, &result);
            if (result.error.status == GOLDEN_E_MEMORY)
                CHECK(heap.failing_call <= heap.ncalls && !result.pass &&
                      result.verdict == GOLDEN_ERROR && !png.data);
            else
                CHECK(!test_result_fault(&result, &wanted) && same_bytes(&png, &wanted_png));
            CHECK_EQ(heap.nlive, png.data != NULL);
            golden_bytes_free(&png);
            CHECK(heap.nlive == 0 && heap.ncalls > 0);
        }
        golden_bytes_free(&wanted_png);
        test_pair_free(&pair);
    }
}

static void decoding_survives_the_failure_of_each_allocation(void) {
    for (unsigned i = 0; i < 2 * TEST_PNG_NFORMATS; i++) {
        test_png png =
            test_png_noise(50, 20, test_png_formats[i / 2].color, test_png_formats[i / 2].depth);
        png.info.interlaced = i % 2;
        test_pixels pixels = test_pixels_of_png(&png);
        golden_buffer file = test_png_encode(&png);
        for (test_heap heap = {0}; heap.failing_call <= heap.ncalls;) {
            heap = (test_heap){.failing_call = heap.failing_call + 1};
            const golden_allocator allocator = test_heap_allocator(&heap);
            golden_image image;
            golden_error error;
            test_context("file %u, call %zu", i, heap.failing_call);
            const golden_status status =
                golden_decode(test_png_input(&file), &(golden_options){.allocator = &allocator},
                              &image, NULL, &error);
            CHECK_EQ(status, heap.failing_call <= heap.ncalls ? GOLDEN_E_MEMORY : GOLDEN_OK);
            CHECK(status == GOLDEN_OK
                      ? test_pixels_match(&pixels, &image)
                      : !image.pixels && strstr(error.message, "(memory): out of memory"));
            golden_image_free(&image);
            CHECK_EQ(heap.nlive, 0);
        }
        golden_buffer_free(&file);
        free(pixels.rgba);
        test_png_free(&png);
    }
}

/* An allocator that adds up what it is asked for, and touches none of it. */
static uint64_t nbytes_asked;
static _Thread_local bool is_caller;
static bool called_elsewhere;

static void *meter_allocate(void *context, size_t nbytes) {
    (void)context;
    called_elsewhere |= !is_caller;
    nbytes_asked += nbytes;
    return nbytes_asked < 256 * MIB ? malloc(nbytes) : NULL;
}

static void meter_release(void *context, void *block) {
    (void)context;
    called_elsewhere |= !is_caller;
    free(block);
}

static const golden_options *metered(void) {
    static const golden_allocator meter = {meter_allocate, meter_release, NULL};
    static const golden_options options = {.allocator = &meter};
    nbytes_asked = 0;
    is_caller = true;
    return &options;
}

static void the_allocator_is_called_only_on_the_calling_thread(void) {
    test_png png = test_png_noise(700, 700, GOLDEN_PNG_GREY, 8);
    golden_buffer a = test_png_encode(&png);
    png.samples[0] ^= 1;
    golden_buffer b = test_png_encode(&png);
    golden_bytes diff;
    golden_compare_tuned(test_png_input(&a), test_png_input(&b), metered(),
                         (golden_tuning){.band_nrows = 4, .two_threads = true}, &diff, NULL);
    CHECK(diff.nbytes > 200000 && !called_elsewhere);
    golden_bytes_free(&diff);
    golden_buffer_free(&a);
    golden_buffer_free(&b);
    test_png_free(&png);
}

static golden_buffer blank(uint32_t width, uint32_t height, uint8_t last_byte) {
    return test_blank_png((test_blank){.info = {width, height, 8, GOLDEN_PNG_RGBA, false},
                                       .nbytes = (4 * (uint64_t)width + 1) * height,
                                       .last_byte = last_byte});
}

static void a_comparison_holds_no_frame(void) {
    golden_buffer a = blank(1000, 10000, 0), b = blank(1000, 10000, 7);
    golden_result result;
    CHECK(!golden_compare(test_png_input(&a), test_png_input(&b), metered(), &result));
    CHECK(result.differing == 1 && result.worst_y == 9999);
    CHECK(nbytes_asked < 4 * MIB);
    golden_buffer_free(&a);
    golden_buffer_free(&b);
}

/* A stream cannot show beforehand that it is long enough for its header. */
static void a_large_picture_from_a_stream_is_decoded_whole(void) {
    test_blank plan = {
        .info = {5000, 1000, 8, GOLDEN_PNG_GREY, false}, .nbytes = 5001 * 1000, .last_byte = 7};
    golden_buffer file = test_blank_png(plan);
    test_stream stream = {.file = &file, .piece_nbytes = 999};
    golden_image image;
    CHECK_EQ(golden_decode(test_stream_input(&stream), metered(), &image, NULL, NULL), GOLDEN_OK);
    CHECK(golden_compare(test_png_input(&file), golden_from_frame(golden_image_frame(&image)),
                         &(golden_options){0}, NULL));
    golden_image_free(&image);
    golden_buffer_free(&file);
}

static void a_tiny_file_that_promises_gigabytes_is_refused_without_them(void) {
    static const golden_size sizes[] = {{16384, 16384}, {1000000, 268}, {268, 1000000}};
    for (size_t i = 0; i < 4 * GOLDEN_COUNT(sizes); i++) {
        /* No whole row, or several bands of them. */
        golden_buffer file = test_blank_png((test_blank){
            .info = {sizes[i / 4].width, sizes[i / 4].height, 16, GOLDEN_PNG_RGBA, i & 1},
            .nbytes = i & 2 ? 3000000 : 100});
        test_stream stream = {.file = &file, .piece_nbytes = 999};
        const golden_input input = test_png_input(&file);
        golden_result result;
        golden_bytes png;
        golden_image image;
        golden_explanation explanation;
        test_context("case %zu", i);
        CHECK(!golden_diff(input, test_stream_input(&stream), metered(), &png, &result));
        CHECK_EQ(result.error.status, GOLDEN_E_TOO_LITTLE_DATA);
        CHECK_EQ(golden_decode(input, metered(), &image, NULL, NULL), GOLDEN_E_TOO_LITTLE_DATA);
        CHECK_EQ(golden_decode(test_stream_input(&stream), metered(), &image, NULL, NULL),
                 GOLDEN_E_TOO_LITTLE_DATA);
        CHECK_EQ(golden_explain(input, input, metered(), &explanation, NULL),
                 GOLDEN_E_TOO_LITTLE_DATA);
        golden_buffer_free(&file);
    }
}

static void a_size_past_the_limit_costs_no_rows(void) {
    golden_buffer file = test_blank_png(
        (test_blank){.info = {1000000, 269, 16, GOLDEN_PNG_RGBA, true}, .nbytes = 100});
    golden_result result;
    golden_compare(test_png_input(&file), test_png_input(&file), metered(), &result);
    CHECK(result.error.status == GOLDEN_E_LIMIT && nbytes_asked < MIB);
    golden_buffer_free(&file);
}

static void empty_blocks_and_tiny_chunks_cost_no_memory(void) {
    test_blank plan = {.info = {1, 1, 8, GOLDEN_PNG_RGBA, false}, .nbytes = 5};
    golden_buffer plain = test_blank_png(plan);
    plan.nempty_blocks = 1; /* so that no pair is twins, of which only one is read */
    golden_buffer other = test_blank_png(plan);
    plan.nempty_blocks = 900;
    plan.nempty_chunks = 20000;
    plan.idat_nbytes = 1;
    golden_buffer padded = test_blank_png(plan);
    uint64_t costs[2];
    for (size_t i = 0; i < 2; i++) {
        test_stream stream = {.file = i ? &padded : &plain, .piece_nbytes = SIZE_MAX};
        CHECK(golden_compare(test_png_input(&other), test_stream_input(&stream), metered(), NULL));
        costs[i] = nbytes_asked;
    }
    CHECK_EQ(costs[1], costs[0]);
    golden_buffer_free(&plain);
    golden_buffer_free(&other);
    golden_buffer_free(&padded);
}

int main(void) {
    RUN(a_comparison_survives_the_failure_of_each_allocation);
    RUN(decoding_survives_the_failure_of_each_allocation);
    RUN(the_allocator_is_called_only_on_the_calling_thread);
    RUN(a_comparison_holds_no_frame);
    RUN(a_large_picture_from_a_stream_is_decoded_whole);
    RUN(a_tiny_file_that_promises_gigabytes_is_refused_without_them);
    RUN(a_size_past_the_limit_costs_no_rows);
    RUN(empty_blocks_and_tiny_chunks_cost_no_memory);
    return test_finish();
}
