/* Markdown for a comment on a pull request: the totals, a table of failures, and their details. */
#include "golden-run/report.h"

#include "base/base.h"

#include <string.h>

/* Together, with the heading and the ending, these stay under the 65,536 characters that GitHub
 * takes in a comment. */
#define RUN_MARKDOWN_TABLE_NBYTES 16000
#define RUN_MARKDOWN_DETAILS_NBYTES 36000
#define RUN_MARKDOWN_ENDING_NBYTES 4000

/* Inside <code>, @name and #12 notify nobody. */
static void run_markdown_code(golden_buffer *out, const char *text) {
    golden_buffer_puts(out, "<code>");
    run_put_markup(out, text, "&<>|`*_[]\\~$\n");
    golden_buffer_puts(out, "</code>");
}

static void run_markdown_phrase(golden_buffer *out, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789 ,.:;%()";
    if (text[strspn(text, plain)])
        run_markdown_code(out, text);
    else
        golden_buffer_puts(out, text);
}

/* The fence is longer than any run of backticks inside it. */
static void run_markdown_block(golden_buffer *out, golden_buffer *lines) {
    size_t length = 3;
    for (const char *at = golden_buffer_text(lines); (at = strchr(at, '`')); at += strspn(at, "`"))
        length = GOLDEN_MAX(length, strspn(at, "`") + 1);
    for (int end = 0; end < 2; end++) {
        for (size_t i = 0; i < length; i++)
            golden_buffer_putc(out, '`');
        golden_buffer_putc(out, '\n');
        golden_buffer_puts(out, end ? "" : golden_buffer_text(lines));
    }
    out->failed |= lines->failed;
    golden_buffer_free(lines);
}

/* Keeps what was appended since `start` only if it fits. */
static bool run_markdown_fit(golden_buffer *out, size_t start, size_t max_nbytes) {
    const bool fits = out->nbytes <= max_nbytes;
    if (!fits)
        golden_buffer_resize(out, start);
    return fits;
}

static void run_markdown_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    const char *name = entry->timing.row->name;
    golden_buffer *table = &report->held, *details = &report->appendix;
    golden_buffer lines = {0};
    (void)tally;
    if (outcome->pass)
        return;
    size_t start = table->nbytes;
    golden_buffer_puts(table, "| ");
    run_markdown_code(table, name);
    golden_buffer_puts(table, " | ");
    run_markdown_phrase(table, golden_buffer_text(&outcome->summary));
    golden_buffer_puts(table, " |\n");
    report->nheld += run_markdown_fit(table, start, RUN_MARKDOWN_TABLE_NBYTES);

    start = details->nbytes;
    golden_buffer_puts(details, "\n<details><summary>");
    run_markdown_code(details, name);
    golden_buffer_puts(details, "</summary>\n\n");
    run_put_details(&lines, outcome, "");
    run_markdown_block(details, &lines);
    golden_buffer_puts(details, "\n</details>\n");
    report->nappended += run_markdown_fit(details, start, RUN_MARKDOWN_DETAILS_NBYTES);
}

static void run_markdown_ending(golden_buffer *out, const run_tally *tally) {
    const size_t max_nbytes = out->nbytes + RUN_MARKDOWN_ENDING_NBYTES;
    golden_buffer lines = {0};
    size_t start = out->nbytes;
    if (tally->has_page && tally->nacceptable > 0) {
        golden_buffer command = {0};
        run_put_update_command(&command, tally->request, true);
        golden_put_printable(&lines, golden_buffer_text(&command));
        golden_buffer_puts(&lines, " --from FOLDER NAME...\n");
        golden_buffer_free(&command);
        golden_buffer_puts(out, "\nOpen `index.html` in the results folder to review the changes, "
                                "and accept those that are right with:\n\n");
        run_markdown_block(out, &lines);
        run_markdown_fit(out, start, max_nbytes);
    }
    start = out->nbytes;
    if (tally->nslowest > 0) {
        golden_buffer_puts(out, "\nSlowest rows:\n\n");
        run_put_slowest(&lines, tally, "");
        run_markdown_block(out, &lines);
        if (!run_markdown_fit(out, start, max_nbytes))
            golden_buffer_puts(out, "\nThe slowest rows do not fit here; ask for fewer.\n");
    }
}

static void run_markdown_end(run_report *report, const run_tally *tally) {
    golden_buffer *out = &report->out;
    golden_buffer_puts(out,
                       tally->trouble ? "### golden-run did not finish: " : "### golden-run: ");
    run_put_totals(out, tally);
    golden_buffer_putc(out, '\n');
    if (tally->trouble) {
        golden_buffer_putc(out, '\n');
        run_markdown_code(out, tally->trouble->message);
        golden_buffer_putc(out, '\n');
    }
    if (report->nheld > 0)
        golden_buffer_printf(out, "\n| Row | Result |\n|---|---|\n%s",
                             golden_buffer_text(&report->held));
    if (report->nheld < tally->nfailed)
        golden_buffer_printf(out, "\nFailures that do not fit here: %zu.\n",
                             tally->nfailed - report->nheld);
    golden_buffer_puts(out, golden_buffer_text(&report->appendix));
    if (report->nappended < tally->nfailed)
        golden_buffer_printf(out, "\nFailures whose details are only in the results folder: %zu.\n",
                             tally->nfailed - report->nappended);
    out->failed |= report->held.failed || report->appendix.failed;
    run_markdown_ending(out, tally);
}

const run_format run_markdown_format = {NULL, run_markdown_row, run_markdown_end};
