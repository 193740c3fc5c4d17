/* The JSON report, and the events. */
#include "golden-run/report.h"

#include "base/base.h"

static void run_put_json_verdict(golden_buffer *out, const run_tally *tally) {
    for (golden_total total = GOLDEN_TOTAL_SKIPPED; total < GOLDEN_TOTAL_COUNT; total++)
        golden_buffer_printf(out, "\"%s\": %zu, ", golden_total_facts_of(total)->key,
                             tally->totals[total]);
    golden_buffer_printf(out, "\"unfinished\": %zu, ", tally->nrows - tally->nfinished);
    golden_buffer_printf(out, "\"passed\": %zu, \"failed\": %zu, \"selected\": %zu, \"pass\": %s",
                         tally->totals[GOLDEN_TOTAL_PASSED], tally->totals[GOLDEN_TOTAL_FAILED],
                         tally->nrows, run_exit_code(tally) == 0 ? "true" : "false");
    if (!tally->trouble)
        return;
    golden_buffer_printf(out,
                         ", \"status\": \"error\", \"error\": {\"code\": \"%s\", \"message\": ",
                         golden_status_code(tally->trouble->status));
    golden_put_json_string(out, tally->trouble->message);
    golden_buffer_putc(out, '}');
}

static void run_json_begin(run_report *report, const run_tally *tally) {
    (void)tally;
    golden_buffer_puts(&report->out, "{\"format\": 1, \"rows\": [");
}

static void run_json_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    golden_buffer_printf(&report->out, "%s\n{%s}", tally->nresults ? "," : "",
                         golden_buffer_text(&entry->outcome->json));
}

static void run_json_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    golden_buffer_puts(out, tally->nresults ? "\n], " : "], ");
    run_put_json_verdict(out, tally);
    for (size_t i = 0; i < tally->nslowest; i++) {
        golden_buffer_puts(out, i == 0 ? ", \"slowest\": [{\"name\": " : ", {\"name\": ");
        golden_put_json_string(out, tally->slowest[i].row->name);
        golden_buffer_puts(out, ", \"seconds\": ");
        run_put_seconds(out, tally->slowest[i].microseconds);
        golden_buffer_puts(out, i + 1 == tally->nslowest ? "}]" : "}");
    }
    golden_buffer_puts(out, "}\n");
}

const run_format run_json_format = {run_json_begin, run_json_row, run_json_end};

void run_put_json_list(golden_buffer *out, const tool_selection *selection) {
    golden_buffer_puts(out, "{\"format\": 1, \"rows\": [");
    for (size_t i = 0; i < selection->nrows; i++) {
        const tool_row *row = selection->rows[i];
        golden_buffer_puts(out, i == 0 ? "\n{\"name\": " : ",\n{\"name\": ");
        golden_put_json_string(out, row->name);
        golden_buffer_printf(out, ", \"kind\": \"%s\", \"line\": %u, \"serial\": %s, \"golden\": ",
                             tool_row_kind_name(row->kind), row->line,
                             row->serial ? "true" : "false");
        if (row->golden)
            golden_put_json_string(out, row->golden);
        golden_buffer_puts(out, row->golden ? "}" : "null}");
    }
    golden_buffer_printf(out, "\n], \"selected\": %zu}\n", selection->nrows);
}

/* ---- Events ---- */

void run_put_run_start(golden_buffer *out, const run_tally *tally) {
    golden_buffer_puts(out, RUN_EVENTS_OPENING ", \"format\": 1, \"manifest\": ");
    golden_put_json_string(out, tally->manifest);
    golden_buffer_printf(out, ", \"selected\": %zu}\n", tally->nrows);
}

void run_put_row_start(golden_buffer *out, const tool_row *row) {
    golden_buffer_puts(out, "{\"event\": \"row-start\", \"name\": ");
    golden_put_json_string(out, row->name);
    golden_buffer_puts(out, "}\n");
}

void run_put_row_end(golden_buffer *out, const run_entry *entry) {
    golden_buffer_printf(out, "{\"event\": \"row-end\", %s, \"seconds\": ",
                         golden_buffer_text(&entry->outcome->json));
    run_put_seconds(out, entry->timing.microseconds);
    golden_buffer_puts(out, "}\n");
}

void run_put_run_end(golden_buffer *out, const run_tally *tally) {
    golden_buffer_puts(out, "{\"event\": \"run-end\", ");
    run_put_json_verdict(out, tally);
    golden_buffer_puts(out, ", \"seconds\": ");
    run_put_seconds(out, tally->microseconds);
    golden_buffer_puts(out, "}\n");
}
