/* The members of a result's object, in the JSON report and in the events. */
#include "golden-run/outcome.h"

#include <string.h>

static void run_put_error_json(golden_buffer *out, const golden_error *error) {
    golden_buffer_printf(
        out, ", \"error\": {\"code\": \"%s\", \"message\": ", golden_status_code(error->status));
    golden_put_json_string(out, error->message);
    golden_buffer_putc(out, '}');
}

/* The status and any error have been given already. */
static void run_put_picture_json(run_outcome *outcome, const run_case *it,
                                 const golden_trial *trial) {
    golden_report report = golden_trial_report(trial, GOLDEN_AS_KEY);
    golden_buffer path = {0}, members = {0};
    run_put_part_path(&path, it->request, outcome, GOLDEN_PART_ACTUAL);
    report.expected_path = trial->used ? trial->used : trial->golden;
    report.actual_path = outcome->has[GOLDEN_PART_ACTUAL] ? golden_buffer_text(&path) : NULL;
    golden_report_json(&members, &report);
    const char *rest = strstr(golden_buffer_text(&members), ", \"expected\": {");
    outcome->json.failed |= !rest || members.failed || path.failed;
    golden_buffer_puts(&outcome->json, rest ? rest : "");
    golden_buffer_free(&members);
    golden_buffer_free(&path);
}

static void run_put_bytes_json(golden_buffer *out, const golden_trial *trial) {
    const golden_bytes_result *result = &trial->bytes;
    golden_buffer_puts(out, ", \"expected\": {\"path\": ");
    golden_put_json_string(out, trial->used ? trial->used : trial->golden);
    golden_buffer_printf(out, ", \"bytes\": %zu}, \"actual\": {\"bytes\": %zu}, \"differing\": %zu",
                         result->expected_nbytes, trial->output ? trial->output->bytes.nbytes : 0,
                         result->differing);
    if (result->pass || result->verdict == GOLDEN_ERROR)
        golden_buffer_puts(out, ", \"first_offset\": null");
    else
        golden_buffer_printf(out, ", \"first_offset\": %zu", result->first_offset);
}

static void run_put_member(golden_buffer *out, const char *key, const char *text) {
    golden_buffer_printf(out, ", \"%s\": ", key);
    golden_put_json_string(out, text);
}

static void run_put_ending_json(run_outcome *outcome, const run_case *it,
                                const tool_result *result) {
    const tool_call *call = &it->render->call;
    golden_buffer *out = &outcome->json;
    const bool own = result->problem && result->outcome == call->outcome;
    if (own &&
        (call->outcome == GOLDEN_OUTCOME_EXITED || call->outcome == GOLDEN_OUTCOME_SIGNALLED))
        golden_buffer_printf(out, ", \"%s\": %d",
                             call->outcome == GOLDEN_OUTCOME_EXITED ? "exit_code" : "signal",
                             call->code);
    if (result->problem && result->outcome == GOLDEN_OUTCOME_SKIPPED)
        run_put_member(out, "reason", result->problem);
    else if (outcome->status == GOLDEN_OUTCOME_EXPECTED_FAILURE ||
             outcome->status == GOLDEN_OUTCOME_UNEXPECTED_PASS)
        run_put_member(out, "reason", it->render->row->xfail);
    if (result->note)
        run_put_member(out, "rename", result->note);
    if (it->ntries > 1)
        golden_buffer_printf(out, ", \"tries\": %u", it->ntries);
}

void run_put_outcome_json(run_outcome *outcome, const run_case *it, const tool_result *result,
                          const golden_trial *trial) {
    const tool_row *row = it->render->row;
    const tool_call *call = &it->render->call;
    const golden_total total = run_total_of(outcome);
    golden_buffer *out = &outcome->json;
    golden_buffer_puts(out, "\"name\": ");
    golden_put_json_string(out, result->name);
    golden_buffer_printf(out, ", \"status\": \"%s\", \"pass\": %s, \"kind\": \"%s\", \"line\": %u",
                         golden_outcome_name(outcome->status),
                         golden_outcome_standing(outcome->status) == GOLDEN_STANDING_PASS ? "true"
                                                                                          : "false",
                         tool_row_kind_name(row->kind), row->line);
    run_put_member(out, "summary", golden_buffer_text(&outcome->summary));
    run_put_ending_json(outcome, it, result);
    if (outcome->status == GOLDEN_OUTCOME_ERROR)
        run_put_error_json(out, &trial->result.error);
    if (result->golden && result->bytes)
        run_put_bytes_json(out, trial);
    else if (result->golden)
        run_put_picture_json(outcome, it, trial);
    if (tool_row_has_many(row))
        run_put_member(out, "row", row->name);
    run_put_member(out, "manifest", row->part->path);
    if (outcome->has[GOLDEN_PART_LOG]) {
        golden_buffer path = {0};
        run_put_part_path(&path, it->request, outcome, GOLDEN_PART_LOG);
        run_put_member(out, "log", golden_buffer_text(&path));
        out->failed |= path.failed;
        golden_buffer_free(&path);
    }
    if (total != GOLDEN_TOTAL_PASSED && total != GOLDEN_TOTAL_SKIPPED) {
        golden_buffer_puts(out, ", \"output\": ");
        golden_put_json_bytes(out, golden_buffer_text(&call->tail), call->tail.nbytes);
        golden_buffer_printf(out, ", \"output_cut\": %s",
                             call->nbytes > TOOL_TAIL_NBYTES ? "true" : "false");
    }
}
