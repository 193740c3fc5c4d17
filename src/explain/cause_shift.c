/* The changed content moved. Moving conserves colour: what a pixel lost turns up at the next
 * differing pixel along the move, and what it gained was lost by the one before. A shape that only
 * grew, appeared or vanished fails that test. The background proves nothing, since it matches
 * itself at any distance. */
#include "explain/cause.h"

typedef enum golden_trail {
    GOLDEN_TRAIL_BROKEN,
    GOLDEN_TRAIL_OPEN,  /* it runs out of the frame, or under a mask */
    GOLDEN_TRAIL_CLOSED /* it ends at a differing pixel */
} golden_trail;

typedef struct golden_shift_score {
    uint64_t unexplained;
    /* Moved pixels whose colour goes on into a neighbour that kept still, as a background's does.
     * When an object jumps clear of its old place, the background seems to jump the other way. */
    uint64_t grounded;
    uint64_t length;
} golden_shift_score;

/* Follows a colour through `side` in steps. Trails stop at differing pixels, so no two in the same
 * direction share a pixel, and all of them together take linear time. */
static golden_trail golden_trail_follow(const golden_evidence *evidence, const golden_exhibit *side,
                                        golden_shade shade, int64_t x, int64_t y, int32_t dx,
                                        int32_t dy) {
    for (x += dx, y += dy; golden_exhibit_holds(side, x, y); x += dx, y += dy) {
        if (golden_bitmap_has(&evidence->masked, (uint32_t)x, (uint32_t)y))
            break;
        if (golden_shade_at(side, (uint32_t)x, (uint32_t)y) != shade)
            return GOLDEN_TRAIL_BROKEN;
        if (golden_bitmap_has(&evidence->changed, (uint32_t)x, (uint32_t)y))
            return GOLDEN_TRAIL_CLOSED;
    }
    return GOLDEN_TRAIL_OPEN;
}

static bool golden_shift_step_agrees(const golden_evidence *evidence, const golden_exhibit *side,
                                     golden_shade shade, int64_t x, int64_t y) {
    return !golden_exhibit_holds(side, x, y) ||
           golden_bitmap_has(&evidence->masked, (uint32_t)x, (uint32_t)y) ||
           golden_shade_at(side, (uint32_t)x, (uint32_t)y) == shade;
}

/* Of a pixel's two colours, at most one is the background. */
static bool golden_shift_is_ground(const golden_evidence *evidence, golden_shade shade,
                                   golden_shade other) {
    return shade == evidence->surround ||
           (shade == evidence->backdrop && other != evidence->surround);
}

static bool golden_shift_is_grounded(const golden_evidence *evidence, golden_shade shade, int64_t x,
                                     int64_t y) {
    for (int i = 0; i < 2; i++) {
        const int64_t left = x - i, top = y - (1 - i);
        if (golden_shade_near(&evidence->expected, left, top) == shade &&
            golden_shade_near(&evidence->actual, left, top) == shade)
            return true;
    }
    return false;
}

static golden_trail golden_shift_trace(const golden_evidence *evidence, golden_offset move,
                                       uint32_t x, uint32_t y, golden_shift_score *score) {
    const golden_exhibit *expected = &evidence->expected, *actual = &evidence->actual;
    const golden_shade lost = golden_shade_at(expected, x, y);
    const golden_shade gained = golden_shade_at(actual, x, y);
    golden_trail ahead = GOLDEN_TRAIL_BROKEN, behind = GOLDEN_TRAIL_BROKEN;
    if (!golden_shift_is_ground(evidence, lost, gained))
        ahead = golden_trail_follow(evidence, actual, lost, x, y, move.dx, move.dy);
    if (ahead == GOLDEN_TRAIL_CLOSED) {
        score->grounded += golden_shift_is_grounded(evidence, lost, x, y);
        return GOLDEN_TRAIL_CLOSED;
    }
    if (!golden_shift_is_ground(evidence, gained, lost))
        behind = golden_trail_follow(evidence, expected, gained, x, y, -move.dx, -move.dy);
    if (behind == GOLDEN_TRAIL_CLOSED)
        return GOLDEN_TRAIL_CLOSED;
    /* An open trail proves less, so the other colour must have made the step too. */
    const bool open = (ahead == GOLDEN_TRAIL_OPEN || behind == GOLDEN_TRAIL_OPEN) &&
                      golden_shift_step_agrees(evidence, actual, lost, (int64_t)x + move.dx,
                                               (int64_t)y + move.dy) &&
                      golden_shift_step_agrees(evidence, expected, gained, (int64_t)x - move.dx,
                                               (int64_t)y - move.dy);
    return open ? GOLDEN_TRAIL_OPEN : GOLDEN_TRAIL_BROKEN;
}

static uint64_t golden_shift_length(golden_offset move) {
    return (uint64_t)((int64_t)move.dx * move.dx + (int64_t)move.dy * move.dy);
}

/* Whether a single step, either way, leaves the frame. A long move puts much of the picture out of
 * sight like this, and anything at all would fit there. */
static bool golden_shift_leaves(const golden_evidence *evidence, golden_offset move, int64_t x,
                                int64_t y) {
    return !golden_exhibit_holds(&evidence->expected, x + move.dx, y + move.dy) ||
           !golden_exhibit_holds(&evidence->expected, x - move.dx, y - move.dy);
}

static bool golden_shift_is_likely(const golden_evidence *evidence, golden_offset move) {
    const golden_samples *samples = &evidence->samples;
    golden_shift_score unused = {0};
    size_t broken = 0;
    for (size_t i = 0; i < samples->count; i++)
        broken += golden_shift_trace(evidence, move, samples->at[i].x, samples->at[i].y, &unused) ==
                  GOLDEN_TRAIL_BROKEN;
    return broken <= samples->count / 2;
}

static bool golden_shift_holds(const golden_evidence *evidence, golden_offset move, uint64_t budget,
                               golden_shift_score *score) {
    uint64_t closed = 0, unseen = 0;
    *score = (golden_shift_score){.length = golden_shift_length(move)};
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at);) {
        const golden_trail trail = golden_shift_trace(evidence, move, at.x, at.y, score);
        closed += trail == GOLDEN_TRAIL_CLOSED;
        unseen += trail == GOLDEN_TRAIL_OPEN && golden_shift_leaves(evidence, move, at.x, at.y);
        if (trail == GOLDEN_TRAIL_BROKEN && ++score->unexplained > budget)
            return false;
    }
    return closed > evidence->result.differing / 4 && closed >= 2 * score->unexplained + unseen;
}

static bool golden_shift_is_better(golden_shift_score one, golden_shift_score other) {
    if (one.unexplained != other.unexplained)
        return one.unexplained < other.unexplained;
    return one.grounded != other.grounded ? one.grounded < other.grounded
                                          : one.length < other.length;
}

bool golden_try_shift(const golden_evidence *evidence, const golden_offsets *offsets,
                      uint64_t budget, golden_cause *cause) {
    golden_shift_score best = {.unexplained = UINT64_MAX}, score;
    for (size_t i = 0; i < offsets->count; i++) {
        const golden_offset move = offsets->list[i];
        if (!golden_shift_is_likely(evidence, move) ||
            !golden_shift_holds(evidence, move, GOLDEN_MIN(budget, best.unexplained), &score) ||
            !golden_shift_is_better(score, best))
            continue;
        best = score;
        *cause = (golden_cause){.kind = GOLDEN_CAUSE_SHIFT,
                                .unexplained = score.unexplained,
                                .dx = move.dx,
                                .dy = move.dy};
    }
    return best.unexplained != UINT64_MAX;
}

/* ---- Two sizes ------------------------------------------------------------------------------- */

/* The part of the expected picture that the move keeps within the actual one. */
static golden_rect golden_shift_overlap(const golden_evidence *evidence, golden_offset move) {
    const int64_t left = GOLDEN_MAX(-move.dx, 0), top = GOLDEN_MAX(-move.dy, 0);
    const int64_t right =
        GOLDEN_MIN((int64_t)evidence->expected.width, (int64_t)evidence->actual.width - move.dx);
    const int64_t bottom =
        GOLDEN_MIN((int64_t)evidence->expected.height, (int64_t)evidence->actual.height - move.dy);
    if (right <= left || bottom <= top)
        return (golden_rect){0};
    return (golden_rect){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                         (uint32_t)(bottom - top)};
}

/* Stops counting once past the budget. */
static uint64_t golden_shift_misfits(const golden_evidence *evidence, golden_offset move,
                                     uint64_t budget) {
    const golden_rect area = golden_shift_overlap(evidence, move);
    uint64_t count = 0;
    for (uint32_t y = area.y; y < area.y + area.height && count <= budget; y++)
        count += golden_count_unequal(&evidence->expected, area.x, y, &evidence->actual,
                                      (uint32_t)((int64_t)area.x + move.dx),
                                      (uint32_t)((int64_t)y + move.dy), area.width);
    return count;
}

bool golden_try_shift_resized(const golden_evidence *evidence, const golden_offsets *offsets,
                              golden_cause *cause) {
    const golden_rect shared = golden_shift_overlap(evidence, (golden_offset){0, 0});
    const uint64_t unmoved = golden_shift_misfits(evidence, (golden_offset){0, 0}, UINT64_MAX);
    uint64_t bound = (unmoved + 2) / 3; /* a move must leave less than this */
    bool found = false;
    for (size_t i = 0; i < offsets->count && bound > 0; i++) {
        const golden_offset move = offsets->list[i];
        const golden_rect area = golden_shift_overlap(evidence, move);
        if ((uint64_t)area.width * area.height * 4 < (uint64_t)shared.width * shared.height * 3)
            continue;
        const uint64_t misfits = golden_shift_misfits(evidence, move, bound);
        const uint64_t enough = 8 * misfits + 1;
        if (misfits >= bound ||
            golden_count_other(&evidence->expected, area, evidence->backdrop, enough) < enough)
            continue;
        *cause = (golden_cause){
            .kind = GOLDEN_CAUSE_SHIFT, .unexplained = misfits, .dx = move.dx, .dy = move.dy};
        bound = misfits;
        found = true;
    }
    return found;
}
