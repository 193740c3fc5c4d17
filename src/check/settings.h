/* What the environment says to a check: its folders, its variant, and whether to update. */
#ifndef GOLDEN_CHECK_SETTINGS_H
#define GOLDEN_CHECK_SETTINGS_H

#include "base/platform.h"

#ifndef GOLDEN_NO_POSIX

/* `chosen` unless it is null or empty, else the variable unless it is, else the default. */
const char *golden_goldens_folder(const char *chosen);
const char *golden_results_folder(const char *chosen);

/* The same for GOLDEN_VARIANT. *variant is null if there is none, or it is not valid. */
golden_status golden_variant_setting(const char *chosen, const char **variant, golden_error *error);

/* Whether the golden of this name is to be rewritten if it fails. */
bool golden_update_is_wanted(golden_update_mode mode, const char *name);
/* The value of GOLDEN_UPDATE if it is set, and yet this golden is not to be rewritten. Else null.
 */
const char *golden_update_ignored(golden_update_mode mode, const char *name);

#endif
#endif
