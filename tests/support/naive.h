/* The comparison by its definition: whole frames, one pixel at a time, and no shortcut. */
#ifndef TEST_SUPPORT_NAIVE_H
#define TEST_SUPPORT_NAIVE_H

#include "support/png_builder.h"

typedef struct test_pixels {
    uint32_t width, height;
    bool wide, premultiplied;
    uint16_t *rgba; /* at 16 bits; release it with free */
} test_pixels;

size_t test_format_nbytes(golden_format format);

test_pixels test_pixels_of_png(const test_png *png);
test_pixels test_pixels_of_frame(const golden_frame *frame);
uint16_t *test_pixel(const test_pixels *pixels, uint32_t x, uint32_t y);
/* True if a decoded image has this size, depth and these pixels. */
bool test_pixels_match(const test_pixels *pixels, const golden_image *image);

typedef struct test_naive {
    const test_pixels *expected, *actual;
    const test_pixels *mask_image; /* or null */
    const golden_options *options;
} test_naive;

bool test_naive_is_masked(const test_naive *naive, uint32_t x, uint32_t y);
/* 0 where it is masked, but not where it is forgiven. */
unsigned test_naive_delta(const test_naive *naive, uint32_t x, uint32_t y);
/* A flag for each expected pixel. Release them with free. */
bool *test_naive_forgiven(const test_naive *naive);

/* Fills in all but the error's message and the warnings. */
void test_naive_compare(const test_naive *naive, golden_result *result);

/* Each returns null if all is right, else what is wrong, in text that lasts until the next call. */
const char *test_result_fault(const golden_result *result, const golden_result *wanted);
const char *test_diff_fault(const test_naive *naive, const golden_bytes *png);

#endif
