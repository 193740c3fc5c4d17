/* Globs, true names, stamps and streams. */
#include "os/disk.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The coarsest file times in use, FAT's. */
#define TOOL_STAMP_TICK_SECONDS 2

#ifdef PATH_MAX
_Static_assert(PATH_MAX <= GOLDEN_PATH_MAX, "realpath fits");
#endif

bool tool_glob_matches(const char *glob, const char *text) {
    return fnmatch(glob, text, 0) == 0;
}

bool tool_real_path(const char *path, char real[GOLDEN_PATH_MAX]) {
    return realpath(path, real) != NULL;
}

/* A file that cannot be looked at is the reader's to report; here it is only of another kind. */
tool_stamp tool_stamp_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (tool_stamp){.kind = errno == ENOENT || errno == ENOTDIR ? GOLDEN_FILE_MISSING
                                                                        : GOLDEN_FILE_OTHER};
#ifdef __APPLE__
    const struct timespec changed = facts.st_ctimespec;
#else
    const struct timespec changed = facts.st_ctim;
#endif
    const bool regular = S_ISREG(facts.st_mode);
    return (tool_stamp){
        .kind = regular ? GOLDEN_FILE_REGULAR : GOLDEN_FILE_OTHER,
        .device = (uint64_t)facts.st_dev,
        .inode = (uint64_t)facts.st_ino,
        .nbytes = (uint64_t)facts.st_size,
        .changed_ns = (int64_t)((uint64_t)changed.tv_sec * 1000000000 + (uint64_t)changed.tv_nsec),
        .recent = regular && changed.tv_sec >= time(NULL) - TOOL_STAMP_TICK_SECONDS};
}

golden_status tool_file_rename(const char *from, const char *to, golden_error *error) {
    if (GOLDEN_FAULT(RENAME) || rename(from, to) != 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, from, "move");
    return GOLDEN_OK;
}

golden_status tool_stream_open(const char *path, bool fresh, int *fd, golden_error *error) {
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY;
    *fd = GOLDEN_FAULT(OPEN) ? -1 : open(path, flags | (fresh ? O_EXCL : O_TRUNC), 0666);
    return *fd < 0 ? GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "create") : GOLDEN_OK;
}

golden_status tool_stream_close(int *fd, const char *path, golden_error *error) {
    const bool failed = *fd >= 0 && (close(*fd) != 0 || GOLDEN_FAULT(CLOSE));
    *fd = -1;
    return failed ? GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "write") : GOLDEN_OK;
}

#endif
