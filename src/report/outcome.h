/* The statuses that a report can give a frame or a row: one table for every program and format. */
#ifndef GOLDEN_REPORT_OUTCOME_H
#define GOLDEN_REPORT_OUTCOME_H

#include "base/platform.h"

/* Whether an outcome fails a run. */
typedef enum golden_standing {
    GOLDEN_STANDING_FAIL,
    GOLDEN_STANDING_PASS,
    GOLDEN_STANDING_SKIP
} golden_standing;

/* The totals of a report, each with its standing, its key in JSON, its words in a line of totals,
 * its label in text, its directive in TAP, and the element that its case has in JUnit. */
#define GOLDEN_TOTAL_LIST(X)                                                                       \
    X(PASSED, PASS, "passed", "passed", "PASS", "", "")                                            \
    X(FAILED, FAIL, "failed", "failed", "FAIL", "", "failure")                                     \
    X(SKIPPED, SKIP, "skipped", "skipped", "SKIP", "SKIP", "skipped")                              \
    X(EXPECTED, PASS, "expected_failures", "expected to fail", "XFAIL", "TODO", "skipped")         \
    X(FLAKY, PASS, "flaky", "flaky", "FLAKY", "", "flakyFailure")

#define GOLDEN_TOTAL_ENUMERATOR(id, standing, key, words, label, tap, junit) GOLDEN_TOTAL_##id,
typedef enum golden_total {
    GOLDEN_TOTAL_LIST(GOLDEN_TOTAL_ENUMERATOR) GOLDEN_TOTAL_COUNT
} golden_total;

typedef struct golden_total_facts {
    golden_standing standing;
    char key[20], words[20], label[8], tap[8], junit[16];
} golden_total_facts;

const golden_total_facts *golden_total_facts_of(golden_total total);

/* Each outcome with its "status" in JSON and in a record, and the one total that counts it. The
 * first five are those of golden_verdict. */
#define GOLDEN_OUTCOME_LIST(X)                                                                     \
    X(ERROR, "error", FAILED)                                                                      \
    X(IDENTICAL, "identical", PASSED)                                                              \
    X(WITHIN_TOLERANCE, "within-tolerance", PASSED)                                                \
    X(DIFFERENT, "different", FAILED)                                                              \
    X(SIZE_MISMATCH, "size-mismatch", FAILED)                                                      \
    X(MISSING_GOLDEN, "missing-golden", FAILED)                                                    \
    X(MISSING_ACTUAL, "missing-actual", FAILED)                                                    \
    X(STALE_VARIANT, "stale-variant", FAILED)                                                      \
    X(PASSED, "passed", PASSED)                                                                    \
    X(NOT_STARTED, "not-started", FAILED)                                                          \
    X(EXITED, "exited", FAILED)                                                                    \
    X(SIGNALLED, "signalled", FAILED)                                                              \
    X(TIMEOUT, "timeout", FAILED)                                                                  \
    X(TOUCHED_GOLDEN, "touched-golden", FAILED)                                                    \
    X(SKIPPED, "skipped", SKIPPED)                                                                 \
    X(EXPECTED_FAILURE, "expected-failure", EXPECTED)                                              \
    X(UNEXPECTED_PASS, "unexpected-pass", FAILED)                                                  \
    X(FLAKY, "flaky", FLAKY)                                                                       \
    X(UNWANTED_SKIP, "unwanted-skip", FAILED)                                                      \
    X(SETUP_FAILED, "setup-failed", FAILED)                                                        \
    X(SERVICE_FAILED, "service-failed", FAILED)                                                    \
    X(VERIFY_FAILED, "verify-failed", FAILED)                                                      \
    X(RELATION_FAILED, "relation-failed", FAILED)                                                  \
    X(DUPLICATE_NAME, "duplicate-name", FAILED)

#define GOLDEN_OUTCOME_ENUMERATOR(id, name, total) GOLDEN_OUTCOME_##id,
typedef enum golden_outcome {
    GOLDEN_OUTCOME_LIST(GOLDEN_OUTCOME_ENUMERATOR) GOLDEN_OUTCOME_COUNT
} golden_outcome;

const char *golden_outcome_name(golden_outcome outcome);
golden_total golden_outcome_total(golden_outcome outcome);
golden_standing golden_outcome_standing(golden_outcome outcome);
/* A name from a later version is GOLDEN_OUTCOME_ERROR. */
golden_outcome golden_outcome_named(const char *name);

#endif
