/* What keeps writing to a shared folder safe: locks, a look for links, and the sweep. */
#include "os/guard.h"
#include "base/error.h"
#include "base/fault.h"
#include "base/text.h"

#ifndef GOLDEN_NO_POSIX

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* POSIX's own locks belong to a process and need a file that is open for writing. flock, which
 * Linux, macOS and the BSDs all have, does neither. */
static bool golden_flock(int fd, int operation) {
    while (flock(fd, operation) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

golden_status golden_lock_take(golden_lock *lock, const char *folder,
                               void (*waiting)(const char *folder), golden_error *error) {
    lock->fd = GOLDEN_FAULT(OPEN) ? -1 : open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->held = lock->fd >= 0;
    if (!lock->held)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, folder, "lock the folder");
    if (!golden_flock(lock->fd, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
        if (waiting)
            waiting(folder);
        (void)golden_flock(lock->fd, LOCK_EX);
    }
    return GOLDEN_OK;
}

void golden_lock_release(golden_lock *lock) {
    if (!lock->held)
        return;
    /* Closing is not enough if another thread has forked meanwhile. */
    (void)golden_flock(lock->fd, LOCK_UN);
    close(lock->fd);
    lock->held = false;
}

golden_status golden_refuse_linked_folders(const char *path, size_t ntrusted, golden_error *error) {
    char folder[GOLDEN_PATH_MAX];
    const size_t length = strlen(path);
    if (length >= sizeof folder) {
        errno = ENAMETOOLONG;
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "look at it");
    }
    memcpy(folder, path, length + 1);
    for (size_t end = ntrusted + 1; end < length; end++) {
        if (path[end] != '/' || path[end - 1] == '/')
            continue;
        golden_file_info info;
        folder[end] = '\0';
        const golden_status status = golden_file_look(folder, false, &info, error);
        if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_MISSING)
            return status;
        if (info.kind == GOLDEN_FILE_LINK)
            return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                               "%s: is a symbolic link, and nothing is written through one; "
                               "put a folder in its place",
                               folder);
        folder[end] = '/';
    }
    return GOLDEN_OK;
}

golden_status golden_folder_scan(const char *folder, golden_scan_fn *visit, void *context,
                                 golden_error *error) {
    DIR *stream = GOLDEN_FAULT(OPEN) ? NULL : opendir(folder);
    if (!stream && (errno == ENOENT || errno == ENOTDIR))
        return GOLDEN_OK;
    if (!stream)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, folder, "list the folder");
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK) {
        errno = 0;
        const struct dirent *entry = GOLDEN_FAULT(READ) ? NULL : readdir(stream);
        if (!entry && errno == 0)
            break;
        if (entry)
            status = visit(context, entry->d_name, error);
        else
            status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, folder, "list the folder");
    }
    closedir(stream);
    return status;
}

/* True for ".golden-PID-N.tmp" when no process has that number. */
static bool golden_is_orphan(const char *name) {
    static const char start[] = ".golden-";
    uint64_t process = 0, serial = 0;
    if (strncmp(name, start, sizeof start - 1) != 0)
        return false;
    name += sizeof start - 1;
    if (!golden_scan_count(&name, INT32_MAX, &process) || process == 0 || *name != '-')
        return false;
    name++;
    if (!golden_scan_count(&name, UINT32_MAX, &serial) || strcmp(name, ".tmp") != 0)
        return false;
    return kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

static golden_status golden_sweep_one(void *context, const char *name, golden_error *error) {
    const char *const *folder = context;
    char path[GOLDEN_PATH_MAX];
    (void)error;
    if (golden_is_orphan(name) &&
        (size_t)snprintf(path, sizeof path, "%s/%s", *folder, name) < sizeof path)
        (void)unlink(path);
    return GOLDEN_OK;
}

void golden_sweep_temporaries(const char *folder) {
    (void)golden_folder_scan(folder, golden_sweep_one, (void *)&folder, NULL);
}

#endif
