/* The life of a ticket: it is rendered and examined, its render becomes final, and when those that
 * it waits for are final too, it is finished. */
#include "os/process.h"
#include "os/signals.h"
#include "suite/schedule.h"

#include <string.h>

typedef struct tool_sitting {
    tool_turn turn; /* first, so that a turn leads back to its sitting */
    tool_schedule *schedule;
    tool_ticket *ticket;
    unsigned lane, nrenders;
    tool_render *render, *previous;
    bool halted; /* a command was ended by us, so that the row has no result */
} tool_sitting;

/* ---- Renders ---- */

static void tool_keep(tool_run *run, tool_render *render) {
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
    const tool_sitting *sitting = (tool_sitting *)turn;
    tool_keep(sitting->schedule->run, sitting->render);
}

golden_status tool_turn_each(tool_turn *turn, size_t count, tool_each_fn *visit, void *context,
                             golden_error *error) {
    const tool_sitting *sitting = (tool_sitting *)turn;
    return tool_stage_each(&sitting->schedule->run->stage, count, visit, context, error);
}

bool tool_turn_can_repeat(const tool_turn *turn) {
    return !turn->late && ((const tool_sitting *)turn)->nrenders > 0;
}

golden_status tool_turn_again(tool_turn *turn, golden_error *error) {
    tool_sitting *sitting = (tool_sitting *)turn;
    tool_drop(sitting->schedule->run, sitting->previous);
    turn->previous = sitting->previous = sitting->render;
    golden_status status =
        tool_render_row(&sitting->render, &sitting->schedule->run->stage, sitting->ticket->row,
                        sitting->lane, sitting->nrenders++, error);
    turn->render = sitting->render;
    sitting->halted = status == GOLDEN_OK && (sitting->render->call.stopped || tool_stopping());
    if (sitting->halted)
        status = GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped");
    return status;
}

/* One copy of a long log is enough for all the rows that a setup or a service failed. */
static golden_status tool_excuse(tool_sitting *sitting, golden_error *error) {
    const tool_schedule *schedule = sitting->schedule;
    const tool_ticket *ticket = sitting->ticket;
    tool_call lack = {.outcome = GOLDEN_OUTCOME_SKIPPED};
    if (!schedule->excuse)
        golden_buffer_printf(&lack.problem, "needs %s, which is missing", ticket->need);
    const golden_status status = tool_render_excuse(
        &sitting->render, ticket->row, schedule->excuse ? schedule->excuse : &lack, error);
    sitting->turn.render = sitting->render;
    if (status == GOLDEN_OK && ticket != &schedule->tickets[schedule->first] &&
        sitting->render->call.nbytes > TOOL_TAIL_NBYTES)
        sitting->render->log = NULL;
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
    for (unsigned lane = 0; lane < schedule->harness.nlanes; lane++)
        tool_lane_halt(lane, true);
    golden_monitor_leave(&schedule->monitor);
}

/* Nobody judges a row that runs only for its frame, so its @retries cover only its command. */
static golden_status tool_retry_unreported(tool_sitting *sitting, golden_error *error) {
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && tool_turn_can_repeat(&sitting->turn) &&
           sitting->nrenders <= sitting->ticket->row->retries &&
           golden_outcome_standing(sitting->render->call.outcome) == GOLDEN_STANDING_FAIL)
        status = tool_turn_again(&sitting->turn, error);
    return status;
}

static golden_status tool_examine(tool_sitting *sitting, golden_error *error) {
    tool_schedule *schedule = sitting->schedule;
    const tool_plan *plan = schedule->plan;
    tool_ticket *ticket = sitting->ticket;
    if (ticket->position == TOOL_UNREPORTED)
        return tool_retry_unreported(sitting, error);
    sitting->turn.position = ticket->position;
    const golden_status status = plan->examine(plan->context, &sitting->turn, error);
    if (status != GOLDEN_OK)
        return status;
    ticket->failed |= sitting->turn.failed;
    if (ticket->failed && plan->fail_fast)
        tool_cut(schedule);
    return tool_note_touched(schedule, sitting->render, error);
}

/* Ends a sitting. The ticket keeps the render if it waits for another or is waited for. */
static void tool_rise(tool_sitting *sitting, golden_status status, const golden_error *error) {
    tool_ticket *ticket = sitting->ticket;
    const tool_row *row = ticket->row;
    ticket->examined = status == GOLDEN_OK && !tool_stopping();
    if (ticket->examined && (ticket->waiters || ticket->leads_ring || tool_row_has_relation(row))) {
        tool_keep(sitting->schedule->run, sitting->render);
        ticket->render = sitting->render;
    }
    tool_drop(sitting->schedule->run, sitting->previous);
    tool_drop(sitting->schedule->run, sitting->render);
    if (status != GOLDEN_OK && !sitting->halted && !tool_stopping())
        tool_schedule_fail(sitting->schedule, error);
}

/* ---- Finishing ---- */

static void tool_finish_ticket(tool_schedule *schedule, tool_ticket *ticket) {
    tool_sitting sitting = {.turn = {.render = ticket->render, .late = true},
                            .schedule = schedule,
                            .ticket = ticket,
                            .render = ticket->render};
    golden_error error;
    golden_status status = GOLDEN_OK;
    if (ticket->position == TOOL_UNREPORTED)
        return;
    if (ticket->render) {
        status = tool_relate(schedule, ticket, &sitting.turn.first, &error);
        if (status == GOLDEN_OK && sitting.turn.first < ticket->render->nresults)
            status = tool_examine(&sitting, &error);
    }
    if (status == GOLDEN_OK)
        tool_post_news(schedule, ticket->position, true);
    else if (!tool_stopping())
        tool_schedule_fail(schedule, &error);
}

static void tool_count_down(tool_schedule *schedule, tool_ticket *ticket) {
    golden_monitor_enter(&schedule->monitor);
    const bool last = --ticket->nwaits == 0;
    golden_monitor_leave(&schedule->monitor);
    if (last)
        tool_finish_ticket(schedule, ticket);
}

static void tool_make_final(tool_schedule *schedule, tool_ticket *ticket) {
    if (!ticket->examined)
        return;
    tool_count_down(schedule, ticket);
    for (const tool_waiter *waiter = ticket->waiters; waiter; waiter = waiter->next)
        tool_count_down(schedule, waiter->ticket);
}

static void tool_announce(tool_schedule *schedule, tool_ticket *ticket) {
    if (schedule->plan->started && ticket->position != TOOL_UNREPORTED && !ticket->started)
        tool_post_news(schedule, ticket->position, false);
    ticket->started = true;
}

void tool_work_on(tool_schedule *schedule, tool_ticket *ticket, unsigned lane) {
    tool_sitting sitting = {.schedule = schedule, .ticket = ticket, .lane = lane};
    golden_error error;
    tool_announce(schedule, ticket);
    const bool runs = !schedule->excuse && !ticket->need;
    golden_status status =
        runs ? tool_turn_again(&sitting.turn, &error) : tool_excuse(&sitting, &error);
    if (status == GOLDEN_OK && runs)
        schedule->milliseconds[ticket->row->index] =
            (uint32_t)(sitting.render->call.microseconds / 1000);
    if (status == GOLDEN_OK)
        status = tool_examine(&sitting, &error);
    tool_rise(&sitting, status, &error);
    if (!schedule->held)
        tool_make_final(schedule, ticket);
}

void tool_release_held(tool_schedule *schedule, tool_ticket *ticket) {
    if (schedule->excuse) {
        tool_sitting sitting = {.turn.late = true, .schedule = schedule, .ticket = ticket};
        golden_error error;
        tool_announce(schedule, ticket);
        golden_status status = tool_excuse(&sitting, &error);
        if (status == GOLDEN_OK)
            status = tool_examine(&sitting, &error);
        tool_rise(&sitting, status, &error);
    }
    tool_make_final(schedule, ticket);
}
