/* A PNG written again, as small as its chunks allow. */
#ifndef GOLDEN_PNG_REWRITE_H
#define GOLDEN_PNG_REWRITE_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* Appends the new file. The old one has been read without a warning, and `image` is its picture. */
golden_status golden_png_rewrite(const void *png, size_t nbytes, const golden_image *image,
                                 golden_buffer *file, golden_error *error);

#endif
#endif
