/* What came of one row, which may take several tries and give many results. */
#ifndef RUN_EXAMINE_H
#define RUN_EXAMINE_H

#include "golden-run/outcome.h"

/* Zeroed, it is empty. */
typedef struct run_outcomes {
    run_outcome *items;
    size_t count;
    golden_buffer warning; /* about the row as a whole; may be empty */
} run_outcomes;

/* The work of the scheduler's `examine`. For a late turn, `outcomes` has the earlier findings.
 * Of the case, only the request and the manifest are needed. */
golden_status run_examine_row(run_outcomes *outcomes, run_case it, tool_turn *turn,
                              golden_error *error);
void run_outcomes_free(run_outcomes *outcomes);

#endif
