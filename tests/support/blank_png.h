/* PNG files of any size whose bytes are all zero, made without holding their rows. */
#ifndef TEST_SUPPORT_BLANK_PNG_H
#define TEST_SUPPORT_BLANK_PNG_H

#include "support/png_builder.h"

typedef struct test_blank {
    golden_png_info info;
    uint64_t nbytes;      /* of filtered rows, whatever the header promises; at least 2 */
    uint8_t last_byte;    /* the one that need not be zero */
    size_t nempty_blocks; /* before the data: stored, fixed and dynamic in turn */
    size_t nempty_chunks; /* of text before the data, and as many IDATs */
    size_t idat_nbytes;   /* as in test_png */
} test_blank;

golden_buffer test_blank_png(test_blank blank);

#endif
