/* Results as text and as JSON. */
#include "base/text.h"
#include "report/report.h"
#include "support/sheet.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static golden_result result;
static golden_explanation why;

/* Compares a picture of 240x80, with a fill of 96x58 at 8,8, to one that has `patch` painted in. */
static void compare_patched(golden_rect patch, golden_color color, int height) {
    const sheet expected = sheet_new(240, 80, 0xffffffff), actual = sheet_new(240, height, ~0u);
    sheet_fill(expected, 8, 8, 96, 58, 0xbf616aff);
    sheet_paste(actual, 0, 0, expected);
    sheet_fill(actual, (int)patch.x, (int)patch.y, (int)patch.width, (int)patch.height, color);
    golden_compare(sheet_input(expected), sheet_input(actual), NULL, &result);
    CHECK_EQ(golden_explain(sheet_input(expected), sheet_input(actual), NULL, &why, NULL), 0);
    free(expected.bytes);
    free(actual.bytes);
}

static void compare_refilled(void) {
    compare_patched((golden_rect){8, 8, 96, 58}, 0xbf616bff, 80);
}

/* Valid until the next call. */
static const char *written(void (*write)(golden_buffer *, const golden_report *),
                           golden_report report) {
    static golden_buffer out;
    golden_buffer_free(&out);
    report.result = &result;
    write(&out, &report);
    return golden_buffer_text(&out);
}

static void a_failure_gives_its_gates_box_worst_pixel_and_a_hint(void) {
    compare_refilled();
    CHECK_TEXT(written(golden_report_summary, (golden_report){0}),
               "different: 5,568 of 19,200 pixels differ (29.00%), worst delta 1");
    CHECK_TEXT(
        written(golden_report_details, (golden_report){.next = "look"}),
        "channel gate  passed: 0 pixels differ by more than 2, 0 allowed\n"
        "area gate     FAILED: 5,568 pixels differ, 384 allowed\n"
        "box           96x58 at 8,8, in a picture of 240x80\n"
        "worst pixel   at 8,8: expected #bf616aff, actual #bf616bff\n"
        "hint          the change is faint: look for a changed colour or rounding\n"
        "              if another machine drew this, set GOLDEN_VARIANT there\n"
        "passes with   --tolerance 1 --area 5568 --strays 0\n"
        "              but that would let through any change of 5,568 pixels by up to 1 level, "
        "such as a slightly wrong colour\n"
        "next          look\n");
}

static void an_explanation_adds_the_cause_and_limits_in_the_reader_s_own_spelling(void) {
    compare_refilled();
    const char *text = written(golden_report_details, (golden_report){.explanation = &why});
    CHECK_HAS(
        text,
        "#bf616a became #bf616b in 5,568 pixels within 96x58 at 8,8, and nothing else changed\n");
    CHECK_HAS(text, "region        96x58 at 8,8: 5,568 pixels\n");
    CHECK_HAS(text, "deltas        1        5,568 ####################\n");
    CHECK_HAS(text, "passes with   --tolerance 1 --area 5568 --strays 0\n");
    CHECK_HAS(written(golden_report_details,
                      (golden_report){.explanation = &why, .spelling = GOLDEN_AS_KEY}),
              " @tolerance=1 @area=5568 @strays=0\n");
    CHECK_HAS(written(golden_report_details,
                      (golden_report){.explanation = &why, .spelling = GOLDEN_AS_FIELD}),
              " .limits = {1, GOLDEN_PIXELS(5568), GOLDEN_PIXELS(0)}\n");
}

static void a_pass_within_tolerance_shows_the_room_left(void) {
    compare_patched((golden_rect){8, 8, 10, 3}, 0xbf616bff, 80);
    CHECK_TEXT(written(golden_report_details, (golden_report){.next = "look"}),
               "room left     354 of 384 differing pixels, 1 of 2 levels\n");
}

static void the_hint_fits_the_change(void) {
    compare_patched((golden_rect){9, 9, 2, 2}, 0xbf616fff, 80);
    CHECK_HAS(written(golden_report_details, (golden_report){0}),
              "--tolerance 5 --area 4 --strays 0\n");
    compare_patched((golden_rect){9, 7, 20, 4}, 0xff, 80);
    CHECK_HAS(written(golden_report_details, (golden_report){0}), "--mask 9,7,20,4\n");
    compare_patched((golden_rect){0, 0, 240, 80}, 0xff, 80);
    CHECK_HAS(written(golden_report_details, (golden_report){0}), "update the golden\n");
    CHECK_HAS(written(golden_report_details, (golden_report){.explanation = &why}),
              "hint          check that drawing had finished");
}

static void a_share_is_rounded_down_but_never_to_nothing(void) {
    CHECK_TEXT(golden_share_of(641, 32000).text, "2.00%");
    CHECK_TEXT(golden_share_of(99999, 100000).text, "99.99%");
    CHECK_TEXT(golden_share_of(1, 100000).text, "<0.01%");
    CHECK_TEXT(golden_share_of(0, 0).text, "0.00%");
}

static void json_holds_the_figures_and_the_explanation(void) {
    compare_refilled();
    memcpy(why.signature, "abc", 4);
    const golden_report report = {.explanation = &why, .expected_path = "a\"\n.png"};
    CHECK_TEXT(
        written(golden_report_json, report),
        "\"status\": \"different\", \"pass\": false, "
        "\"expected\": {\"path\": \"a\\\"\\n.png\", \"width\": 240, \"height\": 80}, "
        "\"actual\": {\"path\": null, \"width\": 240, \"height\": 80}, "
        "\"compared\": 19200, \"masked\": 0, \"differing\": 5568, \"strays\": 0, "
        "\"invisible\": 0, \"worst_delta\": 1, \"forgiven\": 0, "
        "\"allowed\": {\"delta\": 2, \"differing\": 384, \"strays\": 0}, "
        "\"failed_gates\": [\"area\"], "
        "\"box\": {\"x\": 8, \"y\": 8, \"width\": 96, \"height\": 58}, "
        "\"worst_pixel\": {\"x\": 8, \"y\": 8, \"expected\": \"#bf616aff\", "
        "\"actual\": \"#bf616bff\"}, "
        "\"regions\": [{\"x\": 8, \"y\": 8, \"width\": 96, \"height\": 58, \"differing\": 5568}], "
        "\"total_regions\": 1, "
        "\"histogram\": [{\"delta\": 0, \"pixels\": 13632}, {\"delta\": 1, \"pixels\": 5568}], "
        "\"tightest\": {\"delta\": 1, \"differing\": 5568}, "
        "\"cause\": {\"kind\": \"recolor\", "
        "\"colors\": [{\"from\": \"#bf616aff\", \"to\": \"#bf616bff\", \"pixels\": 5568}], "
        "\"unexplained\": 0, "
        "\"text\": \"#bf616a became #bf616b in 5,568 pixels within 96x58 at 8,8, "
        "and nothing else changed\"}, "
        "\"note\": null, \"changes\": [{\"kind\": \"recolor\", "
        "\"colors\": [{\"from\": \"#bf616aff\", \"to\": \"#bf616bff\", \"pixels\": 5568}], "
        "\"box\": {\"x\": 8, \"y\": 8, \"width\": 96, \"height\": 58}, \"pixels\": 5568, "
        "\"text\": \"#bf616a became #bf616b in 5,568 pixels within 96x58 at 8,8\"}], "
        "\"total_changes\": 1, \"pixels_by_kind\": {\"recolor\": 5568}, "
        "\"signature\": \"abc\", \"warnings\": []");
}

static void a_size_mismatch_has_a_cause_but_no_limits_that_pass(void) {
    compare_patched((golden_rect){0}, 0, 83);
    const golden_report report = {.explanation = &why};
    CHECK_TEXT(written(golden_report_summary, report),
               "size mismatch: expected 240x80, actual 240x83");
    CHECK_HAS(written(golden_report_details, report),
              "3 rows were inserted at y=80, the bottom of the picture\n");
    CHECK(!strstr(written(golden_report_details, report), "passes with"));
    CHECK_HAS(written(golden_report_json, report),
              "\"tightest\": null, \"cause\": {\"kind\": \"rows-inserted\", \"y\": 80, "
              "\"count\": 3, ");
}

static void each_kind_of_cause_has_its_own_json_fields(void) {
    static const struct {
        golden_cause_kind kind;
        const char *json;
    } cases[] = {
        {GOLDEN_CAUSE_NONE, "\"cause\": null"},
        {GOLDEN_CAUSE_SHIFT, "\"shift\", \"dx\": -3, \"dy\": 4, \"unexplained\": 7"},
        {GOLDEN_CAUSE_ROWS_REMOVED, "\"rows-removed\", \"y\": 5, \"count\": 6, \"unexplained"},
        {GOLDEN_CAUSE_SCALE, "\"scale\", \"factor\": 2, \"side\": \"actual\", \"unexplained"},
        {GOLDEN_CAUSE_PREMULTIPLIED, "\"premultiplied\", \"side\": \"actual\", \"unexplained"},
        {GOLDEN_CAUSE_BLANK, "\"blank\", \"color\": \"#000000ff\", \"unexplained"},
        {GOLDEN_CAUSE_EDGES, "\"edges\", \"unexplained"},
    };
    compare_refilled();
    why.cause = (golden_cause){
        .unexplained = 7, .dx = -3, .dy = 4, .y = 5, .count = 6, .factor = 2, .color = 0xff};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        why.cause.kind = cases[i].kind;
        CHECK_HAS(written(golden_report_json, (golden_report){.explanation = &why}), cases[i].json);
    }
}

static void several_changes_are_listed_with_fractions_in_json(void) {
    compare_refilled();
    why.cause.kind = GOLDEN_CAUSE_NONE;
    why.nchanges = 2;
    why.total_changes = 40;
    why.changes[1] =
        (golden_change){.kind = GOLDEN_CAUSE_SHIFT, .dx100 = -50, .dy100 = 125, .text = "it moved"};
    const golden_report report = {.explanation = &why};
    CHECK_HAS(written(golden_report_json, report), "\"dx\": -0.5, \"dy\": 1.25, ");
    CHECK_HAS(written(golden_report_details, report),
              "at 8,8\n              it moved\n              and 38 more, 40 in all\n");
}

static void an_error_is_shown_without_control_characters_and_never_as_a_pass(void) {
    golden_input empty = golden_from_memory("", 0);
    empty.name = "red\033[31m.png";
    golden_compare(empty, empty, NULL, &result);
    CHECK_HAS(written(golden_report_summary, (golden_report){0}), "red\\x1b[31m.png");
    CHECK_HAS(written(golden_report_json, (golden_report){0}),
              "\"status\": \"error\", \"pass\": false, \"error\": {\"code\": \"empty-file\"");
    result = (golden_result){0};
    CHECK_TEXT(written(golden_report_summary, (golden_report){0}), "not compared");
}

static void a_description_is_cut_to_any_capacity(void) {
    char whole[GOLDEN_DESCRIPTION_MAX];
    compare_refilled();
    const size_t length = strlen(golden_describe(&result, &why, whole, sizeof whole));
    CHECK_HAS(whole, "GOLDEN_PIXELS(5568)");
    for (size_t capacity = 0; capacity < length + 4; capacity++) {
        test_context("capacity %zu of %zu", capacity, length);
        char *text = test_allocate(capacity);
        const char *cut = golden_describe(&result, &why, text, capacity);
        const size_t kept = strlen(cut) - GOLDEN_MIN(strlen(cut), 3);
        if (capacity > length + 1) {
            CHECK_TEXT(cut, whole);
        } else if (capacity > 3) {
            CHECK(strncmp(cut, whole, kept) == 0);
            CHECK_TEXT(cut + kept, "...");
        }
        free(text);
    }
}

int main(void) {
    RUN(a_failure_gives_its_gates_box_worst_pixel_and_a_hint);
    RUN(an_explanation_adds_the_cause_and_limits_in_the_reader_s_own_spelling);
    RUN(a_pass_within_tolerance_shows_the_room_left);
    RUN(the_hint_fits_the_change);
    RUN(a_share_is_rounded_down_but_never_to_nothing);
    RUN(json_holds_the_figures_and_the_explanation);
    RUN(a_size_mismatch_has_a_cause_but_no_limits_that_pass);
    RUN(each_kind_of_cause_has_its_own_json_fields);
    RUN(several_changes_are_listed_with_fractions_in_json);
    RUN(an_error_is_shown_without_control_characters_and_never_as_a_pass);
    RUN(a_description_is_cut_to_any_capacity);
    return test_finish();
}
