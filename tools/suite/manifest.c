/* Reading manifests: their lines, their pins, and the manifests that they include. */
#include "suite/parser.h"
#include "os/os.h"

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

static golden_status tool_read_file(tool_reader *reader, const tool_parser *includer,
                                    const char *path, const char *prefix, golden_error *error);

/* ---- Lines of defaults ---- */

static golden_status tool_read_include(tool_parser *parser, golden_error *error) {
    tool_reader *reader = parser->reader;
    const tool_words words = parser->defaults.of[TOOL_KEY_INCLUDE].words;
    const unsigned line = reader->line;
    const char *prefix = parser->part->prefix;
    golden_buffer path = {0};
    golden_file_info info;
    parser->defaults.of[TOOL_KEY_INCLUDE].words.count = 0;
    parser->includes = true;
    if (words.count == 3)
        prefix = tool_arena_join(reader->arena, prefix, words.items[2]);
    if (words.count == 3 && prefix)
        prefix = tool_arena_join(reader->arena, prefix, "/");
    tool_put_path(&path, parser->part->folder, words.items[0]);
    const char *file = golden_buffer_text(&path);
    golden_status status = prefix && !path.failed ? golden_file_look(file, true, &info, error)
                                                  : GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && info.kind != GOLDEN_FILE_REGULAR)
        status = GOLDEN_FAIL(error, GOLDEN_E_MISSING, "@include: %s is %s", file,
                             info.kind == GOLDEN_FILE_MISSING ? "missing" : "not a regular file");
    if (status == GOLDEN_OK)
        status = tool_read_file(reader, parser, file, prefix, error);
    golden_buffer_free(&path);
    if (status == GOLDEN_OK) {
        reader->part = parser->part;
        reader->line = line;
    }
    return status;
}

static golden_status tool_read_default(tool_parser *parser, const tool_word *words, size_t nwords,
                                       golden_error *error) {
    tool_reader *reader = parser->reader;
    tool_key_use use;
    golden_status status = tool_begin_use(reader, words[0].text, &use, error);
    if (status != GOLDEN_OK)
        return status;
    const tool_key_id key = use.origin->key;
    if (use.value && nwords > 1)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a line that starts with @ sets one key, as in \"@%s VALUE\"; a row "
                           "starts with its name",
                           tool_key_name(key));
    const char **items = tool_arena_allocate(reader->arena, nwords - 1, sizeof *items);
    golden_buffer_append(&parser->origins, (const void *)&use.origin, sizeof(tool_origin *));
    if (!items || parser->origins.failed)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 1; i < nwords; i++) {
        const char *word = items[i - 1] = words[i].text;
        tool_key_id other;
        if (words[i].is_key && !tool_key_find(word + 1, strcspn(word + 1, "="), &other, NULL))
            tool_warn_at(reader, reader->line,
                         "%s is only a word of @%s here; give it its own line", word,
                         tool_key_name(key));
    }
    use.words = (tool_words){items, nwords - 1};
    if (key == TOOL_KEY_KIND) {
        status = tool_close_section(parser, error);
        parser->rowless_kind_line = reader->line;
    }
    if (status == GOLDEN_OK)
        status = tool_apply_use(reader, &parser->defaults, &use, error);
    if (status != GOLDEN_OK)
        return status;
    return key == TOOL_KEY_INCLUDE ? tool_read_include(parser, error)
                                   : tool_take_default_files(parser, key, error);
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
    parser->pin_line = parser->reader->line;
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
        tool_split(parser->reader->arena, text, strlen(text), &words, &nwords, error);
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
        parser->reader->line++;
        golden_buffer_resize(&line, 0);
        golden_buffer_append(&line, text + start, GOLDEN_MIN(end - start, TOOL_MANIFEST_LINE_MAX));
        if (end - start > TOOL_MANIFEST_LINE_MAX)
            status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "a line longer than the limit of %zu bytes",
                                 TOOL_MANIFEST_LINE_MAX);
        else if (line.failed)
            status = GOLDEN_FAIL_MEMORY(error);
        else
            status = tool_read_line(parser, golden_buffer_text(&line), line.nbytes, error);
        if (status == GOLDEN_OK)
            status = tool_check_size(parser->reader, error);
        if (end + 1 < nbytes && text[end] == '\r' && text[end + 1] == '\n')
            end++;
    }
    golden_buffer_free(&line);
    return status;
}

/* ---- One manifest ---- */

static golden_status tool_check_pin(tool_parser *parser, golden_error *error) {
    const size_t nrows = parser->nrows;
    parser->reader->line = GOLDEN_MAX(parser->pin_line, 1);
    /* A manifest that only joins others has nothing of its own to count. */
    if (!parser->pin_line && nrows == 0 && parser->includes)
        return GOLDEN_OK;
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

static golden_status tool_add_part(tool_reader *reader, const char *path, const char *identity,
                                   const char *prefix, bool included, golden_error *error) {
    char folder[GOLDEN_PATH_MAX];
    const tool_part made = {tool_arena_string(reader->arena, path),
                            tool_arena_string(reader->arena, golden_folder_of(path, folder)),
                            prefix, reader->identities.count, included};
    const tool_part *part = tool_arena_copy(reader->arena, &made, sizeof made);
    golden_buffer_append(&reader->parts, (const void *)&part, sizeof(tool_part *));
    if (!made.path || !made.folder || !part || reader->parts.failed)
        return GOLDEN_FAIL_MEMORY(error);
    if (part->index == 0) {
        reader->manifest->path = part->path;
        reader->manifest->folder = part->folder;
    }
    reader->part = part;
    reader->line = 0;
    return golden_names_add(&reader->identities, identity, strlen(identity), error);
}

/* Reads the text of the part that was added last. */
static golden_status tool_read_part(tool_reader *reader, const tool_parser *includer,
                                    const char *text, size_t nbytes, golden_error *error) {
    tool_parser parser = {
        .reader = reader, .includer = includer, .part = reader->part, .defaults = reader->start};
    golden_status status = tool_read_lines(&parser, text, nbytes, error);
    if (status == GOLDEN_OK)
        status = tool_close_section(&parser, error);
    tool_origin *const *origins = (const void *)parser.origins.data;
    for (size_t i = 0; i < parser.origins.nbytes / sizeof(tool_origin *) && status == GOLDEN_OK;
         i++)
        status = tool_warn_of_origin(&parser, origins[i], error);
    if (status == GOLDEN_OK)
        status = tool_check_pin(&parser, error);
    golden_buffer_free(&parser.origins);
    golden_buffer_free(&parser.per_row_requirements);
    return status;
}

static golden_status tool_read_file(tool_reader *reader, const tool_parser *includer,
                                    const char *path, const char *prefix, golden_error *error) {
    char identity[GOLDEN_PATH_MAX];
    size_t depth = 0;
    if (!includer)
        reader->line = 0;
    golden_status status = golden_path_resolve(path, identity, error);
    if (status != GOLDEN_OK)
        return status;
    for (const tool_parser *above = includer; above; above = above->includer, depth++)
        if (strcmp(reader->identities.items[above->part->index], identity) == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@include: %s includes itself%s", path,
                               depth > 0 ? ", through this manifest" : "");
    for (size_t i = 0; i < reader->identities.count; i++) {
        if (strcmp(reader->identities.items[i], identity) == 0) {
            tool_warn_at(reader, reader->line, "%s is in the suite already, and runs once", path);
            return GOLDEN_OK;
        }
    }
    if (depth > TOOL_MANIFEST_DEPTH_MAX || reader->identities.count == TOOL_MANIFEST_PARTS_MAX)
        return GOLDEN_FAIL(
            error, GOLDEN_E_LIMIT,
            "%s: past the limit of %d manifests, or of %d includes within each other", path,
            TOOL_MANIFEST_PARTS_MAX, TOOL_MANIFEST_DEPTH_MAX);
    golden_buffer text = {0};
    status = golden_file_load(path, TOOL_MANIFEST_NBYTES_MAX, &text, error);
    if (status == GOLDEN_OK)
        status = tool_add_part(reader, path, identity, prefix, includer != NULL, error);
    if (status == GOLDEN_OK)
        status = tool_read_part(reader, includer, golden_buffer_text(&text), text.nbytes, error);
    golden_buffer_free(&text);
    return status;
}

/* ---- The suite ---- */

static golden_status tool_read_flag(tool_reader *reader, const char *key, const char *value,
                                    golden_error *error) {
    tool_key_use use;
    if (!value)
        return GOLDEN_OK;
    golden_status status = tool_begin_use(reader, key, &use, error);
    use.value = tool_arena_string(reader->arena, value);
    if (status == GOLDEN_OK)
        status = use.value ? tool_settings_apply(&reader->start, &use, reader->arena, error)
                           : GOLDEN_FAIL_MEMORY(error);
    if (status != GOLDEN_OK)
        golden_error_set(error, status, "--%s: %s", key + 1, error->message);
    return status;
}

static golden_status tool_reader_begin(tool_reader *reader, tool_manifest *manifest,
                                       const tool_manifest_defaults *defaults,
                                       golden_error *error) {
    *manifest = (tool_manifest){.given = defaults ? *defaults : (tool_manifest_defaults){0}};
    *reader = (tool_reader){
        .manifest = manifest, .arena = &manifest->arena, .start = tool_settings_defaults()};
    const golden_status status =
        tool_read_flag(reader, "@command", reader->manifest->given.command, error);
    return status == GOLDEN_OK
               ? tool_read_flag(reader, "@golden", reader->manifest->given.golden, error)
               : status;
}

/* `why` goes with `status`, and is passed on to `error` with its place. */
static golden_status tool_reader_end(tool_reader *reader, golden_status status, golden_error *why,
                                     golden_error *error) {
    golden_buffer *const buffers[] = {&reader->rows,  &reader->claims, &reader->fixtures,
                                      &reader->links, &reader->parts,  &reader->warnings,
                                      &reader->path,  &reader->filled, &reader->members};
    if (status == GOLDEN_OK) {
        tool_warn_of_flags(reader);
        tool_warn_of_names(reader);
        status = tool_finish_suite(reader, why);
    }
    if (status != GOLDEN_OK && reader->line > 0)
        golden_error_set(error, status, "%s:%u: %s", reader->part->path, reader->line,
                         why->message);
    else if (status != GOLDEN_OK)
        golden_error_set(error, status, "%s", why->message);
    for (size_t i = 0; i < GOLDEN_COUNT(buffers); i++)
        golden_buffer_free(buffers[i]);
    golden_names_free(&reader->identities);
    return status;
}

golden_status tool_manifest_parse(tool_manifest *manifest, const char *path, const char *text,
                                  size_t nbytes, const tool_manifest_defaults *defaults,
                                  golden_error *error) {
    tool_reader reader;
    golden_error why;
    golden_status status = tool_reader_begin(&reader, manifest, defaults, &why);
    if (status == GOLDEN_OK)
        status = tool_add_part(&reader, path, path, "", false, &why);
    if (status == GOLDEN_OK)
        status = tool_read_part(&reader, NULL, text, nbytes, &why);
    return tool_reader_end(&reader, status, &why, error);
}

golden_status tool_manifest_load_all(tool_manifest *manifest, tool_words paths,
                                     const tool_manifest_defaults *defaults, golden_error *error) {
    tool_reader reader;
    golden_error why;
    golden_status status = tool_reader_begin(&reader, manifest, defaults, &why);
    for (size_t i = 0; i < paths.count && status == GOLDEN_OK; i++)
        status = tool_read_file(&reader, NULL, paths.items[i], "", &why);
    return tool_reader_end(&reader, status, &why, error);
}

golden_status tool_manifest_load(tool_manifest *manifest, const char *path,
                                 const tool_manifest_defaults *defaults, golden_error *error) {
    return tool_manifest_load_all(manifest, (tool_words){&path, 1}, defaults, error);
}

void tool_manifest_free(tool_manifest *manifest) {
    golden_release(NULL, manifest->rows);
    tool_arena_free(&manifest->arena);
    *manifest = (tool_manifest){0};
}
