/* Noise that fits one kind of PNG. */
#include "support/samples.h"

#include "base/bytes.h"
#include "support/test.h"

const test_sample test_samples[TEST_SAMPLES] = {
    {"grey1", GOLDEN_PNG_GREY, 1, false, 0},
    {"grey2", GOLDEN_PNG_GREY, 2, false, 0},
    {"grey4", GOLDEN_PNG_GREY, 4, false, 0},
    {"grey8", GOLDEN_PNG_GREY, 8, false, 0},
    {"grey16", GOLDEN_PNG_GREY, 16, false, 0},
    {"grey2-key", GOLDEN_PNG_GREY, 2, true, 0},
    {"grey4-key", GOLDEN_PNG_GREY, 4, true, 0},
    {"grey8-key", GOLDEN_PNG_GREY, 8, true, 0},
    {"grey16-key", GOLDEN_PNG_GREY, 16, true, 0},
    {"grey-alpha8", GOLDEN_PNG_GREY_ALPHA, 8, false, 0},
    {"grey-alpha16", GOLDEN_PNG_GREY_ALPHA, 16, false, 0},
    {"rgb8", GOLDEN_PNG_RGB, 8, false, 0},
    {"rgb16", GOLDEN_PNG_RGB, 16, false, 0},
    {"rgb8-key", GOLDEN_PNG_RGB, 8, true, 0},
    {"rgb16-key", GOLDEN_PNG_RGB, 16, true, 0},
    {"rgba8", GOLDEN_PNG_RGBA, 8, false, 0},
    {"rgba16", GOLDEN_PNG_RGBA, 16, false, 0},
    {"palette1", GOLDEN_PNG_PALETTE, 1, false, 2},
    {"palette2", GOLDEN_PNG_PALETTE, 2, false, 4},
    {"palette4", GOLDEN_PNG_PALETTE, 4, false, 16},
    {"palette8", GOLDEN_PNG_PALETTE, 8, false, 256}};

/* A colour is a function of its number. Number 0 is the key, and every third in a palette is
 * translucent. */
static void color_of(const test_sample *sample, uint64_t number, uint16_t rgba[4]) {
    const bool palette = sample->color == GOLDEN_PNG_PALETTE;
    const bool grey = sample->color == GOLDEN_PNG_GREY || sample->color == GOLDEN_PNG_GREY_ALPHA;
    const bool alpha = sample->color >= GOLDEN_PNG_GREY_ALPHA || (palette && number % 3 == 1);
    const uint32_t most = palette ? 255 : (1u << sample->depth) - 1;
    for (size_t i = 0; i < 4; i++)
        rgba[i] = (uint16_t)(test_below(&number, most + 1) * (65535 / most));
    if (grey)
        rgba[1] = rgba[2] = rgba[0];
    if (!alpha)
        rgba[3] = 65535;
}

golden_image test_sample_draw(const test_sample *sample, golden_size size) {
    const bool wide = sample->depth == 16;
    const size_t npixels = (size_t)size.width * size.height;
    golden_image image = {.pixels = test_allocate(npixels * (wide ? 8 : 4)),
                          .width = size.width,
                          .height = size.height,
                          .format = wide ? GOLDEN_RGBA16 : GOLDEN_RGBA};
    uint64_t random = 1;
    uint16_t key[4], rgba[4];
    color_of(sample, 0, key);
    for (size_t at = 0; at < npixels; at++) {
        const uint32_t number = test_below(&random, sample->ncolors ? sample->ncolors : UINT32_MAX);
        color_of(sample, sample->keyed && at % 97 == 5 ? 0 : number, rgba);
        if (sample->keyed && memcmp(rgba, key, sizeof key) == 0)
            rgba[3] = 0;
        for (size_t i = 0; i < 4; i++) {
            if (wide)
                golden_store16(image.pixels + 8 * at + 2 * i, rgba[i]);
            else
                image.pixels[4 * at + i] = (uint8_t)rgba[i];
        }
    }
    return image;
}
