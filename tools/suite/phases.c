/* The order of a group's life: setup, each service with its rows, and teardown. */
#include "os/process.h"
#include "os/signals.h"
#include "suite/schedule.h"

bool tool_goes_on(const tool_schedule *schedule) {
    return !schedule->cut && !tool_stopping();
}

/* The end of the tickets from `start` that have its group, or its group and its service. *runs says
 * whether any of them has what it needs: nothing is started for rows that are all skipped. */
static size_t tool_seek_end(const tool_schedule *schedule, size_t start, bool by_service,
                            bool *runs) {
    const tool_row *first = schedule->tickets[start].row;
    size_t end = start;
    for (*runs = false; end < schedule->ntickets; end++) {
        const tool_ticket *ticket = &schedule->tickets[end];
        if (ticket->row->group != first->group ||
            (by_service && ticket->row->service != first->service))
            break;
        *runs |= !ticket->need;
    }
    return end;
}

static void tool_run_phases(tool_schedule *schedule, size_t start, size_t end) {
    for (size_t next = start; start < end && tool_goes_on(schedule); start = next) {
        while (next < end &&
               tool_is_same_phase(&schedule->tickets[start], &schedule->tickets[next]))
            next++;
        tool_run_phase(schedule, start, next);
    }
}

/* No row's result is final until its service is known to have lasted. */
static void tool_run_served(tool_schedule *schedule, size_t start, size_t end) {
    tool_harness *harness = &schedule->harness;
    golden_error error;
    schedule->held = true;
    if (tool_service_start(harness, schedule->tickets[start].row->service, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    else if (harness->service)
        tool_run_phases(schedule, start, end);
    if (tool_service_stop(harness, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    schedule->excuse = harness->server.problem.nbytes > 0 ? &harness->server : NULL;
    for (size_t i = start; i < end && !tool_stopping(); i++)
        tool_release_held(schedule, &schedule->tickets[i]);
    tool_tell_news(schedule, schedule->nnews);
    schedule->excuse = NULL;
    schedule->held = false;
    tool_call_free(&harness->server);
}

size_t tool_run_group(tool_schedule *schedule, size_t start, golden_error *trouble) {
    tool_harness *harness = &schedule->harness;
    const tool_group *group = schedule->tickets[start].row->group;
    bool runs = false;
    golden_error error;
    const size_t end = tool_seek_end(schedule, start, false, &runs);
    if (group && runs && tool_group_enter(harness, group, &error) != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    for (size_t next = 0; start < end && tool_goes_on(schedule); start = next) {
        next = tool_seek_end(schedule, start, true, &runs);
        schedule->first = start;
        schedule->excuse = harness->setup.problem.nbytes > 0 ? &harness->setup : NULL;
        if (schedule->tickets[start].row->service && runs && !schedule->excuse)
            tool_run_served(schedule, start, next);
        else
            tool_run_phases(schedule, start, next);
    }
    schedule->excuse = NULL;
    tool_lane_halt(0, false);
    if (tool_group_leave(harness, &error) != GOLDEN_OK && trouble->status == GOLDEN_OK)
        *trouble = error;
    return end;
}

