/* Deriving fixtures, copying them, and noticing writes to the copies. */
#include "suite/copies.h"
#include "common/output.h"
#include "suite/hooks.h"
#include "suite/preflight.h"

#include <string.h>

typedef struct tool_place {
    uint64_t device;
    tool_scratch beside; /* has no path where the run's own folder does as well */
} tool_place;

typedef struct tool_copied_file {
    const char *path;
    tool_stamp stamp;
} tool_copied_file;

typedef struct tool_copy {
    bool checked;        /* the master is known to match its hash */
    const char *place;   /* the folder that its copies go below; null until one is needed */
    const char *path;    /* of the shared copy; null until a row needs it */
    golden_buffer files; /* that copy, and all below it */
} tool_copy;

/* ---- Deriving ---- */

/* The checks before the run pass over a fixture that can be derived, and this makes up for that. */
static golden_status tool_derive(tool_stage *stage, const tool_fixture *fixture,
                                 golden_error *error) {
    char master[GOLDEN_PATH_MAX];
    golden_status status = tool_fixture_check(fixture, error);
    if (status != GOLDEN_E_MISSING && status != GOLDEN_E_REFUSED)
        return status;
    tool_error("%s:%u: deriving the fixture %s, which %s", fixture->part->path, fixture->line,
               fixture->path, status == GOLDEN_E_MISSING ? "is missing" : "has drifted");
    status = golden_path_resolve(fixture->path, master, error);
    if (status == GOLDEN_OK)
        status = golden_folder_make_above(master, error);
    if (status == GOLDEN_OK)
        status = tool_hook_require(stage, fixture->part, &fixture->derive, "derive", master, error);
    if (status != GOLDEN_OK)
        return status;
    status = tool_fixture_check(fixture, error);
    return status == GOLDEN_OK
               ? status
               : GOLDEN_FAIL(error, status, "%s:%u: after @derive, %s", fixture->part->path,
                             fixture->derive.line, error->message);
}

/* ---- Copying ---- */

/* Null when memory runs out. */
static const char *tool_choose_place(tool_stage *stage, const tool_fixture *fixture) {
    golden_buffer *list = &stage->copies.places;
    const tool_place *places = (const void *)list->data;
    tool_place place = {.device = tool_stamp_of(fixture->path).device};
    size_t index = 0;
    while (index < list->nbytes / sizeof place && places[index].device != place.device)
        index++;
    if (index < list->nbytes / sizeof place) {
        place = places[index];
    } else if (golden_buffer_reserve(list, sizeof place)) {
        char folder[GOLDEN_PATH_MAX];
        tool_scratch_make_for_clones(&place.beside, golden_folder_of(fixture->path, folder),
                                     &stage->scratch);
        golden_buffer_append(list, &place, sizeof place);
    }
    return list->failed ? NULL : place.beside.path ? place.beside.path : stage->scratch.path;
}

/* The copy keeps the master's name, since some programs go by its ending. */
static golden_status tool_copy_fixture(const tool_copy *copy, const tool_fixture *fixture,
                                       const char *label, golden_buffer *path,
                                       golden_buffer *folder, golden_error *error) {
    golden_buffer_printf(folder, "%s/fixture-%zu%s%s", copy->place, fixture->index,
                         *label ? "-" : "", label);
    golden_buffer_printf(path, "%s/%s", golden_buffer_text(folder),
                         golden_base_name(fixture->path));
    if (folder->failed || path->failed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_folder_make_fresh(golden_buffer_text(folder), error);
    return status == GOLDEN_OK ? tool_tree_copy(fixture->path, golden_buffer_text(path), error)
                               : status;
}

typedef struct tool_stamping {
    tool_arena *arena;
    tool_copy *copy;
} tool_stamping;

/* A folder's stamp changes when a name in it comes or goes. */
static golden_status tool_stamp_copied(void *context, golden_entry *entry, golden_error *error) {
    const tool_stamping *stamping = context;
    tool_copied_file file = {.path = tool_arena_string(stamping->arena, entry->path)};
    const golden_status status = tool_stamp_take(entry->path, &file.stamp, error);
    if (file.path)
        golden_buffer_append(&stamping->copy->files, &file, sizeof file);
    return !file.path || stamping->copy->files.failed ? GOLDEN_FAIL_MEMORY(error) : status;
}

static golden_status tool_share_fixture(tool_stage *stage, tool_copy *copy,
                                        const tool_fixture *fixture, golden_error *error) {
    golden_buffer path = {0}, folder = {0};
    tool_stamping stamping = {&stage->arena, copy};
    golden_status status = tool_copy_fixture(copy, fixture, "", &path, &folder, error);
    if (status == GOLDEN_OK)
        status = golden_folder_walk(golden_buffer_text(&folder), tool_stamp_copied, &stamping, NULL,
                                    error);
    copy->path = tool_arena_string(&stage->arena, golden_buffer_text(&path));
    golden_buffer_free(&path);
    golden_buffer_free(&folder);
    return status == GOLDEN_OK && !copy->path ? GOLDEN_FAIL_MEMORY(error) : status;
}

static bool tool_names_fixture(const tool_row *row) {
    unsigned placeholders = row->fixture ? tool_placeholders_in_command(row) : 0;
    for (size_t i = 0; row->fixture && i < row->env.count; i++)
        placeholders |= tool_placeholders_in(row->env.items[i]);
    for (size_t i = 0; row->fixture && i < row->verify.count; i++)
        placeholders |= tool_placeholders_in(row->verify.items[i]);
    return placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_FIXTURE);
}

golden_status tool_copies_prepare(tool_stage *stage, const tool_row *row, golden_error *error) {
    tool_copies *copies = &stage->copies;
    if (!row->fixture)
        return GOLDEN_OK;
    if (!copies->items)
        copies->items =
            tool_arena_allocate(&stage->arena, stage->manifest->nfixtures, sizeof(tool_copy));
    if (!copies->items)
        return GOLDEN_FAIL_MEMORY(error);
    tool_copy *copy = &copies->items[row->fixture->index];
    const golden_status status = row->fixture->derive.command.count > 0 && !copy->checked
                                     ? tool_derive(stage, row->fixture, error)
                                     : GOLDEN_OK;
    copy->checked = true;
    if (status != GOLDEN_OK || !tool_names_fixture(row))
        return status;
    if (!copy->place)
        copy->place = tool_choose_place(stage, row->fixture);
    if (!copy->place)
        return GOLDEN_FAIL_MEMORY(error);
    return row->private_fixture || copy->path
               ? GOLDEN_OK
               : tool_share_fixture(stage, copy, row->fixture, error);
}

golden_status tool_copies_lend(const tool_stage *stage, const tool_row *row, const char *label,
                               golden_buffer *path, golden_buffer *own, golden_error *error) {
    if (!tool_names_fixture(row))
        return GOLDEN_OK;
    const tool_copy *copy = &stage->copies.items[row->fixture->index];
    if (row->private_fixture)
        return tool_copy_fixture(copy, row->fixture, label, path, own, error);
    golden_buffer_puts(path, copy->path);
    return path->failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

/* ---- Afterwards ---- */

void tool_copies_warn(const tool_stage *stage) {
    for (size_t i = 0; stage->copies.items && i < stage->manifest->nfixtures; i++) {
        const golden_buffer *list = &stage->copies.items[i].files;
        const tool_copied_file *files = (const void *)list->data;
        const tool_fixture *fixture = stage->manifest->fixtures[i];
        bool changed = false;
        for (size_t j = 0; j < list->nbytes / sizeof *files && !changed; j++)
            tool_stamp_check(files[j].path, &files[j].stamp, &changed, NULL);
        if (changed)
            tool_warning("%s:%u: a row wrote to the run's copy of %s, which other rows see; "
                         "@private gives each row its own",
                         fixture->part->path, fixture->line, fixture->path);
    }
}

void tool_copies_free(tool_stage *stage) {
    tool_copies *copies = &stage->copies;
    tool_place *places = (void *)copies->places.data;
    golden_error error;
    for (size_t i = 0; i < copies->places.nbytes / sizeof *places; i++)
        if (tool_scratch_remove(&places[i].beside, &error) != GOLDEN_OK)
            tool_warning("%s", error.message);
    for (size_t i = 0; copies->items && i < stage->manifest->nfixtures; i++)
        golden_buffer_free(&copies->items[i].files);
    golden_buffer_free(&copies->places);
}
