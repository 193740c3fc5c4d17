/* One row of a comparison of folders: a pair compared, and its part of the report. */
#include "pngdiff/row.h"

#include "base/base.h"
#include "common/output.h"
#include "pngdiff/pair.h"
#include "review/page.h"

#include <string.h>

static bool pngdiff_is_lone(const golden_trial *trial) {
    return trial->outcome == GOLDEN_OUTCOME_MISSING_GOLDEN ||
           trial->outcome == GOLDEN_OUTCOME_MISSING_ACTUAL;
}

static void pngdiff_put_row_json(pngdiff_row *row, const pngdiff_item *item, golden_report report) {
    golden_buffer *out = &row->text;
    report.actual_path = row->paths[PNGDIFF_ACTUAL];
    golden_buffer_puts(out, "{\"name\": ");
    golden_put_json_string(out, item->path);
    golden_buffer_puts(out, ", ");
    golden_report_json(out, &report);
    golden_buffer_putc(out, '}');
}

static void pngdiff_put_row_text(pngdiff_row *row, const pngdiff_item *item,
                                 const golden_trial *trial, const pngdiff_settings *settings) {
    golden_buffer *out = &row->text;
    const golden_report report = pngdiff_trial_report(trial, settings);
    golden_put_printable(out, item->path);
    golden_buffer_puts(out, ": ");
    if (pngdiff_is_lone(trial)) {
        golden_buffer_printf(out, "%smissing%s: only in ", tool_paint(TOOL_RED),
                             tool_paint(TOOL_RESET));
        golden_put_printable(out, settings->operands.words[item->has[PNGDIFF_ACTUAL]]);
    } else if (trial->outcome == GOLDEN_OUTCOME_ERROR) {
        golden_buffer_printf(out, "%serror%s: %s", tool_paint(TOOL_RED), tool_paint(TOOL_RESET),
                             golden_status_code(trial->result.error.status));
    } else {
        golden_trial_summary(out, trial, &report);
    }
    golden_buffer_putc(out, '\n');
    if (!trial->result.pass || settings->explain || settings->verbose)
        golden_trial_details(out, trial, &report);
}

static golden_input pngdiff_row_input(const pngdiff_row *row, const pngdiff_item *item,
                                      size_t side) {
    return item->has[side] ? golden_from_file(row->paths[side]) : (golden_input){0};
}

static void pngdiff_judge(pngdiff_row *row, const pngdiff_item *item, golden_trial *trial,
                          const pngdiff_settings *settings) {
    trial->used = trial->golden = row->paths[PNGDIFF_EXPECTED];
    if (item->status != GOLDEN_OK) {
        golden_error_set(&trial->result.error, item->status, "%s", item->message);
        return;
    }
    trial->frame = pngdiff_row_input(row, item, PNGDIFF_ACTUAL);
    trial->wants |= settings->out ? GOLDEN_WANT_CHEAP_PASS : 0;
    golden_trial_run(trial);
    if (!settings->out)
        return;
    const golden_filing filing = {.route = &settings->route, .written = tool_page_keep};
    row->recorded =
        pngdiff_trial_record(trial, settings, item->path, &filing) && !trial->result.pass;
}

void pngdiff_row_compare(pngdiff_row *row, const pngdiff_item *item,
                         const pngdiff_settings *settings, const golden_allocator *allocator) {
    *row = (pngdiff_row){.code = TOOL_EXIT_TROUBLE};
    for (size_t side = 0; side < PNGDIFF_SIDES; side++) {
        row->paths[side] = pngdiff_join(settings->operands.words[side], item->path);
        row->text.failed |= !row->paths[side];
    }
    if (row->text.failed)
        return;
    golden_trial trial;
    const golden_result *result = &trial.result;
    pngdiff_trial_init(&trial, settings, allocator);
    pngdiff_judge(row, item, &trial, settings);

    row->code = tool_exit_code(trial.outcome);
    row->drawable = row->code != TOOL_EXIT_TROUBLE && item->has[PNGDIFF_ACTUAL] &&
                    result->verdict != GOLDEN_IDENTICAL;
    for (size_t i = 0; i < result->warnings.count; i++)
        golden_buffer_append(&row->warnings, result->warnings.text[i],
                             strlen(result->warnings.text[i]) + 1);
    if (row->code == TOOL_EXIT_TROUBLE)
        golden_buffer_puts(&row->error, result->error.message);
    if (settings->json)
        pngdiff_put_row_json(row, item, pngdiff_trial_report(&trial, settings));
    else if (!settings->quiet && (settings->verbose || result->verdict != GOLDEN_IDENTICAL))
        pngdiff_put_row_text(row, item, &trial, settings);
    golden_trial_free(&trial);
}

void pngdiff_row_report(pngdiff_row *row, const pngdiff_item *item,
                        const pngdiff_settings *settings, golden_buffer *out) {
    const char *warnings = golden_buffer_text(&row->warnings);
    for (size_t at = 0; at < row->warnings.nbytes; at += strlen(warnings + at) + 1)
        tool_warning("%s", warnings + at);
    if (row->error.nbytes)
        tool_error("%s", golden_buffer_text(&row->error));
    out->failed |= row->text.failed || row->warnings.failed || row->error.failed;
    golden_buffer_append(out, row->text.data, row->text.nbytes);
    if (settings->show && row->drawable)
        pngdiff_put_pictures(out, pngdiff_row_input(row, item, PNGDIFF_EXPECTED),
                             pngdiff_row_input(row, item, PNGDIFF_ACTUAL),
                             &settings->limits.options);
    for (size_t side = 0; side < PNGDIFF_SIDES; side++)
        golden_release(NULL, row->paths[side]);
    golden_buffer_free(&row->text);
    golden_buffer_free(&row->warnings);
    golden_buffer_free(&row->error);
    *row = (pngdiff_row){0};
}
