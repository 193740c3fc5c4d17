/* From a result to its outcome. Only a trial that passed, or a command that exited 0 and has no
 * golden, makes a pass. */
#include "golden-run/outcome.h"

#include "golden-run/folder.h"
#include "review/page.h"
#include "review/show.h"
#include "suite/paths.h"

#include <string.h>

/* Each failing frame of a row gets a copy of its log, until the copies come to this. */
#define RUN_LOGS_NBYTES_MAX (8 * TOOL_LOG_NBYTES)

golden_total run_total_of(const run_outcome *outcome) {
    return golden_outcome_total(outcome->status);
}

void run_warn(run_outcome *outcome, const char *text) {
    golden_buffer_append(&outcome->warnings, text, strlen(text) + 1);
}

void run_add_line(run_outcome *outcome, const char *label, const golden_buffer *text) {
    golden_buffer_printf(&outcome->details, "%-14s", label);
    golden_put_printable(&outcome->details, golden_buffer_text(text));
    golden_buffer_putc(&outcome->details, '\n');
    outcome->details.failed |= text->failed;
}

void run_put_part_path(golden_buffer *out, const run_request *request, const run_outcome *outcome,
                       golden_part part) {
    run_put_result_path(out, request, golden_buffer_text(&outcome->name));
    golden_buffer_puts(out, golden_part_suffix(outcome->kind, part));
}

/* ---- The verdict ---- */

/* A result with a problem is still tried, so that its frame and its golden can be looked at. */
static void run_try(run_outcome *outcome, golden_trial *trial, const tool_result *result) {
    const bool skipped = result->problem && result->outcome == GOLDEN_OUTCOME_SKIPPED;
    if (result->problem || !result->golden)
        trial->wants &= ~(unsigned)GOLDEN_WANT_CHEAP_PASS;
    if (trial->kind != GOLDEN_RECORD_FUNCTIONAL && !skipped && (result->golden || result->problem))
        golden_trial_run(trial);
    if (result->problem) {
        /* The problem is the verdict, so trouble with the evidence is only a warning. */
        const golden_error *trouble =
            trial->copy_error.status != GOLDEN_OK ? &trial->copy_error : &trial->result.error;
        if (trouble->status == GOLDEN_E_READ || trouble->status == GOLDEN_E_MEMORY)
            run_warn(outcome, trouble->message);
        golden_trial_overrule(trial, result->outcome, result->problem);
        if (result->outcome == GOLDEN_OUTCOME_ERROR)
            trial->result.error = trial->refusal;
        golden_put_printable(&outcome->summary, result->problem);
    } else if (!result->golden) {
        trial->outcome = GOLDEN_OUTCOME_PASSED;
        golden_buffer_puts(&outcome->summary, result->path ? "verified" : "exited with status 0");
    } else {
        const golden_report report =
            golden_trial_report(trial, result->check ? GOLDEN_AS_FIELD : GOLDEN_AS_KEY);
        golden_trial_summary(&outcome->summary, trial, &report);
        golden_trial_details(&outcome->details, trial, &report);
        if (trial->result.error.status == GOLDEN_E_NOT_PNG &&
            tool_has_ending(result->path, ".png") &&
            strncmp(trial->result.error.message, "{out}", strlen("{out}")) == 0)
            golden_buffer_printf(
                &outcome->details,
                "%-14sa row whose command writes BMP or Netpbm says so with @format\n", "hint");
        for (size_t i = 0; i < trial->result.warnings.count; i++)
            run_warn(outcome, trial->result.warnings.text[i]);
    }
}

/* Trouble with the suite itself is never what @xfail meant, and nor is a test that was lost. */
static bool run_can_be_expected(golden_outcome status, const tool_row *row,
                                const tool_result *result) {
    return golden_outcome_total(status) == GOLDEN_TOTAL_FAILED &&
           status != GOLDEN_OUTCOME_SETUP_FAILED && status != GOLDEN_OUTCOME_SERVICE_FAILED &&
           status != GOLDEN_OUTCOME_TOUCHED_GOLDEN && status != GOLDEN_OUTCOME_DUPLICATE_NAME &&
           !result->unnamed &&
           !(status == GOLDEN_OUTCOME_MISSING_ACTUAL && row->kind == TOOL_ROW_CHECKS);
}

/* Applies what the row's keys and the flags say of such an outcome. The summary keeps the old one
 * after the new reason. */
static void run_reconsider(run_outcome *outcome, golden_trial *trial, const run_case *it,
                           const tool_result *result) {
    const char *xfail = it->render->row->xfail, *old = golden_buffer_text(&outcome->summary);
    const golden_outcome status = trial->outcome;
    golden_buffer summary = {.failed = outcome->summary.failed};
    if (status == GOLDEN_OUTCOME_SKIPPED && it->request->no_skips) {
        golden_buffer_printf(&summary, "--no-skips forbids this skip: %s", old);
        golden_trial_overrule(trial, GOLDEN_OUTCOME_UNWANTED_SKIP, golden_buffer_text(&summary));
    } else if (it->hindsight == RUN_UNEXPECTED) {
        golden_buffer_puts(&summary, "passes, and was expected to fail (");
        golden_put_printable(&summary, xfail);
        golden_buffer_puts(&summary, "); if it is mended, remove its @xfail");
        golden_trial_overrule(trial, GOLDEN_OUTCOME_UNEXPECTED_PASS, golden_buffer_text(&summary));
    } else if (it->hindsight == RUN_FLAKY && golden_outcome_total(status) == GOLDEN_TOTAL_FAILED) {
        golden_buffer_printf(&summary, "passed on try %u; the try before: %s", it->ntries, old);
        golden_trial_overrule(trial, GOLDEN_OUTCOME_FLAKY, golden_buffer_text(&summary));
    } else if (xfail && run_can_be_expected(status, it->render->row, result)) {
        golden_put_printable(&summary, xfail);
        golden_buffer_printf(&summary, "; it fails as expected: %s", old);
        trial->outcome = GOLDEN_OUTCOME_EXPECTED_FAILURE;
        if (status == GOLDEN_OUTCOME_MISSING_GOLDEN || status == GOLDEN_OUTCOME_NOT_STARTED)
            run_warn(outcome, "it could never pass as it is, so its @xfail will not notice a cure");
    } else if (it->ntries > 1 && golden_outcome_total(status) == GOLDEN_TOTAL_FAILED) {
        golden_buffer_printf(&summary, "%s (after %u tries)", old, it->ntries);
    } else {
        return;
    }
    golden_buffer_free(&outcome->summary);
    outcome->summary = summary;
}

/* ---- The results folder ---- */

static bool run_has_evidence(const run_outcome *outcome) {
    return run_total_of(outcome) != GOLDEN_TOTAL_PASSED &&
           run_total_of(outcome) != GOLDEN_TOTAL_SKIPPED;
}

void run_clear_evidence(run_outcome *outcome, const char *folder, const golden_claim *claim) {
    golden_error why;
    if (!run_has_evidence(outcome) &&
        golden_results_pass(folder, golden_buffer_text(&outcome->name), claim, &why) != GOLDEN_OK)
        run_warn(outcome, why.message);
}

/* A record has the figures of two pictures. This is the rest, with as much of the output's end as
 * fits. */
static void run_put_message(golden_buffer *message, const run_outcome *outcome,
                            const golden_trial *trial, const char *veto) {
    const bool has_figures = trial->kind == GOLDEN_RECORD_IMAGE && trial->result.verdict;
    if (veto)
        golden_buffer_printf(message, "%s\n", veto);
    if (!has_figures || trial->refusal.status != GOLDEN_OK ||
        trial->outcome == GOLDEN_OUTCOME_EXPECTED_FAILURE)
        golden_buffer_printf(message, "%s\n%s", golden_buffer_text(&outcome->summary),
                             has_figures ? "" : golden_buffer_text(&outcome->details));
    const char *output = golden_buffer_text(&outcome->output);
    while (*output && message->nbytes + strlen(output) >= GOLDEN_MESSAGE_MAX)
        output += strcspn(output, "\n") + 1;
    golden_buffer_puts(message, output);
    if (message->nbytes > 0)
        golden_buffer_resize(message, message->nbytes - 1);
}

static const char *run_take_log(const run_case *it) {
    const tool_render *render = it->render;
    golden_globals_enter();
    const bool fits = *it->nlogged < RUN_LOGS_NBYTES_MAX;
    *it->nlogged += GOLDEN_MIN(render->call.nbytes, TOOL_LOG_NBYTES);
    golden_globals_leave();
    return fits ? render->log : NULL;
}

static void run_record(run_outcome *outcome, const golden_trial *trial, const run_case *it,
                       const tool_result *result) {
    golden_buffer message = {0};
    golden_warnings warnings = {0};
    golden_error error;
    run_put_message(&message, outcome, trial, it->veto);
    const golden_filing filing = {.route = &it->request->route,
                                  .owner = run_owner_of(it->request, it->manifest, it->render->row),
                                  .message = golden_buffer_text(&message),
                                  .log = run_take_log(it),
                                  .warnings = &warnings,
                                  .written = tool_page_keep};
    outcome->recorded = golden_trial_record(trial, it->request->out, &filing, &error) == GOLDEN_OK;
    for (size_t i = 0; i < warnings.count; i++)
        run_warn(outcome, warnings.text[i]);
    outcome->acceptable = result->golden && trial->refusal.status == GOLDEN_OK &&
                          run_total_of(outcome) == GOLDEN_TOTAL_FAILED;
    if (outcome->recorded) {
        memcpy(outcome->has, trial->has, sizeof outcome->has);
        outcome->has[GOLDEN_PART_LOG] = filing.log != NULL;
    } else {
        golden_buffer_puts(&outcome->trouble, error.message);
    }
    golden_buffer_free(&message);
}

/* ---- What a report adds under a failure ---- */

static void run_add_next_steps(run_outcome *outcome, const golden_trial *trial, const run_case *it,
                               const tool_result *result) {
    static const struct {
        golden_part part;
        const char *label;
    } files[] = {
        {GOLDEN_PART_ACTUAL, "actual"}, {GOLDEN_PART_DIFF, "diff"}, {GOLDEN_PART_LOG, "log"}};
    const run_request *request = it->request;
    golden_buffer line = {0};
    if (trial->refusal.status != GOLDEN_OK && (trial->result.verdict != GOLDEN_ERROR || it->veto) &&
        !result->problem && it->hindsight == RUN_AS_IT_IS) {
        golden_put_printable(&outcome->details, trial->refusal.message);
        golden_buffer_putc(&outcome->details, '\n');
    }
    if (result->note) {
        golden_buffer_puts(&line, result->note);
        run_add_line(outcome, "rename", &line);
    }
    for (size_t i = 0; i < GOLDEN_COUNT(files); i++) {
        golden_buffer_resize(&line, 0);
        run_put_part_path(&line, request, outcome, files[i].part);
        if (outcome->has[files[i].part])
            run_add_line(outcome, files[i].label, &line);
    }
    golden_buffer_resize(&line, 0);
    golden_route route = request->route;
    route.variant = outcome->recorded ? NULL : request->variant;
    golden_put_accept_command(&line, outcome->recorded ? request->out : NULL, &route, result->name);
    if (outcome->acceptable)
        run_add_line(outcome, "to accept", &line);
    golden_buffer_free(&line);
}

static void run_draw(run_outcome *outcome, const golden_trial *trial) {
    const golden_buffer *golden = &trial->parts[GOLDEN_PART_EXPECTED];
    const golden_input expected = trial->has[GOLDEN_PART_EXPECTED]
                                      ? golden_from_memory(golden->data, golden->nbytes)
                                      : (golden_input){0};
    golden_error error;
    if (tool_show(&outcome->picture, expected, trial->frame, &trial->options, &error) == GOLDEN_OK)
        return;
    golden_error_prefix(&error, "not drawn");
    run_warn(outcome, error.message);
}

/* False when memory runs out. */
static bool run_keep_evidence(run_outcome *outcome, const golden_trial *trial, const run_case *it,
                              const tool_result *result) {
    const golden_buffer *tail = &it->render->call.tail;
    const tool_likeness likeness = tool_likeness_of(trial);
    tool_put_tail(&outcome->output, golden_buffer_text(tail), tail->nbytes, "");
    run_record(outcome, trial, it, result);
    run_add_next_steps(outcome, trial, it, result);
    if (it->request->show && outcome->acceptable && trial->kind == GOLDEN_RECORD_IMAGE)
        run_draw(outcome, trial);
    if (!*likeness.text)
        return true;
    outcome->likeness = golden_allocate(NULL, 1, sizeof likeness);
    if (outcome->likeness)
        *outcome->likeness = likeness;
    return outcome->likeness != NULL;
}

/* ---- The whole ---- */

golden_status run_judge(run_outcome *outcome, const run_case *it, const tool_result *given,
                        golden_error *error) {
    const run_request *request = it->request;
    const tool_row *row = it->render->row;
    tool_result result = *given;
    golden_trial trial;
    golden_hex hex;
    golden_error why;
    if (it->veto)
        result.problem = NULL;
    if (tool_result_trial(&result, request->variant, &trial, &hex, &why) != GOLDEN_OK &&
        !result.problem) {
        result.problem = why.message;
        result.outcome = GOLDEN_OUTCOME_ERROR;
    }
    trial.wants = GOLDEN_WANT_EVIDENCE | GOLDEN_WANT_CHEAP_PASS | GOLDEN_WANT_OTHER_VARIANTS;
    trial.options.threads = row->serial && !tool_row_has_many(row) ? 0 : 1;
    golden_buffer_puts(&outcome->name, result.name);
    run_try(outcome, &trial, &result);
    if (result.problem == why.message)
        trial.result.error = why;
    if (it->veto) {
        golden_error_set(&trial.refusal, GOLDEN_E_REFUSED, "%s", it->veto);
        trial.forceable = false;
    }
    run_reconsider(outcome, &trial, it, &result);
    outcome->status = trial.outcome;
    outcome->kind = trial.kind;

    bool failed = false;
    if (run_has_evidence(outcome))
        failed = !run_keep_evidence(outcome, &trial, it, &result);
    else if (!tool_row_has_relation(row))
        run_clear_evidence(outcome, request->out,
                           &(golden_claim){trial.golden, trial.variant,
                                           run_owner_of(request, it->manifest, row), NULL});
    if (request->format == RUN_JSON || request->events)
        run_put_outcome_json(outcome, it, &result, &trial);
    golden_trial_free(&trial);
    golden_hex_free(&hex);
    failed |= outcome->name.failed || outcome->summary.failed || outcome->details.failed ||
              outcome->output.failed || outcome->json.failed || outcome->warnings.failed ||
              outcome->trouble.failed || outcome->picture.failed;
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

void run_outcome_free(run_outcome *outcome) {
    golden_buffer *const buffers[] = {&outcome->name,    &outcome->summary, &outcome->details,
                                      &outcome->output,  &outcome->json,    &outcome->warnings,
                                      &outcome->trouble, &outcome->picture};
    for (size_t i = 0; i < GOLDEN_COUNT(buffers); i++)
        golden_buffer_free(buffers[i]);
    golden_release(NULL, outcome->likeness);
    *outcome = (run_outcome){0};
}
