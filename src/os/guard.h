/* What keeps writing to a shared folder safe: locks, a look for links, and the sweep. */
#ifndef GOLDEN_OS_GUARD_H
#define GOLDEN_OS_GUARD_H

#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

/* A lock on a folder itself. It leaves no file, ends with its process, and keeps threads apart as
 * well as processes, so its holder must not take it again. Where the file system has no such
 * locks, taking one succeeds and excludes nobody. The thread that took it releases it. A zeroed
 * lock is not held. */
typedef struct golden_lock {
    bool held;
    int fd;       /* on POSIX */
    void *handle; /* on Windows */
} golden_lock;

/* Calls `waiting`, unless it is null, before it starts to wait for another holder. */
golden_status golden_lock_take(golden_lock *lock, const char *folder,
                               void (*waiting)(const char *folder), golden_error *error);
void golden_lock_release(golden_lock *lock);

/* GOLDEN_E_REFUSED if a folder on the way to `path`, past its first `ntrusted` bytes, is a
 * symbolic link. */
golden_status golden_refuse_linked_folders(const char *path, size_t ntrusted, golden_error *error);

typedef golden_status golden_scan_fn(void *context, const char *name, golden_error *error);

/* Shows the names in one folder, in no order and with no system call for each. What is missing or
 * is not a folder has none. */
golden_status golden_folder_scan(const char *folder, golden_scan_fn *visit, void *context,
                                 golden_error *error);

/* Removes what replacements left in one folder when their process died. It does what it can. */
void golden_sweep_temporaries(const char *folder);

#endif
#endif
