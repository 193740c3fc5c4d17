# Each way in which another build takes golden, from a git URL and from the tarball. The build files
# are the ones that tools/PACKAGING.md shows. `make check-routes` runs this.
. "$ROOT/tests/support/vendor.sh"

for program in git cmake ctest meson ninja c++; do
    command -v $program >/dev/null || { echo "$program is missing" && exit 2; }
done

make_in "$ROOT" dist BUILD="$SCRATCH/dist" >/dev/null || exit 2
TARBALL=$(echo "$SCRATCH"/dist/golden-*.tar.gz)
NAME=$(basename "$TARBALL" .tar.gz)
URL=file://$SCRATCH/$NAME
(
    cd "$SCRATCH" && gzip -dc "$TARBALL" | tar xf - && cd "$NAME" && git init -q && git add . &&
        git -c user.name=test -c user.email=test@example.invalid commit -q -m all &&
        git branch -M main
) || exit 2

# shown FIRST_LINE: the block of the manual that starts with that line, with our URL.
shown() {
    awk -v first="$1" '$0 == first { inside = 1 } inside && /^```/ { exit } inside' \
        "$ROOT/tools/PACKAGING.md" | sed "s|https://example.com/golden.git|$URL|" | grep .
}

# An unknown build type has no optimisation, which would take most of the time.
cmake_builds() {
    exits 0 cmake -S . -B 'my build' -G Ninja -DCMAKE_BUILD_TYPE=Plain "$@"
    exits 0 cmake --build 'my build'
}

# ctest_goes_from_no_golden_to_a_pass FOLDER_OF_PROGRAMS
ctest_goes_from_no_golden_to_a_pass() {
    exits 8 ctest --test-dir 'my build' --output-on-failure
    exists 'my build/golden-out/pattern.actual.png'
    absent golden-out
    accept=$(sed -n 's/.*\(golden-update .*\)/\1/p' "$OUT" | tail -n 1)
    exits 0 env PATH="$1:$PATH" sh -c "$accept"
    exists goldens/pattern.png
    exits 0 ctest --test-dir 'my build'
}

fetch_content_from_a_git_url() {
    readme_program >test.c
    shown '# CMakeLists.txt' >CMakeLists.txt
    cmake_builds
    programs="$PWD/my build/_deps/golden-build"
    ctest_goes_from_no_golden_to_a_pass "$programs"

    # CMake embeds the page in its own way.
    "$BIN/tests/aids/picture" a.png 4x4 rgb 102030ff
    exits 1 "$programs/pngdiff" --out out a.png goldens/pattern.png
    mv out theirs
    exits 1 "$BIN/pngdiff" --out out a.png goldens/pattern.png
    same out/index.html theirs/index.html
}

fetch_content_from_the_tarball_into_a_cxx_project_without_programs() {
    readme_program | sed 's/{\.pixels.*/golden_frame();\
    frame.pixels = pixels, frame.width = frame.height = 64, frame.format = GOLDEN_RGB;/' >test.cc
    shown '# CMakeLists.txt' |
        sed "s|GIT_REPOSITORY.*|URL $TARBALL|; /GIT_TAG/d; s/app C)/app CXX)/; s/test\.c/&c/" >CMakeLists.txt
    cmake_builds -DGOLDEN_PROGRAMS=OFF
    absent 'my build/_deps/golden-build/pngdiff'
    ctest_goes_from_no_golden_to_a_pass "$BIN"
}

# finds_package PREFIX
finds_package() {
    mkdir app
    cd app
    readme_program >test.c
    shown '# CMakeLists.txt' | sed '/^include(Fetch/,/^FetchContent_Make/c\
find_package(golden 0.2 REQUIRED)' >CMakeLists.txt
    echo 'golden_add_test(NAME program COMMAND golden::pngdiff --version)' >>CMakeLists.txt
    cat >>CMakeLists.txt <<'END'
golden_add_test(NAME words COMMAND sh -c [[test "$#:$1$2$3$4$5" = '5:[0a;b']] sh "" "[0" "" "a;b" "")
END
    cmake_builds -DCMAKE_PREFIX_PATH="$1"
    ctest_goes_from_no_golden_to_a_pass "$1/bin"
    sed 's/golden 0\.2/golden 999/' CMakeLists.txt >later && mv later CMakeLists.txt
    exits 1 cmake 'my build'
}

find_package_after_make_install_from_a_clone() {
    git clone -q "$URL" clone
    exits 0 make_in clone install CFLAGS= DESTDIR="$PWD/staged" PREFIX='/opt/my golden'
    finds_package "$PWD/staged/opt/my golden"
}

find_package_after_cmake_install_from_the_tarball() {
    gzip -dc "$TARBALL" | tar xf -
    mv "$NAME" 'golden [1]'
    cmake_builds -S 'golden [1]/tools/cmake' -DCMAKE_INSTALL_PREFIX="$PWD/prefix"
    exits 0 cmake --install 'my build'
    finds_package "$PWD/prefix"
}

# With a wrap in subprojects/.
meson_goes_from_no_golden_to_a_pass() {
    readme_program >test.c
    shown '# meson.build' >meson.build
    shown '# subprojects/packagefiles/golden/meson.build' >subprojects/packagefiles/golden/meson.build
    exits 0 meson setup --force-fallback-for=golden 'my build'
    exits 1 meson test -C 'my build' --print-errorlogs
    exists 'my build/golden-out/pattern.actual.png'
    exits 0 "$1" --from 'my build/golden-out' --all
    exists goldens/pattern.png
    exits 0 meson test -C 'my build'
}

meson_from_a_git_url() {
    mkdir -p subprojects/packagefiles/golden
    shown '# subprojects/golden.wrap' >subprojects/golden.wrap
    meson_goes_from_no_golden_to_a_pass "$BIN/golden-update"
    exits 0 meson compile -C 'my build' golden-update
    exits 0 'my build/subprojects/golden/tools/meson/golden-update' --version
}

meson_from_the_tarball() {
    mkdir -p subprojects/packagefiles/golden
    cp "$TARBALL" subprojects/packagefiles
    shown '# subprojects/golden.wrap' |
        sed "s/wrap-git/wrap-file/; s/^url.*/source_filename = $NAME.tar.gz/
            s/^revision.*/directory = $NAME/" >subprojects/golden.wrap
    meson_goes_from_no_golden_to_a_pass "$BIN/golden-update"
}

# framework_reports_a_failure HEADER TEST GOES_ON STOPS FLAG...
framework_reports_a_failure() {
    cat >test.cc <<END
#include "golden.hpp"
#include <$1>
#include <cstdlib>

static golden_frame draw() {
    static uint8_t pixels[8][8];
    pixels[2][3] = std::getenv("CHANGED") ? 200 : 1;
    golden_frame frame = golden_frame();
    frame.pixels = pixels, frame.width = frame.height = 8, frame.format = GOLDEN_GREY;
    return frame;
}

$2 {
    golden_options exact = golden_defaults();
    exact.limits = golden_exact_limits();
    golden_check_options elsewhere = golden_check_options();
    elsewhere.goldens = "other";
    $3("first", draw());
    $3(std::string("second"), draw(), elsewhere);
    $4("third", draw(), exact);
    std::puts("went on");
}
END
    shift 4
    exits 0 c++ -std=c++14 $STRICT -I"$ROOT/include" test.cc "$BIN/libgolden.a" -pthread "$@" -o test
    if ./test >log 2>errors; then fail 'it passed with no golden'; fi
    is_empty errors
    has log test.cc
    has log golden-update
    exits 0 env GOLDEN_UPDATE=1 ./test
    exists other/second.png
    exits 0 ./test
    has out 'went on'
    is_empty err
    if CHANGED=1 ./test >log 2>errors; then fail 'the change passed'; fi
    is_empty errors
    equal "$(grep -c '1 of 64 pixels' log)" 3
    lacks log 'went on'
}

googletest_shows_the_report() {
    framework_reports_a_failure gtest/gtest.h 'TEST(A, B)' EXPECT_GOLDEN ASSERT_GOLDEN \
        -lgtest_main -lgtest
}

catch2_shows_the_report() {
    if echo '#include <catch2/catch.hpp>' | c++ -E -x c++ - >/dev/null 2>&1; then
        set -- catch2/catch.hpp -DCATCH_CONFIG_MAIN
    else
        set -- catch2/catch_test_macros.hpp '-lCatch2Main -lCatch2'
    fi
    framework_reports_a_failure "$1" 'TEST_CASE("a")' CHECK_GOLDEN REQUIRE_GOLDEN $2
}

doctest_shows_the_report() {
    framework_reports_a_failure doctest/doctest.h 'DOCTEST_TEST_CASE("a")' CHECK_GOLDEN \
        REQUIRE_GOLDEN -DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN -DDOCTEST_CONFIG_NO_SHORT_MACRO_NAMES
}

cmake_builds_for_windows() {
    needs x86_64-w64-mingw32-gcc
    readme_program >test.c
    shown '# CMakeLists.txt' >CMakeLists.txt
    cmake_builds -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
    for program in $PROGRAMS; do exists "my build/_deps/golden-build/$program.exe"; done
    exists 'my build/render_test.exe'
}

run fetch_content_from_a_git_url
run fetch_content_from_the_tarball_into_a_cxx_project_without_programs
run find_package_after_make_install_from_a_clone
run find_package_after_cmake_install_from_the_tarball
run meson_from_a_git_url
run meson_from_the_tarball
run googletest_shows_the_report
run catch2_shows_the_report
run doctest_shows_the_report
run cmake_builds_for_windows
finish
