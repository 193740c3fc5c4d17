/* A netpbm or BMP file down each route: decoded, and compared on either side with a frame and with
 * itself; from memory, a stream and a file. */
#ifndef TEST_SUPPORT_ENCODED_H
#define TEST_SUPPORT_ENCODED_H

#include "base/platform.h"

typedef struct test_encoded {
    golden_encoding encoding;
    const void *data;
    size_t nbytes;
} test_encoded;

/* A view of pixels that are each 0xRRGGBBAA, or 0xRRRRGGGGBBBBAAAA. */
golden_frame test_frame_of_colors(const golden_color *colors, uint32_t width, uint32_t height);
golden_frame test_frame_of_wide_colors(const uint64_t *colors, uint32_t width, uint32_t height);

/* It has the frame's pixels, and a warning that holds `warning`, or none if that is null. */
void test_encoded_is(test_encoded file, golden_frame frame, const char *warning);

/* It is an error with this status, whose message names the file and holds `cause`. */
void test_encoded_is_refused(test_encoded file, golden_status status, const char *cause);

/* Each start of it that is shorter than `nbytes` is refused as empty or truncated. */
void test_encoded_needs(test_encoded file, size_t nbytes);

/* The bytes that are allocated in all, to find it identical to the frame. */
size_t test_encoded_cost(test_encoded file, bool from_stream, golden_frame frame);

#endif
