/* What follows the comparison of one pair, in every mode: its explanation, its place in the results
 * folder, and its report. */
#ifndef PNGDIFF_PAIR_H
#define PNGDIFF_PAIR_H

#include "check/check.h"
#include "pngdiff/settings.h"

/* Start it with pngdiff_pair_init, and have a comparison fill `result`. It spans pages that a plain
 * run never touches, so it is not zeroed. */
typedef struct pngdiff_pair {
    const pngdiff_settings *settings;
    const golden_options *options;
    golden_input expected, actual;
    golden_result result;
    const golden_explanation *explanation; /* set by pngdiff_pair_explain; may be null */
    golden_explanation explanation_space;
} pngdiff_pair;

void pngdiff_pair_init(pngdiff_pair *pair, const pngdiff_settings *settings, golden_input expected,
                       golden_input actual);

/* Fills `result`. `allocator` may be null. */
void pngdiff_pair_compare(pngdiff_pair *pair, const golden_allocator *allocator);

/* Makes the verdict an error. If it is one already, the first cause stands and this one becomes a
 * warning. */
void pngdiff_pair_fail(pngdiff_pair *pair, const golden_error *error);

/* Explains, if the settings call for it. An explanation never changes the verdict, so one that
 * cannot be had is a warning. */
void pngdiff_pair_explain(pngdiff_pair *pair);

/* Writes a failure to the results folder, or clears a pass from it. `path` is the golden's,
 * relative to the folder of goldens. False, with the verdict an error, if that fails. */
bool pngdiff_pair_record(pngdiff_pair *pair, const char *path);

/* The caller adds the paths and the indent. */
golden_report pngdiff_pair_report(const pngdiff_pair *pair);

/* Appends the pictures of --show. A failure to draw is a warning on stderr. */
void pngdiff_put_pictures(golden_buffer *out, golden_input expected, golden_input actual,
                          const golden_options *options);

int pngdiff_exit_code(const golden_result *result);

/* ".png" in any letter case. */
bool pngdiff_has_png_suffix(const char *path, size_t length);

/* How much of a relative path is its name in a results folder. */
size_t pngdiff_name_length(const char *path);

/* Brings the review page of --out up to date. `goldens` may be null. */
golden_status pngdiff_write_page(const char *out, const char *goldens, golden_error *error);

/* Appends the line that says where the review page is. */
void pngdiff_put_page_path(golden_buffer *text, const char *out);

#endif
