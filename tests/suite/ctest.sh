# CTest runs the registration that golden-run's manual shows, taken from the manual itself.
. "$ROOT/tests/support/suite.sh"

# Leaves us in source/, beside the CMakeLists.txt.
write_project() {
    mkdir source
    cd source
    printf 'cmake_minimum_required(VERSION 3.16)\nproject(example NONE)\n' >CMakeLists.txt
    sed -n '/^```cmake$/,/^```$/p' "$ROOT/tools/golden-run/CI.md" | grep -v '^```' >>CMakeLists.txt
}

each_row_is_a_test_and_the_guards_hold() {
    write_project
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

a_name_stays_whole_and_a_skip_is_a_skip() {
    write_project
    jobs_of 7 "'semi;colon' true" "'range[0' true" "'a]b' true" "'\${x}' true" "'q\"' true" \
        'OFF false' 'absent true @needs=no-such-program'
    exits 0 env PATH="$BIN:$PATH" cmake -S . -B ../build
    exits 8 ctest --test-dir ../build
    for name in 'semi;colon' 'range\[0' 'a]b' '\$\{x}' 'q"'; do
        matches out "golden/$name \.* +Passed"
    done
    matches out 'golden/absent .*Skipped'
    has out '1 tests failed out of 7'
}

run each_row_is_a_test_and_the_guards_hold
run a_name_stays_whole_and_a_skip_is_a_skip
finish
