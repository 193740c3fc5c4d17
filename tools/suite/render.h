/* One run of one row's command: its folder, its process, and the results that it left. */
#ifndef TOOL_SUITE_RENDER_H
#define TOOL_SUITE_RENDER_H

#include "suite/call.h"

/* The exit status of a command that skips, and of a run in which every row does. */
#define TOOL_EXIT_SKIP 77

/* What {out}, without its ending, and {roles} are called in the folder {tmp}. */
#define TOOL_OUT_NAME "golden-output"
#define TOOL_ROLES_NAME "golden-roles.txt"

/* One thing to report: a row, or a frame or a check of one. It owns its strings. */
typedef struct tool_result {
    char *name;   /* ROW, or ROW/NAME */
    char *golden; /* null if there is nothing to hold it against */
    char *path;  /* of its frame, which may be missing if there is a problem; null if it has none */
    char *roles; /* the file of a bytes frame's roles, which need not exist; may be null */
    bool bytes;
    const golden_options *options; /* never null */
    const golden_span *spans;
    size_t nspans;
    const char *variant; /* a check's own, or null */
    /* Null for a frame that is ready to be compared. Otherwise the result has this outcome,
     * whatever the pixels are. */
    char *problem;
    golden_outcome outcome;
    bool removed; /* its frame is gone already */
    bool unnamed; /* it is a golden that no frame or check named */
    /* The next result has the same name and frame, with other options, and both must pass. */
    bool repeated;
    char *note;               /* a line of advice, or null */
    bool renames_variants;    /* the note tells of a rename, and the old golden has variants */
    struct tool_check *check; /* holds a check's options */
} tool_result;

typedef struct tool_render {
    const tool_row *row;
    /* GOLDEN_OUTCOME_PASSED if the command did its part: it exited 0, wrote its output, and that
     * was verified. Otherwise the first result is the row itself, with the call's problem. */
    tool_call call;
    const char *log; /* the file with the whole output; null if there is none */
    tool_result *results;
    size_t nresults;
    golden_buffer warning; /* one line, or empty */

    golden_buffer list;                          /* holds the results */
    golden_buffer tmp, out, roles, fixture, own; /* paths; `own` is a private fixture's folder */
    bool kept;
    struct tool_render *next_kept;
} tool_render;

/* Each of these makes a render, and leaves it to be freed even on failure, which is our own
 * trouble. `number` counts the renders of the row. */
golden_status tool_render_row(tool_render **made, tool_stage *stage, const tool_row *row,
                              unsigned lane, unsigned number, golden_error *error);
/* For a row that does not run, because of what `cause` says. */
golden_status tool_render_unrun(tool_render **made, const tool_row *row, const tool_call *cause,
                                golden_error *error);

/* Removes all that the command left in its folder but its output. */
void tool_render_trim(tool_render *render);
/* Removes the folder. `render` may be null. */
void tool_render_free(tool_render *render, tool_stage *stage);

/* Whether its many frames may be removed. If {out} has become a link, they are not ours. */
bool tool_render_owns_frames(const tool_render *render);

#endif
