/* Making folders, and walking them in sorted order. */
#include "os/folder.h"
#include "base/error.h"
#include "base/fault.h"
#include "base/memory.h"
#include "os/path.h"
#include "os/system.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static golden_status golden_folder_make_one(const char *path, golden_error *error) {
    if (!GOLDEN_FAULT(OPEN) && golden_system_make_folder(path))
        return GOLDEN_OK;
    const int number = errno;
    golden_file_info info;
    if (golden_file_look(path, true, &info, NULL) == GOLDEN_OK || number != EEXIST)
        errno = number;
    if (info.kind == GOLDEN_FILE_FOLDER)
        return GOLDEN_OK;
    return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "make the folder");
}

static golden_status golden_folder_make_prefix(const char *path, size_t length,
                                               golden_error *error) {
    char prefix[GOLDEN_PATH_MAX];
    if (length >= sizeof prefix) {
        errno = ENAMETOOLONG;
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "make the folder");
    }
    memcpy(prefix, path, length);
    prefix[length] = '\0';
    golden_file_info info;
    if (golden_file_look(prefix, true, &info, NULL) == GOLDEN_OK && info.kind == GOLDEN_FILE_FOLDER)
        return GOLDEN_OK;
    for (size_t end = golden_root_length(path) + 1; end <= length; end++) {
        if (end < length && !golden_is_separator(path[end]))
            continue;
        prefix[end] = '\0';
        const golden_status status = golden_folder_make_one(prefix, error);
        if (status != GOLDEN_OK)
            return status;
        prefix[end] = path[end];
    }
    return GOLDEN_OK;
}

golden_status golden_folder_make(const char *path, golden_error *error) {
    return golden_folder_make_prefix(path, strlen(path), error);
}

golden_status golden_folder_make_above(const char *path, golden_error *error) {
    const size_t length = (size_t)(golden_base_name(path) - path);
    return length > golden_root_length(path) ? golden_folder_make_prefix(path, length - 1, error)
                                             : GOLDEN_OK;
}

bool golden_folder_remove_empty(const char *path) {
    return golden_system_remove_folder(path) || errno == ENOENT;
}

typedef struct golden_walker {
    golden_buffer path;
    size_t root_length; /* with its slash */
    golden_visit_fn *visit;
    void *context;
} golden_walker;

typedef struct golden_folder_names {
    golden_buffer text; /* each name with its NUL */
    size_t count;
} golden_folder_names;

static bool golden_folder_gather(void *context, const char *name) {
    golden_folder_names *names = context;
    golden_buffer_append(&names->text, name, strlen(name) + 1);
    names->count++;
    return true;
}

/* The folder is closed again before any visit, so a walk holds no descriptor and a visitor may
 * remove what it is shown. */
static golden_status golden_folder_read(const char *path, golden_folder_names *names,
                                        golden_error *error) {
    if (!GOLDEN_FAULT(OPEN) && golden_system_list(path, golden_folder_gather, names))
        return names->text.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    if (errno == ENOENT)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: no such folder; check the path", path);
    return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "list the folder");
}

static int golden_folder_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static golden_status golden_walk_folder(golden_walker *walk, unsigned depth, golden_error *error);

static golden_status golden_walk_entry(golden_walker *walk, const char *name, unsigned depth,
                                       golden_error *error) {
    golden_buffer_puts(&walk->path, name);
    if (walk->path.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const char *path = golden_buffer_text(&walk->path);
    golden_file_info info;
    golden_status status = golden_file_look(path, false, &info, error);
    if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_MISSING)
        return status;
    golden_entry entry = {path, path + walk->root_length, name, info.kind,
                          info.kind == GOLDEN_FILE_FOLDER};
    status = walk->visit(walk->context, &entry, error);
    return status == GOLDEN_OK && entry.enter ? golden_walk_folder(walk, depth + 1, error) : status;
}

static golden_status golden_walk_folder(golden_walker *walk, unsigned depth, golden_error *error) {
    const char *path = golden_buffer_text(&walk->path);
    if (depth > GOLDEN_FOLDER_DEPTH_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%s: more than %d folders deep; is there a loop of links?", path,
                           GOLDEN_FOLDER_DEPTH_MAX);
    golden_folder_names names = {.text = {.allocator = walk->path.allocator}};
    const char **sorted = NULL;
    golden_status status = golden_folder_read(path, &names, error);
    const size_t count = names.count;
    if (status != GOLDEN_OK)
        goto done;
    sorted = golden_allocate(names.text.allocator, count, sizeof *sorted);
    if (!sorted) {
        status = GOLDEN_FAIL_MEMORY(error);
        goto done;
    }
    for (size_t i = 0, at = 0; i < count; at += strlen(sorted[i++]) + 1)
        sorted[i] = golden_buffer_text(&names.text) + at;
    qsort(sorted, count, sizeof *sorted, golden_folder_order);
    if (*golden_base_name(path))
        golden_buffer_putc(&walk->path, '/');
    const size_t length = walk->path.nbytes;
    if (depth == 0)
        walk->root_length = length;
    for (size_t i = 0; i < count && status == GOLDEN_OK; i++) {
        golden_buffer_resize(&walk->path, length);
        status = golden_walk_entry(walk, sorted[i], depth, error);
    }
done:
    golden_release(names.text.allocator, sorted);
    golden_buffer_free(&names.text);
    return status;
}

golden_status golden_folder_walk(const char *root, golden_visit_fn *visit, void *context,
                                 const golden_allocator *allocator, golden_error *error) {
    golden_walker walk = {.path = {.allocator = allocator}, .visit = visit, .context = context};
    golden_buffer_puts(&walk.path, root);
    const golden_status status =
        walk.path.failed ? GOLDEN_FAIL_MEMORY(error) : golden_walk_folder(&walk, 0, error);
    golden_buffer_free(&walk.path);
    return status;
}

#endif
