/* Finding what could be accepted: in results folders, in plain folders, or in the manifest. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "check/check.h"

#include <stdio.h>
#include <string.h>

/* A record's own variant counts. Only --variant, and not the environment, gives it one. */
static golden_status update_choose_variant(update_job *job, update_change *change,
                                           const char *recorded, golden_error *error) {
    const char *given = job->request->variant;
    if (recorded && golden_variant_validate(recorded, error) != GOLDEN_OK)
        return GOLDEN_E_NAME;
    if (given && !golden_variant_is_named(recorded))
        return GOLDEN_OK;
    change->variant = recorded ? tool_arena_string(&job->arena, recorded) : NULL;
    if ((given || job->variant) && (!recorded || !job->variant || strcmp(recorded, job->variant)))
        job->overridden = true;
    return recorded && !change->variant ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static bool update_is_at_home(const update_job *job, const golden_record *record) {
    char path[GOLDEN_PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.%s", job->goldens, record->name,
             record->kind == GOLDEN_RECORD_BYTES ? "hex" : "png");
    return golden_record_whereabouts(record, path) == GOLDEN_GOLDEN_SAME;
}

static golden_status update_take_record(update_job *job, update_change *change,
                                        const golden_record *record, golden_error *error) {
    change->bytes = record->kind == GOLDEN_RECORD_BYTES;
    job->goldens_are_home =
        job->goldens_are_home || (job->request->goldens && update_is_at_home(job, record));
    change->checked = record->draft;
    change->replaces =
        record->has[GOLDEN_PART_EXPECTED] || (record->view_only && !job->request->goldens);
    change->by_folder = strcmp(golden_buffer_text(&record->route), "--goldens") == 0;
    change->token = golden_record_token(record);
    change->before =
        record->digests[record->used_variant ? GOLDEN_PART_SHARED : GOLDEN_PART_EXPECTED];
    change->xfail = golden_outcome_named(record->status) == GOLDEN_OUTCOME_EXPECTED_FAILURE;
    if (golden_outcome_named(record->status) == GOLDEN_OUTCOME_FLAKY)
        change->skip = "its row passed on a later try";
    return update_choose_variant(job, change, record->variant, error);
}

/* Such a row has a record of its own only when it failed before it gave all its frames. */
static bool update_is_row_of_many(const update_job *job, const char *name) {
    const tool_row *row = job->manifest ? tool_manifest_row(job->manifest, name) : NULL;
    return row && row->goldens;
}

/* *nforeign counts the records of another results folder, above or below this one. */
static golden_status update_add_record(update_job *job, const char *folder, const char *name,
                                       size_t *nforeign, golden_error *error) {
    golden_record record;
    golden_error why;
    golden_status status = golden_results_read(folder, name, NULL, &record, &why);
    *nforeign += status == GOLDEN_OK && strcmp(record.name, name) != 0;
    if (status != GOLDEN_E_MISSING && status != GOLDEN_E_READ &&
        (record.kind != GOLDEN_RECORD_FUNCTIONAL || update_is_row_of_many(job, name))) {
        update_change *change = update_add(job, UPDATE_FROM_RESULTS, name, strlen(name));
        if (!change)
            status = GOLDEN_FAIL_MEMORY(&why);
        else
            change->folder = folder;
        if (status == GOLDEN_OK)
            status = update_take_record(job, change, &record, &why);
        if (status != GOLDEN_OK && change)
            update_refuse(change, &why);
    }
    golden_record_free(&record);
    return status == GOLDEN_E_READ || status == GOLDEN_E_MEMORY
               ? GOLDEN_FAIL(error, status, "%s", why.message)
               : GOLDEN_OK;
}

/* *nrecords counts those that offer no change, too. */
static golden_status update_add_results(update_job *job, const char *folder, size_t *nrecords,
                                        golden_error *error) {
    golden_names names = {0};
    size_t nforeign = 0;
    golden_status status = golden_results_list(folder, &names, error);
    for (size_t i = 0; i < names.count && status == GOLDEN_OK; i++)
        status = update_add_record(job, folder, names.items[i], &nforeign, error);
    if (status == GOLDEN_OK && names.count > nforeign)
        status = golden_names_add(&job->results, folder, strlen(folder), error);
    *nrecords = names.count;
    golden_names_free(&names);
    return status;
}

/* ---- Plain folders --------------------------------------------------------------------------- */

typedef struct update_walk {
    update_job *job;
    update_origin origin;
    const char *folder;
    bool hidden;              /* it has the .gitignore of a results folder */
    golden_file_info goldens; /* a folder that holds no frames */
    const tool_row *row;
} update_walk;

/* Taken as plain, a results folder that lost its records would add NAME.diff as a golden. */
static bool update_is_lost_result(const update_walk *walk, const char *path) {
    static const char actual[] = ".actual.png";
    static const char *const siblings[] = {".diff.png", GOLDEN_RECORD_SUFFIX};
    const size_t length = strlen(path), nsuffix = sizeof actual - 1;
    if (length < nsuffix || strcmp(path + length - nsuffix, actual) != 0)
        return false;
    for (size_t i = 0; i < GOLDEN_COUNT(siblings); i++) {
        char sibling[GOLDEN_PATH_MAX];
        golden_file_info info;
        snprintf(sibling, sizeof sibling, "%.*s%s", (int)(length - nsuffix), path, siblings[i]);
        if (golden_file_look(sibling, false, &info, NULL) == GOLDEN_OK &&
            info.kind != GOLDEN_FILE_MISSING)
            return true;
    }
    return walk->hidden;
}

static bool update_is_same_folder(const char *path, const golden_file_info *other) {
    golden_file_info info;
    return golden_file_look(path, true, &info, NULL) == GOLDEN_OK && golden_same_file(&info, other);
}

static golden_status update_visit_file(void *context, golden_entry *entry, golden_error *error) {
    const update_walk *walk = context;
    const golden_ending ending = golden_ending_of(entry->name);
    const bool is_png = ending.readable && ending.encoding == GOLDEN_PNG;
    if (entry->name[0] == '.' && ending.readable && walk->origin == UPDATE_FROM_PLAIN)
        tool_warning("%s: is passed over, since it is hidden", entry->path);
    if (entry->name[0] == '.' ||
        (entry->enter && update_is_same_folder(entry->path, &walk->goldens))) {
        entry->enter = false;
        return GOLDEN_OK;
    }
    if (entry->enter || !ending.length ||
        (walk->origin == UPDATE_FROM_GOLDEN &&
         (!is_png || golden_results_is_part(entry->path, NULL))))
        return GOLDEN_OK;
    if (!ending.readable) {
        tool_warning("%s: is passed over, since only PNG, PNM and BMP are read", entry->path);
        return GOLDEN_OK;
    }
    if (walk->origin == UPDATE_FROM_PLAIN && update_is_lost_result(walk, entry->path))
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: comes from a results folder, but has no sound record beside it; "
                           "run the test again",
                           entry->path);
    /* A name keeps an ending that is spelled in another way, such as ".PNG". */
    const size_t stem = strlen(entry->relative) - ending.length;
    const size_t length =
        is_png && strcmp(entry->relative + stem, ".png") ? stem + ending.length : stem;
    update_change *change = update_add(walk->job, walk->origin, entry->relative, length);
    if (!change)
        return GOLDEN_FAIL_MEMORY(error);
    change->folder = walk->folder;
    change->frame = tool_arena_string(&walk->job->arena, entry->path);
    return change->frame ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

static golden_status update_need_folder(const char *folder, const char *cure, golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(folder, true, &info, error);
    if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_FOLDER)
        return status;
    return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: %s; %s", folder,
                       info.kind == GOLDEN_FILE_MISSING ? "no such folder" : "not a folder", cure);
}

/* *barren is set when the folder neither holds frames nor is a results folder. */
static golden_status update_add_folder(update_job *job, const char *folder, bool *barren,
                                       golden_error *error) {
    size_t nrecords = 0;
    *barren = false;
    golden_status status =
        update_need_folder(folder, "--from takes a results folder or a folder of pictures", error);
    if (status == GOLDEN_OK)
        status = update_add_results(job, folder, &nrecords, error);
    if (status != GOLDEN_OK || nrecords > 0)
        return status;
    update_walk walk = {.job = job,
                        .origin = UPDATE_FROM_PLAIN,
                        .folder = folder,
                        .hidden = golden_results_is_hidden(folder, NULL)};
    const size_t nbefore = job->nchanges;
    status = golden_file_look(job->goldens, true, &walk.goldens, error);
    if (status == GOLDEN_OK)
        status = golden_folder_walk(folder, update_visit_file, &walk, NULL, error);
    *barren = job->nchanges == nbefore && !walk.hidden;
    return status;
}

static golden_status update_add_folders(update_job *job, golden_error *error) {
    const golden_names *from = &job->request->from;
    size_t nbarren = 0;
    for (size_t i = 0; i < from->count; i++) {
        bool barren = false;
        const golden_status status = update_add_folder(job, from->items[i], &barren, error);
        if (status != GOLDEN_OK)
            return status;
        if (barren && ++nbarren == from->count)
            return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: holds no results and no picture",
                               from->items[i]);
        if (barren)
            tool_warning("%s: holds no results and no picture", from->items[i]);
    }
    return GOLDEN_OK;
}

/* ---- The manifest and the goldens themselves ------------------------------------------------- */

static golden_status update_add_rows(update_job *job, golden_error *error) {
    for (size_t i = 0; i < job->manifest->nrows; i++) {
        const tool_row *row = &job->manifest->rows[i];
        /* Pruning must hear from the rows that name their own goldens, and from no others. */
        if (!row->goldens && !(row->golden && update_request_accepts(job->request)))
            continue;
        update_change *change = update_add(job, UPDATE_FROM_RENDER, row->name, strlen(row->name));
        if (!change)
            return GOLDEN_FAIL_MEMORY(error);
        change->bytes = row->kind == TOOL_ROW_BYTES;
        change->folder = golden_results_folder(NULL);
        change->xfail = row->xfail != NULL;
    }
    return GOLDEN_OK;
}

/* The golden's place is known, so it takes none from its name. */
static golden_status update_add_stored(update_job *job, const tool_row *row, const char *path,
                                       golden_error *error) {
    update_change *change = update_add(job, UPDATE_FROM_GOLDEN, row->name, strlen(row->name));
    if (change) {
        change->row = row;
        change->golden = tool_arena_string(&job->arena, path);
    }
    return change && change->golden ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

static golden_status update_visit_stored(void *context, golden_entry *entry, golden_error *error) {
    const update_walk *walk = context;
    const char *dot = strrchr(entry->name, '.');
    entry->enter &= entry->name[0] != '.';
    return entry->kind == GOLDEN_FILE_REGULAR && dot && strcmp(dot, ".png") == 0
               ? update_add_stored(walk->job, walk->row, entry->path, error)
               : GOLDEN_OK;
}

/* Every picture that a row has stored: its golden and variants, or its folder of them. */
static golden_status update_add_stored_of(update_job *job, const tool_row *row,
                                          golden_error *error) {
    const char *path = row->goldens ? row->goldens : row->golden;
    golden_file_info info;
    if (!path || row->kind == TOOL_ROW_BYTES ||
        (golden_file_look(path, false, &info, NULL) == GOLDEN_OK && !info.kind))
        return GOLDEN_OK;
    if (row->goldens)
        return golden_folder_walk(path, update_visit_stored, &(update_walk){.job = job, .row = row},
                                  NULL, error);
    golden_names variants = {0};
    golden_status status = update_add_stored(job, row, path, error);
    if (status == GOLDEN_OK)
        status = golden_variants_of(path, GOLDEN_LIST_ONCE, &variants, error);
    for (size_t i = 0; i < variants.count && status == GOLDEN_OK; i++)
        status = update_add_stored(job, row, variants.items[i], error);
    golden_names_free(&variants);
    return status;
}

static golden_status update_add_stored_of_rows(update_job *job, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < job->manifest->nrows && status == GOLDEN_OK; i++)
        status = update_add_stored_of(job, &job->manifest->rows[i], error);
    return status;
}

static golden_status update_add_goldens(update_job *job, golden_error *error) {
    update_walk walk = {.job = job, .origin = UPDATE_FROM_GOLDEN, .folder = job->goldens};
    golden_status status = update_need_folder(job->goldens, "name it with --goldens DIR", error);
    if (status == GOLDEN_OK)
        status = golden_folder_walk(job->goldens, update_visit_file, &walk, NULL, error);
    if (status == GOLDEN_OK && job->nchanges == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: holds no PNG", job->goldens);
    return status;
}

golden_status update_find_changes(update_job *job, golden_error *error) {
    if (job->request->from.count)
        return update_add_folders(job, error);
    if (job->manifest)
        return job->request->recompress ? update_add_stored_of_rows(job, error)
                                        : update_add_rows(job, error);
    if (job->request->recompress)
        return update_add_goldens(job, error);
    const char *folder = golden_results_folder(NULL);
    const golden_status status = update_need_folder(
        folder, "run the tests first, or give --from DIR or --manifest FILE", error);
    if (status != GOLDEN_OK)
        return status;
    /* A picture that someone left in an emptied results folder is no frame. */
    size_t nrecords = 0;
    bool barren = false;
    return golden_results_is_hidden(folder, NULL)
               ? update_add_results(job, folder, &nrecords, error)
               : update_add_folder(job, folder, &barren, error);
}
