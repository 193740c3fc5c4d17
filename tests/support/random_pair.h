/* A random comparison, run every way that the library can run it and held to the naive one. */
#ifndef TEST_SUPPORT_RANDOM_PAIR_H
#define TEST_SUPPORT_RANDOM_PAIR_H

#include "support/random_subject.h"

typedef enum test_pairing {
    TEST_SAME_ENCODING, /* so that filtered rows are equal where nothing changed */
    TEST_CHANGED_ROWS,  /* and equal, too, below a change */
    TEST_SAME_DATA,     /* the palette or the transparency may differ */
    TEST_OTHER_ENCODING,
    TEST_OTHER_FORMAT,
    TEST_WITH_FRAMES,
    TEST_OTHER_SIZE,
    TEST_SOFTENED, /* as by another rasteriser, and compared with ignore_antialiasing */
    TEST_PAIRINGS
} test_pairing;

typedef struct test_pair {
    test_subject sides[2], mask_image;
    golden_rect masks[3];
    golden_input mask_input;
    golden_options options;
    uint32_t band_nrows;
    bool one_thread; /* leaves out the runs on two */
} test_pair;

/* Half of the time RGB or RGBA of 8 bits, which have most of the fast paths. */
struct test_png_format test_roll_format(test_dice *dice);

void test_pair_new(test_pair *pair, test_dice *dice, test_pairing pairing, golden_size size,
                   struct test_png_format format);
void test_pair_free(test_pair *pair);

/* Decodes both sides and compares them, with and without a diff image, on one thread and on two, at
 * each CPU level. Returns null, or the first thing that is wrong. `wanted` gets the naive result.
 */
const char *test_pair_fault(test_pair *pair, golden_result *wanted);

#endif
