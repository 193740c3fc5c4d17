/* Orphans: files that look like goldens or witnesses of a suite, and that it does not name. */
#ifndef TOOL_SUITE_ORPHANS_H
#define TOOL_SUITE_ORPHANS_H

#include "suite/named.h"

/* Paths are ready to open from the current folder. */
typedef struct tool_orphan {
    const char *path, *identity;
    const char *root;          /* the folder that was searched */
    const tool_claim *pattern; /* that it matches; null in the folder of a frames or checks row */
    const tool_row *row;       /* that row, or else null */
    const tool_part *part;
    const char *neighbour; /* another manifest that names it; see neighbours.h */
} tool_orphan;

/* A zeroed list is empty. It is sorted, and has each file once. */
typedef struct tool_orphans {
    tool_orphan *items;
    size_t count;
    golden_buffer storage;
    tool_arena arena;
} tool_orphans;

/* Adds the files that match a pattern of the kind, TOOL_CLAIM_GOLDEN or TOOL_CLAIM_WITNESS. Where
 * several patterns match, the orphan has the one whose root is deepest, and then one that is used.
 */
golden_status tool_find_orphans(const tool_manifest *manifest, tool_claim_kind kind,
                                tool_orphans *orphans, golden_error *error);

/* Adds the goldens in the folder of a frames or checks row, with their variants, that are not in
 * the sorted list of those that its results named. `suite` is filled when it is first needed,
 * and serves all the searches of a run, on any thread. */
golden_status tool_find_unnamed(tool_named *suite, const tool_row *row, const golden_names *named,
                                tool_orphans *orphans, golden_error *error);

/* Whether the word, which may be a glob, is the orphan's path or the name that it had as a row or
 * result. A variant goes with its shared golden. */
bool tool_orphan_is(const tool_orphan *orphan, const char *word);

/* For a golden of a frames or checks row: writes the NAME of ROW/NAME, and returns it. */
const char *tool_orphan_name(const tool_orphan *orphan, char name[GOLDEN_PATH_MAX]);

void tool_orphans_free(tool_orphans *orphans);

#endif
