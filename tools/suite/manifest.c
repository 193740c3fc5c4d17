/* Reading a manifest: its lines, its rows and its pin. */
#include "suite/manifest.h"
#include "suite/rows.h"
#include "base/base.h"
#include "os/os.h"
#include "check/check.h"

#include <stdlib.h>
#include <string.h>

const char *tool_manifest_find(void) {
    static const char *const places[] = {"golden.conf", "goldens/golden.conf"};
    for (size_t i = 0; i < GOLDEN_COUNT(places); i++) {
        golden_file_info info;
        /* A manifest that cannot be read is still the one that was meant. */
        if (golden_file_look(places[i], false, &info, NULL) != GOLDEN_OK ||
            info.kind != GOLDEN_FILE_MISSING)
            return places[i];
    }
    return NULL;
}

/* ---- Lines ---- */

static const char *tool_skip_blanks(const char *text) {
    for (;; text += 2) {
        text += strspn(text, " \t");
        if (strncmp(text, "\xc2\xa0", 2) != 0)
            return text;
    }
}

/* "# expect: the sky is blue" is a comment like any other. */
static golden_status tool_read_comment(tool_parser *parser, const char *text, golden_error *error) {
    const char *at = tool_skip_blanks(text + 1);
    if (strncmp(at, "expect:", 7) != 0)
        return GOLDEN_OK;
    at = tool_skip_blanks(at + 7);
    if (*at < '0' || *at > '9')
        return GOLDEN_OK;
    if (parser->pin_line)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a second \"# expect:\" pin; the first is on line %u", parser->pin_line);
    parser->pin_line = parser->line;
    if (!golden_scan_count(&at, UINT32_MAX, &parser->pin) || (*at && tool_skip_blanks(at) == at))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "the pin must be \"# expect: N\", with N in plain digits");
    return GOLDEN_OK;
}

/* `text` is a whole line, with a NUL after it. */
static golden_status tool_read_line(tool_parser *parser, const char *text, size_t nbytes,
                                    golden_error *error) {
    if (strlen(text) != nbytes)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a NUL byte; a manifest is text, in UTF-8 and not UTF-16");
    /* Files that were joined may each have brought a byte order mark. */
    while (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    text = tool_skip_blanks(text);
    if (*text == '#')
        return tool_read_comment(parser, text, error);
    if (!*text)
        return GOLDEN_OK;
    if (strncmp(text, "<<<<<<< ", 8) == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "a merge conflict; resolve it");
    tool_word *words = NULL;
    size_t nwords = 0;
    const golden_status status =
        tool_split(&parser->manifest->arena, text, strlen(text), &words, &nwords, error);
    if (status != GOLDEN_OK)
        return status;
    return words[0].is_key ? tool_read_default(parser, words, nwords, error)
                           : tool_read_row(parser, words, nwords, error);
}

static golden_status tool_read_lines(tool_parser *parser, const char *text, size_t nbytes,
                                     golden_error *error) {
    golden_buffer line = {0};
    golden_status status = GOLDEN_OK;
    for (size_t start = 0, end = 0; start < nbytes && status == GOLDEN_OK; start = end + 1) {
        for (end = start; end < nbytes && text[end] != '\n' && text[end] != '\r';)
            end++;
        parser->line++;
        golden_buffer_resize(&line, 0);
        golden_buffer_append(&line, text + start, GOLDEN_MIN(end - start, TOOL_MANIFEST_LINE_MAX));
        if (end - start > TOOL_MANIFEST_LINE_MAX)
            status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "a line longer than the limit of %zu bytes",
                                 TOOL_MANIFEST_LINE_MAX);
        else if (line.failed)
            status = GOLDEN_FAIL_MEMORY(error);
        else
            status = tool_read_line(parser, golden_buffer_text(&line), line.nbytes, error);
        /* A growing buffer holds up to three times its bytes. */
        if (status == GOLDEN_OK &&
            parser->manifest->arena.nbytes + 3 * parser->claims.nbytes > TOOL_MANIFEST_EXPANDED_MAX)
            status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                                 "with their defaults filled in, the rows pass the limit of %zu "
                                 "MiB; split the suite",
                                 TOOL_MANIFEST_EXPANDED_MAX >> 20);
        if (end + 1 < nbytes && text[end] == '\r' && text[end + 1] == '\n')
            end++;
    }
    golden_buffer_free(&line);
    return status;
}

/* ---- The whole ---- */

static int tool_order_lines(unsigned a, unsigned b) {
    return (a > b) - (a < b);
}

static int tool_order_names(const void *a, const void *b) {
    const tool_row *first = *(const tool_row *const *)a, *second = *(const tool_row *const *)b;
    const int order = golden_name_compare_folded(first->name, second->name);
    return order ? order : tool_order_lines(first->line, second->line);
}

static int tool_order_claims(const void *a, const void *b) {
    const tool_claim *first = a, *second = b;
    const int order = first->kind != second->kind ? (int)first->kind - (int)second->kind
                                                  : strcmp(first->text, second->text);
    return order ? order : tool_order_lines(first->line, second->line);
}

static int tool_order_fixtures(const void *a, const void *b) {
    const tool_fixture *first = *(tool_fixture *const *)a, *second = *(tool_fixture *const *)b;
    int order = strcmp(first->path, second->path);
    order = order ? order : strcmp(first->sha256, second->sha256);
    return order ? order : tool_order_lines(first->line, second->line);
}

static void tool_keep_claims(tool_manifest *manifest, tool_claim *claims, size_t count) {
    qsort(claims, count, sizeof *claims, tool_order_claims);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || claims[i].kind != claims[i - 1].kind ||
            strcmp(claims[i].text, claims[i - 1].text) != 0)
            claims[manifest->nclaims++] = claims[i];
    manifest->claims = claims;
}

/* Rows that name the same file and hash get the same index, and so share the run's copy. */
static void tool_keep_fixtures(tool_manifest *manifest, tool_fixture **fixtures, size_t count) {
    qsort(fixtures, count, sizeof(tool_fixture *), tool_order_fixtures);
    for (size_t i = 0; i < count; i++) {
        tool_fixture *fixture = fixtures[i];
        const tool_fixture *last = i > 0 ? fixtures[manifest->nfixtures - 1] : NULL;
        if (!last || strcmp(fixture->path, last->path) != 0 ||
            strcmp(fixture->sha256, last->sha256) != 0)
            fixtures[manifest->nfixtures++] = fixture;
        fixture->index = manifest->nfixtures - 1;
    }
    manifest->fixtures = (const tool_fixture *const *)fixtures;
}

static golden_status tool_keep_all(tool_parser *parser, golden_error *error) {
    tool_manifest *manifest = parser->manifest;
    tool_arena *arena = &manifest->arena;
    const size_t nrows = parser->rows.nbytes / sizeof(tool_row);
    tool_row *rows = tool_arena_copy(arena, parser->rows.data, parser->rows.nbytes);
    const tool_row **by_name = tool_arena_allocate(arena, nrows, sizeof(tool_row *));
    tool_claim *claims = tool_arena_copy(arena, parser->claims.data, parser->claims.nbytes);
    tool_fixture **fixtures =
        tool_arena_copy(arena, parser->fixtures.data, parser->fixtures.nbytes);
    if (!rows || !by_name || !claims || !fixtures || parser->rows.failed || parser->claims.failed ||
        parser->fixtures.failed || parser->per_row_requirements.failed)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < nrows; i++)
        by_name[i] = &rows[i];
    qsort(by_name, nrows, sizeof(tool_row *), tool_order_names);
    manifest->rows = rows;
    manifest->nrows = nrows;
    manifest->by_name = by_name;
    tool_keep_claims(manifest, claims, parser->claims.nbytes / sizeof *claims);
    tool_keep_fixtures(manifest, fixtures, parser->fixtures.nbytes / sizeof(tool_fixture *));
    return GOLDEN_OK;
}

static golden_status tool_check_names(tool_parser *parser, golden_error *error) {
    const tool_manifest *manifest = parser->manifest;
    for (size_t i = 1; i < manifest->nrows; i++) {
        const tool_row *first = manifest->by_name[i - 1], *second = manifest->by_name[i];
        if (golden_name_compare_folded(first->name, second->name) != 0)
            continue;
        parser->line = second->line;
        if (strcmp(first->name, second->name) == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_NAME, "duplicate name '%s'; the first is on line %u",
                               second->name, first->line);
        return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                           "duplicate name '%s': it differs from '%s' on line %u only in letter "
                           "case, and some systems would keep both in one file",
                           second->name, first->name, first->line);
    }
    return GOLDEN_OK;
}

static golden_status tool_check_pin(tool_parser *parser, golden_error *error) {
    const size_t nrows = parser->manifest->nrows;
    parser->line = GOLDEN_MAX(parser->pin_line, 1);
    if (!parser->pin_line && nrows == 0)
        return GOLDEN_FAIL(
            error, GOLDEN_E_SYNTAX,
            "no rows, and no \"# expect: N\" pin; golden-run --init writes an example");
    if (!parser->pin_line)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "no pin; add the line \"# expect: %zu\", so that no row can go missing "
                           "unnoticed",
                           nrows);
    if (parser->pin != nrows)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "the pin expects %llu row%s, and the manifest has %zu; if that is "
                           "meant, make it \"# expect: %zu\"",
                           (unsigned long long)parser->pin, parser->pin == 1 ? "" : "s", nrows,
                           nrows);
    return GOLDEN_OK;
}

static golden_status tool_read_flag(tool_parser *parser, const char *key, const char *value,
                                    golden_error *error) {
    if (!value)
        return GOLDEN_OK;
    const tool_key_use use = {
        .key = key, .value = tool_arena_string(&parser->manifest->arena, value), .line = 1};
    const golden_status status =
        use.value ? tool_apply_default(parser, &use, error) : GOLDEN_FAIL_MEMORY(error);
    if (status != GOLDEN_OK && error)
        golden_error_set(error, status, "--%s: %s", key, error->message);
    return status;
}

static golden_status tool_read_all(tool_parser *parser, const char *text, size_t nbytes,
                                   golden_error *error) {
    golden_status status = tool_read_lines(parser, text, nbytes, error);
    if (status == GOLDEN_OK)
        status = tool_close_section(parser, error);
    if (status == GOLDEN_OK)
        status = tool_keep_all(parser, error);
    if (status == GOLDEN_OK)
        status = tool_check_names(parser, error);
    if (status == GOLDEN_OK)
        status = tool_check_pin(parser, error);
    if (status != GOLDEN_OK && error)
        golden_error_set(error, status, "%s:%u: %s", parser->manifest->path, parser->line,
                         error->message);
    return status;
}

golden_status tool_manifest_parse(tool_manifest *manifest, const char *path, const char *text,
                                  size_t nbytes, const tool_manifest_defaults *defaults,
                                  golden_error *error) {
    const char *slash = strrchr(path, '/');
    *manifest = (tool_manifest){0};
    manifest->path = tool_arena_string(&manifest->arena, path);
    manifest->folder =
        slash ? tool_arena_copy(&manifest->arena, path, GOLDEN_MAX((size_t)(slash - path), 1))
              : ".";
    tool_part *part = tool_arena_allocate(&manifest->arena, 1, sizeof *part);
    const tool_part **parts = tool_arena_copy(&manifest->arena, &part, sizeof(tool_part *));
    if (!manifest->path || !manifest->folder || !part || !parts)
        return GOLDEN_FAIL_MEMORY(error);
    *part = (tool_part){manifest->path, manifest->folder, 0};
    manifest->parts = parts;
    manifest->nparts = 1;
    tool_parser parser = {.manifest = manifest,
                          .defaults = tool_settings_defaults(),
                          .idle = defaults && defaults->idle};
    golden_status status =
        tool_read_flag(&parser, "command", defaults ? defaults->command : NULL, error);
    if (status == GOLDEN_OK)
        status = tool_read_flag(&parser, "golden", defaults ? defaults->golden : NULL, error);
    if (status == GOLDEN_OK)
        status = tool_read_all(&parser, text, nbytes, error);
    golden_buffer_free(&parser.rows);
    golden_buffer_free(&parser.claims);
    golden_buffer_free(&parser.fixtures);
    golden_buffer_free(&parser.per_row_requirements);
    golden_buffer_free(&parser.filled);
    golden_buffer_free(&parser.path);
    return status;
}

golden_status tool_manifest_load(tool_manifest *manifest, const char *path,
                                 const tool_manifest_defaults *defaults, golden_error *error) {
    golden_buffer text = {0};
    *manifest = (tool_manifest){0};
    golden_status status = golden_file_load(path, TOOL_MANIFEST_NBYTES_MAX, &text, error);
    if (status == GOLDEN_OK)
        status = tool_manifest_parse(manifest, path, golden_buffer_text(&text), text.nbytes,
                                     defaults, error);
    golden_buffer_free(&text);
    return status;
}

void tool_manifest_free(tool_manifest *manifest) {
    tool_arena_free(&manifest->arena);
    *manifest = (tool_manifest){0};
}

static int tool_order_name_key(const void *name, const void *row) {
    return golden_name_compare_folded(name, (*(const tool_row *const *)row)->name);
}

const tool_row *tool_manifest_row(const tool_manifest *manifest, const char *name) {
    const tool_row *const *found =
        bsearch(name, manifest->by_name, manifest->nrows, sizeof(tool_row *), tool_order_name_key);
    return found && strcmp((*found)->name, name) == 0 ? *found : NULL;
}

const tool_row *tool_manifest_row_of(const tool_manifest *manifest, const char *name) {
    const tool_row *row = tool_manifest_row(manifest, name);
    char above[GOLDEN_PATH_MAX];
    for (size_t i = 0; !row && name[i] && i < sizeof above; i++) {
        above[i] = '\0';
        row = name[i] == '/' ? tool_manifest_row(manifest, above) : NULL;
        row = row && tool_row_has_many(row) ? row : NULL;
        above[i] = name[i];
    }
    return row;
}

bool tool_row_has_many(const tool_row *row) {
    return row->kind == TOOL_ROW_FRAMES || row->kind == TOOL_ROW_CHECKS;
}

void tool_put_result_golden(golden_buffer *out, const tool_row *row, const char *name, bool bytes) {
    if (strcmp(row->goldens, ".") != 0)
        golden_buffer_printf(out, "%s/", row->goldens);
    golden_buffer_printf(out, "%s%s%s", name, row->golden_suffix, bytes ? ".hex" : ".png");
}

golden_status tool_manifest_load_all(tool_manifest *manifest, tool_words paths,
                                     const tool_manifest_defaults *defaults, golden_error *error) {
    *manifest = (tool_manifest){0};
    if (paths.count != 1)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "give one --manifest");
    return tool_manifest_load(manifest, paths.items[0], defaults, error);
}
