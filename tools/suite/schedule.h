/* What the files of the scheduler share. Its users need only scheduler.h. */
#ifndef TOOL_SUITE_SCHEDULE_H
#define TOOL_SUITE_SCHEDULE_H

#include "suite/hooks.h"
#include "suite/scheduler.h"

#define TOOL_UNREPORTED SIZE_MAX

struct tool_run {
    tool_stage stage;
    tool_render *kept; /* a list; under the stage's monitor */
};

/* A task whose result waits for another task's render. */
typedef struct tool_waiter {
    struct tool_task *task;
    struct tool_waiter *next;
} tool_waiter;

/* A row to render. */
typedef struct tool_task {
    const tool_row *row;
    size_t position;  /* TOOL_UNREPORTED for a row that runs only because another needs its frame */
    uint64_t weight;  /* the greater, the sooner it starts */
    const char *need; /* what it lacks, so that it is skipped; else null */
    bool leads_ring;  /* it answers for the goldens that its checks row shares with others */
    tool_waiter *waiters;
    /* The job that has the task writes these. */
    tool_render *render; /* only if it waits or is waited for */
    bool started, examined, failed;
    /* Its own render and those that it waits for, as far as they are not final. Under the monitor.
     */
    size_t nwaits;
} tool_task;

typedef struct tool_news {
    size_t position;
    bool finished;
} tool_news;

typedef struct tool_schedule {
    tool_run *run;
    const tool_plan *plan;
    tool_arena arena;
    tool_task *tasks; /* in the order of starting */
    size_t ntasks;
    tool_task **by_row;     /* null for a row that does not run */
    uint32_t *milliseconds; /* by row index; a job writes only its own row's */
    tool_hooks hooks;
    /* These are set between phases. */
    const tool_call
        *failed_hook; /* the failed setup or service that the rows of the phase fail with */
    size_t first;     /* the first task of the phase */
    bool held;        /* its renders are not final until its service is known to have lasted */
    bool unthreaded;  /* no thread could be started, so the caller is the one job */
    /* The caller's alone. */
    size_t ntold;
    uint8_t *nreports; /* by position */
    /* Under the monitor. */
    golden_monitor monitor;
    size_t next, end; /* the tasks of this phase that no job has taken */
    unsigned nworking;
    bool cut;        /* by a failure, when the plan is to fail fast */
    tool_news *news; /* room for two for each task */
    size_t nnews;
    golden_names touched; /* the goldens that results reported as touched */
    golden_error failure; /* the first */
} tool_schedule;

/* ---- tasks.c ---- */

/* Makes the tasks, and puts them in order: rows with no group, then each group with one service
 * after another, and last the serial rows that have no group. */
golden_status tool_make_tasks(tool_schedule *schedule, const tool_selection *selection,
                              golden_error *error);
/* Whether two tasks may run at the same time, or are serial and follow each other. */
bool tool_is_same_phase(const tool_task *first, const tool_task *second);

/* ---- turn.c ---- */

/* Renders and examines a row, on a job's thread. */
void tool_work_on(tool_schedule *schedule, tool_task *task, unsigned lane);
/* Makes the render of a held task final. With a `failed_hook`, its service has failed. */
void tool_release_held(tool_schedule *schedule, tool_task *task);

/* ---- relation.c ---- */

/* With all that a task waited for, changes or adds results if there is cause to, and stores the
 * first of those. Otherwise *first is the number of results. */
golden_status tool_relate(const tool_schedule *schedule, const tool_task *task, size_t *first,
                          golden_error *error);

/* ---- phases.c ---- */

/* Whether more rows are to start. For the caller, between phases. */
bool tool_goes_on(const tool_schedule *schedule);
/* Returns the end of the group's tasks. A teardown that fails does not stop the other groups,
 * and `trouble` keeps the first. */
size_t tool_run_group(tool_schedule *schedule, size_t start, golden_error *trouble);

/* ---- scheduler.c ---- */

/* Runs the tasks from `start` up to `end`, on as many threads as are wanted and can be started.
 */
void tool_run_phase(tool_schedule *schedule, size_t start, size_t end);
/* Passes on the news up to `nnews`. The monitor is not held. */
void tool_tell_news(tool_schedule *schedule, size_t nnews);
void tool_post_news(tool_schedule *schedule, size_t position, bool finished);
/* Keeps the first failure, and stops the run. */
void tool_schedule_fail(tool_schedule *schedule, const golden_error *error);

#endif
