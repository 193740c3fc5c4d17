/* The spelling of paths, and the identity of files. */
#include "os/path.h"
#include "base/error.h"
#include "os/system.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool golden_is_separator(char c) {
    return c == '/' || (GOLDEN_WINDOWS && c == '\\');
}

size_t golden_root_length(const char *path) {
    if (GOLDEN_WINDOWS && (*path | 0x20) >= 'a' && (*path | 0x20) <= 'z' && path[1] == ':')
        return golden_is_separator(path[2]) ? 3 : 2;
    if (!GOLDEN_WINDOWS || !golden_is_separator(path[0]) || !golden_is_separator(path[1]))
        return golden_is_separator(*path);
    /* Two names follow the two slashes, as in "//server/share/" and "//?/C:/". */
    size_t length = 2;
    for (int names = strncmp(path, "\\\\?\\UNC\\", 8) == 0 ? 4 : 2; names > 0 && path[length];)
        names -= golden_is_separator(path[length++]);
    return length;
}

bool golden_is_absolute(const char *path) {
    return golden_root_length(path) > 0;
}

const char *golden_base_name(const char *path) {
    const char *name = path + strlen(path);
    const char *root_end = path + golden_root_length(path);
    while (name > root_end && !golden_is_separator(name[-1]))
        name--;
    return name;
}

const char *golden_folder_of(const char *path, char folder[GOLDEN_PATH_MAX]) {
    const size_t length = (size_t)(golden_base_name(path) - path);
    const int kept = (int)(length > golden_root_length(path) ? length - 1 : length);
    snprintf(folder, GOLDEN_PATH_MAX, "%.*s", kept ? kept : 1, kept ? path : ".");
    return folder;
}

void golden_path_without(char path[GOLDEN_PATH_MAX], const char *name) {
    char rest[GOLDEN_PATH_MAX], above[GOLDEN_PATH_MAX];
    snprintf(rest, sizeof rest, "%s", name);
    while (golden_root_length(rest) < strlen(rest) && strcmp(rest, ".") != 0 &&
           strcmp(golden_base_name(path), golden_base_name(rest)) == 0) {
        snprintf(path, GOLDEN_PATH_MAX, "%s", golden_folder_of(path, above));
        snprintf(rest, sizeof rest, "%s", golden_folder_of(rest, above));
    }
}

/* Takes one step from a resolved folder. False if the path has grown too long. */
static bool golden_path_step(char resolved[GOLDEN_PATH_MAX], const char *name, size_t length) {
    const size_t root = golden_root_length(resolved), end = strlen(resolved);
    if (length == 2 && name[0] == '.' && name[1] == '.') {
        const size_t above = (size_t)(golden_base_name(resolved) - resolved);
        resolved[above > root ? above - 1 : root] = '\0';
    } else if (length > 1 || (length == 1 && name[0] != '.')) {
        char next[GOLDEN_PATH_MAX];
        if (snprintf(next, sizeof next, "%s%s%.*s", resolved, end > root ? "/" : "", (int)length,
                     name) >= (int)sizeof next)
            return false;
        if (!golden_system_real_path(next, resolved))
            memcpy(resolved, next, strlen(next) + 1);
    }
    return true;
}

golden_status golden_path_resolve(const char *path, char resolved[GOLDEN_PATH_MAX],
                                  golden_error *error) {
    if (golden_system_real_path(path, resolved))
        return GOLDEN_OK;
    char start[GOLDEN_PATH_MAX];
    const size_t root = golden_root_length(path);
    snprintf(start, sizeof start, "%.*s.", (int)root, path);
    if (!golden_system_real_path(start, resolved))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "find its full path");
    for (const char *name = path + root; *name;) {
        size_t length = 0;
        while (name[length] && !golden_is_separator(name[length]))
            length++;
        if (!golden_path_step(resolved, name, length)) {
            errno = ENAMETOOLONG;
            return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "find its full path");
        }
        name += length + (name[length] != '\0');
    }
    return GOLDEN_OK;
}

golden_status golden_path_relative(const char *folder, const char *path,
                                   char relative[GOLDEN_PATH_MAX], golden_error *error) {
    char from[GOLDEN_PATH_MAX], to[GOLDEN_PATH_MAX];
    golden_status status = golden_path_resolve(folder ? folder : ".", from, error);
    if (status == GOLDEN_OK)
        status = golden_path_resolve(path, to, error);
    if (status != GOLDEN_OK)
        return status;
    const size_t root = golden_root_length(from);
    if (strncmp(from, to, root) != 0) {
        memcpy(relative, to, strlen(to) + 1);
        return GOLDEN_OK;
    }
    /* Skip the folders that the two share, and climb out of each other one of `from`. */
    const char *up = from + root, *down = to + root;
    size_t length = 0;
    while (*up && length + sizeof "../" <= GOLDEN_PATH_MAX) {
        const size_t name = strcspn(up, "/");
        if (length == 0 && name == strcspn(down, "/") && memcmp(up, down, name) == 0)
            down += name + (down[name] != '\0');
        else
            length += (size_t)snprintf(relative + length, sizeof "../", "../");
        up += name + (up[name] != '\0');
    }
    if (*up || length + strlen(down) >= GOLDEN_PATH_MAX) {
        errno = ENAMETOOLONG;
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "find the way to it");
    }
    if (*down || length == 0)
        snprintf(relative + length, GOLDEN_PATH_MAX - length, "%s", *down ? down : ".");
    else
        relative[length - 1] = '\0';
    return GOLDEN_OK;
}

bool golden_same_file(const golden_file_info *a, const golden_file_info *b) {
    return a->kind != GOLDEN_FILE_MISSING && a->kind == b->kind && a->device == b->device &&
           a->inode == b->inode;
}

#endif
