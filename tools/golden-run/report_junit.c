/* JUnit XML: one suite, named after the manifest, with a case for each row. */
#include "golden-run/report.h"

/* With > escaped, no output can spell "]]>". */
#define RUN_XML_TEXT "&<>"
#define RUN_XML_ATTRIBUTE "&<>\"\n"

static void run_junit_attribute(golden_buffer *out, const char *name, const char *value) {
    golden_buffer_printf(out, " %s=\"", name);
    run_put_markup(out, value, RUN_XML_ATTRIBUTE);
    golden_buffer_putc(out, '"');
}

static void run_junit_time(golden_buffer *out, uint64_t microseconds) {
    golden_buffer_puts(out, " time=\"");
    run_put_seconds(out, microseconds);
    golden_buffer_putc(out, '"');
}

static void run_junit_open_case(golden_buffer *out, const char *name, const char *kind,
                                uint64_t microseconds) {
    golden_buffer_puts(out, "    <testcase");
    run_junit_attribute(out, "name", name);
    golden_buffer_printf(out, " classname=\"golden.%s\"", kind);
    run_junit_time(out, microseconds);
}

static void run_junit_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    const tool_row *row = entry->timing.row;
    golden_buffer *out = &report->held;
    golden_buffer details = {0};
    (void)tally;
    run_junit_open_case(out, row->name, tool_row_kind_name(row->kind), entry->timing.microseconds);
    if (outcome->pass) {
        golden_buffer_puts(out, "/>\n");
        return;
    }
    golden_buffer_puts(out, ">\n      <failure");
    run_junit_attribute(out, "type", outcome->status);
    run_junit_attribute(out, "message", golden_buffer_text(&outcome->summary));
    golden_buffer_putc(out, '>');
    run_put_details(&details, outcome, "");
    run_put_markup(out, golden_buffer_text(&details), RUN_XML_TEXT);
    golden_buffer_puts(out, "</failure>\n    </testcase>\n");
    out->failed |= details.failed;
    golden_buffer_free(&details);
}

static void run_junit_open_suite(golden_buffer *out, const char *tag, const char *name,
                                 const run_tally *tally) {
    const size_t nerrors = tally->trouble != NULL;
    golden_buffer_puts(out, tag);
    run_junit_attribute(out, "name", name);
    golden_buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                         tally->npassed + tally->nfailed + nerrors, tally->nfailed, nerrors);
    run_junit_time(out, tally->microseconds);
    golden_buffer_puts(out, ">\n");
}

/* A run that was cut short gets a case of its own, or its report would be all green. */
static void run_junit_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    golden_buffer_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    run_junit_open_suite(out, "<testsuites", "golden-run", tally);
    run_junit_open_suite(out, "  <testsuite", tally->manifest, tally);
    golden_buffer_append(out, report->held.data, report->held.nbytes);
    out->failed |= report->held.failed;
    if (tally->trouble) {
        run_junit_open_case(out, "golden-run", "harness", 0);
        golden_buffer_puts(out, ">\n      <error");
        run_junit_attribute(out, "type", golden_status_code(tally->trouble->status));
        run_junit_attribute(out, "message", tally->trouble->message);
        golden_buffer_puts(out, "/>\n    </testcase>\n");
    }
    golden_buffer_puts(out, "  </testsuite>\n</testsuites>\n");
}

const run_format run_junit_format = {NULL, run_junit_row, run_junit_end};
