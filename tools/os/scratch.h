/* A run's temporary folder, and the sweeping of those that killed runs left. */
#ifndef TOOL_OS_SCRATCH_H
#define TOOL_OS_SCRATCH_H

#include "base/base.h"

#define TOOL_SCRATCH_PREFIX "golden-run-tmp."

typedef struct tool_scratch {
    char *path;    /* absolute; null when there is none */
    intptr_t lock; /* held while the folder is in use, and dropped by the system if we are killed */
} tool_scratch;

/* Under $TMPDIR, else /tmp. First removes each such folder there that this user made on this
 * host and that is not locked, with the processes that it marks. */
golden_status tool_scratch_make(tool_scratch *scratch, golden_error *error);
/* A hidden one in `folder`, if files there can be cloned into it and not into `usual`. Otherwise,
 * or if it cannot be made, its path is null. */
void tool_scratch_make_for_clones(tool_scratch *scratch, const char *folder,
                                  const tool_scratch *usual);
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
/* The same for a file, or for a folder and all below it. A link is copied as what it points to, so
 * that nothing in the copy leads back to the original. */
golden_status tool_tree_copy(const char *from, const char *to, golden_error *error);

#endif
