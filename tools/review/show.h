/* Pictures in the terminal. */
#ifndef TOOL_REVIEW_SHOW_H
#define TOOL_REVIEW_SHOW_H

#include "review/screen.h"

/* Appends what draws expected, actual and diff, cropped to the change, on the terminal at stdout;
 * nothing when no pixel differs. Both inputs, and any mask image, can be read more than once. For
 * a new golden, `expected` is GOLDEN_INPUT_NONE. A failure appends nothing. */
golden_status tool_show(golden_buffer *out, golden_input expected, golden_input actual,
                        const golden_options *options, golden_error *error);

/* The same for a screen that you describe. */
golden_status tool_show_on(golden_buffer *out, const tool_screen *screen, golden_input expected,
                           golden_input actual, const golden_options *options, golden_error *error);

#endif
