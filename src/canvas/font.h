/* The built-in font: the centre lines of its letters, which a round pen draws. */
#ifndef GOLDEN_CANVAS_FONT_H
#define GOLDEN_CANVAS_FONT_H

#include "base/platform.h"

#ifndef GOLDEN_NO_CANVAS

/* Heights of centre lines, in font units, upwards. At size 11, ten units are a pixel. */
enum {
    GOLDEN_FONT_SIZE = 110,
    GOLDEN_FONT_PEN = 10,
    GOLDEN_FONT_LINE = 140,
    GOLDEN_FONT_DESCENDER = -22,
    GOLDEN_FONT_X_HEIGHT = 50,
    GOLDEN_FONT_CAPITAL = 70,
    GOLDEN_FONT_ASCENDER = 74
};

/* `strokes` is a list of commands, each a letter and its points, with x from 0 to `width`:
 *
 *   M x y               start a stroke
 *   L x y               a line
 *   C x y x y x y       a cubic curve
 *   H x y               a quarter of an oval that sets out horizontally
 *   V x y               a quarter of an oval that sets out vertically
 *   D x y               a dot
 */
typedef struct golden_glyph {
    uint8_t before, width, after; /* the room on each side is measured from the centre lines */
    const char *strokes;
} golden_glyph;

/* For printable ASCII. */
const golden_glyph *golden_font_glyph(char c);

/* How many units closer the second letter sits to the first than their sides say. */
int golden_font_kerning(char first, char second);

#endif
#endif
