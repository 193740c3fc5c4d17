/* The rules that need all of a row's results: @retries and @xfail. */
#include "golden-run/examine.h"

#include "golden-run/replay.h"
#include "os/signals.h"

#include <string.h>

void run_outcomes_free(run_outcomes *outcomes) {
    for (size_t i = 0; i < outcomes->count; i++)
        run_outcome_free(&outcomes->items[i]);
    golden_release(NULL, outcomes->items);
    golden_buffer_free(&outcomes->warning);
    *outcomes = (run_outcomes){0};
}

/* Adds zeroed outcomes. False when memory runs out. */
static bool run_outcomes_grow(run_outcomes *outcomes, size_t nmore) {
    run_outcome *items = golden_allocate_zeroed(NULL, outcomes->count + nmore, sizeof *items);
    if (!items)
        return false;
    if (outcomes->count > 0)
        memcpy(items, outcomes->items, outcomes->count * sizeof *items);
    golden_release(NULL, outcomes->items);
    outcomes->items = items;
    outcomes->count += nmore;
    return true;
}

/* Drops the outcomes that are zeroed. */
static void run_outcomes_pack(run_outcomes *outcomes) {
    size_t nkept = 0;
    for (size_t i = 0; i < outcomes->count; i++)
        if (outcomes->items[i].name.nbytes > 0)
            outcomes->items[nkept++] = outcomes->items[i];
        else
            run_outcome_free(&outcomes->items[i]);
    outcomes->count = nkept;
}

static size_t run_count(const run_outcomes *outcomes, golden_total total) {
    size_t count = 0;
    for (size_t i = 0; i < outcomes->count; i++)
        count += run_total_of(&outcomes->items[i]) == total;
    return count;
}

/* ---- One try ---- */

/* Enough turns for any number of threads to end together. */
#define RUN_TURNS_MIN 256
#define RUN_STRIDE_MAX 64

typedef struct run_batch {
    const run_case *it;
    tool_result *results;
    run_outcome *outcomes;
    size_t count, stride; /* a thread takes `stride` results at a time */
    bool disposable;      /* no frame will be judged again */
} run_batch;

/* A check that was repeated with other options has one outcome: that of the first which fails. */
static golden_status run_judge_one(const run_batch *batch, size_t index, golden_error *error) {
    const tool_result *result = &batch->results[index];
    run_outcome *outcome = &batch->outcomes[index];
    if (index > 0 && result[-1].repeated)
        return GOLDEN_OK;
    golden_status status = run_judge(outcome, batch->it, result, error);
    while (status == GOLDEN_OK && result->repeated &&
           run_total_of(outcome) == GOLDEN_TOTAL_PASSED) {
        run_outcome_free(outcome);
        status = run_judge(outcome, batch->it, ++result, error);
    }
    return status;
}

/* A folder lets one thread at a time remove files, and they go fastest one after the other. So each
 * thread removes the frames that passed in its turn, while the others have comparing to do. */
static golden_status run_judge_some(void *context, size_t turn, golden_error *error) {
    const run_batch *batch = context;
    const size_t first = turn * batch->stride;
    const size_t end = GOLDEN_MIN(first + batch->stride, batch->count);
    golden_status status = GOLDEN_OK;
    for (size_t i = first; i < end && status == GOLDEN_OK; i++)
        status = i > first && tool_stopping() ? GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped")
                                              : run_judge_one(batch, i, error);
    for (size_t i = first; i < end && status == GOLDEN_OK && batch->disposable; i++) {
        tool_result *result = &batch->results[i];
        const bool judged = i == 0 || !result[-1].repeated;
        if (judged && result->path && run_total_of(&batch->outcomes[i]) == GOLDEN_TOTAL_PASSED)
            result->removed = golden_file_remove(result->path, NULL) == GOLDEN_OK;
    }
    return status;
}

/* Judges the render's results from `first`. From 0, they replace those that there were. */
static golden_status run_judge_all(run_outcomes *outcomes, const run_case *it, tool_turn *turn,
                                   size_t first, golden_error *error) {
    const size_t count = it->render->nresults - first;
    if (first == 0)
        run_outcomes_free(outcomes);
    if (!run_outcomes_grow(outcomes, count))
        return GOLDEN_FAIL_MEMORY(error);
    uint64_t nlogged = 0;
    run_case shared = *it;
    shared.nlogged = &nlogged;
    const tool_row *row = it->render->row;
    run_batch batch = {&shared,
                       it->render->results + first,
                       outcomes->items + outcomes->count - count,
                       count,
                       GOLDEN_MIN(1 + count / RUN_TURNS_MIN, RUN_STRIDE_MAX),
                       !row->retries && !row->xfail && tool_render_owns_frames(it->render)};
    const golden_status status = tool_turn_each(turn, (count + batch.stride - 1) / batch.stride,
                                                run_judge_some, &batch, error);
    run_outcomes_pack(outcomes);
    return status;
}

/* ---- Further tries ---- */

/* No try brings a missing golden about, and none may hide a fault of the suite. */
static bool run_is_worth_retrying(const run_outcomes *outcomes) {
    for (size_t i = 0; i < outcomes->count; i++) {
        const golden_outcome status = outcomes->items[i].status;
        if (status == GOLDEN_OUTCOME_MISSING_GOLDEN || status == GOLDEN_OUTCOME_TOUCHED_GOLDEN ||
            status == GOLDEN_OUTCOME_DUPLICATE_NAME || status == GOLDEN_OUTCOME_UNWANTED_SKIP)
            return false;
    }
    return run_count(outcomes, GOLDEN_TOTAL_FAILED) > 0;
}

/* Each failure of the try before takes the place of the pass of its name, or joins the passes. The
 * two lists are in one order, so each search starts where the last one ended. */
static golden_status run_mark_flaky(run_outcomes *outcomes, run_case it, tool_turn *turn,
                                    golden_error *error) {
    run_outcomes before = {0};
    const size_t npassed = outcomes->count;
    it.render = turn->previous;
    it.hindsight = RUN_FLAKY;
    golden_status status = run_judge_all(&before, &it, turn, 0, error);
    if (status == GOLDEN_OK && !run_outcomes_grow(outcomes, before.count))
        status = GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0, start = 0; i < before.count && status == GOLDEN_OK; i++) {
        run_outcome *flaky = &before.items[i];
        if (flaky->status != GOLDEN_OUTCOME_FLAKY)
            continue;
        size_t at = start;
        while (at < npassed && strcmp(golden_buffer_text(&outcomes->items[at].name),
                                      golden_buffer_text(&flaky->name)) != 0)
            at++;
        start = at < npassed ? at : start;
        run_outcome *place = &outcomes->items[at < npassed ? at : npassed + i];
        run_outcome_free(place);
        *place = *flaky;
        *flaky = (run_outcome){0};
    }
    run_outcomes_pack(outcomes);
    run_outcomes_free(&before);
    return status;
}

static golden_status run_retry(run_outcomes *outcomes, run_case *it, tool_turn *turn,
                               golden_error *error) {
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && it->ntries <= it->render->row->retries &&
           tool_turn_can_repeat(turn) && run_is_worth_retrying(outcomes)) {
        status = tool_turn_again(turn, error);
        /* A row that has failed cannot make that good by skipping. */
        if (status != GOLDEN_OK || turn->render->call.outcome == GOLDEN_OUTCOME_SKIPPED)
            return status;
        it->render = turn->render;
        it->ntries++;
        status = run_judge_all(outcomes, it, turn, 0, error);
    }
    if (status == GOLDEN_OK && it->ntries > 1 && run_count(outcomes, GOLDEN_TOTAL_FAILED) == 0)
        status = run_mark_flaky(outcomes, *it, turn, error);
    return status;
}

/* ---- The row ---- */

/* The manifest's names are warned of as it is read. Of a row's many, the first is enough. */
static void run_warn_of_names(run_outcomes *outcomes, const tool_row *row) {
    golden_warnings warnings = {0};
    for (size_t i = 0; i < outcomes->count && warnings.count == 0; i++) {
        const char *own = golden_buffer_text(&outcomes->items[i].name) + strlen(row->name);
        if (*own)
            golden_name_warn(own + 1, &warnings);
        for (size_t j = 0; j < warnings.count; j++)
            run_warn(&outcomes->items[i], warnings.text[j]);
    }
}

/* The output and the command are the row's, so a report gives them under its first failure alone.
 */
static golden_status run_add_row_details(run_outcomes *outcomes, const run_case *it,
                                         golden_error *error) {
    const tool_render *render = it->render;
    bool told = false, failed = false;
    run_warn_of_names(outcomes, render->row);
    golden_buffer_append(&outcomes->warning, render->warning.data, render->warning.nbytes);
    for (size_t i = 0; i < outcomes->count; i++) {
        run_outcome *outcome = &outcomes->items[i];
        const golden_total total = run_total_of(outcome);

        if (told) {
            golden_buffer_free(&outcome->output);
        } else if (total == GOLDEN_TOTAL_FAILED || total == GOLDEN_TOTAL_FLAKY) {
            golden_buffer command = {0};
            run_put_replay(&command, it->request, it->manifest, render->row);
            run_add_line(outcome, "command", &command);
            golden_buffer_free(&command);
            told = true;
        }
        failed |= outcome->details.failed || outcome->warnings.failed;
    }
    return failed || outcomes->warning.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_status run_examine_row(run_outcomes *outcomes, run_case it, tool_turn *turn,
                              golden_error *error) {
    const tool_row *row = turn->render->row;
    const tool_result *own = &turn->render->results[0];
    it.render = turn->render;
    it.ntries = 1;
    /* That another row was skipped does not undo a failure of this one, and its frame may be the
     * very one that the relation forbids. */
    if (turn->late && own->problem && own->outcome == GOLDEN_OUTCOME_SKIPPED &&
        outcomes->items[0].status != GOLDEN_OUTCOME_UNEXPECTED_PASS &&
        run_count(outcomes, GOLDEN_TOTAL_FAILED) + run_count(outcomes, GOLDEN_TOTAL_EXPECTED) > 0)
        it.veto = own->problem;
    golden_status status = run_judge_all(outcomes, &it, turn, turn->first, error);
    if (status == GOLDEN_OK)
        status = run_retry(outcomes, &it, turn, error);
    if (status == GOLDEN_OK && row->xfail &&
        run_count(outcomes, GOLDEN_TOTAL_PASSED) == outcomes->count) {
        it.hindsight = RUN_UNEXPECTED;
        status = run_judge_all(outcomes, &it, turn, 0, error);
    }
    /* The failure that was expected may yet come from a relation. */
    turn->failed = run_count(outcomes, GOLDEN_TOTAL_FAILED) > 0 &&
                   !(it.hindsight == RUN_UNEXPECTED && tool_row_has_relation(row));
    return status == GOLDEN_OK && turn->first == 0 ? run_add_row_details(outcomes, &it, error)
                                                   : status;
}
