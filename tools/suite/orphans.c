/* The search for orphans: a walk that stays out of what is not the suite's own, and then a second
 * look at what it found, by true names. */
#include "suite/orphans.h"
#include "suite/words.h"
#include "os/disk.h"
#include "os/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tool_search {
    tool_named named;
    tool_orphans *orphans;
    size_t nbefore;       /* the orphans that the list had already */
    golden_names inputs;  /* folders that commands name, as tool_input_folders gives them */
    golden_names goldens; /* the rows', sorted */
    golden_error
        look_error; /* a look that failed, without which a file might be taken for an orphan */
    /* The walk under way. */
    tool_orphan model;           /* of what it finds, without the path */
    golden_buffer glob;          /* for the path from the root */
    const golden_names *results; /* in the folder of a frames or checks row, its results' goldens */
} tool_search;

/* ---- Folders that are not the suite's own ---- */

static bool tool_is_same_folder(const char *a, const char *b) {
    golden_file_info first, second;
    return golden_file_look(a, true, &first, NULL) == GOLDEN_OK &&
           golden_file_look(b, true, &second, NULL) == GOLDEN_OK &&
           golden_same_file(&first, &second);
}

static bool tool_is_other_suite(tool_search *search, const char *folder) {
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    snprintf(path, sizeof path, "%s/golden.conf", folder);
    return golden_file_look(path, false, &info, &search->look_error) == GOLDEN_OK &&
           info.kind != GOLDEN_FILE_MISSING &&
           !tool_is_same_folder(folder, search->model.part->folder);
}

/* A results folder, a run's temporary folder, or one that --from names. Nothing in it is committed,
 * and another run may be changing it. */
static bool tool_holds_outputs(tool_search *search, const golden_entry *folder) {
    const tool_words frames = search->named.manifest->frames;
    for (size_t i = 0; i < frames.count; i++)
        if (tool_is_same_folder(folder->path, frames.items[i]))
            return true;
    return strncmp(folder->name, TOOL_SCRATCH_PREFIX, strlen(TOOL_SCRATCH_PREFIX)) == 0 ||
           golden_results_is_hidden(folder->path, &search->look_error);
}

/* A folder that commands read from, and in which no row has its golden. When a row goes, its source
 * picture is no longer named by anything, and pruning must not take it for a golden. */
static bool tool_holds_inputs(const tool_search *search, const char *folder) {
    char real[GOLDEN_PATH_MAX];
    return search->inputs.count > 0 && !tool_sorted_has_below(&search->goldens, folder) &&
           !tool_sorted_has_below(&search->named.folders, folder) && tool_real_path(folder, real) &&
           tool_sorted_has_below(&search->inputs, real);
}

static bool tool_is_own_folder(tool_search *search, const golden_entry *entry, const char *path) {
    /* The folder of a frames or checks row is searched once its results are known. */
    return !golden_names_have(&search->named.trees, path) &&
           !golden_names_have(&search->named.folders, path) &&
           !tool_is_spare(search->named.manifest, path) && !tool_is_other_suite(search, path) &&
           !tool_holds_outputs(search, entry) && !tool_holds_inputs(search, path);
}

/* ---- Walking ---- */

static bool tool_may_be_orphan(tool_search *search, const golden_entry *entry, const char *path) {
    const char *glob = golden_buffer_text(&search->glob);
    char shared[GOLDEN_PATH_MAX];
    tool_shared_golden(path, shared);
    if (search->results
            ? golden_names_have(search->results, shared) || !tool_has_golden_ending(path)
            : tool_named_has(&search->named, path, NULL))
        return false;
    if (tool_is_spare(search->named.manifest, path) ||
        tool_is_spare(search->named.manifest, shared))
        return false;
    return (tool_glob_matches(glob, entry->relative) ||
            tool_glob_matches(glob, tool_shared_golden(entry->relative, shared))) &&
           !golden_results_is_part(path, &search->look_error);
}

static golden_status tool_visit_entry(void *context, golden_entry *entry, golden_error *error) {
    tool_search *search = context;
    tool_orphans *orphans = search->orphans;
    const char *path = strncmp(entry->path, "./", 2) == 0 ? entry->path + 2 : entry->path;
    if (entry->name[0] == '.') {
        entry->enter = false;
    } else if (entry->kind == GOLDEN_FILE_FOLDER) {
        entry->enter = tool_is_own_folder(search, entry, path);
    } else if (tool_may_be_orphan(search, entry, path)) {
        char identity[GOLDEN_PATH_MAX];
        tool_orphan orphan = search->model;
        orphan.path = tool_arena_string(&orphans->arena, path);
        orphan.identity =
            tool_arena_string(&orphans->arena, tool_identity(path, identity) ? identity : path);
        golden_buffer_append(&orphans->storage, &orphan, sizeof orphan);
        if (!orphan.path || !orphan.identity || orphans->storage.failed)
            return GOLDEN_FAIL_MEMORY(error);
    }
    return GOLDEN_OK;
}

static void tool_put_literal(golden_buffer *glob, const char *text, size_t nbytes) {
    for (size_t i = 0; i < nbytes; i++) {
        if (strchr("*?[\\", text[i]))
            golden_buffer_putc(glob, '\\');
        golden_buffer_putc(glob, text[i]);
    }
}

/* {name} becomes the glob `name`, and any other placeholder one character or more. */
static void tool_put_glob(golden_buffer *glob, const char *pattern, const char *name) {
    while (*pattern) {
        const tool_piece piece = tool_next_piece(&pattern);
        if (TOOL_PLACEHOLDER_BIT(piece.placeholder) & TOOL_PLACEHOLDERS_OF_PATHS)
            golden_buffer_puts(glob, piece.placeholder == TOOL_PLACEHOLDER_NAME ? name : "?*");
        else
            tool_put_literal(glob, piece.text, piece.nbytes);
    }
}

/* What follows the last folder that the pattern names in full. */
static const char *tool_pattern_rest(const char *pattern) {
    const char *rest = pattern;
    for (const char *at = pattern; *at && !(TOOL_PLACEHOLDER_BIT(tool_next_piece(&at).placeholder) &
                                            TOOL_PLACEHOLDERS_OF_PATHS);)
        if (golden_is_separator(at[-1]))
            rest = at;
    return rest;
}

static golden_status tool_walk(tool_search *search, golden_error *error) {
    golden_file_info info;
    if (!search->model.root || search->glob.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = golden_file_look(search->model.root, true, &info, error);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_FOLDER)
        return status;
    return golden_folder_walk(search->model.root, tool_visit_entry, search, NULL, error);
}

static golden_status tool_walk_pattern(tool_search *search, const tool_claim *pattern,
                                       golden_error *error) {
    tool_arena *arena = &search->orphans->arena;
    const char *rest = tool_pattern_rest(pattern->text);
    const char *written = tool_arena_copy(arena, pattern->text, (size_t)(rest - pattern->text));
    if (!written)
        return GOLDEN_FAIL_MEMORY(error);
    golden_buffer_resize(&search->glob, 0);
    tool_put_path(&search->glob, pattern->part->folder, written);
    search->model =
        (tool_orphan){.root = tool_arena_string(arena, golden_buffer_text(&search->glob)),
                      .pattern = pattern,
                      .part = pattern->part};
    golden_buffer_resize(&search->glob, 0);
    tool_put_glob(&search->glob, rest, "?*");
    return tool_walk(search, error);
}

/* ---- The second look ---- */

static int tool_order_orphans(const void *a, const void *b) {
    const tool_orphan *first = a, *second = b;
    const size_t nfirst = strlen(first->root) - (strcmp(first->root, ".") == 0);
    const size_t nsecond = strlen(second->root) - (strcmp(second->root, ".") == 0);
    const int order = strcmp(first->identity, second->identity);
    if (order != 0 || nfirst != nsecond)
        return order ? order : nfirst > nsecond ? -1 : 1;
    if (!first->pattern || !second->pattern)
        return 0;
    if (first->pattern->used != second->pattern->used)
        return first->pattern->used ? -1 : 1;
    return (first->pattern > second->pattern) - (first->pattern < second->pattern);
}

/* Drops what was found, if the search's names or the suite's have it in another spelling. Both are
 * resolved, and `suite` may be null. `within` is as for tool_named_has. */
static void tool_sift(tool_search *search, const tool_named *suite, const char *within) {
    tool_orphans *orphans = search->orphans;
    tool_orphan *items = (void *)orphans->storage.data;
    const size_t nfound = orphans->storage.nbytes / sizeof *items;
    size_t nkept = search->nbefore;
    for (size_t i = nkept; i < nfound; i++)
        if (!tool_named_has(&search->named, items[i].identity, NULL) &&
            !(suite && tool_named_has(suite, items[i].identity, within)))
            items[nkept++] = items[i];
    qsort(items, nkept, sizeof *items, tool_order_orphans);
    orphans->count = 0;
    for (size_t i = 0; i < nkept; i++)
        if (i == 0 || strcmp(items[orphans->count - 1].identity, items[i].identity) != 0)
            items[orphans->count++] = items[i];
}

static bool tool_found_any(const tool_search *search) {
    return search->orphans->storage.nbytes > search->nbefore * sizeof(tool_orphan);
}

static golden_status tool_search_end(tool_search *search, golden_status status,
                                     golden_error *error) {
    tool_orphans *orphans = search->orphans;
    if (status == GOLDEN_OK && search->look_error.status != GOLDEN_OK)
        status = GOLDEN_FAIL(error, search->look_error.status, "%s", search->look_error.message);
    if (status != GOLDEN_OK)
        orphans->count = 0;
    golden_buffer_resize(&orphans->storage, orphans->count * sizeof(tool_orphan));
    orphans->items = (void *)orphans->storage.data;
    tool_named_free(&search->named);
    golden_names_free(&search->inputs);
    golden_names_free(&search->goldens);
    golden_buffer_free(&search->glob);
    return status;
}

static golden_status tool_search_begin(tool_search *search, bool goldens, golden_error *error) {
    const tool_manifest *manifest = search->named.manifest;
    golden_status status = tool_named_gather(&search->named, error);
    if (status == GOLDEN_OK && goldens)
        status = tool_input_folders(manifest, &search->inputs, error);
    for (size_t i = 0; i < manifest->nrows && search->inputs.count > 0 && status == GOLDEN_OK;
         i++) {
        const char *golden = manifest->rows[i].golden;
        if (golden)
            status = golden_names_add(&search->goldens, golden, strlen(golden), error);
    }
    golden_names_sort(&search->goldens);
    return status;
}

golden_status tool_find_orphans(const tool_manifest *manifest, tool_claim_kind kind,
                                tool_orphans *orphans, golden_error *error) {
    tool_search search = {
        .named.manifest = manifest, .orphans = orphans, .nbefore = orphans->count};
    /* A script that some row only calls is still a witness that has lost its own row. */
    const bool inputs = kind == TOOL_CLAIM_GOLDEN;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < manifest->nclaims && status == GOLDEN_OK; i++) {
        const tool_claim *claim = &manifest->claims[i];
        if (claim->kind != kind ||
            !(tool_placeholders_in(claim->text) & TOOL_PLACEHOLDERS_OF_PATHS))
            continue;
        if (search.named.files.count == 0)
            status = tool_search_begin(&search, inputs, error);
        if (status == GOLDEN_OK)
            status = tool_walk_pattern(&search, claim, error);
    }
    if (status == GOLDEN_OK && tool_found_any(&search))
        status = tool_named_resolve(&search.named, inputs, error);
    if (status == GOLDEN_OK && tool_found_any(&search))
        tool_sift(&search, NULL, NULL);
    return tool_search_end(&search, status, error);
}

/* This takes a call of the system for each name, so it is done once, and only if there is need. */
static golden_status tool_resolve_once(tool_named *suite, golden_error *error) {
    golden_status status = GOLDEN_OK;
    golden_globals_enter();
    if (!suite->resolved)
        status = tool_named_gather(suite, error);
    if (!suite->resolved && status == GOLDEN_OK)
        status = tool_named_resolve(suite, true, error);
    golden_globals_leave();
    return status;
}

golden_status tool_find_unnamed(tool_named *suite, const tool_row *row, const golden_names *named,
                                tool_orphans *orphans, golden_error *error) {
    tool_search search = {.named.manifest = suite->manifest,
                          .orphans = orphans,
                          .nbefore = orphans->count,
                          .model = {.root = row->goldens, .row = row, .part = row->part},
                          .results = named};
    char within[GOLDEN_PATH_MAX];
    golden_buffer_puts(&search.glob, "?*");
    tool_put_literal(&search.glob, row->golden_suffix, strlen(row->golden_suffix));
    golden_buffer_puts(&search.glob, ".???");
    golden_status status = tool_walk(&search, error);
    if (status != GOLDEN_OK || !tool_found_any(&search))
        return tool_search_end(&search, status, error);
    const size_t nroot = strcmp(row->goldens, ".") == 0 ? 0 : strlen(row->goldens);
    for (size_t i = 0; i < named->count && status == GOLDEN_OK; i++)
        if (strncmp(named->items[i], row->goldens, nroot) == 0)
            status = golden_names_add(&search.named.files, named->items[i], strlen(named->items[i]),
                                      error);
    if (status == GOLDEN_OK)
        status = tool_named_resolve(&search.named, false, error);
    if (status == GOLDEN_OK)
        status = tool_resolve_once(suite, error);
    if (status == GOLDEN_OK && !tool_real_path(row->goldens, within))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, row->goldens, "find the folder");
    if (status == GOLDEN_OK)
        tool_sift(&search, suite, within);
    return tool_search_end(&search, status, error);
}

/* ---- Names ---- */

/* Writes the shared golden's path from the root, and returns it. */
static char *tool_orphan_relative(const tool_orphan *orphan, char relative[GOLDEN_PATH_MAX]) {
    const size_t nroot = strcmp(orphan->root, ".") == 0 ? 0 : strlen(orphan->root);
    tool_shared_golden(orphan->path + nroot + (orphan->path[nroot] == '/'), relative);
    return relative;
}

const char *tool_orphan_name(const tool_orphan *orphan, char name[GOLDEN_PATH_MAX]) {
    name[tool_stem_length(tool_orphan_relative(orphan, name)) -
         strlen(orphan->row->golden_suffix)] = '\0';
    return name;
}

bool tool_orphan_is(const tool_orphan *orphan, const char *word) {
    char path[GOLDEN_PATH_MAX];
    golden_buffer text = {0}, literal = {0};
    bool is = strcmp(word, orphan->path) == 0 ||
              strcmp(word, tool_shared_golden(orphan->path, path)) == 0 ||
              tool_glob_matches(word, orphan->path) || tool_glob_matches(word, path);
    if (orphan->row) {
        golden_buffer_printf(&text, "%s/%s", orphan->row->name, tool_orphan_name(orphan, path));
        is = is || strcmp(word, orphan->row->name) == 0 ||
             strcmp(word, golden_buffer_text(&text)) == 0 ||
             tool_glob_matches(word, golden_buffer_text(&text));
    } else if (tool_placeholders_in(orphan->pattern->text) &
               TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_NAME)) {
        const size_t nprefix = strlen(orphan->part->prefix);
        word += strncmp(word, orphan->part->prefix, nprefix) == 0 ? nprefix : 0;
        tool_put_literal(&literal, word, strlen(word));
        for (int as_glob = 0; as_glob < 2 && !is; as_glob++) {
            golden_buffer_resize(&text, 0);
            tool_put_glob(&text, tool_pattern_rest(orphan->pattern->text),
                          as_glob ? word : golden_buffer_text(&literal));
            is = !text.failed && !literal.failed &&
                 tool_glob_matches(golden_buffer_text(&text), tool_orphan_relative(orphan, path));
        }
    }
    golden_buffer_free(&text);
    golden_buffer_free(&literal);
    return is;
}

void tool_orphans_free(tool_orphans *orphans) {
    golden_buffer_free(&orphans->storage);
    tool_arena_free(&orphans->arena);
    *orphans = (tool_orphans){0};
}
