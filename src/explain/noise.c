/* What counts as noise. People dismiss noise, so these tests look at every pixel. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_ROUNDING_WORST 4

/* The most that a pixel differs from one of its eight neighbours, or `enough` once it is that. */
GOLDEN_INLINE int32_t golden_edge_contrast(const golden_packed *picture, int32_t x, int32_t y,
                                           int32_t enough) {
    static const int8_t pairs[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const golden_rgba pixel = golden_seen(picture, x, y);
    int32_t most = 0;
    for (size_t i = 0; i < GOLDEN_COUNT(pairs) && most < enough; i++) {
        const golden_rgba one = golden_seen(picture, x + pairs[i][0], y + pairs[i][1]);
        const golden_rgba other = golden_seen(picture, x - pairs[i][0], y - pairs[i][1]);
        const int32_t sides[] = {golden_contrast(one, other), golden_contrast(pixel, one),
                                 golden_contrast(pixel, other)};
        most = GOLDEN_MAX(GOLDEN_MAX(most, sides[0]), GOLDEN_MAX(sides[1], sides[2]));
    }
    return most;
}

bool golden_is_plain(const golden_packed *picture, int32_t x, int32_t y) {
    const golden_rgba pixel = golden_seen(picture, x, y);
    return pixel == golden_seen(picture, x - 1, y - 1) &&
           pixel == golden_seen(picture, x + 1, y + 1) &&
           pixel == golden_seen(picture, x - 1, y + 1) &&
           pixel == golden_seen(picture, x + 1, y - 1);
}

/* The edge must be there in both pictures, so on plain ground any change is loud. A rasteriser with
 * no antialiasing changes a pixel by all of an edge's contrast. */
bool golden_pixel_is_loud(const golden_cluster *cluster, int32_t x, int32_t y, int32_t percent) {
    const int32_t delta =
        golden_contrast(golden_seen(cluster->before, x, y), golden_seen(cluster->after, x, y));
    const int32_t needed = (delta - GOLDEN_ROUNDING_LEVELS - cluster->slack) * 100 / percent;
    return needed > 0 && (golden_edge_contrast(cluster->before, x, y, needed) < needed ||
                          golden_edge_contrast(cluster->after, x, y, needed) < needed);
}

/* The comparison has looked at every pixel, and found none that is off by more than rounding.
 * What no model fits is then noise in any case, so samples will do. */
static bool golden_cluster_is_within_rounding(const golden_cluster *cluster) {
    const golden_evidence *evidence = cluster->account->evidence;
    return evidence->same_size && evidence->result->worst_delta <= GOLDEN_ROUNDING_WORST;
}

bool golden_cluster_is_quiet(const golden_cluster *cluster, int32_t percent) {
    for (size_t i = 0; i < cluster->nsamples; i++)
        if (golden_pixel_is_loud(cluster, cluster->samples[i].x, cluster->samples[i].y, percent))
            return false;
    if (cluster->nsamples == cluster->blob->npixels || golden_cluster_is_within_rounding(cluster))
        return true;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        if (golden_pixel_is_loud(cluster, x, y, percent))
            return false;
    }
    return true;
}

bool golden_cluster_is_solid(const golden_cluster *cluster) {
    size_t nsolid = 0;
    if (golden_box_height(cluster->blob->box) < 16 || cluster->blob->npixels < 512)
        return false;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        int nchanged = 0;
        for (int32_t k = 0; k < 9 && k - nchanged < 3; k++) {
            const int32_t x = cluster->samples[i].x + (k % 3 - 1) * 4,
                          y = cluster->samples[i].y + (k / 3 - 1) * 4;
            nchanged += golden_contrast(golden_seen(cluster->before, x, y),
                                        golden_seen(cluster->after, x, y)) > cluster->slack + 1;
        }
        nsolid += nchanged >= 7;
    }
    return 4 * nsolid > cluster->nsamples;
}

golden_vec golden_cluster_unrest(const golden_cluster *cluster) {
    int64_t contrast = 1, sums[4] = {0}, net = 0, deltas = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const golden_rgba was = golden_seen(cluster->before, at.x, at.y);
        const golden_rgba now = golden_seen(cluster->after, at.x, at.y);
        contrast += golden_edge_contrast(cluster->before, at.x, at.y, 255);
        deltas += GOLDEN_MAX(golden_contrast(was, now) - cluster->slack, 0);
        for (int c = 0; c < 4; c++)
            sums[c] += golden_channel(now, c) - golden_channel(was, c);
    }
    for (int c = 0; c < 4; c++)
        net = GOLDEN_MAX(net, golden_abs64(sums[c]) - cluster->slack * (int64_t)cluster->nsamples);
    return (golden_vec){(int32_t)GOLDEN_MIN(100 * deltas / contrast, 100),
                        (int32_t)GOLDEN_MIN(100 * net / contrast, 100)};
}

/* Leaves the pixels that are off by more in the rest, and returns the worst of the others. */
static int32_t golden_cluster_keep_rounding(golden_cluster *cluster) {
    int32_t worst = 0;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const int32_t delta =
            golden_contrast(golden_seen(cluster->before, x, y), golden_seen(cluster->after, x, y));
        if (delta > GOLDEN_ROUNDING_WORST)
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
        else
            worst = GOLDEN_MAX(worst, delta);
    }
    return worst;
}

/* A few levels, scattered. A solid patch of a plain fill that went one way was recoloured. */
bool golden_fit_rounding(golden_cluster *cluster, golden_finding *finding) {
    if (cluster->worst > GOLDEN_ROUNDING_WORST)
        return false;
    const golden_vec first = cluster->samples[0];
    const golden_rgba first_was = golden_seen(cluster->before, first.x, first.y);
    const golden_rgba first_now = golden_seen(cluster->after, first.x, first.y);
    size_t nalike = 0;
    for (size_t i = 0; i < cluster->nsamples; i++)
        nalike +=
            golden_seen(cluster->before, cluster->samples[i].x, cluster->samples[i].y) ==
                first_was &&
            golden_seen(cluster->after, cluster->samples[i].x, cluster->samples[i].y) == first_now;
    const bool solid = cluster->blob->npixels >= 8 &&
                       2 * (int64_t)cluster->blob->npixels > golden_box_area(cluster->blob->box);
    if (solid && nalike == cluster->nsamples && cluster->edges.kept == 0 &&
        (!cluster->edges.born || !cluster->edges.gone)) {
        GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
            if (golden_seen(cluster->before, x, y) != first_was ||
                golden_seen(cluster->after, x, y) != first_now)
                golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
        }
        finding->change.kind = GOLDEN_CAUSE_RECOLOR;
        finding->change.ncolors = 1;
        finding->change.colors[0] =
            (golden_recolor){golden_rgba_color(golden_stored(cluster->before, first.x, first.y)),
                             golden_rgba_color(golden_stored(cluster->after, first.x, first.y)),
                             cluster->blob->npixels - cluster->rest.npixels};
        return true;
    }
    if (golden_cluster_is_within_rounding(cluster) &&
        cluster->worst >= (int32_t)cluster->account->evidence->result->worst_delta)
        finding->worst = cluster->worst;
    else
        finding->worst = golden_cluster_keep_rounding(cluster);
    finding->content = finding->worst > GOLDEN_ROUNDING_LEVELS;
    finding->change.kind = GOLDEN_CAUSE_ROUNDING;
    return true;
}

#endif
