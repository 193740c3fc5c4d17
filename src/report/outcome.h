/* The statuses that a report can give a frame or a row: one table for every program and format. */
#ifndef GOLDEN_REPORT_OUTCOME_H
#define GOLDEN_REPORT_OUTCOME_H

#include "base/platform.h"

/* How a report counts an outcome. */
typedef enum golden_standing {
    GOLDEN_STANDING_FAIL,
    GOLDEN_STANDING_PASS,
    GOLDEN_STANDING_SKIP
} golden_standing;

/* Each with its "status" in JSON and in a record. The first five are those of golden_verdict. */
#define GOLDEN_OUTCOME_LIST(X)                                                                     \
    X(ERROR, "error", GOLDEN_STANDING_FAIL)                                                        \
    X(IDENTICAL, "identical", GOLDEN_STANDING_PASS)                                                \
    X(WITHIN_TOLERANCE, "within-tolerance", GOLDEN_STANDING_PASS)                                  \
    X(DIFFERENT, "different", GOLDEN_STANDING_FAIL)                                                \
    X(SIZE_MISMATCH, "size-mismatch", GOLDEN_STANDING_FAIL)                                        \
    X(MISSING_GOLDEN, "missing-golden", GOLDEN_STANDING_FAIL)                                      \
    X(MISSING_ACTUAL, "missing-actual", GOLDEN_STANDING_FAIL)                                      \
    X(STALE_VARIANT, "stale-variant", GOLDEN_STANDING_FAIL)                                        \
    X(PASSED, "passed", GOLDEN_STANDING_PASS)                                                      \
    X(NOT_STARTED, "not-started", GOLDEN_STANDING_FAIL)                                            \
    X(EXITED, "exited", GOLDEN_STANDING_FAIL)                                                      \
    X(SIGNALLED, "signalled", GOLDEN_STANDING_FAIL)                                                \
    X(TIMEOUT, "timeout", GOLDEN_STANDING_FAIL)                                                    \
    X(TOUCHED_GOLDEN, "touched-golden", GOLDEN_STANDING_FAIL)                                      \
    X(SKIPPED, "skipped", GOLDEN_STANDING_SKIP)                                                    \
    X(EXPECTED_FAILURE, "expected-failure", GOLDEN_STANDING_PASS)                                  \
    X(UNEXPECTED_PASS, "unexpected-pass", GOLDEN_STANDING_FAIL)                                    \
    X(FLAKY, "flaky", GOLDEN_STANDING_PASS)

#define GOLDEN_OUTCOME_ENUMERATOR(id, name, standing) GOLDEN_OUTCOME_##id,
typedef enum golden_outcome {
    GOLDEN_OUTCOME_LIST(GOLDEN_OUTCOME_ENUMERATOR) GOLDEN_OUTCOME_COUNT
} golden_outcome;

const char *golden_outcome_name(golden_outcome outcome);
golden_standing golden_outcome_standing(golden_outcome outcome);
/* A name from a later version is GOLDEN_OUTCOME_ERROR. */
golden_outcome golden_outcome_named(const char *name);

#endif
