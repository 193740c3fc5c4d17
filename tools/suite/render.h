/* One run of one row's command: its folder, its process, and what came of it. */
#ifndef TOOL_SUITE_RENDER_H
#define TOOL_SUITE_RENDER_H

#include "suite/scheduler.h"
#include "os/disk.h"

/* The same for every row of a run. */
typedef struct tool_stage {
    const char *scratch; /* the run's temporary folder */
    const char *home;    /* the manifest's folder, absolute */
} tool_stage;

/* What a tool_render points into. Zero it, and use it for one render after another. */
typedef struct tool_booth {
    golden_buffer tmp, out, roles, own, fixture; /* paths; `own` is a private fixture's folder */
    golden_buffer command, words, variables;
    golden_buffer tail, problem;
} tool_booth;

typedef struct tool_take {
    const tool_stage *stage;
    const tool_row *row;
    const tool_stamp *golden; /* as it was before the first row */
    unsigned lane;
    unsigned number; /* of this render of the row, from 0 */
} tool_take;

/* Appends the path of the run's copy of a fixture. */
void tool_put_shared_fixture(golden_buffer *out, const tool_stage *stage,
                             const tool_fixture *fixture);

/* A failure is our own trouble. Clear the booth afterwards, whatever is returned. */
golden_status tool_render_row(tool_booth *booth, const tool_take *take, tool_render *render,
                              golden_error *error);

/* Removes the last render's files. */
void tool_booth_clear(tool_booth *booth);
void tool_booth_free(tool_booth *booth);

#endif
