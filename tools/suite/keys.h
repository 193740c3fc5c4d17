/* The keys of a manifest, and the settings that they build up for a row. */
#ifndef TOOL_SUITE_KEYS_H
#define TOOL_SUITE_KEYS_H

#include "suite/manifest.h"
#include "check/check.h"

typedef enum tool_key_id {
    TOOL_KEY_COMMAND,
    TOOL_KEY_GOLDEN,
    TOOL_KEY_GOLDENS,
    TOOL_KEY_KIND,
    TOOL_KEY_STDOUT,
    TOOL_KEY_FORMAT,
    TOOL_KEY_IGNORE,
    TOOL_KEY_FIELD,
    TOOL_KEY_VERIFY,
    TOOL_KEY_SAME_AS,
    TOOL_KEY_DIFFERS_FROM,
    TOOL_KEY_MATRIX,
    TOOL_KEY_ENV,
    TOOL_KEY_TIMEOUT,
    TOOL_KEY_SERIAL,
    TOOL_KEY_NEEDS,
    TOOL_KEY_MAY_SKIP,
    TOOL_KEY_XFAIL,
    TOOL_KEY_RETRIES,
    TOOL_KEY_SETUP,
    TOOL_KEY_TEARDOWN,
    TOOL_KEY_SERVICE,
    TOOL_KEY_READY,
    TOOL_KEY_FIXTURE,
    TOOL_KEY_PRIVATE,
    TOOL_KEY_DERIVE,
    TOOL_KEY_WITNESS,
    /* These three act at once, and on the suite: whoever applies one takes its words away. */
    TOOL_KEY_REQUIRE,
    TOOL_KEY_SPARE,
    TOOL_KEY_INCLUDE,
    TOOL_KEY_OPTIONS, /* the first of golden_option_table; the rest follow */
    TOOL_KEY_MASK_IMAGE = TOOL_KEY_OPTIONS + GOLDEN_OPTION_MASK_IMAGE,
    TOOL_KEY_COUNT = TOOL_KEY_OPTIONS + GOLDEN_OPTION_COUNT
} tool_key_id;

/* One place where a key was written. It is kept so that one that no row used can be reported. */
typedef struct tool_origin {
    tool_key_id key;
    unsigned line;        /* 0 for a flag */
    unsigned replaced_on; /* the line of the first key that took its place, or 0 */
    bool used;
    struct tool_origin *added_to; /* the earlier lines of a list */
} tool_origin;

/* What a key is set to, as written. A switch that is off has no words, and nor has "none". */
typedef struct tool_setting {
    tool_words words;
    tool_origin *origin; /* null if the key was never given */
} tool_setting;

/* A list that shares its start with the defaults that it was added to. */
typedef struct tool_list {
    const void *items;
    size_t count;
} tool_list;

/* Copied by value: nothing that it points to ever changes, but the origins. */
typedef struct tool_settings {
    tool_setting of[TOOL_KEY_COUNT];
    /* The values of the keys that are more than words. */
    tool_row_kind kind;
    const char *ending; /* of a picture's {out} */
    golden_options options;
    tool_list masks, ignores, fields; /* of golden_rect, golden_span and golden_span */
    uint32_t timeout_ms;
    unsigned retries;
    unsigned last_row_line; /* a list that began above it starts afresh on its next line */
} tool_settings;

tool_settings tool_settings_defaults(void);

/* The first word of a key, or null if it has none. */
const char *tool_setting_word(const tool_settings *settings, tool_key_id key);
/* The line that a key was last given on. It must have been given. */
unsigned tool_setting_line(const tool_settings *settings, tool_key_id key);

typedef struct tool_key_use {
    tool_origin *origin;
    const char *value; /* of "@key=value"; null when it has `words` instead, or no value */
    tool_words words;  /* of "@key word..." */
    bool on_row;
} tool_key_use;

golden_status tool_settings_apply(tool_settings *settings, const tool_key_use *use,
                                  tool_arena *arena, golden_error *error);

/* Refuses a name that is no key, with a guess at what was meant. */
golden_status tool_key_find(const char *name, size_t length, tool_key_id *key, golden_error *error);
const char *tool_key_name(tool_key_id key);
bool tool_key_suits(tool_key_id key, tool_row_kind kind);
bool tool_key_is_switch(tool_key_id key);
/* Whether its words are kept as words, in which a matrix can later fill its names. */
bool tool_key_keeps_words(tool_key_id key);

#endif
