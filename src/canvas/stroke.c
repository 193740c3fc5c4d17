/* Strokes. A stroke is the union of convex pieces: a rectangle for each chord, a wedge for each
 * join, and the caps. All wind clockwise, so under the nonzero rule none can cancel another,
 * however the path doubles back. Sides that two pieces share are left out. */
#include "canvas/outline.h"

#ifndef GOLDEN_NO_CANVAS

/* In half widths. */
#define GOLDEN_MITER_LIMIT 4

typedef struct golden_stroker {
    golden_raster *raster;
    golden_pen pen;
    int64_t radius; /* half the width */
    golden_xy start, at;
    golden_xy first_heading, heading; /* the directions of the first and the latest chord */
    int64_t length;                   /* of the latest chord */
    bool drawn;                       /* the figure has more than its move */
    bool moved;                       /* it has a chord that has a length */
    bool smooth;                      /* `at` lies within a curve, and not between two segments */
} golden_stroker;

/* From the path to its left side, looking along the heading. */
static golden_xy golden_stroke_side(const golden_stroker *stroker, golden_xy heading) {
    return golden_xy_along((golden_xy){heading.y, -heading.x}, stroker->radius);
}

static golden_xy golden_stroke_reversed(golden_xy heading) {
    return (golden_xy){-heading.x, -heading.y};
}

static void golden_stroke_bent_edge(const golden_stroker *stroker, golden_xy from, golden_xy via,
                                    golden_xy to) {
    golden_raster_edge(stroker->raster, from, via);
    golden_raster_edge(stroker->raster, via, to);
}

static void golden_stroke_arc(const golden_stroker *stroker, golden_xy center, golden_xy from,
                              golden_xy to) {
    golden_tracer tracer = {stroker->raster, from};
    golden_flattener flattener = {stroker->raster->view, GOLDEN_FLATNESS, golden_tracer_line_to,
                                  &tracer};
    golden_segment arc = {GOLDEN_VERB_ARC, {center}, to, stroker->radius};
    golden_flatten(&flattener, from, &arc);
}

/* The left side, round a turn to the right of up to half a circle. */
static void golden_stroke_outside(const golden_stroker *stroker, golden_xy pivot, golden_xy before,
                                  golden_xy after, golden_join join) {
    golden_xy first = golden_stroke_side(stroker, before);
    golden_xy second = golden_stroke_side(stroker, after);
    golden_xy from = golden_xy_add(pivot, first), to = golden_xy_add(pivot, second);
    const int64_t one = GOLDEN_UNIT_LENGTH;
    int64_t cosine = (before.x * after.x + before.y * after.y) / one;

    if (join == GOLDEN_JOIN_ROUND && cosine >= 0) {
        golden_stroke_arc(stroker, pivot, from, to);
    } else if (join == GOLDEN_JOIN_ROUND) {
        golden_xy outwards = golden_xy_direction(golden_xy_sub(before, after));
        golden_xy tip = golden_xy_add(pivot, golden_xy_along(outwards, stroker->radius));
        golden_stroke_arc(stroker, pivot, from, tip);
        golden_stroke_arc(stroker, pivot, tip, to);
    } else if (join == GOLDEN_JOIN_MITER &&
               (one + cosine) * GOLDEN_MITER_LIMIT * GOLDEN_MITER_LIMIT >= 2 * one) {
        /* The tip is the sum of the sides over 1 + cos: sqrt(2 / (1 + cos)) half widths out. */
        golden_xy tip = {pivot.x + golden_muldiv(first.x + second.x, one, one + cosine),
                         pivot.y + golden_muldiv(first.y + second.y, one, one + cosine)};
        golden_stroke_bent_edge(stroker, from, tip, to);
    } else {
        golden_raster_edge(stroker->raster, from, to);
    }
}

/* Joins the latest chord to one that has this heading and length. */
static void golden_stroke_join(const golden_stroker *stroker, golden_xy heading, int64_t length) {
    golden_xy pivot = stroker->at, before = stroker->heading, after = heading;
    if (golden_xy_equal(before, after))
        return;
    if (before.x * after.y < before.y * after.x) {
        /* A turn to the left is a turn to the right, walked the other way. */
        before = golden_stroke_reversed(heading);
        after = golden_stroke_reversed(stroker->heading);
    }
    golden_stroke_outside(stroker, pivot, before, after,
                          stroker->smooth ? GOLDEN_JOIN_ROUND : stroker->pen.join);

    golden_xy from = golden_xy_sub(pivot, golden_stroke_side(stroker, after));
    golden_xy to = golden_xy_sub(pivot, golden_stroke_side(stroker, before));
    golden_stroke_bent_edge(stroker, from, pivot, to);

    /* Where a curve is tighter than the pen, the rectangles fan out again past its centre, and the
     * gaps between them need wedges too. */
    int64_t gap = golden_magnitude(to.x - from.x) + golden_magnitude(to.y - from.y);
    if (stroker->smooth && gap > GOLDEN_MIN(length, stroker->length)) {
        golden_stroke_bent_edge(stroker, from, pivot, to);
        golden_stroke_outside(stroker, pivot, golden_stroke_reversed(before),
                              golden_stroke_reversed(after), GOLDEN_JOIN_ROUND);
    }
}

static void golden_stroke_line_to(void *context, golden_xy to) {
    golden_stroker *stroker = context;
    golden_xy from = stroker->at, chord = golden_xy_sub(to, from);
    stroker->drawn = true;
    if (golden_xy_equal(from, to))
        return;
    golden_xy heading = golden_xy_direction(chord), side = golden_stroke_side(stroker, heading);
    int64_t length = golden_xy_length(chord);
    if (stroker->moved)
        golden_stroke_join(stroker, heading, length);
    else
        stroker->first_heading = heading;
    golden_raster_edge(stroker->raster, golden_xy_add(from, side), golden_xy_add(to, side));
    golden_raster_edge(stroker->raster, golden_xy_sub(to, side), golden_xy_sub(from, side));
    stroker->at = to;
    stroker->heading = heading;
    stroker->length = length;
    stroker->moved = stroker->smooth = true;
}

static void golden_stroke_cap(const golden_stroker *stroker, golden_xy end, golden_xy heading) {
    if (stroker->pen.cap == GOLDEN_CAP_ROUND) {
        golden_stroke_outside(stroker, end, heading, golden_stroke_reversed(heading),
                              GOLDEN_JOIN_ROUND);
        return;
    }
    int64_t reach = stroker->pen.cap == GOLDEN_CAP_SQUARE ? stroker->radius : 0;
    golden_xy side = golden_stroke_side(stroker, heading), ahead = golden_xy_along(heading, reach);
    golden_xy left = golden_xy_add(end, side), right = golden_xy_sub(end, side);
    golden_stroke_bent_edge(stroker, left, golden_xy_add(left, ahead), golden_xy_add(right, ahead));
    golden_raster_edge(stroker->raster, golden_xy_add(right, ahead), right);
}

/* A figure of no length still has its caps, which make a dot. */
static void golden_stroke_finish(golden_stroker *stroker, bool closed) {
    stroker->smooth = false;
    if (stroker->moved && closed) {
        golden_stroke_join(stroker, stroker->first_heading, 0);
    } else if (stroker->drawn) {
        if (!stroker->moved)
            stroker->heading = stroker->first_heading = golden_xy_bearing(0);
        golden_stroke_cap(stroker, stroker->at, stroker->heading);
        golden_stroke_cap(stroker, stroker->start, golden_stroke_reversed(stroker->first_heading));
    }
    stroker->drawn = stroker->moved = false;
}

void golden_outline_stroke(const golden_outline *outline, golden_pen pen, golden_raster *raster) {
    if (pen.width <= 0)
        return;
    golden_stroker stroker = {.raster = raster, .pen = pen, .radius = (pen.width + 1) / 2};
    int64_t reach = stroker.radius * GOLDEN_MITER_LIMIT;
    golden_flattener flattener = {
        .view = {-reach, -reach, raster->view.right + reach, raster->view.bottom + reach},
        /* A huge pen brings a huge stretch of curve into view, and coarser chords keep them few. */
        .flatness = GOLDEN_FLATNESS + (stroker.radius >> 14),
        .line_to = golden_stroke_line_to,
        .context = &stroker,
    };
    const golden_segment *segments = (const void *)outline->segments.data;
    for (size_t i = 0; i < outline->segments.nbytes / sizeof *segments; i++) {
        if (segments[i].verb == GOLDEN_VERB_MOVE) {
            golden_stroke_finish(&stroker, false);
            stroker.start = stroker.at = segments[i].to;
            continue;
        }
        stroker.smooth = false;
        golden_flatten(&flattener, stroker.at, &segments[i]);
        if (segments[i].verb == GOLDEN_VERB_CLOSE)
            golden_stroke_finish(&stroker, true);
    }
    golden_stroke_finish(&stroker, false);
}

#endif
