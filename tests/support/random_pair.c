/* A random comparison, held to the naive one. */
#include "support/random_pair.h"

#include "compare/tuning.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct test_png_format test_roll_format(test_dice *dice) {
    if (test_one_in(dice, 2))
        return test_png_formats[test_roll(dice, TEST_PNG_NFORMATS)];
    return (struct test_png_format){test_one_in(dice, 2) ? GOLDEN_PNG_RGB : GOLDEN_PNG_RGBA, 8};
}

static void seal(test_subject *picture, test_dice *dice, bool as_frame) {
    if (as_frame)
        test_subject_seal_as_frame(picture, dice,
                                   (golden_format)test_roll(dice, GOLDEN_RGBA16 + 1));
    else
        test_subject_seal_as_png(picture, dice);
}

static golden_size roll_other_size(test_dice *dice, golden_size size) {
    const uint32_t kind = test_roll(dice, 3);
    if (kind != 0)
        size.width += 1 + test_roll(dice, 40);
    if (kind != 1)
        size.height = size.height > 1 && test_one_in(dice, 2)
                          ? 1 + test_roll(dice, size.height - 1)
                          : size.height + 1 + test_roll(dice, 9);
    return size;
}

static void derive(test_subject *picture, const test_subject *from, test_dice *dice,
                   test_pairing pairing, golden_size size, struct test_png_format format) {
    if (pairing == TEST_OTHER_SIZE)
        size = roll_other_size(dice, size);
    if (pairing == TEST_OTHER_FORMAT || (pairing == TEST_OTHER_SIZE && test_one_in(dice, 2)))
        format = test_roll_format(dice);
    if (pairing == TEST_OTHER_FORMAT || pairing == TEST_OTHER_SIZE)
        test_subject_convert(picture, dice, from, size, format);
    else
        test_subject_copy(picture, from);
    if (pairing == TEST_OTHER_ENCODING)
        test_subject_choose_encoding(picture, dice);
    if (pairing == TEST_SAME_DATA) {
        if (test_one_in(dice, 2))
            test_subject_change_colors(picture, dice);
        return;
    }
    for (uint32_t n = pairing == TEST_SOFTENED ? 1 + test_roll(dice, 4) : 0; n > 0; n--)
        test_subject_soften(picture, dice);
    for (uint32_t n = test_roll(dice, pairing == TEST_CHANGED_ROWS ? 2 : 5); n > 0; n--)
        test_subject_change_pixels(picture, dice);
    /* A writer that chooses filters row by row chooses others here and there. */
    for (int i = 0; i < 4 && test_one_in(dice, 3); i++) {
        const uint32_t y = test_roll(dice, size.height);
        picture->filters[y] = (uint8_t)test_roll(dice, 5);
    }
    if (pairing == TEST_CHANGED_ROWS)
        test_subject_change_rows(picture, dice);
}

static golden_budget roll_budget(test_dice *dice) {
    const uint32_t kind = test_roll(dice, 4);
    return kind == 0   ? (golden_budget){0, 0}
           : kind == 1 ? (golden_budget){test_roll(dice, 4), 0}
                       : (golden_budget){test_roll(dice, kind == 2 ? 30 : 1001), 1000};
}

static void roll_options(test_pair *pair, test_dice *dice) {
    golden_options *options = &pair->options;
    const golden_size size = {pair->sides[0].pixels.width, pair->sides[0].pixels.height};
    if (test_one_in(dice, 2)) {
        options->limits.tolerance = test_roll(dice, test_one_in(dice, 4) ? 256 : 4);
        options->limits.area = roll_budget(dice);
        options->limits.strays = roll_budget(dice);
    }
    options->ignore_invisible = test_one_in(dice, 4);
    options->premultiplied = test_one_in(dice, 10);
    options->diff_style = test_one_in(dice, 2) ? GOLDEN_DIFF_PLAIN : GOLDEN_DIFF_CONTEXT;
    options->masks = pair->masks;
    options->nmasks = test_one_in(dice, 4) ? 1 + test_roll(dice, GOLDEN_COUNT(pair->masks)) : 0;
    for (size_t i = 0; i < options->nmasks; i++)
        pair->masks[i] = test_roll_rect(dice, size.width, size.height);
    if (test_one_in(dice, 8)) {
        test_subject_new(&pair->mask_image, dice, size,
                         test_png_formats[test_roll(dice, TEST_PNG_NFORMATS)]);
        /* Most of it is made black, or it would nearly always cover everything. */
        test_png *png = &pair->mask_image.png;
        const golden_rect kept = test_roll_rect(dice, size.width, size.height);
        memset(png->palette[0], 0, 3);
        for (uint32_t y = 0; y < size.height; y++)
            for (uint32_t x = 0; x < size.width; x++)
                if (x - kept.x >= kept.width || y - kept.y >= kept.height)
                    memset(test_png_pixel(png, x, y), 0, png->nchannels < 3 ? 2 : 6);
        seal(&pair->mask_image, dice, test_one_in(dice, 4));
        options->mask_image = &pair->mask_input;
    }
}

void test_pair_new(test_pair *pair, test_dice *dice, test_pairing pairing, golden_size size,
                   struct test_png_format format) {
    *pair = (test_pair){0};
    const size_t first = test_roll(dice, 2);
    test_subject_new(&pair->sides[first], dice, size, format);
    derive(&pair->sides[!first], &pair->sides[first], dice, pairing, size, format);
    const bool frames =
        pairing == TEST_WITH_FRAMES || (pairing == TEST_OTHER_SIZE && test_one_in(dice, 4));
    seal(&pair->sides[first], dice, frames && test_one_in(dice, 3));
    seal(&pair->sides[!first], dice, frames);
    roll_options(pair, dice);
    pair->band_nrows = test_one_in(dice, 3) ? 0 : 1 + test_roll(dice, size.height);
    pair->options.ignore_antialiasing = pairing == TEST_SOFTENED || test_one_in(dice, 4);
}

void test_pair_free(test_pair *pair) {
    test_subject_free(&pair->sides[0]);
    test_subject_free(&pair->sides[1]);
    test_subject_free(&pair->mask_image);
}

static const char *decode_fault(test_subject *picture) {
    golden_image image;
    static golden_error error;
    if (golden_decode(test_subject_input(picture), NULL, &image, NULL, &error) != GOLDEN_OK)
        return error.message;
    const bool right = picture->pixels.premultiplied || test_pixels_match(&picture->pixels, &image);
    golden_image_free(&image);
    return right ? NULL : "a side decodes to other pixels";
}

/* The first diff image is checked and kept in `first`. Every later one must have its bytes. */
static const char *compare_fault(test_pair *pair, const test_naive *naive,
                                 const golden_result *wanted, bool draws, golden_bytes *first) {
    golden_result result;
    golden_bytes png = {0};
    pair->mask_input = test_subject_input(&pair->mask_image);
    const bool pass = golden_compare_tuned(
        test_subject_input(&pair->sides[0]), test_subject_input(&pair->sides[1]), &pair->options,
        (golden_tuning){.band_nrows = pair->band_nrows, .two_threads = true}, draws ? &png : NULL,
        &result);
    const char *fault = pass == result.pass ? test_result_fault(&result, wanted)
                                            : "the return value is not the result's";
    if (fault || !draws || wanted->pass || wanted->verdict == GOLDEN_ERROR) {
        fault = !fault && png.nbytes ? "a diff image without a failure" : fault;
    } else if (!first->data) {
        *first = png;
        return test_diff_fault(naive, first);
    } else if (png.nbytes != first->nbytes || memcmp(png.data, first->data, png.nbytes) != 0) {
        fault = test_diff_fault(naive, &png);
        fault = fault ? fault : "the diff image has the right pixels in other bytes";
    }
    golden_bytes_free(&png);
    return fault;
}

static const char *describe(const test_pair *pair, const char *fault, bool draws) {
    static char text[sizeof(golden_error) + 512];
    int at = snprintf(text, sizeof text, "%s; %s, %u threads, bands of %" PRIu32 ", %s", fault,
                      golden_cpu_name(), pair->options.threads, pair->band_nrows,
                      draws ? "drawing" : "not drawing");
    for (size_t i = 0; i < 2; i++) {
        const test_subject *side = &pair->sides[i];
        const golden_png_info *info = &side->png.info;
        const bool frame = side->frame.pixels != NULL;
        at += snprintf(text + at, sizeof text - (size_t)at,
                       "; %" PRIu32 "x%" PRIu32 " %s %d depth %u%s", info->width, info->height,
                       frame ? "frame format" : "colour type",
                       frame ? (int)side->frame.format : (int)info->color, info->depth,
                       !frame && info->interlaced ? " interlaced" : "");
    }
    return text;
}

const char *test_pair_fault(test_pair *pair, golden_result *wanted) {
    const test_naive naive = {&pair->sides[0].pixels, &pair->sides[1].pixels,
                              pair->options.mask_image ? &pair->mask_image.pixels : NULL,
                              &pair->options};
    test_naive_compare(&naive, wanted);
    golden_bytes first = {0};
    const char *fault = NULL;
    FOR_EACH_CPU (level) {
        for (unsigned way = 0; way < (pair->one_thread ? 2U : 4U) && !fault; way++) {
            pair->options.threads = 1 + way / 2;
            fault = way < 2 ? decode_fault(&pair->sides[way]) : NULL;
            fault = fault ? fault : compare_fault(pair, &naive, wanted, way % 2, &first);
            fault = fault ? describe(pair, fault, way % 2) : NULL;
        }
    }
    golden_bytes_free(&first);
    return fault;
}
