/* Making a frame the golden: the steps that golden-update and GOLDEN_UPDATE share. */
#ifndef GOLDEN_RESULTS_ACCEPT_H
#define GOLDEN_RESULTS_ACCEPT_H

#include "base/platform.h"

#ifndef GOLDEN_NO_POSIX

/* Fails unless `frame` would pass with `png` as its golden: it is unreadable, say, or a mask does
 * not fit it. Both may be the same file. `size` may be null. */
golden_status golden_accept_verify(golden_input png, golden_input frame,
                                   const golden_options *options, golden_size *size,
                                   golden_error *error);
/* The error for such a comparison that did not pass. */
golden_status golden_accept_blame(const golden_result *result, golden_error *error);

/* Whether every pixel has one colour, which is often a renderer that drew nothing. */
bool golden_frame_is_flat(const golden_frame *frame, const golden_allocator *allocator,
                          golden_color *color);

/* True for a status that says a golden's bytes are broken, so that a sound frame may replace it.
 * False where the golden may be sound and was only not read, as behind a Git LFS pointer. */
bool golden_accept_can_replace(golden_status status);

/* The first `nroot` bytes of `path` are the folder of goldens, and may be 0 for the working one.
 * Fails if the rest leads through or to a symbolic link, or to anything but a regular file. */
golden_status golden_accept_check_path(const char *path, size_t nroot, golden_error *error);
/* Fails if the rest collides with another path in letter case. It reads each folder on the way. */
golden_status golden_accept_check_case(const char *path, size_t nroot,
                                       const golden_allocator *allocator, golden_error *error);

/* Checks the path, makes its folders and replaces the file, durably. The caller holds the lock of
 * the folder of goldens. */
golden_status golden_accept_replace(const char *path, size_t nroot, const void *data, size_t nbytes,
                                    golden_error *error);
/* Checks the letter case, and replaces. */
golden_status golden_accept_write(const char *path, size_t nroot, const void *data, size_t nbytes,
                                  const golden_allocator *allocator, golden_error *error);

/* Removes what killed updates left beside a golden. */
void golden_accept_sweep(const char *path);

#endif
#endif
