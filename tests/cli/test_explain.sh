# Explanations seen from outside, on the README's pair.
. "$ROOT/tests/support/test.sh"

compare() { "$BIN/pngdiff" "$@" "$ROOT/tests/example/expected.png" "$ROOT/tests/example/actual.png"; }

the_example_s_button_is_found_to_have_slipped() {
    exits 1 compare --explain
    has out 'the changed content moved 2 pixels down'
    exits 1 compare --explain --json
    has out '"cause": {"kind": "shift", "dx": 0, "dy": 2, "unexplained": 0'
}

the_printed_limits_pass_when_pasted_and_one_less_of_any_fails() {
    for label in 'passes with' 'or with'; do
        exits 1 compare --explain
        set -- $(sed -n "s/^ *$label  *//p" "$OUT")
        exits 0 compare "$@"
        exits 1 compare "$1" $(($2 - 1)) "$3" "$4" "$5" "$6"
        exits 1 compare "$1" "$2" "$3" $(($4 - 1)) "$5" "$6"
    done
    exits 1 compare "$1" "$2" "$3" "$4" "$5" $(($6 - 1))
}

run the_example_s_button_is_found_to_have_slipped
run the_printed_limits_pass_when_pasted_and_one_less_of_any_fails
finish
