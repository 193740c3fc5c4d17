/* Files: looking, reading, and replacing atomically. Every message names its path. */
#ifndef GOLDEN_OS_FILE_H
#define GOLDEN_OS_FILE_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_POSIX

/* Fills the error with "PATH: cannot VERB: REASON", from errno. */
void golden_os_error(golden_error *error, golden_status status, const char *path, const char *verb);
#define GOLDEN_FAIL_OS(error, status, path, verb)                                                  \
    (golden_os_error(error, status, path, verb), (golden_status)(status))

typedef enum golden_file_kind {
    GOLDEN_FILE_MISSING,
    GOLDEN_FILE_REGULAR,
    GOLDEN_FILE_FOLDER,
    GOLDEN_FILE_LINK,
    GOLDEN_FILE_OTHER
} golden_file_kind;

/* Since the start of 1970, in UTC. */
typedef struct golden_time {
    int64_t seconds;
    uint32_t nanoseconds;
} golden_time;

/* A file that is written after this call may be dated a little before it: by some milliseconds on
 * most file systems, and by two seconds on FAT. */
golden_time golden_time_now(void);

typedef struct golden_file_info {
    golden_file_kind kind;
    uint64_t nbytes, device, inode;
    unsigned mode; /* the permission bits */
    golden_time modified;
} golden_file_info;

/* A path that does not exist is no error: its kind is GOLDEN_FILE_MISSING. */
golden_status golden_file_look(const char *path, bool follow_links, golden_file_info *info,
                               golden_error *error);

typedef struct golden_file {
    int fd;
    const char *path; /* borrowed */
    golden_file_info info;
} golden_file;

/* Opens for reading. Fails with GOLDEN_E_MISSING, GOLDEN_E_FOLDER or GOLDEN_E_READ. */
golden_status golden_file_open(golden_file *file, const char *path, golden_error *error);
/* *nbytes is 0 only at the end. */
golden_status golden_file_read(golden_file *file, void *buffer, size_t capacity, size_t *nbytes,
                               golden_error *error);
/* The same at an offset of a regular file, leaving its position alone. */
golden_status golden_file_read_at(golden_file *file, uint64_t offset, void *buffer, size_t capacity,
                                  size_t *nbytes, golden_error *error);
void golden_file_close(golden_file *file);

/* Appends a whole file or pipe. More than `max_nbytes` is GOLDEN_E_LIMIT. */
golden_status golden_file_load(const char *path, size_t max_nbytes, golden_buffer *out,
                               golden_error *error);

/* Writes all the bytes to a descriptor; `name` is for the message. */
golden_status golden_write_all(int fd, const char *name, const void *data, size_t nbytes,
                               golden_error *error);

/* Removes a file or a link. A missing one is no error. */
golden_status golden_file_remove(const char *path, golden_error *error);

/* A file that takes the place of `path` all at once, or not at all. It is written beside it, as
 * ".golden-PID-N.tmp", and keeps the mode of the file that it replaces. A symbolic link, or
 * anything else that is not a regular file, is refused. Nothing here allocates. */
#define GOLDEN_PATH_MAX 4096
typedef struct golden_replacement {
    int fd;
    const char *path; /* borrowed */
    char temporary[GOLDEN_PATH_MAX];
} golden_replacement;

golden_status golden_replace_begin(golden_replacement *file, const char *path, golden_error *error);
golden_status golden_replace_write(golden_replacement *file, const void *data, size_t nbytes,
                                   golden_error *error);
/* `durable` syncs the file before the rename, and its folder after it. On failure the replacement
 * is abandoned. */
golden_status golden_replace_commit(golden_replacement *file, bool durable, golden_error *error);
/* Harmless after a commit or a failed begin. */
void golden_replace_abandon(golden_replacement *file);

/* Begin, write and commit. */
golden_status golden_file_save(const char *path, const void *data, size_t nbytes, bool durable,
                               golden_error *error);

#endif
#endif
