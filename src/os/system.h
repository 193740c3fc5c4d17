/* The calls that each system supplies, in its *_posix.c or *_windows.c files. The rest of the two
 * os/ folders is written once, on top of these; nothing outside them includes this header.
 *
 * Paths are UTF-8 and descriptors are those of the C runtime. A call that fails returns false or
 * -1, and sets errno. */
#ifndef GOLDEN_OS_SYSTEM_H
#define GOLDEN_OS_SYSTEM_H

#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

/* The words for an errno. They may or may not be written to `space`. */
const char *golden_system_reason(int number, char *space, size_t capacity);

/* These leave `info` alone when they fail. */
bool golden_system_look(const char *path, bool follow_links, golden_file_info *info);
bool golden_system_look_open(int fd, golden_file_info *info);

/* All but the first are for writing. */
typedef enum golden_open_mode {
    GOLDEN_OPEN_READ,
    GOLDEN_OPEN_NEW,     /* it must not exist */
    GOLDEN_OPEN_EMPTIED, /* it is made, or emptied */
    GOLDEN_OPEN_APPEND,  /* it is made, or written at its end */
    GOLDEN_OPEN_DEVICE   /* it must exist, and is left as it is */
} golden_open_mode;

/* No child inherits the descriptor, and others may rename or remove the file meanwhile. */
int golden_system_open(const char *path, golden_open_mode mode);
bool golden_system_close(int fd);

/* Each moves some of the bytes, and returns how many. A null `offset` is the file's position. */
ptrdiff_t golden_system_read(int fd, const uint64_t *offset, void *buffer, size_t capacity);
ptrdiff_t golden_system_write(int fd, const void *data, size_t nbytes);

/* A file system that has no modes has none to keep, so this cannot fail. */
void golden_system_set_mode(int fd, unsigned mode);
bool golden_system_sync(int fd);

/* Replaces whatever file is at `to`. If `durable`, the new name survives a power cut. */
bool golden_system_rename(const char *from, const char *to, bool durable);
/* Removes a file, even a read-only one, or a link. */
bool golden_system_remove(const char *path);

bool golden_system_make_folder(const char *path);
bool golden_system_remove_folder(const char *path);

/* Shows each name but "." and "..", in no order, until `visit` returns false. */
typedef bool golden_list_fn(void *context, const char *name);
bool golden_system_list(const char *folder, golden_list_fn *visit, void *context);

/* The absolute path of something that exists, with only '/' and no link in it. */
bool golden_system_real_path(const char *path, char real[GOLDEN_PATH_MAX]);

unsigned long golden_system_process_id(void);
/* True only if it is certain. */
bool golden_system_process_is_gone(unsigned long id);

#endif
#endif
