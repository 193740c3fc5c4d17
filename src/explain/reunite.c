/* Findings that are the pieces of a move, and are told as that move. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

/* Among more than a few findings, something smaller may look like another thing by chance. */
#define GOLDEN_THING_PIXELS_MIN 48
#define GOLDEN_FINDINGS_FEW 5

/* Two edges that face each other and moved alike are one shape that moved. */
static bool golden_edges_are_one_shape(const golden_finding *a, const golden_finding *b) {
    const golden_vec gap = golden_box_gap(a->box, b->box);
    const int32_t heights[] = {golden_box_height(a->box), golden_box_height(b->box)};
    const int32_t widths[] = {golden_box_width(a->box), golden_box_width(b->box)};
    return b->change.kind == GOLDEN_CAUSE_RESIZED && a->sign * b->sign < 0 &&
           golden_abs(a->edge100.x - b->edge100.x) <= 20 &&
           golden_abs(a->edge100.y - b->edge100.y) <= 20 &&
           (GOLDEN_MAX(heights[0], heights[1]) + gap.y <= 3 ||
            GOLDEN_MAX(widths[0], widths[1]) + gap.x <= 3);
}

/* What was removed here and added there has moved, if it looks the same. */
void golden_account_pair(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    const size_t count = golden_nfindings(account);
    for (size_t i = 0; i < count; i++) {
        const golden_cause_kind kind = findings[i].change.kind;
        if (kind != GOLDEN_CAUSE_REMOVED && kind != GOLDEN_CAUSE_RESIZED)
            continue;
        for (size_t k = 0; k < count && findings[i].change.kind == kind; k++) {
            golden_vec move100 = findings[i].edge100;
            if (kind == GOLDEN_CAUSE_RESIZED
                    ? !golden_edges_are_one_shape(&findings[i], &findings[k])
                    : findings[k].change.kind != GOLDEN_CAUSE_ADDED ||
                          (count > GOLDEN_FINDINGS_FEW &&
                           findings[i].change.pixels < GOLDEN_THING_PIXELS_MIN) ||
                          !golden_boxes_show_one_thing(account, findings[i].box, findings[k].box,
                                                       &move100))
                continue;
            golden_finding_take(&findings[i], &findings[k]);
            findings[k].change.kind = GOLDEN_CAUSE_NONE;
            findings[i].change.kind = GOLDEN_CAUSE_SHIFT;
            findings[i].change.dx100 = move100.x;
            findings[i].change.dy100 = move100.y;
            findings[i].loose = true;
            findings[i].places = 1;
        }
    }
}

/* Whether all that changed in a box is, on this side, what the other side lost or gained `move`
 * further on. */
static bool golden_box_has_moved(const golden_account *account, golden_box box, int side,
                                 golden_vec move) {
    const golden_packed *own = side ? &account->after : &account->before;
    const golden_packed *other = side ? &account->before : &account->after;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            const golden_rgba pixel = golden_seen(own, x, y);
            if (pixel != golden_seen(other, x, y) &&
                (pixel != golden_seen(other, x + move.x, y + move.y) ||
                 pixel == golden_seen(own, x + move.x, y + move.y)))
                return false;
        }
    }
    return true;
}

static golden_finding *golden_account_top_shift(const golden_account *account) {
    golden_finding *findings = golden_findings(account), *top = NULL;
    for (size_t i = 0; i < golden_nfindings(account); i++)
        if (findings[i].change.kind == GOLDEN_CAUSE_SHIFT &&
            (!top || findings[i].change.pixels > top->change.pixels))
            top = &findings[i];
    return top;
}

/* Where a larger change covers one end of a move, the other end seems to be added or removed. It
 * is held against the largest move that was found. */
void golden_account_follow(golden_account *account) {
    const golden_finding *top = golden_account_top_shift(account);
    for (size_t i = 0; top && i < golden_nfindings(account); i++) {
        golden_finding *finding = &golden_findings(account)[i];
        const bool added = finding->change.kind == GOLDEN_CAUSE_ADDED;
        const int32_t unit = added ? -100 : 100;
        const golden_vec move = {top->change.dx100 / unit, top->change.dy100 / unit};
        if ((added || finding->change.kind == GOLDEN_CAUSE_REMOVED) &&
            finding->change.pixels >= GOLDEN_THING_PIXELS_MIN &&
            golden_account_afford(account, golden_box_area(finding->box)) &&
            golden_box_has_moved(account, finding->box, added, move)) {
            finding->change.kind = GOLDEN_CAUSE_SHIFT;
            finding->change.dx100 = move.x * unit;
            finding->change.dy100 = move.y * unit;
        }
    }
}

static bool golden_account_scrolled_by(const golden_account *account, int32_t dx, int32_t dy) {
    const golden_packed *before = &account->before, *after = &account->after;
    for (int32_t y = GOLDEN_MAX(dy, 0); y < after->height + GOLDEN_MIN(dy, 0); y++)
        for (int32_t x = GOLDEN_MAX(dx, 0); x < after->width + GOLDEN_MIN(dx, 0); x++)
            if (golden_stored(after, x, y) != golden_stored(before, x - dx, y - dy))
                return false;
    return true;
}

/* A shape that moved across the frame's edge seems to have shrunk. If the whole picture moved as
 * the largest shift did, that is all that happened. */
void golden_account_join_scroll(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    const golden_finding *top = golden_account_top_shift(account);
    const size_t count = golden_nfindings(account);
    bool cut = false;
    for (size_t i = 0; i < count; i++) {
        const golden_box box = findings[i].box;
        cut |= !box.left || !box.top || box.right == account->after.width ||
               box.bottom == account->after.height;
    }
    if (!cut || !top || count < 2 || account->origins[0] || account->origins[1] ||
        !golden_account_scrolled_by(account, top->change.dx100 / 100, top->change.dy100 / 100))
        return;
    golden_finding all = *top;
    for (size_t i = 0; i < count; i++)
        if (&findings[i] != top)
            golden_finding_take(&all, &findings[i]);
    all.places = 1;
    findings[0] = all;
    golden_buffer_resize(&account->findings, sizeof all);
}

#endif
