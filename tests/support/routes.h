/* A PNG down every route that reads one: decoded, explained, as a mask, and compared on either side
 * with a frame, another PNG, a picture of another size, itself, and its own image data under other
 * metadata; from memory, a stream and a file; on one thread and two; with and without a diff. */
#ifndef TEST_SUPPORT_ROUTES_H
#define TEST_SUPPORT_ROUTES_H

#include "support/png_builder.h"

/* Each releases the file. `png` is the picture that the file holds, or held before its damage. */

/* It has the picture's pixels, and a warning that holds `warning`, or none if that is null. */
void test_accepts(const char *what, const test_png *png, golden_buffer file, const char *warning);

/* It is an error with this status, whose message names the file and holds `cause`. */
void test_refuses(const char *what, const test_png *png, golden_buffer file, golden_status status,
                  const char *cause);

#endif
