/* The commands that serve many rows: a group's setup and teardown, and its services. All of these
 * functions are for the main thread, while no row runs. */
#ifndef TOOL_SUITE_HOOKS_H
#define TOOL_SUITE_HOOKS_H

#include "suite/call.h"

/* One group at a time is up, and one of its services, since two may want the same port. */
typedef struct tool_hooks {
    tool_stage *stage;
    unsigned nlanes; /* of the rows; the service has the one after them */
    const tool_hook_group *group;
    const tool_service *service;
    /* Each has a problem once it has failed. The rows that it covers then fail with it. */
    tool_call setup, server;

    golden_thread thread;
    tool_invocation invocation;
    uint64_t start_ms;
    bool ended; /* the service's command has returned; under the stage's monitor */
    golden_error trouble;
} tool_hooks;

/* Makes the shared folder, and runs the setup. */
golden_status tool_group_enter(tool_hooks *hooks, const tool_hook_group *group,
                               golden_error *error);
/* Runs the teardown, even after a stop or a failed setup, and fails if that does. */
golden_status tool_group_leave(tool_hooks *hooks, golden_error *error);

/* Starts a service and waits until it is ready. When it ends, the rows' lanes are halted. */
golden_status tool_service_start(tool_hooks *hooks, const tool_service *service,
                                 golden_error *error);
/* For any thread. */
bool tool_service_has_ended(tool_hooks *hooks);
/* Ends it. `server` then has a problem if it had ended by itself; free that call afterwards. */
golden_status tool_service_stop(tool_hooks *hooks, golden_error *error);

/* Runs the hook of a key on lane 0, and fails, with its output on stderr, unless it exits 0.
 * `master` may be null. */
golden_status tool_hook_require(tool_stage *stage, const tool_part *part, const tool_hook *hook,
                                const char *key, const char *master, golden_error *error);

#endif
