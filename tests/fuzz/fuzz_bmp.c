/* The BMP reader; reader.h says what must hold. */
#include "fuzz/reader.h"

#include "support/bmp_builder.h"
#include "support/test.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    fuzz_reader(GOLDEN_BMP, data, nbytes);
    return 0;
}

void fuzz_seeds(void) {
    static const uint32_t headers[] = {12, 40, 56, 108, 124}, depths[] = {1, 4, 8, 16, 24, 32};
    uint32_t noise[64];
    uint64_t random = 1;
    for (size_t i = 0; i < GOLDEN_COUNT(noise); i++)
        noise[i] = test_random(&random);
    for (size_t i = 0; i < 2 * GOLDEN_COUNT(headers) * GOLDEN_COUNT(depths); i++) {
        const uint32_t header = headers[i % GOLDEN_COUNT(headers)],
                       nbits = depths[i / 2 % GOLDEN_COUNT(depths)];
        golden_buffer file =
            test_bmp_build((test_bmp){.header_nbytes = header,
                                      .width = 1 + (int32_t)test_below(&random, 9),
                                      .height = header > 12 && i % 3 == 0 ? -3 : 3,
                                      .nbits = nbits,
                                      .compression = nbits > 8 && i % 2 ? 3 : 0,
                                      .masks = {0x7c00, 0x3e0, 0x1f, 0x8000},
                                      .palette = noise,
                                      .ncolors = nbits <= 8 ? 2 * nbits : 0,
                                      .profile_nbytes = header == 124 && i % 2 ? 9 : 0,
                                      .rows = noise});
        fuzz_seed(file.data, file.nbytes);
        golden_buffer_free(&file);
    }
}
