/* What the file system under the tests makes of names. */
#include "support/file_names.h"
#include "support/test.h"

#include <stdio.h>

static bool opens(const char *name, const char *mode) {
    FILE *file = fopen(name, mode);
    return file && fclose(file) == 0;
}

void test_needs_any_character(void) {
    if (!opens("*<", "w"))
        test_skip("names cannot hold every character");
    remove("*<");
}

void test_needs_letter_case(void) {
    REQUIRE(opens("letter-case", "w"));
    const bool folds = opens("LETTER-CASE", "r");
    remove("letter-case");
    if (folds)
        test_skip("names fold letter case");
}
