/* The list of goldens that changed while a suite ran, which is kept beside its manifest. */
#ifndef TOOL_SUITE_TOUCHED_H
#define TOOL_SUITE_TOUCHED_H

#include "check/check.h"
#include "suite/manifest.h"

/* Appends the path of the list. */
void tool_put_touched_path(golden_buffer *out, const tool_part *part);

/* All the goldens of a suite. `at` is null past the last. */
typedef struct tool_golden_list {
    const char *(*at)(const void *context, size_t index);
    const void *context;
} tool_golden_list;

/* Adds the goldens that still have the bytes that the list gives, in their places or moved. With
 * none, it removes the list. */
golden_status tool_touched_recall(const tool_part *part, const tool_golden_list *goldens,
                                  golden_names *paths, golden_error *error);

/* Adds the digests that the list in this folder gives, if there is one. */
golden_status tool_touched_digests(const char *folder, golden_names *digests, golden_error *error);

/* Appends a golden's line, unless the file is there and cannot be read. */
void tool_put_touched_line(golden_buffer *lines, const tool_part *part, const char *path);
/* Adds such lines to the list, or warns that it could not. */
void tool_touched_remember(const tool_part *part, const golden_buffer *lines);

#endif
