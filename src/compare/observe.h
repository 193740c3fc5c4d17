/* The comparison, with a look at every row's deltas: what explanations are built on. */
#ifndef GOLDEN_COMPARE_OBSERVE_H
#define GOLDEN_COMPARE_OBSERVE_H

#include "base/platform.h"

/* Called for each row in order, on the calling thread, unless the sizes differ or the files are
 * twins. `deltas` has a byte for each pixel, 0 where it is masked, or is null when the row has no
 * difference. `masked` is non-zero for each masked pixel, or is null when the row has none. */
typedef void golden_row_observer(void *context, uint32_t y, const uint8_t *deltas,
                                 const uint8_t *masked);

bool golden_compare_observed(golden_input expected, golden_input actual,
                             const golden_options *options, golden_row_observer *observer,
                             void *context, golden_result *result);

#endif
