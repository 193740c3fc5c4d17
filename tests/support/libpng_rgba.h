/* For the optional programs that link with libpng. */
#ifndef TEST_LIBPNG_RGBA_H
#define TEST_LIBPNG_RGBA_H

#include "base/bytes.h"

#include <png.h>

/* Reads the header, and asks for what golden_decode gives: RGBA, with 16-bit samples in the CPU's
 * order. Returns the number of passes. */
static inline int libpng_begin_rgba(png_structp png, png_infop info) {
    png_read_info(png, info);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (GOLDEN_LITTLE_ENDIAN)
        png_set_swap(png);
    const int npasses = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return npasses;
}

#endif
