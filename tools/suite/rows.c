/* A line of rows: its keys over the defaults, once for each combination of its matrix. */
#include "suite/parser.h"

#include <string.h>

/* ---- Keys ---- */

/* A line, split into what all its rows share. */
typedef struct tool_line {
    const tool_word *words;
    size_t nwords;
    tool_words arguments;
    tool_key_use *uses;
    size_t nuses;
    tool_settings settings; /* the defaults, with the line's own @matrix */
} tool_line;

static golden_status tool_sort_words(tool_parser *parser, tool_line *line, golden_error *error) {
    tool_arena *arena = parser->reader->arena;
    const char **arguments = tool_arena_allocate(arena, line->nwords - 1, sizeof *arguments);
    line->uses = golden_allocate(NULL, line->nwords, sizeof *line->uses);
    golden_status status = arguments && line->uses ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    line->arguments.items = arguments;
    for (size_t i = 1; i < line->nwords && status == GOLDEN_OK; i++) {
        if (!line->words[i].is_key) {
            arguments[line->arguments.count++] = line->words[i].text;
            continue;
        }
        tool_key_use *use = &line->uses[line->nuses++];
        status = tool_begin_use(parser->reader, line->words[i].text, use, error);
        use->on_row = true;
        if (status == GOLDEN_OK && use->origin->key == TOOL_KEY_MATRIX)
            status = tool_apply_use(parser->reader, &line->settings, use, error);
    }
    return status;
}

static golden_status tool_draft_settings(tool_draft *draft, const tool_line *line,
                                         golden_error *error) {
    tool_settings *settings = &draft->settings;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < line->nuses && status == GOLDEN_OK; i++) {
        tool_key_use use = line->uses[i];
        if (use.origin->key == TOOL_KEY_MATRIX)
            continue;
        if (use.value && !tool_key_keeps_words(use.origin->key))
            status = tool_matrix_fill(draft, &use.value, NULL, error);
        if (status == GOLDEN_OK)
            status = tool_apply_use(draft->parser->reader, settings, &use, error);
        if (status == GOLDEN_OK)
            status = tool_take_row_files(draft, error);
    }
    for (size_t i = 0; i < line->nuses && status == GOLDEN_OK; i++)
        if (!tool_key_suits(line->uses[i].origin->key, settings->kind))
            status = GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s does nothing on a row of @kind %s",
                                 tool_key_name(line->uses[i].origin->key),
                                 tool_row_kind_name(settings->kind));
    draft->golden = tool_setting_word(settings, TOOL_KEY_GOLDEN);
    draft->witness = tool_setting_word(settings, TOOL_KEY_WITNESS);
    for (tool_key_id key = TOOL_KEY_COMMAND; key < TOOL_KEY_COUNT && status == GOLDEN_OK; key++) {
        tool_words *words = &settings->of[key].words;
        if (words->count > 0 && !tool_key_suits(key, settings->kind))
            words->count = 0;
        if (words->count > 0 && tool_key_keeps_words(key))
            status = tool_matrix_fill_words(draft, words, error);
    }
    return status;
}

/* ---- Fields ---- */

static golden_status tool_draft_name(tool_draft *draft, const tool_line *line,
                                     golden_error *error) {
    tool_row *row = &draft->row;
    tool_reader *reader = draft->parser->reader;
    golden_status status = tool_matrix_fill(draft, &row->own_name, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_name_validate(row->own_name, error);
    for (size_t i = 0; i < draft->matrix->naxes; i++)
        draft->matrix->axes[i].seen = false;
    row->arguments = line->arguments;
    if (status == GOLDEN_OK)
        status = tool_matrix_fill_words(draft, &row->arguments, error);
    row->name = row->own_name;
    if (status == GOLDEN_OK && *draft->parser->part->prefix)
        row->name = tool_arena_join(reader->arena, draft->parser->part->prefix, row->own_name);
    return row->name || status != GOLDEN_OK ? status : GOLDEN_FAIL_MEMORY(error);
}

static golden_status tool_draft_spans(tool_draft *draft, golden_error *error) {
    const tool_list ignores = draft->settings.ignores, fields = draft->settings.fields;
    tool_row *row = &draft->row;
    row->nspans = ignores.count + fields.count;
    row->spans = ignores.count > 0 ? ignores.items : fields.items;
    if (ignores.count == 0 || fields.count == 0)
        return GOLDEN_OK;
    golden_span *spans =
        tool_arena_allocate(draft->parser->reader->arena, row->nspans, sizeof *spans);
    if (!spans)
        return GOLDEN_FAIL_MEMORY(error);
    memcpy(spans, ignores.items, ignores.count * sizeof *spans);
    memcpy(spans + ignores.count, fields.items, fields.count * sizeof *spans);
    row->spans = spans;
    return GOLDEN_OK;
}

static golden_status tool_draft_needs(tool_draft *draft, golden_error *error) {
    tool_words *needs = &draft->row.needs;
    *needs = draft->settings.of[TOOL_KEY_NEEDS].words;
    if (!tool_placeholders_in_words(*needs))
        return GOLDEN_OK;
    const char **items = tool_arena_copy(draft->parser->reader->arena, (const void *)needs->items,
                                         needs->count * sizeof *items);
    golden_status status = items ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    needs->items = items;
    for (size_t i = 0; i < needs->count && status == GOLDEN_OK; i++)
        status = tool_fill_early(draft, NULL, &items[i], error);
    return status;
}

static golden_status tool_draft_xfail(tool_draft *draft, golden_error *error) {
    const tool_words reason = draft->settings.of[TOOL_KEY_XFAIL].words;
    tool_reader *reader = draft->parser->reader;
    if (reason.count == 0)
        return GOLDEN_OK;
    golden_buffer_resize(&reader->filled, 0);
    for (size_t i = 0; i < reason.count; i++)
        golden_buffer_printf(&reader->filled, "%s%s", i > 0 ? " " : "", reason.items[i]);
    draft->row.xfail = tool_arena_string(reader->arena, golden_buffer_text(&reader->filled));
    return draft->row.xfail && !reader->filled.failed ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

/* Under a default or in a matrix, the row that the others are held against names itself, and is
 * held against nothing: "@differs-from {1}-light" leaves the light rows alone. */
static golden_status tool_draft_link(tool_draft *draft, tool_key_id key, golden_error *error) {
    tool_reader *reader = draft->parser->reader;
    tool_link link = {draft->row.index, key, tool_setting_word(&draft->settings, key), 0};
    if (!link.name)
        return GOLDEN_OK;
    link.line = tool_setting_line(&draft->settings, key);
    const golden_status status = tool_fill_early(draft, NULL, &link.name, error);
    if (status != GOLDEN_OK)
        return status;
    if (strcmp(link.name, draft->row.own_name) == 0 &&
        (link.line != draft->row.line || draft->matrix->naxes > 0)) {
        draft->settings.of[key].origin = NULL;
        return GOLDEN_OK;
    }
    link.name = tool_arena_join(reader->arena, draft->parser->part->prefix, link.name);
    golden_buffer_append(&reader->links, &link, sizeof link);
    return link.name ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

static golden_status tool_draft_fields(tool_draft *draft, golden_error *error) {
    const tool_settings *settings = &draft->settings;
    tool_row *row = &draft->row;
    row->kind = settings->kind;
    row->command = settings->of[TOOL_KEY_COMMAND].words;
    row->verify = settings->of[TOOL_KEY_VERIFY].words;
    row->env = settings->of[TOOL_KEY_ENV].words;
    row->ending = tool_row_has_many(row)        ? ""
                  : row->kind == TOOL_ROW_BYTES ? ".bin"
                  : row->kind == TOOL_ROW_IMAGE ? settings->ending
                                                : ".png";
    row->from_stdout = tool_setting_word(settings, TOOL_KEY_STDOUT) != NULL;
    row->serial = tool_setting_word(settings, TOOL_KEY_SERIAL) != NULL;
    row->may_skip = tool_setting_word(settings, TOOL_KEY_MAY_SKIP) != NULL;
    row->retries = settings->retries;
    row->timeout_ms = settings->timeout_ms;
    if (tool_key_suits(TOOL_KEY_MASK_IMAGE, row->kind)) {
        row->options = settings->options;
        row->options.masks = settings->masks.items;
        row->options.nmasks = settings->masks.count;
    }
    golden_status status = GOLDEN_OK;
    if (tool_key_suits(TOOL_KEY_IGNORE, row->kind))
        status = tool_draft_spans(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_needs(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_xfail(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_link(draft, TOOL_KEY_SAME_AS, error);
    return status == GOLDEN_OK ? tool_draft_link(draft, TOOL_KEY_DIFFERS_FROM, error) : status;
}

static golden_status tool_draft_check(tool_draft *draft, golden_error *error) {
    const tool_row *row = &draft->row;
    bool empty = row->command.count > 0 || !draft->parser->reader->manifest->given.idle;
    for (size_t i = 0; i < row->command.count && empty; i++)
        empty = strcmp(row->command.items[i], "{args}") == 0 && row->arguments.count == 0;
    if (empty)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "row '%s' has no command; put @command above it, or give --command",
                           row->name);
    draft->placeholders |= tool_placeholders_in_command(row) |
                           tool_placeholders_reached(row, row->verify) |
                           tool_placeholders_reached(row, row->env);
    if (draft->placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_FIXTURE) && !row->fixture)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "row '%s' uses {fixture}, and has no @fixture",
                           row->name);
    for (size_t i = row->arguments.count; i < 9; i++)
        if (draft->placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_FIRST + i))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "row '%s' has no argument for {%zu}",
                               row->name, i + 1);
    return tool_check_size(draft->parser->reader, error);
}

/* ---- The line ---- */

static golden_status tool_add_row(tool_parser *parser, const tool_line *line, tool_matrix *matrix,
                                  golden_error *error) {
    tool_reader *reader = parser->reader;
    tool_draft draft = {.parser = parser,
                        .row = {.own_name = line->words[0].text,
                                .part = parser->part,
                                .index = reader->rows.nbytes / sizeof(tool_row),
                                .line = reader->line},
                        .settings = line->settings,
                        .matrix = matrix};
    golden_status status = tool_draft_name(&draft, line, error);
    if (status == GOLDEN_OK)
        status = tool_draft_settings(&draft, line, error);
    if (status == GOLDEN_OK)
        status = tool_draft_fields(&draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_files(&draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_hooks(&draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_check(&draft, error);
    if (status != GOLDEN_OK)
        return status;
    tool_warn_of_row(&draft, line->words, line->nwords);
    golden_buffer_append(&reader->rows, &draft.row, sizeof draft.row);
    parser->nrows++;
    return reader->rows.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_status tool_read_row(tool_parser *parser, const tool_word *words, size_t nwords,
                            golden_error *error) {
    tool_reader *reader = parser->reader;
    tool_line line = {.words = words, .nwords = nwords, .settings = parser->defaults};
    tool_words *axes = &line.settings.of[TOOL_KEY_MATRIX].words;
    tool_matrix matrix;
    golden_status status = tool_sort_words(parser, &line, error);
    if (status == GOLDEN_OK)
        status = tool_matrix_begin(&matrix, *axes, words[0].text,
                                   TOOL_MANIFEST_ROWS_MAX - reader->rows.nbytes / sizeof(tool_row),
                                   error);
    for (bool more = true; more && status == GOLDEN_OK;) {
        status = tool_add_row(parser, &line, &matrix, error);
        more = tool_matrix_next(&matrix);
    }
    parser->defaults.last_row_line = reader->line;
    parser->rowless_kind_line = 0;
    for (size_t i = 0; i < line.nuses && status == GOLDEN_OK; i++)
        status = tool_warn_of_origin(parser, line.uses[i].origin, error);
    golden_release(NULL, line.uses);
    return status;
}
