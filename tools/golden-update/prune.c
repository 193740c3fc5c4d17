/* --prune: deleting the goldens that have no row. All are judged before any is deleted, since one
 * refusal is a sign that the suite is not as its user thinks. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "suite/neighbours.h"

#include <stdio.h>
#include <string.h>

/* ---- Finding ---- */

/* The folder of frames or checks rows can be judged only when all its rows have named their
 * goldens. It is searched for the first of them, which is the one that the ring turns back to. */
static golden_status update_find_unnamed(update_job *job, tool_orphans *orphans,
                                         golden_error *error) {
    const tool_manifest *manifest = job->manifest;
    golden_status status = GOLDEN_OK;
    tool_named suite = {.manifest = manifest};
    golden_names_sort(&job->named);
    /* One row's golden may be a link to a file in another's folder. */
    for (size_t i = 0; i < job->named.count && status == GOLDEN_OK; i++)
        status =
            golden_names_add(&suite.files, job->named.items[i], strlen(job->named.items[i]), error);
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++) {
        const tool_row *last = &manifest->rows[i], *first = last->next_sharer, *row = first;
        if (!last->goldens || first->index > i)
            continue;
        while (job->listed && job->listed[row->index] && row != last)
            row = row->next_sharer;
        if (job->listed && job->listed[row->index])
            status = tool_find_unnamed(&suite, first, &job->named, orphans, error);
        else
            tool_warning("%s: not pruned, since row '%s' did not run to its end", row->goldens,
                         row->name);
    }
    tool_named_free(&suite);
    return status;
}

/* Leaves the orphans that the command line names, if it names any. */
static golden_status update_select_orphans(const update_job *job, tool_orphans *orphans,
                                           golden_error *error) {
    const tool_operands words = job->request->patterns;
    size_t nkept = 0;
    for (size_t i = 0; i < words.count; i++) {
        size_t j = 0;
        while (j < orphans->count && !tool_orphan_is(&orphans->items[j], words.words[i]))
            j++;
        if (j == orphans->count)
            return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                               "nothing was pruned: '%s' matches no golden that has lost its row; "
                               "to list those, use -n --prune with no names",
                               words.words[i]);
    }
    for (size_t j = 0; j < orphans->count; j++) {
        bool chosen = words.count == 0;
        for (size_t i = 0; i < words.count && !chosen; i++)
            chosen = tool_orphan_is(&orphans->items[j], words.words[i]);
        if (chosen)
            orphans->items[nkept++] = orphans->items[j];
    }
    orphans->count = nkept;
    return GOLDEN_OK;
}

/* ---- A pattern over the manifest's whole folder ---- */

typedef struct update_survey {
    const tool_manifest *manifest;
    golden_names goldens;        /* the rows', sorted */
    char other[GOLDEN_PATH_MAX]; /* the first thing that is no part of a folder of goldens */
} update_survey;

static golden_status update_survey_entry(void *context, golden_entry *entry, golden_error *error) {
    update_survey *survey = context;
    const char *path = strncmp(entry->path, "./", 2) == 0 ? entry->path + 2 : entry->path;
    const bool folder = entry->kind == GOLDEN_FILE_FOLDER;
    (void)error;
    entry->enter = folder && !*survey->other && tool_sorted_has_below(&survey->goldens, path);
    bool ours = entry->enter || (folder ? golden_results_is_hidden(path, NULL)
                                        : entry->name[0] == '.' || tool_has_golden_ending(path));
    for (size_t i = 0; i < survey->manifest->nparts && !ours; i++)
        ours = strcmp(entry->name, golden_base_name(survey->manifest->parts[i]->path)) == 0;
    if (!ours && !*survey->other)
        snprintf(survey->other, sizeof survey->other, "%s", path);
    return GOLDEN_OK;
}

/* Whether the root is the manifest's folder or one above it, and is not named as one of goldens. */
static golden_status update_covers_home(const char *folder, const tool_part *part, bool *covers,
                                        golden_error *error) {
    char root[GOLDEN_PATH_MAX], home[GOLDEN_PATH_MAX];
    golden_status status = golden_path_resolve(folder, root, error);
    if (status == GOLDEN_OK)
        status = golden_path_resolve(part->folder, home, error);
    if (status != GOLDEN_OK)
        return status;
    const size_t length = strlen(root);
    *covers = strncmp(root, home, length) == 0 &&
              (home[length] == '\0' || home[length] == '/' || root[length - 1] == '/') &&
              strcmp(golden_base_name(root), "goldens") != 0;
    return GOLDEN_OK;
}

/* Leaves `other` empty unless the orphan's pattern covers a folder where any picture may lie. */
static golden_status update_survey_root(update_survey *survey, const tool_orphan *orphan,
                                        golden_error *error) {
    const tool_manifest *manifest = survey->manifest;
    bool covers = false;
    char root[GOLDEN_PATH_MAX];
    snprintf(root, sizeof root, "%s", orphan->root);
    /* The pattern of a frames row covers the folder above the row's name. */
    if (orphan->row && orphan->row->kind == TOOL_ROW_FRAMES)
        golden_path_without(root, orphan->row->name);
    golden_status status = update_covers_home(root, orphan->part, &covers, error);
    *survey->other = '\0';
    if (status != GOLDEN_OK || !covers)
        return status;
    golden_names_free(&survey->goldens);
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++) {
        const tool_row *row = &manifest->rows[i];
        char path[GOLDEN_PATH_MAX + 1];
        snprintf(path, sizeof path, "%s/",
                 row->golden    ? row->golden
                 : row->goldens ? row->goldens
                                : "");
        status = golden_names_add(&survey->goldens, path, strlen(path), error);
    }
    golden_names_sort(&survey->goldens);
    return status == GOLDEN_OK ? golden_folder_walk(root, update_survey_entry, survey, NULL, error)
                               : status;
}

/* ---- Judging ---- */

/* What a person wrote cannot be rendered again. */
static golden_status update_check_not_by_hand(const char *path, golden_error *why) {
    golden_buffer text = {0};
    golden_hex hex = {0};
    golden_status status = golden_load_regular(path, &text, why);
    if (status == GOLDEN_OK && golden_hex_parse(&hex, path, golden_buffer_text(&text), text.nbytes,
                                                NULL, why) == GOLDEN_E_MEMORY)
        status = GOLDEN_E_MEMORY;
    if (hex.hand)
        status = GOLDEN_FAIL(why, GOLDEN_E_REFUSED,
                             "it has no row, but a '# hand:' comment; delete it yourself");
    golden_hex_free(&hex);
    golden_buffer_free(&text);
    return status;
}

/* The links in the path that the user gave us are the user's own, and no others are followed. */
static golden_status update_check_prunable(const tool_orphan *orphan, golden_error *why) {
    const char *path = orphan->path, *folder = orphan->part->folder;
    const size_t length = strlen(folder);
    const bool inside = strncmp(path, folder, length) == 0 && path[length] == '/';
    const size_t ntrusted = inside ? length : golden_is_absolute(path) ? strlen(path) : 0;
    golden_file_info info;
    golden_status status = golden_refuse_linked_folders(path, ntrusted, why);
    if (status == GOLDEN_OK)
        status = golden_file_look(path, false, &info, why);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return status;
    return update_check_not_by_hand(path, why);
}

/* True for a file that is not this suite's to delete, which is no refusal. */
static bool update_leaves(const tool_orphan *orphan) {
    const tool_claim *pattern = orphan->pattern;
    if (orphan->neighbour)
        tool_warning(
            "%s: not pruned, since %s names it; run the two manifests together, or list it "
            "with @spare",
            orphan->path, orphan->neighbour);
    else if (pattern && !pattern->used)
        tool_warning(
            "%s: not pruned, since no row uses the pattern %s of %s:%u; delete it yourself",
            orphan->path, pattern->text, pattern->part->path, pattern->line);
    return orphan->neighbour || (pattern && !pattern->used);
}

/* Leaves in the list only what may be deleted. */
static golden_status update_judge_orphans(update_job *job, tool_orphans *orphans,
                                          golden_error *error) {
    update_survey survey = {.manifest = job->manifest};
    const char *surveyed = NULL;
    golden_status status = GOLDEN_OK;
    size_t nkept = 0;
    for (size_t i = 0; i < orphans->count && status == GOLDEN_OK; i++) {
        const tool_orphan orphan = orphans->items[i];
        golden_error why;
        if (update_leaves(&orphan))
            continue;
        if (!job->request->force && orphan.root != surveyed)
            status = update_survey_root(&survey, &orphan, error);
        surveyed = orphan.root;
        golden_status verdict = update_check_prunable(&orphan, &why);
        if (verdict == GOLDEN_OK && *survey.other)
            verdict = GOLDEN_FAIL(&why, GOLDEN_E_REFUSED,
                                  "it has no row, but may be no golden: they share a folder with "
                                  "other things, such as %s; to delete it, use --prune --force",
                                  survey.other);
        if (verdict == GOLDEN_OK)
            orphans->items[nkept++] = orphan;
        else
            update_complain(job, orphan.path, &why);
    }
    orphans->count = nkept;
    golden_names_free(&survey.goldens);
    return status;
}

/* ---- Deleting ---- */

/* Nothing is deleted that could not be reported. */
static bool update_announce(const tool_orphan *orphan, const char *action) {
    golden_buffer line = {0};
    golden_put_printable(&line, orphan->path);
    golden_buffer_printf(&line, ": has no %s: %s\n", orphan->pattern ? "row" : "frame", action);
    const bool printed = tool_print(&line);
    golden_buffer_free(&line);
    return printed;
}

static void update_delete(update_job *job, const tool_orphans *orphans) {
    const bool held = job->tally.refused > 0 || job->tally.trouble;
    const bool listing = job->mode == UPDATE_LIST;
    const char *action = held      ? "kept, since something was refused"
                         : listing ? "would prune"
                                   : "pruning";
    for (size_t i = 0; i < orphans->count && update_announce(&orphans->items[i], action); i++) {
        golden_error why;
        if (!held && (listing || golden_file_remove(orphans->items[i].path, &why) == GOLDEN_OK))
            job->tally.pruned++;
        else if (!held)
            update_complain(job, orphans->items[i].path, &why);
    }
}

golden_status update_prune(update_job *job, golden_error *error) {
    tool_orphans orphans = {0};
    golden_status status = tool_find_orphans(job->manifest, TOOL_CLAIM_GOLDEN, &orphans, error);
    if (status == GOLDEN_OK)
        status = update_find_unnamed(job, &orphans, error);
    if (status == GOLDEN_OK)
        status = update_select_orphans(job, &orphans, error);
    if (status == GOLDEN_OK) {
        status = tool_ask_neighbours(job->manifest, &orphans, error);
        if (status != GOLDEN_OK)
            golden_error_prefix(error,
                                "nothing was pruned, since another manifest may name the files");
    }
    if (status == GOLDEN_OK)
        status = update_judge_orphans(job, &orphans, error);
    if (status == GOLDEN_OK)
        update_delete(job, &orphans);
    tool_orphans_free(&orphans);
    return status;
}
