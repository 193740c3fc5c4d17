/* Markdown for a comment on a pull request: the totals, the failures by their changes, a table of
 * them and their details, and what was skipped or let pass. */
#include "golden-run/report.h"

#include "base/base.h"
#include "markup/markup.h"

/* Together, with the heading and the ending, these stay under the 65,536 characters that GitHub
 * takes in a comment. */
#define RUN_MARKDOWN_TABLE_NBYTES 12000
#define RUN_MARKDOWN_DETAILS_NBYTES 27000
#define RUN_MARKDOWN_GROUPS_NBYTES 10000
#define RUN_MARKDOWN_ASIDE_NBYTES 5000
#define RUN_MARKDOWN_ENDING_NBYTES 4000
/* Of one group's names. */
#define RUN_MARKDOWN_NAMES_NBYTES 3000

/* False if the table has no room for it. `status` may be null. */
static bool run_markdown_line(golden_buffer *table, const run_outcome *outcome, const char *status,
                              size_t max_nbytes) {
    const size_t start = table->nbytes;
    golden_buffer_puts(table, "| ");
    tool_markdown_code(table, golden_buffer_text(&outcome->name));
    golden_buffer_printf(table, " | %s%s", status ? status : "", status ? " | " : "");
    tool_markdown_phrase(table, golden_buffer_text(&outcome->summary));
    golden_buffer_puts(table, " |\n");
    return tool_markdown_fit(table, start, max_nbytes);
}

static void run_markdown_row(run_report *report, const run_tally *tally, const run_entry *entry) {
    const run_outcome *outcome = entry->outcome;
    const char *name = golden_buffer_text(&outcome->name);
    const golden_total total = run_total_of(outcome);
    golden_buffer *details = &report->appendix;
    golden_buffer lines = {0};
    (void)tally;
    if (total != GOLDEN_TOTAL_PASSED && total != GOLDEN_TOTAL_FAILED)
        report->naside +=
            run_markdown_line(&report->aside, outcome, golden_outcome_name(outcome->status),
                              RUN_MARKDOWN_ASIDE_NBYTES);
    report->nalike += entry->like != NULL;
    if (total != GOLDEN_TOTAL_FAILED || entry->like)
        return;
    report->nheld += run_markdown_line(&report->held, outcome, NULL, RUN_MARKDOWN_TABLE_NBYTES);

    const size_t start = details->nbytes;
    golden_buffer_puts(details, "\n<details><summary>");
    tool_markdown_code(details, name);
    golden_buffer_puts(details, "</summary>\n\n");
    run_put_details(&lines, outcome, "");
    tool_markdown_block(details, &lines);
    golden_buffer_puts(details, "\n</details>\n");
    report->nappended += tool_markdown_fit(details, start, RUN_MARKDOWN_DETAILS_NBYTES);
}

static void run_markdown_group(golden_buffer *out, const tool_group_of_failures *group) {
    const golden_names *names = &group->names;
    size_t nshown = 0;
    golden_buffer_printf(out, "| %zu | ", names->count);
    tool_markdown_phrase(out, group->likeness.text);
    golden_buffer_puts(out, " |");
    for (const size_t start = out->nbytes;
         nshown < names->count && out->nbytes - start < RUN_MARKDOWN_NAMES_NBYTES; nshown++) {
        golden_buffer_putc(out, ' ');
        tool_markdown_code(out, names->items[nshown]);
    }
    if (nshown < names->count)
        golden_buffer_printf(out, " and %zu more", names->count - nshown);
    golden_buffer_puts(out, " |\n");
}

static void run_markdown_groups(golden_buffer *out, tool_groups *groups) {
    const size_t max_nbytes = out->nbytes + RUN_MARKDOWN_GROUPS_NBYTES;
    size_t nleft = 0;
    tool_groups_sort(groups);
    golden_buffer_puts(out, "\n| Failures | Changes, as in the first | Rows |\n|---|---|---|\n");
    for (size_t i = 0; i < groups->count; i++) {
        const size_t start = out->nbytes;
        if (*groups->items[i].likeness.signature)
            run_markdown_group(out, &groups->items[i]);
        nleft += !tool_markdown_fit(out, start, max_nbytes);
    }
    if (nleft > 0)
        golden_buffer_printf(out, "\nGroups that do not fit here: %zu.\n", nleft);
    golden_buffer_puts(out, "\nBelow, the first of each group stands for it.\n");
}

static void run_markdown_aside(golden_buffer *out, const run_report *report,
                               const run_tally *tally) {
    const size_t count =
        tally->nresults - tally->totals[GOLDEN_TOTAL_PASSED] - tally->totals[GOLDEN_TOTAL_FAILED];
    if (report->naside > 0)
        golden_buffer_printf(out, "\n| Row | Status | Reason |\n|---|---|---|\n%s",
                             golden_buffer_text(&report->aside));
    if (report->naside < count)
        golden_buffer_printf(out, "\nSkipped, expected and flaky rows that do not fit here: %zu.\n",
                             count - report->naside);
    out->failed |= report->aside.failed;
}

static void run_markdown_ending(golden_buffer *out, const run_tally *tally) {
    const size_t max_nbytes = out->nbytes + RUN_MARKDOWN_ENDING_NBYTES;
    golden_buffer lines = {0};
    size_t start = out->nbytes;
    if (tally->has_page && tally->nacceptable > 0) {
        golden_buffer command = {0};
        const golden_route portable = {.given = tally->request->route.portable};
        golden_put_accept_command(&command, "FOLDER", &portable, NULL);
        golden_put_printable(&lines, golden_buffer_text(&command));
        golden_buffer_puts(&lines, " NAME...\n");
        golden_buffer_free(&command);
        golden_buffer_puts(out, "\nOpen `index.html` in the results folder to review the changes, "
                                "and accept those that are right with:\n\n");
        tool_markdown_block(out, &lines);
        tool_markdown_fit(out, start, max_nbytes);
    }
    start = out->nbytes;
    if (tally->nslowest > 0) {
        golden_buffer_puts(out, "\nSlowest rows:\n\n");
        run_put_slowest(&lines, tally, "");
        tool_markdown_block(out, &lines);
        if (!tool_markdown_fit(out, start, max_nbytes))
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
        tool_markdown_code(out, tally->trouble->message);
        golden_buffer_putc(out, '\n');
    }
    const size_t nfailed = tally->totals[GOLDEN_TOTAL_FAILED] - report->nalike;
    if (report->nalike > 0)
        run_markdown_groups(out, tally->groups);
    if (report->nheld > 0)
        golden_buffer_printf(out, "\n| Row | Result |\n|---|---|\n%s",
                             golden_buffer_text(&report->held));
    if (report->nheld < nfailed)
        golden_buffer_printf(out, "\nFailures that do not fit here: %zu.\n",
                             nfailed - report->nheld);
    golden_buffer_puts(out, golden_buffer_text(&report->appendix));
    if (report->nappended < nfailed)
        golden_buffer_printf(out, "\nFailures whose details are only in the results folder: %zu.\n",
                             nfailed - report->nappended);
    out->failed |= report->held.failed || report->appendix.failed;
    run_markdown_aside(out, report, tally);
    run_markdown_ending(out, tally);
}

const run_format run_markdown_format = {NULL, run_markdown_row, run_markdown_end};
