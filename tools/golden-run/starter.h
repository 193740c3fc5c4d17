/* The manifest that --init writes. */
#ifndef RUN_STARTER_H
#define RUN_STARTER_H

#include "golden-run/request.h"

/* Refuses to replace or to hide a manifest. Prints what to do next. */
golden_status run_write_starter(const run_request *request, golden_error *error);

#endif
