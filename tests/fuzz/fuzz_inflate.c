/* Inflate. Every CPU level, split of the input and goal gives the same outcome; and under libFuzzer
 * zlib accepts what we accept, with the same bytes. The first two bytes choose the split and goal.
 */
#include "fuzz/fuzz.h"

#include "support/deflate_builder.h"
#include "support/inflate_driver.h"
#include "support/test.h"

#include <string.h>

enum {
    MOST_NBYTES = 1 << 17
};

#ifdef FUZZ_ENGINE
#define ZLIB_CONST
#include <zlib.h>

/* The output before a fault is compared too, since few mutations leave the Adler-32 whole. */
static void compare_with_zlib(const uint8_t *stream, size_t nbytes, golden_status status,
                              const golden_error *error, const golden_buffer *plain) {
    static uint8_t theirs[MOST_NBYTES + 1];
    z_stream z = {.next_in = stream,
                  .avail_in = (uInt)nbytes,
                  .next_out = theirs,
                  .avail_out = sizeof theirs};
    FUZZ_ASSERT(inflateInit(&z) == Z_OK);
    const bool accepted = inflate(&z, Z_FINISH) == Z_STREAM_END;
    /* zlib allows a tree whose only code is the end of the block. */
    if (!strstr(error->message, "literals and lengths is incomplete")) {
        FUZZ_ASSERT(accepted == (status == GOLDEN_OK) || z.avail_out == 0);
        if (status == GOLDEN_E_ADLER)
            FUZZ_ASSERT(z.avail_out == 0 || strcmp(z.msg, "incorrect data check") == 0);
    }
    FUZZ_ASSERT(status == GOLDEN_OK ? plain->nbytes == z.total_out : plain->nbytes <= z.total_out);
    FUZZ_ASSERT(memcmp(golden_buffer_text(plain), theirs, plain->nbytes) == 0);
    inflateEnd(&z);
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    if (nbytes < 2)
        return 0;
    const test_inflate_plan plan = {.piece_nbytes = data[0],
                                    .step_nbytes = 64 + (size_t)data[1] * 8,
                                    .most_nbytes = MOST_NBYTES};
    golden_buffer first = {0};
    golden_error first_error = {0};
    const golden_status status = test_inflate(data + 2, nbytes - 2, plan, &first, &first_error);
    for (int level = 0; level < GOLDEN_CPU_LEVELS && status != GOLDEN_E_LIMIT; level++) {
        if (!golden_cpu_force((golden_cpu_level)level))
            continue;
        golden_buffer plain = {0};
        golden_error error = {0};
        FUZZ_ASSERT(test_inflate(data + 2, nbytes - 2, (test_inflate_plan){0}, &plain, &error) ==
                    status);
        FUZZ_ASSERT(strcmp(error.message, first_error.message) == 0);
        FUZZ_ASSERT(status != GOLDEN_OK || plain.nbytes == first.nbytes);
        FUZZ_ASSERT(memcmp(golden_buffer_text(&plain), golden_buffer_text(&first),
                           GOLDEN_MIN(plain.nbytes, first.nbytes)) == 0);
        golden_buffer_free(&plain);
    }
#ifdef FUZZ_ENGINE
    if (status != GOLDEN_E_LIMIT)
        compare_with_zlib(data + 2, nbytes - 2, status, &first_error, &first);
#endif
    golden_buffer_free(&first);
    return 0;
}

void fuzz_seeds(void) {
    uint64_t random = 1;
    for (unsigned i = 0; i < 60; i++) {
        test_deflate deflate = test_random_deflate(3, 100, &random);
        golden_buffer seed = {0};
        golden_buffer_putc(&seed, (char)test_below(&random, 128));
        golden_buffer_putc(&seed, (char)test_below(&random, 128));
        golden_buffer_append(&seed, deflate.stream.data, deflate.stream.nbytes);
        fuzz_seed(seed.data, seed.nbytes);
        golden_buffer_free(&seed);
        test_deflate_free(&deflate);
    }
}
