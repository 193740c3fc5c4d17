/* The Test Anything Protocol, version 13. All but the plan and the verdicts is comments. */
#include "golden-run/report.h"

#include "base/base.h"

static void run_tap_begin(run_report *report, const run_tally *tally) {
    golden_buffer_puts(&report->out, "TAP version 13\n");
    /* "1..0" would say that there was nothing to do. */
    if (tally->nrows > 0)
        golden_buffer_printf(&report->out, "1..%zu\n", tally->nrows);
}

static void run_tap_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    golden_buffer *out = &report->out;
    golden_buffer name = {0};
    (void)tally;
    golden_put_printable(&name, entry->timing.row->name);
    golden_buffer_printf(out, "%sok %zu - ", entry->outcome->pass ? "" : "not ",
                         entry->position + 1);
    /* A name with a bare "# TODO" would turn its failure into a pass. */
    for (const char *at = golden_buffer_text(&name); *at; at++) {
        golden_buffer_puts(out, *at == '#' || *at == '\\' ? "\\" : "");
        golden_buffer_putc(out, *at);
    }
    golden_buffer_putc(out, '\n');
    out->failed |= name.failed;
    golden_buffer_free(&name);
    if (entry->outcome->pass)
        return;
    golden_buffer_printf(out, "# %s\n", golden_buffer_text(&entry->outcome->summary));
    run_put_details(out, entry->outcome, "# ");
}

static void run_tap_end(run_report *report, const run_tally *tally) {
    run_put_slowest(&report->out, tally, "# slow: ");
    if (!tally->trouble)
        return;
    golden_buffer_puts(&report->out, "Bail out! ");
    golden_put_printable(&report->out, tally->trouble->message);
    golden_buffer_putc(&report->out, '\n');
}

const run_format run_tap_format = {run_tap_begin, run_tap_row, run_tap_end};
