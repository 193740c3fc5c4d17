/* The report as Markdown: the totals, a table with a line for each group of alike failures, the
 * passes that are worth a mention, and each group's details, folded. */
#include "pngdiff/markdown.h"

#include "common/output.h"
#include "markup/markup.h"

#include <stdlib.h>
#include <string.h>

/* With the heading and the ending, the three parts stay under the 65,536 characters that GitHub
 * takes in a comment. */
enum {
    PNGDIFF_TABLE_NBYTES = 20000,
    PNGDIFF_PASSES_NBYTES = 8000,
    PNGDIFF_DETAILS_NBYTES = 24000,
    PNGDIFF_NAMES_IN_TABLE = 3,
    PNGDIFF_NAMES_IN_DETAILS = 100
};

typedef struct pngdiff_first {
    const char *path;
    golden_buffer summary, details;
} pngdiff_first;

static void pngdiff_markdown_add_pass(pngdiff_markdown *markdown, const char *path,
                                      const pngdiff_row *row) {
    golden_buffer *out = &markdown->passes;
    const size_t start = out->nbytes;
    golden_buffer_puts(out, "| ");
    tool_markdown_code(out, path);
    golden_buffer_puts(out, " | ");
    tool_markdown_phrase(out, golden_buffer_text(&row->summary));
    golden_buffer_puts(out, " |\n");
    markdown->npasses++;
    markdown->npasses_shown += tool_markdown_fit(out, start, PNGDIFF_PASSES_NBYTES);
}

void pngdiff_markdown_add(pngdiff_markdown *markdown, const char *path, pngdiff_row *row) {
    const pngdiff_first first = {path, row->summary, row->details};
    if (row->code == TOOL_EXIT_PASS) {
        pngdiff_markdown_add_pass(markdown, path, row);
    } else if (!tool_groups_add(&markdown->groups, path, row->likeness)) {
        golden_buffer_append(&markdown->firsts, &first, sizeof first);
        if (!markdown->firsts.failed)
            row->summary = row->details = (golden_buffer){0};
    }
}

static int pngdiff_first_order(const void *path, const void *first) {
    return strcmp(path, ((const pngdiff_first *)first)->path);
}

static void pngdiff_put_names(golden_buffer *out, const golden_names *names, size_t most) {
    for (size_t i = 0; i < GOLDEN_MIN(names->count, most); i++) {
        golden_buffer_puts(out, i ? ", " : "");
        tool_markdown_code(out, names->items[i]);
    }
    if (names->count > most)
        golden_buffer_printf(out, " and %s more", golden_grouped(names->count - most).text);
}

static bool pngdiff_put_table_line(golden_buffer *out, const tool_group_of_failures *group,
                                   const pngdiff_first *first) {
    const size_t start = out->nbytes;
    golden_buffer_printf(out, "| %s | ", golden_grouped(group->names.count).text);
    pngdiff_put_names(out, &group->names, PNGDIFF_NAMES_IN_TABLE);
    golden_buffer_puts(out, group->names.count > 1 ? " | As in the first: " : " | ");
    if (*group->likeness.text) {
        tool_markdown_phrase(out, group->likeness.text);
        golden_buffer_puts(out, "<br>");
    }
    tool_markdown_phrase(out, golden_buffer_text(&first->summary));
    golden_buffer_puts(out, " |\n");
    return tool_markdown_fit(out, start, PNGDIFF_TABLE_NBYTES);
}

static bool pngdiff_put_folded(golden_buffer *out, const golden_names *names,
                               pngdiff_first *first) {
    const size_t start = out->nbytes;
    if (first->details.nbytes == 0)
        return true;
    golden_buffer_puts(out, "\n<details><summary>");
    pngdiff_put_names(out, names, 1);
    golden_buffer_puts(out, "</summary>\n\n");
    tool_markdown_block(out, &first->details);
    if (names->count > 1) {
        golden_buffer_puts(out, "\nThe same changes are in ");
        pngdiff_put_names(out, names, PNGDIFF_NAMES_IN_DETAILS);
        golden_buffer_puts(out, ".\n");
    }
    golden_buffer_puts(out, "\n</details>\n");
    return tool_markdown_fit(out, start, PNGDIFF_DETAILS_NBYTES);
}

static void pngdiff_put_part(golden_buffer *out, const char *head, golden_buffer *part,
                             const char *what, size_t nleft) {
    if (part->nbytes)
        golden_buffer_printf(out, "%s%s", head, golden_buffer_text(part));
    if (nleft)
        golden_buffer_printf(out, "\n%s that do not fit here: %s.\n", what,
                             golden_grouped(nleft).text);
    out->failed |= part->failed;
    golden_buffer_free(part);
}

void pngdiff_markdown_end(pngdiff_markdown *markdown, size_t npassed, const golden_error *trouble,
                          golden_buffer *steps, golden_buffer *out) {
    tool_groups *groups = &markdown->groups;
    pngdiff_first *firsts = (pngdiff_first *)(void *)markdown->firsts.data;
    const size_t nfirsts = markdown->firsts.nbytes / sizeof *firsts;
    golden_buffer table = {0}, details = {0};
    size_t nunlisted = 0, nunfolded = 0;
    out->failed |= groups->failed || markdown->firsts.failed;
    tool_groups_sort(groups);
    for (size_t i = 0; i < groups->count && !out->failed; i++) {
        const golden_names *names = &groups->items[i].names;
        pngdiff_first *first =
            bsearch(names->items[0], firsts, nfirsts, sizeof *firsts, pngdiff_first_order);
        nunlisted += pngdiff_put_table_line(&table, &groups->items[i], first) ? 0 : names->count;
        nunfolded += !pngdiff_put_folded(&details, names, first);
    }

    golden_buffer_printf(out, "### pngdiff%s: %zu passed, %zu failed\n",
                         trouble ? " did not finish" : "", npassed, groups->nfailures);
    if (trouble) {
        golden_buffer_putc(out, '\n');
        tool_markdown_code(out, trouble->message);
        golden_buffer_putc(out, '\n');
    } else if (npassed + groups->nfailures == 0) {
        golden_buffer_puts(out, "\nNo picture has changed.\n");
    }
    pngdiff_put_part(out, "\n| Count | Files | Change |\n|--:|---|---|\n", &table, "Failures",
                     nunlisted);
    pngdiff_put_part(out, "\n| Passed | Result |\n|---|---|\n", &markdown->passes, "Passes",
                     markdown->npasses - markdown->npasses_shown);
    pngdiff_put_part(out, "", &details, "Details", nunfolded);
    if (steps->nbytes) {
        golden_buffer_putc(out, '\n');
        tool_markdown_block(out, steps);
    }

    for (size_t i = 0; i < nfirsts; i++) {
        golden_buffer_free(&firsts[i].summary);
        golden_buffer_free(&firsts[i].details);
    }
    golden_buffer_free(&markdown->firsts);
    golden_buffer_free(steps);
    tool_groups_free(groups);
}
