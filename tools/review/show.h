/* Pictures in the terminal. */
#ifndef TOOL_REVIEW_SHOW_H
#define TOOL_REVIEW_SHOW_H

#include "base/buffer.h"

/* Appends what draws expected, actual and diff, cropped to the change, on the terminal at stdout.
 * Both inputs can be read more than once. For a new golden, `expected` is GOLDEN_INPUT_NONE. */
golden_status tool_show(golden_buffer *out, golden_input expected, golden_input actual,
                        const golden_options *options, golden_error *error);

#endif
