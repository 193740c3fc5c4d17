/* What the command line asks of golden-run. */
#ifndef RUN_REQUEST_H
#define RUN_REQUEST_H

#include "check/check.h"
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
    tool_words manifests; /* none to look for one */
    const char *manifest; /* the first of them, or null */
    tool_manifest_defaults defaults;
    tool_filter filter;
    unsigned jobs;
    size_t nslowest;
    run_format_kind format;
    bool format_given, show, failed, fail_fast, no_skips;
    const char *variant; /* from the flag or the environment; may be null */
    const char *out;
    bool out_given; /* so that failing to write there is trouble, and not just a warning */
    const char *junit, *events, *timings; /* each may be null */
    golden_route route; /* of the command that accepts; set by run_request_route */
    unsigned given;     /* a bit for each option */
    golden_buffer excludes, manifest_list;
} run_request;

/* Returns TOOL_CONTINUE or the code to exit with. Free the request either way. */
int run_request_parse(run_request *request, int argc, char **argv);
void run_request_free(run_request *request);

/* Whether the value of --junit or --events, which may be null, means standard output. */
bool run_names_stdout(const char *path);

/* Once the suite is read: finds the flags that make golden-update write its goldens. */
void run_request_route(run_request *request, const tool_manifest *manifest);

/* Appends the path of a name in the results folder. */
void run_put_result_path(golden_buffer *out, const run_request *request, const char *name);

#endif
