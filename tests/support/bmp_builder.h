/* Lays out a BMP file as Microsoft's pages on its headers say, with no code of the library's. */
#ifndef TEST_SUPPORT_BMP_BUILDER_H
#define TEST_SUPPORT_BMP_BUILDER_H

#include "base/buffer.h"

typedef struct test_bmp {
    uint32_t header_nbytes; /* 12, or 40 and up */
    int32_t width, height;  /* a negative height is top-down */
    uint32_t nbits, compression;
    uint32_t masks[4];       /* red, green, blue and alpha, written for the compressions 3 and 6 */
    const uint32_t *palette; /* 0xRRGGBB */
    uint32_t ncolors;
    uint32_t gap_nbytes;     /* before the pixels */
    uint32_t profile_nbytes; /* after them, for a header of 124 */
    const void *rows;        /* in the file's order, and without their padding */
} test_bmp;

/* Padding is not zero. Release the file with golden_buffer_free. */
golden_buffer test_bmp_build(test_bmp bmp);

#endif
