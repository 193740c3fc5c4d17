/* From the rows and columns that were inserted or removed, to the gaps that line two pictures up.
 */
#include "review/lineup.h"

#include <string.h>

/* One direction of the work, so that rows and columns share their code. */
typedef struct lineup_axis {
    bool across;
    golden_cause_kind inserted, removed;
    uint32_t expected_length, actual_length;
    tool_gaps *expected, *actual;
} lineup_axis;

uint32_t tool_gaps_place(const tool_gaps *gaps, uint32_t line) {
    uint32_t place = line;
    for (size_t i = 0; i < gaps->ngaps && gaps->items[i].before <= line; i++)
        place += gaps->items[i].count;
    return place;
}

static void lineup_set_span(golden_rect *box, bool across, uint32_t start, uint32_t length) {
    *(across ? &box->x : &box->y) = start;
    *(across ? &box->width : &box->height) = length;
}

/* Walks down both pictures at once. An insertion is given in the actual picture's lines and a
 * removal in the expected one's, so the next of them is the one with fewest shared lines before it.
 * Sets the span of each, marks it `done`, and gives the length of the whole, or 0 if they do not
 * fit. */
static uint32_t lineup_walk(const lineup_axis *axis, const golden_explanation *explanation,
                            golden_rect *boxes, bool *done) {
    int64_t in_expected = 0, in_actual = 0, place = 0;
    for (;;) {
        size_t next = SIZE_MAX;
        int64_t nshared = INT64_MAX;
        for (size_t i = 0; i < explanation->nchanges; i++) {
            const golden_change *change = &explanation->changes[i];
            const bool inserted = change->kind == axis->inserted;
            const int64_t ahead =
                (axis->across ? change->x : change->y) - (inserted ? in_actual : in_expected);
            if (!done[i] && (inserted || change->kind == axis->removed) && ahead < nshared) {
                next = i;
                nshared = ahead;
            }
        }
        if (next == SIZE_MAX)
            break;
        const bool inserted = explanation->changes[next].kind == axis->inserted;
        const uint32_t count = explanation->changes[next].count;
        in_expected += nshared + (inserted ? 0 : count);
        in_actual += nshared + (inserted ? count : 0);
        if (nshared < 0 || count == 0 || in_expected > axis->expected_length ||
            in_actual > axis->actual_length)
            return 0;
        tool_gaps *gaps = inserted ? axis->expected : axis->actual;
        gaps->items[gaps->ngaps].before = (uint32_t)(inserted ? in_expected : in_actual);
        gaps->items[gaps->ngaps++].count = count;
        lineup_set_span(&boxes[next], axis->across, (uint32_t)(place + nshared), count);
        place += nshared + count;
        done[next] = true;
    }
    place += GOLDEN_MAX(axis->expected_length - in_expected, axis->actual_length - in_actual);
    return place <= INT32_MAX ? (uint32_t)place : 0;
}

static bool lineup_makes_gap(golden_cause_kind kind) {
    return kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_ROWS_REMOVED ||
           kind == GOLDEN_CAUSE_COLUMNS_INSERTED || kind == GOLDEN_CAUSE_COLUMNS_REMOVED;
}

static uint32_t lineup_along(const lineup_axis *axis, const golden_explanation *explanation,
                             golden_rect *boxes) {
    bool done[GOLDEN_CHANGES_MAX] = {false};
    const uint32_t length = lineup_walk(axis, explanation, boxes, done);
    for (size_t i = 0; length > 0 && i < explanation->nchanges; i++) {
        if (done[i])
            continue;
        const golden_change *change = &explanation->changes[i];
        if (lineup_makes_gap(change->kind)) {
            lineup_set_span(&boxes[i], axis->across, 0, length);
            continue;
        }
        /* Any other box is in the actual picture. */
        const tool_gaps *gaps = axis->actual;
        const uint32_t start = axis->across ? change->box.x : change->box.y;
        const uint32_t span = GOLDEN_MAX(axis->across ? change->box.width : change->box.height, 1);
        const uint32_t last = GOLDEN_MIN(tool_gaps_place(gaps, start + span - 1), length - 1);
        const uint32_t first = GOLDEN_MIN(tool_gaps_place(gaps, start), last);
        lineup_set_span(&boxes[i], axis->across, first, last - first + 1);
    }
    return length;
}

bool tool_lineup_of(const golden_explanation *explanation, golden_size expected, golden_size actual,
                    tool_lineup *lineup) {
    memset(lineup, 0, sizeof *lineup);
    const lineup_axis columns = {.across = true,
                                 .inserted = GOLDEN_CAUSE_COLUMNS_INSERTED,
                                 .removed = GOLDEN_CAUSE_COLUMNS_REMOVED,
                                 .expected_length = expected.width,
                                 .actual_length = actual.width,
                                 .expected = &lineup->expected.columns,
                                 .actual = &lineup->actual.columns};
    const lineup_axis rows = {.inserted = GOLDEN_CAUSE_ROWS_INSERTED,
                              .removed = GOLDEN_CAUSE_ROWS_REMOVED,
                              .expected_length = expected.height,
                              .actual_length = actual.height,
                              .expected = &lineup->expected.rows,
                              .actual = &lineup->actual.rows};
    lineup->size.width = lineup_along(&columns, explanation, lineup->boxes);
    lineup->size.height = lineup_along(&rows, explanation, lineup->boxes);
    const size_t ngaps =
        columns.expected->ngaps + columns.actual->ngaps + rows.expected->ngaps + rows.actual->ngaps;
    return ngaps > 0 && lineup->size.width > 0 && lineup->size.height > 0;
}
