/* Choosing among causes. They are tried from the most specific to the least, and a later one
 * replaces an earlier only by leaving fewer pixels unexplained. */
#include "explain/cause.h"

/* Below this many differing pixels, a box can be its own mirror image by chance. */
#define GOLDEN_CAUSE_LOCAL_MIN 16

static bool golden_cause_is_whole(const golden_cause *cause) {
    return cause->kind != GOLDEN_CAUSE_NONE && cause->unexplained == 0;
}

/* Whether another cause could beat this one by more than `margin`, and what it may then leave. No
 * cause may leave more than a third of the change. */
static bool golden_cause_beatable(const golden_evidence *evidence, const golden_cause *cause,
                                  uint64_t margin, uint64_t *budget) {
    if (cause->kind != GOLDEN_CAUSE_NONE && cause->unexplained <= margin)
        return false;
    *budget = cause->kind == GOLDEN_CAUSE_NONE ? evidence->result.differing / 3
                                               : cause->unexplained - margin - 1;
    return true;
}

static void golden_cause_try_whole_frame(const golden_evidence *evidence, golden_cause *cause) {
    uint64_t budget = evidence->result.differing / 3;
    golden_try_invisible(evidence, budget, cause);
    if (!golden_cause_is_whole(cause))
        golden_try_blank(evidence, cause);
    if (golden_cause_beatable(evidence, cause, 0, &budget))
        golden_try_flip(evidence, false, budget, cause);
    if (golden_cause_beatable(evidence, cause, 0, &budget))
        golden_try_swap(evidence, false, budget, cause);
    if (golden_cause_beatable(evidence, cause, 0, &budget))
        golden_try_premultiplied(evidence, false, budget, cause);
    if (!golden_cause_is_whole(cause))
        golden_try_scale(evidence, cause);
}

/* An object that moves down a plain background looks just like rows inserted above it. Rows win
 * when the picture looks like a page, unless a shift does far better. */
static bool golden_cause_try_moves(golden_evidence *evidence, golden_cause *cause,
                                   golden_rows_claim *claim) {
    uint64_t budget = 0;
    golden_offsets offsets;
    /* A move need not account for what it takes out of the frame, so it needs a slight lead. */
    if (!golden_cause_beatable(evidence, cause, evidence->result.differing / 32, &budget))
        return true;
    if (!golden_guess_offsets(evidence, &offsets))
        return false;
    if (golden_try_rows(evidence, &offsets, budget, cause, claim)) {
        if (claim->like_a_page && cause->unexplained == 0)
            return true;
        budget = cause->unexplained / (claim->like_a_page ? 4 : 1);
    }
    golden_try_shift(evidence, &offsets, budget, cause);
    return true;
}

/* Nearly any small change can be put as a list of colours, so these need a clear lead. */
static void golden_cause_try_colors(golden_evidence *evidence, golden_cause *cause) {
    const uint64_t differing = evidence->result.differing, margin = differing / 10;
    uint64_t budget = 0;
    if (golden_cause_beatable(evidence, cause, margin, &budget))
        golden_try_alpha_only(evidence, budget, cause);
    if (!golden_cause_beatable(evidence, cause, margin, &budget))
        return;
    /* A thin border in a new colour also lies between two other colours, as an edge does. */
    const bool plainly_recolored = golden_try_recolor(evidence, budget, cause) &&
                                   cause->unexplained == 0 && cause->ncolors <= 2 &&
                                   differing >= 8 * cause->ncolors;
    if (!plainly_recolored)
        golden_try_edges(evidence, cause);
}

static bool golden_cause_of_change(golden_evidence *evidence, golden_cause *cause,
                                   golden_rows_claim *claim) {
    golden_cause_try_whole_frame(evidence, cause);
    if (!golden_cause_try_moves(evidence, cause, claim))
        return false;
    golden_cause_try_colors(evidence, cause);
    if (!golden_cause_is_whole(cause) && evidence->result.differing >= GOLDEN_CAUSE_LOCAL_MIN &&
        !golden_try_swap(evidence, true, 0, cause) &&
        !golden_try_premultiplied(evidence, true, 0, cause))
        golden_try_flip(evidence, true, 0, cause);
    return true;
}

static bool golden_cause_of_mismatch(golden_evidence *evidence, golden_cause *cause) {
    golden_offsets offsets;
    if (golden_try_blank(evidence, cause) || golden_try_scale(evidence, cause) ||
        golden_try_rows_resized(evidence, cause))
        return true;
    if (!golden_guess_offsets(evidence, &offsets))
        return false;
    golden_try_shift_resized(evidence, &offsets, cause);
    return true;
}

bool golden_find_cause(golden_evidence *evidence, golden_cause *cause) {
    golden_rows_claim claim = {0};
    golden_evidence_survey(evidence);
    if (!(evidence->result.differing ? golden_cause_of_change(evidence, cause, &claim)
                                     : golden_cause_of_mismatch(evidence, cause)))
        return false;
    golden_cause_describe(evidence, claim.stayed, cause);
    return true;
}
