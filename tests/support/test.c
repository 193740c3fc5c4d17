/* The harness of the C tests: counts checks, and prints one line for each test. */
#include "support/test.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FAILURES_SHOWN = 10
};

static unsigned long nchecks, nfailures;
static unsigned ntests, nfailed_tests;
static char context[256];
static jmp_buf test_end;
static const char *skipped_for;

void test_skip(const char *reason) {
    skipped_for = reason;
    longjmp(test_end, 1);
}

void test_run(const char *name, void (*test)(void)) {
    const char *only = getenv("TEST_ONLY");
    if (only && !strstr(name, only))
        return;
    const golden_cpu_level level = golden_cpu();
    nchecks = nfailures = 0;
    context[0] = '\0';
    skipped_for = NULL;
    if (setjmp(test_end) == 0)
        test();
    golden_cpu_force(level);
    if (nchecks == 0 && !skipped_for)
        printf("# the test checked nothing\n");
    const bool passed = (nchecks > 0 || skipped_for) && nfailures == 0;
    printf("%s - %s%s%s\n", passed ? "ok" : "not ok", name, skipped_for ? " # SKIP " : "",
           skipped_for ? skipped_for : "");
    fflush(stdout);
    ntests++;
    nfailed_tests += !passed;
}

int test_finish(void) {
    printf("1..%u\n", ntests);
    return nfailed_tests ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* Counts a check. True when it failed and has begun a line, which the caller ends. */
static bool begin_failure(bool held, const char *file, int line) {
    nchecks++;
    if (held || ++nfailures > FAILURES_SHOWN)
        return false;
    printf("# %s:%d: [%s] %s%s", file, line, golden_cpu_name(), context, context[0] ? ": " : "");
    return true;
}

bool test_check(bool held, const char *what, const char *file, int line) {
    if (begin_failure(held, file, line))
        printf("%s\n", what);
    return held;
}

bool test_check_eq(int64_t actual, int64_t expected, const char *what, const char *file, int line) {
    if (begin_failure(actual == expected, file, line))
        printf("%s is %" PRId64 ", wanted %" PRId64 "\n", what, actual, expected);
    return actual == expected;
}

bool test_check_text(const char *actual, const char *expected, bool whole, const char *file,
                     int line) {
    const bool held =
        actual && (whole ? strcmp(actual, expected) == 0 : strstr(actual, expected) != NULL);
    if (begin_failure(held, file, line))
        printf("\"%s\" %s \"%s\"\n", actual ? actual : "", whole ? "is not" : "lacks", expected);
    return held;
}

void test_context(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
}

int test_next_cpu(int level) {
    while (++level < GOLDEN_CPU_LEVELS)
        if (golden_cpu_force((golden_cpu_level)level))
            return level;
    return -1;
}

/* A Weyl sequence through two rounds of xor-shift and multiply, so that near seeds diverge. */
uint32_t test_random(uint64_t *state) {
    uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);
    for (int round = 0; round < 2; round++)
        mixed = (mixed ^ mixed >> 32) * UINT64_C(0xd6e8feb86659fd93);
    return (uint32_t)(mixed >> 32);
}

uint32_t test_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)((uint64_t)test_random(state) * bound >> 32);
}

void *test_allocate(size_t nbytes) {
    void *block = calloc(nbytes ? nbytes : 1, 1);
    if (!block)
        abort();
    return block;
}
