/* From a render to its outcome. Only a comparison that passed, or a functional row's exit 0, sets
 * `pass`. */
#include "golden-run/outcome.h"

#include "base/base.h"
#include "check/check.h"
#include "os/os.h"
#include "suite/words.h"

#include <string.h>

/* An output that can never be a golden is only a clue, and may be a runaway's. */
#define RUN_UNFIT_NBYTES_MAX ((uint64_t)32 << 20)

typedef struct run_case {
    const run_request *request;
    const tool_row *row;
    const tool_render *render;
    run_outcome *outcome;
    golden_failure failure; /* for the results folder */
    /* Of an image row. */
    golden_result result;
    golden_explanation explanation;
    /* Of a bytes row. */
    golden_hex_trial trial;
} run_case;

void run_put_result_path(golden_buffer *out, const run_request *request, const char *name,
                         const char *suffix) {
    const bool slash = request->out[strlen(request->out) - 1] == '/';
    golden_buffer_printf(out, "%s%s%s%s", request->out, slash ? "" : "/", name, suffix);
}

static void run_warn(run_outcome *outcome, const char *text) {
    golden_buffer_append(&outcome->warnings, text, strlen(text) + 1);
}

/* ---- The verdict ---- */

static void run_judge_ending(run_case *it) {
    static const char *const words[] = {
        [TOOL_NOT_STARTED] = "not-started",  [TOOL_EXITED] = "exited",
        [TOOL_SIGNALLED] = "signalled",      [TOOL_TIMED_OUT] = "timeout",
        [TOOL_NO_OUTPUT] = "missing-actual", [TOOL_TOUCHED_GOLDEN] = "touched-golden"};
    it->outcome->status = words[it->render->ending];
    golden_put_printable(&it->outcome->summary, it->render->problem);
    it->failure.unfit = true;
}

static golden_report run_picture_report(const run_case *it) {
    return (golden_report){.result = &it->result,
                           .explanation = it->failure.explanation,
                           .expected_path = it->row->golden,
                           .manifest = true};
}

static void run_judge_picture(run_case *it) {
    const tool_row *row = it->row;
    run_outcome *outcome = it->outcome;
    golden_result *result = &it->result;
    const golden_input expected = golden_from_file(row->golden);
    golden_input actual = golden_from_file(it->render->out);
    golden_options options = row->options;
    golden_file_info info;
    golden_error flaw;
    actual.name = "{out}";
    options.threads = row->serial ? 0 : 1;

    const bool seen = golden_file_look(row->golden, true, &info, &result->error) == GOLDEN_OK;
    if (seen && info.kind == GOLDEN_FILE_REGULAR)
        outcome->pass = golden_compare(expected, actual, &options, result);
    else if (seen && info.kind == GOLDEN_FILE_MISSING)
        golden_error_set(&result->error, GOLDEN_E_MISSING, "missing golden: there is no %s yet",
                         row->golden);
    else if (seen)
        golden_error_set(&result->error, GOLDEN_E_READ, "%s: is not a regular file", row->golden);
    outcome->status = golden_verdict_name(result->verdict);

    if (result->verdict != GOLDEN_ERROR) {
        if (!outcome->pass &&
            golden_explain(expected, actual, &options, &it->explanation, NULL) == GOLDEN_OK)
            it->failure.explanation = &it->explanation;
    } else if (golden_accept_verify(actual, actual, &options, &result->actual, &flaw) !=
               GOLDEN_OK) {
        result->error = flaw;
        it->failure.unfit = true;
    } else if (seen && info.kind == GOLDEN_FILE_MISSING) {
        outcome->status = "missing-golden";
    } else {
        it->failure.unfit = !golden_accept_can_replace(result->error.status);
    }

    const golden_report report = run_picture_report(it);
    golden_report_summary(&outcome->summary, &report);
    golden_report_details(&outcome->details, &report);
    for (size_t i = 0; i < result->warnings.count; i++)
        run_warn(outcome, result->warnings.text[i]);
}

static void run_judge_bytes(run_case *it) {
    const tool_row *row = it->row;
    run_outcome *outcome = it->outcome;
    golden_hex_trial *trial = &it->trial;
    golden_hex actual;
    trial->path = row->golden;
    if (tool_render_bytes(it->render, &actual, &trial->result.error) == GOLDEN_OK)
        outcome->pass = golden_hex_try(trial, row->golden, &actual, row->spans, row->nspans);
    else
        trial->refusal = trial->result.error;
    golden_hex_free(&actual);
    it->failure = golden_hex_trial_failure(trial, row->name);
    outcome->status = it->failure.status;
    golden_hex_trial_summary(&outcome->summary, trial);
    golden_hex_trial_dump(&outcome->details, trial, "");
    if (it->failure.unfit && trial->result.verdict != GOLDEN_ERROR) {
        golden_put_printable(&outcome->details, trial->refusal.message);
        golden_buffer_putc(&outcome->details, '\n');
    }
}

/* ---- The results folder ---- */

/* A record has the figures of two pictures. This is the rest, with as much of the output's end as
 * fits. */
static void run_put_message(golden_buffer *message, const run_case *it) {
    const run_outcome *outcome = it->outcome;
    if (it->result.verdict == GOLDEN_ERROR)
        golden_buffer_printf(message, "%s\n%s", golden_buffer_text(&outcome->summary),
                             golden_buffer_text(&outcome->details));
    const char *output = golden_buffer_text(&outcome->output);
    while (*output && message->nbytes + strlen(output) >= GOLDEN_MESSAGE_MAX)
        output += strcspn(output, "\n") + 1;
    golden_buffer_puts(message, output);
    if (message->nbytes > 0)
        golden_buffer_resize(message, message->nbytes - 1);
}

static bool run_is_worth_keeping(const run_case *it) {
    golden_file_info info;
    return !it->failure.unfit ||
           (golden_file_look(it->render->out, true, &info, NULL) == GOLDEN_OK &&
            info.nbytes <= RUN_UNFIT_NBYTES_MAX);
}

static void run_record(run_case *it) {
    static const golden_record_kind kinds[] = {[TOOL_ROW_IMAGE] = GOLDEN_RECORD_IMAGE,
                                               [TOOL_ROW_FUNCTIONAL] = GOLDEN_RECORD_FUNCTIONAL,
                                               [TOOL_ROW_BYTES] = GOLDEN_RECORD_BYTES};
    const tool_row *row = it->row;
    run_outcome *outcome = it->outcome;
    golden_failure failure = it->failure;
    golden_buffer message = {0};
    golden_error error, flaw = {0};
    run_put_message(&message, it);
    failure.name = row->name;
    failure.kind = kinds[row->kind];
    failure.status = outcome->status;
    failure.message = golden_buffer_text(&message);
    failure.flaw = &flaw;
    if (row->golden)
        failure.expected = golden_from_file(row->golden);
    if (row->kind == TOOL_ROW_IMAGE) {
        failure.options = &row->options;
        if (run_is_worth_keeping(it))
            failure.actual = golden_from_file(it->render->out);
    }
    outcome->recorded = golden_results_write(it->request->out, &failure, &error) == GOLDEN_OK;
    outcome->acceptable = !failure.unfit && flaw.status == GOLDEN_OK;
    if (!outcome->recorded)
        golden_buffer_puts(&outcome->trouble, error.message);
    golden_buffer_free(&message);
}

/* ---- What a report adds under a failure ---- */

static void run_add_line(run_outcome *outcome, const char *label, golden_buffer *text) {
    golden_buffer_printf(&outcome->details, "%-14s", label);
    golden_put_printable(&outcome->details, golden_buffer_text(text));
    golden_buffer_putc(&outcome->details, '\n');
    outcome->details.failed |= text->failed;
    golden_buffer_resize(text, 0);
}

/* The run's own paths stay as placeholders, which a shell needs no quotes for. */
static void run_put_command(golden_buffer *out, const tool_row *row) {
    golden_buffer words = {0};
    size_t count = tool_fill_command(&words, &(tool_filling){.row = row});
    out->failed |= words.failed;
    for (const char *word = golden_buffer_text(&words); count > 0 && !out->failed; count--) {
        const char *rest = word;
        if (*word && tool_next_piece(&rest).hole != TOOL_HOLE_NONE && !*rest)
            golden_buffer_puts(out, word);
        else
            golden_put_shell_word(out, word);
        golden_buffer_puts(out, count > 1 ? " " : "");
        word += strlen(word) + 1;
    }
    golden_buffer_free(&words);
}

static const char *run_actual_suffix(const run_case *it) {
    const bool bytes = it->row->kind == TOOL_ROW_BYTES;
    if (!it->outcome->recorded || it->render->ending != TOOL_RENDERED ||
        (bytes ? it->failure.actual.kind == GOLDEN_INPUT_NONE : !run_is_worth_keeping(it)))
        return NULL;
    return golden_part_suffix(bytes ? GOLDEN_RECORD_BYTES : GOLDEN_RECORD_IMAGE,
                              GOLDEN_PART_ACTUAL);
}

static void run_add_next_steps(const run_case *it) {
    run_outcome *outcome = it->outcome;
    const char *name = it->row->name, *actual = run_actual_suffix(it);
    golden_buffer line = {0};
    run_put_command(&line, it->row);
    run_add_line(outcome, "command", &line);
    if (actual) {
        run_put_result_path(&line, it->request, name, actual);
        run_add_line(outcome, "actual", &line);
    }
    if (actual && it->result.verdict != GOLDEN_ERROR) {
        run_put_result_path(&line, it->request, name,
                            golden_part_suffix(GOLDEN_RECORD_IMAGE, GOLDEN_PART_DIFF));
        run_add_line(outcome, "diff", &line);
    }
    if (outcome->acceptable) {
        run_put_update_command(&line, it->request, false);
        golden_buffer_putc(&line, ' ');
        golden_put_shell_word(&line, name);
        run_add_line(outcome, "to accept", &line);
    }
    golden_buffer_free(&line);
}

/* ---- JSON ---- */

/* The row has its own status, which may be one that no comparison has. */
static void run_put_picture_json(golden_buffer *out, const run_case *it) {
    const char *suffix = run_actual_suffix(it);
    golden_report report = run_picture_report(it);
    golden_buffer path = {0}, members = {0};
    if (suffix) {
        run_put_result_path(&path, it->request, it->row->name, suffix);
        report.actual_path = golden_buffer_text(&path);
    }
    golden_report_json(&members, &report);
    const bool error = strcmp(it->outcome->status, "error") == 0;
    const char *rest =
        strstr(golden_buffer_text(&members), error ? ", \"error\": {" : ", \"expected\": {");
    out->failed |= !rest || members.failed || path.failed;
    golden_buffer_puts(out, rest ? rest : "");
    golden_buffer_free(&members);
    golden_buffer_free(&path);
}

static void run_put_bytes_json(golden_buffer *out, const run_case *it) {
    const golden_bytes_result *result = &it->trial.result;
    if (strcmp(it->outcome->status, "error") == 0) {
        golden_buffer_printf(out, ", \"error\": {\"code\": \"%s\", \"message\": ",
                             golden_status_code(result->error.status));
        golden_put_json_string(out, result->error.message);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_puts(out, ", \"expected\": {\"path\": ");
    golden_put_json_string(out, it->row->golden);
    golden_buffer_printf(out, ", \"bytes\": %zu}, \"actual\": {\"bytes\": %zu}, \"differing\": %zu",
                         result->expected_nbytes, result->actual_nbytes, result->differing);
    if (result->pass || result->verdict == GOLDEN_ERROR)
        golden_buffer_puts(out, ", \"first_offset\": null");
    else
        golden_buffer_printf(out, ", \"first_offset\": %zu", result->first_offset);
}

static void run_put_json(golden_buffer *out, const run_case *it) {
    const run_outcome *outcome = it->outcome;
    const tool_render *render = it->render;
    golden_buffer_puts(out, "\"name\": ");
    golden_put_json_string(out, it->row->name);
    golden_buffer_printf(out, ", \"status\": \"%s\", \"pass\": %s, \"kind\": \"%s\", \"line\": %u",
                         outcome->status, outcome->pass ? "true" : "false",
                         tool_row_kind_name(it->row->kind), it->row->line);
    golden_buffer_puts(out, ", \"summary\": ");
    golden_put_json_string(out, golden_buffer_text(&outcome->summary));
    if (render->ending == TOOL_EXITED || render->ending == TOOL_SIGNALLED)
        golden_buffer_printf(out, ", \"%s\": %d",
                             render->ending == TOOL_EXITED ? "exit_code" : "signal", render->code);
    if (it->row->kind == TOOL_ROW_IMAGE)
        run_put_picture_json(out, it);
    if (it->row->kind == TOOL_ROW_BYTES)
        run_put_bytes_json(out, it);
    if (!outcome->pass) {
        golden_buffer_puts(out, ", \"output\": ");
        golden_put_json_bytes(out, render->tail, render->tail_nbytes);
        golden_buffer_printf(out, ", \"output_cut\": %s", render->tail_cut ? "true" : "false");
    }
}

/* ---- The whole ---- */

golden_status run_judge(run_outcome *outcome, const run_request *request, const tool_row *row,
                        const tool_render *render, golden_error *error) {
    run_case it = {.request = request, .row = row, .render = render, .outcome = outcome};
    golden_error stale;
    if (render->ending != TOOL_RENDERED) {
        run_judge_ending(&it);
    } else if (row->kind == TOOL_ROW_IMAGE) {
        run_judge_picture(&it);
    } else if (row->kind == TOOL_ROW_BYTES) {
        run_judge_bytes(&it);
    } else {
        outcome->pass = true;
        outcome->status = "passed";
        golden_buffer_puts(&outcome->summary, "exited with status 0");
    }
    if (!outcome->pass) {
        tool_put_tail(&outcome->output, render->tail, render->tail_nbytes, "");
        run_record(&it);
        run_add_next_steps(&it);
    } else if (golden_results_clear(request->out, row->name, NULL, &stale) != GOLDEN_OK) {
        run_warn(outcome, stale.message);
    }
    if (request->format == RUN_JSON || request->events)
        run_put_json(&outcome->json, &it);
    golden_hex_trial_free(&it.trial);
    const bool failed = outcome->summary.failed || outcome->details.failed ||
                        outcome->output.failed || outcome->json.failed ||
                        outcome->warnings.failed || outcome->trouble.failed;
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

void run_outcome_free(run_outcome *outcome) {
    golden_buffer_free(&outcome->summary);
    golden_buffer_free(&outcome->details);
    golden_buffer_free(&outcome->output);
    golden_buffer_free(&outcome->json);
    golden_buffer_free(&outcome->warnings);
    golden_buffer_free(&outcome->trouble);
}
