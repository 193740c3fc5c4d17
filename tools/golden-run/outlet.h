/* Where a report goes: standard output, or the file of --junit or --events. */
#ifndef RUN_OUTLET_H
#define RUN_OUTLET_H

#include "golden-run/request.h"

/* A zeroed outlet is closed, and drops what it is given. */
typedef struct run_outlet {
    const char *path;
    int fd;
} run_outlet;

/* Opens those that the request names, emptying any file at once, so that an earlier run's report
 * is never taken for this one's. Refuses the suite's own files before it opens either. */
golden_status run_outlets_open(run_outlet *junit, run_outlet *events, const run_request *request,
                               const tool_manifest *manifest, golden_error *error);
run_outlet run_stdout_outlet(void);

/* Empties the buffer. After a failure the outlet is closed. */
golden_status run_outlet_write(run_outlet *outlet, golden_buffer *text, golden_error *error);
golden_status run_outlet_close(run_outlet *outlet, golden_error *error);

#endif
