/* A shape that grew or shrank: its box is found in both pictures, and its pixels must fit a stretch
 * from one to the other. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_OUTLINE_THIN 4 /* a shape no thicker than this is a stroke */

/* Whether a line holds a pixel that stands out from the ground. The search starts `*from` pixels
 * along, where the line next to it had one. */
static bool golden_line_has_ink(const golden_cluster *cluster, const golden_packed *picture,
                                golden_rgba ground, golden_box line, int32_t *from) {
    const int32_t least = GOLDEN_MIN(cluster->worst / 8, 16);
    const bool level = golden_box_height(line) == 1;
    const int32_t length = level ? golden_box_width(line) : golden_box_height(line);
    if (!golden_packed_holds(picture, line.left, line.top) ||
        !golden_packed_holds(picture, line.right - 1, line.bottom - 1))
        return false;
    for (int32_t i = 0, at = GOLDEN_MIN(*from, length - 1); i < length;
         i++, at = at + 1 < length ? at + 1 : 0) {
        if (golden_contrast(
                golden_seen(picture, line.left + (level ? at : 0), line.top + (level ? 0 : at)),
                ground) > least) {
            cluster->account->effort -= i + 1;
            *from = at;
            return true;
        }
    }
    cluster->account->effort -= length;
    return false;
}

/* The line of pixels along a side of a box, just inside it. Sides count from the left, clockwise.
 */
static golden_box golden_box_side(golden_box box, int side) {
    return (golden_box){side == 2 ? box.right - 1 : box.left, side == 3 ? box.bottom - 1 : box.top,
                        side == 0 ? box.left + 1 : box.right, side == 1 ? box.top + 1 : box.bottom};
}

static golden_box golden_box_pushed(golden_box box, int side, int32_t by) {
    return (golden_box){box.left - (side == 0) * by, box.top - (side == 1) * by,
                        box.right + (side == 2) * by, box.bottom + (side == 3) * by};
}

bool golden_cluster_enclose(const golden_cluster *cluster, golden_rgba ground, golden_box *box) {
    const int64_t limit = 32 * golden_box_area(golden_box_grown(*box, 24));
    const int64_t spent =
        GOLDEN_MAX(cluster->account->effort - 1024 - 16 * (int64_t)cluster->blob->npixels, 0);
    for (int32_t side = 0, nclear = 0, from = 0; nclear < 4;) {
        const golden_box wider = golden_box_pushed(*box, side, 1);
        const golden_box line = golden_box_side(wider, side);
        const bool ink = golden_line_has_ink(cluster, cluster->before, ground, line, &from) ||
                         golden_line_has_ink(cluster, cluster->after, ground, line, &from);
        nclear = ink ? 0 : nclear + 1;
        side = ink ? side : (side + 1) % 4;
        *box = ink ? wider : *box;
        if (cluster->account->effort < spent || golden_box_area(*box) > limit)
            return false;
    }
    return golden_box_area(*box) < (int64_t)cluster->after->width * cluster->after->height;
}

static golden_box golden_box_of_ink(const golden_cluster *cluster, const golden_packed *picture,
                                    golden_rgba ground, golden_box box) {
    for (int32_t side = 0, from = 0; side < 4; side++)
        while (golden_box_area(box) &&
               !golden_line_has_ink(cluster, picture, ground, golden_box_side(box, side), &from))
            box = golden_box_pushed(box, side, -1);
    return box;
}

/* Where a column or row of a larger shape lies in the smaller one, if its ends kept their looks
 * and its middle was drawn out. */
static int32_t golden_resize_source(int32_t at, int32_t start, int32_t end, int32_t old_start,
                                    int32_t old_end) {
    const int32_t middle = (old_start + old_end) / 2;
    return at - start < end - at ? GOLDEN_MIN(at - start + old_start, middle)
                                 : GOLDEN_MAX(at - end + old_end, middle);
}

/* A filled shape that grew all round, as a disc does, has its pixels near where scaling puts them.
 */
static bool golden_resize_scales(const golden_cluster *cluster, const golden_finding *finding,
                                 int32_t x, int32_t y) {
    const int side = golden_box_area(finding->was) > golden_box_area(finding->now);
    const golden_box to = side ? finding->was : finding->now,
                     from = side ? finding->now : finding->was;
    const golden_packed *small = side ? cluster->after : cluster->before;
    const golden_rgba pixel = golden_seen(side ? cluster->before : cluster->after, x, y);
    if (!cluster->one_way || cluster->blob->nstrips > 3 * (size_t)golden_box_height(to) ||
        GOLDEN_MIN(golden_box_width(from), golden_box_height(from)) < GOLDEN_EDGE_LENGTH_MIN ||
        golden_seen(small, (from.left + from.right) / 2, (from.top + from.bottom) / 2) ==
            golden_seen(small, from.left - 1, from.top - 1))
        return false;
    const int32_t u = from.left + (int32_t)((int64_t)(x - to.left) * golden_box_width(from) /
                                            golden_box_width(to));
    const int32_t v = from.top + (int32_t)((int64_t)(y - to.top) * golden_box_height(from) /
                                           golden_box_height(to));
    for (int32_t i = 0; i < 9; i++)
        if (3 * golden_contrast(pixel, golden_seen(small, u + i % 3 - 1, v + i / 3 - 1)) <=
            cluster->worst)
            return true;
    return false;
}

static bool golden_resize_fits(const golden_cluster *cluster, const golden_finding *finding,
                               int32_t x, int32_t y) {
    const int32_t delta =
        golden_contrast(golden_seen(cluster->before, x, y), golden_seen(cluster->after, x, y));
    for (int side = 0; side < 2; side++) {
        const golden_box to = side ? finding->was : finding->now,
                         from = side ? finding->now : finding->was;
        if (!golden_box_holds(to, x, y))
            continue;
        const golden_rgba pixel = golden_seen(side ? cluster->before : cluster->after, x, y);
        const int32_t u = golden_resize_source(x, to.left, to.right, from.left, from.right);
        const int32_t v = golden_resize_source(y, to.top, to.bottom, from.top, from.bottom);
        /* A label may cover the middle, so the fill is also sought near the ends. */
        const int32_t us[] = {u, from.left + golden_box_width(from) / 8, u};
        const int32_t vs[] = {v, v, from.top + golden_box_height(from) / 8};
        const bool inner[] = {true, u == (from.left + from.right) / 2,
                              v == (from.top + from.bottom) / 2};
        bool found = false;
        for (size_t i = 0; i < GOLDEN_COUNT(us) && !found; i++)
            found = inner[i] &&
                    3 * golden_contrast(pixel, golden_seen(side ? cluster->after : cluster->before,
                                                           us[i], vs[i])) <=
                        GOLDEN_MIN(cluster->worst, 2 * delta + cluster->worst / 8);
        if (!found)
            return golden_resize_scales(cluster, finding, x, y);
    }
    return true;
}

static bool golden_resize_holds(golden_cluster *cluster, golden_rgba ground,
                                golden_finding *finding) {
    golden_box box = cluster->blob->box;
    size_t nbare = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_rgba was =
            golden_seen(cluster->before, cluster->samples[i].x, cluster->samples[i].y);
        const golden_rgba now =
            golden_seen(cluster->after, cluster->samples[i].x, cluster->samples[i].y);
        nbare += 8 * GOLDEN_MIN(golden_contrast(was, ground), golden_contrast(now, ground)) <=
                 golden_contrast(was, now);
    }
    if (5 * nbare < cluster->nsamples || !golden_cluster_enclose(cluster, ground, &box))
        return false;
    const golden_box was = finding->was = golden_box_of_ink(cluster, cluster->before, ground, box);
    const golden_box now = finding->now = golden_box_of_ink(cluster, cluster->after, ground, box);
    const golden_vec gap = golden_box_gap(was, now);
    if (!golden_box_area(was) || !golden_box_area(now) || gap.x >= 0 || gap.y >= 0 ||
        (golden_box_width(was) == golden_box_width(now) &&
         golden_box_height(was) == golden_box_height(now)))
        return false;
    /* A move by a fraction of a pixel may change a box by one pixel. */
    const golden_vec growth = {golden_box_width(now) - golden_box_width(was),
                               golden_box_height(now) - golden_box_height(was)};
    if (golden_abs(growth.x) <= 1 && golden_abs(growth.y) <= 1 &&
        ((now.left != was.left && now.right != was.right) ||
         (now.top != was.top && now.bottom != was.bottom)))
        return false;
    size_t nfitting = 0, nouter = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        nfitting += golden_resize_fits(cluster, finding, at.x, at.y);
        nouter += golden_box_holds(was, at.x, at.y) != golden_box_holds(now, at.x, at.y);
    }
    return 8 * nfitting >= 7 * cluster->nsamples &&
           (cluster->one_way ? 16 : 5) * nouter >= cluster->nsamples;
}

bool golden_fit_resize(golden_cluster *cluster, golden_finding *finding) {
    golden_finding other = *finding;
    const golden_outlines edges = cluster->edges;
    if (cluster->quiet || !cluster->grounded ||
        40 * (GOLDEN_MIN(edges.born, edges.gone) + edges.kept) < edges.born + edges.gone)
        return false;
    /* The sides of a shape cross a row only a few times. */
    if (cluster->blob->nstrips > 6 * (size_t)golden_box_height(cluster->blob->box))
        return false;
    /* Next to a strip that a shape gained lie both the ground and the shape. */
    const bool first = golden_resize_holds(cluster, cluster->grounds[0], finding);
    const bool second = cluster->grounds[1] != cluster->grounds[0] &&
                        golden_resize_holds(cluster, cluster->grounds[1], &other);
    if (second && (!first || golden_box_area(other.now) < golden_box_area(finding->now)))
        *finding = other;
    if (!first && !second)
        return false;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        if (!golden_resize_fits(cluster, finding, x, y))
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
    }
    if (6 * cluster->rest.npixels > cluster->blob->npixels)
        return false;
    const golden_box was = finding->was, now = finding->now;
    const bool level = golden_box_width(was) > golden_box_height(was);
    const int32_t old_thickness = level ? golden_box_height(was) : golden_box_width(was);
    const int32_t thickness = level ? golden_box_height(now) : golden_box_width(now);
    const bool stroke = GOLDEN_MIN(old_thickness, thickness) <= GOLDEN_OUTLINE_THIN &&
                        GOLDEN_MAX(old_thickness, thickness) <= 2 * GOLDEN_OUTLINE_THIN &&
                        golden_box_area(was) >= 4 * (int64_t)old_thickness * old_thickness &&
                        golden_box_area(was) * thickness == golden_box_area(now) * old_thickness;
    finding->change.kind = stroke ? GOLDEN_CAUSE_WEIGHT : GOLDEN_CAUSE_RESIZED;
    finding->sign = !stroke ? 0 : thickness > old_thickness ? 1 : -1;
    finding->content = true;
    return true;
}

#endif
