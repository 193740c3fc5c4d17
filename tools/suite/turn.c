/* The life of a task: it is rendered and examined, its render becomes final, and when those that
 * it waits for are final too, it is finished. */
#include "os/process.h"
#include "os/signals.h"
#include "suite/schedule.h"

#include <string.h>

typedef struct tool_turn_state {
    tool_turn turn; /* first, so that a turn leads back to its state */
    tool_schedule *schedule;
    tool_task *task;
    unsigned lane, nrenders;
    tool_render *render, *previous;
    bool halted; /* a command was ended by us, so that the row has no result */
} tool_turn_state;

/* ---- Renders ---- */

static void tool_keep_render(tool_run *run, tool_render *render) {
    if (render->kept)
        return;
    tool_render_trim(render);
    golden_monitor_enter(&run->stage.monitor);
    render->kept = true;
    render->next_kept = run->kept;
    run->kept = render;
    golden_monitor_leave(&run->stage.monitor);
}

static void tool_drop(tool_run *run, tool_render *render) {
    if (render && !render->kept)
        tool_render_free(render, &run->stage);
}

void tool_turn_keep(tool_turn *turn) {
    const tool_turn_state *state = (tool_turn_state *)turn;
    tool_keep_render(state->schedule->run, state->render);
}

golden_status tool_turn_each(tool_turn *turn, size_t count, tool_each_fn *visit, void *context,
                             golden_error *error) {
    const tool_turn_state *state = (tool_turn_state *)turn;
    return tool_stage_each(&state->schedule->run->stage, count, visit, context, error);
}

bool tool_turn_can_repeat(const tool_turn *turn) {
    return !turn->late && ((const tool_turn_state *)turn)->nrenders > 0;
}

golden_status tool_turn_again(tool_turn *turn, golden_error *error) {
    tool_turn_state *state = (tool_turn_state *)turn;
    tool_drop(state->schedule->run, state->previous);
    turn->previous = state->previous = state->render;
    golden_status status = tool_render_row(&state->render, &state->schedule->run->stage,
                                           state->task->row, state->lane, state->nrenders++, error);
    turn->render = state->render;
    state->halted = status == GOLDEN_OK && (state->render->call.stopped || tool_stopping());
    if (state->halted)
        status = GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped");
    return status;
}

/* One copy of a long log is enough for all the rows that a setup or a service failed. */
static golden_status tool_leave_unrun(tool_turn_state *state, golden_error *error) {
    const tool_schedule *schedule = state->schedule;
    const tool_task *task = state->task;
    tool_call lack = {.outcome = GOLDEN_OUTCOME_SKIPPED};
    if (!schedule->failed_hook)
        golden_buffer_printf(&lack.problem, "needs %s, which is missing", task->need);
    const golden_status status = tool_render_unrun(
        &state->render, task->row, schedule->failed_hook ? schedule->failed_hook : &lack, error);
    state->turn.render = state->render;
    if (status == GOLDEN_OK && task != &schedule->tasks[schedule->first] &&
        state->render->call.nbytes > TOOL_TAIL_NBYTES)
        state->render->log = NULL;
    tool_call_free(&lack);
    return status;
}

/* ---- Examining ---- */

static golden_status tool_note_touched(tool_schedule *schedule, const tool_render *render,
                                       golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < render->nresults && status == GOLDEN_OK; i++) {
        const tool_result *result = &render->results[i];
        if (!result->problem || result->outcome != GOLDEN_OUTCOME_TOUCHED_GOLDEN)
            continue;
        golden_monitor_enter(&schedule->monitor);
        status =
            golden_names_add(&schedule->touched, result->golden, strlen(result->golden), error);
        golden_monitor_leave(&schedule->monitor);
    }
    return status;
}

static void tool_cut(tool_schedule *schedule) {
    golden_monitor_enter(&schedule->monitor);
    schedule->cut = true;
    for (unsigned lane = 0; lane < schedule->hooks.nlanes; lane++)
        tool_lane_halt(lane, true);
    golden_monitor_leave(&schedule->monitor);
}

/* No try brings a missing golden about. */
static bool tool_is_worth_retrying(const tool_render *render, const char *variant) {
    const tool_result *result = &render->results[0];
    golden_outcome outcome = render->call.outcome;
    if (outcome == GOLDEN_OUTCOME_PASSED && !result->problem && result->golden)
        outcome = tool_result_outcome(result, variant);
    return golden_outcome_standing(outcome) == GOLDEN_STANDING_FAIL &&
           outcome != GOLDEN_OUTCOME_MISSING_GOLDEN;
}

/* A row that runs only for its frame is tried as often as if it were reported, so that the verdict
 * of another does not depend on the selection. */
static golden_status tool_retry_unreported(tool_turn_state *state, golden_error *error) {
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && tool_turn_can_repeat(&state->turn) &&
           state->nrenders <= state->task->row->retries &&
           tool_is_worth_retrying(state->render, state->schedule->plan->variant))
        status = tool_turn_again(&state->turn, error);
    return status;
}

static golden_status tool_examine(tool_turn_state *state, golden_error *error) {
    tool_schedule *schedule = state->schedule;
    const tool_plan *plan = schedule->plan;
    tool_task *task = state->task;
    if (task->position == TOOL_UNREPORTED)
        return tool_retry_unreported(state, error);
    state->turn.position = task->position;
    const golden_status status = plan->examine(plan->context, &state->turn, error);
    if (status != GOLDEN_OK)
        return status;
    task->failed |= state->turn.failed;
    if (task->failed && plan->fail_fast)
        tool_cut(schedule);
    return tool_note_touched(schedule, state->render, error);
}

/* Ends a turn. The task keeps the render if it waits for another or is waited for. */
static void tool_end_turn(tool_turn_state *state, golden_status status, const golden_error *error) {
    tool_task *task = state->task;
    const tool_row *row = task->row;
    task->examined = status == GOLDEN_OK && !tool_stopping();
    if (task->examined && (task->waiters || task->leads_ring || tool_row_has_relation(row))) {
        tool_keep_render(state->schedule->run, state->render);
        task->render = state->render;
    }
    tool_drop(state->schedule->run, state->previous);
    tool_drop(state->schedule->run, state->render);
    if (status != GOLDEN_OK && !state->halted && !tool_stopping())
        tool_schedule_fail(state->schedule, error);
}

/* ---- Finishing ---- */

static void tool_finish_task(tool_schedule *schedule, tool_task *task) {
    tool_turn_state state = {.turn = {.render = task->render, .late = true},
                             .schedule = schedule,
                             .task = task,
                             .render = task->render};
    golden_error error;
    golden_status status = GOLDEN_OK;
    if (task->position == TOOL_UNREPORTED)
        return;
    if (task->render) {
        status = tool_relate(schedule, task, &state.turn.first, &error);
        if (status == GOLDEN_OK && state.turn.first < task->render->nresults)
            status = tool_examine(&state, &error);
    }
    if (status == GOLDEN_OK)
        tool_post_news(schedule, task->position, true);
    else if (!tool_stopping())
        tool_schedule_fail(schedule, &error);
}

static void tool_count_down(tool_schedule *schedule, tool_task *task) {
    golden_monitor_enter(&schedule->monitor);
    const bool last = --task->nwaits == 0;
    golden_monitor_leave(&schedule->monitor);
    if (last)
        tool_finish_task(schedule, task);
}

static void tool_make_final(tool_schedule *schedule, tool_task *task) {
    if (!task->examined)
        return;
    tool_count_down(schedule, task);
    for (const tool_waiter *waiter = task->waiters; waiter; waiter = waiter->next)
        tool_count_down(schedule, waiter->task);
}

static void tool_announce(tool_schedule *schedule, tool_task *task) {
    if (schedule->plan->started && task->position != TOOL_UNREPORTED && !task->started)
        tool_post_news(schedule, task->position, false);
    task->started = true;
}

void tool_work_on(tool_schedule *schedule, tool_task *task, unsigned lane) {
    tool_turn_state state = {.schedule = schedule, .task = task, .lane = lane};
    golden_error error;
    tool_announce(schedule, task);
    const bool runs = !schedule->failed_hook && !task->need;
    golden_status status =
        runs ? tool_turn_again(&state.turn, &error) : tool_leave_unrun(&state, &error);
    if (status == GOLDEN_OK && runs)
        schedule->milliseconds[task->row->index] =
            (uint32_t)(state.render->call.microseconds / 1000);
    if (status == GOLDEN_OK)
        status = tool_examine(&state, &error);
    tool_end_turn(&state, status, &error);
    if (!schedule->held)
        tool_make_final(schedule, task);
}

void tool_release_held(tool_schedule *schedule, tool_task *task) {
    if (schedule->failed_hook) {
        tool_turn_state state = {.turn.late = true, .schedule = schedule, .task = task};
        golden_error error;
        tool_announce(schedule, task);
        golden_status status = tool_leave_unrun(&state, &error);
        if (status == GOLDEN_OK)
            status = tool_examine(&state, &error);
        tool_end_turn(&state, status, &error);
    }
    tool_make_final(schedule, task);
}
