/* The program behind `make bench`; README.md has the method.
 *
 *     bench PNGDIFF SCRATCH FOLDER WORD [SECTION ...]
 *
 * It measures the PNG files below FOLDER whose path from there contains WORD. */
#include "bench/sections.h"

#include "base/memory.h"
#include "bench/peers.h"
#include "os/folder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const bench_section *const sections[] = {
    &bench_inflate, &bench_decode, &bench_check,        &bench_fast,   &bench_small,
    &bench_verdict, &bench_diff,   &bench_antialiasing, &bench_failure};

typedef struct pass {
    const bench_setup *setup;
    const char *word;
    bench_section section;
    size_t npictures;
} pass;

char *bench_join(const char *folder, const char *name) {
    char *path = golden_format_string(NULL, "%s/%s", folder, name);
    bench_require(path != NULL, "out of memory");
    return path;
}

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* NAME-b.png for NAME-a.png and the reverse, from malloc; null if there is no such file. */
static char *find_partner(const char *path) {
    bool first = ends_with(path, "-a.png");
    if (!first && !ends_with(path, "-b.png"))
        return NULL;
    char *partner = golden_format_string(NULL, "%.*s%s", (int)(strlen(path) - strlen("a.png")),
                                         path, first ? "b.png" : "a.png");
    golden_file_info info;
    if (partner && golden_file_look(partner, true, &info, NULL) == GOLDEN_OK &&
        info.kind == GOLDEN_FILE_REGULAR)
        return partner;
    free(partner);
    return NULL;
}

static bool is_opaque(const golden_image *image) {
    bool opaque = image->format == GOLDEN_RGBA;
    for (size_t i = 0; opaque && i < (size_t)image->width * image->height; i++)
        opaque = image->pixels[4 * i + 3] == 255;
    return opaque;
}

static void measure(pass *run, bench_picture *picture) {
    golden_error error;
    if (golden_decode(golden_from_file(picture->path), NULL, &picture->image, NULL, &error) ==
            GOLDEN_OK &&
        golden_file_load(picture->path, PTRDIFF_MAX, &picture->file, &error) == GOLDEN_OK) {
        double values[BENCH_COLUMNS_MAX];
        for (size_t i = 0; i < BENCH_COLUMNS_MAX; i++)
            values[i] = NAN;
        picture->opaque = is_opaque(&picture->image);
        if (run->section.row(run->setup, picture, values))
            bench_table_row(&run->section.table, picture->name, values);
        run->npictures++;
    } else {
        printf("left out: %s\n", error.message);
    }
    golden_buffer_free(&picture->file);
    golden_image_free(&picture->image);
}

static golden_status visit(void *context, golden_entry *entry, golden_error *error) {
    pass *run = context;
    (void)error;
    if (entry->kind == GOLDEN_FILE_FOLDER || !ends_with(entry->name, ".png") ||
        !strstr(entry->relative, run->word))
        return GOLDEN_OK;
    char *partner = find_partner(entry->path);
    bench_picture picture = {.name = entry->relative, .path = entry->path, .partner = partner};
    if (!partner || ends_with(entry->name, "-a.png"))
        measure(run, &picture);
    free(partner);
    return GOLDEN_OK;
}

static void run_section(const bench_section *section, const bench_setup *setup, const char *folder,
                        const char *word) {
    pass run = {setup, word, *section, 0};
    golden_error error;
    printf("\n%s: %s\n", section->name, section->caption);
    bench_table_begin(&run.section.table);
    bench_require(golden_folder_walk(folder, visit, &run, NULL, &error) == GOLDEN_OK, "%s",
                  error.message);
    bench_require(run.npictures > 0, "%s: there is no PNG file to measure", folder);
    bench_table_end(&run.section.table);
}

/* `names` ends with a null. None means all. */
static bool is_chosen(const char *section, char **names) {
    bool chosen = !*names;
    for (; *names; names++)
        chosen |= strcmp(*names, section) == 0;
    return chosen;
}

int main(int argc, char **argv) {
    bench_require(argc >= 5, "usage: bench PNGDIFF SCRATCH FOLDER WORD [SECTION ...]");
    const bench_setup setup = {argv[1], argv[2]};
    char **names = argv + 5;
    for (char **name = names; *name; name++) {
        bool known = strcmp(*name, "scale") == 0 || strcmp(*name, "accept") == 0;
        for (size_t i = 0; i < GOLDEN_COUNT(sections); i++)
            known |= strcmp(*name, sections[i]->name) == 0;
        bench_require(known, "there is no section '%s'; tests/bench/README.md lists them", *name);
    }
    printf("golden %s on %s; ", GOLDEN_VERSION, golden_cpu_name());
    bench_print_peers();
    putchar('\n');
    /* First, while this process is still small: its children inherit its peak memory. */
    if (is_chosen("scale", names)) {
        printf("\nscale: pngdiff on a 1080p pair, and on one ten times as tall\n");
        bench_scale(&setup);
    }
    for (size_t i = 0; i < GOLDEN_COUNT(sections); i++)
        if (is_chosen(sections[i]->name, names))
            run_section(sections[i], &setup, argv[3], argv[4]);
    if (is_chosen("accept", names)) {
        printf("\naccept: a 4K frame under GOLDEN_UPDATE, and golden_recompress's slow search\n");
        bench_accept();
    }
    return 0;
}
