/* Says what a file really is, when it lacks the signature that its reader wants. */
#ifndef GOLDEN_IMAGE_IMPOSTOR_H
#define GOLDEN_IMAGE_IMPOSTOR_H

#include "base/platform.h"

#define GOLDEN_SIGNATURE_LOOK_NBYTES 256

/* Takes the first GOLDEN_SIGNATURE_LOOK_NBYTES of a file, or all of a shorter one, and always
 * fails. `wanted` names the format that it should have been. */
golden_status golden_name_impostor(const uint8_t *start, size_t nbytes, const char *wanted,
                                   golden_error *error);

/* Whether the bytes start as a PBM, PGM, PPM or PAM does. */
bool golden_is_pnm(const uint8_t *start, size_t nbytes);

#endif
