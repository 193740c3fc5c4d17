/* The writer's kernels at each CPU level, against the PNG specification's own formulas. Each buffer
 * is of the exact size, so that a sanitizer sees any overreach. */
#include "kernels/filter.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static int predict(golden_row_filter type, int a, int b, int c) {
    const int p = a + b - c, pa = abs(p - a), pb = abs(p - b), pc = abs(p - c);
    const int guesses[] = {0, a, b, (a + b) / 2, pa <= pb && pa <= pc ? a : pb <= pc ? b : c};
    return guesses[type];
}

static bool filters_as_specified(golden_row_filter type, const golden_raw_rows *rows) {
    uint8_t *out = test_allocate(rows->nbytes);
    golden_filter(type, rows, out);
    bool right = true;
    for (size_t i = 0, step = rows->pixel_nbytes; i < rows->nbytes; i++) {
        const int a = i < step ? 0 : rows->row[i - step], c = i < step ? 0 : rows->above[i - step];
        right &= out[i] == (uint8_t)(rows->row[i] - predict(type, a, rows->above[i], c));
    }
    free(out);
    return right;
}

static uint8_t *random_bytes(uint64_t *random, size_t nbytes, uint32_t bound) {
    uint8_t *bytes = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i++)
        bytes[i] = (uint8_t)test_below(random, bound);
    return bytes;
}

static void each_filter_is_right_at_every_length_and_pixel_size(void) {
    uint64_t random = 1;
    for (size_t step = 1; step <= 8; step++) {
        for (size_t nbytes = step; nbytes <= 140; nbytes += step) {
            uint8_t *row = random_bytes(&random, nbytes, 256);
            uint8_t *above = random_bytes(&random, nbytes, 256);
            FOR_EACH_CPU (level) {
                for (unsigned type = GOLDEN_ROW_NONE; type <= GOLDEN_ROW_PAETH; type++) {
                    test_context("filter %u, %zu bytes in pixels of %zu", type, nbytes, step);
                    CHECK(filters_as_specified((golden_row_filter)type,
                                               &(golden_raw_rows){row, above, nbytes, step}));
                }
            }
            free(row);
            free(above);
        }
    }
}

/* Every pair of above and corner, for a spread of left values that includes both ends. */
static void paeth_breaks_every_tie_as_specified(void) {
    static uint8_t row[2 * 256 * 256], above[sizeof row];
    for (size_t i = 0; i < sizeof row; i++)
        above[i] = (uint8_t)(i % 2 ? i / 2 : i / 512);
    for (int left = 0; left < 256; left += 17) {
        memset(row, left, sizeof row);
        test_context("left %d", left);
        FOR_EACH_CPU (level) {
            CHECK(filters_as_specified(GOLDEN_ROW_PAETH,
                                       &(golden_raw_rows){row, above, sizeof row, 1}));
        }
    }
}

static void magnitudes_are_of_signed_bytes(void) {
    uint64_t random = 2;
    for (size_t nbytes = 0; nbytes < 200; nbytes++) {
        uint8_t *data = random_bytes(&random, nbytes, 256);
        uint64_t sum = 0;
        for (size_t i = 0; i < nbytes; i++)
            sum += data[i] < 128 ? data[i] : 256u - data[i];
        FOR_EACH_CPU (level) {
            CHECK_EQ(golden_sum_magnitudes(data, nbytes), sum);
        }
        free(data);
    }
    static uint8_t largest[1 << 20];
    memset(largest, 128, sizeof largest);
    FOR_EACH_CPU (level) {
        CHECK_EQ(golden_sum_magnitudes(largest, sizeof largest), 128 * sizeof largest);
    }
}

static void a_mark_stands_where_a_byte_differs_from_the_last(void) {
    uint64_t random = 3, marks[5];
    for (unsigned round = 0; round < 200; round++) {
        const size_t nwords = 1 + round % GOLDEN_COUNT(marks);
        uint8_t *data = random_bytes(&random, 1 + 64 * nwords, 2);
        for (size_t i = 0; i <= 64 * nwords; i++)
            data[i] = (uint8_t)((unsigned)data[i] << round % 8 ^ round);
        FOR_EACH_CPU (level) {
            golden_mark_changes(data + 1, nwords, marks);
            size_t nwrong = 0;
            for (size_t i = 0; i < 64 * nwords; i++)
                nwrong += (marks[i / 64] >> i % 64 & 1) != (data[i + 1] != data[i]);
            CHECK_EQ(nwrong, 0);
        }
        free(data);
    }
}

int main(void) {
    RUN(each_filter_is_right_at_every_length_and_pixel_size);
    RUN(paeth_breaks_every_tie_as_specified);
    RUN(magnitudes_are_of_signed_bytes);
    RUN(a_mark_stands_where_a_byte_differs_from_the_last);
    return test_finish();
}
