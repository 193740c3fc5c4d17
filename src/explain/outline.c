/* What became of the outlines: a shape came, went, or changed its size. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_OUTLINE_PIXELS 2048 /* about as many are looked at */
#define GOLDEN_OUTLINE_THIN 4      /* a shape no thicker than this is a stroke */

static void golden_edges_add(const golden_group *group, int32_t x, int32_t y,
                             golden_edge_sums *sums) {
    const golden_rgba was = golden_seen(group->before, x, y), now = golden_seen(group->after, x, y);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t u = x + (i == 0) - (i == 1), v = y + (i == 2) - (i == 3);
        const golden_rgba next_was = golden_seen(group->before, u, v);
        const golden_rgba next_now = golden_seen(group->after, u, v);
        if (was == next_was && now == next_now)
            continue;
        const int32_t old = golden_contrast(was, next_was), new = golden_contrast(now, next_now);
        int32_t change = 0;
        for (int c = 0; c < 4; c++) {
            const int32_t step = golden_channel(now, c) - golden_channel(next_now, c) -
                                 golden_channel(was, c) + golden_channel(next_was, c);
            change = GOLDEN_MAX(change, golden_abs(step));
        }
        /* An edge between two differing pixels is met from both of its sides. */
        change *= next_was == next_now ? 2 : 1;
        *(4 * old < new ? &sums->born : 4 * new < old ? &sums->gone : &sums->kept) += change;
    }
}

golden_edge_sums golden_group_edges(const golden_group *group) {
    const golden_part *part = group->part;
    const int32_t step = (int32_t)GOLDEN_MIN(1 + part->npixels / GOLDEN_OUTLINE_PIXELS, 1 << 20);
    golden_edge_sums sums = {0};
    for (size_t i = 0; i < part->nstrips; i++) {
        const golden_strip strip = part->strips[i];
        const int32_t skip = step > 1 ? (int32_t)((uint32_t)golden_stir(1, i) % (uint32_t)step) : 0;
        for (int32_t x = strip.left + skip; x < strip.right; x += step)
            golden_edges_add(group, x, strip.y, &sums);
    }
    return sums;
}

/* Edges that are in both pictures may be many, as when a plate is put behind a label. But a shape
 * that only grew has lost an edge, where it ended before. */
bool golden_fit_presence(golden_group *group, golden_finding *finding) {
    const golden_edge_sums edges = group->edges;
    const int64_t more = GOLDEN_MAX(edges.born, edges.gone),
                  less = GOLDEN_MIN(edges.born, edges.gone);
    if (group->quiet && group->worst > 2 * GOLDEN_ROUNDING_LEVELS)
        return false;
    size_t nground = 0;
    for (size_t i = 0; i < group->nsamples; i++)
        nground +=
            16 * golden_contrast(golden_seen(edges.born == more ? group->before : group->after,
                                             group->samples[i].x, group->samples[i].y),
                                 group->grounds[0]) <=
            group->worst;
    const bool alone =
        (3 * (less + edges.kept) <= more && 8 * less <= more) ||
        (group->part->npixels >= 150 && 12 * less <= more && 5 * edges.kept <= 4 * more);
    const bool behind = 20 * less <= more && edges.kept <= 2 * more &&
                        4 * nground >= 3 * group->nsamples &&
                        2 * (int64_t)group->part->npixels > golden_box_area(group->part->box);
    if (!more || !(alone || behind))
        return false;
    finding->change.kind = edges.born == more ? GOLDEN_CAUSE_ADDED : GOLDEN_CAUSE_REMOVED;
    finding->content = true;
    return true;
}

/* Whether a box holds a pixel that stands out from the ground. */
static bool golden_box_has_ink(const golden_group *group, const golden_packed *picture,
                               golden_rgba ground, golden_box box) {
    const int32_t least = GOLDEN_MIN(group->worst / 8, 16);
    for (int32_t y = GOLDEN_MAX(box.top, 0); y < GOLDEN_MIN(box.bottom, picture->height); y++) {
        for (int32_t x = GOLDEN_MAX(box.left, 0); x < GOLDEN_MIN(box.right, picture->width); x++) {
            group->account->effort--;
            if (golden_contrast(golden_seen(picture, x, y), ground) > least)
                return true;
        }
    }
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

bool golden_group_enclose(const golden_group *group, golden_rgba ground, golden_box *box) {
    const int64_t limit = 64 * golden_box_area(golden_box_grown(*box, 24));
    for (int side = 0, nclear = 0; nclear < 4; side = (side + 1) % 4) {
        const golden_box wider = golden_box_pushed(*box, side, 1);
        const golden_box line = golden_box_side(wider, side);
        const bool ink = golden_box_has_ink(group, group->before, ground, line) ||
                         golden_box_has_ink(group, group->after, ground, line);
        nclear = ink ? 0 : nclear + 1;
        *box = ink ? wider : *box;
        if (group->account->effort < 0 || golden_box_area(*box) > limit)
            return false;
    }
    return golden_box_area(*box) < (int64_t)group->after->width * group->after->height;
}

static golden_box golden_box_of_ink(const golden_group *group, const golden_packed *picture,
                                    golden_rgba ground, golden_box box) {
    for (int side = 0; side < 4; side++)
        while (golden_box_area(box) &&
               !golden_box_has_ink(group, picture, ground, golden_box_side(box, side)))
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

static bool golden_resize_fits(const golden_group *group, const golden_finding *finding, int32_t x,
                               int32_t y) {
    for (int side = 0; side < 2; side++) {
        const golden_box to = side ? finding->was : finding->now,
                         from = side ? finding->now : finding->was;
        if (!golden_box_holds(to, x, y))
            continue;
        const golden_rgba pixel = golden_seen(side ? group->before : group->after, x, y);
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
                    3 * golden_contrast(pixel, golden_seen(side ? group->after : group->before,
                                                           us[i], vs[i])) <=
                        group->worst;
        if (!found)
            return false;
    }
    return true;
}

static bool golden_resize_holds(golden_group *group, golden_rgba ground, golden_finding *finding) {
    golden_box box = group->part->box;
    if (!golden_group_enclose(group, ground, &box))
        return false;
    const golden_box was = finding->was = golden_box_of_ink(group, group->before, ground, box);
    const golden_box now = finding->now = golden_box_of_ink(group, group->after, ground, box);
    const golden_xy gap = golden_box_gap(was, now);
    if (!golden_box_area(was) || !golden_box_area(now) || gap.x >= 0 || gap.y >= 0 ||
        (golden_box_width(was) == golden_box_width(now) &&
         golden_box_height(was) == golden_box_height(now)))
        return false;
    /* A move by a fraction of a pixel may change a box by one pixel. */
    const golden_xy growth = {golden_box_width(now) - golden_box_width(was),
                              golden_box_height(now) - golden_box_height(was)};
    if (golden_abs(growth.x) <= 1 && golden_abs(growth.y) <= 1 &&
        ((now.left != was.left && now.right != was.right) ||
         (now.top != was.top && now.bottom != was.bottom)))
        return false;
    size_t nfitting = 0, nouter = 0;
    for (size_t i = 0; i < group->nsamples; i++) {
        const golden_xy at = group->samples[i];
        nfitting += golden_resize_fits(group, finding, at.x, at.y);
        nouter += golden_box_holds(was, at.x, at.y) != golden_box_holds(now, at.x, at.y);
    }
    return 8 * nfitting >= 7 * group->nsamples && 5 * nouter >= group->nsamples;
}

bool golden_fit_resize(golden_group *group, golden_finding *finding) {
    golden_finding other = *finding;
    const golden_edge_sums edges = group->edges;
    if (group->quiet ||
        40 * (GOLDEN_MIN(edges.born, edges.gone) + edges.kept) < edges.born + edges.gone)
        return false;
    /* Next to a strip that a shape gained lie both the ground and the shape. */
    const bool first = golden_resize_holds(group, group->grounds[0], finding);
    const bool second = group->grounds[1] != group->grounds[0] &&
                        golden_resize_holds(group, group->grounds[1], &other);
    if (second && (!first || golden_box_area(other.now) < golden_box_area(finding->now)))
        *finding = other;
    if (!first && !second)
        return false;
    GOLDEN_EACH_PIXEL(group->part, x, y) {
        if (!golden_resize_fits(group, finding, x, y))
            golden_part_add(&group->rest, group->account->pool, y, x, x + 1);
    }
    const golden_box was = finding->was, now = finding->now;
    const bool level = golden_box_width(was) > golden_box_height(was);
    const int32_t old = level ? golden_box_height(was) : golden_box_width(was);
    const int32_t new = level ? golden_box_height(now) : golden_box_width(now);
    const bool stroke = GOLDEN_MIN(old, new) <= GOLDEN_OUTLINE_THIN &&
                        GOLDEN_MAX(old, new) <= 2 * GOLDEN_OUTLINE_THIN &&
                        golden_box_area(was) >= 4 * (int64_t)old * old &&
                        golden_box_area(was) * new == golden_box_area(now) * old;
    finding->change.kind = stroke ? GOLDEN_CAUSE_WEIGHT : GOLDEN_CAUSE_RESIZED;
    finding->amount = stroke ? 100 * new / old - 100 : 0;
    finding->content = true;
    return true;
}

#endif
