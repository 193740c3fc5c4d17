/* The copies of fixtures that rows are given. A master is never handed out. */
#ifndef TOOL_SUITE_COPIES_H
#define TOOL_SUITE_COPIES_H

#include "suite/manifest.h"

struct tool_stage;

/* Zeroed, it has none. */
typedef struct tool_copies {
    struct tool_copy *items; /* by fixture */
    golden_buffer places;    /* where the copies go, for each file system that has a master */
} tool_copies;

/* Before the rows, for each that will run: derives its fixture if need be, on lane 0, and makes the
 * run's copy. */
golden_status tool_copies_prepare(struct tool_stage *stage, const tool_row *row,
                                  golden_error *error);

/* Appends the path that {fixture} stands for, if the row names it. A private copy is made in the
 * new folder `own`, which the caller removes; `label` is a name that no other render has. */
golden_status tool_copies_lend(const struct tool_stage *stage, const tool_row *row,
                               const char *label, golden_buffer *path, golden_buffer *own,
                               golden_error *error);

/* Warns of each shared copy that a row wrote to. */
void tool_copies_warn(const struct tool_stage *stage);
void tool_copies_free(struct tool_stage *stage);

#endif
