/* Facts of the PNG format that the reader and the writer share. */
#ifndef GOLDEN_PNG_FORMAT_H
#define GOLDEN_PNG_FORMAT_H

#include "base/platform.h"

#define GOLDEN_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define GOLDEN_PNG_SIGNATURE_NBYTES 8

/* A chunk's type as the big-endian number of its four letters. */
#define GOLDEN_CHUNK(a, b, c, d)                                                                   \
    ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

typedef enum golden_png_color {
    GOLDEN_PNG_GREY = 0,
    GOLDEN_PNG_RGB = 2,
    GOLDEN_PNG_PALETTE = 3,
    GOLDEN_PNG_GREY_ALPHA = 4,
    GOLDEN_PNG_RGBA = 6
} golden_png_color;

/* What a file's header says. */
typedef struct golden_png_info {
    uint32_t width, height;
    unsigned depth;
    golden_png_color color;
    bool interlaced;
} golden_png_info;

#endif
