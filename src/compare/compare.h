/* The one comparison, behind all the public ones. */
#ifndef GOLDEN_COMPARE_COMPARE_H
#define GOLDEN_COMPARE_COMPARE_H

#include "base/buffer.h"
#include "compare/tuning.h"
#include "compare/row.h"
#include "os/helper.h"

/* Is given each row of the taller picture in order, one call at a time, on either thread. What
 * the row points to lasts only for the call. It is
 * not called at all for two files that are known at the outset to hold the same picture. Any
 * status but GOLDEN_OK ends the comparison with that error. */
typedef golden_status golden_observer(void *context, const golden_row *row, golden_error *error);

/* What a comparison does beside its verdict. Zero asks for nothing. */
typedef struct golden_extras {
    /* Takes the diff image as it is drawn, before the verdict is known. The image is whole only if
     * the pictures fail the comparison. */
    golden_sink diff;
    bool diff_on_caller; /* the sink allocates */
    golden_observer *observer;
    void *context;
    bool observer_on_caller; /* the observer allocates; the other thread still inflates */
    /* Stops at the first row at which the pictures can no longer pass. Such a result has the
     * verdict and the sizes but no figures, and the rest of the inputs has not been verified. A
     * pass is as complete as ever. No diff image is drawn. */
    bool give_up;
    golden_helper *helper; /* is started if it is worth it, and left running; or null */
    golden_tuning tuning;
} golden_extras;

void golden_compare_with(const golden_input *expected, const golden_input *actual,
                         const golden_options *options, const golden_extras *extras,
                         golden_result *result);

/* Makes the result an error, keeping its message and the sizes. */
void golden_result_fail(golden_result *result);

#endif
