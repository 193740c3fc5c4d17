/* Watching the goldens while commands run. A golden that a renderer wrote would match whatever it
 * drew, in this run and in every later one. So such a golden is listed, with its digest, in a file
 * beside its manifest, and fails its row for as long as it has those bytes. We never put it back
 * ourselves, since the change might be a person's, made while the suite ran. */
#ifndef TOOL_SUITE_WATCH_H
#define TOOL_SUITE_WATCH_H

#include "check/check.h"
#include "os/disk.h"
#include "suite/paths.h"
#include "suite/select.h"

/* Files with their stamps, sorted by path. A zeroed list is empty. */
typedef struct tool_watch {
    golden_buffer files;
    tool_arena arena;
    bool two_threads; /* may share the looking */
} tool_watch;

/* Stamps every golden and variant of the suite, selected or not. */
golden_status tool_watch_begin(tool_watch *watch, const tool_manifest *manifest,
                               const tool_selection *selection, golden_error *error);

/* Appends the problem if a golden of the row, or a variant of it, is not to be trusted. Any thread
 * may call this. */
golden_status tool_watch_check(const tool_watch *watch, const tool_row *row, const char *golden,
                               golden_buffer *problem, golden_error *error);

/* Whether the golden was another file than this one when the run began. If it is no longer,
 * tool_watch_check will say so. */
bool tool_watch_tells_apart(const tool_watch *watch, const char *golden,
                            const golden_file_info *file);

/* Remembers the goldens that changed. Fails if there is one that `told`, a sorted list of the
 * goldens whose rows reported it, does not have. */
golden_status tool_watch_end(const tool_watch *watch, const tool_manifest *manifest,
                             const golden_names *told, golden_error *error);

void tool_watch_free(tool_watch *watch);

#endif
