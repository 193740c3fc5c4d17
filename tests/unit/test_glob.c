/* Shell patterns, held against the system's fnmatch where there is one. */
#include "os/disk.h"
#include "support/test.h"

#include <string.h>

#if GOLDEN_POSIX
#include <fnmatch.h>

/* POSIX leaves a malformed pattern open, so these are made of whole parts. */
static void random_patterns_match_as_fnmatch_does(void) {
    static const char *const parts[] = {"a",    "b",     "/",    ".",           "*",
                                        "*",    "?",     "\\*",  "\\a",         "[ab]",
                                        "[!a]", "[a-c]", "[]a]", "[a-]",        "[!]]",
                                        "[*?]", "]",     "-",    "[[:digit:]]", "[![:alpha:]/]"};
    uint64_t state = 1;
    unsigned nmatches = 0;
    for (int round = 0; round < 200000; round++) {
        golden_buffer glob = {0};
        char text[6] = "";
        for (uint32_t count = test_below(&state, 5); count > 0; count--)
            golden_buffer_puts(&glob, parts[test_below(&state, GOLDEN_COUNT(parts))]);
        for (uint32_t i = test_below(&state, sizeof text); i-- > 0;)
            text[i] = "aabc/.*]-1"[test_below(&state, 10)];
        const bool matches = fnmatch(golden_buffer_text(&glob), text, 0) == 0;
        test_context("%s on %s", golden_buffer_text(&glob), text);
        CHECK_EQ(tool_glob_matches(golden_buffer_text(&glob), text), matches);
        nmatches += matches;
        golden_buffer_free(&glob);
    }
    CHECK(nmatches > 10000);
}
#endif

static void odd_patterns_match_as_in_a_shell(void) {
    CHECK(tool_glob_matches("range[0", "range[0") && !tool_glob_matches("range[0", "range0"));
    CHECK(tool_glob_matches("[^a]", "b") && !tool_glob_matches("[^a]", "a"));
    CHECK(tool_glob_matches("[\\]]", "]") && !tool_glob_matches("a\\", "a\\"));
    CHECK(tool_glob_matches("caf\xc3\xa9*", "caf\xc3\xa9/menu"));
}

static void many_stars_take_no_exponential_time(void) {
    char text[2000] = "";
    memset(text, 'a', sizeof text - 1);
    CHECK(!tool_glob_matches("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b", text));
}

int main(void) {
#if GOLDEN_POSIX
    RUN(random_patterns_match_as_fnmatch_does);
#endif
    RUN(odd_patterns_match_as_in_a_shell);
    RUN(many_stars_take_no_exponential_time);
    return test_finish();
}
