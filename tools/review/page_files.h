/* The files that the review page owns, and the scripts among them that carry its pictures.
 *
 * A page opened from file: may not read the files beside it, nor the pixels of an image that it
 * shows, but it may run a script. So each failure's files are also written as one script, which
 * the page loads when it needs them. A script is named by the digests of what it holds: it is
 * written once, and can never be shown for another failure. */
#ifndef TOOL_REVIEW_PAGE_FILES_H
#define TOOL_REVIEW_PAGE_FILES_H

#include "check/check.h"
#include "os/os.h"

/* What the page calls a part; null for one that it does not show. */
const char *tool_page_part_name(golden_part part);

/* Looks at what stands at `path`. It is ours if it is a regular file that starts with `mark`. */
golden_status tool_page_file_look(const char *path, const char *mark, bool *exists, bool *ours,
                                  golden_error *error);

/* Writes the text, and empties it. */
golden_status tool_page_flush(golden_replacement *file, golden_buffer *text, golden_error *error);

/* Sees that the record's script exists, and gives its key. `parts` are the bytes of the record's
 * parts, or null to have them read from the folder. The key is empty, and the page makes do with
 * the plain files, if they are very large or no longer those that were compared. */
golden_status tool_page_script_write(const char *folder, const char *name,
                                     const golden_record *record, const golden_buffer *parts,
                                     golden_digest *key, golden_error *error);

/* Removes our scripts but for those with one of the `keys`, which are sorted. */
golden_status tool_page_scripts_sweep(const char *folder, const golden_names *keys,
                                      golden_error *error);

#endif
