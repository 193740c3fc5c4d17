/* The reports for people: text has every row in full, and compact one line for each failure. */
#include "golden-run/report.h"

#include "base/base.h"
#include "common/output.h"
#include "review/show.h"
#include "check/check.h"

static void run_text_headline(golden_buffer *out, const run_entry *entry) {
    const bool pass = entry->outcome->pass;
    golden_buffer_printf(out, "%s%s%s  ", tool_paint(pass ? TOOL_GREEN : TOOL_RED),
                         pass ? "PASS" : "FAIL", tool_paint(TOOL_RESET));
    golden_put_printable(out, entry->timing.row->name);
    golden_buffer_printf(out, ": %s\n", golden_buffer_text(&entry->outcome->summary));
}

static void run_text_pictures(golden_buffer *out, const run_request *request, const tool_row *row) {
    golden_buffer path = {0};
    golden_file_info info;
    golden_error error;
    golden_input expected = {0};
    run_put_result_path(&path, request, row->name,
                        golden_part_suffix(GOLDEN_RECORD_IMAGE, GOLDEN_PART_ACTUAL));
    if (golden_file_look(row->golden, true, &info, NULL) == GOLDEN_OK &&
        info.kind == GOLDEN_FILE_REGULAR)
        expected = golden_from_file(row->golden);
    if (tool_show(out, expected, golden_from_file(golden_buffer_text(&path)), &row->options,
                  &error) != GOLDEN_OK)
        tool_warning("%s: not drawn: %s", row->name, error.message);
    golden_buffer_free(&path);
}

static void run_text_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    run_text_headline(&report->out, entry);
    run_put_details(&report->out, outcome, "      ");
    if (tally->request->show && entry->timing.row->kind == TOOL_ROW_IMAGE && outcome->recorded &&
        outcome->acceptable)
        run_text_pictures(&report->out, tally->request, entry->timing.row);
}

static void run_compact_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    (void)tally;
    if (!entry->outcome->pass)
        run_text_headline(&report->out, entry);
}

static void run_text_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    if (tally->nrows == 0)
        return;
    if (tally->nslowest > 0)
        golden_buffer_puts(out, "slowest:\n");
    run_put_slowest(out, tally, "  ");
    if (tally->has_page) {
        golden_buffer path = {0};
        run_put_result_path(&path, tally->request, "index", ".html");
        golden_buffer_puts(out, "review: ");
        golden_put_printable(out, golden_buffer_text(&path));
        golden_buffer_putc(out, '\n');
        golden_buffer_free(&path);
    }
    run_put_totals(out, tally);
    golden_buffer_putc(out, '\n');
}

const run_format run_text_format = {NULL, run_text_row, run_text_end};
const run_format run_compact_format = {NULL, run_compact_row, run_text_end};
