/* What became of the outlines: a shape came or went. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_OUTLINE_LETTER 48  /* a letter is seldom larger */
#define GOLDEN_OUTLINE_PIXELS 512 /* about as many are looked at */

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
    if (!more || !cluster->grounded ||
        (cluster->quiet && cluster->worst > 2 * GOLDEN_ROUNDING_LEVELS))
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
    if (!blends && (!cluster->grounded || (!added && golden_cluster_bareness(cluster, false) < 90)))
        return false;
    finding->change.kind = added ? GOLDEN_CAUSE_ADDED : GOLDEN_CAUSE_REMOVED;
    finding->content = true;
    return GOLDEN_MAX(golden_box_width(box), golden_box_height(box)) > GOLDEN_OUTLINE_LETTER ||
           (cluster->blob->npixels >= GOLDEN_INK_PIXELS_MIN &&
            !golden_cluster_enclose(cluster, cluster->grounds[0], &box));
}

#endif
