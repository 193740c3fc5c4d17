/* Which rows run, what each waits for, and the order in which they start. */
#include "suite/needs.h"
#include "suite/schedule.h"

#include <stdlib.h>

/* The slowest go first: by what they took, and where that is not known, by the time that they were
 * given. Rows that run one at a time gain nothing from that, and keep the manifest's order. */
static uint64_t tool_weigh(const tool_schedule *schedule, const tool_row *row) {
    if (row->serial || schedule->plan->jobs == 1)
        return 0;
    return (uint64_t)schedule->milliseconds[row->index] << 32 | row->timeout_ms;
}

static int tool_order_phases(const tool_row *first, const tool_row *second) {
    size_t keys[2][3];
    for (size_t i = 0; i < 2; i++) {
        const tool_row *row = i == 0 ? first : second;
        keys[i][0] = row->group ? row->group->index + 1 : row->serial ? SIZE_MAX : 0;
        keys[i][1] = row->service ? row->service->index + 1 : 0;
        keys[i][2] = row->serial;
    }
    for (size_t i = 0; i < GOLDEN_COUNT(keys[0]); i++)
        if (keys[0][i] != keys[1][i])
            return keys[0][i] < keys[1][i] ? -1 : 1;
    return 0;
}

bool tool_is_same_phase(const tool_task *first, const tool_task *second) {
    return tool_order_phases(first->row, second->row) == 0;
}

static int tool_order_tasks(const void *a, const void *b) {
    const tool_task *first = a, *second = b;
    const int order = tool_order_phases(first->row, second->row);
    if (order != 0)
        return order;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return (first->row > second->row) - (first->row < second->row);
}

static void tool_add_task(tool_schedule *schedule, const tool_row *row, size_t position) {
    if (!row || schedule->by_row[row->index])
        return;
    tool_task *task = schedule->by_row[row->index] = &schedule->tasks[schedule->ntasks++];
    *task = (tool_task){.row = row,
                        .position = position,
                        .weight = tool_weigh(schedule, row),
                        .need = tool_unmet_need(row),
                        .nwaits = 1};
}

/* False when memory runs out. */
static bool tool_await(tool_schedule *schedule, tool_task *task, const tool_row *row) {
    if (!row)
        return true;
    tool_task *other = schedule->by_row[row->index];
    tool_waiter *waiter = tool_arena_allocate(&schedule->arena, 1, sizeof *waiter);
    if (!waiter)
        return false;
    *waiter = (tool_waiter){task, other->waiters};
    other->waiters = waiter;
    task->nwaits++;
    return true;
}

/* A golden in a shared folder is unnamed only if no row of the ring names it. So the last of those
 * rows waits for the others, if all of them run. */
static bool tool_await_ring(tool_schedule *schedule, tool_task *task) {
    const tool_row *row = task->row;
    if (row->kind != TOOL_ROW_CHECKS || row->next_sharer->index >= row->index)
        return true;
    for (const tool_row *other = row->next_sharer; other != row; other = other->next_sharer)
        if (!schedule->by_row[other->index])
            return true;
    task->leads_ring = true;
    for (const tool_row *other = row->next_sharer; other != row; other = other->next_sharer)
        if (!tool_await(schedule, task, other))
            return false;
    return true;
}

golden_status tool_make_tasks(tool_schedule *schedule, const tool_selection *selection,
                              golden_error *error) {
    const size_t nrows = schedule->run->stage.manifest->nrows;
    schedule->tasks = tool_arena_allocate(&schedule->arena, GOLDEN_MIN(3 * selection->nrows, nrows),
                                          sizeof(tool_task));
    schedule->by_row = (tool_task **)tool_arena_allocate(&schedule->arena, nrows, sizeof(void *));
    if (!schedule->tasks || !schedule->by_row)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < selection->nrows; i++)
        tool_add_task(schedule, selection->rows[i], i);
    for (size_t i = 0, nselected = schedule->ntasks; i < nselected; i++) {
        const tool_task *task = &schedule->tasks[i];
        tool_add_task(schedule, task->need ? NULL : task->row->same_as, TOOL_UNREPORTED);
        tool_add_task(schedule, task->need ? NULL : task->row->differs_from, TOOL_UNREPORTED);
    }
    qsort(schedule->tasks, schedule->ntasks, sizeof(tool_task), tool_order_tasks);
    for (size_t i = 0; i < schedule->ntasks; i++)
        schedule->by_row[schedule->tasks[i].row->index] = &schedule->tasks[i];
    for (size_t i = 0; i < schedule->ntasks; i++) {
        tool_task *task = &schedule->tasks[i];
        if (task->position != TOOL_UNREPORTED && !task->need &&
            !(tool_await(schedule, task, task->row->same_as) &&
              tool_await(schedule, task, task->row->differs_from) &&
              tool_await_ring(schedule, task)))
            return GOLDEN_FAIL_MEMORY(error);
    }
    return GOLDEN_OK;
}
