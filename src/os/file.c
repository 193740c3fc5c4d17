/* Looking at, reading and removing files. */
#include "os/file.h"
#include "base/error.h"
#include "base/fault.h"
#include "os/system.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>

/* macOS refuses a transfer of more than INT_MAX bytes, and Windows counts in 32 bits. */
#define GOLDEN_TRANSFER_MAX ((size_t)1 << 30)

void golden_os_error(golden_error *error, golden_status status, const char *path,
                     const char *verb) {
    const int number = errno;
    char space[256];
    const char *reason = golden_system_reason(number, space, sizeof space);
    golden_error_set(error, status, "%.4096s: cannot %s: %s", path, verb, reason);
    errno = number;
}

golden_status golden_file_look(const char *path, bool follow_links, golden_file_info *info,
                               golden_error *error) {
    *info = (golden_file_info){.kind = GOLDEN_FILE_MISSING};
    if ((GOLDEN_FAULT(LOOK) || !golden_system_look(path, follow_links, info)) && errno != ENOENT &&
        errno != ENOTDIR)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "look at it");
    return GOLDEN_OK;
}

golden_status golden_file_open(golden_file *file, const char *path, golden_error *error) {
    *file = (golden_file){.fd = -1, .path = path};
    do
        file->fd = GOLDEN_FAULT(OPEN) ? -1 : golden_system_open(path, GOLDEN_OPEN_READ);
    while (file->fd < 0 && errno == EINTR);
    if (file->fd < 0 && (errno == ENOENT || errno == ENOTDIR))
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: no such file; check the path", path);
    if (file->fd < 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "open");
    golden_status status = GOLDEN_OK;
    if (!golden_system_look_open(file->fd, &file->info))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "look at it");
    else if (file->info.kind == GOLDEN_FILE_FOLDER)
        status = GOLDEN_FAIL(error, GOLDEN_E_FOLDER, "%s: is a folder; name a file in it", path);
    if (status != GOLDEN_OK)
        golden_file_close(file);
    return status;
}

static golden_status golden_file_transfer(golden_file *file, const uint64_t *offset, void *buffer,
                                          size_t capacity, size_t *nbytes, golden_error *error) {
    ptrdiff_t got = 0;
    capacity = GOLDEN_MIN(capacity, GOLDEN_TRANSFER_MAX);
    do
        got = GOLDEN_FAULT(READ) ? -1 : golden_system_read(file->fd, offset, buffer, capacity);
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
        (void)golden_system_close(file->fd);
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
        const size_t piece = GOLDEN_MIN(nbytes, GOLDEN_TRANSFER_MAX);
        const ptrdiff_t put = GOLDEN_FAULT(WRITE) ? -1 : golden_system_write(fd, at, piece);
        if (put < 0 && errno != EINTR)
            return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, name, "write");
        if (put > 0) {
            at += put;
            nbytes -= (size_t)put;
        }
    }
    return GOLDEN_OK;
}

golden_status golden_file_remove(const char *path, golden_error *error) {
    if ((GOLDEN_FAULT(REMOVE) || !golden_system_remove(path)) && errno != ENOENT &&
        errno != ENOTDIR)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "remove");
    return GOLDEN_OK;
}

#endif
