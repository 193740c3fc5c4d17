/* The pieces that the formats share. */
#include "golden-run/report.h"

#include "base/base.h"
#include "common/output.h"

#include <string.h>

void run_put_seconds(golden_buffer *out, uint64_t microseconds) {
    golden_buffer_printf(out, "%llu.%03u", (unsigned long long)(microseconds / 1000000),
                         (unsigned)(microseconds / 1000 % 1000));
}

int run_exit_code(const run_tally *tally) {
    if (tally->trouble)
        return TOOL_EXIT_TROUBLE;
    if (tally->totals[GOLDEN_TOTAL_FAILED] > 0 || tally->nfinished < tally->nrows)
        return TOOL_EXIT_FAIL;
    return tally->totals[GOLDEN_TOTAL_SKIPPED] == tally->nresults ? TOOL_EXIT_SKIP : TOOL_EXIT_PASS;
}

void run_put_totals(golden_buffer *out, const run_tally *tally) {
    for (golden_total total = 0; total < GOLDEN_TOTAL_COUNT; total++)
        if (total <= GOLDEN_TOTAL_FAILED || tally->totals[total] > 0)
            golden_buffer_printf(out, "%s%zu %s", total == 0 ? "" : ", ", tally->totals[total],
                                 golden_total_facts_of(total)->words);
    if (tally->nfinished < tally->nrows)
        golden_buffer_printf(out, ", %zu unfinished", tally->nrows - tally->nfinished);
}

static void run_put_lines(golden_buffer *out, const golden_buffer *lines, const char *indent,
                          const char *mark) {
    for (const char *line = golden_buffer_text(lines); *line;) {
        const size_t length = strcspn(line, "\n");
        golden_buffer_printf(out, "%s%s%.*s\n", indent, mark, (int)length, line);
        line += length + (line[length] == '\n');
    }
}

void run_put_details(golden_buffer *out, const run_outcome *outcome, const char *indent) {
    run_put_lines(out, &outcome->output, indent, "| ");
    run_put_lines(out, &outcome->details, indent, "");
}

void run_put_slowest(golden_buffer *out, const run_tally *tally, const char *indent) {
    for (size_t i = 0; i < tally->nslowest; i++) {
        golden_buffer_puts(out, indent);
        run_put_seconds(out, tally->slowest[i].microseconds);
        golden_buffer_puts(out, " s  ");
        golden_put_printable(out, tally->slowest[i].row->name);
        golden_buffer_putc(out, '\n');
    }
}

void run_report_free(run_report *report) {
    golden_buffer_free(&report->out);
    golden_buffer_free(&report->held);
    golden_buffer_free(&report->appendix);
    golden_buffer_free(&report->aside);
}
