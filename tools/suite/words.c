/* Splitting lines, and filling placeholders. */
#include "suite/words.h"
#include "base/base.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

/* ---- Splitting ---- */

typedef struct tool_splitter {
    const char *at, *end;
    char *to;
} tool_splitter;

static bool tool_splitter_sees(const tool_splitter *splitter, const char *text) {
    const size_t length = strlen(text);
    return (size_t)(splitter->end - splitter->at) >= length &&
           memcmp(splitter->at, text, length) == 0;
}

/* A no-break space is what a blank becomes on the way through a web page. */
static size_t tool_blank_length(const char *at, const char *end) {
    if (at < end && (*at == ' ' || *at == '\t'))
        return 1;
    return end - at >= 2 && at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

static bool tool_ends_word(const char *at, const char *end) {
    return at == end || tool_blank_length(at, end) > 0;
}

static golden_status tool_split_quoted(tool_splitter *splitter, golden_error *error) {
    const char quote = *splitter->at++;
    for (; splitter->at < splitter->end && *splitter->at != quote; splitter->at++) {
        if (tool_splitter_sees(splitter, "@@") ||
            (quote == '"' &&
             (tool_splitter_sees(splitter, "\\\"") || tool_splitter_sees(splitter, "\\\\"))))
            splitter->at++;
        *splitter->to++ = *splitter->at;
    }
    if (splitter->at == splitter->end)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "a %c is never closed", quote);
    splitter->at++;
    return GOLDEN_OK;
}

static golden_status tool_split_word(tool_splitter *splitter, tool_word *word,
                                     golden_error *error) {
    *word = (tool_word){splitter->to, *splitter->at == '@' && !tool_splitter_sees(splitter, "@@")};
    if (tool_splitter_sees(splitter, "\xe2\x80\x9c") ||
        tool_splitter_sees(splitter, "\xe2\x80\x98"))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a word starts with a curly quote; use \" or ', or put it inside them");
    if (*splitter->at == '\\' && splitter->at + 1 == splitter->end)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a \\ does not continue a line; write it all on one");
    while (!tool_ends_word(splitter->at, splitter->end)) {
        if (tool_splitter_sees(splitter, "@@"))
            splitter->at++;
        if (*splitter->at != '"' && *splitter->at != '\'')
            *splitter->to++ = *splitter->at++;
        else if (tool_split_quoted(splitter, error) != GOLDEN_OK)
            return GOLDEN_E_SYNTAX;
    }
    *splitter->to++ = '\0';
    return GOLDEN_OK;
}

golden_status tool_split(tool_arena *arena, const char *text, size_t nbytes, tool_word **words,
                         size_t *nwords, golden_error *error) {
    tool_splitter splitter = {text, text + nbytes, tool_arena_allocate(arena, nbytes + 1, 1)};
    size_t most = 1;
    for (const char *at = text; at < splitter.end; at++)
        most += tool_blank_length(at, splitter.end) > 0 && !tool_ends_word(at + 1, splitter.end);
    *words = tool_arena_allocate(arena, most, sizeof **words);
    *nwords = 0;
    if (!splitter.to || !*words)
        return GOLDEN_FAIL_MEMORY(error);
    while (splitter.at < splitter.end) {
        const size_t blank = tool_blank_length(splitter.at, splitter.end);
        if (blank > 0)
            splitter.at += blank;
        else if (*splitter.at == '#' && tool_ends_word(splitter.at + 1, splitter.end))
            break;
        else if (tool_split_word(&splitter, &(*words)[(*nwords)++], error) != GOLDEN_OK)
            return GOLDEN_E_SYNTAX;
    }
    return GOLDEN_OK;
}

/* ---- Placeholders ---- */

static tool_piece tool_placeholder_at(const char *text) {
    static const char *const names[] = {
        [TOOL_PLACEHOLDER_NAME] = "{name}",       [TOOL_PLACEHOLDER_ARGS] = "{args}",
        [TOOL_PLACEHOLDER_OUT] = "{out}",         [TOOL_PLACEHOLDER_TMP] = "{tmp}",
        [TOOL_PLACEHOLDER_FIXTURE] = "{fixture}", [TOOL_PLACEHOLDER_ROLES] = "{roles}",
        [TOOL_PLACEHOLDER_SHARED] = "{shared}"};
    if (text[0] != '{')
        return (tool_piece){TOOL_PLACEHOLDER_NONE, text, 1};
    if (text[1] >= '1' && text[1] <= '9' && text[2] == '}')
        return (tool_piece){(tool_placeholder)(TOOL_PLACEHOLDER_FIRST + text[1] - '1'), text, 3};
    for (tool_placeholder placeholder = TOOL_PLACEHOLDER_NAME; placeholder < TOOL_PLACEHOLDER_FIRST;
         placeholder++)
        if (strncmp(text, names[placeholder], strlen(names[placeholder])) == 0)
            return (tool_piece){placeholder, text, strlen(names[placeholder])};
    return (tool_piece){TOOL_PLACEHOLDER_NONE, text, 1};
}

tool_piece tool_next_piece(const char **word) {
    const tool_piece inner = tool_placeholder_at(*word + 1);
    if (**word == '{' && inner.placeholder != TOOL_PLACEHOLDER_NONE &&
        inner.text[inner.nbytes] == '}') {
        *word += inner.nbytes + 2;
        return (tool_piece){TOOL_PLACEHOLDER_NONE, inner.text, inner.nbytes};
    }
    const tool_piece piece = tool_placeholder_at(*word);
    *word += piece.nbytes;
    return piece;
}

unsigned tool_placeholders_in(const char *word) {
    unsigned placeholders = 0;
    while ((word = strchr(word, '{')))
        placeholders |= TOOL_PLACEHOLDER_BIT(tool_next_piece(&word).placeholder);
    return placeholders & ~TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_NONE);
}

unsigned tool_placeholders_in_words(tool_words words) {
    unsigned placeholders = 0;
    for (size_t i = 0; i < words.count; i++)
        placeholders |= tool_placeholders_in(words.items[i]);
    return placeholders;
}

unsigned tool_placeholders_reached(const tool_row *row, tool_words words) {
    const unsigned of_arguments =
        TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ARGS) | ~0U << TOOL_PLACEHOLDER_FIRST;
    unsigned placeholders = tool_placeholders_in_words(words);
    const unsigned direct = placeholders;
    for (size_t i = 0; i < row->arguments.count; i++)
        if (direct & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ARGS) ||
            (i < 9 && direct & TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_FIRST + i)))
            placeholders |= tool_placeholders_in(row->arguments.items[i]) & ~of_arguments;
    return placeholders;
}

unsigned tool_placeholders_in_command(const tool_row *row) {
    return tool_placeholders_reached(row, row->command);
}

bool tool_is_placeholder_name(const char *name, size_t length) {
    char text[16];
    snprintf(text, sizeof text, "{%.*s}", (int)GOLDEN_MIN(length, sizeof text - 3), name);
    return tool_placeholder_at(text).placeholder != TOOL_PLACEHOLDER_NONE;
}

static void tool_fill_piece(golden_buffer *out, tool_piece piece, const tool_filling *filling) {
    const char *const values[TOOL_PLACEHOLDER_COUNT] = {
        [TOOL_PLACEHOLDER_NAME] = filling->row ? filling->row->own_name : NULL,
        [TOOL_PLACEHOLDER_OUT] = filling->out,
        [TOOL_PLACEHOLDER_TMP] = filling->tmp,
        [TOOL_PLACEHOLDER_FIXTURE] = filling->fixture,
        [TOOL_PLACEHOLDER_ROLES] = filling->roles,
        [TOOL_PLACEHOLDER_SHARED] = filling->shared};
    /* Where there is no shared folder, {shared} is no placeholder, and doubled braces stay. */
    if (!filling->shared && piece.placeholder == TOOL_PLACEHOLDER_NONE && piece.nbytes > 1 &&
        tool_placeholder_at(piece.text).placeholder == TOOL_PLACEHOLDER_SHARED)
        golden_buffer_puts(out, "{{shared}}");
    else if (values[piece.placeholder])
        golden_buffer_puts(out, values[piece.placeholder]);
    else
        golden_buffer_append(out, piece.text, piece.nbytes);
}

/* Within an argument, {args} and {1} are text. */
static void tool_fill_argument(golden_buffer *out, size_t index, const tool_filling *filling) {
    for (const char *word = filling->row->arguments.items[index]; *word;)
        tool_fill_piece(out, tool_next_piece(&word), filling);
}

/* No system starts a command this long, and {args} many times over could make one far longer. */
static bool tool_fill_overflows(golden_buffer *out) {
    out->failed = out->failed || out->nbytes > TOOL_MANIFEST_NBYTES_MAX;
    return out->failed;
}

void tool_fill_word(golden_buffer *out, const char *word, const tool_filling *filling) {
    const size_t narguments = filling->row ? filling->row->arguments.count : 0;
    while (*word && !tool_fill_overflows(out)) {
        const size_t nplain = strcspn(word, "{");
        golden_buffer_append(out, word, nplain);
        word += nplain;
        if (!*word)
            break;
        const tool_piece piece = tool_next_piece(&word);
        if (piece.placeholder == TOOL_PLACEHOLDER_ARGS) {
            for (size_t i = 0; i < narguments; i++) {
                golden_buffer_puts(out, i > 0 ? " " : "");
                tool_fill_argument(out, i, filling);
            }
        } else if (piece.placeholder >= TOOL_PLACEHOLDER_FIRST &&
                   piece.placeholder - TOOL_PLACEHOLDER_FIRST < narguments) {
            tool_fill_argument(out, piece.placeholder - TOOL_PLACEHOLDER_FIRST, filling);
        } else {
            tool_fill_piece(out, piece, filling);
        }
    }
}

size_t tool_fill_words(golden_buffer *out, tool_words words, const tool_filling *filling) {
    const tool_row *row = filling->row;
    size_t count = 0;
    for (size_t i = 0; i < words.count && !tool_fill_overflows(out); i++) {
        const bool spread = row && strcmp(words.items[i], "{args}") == 0;
        for (size_t j = 0; j < (spread ? row->arguments.count : 1); j++, count++) {
            if (spread)
                tool_fill_argument(out, j, filling);
            else
                tool_fill_word(out, words.items[i], filling);
            golden_buffer_putc(out, '\0');
        }
    }
    return count;
}

size_t tool_fill_command(golden_buffer *out, const tool_filling *filling) {
    return tool_fill_words(out, filling->row->command, filling);
}

/* ---- Paths ---- */

static void tool_put_parts(golden_buffer *out, size_t start, const char *path) {
    const size_t nroot = golden_root_length(path);
    for (size_t i = 0; i < nroot; i++)
        golden_buffer_append(out, golden_is_separator(path[i]) ? "/" : path + i, 1);
    for (path += nroot; *path; path += *path != '\0') {
        size_t length = 0;
        while (path[length] && !golden_is_separator(path[length]))
            length++;
        if (length > 1 || (length == 1 && *path != '.')) {
            if (out->nbytes > start && out->data[out->nbytes - 1] != '/')
                golden_buffer_putc(out, '/');
            golden_buffer_append(out, path, length);
        }
        path += length;
    }
}

void tool_put_path(golden_buffer *out, const char *folder, const char *path) {
    const size_t start = out->nbytes;
    if (!golden_is_absolute(path))
        tool_put_parts(out, start, folder);
    tool_put_parts(out, start, path);
    if (out->nbytes == start)
        golden_buffer_putc(out, '.');
}
