/* What src/os does on Windows alone. */
#include "base/base.h"
#include "os/os.h"
#include "os/win32.h"
#include "support/scratch.h"
#include "support/test.h"
#include "windows/stand_ins.h"

#if GOLDEN_WINDOWS

#include <stdio.h>
#include <string.h>

static golden_error error;

static golden_file_info look(const char *path) {
    golden_file_info info;
    CHECK_EQ(golden_file_look(path, true, &info, &error), GOLDEN_OK);
    return info;
}

static bool same(const char *a, const char *b) {
    const golden_file_info first = look(a), second = look(b);
    return golden_same_file(&first, &second);
}

static void paths_take_both_slashes_drives_and_shares(void) {
    /* A path, its root, its folder and its last part. */
    static const char *const cases[][4] = {
        {"a\\b/c.png", "", "a\\b", "c.png"},
        {"a/b\\c.png", "", "a/b", "c.png"},
        {"\\a", "\\", "\\", "a"},
        {"C:\\a", "C:\\", "C:\\", "a"},
        {"c:/a/b", "c:/", "c:/a", "b"},
        {"C:a", "C:", "C:", "a"},
        {"1:a", "", ".", "1:a"},
        {"\\\\host\\share\\a", "\\\\host\\share\\", "\\\\host\\share\\", "a"},
        {"//host/share", "//host/share", "//host/share", ""},
        {"\\\\?\\C:\\a\\b", "\\\\?\\C:\\", "\\\\?\\C:\\a", "b"},
        {"\\\\?\\UNC\\h\\s\\a", "\\\\?\\UNC\\h\\s\\", "\\\\?\\UNC\\h\\s\\", "a"},
    };
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        char folder[GOLDEN_PATH_MAX];
        test_context("%s", cases[i][0]);
        CHECK_EQ(golden_root_length(cases[i][0]), strlen(cases[i][1]));
        CHECK_TEXT(golden_folder_of(cases[i][0], folder), cases[i][2]);
        CHECK_TEXT(golden_base_name(cases[i][0]), cases[i][3]);
    }
}

static void every_spelling_of_a_path_names_one_file(void) {
    char absolute[GOLDEN_PATH_MAX], relative[GOLDEN_PATH_MAX];
    test_scratch_enter();
    test_save_text("a\\b\\f", "1");
    test_save_text("a/b/g", "1");
    CHECK_TEXT(test_listing("."), "a/ a/b/ a/b/f a/b/g ");
    REQUIRE(golden_path_resolve("a\\b\\..\\b\\f", absolute, &error) == GOLDEN_OK);
    CHECK(absolute[1] == ':' && !strchr(absolute, '\\'));
    CHECK(same(absolute, "A/B\\F") && !same(absolute, "a/b/g"));
    absolute[0] |= 0x20;
    REQUIRE(golden_path_relative("a\\new", absolute, relative, &error) == GOLDEN_OK);
    CHECK_TEXT(relative, "../b/f");
    REQUIRE(golden_path_relative(NULL, "c:\\no\\such", relative, &error) == GOLDEN_OK);
    CHECK_TEXT(relative, "C:/no/such");
}

static void names_are_utf8_and_bytes_are_binary(void) {
    static const char name[] = "caf\xc3\xa9/\xe7\x94\xbb \xf0\x9f\x8e\xa8";
    test_scratch_enter();
    test_save_text(name, "a\r\nb\n\x1a"
                         "c");
    WIN32_FILE_ATTRIBUTE_DATA facts;
    REQUIRE(GetFileAttributesExW(L"caf\x00e9\\\x753b \xd83c\xdfa8", GetFileExInfoStandard, &facts));
    CHECK_EQ(facts.nFileSizeLow, 7);
    CHECK_TEXT(test_load_text(name), "a\r\nb\n\x1a"
                                     "c");
    CHECK_HAS(test_listing("."), name);
    CHECK_EQ(golden_file_save("caf\xe9", "", 0, false, &error), GOLDEN_E_WRITE);
    CHECK_HAS(error.message, "not valid Unicode");
    SetEnvironmentVariableW(L"GOLDEN_TEST", L"\x753b");
    const char *first = golden_getenv("GOLDEN_TEST");
    SetEnvironmentVariableW(L"GOLDEN_TEST", L"");
    CHECK_TEXT(golden_getenv("GOLDEN_TEST"), "");
    CHECK_TEXT(first, "\xe7\x94\xbb");
    CHECK(!golden_getenv("GOLDEN_TEST_UNSET"));
}

static void a_name_that_windows_cannot_hold_is_refused(void) {
    static const char *const names[] = {"menu:open.png", "what?.png", "a<b.png",
                                        "a./b",          "a ",        "nul"};
    test_scratch_enter();
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        CHECK_EQ(golden_file_save(names[i], "x", 1, false, &error), GOLDEN_E_WRITE);
        CHECK_HAS(error.message, i < 5 ? "Windows allows none of" : "a device");
    }
    /* Were it only missing, a walk would pass over such a file in silence. */
    CHECK_EQ(golden_file_look("a.", true, &(golden_file_info){0}, &error), GOLDEN_E_READ);
    CHECK_TEXT(test_listing("."), "");
}

static void a_path_may_be_far_longer_than_260_characters(void) {
    char path[1000] = "", resolved[GOLDEN_PATH_MAX];
    golden_wide_path wide;
    test_scratch_enter();
    for (size_t i = 0; i + 1 < sizeof path; i++)
        path[i] = i % 100 == 50 ? '/' : 'a';
    test_save_text(path, "old");
    test_save_text(path, "new");
    CHECK_TEXT(test_load_text(path), "new");
    CHECK_HAS(test_listing("."), path);
    REQUIRE(golden_path_relative(NULL, path, resolved, &error) == GOLDEN_OK);
    CHECK_TEXT(resolved, path);
    /* Wine has no such limit, so the prefix that lifts it is looked at directly. */
    CHECK(golden_win32_path(path, &wide) && wcsncmp(wide.text, L"\\\\?\\", 4) == 0 &&
          wide.text[5] == L':' && !wcschr(wide.text, L'/'));
    memcpy(path, "//h/s/", 6);
    CHECK(golden_win32_path(path, &wide) && wcsncmp(wide.text, L"\\\\?\\UNC\\h\\s\\a", 13) == 0);
}

static void a_reader_keeps_the_old_bytes_of_a_file_that_is_replaced(void) {
    golden_file reader;
    char text[8] = "";
    size_t nbytes = 0;
    test_scratch_enter();
    test_save_text("f", "old");
    REQUIRE(golden_file_open(&reader, "f", &error) == GOLDEN_OK);
    CHECK_EQ(golden_file_save("f", "new", 3, true, &error), GOLDEN_OK);
    CHECK_TEXT(test_load_text("f"), "new");
    CHECK_EQ(golden_file_read(&reader, text, 7, &nbytes, &error), GOLDEN_OK);
    CHECK_TEXT(text, "old");
    golden_file_close(&reader);
    CHECK_TEXT(test_listing("."), "f ");
}

static void close_soon(void *stream) {
    Sleep(500);
    fclose(stream);
}

static void a_reader_that_shares_nothing_is_waited_for_and_nothing_is_lost(void) {
    golden_thread thread;
    test_scratch_enter();
    test_save_text("f", "old");
    FILE *reader = fopen("f", "rb");
    REQUIRE(reader);
    CHECK_EQ(golden_file_save("f", "new", 3, true, &error), GOLDEN_E_WRITE);
    CHECK_TEXT(error.message, "f: cannot replace: another program has it open");
    CHECK_TEXT(test_load_text("f"), "old");
    CHECK_TEXT(test_listing("."), "f ");
    REQUIRE(golden_thread_start(&thread, close_soon, reader));
    CHECK_EQ(golden_file_save("f", "new", 3, true, &error), GOLDEN_OK);
    golden_thread_join(&thread);
    CHECK_TEXT(test_load_text("f"), "new");
}

static void a_read_only_file_is_replaced_and_removed_as_on_posix(void) {
    test_scratch_enter();
    test_save_text("f", "old");
    REQUIRE(SetFileAttributesA("f", FILE_ATTRIBUTE_READONLY));
    CHECK_EQ(golden_file_save("f", "new", 3, false, &error), GOLDEN_OK);
    CHECK_TEXT(test_load_text("f"), "new");
    CHECK_EQ(look("f").mode, 0444);
    CHECK_EQ(golden_file_remove("f", &error), GOLDEN_OK);
    CHECK_TEXT(test_listing("."), "");
}

static volatile LONG nwaits, ntaken;

static void count_wait(const char *folder) {
    (void)folder;
    InterlockedIncrement(&nwaits);
}

static void take_and_die(void *folder) {
    golden_lock lock;
    if (golden_lock_take(&lock, folder, count_wait, NULL) == GOLDEN_OK)
        InterlockedIncrement(&ntaken);
}

static void a_lock_excludes_under_any_spelling_and_ends_with_its_holder(void) {
    char other_spelling[] = "D\\.";
    golden_lock lock;
    golden_thread thread;
    test_scratch_enter();
    test_save_text("d/f", "");
    REQUIRE(golden_lock_take(&lock, "d", count_wait, &error) == GOLDEN_OK);
    REQUIRE(golden_thread_start(&thread, take_and_die, other_spelling));
    while (nwaits + ntaken == 0)
        Sleep(1);
    Sleep(50);
    CHECK_EQ(ntaken, 0);
    golden_lock_release(&lock);
    golden_thread_join(&thread);
    CHECK_EQ(ntaken, 1);
    CHECK_EQ(golden_lock_take(&lock, "d", count_wait, &error), GOLDEN_OK);
    CHECK_EQ(nwaits, 1);
    golden_lock_release(&lock);
    CHECK_EQ(golden_lock_take(&lock, "d/f", NULL, &error), GOLDEN_E_WRITE);
}

/* The rows are the table of Microsoft's "Parsing C command-line arguments". */
static void a_command_line_is_split_as_the_c_runtime_does(void) {
    static const char *const cases[][2] = {{"p \"a b c\" d e", "p|a b c|d|e|"},
                                           {"p \"ab\\\"c\" \"\\\\\" d", "p|ab\"c|\\|d|"},
                                           {"p a\\\\\\b d\"e f\"g h", "p|a\\\\\\b|de fg|h|"},
                                           {"p a\\\\\\\"b c d", "p|a\\\"b|c|d|"},
                                           {"p a\\\\\\\\\"b c\" d e", "p|a\\\\b c|d|e|"},
                                           {"p a\"b\"\" c d", "p|ab\" c d|"},
                                           {"\"c:\\a b\\\"p \t\"\" ", "c:\\a b\\p||"}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        char line[64], *end = line;
        snprintf(line, sizeof line, "%s", cases[i][0]);
        for (size_t count = golden_win32_split(line); count > 0; count--)
            *(end += strlen(end)) = '|', end++;
        *end = '\0';
        CHECK_TEXT(line, cases[i][1]);
    }
}

static void any_word_comes_back_from_a_command_line(void) {
    uint64_t state = 1;
    for (int round = 0; round < 5000; round++) {
        char word[8] = "";
        for (uint32_t i = test_below(&state, sizeof word); i-- > 0;)
            word[i] = "a \"\\\t^"[test_below(&state, 6)];
        golden_buffer line = {0};
        golden_buffer_puts(&line, "p ");
        golden_win32_put_word(&line, word, round % 2);
        CHECK_EQ(golden_win32_split((char *)line.data), 2);
        CHECK_TEXT((char *)line.data + 2, word);
        golden_buffer_free(&line);
    }
}

static void a_printed_word_is_quoted_for_the_shell_in_use(void) {
    static const char *const signs[] = {"MSYSTEM", "PROMPT", "NONE_SO_POWERSHELL"};
    static const char *const cases[][4] = {
        {"ui/a-1.png", "ui/a-1.png", "ui/a-1.png", "ui/a-1.png"},
        {"C:\\a", "'C:\\a'", "C:\\a", "C:\\a"},
        {"", "''", "\"\"", "\"\""},
        {"it's a&b", "'it'\\''s a&b'", "\"it's a&b\"", "\"it's a&b\""},
        {"a,b", "a,b", "\"a,b\"", "\"a,b\""},
        {"$x's", "'$x'\\''s'", "\"$x's\"", "'$x''s'"},
        {"%OS%", "%OS%", "\"\"^%\"OS\"^%\"\"", "'%OS%'"},
        {"a b\\", "'a b\\'", "\"a b\\\\\"", "'a b\\'"},
        {"\xe2\x80\x99", "'\xe2\x80\x99'", "\"\xe2\x80\x99\"", "'\xe2\x80\x99\xe2\x80\x99'"}};
    unsetenv("SHELL");
    unsetenv("PROMPT");
    for (size_t shell = 0; shell < GOLDEN_COUNT(signs); shell++) {
        setenv(signs[shell], "x", 1);
        for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
            golden_buffer out = {0};
            golden_put_command_word(&out, cases[i][0]);
            CHECK_TEXT(golden_buffer_text(&out), cases[i][1 + shell]);
            golden_buffer_free(&out);
        }
        unsetenv(signs[shell]);
    }
}

int main(void) {
    RUN(paths_take_both_slashes_drives_and_shares);
    RUN(every_spelling_of_a_path_names_one_file);
    RUN(names_are_utf8_and_bytes_are_binary);
    RUN(a_name_that_windows_cannot_hold_is_refused);
    RUN(a_path_may_be_far_longer_than_260_characters);
    RUN(a_reader_keeps_the_old_bytes_of_a_file_that_is_replaced);
    RUN(a_reader_that_shares_nothing_is_waited_for_and_nothing_is_lost);
    RUN(a_read_only_file_is_replaced_and_removed_as_on_posix);
    RUN(a_lock_excludes_under_any_spelling_and_ends_with_its_holder);
    RUN(a_command_line_is_split_as_the_c_runtime_does);
    RUN(any_word_comes_back_from_a_command_line);
    RUN(a_printed_word_is_quoted_for_the_shell_in_use);
    return test_finish();
}

#endif
