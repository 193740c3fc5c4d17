/* Reading a golden's file, and replacing it safely. */
#ifndef GOLDEN_RESULTS_ACCEPT_H
#define GOLDEN_RESULTS_ACCEPT_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_POSIX

/* The largest frame or golden, as a file, that is copied or accepted. */
#define GOLDEN_STORE_NBYTES_MAX ((size_t)INT32_MAX)

/* Appends a regular file, following a link. One that is not there is GOLDEN_E_MISSING. */
golden_status golden_load_regular(const char *path, golden_buffer *out, golden_error *error);

/* Fails unless `frame` would pass with `png` as its golden: it is unreadable, say, or a mask does
 * not fit it. Both may be the same file. `size` may be null. */
golden_status golden_accept_verify(golden_input png, golden_input frame,
                                   const golden_options *options, golden_size *size,
                                   golden_error *error);
/* True for a status that says a golden's bytes are broken, so that a sound frame may replace it.
 * False where the golden may be sound and was only not read, as behind a Git LFS pointer. */
bool golden_accept_can_replace(golden_status status);

/* The first `nroot` bytes of `path` are the folder of goldens, and may be 0 for the working one.
 * Fails if the rest leads through or to a symbolic link, or to anything but a regular file. */
golden_status golden_accept_check_path(const char *path, size_t nroot, golden_error *error);
/* Fails if the rest collides with another path in letter case. It reads each folder on the way. */
golden_status golden_accept_check_case(const char *path, size_t nroot,
                                       const golden_allocator *allocator, golden_error *error);

/* Checks the path, makes its folders and replaces the file, durably, if it still holds `old`, which
 * is null for a file that must not exist. The caller holds the lock of the folder of goldens; that
 * keeps out other updates, but not an editor or git. */
golden_status golden_accept_replace(const char *path, size_t nroot, const golden_buffer *old,
                                    const void *data, size_t nbytes, golden_error *error);

/* Removes what killed updates left beside a golden. */
void golden_accept_sweep(const char *path);

#endif
#endif
