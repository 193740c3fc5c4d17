/* The scheduler's own account of a run, which holds whatever its caller does. */
#include "base/error.h"
#include "os/signals.h"
#include "suite/scheduler.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

enum {
    NROWS = 4
};

typedef struct ledger {
    unsigned examined[NROWS], finished[NROWS];
    size_t stop_at, fail_at; /* positions; NROWS for never */
} ledger;

static golden_status examine(void *context, tool_turn *turn, golden_error *error) {
    ledger *seen = context;
    const size_t position = turn->position;
    seen->examined[position] += turn->render->call.outcome == GOLDEN_OUTCOME_PASSED;
    if (position == seen->stop_at)
        tool_stop_request();
    return position == seen->fail_at ? GOLDEN_FAIL(error, GOLDEN_E_READ, "no luck") : GOLDEN_OK;
}

static golden_status finished(void *context, size_t position, golden_error *error) {
    (void)error;
    ((ledger *)context)->finished[position]++;
    return GOLDEN_OK;
}

static golden_error run_all(ledger *seen, unsigned jobs) {
    static const char text[] = "# expect: 4\n@kind functional\n@command true\na\nb\nc\nd @serial\n";
    const tool_plan plan = {.jobs = jobs,
                            .timings = "timings",
                            .context = seen,
                            .examine = examine,
                            .finished = finished};
    tool_manifest manifest;
    tool_selection selection = {0};
    tool_run *run = NULL;
    golden_error error = {0};
    test_scratch_enter();
    if (CHECK(!tool_manifest_parse(&manifest, "golden.conf", text, strlen(text), NULL, NULL) &&
              !tool_select(&manifest, &(tool_filter){0}, &selection, NULL) &&
              !tool_run_open(&run, &manifest, NULL))) {
        const golden_status status = tool_run_rows(run, &selection, &plan, &error);
        CHECK_EQ(status, error.status);
    }
    tool_run_close(run);
    tool_selection_free(&selection);
    tool_manifest_free(&manifest);
    return error;
}

static void each_row_is_examined_and_reported_once(void) {
    for (unsigned jobs = 1; jobs <= NROWS + 1; jobs++) {
        ledger seen = {.stop_at = NROWS, .fail_at = NROWS};
        test_context("%u jobs", jobs);
        CHECK_EQ(run_all(&seen, jobs).status, GOLDEN_OK);
        for (size_t i = 0; i < NROWS; i++)
            CHECK(seen.examined[i] == 1 && seen.finished[i] == 1);
    }
}

static void a_row_that_never_reports_fails_the_run(void) {
    ledger seen = {.stop_at = NROWS - 1, .fail_at = NROWS};
    const golden_error error = run_all(&seen, 2);
    CHECK_HAS(error.message, "row 'd' reported 0 times");
}

static void a_failed_examination_ends_the_run(void) {
    ledger seen = {.stop_at = NROWS, .fail_at = 1};
    const golden_error error = run_all(&seen, 1);
    CHECK_TEXT(error.message, "no luck");
    CHECK_EQ(seen.finished[1] + seen.examined[2] + seen.examined[3], 0);
}

int main(void) {
    RUN(each_row_is_examined_and_reported_once);
    RUN(a_row_that_never_reports_fails_the_run);
    RUN(a_failed_examination_ends_the_run);
    return test_finish();
}
