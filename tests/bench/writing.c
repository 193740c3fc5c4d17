/* The sections that write a PNG, in process. */
#include "bench/sections.h"

#include "bench/peers.h"
#include "os/file.h"
#include "support/pictures.h"
#include "support/scratch.h"

#include <math.h>
#include <stdlib.h>

typedef struct encoding {
    const bench_picture *picture;
    golden_effort effort;
    golden_bytes ours;
    golden_buffer theirs;
} encoding;

static void encode_ours(void *context) {
    encoding *job = context;
    golden_encode_options options = {.effort = job->effort, .threads = 1};
    golden_error error;
    golden_bytes_free(&job->ours);
    bench_require(golden_encode(golden_image_frame(&job->picture->image), &options, &job->ours,
                                &error) == GOLDEN_OK,
                  "%s", error.message);
}

static void encode_theirs(void *context) {
    encoding *job = context;
    int level = job->effort == GOLDEN_FAST ? BENCH_DEFAULT_LEVEL : 9;
    golden_buffer_free(&job->theirs);
    bench_require(
        bench_libpng_writer(&job->picture->image, job->picture->opaque, level, &job->theirs),
        "libpng failed");
}

static bool encode_row(const bench_picture *picture, golden_effort effort, double *values) {
    if (picture->image.format != GOLDEN_RGBA)
        return false;
    encoding job = {.picture = picture, .effort = effort};
    bench_contender race[] = {{encode_ours, &job, 0},
                              {bench_libpng_writer ? encode_theirs : NULL, &job, 0}};
    bench_race(race, GOLDEN_COUNT(race));
    golden_options exact = {.limits = GOLDEN_EXACT_LIMITS};
    bench_require(golden_compare(golden_from_file(picture->path),
                                 golden_from_memory(job.ours.data, job.ours.nbytes), &exact, NULL),
                  "%s: the writer changed pixels", picture->path);
    values[0] = race[0].ms;
    values[1] = race[1].ms;
    values[2] = race[1].ms / race[0].ms;
    values[3] = (double)job.ours.nbytes;
    values[4] = bench_libpng_writer ? (double)job.theirs.nbytes : NAN;
    values[5] = values[3] / values[4];
    golden_bytes_free(&job.ours);
    golden_buffer_free(&job.theirs);
    return true;
}

static bool fast_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    (void)setup;
    return encode_row(picture, GOLDEN_FAST, values);
}

static bool small_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    (void)setup;
    return encode_row(picture, GOLDEN_SMALL, values);
}

/* clang-format off */
#define WRITER_TABLE {.columns = { \
    {"golden ms", BENCH_FIGURE}, {"libpng ms", BENCH_FIGURE}, {"speed-up", BENCH_RATIO}, \
    {"golden B", BENCH_COUNT}, {"libpng B", BENCH_COUNT}, {"size", BENCH_RATIO}}}
/* clang-format on */

const bench_section bench_fast = {"fast", "GOLDEN_FAST, and libpng's defaults", fast_row,
                                  WRITER_TABLE};
const bench_section bench_small = {"small", "GOLDEN_SMALL, and libpng at level 9", small_row,
                                   WRITER_TABLE};

typedef struct acceptance {
    golden_frame frame;
    golden_bytes draft, smallest;
} acceptance;

static void accept_frame(void *context) {
    const acceptance *job = context;
    const golden_check_options options = {.update = GOLDEN_UPDATE_FAILING};
    test_scratch_enter();
    test_stderr_begin();
    const bool accepted = golden_check_with("frame", job->frame, &options);
    bench_require(accepted, "%s", test_stderr_end());
}

static void search_patiently(void *context) {
    acceptance *job = context;
    golden_bytes_free(&job->smallest);
    bench_require(golden_recompress(job->draft.data, job->draft.nbytes, NULL, &job->smallest,
                                    NULL) == GOLDEN_OK,
                  "out of memory");
}

void bench_accept(void) {
    bench_table table = {.columns = {{"accept ms", BENCH_FIGURE},
                                     {"slow ms", BENCH_FIGURE},
                                     {"speed-up", BENCH_RATIO},
                                     {"accept B", BENCH_COUNT},
                                     {"slow B", BENCH_COUNT},
                                     {"size", BENCH_RATIO}}};
    const golden_size size = {3840, 2160};
    bench_table_begin(&table);
    for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++) {
        uint8_t *pixels = test_picture_draw((test_picture_kind)kind, size, 0);
        acceptance job = {.frame = {.pixels = pixels, .width = size.width, .height = size.height}};
        golden_file_info golden;
        bench_require(golden_encode(job.frame, &(golden_encode_options){.effort = GOLDEN_FAST},
                                    &job.draft, NULL) == GOLDEN_OK,
                      "out of memory");
        bench_contender race[] = {{accept_frame, &job, 0}, {search_patiently, &job, 0}};
        bench_race(race, GOLDEN_COUNT(race));
        bench_require(golden_file_look("goldens/frame.png", true, &golden, NULL) == GOLDEN_OK,
                      "no golden was written");
        const double ours = (double)golden.nbytes, least = (double)job.smallest.nbytes;
        const double values[BENCH_COLUMNS_MAX] = {race[0].ms, race[1].ms, race[1].ms / race[0].ms,
                                                  ours,       least,      ours / least};
        bench_table_row(&table, test_picture_names[kind], values);
        golden_bytes_free(&job.draft);
        golden_bytes_free(&job.smallest);
        free(pixels);
    }
    bench_table_end(&table);
}
