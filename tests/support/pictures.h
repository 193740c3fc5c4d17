/* Pictures of the kinds that people test, computed in integers: the same on every platform. */
#ifndef TEST_SUPPORT_PICTURES_H
#define TEST_SUPPORT_PICTURES_H

#include "base/platform.h"

typedef enum test_picture_kind {
    TEST_PICTURE_SCREENSHOT, /* flat panels, a gradient, and lines of antialiased letters */
    TEST_PICTURE_SHADED,     /* lit spheres on a smooth ground */
    TEST_PICTURE_PHOTO,      /* detail at every scale, and grain */
    TEST_PICTURE_PALETTE,    /* tiles in 48 colours */
    TEST_PICTURE_KINDS
} test_picture_kind;

extern const char *const test_picture_names[TEST_PICTURE_KINDS];

/* Opaque, packed RGBA; release it with free. Variant 1 is variant 0 after a regression: one panel's
 * text or one tile in a hundred has changed, the light has moved, or the grain is new. */
uint8_t *test_picture_draw(test_picture_kind kind, golden_size size, unsigned variant);

#endif
