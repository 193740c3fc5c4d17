/* What is the same for every command of a run, and the threads that its rows may borrow. */
#ifndef TOOL_SUITE_STAGE_H
#define TOOL_SUITE_STAGE_H

#include "os/scratch.h"
#include "suite/copies.h"
#include "suite/named.h"
#include "suite/watch.h"

#define TOOL_JOBS_MAX 256

typedef struct tool_stage {
    const tool_manifest *manifest;
    tool_scratch scratch;
    const char **homes;  /* by part: its folder, absolute */
    const char *variant; /* for GOLDEN_VARIANT; may be null */
    const char *shared;  /* the folder of the group that is running, or null */
    tool_copies copies;
    tool_watch watch;
    tool_named named; /* for tool_find_unnamed */
    tool_arena arena; /* for the main thread */
    size_t nfolders;  /* that it has made for hooks, which numbers them */
    golden_monitor monitor;
    unsigned nhelpers; /* threads that may yet be borrowed; under the monitor */
} tool_stage;

typedef golden_status tool_each_fn(void *context, size_t index, golden_error *error);

/* Calls `visit` for each index below `count`, on this thread and on those that no other row has
 * borrowed. It gives up at the first failure, and at a stop. */
golden_status tool_stage_each(tool_stage *stage, size_t count, tool_each_fn *visit, void *context,
                              golden_error *error);

#endif
