/* Runs the library's inflate over a stream in memory, the way that its header allows and no more
 * kindly: each run gets a new window of the least size, which holds the least history. */
#ifndef TEST_SUPPORT_INFLATE_DRIVER_H
#define TEST_SUPPORT_INFLATE_DRIVER_H

#include "base/buffer.h"

/* Zero in any field means plenty. */
typedef struct test_inflate_plan {
    size_t piece_nbytes; /* the most input that one call is given */
    size_t step_nbytes;  /* how far past the output so far each goal lies */
    size_t most_nbytes;  /* more output than this is GOLDEN_E_LIMIT */
    size_t failing_call; /* this call for input, counted from 1, is GOLDEN_E_READ */
} test_inflate_plan;

/* Appends to `plain` the output of each run that succeeds, or fails only on the Adler-32. */
golden_status test_inflate(const uint8_t *stream, size_t nbytes, test_inflate_plan plan,
                           golden_buffer *plain, golden_error *error);

#endif
