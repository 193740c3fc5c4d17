/* Fitting the font to a size, so that its stems and bars fall on whole pixels. */
#ifndef GOLDEN_CANVAS_GLYPH_H
#define GOLDEN_CANVAS_GLYPH_H

#include "canvas/font.h"
#include "canvas/outline.h"

#ifndef GOLDEN_NO_CANVAS

#define GOLDEN_ANCHORS_MAX 16

/* Maps font units on one axis to device space: exactly at its anchors, which are in order, and in
 * proportion between them. */
typedef struct golden_ruler {
    size_t count;
    int64_t units[GOLDEN_ANCHORS_MAX], places[GOLDEN_ANCHORS_MAX];
} golden_ruler;

/* The font at one size and weight. All lengths are in device space. */
typedef struct golden_face {
    int64_t size;
    int64_t grid; /* what lengths are rounded to: a pixel, unless the size is too small for that */
    int64_t pen;
    int64_t stem;  /* the pen, rounded */
    int64_t extra; /* font units that the weight adds to widths and gaps */
    golden_ruler heights;
} golden_face;

golden_face golden_face_at(int64_t size, golden_weight weight);

/* To the nearest multiple of the grid; halves go up, wherever the origin is. */
int64_t golden_face_snap(const golden_face *face, int64_t place);
/* Font units in device space, snapped. */
int64_t golden_face_measure(const golden_face *face, int64_t units);

/* From a glyph's leftmost centre line to its rightmost. */
int64_t golden_face_width(const golden_face *face, char c);
/* From the first's rightmost centre line to the second's leftmost. */
int64_t golden_face_gap(const golden_face *face, char first, char second);

/* Adds what the pen must stroke. `origin` is where the glyph's centre lines have x = y = 0. */
void golden_face_trace(const golden_face *face, char c, golden_xy origin, golden_outline *outline);

#endif
#endif
