/* The results folder: its records, and whose files it removes. */
#include "support/test.h"

#include "check/trial.h"
#include "results/results.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint8_t dark[4] = {0, 0, 0, 0}, light[4] = {0, 9, 0, 0};

static golden_input picture(const uint8_t *greys) {
    return golden_from_frame(
        (golden_frame){.pixels = greys, .width = 2, .height = 2, .format = GOLDEN_GREY});
}

static golden_error error;

static golden_status record_trial(golden_trial trial, const char *folder, const char *message) {
    trial.wants = GOLDEN_WANT_EVIDENCE;
    golden_trial_run(&trial);
    if (message)
        golden_trial_overrule(&trial, GOLDEN_OUTCOME_TIMEOUT, "it was stopped");
    const golden_status status =
        golden_trial_record(&trial, folder, &(golden_filing){.message = message}, &error);
    golden_trial_free(&trial);
    return status;
}

static golden_status put(const char *folder, const char *name) {
    const golden_trial trial = {.name = name, .expected = picture(dark), .frame = picture(light)};
    return record_trial(trial, folder, NULL);
}

static golden_status clear(const char *name) {
    return golden_results_clear("out", name, NULL, &error);
}

static golden_status parse(const char *text) {
    golden_record record;
    const golden_status status = golden_record_parse(text, strlen(text), NULL, &record, &error);
    golden_record_free(&record);
    return status;
}

static void a_record_holds_the_figures_the_cpu_and_each_files_hash(void) {
    test_scratch_enter();
    REQUIRE(put("out", "a") == GOLDEN_OK);
    const char *const parts[] = {"expected", "actual", "diff"};
    char line[128];
    for (size_t i = 0; i < GOLDEN_COUNT(parts); i++) {
        snprintf(line, sizeof line, "out/a.%s.png", parts[i]);
        const golden_buffer *file = test_load(line);
        const golden_digest digest = golden_sha256_of(file->data, file->nbytes);
        snprintf(line, sizeof line, "\n%s-sha256 %s\n", parts[i], digest.text);
        CHECK_HAS(test_load_text("out/a.record"), line);
    }
    const char *text = test_load_text("out/a.record");
    snprintf(line, sizeof line, "\ncpu %s\n", golden_cpu_name());
    CHECK_HAS(text, line);
    CHECK_HAS(text, "\nstatus different\n");
    CHECK_HAS(text, "\ncompared 4\nmasked 0\ndiffering 1\nstrays 1\nworst-delta 9\n");
    CHECK_HAS(text, "\nbox 1 0 1 1\n");
}

static void a_record_gives_back_the_limits_of_its_comparison(void) {
    static const uint8_t corner[4] = {0, 0, 0, 255};
    const golden_rect masks[] = {{0, 0, 1, 1}, {0, 1, 1, 1}};
    const golden_input mask = picture(corner);
    const golden_options options = {.limits = {7, {1, 3}, {INT64_MAX, 0}},
                                    .masks = masks,
                                    .nmasks = 2,
                                    .mask_image = &mask,
                                    .ignore_invisible = true,
                                    .first_frame = true,
                                    .pixel_limit = 99};
    const golden_trial trial = {
        .name = "a", .expected = picture(dark), .frame = picture(light), .options = options};
    golden_record record;
    test_scratch_enter();
    REQUIRE(record_trial(trial, "out", NULL) == GOLDEN_OK);
    REQUIRE(golden_results_read("out", "a", NULL, &record, &error) == GOLDEN_OK);
    const golden_options *read = &record.options;
    CHECK(read->limits.tolerance == 7 && read->limits.area.count == 1);
    CHECK(read->limits.area.per == 3 && read->limits.strays.count == INT64_MAX);
    CHECK(read->ignore_invisible && read->first_frame && read->pixel_limit == 99);
    CHECK(read->nmasks == 2 && memcmp(read->masks, masks, sizeof masks) == 0);
    CHECK(record.has[GOLDEN_PART_MASK] && record.result.masked == 3);
    golden_record_free(&record);
}

static void a_message_keeps_its_lines_and_loses_absolute_paths(void) {
    const char *message = "/home/me/x.png: gone\nend\n'/tmp/a/b' and 1 / 2 in a/b\\c";
    golden_record record;
    test_scratch_enter();
    REQUIRE(record_trial((golden_trial){.name = "a"}, "out", message) == GOLDEN_OK);
    REQUIRE(golden_results_read("out", "a", NULL, &record, &error) == GOLDEN_OK);
    CHECK_TEXT(record.message, "x.png: gone\nend\n'b' and 1 / 2 in a/b\\c");
    CHECK_TEXT(record.status, "timeout");
    golden_record_free(&record);
}

static void a_reader_passes_over_what_a_later_version_may_add(void) {
    CHECK_EQ(parse("golden-record 1\nname a\nnew-key 1\ntolerance 2 more\ncause new\nend\nmore"),
             GOLDEN_OK);
    CHECK_EQ(parse("golden-record 1\r\nname a\r\nend\r\n"), GOLDEN_OK);
    CHECK_EQ(parse("golden-record 2\nname a\nend\n"), GOLDEN_E_SYNTAX);
    CHECK_HAS(error.message, "format 2");
}

static void a_damaged_record_is_refused_with_its_line(void) {
    const char *const lines[] = {"tolerance", "tolerance -1",  "tolerance 4294967296",
                                 "draft 2",   "mask 1 2 3",    "actual-sha256 00",
                                 "kind new",  "message \\x00", "message \\n"};
    for (size_t i = 0; i < GOLDEN_COUNT(lines); i++) {
        char text[128];
        snprintf(text, sizeof text, "golden-record 1\nname a\n%s\nend\n", lines[i]);
        test_context("%s", lines[i]);
        CHECK_EQ(parse(text), GOLDEN_E_SYNTAX);
        CHECK_HAS(error.message, "line 3");
    }
    CHECK_EQ(parse("golden-record 1\nend\n"), GOLDEN_E_SYNTAX);
}

static void every_prefix_of_a_record_is_refused(void) {
    test_scratch_enter();
    REQUIRE(put("out", "a") == GOLDEN_OK);
    const golden_buffer *text = test_load("out/a.record");
    for (size_t nbytes = 0; nbytes < text->nbytes; nbytes++) {
        golden_record record;
        CHECK_EQ(golden_record_parse(text->data, nbytes, NULL, &record, NULL), GOLDEN_E_SYNTAX);
    }
}

static void a_new_failure_leaves_no_file_of_the_old_one(void) {
    test_scratch_enter();
    CHECK_EQ(put("out", "a"), GOLDEN_OK);
    const golden_trial missing = {.name = "a", .frame = picture(light)};
    CHECK_EQ(record_trial(missing, "out", NULL), GOLDEN_OK);
    CHECK_TEXT(test_listing("out"), ".gitignore a.actual.png a.record ");
    CHECK_HAS(test_load_text("out/a.record"), "\nstatus missing-golden\n");
}

static void clearing_removes_one_names_files_and_the_folders_that_it_empties(void) {
    test_scratch_enter();
    CHECK(put("out", "d/e/a") == GOLDEN_OK && put("out", "d/a.actual") == GOLDEN_OK);
    CHECK(clear("d/e/a") == GOLDEN_OK && clear("d/a") == GOLDEN_OK);
    CHECK_TEXT(test_listing("out/d"),
               "a.actual.actual.png a.actual.diff.png a.actual.expected.png a.actual.record ");
}

static void files_that_no_record_lists_are_neither_removed_nor_replaced(void) {
    test_scratch_enter();
    test_save_text("out/.gitignore", "mine\n");
    test_save_text("out/a.diff.png", "mine");
    test_save_text("out/b.record", "mine");
    CHECK(clear("a") == GOLDEN_OK && clear("b") == GOLDEN_OK);
    CHECK_EQ(put("out", "a"), GOLDEN_E_REFUSED);
    CHECK_HAS(error.message, "out/a.diff.png: is in the way");
    CHECK_EQ(put("out", "b"), GOLDEN_E_REFUSED);
    CHECK_TEXT(test_listing("out"), ".gitignore a.diff.png b.record ");
    CHECK_TEXT(test_load_text("out/a.diff.png"), "mine");
    CHECK_TEXT(test_load_text("out/.gitignore"), "mine\n");
}

static void no_gitignore_hides_the_working_folder_or_a_checkout(void) {
    test_scratch_enter();
    test_save_text("checkout/.git", "");
    CHECK(put(".", "a") == GOLDEN_OK && put("checkout", "a") == GOLDEN_OK);
    CHECK(!test_exists(".gitignore") && !test_exists("checkout/.gitignore"));
}

static void no_name_or_link_leads_out_of_the_folder(void) {
    test_scratch_enter();
    CHECK_EQ(put("other", "a"), GOLDEN_OK);
    REQUIRE(mkdir("out", 0777) == 0 && symlink("../other", "out/link") == 0);
    CHECK_EQ(put("out", "../b"), GOLDEN_E_NAME);
    CHECK_EQ(clear("../other/a"), GOLDEN_E_NAME);
    CHECK_EQ(put("out", "link/b"), GOLDEN_E_REFUSED);
    CHECK_EQ(clear("link/a"), GOLDEN_E_REFUSED);
    CHECK_TEXT(test_listing("other"),
               ".gitignore a.actual.png a.diff.png a.expected.png a.record ");
}

static void retiring_spares_a_later_failure(void) {
    golden_record record;
    test_scratch_enter();
    REQUIRE(put("out", "a") == GOLDEN_OK);
    REQUIRE(golden_results_read("out", "a", NULL, &record, &error) == GOLDEN_OK);
    CHECK_EQ(golden_results_retire("out", "a", &record.digests[GOLDEN_PART_DIFF], &error),
             GOLDEN_OK);
    CHECK(test_exists("out/a.record"));
    CHECK_EQ(golden_results_retire("out", "a", &record.digests[GOLDEN_PART_ACTUAL], &error),
             GOLDEN_OK);
    CHECK_TEXT(test_listing("out"), ".gitignore ");
    golden_record_free(&record);
}

int main(void) {
    RUN(a_record_holds_the_figures_the_cpu_and_each_files_hash);
    RUN(a_record_gives_back_the_limits_of_its_comparison);
    RUN(a_message_keeps_its_lines_and_loses_absolute_paths);
    RUN(a_reader_passes_over_what_a_later_version_may_add);
    RUN(a_damaged_record_is_refused_with_its_line);
    RUN(every_prefix_of_a_record_is_refused);
    RUN(a_new_failure_leaves_no_file_of_the_old_one);
    RUN(clearing_removes_one_names_files_and_the_folders_that_it_empties);
    RUN(files_that_no_record_lists_are_neither_removed_nor_replaced);
    RUN(no_gitignore_hides_the_working_folder_or_a_checkout);
    RUN(no_name_or_link_leads_out_of_the_folder);
    RUN(retiring_spares_a_later_failure);
    return test_finish();
}
