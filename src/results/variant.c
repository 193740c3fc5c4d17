/* Naming variants, and finding those of a golden without reading its folder each time. */
#include "results/variant.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/table.h"
#include "os/guard.h"
#include "os/path.h"
#include "os/thread.h"

#ifndef GOLDEN_NO_POSIX

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define GOLDEN_VARIANT_MARK ".variant-"
#define GOLDEN_VARIANT_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define GOLDEN_BRIEF_NNAMES 4096

golden_status golden_variant_validate(const char *variant, golden_error *error) {
    const size_t length = strspn(variant, GOLDEN_VARIANT_LETTERS);
    if (length > 0 && length <= GOLDEN_VARIANT_MAX && !variant[length])
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                       "'%s' is not a valid variant: use up to %d letters, digits, '_' and '-'",
                       variant, GOLDEN_VARIANT_MAX);
}

bool golden_variant_is_any(const char *variant) {
    return variant && strcmp(variant, "any") == 0;
}

bool golden_variant_is_named(const char *variant) {
    return variant && strcmp(variant, "any") != 0 && strcmp(variant, "none") != 0;
}

/* The ending of a file's name with its dot, or the empty end of the path. */
static const char *golden_variant_ending(const char *path) {
    const char *dot = strrchr(golden_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *golden_variant_path(const char *shared, const char *variant,
                          const golden_allocator *allocator) {
    const char *ending = golden_variant_ending(shared);
    return golden_format_string(allocator, "%.*s" GOLDEN_VARIANT_MARK "%s%s",
                                (int)(ending - shared), shared, variant, ending);
}

const char *golden_variant_mark(const char *path, size_t *length) {
    const size_t nmark = sizeof GOLDEN_VARIANT_MARK - 1;
    for (const char *at = golden_base_name(path); (at = strstr(at, GOLDEN_VARIANT_MARK)); at++) {
        *length = nmark + strspn(at + nmark, GOLDEN_VARIANT_LETTERS);
        const char *rest = at + *length;
        if (*length > nmark && (!*rest || rest == golden_variant_ending(path)))
            return at;
    }
    return NULL;
}

typedef struct golden_variant_folder {
    bool listed;
    size_t nleft;       /* how many more names may be looked at */
    golden_names files; /* the variants among them, sorted */
} golden_variant_folder;

static golden_status golden_variant_visit(void *context, const char *name, golden_error *error) {
    golden_variant_folder *folder = context;
    size_t length = 0;
    if (folder->nleft-- == 0)
        return GOLDEN_E_LIMIT;
    return golden_variant_mark(name, &length)
               ? golden_names_add(&folder->files, name, strlen(name), error)
               : GOLDEN_OK;
}

static golden_status golden_variant_list(golden_variant_folder *folder, const char *path,
                                         golden_listing listing, golden_error *error) {
    folder->nleft = listing == GOLDEN_LIST_BRIEF ? GOLDEN_BRIEF_NNAMES : SIZE_MAX;
    golden_names_free(&folder->files);
    folder->files.allocator = golden_table_allocator();
    const golden_status status = golden_folder_scan(path, golden_variant_visit, folder, error);
    golden_names_sort(&folder->files);
    folder->listed = status == GOLDEN_OK || status == GOLDEN_E_LIMIT;
    return folder->listed ? GOLDEN_OK : status;
}

/* The variants of STEM.png all start with "STEM.variant-", and so lie together. */
static golden_status golden_variant_pick(const golden_names *files, const char *shared,
                                         golden_names *paths, golden_error *error) {
    const char *name = golden_base_name(shared), *ending = golden_variant_ending(shared);
    char start[GOLDEN_PATH_MAX], path[GOLDEN_PATH_MAX];
    snprintf(start, sizeof start, "%.*s" GOLDEN_VARIANT_MARK, (int)(ending - name), name);
    size_t low = 0, length = 0;
    for (size_t high = files->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(files->items[middle], start) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    golden_status status = GOLDEN_OK;
    for (; low < files->count && status == GOLDEN_OK; low++) {
        const char *file = files->items[low], *mark = golden_variant_mark(file, &length);
        if (strncmp(file, start, strlen(start)) != 0)
            break;
        if (mark - file != ending - name || strcmp(mark + length, ending) != 0)
            continue;
        snprintf(path, sizeof path, "%.*s%s", (int)(name - shared), shared, file);
        status = golden_names_add(paths, path, strlen(path), error);
    }
    return status;
}

golden_status golden_variants_of(const char *shared, golden_listing listing, golden_names *paths,
                                 golden_error *error) {
    static golden_table folders;
    char path[GOLDEN_PATH_MAX], key[GOLDEN_PATH_MAX + 80];
    golden_file_info info = {0};
    golden_folder_of(shared, path);
    golden_status status =
        listing == GOLDEN_LIST_ONCE ? GOLDEN_OK : golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    snprintf(key, sizeof key, "%d %" PRIx64 " %" PRIx64 " %" PRIx32 " %s", (int)listing, info.inode,
             (uint64_t)info.modified.seconds, (uint32_t)info.modified.nanoseconds, path);
    golden_globals_enter();
    golden_variant_folder *folder = golden_table_find(&folders, key, sizeof *folder);
    if (!folder)
        status = GOLDEN_FAIL_MEMORY(error);
    else if (!folder->listed)
        status = golden_variant_list(folder, path, listing, error);
    golden_globals_leave();
    return status == GOLDEN_OK && folder->files.count
               ? golden_variant_pick(&folder->files, shared, paths, error)
               : status;
}

#endif
