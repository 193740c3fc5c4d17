/* A PNG's header, without its pixels. */
#ifndef GOLDEN_PNG_INSPECT_H
#define GOLDEN_PNG_INSPECT_H

#include "png/format.h"

/* Reads and checks the header alone. Messages name no file. */
golden_status golden_png_inspect(const void *png, size_t nbytes, golden_png_info *info,
                                 golden_error *error);

#endif
