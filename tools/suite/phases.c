/* The order of a group's life: setup, each service with its rows, and teardown. */
#include "os/process.h"
#include "os/signals.h"
#include "suite/schedule.h"

bool tool_goes_on(const tool_schedule *schedule) {
    return !schedule->cut && !tool_stopping();
}

/* The end of the tasks from `start` that have its group, or its group and its service. *runs says
 * whether any of them has what it needs: nothing is started for rows that are all skipped. */
static size_t tool_seek_end(const tool_schedule *schedule, size_t start, bool by_service,
                            bool *runs) {
    const tool_row *first = schedule->tasks[start].row;
    size_t end = start;
    for (*runs = false; end < schedule->ntasks; end++) {
        const tool_task *task = &schedule->tasks[end];
        if (task->row->group != first->group ||
            (by_service && task->row->service != first->service))
            break;
        *runs |= !task->need;
    }
    return end;
}

static void tool_run_phases(tool_schedule *schedule, size_t start, size_t end) {
    for (size_t next = start; start < end && tool_goes_on(schedule); start = next) {
        while (next < end && tool_is_same_phase(&schedule->tasks[start], &schedule->tasks[next]))
            next++;
        tool_run_phase(schedule, start, next);
    }
}

/* No row's result is final until its service is known to have lasted. */
static void tool_run_served(tool_schedule *schedule, size_t start, size_t end) {
    tool_hooks *hooks = &schedule->hooks;
    golden_error error;
    schedule->held = true;
    if (tool_service_start(hooks, schedule->tasks[start].row->service, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    else if (hooks->service)
        tool_run_phases(schedule, start, end);
    if (tool_service_stop(hooks, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    schedule->failed_hook = hooks->server.problem.nbytes > 0 ? &hooks->server : NULL;
    for (size_t i = start; i < end && !tool_stopping(); i++)
        tool_release_held(schedule, &schedule->tasks[i]);
    tool_tell_news(schedule, schedule->nnews);
    schedule->failed_hook = NULL;
    schedule->held = false;
    tool_call_free(&hooks->server);
}

size_t tool_run_group(tool_schedule *schedule, size_t start, golden_error *trouble) {
    tool_hooks *hooks = &schedule->hooks;
    const tool_hook_group *group = schedule->tasks[start].row->group;
    bool runs = false;
    golden_error error;
    const size_t end = tool_seek_end(schedule, start, false, &runs);
    if (group && runs && tool_group_enter(hooks, group, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    for (size_t next = 0; start < end && tool_goes_on(schedule); start = next) {
        next = tool_seek_end(schedule, start, true, &runs);
        schedule->first = start;
        schedule->failed_hook = hooks->setup.problem.nbytes > 0 ? &hooks->setup : NULL;
        if (schedule->tasks[start].row->service && runs && !schedule->failed_hook)
            tool_run_served(schedule, start, next);
        else
            tool_run_phases(schedule, start, next);
    }
    schedule->failed_hook = NULL;
    tool_lane_halt(0, false);
    if (tool_group_leave(hooks, &error) != GOLDEN_OK && trouble->status == GOLDEN_OK)
        *trouble = error;
    return end;
}
