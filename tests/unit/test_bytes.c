/* Byte goldens from C: their text, the comparison, and checks by name. */
#include "hex/hex.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static golden_bytes_result compare(const char *hex, const char *data, const golden_span *span,
                                   const char *roles) {
    const golden_bytes_options options = {.spans = span, .nspans = span ? 1 : 0, .roles = roles};
    golden_bytes_result result;
    const bool pass = golden_compare_bytes(hex, data, strlen(data), &options, &result);
    CHECK_EQ(pass, result.pass);
    CHECK_EQ(pass, result.verdict == GOLDEN_IDENTICAL);
    return result;
}

static void layout_and_comments_change_no_byte(void) {
    static const char *const texts[] = {
        "6a6b", "6A 6B\n", "\xef\xbb\xbf# 00\r\n\t6a # 11\r\n\r\n6b", "6a\r6b\r", "6a\302\2406b#"};
    for (size_t i = 0; i < GOLDEN_COUNT(texts); i++) {
        test_context("text %zu", i);
        CHECK(compare(texts[i], "jk", NULL, NULL).pass);
    }
}

static void bad_text_is_an_error_with_its_line(void) {
    static const char *const texts[] = {"6a\n6", "6a\n6 b", "6a\r\n0x6b", "6a\n6b,", "6a\n// 6b"};
    for (size_t i = 0; i < GOLDEN_COUNT(texts); i++) {
        const golden_bytes_result result = compare(texts[i], "jk", NULL, NULL);
        test_context("text %zu", i);
        CHECK_EQ(result.error.status, GOLDEN_E_SYNTAX);
        CHECK_HAS(result.error.message, "expected:2: ");
    }
}

static void nothing_never_matches_nothing(void) {
    CHECK_EQ(compare("# empty\n", "", NULL, NULL).error.status, GOLDEN_E_EMPTY);
    CHECK_EQ(compare("61", "a", &(golden_span){0, 1, NULL}, NULL).error.status, GOLDEN_E_MASK);
    CHECK(!golden_compare_bytes(NULL, "a", 1, NULL, NULL));
    CHECK(!golden_compare_bytes("61", NULL, 1, NULL, NULL));
}

static void a_change_is_seen_at_every_offset_outside_a_span(void) {
    const golden_span span = {2, 3, NULL};
    for (size_t at = 0; at < 8; at++) {
        char data[] = "01234567";
        data[at] = 'x';
        test_context("offset %zu", at);
        const golden_bytes_result result = compare("3031323334353637", data, &span, NULL);
        CHECK_EQ(result.pass, at >= 2 && at < 5);
        CHECK_EQ(result.first_offset, result.pass ? 0 : at);
    }
}

static void a_prefix_is_a_size_mismatch(void) {
    CHECK_EQ(compare("61 62", "a", NULL, NULL).verdict, GOLDEN_SIZE_MISMATCH);
    CHECK_EQ(compare("61 62", "abc", NULL, NULL).first_offset, 2);
    CHECK(!compare("61 62", "abc", &(golden_span){2, 1, NULL}, NULL).pass);
    CHECK(!compare("61 62", "ab", &(golden_span){SIZE_MAX, 2, NULL}, NULL).pass);
}

static void the_dump_marks_differences_and_spans(void) {
    CHECK_TEXT(compare("61 62 63", "xyc", &(golden_span){0, 1, NULL}, NULL).dump,
               "00000000 expected  61 62 63                                         abc\n"
               "00000000 actual    78 79 63                                         xyc\n"
               "                   -- ^^\n");
}

static void a_field_must_hold_its_roles_whole_value(void) {
    static const char *const wrong[] = {NULL,       "",        "id=78",           "id=787900",
                                        "idx=7879", "id=7978", "id=7879\nid=0000"};
    static const char golden[] = "# field: id=6263\n61 62 63";
    const golden_span field = {1, 2, "id"};
    CHECK(compare(golden, "axy", &field, "other=00\r\nid=7879\r\n").pass);
    CHECK(!compare(golden, "bxy", &field, "id=7879").pass);
    CHECK(!compare("61 62 63", "abc", &field, "id=6263").pass);
    CHECK(!compare("# field: id=6264\n61 62 63", "abc", &field, "id=6263").pass);
    for (size_t i = 0; i < GOLDEN_COUNT(wrong); i++) {
        test_context("roles %zu", i);
        CHECK_EQ(compare(golden, "axy", &field, wrong[i]).verdict, GOLDEN_ERROR);
    }
}

static void check_rewrite(const char *old_text, const char *data, const char *wanted) {
    golden_hex old, actual;
    golden_buffer text = {0};
    golden_hex_parse(&old, "old", old_text, strlen(old_text), NULL, NULL);
    golden_hex_of_output(&actual, "new", data, strlen(data), NULL, NULL, NULL);
    CHECK_EQ(golden_hex_write(&text, &old, &actual, NULL, 0, NULL), GOLDEN_OK);
    CHECK_TEXT(golden_buffer_text(&text), wanted);
    golden_buffer_free(&text);
    golden_hex_free(&old);
    golden_hex_free(&actual);
}

static void a_rewrite_keeps_comments_with_their_bytes(void) {
    static const char old[] = "# title\n6A # head\n62 63 # body\n7a # end\n";
    check_rewrite(old, "jxcz", "# title\n6A # head\n78 63 # body\n7a # end\n");
    check_rewrite(old, "jbcdz", "# title\n6A # head\n62 63 64 # body\n7a # end\n");
    check_rewrite(old, "jz", "# title\n6A # head\n# body\n7a # end\n");
    check_rewrite("61 # one\r\n", "b", "62 # one\r\n");
}

static bool check(const char *name, const char *data, const char **said) {
    test_stderr_begin();
    const bool pass = golden_check_bytes(name, data, strlen(data), NULL);
    *said = test_stderr_end();
    return pass;
}

static void a_missing_golden_fails_and_is_not_made(void) {
    const char *said = NULL;
    test_scratch_enter();
    CHECK(!check("wire/hello", "hi", &said));
    CHECK_HAS(said, "there is no goldens/wire/hello.hex yet");
    CHECK_HAS(said, "golden-update --from golden-out --goldens goldens wire/hello");
    CHECK(!test_exists("goldens"));
    CHECK_HAS(test_load_text("golden-out/wire/hello.actual.hex"), "68 69 ");
}

static void a_failure_shows_a_dump_and_outlives_a_pass_in_its_process(void) {
    const char *said = NULL;
    test_scratch_enter();
    test_save_text("goldens/a.hex", "68 69\n");
    CHECK(!check("a", "ho", &said));
    CHECK_HAS(said, "the first at offset 1");
    CHECK_HAS(said, "actual    68 6f");
    CHECK(check("a", "hi", &said));
    CHECK_HAS(said, "another frame of this name has failed in this process");
    CHECK_TEXT(test_listing("golden-out"), ".gitignore a.actual.hex a.expected.hex a.record ");
}

static void an_update_rewrites_the_named_goldens_loudly(void) {
    const char *said = NULL;
    test_scratch_enter();
    test_save_text("goldens/a.hex", "68 69 # greeting\n");
    setenv("GOLDEN_UPDATE", "a,new", 1);
    CHECK(check("a", "ho", &said));
    CHECK_HAS(said, "GOLDEN UPDATED");
    CHECK_TEXT(test_load_text("goldens/a.hex"), "68 6f # greeting\n");
    CHECK(check("new", "x", &said));
    CHECK(!check("other", "x", &said));
    CHECK_TEXT(test_listing("goldens"), "a.hex new.hex ");
}

static void an_update_spares_what_it_must_not_replace(void) {
    static const char *const texts[] = {"# hand: from the spec\n68\n", "# Hand:\nnot hex\n",
                                        "version https://git-lfs.github.com/spec/v1\n"};
    const char *said = NULL;
    test_scratch_enter();
    setenv("GOLDEN_UPDATE", "1", 1);
    for (size_t i = 0; i < GOLDEN_COUNT(texts); i++) {
        test_context("text %zu", i);
        test_save_text("goldens/a.hex", texts[i]);
        CHECK(!check("a", "x", &said));
        CHECK_HAS(said, "not updated");
        CHECK_TEXT(test_load_text("goldens/a.hex"), texts[i]);
    }
    CHECK(!check("empty", "", &said));
    CHECK(!check("../out", "x", &said));
    CHECK(!check("A", "x", &said));
    CHECK(!check(NULL, "x", &said));
    CHECK_TEXT(test_listing("goldens"), "a.hex ");
}

int main(void) {
    RUN(layout_and_comments_change_no_byte);
    RUN(bad_text_is_an_error_with_its_line);
    RUN(nothing_never_matches_nothing);
    RUN(a_change_is_seen_at_every_offset_outside_a_span);
    RUN(a_prefix_is_a_size_mismatch);
    RUN(the_dump_marks_differences_and_spans);
    RUN(a_field_must_hold_its_roles_whole_value);
    RUN(a_rewrite_keeps_comments_with_their_bytes);
    RUN(a_missing_golden_fails_and_is_not_made);
    RUN(a_failure_shows_a_dump_and_outlives_a_pass_in_its_process);
    RUN(an_update_rewrites_the_named_goldens_loudly);
    RUN(an_update_spares_what_it_must_not_replace);
    return test_finish();
}
