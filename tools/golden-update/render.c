/* Frames from the manifest: each row runs twice, and is kept only if the two runs agree. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "check/check.h"

typedef struct update_rendering {
    update_job *job;
    tool_run *run;
    size_t ndone, nrefused;
} update_rendering;

static golden_status update_unsteady(const char *figures, const char *cure, golden_error *why) {
    return GOLDEN_FAIL(why, GOLDEN_E_REFUSED,
                       "rendered twice, it does not match itself (%s), so no golden could be "
                       "trusted to; make the renderer repeatable, or leave out what varies with %s",
                       figures, cure);
}

static golden_status update_blame_frames(const golden_result *result, golden_error *why) {
    if (result->verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(why, result->error.status, "%s", result->error.message);
    const golden_report report = {.result = result};
    const golden_rect box = result->box;
    golden_buffer figures = {0};
    golden_report_summary(&figures, &report);
    if (result->differing)
        golden_buffer_printf(&figures, ", within %u,%u,%u,%u", (unsigned)box.x, (unsigned)box.y,
                             (unsigned)box.width, (unsigned)box.height);
    const golden_status status = update_unsteady(golden_buffer_text(&figures), "@mask", why);
    golden_buffer_free(&figures);
    return status;
}

static golden_status update_keep_image(tool_run *run, update_change *change,
                                       const tool_render renders[2], golden_error *why) {
    golden_input first = golden_from_file(renders[0].out);
    golden_input second = golden_from_file(renders[1].out);
    first.name = "the first frame";
    second.name = "the second frame";
    golden_options options = change->row->options;
    options.threads = 1;
    golden_result result;
    if (!golden_compare(first, second, &options, &result))
        return update_blame_frames(&result, why);
    const golden_status status = tool_run_keep(run, change->row, &renders[1], &change->kept, why);
    change->frame = change->kept;
    return status;
}

static golden_status update_keep_bytes(update_change *change, const tool_render renders[2],
                                       golden_error *why) {
    const tool_row *row = change->row;
    golden_hex first = {0}, second = {0};
    golden_bytes_result result;
    golden_status status = tool_render_bytes(&renders[0], &first, why);
    if (status == GOLDEN_OK)
        status = tool_render_bytes(&renders[1], &second, why);
    if (status == GOLDEN_OK &&
        !golden_hex_compare(&first, &second, row->spans, row->nspans, &result)) {
        if (result.verdict == GOLDEN_ERROR)
            status = GOLDEN_FAIL(why, result.error.status, "%s", result.error.message);
        else
            status = update_unsteady(result.summary, "@ignore or @field", why);
    }
    if (status == GOLDEN_OK)
        status = golden_hex_write(&change->hex, NULL, &second, row->spans, row->nspans, why);
    golden_hex_free(&first);
    golden_hex_free(&second);
    return status;
}

static golden_status update_examine(void *context, size_t position, const tool_render *renders,
                                    size_t nrenders, golden_error *error) {
    const update_rendering *rendering = context;
    update_change *change = &rendering->job->changes[position];
    const tool_render *last = &renders[nrenders - 1];
    golden_error why;
    golden_status status = GOLDEN_OK;
    (void)error;
    if (last->ending != TOOL_RENDERED || nrenders != 2)
        status = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED, "the %s failed: %s",
                             nrenders == 1 ? "render" : "second render", last->problem);
    else if (change->bytes)
        status = update_keep_bytes(change, renders, &why);
    else
        status = update_keep_image(rendering->run, change, renders, &why);
    if (status != GOLDEN_OK) {
        update_refuse(change, &why);
        tool_put_tail(&change->tail, last->tail, last->tail_nbytes, "  | ");
    }
    return GOLDEN_OK;
}

static golden_status update_rendered(void *context, size_t position, golden_error *error) {
    update_rendering *rendering = context;
    const update_change *change = &rendering->job->changes[position];
    (void)error;
    rendering->nrefused += change->problem != GOLDEN_OK;
    tool_progress(++rendering->ndone, rendering->job->nchanges, rendering->nrefused, change->name);
    return GOLDEN_OK;
}

golden_status update_render(update_job *job, tool_run **run, golden_error *error) {
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    tool_selection selection = {golden_allocate(NULL, job->nchanges, sizeof(const tool_row *)),
                                job->nchanges};
    if (!selection.rows)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < job->nchanges; i++)
        selection.rows[i] = job->changes[i].row;
    golden_status status = tool_run_open(run, job->manifest, error);
    if (status == GOLDEN_OK) {
        update_rendering rendering = {.job = job, .run = *run};
        const tool_plan plan = {.jobs = job->request->jobs,
                                .nrenders = 2,
                                .context = &rendering,
                                .examine = update_examine,
                                .finished = update_rendered};
        status = tool_run_rows(*run, &selection, &plan, error);
    }
    tool_progress_clear();
    golden_release(NULL, (void *)selection.rows);
    return status;
}
