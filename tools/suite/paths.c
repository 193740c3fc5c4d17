/* The paths of goldens, and sorted lists of them. */
#include "suite/paths.h"
#include "os/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int tool_order_below(const void *folder, const void *item) {
    const char *path = *(char *const *)item;
    const size_t length = strlen(folder);
    const int order = strncmp(folder, path, length);
    return order ? order : '/' - (unsigned char)path[length];
}

bool tool_sorted_has_below(const golden_names *sorted, const char *folder) {
    return sorted->count > 0 && bsearch(folder, (const void *)sorted->items, sorted->count,
                                        sizeof(char *), tool_order_below) != NULL;
}

bool tool_identity(const char *path, char identity[GOLDEN_PATH_MAX]) {
    char folder[GOLDEN_PATH_MAX];
    golden_file_info info;
    if (golden_file_look(path, false, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_LINK)
        return tool_real_path(path, identity);
    if (!tool_real_path(golden_folder_of(path, folder), identity))
        return false;
    const size_t length = strlen(identity);
    snprintf(identity + length, GOLDEN_PATH_MAX - length, "/%s", golden_base_name(path));
    return true;
}

const char *tool_shared_golden(const char *path, char shared[GOLDEN_PATH_MAX]) {
    size_t length = 0;
    const char *mark = golden_variant_mark(path, &length);
    snprintf(shared, GOLDEN_PATH_MAX, "%.*s%s", mark ? (int)(mark - path) : 0, path,
             mark ? mark + length : path);
    return shared;
}

bool tool_has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ending) == 0;
}

bool tool_has_golden_ending(const char *path) {
    return tool_has_ending(path, ".png") || tool_has_ending(path, ".hex");
}

size_t tool_stem_length(const char *path) {
    return strlen(path) - (tool_has_golden_ending(path) ? strlen(".png") : 0);
}
