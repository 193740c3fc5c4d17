/* The reports for people: text has every result in full, and compact one line for each that is no
 * plain pass. */
#include "golden-run/report.h"

#include "base/base.h"
#include "common/output.h"

/* The first failures are given in full even if they are alike, since a short report loses nothing
 * by it. */
#define RUN_TEXT_FULL_FAILURES 3

/* A line without its newline. */
static void run_text_headline(golden_buffer *out, const run_outcome *outcome) {
    const golden_total total = run_total_of(outcome);
    const char *color = total == GOLDEN_TOTAL_PASSED   ? TOOL_GREEN
                        : total == GOLDEN_TOTAL_FAILED ? TOOL_RED
                                                       : TOOL_YELLOW;
    golden_buffer_printf(out, "%s%s%s  ", tool_paint(color), golden_total_facts_of(total)->label,
                         tool_paint(TOOL_RESET));
    golden_put_printable(out, golden_buffer_text(&outcome->name));
    golden_buffer_printf(out, ": %s", golden_buffer_text(&outcome->summary));
}

static void run_text_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    golden_buffer *out = &report->out;
    run_text_headline(out, outcome);
    if (entry->like) {
        golden_buffer_puts(out, "; the same changes as ");
        golden_put_printable(out, entry->like);
    }
    golden_buffer_putc(out, '\n');
    if ((!entry->like || tally->totals[GOLDEN_TOTAL_FAILED] < RUN_TEXT_FULL_FAILURES) &&
        run_total_of(outcome) != GOLDEN_TOTAL_EXPECTED)
        run_put_details(out, outcome, "      ");
    golden_buffer_append(out, outcome->picture.data, outcome->picture.nbytes);
}

static void run_compact_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    golden_buffer *out = &report->out;
    (void)tally;
    if (run_total_of(outcome) == GOLDEN_TOTAL_PASSED)
        return;
    run_text_headline(out, outcome);
    if (outcome->likeness) {
        golden_buffer_puts(out, "; ");
        golden_put_printable(out, outcome->likeness->text);
    }
    if (outcome->output.nbytes > 0) {
        golden_buffer_puts(out, "; its output ends: ");
        tool_put_last_line(out, &outcome->output);
    }
    golden_buffer_putc(out, '\n');
}

static void run_text_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    if (tally->nrows == 0)
        return;
    tool_groups_put_summary(out, tally->groups);
    if (tally->nslowest > 0)
        golden_buffer_puts(out, "slowest:\n");
    run_put_slowest(out, tally, "  ");
    if (tally->has_page) {
        golden_buffer path = {0};
        run_put_result_path(&path, tally->request, GOLDEN_PAGE_NAME);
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
