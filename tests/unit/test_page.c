/* The files of the review page: what they hold, and that no other file is touched. */
#include "support/file_names.h"
#include "support/test.h"

#include "os/folder.h"
#include "review/base64.h"
#include "review/page.h"
#include "results/results.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SOME_KEY "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

/* Each test runs in an empty folder, and "out" there is the results folder. */
static char scratch[GOLDEN_PATH_MAX];

static golden_status note_path(void *context, golden_entry *entry, golden_error *error) {
    return golden_names_add(context, entry->path, strlen(entry->path), error);
}

static golden_names paths_below(const char *folder) {
    golden_names paths = {0};
    golden_folder_walk(folder, note_path, &paths, NULL, NULL);
    return paths;
}

static void empty_scratch(void) {
    golden_names paths = paths_below(scratch);
    for (size_t i = paths.count; i-- > 0;)
        remove(paths.items[i]);
    golden_names_free(&paths);
}

static size_t count_below(const char *folder) {
    golden_names paths = paths_below(folder);
    size_t count = paths.count;
    golden_names_free(&paths);
    return count;
}

/* Valid until the next call. */
static const char *text_of(const char *path) {
    static golden_buffer text;
    golden_buffer_free(&text);
    golden_file_load(path, SIZE_MAX, &text, NULL);
    return golden_buffer_text(&text);
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void put(const char *path, const char *text) {
    CHECK_EQ(golden_folder_make_above(path, NULL), GOLDEN_OK);
    CHECK_EQ(golden_file_save(path, text, strlen(text), false, NULL), GOLDEN_OK);
}

/* Whether add_failure has the script written at once, as the programs do. */
static bool keeps;

static void add_frames(const char *name, golden_frame expected, golden_frame actual) {
    golden_route route = {0};
    golden_route_add(&route, "--goldens", "my img", NULL);
    golden_trial trial = {.name = name,
                          .golden = "my img/x.png",
                          .expected = golden_from_frame(expected),
                          .frame = golden_from_frame(actual),
                          .wants = GOLDEN_WANT_EVIDENCE};
    CHECK(!golden_trial_run(&trial));
    const golden_filing filing = {.route = &route, .written = keeps ? tool_page_keep : NULL};
    CHECK_EQ(golden_trial_record(&trial, "out", &filing, NULL), GOLDEN_OK);
    golden_trial_free(&trial);
    golden_route_free(&route);
}

/* A black pixel that became grey. */
static void add_failure(const char *name, uint8_t grey) {
    static const uint8_t black = 0;
    golden_frame expected = {.pixels = &black, .width = 1, .height = 1, .format = GOLDEN_GREY};
    golden_frame actual = expected;
    actual.pixels = &grey;
    add_frames(name, expected, actual);
}

static void clear_failure(const char *name) {
    CHECK_EQ(golden_results_clear("out", name, NULL, NULL), GOLDEN_OK);
}

static golden_status write_page(void) {
    return tool_page_update("out", NULL, NULL);
}

static void the_page_holds_the_records_and_no_absolute_path(void) {
    add_failure("menu/open", 77);
    char folder[sizeof scratch + 8];
    snprintf(folder, sizeof folder, "%s/out", scratch);
    CHECK_EQ(tool_page_update(folder, NULL, NULL), GOLDEN_OK);
    const char *page = text_of("out/index.html");
    CHECK_HAS(page, "\"name\": \"menu/open\"");
    CHECK_HAS(page, "\"worst_delta\": 77");
    CHECK_HAS(page, "\"route\": [\"--goldens\", \"my%20img\"]");
    CHECK_HAS(page, "</html>\n");
    CHECK(!strstr(page, scratch) && !strstr(page, "://") && !strstr(page, "@include"));
}

static void check_script_carries(const char *part) {
    char path[128];
    golden_buffer png = {0}, encoded = {0};
    snprintf(path, sizeof path, "out/a.%s.png", part);
    CHECK_EQ(golden_file_load(path, SIZE_MAX, &png, NULL), GOLDEN_OK);
    golden_buffer_printf(&encoded, "\n%s: \"", part);
    tool_put_base64(&encoded, png.data, png.nbytes);
    golden_buffer_puts(&encoded, "\",\n");
    const char *key = strstr(text_of("out/index.html"), "\"key\": \"");
    snprintf(path, sizeof path, "out/index.files/%.64s.js", key ? key + 8 : "");
    CHECK(strstr(text_of(path), golden_buffer_text(&encoded)) != NULL);
    golden_buffer_free(&encoded);
    golden_buffer_free(&png);
}

/* Noise does not compress, so the larger ones are written in several pieces, and on two threads. */
static void a_script_beside_the_page_carries_the_pictures(void) {
    static uint8_t noise[401 * 400];
    uint64_t seed = 3;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)test_below(&seed, 256);
    for (uint32_t side = 1; side <= 400; side += 57) {
        golden_frame expected = {
            .pixels = noise, .width = side, .height = side, .format = GOLDEN_GREY};
        golden_frame actual = expected;
        actual.pixels = noise + side;
        keeps = side % 2 == 0;
        add_frames("a", expected, actual);
        keeps = false;
        REQUIRE(write_page() == GOLDEN_OK);
        check_script_carries("expected");
        check_script_carries("actual");
        check_script_carries("diff");
    }
}

static void a_script_from_memory_is_the_one_that_the_files_give(void) {
    keeps = true;
    add_failure("a", 9);
    keeps = false;
    golden_names scripts = paths_below("out/index.files");
    REQUIRE(scripts.count == 1);
    golden_buffer kept = {0};
    golden_buffer_puts(&kept, text_of(scripts.items[0]));
    CHECK_EQ(remove(scripts.items[0]), 0);
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_TEXT(text_of(scripts.items[0]), golden_buffer_text(&kept));
    golden_buffer_free(&kept);
    golden_names_free(&scripts);
}

static void a_given_route_takes_the_place_of_those_in_the_records(void) {
    add_failure("a", 9);
    golden_route route = {0};
    CHECK_EQ(tool_page_update("out", &route, NULL), GOLDEN_OK);
    CHECK_HAS(text_of("out/index.html"), "my%20img");
    golden_route_add(&route, "--manifest", "m.conf", NULL);
    CHECK_EQ(tool_page_update("out", &route, NULL), GOLDEN_OK);
    CHECK_HAS(text_of("out/index.html"), "\"route\": [\"--manifest\", \"m.conf\"]");
    golden_route_free(&route);
}

static void a_name_cannot_end_the_script_or_a_url(void) {
    test_needs_any_character();
    add_failure("</script><!-- \"#%?", 9);
    REQUIRE(write_page() == GOLDEN_OK);
    const char *page = text_of("out/index.html");
    CHECK_HAS(page, "\"path\": \"%3C/script%3E%3C%21--%20%22%23%25%3F\"");
    CHECK_EQ(occurrences(page, "</script"), 2);
    CHECK_EQ(occurrences(page, "<!--"), 1);
}

static void scripts_come_and_go_with_their_failures(void) {
    add_failure("a", 10);
    add_failure("b", 20);
    add_failure("twin-of-b", 20);
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_EQ(count_below("out/index.files"), 2);
    add_failure("a", 30);
    clear_failure("b");
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_EQ(count_below("out/index.files"), 2);
    clear_failure("a");
    clear_failure("twin-of-b");
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK(access("out/index.html", F_OK) != 0 && access("out/index.files", F_OK) != 0);
}

static void no_folder_is_made_for_no_failures(void) {
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_EQ(count_below("."), 0);
}

static void another_index_html_is_neither_replaced_nor_removed(void) {
    put("out/index.html", "<!DOCTYPE html><p>mine");
    CHECK_EQ(write_page(), GOLDEN_OK);
    add_failure("a", 9);
    golden_error error;
    CHECK_EQ(tool_page_update("out", NULL, &error), GOLDEN_E_REFUSED);
    CHECK_HAS(error.message, "out/index.html: is not a review page");
    CHECK_TEXT(text_of("out/index.html"), "<!DOCTYPE html><p>mine");
}

static void other_files_among_the_scripts_stay(void) {
    put("out/index.files/notes.js", "mine");
    put("out/index.files/" SOME_KEY ".js", "mine too");
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_EQ(count_below("out/index.files"), 2);
}

static void nothing_is_written_through_a_link(void) {
    add_failure("a", 9);
    put("elsewhere/page", "mine");
    REQUIRE(symlink("../elsewhere", "out/index.files") == 0);
    CHECK_EQ(write_page(), GOLDEN_OK);
    CHECK_HAS(text_of("out/index.html"), "\"key\": \"\"");
    CHECK_EQ(count_below("elsewhere"), 1);
    REQUIRE(remove("out/index.html") == 0 && symlink("../elsewhere/page", "out/index.html") == 0);
    CHECK_EQ(write_page(), GOLDEN_E_REFUSED);
    CHECK_TEXT(text_of("elsewhere/page"), "mine");
}

static void a_damaged_record_or_picture_hides_no_failure(void) {
    add_failure("changed", 10);
    add_failure("cut", 20);
    add_failure("lost", 30);
    add_failure("sound", 40);
    put("out/changed.actual.png", "something else");
    REQUIRE(truncate("out/cut.record", 24) == 0 && remove("out/lost.diff.png") == 0);
    CHECK_EQ(write_page(), GOLDEN_OK);
    const char *page = text_of("out/index.html");
    CHECK_EQ(occurrences(page, "\"name\": \""), 4);
    CHECK_EQ(occurrences(page, "Its record is damaged"), 1);
    CHECK_EQ(count_below("out/index.files"), 1);
}

#define RUN_IN_SCRATCH(test) (RUN(test), empty_scratch())

int main(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/golden-page.XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch) || chdir(scratch) != 0 || !getcwd(scratch, sizeof scratch))
        return 2;
    RUN_IN_SCRATCH(the_page_holds_the_records_and_no_absolute_path);
    RUN_IN_SCRATCH(a_script_beside_the_page_carries_the_pictures);
    RUN_IN_SCRATCH(a_script_from_memory_is_the_one_that_the_files_give);
    RUN_IN_SCRATCH(a_given_route_takes_the_place_of_those_in_the_records);
    RUN_IN_SCRATCH(a_name_cannot_end_the_script_or_a_url);
    RUN_IN_SCRATCH(scripts_come_and_go_with_their_failures);
    RUN_IN_SCRATCH(no_folder_is_made_for_no_failures);
    RUN_IN_SCRATCH(another_index_html_is_neither_replaced_nor_removed);
    RUN_IN_SCRATCH(other_files_among_the_scripts_stay);
    RUN_IN_SCRATCH(nothing_is_written_through_a_link);
    RUN_IN_SCRATCH(a_damaged_record_or_picture_hides_no_failure);
    remove(scratch);
    return test_finish();
}
