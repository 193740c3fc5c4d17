/* One pair's trial, as every mode sets it up, files it and shows it. */
#ifndef PNGDIFF_PAIR_H
#define PNGDIFF_PAIR_H

#include "check/check.h"
#include "pngdiff/settings.h"

/* Sets what the flags decide; the caller adds the two sides. `allocator`, which may be null, serves
 * only a trial that gathers nothing. */
void pngdiff_trial_init(golden_trial *trial, const pngdiff_settings *settings,
                        const golden_allocator *allocator);

/* Makes the verdict an error. If it is one already, the first cause stands and this one becomes a
 * warning. */
void pngdiff_trial_fail(golden_trial *trial, const golden_error *error);

/* Writes a failure to the results folder, or clears a pass from it. `path` is the golden's,
 * relative to the folder of goldens. False, with the verdict an error, if that fails. */
bool pngdiff_trial_record(golden_trial *trial, const pngdiff_settings *settings, const char *path,
                          const golden_filing *filing);

golden_report pngdiff_trial_report(const golden_trial *trial, const pngdiff_settings *settings);

/* Appends the pictures of --show. A failure to draw is a warning on stderr. */
void pngdiff_put_pictures(golden_buffer *out, golden_input expected, golden_input actual,
                          const golden_options *options);

/* ".png" in any letter case. */
bool pngdiff_has_png_suffix(const char *path, size_t length);

/* How much of a relative path is its name in a results folder. */
size_t pngdiff_name_length(const char *path);

/* Appends the line that says where the review page is. */
void pngdiff_put_page_path(golden_buffer *text, const char *out);

#endif
