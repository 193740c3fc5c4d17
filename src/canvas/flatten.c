/* Cutting curves into chords, by halving them until each part is flat or out of view. */
#include "canvas/outline.h"

#ifndef GOLDEN_NO_CANVAS

/* Cubics are halved in units this much finer, so that the roundings do not add up. */
#define GOLDEN_CUBIC_FINER 64

static bool golden_flatten_hidden(const golden_bounds *view, golden_bounds box) {
    return box.right < view->left || box.left > view->right || box.bottom < view->top ||
           box.top > view->bottom;
}

static golden_bounds golden_flatten_hull(const golden_xy *points, size_t npoints, int64_t divisor,
                                         int64_t margin) {
    golden_bounds box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < npoints; i++) {
        box.left = GOLDEN_MIN(box.left, points[i].x / divisor - margin);
        box.top = GOLDEN_MIN(box.top, points[i].y / divisor - margin);
        box.right = GOLDEN_MAX(box.right, points[i].x / divisor + margin);
        box.bottom = GOLDEN_MAX(box.bottom, points[i].y / divisor + margin);
    }
    return box;
}

/* No less than the length of the second difference of three points. */
static int64_t golden_flatten_bend(const golden_xy *p) {
    return golden_magnitude(p[0].x - 2 * p[1].x + p[2].x) +
           golden_magnitude(p[0].y - 2 * p[1].y + p[2].y);
}

/* A cubic strays from its chord by at most 3/4 of its greater bend. Halving quarters the bends, so
 * the recursion is under 30 deep. */
static void golden_flatten_cubic(const golden_flattener *flattener, const golden_xy p[4]) {
    int64_t bend = GOLDEN_MAX(golden_flatten_bend(p), golden_flatten_bend(p + 1));
    if (bend / 4 * 3 <= flattener->flatness * GOLDEN_CUBIC_FINER ||
        golden_flatten_hidden(&flattener->view, golden_flatten_hull(p, 4, GOLDEN_CUBIC_FINER, 1))) {
        golden_xy to = {golden_rounded_ratio(p[3].x, GOLDEN_CUBIC_FINER),
                        golden_rounded_ratio(p[3].y, GOLDEN_CUBIC_FINER)};
        flattener->line_to(flattener->context, to);
        return;
    }
    golden_xy halves[7], between = golden_xy_mean(p[1], p[2]);
    halves[0] = p[0];
    halves[6] = p[3];
    halves[1] = golden_xy_mean(p[0], p[1]);
    halves[5] = golden_xy_mean(p[2], p[3]);
    halves[2] = golden_xy_mean(halves[1], between);
    halves[4] = golden_xy_mean(between, halves[5]);
    halves[3] = golden_xy_mean(halves[2], halves[4]);
    golden_flatten_cubic(flattener, halves);
    golden_flatten_cubic(flattener, halves + 3);
}

/* An arc bulges from a chord c by about c^2 / 8r; at a quarter turn, by a sixth more. */
static void golden_flatten_arc(const golden_flattener *flattener, golden_xy center, int64_t radius,
                               golden_xy from, golden_xy to) {
    const golden_xy ends[2] = {from, to};
    golden_xy chord = golden_xy_sub(to, from);
    int64_t bulge =
        golden_muldiv(chord.x, chord.x, 8 * radius) + golden_muldiv(chord.y, chord.y, 8 * radius);
    if (bulge < flattener->flatness ||
        golden_flatten_hidden(&flattener->view, golden_flatten_hull(ends, 2, 1, 2 * bulge))) {
        flattener->line_to(flattener->context, to);
        return;
    }
    golden_xy outwards = golden_xy_add(golden_xy_sub(from, center), golden_xy_sub(to, center));
    golden_xy half = golden_xy_add(center, golden_xy_along(golden_xy_direction(outwards), radius));
    golden_flatten_arc(flattener, center, radius, from, half);
    golden_flatten_arc(flattener, center, radius, half, to);
}

void golden_flatten(const golden_flattener *flattener, golden_xy from,
                    const golden_segment *segment) {
    if (segment->verb == GOLDEN_VERB_CUBIC) {
        golden_xy points[4] = {from, segment->controls[0], segment->controls[1], segment->to};
        for (size_t i = 0; i < 4; i++) {
            points[i].x *= GOLDEN_CUBIC_FINER;
            points[i].y *= GOLDEN_CUBIC_FINER;
        }
        golden_flatten_cubic(flattener, points);
    } else if (segment->verb == GOLDEN_VERB_ARC) {
        golden_flatten_arc(flattener, segment->controls[0], segment->radius, from, segment->to);
    } else {
        flattener->line_to(flattener->context, segment->to);
    }
}

void golden_tracer_line_to(void *context, golden_xy to) {
    golden_tracer *tracer = context;
    golden_raster_edge(tracer->raster, tracer->at, to);
    tracer->at = to;
}

void golden_outline_fill(const golden_outline *outline, golden_raster *raster) {
    const golden_segment *segments = (const void *)outline->segments.data;
    golden_tracer tracer = {raster, {0, 0}};
    golden_flattener flattener = {raster->view, GOLDEN_FLATNESS, golden_tracer_line_to, &tracer};
    golden_xy start = tracer.at;
    for (size_t i = 0; i < outline->segments.nbytes / sizeof *segments; i++) {
        if (segments[i].verb == GOLDEN_VERB_MOVE) {
            golden_tracer_line_to(&tracer, start);
            tracer.at = start = segments[i].to;
        } else {
            golden_flatten(&flattener, tracer.at, &segments[i]);
        }
    }
    golden_tracer_line_to(&tracer, start);
}

#endif
