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

# 24 squares of 20x20 are added: enough pixels for two batches.
a_large_change_is_told_alike_on_one_thread_and_on_two() {
    set --
    for x in 0 1 2 3; do
        for y in 0 1 2 3 4 5; do
            set -- "$@" "$((20 + 100 * x)),$((20 + 60 * y)),20,20=${x}0${y}080ff"
        done
    done
    "$BIN/tests/aids/picture" a.png 420x380 rgb ffffffff
    "$BIN/tests/aids/picture" b.png 420x380 rgb ffffffff "$@"
    exits 1 "$BIN/pngdiff" --json --explain --threads 1 a.png b.png
    has out '"pixels_by_kind": {"added": 9600}'
    cp "$OUT" alone
    exits 1 "$BIN/pngdiff" --json --explain a.png b.png
    cmp "$OUT" alone
}

run a_large_change_is_told_alike_on_one_thread_and_on_two
run the_example_s_button_is_found_to_have_slipped
run the_printed_limits_pass_when_pasted_and_one_less_of_any_fails
run a_wrong_digit_does_not_hide_among_sixty_recolourings
finish
