/* Checks the PNG signature, and says what a file without it really is. */
#ifndef GOLDEN_PNG_SIGNATURE_H
#define GOLDEN_PNG_SIGNATURE_H

#include "base/platform.h"

#define GOLDEN_SIGNATURE_LOOK_NBYTES 256

/* Takes the first GOLDEN_SIGNATURE_LOOK_NBYTES of a file, or all of a shorter one. */
golden_status golden_png_check_signature(const uint8_t *start, size_t nbytes, golden_error *error);

#endif
