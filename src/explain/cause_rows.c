/* Rows were inserted or removed, and the rest moved. A removal is an insertion with the pictures
 * exchanged. Where rows repeat, several places fit equally well, and the lowest is named: it is
 * where the pictures first part. */
#include "explain/cause.h"

typedef struct golden_insertion {
    const golden_evidence *evidence;
    const golden_exhibit *before, *after;
    uint32_t y, count;
    uint64_t unexplained;
} golden_insertion;

static golden_insertion golden_insertion_start(const golden_evidence *evidence, int64_t dy) {
    return (golden_insertion){.evidence = evidence,
                              .before = dy > 0 ? &evidence->expected : &evidence->actual,
                              .after = dy > 0 ? &evidence->actual : &evidence->expected,
                              .count = (uint32_t)(dy > 0 ? dy : -dy)};
}

static void golden_insertion_state(const golden_insertion *insertion, golden_cause *cause) {
    const bool inserted = insertion->before == &insertion->evidence->expected;
    *cause =
        (golden_cause){.kind = inserted ? GOLDEN_CAUSE_ROWS_INSERTED : GOLDEN_CAUSE_ROWS_REMOVED,
                       .unexplained = insertion->unexplained,
                       .y = insertion->y,
                       .count = insertion->count};
}

/* ---- One size: the last rows are pushed out of the frame ------------------------------------- */

/* The differing pixels of a row that are unexplained if the row is above the inserted rows, among
 * them, or below them. */
typedef struct golden_row_cost {
    uint32_t above, among, below;
} golden_row_cost;

/* Whether what was at (x, y) is now `count` rows lower, as far as can be seen. */
GOLDEN_INLINE bool golden_insertion_moved(const golden_insertion *insertion, uint32_t x,
                                          uint32_t y) {
    const uint32_t lower = y + insertion->count;
    return lower >= insertion->after->height ||
           golden_shade_at(insertion->before, x, y) ==
               golden_shade_at(insertion->after, x, lower) ||
           golden_bitmap_has(&insertion->evidence->masked, x, lower) ||
           golden_bitmap_has(&insertion->evidence->masked, x, y);
}

/* A pixel that did not make the move is unexplained wherever the rows are put. */
static bool golden_insertion_is_likely(const golden_insertion *insertion) {
    const golden_samples *samples = &insertion->evidence->samples;
    size_t broken = 0;
    for (size_t i = 0; i < samples->count; i++)
        broken += !golden_insertion_moved(insertion, samples->at[i].x, samples->at[i].y);
    return broken <= samples->count / 2;
}

static golden_row_cost golden_insertion_cost(const golden_insertion *insertion, uint32_t y) {
    const golden_bitmap *changed = &insertion->evidence->changed;
    const uint64_t *words = golden_bitmap_row(changed, y);
    golden_row_cost cost = {0};
    for (size_t word = 0; word < changed->row_nwords; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const uint32_t x = (uint32_t)(word * 64 + golden_lowest_bit(bits));
            const bool left = golden_insertion_moved(insertion, x, y);
            cost.above++;
            cost.among += !left;
            cost.below += !left || (y >= insertion->count &&
                                    !golden_insertion_moved(insertion, x, y - insertion->count));
        }
    }
    return cost;
}

/* Slides the inserted rows down the picture, keeping the total cost. */
static void golden_insertion_place(golden_insertion *insertion) {
    const uint32_t height = insertion->after->height;
    uint64_t total = 0;
    for (uint32_t y = 0; y < height; y++) {
        const golden_row_cost cost = golden_insertion_cost(insertion, y);
        total += y < insertion->count ? cost.among : cost.below;
    }
    insertion->unexplained = total;
    uint64_t above = 0;
    for (uint32_t y = 0; y + insertion->count + 1 < height && above <= insertion->unexplained;
         y++) {
        const golden_row_cost top = golden_insertion_cost(insertion, y);
        const golden_row_cost bottom = golden_insertion_cost(insertion, y + insertion->count);
        above += top.above;
        total = total + top.above - top.among + bottom.among - bottom.below;
        if (total <= insertion->unexplained) {
            insertion->unexplained = total;
            insertion->y = y + 1;
        }
    }
}

/* Weighs the content that made the move against that which kept still. The backdrop counts for
 * nothing, and neither does a column of one colour, since both fit any move. */
static bool golden_insertion_is_proven(const golden_insertion *insertion,
                                       golden_rows_claim *claim) {
    const golden_evidence *evidence = insertion->evidence;
    const uint32_t width = insertion->after->width;
    uint64_t moved = 0, stayed = 0;
    for (uint32_t y = insertion->y; y + insertion->count < insertion->after->height; y++) {
        const uint32_t lower = y + insertion->count;
        for (uint32_t x = 0; x < width; x++) {
            const golden_shade shade = golden_shade_at(insertion->before, x, y);
            const bool arrived = golden_bitmap_has(&evidence->changed, x, lower);
            if (shade != golden_shade_at(insertion->after, x, lower))
                stayed += !arrived && !golden_insertion_moved(insertion, x, y);
            else if (shade != evidence->backdrop)
                moved += (uint64_t)arrived + golden_bitmap_has(&evidence->changed, x, y);
        }
    }
    const golden_rect head = {0, 0, width, insertion->y};
    const uint32_t span = evidence->result.box.width;
    claim->stayed = stayed;
    claim->like_a_page = span >= (stayed ? width - width / 8 : width / 2) &&
                         golden_count_other(insertion->before, head, evidence->backdrop, 1) > 0;
    return moved > 2 * (insertion->unexplained + stayed) &&
           moved >= evidence->result.differing / 32;
}

bool golden_try_rows(const golden_evidence *evidence, const golden_offsets *offsets,
                     uint64_t budget, golden_cause *cause, golden_rows_claim *claim) {
    bool found = false;
    for (size_t i = 0; i < offsets->count; i++) {
        golden_insertion insertion = golden_insertion_start(evidence, offsets->list[i].dy);
        golden_rows_claim weighed;
        if (offsets->list[i].dx || insertion.count > evidence->expected.height / 2 ||
            !golden_insertion_is_likely(&insertion))
            continue;
        golden_insertion_place(&insertion);
        const bool no_better =
            found && insertion.unexplained == budget && insertion.count >= cause->count;
        if (insertion.unexplained > budget || no_better ||
            !golden_insertion_is_proven(&insertion, &weighed))
            continue;
        golden_insertion_state(&insertion, cause);
        *claim = weighed;
        budget = insertion.unexplained;
        found = true;
    }
    return found;
}

/* ---- Two heights: their difference is the count ---------------------------------------------- */

static uint32_t golden_insertion_misfits(const golden_insertion *insertion, uint32_t y,
                                         uint32_t drop) {
    return golden_count_unequal(insertion->before, 0, y, insertion->after, 0, y + drop,
                                insertion->before->width);
}

/* Plain areas match by chance, so most of the pixels that begin a new colour must match too. */
static bool golden_insertion_keeps_detail(const golden_insertion *insertion) {
    const golden_exhibit *before = insertion->before;
    uint64_t kept = 0, lost = 0;
    for (uint32_t y = 0; y < before->height; y++) {
        const uint32_t lower = y < insertion->y ? y : y + insertion->count;
        for (uint32_t x = 0; x < before->width; x++) {
            const golden_shade shade = golden_shade_at(before, x, y);
            if (shade != golden_shade_at(before, x - (x > 0), y) ||
                shade != golden_shade_at(before, x, y - (y > 0)))
                *(shade == golden_shade_at(insertion->after, x, lower) ? &kept : &lost) += 1;
        }
    }
    return kept >= 2 * lost;
}

bool golden_try_rows_resized(const golden_evidence *evidence, golden_cause *cause) {
    if (evidence->expected.width != evidence->actual.width)
        return false;
    golden_insertion insertion = golden_insertion_start(evidence, (int64_t)evidence->actual.height -
                                                                      evidence->expected.height);
    const golden_rect shorter = {0, 0, insertion.before->width, insertion.before->height};
    uint64_t all_moved = 0;
    for (uint32_t y = 0; y < shorter.height; y++)
        all_moved += golden_insertion_misfits(&insertion, y, insertion.count);
    uint64_t total = insertion.unexplained = all_moved;
    for (uint32_t y = 0; y < shorter.height; y++) {
        total = total + golden_insertion_misfits(&insertion, y, 0) -
                golden_insertion_misfits(&insertion, y, insertion.count);
        if (total <= insertion.unexplained) {
            insertion.unexplained = total;
            insertion.y = y + 1;
        }
    }
    /* What is left must be small beside the content, and beside what a wrong place leaves. */
    const uint64_t enough = 3 * insertion.unexplained;
    if (GOLDEN_MAX(all_moved, total) < enough ||
        golden_count_other(insertion.before, shorter, evidence->backdrop, enough) < enough ||
        (insertion.unexplained && !golden_insertion_keeps_detail(&insertion)))
        return false;
    golden_insertion_state(&insertion, cause);
    return true;
}
