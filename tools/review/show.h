/* Pictures in the terminal. */
#ifndef TOOL_REVIEW_SHOW_H
#define TOOL_REVIEW_SHOW_H

#include "review/pictures.h"
#include "review/screen.h"

/* Appends what draws expected, actual and diff on the terminal at stdout, cropped to all that
 * changed and then to each change; nothing when no pixel differs. The inputs are as for
 * tool_pictures_read. A failure appends nothing. */
golden_status tool_show(golden_buffer *out, golden_input expected, golden_input actual,
                        const golden_options *options, golden_error *error);

/* The same for a screen that you describe. */
golden_status tool_show_on(golden_buffer *out, const tool_screen *screen, golden_input expected,
                           golden_input actual, const golden_options *options, golden_error *error);

/* Appends one view in at most `nrows` rows, though never fewer than 8: all that changed for a
 * `view` of 0, or else the change of that number, which counts from 1. */
golden_status tool_show_view(golden_buffer *out, const tool_screen *screen,
                             const tool_pictures *pictures, size_t view, uint32_t nrows,
                             golden_error *error);

#endif
