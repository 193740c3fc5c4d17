/* One row of a comparison of folders: a pair compared, and its part of the report. */
#include "pngdiff/row.h"

#include "base/base.h"
#include "common/output.h"
#include "pngdiff/pair.h"

#include <string.h>

/* A file on one side only. Nothing was read, so the verdict is an error that has no cause. */
static bool pngdiff_is_lone(const golden_result *result) {
    return result->verdict == GOLDEN_ERROR && result->error.status == GOLDEN_OK;
}

static void pngdiff_put_row_json(pngdiff_row *row, const pngdiff_item *item,
                                 const pngdiff_pair *pair) {
    golden_buffer *out = &row->text;
    golden_report report = pngdiff_pair_report(pair);
    report.expected_path = row->paths[PNGDIFF_EXPECTED];
    report.actual_path = row->paths[PNGDIFF_ACTUAL];
    golden_buffer_puts(out, "{\"name\": ");
    golden_put_json_string(out, item->path);
    golden_buffer_puts(out, ", ");
    if (pngdiff_is_lone(&pair->result)) {
        golden_buffer_printf(out, "\"status\": \"%s\", \"pass\": false, \"expected\": {\"path\": ",
                             item->has[PNGDIFF_ACTUAL] ? "missing-golden" : "missing-actual");
        golden_put_json_string(out, report.expected_path);
        golden_buffer_puts(out, ", \"width\": 0, \"height\": 0}, \"actual\": {\"path\": ");
        golden_put_json_string(out, report.actual_path);
        golden_buffer_puts(out, ", \"width\": 0, \"height\": 0}, \"warnings\": []");
    } else {
        golden_report_json(out, &report);
    }
    golden_buffer_putc(out, '}');
}

static void pngdiff_put_row_text(pngdiff_row *row, const pngdiff_item *item,
                                 const pngdiff_pair *pair) {
    golden_buffer *out = &row->text;
    const pngdiff_settings *settings = pair->settings;
    golden_report report = pngdiff_pair_report(pair);
    golden_put_printable(out, item->path);
    golden_buffer_puts(out, ": ");
    if (pngdiff_is_lone(&pair->result)) {
        golden_buffer_printf(out, "%smissing%s: only in ", tool_paint(TOOL_RED),
                             tool_paint(TOOL_RESET));
        golden_put_printable(out, settings->operands.words[item->has[PNGDIFF_ACTUAL]]);
    } else if (pair->result.verdict == GOLDEN_ERROR) {
        golden_buffer_printf(out, "%serror%s: %s", tool_paint(TOOL_RED), tool_paint(TOOL_RESET),
                             golden_status_code(pair->result.error.status));
    } else {
        golden_report_summary(out, &report);
    }
    golden_buffer_putc(out, '\n');
    if (!pair->result.pass || settings->explain || settings->verbose)
        golden_report_details(out, &report);
}

static golden_input pngdiff_row_input(const pngdiff_row *row, const pngdiff_item *item,
                                      size_t side) {
    return item->has[side] ? golden_from_file(row->paths[side]) : (golden_input){0};
}

static void pngdiff_judge(pngdiff_row *row, const pngdiff_item *item, pngdiff_pair *pair,
                          const golden_allocator *allocator) {
    if (item->status == GOLDEN_OK && item->has[PNGDIFF_EXPECTED] && item->has[PNGDIFF_ACTUAL])
        pngdiff_pair_compare(pair, allocator);
    else
        pair->result = (golden_result){.verdict = GOLDEN_ERROR};
    if (item->status != GOLDEN_OK) {
        golden_error_set(&pair->result.error, item->status, "%s", item->message);
        return;
    }
    pngdiff_pair_explain(pair);
    if (pair->settings->out)
        row->recorded = pngdiff_pair_record(pair, item->path) && !pair->result.pass;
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
    pngdiff_pair pair;
    const golden_result *result = &pair.result;
    pngdiff_pair_init(&pair, settings, pngdiff_row_input(row, item, PNGDIFF_EXPECTED),
                      pngdiff_row_input(row, item, PNGDIFF_ACTUAL));
    pngdiff_judge(row, item, &pair, allocator);

    row->code = pngdiff_is_lone(result) ? TOOL_EXIT_FAIL : pngdiff_exit_code(result);
    row->drawable = row->code != TOOL_EXIT_TROUBLE && item->has[PNGDIFF_ACTUAL] &&
                    result->verdict != GOLDEN_IDENTICAL;
    for (size_t i = 0; i < result->warnings.count; i++)
        golden_buffer_append(&row->warnings, result->warnings.text[i],
                             strlen(result->warnings.text[i]) + 1);
    if (row->code == TOOL_EXIT_TROUBLE)
        golden_buffer_puts(&row->error, result->error.message);
    if (settings->json)
        pngdiff_put_row_json(row, item, &pair);
    else if (!settings->quiet && (settings->verbose || result->verdict != GOLDEN_IDENTICAL))
        pngdiff_put_row_text(row, item, &pair);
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
