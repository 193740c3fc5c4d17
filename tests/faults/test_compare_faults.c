/* Comparisons and file operations, with each allocation and system call failed in turn. */
#include "compare/tuning.h"
#include "faults/injector.h"
#include "os/folder.h"
#include "support/naive.h"
#include "support/scratch.h"
#include "support/test.h"

#include <string.h>

static void save(const char *path, const test_png *png) {
    golden_buffer file = test_png_encode(png);
    test_save(path, file.data, file.nbytes);
    golden_buffer_free(&file);
}

/* Files of several reads each, which differ in their last pixel. */
static void save_pictures(void) {
    test_png png = test_png_noise(400, 320, GOLDEN_PNG_GREY, 8);
    test_scratch_enter();
    save("a.png", &png);
    *test_png_pixel(&png, 399, 319) ^= 128;
    save("b.png", &png);
    png.info.interlaced = true;
    save("c.png", &png);
    test_png_free(&png);
}

static void check_outcome(const golden_result *result, const golden_result *wanted, bool struck) {
    if (result->verdict != GOLDEN_ERROR) {
        CHECK(!test_result_fault(result, wanted));
    } else {
        CHECK(struck && !result->pass && result->error.status != GOLDEN_OK);
        const char *name = strstr(result->error.message, ".png: ");
        CHECK(name ? !strstr(name + 1, ".png: ") : result->error.status == GOLDEN_E_MEMORY);
    }
}

static void a_comparison_gives_the_right_answer_or_an_error(void) {
    static const char *const others[] = {"a.png", "b.png", "c.png"};
    save_pictures();
    for (size_t i = 0; i < GOLDEN_COUNT(others); i++) {
        const golden_input a = golden_from_file("a.png"), b = golden_from_file(others[i]);
        golden_result wanted, result;
        CHECK_EQ(golden_compare(a, b, NULL, &wanted), i == 0);
        size_t nerrors = 0;
        for (test_faults_begin(); test_faults_next();) {
            test_faults_arm();
            golden_compare_tuned(a, b, NULL, (golden_tuning){.two_threads = true}, NULL, &result);
            check_outcome(&result, &wanted, test_faults_disarm());
            nerrors += result.verdict == GOLDEN_ERROR;
        }
        CHECK(nerrors >= 10);
    }
}

static void a_diff_file_is_wholly_old_or_wholly_new(void) {
    save_pictures();
    const golden_input a = golden_from_file("a.png"), b = golden_from_file("b.png");
    golden_result wanted, result;
    golden_bytes png;
    REQUIRE(!golden_diff(a, b, NULL, &png, &wanted) && png.data);
    for (test_faults_begin(); test_faults_next();) {
        test_save_text("diff.png", "old");
        test_faults_arm();
        golden_diff_to_file(a, b, NULL, "diff.png", &result);
        check_outcome(&result, &wanted, test_faults_disarm());
        const golden_buffer *file = test_load("diff.png");
        if (result.verdict == GOLDEN_ERROR)
            CHECK_TEXT(golden_buffer_text(file), "old");
        else
            CHECK(file->nbytes == png.nbytes && memcmp(file->data, png.data, png.nbytes) == 0);
        CHECK_TEXT(test_listing("."), "a.png b.png c.png diff.png ");
    }
    golden_bytes_free(&png);
}

static void a_durable_save_reports_every_fault_and_then_keeps_the_old_file(void) {
    test_scratch_enter();
    for (test_faults_begin(); test_faults_next();) {
        test_save_text("f", "old");
        test_faults_arm();
        const golden_status status = golden_file_save("f", "new", 3, true, NULL);
        const bool struck = test_faults_disarm();
        CHECK_EQ(status, struck ? GOLDEN_E_WRITE : GOLDEN_OK);
        CHECK_TEXT(test_load_text("f"), struck ? "old" : "new");
        CHECK_TEXT(test_listing("."), "f ");
    }
}

static golden_status load_entry(void *context, golden_entry *entry, golden_error *error) {
    return entry->enter ? GOLDEN_OK : golden_file_load(entry->path, 9, context, error);
}

static void a_walk_that_misses_a_file_says_so(void) {
    golden_buffer deep = {0};
    golden_buffer_printf(&deep, "r/%0200d/%0200d", 0, 0);
    test_scratch_enter();
    test_save_text(golden_buffer_text(&deep), "1");
    test_save_text("r/b", "2");
    for (test_faults_begin(); test_faults_next();) {
        golden_buffer seen = {0};
        test_faults_arm();
        const golden_status status = golden_folder_walk("r", load_entry, &seen, NULL, NULL);
        CHECK_EQ(status != GOLDEN_OK, test_faults_disarm());
        CHECK(status != GOLDEN_OK || strcmp(golden_buffer_text(&seen), "12") == 0);
        golden_buffer_free(&seen);
    }
    golden_buffer_free(&deep);
}

int main(void) {
    RUN(a_comparison_gives_the_right_answer_or_an_error);
    RUN(a_diff_file_is_wholly_old_or_wholly_new);
    RUN(a_durable_save_reports_every_fault_and_then_keeps_the_old_file);
    RUN(a_walk_that_misses_a_file_says_so);
    return test_finish();
}
