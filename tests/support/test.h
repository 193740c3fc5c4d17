/* The harness of the C tests. Each test_*.c is a program:
 *
 *     static void a_stray_fails_the_channel_gate(void) { CHECK(...); }
 *     int main(void) { RUN(a_stray_fails_the_channel_gate); return test_finish(); }
 */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include "kernels/cpu.h"

/* A test that checks nothing fails. $TEST_ONLY selects the tests whose name contains it. */
#define RUN(test) test_run(#test, test)
void test_run(const char *name, void (*test)(void));
int test_finish(void);

/* Leaves the test, which is reported as skipped unless a check has failed already. */
_Noreturn void test_skip(const char *reason);

/* Each yields whether it held, and the test goes on. Call them from the test's own thread. */
#define CHECK(condition) test_check((condition), #condition, __FILE__, __LINE__)
#define CHECK_EQ(actual, expected)                                                                 \
    test_check_eq((int64_t)(actual), (int64_t)(expected), #actual, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) test_check_text(actual, expected, true, __FILE__, __LINE__)
#define CHECK_HAS(text, part) test_check_text(text, part, false, __FILE__, __LINE__)

/* Leaves the test unless the condition holds. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            test_check(false, #condition, __FILE__, __LINE__);                                     \
            return;                                                                                \
        }                                                                                          \
        test_check(true, #condition, __FILE__, __LINE__);                                          \
    } while (0)

bool test_check(bool held, const char *what, const char *file, int line);
bool test_check_eq(int64_t actual, int64_t expected, const char *what, const char *file, int line);
bool test_check_text(const char *actual, const char *expected, bool whole, const char *file,
                     int line);

/* Says which case a loop is at. It is printed with each failure that follows in this test. */
void test_context(const char *format, ...) GOLDEN_PRINTF(1, 2);

/* Runs its body at each level that this CPU has, the portable one first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that is declared */
#define FOR_EACH_CPU(level)                                                                        \
    for (int level = test_next_cpu(-1); (level) >= 0; (level) = test_next_cpu(level))
/* NOLINTEND(bugprone-macro-parentheses) */
int test_next_cpu(int level);

/* Seeded, and the same on every platform. */
uint32_t test_random(uint64_t *state);
uint32_t test_below(uint64_t *state, uint32_t bound);

/* Zeroed memory; ends the program if there is none. Release it with free. */
void *test_allocate(size_t nbytes);

#endif
