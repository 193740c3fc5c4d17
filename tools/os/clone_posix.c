/* Copying a file, as a clone where the file system can make one. */
#include "os/posix.h"
#include "os/scratch.h"
#include "os/signals.h"

#if GOLDEN_POSIX

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/ioctl.h>
/* FICLONE, which would need the kernel's headers. */
#define TOOL_IOCTL_CLONE _IOW(0x94, 9, int)
#elif defined(__APPLE__)
#include <sys/clonefile.h>
#include <sys/mount.h>
#endif

#define TOOL_COPY_NBYTES ((size_t)64 << 10)

static golden_status tool_copy_blocks(golden_file *source, int fd, const char *to, uint8_t *block,
                                      golden_error *error) {
    off_t length = 0;
    for (size_t got = 1; got > 0; length += (off_t)got) {
        golden_status status = golden_file_read(source, block, TOOL_COPY_NBYTES, &got, error);
        if (status != GOLDEN_OK)
            return status;
        if (tool_stopping())
            return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "%s: the copy was stopped", source->path);
        const bool hole = got > 0 && block[0] == 0 && memcmp(block, block + 1, got - 1) == 0;
        if (!hole || lseek(fd, (off_t)got, SEEK_CUR) < 0)
            status = golden_write_all(fd, to, block, got, error);
        if (status != GOLDEN_OK)
            return status;
    }
    if (GOLDEN_FAULT(WRITE) || ftruncate(fd, length) != 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, to, "write");
    return GOLDEN_OK;
}

static golden_status tool_copy_contents(golden_file *source, int fd, const char *to,
                                        golden_error *error) {
#ifdef TOOL_IOCTL_CLONE
    if (ioctl(fd, TOOL_IOCTL_CLONE, source->fd) == 0)
        return GOLDEN_OK;
#endif
    uint8_t *block = golden_allocate(NULL, TOOL_COPY_NBYTES, 1);
    const golden_status status =
        block ? tool_copy_blocks(source, fd, to, block, error) : GOLDEN_FAIL_MEMORY(error);
    golden_release(NULL, block);
    return status;
}

static golden_status tool_copy_open_file(golden_file *source, const char *to, golden_error *error) {
    const mode_t mode = (mode_t)((source->info.mode & 0777) | S_IRUSR | S_IWUSR);
#ifdef __APPLE__
    if (fclonefileat(source->fd, AT_FDCWD, to, 0) == 0)
        return chmod(to, mode) == 0 ? GOLDEN_OK
                                    : GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, to, "set its mode");
#endif
    const int fd =
        GOLDEN_FAULT(OPEN) ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, to, "create");
    const golden_status status = tool_copy_contents(source, fd, to, error);
    if ((close(fd) != 0 || GOLDEN_FAULT(CLOSE)) && status == GOLDEN_OK)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, to, "write");
    return status;
}

golden_status tool_file_copy(const char *from, const char *to, golden_error *error) {
    golden_file source;
    golden_status status = golden_file_open(&source, from, error);
    if (status != GOLDEN_OK)
        return status;
    status = tool_copy_open_file(&source, to, error);
    golden_file_close(&source);
    return status;
}

#if defined(TOOL_IOCTL_CLONE) && defined(O_TMPFILE)
/* Only trying tells, since XFS and ZFS clone or not by how they were made. The files have no
 * names, so the folders do not change. */
bool tool_can_clone(const char *from, const char *to) {
    const int source = open(from, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const int target = open(to, O_TMPFILE | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const bool cloned = source >= 0 && target >= 0 && write(source, "", 1) == 1 &&
                        ioctl(target, TOOL_IOCTL_CLONE, source) == 0;
    if (source >= 0)
        close(source);
    if (target >= 0)
        close(target);
    return cloned;
}
#elif defined(__APPLE__)
bool tool_can_clone(const char *from, const char *to) {
    struct statfs source, target;
    return statfs(from, &source) == 0 && statfs(to, &target) == 0 &&
           strcmp(source.f_fstypename, "apfs") == 0 &&
           strcmp(source.f_mntonname, target.f_mntonname) == 0;
}
#else
bool tool_can_clone(const char *from, const char *to) {
    (void)from;
    (void)to;
    return false;
}
#endif

#endif
