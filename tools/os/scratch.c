/* Making, filling, removing and sweeping temporary folders. */
#include "os/scratch.h"
#include "base/base.h"
#include "os/os.h"
#include "os/disk.h"
#include "os/signals.h"
#include "os/leftover.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/ioctl.h>
/* FICLONE, which would need the kernel's headers. */
#define TOOL_IOCTL_CLONE _IOW(0x94, 9, int)
#elif defined(__APPLE__)
#include <sys/clonefile.h>
#endif

#define TOOL_FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
#define TOOL_SCRATCH_NATTEMPTS 8
#define TOOL_COPY_NBYTES ((size_t)64 << 10)
/* Each level holds a descriptor, so what lies deeper is moved to the top and removed from there. */
#define TOOL_REMOVE_DEPTH_MAX 4

/* ---- Removing ---- */

typedef struct tool_removal {
    int top;
    dev_t device;
    unsigned long nmoved;
    bool progress;
} tool_removal;

static void tool_remove_entry(tool_removal *removal, int parent, const char *name, unsigned depth);

static void tool_remove_contents(tool_removal *removal, int parent, const char *name,
                                 unsigned depth) {
    const int fd = openat(parent, name, TOOL_FOLDER_FLAGS);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) {
        if (fd >= 0)
            close(fd);
        return;
    }
    if (depth == 0)
        removal->top = fd;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            tool_remove_entry(removal, fd, entry->d_name, depth + 1);
    closedir(folder);
}

static void tool_remove_entry(tool_removal *removal, int parent, const char *name, unsigned depth) {
    struct stat facts;
    if (unlinkat(parent, name, 0) == 0) {
        removal->progress = true;
        return;
    }
    if (fstatat(parent, name, &facts, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(facts.st_mode))
        return;
    if (depth == 0)
        removal->device = facts.st_dev;
    if (facts.st_dev != removal->device)
        return;
    if ((facts.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(parent, name, S_IRWXU, 0);
    if (depth >= TOOL_REMOVE_DEPTH_MAX) {
        char moved[40];
        snprintf(moved, sizeof moved, ".golden-deep-%lu", removal->nmoved++);
        removal->progress |= renameat(parent, name, removal->top, moved) == 0;
        return;
    }
    tool_remove_contents(removal, parent, name, depth);
    removal->progress |= unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool tool_tree_remove(const char *path) {
    tool_removal removal = {.progress = true};
    while (rmdir(path) != 0 && errno != ENOENT) {
        if (!removal.progress)
            return false;
        removal.progress = false;
        tool_remove_entry(&removal, AT_FDCWD, path, 0);
    }
    return true;
}

/* ---- Making and sweeping ---- */

/* The lock, and not a process number, tells a live run from a dead one: numbers are reused, and
 * mean nothing between containers that share a /tmp. */
static void tool_scratch_sweep_one(const char *path) {
    struct stat facts;
    const int fd = open(path, TOOL_FOLDER_FLAGS);
    if (fd < 0)
        return;
    if (fstat(fd, &facts) == 0 && facts.st_uid == geteuid() && flock(fd, LOCK_EX | LOCK_NB) == 0) {
        tool_leftovers_end_marked(path);
        tool_tree_remove(path);
    }
    close(fd);
}

static void tool_scratch_sweep(const char *base) {
    const size_t length = strlen(TOOL_SCRATCH_PREFIX);
    DIR *folder = opendir(base);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, TOOL_SCRATCH_PREFIX, length) != 0 ||
            strlen(entry->d_name) != length + 6)
            continue;
        char *path = golden_format_string(NULL, "%s/%s", base, entry->d_name);
        if (path)
            tool_scratch_sweep_one(path);
        golden_release(NULL, path);
    }
    if (folder)
        closedir(folder);
}

/* False if another run swept the folder away before we had locked it. On a file system without
 * locks we go on with none, and no sweep can get one either. */
static bool tool_scratch_lock(tool_scratch *scratch) {
    struct stat facts;
    scratch->lock = open(scratch->path, TOOL_FOLDER_FLAGS);
    if (scratch->lock < 0)
        return false;
    while (flock(scratch->lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    if (lstat(scratch->path, &facts) == 0)
        return true;
    close(scratch->lock);
    return false;
}

static golden_status tool_scratch_make_in(tool_scratch *scratch, const char *base,
                                          golden_error *error) {
    for (int attempt = 0; attempt < TOOL_SCRATCH_NATTEMPTS; attempt++) {
        scratch->path = golden_format_string(NULL, "%s/" TOOL_SCRATCH_PREFIX "XXXXXX", base);
        if (!scratch->path)
            return GOLDEN_FAIL_MEMORY(error);
        const bool made = !GOLDEN_FAULT(OPEN) && mkdtemp(scratch->path);
        if (made && tool_scratch_lock(scratch))
            return GOLDEN_OK;
        golden_os_error(error, GOLDEN_E_WRITE, base, "make a temporary folder in it ($TMPDIR)");
        if (made)
            rmdir(scratch->path);
        golden_release(NULL, scratch->path);
        scratch->path = NULL;
        if (!made)
            break;
    }
    return GOLDEN_E_WRITE;
}

golden_status tool_scratch_make(tool_scratch *scratch, golden_error *error) {
    const char *chosen = getenv("TMPDIR");
    char base[GOLDEN_PATH_MAX];
    *scratch = (tool_scratch){NULL, -1};
    chosen = chosen && *chosen ? chosen : "/tmp";
    if (!tool_real_path(chosen, base))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, chosen, "use it as $TMPDIR");
    tool_scratch_sweep(base);
    return tool_scratch_make_in(scratch, base, error);
}

golden_status tool_scratch_remove(tool_scratch *scratch, golden_error *error) {
    golden_status status = GOLDEN_OK;
    if (!scratch->path)
        return status;
    if (!tool_tree_remove(scratch->path))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, scratch->path, "remove");
    close(scratch->lock);
    golden_release(NULL, scratch->path);
    *scratch = (tool_scratch){NULL, -1};
    return status;
}

golden_status tool_folder_make_fresh(const char *path, golden_error *error) {
    if (GOLDEN_FAULT(OPEN) || mkdir(path, S_IRWXU) != 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "make the folder");
    return GOLDEN_OK;
}

/* ---- Copying ---- */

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
