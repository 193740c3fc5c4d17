/* The gaps that line two pictures up. */
#include "support/test.h"

#include "review/lineup.h"

#include <string.h>

static golden_explanation explanation;
static tool_lineup lineup;

static void add(golden_cause_kind kind, uint32_t first, uint32_t count, golden_rect box) {
    explanation.changes[explanation.nchanges++] =
        (golden_change){.kind = kind, .box = box, .x = first, .y = first, .count = count};
}

static void add_lines(golden_cause_kind kind, uint32_t first, uint32_t count) {
    add(kind, first, count, (golden_rect){0, 0, 10, 10});
}

/* Uses the changes up. */
static bool line_up(golden_size expected, golden_size actual) {
    const bool lined = tool_lineup_of(&explanation, expected, actual, &lineup);
    explanation.nchanges = 0;
    return lined;
}

static bool box_is(size_t index, golden_rect box) {
    return memcmp(&lineup.boxes[index], &box, sizeof box) == 0;
}

/* A picture's rows as letters, with a dash for each row of a gap. */
static const char *spread(const char *rows, const tool_gaps *gaps) {
    static char text[32];
    memset(text, '-', sizeof text);
    for (uint32_t y = 0; rows[y]; y++)
        text[tool_gaps_place(gaps, y)] = rows[y];
    text[lineup.size.height] = '\0';
    return text;
}

/* The removal's row is the higher number, and yet it comes first. */
static void shared_rows_meet_whatever_the_order_of_the_changes(void) {
    add_lines(GOLDEN_CAUSE_ROWS_INSERTED, 3, 2);
    add_lines(GOLDEN_CAUSE_ROWS_REMOVED, 5, 1);
    add_lines(GOLDEN_CAUSE_ROWS_INSERTED, 6, 1);
    add_lines(GOLDEN_CAUSE_ROWS_REMOVED, 0, 3);
    REQUIRE(line_up((golden_size){10, 8}, (golden_size){10, 7}));
    CHECK_TEXT(spread("RRRabRcd", &lineup.expected.rows), "RRRabRc--d-");
    CHECK_TEXT(spread("abcIIdI", &lineup.actual.rows), "---ab-cIIdI");
}

static void rows_pushed_out_of_a_frame_hang_over(void) {
    add_lines(GOLDEN_CAUSE_ROWS_INSERTED, 1, 2);
    REQUIRE(line_up((golden_size){10, 5}, (golden_size){10, 5}));
    CHECK_TEXT(spread("abcde", &lineup.expected.rows), "a--bcde");
    CHECK_TEXT(spread("aIIbc", &lineup.actual.rows), "aIIbc--");
}

static void boxes_move_with_their_rows_and_columns(void) {
    add(GOLDEN_CAUSE_ROWS_REMOVED, 10, 5, (golden_rect){40, 12, 9, 9});
    add(GOLDEN_CAUSE_COLUMNS_REMOVED, 20, 7, (golden_rect){20, 0, 7, 50});
    add(GOLDEN_CAUSE_ADDED, 0, 0, (golden_rect){30, 30, 4, 4});
    add(GOLDEN_CAUSE_RECOLOR, 0, 0, (golden_rect){2, 8, 4, 4});
    REQUIRE(line_up((golden_size){100, 50}, (golden_size){93, 45}));
    CHECK(lineup.size.width == 100 && lineup.size.height == 50);
    CHECK(box_is(0, (golden_rect){0, 10, 100, 5}));
    CHECK(box_is(1, (golden_rect){20, 0, 7, 50}));
    CHECK(box_is(2, (golden_rect){37, 35, 4, 4}));
    CHECK(box_is(3, (golden_rect){2, 8, 4, 9}));
}

/* A record is a file that anyone may have edited. */
static void rows_that_do_not_fit_line_nothing_up(void) {
    const golden_size size = {10, 10};
    add_lines(GOLDEN_CAUSE_ADDED, 1, 1);
    CHECK(!line_up(size, size));
    add_lines(GOLDEN_CAUSE_ROWS_INSERTED, 8, 3);
    CHECK(!line_up(size, size));
    add_lines(GOLDEN_CAUSE_COLUMNS_REMOVED, UINT32_MAX, UINT32_MAX);
    CHECK(!line_up(size, size));
    add_lines(GOLDEN_CAUSE_ROWS_REMOVED, 2, 4);
    add_lines(GOLDEN_CAUSE_ROWS_REMOVED, 3, 1);
    CHECK(!line_up(size, size));
}

int main(void) {
    RUN(shared_rows_meet_whatever_the_order_of_the_changes);
    RUN(rows_pushed_out_of_a_frame_hang_over);
    RUN(boxes_move_with_their_rows_and_columns);
    RUN(rows_that_do_not_fit_line_nothing_up);
    return test_finish();
}
