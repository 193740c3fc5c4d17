/* Running rows: in parallel, each in a fresh folder and its own process group.
 *
 *     tool_run *run;
 *     status = tool_run_open(&run, &manifest, &error);
 *     status = tool_run_rows(run, &selection, &plan, &error);
 *     ...use what you kept...
 *     tool_run_close(run);
 *
 * From open to close, SIGINT, SIGTERM, SIGHUP and SIGQUIT are caught. A
 * caught signal ends the rows, fails a blocked read with EINTR, and makes tool_stop_signal() (in
 * os/signals.h) non-zero; tool_run_close then cleans up and dies by it. */
#ifndef TOOL_SUITE_SCHEDULER_H
#define TOOL_SUITE_SCHEDULER_H

#include "suite/select.h"
#include "check/check.h"

#define TOOL_JOBS_MAX 256
#define TOOL_RENDERS_MAX 2

typedef enum tool_ending {
    TOOL_NOT_STARTED, /* first, so that a zeroed render is no success */
    TOOL_EXITED,      /* with `code`, which is not 0 */
    TOOL_SIGNALLED,   /* by the signal `code` */
    TOOL_TIMED_OUT,
    TOOL_NO_OUTPUT,      /* exit 0, but {out} is missing, empty or not a regular file */
    TOOL_TOUCHED_GOLDEN, /* the golden changed during the run, or {out} is a link to it */
    TOOL_RENDERED        /* exit 0 and, unless the row is functional, something in {out} */
} tool_ending;

/* One run of a row's command. The strings and files last until `examine` returns. */
typedef struct tool_render {
    tool_ending ending;
    int code;
    const char *problem; /* the ending in one line, such as "exited with status 3"; "" if none */
    const char *out, *roles; /* the paths given as {out} and {roles} */
    const char *tail;        /* the end of stdout and stderr, raw: any bytes, a NUL after them */
    size_t tail_nbytes;
    bool tail_cut; /* there was more before it */
    uint64_t microseconds;
} tool_render;

typedef struct tool_plan {
    unsigned jobs;       /* 0 for one for each processor */
    unsigned nrenders;   /* of each row, one after the other: 1 (or 0), or 2 */
    const char *timings; /* the file that remembers slow rows; null for the user's cache */
    void *context;

    /* Called once for each row, on the row's own thread, so for several rows at once: do the slow
     * work here, print nothing, and keep the outcome at `position`, the row's place in the
     * selection. A row stops at its first render that is not TOOL_RENDERED, so look at
     * renders[nrenders - 1]. A failure ends the run. */
    golden_status (*examine)(void *context, size_t position, const tool_render *renders,
                             size_t nrenders, golden_error *error);

    /* Called on the calling thread, in the order in which things happen. Either may be null. A
     * failure ends the run. */
    golden_status (*started)(void *context, size_t position, golden_error *error);
    golden_status (*finished)(void *context, size_t position, golden_error *error);
} tool_plan;

typedef struct tool_run tool_run;

/* Sweeps up after killed runs, and makes this one's temporary folder. *run is null on failure. */
golden_status tool_run_open(tool_run **run, const tool_manifest *manifest, golden_error *error);

/* GOLDEN_OK means that every selected row was examined exactly once, whatever its ending. */
golden_status tool_run_rows(tool_run *run, const tool_selection *selection, const tool_plan *plan,
                            golden_error *error);

/* From `examine`: moves a render's output to where it lasts until the run is closed. Release
 * *path with golden_release. Once for each row. */
golden_status tool_run_keep(tool_run *run, const tool_row *row, const tool_render *render,
                            char **path, golden_error *error);

/* Ends every process and removes the folder. If a signal was caught, it does not return. */
void tool_run_close(tool_run *run);

/* Reads a bytes row's {out} and {roles}. Free `hex` whatever is returned. */
golden_status tool_render_bytes(const tool_render *render, golden_hex *hex, golden_error *error);

/* Appends a tail as lines that are safe on a terminal, each after `indent`. */
void tool_put_tail(golden_buffer *out, const char *tail, size_t nbytes, const char *indent);

#endif
