/* The formats of a report. Each is told of the results in manifest order, and escapes what it is
 * given as it writes it. */
#ifndef RUN_REPORT_H
#define RUN_REPORT_H

#include "golden-run/outcome.h"

/* How the files of --junit and --events start. */
#define RUN_JUNIT_OPENING                                                                          \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"golden-run\""
#define RUN_EVENTS_OPENING "{\"event\": \"run-start\""

typedef struct run_timing {
    const tool_row *row;
    uint64_t microseconds;
} run_timing;

/* The run as far as it has been reported. */
typedef struct run_tally {
    const run_request *request;
    const char *manifest;
    size_t nrows;     /* that were selected */
    bool open_ended;  /* some give many results, so the number of those is not known yet */
    size_t nfinished; /* of the rows */
    size_t nresults, totals[GOLDEN_TOTAL_COUNT], nacceptable;
    tool_groups *groups; /* of the failures */
    /* These are set at the end. */
    const golden_error *trouble; /* null unless the exit status is 2 */
    bool has_page;
    const run_timing *slowest;
    size_t nslowest;
    uint64_t microseconds;
} run_tally;

typedef struct run_entry {
    run_timing timing; /* its row, and its share of the row's time */
    const run_outcome *outcome;
    const char *like; /* an earlier failure that has the same changes, or null */
} run_entry;

/* A zeroed report is empty. */
typedef struct run_report {
    golden_buffer out; /* ready to be written; the caller empties it */
    /* For a format that starts with its totals: what follows them, and the rows that it has. */
    golden_buffer held, appendix, aside;
    size_t nheld, nappended, naside, nalike;
} run_report;

/* Any of these may be null. The tally that `row` gets does not count that result yet. After
 * trouble, `end` may come early, and `begin` may have had no rows to announce. */
typedef struct run_format {
    void (*begin)(run_report *report, const run_tally *tally);
    void (*row)(run_report *report, const run_tally *tally, const run_entry *entry);
    void (*end)(run_report *report, const run_tally *tally);
} run_format;

extern const run_format run_text_format, run_compact_format, run_markdown_format, run_tap_format,
    run_json_format, run_junit_format;

/* One line of JSON each. */
void run_put_run_start(golden_buffer *out, const run_tally *tally);
void run_put_row_start(golden_buffer *out, const tool_row *row);
void run_put_row_end(golden_buffer *out, const run_entry *entry);
void run_put_run_end(golden_buffer *out, const run_tally *tally);

/* The selection, for --list with --format json. */
void run_put_json_list(golden_buffer *out, const tool_selection *selection);

/* ---- Pieces that the formats share ---- */

/* The exit status that the tally stands for. */
int run_exit_code(const run_tally *tally);
/* "1.234". */
void run_put_seconds(golden_buffer *out, uint64_t microseconds);
/* "3 passed, 1 failed", and each further total that is not 0. */
void run_put_totals(golden_buffer *out, const run_tally *tally);
/* An outcome's details and output, each line after `indent`. */
void run_put_details(golden_buffer *out, const run_outcome *outcome, const char *indent);
/* A line for each of the slowest rows, after `indent`. */
void run_put_slowest(golden_buffer *out, const run_tally *tally, const char *indent);

void run_report_free(run_report *report);

#endif
