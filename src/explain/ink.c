/* The models that allow for other antialiasing: noise, a move by a fraction of a pixel, more or
 * less ink, and many small moves. "Off" is a distance between edges, in hundredths of a pixel. */
#include "explain/models.h"
#include "explain/planes.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_INK_LARGE 8192 /* pixels in a box */
#define GOLDEN_INK_SLIDE 12   /* pixels that a word is sought along its line */

/* Two rasterisers put a word's edges about 10 to 25 off, and no blurred pixel by more than a third
 * of the ink's peak. Another word stays over 40 off however its tiles move, and another digit is
 * off by over half of the peak somewhere. The limits lie in between. */
#define GOLDEN_OFF_SURE 20  /* below this it is noise, and a move fits */
#define GOLDEN_OFF_FAINT 40 /* up to this it is noise among noise */
#define GOLDEN_OFF_FLOW 32  /* up to this, the moves of many tiles fit */
#define GOLDEN_PEAK_SURE 28 /* percent */
#define GOLDEN_PEAK_FAINT 36
/* Half as thick again puts a thin line's edges 50 further apart, and rasterisers up to 25. */
#define GOLDEN_THICKER_SURE 15
#define GOLDEN_THICKER_FAINT 28
#define GOLDEN_TILES_FEW 12 /* fewer fit by chance, and must fit closely */

static int32_t golden_percent(int64_t part, int64_t whole) {
    return (int32_t)GOLDEN_MIN(100 * part / GOLDEN_MAX(whole, 1), 100000);
}

/* In hundredths of a pixel. What is within a step of a whole pixel cannot be told from it. */
static int32_t golden_steps_hundredths(int32_t steps) {
    const int32_t fraction = (int32_t)((uint32_t)steps % GOLDEN_INK_STEPS);
    steps += fraction == 1 ? -1 : fraction == GOLDEN_INK_STEPS - 1;
    return (steps * 20 / GOLDEN_INK_STEPS + (steps < 0 ? -1 : 1)) / 2 * 10;
}

/* What is known of a cluster's ink before any model is tried. */
typedef struct golden_ink_survey {
    golden_fit still;
    int64_t masses[2];
    golden_ink_place places[2];
    golden_vec move; /* the one that fits the whole best */
    golden_fit moved;
} golden_ink_survey;

static golden_ink_survey golden_inks_survey(const golden_inks *inks, golden_vec guess) {
    golden_ink_survey survey = {.still = golden_tiles_fit(inks, inks->tiles, inks->ntiles, 1,
                                                          GOLDEN_BOTH_SIDES, (golden_vec){0, 0})};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < inks->ntiles; i++)
            survey.masses[side] += golden_tile_weigh(inks, inks->tiles[i], side, &survey.still);
    }
    for (int side = 0; side < 2; side++)
        survey.places[side] = golden_inks_place(inks, side, survey.still.peak);
    const golden_vec guesses[] = {{0, 0},
                                  {guess.x * GOLDEN_INK_STEPS, guess.y * GOLDEN_INK_STEPS},
                                  {survey.places[1].centre.x - survey.places[0].centre.x,
                                   survey.places[1].centre.y - survey.places[0].centre.y}};
    survey.moved = golden_tiles_search(inks, inks->tiles, inks->ntiles, GOLDEN_BOTH_SIDES, guesses,
                                       GOLDEN_COUNT(guesses), &survey.move);
    return survey;
}

static bool golden_survey_is_one_move(const golden_ink_survey *survey) {
    return golden_percent(survey->moved.misfit, survey->still.steepness) <= GOLDEN_OFF_SURE + 2 &&
           golden_percent(survey->moved.worst, survey->still.peak) <= 30;
}

/* How well the two sides fit if each tile has a move of its own. */
typedef struct golden_flow {
    int32_t off;      /* hundredths of a pixel by which edges are still off */
    int32_t unfit;    /* percent of the tiles with ink; these are marked in the spare plane */
    int32_t farthest; /* three in four tiles moved no more pixels than this */
    size_t ntiles;
} golden_flow;

/* The move, in steps, of a place in a span that was stretched into another. */
static int32_t golden_span_move(int32_t at, int32_t first, int32_t last, int32_t new_first,
                                int32_t new_last) {
    const int64_t along = GOLDEN_MIN(GOLDEN_MAX(at, first), last) - first;
    return (int32_t)(GOLDEN_INK_STEPS * (int64_t)(new_first - first) +
                     GOLDEN_INK_STEPS * along * (new_last - new_first - last + first) /
                         GOLDEN_MAX(last - first, 1));
}

/* Text that changed its size is stretched, so that is one of the guesses. Words also slide along
 * their line, each by its own distance, so a tile that does not fit looks there. */
static golden_fit golden_tile_follow(const golden_inks *inks, const golden_ink_survey *survey,
                                     golden_vec tile, int side, int32_t slide, int32_t limit,
                                     golden_vec *move) {
    const golden_ink_place own = survey->places[side], other = survey->places[!side];
    const int32_t sign = side ? -1 : 1;
    const golden_vec last = *move;
    golden_vec guesses[2 * GOLDEN_INK_SLIDE] = {
        {0, 0},
        last,
        survey->move,
        {sign * golden_span_move(tile.x + GOLDEN_TILE / 2, own.left, own.right, other.left,
                                 other.right),
         sign * golden_span_move(tile.y + GOLDEN_TILE / 2, own.top, own.bottom, other.top,
                                 other.bottom)}};
    const golden_fit fit = golden_tiles_search(inks, &tile, 1, 1U << side, guesses, 4, move);
    if (fit.worst <= limit || !slide)
        return fit;
    golden_vec far;
    for (int32_t i = 0; i < 2 * slide; i++)
        guesses[i] =
            (golden_vec){last.x + (i / 2 + 1) * (i % 2 ? 1 : -1) * GOLDEN_INK_STEPS, last.y};
    const golden_fit farther =
        golden_tiles_search(inks, &tile, 1, 1U << side, guesses, 2 * (size_t)slide, &far);
    if (3 * farther.worst > 2 * limit)
        return fit;
    *move = far;
    return farther;
}

static golden_flow golden_inks_flow(const golden_inks *inks, const golden_ink_survey *survey,
                                    int32_t slide) {
    const int32_t limit = survey->still.peak * 30 / 100;
    golden_fit all = {0};
    golden_flow flow = {0};
    golden_vec moves[2] = {{0, 0}, {0, 0}};
    int64_t nunfit = 0, ncounted = 0, counts[32] = {0};
    for (size_t i = 0; i < inks->ntiles; i++) {
        const golden_vec tile = inks->tiles[i];
        bool fits = true;
        for (int side = 0; side < 2; side++) {
            golden_fit own = {0};
            golden_vec move = moves[side];
            golden_tile_weigh(inks, tile, side, &own);
            if (own.peak <= limit)
                continue;
            const golden_fit fit =
                golden_tile_follow(inks, survey, tile, side, slide, limit, &move);
            all.misfit += fit.misfit;
            all.steepness += own.steepness;
            flow.ntiles++;
            nunfit += fit.worst > limit;
            fits &= fit.worst <= limit;
            if (fit.worst <= limit && own.steepness > 5 * own.peak) {
                moves[side] = move;
                const int32_t far =
                    GOLDEN_MAX(golden_abs(move.x), golden_abs(move.y)) + GOLDEN_INK_STEPS / 2;
                counts[GOLDEN_MIN(far / GOLDEN_INK_STEPS, (int32_t)GOLDEN_COUNT(counts) - 1)]++;
                ncounted++;
            }
        }
        golden_inks_spare(inks)[tile.y * inks->stride + tile.x] = (int16_t)!fits;
        if (nunfit > 16 && 2 * nunfit > (int64_t)flow.ntiles)
            break;
    }
    flow.off = golden_percent(all.misfit, all.steepness);
    flow.unfit = golden_percent(nunfit, (int64_t)flow.ntiles);
    for (int64_t nnear = counts[0]; flow.farthest == 0 || 4 * nnear < 3 * ncounted;)
        nnear += counts[++flow.farthest];
    return flow;
}

static golden_box golden_place_box(const golden_inks *inks, golden_ink_place place) {
    return (golden_box){inks->box.left + place.left, inks->box.top + place.top,
                        inks->box.left + place.right + 1, inks->box.top + place.bottom + 1};
}

/* With the heavier side made as light as the other, and both blurred some more, they fit. Bold
 * letters are shaped a little otherwise, so they may fit less well if there are enough of them. */
static bool golden_inks_fit_weight(golden_inks *inks, const golden_ink_survey *survey,
                                   golden_finding *finding) {
    const int heavy = survey->masses[1] > survey->masses[0];
    const int32_t ratio =
        (int32_t)(256 * survey->masses[!heavy] / GOLDEN_MAX(survey->masses[heavy], 1));
    golden_ink_survey scaled = *survey;
    for (int32_t y = 0; y < inks->height; y++)
        for (int32_t x = 0; x < inks->width; x++)
            inks->planes[heavy][y * inks->stride + x] =
                (int16_t)(inks->planes[heavy][y * inks->stride + x] * ratio / 256);
    for (int side = 0; side < 2; side++)
        golden_inks_blur(inks, inks->planes[side], golden_inks_spare(inks), 2);
    scaled.still.peak = scaled.still.peak * ratio / 256;
    const golden_flow flow = golden_inks_flow(inks, &scaled, 0);

    finding->change.kind = GOLDEN_CAUSE_WEIGHT;
    finding->sign = heavy ? 1 : -1;
    finding->thin = 10 * survey->masses[heavy] < 13 * survey->masses[!heavy];
    /* A line with a word more has more ink too, but no more for its length. */
    const int32_t lengths[] = {survey->places[heavy].right - survey->places[heavy].left,
                               survey->places[!heavy].right - survey->places[!heavy].left};
    if (finding->thin && (int64_t)lengths[0] * (256 + ratio) > (int64_t)lengths[1] * 512 &&
        lengths[0] > lengths[1] + 4)
        return false;
    return (flow.off <= GOLDEN_OFF_SURE && flow.unfit <= 8) ||
           (flow.off <= (finding->thin ? GOLDEN_OFF_FLOW - 4 : GOLDEN_OFF_FLOW + 4) &&
            flow.unfit <= 26 && flow.ntiles >= 16);
}

/* The same shapes, each moved its own way. If together they grew in both directions, as text in a
 * larger size does, that is what happened. */
static bool golden_inks_fit_flow(golden_cluster *cluster, const golden_inks *inks,
                                 const golden_ink_survey *survey, bool same_ink,
                                 golden_finding *finding) {
    const golden_box was = golden_place_box(inks, survey->places[0]),
                     now = golden_place_box(inks, survey->places[1]);
    const int32_t wider = golden_percent(golden_box_width(now), golden_box_width(was)) - 100;
    const int32_t taller = golden_percent(golden_box_height(now), golden_box_height(was)) - 100;
    const int32_t more = golden_percent(survey->masses[1], survey->masses[0]) - 100;
    const bool scaled =
        golden_abs(wider) >= 7 && wider <= 100 && taller <= 100 && golden_abs(taller) >= 5 &&
        wider * taller > 0 && golden_abs(wider - taller) <= 14 &&
        golden_abs(golden_box_width(now) - golden_box_width(was)) >= 3 &&
        golden_abs(more - wider - taller - wider * taller / 100) <= 7 + golden_abs(wider) / 4;
    if (!scaled && (!same_ink || cluster->one_way))
        return false;
    const golden_flow flow = golden_inks_flow(
        inks, survey, scaled || inks->ntiles < GOLDEN_TILES_FEW ? 0 : GOLDEN_INK_SLIDE);
    const bool few = flow.ntiles < GOLDEN_TILES_FEW;
    /* In a texture, a thin change is never far off. So the moves must be seen to help. */
    if (!cluster->grounded && golden_box_height(cluster->blob->box) < GOLDEN_TILE &&
        3 * flow.off > 2 * golden_percent(survey->still.misfit, survey->still.steepness))
        return false;
    if (flow.off > (few      ? GOLDEN_OFF_FLOW / 2
                    : scaled ? GOLDEN_OFF_FAINT + 2
                             : GOLDEN_OFF_FLOW) ||
        flow.unfit > (few      ? 0
                      : scaled ? 40
                               : 20))
        return false;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const int32_t left = (x - inks->box.left) / GOLDEN_TILE * GOLDEN_TILE;
        const int32_t top = (y - inks->box.top) / GOLDEN_TILE * GOLDEN_TILE;
        if (!scaled && golden_inks_spare(inks)[top * inks->stride + left])
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
    }
    finding->change.kind = scaled ? GOLDEN_CAUSE_RESIZED : GOLDEN_CAUSE_NUDGED;
    finding->was = was;
    finding->now = now;
    finding->worst = flow.farthest;
    return true;
}

/* Where a change lies among noise, it stands out. What is near it becomes the cluster's rest, if
 * the pixels that are left then pass for noise. */
static bool golden_inks_fit_noise_round(golden_cluster *cluster, const golden_inks *inks,
                                        int32_t peak, golden_finding *finding) {
    int16_t *marks = golden_inks_spare(inks);
    const ptrdiff_t stride = inks->stride;
    golden_fit calm = {0};
    int64_t gain = 0;
    for (int32_t y = -1; y <= inks->height; y++)
        memset(marks + y * stride, 0, (size_t)inks->width * sizeof *marks);
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const ptrdiff_t at = (y - inks->box.top) * stride + x - inks->box.left;
        const int32_t off = golden_abs(inks->planes[1][at] - inks->planes[0][at]);
        if (100 * off > GOLDEN_PEAK_SURE * peak ||
            golden_pixel_is_loud(cluster, x, y, GOLDEN_ROUGH))
            for (ptrdiff_t i = 0; i < 25; i++)
                marks[at + (i / 5 - 2) * stride + i % 5 - 2] = 1;
    }
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const ptrdiff_t at = (y - inks->box.top) * stride + x - inks->box.left;
        const int16_t *was = inks->planes[0] + at;
        if (marks[at]) {
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
            continue;
        }
        gain += inks->planes[1][at] - *was;
        calm.misfit += golden_abs(inks->planes[1][at] - *was);
        calm.steepness +=
            (golden_abs(was[1] - was[-1]) + golden_abs(was[stride] - was[-stride])) / 2;
    }
    if (cluster->rest.npixels && 3 * cluster->rest.npixels <= 2 * cluster->blob->npixels &&
        golden_percent(calm.misfit, calm.steepness) <=
            (5 * cluster->rest.npixels <= 2 * cluster->blob->npixels && inks->ntiles > 6 ? 28
                                                                                         : 16) &&
        golden_percent(golden_abs64(gain), calm.steepness) <= 12) {
        finding->faint = golden_percent(calm.misfit, calm.steepness) > 16;
        finding->change.kind = finding->faint ? GOLDEN_CAUSE_NUDGED : GOLDEN_CAUSE_EDGES;
        finding->worst = 1;
        return true;
    }
    golden_blob_free(&cluster->rest, cluster->account->pool);
    return false;
}

/* If ink came or went with the move, only one edge of a shape moved. */
static bool golden_survey_fit_move(const golden_ink_survey *survey, const golden_blob *blob,
                                   golden_finding *finding) {
    const golden_vec move100 = {golden_steps_hundredths(survey->move.x),
                                golden_steps_hundredths(survey->move.y)};
    const int64_t gain = golden_abs64(survey->masses[1] - survey->masses[0]);
    if (!golden_survey_is_one_move(survey) || 5 * survey->moved.misfit > 2 * survey->still.misfit ||
        (!move100.x && !move100.y))
        return false;
    finding->faint &=
        GOLDEN_MAX(golden_abs(move100.x), golden_abs(move100.y)) <= 30 || blob->npixels < 64;
    if (6 * gain <= survey->still.misfit ||
        20 * gain < GOLDEN_MIN(survey->masses[0], survey->masses[1])) {
        finding->change.kind = GOLDEN_CAUSE_SHIFT;
        finding->change.dx100 = move100.x;
        finding->change.dy100 = move100.y;
        return true;
    }
    if (GOLDEN_MAX(golden_box_width(blob->box), golden_box_height(blob->box)) <
        GOLDEN_EDGE_LENGTH_MIN)
        return false;
    finding->change.kind = GOLDEN_CAUSE_RESIZED;
    finding->edge100 = move100;
    finding->sign = survey->masses[1] > survey->masses[0] ? 1 : -1;
    return true;
}

static bool golden_cluster_load_inks(const golden_cluster *cluster, golden_inks *inks) {
    const golden_rgba grounds[] = {cluster->grounds[0], cluster->ground_now};
    golden_inks_free(inks, cluster->account->pool);
    if (!golden_inks_load(inks, cluster->account, cluster->blob->box, (golden_vec){0, 0}, grounds))
        return false;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        inks->near[(y - inks->box.top) * inks->stride + x - inks->box.left] = 1;
    }
    golden_inks_list(inks);
    return true;
}

static bool golden_inks_fit(golden_cluster *cluster, golden_inks *inks, golden_finding *finding) {
    const golden_blob *blob = cluster->blob;
    const golden_ink_survey survey = golden_inks_survey(inks, cluster->move);
    const int64_t gain = golden_abs64(survey.masses[1] - survey.masses[0]);
    const int32_t more = golden_percent(gain, GOLDEN_MIN(survey.masses[0], survey.masses[1]));
    const int32_t thicker = golden_percent(2 * gain, survey.still.steepness);
    const int32_t off = golden_percent(survey.still.misfit, survey.still.steepness);
    const int32_t worst = golden_percent(survey.still.worst, survey.still.peak);
    /* A gentle change over a whole area is one of shading, and says nothing of edges. */
    if (worst < GOLDEN_PEAK_SURE && golden_cluster_is_solid(cluster))
        return false;
    const bool on_edges = worst <= GOLDEN_PEAK_FAINT &&
                          (cluster->quiet || golden_cluster_is_quiet(cluster, GOLDEN_ROUGH));
    /* Rasterisers disagree on the ink of a small curve, but not on that of a line of text. */
    const bool biased = blob->npixels >= 256 && more >= 10 && thicker >= 10;
    cluster->faint = !biased && on_edges && off <= GOLDEN_OFF_FAINT &&
                     (thicker <= GOLDEN_THICKER_FAINT || (more <= 22 && blob->npixels < 48));
    *finding = (golden_finding){.content = true, .loose = true, .faint = cluster->faint};
    if (cluster->faint && off < GOLDEN_OFF_SURE && worst <= GOLDEN_PEAK_SURE &&
        thicker < GOLDEN_THICKER_SURE) {
        finding->change.kind = GOLDEN_CAUSE_EDGES;
        return true;
    }
    if (golden_survey_fit_move(&survey, blob, finding) ||
        (!on_edges && golden_inks_fit_noise_round(cluster, inks, survey.still.peak, finding)))
        return true;
    if (inks->ntiles < 3 || blob->npixels < 3 * GOLDEN_INK_PIXELS_MIN)
        return false;
    const bool same_ink = (more < 12 || thicker < GOLDEN_THICKER_SURE) && !(biased && on_edges);
    if (golden_inks_fit_flow(cluster, inks, &survey, same_ink, finding))
        return true;
    if (same_ink || more > 300 || (blob->npixels < 64 && golden_cluster_is_fringe(cluster)))
        return false;
    /* Shapes that moved may have gained a little ink too. Trying weight has spoilt the planes. */
    return golden_inks_fit_weight(inks, &survey, finding) ||
           (more < 20 && !on_edges && golden_cluster_load_inks(cluster, inks) &&
            golden_inks_fit_flow(cluster, inks, &survey, true, finding));
}

/* Ink is blind to hue. So each side's colours must also be found on the other, as mixtures. */
static bool golden_cluster_kept_colors(const golden_cluster *cluster) {
    int64_t sums[2][4] = {{0}}, sizes[2] = {1, 1};
    for (size_t i = 0; i < cluster->nsamples; i++) {
        for (int side = 0; side < 2; side++) {
            const golden_rgba pixel = golden_seen(side ? cluster->after : cluster->before,
                                                  cluster->samples[i].x, cluster->samples[i].y);
            const golden_rgba ground = side ? cluster->ground_now : cluster->grounds[0];
            sizes[side] += golden_contrast(pixel, ground);
            for (int c = 0; c < 4; c++)
                sums[side][c] += golden_channel(pixel, c) - golden_channel(ground, c);
        }
    }
    for (int c = 0; c < 4; c++)
        if (4 * golden_abs64(sums[0][c] * sizes[1] - sums[1][c] * sizes[0]) > sizes[0] * sizes[1] &&
            8 * GOLDEN_MIN(sizes[0], sizes[1]) > GOLDEN_MAX(sizes[0], sizes[1]))
            return false;
    return true;
}

/* Loading a large box takes long, and is in vain where broad shapes changed, not just strokes. */
static bool golden_cluster_is_broad(const golden_cluster *cluster) {
    size_t nplain = 0;
    if (golden_box_area(cluster->blob->box) < GOLDEN_INK_LARGE)
        return false;
    for (size_t i = 0; i < cluster->nsamples; i++)
        nplain += golden_is_plain(cluster->before, cluster->samples[i].x, cluster->samples[i].y) &&
                  golden_is_plain(cluster->after, cluster->samples[i].x, cluster->samples[i].y);
    return 4 * nplain > cluster->nsamples;
}

bool golden_fit_ink(golden_cluster *cluster, golden_finding *finding) {
    golden_inks inks = {0};
    const bool holds = cluster->blob->npixels >= GOLDEN_INK_PIXELS_MIN &&
                       golden_cluster_kept_colors(cluster) && !golden_cluster_is_broad(cluster) &&
                       golden_cluster_load_inks(cluster, &inks) &&
                       golden_inks_fit(cluster, &inks, finding);
    golden_inks_free(&inks, cluster->account->pool);
    return holds;
}

bool golden_boxes_show_one_thing(golden_account *account, golden_box was, golden_box now,
                                 golden_vec *move100) {
    const golden_vec back = {now.left - was.left, now.top - was.top};
    const golden_rgba ground = golden_seen(&account->after, was.left, was.top);
    golden_inks inks = {0};
    bool same = golden_abs(golden_box_width(was) - golden_box_width(now)) <= 2 &&
                golden_abs(golden_box_height(was) - golden_box_height(now)) <= 2 &&
                golden_box_area(was) >= 4 &&
                golden_inks_load(&inks, account, now, back, (golden_rgba[]){ground, ground});
    int64_t tint[4] = {0}, ink = 0;
    for (int32_t y = now.top - 1; same && y <= now.bottom; y++) {
        for (int32_t x = now.left - 1; x <= now.right; x++) {
            const golden_rgba one = golden_seen(&account->before, x - back.x, y - back.y),
                              other = golden_seen(&account->after, x, y);
            inks.near[(y - inks.box.top) * inks.stride + x - inks.box.left] =
                golden_box_holds(now, x, y);
            ink += golden_contrast(one, ground);
            for (int c = 0; c < 4; c++)
                tint[c] += golden_channel(other, c) - golden_channel(one, c);
        }
    }
    for (int c = 0; c < 4; c++)
        same = same && 8 * golden_abs64(tint[c]) <= ink;
    if (same) {
        golden_inks_list(&inks);
        const golden_ink_survey survey = golden_inks_survey(&inks, (golden_vec){0, 0});
        *move100 = (golden_vec){100 * back.x + golden_steps_hundredths(survey.move.x),
                                100 * back.y + golden_steps_hundredths(survey.move.y)};
        same = golden_survey_is_one_move(&survey) && (move100->x || move100->y);
    }
    golden_inks_free(&inks, account->pool);
    return same;
}

#endif
