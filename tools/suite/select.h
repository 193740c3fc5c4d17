/* Choosing rows by name, glob and shard. */
#ifndef TOOL_SUITE_SELECT_H
#define TOOL_SUITE_SELECT_H

#include "suite/manifest.h"

/* A zeroed filter takes every row. */
typedef struct tool_filter {
    tool_words include, exclude; /* a row's exact name, else a glob whose * also matches / */
    unsigned shard, nshards;     /* from 1; nshards is 0 for no sharding */
} tool_filter;

/* Rows in manifest order. You may also fill one yourself, to hand to the scheduler. */
typedef struct tool_selection {
    const tool_row **rows;
    size_t nrows;
} tool_selection;

/* Whether a name or glob is ROW/NAME for a frames or checks row, whatever NAME is. */
bool tool_names_result_of(const char *word, const tool_row *row);

/* Whether a name or glob asks for this result of the row. A row that did not get as far as its
 * frames or checks has one result of its own name, which stands for any of them. */
bool tool_covers_result(const char *word, const tool_row *row, const char *name);

/* Fails when any of `include` matches no row, or when no row is left. */
golden_status tool_select(const tool_manifest *manifest, const tool_filter *filter,
                          tool_selection *selection, golden_error *error);
void tool_selection_free(tool_selection *selection);

/* Checks rows that share a folder of goldens answer for it together. Says whether all that share
 * this row's are marked in `rows`, which is by index; true for any other kind. */
bool tool_has_all_sharers(const tool_row *row, const bool *rows);

/* Reads "I/N" into the filter. */
golden_status tool_parse_shard(const char *text, tool_filter *filter, golden_error *error);

#endif
