/* Shapes that kept their coverage and changed colour. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_RECOLOR_WALKERS 48

static const golden_vec golden_four_ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct golden_dyes {
    golden_dye list[GOLDEN_RECOLORS_MAX];
    bool thin[GOLDEN_RECOLORS_MAX]; /* no pixel of it is surrounded by its like */
    size_t count;
} golden_dyes;

GOLDEN_INLINE bool golden_dyes_equal(golden_dye a, golden_dye b) {
    return a.from == b.from && a.to == b.to;
}

/* Whether a pixel is one and the same mixture of two dyes in both pictures. */
static bool golden_dye_is_mixed(golden_dye pixel, golden_dye one, golden_dye other) {
    int32_t span[8], offset[8], along = 0, length = 0;
    for (int i = 0; i < 8; i++) {
        const int32_t base = golden_channel(i < 4 ? other.from : other.to, i % 4);
        span[i] = golden_channel(i < 4 ? one.from : one.to, i % 4) - base;
        offset[i] = golden_channel(i < 4 ? pixel.from : pixel.to, i % 4) - base;
        along += span[i] * offset[i];
        length += span[i] * span[i];
    }
    along = GOLDEN_MIN(GOLDEN_MAX(along, 0), length);
    for (int i = 0; i < 8; i++)
        if (golden_abs(offset[i] * length - span[i] * along) > GOLDEN_ROUNDING_LEVELS * length)
            return false;
    return length != 0;
}

/* Whether a pixel can be a dye that is partly covered by some colour which did not change. It then
 * went the dye's way, but no further than the part of it that can be the dye. */
static bool golden_dye_is_covered(golden_dye pixel, golden_dye dye) {
    const int32_t full = golden_contrast(dye.from, dye.to);
    const int32_t away = golden_contrast(pixel.from, dye.from);
    const int32_t away_now = golden_contrast(pixel.to, dye.to);
    const int32_t delta = golden_contrast(pixel.from, pixel.to);
    if ((away == 0 && away_now > 8 * GOLDEN_ROUNDING_LEVELS) ||
        (away_now == 0 && away > 8 * GOLDEN_ROUNDING_LEVELS) ||
        255 * (delta - GOLDEN_ROUNDING_LEVELS) > full * (255 + 48 - GOLDEN_MAX(away, away_now)))
        return false;
    for (int i = 0; i < 4; i++) {
        const int32_t way = golden_channel(dye.to, i) - golden_channel(dye.from, i);
        const int32_t went = golden_channel(pixel.to, i) - golden_channel(pixel.from, i);
        if (went < GOLDEN_MIN(way, 0) - 1 || went > GOLDEN_MAX(way, 0) + 1)
            return false;
    }
    return true;
}

static bool golden_dye_is_flat(const golden_cluster *cluster, int32_t x, int32_t y,
                               golden_dye pixel) {
    for (size_t i = 0; i < GOLDEN_COUNT(golden_four_ways); i++)
        if (!golden_dyes_equal(pixel, golden_dye_at(cluster, x + golden_four_ways[i].x,
                                                    y + golden_four_ways[i].y)))
            return false;
    return true;
}

/* Whether there is an edge near, that a mixture this far from its dye could belong to. */
static bool golden_dye_is_on_edge(const golden_cluster *cluster, int32_t x, int32_t y,
                                  golden_dye pixel, golden_dye dye) {
    const int32_t away = golden_contrast(pixel.from, dye.from);
    for (int32_t v = y - 1; v <= y + 1; v++)
        for (int32_t u = x - 1; u <= x + 1; u++)
            if (6 * golden_contrast(pixel.from, golden_seen(cluster->before, u, v)) >= away)
                return !golden_dye_is_flat(cluster, x, y, pixel);
    return false;
}

/* The dye that accounts for a pixel, or -1. With `strictly`, a thin dye must lie on the ground. */
static int golden_dyes_match(const golden_cluster *cluster, const golden_dyes *dyes, int32_t x,
                             int32_t y, bool strictly) {
    const golden_dye pixel = golden_dye_at(cluster, x, y);
    const golden_dye ground = {cluster->grounds[0], cluster->ground_now};
    for (size_t i = 0; i < dyes->count; i++)
        if (golden_dyes_equal(pixel, dyes->list[i]))
            return (int)i;
    for (size_t i = 0; i < dyes->count; i++) {
        const golden_dye dye = dyes->list[i];
        bool mixed = dyes->thin[i] && golden_dye_is_mixed(pixel, dye, ground);
        if (mixed && !golden_dye_is_flat(cluster, x, y, pixel))
            return (int)i;
        mixed = !(strictly && dyes->thin[i]) && golden_dye_is_covered(pixel, dye);
        for (size_t k = 0; k < dyes->count && !mixed; k++)
            mixed = k != i && golden_dye_is_mixed(pixel, dye, dyes->list[k]);
        if (mixed && golden_dye_is_on_edge(cluster, x, y, pixel, dye))
            return (int)i;
    }
    return -1;
}

/* Walks from pixels of a dye to where it ends. If its old colour goes on beyond that, or its new
 * one, the outline is not the same in both pictures, and a shape came, went or changed its size. */
static bool golden_dye_kept_outline(const golden_cluster *cluster, golden_dye dye) {
    int nwalks = 0, nopen = 0, nbroken = 0;
    for (size_t i = 0; i < cluster->nsamples; i += 1 + cluster->nsamples / GOLDEN_RECOLOR_WALKERS) {
        if (!golden_dyes_equal(golden_dye_at(cluster, cluster->samples[i].x, cluster->samples[i].y),
                               dye))
            continue;
        for (size_t k = 0; k < GOLDEN_COUNT(golden_four_ways); k++) {
            const golden_vec way = golden_four_ways[k];
            golden_vec at = cluster->samples[i];
            while (golden_box_holds(cluster->blob->box, at.x, at.y) &&
                   golden_dyes_equal(golden_dye_at(cluster, at.x, at.y), dye))
                at = (golden_vec){at.x + way.x, at.y + way.y};
            if (!golden_packed_holds(cluster->after, at.x, at.y))
                continue;
            const golden_dye next = golden_dye_at(cluster, at.x, at.y);
            const golden_dye then = golden_dye_at(cluster, at.x + way.x, at.y + way.y);
            const bool broken =
                (next.from == dye.from && then.from == dye.from && then.to != dye.to) ||
                (next.to == dye.to && then.to == dye.to && then.from != dye.from);
            nwalks++;
            nbroken += broken;
            nopen += broken && then.from == then.to;
        }
    }
    return 8 * nopen <= nwalks && 2 * nbroken <= nwalks;
}

/* Of the samples that no dye accounts for: the commonest fill, or else the one that changed most,
 * since a thin stroke is nearest to its own colour there. */
static bool golden_dyes_nominate(const golden_cluster *cluster, golden_dyes *dyes,
                                 const bool *done) {
    golden_poll poll = {0};
    golden_dye *dye = &dyes->list[dyes->count];
    int32_t most = -1;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        if (done[i])
            continue;
        const golden_dye pixel = golden_dye_at(cluster, at.x, at.y);
        if (golden_dye_is_flat(cluster, at.x, at.y, pixel))
            golden_poll_add(&poll, (uint64_t)pixel.from << 32 | pixel.to);
        const int32_t rank = 256 * golden_contrast(pixel.from, pixel.to) +
                             golden_contrast(pixel.from, cluster->grounds[0]);
        if (rank > most)
            *dye = pixel;
        most = GOLDEN_MAX(most, rank);
    }
    uint64_t fill = 0;
    dyes->thin[dyes->count] = golden_poll_take(&poll, &fill) == 0;
    if (!dyes->thin[dyes->count])
        *dye = (golden_dye){(golden_rgba)(fill >> 32), (golden_rgba)fill};
    return most >= 0;
}

/* Ink in the colour of what it lies on is not there at all. */
static bool golden_dye_is_visible(const golden_cluster *cluster, const golden_dyes *dyes,
                                  golden_dye dye) {
    golden_dye under = {cluster->grounds[0], cluster->ground_now};
    if (dyes->count && !dyes->thin[0])
        under = dyes->list[0];
    const int32_t was = golden_contrast(dye.from, under.from),
                  now = golden_contrast(dye.to, under.to);
    return 8 * GOLDEN_MIN(was, now) > GOLDEN_MAX(was, now) &&
           GOLDEN_MIN(was, now) > 4 * cluster->slack;
}

/* Returns how many samples the dyes account for. */
static size_t golden_dyes_choose(const golden_cluster *cluster, golden_dyes *dyes) {
    bool done[GOLDEN_SAMPLES_MAX] = {0};
    size_t ndone = 0;
    while (dyes->count < GOLDEN_RECOLORS_MAX && golden_dyes_nominate(cluster, dyes, done)) {
        const golden_dye dye = dyes->list[dyes->count];
        const bool thin = dyes->thin[dyes->count];
        if (thin &&
            (!golden_dye_is_visible(cluster, dyes, dye) ||
             golden_contrast(dye.from, dye.to) <= (dyes->count ? GOLDEN_ROUNDING_LEVELS : 0)))
            break;
        if (!golden_dye_kept_outline(cluster, dye))
            break;
        dyes->count++;
        size_t ngained = 0;
        for (size_t i = 0; i < cluster->nsamples; i++) {
            const golden_vec at = cluster->samples[i];
            const bool gained = !done[i] && golden_dyes_match(cluster, dyes, at.x, at.y, true) >= 0;
            done[i] |= gained;
            ngained += gained;
        }
        /* Any pixel fits a thin dye that was made from it, so such a dye must fit most. */
        if (thin && (4 * ngained < 3 * (cluster->nsamples - ndone) || (ndone && ngained < 6))) {
            dyes->count--;
            break;
        }
        ndone += ngained;
    }
    return ndone;
}

bool golden_cluster_is_fringe(const golden_cluster *cluster) {
    int64_t balance = 0;
    for (size_t i = 0; i < cluster->nsamples; i += 1 + cluster->nsamples / GOLDEN_RECOLOR_WALKERS) {
        const golden_vec at = cluster->samples[i];
        const golden_dye pixel = golden_dye_at(cluster, at.x, at.y);
        bool fringe = false;
        for (int32_t way = 0; way < 2 && !fringe; way++) {
            const golden_dye one = golden_dye_at(cluster, at.x + 2 * way, at.y + 2 * !way);
            const golden_dye other = golden_dye_at(cluster, at.x - 2 * way, at.y - 2 * !way);
            fringe = golden_contrast(one.from, one.to) <= cluster->slack &&
                     golden_contrast(other.from, other.to) <= cluster->slack &&
                     golden_contrast(one.from, other.from) + GOLDEN_ROUNDING_LEVELS >=
                         GOLDEN_MAX(golden_contrast(pixel.from, one.from),
                                    golden_contrast(pixel.from, other.from)) &&
                     golden_contrast(one.to, other.to) + GOLDEN_ROUNDING_LEVELS >=
                         GOLDEN_MAX(golden_contrast(pixel.to, one.to),
                                    golden_contrast(pixel.to, other.to));
        }
        balance += fringe ? 1 : -1;
    }
    return balance > 0;
}

/* Whether a pixel went just its dye's way, as a mixture of it does. Where one does not, the kind
 * still holds, but two such changes are not known to be the same. */
static bool golden_dyes_fit_exactly(const golden_dyes *dyes, golden_dye pixel, golden_dye dye) {
    const int32_t full = golden_contrast(dye.from, dye.to),
                  delta = golden_contrast(pixel.from, pixel.to);
    bool along = true;
    for (int i = 0; i < 4; i++) {
        const int32_t way = golden_channel(dye.to, i) - golden_channel(dye.from, i);
        const int32_t went = golden_channel(pixel.to, i) - golden_channel(pixel.from, i);
        along &= golden_abs(went * full - way * delta) <= (GOLDEN_ROUNDING_LEVELS + 1) * full;
    }
    for (size_t k = 0; k < dyes->count && !along; k++)
        along = golden_dye_is_mixed(pixel, dye, dyes->list[k]);
    return along;
}

/* A few pixels of an edge that moved a little also went one way, all of them. So a thin stroke must
 * have kept its edges, and a change of a level or two must be seen in the stroke's own colour. */
static bool golden_dyes_hold_for_strokes(const golden_cluster *cluster, golden_dye dye,
                                         bool all_fit, bool fringe) {
    const golden_outlines edges = cluster->edges;
    const uint64_t npixels = cluster->blob->npixels;
    if ((fringe && !all_fit) ||
        (npixels < GOLDEN_INK_PIXELS_MIN && (cluster->slack || (edges.kept && cluster->quiet))))
        return false;
    if (cluster->worst > GOLDEN_ROUNDING_LEVELS)
        return edges.kept >= 7 * (edges.born + edges.gone);
    size_t npure = 0;
    for (size_t i = 0; i < cluster->nsamples; i++)
        npure += golden_dyes_equal(
            golden_dye_at(cluster, cluster->samples[i].x, cluster->samples[i].y), dye);
    return all_fit && !fringe &&
           golden_contrast(dye.from, cluster->grounds[0]) >=
               GOLDEN_MAX(3 * cluster->contrast / 4, 16) &&
           npixels >= 3 * GOLDEN_INK_PIXELS_MIN &&
           (4 * npure >= cluster->nsamples ||
            4 * (int64_t)npixels >= golden_box_area(cluster->blob->box));
}

bool golden_fit_recolor(golden_cluster *cluster, golden_finding *finding) {
    golden_dyes dyes = {0};
    golden_change *change = &finding->change;
    const size_t ndone = golden_dyes_choose(cluster, &dyes);
    const bool all_fit = ndone == cluster->nsamples;
    if (2 * ndone <= cluster->nsamples || (dyes.count == GOLDEN_RECOLORS_MAX && !all_fit))
        return false;
    if (4 * ndone < 3 * cluster->nsamples && golden_fit_tone(cluster, finding))
        return true;
    const bool fringe = dyes.thin[0] && golden_cluster_is_fringe(cluster);
    if (dyes.thin[0] && !golden_dyes_hold_for_strokes(cluster, dyes.list[0], all_fit, fringe))
        return false;
    int32_t purest[GOLDEN_RECOLORS_MAX] = {0};
    golden_dye last = {0};
    int last_match = -1;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const golden_dye pixel = golden_dye_at(cluster, x, y);
        if (last_match >= 0 && golden_dyes_equal(pixel, last)) {
            change->colors[last_match].pixels++;
            continue;
        }
        int match = golden_dyes_match(cluster, &dyes, x, y, false);
        /* The samples may have missed the purest pixel of a thin stroke. */
        const golden_dye ground = {cluster->grounds[0], cluster->ground_now};
        if (dyes.count == 1 && dyes.thin[0] && golden_dye_is_mixed(dyes.list[0], pixel, ground) &&
            golden_contrast(pixel.from, ground.from) >
                golden_contrast(dyes.list[0].from, ground.from)) {
            dyes.list[0] = pixel;
            purest[0] = match = 0;
        }
        if (match < 0) {
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
            continue;
        }
        golden_recolor *colors = &change->colors[match];
        colors->pixels++;
        finding->content |= !golden_dyes_fit_exactly(&dyes, pixel, dyes.list[match]);
        if (golden_dyes_equal(pixel, dyes.list[match])) {
            last = pixel;
            last_match = match;
            if (!purest[match]++) {
                colors->from = golden_rgba_color(golden_stored(cluster->before, x, y));
                colors->to = golden_rgba_color(golden_stored(cluster->after, x, y));
            }
        }
    }
    const int32_t full = golden_contrast(dyes.list[0].from, dyes.list[0].to);
    golden_change found = *change;
    found.ncolors = dyes.count;
    golden_change_take_colors(change, &found);
    change->kind = GOLDEN_CAUSE_RECOLOR;
    finding->thin = dyes.thin[0];
    /* A gradient is all mixtures too, and its end is only one of its colours. */
    if (dyes.thin[0] && golden_cluster_is_solid(cluster) &&
        9 * golden_box_area(cluster->blob->box) < 10 * (int64_t)cluster->blob->npixels)
        finding->content = finding->loose = true;
    finding->faint = dyes.thin[0] && cluster->quiet &&
                     (fringe || cluster->blob->npixels < 32 || cluster->slack ||
                      4 * cluster->rest.npixels > cluster->blob->npixels);
    cluster->slack = GOLDEN_MAX(cluster->slack, full);
    return true;
}

#endif
