/* Replacing a file atomically: a temporary file beside it, then a rename. */
#include "os/file.h"
#include "base/error.h"
#include "base/fault.h"
#include "os/path.h"
#include "os/system.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Threads of one process share its number, and so may a dead process's leftovers. */
#define GOLDEN_TEMPORARY_TRIES 10000

static golden_status golden_replace_create(golden_replacement *file, golden_error *error) {
    const size_t folder_length = (size_t)(golden_base_name(file->path) - file->path);
    const size_t name_max = 48;
    errno = ENAMETOOLONG;
    if (folder_length + name_max <= sizeof file->temporary) {
        memcpy(file->temporary, file->path, folder_length);
        for (unsigned n = 0; n < GOLDEN_TEMPORARY_TRIES; n++) {
            snprintf(file->temporary + folder_length, name_max, ".golden-%lu-%u.tmp",
                     golden_system_process_id(), n);
            file->fd =
                GOLDEN_FAULT(OPEN) ? -1 : golden_system_open(file->temporary, GOLDEN_OPEN_NEW);
            if (file->fd >= 0)
                return GOLDEN_OK;
            if (errno != EEXIST && errno != EINTR)
                break;
        }
    }
    file->temporary[0] = '\0';
    return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, file->path, "write");
}

golden_status golden_replace_begin(golden_replacement *file, const char *path,
                                   golden_error *error) {
    file->fd = -1;
    file->path = path;
    file->temporary[0] = '\0';
    golden_file_info old;
    if (golden_file_look(path, false, &old, NULL) != GOLDEN_OK)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "write");
    if (old.kind != GOLDEN_FILE_MISSING && old.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_WRITE,
                           "%s: is %s, and only a regular file is replaced; remove it first", path,
                           old.kind == GOLDEN_FILE_LINK     ? "a symbolic link"
                           : old.kind == GOLDEN_FILE_FOLDER ? "a folder"
                                                            : "a device or a pipe");
    const golden_status status = golden_replace_create(file, error);
    if (status == GOLDEN_OK && old.kind == GOLDEN_FILE_REGULAR)
        golden_system_set_mode(file->fd, old.mode);
    return status;
}

golden_status golden_replace_write(golden_replacement *file, const void *data, size_t nbytes,
                                   golden_error *error) {
    return golden_write_all(file->fd, file->path, data, nbytes, error);
}

golden_status golden_replace_commit(golden_replacement *file, bool durable, golden_error *error) {
    golden_status status = GOLDEN_OK;
    if (durable && (GOLDEN_FAULT(FSYNC) || !golden_system_sync(file->fd)))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, file->path, "sync");
    /* A network file system may report a failed write only here. */
    if ((!golden_system_close(file->fd) || GOLDEN_FAULT(CLOSE)) && status == GOLDEN_OK)
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, file->path, "write");
    file->fd = -1;
    if (status == GOLDEN_OK &&
        (GOLDEN_FAULT(RENAME) || !golden_system_rename(file->temporary, file->path, durable)))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, file->path, "replace");
    if (status == GOLDEN_OK)
        file->temporary[0] = '\0';
    golden_replace_abandon(file);
    return status;
}

void golden_replace_abandon(golden_replacement *file) {
    if (file->fd >= 0)
        (void)golden_system_close(file->fd);
    if (file->temporary[0])
        (void)golden_system_remove(file->temporary);
    file->fd = -1;
    file->temporary[0] = '\0';
}

golden_status golden_file_save(const char *path, const void *data, size_t nbytes, bool durable,
                               golden_error *error) {
    golden_replacement file;
    golden_status status = golden_replace_begin(&file, path, error);
    if (status == GOLDEN_OK)
        status = golden_replace_write(&file, data, nbytes, error);
    if (status == GOLDEN_OK)
        status = golden_replace_commit(&file, durable, error);
    golden_replace_abandon(&file);
    return status;
}

#endif
