/* The models that allow for other antialiasing: a move by a fraction of a pixel, more or less ink,
 * and many small moves. They work on ink, which is a pixel's contrast with the ground, blurred so
 * that it hardly matters how an edge fell on the pixels. */
#include "base/memory.h"
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_TILE 8
#define GOLDEN_INK_STEPS 8      /* moves are counted in this many steps to the pixel */
#define GOLDEN_INK_MARGIN 4     /* what lies this near a cluster is loaded with it */
#define GOLDEN_INK_WITNESSES 24 /* tiles that choose a move for the whole */
#define GOLDEN_INK_LARGE 8192   /* pixels in a box */
#define GOLDEN_INK_SLIDE 12     /* pixels that a word is sought along its line */

/* Both pictures' ink in a box, at 16 to the level, and the pixels that count. Each row has a blank
 * margin of a tile and a pixel, so that any tile which meets the box can be read. */
typedef struct golden_inks {
    int16_t *planes[2], *near;
    int32_t width, height;
    ptrdiff_t stride;
    golden_box box;
    golden_vec *tiles; /* the corners of those in which pixels count, in reading order */
    size_t ntiles;
    int16_t *block;
} golden_inks;

#define GOLDEN_INK_PAD (2 * GOLDEN_TILE)

/* How badly a move fits, and what to hold that against: the steepness of the ink. Their ratio is
 * about the distance in pixels by which edges are still off. */
typedef struct golden_fit {
    int64_t misfit, steepness;
    int32_t worst, peak; /* the largest misfit of a pixel, and the most ink in one */
} golden_fit;

static void golden_inks_blur(const golden_inks *inks, int16_t *plane, int16_t *spare, int shift) {
    for (int pass = 0; pass < 2; pass++) {
        const ptrdiff_t step = pass ? inks->stride : 1;
        for (int32_t y = 0; y < inks->height; y++) {
            const int16_t *restrict from = (pass ? spare : plane) + y * inks->stride;
            int16_t *restrict to = (pass ? plane : spare) + y * inks->stride;
            for (int32_t x = 0; x < inks->width; x += GOLDEN_TILE)
                for (int32_t i = x; i < x + GOLDEN_TILE; i++)
                    to[i] = (int16_t)((uint16_t)(from[i - step] + 2 * from[i] + from[i + step]) >>
                                      shift);
        }
    }
}

/* The expected side is read `back` from the box. Release `block` and `tiles`. */
static bool golden_inks_load(golden_inks *inks, golden_account *account, golden_box box,
                             golden_vec back, const golden_rgba grounds[2]) {
    *inks = (golden_inks){.box = golden_box_grown(box, GOLDEN_INK_MARGIN)};
    inks->width = (golden_box_width(inks->box) + GOLDEN_TILE - 1) / GOLDEN_TILE * GOLDEN_TILE;
    inks->height = (golden_box_height(inks->box) + GOLDEN_TILE - 1) / GOLDEN_TILE * GOLDEN_TILE;
    inks->stride = inks->width + GOLDEN_INK_PAD;
    const int64_t size = inks->stride * (int64_t)(inks->height + GOLDEN_INK_PAD + 2);
    if (!golden_account_afford(account, size))
        return false;
    inks->block = golden_pool_borrow(account->pool, 4 * (uint64_t)size, sizeof *inks->block);
    inks->tiles = golden_pool_borrow(account->pool, (uint64_t)size / GOLDEN_TILE / GOLDEN_TILE,
                                     sizeof *inks->tiles);
    if (!inks->block || !inks->tiles)
        return false;
    int16_t *first = inks->block + (GOLDEN_TILE + 1) * inks->stride + GOLDEN_TILE;
    inks->near = first + 2 * size;
    for (int side = 0; side < 2; side++) {
        const golden_packed *picture = side ? &account->after : &account->before;
        const int32_t left = inks->box.left - (side ? 0 : back.x),
                      top = inks->box.top - (side ? 0 : back.y);
        inks->planes[side] = first + side * size;
        const golden_rgba ground = grounds[side];
        golden_rgba last = ground;
        int16_t ink = 0;
        for (int32_t y = 0; y < inks->height; y++) {
            for (int32_t x = 0; x < inks->width; x++) {
                const golden_rgba pixel = golden_seen(picture, left + x, top + y);
                if (pixel != last)
                    ink = (int16_t)golden_contrast(last = pixel, ground);
                inks->planes[side][y * inks->stride + x] = ink;
            }
        }
        golden_inks_blur(inks, inks->planes[side], first + 3 * size, 0);
    }
    return true;
}

static int16_t *golden_inks_spare(const golden_inks *inks) {
    return inks->near + (inks->near - inks->planes[1]);
}

static void golden_inks_free(golden_inks *inks, const golden_pool *pool) {
    golden_release(pool->allocator, inks->block);
    golden_release(pool->allocator, inks->tiles);
}

/* Widens what was marked in `near` by a pixel, and lists the tiles. */
static void golden_inks_list(golden_inks *inks) {
    golden_inks_blur(inks, inks->near, golden_inks_spare(inks), 0);
    for (int32_t top = 0; top < inks->height; top += GOLDEN_TILE) {
        for (int32_t left = 0; left < inks->width; left += GOLDEN_TILE) {
            int16_t any = 0;
            for (int32_t y = top; y < top + GOLDEN_TILE; y++) {
                int16_t *near = inks->near + y * inks->stride + left;
                for (int i = 0; i < GOLDEN_TILE; i++)
                    any |= near[i] = near[i] ? -1 : 0;
            }
            if (any)
                inks->tiles[inks->ntiles++] = (golden_vec){left, top};
        }
    }
}

GOLDEN_INLINE int16_t golden_size16(int16_t value) {
    const int16_t negated = (int16_t)-value;
    return GOLDEN_MAX(value, negated);
}

/* Holds one side's tile against the other side, read `move` steps further on. */
static void golden_tile_hold(const golden_inks *inks, golden_vec tile, int side, golden_vec move,
                             golden_fit *fit) {
    const int16_t fx = (int16_t)((uint32_t)move.x % GOLDEN_INK_STEPS),
                  fy = (int16_t)((uint32_t)move.y % GOLDEN_INK_STEPS);
    const int32_t u = tile.x + (move.x - fx) / GOLDEN_INK_STEPS,
                  v = tile.y + (move.y - fy) / GOLDEN_INK_STEPS;
    const ptrdiff_t stride = inks->stride;
    const int32_t column = GOLDEN_MIN(GOLDEN_MAX(u, -GOLDEN_TILE), inks->width);
    const int32_t row = GOLDEN_MIN(GOLDEN_MAX(v, -GOLDEN_TILE), inks->height);
    const int16_t *own = inks->planes[side] + tile.y * stride + tile.x;
    const int16_t *near = inks->near + tile.y * stride + tile.x;
    const int16_t *other = inks->planes[!side] + row * stride + column;
    int16_t above[GOLDEN_TILE], worst[GOLDEN_TILE] = {0};
    uint16_t sums[GOLDEN_TILE] = {0};
    for (int i = 0; i < GOLDEN_TILE; i++)
        above[i] = (int16_t)(other[i] + ((int16_t)((other[i + 1] - other[i]) * fx) >> 3));
    for (int y = 0; y < GOLDEN_TILE; y++, own += stride, near += stride) {
        other += stride;
        for (int i = 0; i < GOLDEN_TILE; i++) {
            const int16_t below =
                (int16_t)(other[i] + ((int16_t)((other[i + 1] - other[i]) * fx) >> 3));
            const int16_t off =
                (int16_t)(above[i] + ((int16_t)((below - above[i]) * fy) >> 3) - own[i]);
            const int16_t size = (int16_t)(golden_size16(off) & near[i]);
            above[i] = below;
            sums[i] = (uint16_t)(sums[i] + size);
            worst[i] = GOLDEN_MAX(worst[i], size);
        }
    }
    for (int i = 0; i < GOLDEN_TILE; i++) {
        fit->misfit += sums[i];
        fit->worst = GOLDEN_MAX(fit->worst, worst[i]);
    }
}

/* What each pixel has came from a move back, and what it had is found a move on. */
static golden_fit golden_tiles_fit(const golden_inks *inks, const golden_vec *tiles, size_t ntiles,
                                   size_t step, unsigned sides, golden_vec move) {
    golden_fit fit = {0};
    for (size_t i = 0; i < ntiles; i += step) {
        if (sides & 1)
            golden_tile_hold(inks, tiles[i], 0, move, &fit);
        if (sides & 2)
            golden_tile_hold(inks, tiles[i], 1, (golden_vec){-move.x, -move.y}, &fit);
    }
    return fit;
}

/* Adds one side's steepness and peak to `fit`, and returns its ink. */
static int64_t golden_tile_weigh(const golden_inks *inks, golden_vec tile, int side,
                                 golden_fit *fit) {
    const ptrdiff_t stride = inks->stride;
    const int16_t *ink = inks->planes[side] + tile.y * stride + tile.x;
    const int16_t *near = inks->near + tile.y * stride + tile.x;
    uint16_t masses[GOLDEN_TILE] = {0}, slopes[GOLDEN_TILE] = {0};
    int16_t peaks[GOLDEN_TILE] = {0};
    for (int y = 0; y < GOLDEN_TILE; y++, ink += stride, near += stride) {
        for (int i = 0; i < GOLDEN_TILE; i++) {
            const int16_t across = golden_size16((int16_t)(ink[i + 1] - ink[i - 1]));
            const int16_t down = golden_size16((int16_t)(ink[i + stride] - ink[i - stride]));
            const int16_t slope = (int16_t)(across + down + GOLDEN_MAX(across, down));
            const int16_t own = (int16_t)(ink[i] & near[i]);
            slopes[i] = (uint16_t)(slopes[i] + (slope >> 2 & near[i]));
            masses[i] = (uint16_t)(masses[i] + own);
            peaks[i] = GOLDEN_MAX(peaks[i], own);
        }
    }
    int64_t mass = 0;
    for (int i = 0; i < GOLDEN_TILE; i++) {
        fit->steepness += slopes[i];
        fit->peak = GOLDEN_MAX(fit->peak, peaks[i]);
        mass += masses[i];
    }
    return mass;
}

/* Starts from the best guess, and goes downhill in ever smaller steps. A step must gain a little,
 * so that nothing slides along a straight edge. */
static golden_fit golden_tiles_search(const golden_inks *inks, const golden_vec *tiles,
                                      size_t ntiles, unsigned sides, const golden_vec *guesses,
                                      size_t nguesses, golden_vec *move) {
    const size_t every = 1 + ntiles / GOLDEN_INK_WITNESSES;
    golden_fit best = {.misfit = INT64_MAX};
    for (size_t i = 0; i < nguesses; i++) {
        const golden_fit fit = golden_tiles_fit(inks, tiles, ntiles, every, sides, guesses[i]);
        if (fit.misfit + fit.misfit / 4 < best.misfit) {
            best = fit;
            *move = guesses[i];
        }
    }
    for (int32_t step = GOLDEN_INK_STEPS, nsteps = 0; step && nsteps < 10; nsteps++) {
        const golden_vec from = *move;
        for (int32_t i = 0; i < 4; i++) {
            const golden_vec to = {from.x + step * ((i == 0) - (i == 1)),
                                   from.y + step * ((i == 2) - (i == 3))};
            const golden_fit fit = golden_tiles_fit(inks, tiles, ntiles, every, sides, to);
            if (fit.misfit + fit.misfit / 32 < best.misfit) {
                best = fit;
                *move = to;
            }
        }
        step /= from.x == move->x && from.y == move->y ? 2 : 1;
    }
    return every > 1 ? golden_tiles_fit(inks, tiles, ntiles, 1, sides, *move) : best;
}

/* Where each side's ink lies: its centre, in steps, and the columns that it spans. */
typedef struct golden_ink_place {
    golden_vec centre;
    int32_t left, right, top, bottom;
} golden_ink_place;

static golden_ink_place golden_inks_place(const golden_inks *inks, int side, int32_t peak) {
    golden_ink_place place = {.left = inks->width, .top = inks->height};
    int64_t mass = 1, across = 0, down = 0;
    for (size_t i = 0; i < inks->ntiles; i++) {
        for (int32_t y = inks->tiles[i].y; y < inks->tiles[i].y + GOLDEN_TILE; y++) {
            for (int32_t x = inks->tiles[i].x; x < inks->tiles[i].x + GOLDEN_TILE; x++) {
                const int64_t ink =
                    (inks->planes[side][y * inks->stride + x] & inks->near[y * inks->stride + x]) /
                    16;
                mass += ink;
                across += ink * x;
                down += ink * y;
                place.left = 64 * ink > peak ? GOLDEN_MIN(place.left, x) : place.left;
                place.right = 64 * ink > peak ? GOLDEN_MAX(place.right, x) : place.right;
                place.top = 64 * ink > peak ? GOLDEN_MIN(place.top, y) : place.top;
                place.bottom = 64 * ink > peak ? GOLDEN_MAX(place.bottom, y) : place.bottom;
            }
        }
    }
    place.centre = (golden_vec){(int32_t)(across * GOLDEN_INK_STEPS / mass),
                                (int32_t)(down * GOLDEN_INK_STEPS / mass)};
    return place;
}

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
    golden_ink_survey survey = {
        .still = golden_tiles_fit(inks, inks->tiles, inks->ntiles, 1, 3, (golden_vec){0, 0})};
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
    survey.moved = golden_tiles_search(inks, inks->tiles, inks->ntiles, 3, guesses,
                                       GOLDEN_COUNT(guesses), &survey.move);
    return survey;
}

static bool golden_survey_is_one_move(const golden_ink_survey *survey) {
    return golden_percent(survey->moved.misfit, survey->still.steepness) <= 22 &&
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
    return (int32_t)(GOLDEN_INK_STEPS * (new_first - first + (int64_t)0) +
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
        golden_inks_spare(inks)[tile.y * inks->stride + tile.x] = !fits;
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
    finding->amount = heavy ? 1 : -1;
    return (flow.off <= 20 && flow.unfit <= 8) ||
           (flow.off <= 36 && flow.unfit <= 26 && flow.ntiles >= 16);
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
    const bool scaled = golden_abs(wider) >= 7 && golden_abs(taller) >= 5 && wider * taller > 0 &&
                        golden_abs(wider - taller) <= 14 &&
                        golden_abs(golden_box_width(now) - golden_box_width(was)) >= 3 &&
                        golden_abs(more - 2 * wider) <= 8 + golden_abs(wider) / 2;
    if (!scaled && !same_ink)
        return false;
    const golden_flow flow =
        golden_inks_flow(inks, survey, scaled || inks->ntiles < 12 ? 0 : GOLDEN_INK_SLIDE);
    if (flow.off > (flow.ntiles < 12 ? 16
                    : scaled         ? 42
                                     : 32) ||
        flow.unfit > (flow.ntiles < 12 ? 0
                      : scaled         ? 40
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
        if (100 * off > 28 * peak || golden_pixel_is_loud(cluster, x, y, GOLDEN_ROUGH))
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
        golden_percent(calm.misfit, calm.steepness) <= 28 &&
        golden_percent(golden_abs64(gain), calm.steepness) <= 12) {
        finding->faint = golden_percent(calm.misfit, calm.steepness) > 16;
        finding->change.kind = finding->faint ? GOLDEN_CAUSE_NUDGED : GOLDEN_CAUSE_EDGES;
        finding->worst = 1;
        return true;
    }
    golden_blob_free(&cluster->rest, cluster->account->pool);
    return false;
}

static bool golden_inks_fit(golden_cluster *cluster, golden_inks *inks, golden_finding *finding) {
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        inks->near[(y - inks->box.top) * inks->stride + x - inks->box.left] = 1;
    }
    golden_inks_list(inks);
    const golden_ink_survey survey = golden_inks_survey(inks, cluster->move);
    const int64_t gain = golden_abs64(survey.masses[1] - survey.masses[0]);
    const int32_t more = golden_percent(gain, GOLDEN_MIN(survey.masses[0], survey.masses[1]));
    const int32_t thicker = golden_percent(2 * gain, survey.still.steepness);
    const int32_t off = golden_percent(survey.still.misfit, survey.still.steepness);
    const golden_vec move100 = {golden_steps_hundredths(survey.move.x),
                                golden_steps_hundredths(survey.move.y)};
    const golden_box box = cluster->blob->box;
    const int32_t worst = golden_percent(survey.still.worst, survey.still.peak);
    const bool on_edges =
        worst <= 36 && (cluster->quiet || golden_cluster_is_quiet(cluster, GOLDEN_ROUGH));
    if (worst < 25 && golden_cluster_is_solid(cluster))
        return false;
    /* Rasterisers disagree on the ink of a small curve, but not on that of a line of text. */
    const bool biased = cluster->blob->npixels >= 256 && more >= 10 && thicker >= 10;
    cluster->faint = !biased && on_edges && off <= 40 &&
                     (thicker <= 28 || (more <= 22 && cluster->blob->npixels < 48));
    *finding = (golden_finding){.content = true, .loose = true, .faint = cluster->faint};
    if (on_edges && !biased && off < 20 && worst <= 28 && thicker < 15) {
        finding->change.kind = GOLDEN_CAUSE_EDGES;
        return true;
    }
    if (golden_survey_is_one_move(&survey) && 5 * survey.moved.misfit <= 2 * survey.still.misfit &&
        (move100.x || move100.y)) {
        const bool whole = 6 * gain <= survey.still.misfit || more <= 4;
        finding->faint &= GOLDEN_MAX(golden_abs(move100.x), golden_abs(move100.y)) <= 30 ||
                          cluster->blob->npixels < 64;
        if (whole) {
            finding->change.kind = GOLDEN_CAUSE_SHIFT;
            finding->change.dx100 = move100.x;
            finding->change.dy100 = move100.y;
            return true;
        }
        if (GOLDEN_MAX(golden_box_width(box), golden_box_height(box)) >= GOLDEN_EDGE_LENGTH_MIN) {
            finding->change.kind = GOLDEN_CAUSE_RESIZED;
            finding->edge100 = move100;
            finding->amount = survey.masses[1] > survey.masses[0] ? 1 : -1;
            return true;
        }
    }
    if (!on_edges && golden_inks_fit_noise_round(cluster, inks, survey.still.peak, finding))
        return true;
    if (inks->ntiles < 3 || cluster->blob->npixels < 24)
        return false;
    const bool same_ink = (more < 12 || thicker < 15) && !(biased && on_edges);
    if (golden_inks_fit_flow(cluster, inks, &survey, same_ink, finding))
        return true;
    return !same_ink && more <= 300 && golden_inks_fit_weight(inks, &survey, finding);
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
    const bool holds =
        cluster->blob->npixels >= GOLDEN_INK_PIXELS_MIN && golden_cluster_kept_colors(cluster) &&
        !golden_cluster_is_broad(cluster) &&
        golden_inks_load(&inks, cluster->account, cluster->blob->box, (golden_vec){0, 0},
                         (golden_rgba[]){cluster->grounds[0], cluster->ground_now}) &&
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
