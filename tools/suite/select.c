/* Choosing rows. */
#include "suite/select.h"
#include "base/base.h"
#include "common/output.h"
#include "os/disk.h"

#include <stdio.h>
#include <string.h>

static bool tool_word_matches(const char *word, const char *name) {
    return strcmp(word, name) == 0 || tool_glob_matches(word, name);
}

bool tool_names_result_of(const char *word, const tool_row *row) {
    char start[GOLDEN_PATH_MAX];
    for (const char *slash = word; tool_row_has_many(row) && (slash = strchr(slash, '/'));
         slash++) {
        snprintf(start, sizeof start, "%.*s", (int)(slash - word), word);
        if (tool_word_matches(start, row->name))
            return true;
    }
    return false;
}

bool tool_covers_result(const char *word, const tool_row *row, const char *name) {
    return tool_word_matches(word, row->name) || tool_word_matches(word, name) ||
           (strcmp(name, row->name) == 0 && tool_names_result_of(word, row));
}

/* A row's exact name is never read as a glob. A result cannot run without its row, and cannot be
 * left out of it. Returns whether any row matched. */
static bool tool_mark_rows(const tool_manifest *manifest, const char *word, bool *chosen,
                           bool value) {
    const tool_row *named = tool_manifest_row(manifest, word);
    bool matched = named != NULL;
    if (named)
        chosen[named->index] = value;
    for (size_t i = 0; i < manifest->nrows && !named; i++) {
        const tool_row *row = &manifest->rows[i];
        if (tool_glob_matches(word, row->name) || (value && tool_names_result_of(word, row))) {
            chosen[i] = value;
            matched = true;
        }
    }
    return matched;
}

static golden_status tool_refuse_unmatched(const tool_manifest *manifest, const char *word,
                                           golden_error *error) {
    const char *guess = tool_manifest_guess(manifest, word);
    if (guess)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "%s: no row matches '%s'; did you mean '%s'?",
                           manifest->path, word, guess);
    return GOLDEN_FAIL(error, GOLDEN_E_NAME, "%s: no row matches '%s'; see golden-run --list",
                       manifest->path, word);
}

/* Rows are dealt out in turn, since neighbours tend to take about as long as each other. */
static golden_status tool_deal_rows(const tool_manifest *manifest, const tool_filter *filter,
                                    const bool *chosen, tool_selection *selection,
                                    golden_error *error) {
    size_t nchosen = 0;
    for (size_t i = 0; i < manifest->nrows; i++) {
        if (chosen[i] && (filter->nshards == 0 || nchosen % filter->nshards + 1 == filter->shard))
            selection->rows[selection->nrows++] = &manifest->rows[i];
        nchosen += chosen[i];
    }
    if (nchosen == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "%s: nothing is selected: %s", manifest->path,
                           manifest->nrows ? "--exclude leaves no row" : "it has no rows");
    if (selection->nrows == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                           "%s: nothing is selected: shard %u/%u is empty; use at most %zu",
                           manifest->path, filter->shard, filter->nshards, nchosen);
    return GOLDEN_OK;
}

golden_status tool_select(const tool_manifest *manifest, const tool_filter *filter,
                          tool_selection *selection, golden_error *error) {
    bool *chosen = golden_allocate(NULL, manifest->nrows + 1, sizeof *chosen);
    *selection =
        (tool_selection){golden_allocate(NULL, manifest->nrows + 1, sizeof(tool_row *)), 0};
    golden_status status = chosen && selection->rows ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < manifest->nrows && status == GOLDEN_OK; i++)
        chosen[i] = filter->include.count == 0;
    for (size_t i = 0; i < filter->include.count && status == GOLDEN_OK; i++)
        if (!tool_mark_rows(manifest, filter->include.items[i], chosen, true))
            status = tool_refuse_unmatched(manifest, filter->include.items[i], error);
    for (size_t i = 0; i < filter->exclude.count && status == GOLDEN_OK; i++)
        if (!tool_mark_rows(manifest, filter->exclude.items[i], chosen, false))
            tool_warning("--exclude '%s' does nothing: it matches no row",
                         filter->exclude.items[i]);
    if (status == GOLDEN_OK)
        status = tool_deal_rows(manifest, filter, chosen, selection, error);
    if (status != GOLDEN_OK)
        tool_selection_free(selection);
    golden_release(NULL, chosen);
    return status;
}

bool tool_has_all_sharers(const tool_row *row, const bool *rows) {
    const tool_row *other = row;
    while (row->kind == TOOL_ROW_CHECKS && (other = other->next_sharer) != row)
        if (!rows[other->index])
            return false;
    return true;
}

void tool_selection_free(tool_selection *selection) {
    golden_release(NULL, selection->rows);
    *selection = (tool_selection){NULL, 0};
}

golden_status tool_parse_shard(const char *text, tool_filter *filter, golden_error *error) {
    const char *at = text;
    uint64_t shard = 0, nshards = 0;
    if (!golden_scan_count(&at, TOOL_MANIFEST_ROWS_MAX, &shard) || *at != '/' ||
        !golden_parse_count(at + 1, TOOL_MANIFEST_ROWS_MAX, &nshards) || shard < 1 ||
        shard > nshards)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not I/N with I from 1 to N", text);
    filter->shard = (unsigned)shard;
    filter->nshards = (unsigned)nshards;
    return GOLDEN_OK;
}
