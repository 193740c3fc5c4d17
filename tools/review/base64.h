/* Base64, as RFC 4648 has it: the page and both image protocols carry PNG files in it. */
#ifndef TOOL_REVIEW_BASE64_H
#define TOOL_REVIEW_BASE64_H

#include "base/base.h"

/* Appends one padded line. Pieces of a multiple of 3 bytes need no padding, so they can be joined.
 */
void tool_put_base64(golden_buffer *out, const uint8_t *data, size_t nbytes);

#endif
