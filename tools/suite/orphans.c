/* Finding the files that match a pattern of the manifest and have no row.
 *
 * What is found may be deleted, so a file is first held against every path that the manifest names:
 * as text, which settles a healthy suite, and then by its true name, which sees through links,
 * ".." and file systems that ignore letter case. */
#include "suite/preflight.h"
#include "suite/words.h"
#include "base/base.h"
#include "os/os.h"
#include "os/disk.h"
#include "os/scratch.h"
#include "check/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tool_candidate {
    const char *path, *identity;
    const tool_claim *pattern;
} tool_candidate;

typedef struct tool_search {
    const tool_manifest *manifest;
    tool_claim_kind kind;
    golden_names known;
    golden_names sources; /* folders that commands name */
    golden_names goldens; /* the rows', sorted */
    golden_buffer candidates;
    tool_arena arena;
    golden_buffer path, glob;    /* for reuse */
    golden_buffer folder;        /* the manifest's, as paths begin with it */
    char home[GOLDEN_PATH_MAX];  /* its true name */
    size_t first_spare, nspares; /* in the manifest's claims */
    golden_error doubt; /* a look that failed, without which a file might be taken for an orphan */
    /* The walk under way. */
    const tool_claim *pattern;
    const char *rest; /* a glob for the part of the pattern below the walk's root */
} tool_search;

/* ---- What the manifest names ---- */

static golden_status tool_know(tool_search *search, const char *path, golden_error *error) {
    return path ? golden_names_add(&search->known, path, strlen(path), error) : GOLDEN_OK;
}

static golden_status tool_know_relative(tool_search *search, const char *path,
                                        golden_error *error) {
    golden_buffer_resize(&search->path, 0);
    tool_put_path(&search->path, search->manifest->folder, path);
    return search->path.failed ? GOLDEN_FAIL_MEMORY(error)
                               : tool_know(search, golden_buffer_text(&search->path), error);
}

static golden_status tool_know_files(tool_search *search, golden_error *error) {
    const tool_manifest *manifest = search->manifest;
    golden_status status = tool_know(search, manifest->path, error);
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++) {
        status = tool_know(search, manifest->rows[i].golden, error);
        if (status == GOLDEN_OK)
            status = tool_know(search, manifest->rows[i].witness, error);
        const char *golden = manifest->rows[i].golden;
        if (status == GOLDEN_OK && golden)
            status = golden_names_add(&search->goldens, golden, strlen(golden), error);
    }
    golden_names_sort(&search->goldens);
    for (size_t i = 0; i < manifest->nfixtures && status == GOLDEN_OK; i++)
        status = tool_know(search, manifest->fixtures[i]->path, error);
    for (size_t i = 0; i < manifest->nclaims && status == GOLDEN_OK; i++) {
        const tool_claim *claim = &manifest->claims[i];
        if (claim->kind == TOOL_CLAIM_REQUIRE || claim->kind == TOOL_CLAIM_MASK)
            status = tool_know_relative(search, claim->text, error);
    }
    golden_names_sort(&search->known);
    return status;
}

typedef golden_status tool_input_fn(tool_search *search, const char *path, golden_error *error);

/* The word itself, and each piece of it, as of --in=FILE or of a script for `sh -c`. */
static golden_status tool_offer_word(tool_search *search, char *word, tool_input_fn *take,
                                     golden_error *error) {
    static const char breaks[] = " \t\"'=<>;|&()";
    const char *value = word[0] == '-' ? strchr(word, '=') : NULL;
    golden_status status = take(search, value ? value + 1 : word, error);
    if (!strpbrk(word, breaks))
        return status;
    while (*word && status == GOLDEN_OK) {
        char *end = word + strcspn(word, breaks);
        const char mark = *end;
        *end = '\0';
        status = take(search, word, error);
        *end = mark;
        word = end + (mark != '\0');
    }
    return status;
}

/* Offers whatever in the rows' commands may be a path. */
static golden_status tool_offer_inputs(tool_search *search, tool_input_fn *take,
                                       golden_error *error) {
    golden_buffer command = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < search->manifest->nrows && status == GOLDEN_OK; i++) {
        golden_buffer_resize(&command, 0);
        size_t count =
            tool_fill_command(&command, &(tool_filling){.row = &search->manifest->rows[i]});
        if (command.failed)
            status = GOLDEN_FAIL_MEMORY(error);
        for (char *word = (char *)command.data; count > 0 && status == GOLDEN_OK;
             count--, word += strlen(word) + 1)
            status = tool_offer_word(search, word, take, error);
    }
    golden_buffer_free(&command);
    return status;
}

/* A picture that a row's command reads is that row's input, and nobody's lost golden. */
static golden_status tool_know_input(tool_search *search, const char *path, golden_error *error) {
    return strchr(path, '.') ? tool_know_relative(search, path, error) : GOLDEN_OK;
}

/* Neighbouring rows mostly name the same folders, so repeats of the last few are passed over. */
static golden_status tool_know_source(tool_search *search, const char *path, golden_error *error) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return GOLDEN_OK;
    const size_t length = (size_t)(slash + 1 - path);
    const golden_names *named = &search->sources;
    for (size_t i = named->count - GOLDEN_MIN(named->count, 8); i < named->count; i++)
        if (strncmp(named->items[i], path, length) == 0 && named->items[i][length] == '\0')
            return GOLDEN_OK;
    return golden_names_add(&search->sources, path, length, error);
}

/* Leaves in `sources` the sorted true names, ending in a slash, of the folders that commands name.
 */
static golden_status tool_know_sources(tool_search *search, golden_error *error) {
    golden_status status = tool_offer_inputs(search, tool_know_source, error);
    golden_names named = search->sources;
    search->sources = (golden_names){0};
    for (size_t i = 0; i < named.count && status == GOLDEN_OK; i++) {
        char real[GOLDEN_PATH_MAX];
        golden_buffer_resize(&search->path, 0);
        tool_put_path(&search->path, search->manifest->folder, named.items[i]);
        if (search->path.failed) {
            status = GOLDEN_FAIL_MEMORY(error);
        } else if (tool_real_path(golden_buffer_text(&search->path), real)) {
            const size_t length = strlen(real);
            real[length] = '/';
            status = golden_names_add(&search->sources, real, length + 1, error);
        }
    }
    golden_names_free(&named);
    golden_names_sort(&search->sources);
    return status;
}

/* The true name of the entry itself: a link in its last part is not followed. */
static bool tool_identity(const char *path, char identity[GOLDEN_PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    char folder[GOLDEN_PATH_MAX];
    golden_file_info info;
    if (golden_file_look(path, false, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_LINK)
        return tool_real_path(path, identity);
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    if (!tool_real_path(folder, identity))
        return false;
    const size_t length = strlen(identity);
    snprintf(identity + length, GOLDEN_PATH_MAX - length, "/%s", slash ? slash + 1 : path);
    return true;
}

static golden_status tool_know_true_names(tool_search *search, golden_error *error) {
    golden_status status = GOLDEN_OK;
    char real[GOLDEN_PATH_MAX];
    for (size_t i = 0, count = search->known.count; i < count && status == GOLDEN_OK; i++) {
        if (tool_identity(search->known.items[i], real))
            status = tool_know(search, real, error);
        if (status == GOLDEN_OK && tool_real_path(search->known.items[i], real))
            status = tool_know(search, real, error);
    }
    golden_names_sort(&search->known);
    return status;
}

static int tool_order_known(const void *path, const void *known) {
    return strcmp(path, *(char *const *)known);
}

static bool tool_is_known(const tool_search *search, const char *path) {
    return bsearch(path, search->known.items, search->known.count, sizeof(char *),
                   tool_order_known) != NULL;
}

/* ---- What is nobody's golden ---- */

static bool tool_is_spare(const tool_search *search, const char *path) {
    const tool_manifest *manifest = search->manifest;
    const size_t length = search->folder.nbytes;
    const bool below =
        strncmp(path, golden_buffer_text(&search->folder), length) == 0 && path[length] == '/';
    for (size_t i = 0; i < search->nspares; i++) {
        const char *glob = manifest->claims[search->first_spare + i].text;
        glob += strncmp(glob, "./", 2) == 0 ? 2 : 0;
        if (tool_glob_matches(glob, below && *glob != '/' ? path + length + 1 : path))
            return true;
    }
    return false;
}

/* Results folders have a .gitignore of "*". Nothing in such a folder is committed, and another run
 * may be changing it, as it may a run's temporary folder. */
static bool tool_is_transient(tool_search *search, const golden_entry *folder) {
    return strncmp(folder->name, TOOL_SCRATCH_PREFIX, strlen(TOOL_SCRATCH_PREFIX)) == 0 ||
           golden_results_is_hidden(folder->path, &search->doubt);
}

static bool tool_is_other_suite(tool_search *search, const char *folder) {
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    snprintf(path, sizeof path, "%s/golden.conf", folder);
    return golden_file_look(path, false, &info, &search->doubt) == GOLDEN_OK &&
           info.kind != GOLDEN_FILE_MISSING && tool_real_path(folder, path) &&
           strcmp(path, search->home) != 0;
}

static bool tool_holds_frames(const tool_search *search, const char *folder) {
    const tool_words *frames = &search->manifest->frames;
    char real[GOLDEN_PATH_MAX], other[GOLDEN_PATH_MAX];
    for (size_t i = 0; i < frames->count; i++)
        if (tool_real_path(folder, real) && tool_real_path(frames->items[i], other) &&
            strcmp(real, other) == 0)
            return true;
    return false;
}

static int tool_order_below(const void *folder, const void *item) {
    const char *path = *(char *const *)item;
    const size_t length = strlen(folder);
    const int order = strncmp(folder, path, length);
    return order ? order : '/' - (unsigned char)path[length];
}

static bool tool_any_below(const golden_names *sorted, const char *folder) {
    return sorted->count > 0 &&
           bsearch(folder, sorted->items, sorted->count, sizeof(char *), tool_order_below) != NULL;
}

/* A folder that commands read from, and in which no row has its golden. When a row goes, its source
 * picture is no longer named by anything, and pruning must not take it for a golden. */
static bool tool_holds_sources(const tool_search *search, const char *folder) {
    char real[GOLDEN_PATH_MAX];
    return search->sources.count > 0 && !tool_any_below(&search->goldens, folder) &&
           tool_real_path(folder, real) && tool_any_below(&search->sources, real);
}

/* ---- Walking ---- */

static golden_status tool_visit_entry(void *context, golden_entry *entry, golden_error *error) {
    tool_search *search = context;
    const char *path = strncmp(entry->path, "./", 2) == 0 ? entry->path + 2 : entry->path;
    if (entry->name[0] == '.') {
        entry->enter = false;
    } else if (entry->kind == GOLDEN_FILE_FOLDER) {
        entry->enter = !tool_is_spare(search, path) && !tool_is_other_suite(search, path) &&
                       !tool_holds_frames(search, path) && !tool_holds_sources(search, path) &&
                       !tool_is_transient(search, entry);
    } else if (tool_glob_matches(search->rest, entry->relative) && !tool_is_known(search, path) &&
               !tool_is_spare(search, path) && !golden_results_is_part(path, &search->doubt)) {
        char identity[GOLDEN_PATH_MAX];
        const tool_candidate candidate = {
            tool_arena_string(&search->arena, path),
            tool_arena_string(&search->arena, tool_identity(path, identity) ? identity : path),
            search->pattern};
        golden_buffer_append(&search->candidates, &candidate, sizeof candidate);
        if (!candidate.path || !candidate.identity || search->candidates.failed)
            return GOLDEN_FAIL_MEMORY(error);
    }
    return GOLDEN_OK;
}

/* Each placeholder stands for one character or more. */
static void tool_put_glob(golden_buffer *glob, const char *pattern) {
    while (*pattern) {
        const tool_piece piece = tool_next_piece(&pattern);
        if (piece.hole != TOOL_HOLE_NONE) {
            golden_buffer_puts(glob, "?*");
            continue;
        }
        if (strchr("*?[\\", piece.text[0]))
            golden_buffer_putc(glob, '\\');
        golden_buffer_append(glob, piece.text, piece.nbytes);
    }
}

/* Walks from the last folder that the pattern names in full. */
static golden_status tool_walk_pattern(tool_search *search, const tool_claim *pattern,
                                       golden_error *error) {
    const char *rest = pattern->text;
    for (const char *at = rest; *at && tool_next_piece(&at).hole == TOOL_HOLE_NONE;)
        if (at[-1] == '/')
            rest = at;
    const char *root =
        tool_arena_copy(&search->arena, pattern->text, (size_t)(rest - pattern->text));
    if (!root)
        return GOLDEN_FAIL_MEMORY(error);
    golden_buffer_resize(&search->path, 0);
    golden_buffer_resize(&search->glob, 0);
    tool_put_path(&search->path, search->manifest->folder, root);
    tool_put_glob(&search->glob, rest);
    if (search->path.failed || search->glob.failed)
        return GOLDEN_FAIL_MEMORY(error);
    search->pattern = pattern;
    search->rest = golden_buffer_text(&search->glob);
    root = golden_buffer_text(&search->path);
    golden_file_info info;
    const golden_status status = golden_file_look(root, true, &info, error);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_FOLDER)
        return status;
    return golden_folder_walk(root, tool_visit_entry, search, NULL, error);
}

static int tool_order_candidates(const void *a, const void *b) {
    const tool_candidate *first = a, *second = b;
    const int order = strcmp(first->identity, second->identity);
    return order ? order : (first->pattern > second->pattern) - (first->pattern < second->pattern);
}

static golden_status tool_visit_orphans(tool_search *search, tool_orphan_fn *visit, void *context,
                                        golden_error *error) {
    tool_candidate *candidates = (void *)search->candidates.data;
    const size_t count = search->candidates.nbytes / sizeof *candidates;
    golden_status status = GOLDEN_OK;
    if (search->kind == TOOL_CLAIM_GOLDEN)
        status = tool_offer_inputs(search, tool_know_input, error);
    if (status == GOLDEN_OK)
        status = tool_know_true_names(search, error);
    qsort(candidates, count, sizeof *candidates, tool_order_candidates);
    for (size_t i = 0; i < count && status == GOLDEN_OK; i++) {
        const bool repeat =
            i > 0 && strcmp(candidates[i].identity, candidates[i - 1].identity) == 0;
        if (!repeat && !tool_is_known(search, candidates[i].identity))
            status = visit(context, candidates[i].path, candidates[i].pattern, error);
    }
    return status;
}

golden_status tool_orphans(const tool_manifest *manifest, tool_claim_kind kind,
                           tool_orphan_fn *visit, void *context, golden_error *error) {
    tool_search search = {.manifest = manifest, .kind = kind};
    if (!tool_real_path(manifest->folder, search.home))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, manifest->folder, "find the folder");
    tool_put_path(&search.folder, manifest->folder, ".");
    golden_status status = search.folder.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    if (status == GOLDEN_OK && kind == TOOL_CLAIM_GOLDEN)
        status = tool_know_sources(&search, error);
    for (size_t i = 0; i < manifest->nclaims; i++)
        if (manifest->claims[i].kind == TOOL_CLAIM_SPARE && search.nspares++ == 0)
            search.first_spare = i;
    for (size_t i = 0; i < manifest->nclaims && status == GOLDEN_OK; i++) {
        const tool_claim *claim = &manifest->claims[i];
        if (claim->kind != kind || !tool_holes_in(claim->text))
            continue;
        if (search.known.count == 0)
            status = tool_know_files(&search, error);
        if (status == GOLDEN_OK)
            status = tool_walk_pattern(&search, claim, error);
    }
    if (status == GOLDEN_OK && search.doubt.status != GOLDEN_OK)
        status = GOLDEN_FAIL(error, search.doubt.status, "%s", search.doubt.message);
    if (status == GOLDEN_OK && search.candidates.nbytes > 0)
        status = tool_visit_orphans(&search, visit, context, error);
    golden_names_free(&search.known);
    golden_names_free(&search.sources);
    golden_names_free(&search.goldens);
    golden_buffer_free(&search.candidates);
    golden_buffer_free(&search.path);
    golden_buffer_free(&search.glob);
    golden_buffer_free(&search.folder);
    tool_arena_free(&search.arena);
    return status;
}
