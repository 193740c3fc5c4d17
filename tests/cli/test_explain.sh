# Explanations seen from outside.
. "$ROOT/tests/support/test.sh"

compare() { "$BIN/pngdiff" "$@" "$ROOT/tests/example/expected.png" "$ROOT/tests/example/actual.png"; }

the_example_s_button_is_found_to_have_slipped() {
    exits 1 compare --explain
    has out 'a 122x26 part at 108,108 moved 2 pixels down'
    exits 1 compare --explain --json
    has out '"cause": {"kind": "shift", "dx": 0, "dy": 2, "unexplained": 0'
}

the_printed_limits_pass_when_pasted_and_one_less_of_any_fails() {
    exits 1 compare --explain
    set -- $(sed -n 's/^ *passes with  *//p' "$OUT")
    exits 0 compare "$@"
    exits 1 compare "$1" $(($2 - 1)) "$3" "$4" "$5" "$6"
    exits 1 compare "$1" "$2" "$3" $(($4 - 1)) "$5" "$6"
    exits 1 compare "$1" "$2" "$3" "$4" "$5" $(($6 - 1))
}

a_wrong_digit_does_not_hide_among_sixty_recolourings() {
    mkdir old new
    "$BIN/tests/aids/invoices" old new
    exits 1 "$BIN/pngdiff" --json --explain old new
    equal "$(grep -o '"signature": "[0-9a-f]*"' "$OUT" | sort | uniq -c | awk '{print $1}' | sort -n | xargs)" '1 59'
    exits 1 "$BIN/pngdiff" --explain old new
    matches out '^ +59  invoice-00.png'
    matches out '^ +1  invoice-41.png$'
}

run the_example_s_button_is_found_to_have_slipped
run the_printed_limits_pass_when_pasted_and_one_less_of_any_fails
run a_wrong_digit_does_not_hide_among_sixty_recolourings
finish
