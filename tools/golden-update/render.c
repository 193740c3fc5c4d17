/* Frames from the manifest. A row whose frames pass their goldens runs once. One that would change
 * a golden runs again, and a frame is kept only if the two runs agree on it. */
#include "golden-update/update.h"

#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "suite/advice.h"
#include "suite/renames.h"

#include <string.h>

/* What came of one row. The job that runs it writes this. */
typedef struct update_row {
    size_t change;             /* the row's own, in the list that the update began with */
    const tool_render *render; /* the last, which the run keeps */
    char **unsteady;           /* by result, or null: why it does not match the render before */
    size_t nunsteady;
    bool second;   /* a render before this one had frames */
    bool broken;   /* a render had frames, whose names were lost when the next one failed */
    char *varying; /* a name that one render gave and the next did not, or null */
    bool
        unchecked; /* it would change its golden, and the row that it is held against was skipped */
} update_row;

typedef struct update_rendering {
    update_job *job;
    update_row *rows; /* by position */
    size_t nrows, ndone, nfailed;
} update_rendering;

static void update_row_free(update_row *row) {
    for (size_t i = 0; i < row->nunsteady; i++)
        golden_release(NULL, row->unsteady[i]);
    golden_release(NULL, (void *)row->unsteady);
    golden_release(NULL, row->varying);
    *row = (update_row){.change = row->change};
}

/* ---- On the row's thread ---- */

static bool update_is_sound(const tool_render *render) {
    return render && render->call.outcome == GOLDEN_OUTCOME_PASSED;
}

typedef struct update_precheck {
    const update_job *job;
    const tool_render *render;
    bool *changed; /* by result */
} update_precheck;

static golden_status update_precheck_one(void *context, size_t index, golden_error *error) {
    const update_precheck *precheck = context;
    const tool_result *result = &precheck->render->results[index];
    (void)error;
    precheck->changed[index] =
        !result->problem && result->golden &&
        (precheck->job->request->force ||
         golden_outcome_total(tool_result_outcome(result, precheck->job->variant)) !=
             GOLDEN_TOTAL_PASSED);
    return GOLDEN_OK;
}

static golden_status update_would_change(const update_job *job, tool_turn *turn, bool *changed,
                                         golden_error *error) {
    const size_t count = turn->render->nresults;
    update_precheck precheck = {job, turn->render,
                                golden_allocate_zeroed(NULL, count, sizeof(bool))};
    if (!precheck.changed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_turn_each(turn, count, update_precheck_one, &precheck, error);
    *changed = false;
    for (size_t i = 0; i < count; i++)
        *changed |= precheck.changed[i];
    golden_release(NULL, precheck.changed);
    return status;
}

typedef struct update_pairing {
    update_row *row;
    const tool_turn *turn;
} update_pairing;

static golden_status update_compare_one(void *context, size_t index, golden_error *error) {
    const update_pairing *pairing = context;
    const tool_result *second = &pairing->turn->render->results[index];
    if (second->problem || !second->golden)
        return GOLDEN_OK;
    const tool_result *found = tool_find_result(pairing->turn->previous, second->name);
    golden_buffer figures = {0};
    golden_verdict verdict = GOLDEN_DIFFERENT;
    if (found && !found->problem && found->bytes == second->bytes) {
        tool_result first = *second;
        first.path = found->path;
        first.roles = found->roles;
        verdict = tool_results_compare(&first, second, &figures);
    } else {
        golden_buffer_puts(&figures, "the first run did not give it");
    }
    const bool steady = verdict == GOLDEN_IDENTICAL || verdict == GOLDEN_WITHIN_TOLERANCE;
    char **why = &pairing->row->unsteady[index];
    if (verdict == GOLDEN_ERROR)
        *why = golden_format_string(NULL, "%s", golden_buffer_text(&figures));
    else if (!steady)
        *why = golden_format_string(
            NULL,
            "rendered twice, it does not match itself (%s), so no golden could be trusted to; "
            "make the renderer repeatable, or leave out what varies with %s",
            golden_buffer_text(&figures), second->bytes ? "@ignore or @field" : "@mask");
    golden_buffer_free(&figures);
    return steady || *why ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

static golden_status update_compare_renders(update_row *row, tool_turn *turn, golden_error *error) {
    const size_t count = turn->render->nresults;
    row->unsteady = (char **)golden_allocate_zeroed(NULL, count, sizeof(char *));
    if (!row->unsteady)
        return GOLDEN_FAIL_MEMORY(error);
    row->nunsteady = count;
    return tool_turn_each(turn, count, update_compare_one, &(update_pairing){row, turn}, error);
}

/* False when memory runs out. */
static bool update_note_varying(update_row *row, const tool_turn *turn) {
    for (size_t i = 0; i < turn->previous->nresults && !row->varying; i++) {
        const tool_result *result = &turn->previous->results[i];
        if (!result->unnamed && !tool_find_result(turn->render, result->name))
            return (row->varying = golden_format_string(NULL, "%s", result->name)) != NULL;
    }
    return true;
}

static bool update_lacks_a_frame(const tool_render *render) {
    for (size_t i = 0; i < render->nresults; i++)
        if (render->results[i].unnamed)
            return true;
    return false;
}

/* With @retries, a later try that passes shows that nothing has changed, as it does in a run. */
static golden_status update_render_enough(const update_job *job, update_row *row, tool_turn *turn,
                                          golden_error *error) {
    const unsigned retries = turn->render->row->retries;
    const bool accepts = update_request_accepts(job->request) &&
                         (!job->changes[row->change].skip || job->request->patterns.count > 0);
    for (unsigned ntries = 1; tool_turn_can_repeat(turn); ntries++) {
        const bool sound = update_is_sound(turn->render);
        bool changed = false;
        golden_status status =
            sound && accepts ? update_would_change(job, turn, &changed, error) : GOLDEN_OK;
        row->second = update_is_sound(turn->previous);
        row->broken |= row->second && !sound;
        if (sound && row->second && !update_note_varying(row, turn))
            return GOLDEN_FAIL_MEMORY(error);
        changed |= ntries <= retries && update_lacks_a_frame(turn->render);
        if (status != GOLDEN_OK || turn->render->call.outcome == GOLDEN_OUTCOME_SKIPPED ||
            (sound && !changed && (ntries == 1 || retries > 0)) || (!sound && ntries > retries))
            return status;
        if (sound && row->second && ntries > retries)
            return update_compare_renders(row, turn, error);
        status = tool_turn_again(turn, error);
        if (status != GOLDEN_OK)
            return status;
    }
    return GOLDEN_OK;
}

static golden_status update_examine(void *context, tool_turn *turn, golden_error *error) {
    const update_rendering *rendering = context;
    update_row *row = &rendering->rows[turn->position];
    if (turn->late && turn->first > 0)
        return GOLDEN_OK;
    const bool would_change = turn->late && row->second;
    update_row_free(row);
    row->unchecked = would_change;
    const golden_status status = update_render_enough(rendering->job, row, turn, error);
    if (status == GOLDEN_OK) {
        tool_turn_keep(turn);
        row->render = turn->render;
    }
    return status;
}

static golden_status update_rendered(void *context, size_t position, golden_error *error) {
    update_rendering *rendering = context;
    const tool_render *render = rendering->rows[position].render;
    (void)error;
    rendering->nfailed += golden_outcome_standing(render->call.outcome) == GOLDEN_STANDING_FAIL;
    tool_progress(++rendering->ndone, rendering->nrows, rendering->nfailed, render->row->name);
    return GOLDEN_OK;
}

/* ---- From results to changes ---- */

static golden_status update_take_bytes(update_change *change, const tool_result *result,
                                       golden_error *why) {
    golden_hex hex;
    golden_status status = tool_result_bytes(result, &hex, why);
    if (status == GOLDEN_OK)
        status = golden_hex_write(&change->hex, NULL, &hex, result->spans, result->nspans, why);
    golden_hex_free(&hex);
    return status;
}

static void update_fill_change(const update_job *job, update_change *change, const update_row *row,
                               size_t index) {
    const tool_result *result = &row->render->results[index];
    const golden_buffer *tail = &row->render->call.tail;
    golden_error why;
    golden_status status = GOLDEN_OK;
    const bool skipped = result->problem && result->outcome == GOLDEN_OUTCOME_SKIPPED;
    if (skipped && !row->unchecked)
        change->skip = result->problem;
    else if (skipped)
        status = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED, "it has changed, but %s", result->problem);
    else if (result->renames_variants && job->request->prune)
        status = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED, TOOL_RENAME_LOSES_VARIANTS "%s", result->note);
    else if (result->problem)
        status = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED, "the %s failed: %s",
                             row->second ? "second render" : "render", result->problem);
    else if (index < row->nunsteady && row->unsteady[index])
        status = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED, "%s", row->unsteady[index]);
    else if (result->bytes)
        status = update_take_bytes(change, result, &why);
    else
        change->frame = result->path;
    if (result->check) {
        change->options = result->options;
        change->spans = result->spans;
        change->nspans = result->nspans;
        change->variant = tool_result_variant(result, change->variant);
    }
    if (status != GOLDEN_OK && !change->skip) {
        update_refuse(change, &why);
        if (index == 0)
            tool_put_tail(&change->tail, golden_buffer_text(tail), tail->nbytes, "  | ");
    }
}

/* A row was rendered for each pattern that may cover one of its results. *exactly says whether one
 * is the result's very name. */
static bool update_is_wanted(const update_job *job, const tool_row *row, const char *name,
                             bool *exactly) {
    const tool_operands *patterns = &job->request->patterns;
    bool wanted = patterns->count == 0;
    for (size_t i = 0; i < patterns->count; i++) {
        *exactly |= strcmp(patterns->words[i], name) == 0;
        wanted |= tool_covers_result(patterns->words[i], row, name);
    }
    return wanted;
}

static golden_status update_add_result(update_job *job, const update_row *row, size_t index,
                                       golden_error *error) {
    const tool_result *result = &row->render->results[index];
    bool exactly = false;
    golden_error why;
    if (!update_is_wanted(job, row->render->row, result->name, &exactly))
        return GOLDEN_OK;
    update_change *change = update_add(job, UPDATE_FROM_RENDER, result->name, strlen(result->name));
    if (!change)
        return GOLDEN_FAIL_MEMORY(error);
    change->row = row->render->row;
    change->bytes = result->bytes;
    change->folder = job->changes[row->change].folder;
    change->skip = exactly ? NULL : job->changes[row->change].skip;
    update_fill_change(job, change, row, index);
    if (update_place_by_row(job, change, &why) != GOLDEN_OK)
        update_refuse(change, &why);
    return GOLDEN_OK;
}

/* A frames or checks row that ran to its end gives way to a change for each of its results. */
static golden_status update_expand_row(update_job *job, const update_row *row,
                                       golden_error *error) {
    const tool_render *render = row->render;
    golden_status status = tool_list_named(render, &job->named, error);
    size_t nunnamed = 0;
    job->listed[render->row->index] = !row->varying && !row->broken;
    for (size_t i = 0; i < render->nresults && status == GOLDEN_OK; i++) {
        nunnamed += render->results[i].unnamed;
        if (!render->results[i].unnamed)
            status = update_add_result(job, row, i, error);
    }
    if (row->varying)
        tool_warning("%s: is left alone, since one render gave it and the next did not",
                     row->varying);
    if (render->warning.nbytes > 0)
        tool_warning("%s: %s", render->row->name, golden_buffer_text(&render->warning));
    if (nunnamed > 0 && !job->request->prune) {
        golden_buffer advice = {0};
        tool_put_pruning_advice(&advice, job->manifest);
        tool_warning("%s: %zu of its goldens got no frame, and will fail a run; %s",
                     render->row->name, nunnamed, golden_buffer_text(&advice));
        golden_buffer_free(&advice);
    }
    return status;
}

/* A pattern must have found a result, unless its row did not get as far as having any. */
static golden_status update_check_pattern(const update_job *job, const char *pattern,
                                          golden_error *error) {
    for (size_t i = 0; i < job->nchanges; i++) {
        const update_change *change = &job->changes[i];
        if (tool_covers_result(pattern, change->row, change->name))
            return GOLDEN_OK;
    }
    return GOLDEN_FAIL(
        error, GOLDEN_E_NAME,
        "'%s' matches no frame or check; --dry-run with the row's name lists what there is",
        pattern);
}

static golden_status update_gather(update_rendering *rendering, golden_error *error) {
    update_job *job = rendering->job;
    const size_t nrows = job->manifest->nrows, nbefore = job->nchanges;
    bool *replaced = tool_arena_allocate(&job->arena, nrows, sizeof *replaced);
    job->listed = golden_allocate_zeroed(NULL, nrows, sizeof *job->listed);
    if (!replaced || !job->listed)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < rendering->nrows && status == GOLDEN_OK; i++) {
        const update_row *row = &rendering->rows[i];
        const tool_row *source = row->render->row;
        replaced[source->index] = tool_row_has_many(source) && update_is_sound(row->render);
        if (replaced[source->index])
            status = update_expand_row(job, row, error);
        else
            update_fill_change(job, &job->changes[row->change], row, 0);
    }
    size_t nkept = 0;
    for (size_t i = 0; i < job->nchanges; i++)
        if (i >= nbefore || !replaced[job->changes[i].row->index])
            job->changes[nkept++] = job->changes[i];
    job->nchanges = nkept;
    golden_names_sort(&job->named);
    /* No review follows --prune alone, and a row that failed must still be heard of. */
    for (size_t i = 0; i < job->nchanges && !update_request_accepts(job->request); i++)
        update_report_problem(job, &job->changes[i]);
    /* For --prune alone, the names are those of goldens that no row gave. */
    const size_t npatterns =
        update_request_accepts(job->request) ? job->request->patterns.count : 0;
    for (size_t i = 0; i < npatterns && status == GOLDEN_OK; i++)
        status = update_check_pattern(job, job->request->patterns.words[i], error);
    return status;
}

/* A row that is left alone need not run, unless it has many results, of which one may be named, or
 * whose names pruning must know. */
golden_status update_render(update_job *job, tool_run **run, golden_error *error) {
    update_rendering rendering = {
        .job = job, .rows = tool_arena_allocate(&job->arena, job->nchanges, sizeof(update_row))};
    tool_selection selection = {
        (const tool_row **)tool_arena_allocate(&job->arena, job->nchanges, sizeof(void *)), 0};
    if (!rendering.rows || !selection.rows)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < job->nchanges; i++) {
        const update_change *change = &job->changes[i];
        if (change->problem != GOLDEN_OK || (change->skip && !tool_row_has_many(change->row)))
            continue;
        rendering.rows[rendering.nrows++].change = i;
        selection.rows[selection.nrows++] = change->row;
    }
    if (selection.nrows == 0)
        return GOLDEN_OK;
    const tool_plan plan = {.jobs = job->request->jobs,
                            .variant = job->variant,
                            .context = &rendering,
                            .examine = update_examine,
                            .finished = update_rendered};
    golden_status status = tool_run_open(run, job->manifest, error);
    if (status == GOLDEN_OK)
        status = tool_run_rows(*run, &selection, &plan, error);
    tool_progress_clear();
    if (status == GOLDEN_OK)
        status = update_gather(&rendering, error);
    for (size_t i = 0; i < rendering.nrows; i++)
        update_row_free(&rendering.rows[i]);
    return status;
}
