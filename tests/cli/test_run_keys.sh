# golden-run and golden-update: stdout, formats, relations, @verify, fixtures, variants and
# several manifests.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update

themes() {
    cp "$GREY" light.png
    cp "$1" dark.png
    scripts 2 "dark 'cp $1 \$0' @differs-from=light" "light 'echo >>runs; $2' @may-skip"
}

stdout_is_the_output_and_stderr_the_log() {
    cp "$GREY" a.png
    scripts 2 @stdout "a 'echo chatter >&2; cat \$GREY'" "b 'echo chatter >&2'"
    exits 1 "$RUN"
    has out 'PASS  a'
    has out 'b: exited 0, but wrote nothing to stdout'
    equal "$(cat golden-out/b.log)" chatter
}

a_ppm_frame_gets_a_png_golden() {
    scripts 1 '@format ppm' "a 'case \$0 in *.ppm) echo P3 2 1 255 1 2 3 4 5 6 >\$0; esac'"
    exits 0 "$UPDATE" --all
    equal "$(head -c 4 a.png | tail -c 3)" PNG
    exits 0 "$RUN"
    scripts 1 "a 'echo P3 2 1 255 1 2 3 4 5 6' @stdout"
    exits 1 "$RUN"
    has out 'says so with @format'
}

a_relation_is_held_against_the_other_rows_frame() {
    themes "$SPOT" 'cp $GREY $0'
    exits 0 "$RUN" -j 1
    equal "$(grep -c '' runs)" 1
    themes "$FAINT" 'cp $GREY $0'
    exits 1 "$RUN"
    has out 'FAIL  dark: @differs-from light does not hold'
    lacks out 'to accept'
    rm dark.png
    exits 1 "$UPDATE" --all
    absent dark.png
    scripts 2 '@kind bytes' "a 'printf ab >\$0'" "b 'printf ax >\$0' @same-as=a"
    rm light.png
    exits 1 "$UPDATE" --all
    exists a.hex
    absent b.hex
}

the_other_row_runs_unreported_when_it_is_not_selected() {
    themes "$GREY" 'cp $GREY $0'
    for choice in dark '--shard 1/2'; do
        exits 1 "$RUN" $choice
        ends_with '0 passed, 1 failed'
    done
}

a_relation_that_cannot_be_checked_is_no_pass() {
    themes "$SPOT" false
    exits 1 "$RUN" dark
    has out 'cannot be checked'
    themes "$SPOT" 'exit 77'
    exits 77 "$RUN"
    cp "$GREY" dark.png
    exits 1 "$RUN"
    ends_with '0 passed, 1 failed, 1 skipped'
}

the_other_row_gets_its_retries_when_it_is_not_selected() {
    cp "$GREY" a.png
    scripts 2 "a 'cp \$GREY \$0' @same-as=b" "b 'test -e once && cp \$GREY \$0; touch once' @retries=1"
    exits 0 "$RUN" a
    ends_with '1 passed, 0 failed'
}

fail_fast_takes_no_relation_for_settled_before_it_is() {
    for name in a c; do cp "$GREY" $name.png; done
    set -- "b 'test -e mended' @kind=functional" "c 'cp \$GREY \$0'"
    scripts 3 "a 'cp \$GREY \$0' @differs-from=c" "$@"
    exits 1 "$RUN"
    exits 1 "$RUN" --failed --fail-fast -j 1
    touch mended
    exits 1 "$RUN" --failed
    has out 'FAIL  a: @differs-from'
    scripts 3 "a 'cp \$GREY \$0' @differs-from=c @xfail=alike" "$@"
    exits 0 "$RUN" --fail-fast -j 1
    ends_with '2 passed, 0 failed, 1 expected to fail'
    scripts 3 "a 'cp \$GREY \$0' @same-as=c" "$@"
    exits 0 "$RUN" a
    absent golden-out/a.record
}

verify_must_hold_in_a_run_and_in_an_update() {
    scripts 2 '@kind bytes' '@verify grep -q GLX {out}' "a 'echo GLX \$\$ >\$0' @golden=none" \
        "b 'echo RANDR >\$0'"
    exits 1 "$RUN" --format json
    has out '"name": "a", "status": "passed"'
    has out '"name": "b", "status": "verify-failed"'
    exits 1 "$UPDATE" --all
    absent b.hex
    scripts 1 "a 'cp \$GREY \$0' @golden=none @verify=false"
    exits 1 "$RUN"
    same golden-out/a.actual.png "$GREY"
}

ABC=ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad

a_fixture_is_derived_when_missing_or_drifted_and_must_then_match() {
    printf abc >source
    suite 1 '@kind functional' "@fixture cache/disk $ABC" \
        "@derive sh -c 'echo >>runs; cp source \$0' {fixture}" "a @command='cmp source {fixture}'"
    exits 0 "$RUN"
    exits 0 "$RUN"
    equal "$(grep -c '' runs)" 1
    echo drift >cache/disk
    exits 0 "$RUN"
    rm cache/disk
    echo other >source
    exits 2 "$RUN"
    has err 'after @derive'
    no_temporaries
}

a_folder_fixture_is_copied_and_its_master_never_written() {
    mkdir -p home/sub
    printf abc >home/sub/file
    write="@command sh -c 'test \$(cat \$0/sub/file) = abc && echo x >\$0/sub/file' {fixture}"
    suite 2 '@kind functional' "@fixture home $ABC" "$write" @private a b
    exits 2 "$RUN"
    hash=$(sed -n 's/.*SHA-256 is \([0-9a-f]*\).*/\1/p' "$ERR")
    suite 2 '@kind functional' "@fixture home $hash" "$write" @private a b
    exits 0 "$RUN"
    is_empty err
    suite 1 '@kind functional' "@fixture home $hash" "$write" a
    exits 0 "$RUN"
    has err "wrote to the run's copy of home"
    equal "$(cat home/sub/file)" abc
    no_temporaries
}

a_variant_is_used_and_rows_see_its_name() {
    cp "$GREY" a.png
    scripts 1 "a 'test \$GOLDEN_VARIANT = mac && cp \$SPOT \$0'"
    exits 1 "$RUN" --variant mac
    exits 0 "$UPDATE" --variant mac --all
    exists a.variant-mac.png
    exits 0 "$RUN" --variant mac
    exits 0 env GOLDEN_VARIANT=mac "$RUN"
    exits 2 "$RUN" --variant 'm c'
}

a_variable_that_is_for_checks_alone_gets_a_warning() {
    cp "$GREY" a.png
    scripts 1 "a 'cp \$GREY \$0'"
    for setting in GOLDEN_DIR=elsewhere GOLDEN_UPDATE=1; do
        exits 0 env $setting "$RUN"
        has err "${setting%=*} does nothing to a row's golden"
    done
}

several_manifests_give_one_report_and_keep_their_own_results() {
    for name in one two; do
        mkdir $name
        cp "$SPOT" $name/frame
        cp "$GREY" $name/$name.png
        (cd $name && scripts 1 "$name 'cp frame \$0'")
    done
    exits 1 "$RUN" --manifest one/golden.conf --manifest two/golden.conf
    ends_with '0 passed, 2 failed'
    accept=$(sed -n 's/^ *to accept *//p' "$OUT" | tail -n 1)
    exits 1 "$RUN" --manifest one/golden.conf
    exits 0 env PATH="$BIN:$PATH" sh -c "$accept"
    same two/two.png "$SPOT"
    same one/one.png "$GREY"
}

verify_may_not_change_what_is_judged() {
    cp "$GREY" a.png
    scripts 1 "a 'cp \$SPOT \$0' @verify='cp $GREY {out}'"
    exits 1 "$RUN"
    has out 'it changed {out}'
}

an_unselected_row_is_retried_before_another_is_held_against_it() {
    cp "$GREY" a.png
    cp "$GREY" b.png
    scripts 2 "a 'if rm glitch; then cp \$SPOT \$0; else cp \$GREY \$0; fi' @retries=1" \
        "b 'cp \$GREY \$0' @differs-from=a"
    for rows in '' b; do
        touch glitch
        exits 1 "$RUN" $rows
        has out 'b: @differs-from a does not hold'
    done
    rm a.png
    cp "$SPOT" b.png
    sed '/^b/s/GREY/SPOT/' golden.conf >changed.conf
    touch glitch
    exits 1 "$RUN" --manifest changed.conf b
    has out 'b: @differs-from a does not hold'
}

a_relation_hides_neither_a_failed_setup_nor_a_change() {
    cp "$GREY" b.png
    scripts 2 "a 'cp \$GREY \$0' @setup=false" "b 'cp \$GREY \$0' @differs-from=a @xfail=bug"
    exits 1 "$RUN" b --format json
    has out '"status": "setup-failed"'
    scripts 2 "a true @needs=no-such-program" "b 'cp \$GREY \$0' @differs-from=a"
    exits 0 "$UPDATE" --all
    scripts 2 "a true @needs=no-such-program" "b 'cp \$SPOT \$0' @differs-from=a"
    exits 1 "$UPDATE" --all
    exits 1 "$RUN"
    has out 'b: different'
    has out '@differs-from a cannot be checked'
    lacks out 'to accept'
    exits 1 "$UPDATE" --from golden-out b
    has err '@differs-from a cannot be checked'
    same b.png "$GREY"
}

an_expected_failure_is_taken_from_a_plain_folder_only_by_its_name() {
    mkdir shots g
    cp "$SPOT" shots/a.png
    cp "$GREY" g/a.png
    scripts 1 '@golden g/{name}.png' 'a true @xfail=bug'
    exits 0 "$UPDATE" --from shots --all
    same g/a.png "$GREY"
    exits 0 "$UPDATE" --from shots a
    same g/a.png "$SPOT"
}

run stdout_is_the_output_and_stderr_the_log
run a_ppm_frame_gets_a_png_golden
run a_relation_is_held_against_the_other_rows_frame
run the_other_row_runs_unreported_when_it_is_not_selected
run a_relation_that_cannot_be_checked_is_no_pass
run the_other_row_gets_its_retries_when_it_is_not_selected
run fail_fast_takes_no_relation_for_settled_before_it_is
run verify_must_hold_in_a_run_and_in_an_update
run a_fixture_is_derived_when_missing_or_drifted_and_must_then_match
run a_folder_fixture_is_copied_and_its_master_never_written
run a_variant_is_used_and_rows_see_its_name
run a_variable_that_is_for_checks_alone_gets_a_warning
run several_manifests_give_one_report_and_keep_their_own_results
run verify_may_not_change_what_is_judged
run an_unselected_row_is_retried_before_another_is_held_against_it
run a_relation_hides_neither_a_failed_setup_nor_a_change
run an_expected_failure_is_taken_from_a_plain_folder_only_by_its_name
finish
