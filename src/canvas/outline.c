/* Building outlines. */
#include "canvas/outline.h"

#ifndef GOLDEN_NO_CANVAS

static void golden_outline_store(golden_outline *outline, golden_segment segment) {
    golden_buffer_append(&outline->segments, &segment, sizeof segment);
    outline->at = segment.to;
}

static void golden_outline_extend(golden_outline *outline, golden_segment segment) {
    if (!outline->open)
        golden_outline_move(outline, outline->at);
    golden_outline_store(outline, segment);
}

void golden_outline_reset(golden_outline *outline) {
    if (outline->segments.nbytes > 0)
        golden_buffer_resize(&outline->segments, 0);
    outline->open = false;
}

void golden_outline_move(golden_outline *outline, golden_xy to) {
    golden_outline_store(outline, (golden_segment){.verb = GOLDEN_VERB_MOVE, .to = to});
    outline->start = to;
    outline->open = true;
}

void golden_outline_line(golden_outline *outline, golden_xy to) {
    golden_outline_extend(outline, (golden_segment){.verb = GOLDEN_VERB_LINE, .to = to});
}

static golden_xy golden_outline_two_thirds(golden_xy from, golden_xy to) {
    return (golden_xy){golden_rounded_ratio(from.x + 2 * to.x, 3),
                       golden_rounded_ratio(from.y + 2 * to.y, 3)};
}

void golden_outline_quad(golden_outline *outline, golden_xy control, golden_xy to) {
    golden_outline_cubic(outline, golden_outline_two_thirds(outline->at, control),
                         golden_outline_two_thirds(to, control), to);
}

void golden_outline_cubic(golden_outline *outline, golden_xy first, golden_xy second,
                          golden_xy to) {
    golden_outline_extend(outline, (golden_segment){GOLDEN_VERB_CUBIC, {first, second}, to, 0});
}

void golden_outline_close(golden_outline *outline) {
    if (!outline->open)
        return;
    golden_segment close = {.verb = GOLDEN_VERB_CLOSE, .to = outline->start};
    golden_outline_store(outline, close);
    outline->open = false;
}

static golden_xy golden_outline_on_circle(golden_xy center, int64_t radius, int64_t degrees) {
    return golden_xy_add(center, golden_xy_along(golden_xy_bearing(degrees), radius));
}

void golden_outline_arc(golden_outline *outline, golden_xy center, int64_t radius, int32_t start,
                        int32_t sweep) {
    radius = GOLDEN_MAX(radius, 0);
    golden_xy first = golden_outline_on_circle(center, radius, start);
    if (outline->open)
        golden_outline_line(outline, first);
    else
        golden_outline_move(outline, first);

    int64_t angle = start, end = angle + golden_clamped(sweep, -360, 360);
    while (radius > 0 && angle != end) {
        angle += golden_clamped(end - angle, -90, 90);
        golden_xy to = golden_outline_on_circle(center, radius, angle);
        golden_outline_extend(outline, (golden_segment){GOLDEN_VERB_ARC, {center}, to, radius});
    }
}

void golden_outline_round_rect(golden_outline *outline, golden_bounds box, int64_t radius) {
    int64_t shorter = GOLDEN_MIN(box.right - box.left, box.bottom - box.top);
    outline->open = false;
    if (shorter <= 0)
        return;
    radius = golden_clamped(radius, 0, shorter / 2);
    int64_t left = box.left + radius, right = box.right - radius;
    int64_t top = box.top + radius, bottom = box.bottom - radius;
    golden_outline_arc(outline, (golden_xy){left, top}, radius, 180, 90);
    golden_outline_arc(outline, (golden_xy){right, top}, radius, 270, 90);
    golden_outline_arc(outline, (golden_xy){right, bottom}, radius, 0, 90);
    golden_outline_arc(outline, (golden_xy){left, bottom}, radius, 90, 90);
    golden_outline_close(outline);
}

void golden_outline_circle(golden_outline *outline, golden_xy center, int64_t radius) {
    outline->open = false;
    if (radius <= 0)
        return;
    golden_outline_arc(outline, center, radius, 0, 360);
    golden_outline_close(outline);
}

#endif
