# A GoogleTest program under ctest -j2, as one row of checks.
. "$ROOT/tests/support/suite.sh"

# build NAME:GREY...: a test for each, which checks a square of that grey under that name.
build() {
    cat >widgets.cc <<'END'
#include <golden.h>
#include <gtest/gtest.h>
#include <vector>

static bool check(const char *name, unsigned char grey) {
    std::vector<unsigned char> pixels(8 * 8 * 4, 255);
    for (int i = 0; i < 64; i++)
        pixels[i] = grey;
    golden_frame frame = {};
    frame.pixels = pixels.data();
    frame.width = frame.height = 8;
    frame.stride = 32;
    frame.format = GOLDEN_RGBX;
    return golden_check(name, frame, nullptr);
}
END
    for test; do
        echo "TEST(Widgets, T${test#*:}) { EXPECT_TRUE(check(\"${test%:*}\", ${test#*:})); }"
    done >>widgets.cc
    cmake --build build >/dev/null
}

a_renamed_test_is_pruned_and_two_of_one_name_fail() {
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.20)
project(widgets CXX)
find_package(GTest REQUIRED)
enable_testing()
include(GoogleTest)
add_executable(widgets widgets.cc)
target_include_directories(widgets PRIVATE "$ROOT/include")
target_link_libraries(widgets "$BIN/libgolden.a" GTest::gtest_main)
gtest_discover_tests(widgets)
END
    : >widgets.cc
    cmake -S . -B build >/dev/null
    suite 1 '@kind checks' '@command ctest --test-dir build -j2' widgets
    build button:10 menu/open:20 slider:30
    exits 1 "$RUN"
    exits 0 "$BIN/golden-update" --all
    exists goldens/menu/open.png
    exits 0 "$RUN"
    has out 'PASS  widgets/menu/open'
    ends_with '3 passed, 0 failed'

    build button:10 menu/open:20 range:30
    exits 1 "$RUN"
    has out 'FAIL  widgets/slider'
    has out 'renamed from goldens/slider.png'
    exits 0 "$BIN/golden-update" --all --prune
    absent goldens/slider.png
    exits 0 "$RUN"

    build button:10 menu/open:20 range:30 button:200
    exits 1 "$RUN"
    has out 'FAIL  widgets/button'
    cp goldens/button.png before.bin
    exits 1 "$BIN/golden-update" --all
    same goldens/button.png before.bin
    no_temporaries
}

run a_renamed_test_is_pruned_and_two_of_one_name_fail
finish
