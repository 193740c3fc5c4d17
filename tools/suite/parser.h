/* The state of a suite that is being read, and the steps that manifest.c takes it through. No
 * `error` here may be null. */
#ifndef TOOL_SUITE_PARSER_H
#define TOOL_SUITE_PARSER_H

#include "suite/keys.h"
#include "suite/words.h"

/* For qsort: below, at or above 0. */
#define TOOL_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A row's @same-as or @differs-from, until all rows are known. */
typedef struct tool_link {
    size_t row;
    tool_key_id key;
    const char *name;
    unsigned line;
} tool_link;

/* What all the manifests of a suite add to. */
typedef struct tool_reader {
    tool_manifest *manifest;
    tool_arena *arena;   /* the manifest's */
    tool_settings start; /* of each manifest, with what the flags gave */
    /* Of tool_row, tool_claim, tool_fixture *, tool_link, tool_part * and const char *. */
    golden_buffer rows, claims, fixtures, links, parts, warnings;
    golden_buffer members;      /* the rows that have a group, as hook_groups.c keeps them */
    golden_names identities;    /* of the parts, in their order */
    size_t nunshown;            /* warnings past the last that is kept */
    golden_buffer filled, path; /* for reuse */
    /* Where the work is, for messages. After a failure, that is where it stays. */
    const tool_part *part;
    unsigned line;
} tool_reader;

/* One manifest that is being read. */
typedef struct tool_parser {
    tool_reader *reader;
    const struct tool_parser *includer; /* may be null */
    const tool_part *part;
    tool_settings defaults;
    size_t nrows; /* its own, which the pin counts */
    bool includes;
    unsigned pin_line;
    uint64_t pin;
    unsigned rowless_kind_line;         /* of an @kind that has had no row yet */
    golden_buffer origins;              /* of tool_origin *: its lines of defaults */
    golden_buffer per_row_requirements; /* of const char *: those with a placeholder */
} tool_parser;

/* One combination of a matrix. With no matrix there is one, which has no axes. */
typedef struct tool_axis {
    const char *name, *values, *value; /* within "NAME=A,B"; `value` ends at a comma */
    size_t name_length;
    bool seen; /* a word that was filled held it */
} tool_axis;

typedef struct tool_matrix {
    tool_axis axes[TOOL_MANIFEST_LIST_MAX];
    size_t naxes;
} tool_matrix;

/* A row that is being made. */
typedef struct tool_draft {
    tool_parser *parser;
    tool_row row;
    tool_settings settings;
    tool_matrix *matrix;
    tool_fixture *fixture;        /* the row's */
    const char *golden, *witness; /* the patterns, with the matrix's names still in them */
    unsigned placeholders;        /* the placeholders that the row has been found to use */
} tool_draft;

/* ---- rows.c ---- */

/* A line that starts with a name. There is at least one word. */
golden_status tool_read_row(tool_parser *parser, const tool_word *words, size_t nwords,
                            golden_error *error);

/* ---- uses.c ---- */

/* The use of a word "@key" or "@key=value" on the current line. */
golden_status tool_begin_use(tool_reader *reader, const char *word, tool_key_use *use,
                             golden_error *error);
golden_status tool_apply_use(tool_reader *reader, tool_settings *settings, const tool_key_use *use,
                             golden_error *error);
/* Refuses a suite that has outgrown TOOL_MANIFEST_EXPANDED_MAX. */
golden_status tool_check_size(const tool_reader *reader, golden_error *error);

/* ---- matrix.c ---- */

/* Sets the first combination. More than `room` combinations is an error. */
golden_status tool_matrix_begin(tool_matrix *matrix, tool_words assignments, const char *row_name,
                                size_t room, golden_error *error);
/* False after the last. */
bool tool_matrix_next(tool_matrix *matrix);
/* Replaces each {NAME} by its value or, if that is not null, by `instead`. */
golden_status tool_matrix_fill(tool_draft *draft, const char **word, const char *instead,
                               golden_error *error);
golden_status tool_matrix_fill_words(tool_draft *draft, tool_words *words, golden_error *error);

/* ---- files.c: the files that a manifest names ---- */

/* Fills {name} and {1} to {9} in a word. With a `folder`, the word is a path that starts there. */
golden_status tool_fill_early(tool_draft *draft, const char *folder, const char **word,
                              golden_error *error);
/* Sets the row's goldens, witness, mask image and fixture, and claims their files. */
golden_status tool_draft_files(tool_draft *draft, golden_error *error);
/* Takes what @require and @spare left in the row's settings, or in the defaults. */
golden_status tool_take_row_files(tool_draft *draft, golden_error *error);
golden_status tool_take_default_files(tool_parser *parser, tool_key_id key, golden_error *error);
/* Ends what an @kind began. If its last row was deleted, it still watches for that row's golden. */
golden_status tool_close_section(tool_parser *parser, golden_error *error);

/* ---- hook_groups.c ---- */

/* Sets the row's group and service, and the command that derives its fixture. */
golden_status tool_draft_hooks(tool_draft *draft, golden_error *error);
/* Gives rows with the same commands one group and one service, and numbers them. */
void tool_join_groups(tool_reader *reader);

/* ---- whole.c ---- */

/* Hands what was read to the manifest, and checks what concerns more than one row. */
golden_status tool_finish_suite(tool_reader *reader, golden_error *error);

/* ---- warnings.c: what does nothing ---- */

/* Adds a warning about a line of the current part. */
void tool_warn_at(tool_reader *reader, unsigned line, const char *format, ...) GOLDEN_PRINTF(3, 4);
/* Marks the keys that the finished row uses, and warns of what else in it is dropped. */
void tool_warn_of_row(tool_draft *draft, const tool_word *words, size_t nwords);
/* Warns of a key that no row used. For a @ready or @derive that is an error. */
golden_status tool_warn_of_origin(tool_parser *parser, const tool_origin *origin,
                                  golden_error *error);
/* Once all is read: warns of a flag that no row used, and of names that differ only in the case of
 * letters outside ASCII. */
void tool_warn_of_flags(tool_reader *reader);
void tool_warn_of_names(tool_reader *reader);

#endif
