/* Small pictures that tests change pixel by pixel, and random ones to start from. */
#ifndef TEST_SUPPORT_SHEET_H
#define TEST_SUPPORT_SHEET_H

#include "base/platform.h"

/* Packed RGBA. Release `bytes` with free. */
typedef struct sheet {
    uint8_t *bytes;
    int width, height;
} sheet;

sheet sheet_new(int width, int height, golden_color color);
sheet sheet_copy(sheet from);
/* Takes the pixels of a canvas, and frees it. */
sheet sheet_of_canvas(golden_canvas *canvas);
golden_input sheet_input(sheet picture);

golden_color sheet_get(sheet picture, int x, int y);
void sheet_set(sheet picture, int x, int y, golden_color color);
/* Both leave out what falls outside the picture. */
void sheet_fill(sheet picture, int x, int y, int width, int height, golden_color color);
void sheet_paste(sheet picture, int x, int y, sheet from);

/* NOLINTBEGIN(bugprone-macro-parentheses): x and y are being declared. */
#define FOR_EACH_PIXEL(picture, x, y)                                                              \
    for (int y = 0; (y) < (picture).height; (y)++)                                                 \
        for (int x = 0; (x) < (picture).width; (x)++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef enum sheet_style {
    SHEET_INTERFACE, /* antialiased shapes and text on a plain ground */
    SHEET_BLOCKS,    /* plain rectangles on a plain ground */
    SHEET_NOISE,
    SHEET_STYLES
} sheet_style;

/* From `low` to `high`, both included. */
int random_between(uint64_t *random, int low, int high);
golden_color random_opaque(uint64_t *random);

/* Opaque, on this ground. Shapes lie in each third of the picture's height. */
sheet random_sheet(uint64_t *random, sheet_style style, int width, int height, golden_color ground);
/* Draws the shapes of an interface of that many points, in units of 1/16. */
void random_interface(uint64_t *random, golden_canvas *canvas, int width, int height);

#endif
