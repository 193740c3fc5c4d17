/* What became of the outlines: a shape came, went, or changed its size. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_OUTLINE_LETTER 48  /* a letter is seldom larger */
#define GOLDEN_OUTLINE_PIXELS 768 /* about as many are looked at */
#define GOLDEN_OUTLINE_THIN 4     /* a shape no thicker than this is a stroke */

static void golden_edges_add(const golden_cluster *cluster, int32_t x, int32_t y,
                             golden_outlines *sums) {
    const golden_rgba was = golden_seen(cluster->before, x, y),
                      now = golden_seen(cluster->after, x, y);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t u = x + (i == 0) - (i == 1), v = y + (i == 2) - (i == 3);
        const golden_rgba next_was = golden_seen(cluster->before, u, v);
        const golden_rgba next_now = golden_seen(cluster->after, u, v);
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

golden_outlines golden_cluster_edges(const golden_cluster *cluster) {
    const golden_blob *blob = cluster->blob;
    const int32_t step = (int32_t)GOLDEN_MIN(1 + blob->npixels / GOLDEN_OUTLINE_PIXELS, 1 << 20);
    golden_outlines sums = {0};
    for (size_t i = 0; i < blob->nstrips; i++) {
        const golden_strip strip = blob->strips[i];
        const int32_t skip = step > 1 ? (int32_t)((uint32_t)golden_stir(1, i) % (uint32_t)step) : 0;
        for (int32_t x = strip.left + skip; x < strip.right; x += step)
            golden_edges_add(cluster, x, strip.y, &sums);
    }
    return sums;
}

/* The percent of the samples that are plain ground on the side where a shape would be missing, or
 * -1 if that side has the more ink: an outline that was filled in has lost edges too. */
static int64_t golden_cluster_bareness(const golden_cluster *cluster, bool added) {
    int64_t nground = 0, ink = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const int32_t was =
            golden_contrast(golden_seen(cluster->before, at.x, at.y), cluster->grounds[0]);
        const int32_t now =
            golden_contrast(golden_seen(cluster->after, at.x, at.y), cluster->ground_now);
        nground += 16 * (added ? was : now) <= (added ? now : was);
        ink += added ? was - now : now - was;
    }
    return ink > 0 ? -1 : 100 * nground / (int64_t)GOLDEN_MAX(cluster->nsamples, 1);
}

/* Edges came and hardly any went, or the reverse. Those that are in both pictures may be many, as
 * when a plate is put behind a label. A shape that only grew has lost an edge, where it ended. */
bool golden_fit_presence(golden_cluster *cluster, golden_finding *finding) {
    const golden_outlines edges = cluster->edges;
    const uint64_t npixels = cluster->blob->npixels;
    const int64_t more = GOLDEN_MAX(edges.born, edges.gone),
                  less = GOLDEN_MIN(edges.born, edges.gone);
    if (!more || (cluster->quiet && cluster->worst > 2 * GOLDEN_ROUNDING_LEVELS))
        return false;
    const int64_t bareness = golden_cluster_bareness(cluster, edges.born == more);
    const bool alone = (3 * (less + edges.kept) <= more && 8 * less <= more) ||
                       (npixels >= 150 && 12 * less <= more && 5 * edges.kept <= 4 * more);
    const bool behind = 20 * less <= more && edges.kept <= 2 * more && bareness >= 75 &&
                        2 * (int64_t)npixels > golden_box_area(cluster->blob->box);
    finding->change.kind = edges.born == more ? GOLDEN_CAUSE_ADDED : GOLDEN_CAUSE_REMOVED;
    finding->content = true;
    return bareness >= 0 && (alone || behind);
}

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

/* Grows a box until only `ground` lies round it in both pictures. False if it finds no end. */
static bool golden_cluster_enclose(const golden_cluster *cluster, golden_rgba ground,
                                   golden_box *box) {
    const int64_t limit = 32 * golden_box_area(golden_box_grown(*box, 24));
    const int64_t spent =
        GOLDEN_MAX(cluster->account->effort - 2048 - 16 * (int64_t)cluster->blob->npixels, 0);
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

/* On a ground that is not plain, the side without the shape goes on as the picture round it does.
 * Returns 1 if that is the expected side, -1 for the actual one, or 0. */
static int golden_cluster_blends(const golden_cluster *cluster) {
    size_t nblending[2] = {0, 0}, count = 0;
    for (size_t i = 0; i < cluster->nsamples; i += 1 + cluster->nsamples / 32, count++) {
        const golden_vec at = cluster->samples[i];
        const golden_rgba own[] = {golden_seen(cluster->before, at.x, at.y),
                                   golden_seen(cluster->after, at.x, at.y)};
        bool blends[2] = {false, false};
        for (int32_t way = 0; way < 4; way++) {
            for (int32_t step = 1; step <= GOLDEN_OUTLINE_LETTER / 2; step++) {
                const int32_t x = at.x + step * ((way == 0) - (way == 1)),
                              y = at.y + step * ((way == 2) - (way == 3));
                const golden_rgba round = golden_seen(cluster->before, x, y);
                if (round != golden_seen(cluster->after, x, y))
                    continue;
                for (int side = 0; side < 2; side++)
                    blends[side] |=
                        4 * golden_contrast(own[side], round) <= golden_contrast(own[0], own[1]);
                break;
            }
        }
        nblending[0] += blends[0];
        nblending[1] += blends[1];
    }
    const int bare = nblending[1] > nblending[0];
    return 5 * nblending[bare] < 4 * count || 16 * nblending[!bare] > count ? 0 : bare ? -1 : 1;
}

/* Whatever the edges did, one side has only ground there. But a stroke more or less in something
 * as small as a letter makes it another letter. */
bool golden_fit_bare(golden_cluster *cluster, golden_finding *finding) {
    golden_box box = cluster->blob->box;
    if (cluster->quiet || cluster->faint)
        return false;
    const int blends =
        cluster->blob->npixels <= GOLDEN_OUTLINE_PIXELS ? golden_cluster_blends(cluster) : 0;
    const bool added = blends ? blends > 0 : golden_cluster_bareness(cluster, true) >= 90;
    if (!blends && !added && golden_cluster_bareness(cluster, false) < 90)
        return false;
    finding->change.kind = added ? GOLDEN_CAUSE_ADDED : GOLDEN_CAUSE_REMOVED;
    finding->content = true;
    return GOLDEN_MAX(golden_box_width(box), golden_box_height(box)) > GOLDEN_OUTLINE_LETTER ||
           (cluster->blob->npixels >= GOLDEN_INK_PIXELS_MIN &&
            !golden_cluster_enclose(cluster, cluster->grounds[0], &box));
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
            return false;
    }
    return true;
}

static bool golden_resize_holds(golden_cluster *cluster, golden_rgba ground,
                                golden_finding *finding) {
    golden_box box = cluster->blob->box;
    if (!golden_cluster_enclose(cluster, ground, &box))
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
    return 8 * nfitting >= 7 * cluster->nsamples && 5 * nouter >= cluster->nsamples;
}

bool golden_fit_resize(golden_cluster *cluster, golden_finding *finding) {
    golden_finding other = *finding;
    const golden_outlines edges = cluster->edges;
    if (cluster->quiet ||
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
