/* What the environment says to a check: its folders, its variant, and whether to update. */
#include "check/settings.h"
#include "base/error.h"
#include "os/environment.h"
#include "results/variant.h"

#ifndef GOLDEN_NO_POSIX

#include <string.h>

static const char *golden_setting(const char *chosen, const char *variable, const char *fallback) {
    const char *value = chosen && *chosen ? chosen : golden_getenv(variable);
    return value && *value ? value : fallback;
}

const char *golden_goldens_folder(const char *chosen) {
    return golden_setting(chosen, "GOLDEN_DIR", "goldens");
}

const char *golden_results_folder(const char *chosen) {
    return golden_setting(chosen, "GOLDEN_OUT", "golden-out");
}

golden_status golden_variant_setting(const char *chosen, const char **variant,
                                     golden_error *error) {
    *variant = golden_setting(chosen, "GOLDEN_VARIANT", "none");
    const golden_status status = golden_variant_validate(*variant, error);
    if (status != GOLDEN_OK && *variant != chosen)
        golden_error_prefix(error, "GOLDEN_VARIANT");
    if (status != GOLDEN_OK || strcmp(*variant, "none") == 0)
        *variant = NULL;
    return status;
}

/* A list with a comma is split at commas alone, so that it can hold a name with a blank. */
static bool golden_list_has(const char *list, const char *name) {
    static const char blanks[] = " \t\n";
    const char *separators = strchr(list, ',') ? "," : blanks;
    while (*list) {
        list += strspn(list, blanks);
        const char *next = list + strcspn(list, separators), *end = next;
        while (end > list && strchr(blanks, end[-1]))
            end--;
        if ((size_t)(end - list) == strlen(name) && memcmp(list, name, strlen(name)) == 0)
            return true;
        list = *next ? next + 1 : next;
    }
    return false;
}

bool golden_update_is_wanted(golden_update_mode mode, const char *name) {
    if (mode != GOLDEN_UPDATE_FROM_ENVIRONMENT)
        return mode == GOLDEN_UPDATE_FAILING;
    const char *list = golden_setting(NULL, "GOLDEN_UPDATE", "0");
    if (strcmp(list, "0") == 0)
        return false;
    return strcmp(list, "1") == 0 || strcmp(list, name) == 0 || golden_list_has(list, name);
}

const char *golden_update_ignored(golden_update_mode mode, const char *name) {
    const char *list = golden_setting(NULL, "GOLDEN_UPDATE", "0");
    return strcmp(list, "0") == 0 || golden_update_is_wanted(mode, name) ? NULL : list;
}

#endif
