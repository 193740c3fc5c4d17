/* Times pngdiff on two folders with the same pixels in different bytes, beside odiff run once for
 * each pair. Times are of whole processes, and the median of rounds that take turns.
 *
 *     folders PNGDIFF SCRATCH [FOLDER]
 */
#include "base/memory.h"
#include "os/folder.h"
#include "store/name.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

enum {
    NROUNDS = 9,
    NGENERATED = 120,
    WIDTH = 380,
    HEIGHT = 110
};

typedef struct bench {
    char *originals, *copies;
    golden_names names;
    size_t nsame_bytes;
} bench;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "folders: %s\n", what);
        exit(2);
    }
}

static char *join(const char *folder, const char *name) {
    char *path = golden_format_string(NULL, "%s/%s", folder, name);
    require(path != NULL, "out of memory");
    return path;
}

static golden_bytes save(const char *folder, const char *name, golden_frame frame,
                         golden_effort effort) {
    golden_error error;
    golden_bytes png;
    char *path = join(folder, name);
    require(golden_encode(frame, &(golden_encode_options){.effort = effort}, &png, &error) ==
                    GOLDEN_OK &&
                golden_folder_make_above(path, &error) == GOLDEN_OK &&
                golden_file_save(path, png.data, png.nbytes, false, &error) == GOLDEN_OK,
            error.message);
    golden_release(NULL, path);
    return png;
}

/* A shaded button on a flat ground, with a band of specks for its label. */
static void generate(const char *folder, unsigned number) {
    static uint8_t pixels[HEIGHT][WIDTH][3];
    uint32_t random = number + 1;
    for (unsigned y = 0; y < HEIGHT; y++) {
        for (unsigned x = 0; x < WIDTH; x++) {
            bool button = x >= 20 && x < 200 + number && y >= 25 && y < 85;
            bool label = x >= 40 && x < 180 && y >= 48 && y < 62;
            random = random * 1664525 + 1013904223;
            for (unsigned c = 0; c < 3; c++) {
                unsigned shade = button ? (number * (c + 3) * 11) % 128 + y : 240;
                pixels[y][x][c] = (uint8_t)(label && random >> 30 == 0 ? random >> 16 : shade);
            }
        }
    }
    char name[32];
    snprintf(name, sizeof name, "button-%u.png", number);
    golden_frame frame = {.pixels = pixels, .width = WIDTH, .height = HEIGHT, .format = GOLDEN_RGB};
    golden_bytes png = save(folder, name, frame, GOLDEN_SMALL);
    golden_bytes_free(&png);
}

static golden_status reencode(void *context, golden_entry *entry, golden_error *error) {
    bench *run = context;
    const char *dot = strrchr(entry->name, '.');
    if (entry->kind == GOLDEN_FILE_FOLDER || !dot || golden_name_compare_folded(dot, ".png") != 0)
        return GOLDEN_OK;
    golden_image image;
    golden_buffer file = {0};
    require(golden_decode(golden_from_file(entry->path), NULL, &image, NULL, error) == GOLDEN_OK &&
                golden_file_load(entry->path, PTRDIFF_MAX, &file, error) == GOLDEN_OK,
            error->message);
    golden_bytes png = save(run->copies, entry->relative, golden_image_frame(&image), GOLDEN_FAST);
    run->nsame_bytes += png.nbytes == file.nbytes && memcmp(png.data, file.data, png.nbytes) == 0;
    golden_bytes_free(&png);
    golden_buffer_free(&file);
    golden_image_free(&image);
    return golden_names_add(&run->names, entry->relative, strlen(entry->relative), error);
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* True if the command starts and exits 0. It gets no environment, and its output is dropped. */
static bool succeeds(char **command) {
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int status = 0;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    bool started = posix_spawnp(&child, command[0], &actions, NULL, command, (char *[]){NULL}) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
           WEXITSTATUS(status) == 0;
}

static double time_pngdiff(const bench *run, char *pngdiff, char *flag) {
    char exact[] = "--exact";
    double start = now_ms();
    require(succeeds((char *[]){pngdiff, run->originals, run->copies, exact, flag, NULL}),
            "pngdiff did not pass the copy");
    return now_ms() - start;
}

/* Negative if odiff is missing, or does not pass every pair. */
static double time_odiff(const bench *run) {
    char odiff[] = "odiff";
    char threshold[] = "--threshold=0";
    bool passed = true;
    double start = now_ms();
    for (size_t i = 0; i < run->names.count && passed; i++) {
        char *original = join(run->originals, run->names.items[i]);
        char *copy = join(run->copies, run->names.items[i]);
        passed = succeeds((char *[]){odiff, original, copy, threshold, NULL});
        golden_release(NULL, original);
        golden_release(NULL, copy);
    }
    return passed ? now_ms() - start : -1;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const bench *run, char *pngdiff) {
    enum {
        PARALLEL,
        SERIAL,
        ODIFF,
        NWAYS
    };
    static const char *const labels[] = {"pngdiff", "pngdiff -j1", "odiff, once for each file"};
    char one_job[] = "-j1";
    double ms[NWAYS][NROUNDS];
    for (size_t round = 0; round < NROUNDS; round++) {
        ms[PARALLEL][round] = time_pngdiff(run, pngdiff, NULL);
        ms[SERIAL][round] = time_pngdiff(run, pngdiff, one_job);
        ms[ODIFF][round] = time_odiff(run);
    }
    printf("%zu pairs, of which %zu have equal bytes\n", run->names.count, run->nsame_bytes);
    for (size_t way = 0; way < NWAYS; way++) {
        qsort(ms[way], NROUNDS, sizeof ms[way][0], ascending);
        double median = ms[way][NROUNDS / 2];
        if (ms[way][0] < 0)
            printf("%-26s not timed: it is not on the PATH, or it failed a pair\n", labels[way]);
        else
            printf("%-26s %8.1f ms %6.1fx\n", labels[way], median,
                   median / ms[PARALLEL][NROUNDS / 2]);
    }
}

int main(int argc, char **argv) {
    golden_error error;
    require(argc == 3 || argc == 4, "usage: folders PNGDIFF SCRATCH [FOLDER]");
    bench run = {.originals = argc == 4 ? join(argv[3], ".") : join(argv[2], "originals"),
                 .copies = join(argv[2], "copies")};
    for (unsigned number = 0; argc == 3 && number < NGENERATED; number++)
        generate(run.originals, number);
    require(golden_folder_walk(run.originals, reencode, &run, NULL, &error) == GOLDEN_OK,
            error.message);
    measure(&run, argv[1]);
    golden_names_free(&run.names);
    golden_release(NULL, run.originals);
    golden_release(NULL, run.copies);
    return 0;
}
