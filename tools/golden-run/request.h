/* What the command line asks of golden-run. */
#ifndef RUN_REQUEST_H
#define RUN_REQUEST_H

#include "suite/select.h"

typedef enum run_mode {
    RUN_ROWS,
    RUN_LIST,
    RUN_PREFLIGHT,
    RUN_INIT
} run_mode;

typedef enum run_format_kind {
    RUN_TEXT,
    RUN_COMPACT,
    RUN_MARKDOWN,
    RUN_TAP,
    RUN_JSON,
    RUN_NO_FORMAT /* JUnit or the events have standard output */
} run_format_kind;

typedef struct run_request {
    run_mode mode;
    const char *manifest; /* null to look for one */
    tool_manifest_defaults defaults;
    tool_filter filter;
    unsigned jobs;
    size_t nslowest;
    run_format_kind format;
    bool format_given, show;
    const char *out;
    bool out_given; /* so that failing to write there is trouble, and not just a warning */
    const char *junit, *events, *timings; /* each may be null */
    golden_buffer excludes;
} run_request;

/* Returns TOOL_CONTINUE or the code to exit with. Free the request either way. */
int run_request_parse(run_request *request, int argc, char **argv);
void run_request_free(run_request *request);

/* Whether the value of --junit or --events, which may be null, means standard output. */
bool run_names_stdout(const char *path);

/* Appends golden-update with the flags that make it read the same suite. If `portable`, those that
 * hold an absolute path are left out. */
void run_put_update_command(golden_buffer *out, const run_request *request, bool portable);

#endif
