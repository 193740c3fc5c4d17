/* A run's temporary folder, and the sweeping of those that killed runs left. */
#ifndef TOOL_OS_SCRATCH_H
#define TOOL_OS_SCRATCH_H

#include "base/base.h"

#define TOOL_SCRATCH_PREFIX "golden-run-tmp."

typedef struct tool_scratch {
    char *path; /* absolute; null when there is none */
    int lock;   /* held while the folder is in use, and dropped by the system if we are killed */
} tool_scratch;

/* Under $TMPDIR, else /tmp. First removes each such folder there that is ours and is not locked,
 * with the processes that it marks. */
golden_status tool_scratch_make(tool_scratch *scratch, golden_error *error);
/* The struct is emptied even on failure. */
golden_status tool_scratch_remove(tool_scratch *scratch, golden_error *error);

/* Makes a folder that must not exist yet, for this user alone. */
golden_status tool_folder_make_fresh(const char *path, golden_error *error);

/* Removes whatever is at `path`, however deep or write-protected. No link is followed, and no other
 * file system entered. False if anything stays. */
bool tool_tree_remove(const char *path);

/* Copies a file to a new one that its owner may write: as a clone where the file system can, and
 * else with holes for its runs of zeros. Gives up at tool_stopping(). */
golden_status tool_file_copy(const char *from, const char *to, golden_error *error);

#endif
