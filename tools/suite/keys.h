/* The keys of a manifest, and the settings that they build up for a row. */
#ifndef TOOL_SUITE_KEYS_H
#define TOOL_SUITE_KEYS_H

#include "suite/manifest.h"

/* A list that shares its start with the defaults that it was added to. */
typedef struct tool_list {
    const void *items;
    size_t count;
} tool_list;

/* A file name or pattern as written, and where. The text is null when there is none. */
typedef struct tool_written {
    const char *text;
    unsigned line;
} tool_written;

/* Copied by value: nothing that it points to ever changes. */
typedef struct tool_settings {
    tool_row_kind kind;
    tool_words command;
    tool_written golden, witness, mask_image;
    golden_limits limits;
    bool ignore_invisible, private_fixture, serial;
    tool_list masks, ignores, fields; /* of golden_rect, golden_span and golden_span */
    tool_written fixture;
    const char *fixture_sha256;
    uint32_t timeout_ms;
    /* What a key leaves for the caller to take: these belong to the suite, and not to a row. */
    tool_words required, spare;
    /* The lists that a row has used since their last line: the next line starts them afresh. */
    unsigned stale_lists;
} tool_settings;

tool_settings tool_settings_defaults(void);

typedef struct tool_key_use {
    const char *key;
    const char *value; /* of "@key=value"; null when it has `words` instead, or no value */
    tool_words words;  /* of "@key word..." */
    bool on_row;
    unsigned line;
} tool_key_use;

golden_status tool_settings_apply(tool_settings *settings, const tool_key_use *use,
                                  tool_arena *arena, golden_error *error);

/* Refuses a key on a row of a kind that would ignore it. */
golden_status tool_key_check_kind(const char *key, tool_row_kind kind, golden_error *error);

#endif
