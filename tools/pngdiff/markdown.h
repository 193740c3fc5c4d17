/* The report as Markdown, for a pull request or the summary of a CI job. */
#ifndef PNGDIFF_MARKDOWN_H
#define PNGDIFF_MARKDOWN_H

#include "pngdiff/row.h"

/* Zeroed, it is empty. */
typedef struct pngdiff_markdown {
    tool_groups groups;
    golden_buffer firsts; /* what is told of the first failure of each group */
    golden_buffer passes; /* lines of a table */
    size_t npasses, npasses_shown;
} pngdiff_markdown;

/* Takes what it needs from the row. Rows come in strcmp order of their paths, which must last. */
void pngdiff_markdown_add(pngdiff_markdown *markdown, const char *path, pngdiff_row *row);

/* Appends the whole report, and frees the struct and `steps`, which are lines to end it with.
 * `trouble` is null unless the run as a whole went wrong. */
void pngdiff_markdown_end(pngdiff_markdown *markdown, size_t npassed, const golden_error *trouble,
                          golden_buffer *steps, golden_buffer *out);

#endif
