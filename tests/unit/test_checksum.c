/* CRC-32 and Adler-32 against their definitions, at every CPU level. */
#include "kernels/checksum.h"
#include "support/deflate_builder.h"
#include "support/test.h"

#include <stdlib.h>

static uint8_t *random_bytes(size_t nbytes, uint64_t seed) {
    uint8_t *data = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i++)
        data[i] = (uint8_t)test_random(&seed);
    return data;
}

static void the_published_check_values_hold(void) {
    const uint8_t *digits = (const uint8_t *)"123456789";
    CHECK_EQ(test_crc32(0, digits, 9), 0xcbf43926);
    CHECK_EQ(test_adler32(1, digits, 9), 0x091e01de);
    FOR_EACH_CPU (level) {
        CHECK_EQ(golden_crc32(0, digits, 9), 0xcbf43926);
        CHECK_EQ(golden_adler32(1, digits, 9), 0x091e01de);
        CHECK_EQ(golden_crc32(0, NULL, 0), 0);
        CHECK_EQ(golden_adler32(1, NULL, 0), 1);
    }
}

static void every_length_and_alignment_matches_the_definition(void) {
    enum {
        LONGEST = 1100,
        LINE = 64
    };
    uint8_t *data = random_bytes(LONGEST + LINE, 1);
    FOR_EACH_CPU (level) {
        for (size_t offset = 0; offset < LINE; offset++) {
            const uint8_t *start = data + offset;
            uint32_t crc = 0x12345678, adler = 0xfff0fff0;
            for (size_t nbytes = 1; nbytes <= LONGEST; nbytes++) {
                crc = test_crc32(crc, start + nbytes - 1, 1);
                adler = test_adler32(adler, start + nbytes - 1, 1);
                CHECK_EQ(golden_crc32(0x12345678, start, nbytes), crc);
                CHECK_EQ(golden_adler32(0xfff0fff0, start, nbytes), adler);
            }
        }
    }
    free(data);
}

static void a_checksum_continues_across_any_cut(void) {
    enum {
        NBYTES = 200000
    };
    uint8_t *data = random_bytes(NBYTES, 2);
    const uint32_t crc = test_crc32(0, data, NBYTES), adler = test_adler32(1, data, NBYTES);
    FOR_EACH_CPU (level) {
        for (size_t cut = 0; cut <= NBYTES; cut = cut * 3 / 2 + 1) {
            CHECK_EQ(golden_crc32(golden_crc32(0, data, cut), data + cut, NBYTES - cut), crc);
            CHECK_EQ(golden_adler32(golden_adler32(1, data, cut), data + cut, NBYTES - cut), adler);
        }
    }
    free(data);
}

/* Stripes of 255 and 0, at each width and phase, drive the signed sums to both their extremes. */
static void the_largest_bytes_overflow_no_sum(void) {
    enum {
        NBYTES = 3 * 65536
    };
    uint8_t *data = test_allocate(NBYTES);
    for (unsigned stripe = 0; stripe <= 128; stripe = stripe ? stripe * 2 : 16)
        for (unsigned phase = 0; phase < 2; phase++) {
            for (size_t i = 0; i < NBYTES; i++)
                data[i] = ((uintptr_t)(data + i) & stripe) == phase * stripe ? 255 : 0;
            const uint32_t adler = test_adler32(0xfff0fff0, data, NBYTES);
            test_context("stripes of %u, phase %u", stripe, phase);
            FOR_EACH_CPU (level)
                CHECK_EQ(golden_adler32(0xfff0fff0, data, NBYTES), adler);
        }
    free(data);
}

int main(void) {
    RUN(the_published_check_values_hold);
    RUN(every_length_and_alignment_matches_the_definition);
    RUN(a_checksum_continues_across_any_cut);
    RUN(the_largest_bytes_overflow_no_sum);
    return test_finish();
}
