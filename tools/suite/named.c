/* What a suite names: by its keys, and in the words of its commands. */
#include "suite/named.h"
#include "suite/words.h"
#include "os/disk.h"

#include <stdio.h>
#include <string.h>

/* `path` may be null. */
static golden_status tool_add_path(golden_names *names, const char *path, golden_error *error) {
    return path ? golden_names_add(names, path, strlen(path), error) : GOLDEN_OK;
}

/* Neighbouring rows mostly name the same things, so repeats of the last few are passed over. */
static golden_status tool_add_relative(golden_names *names, const tool_part *part, const char *path,
                                       golden_error *error) {
    golden_buffer joined = {0};
    tool_put_path(&joined, part->folder, path);
    bool repeat = false;
    for (size_t i = names->count - GOLDEN_MIN(names->count, 8); i < names->count; i++)
        repeat = repeat || strcmp(names->items[i], golden_buffer_text(&joined)) == 0;
    const golden_status status =
        joined.failed ? GOLDEN_FAIL_MEMORY(error)
                      : tool_add_path(names, repeat ? NULL : golden_buffer_text(&joined), error);
    golden_buffer_free(&joined);
    return status;
}

/* ---- Commands ---- */

typedef golden_status tool_input_fn(golden_names *names, const tool_part *part, const char *path,
                                    golden_error *error);

static golden_status tool_offer_pieces(golden_names *names, const tool_part *part, char *word,
                                       const char *breaks, tool_input_fn *take,
                                       golden_error *error) {
    golden_status status = GOLDEN_OK;
    while (*word && status == GOLDEN_OK) {
        char *end = word + strcspn(word, breaks);
        const char mark = *end;
        *end = '\0';
        status = take(names, part, word, error);
        if (status == GOLDEN_OK && word[0] == '-' && word[1])
            status = take(names, part, word + 2, error);
        *end = mark;
        word = end + (mark != '\0');
    }
    return status;
}

#define TOOL_SCRIPT_BREAKS " \t\"'=<>;|&()"

/* The word itself, and each piece of it: of a script for `sh -c`, --in=FILE, -iFILE, FILE,FILE or
 * PNG:FILE[0]. A file's name may hold some of the breaks, so it is cut both coarsely and finely. */
static golden_status tool_offer_word(golden_names *names, const tool_part *part, char *word,
                                     tool_input_fn *take, golden_error *error) {
    static const char *const breaks[] = {"", ":[", TOOL_SCRIPT_BREAKS, TOOL_SCRIPT_BREAKS ":,[@"};
    const char *value = word[0] == '-' ? strchr(word, '=') : NULL;
    golden_status status = value ? take(names, part, value + 1, error) : GOLDEN_OK;
    for (size_t i = 0; i < GOLDEN_COUNT(breaks) && status == GOLDEN_OK; i++)
        if (i == 0 || strpbrk(word, breaks[i]))
            status = tool_offer_pieces(names, part, word, breaks[i], take, error);
    return status;
}

static size_t tool_put_all_words(golden_buffer *out, const tool_row *row) {
    const tool_words none = {NULL, 0};
    const tool_words lists[] = {row->command,
                                row->verify,
                                row->env,
                                row->needs,
                                row->fixture ? row->fixture->derive.command : none,
                                row->group ? row->group->setup.command : none,
                                row->group ? row->group->teardown.command : none,
                                row->service ? row->service->start.command : none,
                                row->service ? row->service->ready.command : none};
    size_t count = 0;
    for (size_t i = 0; i < GOLDEN_COUNT(lists); i++)
        count += tool_fill_words(out, lists[i], &(tool_filling){.row = row});
    return count;
}

/* Offers whatever in the rows' commands may be a path. */
static golden_status tool_offer_inputs(const tool_manifest *manifest, golden_names *names,
                                       tool_input_fn *take, golden_error *error) {
    golden_buffer words = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++) {
        golden_buffer_resize(&words, 0);
        size_t count = tool_put_all_words(&words, &manifest->rows[i]);
        if (words.failed)
            status = GOLDEN_FAIL_MEMORY(error);
        for (char *word = (char *)words.data; count > 0 && status == GOLDEN_OK;
             count--, word += strlen(word) + 1)
            status = tool_offer_word(names, manifest->rows[i].part, word, take, error);
    }
    golden_buffer_free(&words);
    return status;
}

static golden_status tool_take_file(golden_names *names, const tool_part *part, const char *path,
                                    golden_error *error) {
    return strchr(path, '.') ? tool_add_relative(names, part, path, error) : GOLDEN_OK;
}

static golden_status tool_take_folder(golden_names *names, const tool_part *part, const char *path,
                                      golden_error *error) {
    char folder[GOLDEN_PATH_MAX];
    const size_t length = (size_t)(golden_base_name(path) - path);
    if (length == 0 || length >= sizeof folder)
        return GOLDEN_OK;
    memcpy(folder, path, length);
    folder[length] = '\0';
    return tool_add_relative(names, part, folder, error);
}

golden_status tool_input_folders(const tool_manifest *manifest, golden_names *folders,
                                 golden_error *error) {
    golden_names written = {0};
    golden_status status = tool_offer_inputs(manifest, &written, tool_take_folder, error);
    for (size_t i = 0; i < written.count && status == GOLDEN_OK; i++) {
        char real[GOLDEN_PATH_MAX];
        if (tool_real_path(written.items[i], real)) {
            const size_t length = strlen(real);
            real[length] = '/';
            status = golden_names_add(folders, real, length + 1, error);
        }
    }
    golden_names_free(&written);
    golden_names_sort(folders);
    return status;
}

/* ---- The set ---- */

static void tool_named_sort(tool_named *named) {
    golden_names_sort(&named->files);
    golden_names_sort(&named->trees);
    golden_names_sort(&named->folders);
}

golden_status tool_named_gather(tool_named *named, golden_error *error) {
    const tool_manifest *manifest = named->manifest;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < manifest->nparts && status == GOLDEN_OK; i++)
        status = tool_add_path(&named->files, manifest->parts[i]->path, error);
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++) {
        const tool_row *row = &manifest->rows[i];
        status = tool_add_path(&named->files, row->golden, error);
        if (status == GOLDEN_OK)
            status = tool_add_path(&named->files, row->witness, error);
        if (status == GOLDEN_OK)
            status = tool_add_path(&named->folders, row->goldens, error);
    }
    for (size_t i = 0; i < manifest->nfixtures && status == GOLDEN_OK; i++)
        status = tool_add_path(&named->trees, manifest->fixtures[i]->path, error);
    for (size_t i = 0; i < manifest->nclaims && status == GOLDEN_OK; i++) {
        const tool_claim *claim = &manifest->claims[i];
        if (claim->kind == TOOL_CLAIM_REQUIRE || claim->kind == TOOL_CLAIM_MASK)
            status = tool_add_relative(&named->files, claim->part, claim->text, error);
    }
    tool_named_sort(named);
    return status;
}

/* A link names both itself and what it leads to. */
static golden_status tool_add_true_names(golden_names *names, golden_error *error) {
    golden_status status = GOLDEN_OK;
    char identity[GOLDEN_PATH_MAX], real[GOLDEN_PATH_MAX];
    for (size_t i = 0, count = names->count; i < count && status == GOLDEN_OK; i++) {
        if (!tool_identity(names->items[i], identity))
            continue;
        status = tool_add_path(names, identity, error);
        if (status == GOLDEN_OK && tool_real_path(identity, real) && strcmp(identity, real) != 0)
            status = tool_add_path(names, real, error);
    }
    return status;
}

golden_status tool_named_resolve(tool_named *named, bool inputs, golden_error *error) {
    golden_names *const lists[] = {&named->files, &named->trees, &named->folders};
    golden_status status =
        inputs ? tool_offer_inputs(named->manifest, &named->files, tool_take_file, error)
               : GOLDEN_OK;
    for (size_t i = 0; i < GOLDEN_COUNT(lists) && status == GOLDEN_OK; i++)
        status = tool_add_true_names(lists[i], error);
    named->resolved = status == GOLDEN_OK;
    tool_named_sort(named);
    return status;
}

void tool_named_free(tool_named *named) {
    golden_names_free(&named->files);
    golden_names_free(&named->trees);
    golden_names_free(&named->folders);
}

/* The path from the folder on, or null if it does not start there. As in every path that the
 * manifest gives, empty and "." parts are gone from it. */
static const char *tool_path_from(const char *folder, const char *path) {
    golden_buffer start = {0};
    tool_put_path(&start, folder, ".");
    const char *text = golden_buffer_text(&start);
    const size_t length = start.nbytes;
    const char *rest = strncmp(path, text, length) == 0 && path[length] == '/' ? path + length + 1
                       : strcmp(text, ".") == 0 || golden_is_absolute(path) || start.failed ? path
                                                                                            : NULL;
    golden_buffer_free(&start);
    return rest;
}

bool tool_is_spare(const tool_manifest *manifest, const char *path) {
    const tool_part *part = NULL;
    const char *rest = NULL;
    for (size_t i = 0; i < manifest->nclaims && manifest->claims[i].kind <= TOOL_CLAIM_SPARE; i++) {
        const tool_claim *claim = &manifest->claims[i];
        if (claim->kind != TOOL_CLAIM_SPARE)
            continue;
        if (claim->part != part)
            rest = tool_path_from(claim->part->folder, path);
        part = claim->part;
        const char *glob = claim->text + (strncmp(claim->text, "./", 2) == 0 ? 2 : 0);
        if (golden_is_absolute(glob) ? tool_glob_matches(glob, path)
                                     : rest && tool_glob_matches(glob, rest))
            return true;
    }
    return false;
}

bool tool_named_has(const tool_named *named, const char *path, const char *within) {
    char at[GOLDEN_PATH_MAX];
    if (golden_names_have(&named->files, path) ||
        golden_names_have(&named->files, tool_shared_golden(path, at)))
        return true;
    bool is_golden = tool_has_golden_ending(path);
    for (;;) {
        char above[GOLDEN_PATH_MAX];
        is_golden = is_golden && !(within && strcmp(at, within) == 0);
        if (golden_names_have(&named->trees, at) ||
            (is_golden && golden_names_have(&named->folders, at)))
            return true;
        /* What starts with ".." is not below ".". */
        if (strcmp(golden_base_name(at), "..") == 0 || strcmp(golden_folder_of(at, above), at) == 0)
            return false;
        memcpy(at, above, strlen(above) + 1);
    }
}
