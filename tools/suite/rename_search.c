/* Which of a suite's orphans are only the goldens of rows that have a new name. */
#include "suite/renames.h"
#include "suite/scheduler.h"
#include "common/output.h"

#include <string.h>

typedef struct tool_rename_search {
    tool_renames renames;
    tool_selection selection; /* the rows that have no golden */
    bool pruning;
    size_t nfound, nforbidding;
    tool_run *run;
    const tool_render **renders; /* by position */
} tool_rename_search;

static void tool_try_frame(tool_rename_search *search, const char *name, const char *golden,
                           const char *frame) {
    const char *old = tool_renames_find(&search->renames, frame);
    golden_buffer text = {0};
    if (!old)
        return;
    const bool forbids = search->pruning && tool_has_variants(old);
    search->nfound++;
    search->nforbidding += forbids;
    tool_put_rename(&text, old, forbids || !search->pruning ? golden : NULL);
    tool_error("%s: %s%s", name, forbids ? TOOL_RENAME_LOSES_VARIANTS : "",
               golden_buffer_text(&text));
    golden_buffer_free(&text);
}

/* A plain folder has NAME.png, and a results folder NAME.actual.png. */
static void tool_try_folders(tool_rename_search *search, tool_words folders, const tool_row *row) {
    const size_t nfound = search->nfound;
    golden_buffer frame = {0};
    for (size_t i = 0; i < 2 * folders.count && row->golden && search->nfound == nfound; i++) {
        golden_buffer_resize(&frame, 0);
        golden_buffer_printf(&frame, "%s/%s%s%s", folders.items[i / 2], row->name,
                             i % 2 ? ".actual" : "", row->kind == TOOL_ROW_BYTES ? ".hex" : ".png");
        tool_try_frame(search, row->name, row->golden, golden_buffer_text(&frame));
    }
    golden_buffer_free(&frame);
}

static golden_status tool_keep_frames(void *context, tool_turn *turn, golden_error *error) {
    const tool_rename_search *search = context;
    (void)error;
    tool_turn_keep(turn);
    search->renders[turn->position] = turn->render;
    return GOLDEN_OK;
}

static void tool_try_results(tool_rename_search *search, const tool_render *render) {
    for (size_t i = 0; render && i < render->nresults; i++) {
        const tool_result *result = &render->results[i];
        if (!result->problem && result->golden)
            tool_try_frame(search, result->name, result->golden, result->path);
    }
}

static void tool_try_renders(tool_rename_search *search, const tool_manifest *manifest) {
    const tool_plan plan = {
        .variant = golden_getenv("GOLDEN_VARIANT"), .context = search, .examine = tool_keep_frames};
    const size_t nrows = search->selection.nrows;
    golden_error error;
    search->renders = (const tool_render **)golden_allocate_zeroed(NULL, nrows, sizeof(void *));
    if (search->renders && tool_run_open(&search->run, manifest, &error) == GOLDEN_OK) {
        tool_run_rows(search->run, &search->selection, &plan, &error);
        for (size_t i = 0; i < nrows; i++)
            tool_try_results(search, search->renders[i]);
        tool_run_close(search->run);
    }
    golden_release(NULL, (void *)search->renders);
}

static bool tool_lacks_golden(const tool_row *row) {
    const char *path = row->golden ? row->golden : row->goldens;
    golden_file_info info;
    return path && golden_file_look(path, false, &info, NULL) == GOLDEN_OK &&
           info.kind == GOLDEN_FILE_MISSING;
}

size_t tool_report_renames(const tool_manifest *manifest, const tool_selection *among,
                           const tool_orphans *orphans, bool pruning) {
    tool_rename_search search = {.pruning = pruning};
    tool_selection *selection = &search.selection;
    selection->rows =
        (const tool_row **)golden_allocate(NULL, manifest->nrows + 1, sizeof(tool_row *));
    bool lost[2] = {false, false}; /* pictures, bytes */
    for (size_t i = 0; i < orphans->count; i++)
        lost[tool_has_ending(orphans->items[i].path, ".hex")] = true;
    for (size_t i = 0; i < (among ? among->nrows : manifest->nrows) && selection->rows; i++) {
        const tool_row *row = among ? among->rows[i] : &manifest->rows[i];
        if ((tool_row_has_many(row) || lost[row->kind == TOOL_ROW_BYTES]) && tool_lacks_golden(row))
            selection->rows[selection->nrows++] = row;
    }
    for (size_t i = 0; i < orphans->count && selection->nrows > 0; i++) {
        size_t length = 0;
        if (!golden_variant_mark(orphans->items[i].path, &length))
            tool_renames_add(&search.renames, orphans->items[i].path);
    }
    for (size_t i = 0; i < selection->nrows; i++)
        tool_try_folders(&search, manifest->frames, selection->rows[i]);
    if (manifest->frames.count == 0 && !manifest->given.idle && search.renames.entries.nbytes > 0)
        tool_try_renders(&search, manifest);
    tool_selection_free(selection);
    tool_renames_free(&search.renames);
    return pruning ? search.nforbidding : search.nfound;
}
