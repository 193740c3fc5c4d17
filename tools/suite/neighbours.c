/* Finding other manifests, which may have any name, by their content. */
#include "suite/neighbours.h"

#include <string.h>

/* A larger file is read only if it ends in .conf. */
#define TOOL_NEIGHBOUR_NBYTES_MAX ((size_t)1 << 20)

typedef struct tool_neighbour_search {
    const tool_manifest *manifest;
    tool_orphans *orphans;
} tool_neighbour_search;

static golden_status tool_mark_named(const tool_manifest *other, tool_orphans *orphans,
                                     golden_error *error) {
    tool_named named = {.manifest = other};
    const char *path = tool_arena_string(&orphans->arena, other->path);
    golden_status status = path ? tool_named_gather(&named, error) : GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK)
        status = tool_named_resolve(&named, true, error);
    for (size_t i = 0; i < orphans->count && status == GOLDEN_OK; i++)
        if (tool_named_has(&named, orphans->items[i].identity, NULL) ||
            tool_is_spare(other, orphans->items[i].path))
            orphans->items[i].neighbour = path;
    tool_named_free(&named);
    return status;
}

static bool tool_is_part(const tool_manifest *manifest, const golden_file_info *file) {
    golden_file_info info;
    for (size_t i = 0; i < manifest->nparts; i++)
        if (golden_file_look(manifest->parts[i]->path, true, &info, NULL) == GOLDEN_OK &&
            golden_same_file(file, &info))
            return true;
    return false;
}

/* Another manifest may include ours, whose rows are no neighbours. */
static void tool_drop_own_rows(tool_manifest *other, const tool_manifest *manifest) {
    const tool_part *part = NULL;
    golden_file_info info;
    bool own = false;
    size_t nkept = 0;
    for (size_t i = 0; i < other->nrows; i++) {
        if (other->rows[i].part != part) {
            part = other->rows[i].part;
            own = golden_file_look(part->path, true, &info, NULL) == GOLDEN_OK &&
                  tool_is_part(manifest, &info);
        }
        if (!own)
            other->rows[nkept++] = other->rows[i];
    }
    other->nrows = nkept;
}

/* A bare list of rows may be run with our flags or without them, so it is read in both ways. */
static golden_status tool_ask_text(const tool_neighbour_search *search, const char *path,
                                   const golden_buffer *text, bool meant, golden_error *error) {
    const tool_manifest_defaults given = search->manifest->given;
    golden_status status = GOLDEN_OK;
    for (int flags = 0; flags <= (given.command || given.golden) && status == GOLDEN_OK; flags++) {
        tool_manifest_defaults defaults = flags ? given : (tool_manifest_defaults){0};
        tool_manifest other;
        defaults.idle = true;
        status = tool_manifest_parse(&other, path, golden_buffer_text(text), text->nbytes,
                                     &defaults, error);
        if (status == GOLDEN_OK) {
            tool_drop_own_rows(&other, search->manifest);
            status = tool_mark_named(&other, search->orphans, error);
        } else if (status != GOLDEN_E_MEMORY && (!meant || flags)) {
            status = GOLDEN_OK;
        }
        tool_manifest_free(&other);
    }
    return status;
}

static bool tool_keeps_goldens_outside(const char *text) {
    while ((text = strstr(text, "@golden")) != NULL) {
        text += strcspn(text, " \t=");
        text += strspn(text, " \t='\"");
        if (strncmp(text, "../", 3) == 0)
            return true;
    }
    return false;
}

/* A fault in the file is a failure only if it is plainly meant as a manifest, and either is `near`
 * or keeps goldens outside its folder. */
static golden_status tool_ask_file(const tool_neighbour_search *search, const char *path, bool near,
                                   golden_error *error) {
    const bool is_conf = tool_has_ending(path, ".conf");
    golden_file_info info;
    golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR ||
        tool_is_part(search->manifest, &info) ||
        info.nbytes > (is_conf ? TOOL_MANIFEST_NBYTES_MAX : TOOL_NEIGHBOUR_NBYTES_MAX))
        return near ? status : GOLDEN_OK;
    golden_buffer text = {0};
    status = golden_file_load(path, TOOL_MANIFEST_NBYTES_MAX, &text, error);
    /* Any text may quote a manifest. One that only includes others needs no pin. */
    const char *content = golden_buffer_text(&text);
    const bool meant = is_conf || strncmp(content, "# expect:", strlen("# expect:")) == 0;
    if (status == GOLDEN_OK &&
        (strstr(content, "expect:") || strstr(content, "@include") || strstr(content, "@golden")))
        status = tool_ask_text(search, path, &text,
                               meant && (near || tool_keeps_goldens_outside(content)), error);
    golden_buffer_free(&text);
    return status;
}

static golden_status tool_ask_inner(void *context, golden_entry *entry, golden_error *error) {
    const char *path = strncmp(entry->path, "./", 2) == 0 ? entry->path + 2 : entry->path;
    entry->enter = false;
    return tool_has_ending(path, ".conf") ? tool_ask_file(context, path, false, error) : GOLDEN_OK;
}

/* Suites in folders side by side may share one folder of goldens. */
static golden_status tool_ask_entry(void *context, golden_entry *entry, golden_error *error) {
    const char *path = strncmp(entry->path, "./", 2) == 0 ? entry->path + 2 : entry->path;
    entry->enter = false;
    if (entry->name[0] == '.' || tool_has_golden_ending(path))
        return GOLDEN_OK;
    if (entry->kind != GOLDEN_FILE_FOLDER)
        return tool_ask_file(context, path, true, error);
    /* What we may not read, such as lost+found, is no suite of this user's. */
    const golden_status status = golden_folder_walk(path, tool_ask_inner, context, NULL, error);
    return status == GOLDEN_E_READ || status == GOLDEN_E_MISSING ? GOLDEN_OK : status;
}

static golden_status tool_add_folder(golden_names *folders, const char *folder,
                                     golden_error *error) {
    return golden_names_add(folders, folder, strlen(folder), error);
}

golden_status tool_ask_neighbours(const tool_manifest *manifest, tool_orphans *orphans,
                                  golden_error *error) {
    tool_neighbour_search search = {manifest, orphans};
    golden_names folders = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < orphans->count && status == GOLDEN_OK; i++) {
        const tool_orphan *orphan = &orphans->items[i];
        const bool absolute = golden_is_absolute(orphan->path);
        status = tool_add_folder(&folders, orphan->part->folder, error);
        if (status == GOLDEN_OK)
            status = tool_add_folder(&folders, absolute ? orphan->root : ".", error);
        for (size_t j = absolute ? strlen(orphan->root) : 0; orphan->path[j] && status == GOLDEN_OK;
             j++)
            if (orphan->path[j] == '/')
                status = golden_names_add(&folders, orphan->path, j, error);
    }
    golden_names_sort(&folders);
    for (size_t i = 0; i < folders.count && status == GOLDEN_OK; i++)
        if (i == 0 || strcmp(folders.items[i - 1], folders.items[i]) != 0)
            status = golden_folder_walk(folders.items[i], tool_ask_entry, &search, NULL, error);
    golden_names_free(&folders);
    return status;
}
