/* What golden-run adds to the cost of its renderers, and how that grows.
 *
 *     suite GOLDEN-RUN PNGDIFF PICTURE FOLDER
 *
 * It fills FOLDER, which must be absolute, and exits 1 if a target is missed. */
#include "base/memory.h"
#include "bench/measure.h"
#include "os/folder.h"
#include "os/thread.h"
#include "os/scratch.h"
#include "os/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FEW = 1000,
    MANY = 10000,
    NROUNDS = 3
};

static void save(const char *path, const golden_buffer *bytes) {
    golden_error error = {GOLDEN_E_MEMORY, "out of memory"};
    bench_require(!bytes->failed && golden_folder_make_above(path, &error) == GOLDEN_OK &&
                      golden_file_save(path, bytes->data, bytes->nbytes, false, &error) ==
                          GOLDEN_OK,
                  "%s", error.message);
}

static void write_suite(const char *folder, unsigned nrows, const golden_buffer *picture) {
    golden_buffer text = {0};
    char path[64];
    golden_buffer_printf(&text, "# expect: %u\n@command cp ../frame.png {out}\n", nrows);
    for (unsigned i = 0; i < nrows; i++) {
        golden_buffer_printf(&text, "row-%u\n", i);
        snprintf(path, sizeof path, "%s/row-%u.png", folder, i);
        save(path, picture);
    }
    snprintf(path, sizeof path, "%s/golden.conf", folder);
    save(path, &text);
    golden_buffer_free(&text);
}

static void write_files(const golden_buffer *picture, const char *copies) {
    golden_buffer text = {0};
    save("frame.png", picture);
    write_suite("few", FEW, picture);
    write_suite("many", MANY, picture);
    for (unsigned i = 0; i < FEW; i++)
        golden_buffer_printf(&text, "frame.png \"%s/%u.png\"\n", copies, i);
    save("copies.txt", &text);
    golden_buffer_resize(&text, 0);
    golden_buffer_puts(&text, "# expect: 2\n@kind functional\n@timeout 2\n"
                              "quiet @command='sleep 9'\nflood @command=yes\n");
    save("flood.conf", &text);
    golden_buffer_free(&text);
}

/* One row whose renderer only moves a folder of frames into place, so that all the time is
 * golden-run's, the removal of the frames included. */
static void write_film(const golden_buffer *picture, const char *frames) {
    golden_buffer text = {0};
    char path[64];
    for (unsigned i = 0; i < MANY; i++) {
        snprintf(path, sizeof path, "film/goldens/row/%u.png", i);
        save(path, picture);
    }
    golden_buffer_printf(&text,
                         "# expect: 1\n@kind frames\n@golden goldens/{name}.png\n"
                         "@command sh -c 'rmdir \"$1\" && mv \"$0\" \"$1\"' \"%s\" {out}\nrow\n",
                         frames);
    save("film/golden.conf", &text);
    golden_buffer_free(&text);
}

static double time_once(bench_command *command, int status) {
    const uint64_t start = tool_clock_milliseconds();
    bench_spawn(command);
    bench_require(command->status == status, "%s exited with %d", command->words[0],
                  command->status);
    return (double)(tool_clock_milliseconds() - start);
}

static double median(const double ms[NROUNDS]) {
    _Static_assert(NROUNDS == 3, "this is the median of three");
    return GOLDEN_MAX(GOLDEN_MIN(ms[0], ms[1]), GOLDEN_MIN(GOLDEN_MAX(ms[0], ms[1]), ms[2]));
}

static bool report(const char *what, double figure, double target) {
    printf("%-46s %8.2f   at most %g%s\n", what, figure, target,
           figure <= target ? "" : "  MISSED");
    return figure <= target;
}

int main(int argc, char **argv) {
    golden_buffer picture = {0};
    golden_error error;
    tool_scratch scratch = {0};
    char jobs[16];
    bench_require(argc == 5, "usage: suite GOLDEN-RUN PNGDIFF PICTURE FOLDER");
    bench_require(golden_file_load(argv[3], 1 << 24, &picture, &error) == GOLDEN_OK &&
                      golden_folder_make(argv[4], &error) == GOLDEN_OK &&
                      tool_scratch_make(&scratch, &error) == GOLDEN_OK,
                  "%s", error.message);
    /* xargs writes to the file system that golden-run does. */
    char *copies = golden_format_string(NULL, "%s/copies", scratch.path);
    bench_require(copies && chdir(argv[4]) == 0 && setenv("XDG_CACHE_HOME", argv[4], 1) == 0,
                  "cannot work in %s", argv[4]);
    write_files(&picture, copies);
    write_film(&picture, copies);
    snprintf(jobs, sizeof jobs, "%u", golden_processor_count());

    bench_command xargs = {.words = {"sh", "-c", "exec xargs -P $0 -n 2 cp <copies.txt", jobs}};
    bench_command few = {.words = {argv[1], "-j", jobs, "--manifest", "few/golden.conf"}};
    bench_command many = {.words = {argv[1], "-j", jobs, "--manifest", "many/golden.conf"}};
    bench_command quiet = {.words = {argv[1], "--manifest", "flood.conf", "quiet"}};
    bench_command flood = {.words = {argv[1], "--manifest", "flood.conf", "flood"}};
    bench_command film = {.words = {argv[1], "-j", jobs, "--manifest", "film/golden.conf"}};
    bench_command folders = {.words = {argv[2], "film/goldens/row", copies}};
    double film_ms[NROUNDS], folders_ms[NROUNDS];
    double xargs_ms[NROUNDS], few_ms[NROUNDS], many_ms[NROUNDS];
    for (int round = 0; round < NROUNDS; round++) {
        bench_require(tool_folder_make_fresh(copies, &error) == GOLDEN_OK, "%s", error.message);
        xargs_ms[round] = time_once(&xargs, 0);
        tool_tree_remove(copies);
        few_ms[round] = time_once(&few, 0);
        many_ms[round] = time_once(&many, 0);
        bench_require(tool_tree_copy("film/goldens/row", copies, &error) == GOLDEN_OK, "%s",
                      error.message);
        folders_ms[round] = time_once(&folders, 0);
        film_ms[round] = time_once(&film, 0);
    }
    time_once(&quiet, 1);
    time_once(&flood, 1);
    tool_scratch_remove(&scratch, NULL);
    golden_release(NULL, copies);
    golden_buffer_free(&picture);

    printf("golden-run with %s jobs, on rows that copy %s\n", jobs, argv[3]);
    printf("xargs -P: %.0f ms; 1,000 rows: %.0f ms; 10,000 rows: %.0f ms\n", median(xargs_ms),
           median(few_ms), median(many_ms));
    printf("10,000 frames of one row: %.0f ms; pngdiff on the two folders: %.0f ms\n",
           median(film_ms), median(folders_ms));
    bool held = report("1,000 rows, over xargs -P", median(few_ms) / median(xargs_ms), 1.5);
    held &= report("10,000 rows, over 1,000", median(many_ms) / median(few_ms), 12);
    held &= report("10,000 frames, over pngdiff", median(film_ms) / median(folders_ms), 2);
    held &= report("10,000 rows, peak MiB", many.peak_mib, 64);
    held &=
        report("endless output, MiB more than a silent row", flood.peak_mib - quiet.peak_mib, 1);
    return held ? 0 : 1;
}
