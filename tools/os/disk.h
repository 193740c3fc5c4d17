/* What a suite asks of paths beyond os/file.h: globs, true names, signs of change, and files that
 * are written as a run goes. */
#ifndef TOOL_OS_DISK_H
#define TOOL_OS_DISK_H

#include "base/base.h"
#include "os/os.h"

/* A shell pattern, in which * also matches a slash. */
bool tool_glob_matches(const char *glob, const char *text);

/* The absolute path with no link in it. On failure, GOLDEN_FAIL_OS says why. */
bool tool_real_path(const char *path, char real[GOLDEN_PATH_MAX]);

/* Changes when the file is written, replaced or linked to. A missing file has a stamp too. */
typedef struct tool_stamp {
    golden_file_kind kind; /* links followed */
    uint64_t device, inode, nbytes;
    int64_t changed_ns;
    bool recent; /* so new that a second write might get the same time; `sum` is then set */
    uint64_t sum;
} tool_stamp;

/* A quick checksum of a regular file. It is 0 for one that cannot be opened. */
golden_status tool_file_sum(const char *path, uint64_t *sum, golden_error *error);

/* What the system says of a file, with no `sum`. */
tool_stamp tool_stamp_of(const char *path);
golden_status tool_stamp_take(const char *path, tool_stamp *stamp, golden_error *error);
golden_status tool_stamp_check(const char *path, const tool_stamp *stamp, bool *changed,
                               golden_error *error);

golden_status tool_file_rename(const char *from, const char *to, golden_error *error);

#define TOOL_NO_STREAM (-1)

/* Opens a file, pipe or device for golden_write_all. A file is made or emptied; if `fresh`, it must
 * not exist. *fd is TOOL_NO_STREAM on failure, and after the close. */
golden_status tool_stream_open(const char *path, bool fresh, int *fd, golden_error *error);
golden_status tool_stream_close(int *fd, const char *path, golden_error *error);

#endif
