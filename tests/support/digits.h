/* Reading base64 back, by its definition. */
#ifndef TEST_SUPPORT_DIGITS_H
#define TEST_SUPPORT_DIGITS_H

#include "base/buffer.h"

/* Appends the bytes. Text that is not base64 fails the test. */
void take_base64(golden_buffer *out, const char *text, size_t ndigits);

#endif
