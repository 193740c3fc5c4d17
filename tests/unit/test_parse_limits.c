/* Reading tolerances, budgets and rectangles. */
#include "compare/limits.h"
#include "support/test.h"

#include <locale.h>

static void a_tolerance_is_a_whole_number_from_0_to_255(void) {
    static const char *const bad[] = {"",
                                      "256",
                                      "-1",
                                      "-0",
                                      "+1",
                                      " 1",
                                      "1 ",
                                      "1.0",
                                      "2%",
                                      "0x10",
                                      "1e1",
                                      "4294967297",
                                      "18446744073709551617"};
    unsigned tolerance = 9;
    CHECK(golden_parse_tolerance("0", &tolerance, NULL) == GOLDEN_OK && tolerance == 0);
    CHECK(golden_parse_tolerance("010", &tolerance, NULL) == GOLDEN_OK && tolerance == 10);
    CHECK(golden_parse_tolerance("255", &tolerance, NULL) == GOLDEN_OK && tolerance == 255);
    for (size_t i = 0; i < GOLDEN_COUNT(bad); i++) {
        golden_error error = {0};
        test_context("'%s'", bad[i]);
        CHECK_EQ(golden_parse_tolerance(bad[i], &tolerance, &error), GOLDEN_E_ARGUMENT);
        CHECK_HAS(error.message, bad[i]);
        CHECK_EQ(tolerance, 255);
    }
}

static void a_budget_is_a_count_or_the_floor_of_a_percentage(void) {
    static const struct {
        const char *text;
        uint64_t compared, allowed;
    } cases[] = {{"0", 100, 0},
                 {"12", 5, 12},
                 {"9223372036854775807", 1, INT64_MAX},
                 {"0%", 100, 0},
                 {"2%", 32000, 640},
                 {"2%", 32049, 640},
                 {"2%", 32050, 641},
                 {"2%", 49, 0},
                 {".5%", 1000, 5},
                 {"100%", 7, 7},
                 {"100.000%", UINT64_MAX, UINT64_MAX},
                 /* In binary floating point, these come out one too low. */
                 {"0.57%", 10000, 57},
                 {"29%", 100, 29},
                 {"1.15%", 2000, 23},
                 {"0.0000000001%", 1000000000000, 1},
                 {"99.99999999999999999999999999%", 1000000000000, 999999999999},
                 {"33.33333333333333333333333333%", 3, 0}};
    /* Where this locale exists, its decimal mark is a comma. */
    setlocale(LC_ALL, "de_DE.UTF-8");
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        golden_budget budget = {0};
        test_context("%s", cases[i].text);
        CHECK_EQ(golden_parse_budget(cases[i].text, &budget, NULL), GOLDEN_OK);
        CHECK_EQ(golden_budget_pixels(budget, cases[i].compared), cases[i].allowed);
    }
    setlocale(LC_ALL, "C");
}

static void a_budget_that_is_malformed_or_out_of_range_is_refused(void) {
    static const char *const bad[] = {"",
                                      "%",
                                      ".",
                                      ".%",
                                      "5.%",
                                      "0.5",
                                      "2.0",
                                      "-1",
                                      "-1%",
                                      "+1",
                                      " 1",
                                      "1 ",
                                      "1 %",
                                      "1%%",
                                      "1%x",
                                      "12px",
                                      "0,5%",
                                      "1.2.3%",
                                      "1e3",
                                      "1e1%",
                                      "nan%",
                                      "inf",
                                      "0x10",
                                      "101%",
                                      "100.01%",
                                      "100.00000000000000000000001%",
                                      "9223372036854775808",
                                      "18446744073709551616",
                                      "18446744073709551617%",
                                      "1844674407370955162.0%"};
    golden_error error;
    golden_budget budget = {3, 4};
    for (size_t i = 0; i < GOLDEN_COUNT(bad); i++) {
        test_context("'%s'", bad[i]);
        CHECK_EQ(golden_parse_budget(bad[i], &budget, &error), GOLDEN_E_ARGUMENT);
        CHECK_HAS(error.message, bad[i]);
        CHECK(budget.count == 3 && budget.per == 4);
    }
    golden_parse_budget("0.5", &budget, &error);
    CHECK_HAS(error.message, "0.5%");
}

static void a_share_is_exact_for_any_count_of_pixels(void) {
    uint64_t random = 1;
    for (int i = 0; i < 20000; i++) {
        const uint64_t compared = test_random(&random) >> i % 32;
        const uint32_t per = 1 + (test_random(&random) >> (1 + i % 31)),
                       count = test_below(&random, per + 1);
        CHECK_EQ(golden_budget_pixels((golden_budget){count, per}, compared),
                 compared * count / per);
    }
}

static void a_rectangle_is_four_whole_numbers_with_an_area(void) {
    static const char *const bad[] = {
        "",         "1,2,3",     "1,2,3,",        "1,2,3,4,",        "1,2,3,4,5",
        "1,,3,4",   "1, 2,3,4",  "-1,2,3,4",      "1,2,0,4",         "1,2,3,0",
        "1,2,3,4x", "1,2,3.0,4", "1,2,1000001,4", "4294967297,2,3,4"};
    golden_rect rect = {0};
    CHECK_EQ(golden_parse_rect("0,20,1000000,4", &rect, NULL), GOLDEN_OK);
    for (size_t i = 0; i < GOLDEN_COUNT(bad); i++) {
        test_context("'%s'", bad[i]);
        CHECK_EQ(golden_parse_rect(bad[i], &rect, NULL), GOLDEN_E_ARGUMENT);
        CHECK(rect.x == 0 && rect.y == 20 && rect.width == 1000000 && rect.height == 4);
    }
}

int main(void) {
    RUN(a_tolerance_is_a_whole_number_from_0_to_255);
    RUN(a_budget_is_a_count_or_the_floor_of_a_percentage);
    RUN(a_budget_that_is_malformed_or_out_of_range_is_refused);
    RUN(a_share_is_exact_for_any_count_of_pixels);
    RUN(a_rectangle_is_four_whole_numbers_with_an_area);
    return test_finish();
}
