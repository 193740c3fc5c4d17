/* Keeping what golden-run writes away from what its suite reads. */
#ifndef RUN_INPUTS_H
#define RUN_INPUTS_H

#include "golden-run/request.h"

/* Fails if --junit, --events, --timings or the results folder would replace, remove or hide a file
 * of the suite. */
golden_status run_protect_inputs(const run_request *request, const tool_manifest *manifest,
                                 golden_error *error);

/* For a run that was refused: an earlier run's report must not be taken for this one's. Any other
 * file stays. The path may be null. */
void run_remove_old_report(const char *path);

#endif
