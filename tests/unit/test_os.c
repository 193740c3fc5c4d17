/* Files, folders and threads. */
#include "base/error.h"
#include "os/folder.h"
#include "os/thread.h"
#include "support/scratch.h"
#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static golden_error error;

static golden_file_info look(const char *path, bool follow_links) {
    golden_file_info info;
    CHECK_EQ(golden_file_look(path, follow_links, &info, &error), GOLDEN_OK);
    return info;
}

static void looking_tells_the_kinds_apart_and_a_missing_file_is_no_error(void) {
    test_scratch_enter();
    test_save_text("d/f", "12345");
    REQUIRE(symlink("d/f", "link") == 0 && symlink("loop", "loop") == 0 &&
            mkfifo("pipe", 0600) == 0);
    CHECK_EQ(look("d", false).kind, GOLDEN_FILE_FOLDER);
    CHECK_EQ(look("link", false).kind, GOLDEN_FILE_LINK);
    CHECK_EQ(look("link", true).nbytes, 5);
    CHECK_EQ(look("pipe", true).kind, GOLDEN_FILE_OTHER);
    CHECK_EQ(look("none", true).kind, GOLDEN_FILE_MISSING);
    CHECK_EQ(look("d/f/below", true).kind, GOLDEN_FILE_MISSING);
    CHECK_EQ(golden_file_look("loop", true, &(golden_file_info){0}, &error), GOLDEN_E_READ);
    CHECK_HAS(error.message, "loop: cannot ");
    CHECK_EQ(golden_file_open(&(golden_file){0}, "loop", &error), GOLDEN_E_READ);
}

static void reading_at_an_offset_leaves_the_position_alone(void) {
    test_scratch_enter();
    test_save_text("f", "abcdef");
    golden_file file;
    char text[8] = "";
    size_t nbytes = 0;
    REQUIRE(golden_file_open(&file, "f", &error) == GOLDEN_OK);
    CHECK(fcntl(file.fd, F_GETFD) & FD_CLOEXEC);
    CHECK(golden_file_read_at(&file, 4, text, 7, &nbytes, &error) == GOLDEN_OK && nbytes == 2);
    CHECK(golden_file_read(&file, text + 2, 3, &nbytes, &error) == GOLDEN_OK && nbytes == 3);
    CHECK_TEXT(text, "efabc");
    golden_file_close(&file);
    golden_file_close(&file);
}

static void loading_appends_and_stops_at_its_limit(void) {
    test_scratch_enter();
    test_save_text("f", "abcdef");
    golden_buffer out = {0};
    golden_buffer_puts(&out, "> ");
    CHECK_EQ(golden_file_load("f", 5, &out, &error), GOLDEN_E_LIMIT);
    CHECK_EQ(golden_file_load("f", 6, &out, &error), GOLDEN_OK);
    CHECK_TEXT(golden_buffer_text(&out), "> abcdef");
    if (GOLDEN_POSIX)
        CHECK_EQ(golden_file_load("/dev/zero", 100000, &out, &error), GOLDEN_E_LIMIT);
    CHECK_EQ(golden_file_load(".", 6, &out, &error), GOLDEN_E_FOLDER);
    golden_buffer_free(&out);
}

static void a_replacement_shows_only_once_it_is_committed_and_keeps_the_mode(void) {
    test_scratch_enter();
    test_save_text("d/f", "old");
    REQUIRE(chmod("d/f", 0640) == 0);
    golden_replacement kept, dropped;
    REQUIRE(golden_replace_begin(&dropped, "d/f", &error) == GOLDEN_OK);
    REQUIRE(golden_replace_begin(&kept, "d/f", &error) == GOLDEN_OK);
    CHECK_EQ(golden_replace_write(&kept, "new", 3, &error), GOLDEN_OK);
    CHECK_EQ(golden_replace_write(&dropped, "other", 5, &error), GOLDEN_OK);
    golden_replace_abandon(&dropped);
    CHECK_TEXT(test_load_text("d/f"), "old");
    CHECK_EQ(golden_replace_commit(&kept, true, &error), GOLDEN_OK);
    golden_replace_abandon(&kept);
    CHECK_TEXT(test_load_text("d/f"), "new");
    CHECK_EQ(look("d/f", false).mode, GOLDEN_WINDOWS ? 0666 : 0640);
    CHECK_TEXT(test_listing("."), "d/ d/f ");
}

static void only_a_regular_file_is_replaced(void) {
    static const char *const cases[][2] = {{"link", "symbolic link"},
                                           {"d", "folder"},
                                           {"pipe", "pipe"},
                                           {"none/f", "none/f: cannot write"}};
    test_scratch_enter();
    test_save_text("d/f", "old");
    REQUIRE(symlink("d/f", "link") == 0 && mkfifo("pipe", 0600) == 0);
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        CHECK_EQ(golden_file_save(cases[i][0], "new", 3, false, &error), GOLDEN_E_WRITE);
        CHECK_HAS(error.message, cases[i][1]);
    }
    CHECK_TEXT(test_load_text("d/f"), "old");
    CHECK_TEXT(test_listing("."), "d/ d/f link pipe ");
}

static void a_path_that_is_too_long_is_an_error_that_keeps_its_cause(void) {
    static char path[3 * GOLDEN_PATH_MAX];
    test_scratch_enter();
    for (size_t i = 0; i + 1 < sizeof path; i++)
        path[i] = i % 100 == 99 ? '/' : 'a';
    CHECK(golden_file_save(path, "", 0, false, &error) != GOLDEN_OK);
    CHECK_HAS(error.message, ": cannot ");
    CHECK_EQ(golden_folder_make(path, &error), GOLDEN_E_WRITE);
    CHECK_HAS(error.message, ": cannot make the folder");
    CHECK_TEXT(test_listing("."), "");
}

static void removing_takes_a_link_and_not_its_target_or_a_full_folder(void) {
    test_scratch_enter();
    test_save_text("d/f", "old");
    REQUIRE(symlink("d/f", "link") == 0);
    CHECK_EQ(golden_file_remove("link", &error), GOLDEN_OK);
    CHECK_EQ(golden_file_remove("link", &error), GOLDEN_OK);
    CHECK_EQ(golden_file_remove("d", &error), GOLDEN_E_WRITE);
    CHECK(!golden_folder_remove_empty("d"));
    CHECK_TEXT(test_listing("."), "d/ d/f ");
    CHECK(golden_file_remove("d/f", &error) == GOLDEN_OK && golden_folder_remove_empty("d"));
    CHECK(golden_folder_remove_empty("d"));
}

static void folders_are_made_with_those_above_them(void) {
    test_scratch_enter();
    CHECK_EQ(golden_folder_make("a//b/", &error), GOLDEN_OK);
    CHECK_EQ(golden_folder_make("a/b", &error), GOLDEN_OK);
    CHECK_EQ(golden_folder_make_above("a/c/f", &error), GOLDEN_OK);
    CHECK_EQ(golden_folder_make_above("f", &error), GOLDEN_OK);
    test_save_text("f", "");
    CHECK_EQ(golden_folder_make("f/g", &error), GOLDEN_E_WRITE);
    CHECK_HAS(error.message, "f: cannot make the folder");
    CHECK_TEXT(test_listing("."), "a/ a/b/ a/c/ f ");
}

/* Its names say what to do. */
static golden_status visit(void *context, golden_entry *entry, golden_error *fault) {
    golden_buffer_printf(context, "%s=%s ", entry->path, entry->relative);
    entry->enter =
        strcmp(entry->name, "follow") == 0 || (entry->enter && strcmp(entry->name, "skip") != 0);
    if (strcmp(entry->name, "remove-z") == 0)
        return golden_file_remove("r/z", fault);
    return strcmp(entry->name, "stop") == 0 ? GOLDEN_FAIL(fault, GOLDEN_E_NAME, "stop") : GOLDEN_OK;
}

static void a_walk_is_sorted_and_follows_only_the_links_that_it_is_told_to(void) {
    static const char *const files[] = {"r/z", "r/skip/f", "r/remove-z", "r/B", "other/f"};
    test_scratch_enter();
    for (size_t i = 0; i < GOLDEN_COUNT(files); i++)
        test_save_text(files[i], "");
    REQUIRE(symlink("../other", "r/follow") == 0 && symlink("../other", "r/link") == 0);
    golden_buffer seen = {0};
    CHECK_EQ(golden_folder_walk("r/", visit, &seen, NULL, &error), GOLDEN_OK);
    CHECK_TEXT(
        golden_buffer_text(&seen),
        "r/B=B r/follow=follow r/follow/f=follow/f r/link=link r/remove-z=remove-z r/skip=skip ");
    golden_buffer_free(&seen);
}

static void a_walk_ends_at_a_failure_a_loop_or_a_bad_root(void) {
    test_scratch_enter();
    test_save_text("r/a/stop", "");
    test_save_text("r/b", "");
    REQUIRE(mkdir("loop", 0700) == 0 && symlink(".", "loop/follow") == 0);
    golden_buffer seen = {0}, deep = {0};
    CHECK_EQ(golden_folder_walk("r", visit, &seen, NULL, &error), GOLDEN_E_NAME);
    CHECK_TEXT(golden_buffer_text(&seen), "r/a=a r/a/stop=a/stop ");
    CHECK(golden_folder_walk("loop", visit, &seen, NULL, &error) != GOLDEN_OK);
    CHECK_EQ(golden_folder_walk("none", visit, &seen, NULL, &error), GOLDEN_E_MISSING);
    CHECK_EQ(golden_folder_walk("", visit, &seen, NULL, &error), GOLDEN_E_MISSING);
    CHECK_EQ(golden_folder_walk("r/b", visit, &seen, NULL, &error), GOLDEN_E_READ);
    golden_buffer_puts(&deep, "deep");
    for (int depth = 1; depth <= GOLDEN_FOLDER_DEPTH_MAX + 1; depth++) {
        golden_buffer_puts(&deep, "/d");
        CHECK_EQ(golden_folder_make(golden_buffer_text(&deep), &error), GOLDEN_OK);
        CHECK_EQ(golden_folder_walk("deep", visit, &seen, NULL, &error),
                 depth > GOLDEN_FOLDER_DEPTH_MAX ? GOLDEN_E_LIMIT : GOLDEN_OK);
    }
    golden_buffer_free(&seen);
    golden_buffer_free(&deep);
}

#if GOLDEN_POSIX && !defined(GOLDEN_NO_THREADS)

typedef struct drain {
    int fd;
    size_t nbytes;
    bool blocks_signals;
} drain;

static bool blocks_sigint(void) {
    sigset_t blocked;
    return pthread_sigmask(SIG_BLOCK, NULL, &blocked) == 0 && sigismember(&blocked, SIGINT) == 1;
}

static void run_drain(void *context) {
    drain *job = context;
    char piece[512];
    job->blocks_signals = blocks_sigint();
    for (ssize_t got; (got = read(job->fd, piece, sizeof piece)) > 0;)
        job->nbytes += (size_t)got;
}

static void a_full_pipe_that_does_not_block_still_gets_every_byte(void) {
    static const uint8_t data[1 << 20];
    int ends[2];
    REQUIRE(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0);
    const bool blocked_before = blocks_sigint();
    drain job = {.fd = ends[0]};
    golden_thread thread;
    REQUIRE(golden_thread_start(&thread, run_drain, &job));
    CHECK_EQ(golden_write_all(ends[1], "pipe", data, sizeof data, &error), GOLDEN_OK);
    close(ends[1]);
    golden_thread_join(&thread);
    CHECK_EQ(job.nbytes, sizeof data);
    CHECK(job.blocks_signals && blocks_sigint() == blocked_before);
    CHECK_EQ(golden_write_all(ends[0], "the wrong end", data, 1, &error), GOLDEN_E_WRITE);
    CHECK_HAS(error.message, "the wrong end: cannot write");
    close(ends[0]);
    CHECK(golden_processor_count() >= 1);
}

#endif

int main(void) {
    RUN(looking_tells_the_kinds_apart_and_a_missing_file_is_no_error);
    RUN(reading_at_an_offset_leaves_the_position_alone);
    RUN(loading_appends_and_stops_at_its_limit);
    RUN(a_replacement_shows_only_once_it_is_committed_and_keeps_the_mode);
    RUN(only_a_regular_file_is_replaced);
    RUN(a_path_that_is_too_long_is_an_error_that_keeps_its_cause);
    RUN(removing_takes_a_link_and_not_its_target_or_a_full_folder);
    RUN(folders_are_made_with_those_above_them);
    RUN(a_walk_is_sorted_and_follows_only_the_links_that_it_is_told_to);
    RUN(a_walk_ends_at_a_failure_a_loop_or_a_bad_root);
#if GOLDEN_POSIX && !defined(GOLDEN_NO_THREADS)
    RUN(a_full_pipe_that_does_not_block_still_gets_every_byte);
#endif
    return test_finish();
}
