/* The streaming comparison against the naive one. The input steers the choices that make a pair. */
#include "fuzz/fuzz.h"

#include "support/deflate_builder.h"
#include "support/random_pair.h"
#include "support/test.h"

enum {
    WIDTH_MAX = 160,
    NPIXELS_MAX = 800
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    test_dice dice = {test_adler32(1, data, GOLDEN_MIN(nbytes, 8)), data, nbytes};
    const test_pairing pairing = (test_pairing)test_roll(&dice, TEST_PAIRINGS);
    const uint32_t width = 1 + test_roll(&dice, WIDTH_MAX);
    const uint32_t height = 1 + test_roll(&dice, GOLDEN_MIN(NPIXELS_MAX / width, 80));
    test_pair pair;
    test_pair_new(&pair, &dice, pairing, (golden_size){width, height}, test_roll_format(&dice));
    /* Starting a thread costs more than all the rest. */
    pair.one_thread = !test_one_in(&dice, 16);
    golden_result wanted;
    const char *fault = test_pair_fault(&pair, &wanted);
    if (fault)
        fuzz_fail(fault, __FILE__, __LINE__);
    test_pair_free(&pair);
    return 0;
}

void fuzz_seeds(void) {
    uint64_t random = 1;
    for (unsigned i = 0; i < 6 * TEST_PAIRINGS; i++) {
        uint8_t seed[200] = {(uint8_t)i};
        for (size_t at = 1; at < sizeof seed; at++)
            seed[at] = (uint8_t)test_random(&random);
        fuzz_seed(seed, sizeof seed);
    }
}
