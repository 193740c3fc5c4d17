/* A naive inflate, straight from RFC 1950 and 1951, that also says how the stream was made. It
 * shares no code with the library, and is as strict as the weakest decoder: every tree that a block
 * sends must be complete, so that it has at least two codes. */
#ifndef TEST_SUPPORT_DEFLATE_INSPECTOR_H
#define TEST_SUPPORT_DEFLATE_INSPECTOR_H

#include "base/buffer.h"

enum {
    TEST_BLOCK_STORED,
    TEST_BLOCK_FIXED,
    TEST_BLOCK_DYNAMIC
};

typedef struct test_inspection {
    bool sound;          /* to its Adler-32, with no byte after that */
    golden_buffer plain; /* release it with golden_buffer_free */
    size_t nblocks[3];   /* of each type */
    unsigned longest_code_nbits, longest_match, furthest_match;
} test_inspection;

test_inspection test_inspect_stream(const uint8_t *stream, size_t nbytes);

/* The same for a PNG's image data. It is sound only if every chunk is whole, with a right CRC. */
test_inspection test_inspect_png(const uint8_t *png, size_t nbytes);

#endif
