/* What an explanation is built on: packed pictures, clusters, and batches of those. */
#include "base/memory.h"
#include "explain/blob.h"
#include "support/sheet.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    WIDTH = 70,
    HEIGHT = 24
};

typedef struct grid {
    int at[HEIGHT][WIDTH]; /* 0 for no pixel, -1 for one without a number yet */
} grid;

static void flood(grid *pixels, int x, int y, golden_vec reach, int number) {
    static golden_vec pending[WIDTH * HEIGHT];
    size_t npending = 0;
    pixels->at[y][x] = number;
    for (pending[npending++] = (golden_vec){x, y}; npending;) {
        const golden_vec from = pending[--npending];
        for (int v = 0; v < HEIGHT; v++)
            for (int u = 0; u < WIDTH; u++)
                if (pixels->at[v][u] < 0 && abs(u - from.x) <= reach.x &&
                    abs(v - from.y) <= reach.y) {
                    pixels->at[v][u] = number;
                    pending[npending++] = (golden_vec){u, v};
                }
    }
}

static void check_cluster(const grid *pixels, const golden_blob *cluster, int number) {
    golden_box box = {WIDTH, HEIGHT, 0, 0};
    uint64_t npixels = 0;
    int last = -1;
    GOLDEN_EACH_PIXEL(cluster, x, y) {
        CHECK(pixels->at[y][x] == number && y * WIDTH + x > last);
        last = y * WIDTH + x;
        box = (golden_box){GOLDEN_MIN(box.left, x), GOLDEN_MIN(box.top, y),
                           GOLDEN_MAX(box.right, x + 1), y + 1};
        npixels++;
    }
    CHECK_EQ(cluster->npixels, npixels);
    CHECK(memcmp(&cluster->box, &box, sizeof box) == 0);
}

static void a_cluster_is_all_the_pixels_that_reach_each_other(void) {
    for (uint64_t seed = 1; seed <= 150; seed++) {
        uint64_t random = seed;
        const golden_vec reach = {random_between(&random, 1, 6), random_between(&random, 0, 3)};
        const uint32_t rarity = 2 + test_below(&random, 60);
        golden_pool pool = {0};
        golden_blob blob = {0};
        grid pixels = {{{0}}};
        test_context("seed %u", (unsigned)seed);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH, y = i / WIDTH;
            if (i && test_below(&random, x && pixels.at[y][x - 1] ? 2 : rarity))
                continue;
            pixels.at[y][x] = -1;
            golden_blob_add(&blob, &pool, y, x, x + 1);
        }
        int count = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            if (pixels.at[i / WIDTH][i % WIDTH] < 0)
                flood(&pixels, i % WIDTH, i / WIDTH, reach, ++count);
        size_t nclusters = 0;
        uint64_t npixels = 0;
        golden_blob *clusters = golden_blob_split(&blob, &pool, reach, &nclusters);
        CHECK_EQ(nclusters, count);
        for (size_t i = 0; i < nclusters; i++) {
            check_cluster(&pixels, &clusters[i], (int)i + 1);
            npixels += clusters[i].npixels;
        }
        CHECK_EQ(npixels, blob.npixels);
        golden_release(NULL, clusters);
        golden_blob_free(&blob, &pool);
    }
}

static void rows_that_moved_up_or_down_keep_their_pixels_and_are_stored_once(void) {
    enum {
        SIDE = 1000
    };
    uint64_t random = 2;
    const sheet noise = random_sheet(&random, SHEET_NOISE, SIDE, SIDE + 200, 0xffffffff);
    for (int offset = -200; offset <= 200; offset += 133) {
        const int tops[] = {GOLDEN_MAX(offset, 0), GOLDEN_MAX(-offset, 0)};
        golden_pool pool = {0};
        golden_packed sides[2] = {{0}};
        size_t nwrong = 0;
        for (int side = 0; side < 2; side++)
            REQUIRE(golden_packed_start(&sides[side], &pool, SIDE, SIDE));
        for (int y = 0; y < SIDE; y++)
            for (int side = 0; side < 2; side++)
                golden_packed_add(&sides[side], &pool, y,
                                  noise.bytes + (size_t)(tops[side] + y) * SIDE * 4, NULL,
                                  &sides[!side]);
        for (int i = 0; i < 2 * SIDE * SIDE; i++) {
            const int side = i % 2, x = i / 2 % SIDE, y = i / 2 / SIDE;
            nwrong += golden_rgba_color(golden_stored(&sides[side], x, y)) !=
                      sheet_get(noise, x, tops[side] + y);
        }
        CHECK_EQ(nwrong, 0);
        /* Two whole pictures would take 8 bytes for each pixel. */
        CHECK(pool.total_nbytes < (uint64_t)6 * SIDE * SIDE);
        golden_pool_free(&pool);
    }
    free(noise.bytes);
}

static void explain(sheet expected, sheet actual, unsigned threads, golden_explanation *why) {
    const golden_options options = {.threads = threads};
    CHECK_EQ(golden_explain(sheet_input(expected), sheet_input(actual), &options, why, NULL),
             GOLDEN_OK);
}

/* Each row of patches goes its own way, so the batches cannot learn the distance from each other.
 */
static void in_every_batch_a_long_move_is_found_alike_on_one_thread_and_on_two(void) {
    static golden_explanation alone, shared;
    uint64_t random = 7;
    const sheet expected = sheet_new(900, 1280, 0xffffffff), actual = sheet_copy(expected);
    for (int row = 0; row < 16; row++) {
        const sheet patch = random_sheet(&random, SHEET_NOISE, 70, 48, 0xffffffff);
        sheet_paste(expected, 20, 16 + 80 * row, patch);
        sheet_paste(actual, 20 + 100 + 40 * row, 16 + 80 * row, patch);
        free(patch.bytes);
    }
    explain(expected, actual, 1, &alone);
    explain(expected, actual, 2, &shared);
    CHECK_EQ(alone.pixels_by_kind[GOLDEN_CAUSE_SHIFT], alone.tightest_differing);
    CHECK_EQ(alone.nchanges, 16);
    CHECK_EQ(shared.nchanges, alone.nchanges);
    CHECK_TEXT(shared.signature, alone.signature);
    for (size_t i = 0; i < alone.nchanges; i++) {
        const golden_change *change = &alone.changes[i];
        CHECK_EQ(change->dx100, 100 * (100 + 40 * (int)(change->box.y / 80)));
        CHECK_TEXT(shared.changes[i].text, change->text);
    }
    free(expected.bytes);
    free(actual.bytes);
}

int main(void) {
    RUN(rows_that_moved_up_or_down_keep_their_pixels_and_are_stored_once);
    RUN(a_cluster_is_all_the_pixels_that_reach_each_other);
    RUN(in_every_batch_a_long_move_is_found_alike_on_one_thread_and_on_two);
    return test_finish();
}
