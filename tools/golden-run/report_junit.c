/* JUnit XML: one suite, named after the manifest, with a case for each result. */
#include "golden-run/report.h"

#include "markup/markup.h"

#include <string.h>

/* With > escaped, no output can spell "]]>". */
#define RUN_XML_TEXT "&<>"
#define RUN_XML_ATTRIBUTE "&<>\"\n"

static void run_junit_attribute(golden_buffer *out, const char *name, const char *value) {
    golden_buffer_printf(out, " %s=\"", name);
    tool_put_markup(out, value, RUN_XML_ATTRIBUTE);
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

/* GitLab shows only the first attachment, so that is the diff. Jenkins wants a line for each. */
static void run_junit_attachments(golden_buffer *out, const run_request *request,
                                  const run_outcome *outcome) {
    static const golden_part parts[] = {GOLDEN_PART_DIFF, GOLDEN_PART_ACTUAL, GOLDEN_PART_EXPECTED};
    golden_buffer lines = {0};
    for (size_t i = 0; i < GOLDEN_COUNT(parts); i++) {
        if (outcome->kind != GOLDEN_RECORD_IMAGE || !outcome->has[parts[i]])
            continue;
        golden_buffer_puts(&lines, "[[ATTACHMENT|");
        run_put_part_path(&lines, request, outcome, parts[i]);
        golden_buffer_puts(&lines, "]]\n");
    }
    if (lines.nbytes > 0) {
        golden_buffer_puts(out, "      <system-out>\n");
        tool_put_markup(out, golden_buffer_text(&lines), RUN_XML_TEXT);
        golden_buffer_puts(out, "</system-out>\n");
    }
    out->failed |= lines.failed;
    golden_buffer_free(&lines);
}

/* GitLab drops the message of an element that has text, so the text starts with it. */
static void run_junit_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    const char *element = golden_total_facts_of(run_total_of(outcome))->junit;
    golden_buffer *out = &report->held;
    golden_buffer text = {0};
    run_junit_open_case(out, golden_buffer_text(&outcome->name),
                        tool_row_kind_name(entry->timing.row->kind), entry->timing.microseconds);
    if (!*element) {
        golden_buffer_puts(out, "/>\n");
        return;
    }
    golden_buffer_printf(out, ">\n      <%s", element);
    run_junit_attribute(out, "type", golden_outcome_name(outcome->status));
    run_junit_attribute(out, "message", golden_buffer_text(&outcome->summary));
    golden_buffer_putc(out, '>');
    golden_buffer_printf(&text, "%s\n", golden_buffer_text(&outcome->summary));
    run_put_details(&text, outcome, "");
    tool_put_markup(out, golden_buffer_text(&text), RUN_XML_TEXT);
    golden_buffer_printf(out, "</%s>\n", element);
    run_junit_attachments(out, tally->request, outcome);
    golden_buffer_puts(out, "    </testcase>\n");
    out->failed |= text.failed;
    golden_buffer_free(&text);
}

/* The results whose cases have that element. */
static size_t run_junit_count(const run_tally *tally, const char *element) {
    size_t count = 0;
    for (golden_total total = 0; total < GOLDEN_TOTAL_COUNT; total++)
        count +=
            strcmp(golden_total_facts_of(total)->junit, element) == 0 ? tally->totals[total] : 0;
    return count;
}

/* JUnit has no attribute for these totals. */
static void run_junit_properties(golden_buffer *out, const run_tally *tally) {
    static const char property[] = "      <property name=\"%s\" value=\"%zu\"/>\n";
    if (tally->totals[GOLDEN_TOTAL_EXPECTED] + tally->totals[GOLDEN_TOTAL_FLAKY] == 0 &&
        tally->nfinished == tally->nrows)
        return;
    golden_buffer_puts(out, "    <properties>\n");
    for (golden_total total = GOLDEN_TOTAL_EXPECTED; total < GOLDEN_TOTAL_COUNT; total++)
        golden_buffer_printf(out, property, golden_total_facts_of(total)->key,
                             tally->totals[total]);
    golden_buffer_printf(out, property, "unfinished", tally->nrows - tally->nfinished);
    golden_buffer_puts(out, "    </properties>\n");
}

static void run_junit_totals(golden_buffer *out, const run_tally *tally) {
    const size_t nerrors = tally->trouble != NULL;
    golden_buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                         tally->nresults + nerrors, run_junit_count(tally, "failure"), nerrors,
                         run_junit_count(tally, "skipped"));
    run_junit_time(out, tally->microseconds);
    golden_buffer_puts(out, ">\n");
}

/* A run that was cut short gets a case of its own, or its report would be all green. */
static void run_junit_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    golden_buffer_puts(out, RUN_JUNIT_OPENING);
    run_junit_totals(out, tally);
    golden_buffer_puts(out, "  <testsuite");
    run_junit_attribute(out, "name", tally->manifest);
    run_junit_totals(out, tally);
    run_junit_properties(out, tally);
    golden_buffer_append(out, report->held.data, report->held.nbytes);
    out->failed |= report->held.failed;
    if (tally->trouble) {
        run_junit_open_case(out, "golden-run", "harness", 0);
        golden_buffer_puts(out, ">\n      <error");
        run_junit_attribute(out, "type", golden_status_code(tally->trouble->status));
        run_junit_attribute(out, "message", tally->trouble->message);
        golden_buffer_putc(out, '>');
        tool_put_markup(out, tally->trouble->message, RUN_XML_TEXT);
        golden_buffer_puts(out, "</error>\n    </testcase>\n");
    }
    golden_buffer_puts(out, "  </testsuite>\n</testsuites>\n");
}

const run_format run_junit_format = {NULL, run_junit_row, run_junit_end};
