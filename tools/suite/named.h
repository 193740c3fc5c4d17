/* The files that a suite names, and which are therefore no orphans.
 *
 * An orphan may be deleted, so a file is held against the names twice: as text, which is quick and
 * settles a healthy suite, and then by its true name, which sees through links, ".." and file
 * systems that ignore letter case. */
#ifndef TOOL_SUITE_NAMED_H
#define TOOL_SUITE_NAMED_H

#include "suite/manifest.h"
#include "suite/paths.h"

/* Start it as {.manifest = manifest}. Each list is sorted. */
typedef struct tool_named {
    const tool_manifest *manifest;
    golden_names files;
    golden_names trees;   /* fixtures, which name all that is below them */
    golden_names folders; /* of frames and checks rows, which name the goldens below them */
    bool resolved;
} tool_named;

/* Adds what the keys name, as text. */
golden_status tool_named_gather(tool_named *named, golden_error *error);
/* Adds what the commands name if `inputs`, and then the true name of everything. */
golden_status tool_named_resolve(tool_named *named, bool inputs, golden_error *error);
void tool_named_free(tool_named *named);

/* A variant is named when its shared golden is. `within` may be null; otherwise it is a folder of
 * goldens above `path` that is not to count, nor any above it. */
bool tool_named_has(const tool_named *named, const char *path, const char *within);

/* Whether a @spare matches the file or folder itself. */
bool tool_is_spare(const tool_manifest *manifest, const char *path);

/* Fills `folders` with the sorted true names, each ending in a slash, of the folders that commands
 * name a path in. */
golden_status tool_input_folders(const tool_manifest *manifest, golden_names *folders,
                                 golden_error *error);

#endif
