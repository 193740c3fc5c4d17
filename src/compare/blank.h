/* Limits that cannot fail: whether a frame of one flat colour would pass a golden. */
#ifndef GOLDEN_COMPARE_BLANK_H
#define GOLDEN_COMPARE_BLANK_H

#include "base/platform.h"

/* False with no mask, no strays and a tolerance up to the default. `options` may be null. */
bool golden_limits_may_pass_blank(const golden_options *options);

/* Adds a warning, and returns true, if such a frame would pass. It says nothing of a golden that is
 * itself blank, which is one with no two pixels more than 4 levels apart, or of one that cannot be
 * read. `options` may be null.
 *
 * If the limits may pass a blank frame, the golden and the mask image are read, perhaps several
 * times, so neither may be a pipe. Reading ends at the first row that rules out every colour. */
bool golden_warn_if_blank_passes(const golden_input *golden, const golden_options *options,
                                 golden_warnings *warnings);

#endif
