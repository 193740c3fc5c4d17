/* Making, removing and sweeping temporary folders. */
#include "os/scratch.h"
#include "os/disk.h"
#include "os/leftover.h"
#include "os/posix.h"

#if GOLDEN_POSIX

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TOOL_FOLDER_FLAGS (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
#define TOOL_SCRATCH_RANDOM "XXXXXX"
#define TOOL_PREFIX_NBYTES 32
#define TOOL_SCRATCH_NATTEMPTS 8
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

/* A lock may hold only within one host, as on NFS, where another host's live run would look dead.
 * So a folder's name has a digest of its host's, and each host sweeps only its own. */
static void tool_scratch_prefix(char prefix[TOOL_PREFIX_NBYTES], bool hidden) {
    char host[256] = "";
    if (gethostname(host, sizeof host - 1) != 0)
        host[0] = '\0';
    snprintf(prefix, TOOL_PREFIX_NBYTES, "%s" TOOL_SCRATCH_PREFIX "%.8s.", hidden ? "." : "",
             golden_sha256_of(host, strlen(host)).text);
}

static bool tool_is_scratch_name(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 &&
           strlen(name) == strlen(prefix) + strlen(TOOL_SCRATCH_RANDOM);
}

static void tool_scratch_sweep(const char *base, const char *prefix) {
    DIR *folder = opendir(base);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (!tool_is_scratch_name(entry->d_name, prefix))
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
    while (flock((int)scratch->lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    if (lstat(scratch->path, &facts) == 0)
        return true;
    close((int)scratch->lock);
    return false;
}

static golden_status tool_scratch_make_in(tool_scratch *scratch, const char *base, bool hidden,
                                          golden_error *error) {
    char prefix[TOOL_PREFIX_NBYTES];
    tool_scratch_prefix(prefix, hidden);
    tool_scratch_sweep(base, prefix);
    for (int attempt = 0; attempt < TOOL_SCRATCH_NATTEMPTS; attempt++) {
        scratch->path = golden_format_string(NULL, "%s/%s" TOOL_SCRATCH_RANDOM, base, prefix);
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
    return tool_scratch_make_in(scratch, base, false, error);
}

void tool_scratch_make_for_clones(tool_scratch *scratch, const char *folder,
                                  const tool_scratch *usual) {
    char base[GOLDEN_PATH_MAX];
    *scratch = (tool_scratch){NULL, -1};
    if (tool_real_path(folder, base) && !tool_can_clone(base, usual->path) &&
        tool_can_clone(base, base))
        (void)tool_scratch_make_in(scratch, base, true, NULL);
}

golden_status tool_scratch_remove(tool_scratch *scratch, golden_error *error) {
    golden_status status = GOLDEN_OK;
    if (!scratch->path)
        return status;
    if (!tool_tree_remove(scratch->path))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, scratch->path, "remove");
    close((int)scratch->lock);
    golden_release(NULL, scratch->path);
    *scratch = (tool_scratch){NULL, -1};
    return status;
}

golden_status tool_folder_make_fresh(const char *path, golden_error *error) {
    if (GOLDEN_FAULT(OPEN) || mkdir(path, S_IRWXU) != 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "make the folder");
    return GOLDEN_OK;
}

#endif
