/* The sections that time whole processes. */
#include "bench/sections.h"

#include "os/folder.h"

#include <math.h>
#include <stdlib.h>

enum {
    ODIFF_DIFFERENT = 22
};

/* The size of a file, which is then removed; NAN if there is none. */
static double take_size(const char *path) {
    golden_file_info info;
    if (golden_file_look(path, false, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return NAN;
    golden_file_remove(path, NULL);
    return (double)info.nbytes;
}

static void require_verdict(const bench_command *command) {
    bench_require(command->status == 0 || command->status == 1, "%s gave no verdict on %s",
                  command->words[0], command->words[1]);
}

/* Each side's words after the two files; a null ends them. */
typedef struct extras {
    const char *ours[3], *theirs[1];
} extras;

static bool race_odiff(const bench_setup *setup, const bench_picture *picture, extras words,
                       double *values) {
    if (!picture->partner)
        return false;
    bench_command ours = {.words = {setup->pngdiff, picture->path, picture->partner, words.ours[0],
                                    words.ours[1], words.ours[2]}};
    bench_command theirs = {
        .words = {"odiff", "--threshold=0", picture->path, picture->partner, words.theirs[0]}};
    bench_contender race[] = {{bench_spawn, &ours, 0}, {bench_spawn, &theirs, 0}};
    bench_race(race, GOLDEN_COUNT(race));
    require_verdict(&ours);
    values[0] = race[0].ms;
    values[1] = theirs.status == 0 || theirs.status == ODIFF_DIFFERENT ? race[1].ms : NAN;
    values[2] = values[1] / values[0];
    return true;
}

static bool verdict_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    return race_odiff(setup, picture, (extras){.ours = {"--exact"}}, values);
}

static bool antialiasing_row(const bench_setup *setup, const bench_picture *picture,
                             double *values) {
    return race_odiff(setup, picture, (extras){{"--ignore-antialiasing"}, {"--antialiasing"}},
                      values);
}

static bool diff_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    char *ours = bench_join(setup->scratch, "pngdiff.png");
    char *theirs = bench_join(setup->scratch, "odiff.png");
    const bool ran =
        race_odiff(setup, picture, (extras){{"--exact", "--diff", ours}, {theirs}}, values);
    values[3] = take_size(ours);
    values[4] = take_size(theirs);
    values[5] = values[3] / values[4];
    free(ours);
    free(theirs);
    return ran;
}

static golden_status remove_file(void *context, golden_entry *entry, golden_error *error) {
    (void)context;
    return entry->kind == GOLDEN_FILE_FOLDER ? GOLDEN_OK : golden_file_remove(entry->path, error);
}

/* The results folder is emptied after each pair, so that its page holds one failure. */
static bool failure_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    char *ours = bench_join(setup->scratch, "results");
    char *theirs = bench_join(setup->scratch, "odiff.png");
    const bool ran =
        race_odiff(setup, picture, (extras){{"--exact", "--out", ours}, {theirs}}, values);
    (void)golden_folder_walk(ours, remove_file, NULL, NULL, NULL);
    golden_file_remove(theirs, NULL);
    free(ours);
    free(theirs);
    return ran;
}

const bench_section bench_verdict = {
    "verdict",
    "whole processes, in ms",
    verdict_row,
    {.columns = {{"pngdiff", BENCH_FIGURE}, {"odiff", BENCH_FIGURE}, {"speed-up", BENCH_RATIO}}}};

const bench_section bench_antialiasing = {
    "antialiasing",
    "whole processes that forgive antialiasing, in ms",
    antialiasing_row,
    {.columns = {{"pngdiff", BENCH_FIGURE}, {"odiff", BENCH_FIGURE}, {"speed-up", BENCH_RATIO}}}};

const bench_section bench_failure = {
    "failure",
    "our explanation, results folder and page against odiff's diff image, in ms",
    failure_row,
    {.columns = {{"pngdiff", BENCH_FIGURE}, {"odiff", BENCH_FIGURE}, {"speed-up", BENCH_RATIO}}}};

const bench_section bench_diff = {"diff",
                                  "whole processes that write the diff image",
                                  diff_row,
                                  {.columns = {{"pngdiff ms", BENCH_FIGURE},
                                               {"odiff ms", BENCH_FIGURE},
                                               {"speed-up", BENCH_RATIO},
                                               {"pngdiff B", BENCH_COUNT},
                                               {"odiff B", BENCH_COUNT},
                                               {"size", BENCH_RATIO}}}};

void bench_scale(const bench_setup *setup) {
    static const char *const names[] = {"scale/short-a.png", "scale/short-b.png",
                                        "scale/tall-a.png", "scale/tall-b.png", "pngdiff.png"};
    char *paths[GOLDEN_COUNT(names)];
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        paths[i] = bench_join(setup->scratch, names[i]);
    bench_table table = {.columns = {{"short ms", BENCH_FIGURE},
                                     {"tall ms", BENCH_FIGURE},
                                     {"growth", BENCH_FIGURE},
                                     {"short MiB", BENCH_FIGURE},
                                     {"tall MiB", BENCH_FIGURE},
                                     {"growth", BENCH_FIGURE}}};
    bench_table_begin(&table);
    for (int drawing = 0; drawing < 2; drawing++) {
        const char *flag = drawing ? "--diff" : NULL;
        bench_command low = {.words = {setup->pngdiff, paths[0], paths[1], flag, paths[4]}};
        bench_command tall = {.words = {setup->pngdiff, paths[2], paths[3], flag, paths[4]}};
        bench_contender race[] = {{bench_spawn, &low, 0}, {bench_spawn, &tall, 0}};
        bench_race(race, GOLDEN_COUNT(race));
        require_verdict(&low);
        require_verdict(&tall);
        const double values[BENCH_COLUMNS_MAX] = {
            race[0].ms,   race[1].ms,    race[1].ms / race[0].ms,
            low.peak_mib, tall.peak_mib, tall.peak_mib / low.peak_mib};
        bench_table_row(&table, drawing ? "diff" : "verdict", values);
    }
    golden_file_remove(paths[4], NULL);
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        free(paths[i]);
}
