/* Filling errors and warnings. */
#ifndef GOLDEN_BASE_ERROR_H
#define GOLDEN_BASE_ERROR_H

#include "base/platform.h"

/* `error` may be null. A message that is too long loses its middle, which is where a long path
 * lies, and keeps the cause at its end. The arguments may point into the error itself. */
void golden_error_set(golden_error *error, golden_status status, const char *format, ...)
    GOLDEN_PRINTF(3, 4);

/* Fills the error and yields the status: return GOLDEN_FAIL(error, GOLDEN_E_CRC, "...");
 * It is a macro so that static analysis sees the value. `status` is evaluated twice. */
#define GOLDEN_FAIL(error, status, ...)                                                            \
    (golden_error_set(error, status, __VA_ARGS__), (golden_status)(status))

#define GOLDEN_FAIL_MEMORY(error) GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "out of memory")

/* Puts "NAME: " before the message. */
void golden_error_prefix(golden_error *error, const char *name);

/* `warnings` may be null. A repeated warning is dropped, and so is one past the last slot. */
void golden_warn(golden_warnings *warnings, const char *format, ...) GOLDEN_PRINTF(2, 3);

#endif
