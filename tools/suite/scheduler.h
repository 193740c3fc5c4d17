/* Running rows: in parallel, each in a fresh folder, with their setups and services round them.
 *
 *     tool_run *run;
 *     status = tool_run_open(&run, &manifest, &error);
 *     status = tool_run_rows(run, &selection, &plan, &error);
 *     ...use what you kept...
 *     tool_run_close(run);
 *
 * From open to close, the signals that stop a program are caught. A caught signal ends the rows and
 * the services, fails a blocked read, and shows in tool_stop_signal() (in os/signals.h). Teardowns
 * still run, and tool_run_close then cleans up and dies by it. */
#ifndef TOOL_SUITE_SCHEDULER_H
#define TOOL_SUITE_SCHEDULER_H

#include "suite/results.h"
#include "suite/select.h"

/* A row that is being examined. */
typedef struct tool_turn {
    size_t position; /* the row's place in the selection */
    const tool_render *render;
    const tool_render *previous; /* after tool_turn_again, the render before; else null */
    /* Some things are known only after a row has been examined: that its service died, that its
     * frame is not what it should be beside another row's, or that a golden which it shares with
     * other rows was named by none. It is then examined again, `late`, from the result `first`. If
     * that is 0 the earlier findings are void, and otherwise these are added to them. */
    bool late;
    size_t first;
    bool failed; /* for `examine` to set, if the plan is to fail fast */
} tool_turn;

typedef struct tool_plan {
    unsigned jobs;       /* 0 for one for each processor */
    const char *timings; /* the file that remembers slow rows; null for the user's cache */
    const char *variant; /* what commands get as GOLDEN_VARIANT; may be null */
    bool fail_fast;      /* the first failure ends the running rows, and no other starts */
    void *context;

    /* Called for several rows at once, on their own threads: do the slow work here, print nothing,
     * and keep the outcome at the turn's position. The render lasts for the call. A failure ends
     * the run. */
    golden_status (*examine)(void *context, tool_turn *turn, golden_error *error);

    /* Called on the calling thread, in the order in which things happen, and once for each row.
     * Either may be null. A failure ends the run. */
    golden_status (*started)(void *context, size_t position, golden_error *error);
    golden_status (*finished)(void *context, size_t position, golden_error *error);
} tool_plan;

typedef struct tool_run tool_run;

/* Sweeps up after killed runs, and makes this one's temporary folder. *run is null on failure. */
golden_status tool_run_open(tool_run **run, const tool_manifest *manifest, golden_error *error);

/* Once for each run. GOLDEN_OK means that every selected row was finished exactly once, whatever
 * came of it, unless the plan failed fast. */
golden_status tool_run_rows(tool_run *run, const tool_selection *selection, const tool_plan *plan,
                            golden_error *error);

/* Ends every process and removes the folder. If a signal was caught, it does not return. */
void tool_run_close(tool_run *run);

/* ---- For `examine`, which should return any failure of these ---- */

/* Whether the row's command ran for this render, so that running it again could tell more. */
bool tool_turn_can_repeat(const tool_turn *turn);
/* Renders the row once more. */
golden_status tool_turn_again(tool_turn *turn, golden_error *error);
/* Calls `visit` for each index below `count`, on as many threads as the jobs allow. */
golden_status tool_turn_each(tool_turn *turn, size_t count, tool_each_fn *visit, void *context,
                             golden_error *error);
/* Makes the render, and the files of its results, last until the run is closed. */
void tool_turn_keep(tool_turn *turn);

#endif
