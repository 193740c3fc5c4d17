/* The spelling of paths, and the identity of files. A golden's name is no path: it has only '/'. */
#ifndef GOLDEN_OS_PATH_H
#define GOLDEN_OS_PATH_H

#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

bool golden_is_separator(char c);
bool golden_is_absolute(const char *path);

/* The last part of a path, within it. What comes before is its folder, with a separator. */
const char *golden_base_name(const char *path);

/* Writes the folder that holds `path`, which is "." if it names none. Returns `folder`. */
const char *golden_folder_of(const char *path, char folder[GOLDEN_PATH_MAX]);

/* False if either is missing. */
bool golden_same_file(const golden_file_info *a, const golden_file_info *b);

#endif
#endif
