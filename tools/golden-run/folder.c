/* Reading the results folder for --failed, and sweeping it. */
#include "golden-run/folder.h"

#include "suite/paths.h"

#include <string.h>

static bool run_is_named(const run_request *request, const tool_part *part) {
    for (size_t i = 0; i < request->manifests.count; i++)
        if (strcmp(request->manifests.items[i], part->path) == 0)
            return true;
    return part->index == 0;
}

/* A part comes after the one that includes it, and before the next that was named. */
const char *run_owner_of(const run_request *request, const tool_manifest *manifest,
                         const tool_row *row) {
    size_t index = row->part->index;
    while (!run_is_named(request, manifest->parts[index]))
        index--;
    return manifest->parts[index]->path;
}

/* A record that cannot be read may be a failure's. */
static bool run_is_failure(const char *folder, const char *name) {
    golden_record record;
    if (golden_results_read(folder, name, NULL, &record, NULL) != GOLDEN_OK)
        return true;
    const golden_outcome outcome = golden_outcome_named(record.status);
    golden_record_free(&record);
    return golden_outcome_standing(outcome) == GOLDEN_STANDING_FAIL;
}

golden_status run_select_failed(const run_request *request, const tool_manifest *manifest,
                                tool_selection *selection, golden_error *error) {
    golden_names names = {0};
    bool *failed = golden_allocate_zeroed(NULL, manifest->nrows, sizeof *failed);
    if (!failed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = golden_results_list(request->out, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        const tool_row *row = tool_manifest_row_of(manifest, names.items[i]);
        if (!row || failed[row->index] || !run_is_failure(request->out, names.items[i]))
            continue;
        /* A golden that no check named shows only when all the rows of its folder run. */
        for (; !failed[row->index]; row = row->kind == TOOL_ROW_CHECKS ? row->next_sharer : row)
            failed[row->index] = true;
    }
    size_t nkept = 0;
    for (size_t i = 0; i < selection->nrows; i++)
        if (failed[selection->rows[i]->index])
            selection->rows[nkept++] = selection->rows[i];
    selection->nrows = nkept;
    golden_names_free(&names);
    golden_release(NULL, failed);
    if (status != GOLDEN_OK || nkept > 0)
        return status;
    return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                       "%s: nothing is selected: --failed finds no failure of these rows in %s",
                       manifest->path, request->out);
}

typedef struct run_sweeper {
    const run_request *request;
    const tool_manifest *manifest;
    const bool *finished;
    const golden_names *recorded;
    bool whole;
} run_sweeper;

static bool run_is_gone(void *context, const char *name) {
    const run_sweeper *sweeper = context;
    const tool_row *row = tool_manifest_row_of(sweeper->manifest, name);
    if (!row)
        return sweeper->whole;
    return tool_row_has_many(row) && sweeper->finished[row->index] &&
           tool_has_all_sharers(row, sweeper->finished) &&
           !golden_names_have(sweeper->recorded, name) &&
           !golden_results_is_anothers(sweeper->request->out, name,
                                       &(golden_claim){.variant = sweeper->request->variant});
}

golden_status run_sweep(const run_request *request, const tool_manifest *manifest,
                        const bool *finished, golden_names *recorded, golden_error *error) {
    run_sweeper sweeper = {request, manifest, finished, recorded, true};
    golden_status status = GOLDEN_OK;
    bool many = false;
    for (size_t i = 0; i < manifest->nrows; i++) {
        sweeper.whole &= finished[i];
        many |= finished[i] && tool_row_has_many(&manifest->rows[i]);
    }
    golden_names_sort(recorded);
    /* An included manifest owns what it left when it ran alone. Behind a prefix, those names are
     * not this suite's. */
    golden_names owners = {0};
    for (size_t i = 0; i < manifest->nparts && status == GOLDEN_OK; i++) {
        const tool_part *part = manifest->parts[i];
        if (!*part->prefix)
            status = golden_names_add(&owners, part->path, strlen(part->path), error);
    }
    if (status == GOLDEN_OK && (many || sweeper.whole))
        status = golden_results_sweep(request->out, (const char *const *)owners.items, owners.count,
                                      run_is_gone, &sweeper, error);
    golden_names_free(&owners);
    return status;
}
