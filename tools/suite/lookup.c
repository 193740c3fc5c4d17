/* Finding a suite's rows, and the goldens of their results. */
#include "suite/manifest.h"
#include "check/check.h"
#include "common/options.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

static int tool_order_name_key(const void *name, const void *row) {
    return golden_name_compare_folded(name, (*(const tool_row *const *)row)->name);
}

const tool_row *tool_manifest_row(const tool_manifest *manifest, const char *name) {
    const tool_row *const *found =
        (const tool_row *const *)bsearch(name, (const void *)manifest->by_name, manifest->nrows,
                                         sizeof(tool_row *), tool_order_name_key);
    return found && strcmp((*found)->name, name) == 0 ? *found : NULL;
}

const tool_row *tool_manifest_row_above(const tool_manifest *manifest, const char *name) {
    char above[GOLDEN_PATH_MAX];
    for (size_t i = 0; name[i] && i < sizeof above; i++) {
        above[i] = '\0';
        const tool_row *row = name[i] == '/' ? tool_manifest_row(manifest, above) : NULL;
        if (row && tool_row_has_many(row))
            return row;
        above[i] = name[i];
    }
    return NULL;
}

const tool_row *tool_manifest_row_of(const tool_manifest *manifest, const char *name) {
    const tool_row *row = tool_manifest_row(manifest, name);
    return row ? row : tool_manifest_row_above(manifest, name);
}

const char *tool_manifest_guess(const tool_manifest *manifest, const char *name) {
    tool_guess guess = {.typed = name};
    for (size_t i = 0; i < manifest->nrows; i++)
        tool_guess_offer(&guess, manifest->rows[i].name);
    return guess.best;
}

bool tool_row_has_relation(const tool_row *row) {
    return row->same_as || row->differs_from;
}

bool tool_row_has_many(const tool_row *row) {
    return row->kind == TOOL_ROW_FRAMES || row->kind == TOOL_ROW_CHECKS;
}

void tool_put_result_golden(golden_buffer *out, const tool_row *row, const char *name, bool bytes) {
    if (strcmp(row->goldens, ".") != 0)
        golden_buffer_printf(out, "%s/", row->goldens);
    golden_buffer_printf(out, "%s%s%s", name, row->golden_suffix, bytes ? ".hex" : ".png");
}
