# golden-run and golden-update: rows of `@kind checks`.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update

status_of() { sed -n "s|^{\"name\": \"$1\", \"status\": \"\\([a-z-]*\\)\".*|\\1|p" "$OUT"; }

# checks STEP...: one row that runs tests/aids/careless.
checks() {
    mkdir -p goldens
    suite 1 '@kind checks' "@command $AIDS/careless {args}" "unit $*"
}

a_dropped_check_fails_the_run_whatever_asks_for_an_update() {
    checks force "a=$GREY" "b=$SPOT" wire:ax
    cp "$GREY" goldens/a.png
    cp "$GREY" goldens/b.png
    echo '61 62' >goldens/wire.hex
    exits 1 env GOLDEN_UPDATE=1 "$RUN" --format json
    equal "$(status_of unit/a) $(status_of unit/b) $(status_of unit/wire)" \
        'identical different different'
    same goldens/b.png "$GREY"
    exits 0 "$UPDATE" --from golden-out unit/b
    exits 0 "$UPDATE" --all
    exits 0 "$RUN"
    no_temporaries
}

a_check_keeps_its_own_options() {
    "$AIDS/picture" hole.png 10x10 rgb 000000ff 2,3,2,2=ffffffff
    for name in a b c; do mkdir -p goldens && cp "$GREY" goldens/$name.png; done
    checks "a=$FAINT" mask "b=$SPOT" exact "c=$FAINT"
    exits 1 "$RUN" --format json
    equal "$(status_of unit/a) $(status_of unit/b) $(status_of unit/c)" \
        'within-tolerance identical different'
    checks mask=hole.png "a=$SPOT" "b=$SPOT" "c=$SPOT"
    exits 0 "$RUN"
    exits 0 "$UPDATE" --all
    same goldens/a.png "$GREY"
}

a_float_that_is_clamped_gets_its_warning_from_the_suite() {
    checks float=1
    exits 0 "$UPDATE" --all
    exits 0 "$RUN"
    is_empty err
    checks float=900
    exits 0 "$RUN"
    matches err 'unit: float: .*floats outside 0 to 1 are clamped'
}

one_name_may_be_checked_twice_only_with_one_frame() {
    checks "a=$FAINT" "a=$FAINT"
    cp "$GREY" goldens/a.png
    exits 0 "$RUN"
    ends_with '1 passed, 0 failed'
    checks "a=$FAINT" exact "a=$FAINT"
    exits 1 "$RUN"
    ends_with '0 passed, 1 failed'
    checks "a=$GREY" "a=$FAINT"
    exits 1 "$RUN" --format json
    equal "$(status_of unit/a)" duplicate-name
    exits 1 "$UPDATE" --all
    same goldens/a.png "$GREY"
}

no_check_a_bad_name_and_another_folder_are_failures() {
    checks
    exits 1 "$RUN"
    has out 'made no check'
    checks "../a=$GREY"
    exits 1 "$RUN"
    checks in=elsewhere "a=$GREY"
    cp "$GREY" goldens/a.png
    exits 1 "$RUN"
    has out '@goldens'
}

a_crash_fails_the_row_and_leads_to_no_pruning() {
    checks "a=$GREY" abort "b=$GREY"
    cp "$GREY" goldens/a.png
    cp "$GREY" goldens/b.png
    exits 1 "$RUN" --format json
    equal "$(status_of unit) $(status_of unit/a) $(status_of unit/b)" 'signalled identical '
    exits 1 "$UPDATE" --prune
    exists goldens/b.png
    checks "a=$GREY"
    exits 1 "$RUN"
    has out 'no check named the golden goldens/b.png'
    exits 0 "$UPDATE" --prune
    absent goldens/b.png
    exits 0 "$RUN"
    absent golden-out/unit.record
}

many_processes_may_check_at_once_from_any_folder() {
    echo 'for i in $(awk "BEGIN { while (i++ < 24) print i }"); do
(cd / && "$1" "n$i=$GREY" "same=$GREY") & done; wait' >all.sh
    suite 1 '@kind checks' "unit @command='sh all.sh $AIDS/careless'"
    exits 0 "$UPDATE" --all
    exits 0 "$RUN"
    ends_with '25 passed, 0 failed'
}

rows_that_share_a_folder_answer_for_it_together() {
    suite 2 '@kind checks' "@command $AIDS/careless {args}" "one a=$GREY" "two b=$GREY"
    exits 0 "$UPDATE" --all
    exits 0 "$RUN"
    cp "$GREY" goldens/lost.png
    exits 0 "$RUN" one
    exits 1 "$RUN"
    has out 'FAIL  two/lost: no check named'
    ends_with '2 passed, 1 failed'
}

a_check_is_judged_and_accepted_under_its_own_variant() {
    checks "a=$SPOT" @env=GOLDEN_VARIANT=gl
    cp "$GREY" goldens/a.png
    exits 0 "$UPDATE" --all
    same goldens/a.png "$GREY"
    exists goldens/a.variant-gl.png
    exits 0 "$RUN" --variant mac
    checks "a=$SPOT"
    exits 0 env GOLDEN_VARIANT=gl "$RUN"
    exits 1 env GOLDEN_VARIANT=gl "$RUN" --variant none
    checks "a=$SPOT" @env=GOLDEN_VARIANT=none
    exits 1 "$RUN" --variant gl
}

a_stray_variable_turns_no_check_green() {
    mkdir goldens stray
    cp "$GREY" goldens/a.png
    exits 0 env GOLDEN_DEPOSIT="$PWD/stray" "$AIDS/careless" "a=$SPOT"
    has err FAILED
}

a_lost_golden_of_a_shared_folder_is_neither_forgotten_nor_expected() {
    suite 2 '@kind checks' "@command $AIDS/careless {args}" "one a=$GREY" "two b=$SPOT @xfail=bug"
    mkdir goldens
    for name in a b lost; do cp "$GREY" goldens/$name.png; done
    exits 1 "$RUN"
    has out 'FAIL  two/lost'
    exits 0 "$RUN" two
    has err 'goldens that no check names were not sought'
    exits 1 "$RUN" --failed
    ends_with '1 passed, 1 failed, 1 expected to fail'
    is_empty err
}

no_check_and_a_name_used_twice_are_never_expected_or_flaky() {
    checks @xfail=bug
    exits 1 "$RUN"
    cp "$GREY" goldens/a.png
    checks "a=$GREY" "a=$SPOT" @xfail=bug
    exits 1 "$RUN"
    echo '"$1" "a=$GREY"; test -e once || "$1" "a=$SPOT"; touch once' >twice.sh
    suite 1 '@kind checks' "unit @command='sh twice.sh $AIDS/careless' @retries=1"
    exits 1 "$RUN" --format json
    equal "$(status_of unit/a)" duplicate-name
}

a_check_that_fails_without_handing_over_its_frame_fails_the_row() {
    echo '"$1" "a=$GREY"; GOLDEN_DEPOSIT= "$1" "a=$2"' >both.sh
    mkdir goldens
    cp "$GREY" goldens/a.png
    suite 1 '@kind checks' "unit @command='sh both.sh $AIDS/careless $GREY'"
    exits 0 "$RUN"
    suite 1 '@kind checks' "unit @command='sh both.sh $AIDS/careless $SPOT'"
    exits 1 "$RUN"
    has out "FAIL  unit: the check 'a' failed"
    no_temporaries
}

the_golden_of_a_test_that_skips_may_be_spare() {
    checks "a=$GREY"
    for name in a gpu; do cp "$GREY" goldens/$name.png; done
    echo '@spare goldens/gpu.png' >>golden.conf
    exits 0 "$RUN"
    exits 0 "$UPDATE" --prune
    exists goldens/gpu.png
}

a_skipped_row_of_a_shared_folder_is_warned_of() {
    suite 2 '@kind checks' "@command $AIDS/careless {args}" "one a=$GREY" "two b=$GREY @needs=./absent"
    mkdir goldens
    for name in a b lost; do cp "$GREY" goldens/$name.png; done
    exits 0 "$RUN"
    has err 'goldens that no check names were not sought'
}

pruning_an_included_manifest_takes_its_own_goldens_and_not_its_sibling_s() {
    mkdir one two goldens
    for part in one two; do
        printf '# expect: 1\n@golden ../goldens/{name}.png\n@command cp %s {out}\n%s\n' \
            "$GREY" $part >$part/golden.conf
        cp "$GREY" goldens/$part.png
    done
    checks "a=$GREY" @goldens=own
    mv golden.conf unit.conf
    printf '@include %s\n' one/golden.conf two/golden.conf unit.conf >golden.conf
    exits 0 "$UPDATE" --all
    cp "$GREY" own/lost.png
    exits 0 "$UPDATE" --prune --manifest one/golden.conf
    has err 'goldens/two.png: not pruned'
    exits 0 "$UPDATE" --prune --manifest unit.conf
    exits 0 "$RUN"
}

a_row_of_a_shared_folder_that_ends_on_a_later_try_is_not_warned_of() {
    echo 'test -e once || { touch once; exit 1; }; "$1" "a=$GREY"' >late.sh
    suite 2 '@kind checks' "one @command='sh late.sh $AIDS/careless' @retries=1" \
        "two @command='$AIDS/careless b=$GREY'"
    mkdir goldens
    for name in a b; do cp "$GREY" goldens/$name.png; done
    exits 0 "$RUN"
    lacks err 'were not sought'
}

run a_dropped_check_fails_the_run_whatever_asks_for_an_update
run a_check_keeps_its_own_options
run a_float_that_is_clamped_gets_its_warning_from_the_suite
run one_name_may_be_checked_twice_only_with_one_frame
run no_check_a_bad_name_and_another_folder_are_failures
run a_crash_fails_the_row_and_leads_to_no_pruning
run many_processes_may_check_at_once_from_any_folder
run rows_that_share_a_folder_answer_for_it_together
run a_check_is_judged_and_accepted_under_its_own_variant
run a_stray_variable_turns_no_check_green
run a_lost_golden_of_a_shared_folder_is_neither_forgotten_nor_expected
run no_check_and_a_name_used_twice_are_never_expected_or_flaky
run a_check_that_fails_without_handing_over_its_frame_fails_the_row
run the_golden_of_a_test_that_skips_may_be_spare
run a_skipped_row_of_a_shared_folder_is_warned_of
run pruning_an_included_manifest_takes_its_own_goldens_and_not_its_sibling_s
run a_row_of_a_shared_folder_that_ends_on_a_later_try_is_not_warned_of
finish
