/* What came of one result: its verdict, its files in the results folder, and its part of a report.
 */
#ifndef RUN_OUTCOME_H
#define RUN_OUTCOME_H

#include "common/groups.h"
#include "golden-run/request.h"
#include "suite/scheduler.h"

/* A zeroed outcome is no pass. Nothing in it depends on the time or on the run's folder. */
typedef struct run_outcome {
    golden_outcome status;
    golden_record_kind kind;
    bool recorded;               /* it has a record in the results folder */
    bool has[GOLDEN_PART_COUNT]; /* and these files beside it */
    bool acceptable;             /* its output could become the golden */
    golden_buffer name;
    /* Printable UTF-8: one line without its newline, and whole lines that are not indented. */
    golden_buffer summary, details;
    golden_buffer output;    /* the tail of a failing command's output, in the same form */
    golden_buffer json;      /* the members of its object; empty unless a report needs them */
    golden_buffer warnings;  /* each with a NUL after it */
    golden_buffer trouble;   /* why the results folder could not be written; else empty */
    golden_buffer picture;   /* what --show draws */
    tool_likeness *likeness; /* its changes; may be null */
} run_outcome;

/* What a try of a row turned out to be, once all of its results were known. */
typedef enum run_hindsight {
    RUN_AS_IT_IS,
    RUN_FLAKY,     /* a later try passed, so its failures are only evidence */
    RUN_UNEXPECTED /* nothing failed, and something was expected to */
} run_hindsight;

typedef struct run_case {
    const run_request *request;
    const tool_manifest *manifest;
    const tool_render *render;
    run_hindsight hindsight;
    const char *veto; /* why no frame may be accepted, whatever its verdict; or null */
    unsigned ntries;
    uint64_t *nlogged; /* bytes of the log that its results have kept; under the global lock */
} run_case;

/* Compares, and writes or clears the result's files. It prints nothing, so any thread may call it.
 * It fails only when memory runs out. */
golden_status run_judge(run_outcome *outcome, const run_case *it, const tool_result *given,
                        golden_error *error);
/* Removes the files of an earlier failure, if this is a pass or a skip. run_judge leaves this to
 * the caller for a row with a relation, which may yet fail or never be finished. */
void run_clear_evidence(run_outcome *outcome, const char *folder, const golden_claim *claim);
/* Leaves it zeroed. */
void run_outcome_free(run_outcome *outcome);

golden_total run_total_of(const run_outcome *outcome);
void run_warn(run_outcome *outcome, const char *text);
/* Adds a line of the details. */
void run_add_line(run_outcome *outcome, const char *label, const golden_buffer *text);
/* Appends the path of one of its files in the results folder. */
void run_put_part_path(golden_buffer *out, const run_request *request, const run_outcome *outcome,
                       golden_part part);

/* ---- outcome_json.c ---- */

void run_put_outcome_json(run_outcome *outcome, const run_case *it, const tool_result *result,
                          const golden_trial *trial);

#endif
