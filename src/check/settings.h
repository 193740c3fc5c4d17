/* What the environment says to a check: GOLDEN_DIR, GOLDEN_OUT and GOLDEN_UPDATE. */
#ifndef GOLDEN_CHECK_SETTINGS_H
#define GOLDEN_CHECK_SETTINGS_H

#include "base/platform.h"

#ifndef GOLDEN_NO_POSIX

/* `chosen` unless it is null or empty, else the variable unless it is, else the default. */
const char *golden_goldens_folder(const char *chosen);
const char *golden_results_folder(const char *chosen);

/* Whether the golden of this name is to be rewritten if it fails. */
bool golden_update_is_wanted(golden_update_mode mode, const char *name);

#endif
#endif
