# CTest runs the registration that golden-run's manual shows, taken from the manual itself.
. "$ROOT/tests/support/suite.sh"

each_row_is_a_test_and_the_guards_hold() {
    mkdir source
    cd source
    printf 'cmake_minimum_required(VERSION 3.16)\nproject(example NONE)\n' >CMakeLists.txt
    sed -n '/^```cmake$/,/^```$/p' "$ROOT/tools/golden-run/README.md" | grep -v '^```' >>CMakeLists.txt
    cp "$GREY" menu.png
    cp "$GREY" 'two words.png'
    scripts 2 "menu 'cp \$GREY \$0'" "'two words' 'cp \$SPOT \$0'"
    mkdir ../build
    cd ../build
    exits 0 env PATH="$BIN:$PATH" cmake ../source
    exits 8 ctest -j 2 --output-on-failure
    has out '1 tests failed out of 2'
    has out 'FAIL  two words: different'
    exists 'golden-out/two words.actual.png'
    exits 0 "$BIN/golden-update" --manifest ../source/golden.conf --from golden-out --all
    exits 0 ctest

    cp "$GREY" ../source/lost.png
    exits 8 ctest
    has out '2 tests failed out of 2'
    echo 'extra true' >>../source/golden.conf
    exits 1 cmake ../source
    has err 'the pin expects 2 rows'
}

run each_row_is_a_test_and_the_guards_hold
finish
