# golden-update on a terminal, and two updates at once.
. "$ROOT/tests/support/update.sh"

# answering STATUS KEYS [ARGUMENT...]
answering() {
    needs_terminal
    printf "$2" >"$SCRATCH/keys"
    answering_status=$1
    shift 2
    exits "$answering_status" odd_stdout keyboard golden-update "$@" <"$SCRATCH/keys"
}

# Leaves a review, $reviewer, waiting at its first question. Descriptor 3 types at it.
begin_review() {
    needs_terminal
    mkfifo keys
    odd_stdout keyboard golden-update "$@" <keys >screen &
    reviewer=$!
    exec 3>keys
    trap 'printf "\003" >&3' EXIT
    await grep -q 'Accept ' screen
}

end_review() {
    trap - EXIT
    printf "$2" >&3
    ends "$1" "$reviewer"
}

each_change_is_shown_and_only_a_yes_accepts_it() {
    failed a b c
    answering 0 'y\nn\nYes\n'
    has out '16 of 100 pixels'
    has out '(2/3) Accept b?'
    has out '2;255;255;255'
    has out '2 updated, 0 unchanged, 0 refused, 1 skipped'
    shows new goldens/a.png
    shows old goldens/b.png
    shows new goldens/c.png
    exists golden-out/b.record
    absent golden-out/a.record
}

an_empty_or_unknown_answer_is_asked_again() {
    failed a
    answering 0 '\nyellow\nn\n'
    equal "$(tr '?' '\n' <"$OUT" | grep -c 'Accept a')" 3
    shows old goldens/a.png
}

all_accepts_the_rest_and_quit_skips_it() {
    failed a b c d
    answering 0 'y\nq\n'
    has out '1 updated, 0 unchanged, 0 refused, 3 skipped'
    answering 0 'n\na\n'
    shows old goldens/b.png
    shows new goldens/d.png
}

the_end_of_the_input_accepts_nothing() {
    failed a b
    answering 0 '\004'
    has out '0 updated, 0 unchanged, 0 refused, 2 skipped'
}

a_new_golden_is_shown_and_asked_about() {
    new frames/a.png
    answering 0 'y\n' --from frames
    has out 'new golden, 10x10'
    has out '2;255;255;255'
    shows new goldens/a.png
}

names_or_a_dry_run_ask_nothing() {
    failed a
    answering 0 '' --dry-run
    lacks out 'Accept'
    answering 0 '' a
    lacks out 'Accept'
    shows new goldens/a.png
}

a_terminal_without_a_keyboard_is_not_asked() {
    needs_terminal
    failed a
    echo y | exits 2 odd_stdout terminal golden-update
    shows old goldens/a.png
}

ctrl_c_at_a_question_leaves_no_rendered_frame() {
    changed a
    mkdir tmp
    printf '# expect: 1\n@command cp ../frames/{name}.png {out}\na\n' >goldens/golden.conf
    TMPDIR=$PWD/tmp
    export TMPDIR
    begin_review
    end_review 130 '\003'
    equal "$(ls -A tmp)" ''
    shows old goldens/a.png
}

the_frame_that_was_shown_is_the_one_that_is_written() {
    changed a
    begin_review --from frames
    other frames/a.png
    end_review 0 'y\n'
    shows new goldens/a.png
}

a_golden_that_is_edited_during_the_review_is_refused() {
    changed a
    begin_review --from frames
    other goldens/a.png
    end_review 1 'y\n'
    has screen 'has changed during the update'
    shows other goldens/a.png
}

a_second_update_waits_for_the_first() {
    changed a b
    other others/a.png
    other others/b.png
    begin_review --from frames
    golden-update --from others --all >second 2>&1 &
    second=$!
    await grep -q 'waiting for another update' second
    shows old goldens/b.png
    end_review 0 'a\n'
    has screen '2 updated'
    ends 0 "$second"
    shows other goldens/a.png
    shows other goldens/b.png
}

run each_change_is_shown_and_only_a_yes_accepts_it
run an_empty_or_unknown_answer_is_asked_again
run all_accepts_the_rest_and_quit_skips_it
run the_end_of_the_input_accepts_nothing
run a_new_golden_is_shown_and_asked_about
run names_or_a_dry_run_ask_nothing
run a_terminal_without_a_keyboard_is_not_asked
run ctrl_c_at_a_question_leaves_no_rendered_frame
run the_frame_that_was_shown_is_the_one_that_is_written
run a_golden_that_is_edited_during_the_review_is_refused
run a_second_update_waits_for_the_first
finish
