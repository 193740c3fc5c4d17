/* Building rows from the keys in force, and noting the files that they name. */
#include "suite/rows.h"
#include "base/base.h"
#include "os/os.h"
#include "check/check.h"

#include <string.h>

/* ---- Files that the manifest names ---- */

static void tool_claim_add(tool_parser *parser, tool_claim_kind kind, tool_written file) {
    const tool_claim claim = {kind, file.text, file.line, parser->manifest->parts[0], true};
    if (file.text)
        golden_buffer_append(&parser->claims, &claim, sizeof claim);
}

static golden_status tool_check_arguments(const tool_row *row, unsigned holes,
                                          golden_error *error) {
    for (size_t i = row->arguments.count; i < 9; i++)
        if (holes & TOOL_HOLE_BIT(TOOL_HOLE_FIRST + i))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "row '%s' has no argument for {%zu}",
                               row->name, i + 1);
    return GOLDEN_OK;
}

/* A row's own path for a pattern, from `folder`. */
static golden_status tool_fill_path(tool_parser *parser, const tool_row *row, const char *folder,
                                    const char *pattern, const char **path, golden_error *error) {
    const golden_status status = tool_check_arguments(row, tool_holes_in(pattern), error);
    if (status != GOLDEN_OK)
        return status;
    golden_buffer_resize(&parser->filled, 0);
    golden_buffer_resize(&parser->path, 0);
    tool_fill_word(&parser->filled, pattern, &(tool_filling){.row = row});
    tool_put_path(&parser->path, folder, golden_buffer_text(&parser->filled));
    if (parser->path.nbytes >= GOLDEN_PATH_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "a path is longer than the limit of %d bytes",
                           GOLDEN_PATH_MAX - 1);
    *path = tool_arena_string(&parser->manifest->arena, golden_buffer_text(&parser->path));
    return *path && !parser->filled.failed && !parser->path.failed ? GOLDEN_OK
                                                                   : GOLDEN_FAIL_MEMORY(error);
}

static golden_status tool_claim_for_row(tool_parser *parser, const tool_row *row,
                                        tool_claim_kind kind, tool_written file,
                                        golden_error *error) {
    if (tool_holes_in(file.text))
        file.line = row->line;
    const golden_status status = tool_fill_path(parser, row, ".", file.text, &file.text, error);
    if (status == GOLDEN_OK)
        tool_claim_add(parser, kind, file);
    return status;
}

/* Takes what @require and @spare left. `row` is null on a line of defaults. */
static golden_status tool_take_files(tool_parser *parser, tool_settings *settings,
                                     const tool_row *row, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < settings->spare.count; i++)
        tool_claim_add(parser, TOOL_CLAIM_SPARE,
                       (tool_written){settings->spare.items[i], parser->line});
    for (size_t i = 0; i < settings->required.count && status == GOLDEN_OK; i++) {
        const tool_written file = {settings->required.items[i], parser->line};
        if (row)
            status = tool_claim_for_row(parser, row, TOOL_CLAIM_REQUIRE, file, error);
        else if (!tool_holes_in(file.text))
            tool_claim_add(parser, TOOL_CLAIM_REQUIRE, file);
        else if (parser->per_row_requirements.nbytes < TOOL_MANIFEST_LIST_MAX * sizeof file.text)
            golden_buffer_append(&parser->per_row_requirements, &file.text, sizeof file.text);
        else
            status =
                GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "@require: more than the limit of %d for a row",
                            TOOL_MANIFEST_LIST_MAX);
    }
    settings->required = settings->spare = (tool_words){NULL, 0};
    return status;
}

/* The pattern of a kind's goldens. One that ends in the other kind's extension, because it was set
 * for those rows, gets this kind's. */
static golden_status tool_golden_pattern(tool_parser *parser, const tool_settings *settings,
                                         unsigned line, tool_written *pattern,
                                         golden_error *error) {
    const bool bytes = settings->kind == TOOL_ROW_BYTES;
    *pattern = settings->golden;
    if (settings->kind == TOOL_ROW_FUNCTIONAL)
        *pattern = (tool_written){NULL, line};
    else if (!pattern->text)
        *pattern = (tool_written){bytes ? "{name}.hex" : "{name}.png", line};
    const char *extension = pattern->text ? strrchr(pattern->text, '.') : NULL;
    if (!extension || strcmp(extension, bytes ? ".png" : ".hex") != 0)
        return GOLDEN_OK;
    char *changed = tool_arena_string(&parser->manifest->arena, pattern->text);
    if (!changed)
        return GOLDEN_FAIL_MEMORY(error);
    memcpy(changed + (extension - pattern->text), bytes ? ".hex" : ".png", sizeof ".png");
    pattern->text = changed;
    return GOLDEN_OK;
}

golden_status tool_close_section(tool_parser *parser, golden_error *error) {
    tool_written pattern = {NULL, 0};
    golden_status status = GOLDEN_OK;
    if (parser->rowless_kind_line)
        status = tool_golden_pattern(parser, &parser->defaults, parser->rowless_kind_line, &pattern,
                                     error);
    tool_claim_add(parser, TOOL_CLAIM_GOLDEN, pattern);
    return status;
}

/* ---- Rows ---- */

static golden_status tool_row_set_fixture(tool_parser *parser, tool_row *row,
                                          const tool_settings *settings, golden_error *error) {
    const char *path = NULL;
    const golden_status status =
        tool_fill_path(parser, row, parser->manifest->folder, settings->fixture.text, &path, error);
    if (status != GOLDEN_OK)
        return status;
    tool_fixture *fixture = tool_arena_allocate(&parser->manifest->arena, 1, sizeof *fixture);
    if (!fixture)
        return GOLDEN_FAIL_MEMORY(error);
    *fixture = (tool_fixture){.path = path, .part = row->part, .line = settings->fixture.line};
    memcpy(fixture->sha256, settings->fixture_sha256, sizeof fixture->sha256);
    golden_buffer_append(&parser->fixtures, &fixture, sizeof(tool_fixture *));
    row->fixture = fixture;
    return GOLDEN_OK;
}

static golden_status tool_row_set_limits(tool_parser *parser, tool_row *row,
                                         const tool_settings *settings, golden_error *error) {
    row->options = golden_defaults();
    row->options.limits = settings->limits;
    row->options.masks = settings->masks.items;
    row->options.nmasks = settings->masks.count;
    row->options.ignore_invisible = settings->ignore_invisible;
    if (!settings->mask_image.text)
        return GOLDEN_OK;
    const char *path = NULL;
    golden_input *mask = tool_arena_allocate(&parser->manifest->arena, 1, sizeof *mask);
    if (!mask)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_fill_path(parser, row, parser->manifest->folder,
                                                settings->mask_image.text, &path, error);
    if (status != GOLDEN_OK)
        return status;
    *mask = golden_from_file(path);
    row->options.mask_image = mask;
    return tool_claim_for_row(parser, row, TOOL_CLAIM_MASK, settings->mask_image, error);
}

static golden_status tool_row_set_spans(tool_parser *parser, tool_row *row,
                                        const tool_settings *settings, golden_error *error) {
    const tool_list ignores = settings->ignores, fields = settings->fields;
    row->nspans = ignores.count + fields.count;
    row->spans = ignores.count > 0 ? ignores.items : fields.items;
    if (ignores.count == 0 || fields.count == 0)
        return GOLDEN_OK;
    golden_span *spans = tool_arena_allocate(&parser->manifest->arena, row->nspans, sizeof *spans);
    if (!spans)
        return GOLDEN_FAIL_MEMORY(error);
    memcpy(spans, ignores.items, ignores.count * sizeof *spans);
    memcpy(spans + ignores.count, fields.items, fields.count * sizeof *spans);
    row->spans = spans;
    return GOLDEN_OK;
}

static golden_status tool_row_set_files(tool_parser *parser, tool_row *row,
                                        const tool_settings *settings, golden_error *error) {
    const char *folder = parser->manifest->folder;
    const golden_buffer *required = &parser->per_row_requirements;
    tool_written golden;
    golden_status status = tool_golden_pattern(parser, settings, row->line, &golden, error);
    tool_claim_add(parser, TOOL_CLAIM_GOLDEN, golden);
    tool_claim_add(parser, TOOL_CLAIM_WITNESS, settings->witness);
    if (status == GOLDEN_OK && golden.text)
        status = tool_fill_path(parser, row, folder, golden.text, &row->golden, error);
    if (status == GOLDEN_OK && settings->witness.text)
        status = tool_fill_path(parser, row, folder, settings->witness.text, &row->witness, error);
    if (status == GOLDEN_OK && settings->fixture.text)
        status = tool_row_set_fixture(parser, row, settings, error);
    for (size_t at = 0; at < required->nbytes && status == GOLDEN_OK; at += sizeof(const char *)) {
        tool_written file = {NULL, row->line};
        memcpy(&file.text, required->data + at, sizeof file.text);
        status = tool_claim_for_row(parser, row, TOOL_CLAIM_REQUIRE, file, error);
    }
    return status;
}

static golden_status tool_row_check_command(const tool_row *row, golden_error *error) {
    const unsigned holes = tool_holes_in_command(row);
    bool empty = true;
    for (size_t i = 0; i < row->command.count && empty; i++)
        empty = strcmp(row->command.items[i], "{args}") == 0 && row->arguments.count == 0;
    if (empty)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "row '%s' has no command; put @command above it, or give --command",
                           row->name);
    if (holes & TOOL_HOLE_BIT(TOOL_HOLE_FIXTURE) && !row->fixture)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "row '%s' uses {fixture}, and has no @fixture",
                           row->name);
    return tool_check_arguments(row, holes, error);
}

static golden_status tool_row_finish(tool_parser *parser, tool_row *row,
                                     const tool_settings *settings, golden_error *error) {
    row->own_name = row->name;
    row->part = parser->manifest->parts[0];
    row->kind = settings->kind;
    row->ending = row->kind == TOOL_ROW_BYTES ? ".bin" : ".png";
    row->command = settings->command;
    row->private_fixture = settings->private_fixture;
    row->serial = settings->serial;
    row->timeout_ms = settings->timeout_ms;
    golden_status status = tool_row_set_files(parser, row, settings, error);
    if (status == GOLDEN_OK && row->kind == TOOL_ROW_IMAGE)
        status = tool_row_set_limits(parser, row, settings, error);
    if (status == GOLDEN_OK && row->kind == TOOL_ROW_BYTES)
        status = tool_row_set_spans(parser, row, settings, error);
    if (status != GOLDEN_OK || (parser->idle && row->command.count == 0))
        return status;
    return tool_row_check_command(row, error);
}

/* Cuts "@key=value" at its "=". */
static tool_key_use tool_key_use_of(const tool_parser *parser, const tool_word *word, bool on_row) {
    char *equals = strchr(word->text, '=');
    if (equals)
        *equals = '\0';
    return (tool_key_use){
        word->text + 1, equals ? equals + 1 : NULL, {NULL, 0}, on_row, parser->line};
}

/* The texts of the words: all of them, or those that are not keys. */
static golden_status tool_texts_of(tool_parser *parser, const tool_word *words, size_t nwords,
                                   bool keys_too, tool_words *texts, golden_error *error) {
    const char **items = tool_arena_allocate(&parser->manifest->arena, nwords, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    *texts = (tool_words){items, 0};
    for (size_t i = 0; i < nwords; i++)
        if (keys_too || !words[i].is_key)
            items[texts->count++] = words[i].text;
    return GOLDEN_OK;
}

golden_status tool_read_row(tool_parser *parser, const tool_word *words, size_t nwords,
                            golden_error *error) {
    tool_row row = {
        .name = words[0].text, .index = parser->rows.nbytes / sizeof row, .line = parser->line};
    tool_settings settings = parser->defaults;
    if (row.index == TOOL_MANIFEST_ROWS_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "more than the limit of %d rows",
                           TOOL_MANIFEST_ROWS_MAX);
    golden_status status = golden_name_validate(row.name, error);
    if (status == GOLDEN_OK)
        status = tool_texts_of(parser, words + 1, nwords - 1, false, &row.arguments, error);
    for (size_t i = 1; i < nwords && status == GOLDEN_OK; i++) {
        if (!words[i].is_key)
            continue;
        const tool_key_use use = tool_key_use_of(parser, &words[i], true);
        status = tool_settings_apply(&settings, &use, &parser->manifest->arena, error);
        if (status == GOLDEN_OK)
            status = tool_take_files(parser, &settings, &row, error);
    }
    for (size_t i = 1; i < nwords && status == GOLDEN_OK; i++)
        if (words[i].is_key)
            status = tool_key_check_kind(words[i].text + 1, settings.kind, error);
    if (status == GOLDEN_OK)
        status = tool_row_finish(parser, &row, &settings, error);
    golden_buffer_append(&parser->rows, &row, sizeof row);
    parser->defaults.stale_lists = ~0U;
    parser->rowless_kind_line = 0;
    return status;
}

/* ---- Defaults ---- */

golden_status tool_apply_default(tool_parser *parser, const tool_key_use *use,
                                 golden_error *error) {
    tool_settings *defaults = &parser->defaults;
    const bool kind = strcmp(use->key, "kind") == 0;
    golden_status status = kind ? tool_close_section(parser, error) : GOLDEN_OK;
    if (kind)
        parser->rowless_kind_line = parser->line;
    if (status == GOLDEN_OK)
        status = tool_settings_apply(defaults, use, &parser->manifest->arena, error);
    if (status != GOLDEN_OK)
        return status;
    /* A pattern holds even when no row is left under it. */
    tool_claim_add(parser, TOOL_CLAIM_GOLDEN, defaults->golden);
    tool_claim_add(parser, TOOL_CLAIM_WITNESS, defaults->witness);
    return tool_take_files(parser, defaults, NULL, error);
}

golden_status tool_read_default(tool_parser *parser, const tool_word *words, size_t nwords,
                                golden_error *error) {
    tool_key_use use = tool_key_use_of(parser, &words[0], false);
    if (use.value && nwords > 1)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a line that starts with @ sets one key, as in \"@%s VALUE\"; a row "
                           "starts with its name",
                           use.key);
    const golden_status status =
        tool_texts_of(parser, words + 1, nwords - 1, true, &use.words, error);
    return status == GOLDEN_OK ? tool_apply_default(parser, &use, error) : status;
}
