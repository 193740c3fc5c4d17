/* A move by whole pixels: what each pixel gained came from that far back, and what it lost is
 * found that far on. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_MOVE_NEAR 3       /* all distances up to this are tried */
#define GOLDEN_MOVE_SUGGESTED 6  /* and this many that landmarks suggest */
#define GOLDEN_MOVE_WITNESSES 48 /* samples that choose among them */
#define GOLDEN_MOVE_WALKERS 16
#define GOLDEN_MOVE_STEPS_MAX 4096

/* How far a pixel is from what a move would make of it, in levels. */
typedef struct golden_misfit {
    int32_t came, went;
    int32_t least; /* allowing that the moved thing covers or uncovers another */
    bool outside;  /* it is ink that came from outside the frame, or went there */
} golden_misfit;

/* Plain ground need not have come from anywhere, nor go anywhere. */
GOLDEN_INLINE golden_misfit golden_move_misfit(const golden_group *group, golden_xy move, int32_t x,
                                               int32_t y) {
    const golden_rgba was = golden_seen(group->before, x, y), now = golden_seen(group->after, x, y);
    const bool has_source =
        golden_packed_holds(group->before, x - move.x, y - move.y) &&
        !golden_bitmap_has(&group->account->evidence->masked, x - move.x, y - move.y);
    const bool has_target =
        golden_packed_holds(group->after, x + move.x, y + move.y) &&
        !golden_bitmap_has(&group->account->evidence->masked, x + move.x, y + move.y);
    const int32_t came =
        has_source ? golden_contrast(now, golden_seen(group->before, x - move.x, y - move.y)) : 0;
    const int32_t went =
        has_target ? golden_contrast(was, golden_seen(group->after, x + move.x, y + move.y)) : 0;
    if (!came && !went && has_source && has_target)
        return (golden_misfit){0};
    const int32_t ink_now = golden_contrast(now, group->grounds[0]);
    const int32_t ink_was = golden_contrast(was, group->grounds[0]);
    golden_misfit misfit = {.came = GOLDEN_MIN(came, ink_now),
                            .went = GOLDEN_MIN(went, ink_was),
                            .outside = (!has_source && ink_now) || (!has_target && ink_was)};
    misfit.least = GOLDEN_MAX(misfit.came, misfit.went);
    if (has_source && 4 * (ink_now - 2 * came) > group->contrast)
        misfit.least = GOLDEN_MIN(misfit.least, came);
    if (has_target && 4 * (ink_was - 2 * went) > group->contrast)
        misfit.least = GOLDEN_MIN(misfit.least, went);
    return misfit;
}

/* What leaves the frame cannot be checked, so it is charged a part: else the longest move wins. */
static int64_t golden_move_cost(const golden_group *group, golden_xy move, int64_t enough) {
    int64_t cost = 0;
    for (size_t i = 0; i < group->nsamples && cost < enough;
         i += 1 + group->nsamples / (GOLDEN_MOVE_WITNESSES + 1)) {
        const golden_misfit misfit =
            golden_move_misfit(group, move, group->samples[i].x, group->samples[i].y);
        cost += misfit.came + misfit.went + (misfit.outside ? 1 + group->worst / 4 : 0);
    }
    return cost;
}

static void golden_move_try(golden_group *group, golden_xy move, int64_t *least) {
    const int64_t cost = move.x || move.y ? golden_move_cost(group, move, *least) : INT64_MAX;
    if (cost < *least) {
        *least = cost;
        group->move = move;
    }
}

/* Of distances that fit equally well, the one that a neighbour moved by wins, then the shortest. */
static void golden_move_choose(golden_group *group) {
    int64_t least = INT64_MAX;
    golden_move_try(group, group->account->last_move, &least);
    const int32_t near = group->quiet ? 1 : GOLDEN_MOVE_NEAR;
    for (int32_t length = 1; length <= 2 * near && least; length++)
        for (int32_t y = -near; y <= near; y++)
            for (int32_t x = -near; x <= near; x++)
                if (golden_abs(x) + golden_abs(y) == length)
                    golden_move_try(group, (golden_xy){x, y}, &least);
    golden_xy moves[GOLDEN_MOVE_SUGGESTED];
    const size_t count = least && !group->quiet
                             ? golden_group_suggest_moves(group, moves, GOLDEN_COUNT(moves), 1)
                             : 0;
    for (size_t i = 0; i < count; i++)
        golden_move_try(group, moves[i], &least);
}

/* One edge of a shape that grew fits a move too. What tells them apart is the far edge, so this
 * follows the line of the move through unchanged pixels, to see whether the next edge moved too. */
static bool golden_move_has_far_edge(const golden_group *group, golden_xy at, int32_t sign,
                                     golden_box *reach) {
    const golden_xy move = group->move;
    const golden_rgba first_was = golden_seen(group->before, at.x, at.y);
    const golden_rgba first_now = golden_seen(group->after, at.x, at.y);
    for (int step = 0; step < GOLDEN_MOVE_STEPS_MAX; step++) {
        const golden_rgba behind = golden_seen(sign > 0 ? group->before : group->after, at.x, at.y);
        at = (golden_xy){at.x + sign * move.x, at.y + sign * move.y};
        if (!golden_packed_holds(group->after, at.x, at.y))
            return false;
        const golden_rgba was = golden_seen(group->before, at.x, at.y);
        const golden_rgba now = golden_seen(group->after, at.x, at.y);
        if (4 * golden_contrast(behind, sign > 0 ? now : was) > group->contrast)
            return false;
        int32_t along = 0;
        for (int c = 0; c < 4 && was != now; c++)
            along += (golden_channel(now, c) - golden_channel(was, c)) *
                     (golden_channel(first_now, c) - golden_channel(first_was, c));
        /* A pixel that went the same way is still part of the first edge. */
        if (along <= 0 && 8 * golden_contrast(was, now) > group->worst) {
            if (4 * golden_move_misfit(group, move, at.x, at.y).least > group->contrast)
                return false;
            *reach = golden_box_union(*reach, (golden_box){at.x, at.y, at.x + 1, at.y + 1});
            return true;
        }
    }
    return false;
}

static bool golden_move_is_of_a_whole(const golden_group *group, golden_box *reach) {
    int64_t balance = 0;
    for (size_t i = 0; i < group->nsamples; i += 1 + group->nsamples / GOLDEN_MOVE_WALKERS) {
        const golden_xy at = group->samples[i];
        const int32_t delta = golden_contrast(golden_seen(group->before, at.x, at.y),
                                              golden_seen(group->after, at.x, at.y));
        /* The shape lies behind a pixel that gained ink, and ahead of one that lost it. */
        const int32_t sign = golden_seen(group->before, at.x, at.y) == group->grounds[0] ? -1 : 1;
        const bool found = golden_move_has_far_edge(group, at, sign, reach) ||
                           golden_move_has_far_edge(group, at, -sign, reach);
        balance += found ? delta : -delta;
    }
    return balance > 0;
}

/* Where a thing crosses another that kept still, their antialiased edges mix, and fit neither. */
static bool golden_move_crosses(const golden_group *group, golden_xy at, int32_t misfit) {
    for (int32_t i = 0; i < 3 * 4 * 6; i++) {
        const int32_t along = i % 3 - 1, way = i / 3 % 4, steps = 1 + i / 12;
        const int32_t x = at.x + along * group->move.x + steps * ((way == 0) - (way == 1));
        const int32_t y = at.y + along * group->move.y + steps * ((way == 2) - (way == 3));
        if (golden_packed_holds(group->after, x, y) &&
            golden_seen(group->before, x, y) == golden_seen(group->after, x, y) &&
            2 * golden_move_misfit(group, group->move, x, y).least >= misfit)
            return true;
    }
    return false;
}

bool golden_fit_move(golden_group *group, golden_finding *finding) {
    golden_move_choose(group);
    const golden_xy move = group->move;
    int64_t fitting = 0, outside = 0;
    for (size_t i = 0; i < group->nsamples; i++) {
        const golden_xy at = group->samples[i];
        const golden_misfit misfit = golden_move_misfit(group, move, at.x, at.y);
        const int32_t delta = golden_contrast(golden_seen(group->before, at.x, at.y),
                                              golden_seen(group->after, at.x, at.y));
        fitting += 16 * misfit.least <= delta ? delta : 0;
        outside += misfit.outside ? delta : 0;
    }
    /* A few pixels fit by chance, so they must all fit. */
    const int64_t percent = group->part->npixels < 24 ? 100 : group->part->npixels < 400 ? 85 : 70;
    if (!fitting || 100 * fitting < percent * group->deltas)
        return false;
    finding->change.dx100 = 100 * move.x;
    finding->change.dy100 = 100 * move.y;
    if (golden_move_is_of_a_whole(group, &finding->reach) &&
        (2 * outside < group->deltas ||
         (golden_abs(move.x) + golden_abs(move.y) <= GOLDEN_MOVE_NEAR)))
        finding->change.kind = GOLDEN_CAUSE_SHIFT;
    else
        return false;
    uint64_t nloose = 0;
    GOLDEN_EACH_PIXEL(group->part, x, y) {
        const golden_misfit misfit = golden_move_misfit(group, move, x, y);
        if (3 * misfit.least > group->contrast &&
            !golden_move_crosses(group, (golden_xy){x, y}, misfit.least))
            golden_part_add(&group->rest, group->account->pool, y, x, x + 1);
        else
            nloose += misfit.least > GOLDEN_ROUNDING_LEVELS;
        finding->content |= misfit.came > 1 || misfit.went > 1 || misfit.outside;
    }
    finding->loose = 4 * nloose > group->part->npixels;
    group->account->last_move = move;
    return true;
}

#endif
