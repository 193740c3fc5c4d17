/* What a comparison does beside its verdict, on seeded pairs: the observer, and giving up. */
#include "support/random_pair.h"
#include "support/test.h"

#include "base/error.h"
#include "compare/compare.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct witness {
    const test_naive *naive;
    const bool *forgiven;
    uint32_t nrows, nwrong, fails_at;
} witness;

static bool has_pixels(const golden_row *row, size_t side, const test_pixels *wanted) {
    if (row->y >= wanted->height || !row->pixels[side])
        return row->y >= wanted->height && !row->pixels[side];
    uint8_t *wide = test_allocate((size_t)wanted->width * 8);
    golden_expand_wide(&row->sources[side]->layout, row->pixels[side], wanted->width, wide);
    const bool same = memcmp(wide, test_pixel(wanted, 0, row->y), (size_t)wanted->width * 8) == 0;
    free(wide);
    return same;
}

static golden_status observe(void *context, const golden_row *row, golden_error *error) {
    witness *seen = context;
    const test_pixels *a = seen->naive->expected, *b = seen->naive->actual;
    const uint32_t y = row->y;
    seen->nwrong += y != seen->nrows++ || !has_pixels(row, 0, a) || !has_pixels(row, 1, b);
    bool differs = false;
    for (uint32_t x = 0; y < GOLDEN_MIN(a->height, b->height) && x < GOLDEN_MIN(a->width, b->width);
         x++) {
        const bool forgiven = seen->forgiven[(size_t)y * a->width + x];
        const unsigned delta = forgiven ? 0 : test_naive_delta(seen->naive, x, y);
        differs |= delta > 0;
        seen->nwrong += (row->deltas ? row->deltas[x] : 0) != delta ||
                        (row->forgiven && row->forgiven[x]) != forgiven ||
                        (row->masked && row->masked[x]) != test_naive_is_masked(seen->naive, x, y);
    }
    seen->nwrong += differs != (row->deltas != NULL);
    return y == seen->fails_at ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static golden_result run(test_pair *pair, golden_extras extras) {
    const golden_input a = test_subject_input(&pair->sides[0]);
    const golden_input b = test_subject_input(&pair->sides[1]);
    golden_result result;
    pair->mask_input = test_subject_input(&pair->mask_image);
    extras.tuning = (golden_tuning){.band_nrows = pair->band_nrows, .two_threads = true};
    golden_compare_with(&a, &b, &pair->options, &extras, &result);
    return result;
}

static void for_each_pair(void (*check)(test_pair *, const test_naive *, const golden_result *)) {
    for (uint32_t i = 0; i < 400; i++) {
        test_context("pair %" PRIu32, i);
        test_dice dice = {.random = i};
        const golden_size size = {1 + i * 7 % 50, 1 + i * 13 % 71};
        test_pair pair;
        test_pair_new(&pair, &dice, (test_pairing)(i % TEST_PAIRINGS), size,
                      test_roll_format(&dice));
        pair.options.threads = 1 + test_roll(&dice, 2);
        const test_naive naive = {&pair.sides[0].pixels, &pair.sides[1].pixels,
                                  pair.options.mask_image ? &pair.mask_image.pixels : NULL,
                                  &pair.options};
        golden_result wanted;
        test_naive_compare(&naive, &wanted);
        if (wanted.verdict != GOLDEN_ERROR)
            check(&pair, &naive, &wanted);
        test_pair_free(&pair);
    }
}

static void check_observer(test_pair *pair, const test_naive *naive, const golden_result *wanted) {
    const uint32_t height = GOLDEN_MAX(wanted->expected.height, wanted->actual.height);
    bool *forgiven = test_naive_forgiven(naive);
    witness seen = {naive, forgiven, 0, 0, UINT32_MAX};
    const golden_extras extras = {
        .observer = observe, .context = &seen, .observer_on_caller = height % 2};
    const golden_result result = run(pair, extras);
    CHECK(!test_result_fault(&result, wanted));
    CHECK_EQ(seen.nwrong, 0);
    if (seen.nrows > 0 || wanted->verdict != GOLDEN_IDENTICAL) {
        CHECK_EQ(seen.nrows, height);
        seen = (witness){naive, forgiven, 0, 0, height / 2};
        CHECK_EQ(run(pair, extras).error.status, GOLDEN_E_MEMORY);
        CHECK_EQ(seen.nrows, height / 2 + 1);
    }
    free(forgiven);
}

static void an_observer_sees_every_row_until_it_fails(void) {
    for_each_pair(check_observer);
}

static void check_giving_up(test_pair *pair, const test_naive *naive, const golden_result *wanted) {
    const golden_result result = run(pair, (golden_extras){.give_up = true});
    (void)naive;
    CHECK_EQ(result.verdict, wanted->verdict);
    CHECK_EQ(result.error.status, GOLDEN_OK);
    CHECK(wanted->pass ? !test_result_fault(&result, wanted) : !result.pass);
}

static void giving_up_changes_no_verdict_and_no_figure_of_a_pass(void) {
    for_each_pair(check_giving_up);
}

static golden_status count_row(void *context, const golden_row *row, golden_error *error) {
    (void)error;
    *(uint32_t *)context = row->y + 1;
    return GOLDEN_OK;
}

static void giving_up_stops_at_the_row_that_spends_the_budget(void) {
    static const uint8_t black[10] = {0}, spotted[10] = {0, 9, 0, 9, 0, 9, 0, 9};
    golden_frame frame = {.pixels = black, .width = 1, .height = 10, .format = GOLDEN_GREY};
    const golden_input a = golden_from_frame(frame);
    frame.pixels = spotted;
    const golden_input b = golden_from_frame(frame);
    uint32_t nrows = 0;
    golden_result result;
    golden_compare_with(
        &a, &b, &(golden_options){.limits = {0, GOLDEN_PERCENT(100), GOLDEN_PIXELS(2)}},
        &(golden_extras){.observer = count_row, .context = &nrows, .give_up = true}, &result);
    CHECK_EQ(result.verdict, GOLDEN_DIFFERENT);
    CHECK_EQ(nrows, 5);
}

int main(void) {
    RUN(an_observer_sees_every_row_until_it_fails);
    RUN(giving_up_changes_no_verdict_and_no_figure_of_a_pass);
    RUN(giving_up_stops_at_the_row_that_spends_the_budget);
    return test_finish();
}
