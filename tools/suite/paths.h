/* The paths of goldens, and sorted lists of them. */
#ifndef TOOL_SUITE_PATHS_H
#define TOOL_SUITE_PATHS_H

#include "check/check.h"
#include "os/os.h"

#define TOOL_VARIANT_MARK ".variant-"

/* The true name of the entry itself: a link in its last part is not followed. */
bool tool_identity(const char *path, char identity[GOLDEN_PATH_MAX]);

/* Writes the path of the shared golden, which for any file but a variant is the file's own. */
const char *tool_shared_golden(const char *path, char shared[GOLDEN_PATH_MAX]);

/* `ending` is the last dot and what follows it. */
bool tool_has_ending(const char *path, const char *ending);
/* ".png" or ".hex". */
bool tool_has_golden_ending(const char *path);
/* The length of the path without that. */
size_t tool_stem_length(const char *path);

/* Whether any starts with the folder and a slash. */
bool tool_sorted_has_below(const golden_names *sorted, const char *folder);

#endif
