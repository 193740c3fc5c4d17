/* Times pngdiff on two folders with the same pixels in different bytes, beside odiff run once for
 * each pair.
 *
 *     folders PNGDIFF SCRATCH [FOLDER]
 */
#include "base/memory.h"
#include "bench/measure.h"
#include "os/folder.h"
#include "results/name.h"
#include "support/pictures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NGENERATED = 120
};

typedef struct folders {
    char *originals, *copies;
    golden_names names;
    size_t nsame_bytes;
    bool odiff_passed;
} folders;

static char *join(const char *folder, const char *name) {
    char *path = golden_format_string(NULL, "%s/%s", folder, name);
    bench_require(path != NULL, "out of memory");
    return path;
}

static golden_bytes save(const char *folder, const char *name, golden_frame frame,
                         golden_effort effort) {
    golden_error error;
    golden_bytes png;
    char *path = join(folder, name);
    bench_require(golden_encode(frame, &(golden_encode_options){.effort = effort}, &png, &error) ==
                          GOLDEN_OK &&
                      golden_folder_make_above(path, &error) == GOLDEN_OK &&
                      golden_file_save(path, png.data, png.nbytes, false, &error) == GOLDEN_OK,
                  "%s", error.message);
    golden_release(NULL, path);
    return png;
}

/* A screenshot of about the size of a widget. */
static void generate(const char *folder, unsigned number) {
    const golden_size size = {260 + number, 80 + number / 2};
    uint8_t *pixels = test_picture_draw(TEST_PICTURE_SCREENSHOT, size, 0);
    const golden_frame frame = {.pixels = pixels, .width = size.width, .height = size.height};
    char name[32];
    snprintf(name, sizeof name, "widget-%u.png", number);
    golden_bytes png = save(folder, name, frame, GOLDEN_SMALL);
    golden_bytes_free(&png);
    free(pixels);
}

static golden_status reencode(void *context, golden_entry *entry, golden_error *error) {
    folders *run = context;
    const char *dot = strrchr(entry->name, '.');
    if (entry->kind == GOLDEN_FILE_FOLDER || !dot || golden_name_compare_folded(dot, ".png") != 0)
        return GOLDEN_OK;
    golden_image image;
    golden_buffer file = {0};
    bench_require(golden_decode(golden_from_file(entry->path), NULL, &image, NULL, error) ==
                          GOLDEN_OK &&
                      golden_file_load(entry->path, PTRDIFF_MAX, &file, error) == GOLDEN_OK,
                  "%s", error->message);
    golden_bytes png = save(run->copies, entry->relative, golden_image_frame(&image), GOLDEN_FAST);
    run->nsame_bytes +=
        file.data && png.nbytes == file.nbytes && memcmp(png.data, file.data, png.nbytes) == 0;
    golden_bytes_free(&png);
    golden_buffer_free(&file);
    golden_image_free(&image);
    return golden_names_add(&run->names, entry->relative, strlen(entry->relative), error);
}

static void run_odiff(void *context) {
    folders *run = context;
    for (size_t i = 0; i < run->names.count && run->odiff_passed; i++) {
        char *original = join(run->originals, run->names.items[i]);
        char *copy = join(run->copies, run->names.items[i]);
        bench_command odiff = {.words = {"odiff", "--threshold=0", original, copy}};
        bench_spawn(&odiff);
        run->odiff_passed = odiff.status == 0;
        golden_release(NULL, original);
        golden_release(NULL, copy);
    }
}

static void measure(folders *run, const char *pngdiff) {
    bench_command parallel = {.words = {pngdiff, "--exact", run->originals, run->copies}};
    bench_command serial = {.words = {pngdiff, "--exact", run->originals, run->copies, "-j1"}};
    bench_contender race[] = {
        {bench_spawn, &parallel, 0}, {bench_spawn, &serial, 0}, {run_odiff, run, 0}};
    bench_race(race, GOLDEN_COUNT(race));
    bench_require(parallel.status == 0 && serial.status == 0, "pngdiff did not pass the copy");

    const double odiff_ms = run->odiff_passed ? race[2].ms : NAN;
    bench_table table = {.columns = {{"pngdiff", BENCH_FIGURE},
                                     {"odiff", BENCH_FIGURE},
                                     {"speed-up", BENCH_FIGURE}}};
    printf("folders: %zu files against a re-encoded copy (%zu with equal bytes), in ms\n",
           run->names.count, run->nsame_bytes);
    bench_table_begin(&table);
    for (size_t i = 0; i < 2; i++)
        bench_table_row(&table, i ? "-j1" : "all processors",
                        (double[BENCH_COLUMNS_MAX]){race[i].ms, odiff_ms, odiff_ms / race[i].ms});
    putchar('\n');
}

int main(int argc, char **argv) {
    golden_error error;
    bench_require(argc == 3 || argc == 4, "usage: folders PNGDIFF SCRATCH [FOLDER]");
    folders run = {.originals = argc == 4 ? join(argv[3], ".") : join(argv[2], "originals"),
                   .copies = join(argv[2], "copies"),
                   .odiff_passed = true};
    for (unsigned number = 0; argc == 3 && number < NGENERATED; number++)
        generate(run.originals, number);
    bench_require(golden_folder_walk(run.originals, reencode, &run, NULL, &error) == GOLDEN_OK,
                  "%s", error.message);
    measure(&run, argv[1]);
    golden_names_free(&run.names);
    golden_release(NULL, run.originals);
    golden_release(NULL, run.copies);
    return 0;
}
