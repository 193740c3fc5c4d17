/* What holds for every explanation, on pictures that got a few random edits, under random options.
 * $TEST_SEEDS sets how many pairs are tried. */
#include "explain/explain.h"
#include "explain/kinds.h"
#include "report/changes.h"
#include "support/sheet.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SEEDS = 600
};

typedef struct pair {
    sheet sides[2];
    golden_rect mask;
    golden_options options;
} pair;

/* Repeats or drops a band of rows or columns, in a frame that may keep its size. */
static void stretch(uint64_t *random, sheet *picture) {
    const sheet old = *picture;
    const bool across = test_below(random, 2);
    const int length = across ? old.width : old.height, at = random_between(random, 0, length - 1);
    const int count = random_between(random, GOLDEN_MAX(at + 1 - length, -9), 9);
    const int growth = test_below(random, 2) ? count : 0;
    *picture = sheet_new(old.width + (across ? growth : 0), old.height + (across ? 0 : growth), 0);
    FOR_EACH_PIXEL (*picture, x, y) {
        const int line = across ? x : y;
        const int from = line < at ? line : GOLDEN_MIN(GOLDEN_MAX(line - count, at), length - 1);
        sheet_set(*picture, x, y, sheet_get(old, across ? from : x, across ? y : from));
    }
    free(old.bytes);
}

static void edit(uint64_t *random, sheet *picture) {
    const uint32_t how = test_below(random, 7), bits = test_random(random);
    if (how >= 5) {
        stretch(random, picture);
        return;
    }
    const sheet old = sheet_copy(*picture);
    const int left = random_between(random, -9, old.width),
              top = random_between(random, -9, old.height);
    const int right = left + random_between(random, 1, 90),
              bottom = top + random_between(random, 1, 60);
    const int dx = random_between(random, 0, 5), dy = random_between(random, 0, 5);
    FOR_EACH_PIXEL (old, x, y) {
        const golden_color color = sheet_get(old, x, y);
        const golden_color moved = sheet_get(old, GOLDEN_MAX(x - dx, 0), GOLDEN_MAX(y - dy, 0));
        const golden_color colors[] = {bits, moved, color ^ (test_random(random) & 0x03030300),
                                       (color >> 1 & 0x7f7f7f7f) + (moved >> 1 & 0x7f7f7f7f) + 1,
                                       color & bits << 8};
        if (x >= left && x < right && y >= top && y < bottom)
            sheet_set(*picture, x, y, colors[how]);
    }
    free(old.bytes);
}

static void make_pair(uint64_t seed, pair *made) {
    uint64_t random = seed;
    const bool tiny = seed % 5 == 0;
    const int width = random_between(&random, tiny ? 1 : 60, tiny ? 9 : 150);
    const int height = random_between(&random, tiny ? 1 : 48, tiny ? 9 : 90);
    made->sides[0] = random_sheet(&random, tiny ? SHEET_NOISE : (sheet_style)(seed % SHEET_STYLES),
                                  width, height, random_opaque(&random));
    made->sides[1] = sheet_copy(made->sides[0]);
    for (int count = random_between(&random, 1, 4); count > 0; count--)
        edit(&random, &made->sides[test_below(&random, 4) != 0]);
    made->mask = (golden_rect){1, 1, test_below(&random, 30) + 1, test_below(&random, 30) + 1};
    made->options = (golden_options){.limits.tolerance = test_below(&random, 4),
                                     .masks = &made->mask,
                                     .nmasks = !tiny && test_below(&random, 3) == 0};
    made->options.ignore_antialiasing = test_below(&random, 4) == 0;
    made->options.ignore_invisible = test_below(&random, 4) == 0;
    made->options.premultiplied = test_below(&random, 4) == 0;
}

static bool explain(const pair *made, golden_result *result, golden_explanation *why) {
    const golden_input expected = sheet_input(made->sides[0]), actual = sheet_input(made->sides[1]);
    const golden_explain_request request = {.even_on_pass = true};
    return golden_compare_and_explain(&expected, &actual, &made->options, &request, result, why);
}

static void free_pair(const pair *made) {
    free(made->sides[0].bytes);
    free(made->sides[1].bytes);
}

static uint64_t nseeds(void) {
    const char *setting = getenv("TEST_SEEDS");
    return setting ? strtoul(setting, NULL, 10) : DEFAULT_SEEDS;
}

static void check_changes(const golden_result *result, const golden_explanation *why) {
    uint64_t listed = 0, total = 0;
    for (size_t i = 0; i < why->nchanges; i++) {
        const golden_change *change = &why->changes[i];
        const golden_rect box = change->box;
        const bool gone = change->kind == GOLDEN_CAUSE_ROWS_REMOVED ||
                          change->kind == GOLDEN_CAUSE_COLUMNS_REMOVED;
        const golden_size size = gone ? result->expected : result->actual;
        CHECK(change->kind != GOLDEN_CAUSE_NONE && *change->text && box.width && box.height);
        CHECK(box.x + box.width <= size.width && box.y + box.height <= size.height);
        CHECK(change->pixels <= (uint64_t)box.width * box.height ||
              result->verdict == GOLDEN_SIZE_MISMATCH);
        CHECK(i == 0 || golden_kind_of(change->kind)->noise ||
              !golden_kind_of(change[-1].kind)->noise);
        listed += change->pixels;
    }
    for (size_t kind = 0; kind < GOLDEN_CAUSE_KINDS_MAX; kind++)
        total += why->pixels_by_kind[kind];
    CHECK(why->total_changes > why->nchanges ? listed <= total : listed == total);
    CHECK(result->verdict == GOLDEN_SIZE_MISMATCH ? total > 0 : total == result->differing);
    CHECK_EQ(strlen(why->signature), total ? 32 : 0);
}

static void the_changes_lie_in_the_picture_and_add_up(void) {
    for (uint64_t seed = 0; seed < nseeds(); seed++) {
        pair made;
        golden_result result, alone;
        golden_explanation why;
        test_context("seed %d", (int)seed);
        make_pair(seed, &made);
        CHECK(explain(&made, &result, &why));
        golden_compare(sheet_input(made.sides[0]), sheet_input(made.sides[1]), &made.options,
                       &alone);
        CHECK(result.verdict == alone.verdict && result.differing == alone.differing);
        check_changes(&result, &why);
        free_pair(&made);
    }
}

/* Release it with golden_buffer_free. */
static golden_buffer json_of(const golden_input *actual, const pair *made) {
    const golden_input expected = sheet_input(made->sides[0]);
    golden_buffer out = {0};
    golden_result result;
    golden_explanation why;
    CHECK(golden_compare_and_explain(&expected, actual, &made->options,
                                     &(golden_explain_request){.even_on_pass = true}, &result,
                                     &why));
    golden_report_changes_json(&out, &result, &why);
    return out;
}

static void each_cpu_and_16_bits_give_the_same_explanation(void) {
    for (uint64_t seed = 0; seed < nseeds() / 6; seed++) {
        pair made;
        test_context("seed %d", (int)seed);
        make_pair(seed, &made);
        const golden_input narrow = sheet_input(made.sides[1]);
        const size_t nsamples = (size_t)narrow.frame.width * narrow.frame.height * 4;
        uint16_t *samples = test_allocate(nsamples * sizeof *samples);
        for (size_t i = 0; i < nsamples; i++)
            samples[i] = (uint16_t)(made.sides[1].bytes[i] * 257);
        const golden_input wide = golden_from_frame((golden_frame){.pixels = samples,
                                                                   .width = narrow.frame.width,
                                                                   .height = narrow.frame.height,
                                                                   .format = GOLDEN_RGBA16});
        golden_buffer first = json_of(&wide, &made);
        FOR_EACH_CPU (level) {
            golden_buffer again = json_of(&narrow, &made);
            CHECK_TEXT(golden_buffer_text(&again), golden_buffer_text(&first));
            golden_buffer_free(&again);
        }
        golden_buffer_free(&first);
        free(samples);
        free_pair(&made);
    }
}

typedef struct ration {
    int left, nheld;
} ration;

static void *allocate_until(void *context, size_t nbytes) {
    ration *memory = context;
    if (memory->left-- == 0)
        return NULL;
    memory->nheld++;
    return malloc(nbytes);
}

static void release(void *context, void *block) {
    ((ration *)context)->nheld -= block != NULL;
    free(block);
}

static void a_failed_allocation_leaves_the_verdict_alone_and_nothing_held(void) {
    unsigned nwithout = 0;
    for (uint64_t seed = 0; seed < nseeds() / 15; seed++) {
        pair made;
        golden_result wanted, result;
        golden_explanation why;
        ration memory = {.left = -1};
        const golden_allocator allocator = {allocate_until, release, &memory};
        make_pair(seed, &made);
        explain(&made, &wanted, &why);
        made.options.allocator = &allocator;
        for (int nth = 0; memory.left < 0; nth++) {
            test_context("seed %d, allocation %d", (int)seed, nth);
            memory.left = nth;
            const bool explained = explain(&made, &result, &why);
            CHECK_EQ(explained, memory.left >= 0);
            CHECK_EQ(memory.nheld, 0);
            if (explained || result.error.status == GOLDEN_E_MEMORY)
                continue;
            nwithout++;
            CHECK(result.verdict == wanted.verdict && result.differing == wanted.differing);
            CHECK(why.nchanges == 0 && result.warnings.count == wanted.warnings.count + 1);
        }
        free_pair(&made);
    }
    CHECK(nwithout > 0);
}

int main(void) {
    RUN(the_changes_lie_in_the_picture_and_add_up);
    RUN(each_cpu_and_16_bits_give_the_same_explanation);
    RUN(a_failed_allocation_leaves_the_verdict_alone_and_nothing_held);
    return test_finish();
}
