/* What came of one row: its verdict, its files in the results folder, and its part of a report. */
#ifndef RUN_OUTCOME_H
#define RUN_OUTCOME_H

#include "golden-run/request.h"
#include "suite/scheduler.h"

/* A zeroed outcome is no pass. Nothing in it depends on the time or on the run's folder. */
typedef struct run_outcome {
    bool pass;
    bool recorded;      /* it has files in the results folder */
    bool acceptable;    /* its output could become the golden */
    const char *status; /* the word of the JSON report; a constant */
    /* Printable UTF-8: one line without its newline, and whole lines that are not indented. */
    golden_buffer summary, details;
    golden_buffer output;   /* the tail of a failing command's output, in the same form */
    golden_buffer json;     /* the members of the row's object; empty unless a report needs them */
    golden_buffer warnings; /* each with a NUL after it */
    golden_buffer trouble;  /* why the results folder could not be written; else empty */
} run_outcome;

/* Compares, and writes or clears the row's results. It prints nothing, so any thread may call it.
 * It fails only when memory runs out. */
golden_status run_judge(run_outcome *outcome, const run_request *request, const tool_row *row,
                        const tool_render *render, golden_error *error);
void run_outcome_free(run_outcome *outcome);

/* Appends the path of a file in the results folder: FOLDER/NAME and the suffix. */
void run_put_result_path(golden_buffer *out, const run_request *request, const char *name,
                         const char *suffix);

#endif
