/* The table of scenes, which the scene program and the tests share. */
#ifndef GOLDENS_SCENES_H
#define GOLDENS_SCENES_H

#include "golden.h"

/* The context of the scenes named widgets-*. */
typedef struct theme {
    golden_color desk, card, border, text, muted, accent, on_accent, knob;
} theme;

extern const golden_scene scenes[];
extern const size_t nscenes;

#endif
