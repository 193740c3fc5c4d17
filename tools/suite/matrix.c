/* A matrix: its combinations, and filling its names into words. This comes before any other
 * placeholder is read, so a row of a matrix is what it would be if it had been written out. */
#include "suite/parser.h"
#include "suite/values.h"

#include <string.h>

/* Whether `text` starts with the axis's {NAME}. */
static bool tool_axis_is_at(const tool_axis *axis, const char *text) {
    return text[0] == '{' && strncmp(text + 1, axis->name, axis->name_length) == 0 &&
           text[axis->name_length + 1] == '}';
}

static bool tool_axis_is_in(const tool_axis *axis, const char *word) {
    for (; (word = strchr(word, '{')); word++)
        if (tool_axis_is_at(axis, word))
            return true;
    return false;
}

golden_status tool_matrix_begin(tool_matrix *matrix, tool_words assignments, const char *row_name,
                                size_t room, golden_error *error) {
    uint64_t ncombinations = 1;
    matrix->naxes = assignments.count;
    for (size_t i = 0; i < matrix->naxes && ncombinations <= room; i++) {
        const char *word = assignments.items[i];
        const size_t length = tool_assigned_length(word);
        size_t nvalues = 1;
        matrix->axes[i] = (tool_axis){word, word + length + 1, word + length + 1, length, false};
        for (const char *at = word; *at; at++)
            nvalues += *at == ',';
        ncombinations *= nvalues;
    }
    if (ncombinations > room)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%smore than the limit of %d rows",
                           matrix->naxes > 0 ? "its @matrix makes " : "", TOOL_MANIFEST_ROWS_MAX);
    for (size_t i = 0; i < matrix->naxes; i++) {
        const tool_axis *axis = &matrix->axes[i];
        if (strchr(axis->values, ',') && !tool_axis_is_in(axis, row_name))
            return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                               "its @matrix would make several rows named '%s'; put {%.*s} in the "
                               "name, or give the row @matrix=none",
                               row_name, (int)axis->name_length, axis->name);
    }
    return GOLDEN_OK;
}

/* The last axis changes fastest, as the digits of a number do. */
bool tool_matrix_next(tool_matrix *matrix) {
    for (size_t i = matrix->naxes; i-- > 0;) {
        tool_axis *axis = &matrix->axes[i];
        const char *comma = strchr(axis->value, ',');
        axis->value = comma ? comma + 1 : axis->values;
        if (comma)
            return true;
    }
    return false;
}

static tool_axis *tool_axis_at(tool_matrix *matrix, const char *text) {
    for (size_t i = 0; i < matrix->naxes && *text == '{'; i++)
        if (tool_axis_is_at(&matrix->axes[i], text))
            return &matrix->axes[i];
    return NULL;
}

golden_status tool_matrix_fill(tool_draft *draft, const char **word, const char *instead,
                               golden_error *error) {
    tool_reader *reader = draft->parser->reader;
    golden_buffer *out = &reader->filled;
    if (draft->matrix->naxes == 0 || !strchr(*word, '{'))
        return GOLDEN_OK;
    golden_buffer_resize(out, 0);
    for (const char *at = *word; *at && out->nbytes <= TOOL_MANIFEST_LINE_MAX;) {
        const tool_axis *inner = *at == '{' ? tool_axis_at(draft->matrix, at + 1) : NULL;
        tool_axis *axis = tool_axis_at(draft->matrix, at);
        if (inner && at[inner->name_length + 3] == '}') {
            golden_buffer_append(out, at + 1, inner->name_length + 2);
            at += inner->name_length + 4;
        } else if (axis) {
            golden_buffer_append(out, instead ? instead : axis->value,
                                 instead ? strlen(instead) : strcspn(axis->value, ","));
            axis->seen = true;
            at += axis->name_length + 2;
        } else {
            golden_buffer_putc(out, *at++);
        }
    }
    if (out->nbytes > TOOL_MANIFEST_LINE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "its @matrix makes a word longer than the limit of %zu bytes",
                           TOOL_MANIFEST_LINE_MAX);
    if (strcmp(*word, golden_buffer_text(out)) != 0)
        *word = tool_arena_string(reader->arena, golden_buffer_text(out));
    return *word && !out->failed ? tool_check_size(reader, error) : GOLDEN_FAIL_MEMORY(error);
}

golden_status tool_matrix_fill_words(tool_draft *draft, tool_words *words, golden_error *error) {
    const char **items = NULL;
    for (size_t i = 0; i < words->count && draft->matrix->naxes > 0; i++) {
        const char *word = words->items[i];
        const golden_status status = tool_matrix_fill(draft, &word, NULL, error);
        if (status != GOLDEN_OK)
            return status;
        if (word == words->items[i])
            continue;
        if (!items)
            items = tool_arena_copy(draft->parser->reader->arena, (const void *)words->items,
                                    words->count * sizeof *items);
        if (!items)
            return GOLDEN_FAIL_MEMORY(error);
        items[i] = word;
        words->items = items;
    }
    return GOLDEN_OK;
}
