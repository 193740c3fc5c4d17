/* Files for the C tests. Each of these ends the program if the system refuses. */
#ifndef TEST_SUPPORT_SCRATCH_H
#define TEST_SUPPORT_SCRATCH_H

#include "base/buffer.h"

/* Makes an empty folder the working folder, and unsets GOLDEN_DIR, GOLDEN_OUT and GOLDEN_UPDATE.
 * The folder is removed at the next call, or at exit. */
void test_scratch_enter(void);

/* Makes the folders above the file, too. */
void test_save(const char *path, const void *data, size_t nbytes);
void test_save_text(const char *path, const char *text);

/* A file's bytes; none if it is missing. They last until the next call. */
const golden_buffer *test_load(const char *path);
const char *test_load_text(const char *path);

bool test_exists(const char *path);

/* What is below a folder, sorted, with a blank after each path: "a/ a/b.png c.png ". It lasts until
 * the next call. */
const char *test_listing(const char *folder);

/* Gathers what is printed to stderr between the two. The text lasts as test_load's does. */
void test_stderr_begin(void);
const char *test_stderr_end(void);

#endif
