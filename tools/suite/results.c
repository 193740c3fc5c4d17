/* Making results: that of a row itself, and those of the goldens that nothing named. */
#include "suite/results.h"
#include "suite/advice.h"
#include "suite/renames.h"

#include <string.h>

void tool_result_free(tool_result *result) {
    char *const strings[] = {result->name,  result->golden,  result->path,
                             result->roles, result->problem, result->note};
    for (size_t i = 0; i < GOLDEN_COUNT(strings); i++)
        golden_release(NULL, strings[i]);
    if (result->check) {
        golden_buffer_free(&result->check->text);
        golden_buffer_free(&result->check->spans);
        golden_buffer_free(&result->check->masks);
        golden_buffer_free(&result->check->mask_path);
        golden_release(NULL, result->check);
    }
}

golden_status tool_result_fail(tool_result *result, golden_outcome outcome, golden_error *error,
                               const char *format, ...) {
    golden_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *problem =
        text.failed ? NULL : golden_format_string(NULL, "%s", golden_buffer_text(&text));
    golden_buffer_free(&text);
    if (!problem)
        return GOLDEN_FAIL_MEMORY(error);
    golden_release(NULL, result->problem);
    result->problem = problem;
    result->outcome = outcome;
    return GOLDEN_OK;
}

/* ---- Adding ---- */

bool tool_copy_text(char **copy, const char *text) {
    *copy = text ? golden_format_string(NULL, "%s", text) : NULL;
    return *copy || !text;
}

tool_result *tool_append_result(tool_render *render) {
    const tool_row *row = render->row;
    const tool_result result = {
        .options = &row->options, .spans = row->spans, .nspans = row->nspans};
    golden_buffer_append(&render->list, &result, sizeof result);
    render->results = (void *)render->list.data;
    render->nresults = render->list.nbytes / sizeof result;
    return render->list.failed ? NULL : &render->results[render->nresults - 1];
}

golden_status tool_add_row_result(tool_render *render, golden_error *error) {
    const tool_row *row = render->row;
    const bool bytes = row->kind == TOOL_ROW_BYTES;
    const bool framed = (bytes || row->kind == TOOL_ROW_IMAGE) && render->out.nbytes > 0;
    const bool failed = render->call.outcome != GOLDEN_OUTCOME_PASSED;
    tool_result *result = tool_append_result(render);
    if (!result || !tool_copy_text(&result->name, row->name) ||
        !tool_copy_text(&result->golden, row->golden) ||
        !tool_copy_text(&result->path, framed ? golden_buffer_text(&render->out) : NULL) ||
        !tool_copy_text(&result->roles,
                        framed && bytes ? golden_buffer_text(&render->roles) : NULL) ||
        !tool_copy_text(&result->problem,
                        failed ? golden_buffer_text(&render->call.problem) : NULL))
        return GOLDEN_FAIL_MEMORY(error);
    result->bytes = bytes;
    result->outcome = render->call.outcome;
    /* It goes first, before any checks that the command made before it failed. */
    const tool_result added = *result;
    memmove(render->results + 1, render->results, (render->nresults - 1) * sizeof added);
    render->results[0] = added;
    return GOLDEN_OK;
}

/* ---- Goldens that nothing named ---- */

golden_status tool_list_named(const tool_render *render, golden_names *named, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < render->nresults && status == GOLDEN_OK; i++) {
        const tool_result *result = &render->results[i];
        if (result->golden && !result->unnamed)
            status = golden_names_add(named, result->golden, strlen(result->golden), error);
    }
    return status;
}

static golden_status tool_add_unnamed_one(tool_render *render, const tool_orphan *orphan,
                                          const char *advice, golden_error *error) {
    const tool_row *row = render->row;
    char storage[GOLDEN_PATH_MAX];
    const char *path = orphan->path, *name = tool_orphan_name(orphan, storage);
    char *full = golden_format_string(NULL, "%s/%s", row->name, name);
    /* A picture and bytes may have one name, and two results must not. */
    if (full && (tool_find_result(render, full) ||
                 strcmp(render->results[render->nresults - 1].name, full) == 0)) {
        golden_release(NULL, full);
        full = golden_format_string(NULL, "%s/%s%s", row->name, name, strrchr(path, '.'));
    }
    tool_result *result = tool_append_result(render);
    if (result)
        result->name = full;
    else
        golden_release(NULL, full);
    if (!result || !full || !tool_copy_text(&result->golden, path))
        return GOLDEN_FAIL_MEMORY(error);
    result->unnamed = true;
    result->bytes = tool_has_ending(path, ".hex");
    return tool_result_fail(
        result, GOLDEN_OUTCOME_MISSING_ACTUAL, error, "%s the golden %s; %s",
        row->kind == TOOL_ROW_CHECKS ? "no check named" : "there is no frame for", path, advice);
}

/* A variant is reported with its shared golden or, if that is gone, with the first variant. */
static bool tool_goes_with_another(const tool_orphans *orphans, size_t index) {
    char shared[GOLDEN_PATH_MAX], other[GOLDEN_PATH_MAX];
    const char *path = orphans->items[index].path;
    if (strcmp(tool_shared_golden(path, shared), path) == 0)
        return false;
    return tool_stamp_of(shared).kind != GOLDEN_FILE_MISSING ||
           (index > 0 &&
            strcmp(tool_shared_golden(orphans->items[index - 1].path, other), shared) == 0);
}

/* A frame with no golden may have the pixels of a golden with no frame. */
static golden_status tool_note_renames(tool_render *render, size_t first_unnamed,
                                       golden_error *error) {
    tool_renames renames = {0};
    bool failed = false;
    for (size_t i = first_unnamed; i < render->nresults; i++)
        tool_renames_add(&renames, render->results[i].golden);
    for (size_t i = 0; i < first_unnamed && first_unnamed < render->nresults; i++) {
        tool_result *result = &render->results[i];
        const bool fresh = !result->problem && result->golden &&
                           tool_stamp_of(result->golden).kind == GOLDEN_FILE_MISSING;
        const char *old = fresh ? tool_renames_find(&renames, result->path) : NULL;
        golden_buffer note = {0};
        if (old) {
            tool_put_rename(&note, old, result->golden);
            result->renames_variants = tool_has_variants(old);
            failed |= note.failed || !tool_copy_text(&result->note, golden_buffer_text(&note));
        }
        golden_buffer_free(&note);
    }
    tool_renames_free(&renames);
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_status tool_add_unnamed(tool_render *render, tool_stage *stage, golden_names *named,
                               golden_error *error) {
    const size_t first_unnamed = render->nresults;
    tool_orphans orphans = {0};
    golden_buffer advice = {0};
    golden_names_sort(named);
    golden_status status = tool_find_unnamed(&stage->named, render->row, named, &orphans, error);
    if (render->row->kind == TOOL_ROW_FRAMES && render->row->next_sharer != render->row)
        golden_buffer_puts(&advice, "each row that shares its folder must make it; ");
    if (orphans.count > 0)
        tool_put_pruning_advice(&advice, stage->manifest);
    for (size_t i = 0; i < orphans.count && status == GOLDEN_OK; i++)
        if (!tool_goes_with_another(&orphans, i))
            status =
                tool_add_unnamed_one(render, &orphans.items[i], golden_buffer_text(&advice), error);
    golden_buffer_free(&advice);
    tool_orphans_free(&orphans);
    return status == GOLDEN_OK ? tool_note_renames(render, first_unnamed, error) : status;
}
