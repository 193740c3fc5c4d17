/* Random pictures, and random changes to them, of the kinds that take the library's shortcuts. */
#ifndef TEST_SUPPORT_RANDOM_SUBJECT_H
#define TEST_SUPPORT_RANDOM_SUBJECT_H

#include "support/inputs.h"
#include "support/naive.h"

/* Choices come from `bytes` while they last, so that a fuzzer can steer them, then from `random`.
 * Noise always comes from `random`. */
typedef struct test_dice {
    uint64_t random;
    const uint8_t *bytes;
    size_t nbytes;
} test_dice;

uint32_t test_roll(test_dice *dice, uint32_t bound);
bool test_one_in(test_dice *dice, uint32_t n);
golden_rect test_roll_rect(test_dice *dice, uint32_t width, uint32_t height);

/* A picture is built as a PNG, and may then be served as a frame. */
typedef struct test_subject {
    test_png png;
    uint8_t *filters;
    golden_buffer rows; /* if not empty, the filtered rows to write */
    /* Once it is sealed: */
    test_pixels pixels; /* what it means */
    golden_buffer file;
    test_stream stream; /* used if it has a piece size */
    golden_frame frame; /* used if it has pixels */
    uint8_t *storage;
    golden_color palette[256];
} test_subject;

void test_subject_new(test_subject *picture, test_dice *dice, golden_size size,
                      struct test_png_format format);
/* The same samples, filters and encoding. */
void test_subject_copy(test_subject *picture, const test_subject *from);
/* As near to `from` as another format and size can be. */
void test_subject_convert(test_subject *picture, test_dice *dice, const test_subject *from,
                          golden_size size, struct test_png_format format);
void test_subject_choose_encoding(test_subject *picture, test_dice *dice);

void test_subject_change_pixels(test_subject *picture, test_dice *dice);
/* Mixes some pixels with a neighbour, as when an edge moves by part of a pixel. */
void test_subject_soften(test_subject *picture, test_dice *dice);
/* Changes the palette or the transparency, and no sample. */
void test_subject_change_colors(test_subject *picture, test_dice *dice);
/* Changes a few filtered bytes or filter bytes, so that rows which are still equal in the file are
 * no longer equal in the picture. It must be the last change. */
void test_subject_change_rows(test_subject *picture, test_dice *dice);

void test_subject_seal_as_png(test_subject *picture, test_dice *dice);
void test_subject_seal_as_frame(test_subject *picture, test_dice *dice, golden_format format);
golden_input test_subject_input(test_subject *picture);
/* A zeroed picture is left as it is. */
void test_subject_free(test_subject *picture);

#endif
