/* What a manifest says that does nothing. Each is a warning, since the suite runs all the same. */
#include "suite/parser.h"
#include "check/check.h"
#include "os/leftover.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

#define TOOL_WARNINGS_MAX 50

void tool_warn_at(tool_reader *reader, unsigned line, const char *format, ...) {
    const char *const *kept = (const void *)reader->warnings.data;
    const size_t count = reader->warnings.nbytes / sizeof *kept;
    golden_buffer *text = &reader->filled;
    va_list arguments;
    golden_buffer_resize(text, 0);
    if (line > 0)
        golden_buffer_printf(text, "%s:%u: ", reader->part->path, line);
    va_start(arguments, format);
    golden_buffer_vprintf(text, format, arguments);
    va_end(arguments);
    /* The rows of a matrix would each say the same. */
    for (size_t i = 0; i < count; i++)
        if (strcmp(kept[i], golden_buffer_text(text)) == 0)
            return;
    if (count == TOOL_WARNINGS_MAX) {
        reader->nunshown++;
        return;
    }
    const char *copy = tool_arena_string(reader->arena, golden_buffer_text(text));
    if (copy && !text->failed)
        golden_buffer_append(&reader->warnings, (const void *)&copy, sizeof copy);
    else
        reader->warnings.failed = true;
}

/* ---- Keys ---- */

static bool tool_row_uses(const tool_draft *draft, tool_key_id key) {
    const tool_row *row = &draft->row;
    const tool_settings *settings = &draft->settings;
    const bool off = !tool_setting_word(settings, key);
    const bool compared = row->golden || row->goldens ||
                          tool_setting_word(settings, TOOL_KEY_SAME_AS) ||
                          tool_setting_word(settings, TOOL_KEY_DIFFERS_FROM);
    if (!tool_key_suits(key, row->kind))
        return false;
    /* For a picture, @exact is in the three limits for as long as it holds. */
    if (key == TOOL_KEY_OPTIONS + GOLDEN_OPTION_EXACT)
        return row->kind == TOOL_ROW_BYTES;
    if (key >= TOOL_KEY_OPTIONS || key == TOOL_KEY_IGNORE || key == TOOL_KEY_FIELD)
        return compared;
    if (key == TOOL_KEY_PRIVATE || key == TOOL_KEY_DERIVE)
        return off || row->fixture;
    return key != TOOL_KEY_READY || off || row->service;
}

static const char *tool_reason_unused(const tool_parser *parser, const tool_origin *origin) {
    if (origin->line > parser->defaults.last_row_line)
        return "no row comes after it, and a key holds only for the rows below it";
    if (origin->key == TOOL_KEY_PRIVATE || origin->key == TOOL_KEY_DERIVE)
        return "no row that it covers has a @fixture";
    if (origin->key == TOOL_KEY_READY)
        return "no row that it covers has a @service";
    if (origin->key == TOOL_KEY_SAME_AS || origin->key == TOOL_KEY_DIFFERS_FROM)
        return "it covers no image or bytes row but the one that it names";
    return "it covers no row of a kind that takes it";
}

golden_status tool_warn_of_origin(tool_parser *parser, const tool_origin *origin,
                                  golden_error *error) {
    const tool_key_id key = origin->key;
    const char *name = tool_key_name(key);
    if (origin->used || key == TOOL_KEY_SPARE || key == TOOL_KEY_INCLUDE)
        return GOLDEN_OK;
    /* Requirements pile up: none replaces another. */
    if (key == TOOL_KEY_REQUIRE && origin->line <= parser->defaults.last_row_line)
        return GOLDEN_OK;
    const bool covers = origin->line <= parser->defaults.last_row_line && !origin->replaced_on;
    if (covers && (key == TOOL_KEY_READY || key == TOOL_KEY_DERIVE)) {
        parser->reader->line = origin->line;
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s: %s", name,
                           tool_reason_unused(parser, origin));
    }
    if (origin->replaced_on == origin->line)
        tool_warn_at(parser->reader, origin->line,
                     "@%s does nothing: a later key of the row overrides it", name);
    else if (origin->replaced_on && key != TOOL_KEY_REQUIRE)
        tool_warn_at(parser->reader, origin->line,
                     "@%s does nothing: line %u overrides it, and no row uses it", name,
                     origin->replaced_on);
    else
        tool_warn_at(parser->reader, origin->line, "@%s does nothing: %s", name,
                     tool_reason_unused(parser, origin));
    return GOLDEN_OK;
}

void tool_warn_of_flags(tool_reader *reader) {
    for (tool_key_id key = TOOL_KEY_COMMAND; key < TOOL_KEY_COUNT; key++) {
        const tool_origin *origin = reader->start.of[key].origin;
        if (origin && !origin->used)
            tool_warn_at(reader, 0, "--%s does nothing: %s%s", tool_key_name(key),
                         origin->replaced_on ? "the manifest overrides it with @"
                                             : "no row takes a ",
                         tool_key_name(key));
    }
}

/* ---- Rows ---- */

static void tool_warn_of_arguments(const tool_draft *draft) {
    const tool_row *row = &draft->row;
    if (row->command.count == 0 ||
        draft->placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ARGS))
        return;
    for (size_t i = 0; i < row->arguments.count; i++) {
        if (i < 9 && draft->placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_FIRST + i))
            continue;
        const char *word = row->arguments.items[i];
        tool_key_id key;
        const bool flag = strncmp(word, "--", 2) == 0 &&
                          tool_key_find(word + 2, strcspn(word + 2, "="), &key, NULL) == GOLDEN_OK;
        tool_warn_at(draft->parser->reader, row->line,
                     "the argument '%s' does nothing: the command has no {args}%s%s", word,
                     flag ? "; the key is written @" : "", flag ? word + 2 : "");
        return;
    }
}

/* In "a @serial off", the "off" is an argument, and the switch is on. */
static void tool_warn_of_switches(tool_reader *reader, const tool_word *words, size_t nwords) {
    for (size_t i = 1; i + 1 < nwords; i++) {
        const char *name = words[i].text + 1;
        tool_key_id key;
        if (words[i].is_key && strcmp(words[i + 1].text, "off") == 0 &&
            tool_key_find(name, strlen(name), &key, NULL) == GOLDEN_OK && tool_key_is_switch(key))
            tool_warn_at(reader, reader->line, "@%s is on, and 'off' is an argument; write @%s=off",
                         name, name);
    }
}

/* A command gets what @env says, but for the variables through which it is watched. */
static void tool_warn_of_env(tool_reader *reader, const tool_row *row) {
    static const char *const kept[] = {TOOL_MARK_VARIABLE, GOLDEN_DEPOSIT_VARIABLE, "GOLDEN_DIR",
                                       "GOLDEN_UPDATE"};
    const size_t nkept = row->kind == TOOL_ROW_CHECKS ? GOLDEN_COUNT(kept) : 1;
    for (size_t i = 0; i < row->env.count; i++) {
        const char *word = row->env.items[i];
        for (size_t j = 0; j < nkept; j++)
            if (strncmp(word, kept[j], strlen(kept[j])) == 0 && word[strlen(kept[j])] == '=')
                tool_warn_at(reader, row->line, "@env %s does nothing: the row sets it itself",
                             kept[j]);
        if (row->kind != TOOL_ROW_CHECKS && (row->golden || row->goldens) &&
            strncmp(word, "GOLDEN_VARIANT=", strlen("GOLDEN_VARIANT=")) == 0)
            tool_warn_at(reader, row->line,
                         "@env GOLDEN_VARIANT does not choose the row's golden; use --variant");
    }
}

static void tool_warn_of_names_of(tool_reader *reader, const tool_draft *draft) {
    const tool_row *row = &draft->row;
    golden_warnings warnings = {0};
    golden_name_warn(row->name, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        tool_warn_at(reader, row->line, "%s", warnings.text[i]);
    /* A golden's file may have a name of its own, as from the row's arguments. */
    const char *file = row->golden ? golden_base_name(row->golden) : NULL;
    if (warnings.count > 0 || !file || golden_name_validate(file, NULL) != GOLDEN_OK)
        return;
    golden_name_warn(file, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        tool_warn_at(reader, row->line, "the golden %s: %s", row->golden, warnings.text[i]);
}

void tool_warn_of_row(tool_draft *draft, const tool_word *words, size_t nwords) {
    tool_reader *reader = draft->parser->reader;
    const tool_row *row = &draft->row;
    for (tool_key_id key = TOOL_KEY_COMMAND; key < TOOL_KEY_COUNT; key++) {
        tool_origin *origin = draft->settings.of[key].origin;
        if (origin && tool_row_uses(draft, key))
            for (; origin && !origin->used; origin = origin->added_to)
                origin->used = true;
    }
    tool_warn_of_names_of(reader, draft);
    const tool_origin *golden = draft->settings.of[TOOL_KEY_GOLDEN].origin;
    if (golden && !tool_setting_word(&draft->settings, TOOL_KEY_GOLDEN) &&
        row->kind != TOOL_ROW_CHECKS && (row->golden || row->goldens))
        tool_warn_at(
            reader, golden->line,
            "@golden=none leaves the golden out only with @verify; here it is the default one");
    tool_warn_of_arguments(draft);
    tool_warn_of_env(reader, row);
    tool_warn_of_switches(reader, words, nwords);
    if (draft->placeholders & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_SHARED) && !row->group)
        tool_warn_at(reader, row->line,
                     "{shared} is only text here: the row has no @setup, @teardown or @service");
    if (row->from_stdout &&
        tool_placeholders_in_command(row) & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_OUT))
        tool_warn_at(reader, row->line,
                     "the command names {out}, but @stdout makes the output what it prints");
    for (size_t i = 0; i < draft->matrix->naxes; i++) {
        const tool_axis *axis = &draft->matrix->axes[i];
        if (!axis->seen && row->command.count > 0 &&
            !(tool_placeholders_in_command(row) & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_NAME)))
            tool_warn_at(reader, row->line,
                         "{%.*s} of the @matrix reaches no word of the row but its name",
                         (int)axis->name_length, axis->name);
    }
}

/* ---- Names ---- */

static int tool_order_caseless(const void *a, const void *b) {
    const tool_row *first = *(const tool_row *const *)a, *second = *(const tool_row *const *)b;
    const int order = golden_name_compare_caseless(first->name, second->name);
    return order ? order : TOOL_ORDER(first->index, second->index);
}

static bool tool_is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

void tool_warn_of_names(tool_reader *reader) {
    const tool_row *all = (const void *)reader->rows.data;
    golden_buffer list = {0};
    for (size_t i = 0; i < reader->rows.nbytes / sizeof *all; i++)
        if (!tool_is_ascii(all[i].name))
            golden_buffer_append(&list, (const void *)&(const tool_row *){&all[i]},
                                 sizeof(tool_row *));
    const tool_row **rows = (const tool_row **)(void *)list.data;
    const size_t count = list.nbytes / sizeof(tool_row *);
    if (count > 0)
        qsort((void *)rows, count, sizeof(tool_row *), tool_order_caseless);
    for (size_t i = 1; i < count; i++) {
        reader->part = rows[i]->part;
        if (golden_name_compare_caseless(rows[i - 1]->name, rows[i]->name) == 0)
            tool_warn_at(
                reader, rows[i]->line,
                "the names '%s' and '%s' differ only in letter case, and macOS and Windows "
                "would keep both in one file",
                rows[i - 1]->name, rows[i]->name);
    }
    reader->warnings.failed = reader->warnings.failed || list.failed;
    golden_buffer_free(&list);
}
