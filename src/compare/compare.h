/* The one comparison, behind all the public ones. */
#ifndef GOLDEN_COMPARE_COMPARE_H
#define GOLDEN_COMPARE_COMPARE_H

#include "base/buffer.h"
#include "compare/observe.h"
#include "compare/tuning.h"

/* What a comparison does beside its verdict. Zero asks for nothing. */
typedef struct golden_extras {
    /* Takes the diff image as it is drawn, before the verdict is known. The image is whole only if
     * the pictures fail the comparison. */
    golden_sink diff;
    bool diff_on_caller; /* the sink allocates */
    golden_row_observer *observer;
    void *context;
    golden_tuning tuning;
} golden_extras;

void golden_compare_with(const golden_input *expected, const golden_input *actual,
                         const golden_options *options, const golden_extras *extras,
                         golden_result *result);

/* Makes the result an error, keeping its message and the sizes. */
void golden_result_fail(golden_result *result);

#endif
