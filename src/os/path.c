/* The spelling of paths, and the identity of files. */
#include "os/path.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

bool golden_is_separator(char c) {
    return c == '/';
}

bool golden_is_absolute(const char *path) {
    return golden_is_separator(*path);
}

const char *golden_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !golden_is_separator(name[-1]))
        name--;
    return name;
}

const char *golden_folder_of(const char *path, char folder[GOLDEN_PATH_MAX]) {
    const int length = (int)(golden_base_name(path) - path);
    snprintf(folder, GOLDEN_PATH_MAX, "%.*s", GOLDEN_MAX(length - 1, 1), length ? path : ".");
    return folder;
}

bool golden_same_file(const golden_file_info *a, const golden_file_info *b) {
    return a->kind != GOLDEN_FILE_MISSING && a->kind == b->kind && a->device == b->device &&
           a->inode == b->inode;
}

#endif
