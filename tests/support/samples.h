/* Frames for the writer's tests: one for each way in which it can store a picture. */
#ifndef TEST_SUPPORT_SAMPLES_H
#define TEST_SUPPORT_SAMPLES_H

#include "png/format.h"

typedef struct test_sample {
    const char *name;
    /* The least that holds the pixels. At 64x48 and above, noise makes this the smallest file. */
    golden_png_color color;
    unsigned depth;
    bool keyed;
    uint32_t ncolors; /* 0 for all that the colour type and depth have */
} test_sample;

#define TEST_SAMPLES 21
extern const test_sample test_samples[TEST_SAMPLES];

/* Noise of that kind, as packed GOLDEN_RGBA16 or else GOLDEN_RGBA. Release it with
 * golden_image_free. */
golden_image test_sample_draw(const test_sample *sample, golden_size size);

#endif
