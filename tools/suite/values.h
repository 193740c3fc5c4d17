/* Reading and checking the values of keys. keys.c says which key takes which. */
#ifndef TOOL_SUITE_VALUES_H
#define TOOL_SUITE_VALUES_H

#include "suite/keys.h"

/* One use of a key, with its value in words. */
typedef struct tool_assignment {
    tool_settings *settings;
    tool_key_id key;
    tool_words words; /* none for "none" */
    bool on_row;
    bool adds; /* to the list that the key holds, and does not replace it */
    tool_arena *arena;
} tool_assignment;

/* `error` is never null. */
typedef golden_status tool_value_fn(const tool_assignment *use, golden_error *error);

/* These check words, which the setting then keeps. */
tool_value_fn tool_check_paths, tool_check_needs, tool_check_hook, tool_check_fixture_words,
    tool_check_env, tool_check_matrix, tool_check_include;

/* These fill a field of the settings. */
tool_value_fn tool_set_kind, tool_set_format, tool_set_timeout, tool_set_retries, tool_set_option,
    tool_set_masks, tool_set_ignores, tool_set_fields;

/* Makes room for an item for each word, after a copy of those that the use adds to. Returns
 * the room, or null with the error filled. */
void *tool_list_extend(tool_list *list, const tool_assignment *use, size_t item_nbytes,
                       golden_error *error);

/* The length of NAME in "NAME=VALUE", or 0 if the word is not of that form. */
size_t tool_assigned_length(const char *word);

#endif
