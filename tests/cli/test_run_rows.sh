# golden-run: what makes a row of each kind pass or fail, and what it leaves to review.
. "$ROOT/tests/support/suite.sh"

# fails STATUS TEXT: the suite's one row fails in that way.
fails() {
    exits 1 "$RUN" --format json
    has out "\"status\": \"$1\", \"pass\": false"
    exits 1 "$RUN"
    has out "$2"
    ends_with '0 passed, 1 failed'
    no_temporaries
}

# picture_row LINE: one image row, whose golden is grey.
picture_row() {
    cp "$GREY" a.png
    scripts 1 "a $1"
}

a_passing_suite_writes_nothing() {
    picture_row "'cp \$GREY \$0'"
    exits 0 "$RUN"
    has out 'PASS  a: identical'
    ends_with '1 passed, 0 failed'
    is_empty err
    equal "$(ls -A | tr '\n' ' ')" 'a.png golden.conf '
    no_temporaries
}

a_difference_is_explained_and_left_for_review() {
    picture_row "'echo drew it; cp \$SPOT \$0'"
    fails different '4 of 100 pixels differ'
    has out 'a 2x2 shape at 2,3 was added'
    has out '| drew it'
    has out 'review: golden-out/index.html'
    same golden-out/a.actual.png "$SPOT"
    same golden-out/a.expected.png "$GREY"
    same a.png "$GREY"
    exists golden-out/a.diff.png
    exists golden-out/index.html
    equal "$(cat golden-out/.gitignore)" '*'
}

a_pass_clears_its_own_results_and_no_others() {
    cp "$GREY" a.png
    cp "$GREY" b.png
    suite 2 '@command cp frame.bin {out}' a b
    cp "$SPOT" frame.bin
    exits 1 "$RUN" --out results
    echo mine >results/notes.txt
    cp "$GREY" frame.bin
    exits 0 env GOLDEN_OUT=results "$RUN" a
    absent results/a.actual.png
    exists results/b.actual.png
    exists results/index.html
    exits 0 "$RUN" --out results
    equal "$(ls results)" notes.txt
}

the_results_hold_no_absolute_path() {
    cp "$GREY" a.png
    scripts 3 "a 'echo \$0 \$PWD/x; cp \$SPOT \$0'" "b 'cp \$SPOT \$0'" "c 'echo \$1; exit 1'"
    exits 1 "$RUN" --manifest "$PWD/golden.conf" --out "$PWD/results"
    # A log is the command's own words.
    for file in $(find results -type f ! -name '*.log'); do lacks "$file" "$SCRATCH"; done
}

a_missing_golden_fails_every_time_and_is_never_made() {
    scripts 1 "a 'cp \$GREY \$0'"
    exits 1 env GOLDEN_UPDATE=1 CI=1 "$RUN"
    fails missing-golden 'there is no a.png yet'
    has out 'golden-update --from golden-out a'
    absent a.png
    same golden-out/a.actual.png "$GREY"
}

yesterdays_file_is_never_compared() {
    picture_row "'echo \$0 >>paths; [ -e lazy ] || cp \$GREY \$0'"
    exits 0 "$RUN"
    touch lazy
    fails missing-actual 'exited 0, but wrote nothing to {out}'
    equal "$(sort -u paths | grep -c .)" 3
}

one_rows_frame_is_never_anothers() {
    cp "$GREY" a.png
    cp "$GREY" b.png
    scripts 2 "a 'cp \$GREY \$0'" 'b true'
    exits 1 "$RUN" -j 1
    has out 'FAIL  b: exited 0, but wrote nothing'
}

an_output_that_is_no_picture_fails() {
    picture_row "': >\$0'"
    fails missing-actual 'wrote nothing'
    picture_row "'mkfifo \$0'"
    fails missing-actual 'not a regular file'
    picture_row "'dd if=\$GREY of=\$0 bs=50 count=1'"
    fails error '{out}: '
    lacks out 'to accept'
    rm a.png
    fails error '{out}: '
}

a_broken_golden_fails_even_against_the_same_bytes() {
    scripts 1 "a 'cp a.png \$0'"
    echo junk >a.png
    fails error 'FAIL  a'
    scripts 1 "a 'cp \$GREY \$0'"
    fails error 'a.png: '
    rm a.png
    mkfifo a.png
    fails error 'a.png: is not a regular file'
}

the_right_picture_does_not_excuse_a_bad_ending() {
    picture_row "'cp \$GREY \$0; echo oops >&2; exit 3'"
    fails exited 'exited with status 3'
    has out '| oops'
    lacks out 'to accept'
    exits 1 "$BIN/golden-update" --from golden-out --force a
    picture_row "'cp \$GREY \$0; kill -KILL \$\$'"
    fails signalled 'died by signal 9 (SIGKILL)'
    picture_row "'trap \"exit 0\" TERM; cp \$GREY \$0; sleep 600 & wait' @timeout=0.2"
    fails timeout 'timed out after 0.2 s'
}

a_command_that_cannot_start_fails_its_row() {
    suite 1 '@kind functional' '@command ./no-such-renderer' a
    exits 1 "$RUN"
    has out 'no-such-renderer'
}

a_renderer_cannot_pass_by_writing_the_golden() {
    picture_row "'cat \$SPOT >a.png; cp \$SPOT \$0'"
    exits 1 "$RUN"
    has out 'the golden a.png changed during the run'
    rm a.png
    exits 1 "$RUN"
    has out 'the golden a.png changed during the run'
    picture_row "'ln -s \$PWD/a.png \$0'"
    fails touched-golden 'is a link to the golden'
}

# gives STATUS FRAME SETTINGS
gives() {
    suite 1 "@command cp $2 {out}" "a $3"
    exits "$1" "$RUN"
}

each_limit_reaches_the_comparison() {
    cp "$GREY" a.png
    gives 0 "$FAINT" ''
    has out 'room left'
    gives 1 "$FAINT" @exact
    gives 1 "$FAINT" @tolerance=0
    gives 1 "$FAINT" @area=0
    gives 0 "$SPOT" '@strays=4 @area=4%'
    gives 1 "$SPOT" '@strays=3 @area=4%'
    gives 1 "$SPOT" '@strays=4 @area=3'
    gives 0 "$SPOT" '@mask=2,3,1,2 @mask=3,3,1,2'
    gives 1 "$SPOT" '@mask=2,3,1,2'
    gives 1 "$GREY" '@mask=0,0,10,10'
    "$AIDS/picture" mask.bin 10x10 rgb 000000ff 2,3,2,2=ffffffff
    gives 0 "$SPOT" @mask-image=mask.bin
    "$AIDS/picture" wide.bin 11x10 rgb 808080ff
    gives 1 wide.bin '@tolerance=255 @area=100%'
    has out 'size mismatch'
    "$AIDS/picture" a.png 10x10 rgba 11111100
    "$AIDS/picture" clear.bin 10x10 rgba 99999900
    gives 1 clear.bin ''
    gives 0 clear.bin @ignore-invisible
}

a_functional_row_passes_on_exit_0_alone() {
    jobs_of 3 'a true' "b 'exit 255'" "c 'kill -TERM \$\$'"
    exits 1 "$RUN"
    has out 'PASS  a'
    has out 'FAIL  b: exited with status 255'
    has out 'FAIL  c: died by signal 15'
    ends_with '1 passed, 2 failed'
}

one_failure_anywhere_fails_the_run() {
    for failing in 1 5 9; do
        jobs_of 9 "$(numbered 9 "r%d 'test \$GOLDEN_ROW != r$failing'")"
        exits 1 "$RUN" -j 3
        ends_with '8 passed, 1 failed'
    done
}

a_count_of_256_failures_is_not_exit_0() {
    suite 256 '@kind functional' '@command false' "$(numbered 256 r%d)"
    exits 1 "$RUN" --format markdown
    has out '0 passed, 256 failed'
}

only_the_end_of_a_long_output_is_shown() {
    numbered 3000 'line %d' >text
    jobs_of 1 "a 'cat text; exit 1'"
    fails exited '| line 3000'
    has out '| line 2981'
    lacks out 'line 2980'
}

results_that_cannot_be_saved_are_trouble() {
    picture_row "'cp \$SPOT \$0'"
    mkdir golden-out
    echo mine >golden-out/a.diff.png
    exits 2 "$RUN" --out golden.conf/x
    exists golden-out/a.diff.png
    printf '@spare golden-out\n' >>golden.conf
    exits 2 "$RUN" --out golden-out
    has err 'a: its results were not saved'
    has out 'FAIL  a'
    equal "$(cat golden-out/a.diff.png)" mine
}

# bytes_row OUTPUT ROLES SETTINGS
bytes_row() { scripts 1 '@kind bytes' "a 'printf $1 >\$0; echo $2 >\$2' ${3:-}"; }

bytes_are_compared_exactly_with_a_dump() {
    printf '61 62 # head\n63 64\n' >a.hex
    bytes_row abcd ''
    exits 0 "$RUN"
    bytes_row abxd ''
    fails different 'the first at offset 2 (0x2)'
    has out '00000000 actual    61 62 78 64'
    equal "$(cat golden-out/a.actual.hex)" "$(printf '61 62 # head\n78 64')"
    bytes_row abcde ''
    fails size-mismatch 'expected 4 bytes, got 5'
    bytes_row abxd '' @ignore=2:1
    exits 0 "$RUN"
    bytes_row abxx '' @ignore=2:1
    fails different 'offset 3'
    rm a.hex
    fails missing-golden 'there is no a.hex yet'
    echo '61 6' >a.hex
    fails error 'a.hex:1: '
}

a_field_is_checked_on_both_sides_before_it_is_masked() {
    printf '# field: id=62\n61 62 63\n' >a.hex
    bytes_row axc id=78 @field=id:1:1
    exits 0 "$RUN"
    bytes_row axc id=79 @field=id:1:1
    fails error 'field id at offset 1 holds 78'
    lacks out 'to accept'
    bytes_row abc other=62 @field=id:1:1
    fails error 'field id cannot be checked'
    bytes_row axc id=78 @field=id:1:1
    printf '# field: id=62\n61 00 63\n' >a.hex
    fails error 'the golden recorded id=62'
}

a_hand_golden_is_never_offered_for_an_update() {
    printf '# hand: from the spec\n61\n' >a.hex
    bytes_row b ''
    fails different 'never rewritten'
    lacks out 'to accept'
}

too_many_bytes_fail_their_row_in_little_memory() {
    needs_limit
    echo 00 >a.hex
    scripts 1 '@kind bytes' "a 'dd if=/dev/zero of=\$0 bs=1 count=1 seek=1000000000'"
    exits 1 limited "$RUN"
    has out '{out}: larger than the limit of 16777216 bytes'
    no_temporaries
}

# tests/frozen/suite-1 is a suite as its first release wrote and read it. It must never be edited.
a_suite_of_the_first_release_still_passes() {
    cp -R "$ROOT/tests/frozen/suite-1" suite
    exits 0 "$RUN" --manifest suite/golden.conf
    ends_with '12 passed, 0 failed'
    is_empty err
    exits 0 "$BIN/golden-update" --manifest suite/golden.conf --all
    has out '0 updated'
    echo 00 >>suite/wire/plain.hex
    cp "$SPOT" suite/img/exact-ref.png
    exits 1 "$RUN" --manifest suite/golden.conf
    ends_with '10 passed, 2 failed'
}

an_oddity_in_a_file_is_a_warning_with_its_row() {
    picture_row "'cat \$GREY \$PWD/golden.conf >\$0'"
    exits 0 "$RUN"
    has err 'warning: a: {out}: '
}

a_page_that_is_not_ours_stays_and_is_trouble() {
    picture_row "'cp \$SPOT \$0'"
    mkdir golden-out
    echo mine >golden-out/index.html
    exits 1 "$RUN"
    has err 'warning: the review page'
    exits 2 "$RUN" --out golden-out
    lacks out 'review:'
    equal "$(cat golden-out/index.html)" mine
}

shards_fail_apart_and_are_accepted_together() {
    suite 3 "@command cp $SPOT {out}" a b c
    exits 1 "$RUN" --shard 1/2 --out one
    exits 1 "$RUN" --shard 2/2 --out two
    cp -R one one-before
    exits 0 "$BIN/golden-update" --from one --from two --all
    diff -r one one-before || fail 'the update changed a folder that it was only to read'
    exits 0 "$BIN/golden-update" --from one a c
    has out '0 updated, 2 unchanged'
    exits 0 "$RUN"
    ends_with '3 passed, 0 failed'
}

run a_passing_suite_writes_nothing
run a_difference_is_explained_and_left_for_review
run a_pass_clears_its_own_results_and_no_others
run the_results_hold_no_absolute_path
run a_missing_golden_fails_every_time_and_is_never_made
run yesterdays_file_is_never_compared
run one_rows_frame_is_never_anothers
run an_output_that_is_no_picture_fails
run a_broken_golden_fails_even_against_the_same_bytes
run the_right_picture_does_not_excuse_a_bad_ending
run a_command_that_cannot_start_fails_its_row
run a_renderer_cannot_pass_by_writing_the_golden
run each_limit_reaches_the_comparison
run a_functional_row_passes_on_exit_0_alone
run one_failure_anywhere_fails_the_run
run a_count_of_256_failures_is_not_exit_0
run only_the_end_of_a_long_output_is_shown
run results_that_cannot_be_saved_are_trouble
run bytes_are_compared_exactly_with_a_dump
run a_field_is_checked_on_both_sides_before_it_is_masked
run a_hand_golden_is_never_offered_for_an_update
run too_many_bytes_fail_their_row_in_little_memory
run a_suite_of_the_first_release_still_passes
run an_oddity_in_a_file_is_a_warning_with_its_row
run a_page_that_is_not_ours_stays_and_is_trouble
run shards_fail_apart_and_are_accepted_together
finish
