/* Signs that a file has changed, on POSIX. */
#include "os/disk.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <sys/stat.h>
#include <time.h>

/* The coarsest file times in use, FAT's. */
#define TOOL_STAMP_TICK_SECONDS 2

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

#endif
