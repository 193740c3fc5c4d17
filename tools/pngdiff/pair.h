/* One pair's trial, as every mode sets it up, files it and shows it. */
#ifndef PNGDIFF_PAIR_H
#define PNGDIFF_PAIR_H

#include "check/check.h"
#include "pngdiff/settings.h"

/* Sets what the flags decide; the caller adds the two sides. `allocator` may be null. */
void pngdiff_trial_init(golden_trial *trial, const pngdiff_settings *settings,
                        const golden_allocator *allocator);

/* Makes the verdict an error. If it is one already, the first cause stands and this one becomes a
 * warning. */
void pngdiff_trial_fail(golden_trial *trial, const golden_error *error);

/* Writes a failure to the results folder, or clears a pass from it. `path` is the golden's,
 * relative to the folder of goldens. False, with the verdict an error, if that fails. */
bool pngdiff_trial_record(golden_trial *trial, const pngdiff_settings *settings, const char *path,
                          golden_filing filing);

/* Refuses an input that is one of the images of the results folder `out`, which a run may replace
 * or remove. Either may be null. */
golden_status pngdiff_keep_apart(const char *input, const char *out, golden_error *error);

golden_report pngdiff_trial_report(const golden_trial *trial, const pngdiff_settings *settings);

/* Appends the pictures of --show. A failure to draw is a warning on stderr. */
void pngdiff_put_pictures(golden_buffer *out, golden_input expected, golden_input actual,
                          const golden_options *options);

/* How much of a relative path is its name in a results folder. */
size_t pngdiff_name_length(const char *path);

/* Whether golden-update could find the file from that name, which takes a final ".png". */
bool pngdiff_names_a_golden(const char *path);

/* Warns if another system could not hold that name, or golden-update would refuse it. */
void pngdiff_warn_of_name(const char *path, golden_warnings *warnings);

/* "/", or "" if the folder ends in a separator. */
const char *pngdiff_separator_after(const char *folder);

/* A new string, or null when memory runs out. */
char *pngdiff_join(const char *folder, const char *relative);

/* Appends the line that says where the review page is. */
void pngdiff_put_page_path(golden_buffer *text, const char *out);

#endif
