/* The version of the library that was linked, which may not be that of the header. */
#include "base/platform.h"

const char *golden_version(void) {
    return GOLDEN_VERSION;
}
