/* The files that a manifest names: each row's paths, and the claims that the suite is held to. */
#include "suite/named.h"
#include "suite/parser.h"

#include <string.h>

/* Rows mostly repeat the patterns of the row before, which are among the last few claims. */
static void tool_claim_add(tool_parser *parser, tool_claim_kind kind, const char *text,
                           unsigned line, bool used) {
    golden_buffer *list = &parser->reader->claims;
    const tool_claim claim = {kind, text, line, parser->part, used};
    const tool_claim *claims = (const void *)list->data;
    const size_t count = list->nbytes / sizeof claim;
    for (size_t i = count - GOLDEN_MIN(count, 4); i < count && text; i++)
        if (claims[i].kind == kind && claims[i].part == claim.part && claims[i].used == used &&
            strcmp(claims[i].text, text) == 0)
            return;
    if (text)
        golden_buffer_append(list, &claim, sizeof claim);
}

golden_status tool_fill_early(tool_draft *draft, const char *folder, const char **word,
                              golden_error *error) {
    tool_reader *reader = draft->parser->reader;
    golden_buffer *result = folder ? &reader->path : &reader->filled;
    draft->placeholders |=
        tool_placeholders_in(*word) &
        (TOOL_PLACEHOLDERS_OF_PATHS | TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ARGS));
    golden_buffer_resize(&reader->filled, 0);
    golden_buffer_resize(&reader->path, 0);
    tool_fill_word(&reader->filled, *word, &(tool_filling){.row = &draft->row});
    if (folder)
        tool_put_path(&reader->path, folder, golden_buffer_text(&reader->filled));
    if (folder && result->nbytes >= GOLDEN_PATH_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "a path is longer than the limit of %d bytes",
                           GOLDEN_PATH_MAX - 1);
    if (strcmp(*word, golden_buffer_text(result)) != 0)
        *word = tool_arena_string(reader->arena, golden_buffer_text(result));
    return *word && !reader->filled.failed && !reader->path.failed ? tool_check_size(reader, error)
                                                                   : GOLDEN_FAIL_MEMORY(error);
}

/* A row's own path for a pattern, which may be null. */
static golden_status tool_draft_path(tool_draft *draft, const char *pattern, const char **path,
                                     golden_error *error) {
    *path = pattern;
    return pattern ? tool_fill_early(draft, draft->row.part->folder, path, error) : GOLDEN_OK;
}

/* Claims one file of the row's. If no other row names it, the row's line is the one to mend. */
static golden_status tool_claim_file(tool_draft *draft, tool_claim_kind kind, const char *pattern,
                                     unsigned line, golden_error *error) {
    line = tool_placeholders_in(pattern) ? draft->row.line : line;
    const golden_status status = tool_fill_early(draft, ".", &pattern, error);
    if (status == GOLDEN_OK)
        tool_claim_add(draft->parser, kind, pattern, line, true);
    return status;
}

/* ---- @require and @spare ---- */

golden_status tool_take_row_files(tool_draft *draft, golden_error *error) {
    tool_words *spare = &draft->settings.of[TOOL_KEY_SPARE].words;
    tool_words *required = &draft->settings.of[TOOL_KEY_REQUIRE].words;
    golden_status status = tool_matrix_fill_words(draft, spare, error);
    if (status == GOLDEN_OK)
        status = tool_matrix_fill_words(draft, required, error);
    for (size_t i = 0; i < spare->count && status == GOLDEN_OK; i++)
        tool_claim_add(draft->parser, TOOL_CLAIM_SPARE, spare->items[i], draft->row.line, true);
    for (size_t i = 0; i < required->count && status == GOLDEN_OK; i++)
        status =
            tool_claim_file(draft, TOOL_CLAIM_REQUIRE, required->items[i], draft->row.line, error);
    spare->count = required->count = 0;
    return status;
}

golden_status tool_take_default_files(tool_parser *parser, tool_key_id key, golden_error *error) {
    const tool_settings *defaults = &parser->defaults;
    tool_words *words = &parser->defaults.of[key].words;
    const unsigned line = parser->reader->line;
    /* A pattern holds even when no row is left under it. */
    if (key == TOOL_KEY_GOLDEN || key == TOOL_KEY_WITNESS)
        tool_claim_add(parser, key == TOOL_KEY_GOLDEN ? TOOL_CLAIM_GOLDEN : TOOL_CLAIM_WITNESS,
                       tool_setting_word(defaults, key), line, false);
    if (key != TOOL_KEY_REQUIRE && key != TOOL_KEY_SPARE)
        return GOLDEN_OK;
    const size_t nwaiting = parser->per_row_requirements.nbytes;
    for (size_t i = 0; i < words->count; i++) {
        const char *file = words->items[i];
        const bool in_matrix = tool_setting_word(defaults, TOOL_KEY_MATRIX) && strchr(file, '{');
        if (key == TOOL_KEY_SPARE)
            tool_claim_add(parser, TOOL_CLAIM_SPARE, file, line, true);
        else if (!(tool_placeholders_in(file) & TOOL_PLACEHOLDERS_OF_PATHS) && !in_matrix)
            tool_claim_add(parser, TOOL_CLAIM_REQUIRE, file, line, true);
        else if (parser->per_row_requirements.nbytes < TOOL_MANIFEST_LIST_MAX * sizeof file)
            golden_buffer_append(&parser->per_row_requirements, (const void *)&file, sizeof file);
        else
            return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                               "@require: more than the limit of %d for a row",
                               TOOL_MANIFEST_LIST_MAX);
    }
    words->count = 0;
    /* Only a requirement that waits for rows can go unused. */
    defaults->of[key].origin->used = parser->per_row_requirements.nbytes == nwaiting;
    return parser->per_row_requirements.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

/* ---- Goldens ---- */

/* The pattern for pictures or for bytes, from one that may be null. One that has the other's
 * ending, because it was set for those rows, gets this one's. Null when memory runs out. */
static const char *tool_pattern_for(tool_arena *arena, const char *pattern, bool bytes) {
    const char *ending = bytes ? ".hex" : ".png";
    if (!pattern)
        return bytes ? "{name}.hex" : "{name}.png";
    const size_t length = tool_stem_length(pattern);
    if (!pattern[length] || strcmp(pattern + length, ending) == 0)
        return pattern;
    char *changed = tool_arena_string(arena, pattern);
    if (changed)
        memcpy(changed + length, ending, sizeof ".png");
    return changed;
}

/* Claims the goldens that rows of the kind have under the pattern. */
static golden_status tool_claim_goldens(tool_parser *parser, tool_row_kind kind,
                                        const char *pattern, unsigned line, bool used,
                                        golden_error *error) {
    for (int bytes = 0; bytes < 2; bytes++) {
        if (kind != TOOL_ROW_FRAMES && kind != (bytes ? TOOL_ROW_BYTES : TOOL_ROW_IMAGE))
            continue;
        const char *text = tool_pattern_for(parser->reader->arena, pattern, bytes);
        if (!text)
            return GOLDEN_FAIL_MEMORY(error);
        tool_claim_add(parser, TOOL_CLAIM_GOLDEN, text, line, used);
    }
    return GOLDEN_OK;
}

golden_status tool_close_section(tool_parser *parser, golden_error *error) {
    const tool_settings *defaults = &parser->defaults;
    const char *pattern = tool_setting_word(defaults, TOOL_KEY_GOLDEN);
    if (!parser->rowless_kind_line)
        return GOLDEN_OK;
    const unsigned line =
        pattern ? tool_setting_line(defaults, TOOL_KEY_GOLDEN) : parser->rowless_kind_line;
    return tool_claim_goldens(parser, defaults->kind, pattern, line, false, error);
}

/* A frame's golden is the one that a row named ROW/NAME would have, so the folder ends with the
 * pattern's last {name}. A pattern that has none names the folder itself. */
static golden_status tool_draft_frame_goldens(tool_draft *draft, const char *pattern,
                                              golden_error *error) {
    tool_arena *arena = draft->parser->reader->arena;
    const size_t length = tool_stem_length(pattern);
    size_t cut = length;
    for (const char *at = pattern; at < pattern + length;)
        if (tool_next_piece(&at).placeholder == TOOL_PLACEHOLDER_NAME)
            cut = (size_t)(at - pattern);
    const char *folder = tool_arena_copy(arena, pattern, cut);
    draft->row.golden_suffix = tool_arena_copy(arena, pattern + cut, length - cut);
    if (!folder || !draft->row.golden_suffix)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_fill_early(draft, NULL, &draft->row.golden_suffix, error);
    return status == GOLDEN_OK ? tool_draft_path(draft, folder, &draft->row.goldens, error)
                               : status;
}

static golden_status tool_draft_goldens(tool_draft *draft, golden_error *error) {
    tool_row *row = &draft->row;
    const tool_settings *settings = &draft->settings;
    const char *pattern = tool_setting_word(settings, TOOL_KEY_GOLDEN);
    if (row->kind == TOOL_ROW_CHECKS) {
        const char *folder = tool_setting_word(settings, TOOL_KEY_GOLDENS);
        row->golden_suffix = "";
        return tool_draft_path(draft, folder ? folder : "goldens", &row->goldens, error);
    }
    /* Without @verify nothing would judge the output, so "none" then means the default. */
    const bool none = !pattern && settings->of[TOOL_KEY_GOLDEN].origin && row->verify.count > 0;
    if (row->kind == TOOL_ROW_FUNCTIONAL || none)
        return GOLDEN_OK;
    const unsigned line = pattern ? tool_setting_line(settings, TOOL_KEY_GOLDEN) : row->line;
    /* A name of the matrix is claimed as any text, so the goldens of a value that went are found.
     */
    golden_status status =
        pattern ? tool_matrix_fill(draft, &draft->golden, "{1}", error) : GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = tool_claim_goldens(draft->parser, row->kind, draft->golden, line, true, error);
    if (status != GOLDEN_OK)
        return status;
    pattern = tool_pattern_for(draft->parser->reader->arena, pattern, row->kind == TOOL_ROW_BYTES);
    if (!pattern)
        return GOLDEN_FAIL_MEMORY(error);
    return row->kind == TOOL_ROW_FRAMES ? tool_draft_frame_goldens(draft, pattern, error)
                                        : tool_draft_path(draft, pattern, &row->golden, error);
}

/* ---- Other files ---- */

static golden_status tool_draft_witness(tool_draft *draft, golden_error *error) {
    const char *pattern = tool_setting_word(&draft->settings, TOOL_KEY_WITNESS);
    if (!pattern)
        return GOLDEN_OK;
    const golden_status status = tool_matrix_fill(draft, &draft->witness, "{1}", error);
    if (status != GOLDEN_OK)
        return status;
    tool_claim_add(draft->parser, TOOL_CLAIM_WITNESS, draft->witness,
                   tool_setting_line(&draft->settings, TOOL_KEY_WITNESS), true);
    return tool_draft_path(draft, pattern, &draft->row.witness, error);
}

static golden_status tool_draft_mask_image(tool_draft *draft, golden_error *error) {
    const char *pattern = tool_setting_word(&draft->settings, TOOL_KEY_MASK_IMAGE), *path = NULL;
    if (!pattern || !tool_key_suits(TOOL_KEY_MASK_IMAGE, draft->row.kind))
        return GOLDEN_OK;
    golden_input *mask = tool_arena_allocate(draft->parser->reader->arena, 1, sizeof *mask);
    if (!mask)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_draft_path(draft, pattern, &path, error);
    if (status != GOLDEN_OK)
        return status;
    *mask = golden_from_file(path);
    draft->row.options.mask_image = mask;
    return tool_claim_file(draft, TOOL_CLAIM_MASK, pattern,
                           tool_setting_line(&draft->settings, TOOL_KEY_MASK_IMAGE), error);
}

static golden_status tool_draft_fixture(tool_draft *draft, golden_error *error) {
    tool_reader *reader = draft->parser->reader;
    const tool_words words = draft->settings.of[TOOL_KEY_FIXTURE].words;
    golden_digest digest = {""};
    if (words.count == 0)
        return GOLDEN_OK;
    tool_fixture *fixture = tool_arena_allocate(reader->arena, 1, sizeof *fixture);
    if (!fixture)
        return GOLDEN_FAIL_MEMORY(error);
    golden_digest_parse(words.items[1], &digest);
    memcpy(fixture->sha256, digest.text, sizeof fixture->sha256);
    fixture->part = draft->row.part;
    fixture->line = tool_setting_line(&draft->settings, TOOL_KEY_FIXTURE);
    draft->row.fixture = draft->fixture = fixture;
    draft->row.private_fixture = tool_setting_word(&draft->settings, TOOL_KEY_PRIVATE) != NULL;
    golden_buffer_append(&reader->fixtures, (const void *)&fixture, sizeof(tool_fixture *));
    return tool_draft_path(draft, words.items[0], &fixture->path, error);
}

golden_status tool_draft_files(tool_draft *draft, golden_error *error) {
    const golden_buffer *required = &draft->parser->per_row_requirements;
    golden_status status = tool_draft_goldens(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_witness(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_mask_image(draft, error);
    if (status == GOLDEN_OK)
        status = tool_draft_fixture(draft, error);
    draft->settings.of[TOOL_KEY_REQUIRE].words =
        (tool_words){(const void *)required->data, required->nbytes / sizeof(char *)};
    return status == GOLDEN_OK ? tool_take_row_files(draft, error) : status;
}
