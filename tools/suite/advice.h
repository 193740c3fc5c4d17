/* Commands for a user to paste, which read the same suite as this run. */
#ifndef TOOL_SUITE_ADVICE_H
#define TOOL_SUITE_ADVICE_H

#include "suite/manifest.h"

/* Appends the program's name, and the flags that gave this suite. */
void tool_put_suite_command(golden_buffer *out, const char *program, const tool_manifest *manifest);

/* Appends " FLAG VALUE", or nothing if `value` is null. */
void tool_put_flag(golden_buffer *out, const char *flag, const char *value);

/* Appends the end of a sentence about goldens that have lost their rows or frames. */
void tool_put_pruning_advice(golden_buffer *out, const tool_manifest *manifest);

#endif
