/* One row of a report on many files: a pair compared, and the text that tells of it. */
#include "pngdiff/row.h"

#include "base/base.h"
#include "common/output.h"
#include "pngdiff/pair.h"

#include <inttypes.h>
#include <string.h>

enum {
    PNGDIFF_CHANGES_SHOWN = 5
};

/* ---- The text -------------------------------------------------------------------------------- */

static void pngdiff_put_json_member(golden_buffer *out, const char *key, const char *text) {
    if (!text)
        return;
    golden_buffer_printf(out, "\"%s\": ", key);
    golden_put_json_string(out, text);
    golden_buffer_puts(out, ", ");
}

static void pngdiff_put_row_json(golden_buffer *out, const pngdiff_item *item,
                                 const golden_trial *trial, const pngdiff_settings *settings) {
    golden_report report = pngdiff_trial_report(trial, settings);
    char *frame = NULL;
    report.expected_path = trial->used ? trial->used : item->sides[PNGDIFF_EXPECTED].name;
    report.actual_path = item->sides[PNGDIFF_ACTUAL].name;
    if (settings->mode == PNGDIFF_GIT)
        report.explanation = trial->explanation;
    else if (!report.actual_path)
        report.actual_path = frame = pngdiff_join(settings->operands.words[1], item->path);
    golden_buffer_putc(out, '{');
    pngdiff_put_json_member(out, "name", item->path);
    pngdiff_put_json_member(out, "renamed_from", item->renamed_from);
    pngdiff_put_json_member(out, "renamed_to", item->renamed_to);
    golden_report_json(out, &report);
    golden_buffer_putc(out, '}');
    out->failed |= settings->mode != PNGDIFF_GIT && !report.actual_path;
    golden_release(NULL, frame);
}

static void pngdiff_put_alarm(golden_buffer *out, const golden_report *report, const char *word) {
    golden_buffer_printf(out, report->color ? TOOL_RED "%s" TOOL_RESET : "%s", word);
}

static void pngdiff_put_lone(golden_buffer *out, const pngdiff_item *item,
                             const golden_report *report, const pngdiff_settings *settings) {
    const bool is_new = item->sides[PNGDIFF_ACTUAL].name != NULL;
    const golden_size size = report->result->actual;
    if (settings->mode == PNGDIFF_GIT) {
        pngdiff_put_alarm(out, report, is_new ? "added" : "deleted");
        if (size.width)
            golden_buffer_printf(out, ": %" PRIu32 "x%" PRIu32, size.width, size.height);
        return;
    }
    pngdiff_put_alarm(out, report, "missing");
    golden_buffer_puts(out, ": only in ");
    golden_put_printable(out, settings->operands.words[is_new]);
}

static void pngdiff_put_summary(golden_buffer *out, const pngdiff_item *item,
                                const golden_trial *trial, const golden_report *report,
                                const pngdiff_settings *settings) {
    if (trial->outcome == GOLDEN_OUTCOME_MISSING_GOLDEN ||
        trial->outcome == GOLDEN_OUTCOME_MISSING_ACTUAL) {
        pngdiff_put_lone(out, item, report, settings);
    } else if (trial->outcome == GOLDEN_OUTCOME_ERROR && settings->format == PNGDIFF_TEXT) {
        /* The message is on stderr, just above. */
        pngdiff_put_alarm(out, report, "error");
        golden_buffer_printf(out, ": %s", golden_status_code(trial->result.error.status));
    } else {
        golden_trial_summary(out, trial, report);
    }
    if (item->renamed_from || item->renamed_to) {
        golden_buffer_puts(out, item->renamed_from ? "; renamed from " : "; renamed to ");
        golden_put_printable(out, item->renamed_from ? item->renamed_from : item->renamed_to);
    } else if (settings->mode == PNGDIFF_GIT && trial->outcome == GOLDEN_OUTCOME_IDENTICAL) {
        golden_buffer_puts(out, "; only the encoding changed");
    }
}

/* The first few, where --explain has not asked for the whole account. */
static void pngdiff_put_changes(golden_buffer *out, const golden_explanation *why,
                                const golden_report *report) {
    const size_t nshown = why ? GOLDEN_MIN(why->nchanges, PNGDIFF_CHANGES_SHOWN) : 0;
    for (size_t i = 0; i < nshown; i++) {
        golden_report_label(out, report, i ? "" : "changes");
        golden_put_printable(out, why->changes[i].text);
        golden_buffer_putc(out, '\n');
    }
    if (nshown && why->total_changes > nshown) {
        golden_report_label(out, report, "");
        golden_buffer_printf(out, "and %s more, which --explain gives\n",
                             golden_grouped(why->total_changes - nshown).text);
    }
}

void pngdiff_row_describe(pngdiff_row *row, const pngdiff_item *item, const golden_trial *trial,
                          const pngdiff_settings *settings) {
    const golden_report report = pngdiff_trial_report(trial, settings);
    row->code = tool_exit_code(trial->outcome);
    pngdiff_put_summary(&row->summary, item, trial, &report, settings);
    if (row->code != TOOL_EXIT_PASS) {
        row->likeness = golden_allocate(NULL, 1, sizeof *row->likeness);
        if (!row->likeness) {
            golden_buffer_free(&row->summary);
            row->summary.failed = true;
            return;
        }
        *row->likeness = tool_likeness_of(trial);
    }
    const bool in_full = settings->explain || settings->verbose;
    if (row->likeness && !report.explanation)
        pngdiff_put_changes(&row->details, trial->explanation, &report);
    /* Between revisions there is no test to mend, so advice on limits would only be in the way. */
    if (in_full || (row->likeness && settings->mode != PNGDIFF_GIT))
        golden_trial_details(&row->details, trial, &report);
}

static bool pngdiff_is_silent(const pngdiff_settings *settings) {
    return settings->quiet && settings->format == PNGDIFF_TEXT;
}

/* Between revisions only files that changed are rows, so each is worth its line. */
static bool pngdiff_is_listed(const golden_trial *trial, const pngdiff_settings *settings) {
    return !pngdiff_is_silent(settings) && (trial->outcome != GOLDEN_OUTCOME_IDENTICAL ||
                                            settings->verbose || settings->mode == PNGDIFF_GIT);
}

/* ---- The trial ------------------------------------------------------------------------------- */

static golden_status pngdiff_open_sides(const pngdiff_item *item, golden_buffer *bytes,
                                        golden_input *inputs, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t side = 0; side < PNGDIFF_SIDES && status == GOLDEN_OK; side++)
        status = pngdiff_side_open(&item->sides[side], &bytes[side], &inputs[side], error);
    return status;
}

/* With its `golden` set, for folders. `bytes` holds what it reads from memory. */
static void pngdiff_judge(pngdiff_row *row, const pngdiff_item *item, golden_trial *trial,
                          golden_buffer *bytes, const pngdiff_settings *settings) {
    golden_input inputs[PNGDIFF_SIDES];
    if (item->status != GOLDEN_OK) {
        golden_error_set(&trial->result.error, item->status, "%s", item->message);
        return;
    }
    if (pngdiff_open_sides(item, bytes, inputs, &trial->result.error) != GOLDEN_OK)
        return;
    trial->frame = inputs[PNGDIFF_ACTUAL];
    if (settings->mode == PNGDIFF_GIT) {
        trial->expected = inputs[PNGDIFF_EXPECTED];
        trial->wants |= GOLDEN_WANT_COPIES | GOLDEN_WANT_EXPLANATION;
    } else if (pngdiff_names_a_golden(item->path)) {
        trial->variant = settings->variant;
        trial->wants |= item->has_variants ? GOLDEN_WANT_OTHER_VARIANTS : 0;
    }
    /* Text and Markdown group the failures by their changes. */
    if (settings->format != PNGDIFF_JSON && !pngdiff_is_silent(settings))
        trial->wants |= GOLDEN_WANT_EXPLANATION;
    trial->wants |= trial->wants ? GOLDEN_WANT_CHEAP_PASS : 0;
    golden_trial_run(trial);
    if (!settings->out)
        return;
    golden_filing filing = settings->filing;
    if (!pngdiff_names_a_golden(item->path))
        filing.route = NULL;
    row->recorded =
        pngdiff_trial_record(trial, settings, item->path, filing) && !trial->result.pass;
    row->acceptable = row->recorded && filing.route && trial->refusal.status == GOLDEN_OK;
}

void pngdiff_row_compare(pngdiff_row *row, const pngdiff_item *item,
                         const pngdiff_settings *settings, const golden_allocator *allocator) {
    golden_buffer bytes[PNGDIFF_SIDES] = {{0}};
    golden_trial trial;
    const golden_result *result = &trial.result;
    char *golden = NULL;
    *row = (pngdiff_row){.code = TOOL_EXIT_TROUBLE};
    if (settings->mode != PNGDIFF_GIT) {
        golden = pngdiff_join(settings->operands.words[0], item->path);
        row->summary.failed = !golden;
        if (!golden)
            return;
    }
    pngdiff_trial_init(&trial, settings, allocator);
    trial.used = trial.golden = golden;
    pngdiff_judge(row, item, &trial, bytes, settings);

    row->code = tool_exit_code(trial.outcome);
    row->drawable = row->code != TOOL_EXIT_TROUBLE && item->sides[PNGDIFF_ACTUAL].name &&
                    result->verdict != GOLDEN_IDENTICAL;
    if (trial.used != trial.golden)
        golden_buffer_puts(&row->variant, trial.used);
    for (size_t i = 0; i < result->warnings.count; i++)
        golden_buffer_append(&row->warnings, result->warnings.text[i],
                             strlen(result->warnings.text[i]) + 1);
    if (row->code == TOOL_EXIT_TROUBLE)
        golden_buffer_puts(&row->error, result->error.message);
    if (settings->format == PNGDIFF_JSON)
        pngdiff_put_row_json(&row->details, item, &trial, settings);
    else if (pngdiff_is_listed(&trial, settings))
        pngdiff_row_describe(row, item, &trial, settings);
    golden_trial_free(&trial);
    golden_release(NULL, golden);
    for (size_t side = 0; side < PNGDIFF_SIDES; side++)
        golden_buffer_free(&bytes[side]);
}

/* ---- Printing -------------------------------------------------------------------------------- */

void pngdiff_row_print_trouble(const pngdiff_row *row) {
    const char *warnings = golden_buffer_text(&row->warnings);
    for (size_t at = 0; at < row->warnings.nbytes; at += strlen(warnings + at) + 1)
        tool_warning("%s", warnings + at);
    if (row->error.nbytes)
        tool_error("%s", golden_buffer_text(&row->error));
}

bool pngdiff_row_is_cut_short(const pngdiff_row *row) {
    return row->summary.failed || row->details.failed || row->variant.failed ||
           row->warnings.failed || row->error.failed;
}

void pngdiff_row_free(pngdiff_row *row) {
    golden_buffer_free(&row->summary);
    golden_buffer_free(&row->details);
    golden_buffer_free(&row->variant);
    golden_buffer_free(&row->warnings);
    golden_buffer_free(&row->error);
    golden_release(NULL, row->likeness);
    *row = (pngdiff_row){0};
}

void pngdiff_put_item_pictures(golden_buffer *out, const pngdiff_item *item, const char *variant,
                               const pngdiff_settings *settings) {
    golden_buffer bytes[PNGDIFF_SIDES] = {{0}};
    golden_input inputs[PNGDIFF_SIDES];
    golden_error error;
    if (pngdiff_open_sides(item, bytes, inputs, &error) == GOLDEN_OK)
        pngdiff_put_pictures(out, *variant ? golden_from_file(variant) : inputs[PNGDIFF_EXPECTED],
                             inputs[PNGDIFF_ACTUAL], &settings->limits.options);
    else
        tool_warning("cannot show %s: %s", item->path, error.message);
    for (size_t side = 0; side < PNGDIFF_SIDES; side++)
        golden_buffer_free(&bytes[side]);
}
