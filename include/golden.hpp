/* golden_check as an assertion of GoogleTest, Catch2 or doctest, in C++11. A failure's report, with
 * its figures, its cause and the command that accepts it, becomes the framework's own message.
 *
 *     #include <gtest/gtest.h>
 *     #include "golden.hpp"
 *
 *     TEST(Buttons, Ok) {
 *         EXPECT_GOLDEN("buttons/ok", draw_button("OK"));
 *     }
 *
 *                       the test goes on   the test stops
 *   GoogleTest          EXPECT_GOLDEN      ASSERT_GOLDEN
 *   Catch2 or doctest   CHECK_GOLDEN       REQUIRE_GOLDEN
 *
 * Each takes a name, a golden_frame, and then a golden_options or a golden_check_options if you have
 * one. For another framework, call golden::check with the same arguments. */
#ifndef GOLDEN_HPP
#define GOLDEN_HPP

#include "golden.h"

#include <cstdio>
#include <string>

namespace golden {

struct outcome {
    bool pass;
    std::string report; /* the text that golden_check would have printed */

    explicit operator bool() const {
        return pass;
    }
};

/* The options' `quiet` and `report` are set here. A framework shows no message for a pass, so the
 * warnings of a pass go to stderr. */
inline outcome check(const std::string &name, const golden_frame &frame,
                     golden_check_options options) {
    struct owner {
        golden_bytes bytes;
        ~owner() {
            golden_bytes_free(&bytes);
        }
    } report = {golden_bytes()};
    bool updated = false;
    options.quiet = true;
    options.report = &report.bytes;
    if (!options.updated)
        options.updated = &updated;
    outcome result = {golden_check_with(name.c_str(), frame, &options), std::string()};
    if (report.bytes.data)
        result.report = reinterpret_cast<const char *>(report.bytes.data);
    /* An update has been announced already. */
    if (result.pass && !*options.updated)
        std::fputs(result.report.c_str(), stderr);
    result.report.erase(result.report.find_last_not_of('\n') + 1);
    return result;
}

inline outcome check(const std::string &name, const golden_frame &frame,
                     const golden_options *compare = nullptr) {
    golden_check_options options = golden_check_options();
    options.compare = compare;
    return check(name, frame, options);
}

inline outcome check(const std::string &name, const golden_frame &frame,
                     const golden_options &compare) {
    return check(name, frame, &compare);
}

/* GoogleTest's "predicate formatter". As a template, it needs none of GoogleTest's headers. */
template <typename Assertion> Assertion as_assertion(const char *, const outcome &result) {
    return Assertion(result.pass) << result.report;
}

} /* namespace golden */

#define EXPECT_GOLDEN(...)                                                                         \
    EXPECT_PRED_FORMAT1(::golden::as_assertion<::testing::AssertionResult>,                        \
                        (::golden::check(__VA_ARGS__)))
#define ASSERT_GOLDEN(...)                                                                         \
    ASSERT_PRED_FORMAT1(::golden::as_assertion<::testing::AssertionResult>,                        \
                        (::golden::check(__VA_ARGS__)))

/* Catch2 and doctest name their macros alike, unless they are told to add a prefix. */
#if defined(DOCTEST_CONFIG_NO_SHORT_MACRO_NAMES)
#define GOLDEN_FRAMEWORK(name) DOCTEST_##name
#elif defined(CATCH_CONFIG_PREFIX_ALL)
#define GOLDEN_FRAMEWORK(name) CATCH_##name
#else
#define GOLDEN_FRAMEWORK(name) name
#endif

#define GOLDEN_ASSERT_WITH(assertion, ...)                                                         \
    do {                                                                                           \
        const ::golden::outcome golden_check_outcome = ::golden::check(__VA_ARGS__);               \
        const bool matches_its_golden = golden_check_outcome.pass;                                 \
        GOLDEN_FRAMEWORK(INFO)(golden_check_outcome.report);                                       \
        assertion(matches_its_golden);                                                             \
    } while (false)

#define CHECK_GOLDEN(...) GOLDEN_ASSERT_WITH(GOLDEN_FRAMEWORK(CHECK), __VA_ARGS__)
#define REQUIRE_GOLDEN(...) GOLDEN_ASSERT_WITH(GOLDEN_FRAMEWORK(REQUIRE), __VA_ARGS__)

#endif
