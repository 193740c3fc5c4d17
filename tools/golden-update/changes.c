/* The list of changes: growing it, choosing from it by name, and finding where each one goes. */
#include "golden-update/update.h"

#include "base/base.h"
#include "os/disk.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

update_change *update_add(update_job *job, update_origin origin, const char *name, size_t length) {
    if (job->nchanges == job->capacity) {
        const size_t capacity = job->capacity ? 2 * job->capacity : 32;
        update_change *changes = golden_allocate(NULL, capacity, sizeof *changes);
        if (!changes)
            return NULL;
        if (job->nchanges)
            memcpy(changes, job->changes, job->nchanges * sizeof *changes);
        golden_release(NULL, job->changes);
        job->changes = changes;
        job->capacity = capacity;
    }
    const char *copy = tool_arena_copy(&job->arena, name, length);
    if (!copy)
        return NULL;
    update_change *change = &job->changes[job->nchanges];
    *change = (update_change){
        .name = copy, .origin = origin, .serial = job->nchanges++, .variant = job->variant};
    return change;
}

static void update_change_free(update_change *change) {
    golden_release(NULL, change->kept);
    golden_buffer_free(&change->hex);
    golden_buffer_free(&change->why);
    golden_buffer_free(&change->tail);
}

void update_changes_free(update_job *job) {
    for (size_t i = 0; i < job->nchanges; i++)
        update_change_free(&job->changes[i]);
    golden_release(NULL, job->changes);
    golden_names_free(&job->results);
    golden_names_free(&job->left_out);
    golden_names_free(&job->named);
    golden_release(NULL, job->listed);
    tool_arena_free(&job->arena);
}

void update_refuse(update_change *change, const golden_error *why) {
    if (change->problem != GOLDEN_OK)
        return;
    change->problem = why->status;
    golden_buffer_puts(&change->why, why->message);
}

/* ---- Choosing -------------------------------------------------------------------------------- */

/* The name of a frames or checks row stands for its results. One of those can be rendered only with
 * the whole row, and render.c chooses among them afterwards. */
static bool update_goes_with(const update_job *job, const char *pattern,
                             const update_change *change) {
    const tool_row *row = job->manifest ? tool_manifest_row_of(job->manifest, change->name) : NULL;
    if (!row || !tool_row_has_many(row))
        return false;
    return change->origin == UPDATE_FROM_RENDER ? tool_names_result_of(pattern, row)
                                                : strcmp(pattern, row->name) == 0;
}

static bool update_mark(update_job *job, const char *pattern, bool as_glob) {
    bool found = false;
    for (size_t i = 0; i < job->nchanges; i++) {
        update_change *change = &job->changes[i];
        if (as_glob
                ? tool_glob_matches(pattern, change->name) || update_goes_with(job, pattern, change)
                : strcmp(pattern, change->name) == 0)
            found = change->selected = true;
    }
    return found;
}

static golden_status update_unmatched(const update_job *job, const char *pattern,
                                      golden_error *error) {
    const update_request *request = job->request;
    const tool_row *row = job->manifest ? tool_manifest_row(job->manifest, pattern) : NULL;
    if (row && !row->golden && !row->goldens)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "'%s' is a %s row, and has no golden", pattern,
                           tool_row_kind_name(row->kind));
    tool_guess guess = {.typed = pattern};
    for (size_t i = 0; i < job->nchanges; i++)
        tool_guess_offer(&guess, job->changes[i].name);
    const char *what = request->recompress                     ? "no golden"
                       : job->manifest && !request->from.count ? "no row with a golden"
                                                               : "no frame or failure";
    if (guess.best)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "'%s' matches %s; did you mean '%s'?", pattern,
                           what, guess.best);
    return GOLDEN_FAIL(error, GOLDEN_E_NAME, "'%s' matches %s; --dry-run%s lists what there is",
                       pattern, what, request->recompress ? " --all" : "");
}

golden_status update_select(update_job *job, golden_error *error) {
    const tool_operands *patterns = &job->request->patterns;
    if (patterns->count == 0)
        return GOLDEN_OK;
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->words[i];
        if (!update_mark(job, pattern, false) && !update_mark(job, pattern, true))
            return update_unmatched(job, pattern, error);
    }
    size_t nkept = 0;
    for (size_t i = 0; i < job->nchanges; i++) {
        if (job->changes[i].selected)
            job->changes[nkept++] = job->changes[i];
        else
            update_change_free(&job->changes[i]);
    }
    job->nchanges = nkept;
    return GOLDEN_OK;
}

golden_status update_check_reviewed(const update_job *job, golden_error *error) {
    uint64_t sum = 0;
    for (size_t i = 0; i < job->nchanges; i++)
        sum += job->changes[i].token;
    if (!job->request->has_reviewed || sum == job->request->reviewed)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "the frames in %s are not those that were reviewed, so nothing was written; "
                       "reload the page and look again, or give --from the folder that it is in",
                       job->request->from.items[0]);
}

/* ---- Placing --------------------------------------------------------------------------------- */

/* The manifest's folder; of an absolute path outside it, all but the folders of the name. */
static size_t update_root_of(const tool_part *part, const char *golden, const char *name) {
    const size_t length = strlen(part->folder);
    if (strncmp(golden, part->folder, length) == 0 && golden_is_separator(golden[length]))
        return length;
    if (!golden_is_absolute(golden))
        return 0;
    size_t end = (size_t)(golden_base_name(golden) - golden) - 1;
    for (const char *at = name; (at = strchr(at, '/')) != NULL && end > 0; at++)
        while (end > 0 && !golden_is_separator(golden[--end])) {
        }
    return GOLDEN_MAX(end, 1);
}

golden_status update_place_by_row(update_job *job, update_change *change, golden_error *why) {
    const tool_row *row = change->row;
    const size_t length = strlen(row->name);
    const bool is_result = change->name[length] == '/', many = tool_row_has_many(row);
    if (change->origin == UPDATE_FROM_GOLDEN)
        change->nroot = update_root_of(row->part, change->golden, change->name);
    if (change->origin == UPDATE_FROM_GOLDEN ||
        (many && !is_result && change->origin == UPDATE_FROM_RENDER))
        return GOLDEN_OK;
    if (many && !is_result && change->origin == UPDATE_FROM_RESULTS)
        return GOLDEN_FAIL(
            why, GOLDEN_E_REFUSED,
            "the row itself failed, so some of its frames may be missing; run it again");
    if (many ? !is_result || !row->goldens
             : !row->golden || (row->kind == TOOL_ROW_BYTES) != change->bytes)
        return GOLDEN_FAIL(why, GOLDEN_E_REFUSED, "%s:%u: this is a row of the kind '%s'%s",
                           row->part->path, row->line, tool_row_kind_name(row->kind),
                           row->golden || row->goldens ? "" : ", with no golden");
    change->golden = row->golden;
    if (many) {
        golden_buffer path = {0};
        if (golden_name_validate(change->name + length + 1, why) != GOLDEN_OK)
            return GOLDEN_E_NAME;
        tool_put_result_golden(&path, row, change->name + length + 1, change->bytes);
        change->golden =
            path.failed ? NULL : tool_arena_string(&job->arena, golden_buffer_text(&path));
        golden_buffer_free(&path);
    }
    if (!change->golden)
        return GOLDEN_FAIL_MEMORY(why);
    change->nroot = update_root_of(row->part, change->golden, change->name);
    return GOLDEN_OK;
}

/* A file's name keeps an extension that is spelled in another way, such as ".PNG". */
static const char *update_extension(const update_change *change) {
    const char *dot = strrchr(change->name, '.');
    if (change->bytes)
        return ".hex";
    const bool kept = dot && golden_name_compare_folded(dot, ".png") == 0 && strcmp(dot, ".png");
    return kept && !change->checked ? "" : ".png";
}

static golden_status update_place_by_name(update_job *job, update_change *change,
                                          golden_error *why) {
    if (change->origin != UPDATE_FROM_GOLDEN &&
        golden_name_validate(change->name, why) != GOLDEN_OK)
        return GOLDEN_E_NAME;
    if (job->manifest && !job->request->goldens)
        return GOLDEN_FAIL(why, GOLDEN_E_REFUSED,
                           "%s has no row of this name; add one, or say where the golden goes with "
                           "--goldens DIR",
                           job->manifest->path);
    size_t nroot = strlen(job->goldens);
    while (nroot > 1 && golden_is_separator(job->goldens[nroot - 1]))
        nroot--;
    const size_t nbytes = nroot + strlen(change->name) + sizeof "/.png";
    char *path = tool_arena_allocate(&job->arena, nbytes, 1);
    if (!path)
        return GOLDEN_FAIL_MEMORY(why);
    snprintf(path, nbytes, "%.*s/%s%s", (int)nroot, job->goldens, change->name,
             update_extension(change));
    change->golden = path;
    change->nroot = nroot;
    return GOLDEN_OK;
}

/* By its row or by its record, unless the command line has its very name. */
static bool update_is_expected_to_fail(const update_job *job, const update_change *change) {
    const tool_operands *patterns = &job->request->patterns;
    bool expected = change->xfail || (job->manifest && change->row && change->row->xfail &&
                                      change->origin != UPDATE_FROM_GOLDEN);
    for (size_t i = 0; i < patterns->count && expected; i++)
        expected = strcmp(patterns->words[i], change->name) != 0;
    return expected;
}

static golden_status update_list_left_out(update_job *job, golden_error *error) {
    const tool_manifest *manifest = job->manifest;
    bool *heard = golden_allocate_zeroed(NULL, manifest->nrows + 1, sizeof *heard);
    golden_status status = heard ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; heard && i < job->nchanges; i++)
        if (job->changes[i].row && !job->changes[i].skip)
            heard[job->changes[i].row->index] = true;
    for (size_t i = 0; heard && i < manifest->nrows && status == GOLDEN_OK; i++) {
        const tool_row *row = &manifest->rows[i];
        const char *path = row->goldens ? row->goldens : row->golden;
        if (path && !heard[i])
            status = golden_names_add(&job->left_out, path, strlen(path), error);
    }
    golden_names_sort(&job->left_out);
    golden_release(NULL, heard);
    return status;
}

golden_status update_place(update_job *job, golden_error *error) {
    bool any_row = false;
    for (size_t i = 0; i < job->nchanges && job->manifest; i++) {
        update_change *change = &job->changes[i];
        /* A frame that was compared with a folder's golden goes back there, whatever its name. */
        if (!(change->by_folder && job->request->goldens && !job->request->manifests.count))
            change->row = tool_manifest_row_of(job->manifest, change->name);
        any_row = any_row || change->row;
    }
    /* A manifest that merely lies here has no say over another folder's goldens. */
    const update_request *request = job->request;
    if (!any_row && request->goldens && request->from.count && !request->manifests.count &&
        !request->prune)
        job->manifest = NULL;
    for (size_t i = 0; i < job->nchanges; i++) {
        update_change *change = &job->changes[i];
        golden_error why;
        const golden_status status = job->manifest && change->row
                                         ? update_place_by_row(job, change, &why)
                                         : update_place_by_name(job, change, &why);
        if (update_is_expected_to_fail(job, change))
            change->skip = "it is expected to fail, and is accepted only by its own name";
        if (status == GOLDEN_E_MEMORY)
            return GOLDEN_FAIL_MEMORY(error);
        if (status != GOLDEN_OK)
            update_refuse(change, &why);
    }
    return job->manifest ? update_list_left_out(job, error) : GOLDEN_OK;
}
