/* Seeking the files and programs of @needs. */
#include "suite/needs.h"
#include "os/process.h"

#include <stdio.h>
#include <string.h>

/* A file that cannot be looked at may well be there, so its row runs and reports the trouble. */
static bool tool_is_present(const tool_row *row, const char *word) {
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    const bool absolute = golden_is_absolute(word);
    if (snprintf(path, sizeof path, "%s%s%s", absolute ? "" : row->part->folder,
                 absolute ? "" : "/", word) >= (int)sizeof path ||
        golden_file_look(path, true, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_MISSING)
        return true;
    char *variables[2] = {NULL, NULL};
    for (size_t i = 0; i < row->env.count; i++)
        if (strncmp(row->env.items[i], "PATH=", strlen("PATH=")) == 0)
            memcpy((void *)&variables[0], (const void *)&row->env.items[i], sizeof variables[0]);
    return golden_base_name(word) == word &&
           tool_find_program(word, variables, row->part->folder, path);
}

const char *tool_unmet_need(const tool_row *row) {
    for (size_t i = 0; i < row->needs.count; i++)
        if (!tool_is_present(row, row->needs.items[i]))
            return row->needs.items[i];
    return NULL;
}
