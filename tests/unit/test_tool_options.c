/* The option parser that the programs share. */
#include "base/buffer.h"
#include "common/options.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

static golden_status note_option(void *context, int id, const char *value, golden_error *error) {
    (void)error;
    golden_buffer_printf(context, "%c(%s) ", id, value ? value : "");
    return GOLDEN_OK;
}

/* Checks what the words of `line` parse to: the options in order, then the operands. */
static void check_parse(const char *line, const char *expected) {
    static const tool_option options[] = {
        {'q', 'q', "quiet", NULL, ""},
        {'j', 'j', "jobs", "N", ""},
        {'l', 0, "jobs-log", "FILE", ""},
    };
    golden_buffer seen = {0};
    const tool_option_group group = {"", options, GOLDEN_COUNT(options), note_option, &seen};
    char words[128];
    char *argv[16];
    int argc = 0;
    snprintf(words, sizeof words, "program %s", line);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;

    tool_operands operands;
    test_context("%s", line);
    int code = tool_parse_options(&(tool_command){"", &group, 1, NULL}, argc, argv, &operands);
    for (size_t i = 0; i < operands.count; i++)
        golden_buffer_printf(&seen, "%s ", operands.words[i]);
    CHECK_TEXT(code == TOOL_CONTINUE ? golden_buffer_text(&seen) : "refused", expected);
    golden_buffer_free(&seen);
}

static void a_value_may_be_attached_or_the_next_word(void) {
    check_parse("--jobs 4 --jobs=5 -j 6 -j7 -j=8", "j(4) j(5) j(6) j(7) j(8) ");
    check_parse("--jobs-log=a=b --jobs -1 --jobs=--x", "l(a=b) j(-1) j(--x) ");
}

static void letters_bundle_up_to_the_first_that_takes_a_value(void) {
    check_parse("-qj4 -qqj 5 -jq", "q() j(4) q() q() j(5) j(q) ");
}

static void operands_keep_their_order_among_options(void) {
    check_parse("a -q - b --jobs 2 c", "q() j(2) a - b c ");
    check_parse("a -- -q -- --jobs", "a -q -- --jobs ");
    check_parse("", "");
}

static void what_could_be_misread_is_refused(void) {
    const char *const lines[] = {"--job 4", "-jobs", "--jobs", "--jobs=", "--jobs --quiet",
                                 "-qx",     "---",   "--=",    "--quiet="};
    for (size_t i = 0; i < GOLDEN_COUNT(lines); i++)
        check_parse(lines[i], "refused");
}

static const char *guess_among_flags(const char *typed) {
    const char *const names[] = {"mask-image", "mask", "area", "tolerance", "color"};
    tool_guess guess = {.typed = typed};
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        tool_guess_offer(&guess, names[i]);
    return guess.best ? guess.best : "nothing";
}

static void a_guess_is_the_nearest_name_if_one_is_near(void) {
    char very_long[200] = "";
    memset(very_long, 'a', sizeof very_long - 1);
    CHECK_TEXT(guess_among_flags("colour"), "color");
    CHECK_TEXT(guess_among_flags("aera"), "area");
    CHECK_TEXT(guess_among_flags("mas"), "mask");
    CHECK_TEXT(guess_among_flags("tol"), "tolerance");
    CHECK_TEXT(guess_among_flags("threshold"), "nothing");
    CHECK_TEXT(guess_among_flags(""), "nothing");
    CHECK_TEXT(guess_among_flags(very_long), "nothing");
}

static void a_bad_number_or_word_is_told_what_would_do(void) {
    const char *const words[] = {"text", "tap", "json"};
    golden_error error;
    uint64_t number = 0;
    size_t index = 0;
    CHECK_EQ(tool_parse_number("9", 1, 9, &number, &error), GOLDEN_OK);
    CHECK_EQ(number, 9);
    CHECK_EQ(tool_parse_number("10", 1, 9, &number, &error), GOLDEN_E_ARGUMENT);
    CHECK_EQ(tool_parse_number("0", 1, 9, &number, &error), GOLDEN_E_ARGUMENT);
    CHECK_HAS(error.message, "from 1 to 9");
    CHECK_EQ(tool_parse_word("json", words, 3, &index, &error), GOLDEN_OK);
    CHECK_EQ(index, 2);
    CHECK_EQ(tool_parse_word("t", words, 3, &index, &error), GOLDEN_E_ARGUMENT);
    CHECK_TEXT(error.message, "'t' is not text, tap or json");
}

int main(void) {
    RUN(a_value_may_be_attached_or_the_next_word);
    RUN(letters_bundle_up_to_the_first_that_takes_a_value);
    RUN(operands_keep_their_order_among_options);
    RUN(what_could_be_misread_is_refused);
    RUN(a_guess_is_the_nearest_name_if_one_is_near);
    RUN(a_bad_number_or_word_is_told_what_would_do);
    return test_finish();
}
