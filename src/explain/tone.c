/* Changes of colour that no list of colours fits, and that show only in the sum of the pixels. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

/* Thin strokes that changed colour, and were antialiased otherwise too. No single pixel shows it,
 * but their sum does: it changed in hue, or each pixel changed in step with its coverage. */
bool golden_fit_tint(golden_cluster *cluster, golden_finding *finding) {
    int64_t inks[4] = {0}, steps[4] = {0}, cover = 0, along = 0, length = 1, misfit = 0, aside = 0;
    golden_vec purest = cluster->samples[0];
    int32_t full = 0;
    if (cluster->blob->npixels < 32 ||
        2 * (cluster->edges.born + cluster->edges.gone) > cluster->edges.kept)
        return false;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_dye pixel =
            golden_dye_at(cluster, cluster->samples[i].x, cluster->samples[i].y);
        const int32_t ink = golden_contrast(pixel.from, cluster->grounds[0]);
        purest = ink > full ? cluster->samples[i] : purest;
        full = GOLDEN_MAX(full, ink);
        cover += ink;
        for (int c = 0; c < 4; c++) {
            inks[c] += golden_channel(pixel.from, c) - golden_channel(cluster->grounds[0], c);
            steps[c] += golden_channel(pixel.to, c) - golden_channel(pixel.from, c);
        }
    }
    if (8 * cover < full * (int64_t)cluster->nsamples || cover == 0)
        return false;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_dye pixel =
            golden_dye_at(cluster, cluster->samples[i].x, cluster->samples[i].y);
        const int32_t ink = golden_contrast(pixel.from, cluster->grounds[0]);
        int64_t most = 0;
        for (int c = 0; c < 4; c++)
            most = GOLDEN_MAX(most,
                              golden_abs64(golden_channel(pixel.to, c) -
                                           golden_channel(pixel.from, c) - steps[c] * ink / cover));
        misfit += most;
    }
    for (int c = 0; c < 4; c++) {
        along += inks[c] * steps[c];
        length += inks[c] * inks[c];
    }
    for (int c = 0; c < 4; c++)
        aside = GOLDEN_MAX(aside, golden_abs64(steps[c] - along * inks[c] / length));
    /* `aside` is the part of the change that more or less of the old ink cannot give. */
    const bool hue = 25 * aside > cover && 4 * aside > cluster->deltas &&
                     10 * misfit < 9 * cluster->deltas && 5 * misfit < 2 * cover;
    if (!hue &&
        (20 * misfit > 9 * cluster->deltas || 16 * cluster->deltas < cover || 8 * misfit > cover))
        return false;
    if (golden_cluster_is_fringe(cluster))
        return false;
    const golden_rgba from = golden_stored(cluster->before, purest.x, purest.y);
    golden_rgba to = 0;
    for (int c = 0; c < 4; c++) {
        const int64_t level = golden_channel(from, c) + steps[c] * full / cover;
        to |= (golden_rgba)GOLDEN_MIN(GOLDEN_MAX(level, 0), 255) << 8 * c;
    }
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const golden_dye pixel = golden_dye_at(cluster, x, y);
        const int32_t was = golden_contrast(pixel.from, cluster->grounds[0]);
        const int32_t now = golden_contrast(pixel.to, cluster->grounds[0]);
        if (2 * golden_abs(now * full - was * golden_contrast(to, cluster->grounds[0])) >
            full * GOLDEN_MAX(full, golden_contrast(to, cluster->grounds[0])))
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
    }
    finding->change.kind = GOLDEN_CAUSE_RECOLOR;
    finding->change.ncolors = 1;
    finding->change.colors[0] = (golden_recolor){golden_rgba_color(from), golden_rgba_color(to),
                                                 cluster->blob->npixels - cluster->rest.npixels};
    finding->content = finding->thin = true;
    finding->faint = cluster->quiet && cluster->blob->npixels < 96;
    return 16 * cluster->rest.npixels <= cluster->blob->npixels;
}

/* Too many colours to list, as in a gradient or a photograph: all edges are where they were, and
 * the pixels went one way. */
bool golden_fit_tone(golden_cluster *cluster, golden_finding *finding) {
    const golden_outlines edges = cluster->edges;
    int64_t sums[4] = {0}, sizes = 0, net = 0;
    golden_poll poll = {0};
    size_t nsolid = 0, typical = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const golden_dye pixel = golden_dye_at(cluster, at.x, at.y);
        for (int c = 0; c < 4; c++) {
            sums[c] += golden_channel(pixel.to, c) - golden_channel(pixel.from, c);
            sizes += golden_abs(golden_channel(pixel.to, c) - golden_channel(pixel.from, c));
        }
        bool solid = true;
        for (int32_t way = 0; way < 4; way++) {
            const golden_dye next = golden_dye_at(cluster, at.x + 2 * ((way == 0) - (way == 1)),
                                                  at.y + 2 * ((way == 2) - (way == 3)));
            solid &= golden_contrast(next.from, next.to) > cluster->slack;
        }
        nsolid += solid;
        golden_poll_add(&poll, (uint64_t)pixel.from << 32 | pixel.to);
    }
    for (int c = 0; c < 4; c++)
        net += golden_abs64(sums[c]);
    if (cluster->blob->npixels < 32 || 3 * nsolid < cluster->nsamples || 5 * net < 4 * sizes ||
        edges.born + edges.gone > edges.kept / 4)
        return false;
    uint64_t commonest = 0;
    const bool common = 8 * golden_poll_take(&poll, &commonest) >= cluster->nsamples;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_dye pixel =
            golden_dye_at(cluster, cluster->samples[i].x, cluster->samples[i].y);
        if (common ? ((uint64_t)pixel.from << 32 | pixel.to) == commonest
                   : golden_contrast(pixel.from, pixel.to) == cluster->worst)
            typical = i;
    }
    const golden_vec at = cluster->samples[typical];
    finding->change.kind = GOLDEN_CAUSE_RECOLOR;
    finding->change.ncolors = 1;
    finding->change.colors[0] = (golden_recolor){
        golden_rgba_color(golden_stored(cluster->before, at.x, at.y)),
        golden_rgba_color(golden_stored(cluster->after, at.x, at.y)), cluster->blob->npixels};
    const int64_t light = sums[0] + sums[1] + sums[2];
    finding->sign = 10 * golden_abs64(light) < 9 * net ? 0 : light > 0 ? 1 : -1;
    finding->content = finding->loose = true;
    return true;
}

#endif
