/* Running one row's command, and deciding whether it did its part. */
#include "suite/render.h"
#include "suite/results.h"
#include "suite/verify.h"

#include <stdio.h>
#include <string.h>

/* The files of ours in a row's folder start so. */
#define TOOL_OWN_PREFIX "golden-"

/* ---- Before ---- */

static golden_status tool_make_out_folder(const tool_render *render, golden_error *error) {
    const char *out = golden_buffer_text(&render->out);
    golden_status status = tool_folder_make_fresh(out, error);
    if (status != GOLDEN_OK || render->row->kind != TOOL_ROW_CHECKS)
        return status;
    char *mark = golden_format_string(NULL, "%s/" GOLDEN_DEPOSIT_MARK, out);
    status = mark ? golden_file_save(mark, "", 0, false, error) : GOLDEN_FAIL_MEMORY(error);
    golden_release(NULL, mark);
    return status;
}

/* No folder's name is used twice, so nothing in it can be older than this render. */
static golden_status tool_set_up(tool_render *render, const tool_stage *stage, unsigned number,
                                 golden_error *error) {
    const tool_row *row = render->row;
    char label[40];
    snprintf(label, sizeof label, "%zu-%u", row->index, number);
    golden_buffer_printf(&render->tmp, "%s/%s", stage->scratch.path, label);
    const char *tmp = golden_buffer_text(&render->tmp);
    golden_buffer_printf(&render->out, "%s/" TOOL_OUT_NAME "%s", tmp, row->ending);
    golden_buffer_printf(&render->roles, "%s/" TOOL_ROLES_NAME, tmp);
    if (render->tmp.failed || render->out.failed || render->roles.failed) {
        golden_buffer_resize(&render->tmp, 0);
        return GOLDEN_FAIL_MEMORY(error);
    }
    golden_status status = tool_folder_make_fresh(tmp, error);
    if (status == GOLDEN_OK && tool_row_has_many(row))
        status = tool_make_out_folder(render, error);
    if (status != GOLDEN_OK)
        return status;
    return tool_copies_lend(stage, row, label, &render->fixture, &render->own, error);
}

/* ---- After ---- */

/* The end of a message, from its last colon: the cause, without a path that will soon be gone. */
static const char *tool_cause_of(const golden_error *error) {
    const char *colon = strrchr(error->message, ':');
    return colon ? colon : "";
}

static void tool_notice_skip(tool_call *call, const tool_row *row) {
    if (call->outcome != GOLDEN_OUTCOME_EXITED || call->code != TOOL_EXIT_SKIP || !row->may_skip)
        return;
    tool_call_fail(call, GOLDEN_OUTCOME_SKIPPED, "");
    tool_put_last_line(&call->problem, &call->tail);
    if (call->problem.nbytes == 0)
        golden_buffer_puts(&call->problem, "exited with status 77");
}

static void tool_notice_no_file(tool_render *render) {
    const tool_row *row = render->row;
    tool_call *call = &render->call;
    golden_file_info out;
    golden_error unseen;
    if (golden_file_look(golden_buffer_text(&render->out), true, &out, &unseen) != GOLDEN_OK) {
        tool_call_fail(call, GOLDEN_OUTCOME_MISSING_ACTUAL, "exited 0, but {out} cannot be read");
        golden_buffer_puts(&call->problem, tool_cause_of(&unseen));
    } else if (out.kind != GOLDEN_FILE_REGULAR || out.nbytes == 0) {
        tool_call_fail(call, GOLDEN_OUTCOME_MISSING_ACTUAL,
                       row->from_stdout ? "exited 0, but wrote nothing to stdout"
                       : out.kind == GOLDEN_FILE_MISSING || out.kind == GOLDEN_FILE_REGULAR
                           ? "exited 0, but wrote nothing to {out}"
                           : "exited 0, but {out} is not a regular file");
        if (!row->from_stdout &&
            !(tool_placeholders_in_command(row) & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_OUT)))
            golden_buffer_puts(&call->problem, ", which its command never names");
    }
}

static bool tool_lost_a_check(const tool_render *render) {
    char mark[GOLDEN_PATH_MAX];
    snprintf(mark, sizeof mark, "%s/" GOLDEN_DEPOSIT_MARK, golden_buffer_text(&render->out));
    return tool_stamp_of(mark).kind != GOLDEN_FILE_REGULAR;
}

/* A program that has an older library judges its own checks, and leaves a record of a failure. */
static golden_status tool_notice_own_verdicts(tool_render *render, golden_error *error) {
    char folder[GOLDEN_PATH_MAX];
    golden_names names = {0};
    snprintf(folder, sizeof folder, "%s/" TOOL_ASIDE_NAME, golden_buffer_text(&render->tmp));
    golden_status status = golden_results_list(folder, &names, error);
    for (size_t i = 0; i < names.count && status == GOLDEN_OK; i++) {
        golden_record record;
        status = golden_results_read(folder, names.items[i], NULL, &record, error);
        if (status == GOLDEN_OK && record.draft)
            status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                                 "the check '%s' failed in a program that does not hand over its "
                                 "frames; build it with this version of the library",
                                 names.items[i]);
        golden_record_free(&record);
    }
    golden_names_free(&names);
    return status;
}

/* A folder that cannot be listed is the command's doing, and fails only its row. */
static golden_status tool_list_many(tool_render *render, golden_error *error) {
    const bool checks = render->row->kind == TOOL_ROW_CHECKS;
    tool_call *call = &render->call;
    golden_error why;
    golden_status status = checks ? tool_add_checks(render, &why) : tool_add_frames(render, &why);
    if (status == GOLDEN_OK && checks)
        status = tool_notice_own_verdicts(render, &why);
    if (status == GOLDEN_E_MEMORY)
        return GOLDEN_FAIL_MEMORY(error);
    if (call->outcome != GOLDEN_OUTCOME_PASSED)
        return GOLDEN_OK;
    if (status != GOLDEN_OK)
        tool_call_fail(call, GOLDEN_OUTCOME_ERROR, why.message);
    else if (checks && tool_lost_a_check(render))
        tool_call_fail(call, GOLDEN_OUTCOME_ERROR,
                       "a check could not hand over its frame, or the program emptied its $TMPDIR");
    else if (render->nresults == 0)
        tool_call_fail(call, GOLDEN_OUTCOME_MISSING_ACTUAL,
                       checks
                           ? "exited 0, but made no check; the program must call golden_check, and "
                             "be built with this version of the library or a later one"
                           : "exited 0, but wrote no frame into the folder {out}");
    return GOLDEN_OK;
}

static golden_status tool_run_commands(tool_render *render, const tool_invocation *invocation,
                                       golden_error *error) {
    const tool_row *row = render->row;
    tool_call *call = &render->call;
    golden_status status = tool_call_run(call, invocation, error);
    if (status != GOLDEN_OK || call->stopped)
        return status;
    tool_notice_skip(call, row);
    /* The checks that a program made before it failed are results all the same. */
    const bool passed = call->outcome == GOLDEN_OUTCOME_PASSED;
    if (row->kind == TOOL_ROW_CHECKS || (passed && row->kind == TOOL_ROW_FRAMES))
        status = tool_list_many(render, error);
    else if (passed && row->kind != TOOL_ROW_FUNCTIONAL)
        tool_notice_no_file(render);
    if (status == GOLDEN_OK && call->outcome == GOLDEN_OUTCOME_PASSED && row->verify.count > 0)
        status = tool_verify(render, *invocation, error);
    return status;
}

/* ---- The results ---- */

typedef struct tool_inspector {
    const tool_stage *stage;
    tool_render *render;
} tool_inspector;

/* What a link points to may be written by the next row, while the frame is still needed. */
static golden_status tool_replace_link(const char *path, golden_error *error) {
    char *copy = golden_format_string(NULL, "%s.golden-copy", path);
    golden_status status = copy ? tool_file_copy(path, copy, error) : GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK)
        status = tool_file_rename(copy, path, error);
    golden_release(NULL, copy);
    return status;
}

static golden_status tool_inspect_frame(const tool_watch *watch, tool_result *result,
                                        golden_error *error) {
    golden_file_info frame, golden;
    golden_error why;
    golden_status status = golden_file_look(result->path, false, &frame, &why);
    const bool linked = status == GOLDEN_OK && frame.kind == GOLDEN_FILE_LINK;
    if (linked)
        status = golden_file_look(result->path, true, &frame, &why);
    if (status != GOLDEN_OK)
        return tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error,
                                "its frame in {out} cannot be read%s", tool_cause_of(&why));
    if (frame.kind != GOLDEN_FILE_REGULAR)
        return tool_result_fail(result, GOLDEN_OUTCOME_MISSING_ACTUAL, error,
                                "its frame in {out} is not a regular file");
    if (result->golden && !tool_watch_tells_apart(watch, result->golden, &frame) &&
        golden_file_look(result->golden, true, &golden, NULL) == GOLDEN_OK &&
        golden_same_file(&frame, &golden))
        return tool_result_fail(result, GOLDEN_OUTCOME_TOUCHED_GOLDEN, error,
                                "{out} is a link to the golden %s", result->golden);
    if (linked && tool_replace_link(result->path, &why) != GOLDEN_OK)
        return tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error,
                                "{out} is a link that cannot be copied%s", tool_cause_of(&why));
    return GOLDEN_OK;
}

/* A golden that the renderer controls would match whatever it drew. That is worse than any other
 * problem, since it outlasts the run. */
static golden_status tool_inspect(void *context, size_t index, golden_error *error) {
    const tool_inspector *inspector = context;
    tool_result *result = &inspector->render->results[index];
    golden_buffer problem = {0};
    golden_status status = result->path && !result->problem
                               ? tool_inspect_frame(&inspector->stage->watch, result, error)
                               : GOLDEN_OK;
    if (status == GOLDEN_OK && result->golden && result->outcome != GOLDEN_OUTCOME_TOUCHED_GOLDEN)
        status = tool_watch_check(&inspector->stage->watch, inspector->render->row, result->golden,
                                  &problem, error);
    if (status == GOLDEN_OK && problem.nbytes > 0)
        status = tool_result_fail(result, GOLDEN_OUTCOME_TOUCHED_GOLDEN, error, "%s",
                                  golden_buffer_text(&problem));
    golden_buffer_free(&problem);
    return status;
}

/* Checks rows that share a folder are held against it together, when all have run. */
static bool tool_names_all_goldens(const tool_render *render) {
    const tool_row *row = render->row;
    const golden_outcome outcome = render->call.outcome;
    return row->goldens && (row->kind == TOOL_ROW_FRAMES || row->next_sharer == row) &&
           (outcome == GOLDEN_OUTCOME_PASSED || outcome == GOLDEN_OUTCOME_MISSING_ACTUAL);
}

static golden_status tool_gather(tool_render *render, tool_stage *stage, golden_error *error) {
    golden_names named = {0};
    golden_status status = GOLDEN_OK;
    if (render->nresults == 0 || render->call.outcome != GOLDEN_OUTCOME_PASSED)
        status = tool_add_row_result(render, error);
    if (status == GOLDEN_OK)
        status = tool_stage_each(stage, render->nresults, tool_inspect,
                                 &(tool_inspector){stage, render}, error);
    if (status == GOLDEN_OK && tool_names_all_goldens(render)) {
        status = tool_list_named(render, &named, error);
        if (status == GOLDEN_OK)
            status = tool_add_unnamed(render, stage, &named, error);
    }
    golden_names_free(&named);
    return status;
}

golden_status tool_render_row(tool_render **made, tool_stage *stage, const tool_row *row,
                              unsigned lane, unsigned number, golden_error *error) {
    tool_render *render = *made = golden_allocate_zeroed(NULL, 1, sizeof *render);
    if (!render)
        return GOLDEN_FAIL_MEMORY(error);
    render->row = row;
    golden_status status = tool_set_up(render, stage, number, error);
    if (status != GOLDEN_OK)
        return status;
    const char *out = golden_buffer_text(&render->out);
    const tool_invocation invocation = {
        .stage = stage,
        .part = row->part,
        .command = row->command,
        .env = row->env,
        .filling = {.row = row,
                    .out = out,
                    .tmp = golden_buffer_text(&render->tmp),
                    .fixture = render->fixture.nbytes ? golden_buffer_text(&render->fixture) : NULL,
                    .roles = golden_buffer_text(&render->roles),
                    .shared = row->group ? stage->shared : NULL},
        .deposit = row->kind == TOOL_ROW_CHECKS ? out : NULL,
        .stdout_path = row->from_stdout ? out : NULL,
        .timeout_ms = row->timeout_ms,
        .lane = lane};
    status = tool_run_commands(render, &invocation, error);
    if (status == GOLDEN_OK)
        status = tool_call_finish(&render->call, &invocation.filling, error);
    render->log = render->call.log.nbytes > 0 ? golden_buffer_text(&render->call.log) : NULL;
    return status == GOLDEN_OK && !render->call.stopped ? tool_gather(render, stage, error)
                                                        : status;
}

golden_status tool_render_unrun(tool_render **made, const tool_row *row, const tool_call *cause,
                                golden_error *error) {
    tool_render *render = *made = golden_allocate_zeroed(NULL, 1, sizeof *render);
    if (!render)
        return GOLDEN_FAIL_MEMORY(error);
    tool_call *call = &render->call;
    render->row = row;
    render->log = cause->log.nbytes > 0 ? golden_buffer_text(&cause->log) : NULL;
    tool_call_fail(call, cause->outcome, golden_buffer_text(&cause->problem));
    golden_buffer_append(&call->tail, golden_buffer_text(&cause->tail), cause->tail.nbytes);
    call->nbytes = cause->nbytes;
    if (cause->problem.failed || call->problem.failed || call->tail.failed)
        return GOLDEN_FAIL_MEMORY(error);
    return tool_add_row_result(render, error);
}

/* ---- Removing ---- */

static golden_status tool_trim_entry(void *context, golden_entry *entry, golden_error *error) {
    (void)context;
    (void)error;
    entry->enter = false;
    if (strncmp(entry->name, TOOL_OWN_PREFIX, strlen(TOOL_OWN_PREFIX)) != 0)
        tool_tree_remove(entry->path);
    return GOLDEN_OK;
}

static void tool_remove_own_fixture(tool_render *render) {
    if (render->own.nbytes > 0 && !render->own.failed)
        tool_tree_remove(golden_buffer_text(&render->own));
    golden_buffer_free(&render->own);
}

void tool_render_trim(tool_render *render) {
    if (render->tmp.nbytes > 0)
        golden_folder_walk(golden_buffer_text(&render->tmp), tool_trim_entry, NULL, NULL, NULL);
    tool_remove_own_fixture(render);
}

static golden_status tool_remove_frame(void *context, size_t index, golden_error *error) {
    const tool_result *result = &((const tool_render *)context)->results[index];
    (void)error;
    if (result->path && !result->removed)
        golden_file_remove(result->path, NULL);
    return GOLDEN_OK;
}

bool tool_render_owns_frames(const tool_render *render) {
    golden_file_info tmp, out;
    return tool_row_has_many(render->row) &&
           golden_file_look(golden_buffer_text(&render->tmp), false, &tmp, NULL) == GOLDEN_OK &&
           golden_file_look(golden_buffer_text(&render->out), false, &out, NULL) == GOLDEN_OK &&
           tmp.kind == GOLDEN_FILE_FOLDER && out.kind == GOLDEN_FILE_FOLDER;
}

/* Removing a frame takes as long as comparing it, so that is shared among threads too. */
static void tool_remove_frames(tool_render *render, tool_stage *stage) {
    if (!tool_row_has_many(render->row))
        golden_file_remove(golden_buffer_text(&render->out), NULL);
    else if (tool_render_owns_frames(render))
        tool_stage_each(stage, render->nresults, tool_remove_frame, render, NULL);
}

/* What cannot be removed now gets another try, and a warning, when the run is closed. */
void tool_render_free(tool_render *render, tool_stage *stage) {
    if (!render)
        return;
    if (render->tmp.nbytes > 0) {
        tool_remove_frames(render, stage);
        tool_tree_remove(golden_buffer_text(&render->tmp));
    }
    tool_remove_own_fixture(render);
    tool_call_free(&render->call);
    for (size_t i = 0; i < render->nresults; i++)
        tool_result_free(&render->results[i]);
    golden_buffer *const buffers[] = {&render->warning, &render->list,  &render->tmp,
                                      &render->out,     &render->roles, &render->fixture};
    for (size_t i = 0; i < GOLDEN_COUNT(buffers); i++)
        golden_buffer_free(buffers[i]);
    golden_release(NULL, render);
}
