/* One run of a suite, from its first row to its exit status. */
#ifndef RUN_DRIVER_H
#define RUN_DRIVER_H

#include "golden-run/request.h"

/* Runs and reports the rows, and returns the exit status. After a signal it does not return. */
int run_suite(const run_request *request, const tool_manifest *manifest,
              const tool_selection *selection);

/* Ends the report of a run that could not start. It touches no file, and returns the status. */
int run_report_refusal(const run_request *request, const golden_error *error);

#endif
