/* Outlines: paths in device space, and the stages that turn them into edges. */
#ifndef GOLDEN_CANVAS_OUTLINE_H
#define GOLDEN_CANVAS_OUTLINE_H

#include "canvas/raster.h"

#ifndef GOLDEN_NO_CANVAS

typedef enum golden_verb {
    GOLDEN_VERB_MOVE,
    GOLDEN_VERB_LINE,
    GOLDEN_VERB_CUBIC,
    GOLDEN_VERB_ARC, /* a quarter turn at most, round controls[0] */
    GOLDEN_VERB_CLOSE
} golden_verb;

typedef struct golden_segment {
    golden_verb verb;
    golden_xy controls[2], to;
    int64_t radius;
} golden_segment;

/* Curves are kept whole until they are drawn, since how much of them matters depends on the pen.
 * Each figure begins with a move. A failed allocation sticks in the buffer. */
typedef struct golden_outline {
    golden_buffer segments;
    golden_xy start, at;
    bool open; /* a figure has begun and has not been closed */
} golden_outline;

void golden_outline_reset(golden_outline *outline);
void golden_outline_move(golden_outline *outline, golden_xy to);
/* After a close, these begin a new figure where the last one began. */
void golden_outline_line(golden_outline *outline, golden_xy to);
void golden_outline_quad(golden_outline *outline, golden_xy control, golden_xy to);
void golden_outline_cubic(golden_outline *outline, golden_xy first, golden_xy second, golden_xy to);
void golden_outline_close(golden_outline *outline);
/* These are as their public namesakes. */
void golden_outline_arc(golden_outline *outline, golden_xy center, int64_t radius, int32_t start,
                        int32_t sweep);
void golden_outline_round_rect(golden_outline *outline, golden_bounds box, int64_t radius);
void golden_outline_circle(golden_outline *outline, golden_xy center, int64_t radius);

/* How far a chord may stray from its curve: about 1/85 of a pixel. */
#define GOLDEN_FLATNESS 3

/* Takes the points of a curve after its first. A part of the curve that lies outside `view` becomes
 * one chord, so the work follows the visible length, however long the curve. */
typedef struct golden_flattener {
    golden_bounds view;
    int64_t flatness;
    void (*line_to)(void *context, golden_xy to);
    void *context;
} golden_flattener;

/* For any segment but a move. */
void golden_flatten(const golden_flattener *flattener, golden_xy from,
                    const golden_segment *segment);

/* The context of a flattener whose chords go straight to a raster. */
typedef struct golden_tracer {
    golden_raster *raster;
    golden_xy at;
} golden_tracer;

void golden_tracer_line_to(void *context, golden_xy to);

/* Adds the edges of the figures, closing those that are open. */
void golden_outline_fill(const golden_outline *outline, golden_raster *raster);

typedef struct golden_pen {
    int64_t width;
    golden_cap cap;
    golden_join join;
} golden_pen;

/* Adds edges that enclose the stroke under the nonzero rule. They wind as a clockwise figure does,
 * so strokes and such figures can be swept together as their union. */
void golden_outline_stroke(const golden_outline *outline, golden_pen pen, golden_raster *raster);

#endif
#endif
