/* The words of a manifest: splitting a line into them, and filling their placeholders. */
#ifndef TOOL_SUITE_WORDS_H
#define TOOL_SUITE_WORDS_H

#include "suite/manifest.h"

typedef struct tool_word {
    char *text;  /* without its quotes, and with each @@ made @ */
    bool is_key; /* it began with one @, outside quotes */
} tool_word;

/* Splits on blanks, with quotes, up to a # that stands alone. All is allocated in the arena. */
golden_status tool_split(tool_arena *arena, const char *text, size_t nbytes, tool_word **words,
                         size_t *nwords, golden_error *error);

typedef enum tool_placeholder {
    TOOL_PLACEHOLDER_NONE,
    TOOL_PLACEHOLDER_NAME,
    TOOL_PLACEHOLDER_ARGS,
    TOOL_PLACEHOLDER_OUT,
    TOOL_PLACEHOLDER_TMP,
    TOOL_PLACEHOLDER_FIXTURE,
    TOOL_PLACEHOLDER_ROLES,
    TOOL_PLACEHOLDER_SHARED,
    TOOL_PLACEHOLDER_FIRST, /* {1}; the rest follow, to {9} */
    TOOL_PLACEHOLDER_COUNT = TOOL_PLACEHOLDER_FIRST + 9
} tool_placeholder;

/* The next piece of a word: a placeholder, or one character of text. Doubled braces round a
 * placeholder make it text, and any other braces are text already. */
typedef struct tool_piece {
    tool_placeholder placeholder;
    const char *text;
    size_t nbytes;
} tool_piece;

/* Moves *word past the piece. The word must not be at its end. */
tool_piece tool_next_piece(const char **word);

/* Sets of placeholders, with a bit for each. */
#define TOOL_PLACEHOLDER_BIT(placeholder) (1U << (placeholder))
#define TOOL_PLACEHOLDERS_OF_PATHS                                                                 \
    (TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_NAME) | ~0U << TOOL_PLACEHOLDER_FIRST)
#define TOOL_PLACEHOLDERS_OF_HOOKS                                                                 \
    (TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_SHARED) | TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_TMP))

unsigned tool_placeholders_in(const char *word);
unsigned tool_placeholders_in_words(tool_words words);
/* Those of the words, and of the row's arguments that they take in. */
unsigned tool_placeholders_reached(const tool_row *row, tool_words words);
unsigned tool_placeholders_in_command(const tool_row *row);

/* Whether the name, in braces, would be a placeholder. */
bool tool_is_placeholder_name(const char *name, size_t length);

/* What a row's placeholders stand for. Those with a null value are left as they are. */
typedef struct tool_filling {
    const tool_row *row; /* null for a hook */
    const char *out, *tmp, *fixture, *roles, *shared;
} tool_filling;

/* Appends a word with its placeholders filled, and those in the arguments that it takes in. What
 * is filled in is not read again. */
void tool_fill_word(golden_buffer *out, const char *word, const tool_filling *filling);

/* Appends the words, each with a NUL after it, and returns their number. A word that is just {args}
 * becomes as many words as there are arguments. */
size_t tool_fill_words(golden_buffer *out, tool_words words, const tool_filling *filling);
/* The same for the row's command. */
size_t tool_fill_command(golden_buffer *out, const tool_filling *filling);

/* Appends a path of the manifest as seen from the current folder, with no "." or empty part. */
void tool_put_path(golden_buffer *out, const char *folder, const char *path);

#endif
