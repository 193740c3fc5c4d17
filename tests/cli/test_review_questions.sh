# The questions of golden-update's review: their count, their screen, and the way back.
. "$ROOT/tests/support/update.sh"

# answering KEYS [ARGUMENT...]
answering() {
    needs_terminal
    printf "$1" >"$SCRATCH/keys"
    shift
    exits 0 odd_stdout keyboard golden-update "$@" <"$SCRATCH/keys"
}

only_the_rows_that_changed_are_counted() {
    changed c e
    for name in a b d; do
        old "goldens/$name.png"
        old "frames/$name.png"
    done
    suite a b c d e
    answering 'n\ny\n'
    has out '(1/2) Accept c?'
    has out '(2/2) Accept e?'
    has out '1 updated, 3 unchanged, 0 refused, 1 skipped'
}

going_back_takes_back_an_answer() {
    failed a b c
    answering 'y\nn\nb\nb\nn\ny\nn\n'
    shows old goldens/a.png
    shows new goldens/b.png
    shows old goldens/c.png
    has out '1 updated, 0 unchanged, 0 refused, 2 skipped'
    exists golden-out/a.record
}

quitting_after_going_back_keeps_only_the_answers_before() {
    failed a b c
    answering 'b\ny\ny\nback\nq\n'
    shows new goldens/a.png
    shows old goldens/b.png
    has out '1 updated, 0 unchanged, 0 refused, 2 skipped'
}

the_end_of_the_input_keeps_a_yes() {
    failed a b
    answering 'y\n\004'
    shows new goldens/a.png
    shows old goldens/b.png
}

a_variant_is_asked_about_beside_the_new_shared_golden() {
    changed a
    exits 1 pngdiff goldens frames --out linux
    other frames/a.png
    exits 1 pngdiff goldens frames --out mac --variant mac
    answering 'y\nb\ny\n' --goldens goldens --from mac --from linux
    lacks out '[b]ack'
    shows new goldens/a.png
    shows other goldens/a.variant-mac.png
    exits 0 pngdiff goldens frames --variant mac
}

a_stale_variant_that_matches_its_frame_is_shown_beside_the_shared_golden() {
    changed a
    exits 0 golden-update --from frames --variant mac --all
    other goldens/a.png
    answering 'n\n' --from frames --variant mac
    has out 'stale variant'
    has out 'expected is   the shared golden'
    has out 'actual  '
}

a_blank_frame_is_warned_of_before_the_question() {
    mkdir frames
    picture frames/a.png 10x10 rgba 000000ff
    answering 'n\n' --from frames
    has out 'warning'
}

# Each dot is a change of its own.
a_question_fits_the_screen_with_its_headline() {
    mkdir goldens frames
    picture goldens/a.png 600x400 rgba ffffffff
    dots=
    for i in 1 2 3 4 5 6 7 8 9 10 11 12 13; do dots="$dots $((40 * i)),$((28 * i)),$i,$i=0000ffff"; done
    picture frames/a.png 600x400 rgba ffffffff $dots
    for LINES in 40 24; do
        COLUMNS=120
        export LINES COLUMNS
        answering 'q\n' --from frames
        nlines=$(sed -n '/ pixels .*differ/,/Accept a/p' "$OUT" | wc -l)
        [ "$nlines" -le "$LINES" ] && [ "$nlines" -gt $((LINES / 2)) ] || fail "$nlines lines of $LINES"
        has out 'change 1 '
    done
    answering '\n\n13\n14\nd\nq\n' --from frames
    has out '2 of 13: '
    has out '13 of 13: '
    has out 'deltas'
    shows_count=$(grep -c ' of 13: ' "$OUT")
    equal "$shows_count" 3
}

run only_the_rows_that_changed_are_counted
run going_back_takes_back_an_answer
run quitting_after_going_back_keeps_only_the_answers_before
run the_end_of_the_input_keeps_a_yes
run a_variant_is_asked_about_beside_the_new_shared_golden
run a_stale_variant_that_matches_its_frame_is_shown_beside_the_shared_golden
run a_blank_frame_is_warned_of_before_the_question
run a_question_fits_the_screen_with_its_headline
finish
