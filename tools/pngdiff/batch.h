/* Comparing all the pairs of a listing, and reporting them. */
#ifndef PNGDIFF_BATCH_H
#define PNGDIFF_BATCH_H

#include "pngdiff/listing.h"
#include "pngdiff/settings.h"

/* Prints the whole report, brings the results folder up to date, and returns the exit code.
 * `trouble` is null, or why there is no listing, which is then all that is reported. */
int pngdiff_batch_run(pngdiff_settings *settings, pngdiff_listing *listing,
                      const golden_error *trouble);

#endif
