/* Looking at, reading and removing files. */
#include "os/file.h"
#include "base/error.h"
#include "base/fault.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* macOS refuses a transfer of more than INT_MAX bytes. */
#define GOLDEN_TRANSFER_MAX ((size_t)1 << 30)

void golden_os_error(golden_error *error, golden_status status, const char *path,
                     const char *verb) {
    const int number = errno;
    char space[128] = "unknown error";
#if defined(__GLIBC__) && defined(__USE_GNU)
    const char *reason = strerror_r(number, space, sizeof space);
#else
    const char *reason = strerror_r(number, space, sizeof space) ? "unknown error" : space;
#endif
    golden_error_set(error, status, "%.4096s: cannot %s: %s", path, verb, reason);
    errno = number;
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

golden_status golden_file_look(const char *path, bool follow_links, golden_file_info *info,
                               golden_error *error) {
    struct stat facts;
    *info = (golden_file_info){.kind = GOLDEN_FILE_MISSING};
    if (!GOLDEN_FAULT(LOOK) && (follow_links ? stat(path, &facts) : lstat(path, &facts)) == 0)
        *info = golden_file_info_from(&facts);
    else if (errno != ENOENT && errno != ENOTDIR)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "look at it");
    return GOLDEN_OK;
}

golden_status golden_file_open(golden_file *file, const char *path, golden_error *error) {
    *file = (golden_file){.fd = -1, .path = path};
    do
        file->fd = GOLDEN_FAULT(OPEN) ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    while (file->fd < 0 && errno == EINTR);
    if (file->fd < 0 && (errno == ENOENT || errno == ENOTDIR))
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: no such file; check the path", path);
    if (file->fd < 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "open");
    struct stat facts;
    golden_status status = GOLDEN_OK;
    if (fstat(file->fd, &facts) != 0)
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "look at it");
    else if (S_ISDIR(facts.st_mode))
        status = GOLDEN_FAIL(error, GOLDEN_E_FOLDER, "%s: is a folder; name a file in it", path);
    else
        file->info = golden_file_info_from(&facts);
    if (status != GOLDEN_OK)
        golden_file_close(file);
    return status;
}

static golden_status golden_file_transfer(golden_file *file, const uint64_t *offset, void *buffer,
                                          size_t capacity, size_t *nbytes, golden_error *error) {
    ssize_t got = 0;
    capacity = GOLDEN_MIN(capacity, GOLDEN_TRANSFER_MAX);
    do
        got = GOLDEN_FAULT(READ) ? -1
              : offset           ? pread(file->fd, buffer, capacity, (off_t)*offset)
                                 : read(file->fd, buffer, capacity);
    while (got < 0 && errno == EINTR);
    *nbytes = got < 0 ? 0 : (size_t)got;
    return got < 0 ? GOLDEN_FAIL_OS(error, GOLDEN_E_READ, file->path, "read") : GOLDEN_OK;
}

golden_status golden_file_read(golden_file *file, void *buffer, size_t capacity, size_t *nbytes,
                               golden_error *error) {
    return golden_file_transfer(file, NULL, buffer, capacity, nbytes, error);
}

golden_status golden_file_read_at(golden_file *file, uint64_t offset, void *buffer, size_t capacity,
                                  size_t *nbytes, golden_error *error) {
    return golden_file_transfer(file, &offset, buffer, capacity, nbytes, error);
}

void golden_file_close(golden_file *file) {
    if (file->fd >= 0)
        close(file->fd);
    file->fd = -1;
}

golden_status golden_file_load(const char *path, size_t max_nbytes, golden_buffer *out,
                               golden_error *error) {
    golden_file file;
    golden_status status = golden_file_open(&file, path, error);
    if (status != GOLDEN_OK)
        return status;
    const size_t start = out->nbytes;
    uint64_t known = file.info.kind == GOLDEN_FILE_REGULAR ? file.info.nbytes : 0;
    size_t got = 1;
    while (status == GOLDEN_OK && got > 0) {
        const size_t loaded = out->nbytes - start;
        known = GOLDEN_MAX(known, loaded);
        if (known > max_nbytes)
            status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%s: larger than the limit of %zu bytes",
                                 path, max_nbytes);
        else if (!golden_buffer_reserve(out, (size_t)known - loaded + 1))
            status = GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", path);
        else
            status = golden_file_read(&file, out->data + out->nbytes,
                                      out->capacity - out->nbytes - 1, &got, error);
        if (status == GOLDEN_OK)
            golden_buffer_resize(out, out->nbytes + got);
    }
    golden_file_close(&file);
    return status;
}

golden_status golden_write_all(int fd, const char *name, const void *data, size_t nbytes,
                               golden_error *error) {
    const uint8_t *at = data;
    while (nbytes > 0) {
        const ssize_t put =
            GOLDEN_FAULT(WRITE) ? -1 : write(fd, at, GOLDEN_MIN(nbytes, GOLDEN_TRANSFER_MAX));
        if (put < 0 && errno == EAGAIN) {
            /* Whoever shares this descriptor has made it non-blocking. */
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (put < 0 && errno != EINTR) {
            return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, name, "write");
        } else if (put > 0) {
            at += put;
            nbytes -= (size_t)put;
        }
    }
    return GOLDEN_OK;
}

golden_status golden_file_remove(const char *path, golden_error *error) {
    if ((GOLDEN_FAULT(REMOVE) || unlink(path) != 0) && errno != ENOENT && errno != ENOTDIR)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "remove");
    return GOLDEN_OK;
}

#endif
