/* The system calls behind files, on POSIX. */
#include "os/path.h"
#include "os/system.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

const char *golden_system_reason(int number, char *space, size_t capacity) {
#if defined(__GLIBC__) && defined(__USE_GNU)
    return strerror_r(number, space, capacity);
#else
    return strerror_r(number, space, capacity) ? "unknown error" : space;
#endif
}

static golden_file_info golden_file_info_from(const struct stat *facts) {
    const golden_file_kind kind = S_ISREG(facts->st_mode)   ? GOLDEN_FILE_REGULAR
                                  : S_ISDIR(facts->st_mode) ? GOLDEN_FILE_FOLDER
                                  : S_ISLNK(facts->st_mode) ? GOLDEN_FILE_LINK
                                                            : GOLDEN_FILE_OTHER;
#ifdef __APPLE__
    const struct timespec modified = facts->st_mtimespec;
#else
    const struct timespec modified = facts->st_mtim;
#endif
    return (golden_file_info){.kind = kind,
                              .nbytes = (uint64_t)facts->st_size,
                              .device = (uint64_t)facts->st_dev,
                              .inode = (uint64_t)facts->st_ino,
                              .mode = (unsigned)facts->st_mode & 07777,
                              .modified = {modified.tv_sec, (uint32_t)modified.tv_nsec}};
}

golden_time golden_time_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (golden_time){now.tv_sec, (uint32_t)now.tv_nsec};
}

bool golden_system_look(const char *path, bool follow_links, golden_file_info *info) {
    struct stat facts;
    if ((follow_links ? stat(path, &facts) : lstat(path, &facts)) != 0)
        return false;
    *info = golden_file_info_from(&facts);
    return true;
}

bool golden_system_look_open(int fd, golden_file_info *info) {
    struct stat facts;
    if (fstat(fd, &facts) != 0)
        return false;
    *info = golden_file_info_from(&facts);
    return true;
}

int golden_system_open(const char *path, golden_open_mode mode) {
    static const int flags[] = {[GOLDEN_OPEN_READ] = O_RDONLY,
                                [GOLDEN_OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL,
                                [GOLDEN_OPEN_EMPTIED] = O_WRONLY | O_CREAT | O_TRUNC,
                                [GOLDEN_OPEN_APPEND] = O_WRONLY | O_CREAT | O_APPEND,
                                [GOLDEN_OPEN_DEVICE] = O_WRONLY};
    return open(path, flags[mode] | O_CLOEXEC | O_NOCTTY, 0666);
}

bool golden_system_close(int fd) {
    return close(fd) == 0;
}

ptrdiff_t golden_system_read(int fd, const uint64_t *offset, void *buffer, size_t capacity) {
    return offset ? pread(fd, buffer, capacity, (off_t)*offset) : read(fd, buffer, capacity);
}

ptrdiff_t golden_system_write(int fd, const void *data, size_t nbytes) {
    const ssize_t put = write(fd, data, nbytes);
    if (put >= 0 || errno != EAGAIN)
        return put;
    /* Whoever shares this descriptor has made it non-blocking. */
    poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    return 0;
}

void golden_system_set_mode(int fd, unsigned mode) {
    (void)fchmod(fd, (mode_t)mode);
}

bool golden_system_sync(int fd) {
#ifdef F_FULLFSYNC
    /* After the fsync of macOS, the drive may still write the rename before the data. Some file
     * systems refuse this stronger call. */
    if (fcntl(fd, F_FULLFSYNC) != -1)
        return true;
#endif
    return fsync(fd) == 0;
}

/* A rename is a change to the folder, which a power cut can undo until the folder is synced. The
 * file is in place by now, and some file systems cannot sync a folder, so this does what it can. */
static void golden_system_sync_folder(const char *path) {
    char folder[GOLDEN_PATH_MAX];
    const int fd = open(golden_folder_of(path, folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        (void)golden_system_sync(fd);
        close(fd);
    }
}

bool golden_system_rename(const char *from, const char *to, bool durable) {
    if (rename(from, to) != 0)
        return false;
    if (durable)
        golden_system_sync_folder(to);
    return true;
}

bool golden_system_remove(const char *path) {
    return unlink(path) == 0;
}

#endif
