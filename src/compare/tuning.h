/* The comparison with its plan forced, so that tests can put band edges and threads anywhere. */
#ifndef GOLDEN_COMPARE_TUNING_H
#define GOLDEN_COMPARE_TUNING_H

#include "base/platform.h"

typedef struct golden_tuning {
    uint32_t band_nrows; /* 0 to choose */
    bool two_threads;    /* however small the pictures, unless the options ask for one thread */
} golden_tuning;

/* As golden_diff, or as golden_compare if `png` is null. */
bool golden_compare_tuned(golden_input expected, golden_input actual, const golden_options *options,
                          golden_tuning tuning, golden_bytes *png, golden_result *result);

#endif
