/* The spelling of paths, and the identity of files. A golden's name is no path: it has only '/'. */
#ifndef GOLDEN_OS_PATH_H
#define GOLDEN_OS_PATH_H

#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

bool golden_is_separator(char c);

/* The length of what a path starts from: "/", and on Windows "C:/", "C:" or "//server/share/". */
size_t golden_root_length(const char *path);
/* Whether it has a root, so that no folder can be put before it. */
bool golden_is_absolute(const char *path);

/* The last part of a path, within it. What comes before is its folder, with a separator. */
const char *golden_base_name(const char *path);

/* Writes the folder that holds `path`, which is "." if it names none. Returns `folder`. */
const char *golden_folder_of(const char *path, char folder[GOLDEN_PATH_MAX]);

/* Takes off the end of `path` the parts that also end `name`: "g/ui/menu" and "all/ui/menu" leave
 * "g". */
void golden_path_without(char path[GOLDEN_PATH_MAX], const char *name);

/* The absolute path, with only '/' and with no ".", ".." or link in it. It need not exist: links
 * are resolved as far as it does. */
golden_status golden_path_resolve(const char *path, char resolved[GOLDEN_PATH_MAX],
                                  golden_error *error);

/* The way from `folder` to `path`, both resolved as above: "../goldens/a.png", or "." for the
 * folder itself. A null `folder` is the working folder. Where there is no such way, as to another
 * drive of Windows, it is the absolute path. */
golden_status golden_path_relative(const char *folder, const char *path,
                                   char relative[GOLDEN_PATH_MAX], golden_error *error);

/* False if either is missing. */
bool golden_same_file(const golden_file_info *a, const golden_file_info *b);

#endif
#endif
