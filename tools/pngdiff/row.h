/* One row of a report on many files: a pair compared, and the text that tells of it. */
#ifndef PNGDIFF_ROW_H
#define PNGDIFF_ROW_H

#include "common/groups.h"
#include "pngdiff/listing.h"
#include "pngdiff/settings.h"

/* Far smaller than a trial, so that many can wait for their turn to be printed. */
typedef struct pngdiff_row {
    bool done;
    int code; /* what this pair alone would exit with */
    bool recorded, acceptable, drawable;
    golden_buffer summary;         /* one line with no newline; empty if the row is not listed */
    golden_buffer details;         /* whole lines, or in JSON the row's object */
    tool_likeness *likeness;       /* of a failure that is listed */
    golden_buffer variant;         /* the path of the variant that was compared, if one was */
    golden_buffer warnings, error; /* for stderr; a NUL ends each warning */
} pngdiff_row;

/* Prints nothing, and may run on any thread. The row keeps no block of `allocator`. */
void pngdiff_row_compare(pngdiff_row *row, const pngdiff_item *item,
                         const pngdiff_settings *settings, const golden_allocator *allocator);

/* Fills the code, and for text or Markdown the summary, the details and the likeness. */
void pngdiff_row_describe(pngdiff_row *row, const pngdiff_item *item, const golden_trial *trial,
                          const pngdiff_settings *settings);

void pngdiff_row_print_trouble(const pngdiff_row *row);

/* Whether memory ran out while its text was written. */
bool pngdiff_row_is_cut_short(const pngdiff_row *row);

void pngdiff_row_free(pngdiff_row *row);

/* Appends the pictures of --show. `variant` is empty, or stands in for the expected side. */
void pngdiff_put_item_pictures(golden_buffer *out, const pngdiff_item *item, const char *variant,
                               const pngdiff_settings *settings);

#endif
