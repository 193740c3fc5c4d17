/* What must hold between rows: @same-as, @differs-from, and a shared folder of goldens. */
#include "suite/schedule.h"

/* A relation that could not be checked is never taken to hold. */
static golden_status tool_hold_against(tool_result *result, const tool_render *other, bool same,
                                       golden_error *error) {
    const char *key = same ? "@same-as" : "@differs-from", *name = other->row->name;
    const tool_call *call = &other->call;
    if (call->outcome == GOLDEN_OUTCOME_SKIPPED)
        return result->problem
                   ? GOLDEN_OK
                   : tool_result_fail(result, GOLDEN_OUTCOME_SKIPPED, error,
                                      "%s %s cannot be checked, since that row was skipped: %s",
                                      key, name, golden_buffer_text(&call->problem));
    /* A failed setup or service keeps its status, which no @xfail covers. */
    const bool by_hook = call->outcome == GOLDEN_OUTCOME_SETUP_FAILED ||
                         call->outcome == GOLDEN_OUTCOME_SERVICE_FAILED;
    if (call->outcome != GOLDEN_OUTCOME_PASSED)
        return tool_result_fail(result, by_hook ? call->outcome : GOLDEN_OUTCOME_RELATION_FAILED,
                                error, "%s %s cannot be checked, since that row has no frame: %s",
                                key, name, golden_buffer_text(&call->problem));
    golden_buffer summary = {0};
    golden_status status = GOLDEN_OK;
    const golden_verdict verdict = tool_results_compare(result, &other->results[0], &summary);
    const bool alike = verdict == GOLDEN_IDENTICAL || verdict == GOLDEN_WITHIN_TOLERANCE;
    if (verdict == GOLDEN_ERROR || alike != same)
        status = tool_result_fail(result, GOLDEN_OUTCOME_RELATION_FAILED, error, "%s %s %s: %s",
                                  key, name,
                                  verdict == GOLDEN_ERROR ? "cannot be checked"
                                  : same                  ? "does not hold"
                                         : "does not hold, as the frames are alike",
                                  golden_buffer_text(&summary));
    golden_buffer_free(&summary);
    return status;
}

static golden_status tool_relate_frames(const tool_schedule *schedule, tool_render *render,
                                        golden_error *error) {
    const tool_row *row = render->row;
    tool_result *result = &render->results[0];
    golden_status status = GOLDEN_OK;
    if (row->same_as)
        status =
            tool_hold_against(result, schedule->by_row[row->same_as->index]->render, true, error);
    if (status == GOLDEN_OK && row->differs_from)
        status = tool_hold_against(result, schedule->by_row[row->differs_from->index]->render,
                                   false, error);
    return status;
}

static golden_status tool_relate_ring(const tool_schedule *schedule, tool_render *render,
                                      golden_error *error) {
    golden_names named = {0};
    golden_status status = GOLDEN_OK;
    bool complete = true;
    const tool_row *row = render->row;
    do {
        const tool_render *sharer = schedule->by_row[row->index]->render;
        complete = sharer->call.outcome == GOLDEN_OUTCOME_PASSED;
        status = tool_list_named(sharer, &named, error);
        row = row->next_sharer;
    } while (row != render->row && complete && status == GOLDEN_OK);
    if (complete && status == GOLDEN_OK)
        status = tool_add_unnamed(render, &schedule->run->stage, &named, error);
    golden_names_free(&named);
    return status;
}

golden_status tool_relate(const tool_schedule *schedule, const tool_task *task, size_t *first,
                          golden_error *error) {
    tool_render *render = task->render;
    *first = render->nresults;
    if (task->leads_ring)
        return tool_relate_ring(schedule, render, error);
    if (render->results[0].problem)
        return GOLDEN_OK;
    const golden_status status = tool_relate_frames(schedule, render, error);
    if (render->results[0].problem)
        *first = 0;
    return status;
}
