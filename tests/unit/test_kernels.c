/* The unfilter, delta and conversion kernels against their definitions, at each CPU level. Every
 * buffer has the least size that the kernel may ask for, so that a sanitizer sees a step outside.
 */
#include "kernels/convert.h"
#include "kernels/delta.h"
#include "kernels/pixel.h"
#include "kernels/unfilter.h"
#include "support/png_builder.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    LENGTH_MAX = 200
};

static const size_t steps[] = {1, 2, 3, 4, 6, 8};
static uint64_t random_state;

typedef enum texture {
    NOISE,
    GRAIN,    /* near values, so that Paeth's distances tie */
    EXTREMES, /* for carries and signs */
    SPARSE,   /* nearly all zeros */
    TEXTURES
} texture;

static uint8_t *new_bytes(size_t nbytes, texture kind) {
    static const uint8_t extremes[] = {0, 1, 127, 128, 254, 255};
    uint8_t *bytes = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i++) {
        const uint32_t noise = test_random(&random_state) >> 8;
        const uint32_t values[TEXTURES] = {noise, noise % 5 - 2, extremes[noise % 6],
                                           noise % 101 ? 0 : noise / 101};
        bytes[i] = (uint8_t)values[kind];
    }
    return bytes;
}

/* ---- Unfiltering ---- */

/* A row with noise in its margins. */
static uint8_t *new_row(size_t nbytes, texture kind) {
    uint8_t *row = new_bytes(nbytes + 2 * GOLDEN_ROW_MARGIN, NOISE),
            *content = new_bytes(nbytes, kind);
    memcpy(row + GOLDEN_ROW_MARGIN, content, nbytes);
    free(content);
    return row + GOLDEN_ROW_MARGIN;
}

static void free_row(uint8_t *row) {
    free(row - GOLDEN_ROW_MARGIN);
}

static bool is_unfiltered(unsigned filter, const uint8_t *out, const uint8_t *in,
                          const uint8_t *above, size_t nbytes, size_t step) {
    for (size_t i = 0; i < nbytes; i++) {
        const int left = i < step ? 0 : out[i - step], corner = i < step ? 0 : above[i - step];
        if (out[i] != (uint8_t)(in[i] + test_png_predict(filter, left, above[i], corner)))
            return false;
    }
    return true;
}

static void each_filter_is_undone_at_each_step_and_length(void) {
    FOR_EACH_CPU (level) {
        for (unsigned i = 0; i < 5 * GOLDEN_COUNT(steps) * LENGTH_MAX; i++) {
            const unsigned filter = i % 5;
            const size_t step = steps[i / 5 % 6], nbytes = step * (1 + i / 30);
            uint8_t *in = new_row(nbytes, (texture)test_below(&random_state, TEXTURES));
            uint8_t *above = new_row(nbytes, (texture)test_below(&random_state, TEXTURES));
            uint8_t *out = new_row(nbytes, NOISE);
            test_context("filter %u, step %zu, %zu bytes", filter, step, nbytes);
            golden_unfilter((golden_row_filter)filter, out, in, above, nbytes, step);
            CHECK(is_unfiltered(filter, out, in, above, nbytes, step));
            free_row(in);
            free_row(above);
            free_row(out);
        }
    }
}

/* The odd pixels meet each triple of neighbours; the even ones are steered to be the left one. */
static void paeth_is_right_for_a_lattice_of_all_neighbours(void) {
    enum {
        NBYTES = 512
    };
    uint8_t *in = new_row(NBYTES, NOISE), *above = new_row(NBYTES, NOISE),
            *out = new_row(NBYTES, NOISE);
    uint8_t row[NBYTES] = {0};
    FOR_EACH_CPU (level) {
        for (unsigned pair = 0; pair < 256 * 256; pair += 7) {
            const size_t step = 3 + pair % 2, nbytes = NBYTES / (2 * step) * (2 * step);
            for (size_t i = 0; i < nbytes; i++) {
                above[i] = (uint8_t)(i / step % 2 ? pair : pair >> 8);
                row[i] = (uint8_t)(i / (2 * step) * step + i % step);
                in[i] = (uint8_t)(row[i] - (i < step ? above[i]
                                                     : test_png_predict(4, row[i - step], above[i],
                                                                        above[i - step])));
            }
            golden_unfilter(GOLDEN_ROW_PAETH, out, in, above, nbytes, step);
            CHECK(memcmp(out, row, nbytes) == 0);
        }
    }
    free_row(in);
    free_row(above);
    free_row(out);
}

static void a_wave_undoes_rows_of_any_filters_or_declines(void) {
    FOR_EACH_CPU (level) {
        for (unsigned i = 0; i < GOLDEN_COUNT(steps) * LENGTH_MAX; i++) {
            const size_t step = steps[i % 6], nbytes = step * (1 + i / 6);
            uint8_t *in[GOLDEN_WAVE_ROWS], *above = new_row(nbytes, (texture)(i / 6 % TEXTURES));
            golden_wave wave = {.above = above, .nbytes = nbytes, .step = step};
            for (size_t y = 0; y < GOLDEN_WAVE_ROWS; y++) {
                wave.in[y] = in[y] = new_row(nbytes, (texture)test_below(&random_state, TEXTURES));
                in[y][-1] = (uint8_t)(i % 5 ? test_below(&random_state, 5) : GOLDEN_ROW_PAETH);
                wave.out[y] = new_row(nbytes, NOISE);
            }
            test_context("step %zu, %zu bytes", step, nbytes);
            const bool done = golden_unfilter_wave(&wave);
            for (size_t y = 0; y < GOLDEN_WAVE_ROWS; y++)
                CHECK(!done || is_unfiltered(in[y][-1], wave.out[y], in[y],
                                             y ? wave.out[y - 1] : above, nbytes, step));
            for (size_t y = 0; y < GOLDEN_WAVE_ROWS; y++) {
                free_row(in[y]);
                free_row(wave.out[y]);
            }
            free_row(above);
        }
    }
}

/* ---- Comparing ---- */

static void rows_are_unequal_wherever_their_one_different_bit_lies(void) {
    FOR_EACH_CPU (level) {
        for (size_t nbytes = 0; nbytes <= 400; nbytes++) {
            uint8_t *a = new_bytes(nbytes, NOISE), *b = memcpy(test_allocate(nbytes), a, nbytes);
            test_context("%zu bytes", nbytes);
            CHECK(golden_rows_equal(a, b, nbytes));
            for (size_t i = 0; i < nbytes; i++) {
                b[i] ^= (uint8_t)(1 << (i + nbytes) % 8);
                CHECK(!golden_rows_equal(a, b, nbytes));
                b[i] = a[i];
            }
            free(a);
            free(b);
        }
    }
}

static void check_deltas(const uint8_t *a, const uint8_t *b, size_t npixels, size_t step) {
    uint8_t *deltas = memset(test_allocate(npixels), 0xa5, npixels);
    const bool reported = golden_deltas(deltas, a, b, npixels, step);
    bool invisible = false, right = true;
    for (size_t x = 0; x < npixels; x++, a += step, b += step) {
        int largest = 0;
        for (size_t i = 0; i < step; i++)
            largest = GOLDEN_MAX(largest, abs(a[i] - b[i]));
        right &= deltas[x] == largest;
        invisible |= step == 4 && largest && a[3] == 0 && b[3] == 0;
    }
    CHECK(right);
    CHECK_EQ(reported, invisible);
    free(deltas);
}

static void a_delta_is_the_largest_difference_of_a_pixel(void) {
    FOR_EACH_CPU (level) {
        for (size_t i = 0; i < 2 * TEXTURES * LENGTH_MAX; i++) {
            const size_t step = 3 + i % 2, npixels = i / (2 * TEXTURES);
            uint8_t *a = new_bytes(npixels * step, (texture)(i / 2 % TEXTURES));
            uint8_t *b = new_bytes(npixels * step, (texture)(i / 2 % TEXTURES));
            test_context("%zu pixels of %zu bytes", npixels, step);
            check_deltas(a, b, npixels, step);
            /* And each byte alone, so that no other difference can stand in for it. */
            memcpy(b, a, npixels * step);
            for (size_t at = 0; npixels % 67 == 66 && at < npixels * step; at++) {
                b[at] ^= 1;
                check_deltas(a, b, npixels, step);
                b[at] ^= 1;
            }
            free(a);
            free(b);
        }
    }
}

static void check_tally(const uint8_t *bytes, size_t nbytes, uint8_t threshold) {
    golden_tally wanted = {0};
    for (size_t i = 0; i < nbytes; i++) {
        if (bytes[i] == 0)
            continue;
        wanted.first = wanted.nonzero++ ? wanted.first : i;
        wanted.end = i + 1;
        wanted.above += bytes[i] > threshold;
        wanted.largest = GOLDEN_MAX(wanted.largest, bytes[i]);
    }
    const golden_tally tally = golden_tally_bytes(bytes, nbytes, threshold);
    test_context("%zu bytes, threshold %d", nbytes, threshold);
    CHECK_EQ(tally.nonzero, wanted.nonzero);
    CHECK_EQ(tally.above, wanted.above);
    CHECK_EQ(tally.largest, wanted.largest);
    CHECK(wanted.nonzero == 0 || (tally.first == wanted.first && tally.end == wanted.end));
}

static void a_tally_counts_and_bounds_the_bytes_above_0(void) {
    static const uint8_t thresholds[] = {0, 2, 127, 128, 254, 255};
    FOR_EACH_CPU (level) {
        for (size_t i = 0; i < 3 * TEXTURES * LENGTH_MAX; i++) {
            uint8_t *bytes = new_bytes(i / 12, (texture)(i % TEXTURES));
            check_tally(bytes, i / 12, thresholds[test_below(&random_state, sizeof thresholds)]);
            free(bytes);
        }
        /* A whole row of the greatest width, which would overflow a narrow counter. */
        uint8_t *bytes = memset(test_allocate(GOLDEN_SIDE_MAX), 255, GOLDEN_SIDE_MAX);
        check_tally(bytes, GOLDEN_SIDE_MAX, 2);
        free(bytes);
    }
}

/* ---- Converting ---- */

static void pixels_are_reordered_into_rgba(void) {
    static const golden_reorder orders[] = {
        {3, false, true}, {4, false, false}, {4, false, true}, {4, true, false}, {4, true, true}};
    FOR_EACH_CPU (level) {
        for (size_t i = 0; i < GOLDEN_COUNT(orders) * LENGTH_MAX; i++) {
            const golden_reorder order = orders[i % 5];
            const size_t npixels = i / 5;
            uint8_t *in = new_bytes(npixels * order.step, NOISE), *out = test_allocate(npixels * 4);
            test_context("order %zu, %zu pixels", i % 5, npixels);
            golden_to_rgba(out, in, npixels, order);
            for (size_t x = 0; x < npixels; x++) {
                const uint8_t *p = in + x * order.step;
                const uint8_t wanted[4] = {p[order.swap ? 2 : 0], p[1], p[order.swap ? 0 : 2],
                                           order.opaque ? 255 : p[3]};
                CHECK(memcmp(out + 4 * x, wanted, 4) == 0);
            }
            free(in);
            free(out);
        }
    }
}

static const golden_reorder every_order[] = {
    {4, false, false}, {4, true, false}, {4, false, true}, {4, true, true}, {3, false, true}};

static void indices_equal_pixels_of_any_order_until_one_sample_differs(void) {
    for (size_t i = 0; i < 5 * 20; i++) {
        const golden_reorder order = every_order[i % 5];
        const size_t npixels = 1 + i / 5;
        uint8_t *palette = new_bytes(256 * 4, NOISE), *indices = new_bytes(npixels, NOISE);
        uint8_t *pixels = new_bytes(npixels * order.step, NOISE);
        for (size_t x = 0; x < npixels; x++) {
            uint8_t *color = palette + 4 * indices[x], *pixel = pixels + x * order.step;
            for (size_t k = 0; k < 3; k++)
                pixel[order.swap ? 2 - k : k] = color[k];
            if (order.opaque)
                color[3] = 255;
            else
                pixel[3] = color[3];
        }
        golden_lookup lookup;
        golden_lookup_init(&lookup, (const uint8_t(*)[4])palette, order);
        test_context("order %zu, %zu pixels", i % 5, npixels);
        CHECK(golden_lookup_equal(&lookup, indices, pixels, npixels));
        for (size_t at = 0; at < npixels * order.step; at++) {
            pixels[at] ^= 1;
            CHECK_EQ(golden_lookup_equal(&lookup, indices, pixels, npixels),
                     order.opaque && at % order.step == 3);
            pixels[at] ^= 1;
        }
        palette[4 * indices[0] + 3] ^= 1;
        golden_lookup_init(&lookup, (const uint8_t(*)[4])palette, order);
        CHECK(!golden_lookup_equal(&lookup, indices, pixels, npixels));
        free(palette);
        free(indices);
        free(pixels);
    }
}

static void rows_of_any_two_orders_are_equal_until_one_sample_differs(void) {
    FOR_EACH_CPU (level) {
        for (size_t i = 0; i < 5 * 5 * 40; i++) {
            const golden_reorder order_a = every_order[i % 5], order_b = every_order[i / 5 % 5];
            const size_t npixels = 1 + i / 25;
            uint8_t *a = new_bytes(npixels * order_a.step, NOISE);
            uint8_t *b = new_bytes(npixels * order_b.step, NOISE);
            for (size_t x = 0; x < npixels; x++) {
                uint8_t *p = a + x * order_a.step, *q = b + x * order_b.step;
                for (size_t k = 0; k < 3; k++)
                    q[order_a.swap == order_b.swap ? k : 2 - k] = p[k];
                if (!order_a.opaque)
                    p[3] = order_b.opaque ? 255 : p[3];
                if (!order_b.opaque)
                    q[3] = order_a.opaque ? 255 : p[3];
            }
            test_context("orders %zu and %zu, %zu pixels", i % 5, i / 5 % 5, npixels);
            bool right = golden_equal_as_rgba(a, order_a, b, order_b, npixels);
            for (size_t at = 0; at < npixels * order_b.step; at++) {
                const bool ignored = order_b.opaque && at % order_b.step == 3;
                b[at] ^= 1;
                right &= golden_equal_as_rgba(a, order_a, b, order_b, npixels) == ignored;
                b[at] ^= 1;
            }
            CHECK(right);
            free(a);
            free(b);
        }
    }
}

static void every_value_times_every_alpha_is_rounded_to_the_nearest(void) {
    FOR_EACH_CPU (level) {
        for (size_t shift = 0; shift < 256; shift++) {
            const size_t npixels = 256 + shift % 37;
            uint8_t *in = new_bytes(npixels * 4, NOISE), *out = test_allocate(npixels * 4);
            for (size_t x = 0; x < npixels; x++) {
                in[4 * x + shift % 3] = (uint8_t)(x + shift);
                in[4 * x + 3] = (uint8_t)x;
            }
            golden_premultiply_row(out, in, npixels);
            for (size_t i = 0; i < npixels * 4; i++)
                CHECK_EQ(out[i], i % 4 == 3 ? in[i] : (2 * in[i] * in[i | 3] + 255) / 510);
            golden_premultiply_row(in, in, npixels);
            CHECK(memcmp(in, out, npixels * 4) == 0);
            free(in);
            free(out);
        }
    }
}

static void a_shade_is_the_lightness_over_middle_grey(void) {
    FOR_EACH_CPU (level) {
        for (size_t i = 0; i < 4 * LENGTH_MAX; i++) {
            const size_t step = 3 + i % 2, npixels = i / 4;
            uint8_t *in = new_bytes(npixels * step, i & 2 ? NOISE : EXTREMES),
                    *shades = test_allocate(npixels);
            test_context("%zu pixels of %zu bytes", npixels, step);
            golden_shades(shades, in, npixels, step);
            for (size_t x = 0; x < npixels; x++) {
                const uint8_t *p = in + x * step;
                const int alpha = step == 4 ? p[3] : 255;
                CHECK_EQ(shades[x],
                         ((2 * p[0] + 5 * p[1] + p[2]) * alpha + 1020 * (255 - alpha)) / 16384);
            }
            free(in);
            free(shades);
        }
    }
}

static void a_bit_stands_for_each_byte_above_a_threshold_and_each_unequal_pixel(void) {
    uint64_t random = 5;
    for (unsigned round = 0; round < 2048; round++) {
        uint8_t a[128], b[128];
        const uint8_t threshold = (uint8_t)round;
        uint64_t above = 0;
        unsigned nabove = 0;
        for (size_t i = 0; i < sizeof a; i++)
            a[i] = b[i] = test_below(&random, 1 + round / 256) ? 0 : (uint8_t)test_random(&random);
        for (size_t i = 0; i < 64; i++) {
            above |= (uint64_t)(a[i] > threshold) << i;
            nabove += a[i] > threshold;
        }
        CHECK(golden_bits_above(a, threshold) == above);
        CHECK_EQ(golden_count_bits(above), nabove);
        CHECK(golden_equal128(a, b) && golden_bits_unequal(a, b) == 0);
        b[round / 8 % 128] ^= (uint8_t)(1 << round % 8);
        CHECK(!golden_equal128(a, b));
        CHECK_EQ(golden_bits_unequal(a, b), (uint32_t)1 << round / 32 % 32);
    }
}

static void only_the_levels_of_this_cpu_can_be_forced(void) {
    static const char *const names[GOLDEN_CPU_LEVELS] = {"scalar", "sse2", "avx2",
                                                         "avx512", "neon", "neon-crc"};
    REQUIRE(golden_cpu_force(GOLDEN_CPU_SCALAR));
    for (int level = 0; level < GOLDEN_CPU_LEVELS; level++) {
        const golden_cpu_level before = golden_cpu();
        const bool forced = golden_cpu_force((golden_cpu_level)level);
        CHECK_TEXT(golden_cpu_name(), names[forced ? level : (int)before]);
    }
    CHECK_EQ(golden_cpu_force(GOLDEN_CPU_NEON), GOLDEN_ARM);
    CHECK(GOLDEN_X86 || !golden_cpu_force(GOLDEN_CPU_SSE2));
}

int main(void) {
    RUN(each_filter_is_undone_at_each_step_and_length);
    RUN(paeth_is_right_for_a_lattice_of_all_neighbours);
    RUN(a_wave_undoes_rows_of_any_filters_or_declines);
    RUN(rows_are_unequal_wherever_their_one_different_bit_lies);
    RUN(a_delta_is_the_largest_difference_of_a_pixel);
    RUN(a_tally_counts_and_bounds_the_bytes_above_0);
    RUN(pixels_are_reordered_into_rgba);
    RUN(indices_equal_pixels_of_any_order_until_one_sample_differs);
    RUN(rows_of_any_two_orders_are_equal_until_one_sample_differs);
    RUN(every_value_times_every_alpha_is_rounded_to_the_nearest);
    RUN(a_shade_is_the_lightness_over_middle_grey);
    RUN(a_bit_stands_for_each_byte_above_a_threshold_and_each_unequal_pixel);
    RUN(only_the_levels_of_this_cpu_can_be_forced);
    return test_finish();
}
