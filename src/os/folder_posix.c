/* The system calls behind folders and their locks, on POSIX. */
#include "base/error.h"
#include "base/fault.h"
#include "os/guard.h"
#include "os/system.h"

#if GOLDEN_POSIX

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef PATH_MAX
_Static_assert(PATH_MAX <= GOLDEN_PATH_MAX, "what realpath writes fits");
#endif

bool golden_system_real_path(const char *path, char real[GOLDEN_PATH_MAX]) {
    return realpath(path, real) != NULL;
}

bool golden_system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool golden_system_remove_folder(const char *path) {
    return rmdir(path) == 0;
}

bool golden_system_list(const char *folder, golden_list_fn *visit, void *context) {
    DIR *stream = opendir(folder);
    if (!stream)
        return false;
    int number = 0;
    for (bool going = true; going;) {
        errno = 0;
        const struct dirent *entry = GOLDEN_FAULT(READ) ? NULL : readdir(stream);
        if (!entry) {
            number = errno;
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            going = visit(context, entry->d_name);
    }
    closedir(stream);
    errno = number;
    return number == 0;
}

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

#endif
