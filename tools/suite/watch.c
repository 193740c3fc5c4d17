/* Stamping the goldens before a run, and looking for changes during it and after it. */
#include "suite/watch.h"
#include "check/check.h"
#include "suite/touched.h"
#include "suite/words.h"

#include <stdlib.h>
#include <string.h>

/* A second thread is worth starting for this many files, which go to the threads so many at a time.
 */
#define TOOL_WATCH_SHARE 500

typedef struct tool_watched {
    const char *path;
    const tool_part *part;
    tool_stamp stamp;
    uint64_t sum;    /* of a selected row's golden, which may be written again unchanged; else 0 */
    bool remembered; /* it is as an earlier run's command left it */
    bool untouched;  /* at the end of the run */
} tool_watched;

static tool_watched *tool_watched_at(const tool_watch *watch, size_t index) {
    tool_watched *files = (void *)watch->files.data;
    return index < watch->files.nbytes / sizeof *files ? &files[index] : NULL;
}

/* The place of the first file whose path is not before `path`. */
static size_t tool_watch_seek(const tool_watch *watch, const char *path) {
    size_t low = 0;
    for (size_t high = watch->files.nbytes / sizeof(tool_watched); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(tool_watched_at(watch, middle)->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static tool_watched *tool_watch_find(const tool_watch *watch, const char *path) {
    tool_watched *file = tool_watched_at(watch, tool_watch_seek(watch, path));
    return file && strcmp(file->path, path) == 0 ? file : NULL;
}

void tool_watch_free(tool_watch *watch) {
    golden_buffer_free(&watch->files);
    tool_arena_free(&watch->arena);
}

/* ---- Listing ---- */

typedef struct tool_listing {
    tool_watch *watch;
    const tool_part *part;
    const char *folder;
    golden_buffer path;
} tool_listing;

static golden_status tool_listing_add(tool_listing *listing, const char *path,
                                      golden_error *error) {
    const tool_watched file = {.path = path, .part = listing->part};
    golden_buffer_append(&listing->watch->files, &file, sizeof file);
    return !path || listing->watch->files.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static golden_status tool_listing_name(tool_listing *listing, const char *name,
                                       golden_error *error) {
    if (!tool_has_golden_ending(name))
        return GOLDEN_OK;
    golden_buffer_resize(&listing->path, 0);
    tool_put_path(&listing->path, listing->folder, name);
    if (listing->path.failed)
        return GOLDEN_FAIL_MEMORY(error);
    return tool_listing_add(
        listing, tool_arena_string(&listing->watch->arena, golden_buffer_text(&listing->path)),
        error);
}

static golden_status tool_listing_variant(void *context, const char *name, golden_error *error) {
    return strstr(name, TOOL_VARIANT_MARK) ? tool_listing_name(context, name, error) : GOLDEN_OK;
}

/* A golden may lie behind a link to a folder. Only the first on a path is followed, so that no
 * loop is. */
static golden_status tool_listing_entry(void *context, golden_entry *entry, golden_error *error) {
    const tool_listing *listing = context;
    golden_file_info info;
    const bool folder =
        entry->kind == GOLDEN_FILE_FOLDER ||
        (entry->kind == GOLDEN_FILE_LINK &&
         golden_file_look(entry->path, true, &info, NULL) == GOLDEN_OK &&
         info.kind == GOLDEN_FILE_FOLDER &&
         golden_refuse_linked_folders(entry->path, strlen(listing->folder), NULL) == GOLDEN_OK);
    entry->enter = folder && !golden_results_is_hidden(entry->path, NULL);
    return folder ? GOLDEN_OK : tool_listing_name(context, entry->relative, error);
}

static int tool_order_watched(const void *a, const void *b) {
    return strcmp(((const tool_watched *)a)->path, ((const tool_watched *)b)->path);
}

/* Adds a row's golden, or all in its folder of them, and notes where its variants would be. A
 * folder that could not be listed would later seem to have been filled by a command. */
static golden_status tool_listing_row(tool_listing *listing, const tool_row *row,
                                      golden_names *folders, golden_error *error) {
    listing->part = row->part;
    listing->folder = row->goldens;
    if (row->goldens && row->next_sharer->index <= row->index) {
        const golden_status status =
            golden_folder_walk(row->goldens, tool_listing_entry, listing, NULL, error);
        return status == GOLDEN_E_MISSING ? GOLDEN_OK : status;
    }
    if (!row->golden)
        return GOLDEN_OK;
    char folder[GOLDEN_PATH_MAX];
    golden_folder_of(row->golden, folder);
    const golden_status status = tool_listing_add(listing, row->golden, error);
    if (status != GOLDEN_OK ||
        (folders->count > 0 && strcmp(folders->items[folders->count - 1], folder) == 0))
        return status;
    return golden_names_add(folders, folder, strlen(folder), error);
}

static golden_status tool_watch_list(tool_watch *watch, const tool_manifest *manifest,
                                     golden_error *error) {
    tool_listing listing = {.watch = watch};
    golden_names folders = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++)
        status = tool_listing_row(&listing, &manifest->rows[i], &folders, error);
    golden_names_sort(&folders);
    listing.part = NULL;
    /* A golden can be read in a folder that cannot be listed. */
    for (size_t i = 0; i < folders.count && status == GOLDEN_OK; i++) {
        listing.folder = folders.items[i];
        if ((i == 0 || strcmp(listing.folder, folders.items[i - 1]) != 0) &&
            golden_folder_scan(listing.folder, tool_listing_variant, &listing, error) ==
                GOLDEN_E_MEMORY)
            status = GOLDEN_E_MEMORY;
    }
    golden_names_free(&folders);
    golden_buffer_free(&listing.path);
    if (status != GOLDEN_OK)
        return status;

    tool_watched *files = tool_watched_at(watch, 0);
    const size_t count = watch->files.nbytes / sizeof *files;
    size_t nkept = 0;
    if (files)
        qsort(files, count, sizeof *files, tool_order_watched);
    for (size_t i = 0; files && i < count; i++)
        if (nkept == 0 || strcmp(files[i].path, files[nkept - 1].path) != 0)
            files[nkept++] = files[i];
    golden_buffer_resize(&watch->files, nkept * sizeof *files);
    return GOLDEN_OK;
}

/* The file that a variant stands in for, or the file itself. Null for a variant with no row. */
static const tool_watched *tool_shared_golden_of(const tool_watch *watch,
                                                 const tool_watched *file) {
    char path[GOLDEN_PATH_MAX];
    const tool_watched *shared = tool_watch_find(watch, tool_shared_golden(file->path, path));
    shared = shared ? shared : file;
    return shared->part ? shared : NULL;
}

/* ---- Before, during and after ---- */

static const char *tool_watched_path(const void *watch, size_t index) {
    const tool_watched *file = tool_watched_at(watch, index);
    return file ? file->path : NULL;
}

/* Marks what earlier runs left changed. A deleted file stops the run, since no row would miss a
 * variant, or the golden of a frame that is no longer made. */
static golden_status tool_watch_recall(tool_watch *watch, const tool_part *part,
                                       golden_error *error) {
    golden_names touched = {0};
    golden_buffer list = {0};
    golden_status status =
        tool_touched_recall(part, &(tool_golden_list){tool_watched_path, watch}, &touched, error);
    for (size_t i = 0; status == GOLDEN_OK && i < touched.count; i++) {
        tool_watched *file = tool_watch_find(watch, touched.items[i]);
        if (file) {
            file->remembered = true;
        } else if (tool_stamp_of(touched.items[i]).kind == GOLDEN_FILE_MISSING) {
            tool_put_touched_path(&list, part);
            status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                                 "the golden %s was deleted during an earlier run; restore it from "
                                 "version control, or if it was meant to go, delete %s",
                                 touched.items[i], golden_buffer_text(&list));
        }
    }
    golden_buffer_free(&list);
    golden_names_free(&touched);
    return status;
}

static void tool_watch_share(const tool_watch *watch, golden_part_fn *run, void *context,
                             uint32_t nothers) {
    const size_t count = watch->files.nbytes / sizeof(tool_watched);
    golden_helper helper = {0};
    if (watch->two_threads && count > TOOL_WATCH_SHARE)
        golden_helper_start(&helper);
    golden_helper_share(&helper, run, context, nothers + (uint32_t)(count / TOOL_WATCH_SHARE) + 1);
    golden_helper_end(&helper);
}

static void tool_watch_stamp_some(void *watch, uint32_t part, unsigned thread) {
    const size_t first = (size_t)part * TOOL_WATCH_SHARE;
    tool_watched *file = NULL;
    (void)thread;
    for (size_t i = first; i < first + TOOL_WATCH_SHARE && (file = tool_watched_at(watch, i)); i++)
        file->stamp = tool_stamp_of(file->path);
}

golden_status tool_watch_begin(tool_watch *watch, const tool_manifest *manifest,
                               const tool_selection *selection, golden_error *error) {
    golden_status status = tool_watch_list(watch, manifest, error);
    tool_watched *file = NULL;
    tool_watch_share(watch, tool_watch_stamp_some, watch, 0);
    for (size_t i = 0; status == GOLDEN_OK && (file = tool_watched_at(watch, i)); i++) {
        if (file->stamp.recent)
            status = tool_stamp_take(file->path, &file->stamp, error);
        file->sum = file->stamp.sum;
    }
    for (size_t i = 0; status == GOLDEN_OK && i < selection->nrows; i++) {
        const char *golden = selection->rows[i]->golden;
        file = golden ? tool_watch_find(watch, golden) : NULL;
        if (file && file->stamp.kind == GOLDEN_FILE_REGULAR && file->sum == 0)
            status = tool_file_sum(golden, &file->sum, error);
    }
    for (size_t i = 0; status == GOLDEN_OK && i < manifest->nparts; i++)
        status = tool_watch_recall(watch, manifest->parts[i], error);
    return status;
}

/* `before` is null for a file that was not there. */
static golden_status tool_has_changed(const char *path, const tool_watched *before, bool *changed,
                                      golden_error *error) {
    if (before)
        return tool_stamp_check(path, &before->stamp, changed, error);
    *changed = tool_stamp_of(path).kind == GOLDEN_FILE_REGULAR;
    return GOLDEN_OK;
}

static void tool_put_change(golden_buffer *out, const char *path, const tool_watched *before) {
    const bool created = !before || before->stamp.kind == GOLDEN_FILE_MISSING;
    golden_buffer_printf(
        out, "the golden %s changed during the run; a command must write to {out}. %s", path,
        created ? "It was not there before: delete it, to restore the goldens"
                : "Now restore the golden from version control");
}

static golden_status tool_watch_check_one(const tool_row *row, const char *path,
                                          const tool_watched *before, golden_buffer *problem,
                                          golden_error *error) {
    bool changed = false;
    const golden_status status = tool_has_changed(path, before, &changed, error);
    if (changed) {
        tool_put_change(problem, path, before);
    } else if (before && before->remembered) {
        golden_buffer_printf(problem,
                             "the golden %s changed during an earlier run; restore it from version "
                             "control, or if it is right as it is, delete ",
                             path);
        golden_buffer list = {0};
        tool_put_touched_path(&list, row->part);
        golden_buffer_puts(problem, golden_buffer_text(&list));
        golden_buffer_free(&list);
    }
    return status;
}

golden_status tool_watch_check(const tool_watch *watch, const tool_row *row, const char *golden,
                               golden_buffer *problem, golden_error *error) {
    golden_status status =
        tool_watch_check_one(row, golden, tool_watch_find(watch, golden), problem, error);
    const char *ending = strrchr(golden_base_name(golden), '.');
    golden_buffer stem = {0};
    if (ending)
        golden_buffer_printf(&stem, "%.*s" TOOL_VARIANT_MARK, (int)(ending - golden), golden);
    const char *prefix = golden_buffer_text(&stem);
    const tool_watched *file = NULL;
    for (size_t i = tool_watch_seek(watch, prefix);
         status == GOLDEN_OK && stem.nbytes > 0 && problem->nbytes == 0 &&
         (file = tool_watched_at(watch, i)) && strncmp(file->path, prefix, stem.nbytes) == 0;
         i++)
        status = tool_watch_check_one(row, file->path, file, problem, error);
    if (status == GOLDEN_OK && (stem.failed || problem->failed))
        status = GOLDEN_FAIL_MEMORY(error);
    golden_buffer_free(&stem);
    return status;
}

bool tool_watch_tells_apart(const tool_watch *watch, const char *golden,
                            const golden_file_info *file) {
    const tool_watched *before = tool_watch_find(watch, golden);
    return before && before->stamp.kind == GOLDEN_FILE_REGULAR &&
           before->stamp.inode != file->inode;
}

typedef struct tool_audit {
    const tool_watch *before;
    const golden_names *told;
    golden_buffer *lines; /* by part */
    golden_buffer untold; /* the first change that no row reported */
    size_t nuntold;
    const tool_manifest *manifest;
    tool_watch now;
    golden_error unlisted; /* why `now` is not whole */
} tool_audit;

/* Part 0 lists the files again. The others tick off those that are plainly as they were. */
static void tool_audit_survey(void *context, uint32_t part, unsigned thread) {
    tool_audit *audit = context;
    const size_t end = (size_t)part * TOOL_WATCH_SHARE;
    tool_watched *file = NULL;
    (void)thread;
    if (part == 0) {
        audit->unlisted.status = tool_watch_list(&audit->now, audit->manifest, &audit->unlisted);
        return;
    }
    for (size_t i = end - TOOL_WATCH_SHARE; i < end && (file = tool_watched_at(audit->before, i));
         i++) {
        bool changed = true;
        file->untouched =
            tool_stamp_check(file->path, &file->stamp, &changed, NULL) == GOLDEN_OK && !changed;
    }
}

/* `watch` is the list that has `file`. */
static golden_status tool_audit_file(tool_audit *audit, const tool_watch *watch,
                                     const tool_watched *file, golden_error *error) {
    const tool_watched *before = tool_watch_find(audit->before, file->path);
    const bool settled = before && (before != file || before->untouched);
    const tool_watched *shared = settled ? NULL : tool_shared_golden_of(watch, file);
    bool changed = false;
    if (!shared)
        return GOLDEN_OK;
    const golden_status status = tool_has_changed(file->path, before, &changed, error);
    if (!changed || (!before && golden_results_is_part(file->path, NULL)))
        return status;
    if (!golden_names_have(audit->told, shared->path)) {
        if (audit->nuntold++ == 0)
            tool_put_change(&audit->untold, file->path, before);
    }
    uint64_t sum = 0;
    if (before && before->sum != 0 && tool_stamp_of(file->path).kind == GOLDEN_FILE_REGULAR)
        tool_file_sum(file->path, &sum, NULL);
    if (sum == 0 || sum != before->sum)
        tool_put_touched_line(&audit->lines[shared->part->index], shared->part, file->path);
    return status;
}

golden_status tool_watch_end(const tool_watch *watch, const tool_manifest *manifest,
                             const golden_names *told, golden_error *error) {
    tool_audit audit = {.before = watch, .told = told, .manifest = manifest};
    audit.lines = golden_allocate_zeroed(NULL, manifest->nparts, sizeof *audit.lines);
    if (!audit.lines)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = GOLDEN_OK;
    const tool_watched *file = NULL;
    tool_watch_share(watch, tool_audit_survey, &audit, 1);
    for (size_t i = 0; status == GOLDEN_OK && (file = tool_watched_at(watch, i)); i++)
        status = tool_audit_file(&audit, watch, file, error);
    if (status == GOLDEN_OK && audit.unlisted.status != GOLDEN_OK)
        status = GOLDEN_FAIL(error, audit.unlisted.status, "%s", audit.unlisted.message);
    for (size_t i = 0; status == GOLDEN_OK && (file = tool_watched_at(&audit.now, i)); i++)
        status = tool_audit_file(&audit, &audit.now, file, error);
    for (size_t i = 0; i < manifest->nparts; i++) {
        if (audit.lines[i].nbytes > 0 || audit.lines[i].failed)
            tool_touched_remember(manifest->parts[i], &audit.lines[i]);
        golden_buffer_free(&audit.lines[i]);
    }
    if (audit.nuntold > 1)
        golden_buffer_printf(&audit.untold, ". So did %zu more", audit.nuntold - 1);
    if (status == GOLDEN_OK && audit.nuntold > 0)
        status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s", golden_buffer_text(&audit.untold));
    golden_buffer_free(&audit.untold);
    golden_release(NULL, audit.lines);
    tool_watch_free(&audit.now);
    return status;
}
