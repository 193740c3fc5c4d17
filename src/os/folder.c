/* Making folders, and walking them in sorted order. */
#include "os/folder.h"
#include "base/error.h"
#include "base/fault.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_POSIX

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static golden_status golden_folder_make_one(const char *path, golden_error *error) {
    if (!GOLDEN_FAULT(OPEN) && mkdir(path, 0777) == 0)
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
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        prefix[end] = '\0';
        const golden_status status = golden_folder_make_one(prefix, error);
        if (status != GOLDEN_OK)
            return status;
        prefix[end] = '/';
    }
    return GOLDEN_OK;
}

golden_status golden_folder_make(const char *path, golden_error *error) {
    return golden_folder_make_prefix(path, strlen(path), error);
}

golden_status golden_folder_make_above(const char *path, golden_error *error) {
    const char *slash = strrchr(path, '/');
    return slash ? golden_folder_make_prefix(path, (size_t)(slash - path), error) : GOLDEN_OK;
}

bool golden_folder_remove_empty(const char *path) {
    return rmdir(path) == 0 || errno == ENOENT;
}

typedef struct golden_walker {
    golden_buffer path;
    size_t root_length; /* with its slash */
    golden_visit_fn *visit;
    void *context;
} golden_walker;

/* Appends each name with its NUL. The folder is closed again before any visit, so a walk holds no
 * descriptor and a visitor may remove what it is shown. */
static golden_status golden_folder_read(const char *path, golden_buffer *names, size_t *count,
                                        golden_error *error) {
    DIR *folder = GOLDEN_FAULT(OPEN) ? NULL : opendir(path);
    if (!folder && errno == ENOENT)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: no such folder; check the path", path);
    if (!folder)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "list the folder");
    golden_status status = GOLDEN_OK;
    for (;;) {
        errno = 0;
        const struct dirent *entry = GOLDEN_FAULT(READ) ? NULL : readdir(folder);
        if (!entry) {
            if (errno)
                status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "list the folder");
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            golden_buffer_append(names, entry->d_name, strlen(entry->d_name) + 1);
            ++*count;
        }
    }
    closedir(folder);
    return status == GOLDEN_OK && names->failed ? GOLDEN_FAIL_MEMORY(error) : status;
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
    golden_buffer names = {.allocator = walk->path.allocator};
    const char **sorted = NULL;
    size_t count = 0;
    golden_status status = golden_folder_read(path, &names, &count, error);
    if (status != GOLDEN_OK)
        goto done;
    sorted = golden_allocate(names.allocator, count, sizeof *sorted);
    if (!sorted) {
        status = GOLDEN_FAIL_MEMORY(error);
        goto done;
    }
    for (size_t i = 0, at = 0; i < count; at += strlen(sorted[i++]) + 1)
        sorted[i] = golden_buffer_text(&names) + at;
    qsort(sorted, count, sizeof *sorted, golden_folder_order);
    if (path[walk->path.nbytes - 1] != '/')
        golden_buffer_putc(&walk->path, '/');
    const size_t length = walk->path.nbytes;
    if (depth == 0)
        walk->root_length = length;
    for (size_t i = 0; i < count && status == GOLDEN_OK; i++) {
        golden_buffer_resize(&walk->path, length);
        status = golden_walk_entry(walk, sorted[i], depth, error);
    }
done:
    golden_release(names.allocator, sorted);
    golden_buffer_free(&names);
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
