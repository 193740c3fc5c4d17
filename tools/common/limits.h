/* The flags that decide a verdict, from the library's table of options. */
#ifndef TOOL_COMMON_LIMITS_H
#define TOOL_COMMON_LIMITS_H

#include "check/check.h"
#include "common/options.h"

/* `options` points into the struct, which must therefore stay where it is. */
typedef struct tool_limits {
    golden_options options;
    unsigned given;        /* a bit for each golden_option_id */
    const char *mask_path; /* or null */
    golden_input mask_image;
    golden_buffer masks, mask_bytes;
    tool_option flags[GOLDEN_OPTION_COUNT];
} tool_limits;

/* Sets the defaults, and returns the group that fills the struct. */
tool_option_group tool_limits_group(tool_limits *limits);

/* Reads the mask image, if there is one, into memory, so that even a pipe serves many
 * comparisons. */
golden_status tool_limits_load_mask(tool_limits *limits, golden_error *error);

void tool_limits_free(tool_limits *limits);

#endif
