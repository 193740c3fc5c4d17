/* A move by whole pixels: what each pixel gained came from that far back, and what it lost is
 * found that far on. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_MOVE_NEAR 3       /* straight moves up to this are all tried */
#define GOLDEN_MOVE_SUGGESTED 6  /* and this many that landmarks suggest */
#define GOLDEN_MOVE_WITNESSES 32 /* samples that choose among them */
#define GOLDEN_MOVE_WALKERS 16
#define GOLDEN_MOVE_STEPS_MAX 4096

/* How far a pixel is from what a move would make of it, in levels. */
typedef struct golden_misfit {
    int32_t came, went;
    int32_t least; /* allowing that the moved thing covers or uncovers another */
    bool outside;  /* it is ink that came from outside the frame, or went there */
} golden_misfit;

/* Plain ground need not have come from anywhere, nor go anywhere. */
GOLDEN_INLINE golden_misfit golden_move_misfit(const golden_cluster *cluster, golden_vec move,
                                               int32_t x, int32_t y) {
    const golden_rgba was = golden_seen(cluster->before, x, y),
                      now = golden_seen(cluster->after, x, y);
    const bool has_source =
        golden_packed_holds(cluster->before, x - move.x, y - move.y) &&
        !golden_bitmap_has(&cluster->account->evidence->masked, x - move.x, y - move.y);
    const bool has_target =
        golden_packed_holds(cluster->after, x + move.x, y + move.y) &&
        !golden_bitmap_has(&cluster->account->evidence->masked, x + move.x, y + move.y);
    const int32_t came =
        has_source ? golden_contrast(now, golden_seen(cluster->before, x - move.x, y - move.y)) : 0;
    const int32_t went =
        has_target ? golden_contrast(was, golden_seen(cluster->after, x + move.x, y + move.y)) : 0;
    if (!came && !went && has_source && has_target)
        return (golden_misfit){0};
    const int32_t ink_now = golden_contrast(now, cluster->grounds[0]);
    const int32_t ink_was = golden_contrast(was, cluster->grounds[0]);
    golden_misfit misfit = {.came = GOLDEN_MIN(came, ink_now),
                            .went = GOLDEN_MIN(went, ink_was),
                            .outside = (!has_source && ink_now) || (!has_target && ink_was)};
    misfit.least = GOLDEN_MAX(misfit.came, misfit.went);
    if (has_source && 4 * (ink_now - 2 * came) > cluster->contrast)
        misfit.least = GOLDEN_MIN(misfit.least, came);
    if (has_target && 4 * (ink_was - 2 * went) > cluster->contrast)
        misfit.least = GOLDEN_MIN(misfit.least, went);
    return misfit;
}

/* Whether something else is known to have moved by this distance. */
static bool golden_move_is_known(const golden_cluster *cluster, golden_vec move) {
    const golden_account *account = cluster->account;
    return move.x == account->last_move.x && move.y == account->last_move.y;
}

/* What leaves the frame cannot be checked, so it is charged a part: else the longest move wins. */
static int64_t golden_move_cost(const golden_cluster *cluster, golden_vec move, int64_t enough) {
    const int32_t charge = golden_move_is_known(cluster, move) ? 0 : 1 + cluster->worst / 4;
    int64_t cost = 0;
    for (size_t i = 0; i < cluster->nsamples && cost < enough;
         i += 1 + cluster->nsamples / (GOLDEN_MOVE_WITNESSES + 1)) {
        const golden_misfit misfit =
            golden_move_misfit(cluster, move, cluster->samples[i].x, cluster->samples[i].y);
        cost += misfit.came + misfit.went + (misfit.outside ? charge : 0);
    }
    return cost;
}

static void golden_move_try(golden_cluster *cluster, golden_vec move, int64_t *least) {
    const int64_t cost = move.x || move.y ? golden_move_cost(cluster, move, *least) : INT64_MAX;
    if (cost < *least) {
        *least = cost;
        cluster->move = move;
    }
}

/* Of distances that fit equally well, the one that a neighbour moved by wins, then the shortest. */
static void golden_move_choose(golden_cluster *cluster) {
    int64_t least = INT64_MAX;
    golden_move_try(cluster, cluster->account->last_move, &least);
    const int32_t near = cluster->quiet ? 1 : GOLDEN_MOVE_NEAR;
    for (int32_t length = 1; length <= GOLDEN_MAX(near, 2) && least; length++)
        for (int32_t y = -near; y <= near; y++)
            for (int32_t x = -near; x <= near; x++)
                if (golden_abs(x) + golden_abs(y) == length && (!x || !y || length == 2))
                    golden_move_try(cluster, (golden_vec){x, y}, &least);
    golden_vec moves[GOLDEN_MOVE_SUGGESTED];
    const size_t count = least && !cluster->quiet
                             ? golden_cluster_suggest_moves(cluster, moves, GOLDEN_COUNT(moves), 1)
                             : 0;
    for (size_t i = 0; i < count; i++)
        golden_move_try(cluster, moves[i], &least);
    /* A plain outline has few landmarks. If a move half fits, the other slanted ones are tried. */
    const int64_t nwitnesses = (int64_t)GOLDEN_MIN(cluster->nsamples, GOLDEN_MOVE_WITNESSES);
    if (cluster->quiet || least * (int64_t)cluster->nsamples > cluster->deltas * nwitnesses * 2 / 3)
        return;
    for (int32_t y = -near; y <= near && least; y++)
        for (int32_t x = -near; x <= near; x++)
            if (x && y)
                golden_move_try(cluster, (golden_vec){x, y}, &least);
}

/* One edge of a shape that grew fits a move too. What tells them apart is the far edge, so this
 * follows the line of the move through unchanged pixels, to see whether the next edge moved too. */
static bool golden_move_has_far_edge(const golden_cluster *cluster, golden_vec at, int32_t sign,
                                     golden_box *reach) {
    const golden_vec move = cluster->move;
    const golden_rgba first_was = golden_seen(cluster->before, at.x, at.y);
    const golden_rgba first_now = golden_seen(cluster->after, at.x, at.y);
    for (int step = 0; step < GOLDEN_MOVE_STEPS_MAX; step++) {
        const golden_rgba behind =
            golden_seen(sign > 0 ? cluster->before : cluster->after, at.x, at.y);
        at = (golden_vec){at.x + sign * move.x, at.y + sign * move.y};
        if (!golden_packed_holds(cluster->after, at.x, at.y))
            return false;
        const golden_rgba was = golden_seen(cluster->before, at.x, at.y);
        const golden_rgba now = golden_seen(cluster->after, at.x, at.y);
        if (4 * golden_contrast(behind, sign > 0 ? now : was) > cluster->contrast)
            return false;
        int32_t along = 0;
        for (int c = 0; c < 4 && was != now; c++)
            along += (golden_channel(now, c) - golden_channel(was, c)) *
                     (golden_channel(first_now, c) - golden_channel(first_was, c));
        /* A pixel that went the same way is still part of the first edge. */
        if (along <= 0 && 8 * golden_contrast(was, now) > cluster->worst) {
            if (4 * golden_move_misfit(cluster, move, at.x, at.y).least > cluster->contrast)
                return false;
            *reach = golden_box_union(*reach, (golden_box){at.x, at.y, at.x + 1, at.y + 1});
            return true;
        }
    }
    return false;
}

static bool golden_move_is_of_a_whole(const golden_cluster *cluster, golden_box *reach) {
    int64_t balance = 0;
    for (size_t i = 0; i < cluster->nsamples; i += 1 + cluster->nsamples / GOLDEN_MOVE_WALKERS) {
        const golden_vec at = cluster->samples[i];
        const int32_t delta = golden_contrast(golden_seen(cluster->before, at.x, at.y),
                                              golden_seen(cluster->after, at.x, at.y));
        /* The shape lies behind a pixel that gained ink, and ahead of one that lost it. */
        const int32_t sign =
            golden_seen(cluster->before, at.x, at.y) == cluster->grounds[0] ? -1 : 1;
        const bool found = golden_move_has_far_edge(cluster, at, sign, reach) ||
                           golden_move_has_far_edge(cluster, at, -sign, reach);
        balance += found ? delta : -delta;
    }
    return balance > 0;
}

/* Where a thing crosses another that kept still, their antialiased edges mix, and fit neither. */
static bool golden_move_crosses(const golden_cluster *cluster, golden_vec at, int32_t misfit) {
    for (int32_t i = 0; i < 3 * 4 * 6; i++) {
        const int32_t along = i % 3 - 1, way = i / 3 % 4, steps = 1 + i / 12;
        const int32_t x = at.x + along * cluster->move.x + steps * ((way == 0) - (way == 1));
        const int32_t y = at.y + along * cluster->move.y + steps * ((way == 2) - (way == 3));
        if (golden_packed_holds(cluster->after, x, y) &&
            golden_seen(cluster->before, x, y) == golden_seen(cluster->after, x, y) &&
            2 * golden_move_misfit(cluster, cluster->move, x, y).least >= misfit)
            return true;
    }
    return false;
}

bool golden_fit_edge(golden_cluster *cluster, golden_finding *finding) {
    const golden_box box = cluster->blob->box;
    finding->change.kind = GOLDEN_CAUSE_RESIZED;
    finding->edge100 = (golden_vec){100 * cluster->move.x, 100 * cluster->move.y};
    finding->content = true;
    return cluster->edge_moved &&
           GOLDEN_MAX(golden_box_width(box), golden_box_height(box)) >= GOLDEN_EDGE_LENGTH_MIN;
}

bool golden_fit_move(golden_cluster *cluster, golden_finding *finding) {
    golden_move_choose(cluster);
    const golden_vec move = cluster->move;
    int64_t fitting = 0, outside = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const golden_misfit misfit = golden_move_misfit(cluster, move, at.x, at.y);
        const int32_t delta = golden_contrast(golden_seen(cluster->before, at.x, at.y),
                                              golden_seen(cluster->after, at.x, at.y));
        fitting += 16 * misfit.least <= delta ? delta : 0;
        outside += misfit.outside ? delta : 0;
    }
    /* A few pixels fit by chance, so they must all fit. */
    const int64_t percent = cluster->blob->npixels < 24    ? 100
                            : cluster->blob->npixels < 400 ? 85
                                                           : 70;
    const int32_t length = GOLDEN_MAX(golden_abs(move.x), golden_abs(move.y));
    if (!fitting || 100 * fitting < percent * cluster->deltas ||
        (length > 24 && cluster->blob->npixels < 48))
        return false;
    cluster->edge_moved = (length <= GOLDEN_MOVE_NEAR ||
                           (!move.y && length <= golden_box_width(cluster->blob->box)) ||
                           (!move.x && length <= golden_box_height(cluster->blob->box))) &&
                          20 * fitting >= 19 * cluster->deltas && !outside;
    finding->change.dx100 = 100 * move.x;
    finding->change.dy100 = 100 * move.y;
    const bool whole = golden_move_is_of_a_whole(cluster, &finding->reach) &&
                       (2 * outside < cluster->deltas || length <= GOLDEN_MOVE_NEAR);
    if (!whole && !(outside && golden_move_is_known(cluster, move)))
        return false;
    finding->change.kind = GOLDEN_CAUSE_SHIFT;
    uint64_t nloose = 0, looseness = 0;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        const golden_misfit misfit = golden_move_misfit(cluster, move, x, y);
        /* On an edge, a small misfit may be antialiasing. Away from any, it is another colour. */
        if (misfit.least &&
            (3 * misfit.least > cluster->contrast
                 ? 16 * cluster->rest.npixels > cluster->blob->npixels ||
                       !golden_move_crosses(cluster, (golden_vec){x, y}, misfit.least)
                 : golden_is_plain(cluster->before, x, y) &&
                       golden_is_plain(cluster->after, x, y) &&
                       golden_is_plain(cluster->before, x - move.x, y - move.y) &&
                       golden_is_plain(cluster->after, x + move.x, y + move.y)))
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
        else if (misfit.least > GOLDEN_ROUNDING_LEVELS) {
            nloose++;
            looseness += (uint64_t)misfit.least;
        }
        finding->content |= misfit.came > 1 || misfit.went > 1 || misfit.outside;
    }
    /* Where many edges are off, the distance is not this one, or not the same for all. */
    if (3 * nloose > cluster->blob->npixels && 8 * looseness > nloose * (uint64_t)cluster->contrast)
        return false;
    finding->loose = 4 * nloose > cluster->blob->npixels;
    cluster->account->last_move = move;
    return true;
}

#endif
