/* The Test Anything Protocol, version 13. All but the plan and the verdicts is comments. */
#include "golden-run/report.h"

#include "base/base.h"

static void run_tap_begin(run_report *report, const run_tally *tally) {
    golden_buffer_puts(&report->out, "TAP version 13\n");
    /* "1..0" would say that there was nothing to do. */
    if (tally->nrows > 0 && !tally->open_ended)
        golden_buffer_printf(&report->out, "1..%zu\n", tally->nrows);
}

/* A name with a bare "# TODO" would turn its failure into a pass. */
static void run_tap_put_name(golden_buffer *out, const golden_buffer *raw) {
    golden_buffer name = {0};
    golden_put_printable(&name, golden_buffer_text(raw));
    for (const char *at = golden_buffer_text(&name); *at; at++) {
        golden_buffer_puts(out, *at == '#' || *at == '\\' ? "\\" : "");
        golden_buffer_putc(out, *at);
    }
    out->failed |= name.failed;
    golden_buffer_free(&name);
}

static void run_tap_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    const golden_total total = run_total_of(outcome);
    const char *directive = golden_total_facts_of(total)->tap;
    golden_buffer *out = &report->out;
    const bool failed = total == GOLDEN_TOTAL_FAILED || total == GOLDEN_TOTAL_EXPECTED;
    golden_buffer_printf(out, "%sok %zu - ", failed ? "not " : "", tally->nresults + 1);
    run_tap_put_name(out, &outcome->name);
    if (*directive)
        golden_buffer_printf(out, " # %s %s", directive, golden_buffer_text(&outcome->summary));
    golden_buffer_putc(out, '\n');
    if (*directive || total == GOLDEN_TOTAL_PASSED)
        return;
    golden_buffer_printf(out, "# %s%s\n",
                         failed ? "" : "flaky: ", golden_buffer_text(&outcome->summary));
    run_put_details(out, outcome, "# ");
}

static void run_tap_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    const bool cut = tally->trouble || tally->nfinished < tally->nrows;
    run_put_slowest(out, tally, "# slow: ");
    if (tally->nresults > tally->totals[GOLDEN_TOTAL_PASSED] + tally->totals[GOLDEN_TOTAL_FAILED]) {
        golden_buffer_puts(out, "# ");
        run_put_totals(out, tally);
        golden_buffer_putc(out, '\n');
    }
    if (tally->open_ended && !cut)
        golden_buffer_printf(out, "1..%zu\n", tally->nresults);
    if (!cut)
        return;
    golden_buffer_puts(&report->out, "Bail out! ");
    golden_put_printable(&report->out, tally->trouble ? tally->trouble->message
                                                      : "--fail-fast stopped at the first failure");
    golden_buffer_putc(&report->out, '\n');
}

const run_format run_tap_format = {run_tap_begin, run_tap_row, run_tap_end};
