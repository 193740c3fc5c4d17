/* The state of a manifest that is being read, and the lines that change it. */
#ifndef TOOL_SUITE_ROWS_H
#define TOOL_SUITE_ROWS_H

#include "suite/keys.h"
#include "suite/words.h"

typedef struct tool_parser {
    tool_manifest *manifest;
    tool_settings defaults;
    bool idle; /* as in tool_manifest_defaults */
    unsigned line;
    unsigned pin_line;
    uint64_t pin;
    unsigned rowless_kind_line;           /* of an @kind that has had no row yet */
    golden_buffer rows, claims, fixtures; /* of tool_row, tool_claim and tool_fixture * */
    golden_buffer per_row_requirements;   /* of const char *: those with a placeholder */
    golden_buffer filled, path;           /* for reuse */
} tool_parser;

/* A line that starts with a name, and one that starts with a key. There is at least one word. */
golden_status tool_read_row(tool_parser *parser, const tool_word *words, size_t nwords,
                            golden_error *error);
golden_status tool_read_default(tool_parser *parser, const tool_word *words, size_t nwords,
                                golden_error *error);

golden_status tool_apply_default(tool_parser *parser, const tool_key_use *use, golden_error *error);

/* Ends what an @kind began. If its last row was deleted, it still watches for that row's golden. */
golden_status tool_close_section(tool_parser *parser, golden_error *error);

#endif
