/* One row of a comparison of folders: a pair compared, and its part of the report. */
#ifndef PNGDIFF_ROW_H
#define PNGDIFF_ROW_H

#include "pngdiff/listing.h"
#include "pngdiff/settings.h"

/* Far smaller than a result, so that many can wait for their turn to be printed. */
typedef struct pngdiff_row {
    bool done;
    int code; /* what this pair alone would exit with */
    bool recorded, drawable;
    char *paths[PNGDIFF_SIDES];
    golden_buffer text;            /* for stdout */
    golden_buffer warnings, error; /* for stderr; a NUL ends each warning */
} pngdiff_row;

/* Prints nothing, and may run on any thread. The row keeps no block of `allocator`. */
void pngdiff_row_compare(pngdiff_row *row, const pngdiff_item *item,
                         const pngdiff_settings *settings, const golden_allocator *allocator);

/* Prints the row's errors and warnings, appends its report to `out`, and frees it. */
void pngdiff_row_report(pngdiff_row *row, const pngdiff_item *item,
                        const pngdiff_settings *settings, golden_buffer *out);

#endif
