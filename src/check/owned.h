/* Checks on behalf of a whole table of names, whose run may later sweep their results. */
#ifndef GOLDEN_CHECK_OWNED_H
#define GOLDEN_CHECK_OWNED_H

#include "base/platform.h"

#ifndef GOLDEN_NO_POSIX

/* As golden_check_with. `owner`, which may be null, is as for golden_results_sweep. */
bool golden_check_owned(const char *name, golden_frame frame, const golden_check_options *options,
                        const char *owner);

#endif
#endif
