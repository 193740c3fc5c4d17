/* Running setups, teardowns and services. A service is a command like any other, on a thread and a
 * lane of its own, which is halted when its rows are done. */
#include "suite/hooks.h"
#include "common/output.h"
#include "os/process.h"
#include "os/signals.h"

#include <stdio.h>
#include <string.h>

/* The pause between two tries of @ready doubles up to this. */
#define TOOL_READY_PAUSE_MAX_MS 200
/* Quick rows could be over before a service that cannot start has had the time to say so. */
#define TOOL_SERVICE_MIN_MS 200

static const char *tool_make_folder(tool_stage *stage, const char *key, golden_error *error) {
    const size_t nbytes = strlen(stage->scratch.path) + strlen(key) + 24;
    char *path = tool_arena_allocate(&stage->arena, nbytes, 1);
    if (!path) {
        (void)GOLDEN_FAIL_MEMORY(error);
        return NULL;
    }
    snprintf(path, nbytes, "%s/%s-%zu", stage->scratch.path, key, stage->nfolders++);
    return tool_folder_make_fresh(path, error) == GOLDEN_OK ? path : NULL;
}

/* The hook's own folder lasts as long as the run, since what it starts may go on using it. */
static golden_status tool_hook_invocation(tool_invocation *invocation, tool_stage *stage,
                                          const tool_part *part, const tool_hook *hook,
                                          const char *key, golden_error *error) {
    *invocation = (tool_invocation){
        .stage = stage,
        .part = part,
        .command = hook->command,
        .env = hook->env,
        .filling = {.tmp = tool_make_folder(stage, key, error), .shared = stage->shared},
        .timeout_ms = hook->timeout_ms};
    return invocation->filling.tmp ? GOLDEN_OK : error->status;
}

/* Finishes a hook's call. If it failed, its problem says which line of which manifest it is. */
static golden_status tool_hook_finish(tool_call *call, const tool_invocation *invocation,
                                      const tool_hook *hook, const char *key, golden_error *error) {
    if (call->problem.nbytes > 0) {
        golden_buffer problem = {0};
        golden_buffer_printf(&problem, "%s:%u: @%s failed: %s", invocation->part->path, hook->line,
                             key, golden_buffer_text(&call->problem));
        golden_buffer_free(&call->problem);
        call->problem = problem;
    }
    return tool_call_finish(call, &invocation->filling, error);
}

golden_status tool_hook_require(tool_stage *stage, const tool_part *part, const tool_hook *hook,
                                const char *key, const char *master, golden_error *error) {
    tool_invocation invocation;
    tool_call call = {0};
    golden_status status = tool_hook_invocation(&invocation, stage, part, hook, key, error);
    invocation.filling.out = invocation.filling.fixture = master;
    invocation.outlasts_stop = !master;
    if (status == GOLDEN_OK)
        status = tool_call_run(&call, &invocation, error);
    if (status == GOLDEN_OK)
        status = tool_hook_finish(&call, &invocation, hook, key, error);
    if (status == GOLDEN_OK && call.outcome != GOLDEN_OUTCOME_PASSED) {
        golden_buffer lines = {0};
        tool_put_tail(&lines, golden_buffer_text(&call.tail), call.tail.nbytes, "  | ");
        tool_progress_clear();
        golden_print_stderr(golden_buffer_text(&lines));
        golden_buffer_free(&lines);
        status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s", golden_buffer_text(&call.problem));
    }
    tool_call_free(&call);
    return status;
}

/* ---- Groups ---- */

golden_status tool_group_enter(tool_hooks *hooks, const tool_hook_group *group,
                               golden_error *error) {
    tool_stage *stage = hooks->stage;
    tool_invocation invocation;
    stage->shared = tool_make_folder(stage, "shared", error);
    if (!stage->shared)
        return error->status;
    hooks->group = group;
    if (group->setup.command.count == 0)
        return GOLDEN_OK;
    golden_status status =
        tool_hook_invocation(&invocation, stage, group->part, &group->setup, "setup", error);
    if (status == GOLDEN_OK)
        status = tool_call_run(&hooks->setup, &invocation, error);
    hooks->setup.outcome = GOLDEN_OUTCOME_SETUP_FAILED;
    return status == GOLDEN_OK
               ? tool_hook_finish(&hooks->setup, &invocation, &group->setup, "setup", error)
               : status;
}

golden_status tool_group_leave(tool_hooks *hooks, golden_error *error) {
    tool_stage *stage = hooks->stage;
    const tool_hook_group *group = hooks->group;
    golden_status status = GOLDEN_OK;
    if (group && group->teardown.command.count > 0)
        status = tool_hook_require(stage, group->part, &group->teardown, "teardown", NULL, error);
    if (stage->shared)
        tool_tree_remove(stage->shared);
    tool_call_free(&hooks->setup);
    stage->shared = NULL;
    hooks->group = NULL;
    return status;
}

/* ---- Services ---- */

static void tool_halt_rows(const tool_hooks *hooks, bool halted) {
    for (unsigned lane = 0; lane < hooks->nlanes; lane++)
        tool_lane_halt(lane, halted);
}

/* Rows that wait for a dead server would only run into their time-outs. */
static void tool_serve(void *context) {
    tool_hooks *hooks = context;
    golden_error error;
    if (tool_call_run(&hooks->server, &hooks->invocation, &error) != GOLDEN_OK)
        hooks->trouble = error;
    golden_monitor_enter(&hooks->stage->monitor);
    hooks->ended = true;
    golden_monitor_leave(&hooks->stage->monitor);
    tool_halt_rows(hooks, true);
}

bool tool_service_has_ended(tool_hooks *hooks) {
    golden_monitor_enter(&hooks->stage->monitor);
    const bool ended = hooks->service && hooks->ended;
    golden_monitor_leave(&hooks->stage->monitor);
    return ended;
}

/* Tries @ready until it exits 0. If it never does, `call` is left with the last try and a problem.
 */
static golden_status tool_await_service(tool_hooks *hooks, tool_call *call, golden_error *error) {
    const tool_hook *ready = &hooks->service->ready;
    tool_invocation invocation;
    golden_status status =
        tool_hook_invocation(&invocation, hooks->stage, hooks->group->part, ready, "ready", error);
    for (unsigned pause = 5; status == GOLDEN_OK;) {
        tool_call_free(call);
        status = tool_call_run(call, &invocation, error);
        if (status != GOLDEN_OK || call->outcome == GOLDEN_OUTCOME_PASSED ||
            call->outcome == GOLDEN_OUTCOME_NOT_STARTED || call->outcome == GOLDEN_OUTCOME_TIMEOUT)
            break;
        tool_sleep(pause);
        pause = GOLDEN_MIN(2 * pause, TOOL_READY_PAUSE_MAX_MS);
        const uint64_t spent = tool_clock_milliseconds() - hooks->start_ms;
        if (spent >= ready->timeout_ms || tool_stopping() || tool_service_has_ended(hooks))
            break;
    }
    if (status == GOLDEN_OK &&
        (call->outcome == GOLDEN_OUTCOME_EXITED || call->outcome == GOLDEN_OUTCOME_SIGNALLED)) {
        golden_buffer_puts(&call->problem, ", and the service was not ready after ");
        tool_put_seconds(&call->problem, ready->timeout_ms);
        golden_buffer_puts(&call->problem, TOOL_HOOK_TIMEOUT_ADVICE);
    }
    return status == GOLDEN_OK ? tool_hook_finish(call, &invocation, ready, "ready", error)
                               : status;
}

/* The service's own output says best why it never became ready, and that of @ready follows it. */
static golden_status tool_give_up_service(tool_hooks *hooks, const tool_call *ready,
                                          golden_error *error) {
    tool_call *server = &hooks->server;
    const golden_status status = tool_service_stop(hooks, error);
    if (status != GOLDEN_OK || server->problem.nbytes > 0)
        return status;
    golden_buffer_puts(&server->problem, golden_buffer_text(&ready->problem));
    golden_buffer_append(&server->tail, golden_buffer_text(&ready->tail), ready->tail.nbytes);
    return server->problem.failed || server->tail.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_status tool_service_start(tool_hooks *hooks, const tool_service *service,
                                 golden_error *error) {
    tool_invocation *invocation = &hooks->invocation;
    tool_call ready = {0};
    golden_status status = tool_hook_invocation(invocation, hooks->stage, hooks->group->part,
                                                &service->start, "service", error);
    if (status != GOLDEN_OK)
        return status;
    invocation->lane = hooks->nlanes;
    invocation->timeout_ms = 0;
    invocation->outlasts_stop = true;
    hooks->ended = false;
    hooks->start_ms = tool_clock_milliseconds();
    if (!golden_thread_start(&hooks->thread, tool_serve, hooks))
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "%s:%u: cannot start a thread for the service",
                           invocation->part->path, service->start.line);
    hooks->service = service;
    if (service->ready.command.count > 0)
        status = tool_await_service(hooks, &ready, error);
    if (status == GOLDEN_OK && ready.problem.nbytes > 0)
        status = tool_give_up_service(hooks, &ready, error);
    tool_call_free(&ready);
    return status;
}

golden_status tool_service_stop(tool_hooks *hooks, golden_error *error) {
    const tool_service *service = hooks->service;
    tool_call *server = &hooks->server;
    if (!service)
        return GOLDEN_OK;
    while (tool_clock_milliseconds() - hooks->start_ms < TOOL_SERVICE_MIN_MS && !tool_stopping() &&
           !tool_service_has_ended(hooks))
        tool_sleep(10);
    tool_lane_halt(hooks->nlanes, true);
    golden_thread_join(&hooks->thread);
    tool_lane_halt(hooks->nlanes, false);
    tool_halt_rows(hooks, false);
    hooks->service = NULL;
    if (hooks->trouble.status != GOLDEN_OK) {
        *error = hooks->trouble;
        return error->status;
    }
    if (server->stopped)
        golden_buffer_resize(&server->problem, 0);
    else if (server->outcome == GOLDEN_OUTCOME_PASSED)
        golden_buffer_puts(&server->problem, "exited with status 0 before its rows were done; a "
                                             "service must stay in the foreground");
    server->stopped = false;
    server->outcome = GOLDEN_OUTCOME_SERVICE_FAILED;
    return tool_hook_finish(server, &hooks->invocation, &service->start, "service", error);
}
