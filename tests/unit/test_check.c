/* golden_check: names, what it prints, GOLDEN_UPDATE, and threads. */
#include "support/test.h"

#include "os/thread.h"
#include "results/results.h"
#include "support/png_builder.h"
#include "support/file_names.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SIDE = 10,
    BLOCK = 4,
    OLD = 100,
    NEW = 200
};

/* Black, with a block of one grey at its top left. */
typedef struct picture {
    uint8_t greys[SIDE][SIDE];
} picture;

static golden_frame draw(picture *canvas, unsigned grey) {
    memset(canvas, 0, sizeof *canvas);
    for (size_t y = 0; y < BLOCK; y++)
        memset(canvas->greys[y], (int)grey, BLOCK);
    return (golden_frame){.pixels = canvas, .width = SIDE, .height = SIDE, .format = GOLDEN_GREY};
}

static void save_golden(const char *path, unsigned grey) {
    test_png png = test_png_new(SIDE, SIDE, GOLDEN_PNG_GREY, 8);
    for (uint32_t i = 0; i < BLOCK * BLOCK; i++)
        *test_png_pixel(&png, i % BLOCK, i / BLOCK) = (uint16_t)grey;
    golden_buffer file = test_png_encode(&png);
    test_save(path, file.data, file.nbytes);
    golden_buffer_free(&file);
    test_png_free(&png);
}

static bool shows(const char *path, unsigned grey) {
    picture canvas;
    return golden_compare(golden_from_file(path), golden_from_frame(draw(&canvas, grey)),
                          &(golden_options){0}, NULL);
}

static char printed[GOLDEN_DESCRIPTION_MAX];

static bool check_with(const char *name, unsigned grey, const golden_check_options *options) {
    picture canvas;
    test_stderr_begin();
    const bool pass = options ? golden_check_with(name, draw(&canvas, grey), options)
                              : golden_check(name, draw(&canvas, grey), NULL);
    snprintf(printed, sizeof printed, "%s", test_stderr_end());
    return pass;
}

static bool check(const char *name, unsigned grey) {
    return check_with(name, grey, NULL);
}

static void start_with_a_golden(void) {
    test_scratch_enter();
    save_golden("goldens/a.png", OLD);
}

/* ---- Verdicts and reports ---- */

static void a_pass_prints_nothing_and_writes_nothing(void) {
    start_with_a_golden();
    CHECK(check("a", OLD));
    CHECK_TEXT(printed, "");
    CHECK_TEXT(test_listing("."), "goldens/ goldens/a.png ");
}

static void a_failure_prints_its_figures_its_cause_and_the_command_that_accepts_it(void) {
    start_with_a_golden();
    CHECK(!check("a", NEW));
    CHECK_HAS(printed, "golden: a: FAILED");
    CHECK_HAS(printed, "16 of 100 pixels");
    CHECK_HAS(printed, "#646464 became #c8c8c8");
    CHECK_HAS(printed, "golden-out/a.diff.png\n");
    CHECK_HAS(printed, " golden-update --from golden-out --goldens goldens a\n");
    CHECK(shows("goldens/a.png", OLD));
}

static void a_failure_leaves_three_images_and_a_pass_of_that_frame_removes_them(void) {
    start_with_a_golden();
    CHECK(!check("a", NEW));
    CHECK_TEXT(test_listing("golden-out"),
               ".gitignore a.actual.png a.diff.png a.expected.png a.record ");
    CHECK_TEXT(test_load_text("golden-out/.gitignore"), "*\n");
    CHECK(shows("golden-out/a.expected.png", OLD) && shows("golden-out/a.actual.png", NEW));
    save_golden("goldens/a.png", NEW);
    CHECK(check("a", NEW));
    CHECK_TEXT(test_listing("golden-out"), ".gitignore ");
}

static void a_missing_golden_fails_every_time_and_is_not_created(void) {
    golden_result result;
    test_scratch_enter();
    for (int round = 0; round < 2; round++) {
        CHECK(!check_with("new/it's", NEW, &(golden_check_options){.result = &result}));
        CHECK(result.verdict == GOLDEN_ERROR && result.error.status == GOLDEN_E_MISSING);
        CHECK_HAS(printed, "missing golden");
        CHECK_HAS(printed, "--goldens goldens 'new/it'\\''s'\n");
    }
    CHECK(!test_exists("goldens"));
    CHECK_TEXT(test_listing("golden-out/new"), "it's.actual.png it's.record ");
}

static void an_unreadable_golden_fails_and_the_frame_is_kept(void) {
    test_scratch_enter();
    test_save_text("goldens/a.png", "not a picture");
    CHECK(!check("a", NEW));
    CHECK_HAS(printed, "goldens/a.png");
    CHECK(shows("golden-out/a.actual.png", NEW));
}

static void limits_and_masks_apply(void) {
    start_with_a_golden();
    const golden_rect block = {0, 0, BLOCK, BLOCK}, outside = {0, 0, SIDE + 1, 1};
    golden_options compare = {.limits = {1, GOLDEN_PIXELS(16), GOLDEN_PIXELS(0)}};
    const golden_check_options options = {.compare = &compare};
    CHECK(!check("a", OLD + 1));
    CHECK(check_with("a", OLD + 1, &options));
    CHECK(!check_with("a", OLD + 2, &options));
    compare = (golden_options){.masks = &block, .nmasks = 1};
    CHECK(check_with("a", NEW, &options));
    compare.masks = &outside;
    CHECK(!check_with("a", OLD, &options));
    picture canvas;
    golden_input mask = golden_from_frame(draw(&canvas, 255));
    compare = (golden_options){.mask_image = &mask};
    CHECK(check_with("a", NEW, &options));
    mask = golden_from_stream(NULL, NULL);
    CHECK(!check_with("a", OLD, &options));
    CHECK_HAS(printed, "not a stream");
}

static void a_quiet_check_hands_over_its_report_and_explanation(void) {
    start_with_a_golden();
    golden_bytes report;
    golden_explanation why;
    bool updated = true;
    const golden_check_options options = {
        .quiet = true, .report = &report, .explanation = &why, .updated = &updated};
    CHECK(!check_with("a", NEW, &options));
    CHECK_TEXT(printed, "");
    CHECK_HAS((const char *)report.data, "golden: a: FAILED");
    CHECK(why.cause.kind == GOLDEN_CAUSE_RECOLOR && !updated);
    golden_bytes_free(&report);
    save_golden("goldens/b.png", OLD);
    CHECK(check_with("b", OLD, &options));
    CHECK(report.nbytes == 0 && why.cause.kind == GOLDEN_CAUSE_NONE);
}

static void the_folders_come_from_the_options_else_the_environment(void) {
    test_scratch_enter();
    save_golden("my refs/a.png", OLD);
    save_golden("other/a.png", NEW);
    setenv("GOLDEN_DIR", "my refs", 1);
    setenv("GOLDEN_OUT", "build/out", 1);
    CHECK(!check("a", NEW));
    CHECK_HAS(printed, "golden-update --from build/out --goldens 'my refs' a\n");
    CHECK(test_exists("build/out/a.diff.png"));
    CHECK(!check_with("a", OLD, &(golden_check_options){.goldens = "other", .out = "mine"}));
    CHECK(shows("mine/a.expected.png", NEW));
    setenv("GOLDEN_DIR", "", 1);
    CHECK(!check("a", OLD));
    CHECK_HAS(printed, "goldens/a.png");
}

static void a_results_folder_that_cannot_be_made_changes_no_verdict(void) {
    start_with_a_golden();
    test_save_text("golden-out", "a file");
    CHECK(check("a", OLD));
    CHECK(!check("a", NEW));
    CHECK_HAS(printed, "the results were not saved");
    CHECK(!strstr(printed, "golden-update"));
}

/* ---- Names ---- */

static void a_bad_name_is_an_error_and_touches_nothing(void) {
    const char *const names[] = {NULL,   "",     "/a",    "../a",   "a/../b",   "a/..",
                                 "..",   ".",    "./a",   "a//b",   "a/",       "-a",
                                 "a\\b", "a\nb", "a\x7f", "\033[m", "a\xc2\x9b"};
    golden_result result;
    const golden_check_options options = {.update = GOLDEN_UPDATE_FAILING, .result = &result};
    test_scratch_enter();
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        test_context("name %zu", i);
        CHECK(!check_with(names[i], NEW, &options));
        CHECK_EQ(result.error.status, GOLDEN_E_NAME);
        CHECK(!strchr(printed, '\033'));
        CHECK_TEXT(test_listing("."), "");
    }
}

static void unusual_names_are_allowed(void) {
    const char *const names[] = {"a b",         "a..b", "...",   "a/-b",
                                 "caf\xc3\xa9", "*",    "x.png", "d/e/f"};
    test_scratch_enter();
    test_needs_any_character();
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        test_context("%s", names[i]);
        CHECK(check_with(names[i], NEW, &(golden_check_options){.update = GOLDEN_UPDATE_FAILING}));
        CHECK(check(names[i], NEW));
    }
}

static void names_that_differ_only_in_letter_case_collide(void) {
    const char *const names[] = {"menu/ok", "Menu/Ok", "menu/OK", "MENU/OK"};
    test_scratch_enter();
    test_needs_letter_case();
    save_golden("goldens/Menu/ok.png", OLD);
    setenv("GOLDEN_UPDATE", "1", 1);
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        CHECK(!check(names[i], OLD));
        CHECK_HAS(printed, "collides with goldens/Menu/ok.png");
    }
    CHECK(check("Menu/ok", OLD));
    CHECK_TEXT(test_listing("."), "goldens/ goldens/Menu/ goldens/Menu/ok.png ");
}

/* ---- GOLDEN_UPDATE ---- */

static void an_update_rewrites_failing_and_missing_goldens_and_says_so(void) {
    start_with_a_golden();
    CHECK(!check("a", NEW));
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(check("a", NEW));
    CHECK_HAS(printed, "GOLDEN UPDATED");
    CHECK_HAS(printed, "16 of 100 pixels");
    bool updated = false;
    CHECK(check_with("b/c", NEW, &(golden_check_options){.quiet = true, .updated = &updated}));
    CHECK_HAS(printed, "GOLDEN UPDATED");
    CHECK(updated && shows("goldens/a.png", NEW) && shows("goldens/b/c.png", NEW));
    CHECK_TEXT(test_listing("golden-out"), ".gitignore ");
}

static void an_update_leaves_a_passing_golden_byte_for_byte(void) {
    start_with_a_golden();
    const golden_options loose = {.limits = {1, GOLDEN_PERCENT(100), GOLDEN_PIXELS(0)}};
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(check_with("a", OLD + 1, &(golden_check_options){.compare = &loose}));
    CHECK_TEXT(printed, "");
    CHECK(shows("goldens/a.png", OLD));
}

static void a_list_updates_only_the_names_in_it(void) {
    const struct {
        const char *list, *name;
        bool updates;
    } cases[] = {{"0", "a", false},      {"", "a", false},      {"a", "a", true},
                 {"b,a", "a", true},     {"b a", "a", true},    {" b , a ,", "a", true},
                 {"ab,ba", "a", false},  {"a", "ab", false},    {"A", "a", false},
                 {"a b,c", "a b", true}, {"a b,c", "a", false}, {"a b", "a b", true},
                 {"false", "a", false}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_scratch_enter();
        test_context("'%s'", cases[i].list);
        setenv("GOLDEN_UPDATE", cases[i].list, 1);
        CHECK_EQ(check(cases[i].name, NEW), cases[i].updates);
        CHECK_EQ(test_exists("goldens"), cases[i].updates);
    }
}

static void a_caller_can_forbid_updates(void) {
    start_with_a_golden();
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(!check_with("a", NEW, &(golden_check_options){.update = GOLDEN_UPDATE_NEVER}));
    CHECK(shows("goldens/a.png", OLD));
}

static void an_update_keeps_the_mode_and_warns_of_a_flat_frame(void) {
    struct stat facts;
    start_with_a_golden();
    REQUIRE(chmod("goldens/a.png", 0604) == 0);
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(check("a", 0));
    CHECK_HAS(printed, "one flat colour, #000000ff");
    CHECK(stat("goldens/a.png", &facts) == 0 && (facts.st_mode & 0777) == 0604);
}

static void an_update_writes_through_no_link(void) {
    start_with_a_golden();
    save_golden("elsewhere/b.png", OLD);
    REQUIRE(symlink("a.png", "goldens/link.png") == 0 && symlink("../elsewhere", "goldens/d") == 0);
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(!check("link", NEW));
    CHECK_HAS(printed, "symbolic link");
    CHECK(check("link", OLD));
    CHECK(!check("d/b", NEW));
    CHECK_HAS(printed, "symbolic link");
    CHECK(shows("goldens/a.png", OLD) && shows("elsewhere/b.png", OLD));
}

static void an_update_replaces_a_broken_golden_but_not_a_pointer_to_one(void) {
    static const char pointer[] =
        "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";
    test_scratch_enter();
    test_save_text("goldens/broken.png", "");
    test_save_text("goldens/pointer.png", pointer);
    setenv("GOLDEN_UPDATE", "1", 1);
    CHECK(check("broken", NEW) && shows("goldens/broken.png", NEW));
    CHECK(!check("pointer", NEW));
    CHECK_HAS(printed, "git lfs pull");
    CHECK_TEXT(test_load_text("goldens/pointer.png"), pointer);
}

/* ---- Threads ---- */

enum {
    NTHREADS = 4,
    NROUNDS = 12
};

typedef struct worker {
    golden_thread thread;
    unsigned number, nwrong;
} worker;

static void work(void *context) {
    worker *self = context;
    const golden_check_options quiet = {.quiet = true};
    const golden_options wide = {.limits = {1, GOLDEN_PERCENT(20), GOLDEN_PIXELS(0)}};
    const golden_check_options loose = {.compare = &wide, .quiet = true};
    const golden_check_options update = {.update = GOLDEN_UPDATE_FAILING};
    picture canvas;
    char name[32];
    snprintf(name, sizeof name, "own/%u", self->number);
    self->nwrong += !golden_check_with(name, draw(&canvas, OLD), &update);
    for (unsigned round = 0; round < NROUNDS; round++) {
        self->nwrong += golden_check_with("a", draw(&canvas, NEW + self->number), &quiet);
        self->nwrong += golden_check_with(name, draw(&canvas, OLD + 1), &quiet);
        self->nwrong += !test_exists("golden-out/own");
        self->nwrong += !golden_check_with(name, draw(&canvas, OLD + 1), &loose);
    }
}

static void threads_share_the_folders_and_even_a_name(void) {
    worker workers[NTHREADS];
    bool started[NTHREADS];
    start_with_a_golden();
    test_stderr_begin();
    for (unsigned i = 0; i < NTHREADS; i++) {
        workers[i] = (worker){.number = i};
        started[i] = golden_thread_start(&workers[i].thread, work, &workers[i]);
        if (!started[i])
            work(&workers[i]);
    }
    for (unsigned i = 0; i < NTHREADS; i++) {
        if (started[i])
            golden_thread_join(&workers[i].thread);
        CHECK_EQ(workers[i].nwrong, 0);
    }
    CHECK_HAS(test_stderr_end(), "golden: own/3: *** GOLDEN UPDATED");
    CHECK_TEXT(test_listing("golden-out"),
               ".gitignore a.actual.png a.diff.png a.expected.png a.record ");
    golden_record record;
    golden_buffer bytes = {0};
    REQUIRE(golden_results_read("golden-out", "a", NULL, &record, NULL) == GOLDEN_OK);
    for (golden_part part = 0; part < GOLDEN_PART_MASK; part++)
        CHECK_EQ(golden_results_load("golden-out", "a", &record, part, &bytes, NULL), GOLDEN_OK);
    golden_buffer_free(&bytes);
    golden_record_free(&record);
}

int main(void) {
    RUN(a_pass_prints_nothing_and_writes_nothing);
    RUN(a_failure_prints_its_figures_its_cause_and_the_command_that_accepts_it);
    RUN(a_failure_leaves_three_images_and_a_pass_of_that_frame_removes_them);
    RUN(a_missing_golden_fails_every_time_and_is_not_created);
    RUN(an_unreadable_golden_fails_and_the_frame_is_kept);
    RUN(limits_and_masks_apply);
    RUN(a_quiet_check_hands_over_its_report_and_explanation);
    RUN(the_folders_come_from_the_options_else_the_environment);
    RUN(a_results_folder_that_cannot_be_made_changes_no_verdict);
    RUN(a_bad_name_is_an_error_and_touches_nothing);
    RUN(unusual_names_are_allowed);
    RUN(names_that_differ_only_in_letter_case_collide);
    RUN(an_update_rewrites_failing_and_missing_goldens_and_says_so);
    RUN(an_update_leaves_a_passing_golden_byte_for_byte);
    RUN(a_list_updates_only_the_names_in_it);
    RUN(a_caller_can_forbid_updates);
    RUN(an_update_keeps_the_mode_and_warns_of_a_flat_frame);
    RUN(an_update_writes_through_no_link);
    RUN(an_update_replaces_a_broken_golden_but_not_a_pointer_to_one);
    RUN(threads_share_the_folders_and_even_a_name);
    return test_finish();
}
