# golden-run: the ways in which a row does not run or does not fail, and how each is counted.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update

# `sh flaky.sh N OUT` draws SPOT on its first N runs, and GREY from then on.
flaky_renderer() {
    echo 'echo >>runs; n=$(grep -c "" runs); echo "try $n"
if [ $n -le $1 ]; then cp "$SPOT" "$2"; else cp "$GREY" "$2"; fi' >flaky.sh
}

one_of_each() {
    flaky_renderer
    for name in fine known lucky; do cp "$GREY" $name.png; done
    scripts 5 "fine 'cp \$GREY \$0'" "known 'cp \$SPOT \$0' @xfail='bug 7'" \
        "lucky 'sh flaky.sh 1 \$0' @retries=1" '@kind functional' \
        'absent true @needs=no-such-program' "declines 'echo no GPU; exit 77' @may-skip"
}

a_need_is_a_file_or_a_program_and_its_lack_a_skip() {
    mkdir bin
    touch rom
    printf '#!/bin/sh\n' >bin/own
    chmod +x bin/own
    jobs_of 4 "a 'touch a' @needs='sh rom'" "b 'touch b' @needs='sh roms/48k'" \
        "c 'touch c' @needs=own" "d @command=own @needs=own @env=PATH=bin"
    exits 0 "$RUN"
    has out 'SKIP  b: needs roms/48k, which is missing'
    has out 'SKIP  c: needs own'
    has out 'PASS  d'
    ends_with '2 passed, 0 failed, 2 skipped'
    exists a
    absent b
    exits 77 "$RUN" b c --format json
    has out '"selected": 2, "pass": false}'
}

exit_77_skips_only_a_row_that_may_skip() {
    jobs_of 2 "a 'echo first; echo no GPU; exit 77' @may-skip" "b 'exit 77'"
    exits 1 "$RUN"
    has out 'SKIP  a: no GPU'
    has out 'FAIL  b: exited with status 77'
}

no_skips_makes_each_skip_a_failure_that_xfail_does_not_excuse() {
    jobs_of 2 "a 'exit 77' @may-skip @xfail=broken" 'b true @needs=no-such-program'
    exits 77 "$RUN"
    exits 1 "$RUN" --no-skips --format json
    equal "$(grep -c '"status": "unwanted-skip"' "$OUT")" 2
    exits 1 "$RUN" --no-skips --failed
    ends_with '0 passed, 2 failed'
}

every_format_counts_skips_expected_failures_and_flaky_rows() {
    one_of_each
    totals='1 passed, 0 failed, 2 skipped, 1 expected to fail, 1 flaky'
    for format in text compact markdown tap json; do
        rm -f runs
        exits 0 "$RUN" --format $format --junit junit.xml --events events
        for word in absent declines known lucky 'no GPU' 'bug 7'; do has out "$word"; done
        [ $format = json ] || has out "$totals"
        cp "$OUT" $format
    done
    for file in json events; do
        has $file '"skipped": 2, "expected_failures": 1, "flaky": 1, "unfinished": 0, "passed": 1, "failed": 0'
    done
    equal "$(grep -c row-end events)" 5
    has tap 'not ok 2 - known # TODO bug 7'
    has tap 'ok 5 - declines # SKIP no GPU'
    has junit.xml 'tests="5" failures="0" errors="0" skipped="3"'
    has junit.xml '<flakyFailure type="flaky"'
    has junit.xml '<property name="expected_failures" value="1"/>'
    exits 2 "$RUN" --failed
    has err 'finds no failure'
}

a_pass_that_was_expected_to_fail_fails() {
    cp "$GREY" a.png
    scripts 2 '@xfail bug 7' "a 'cp \$GREY \$0'" 'b true @kind=functional'
    exits 1 "$RUN" --format json
    equal "$(grep -c '"status": "unexpected-pass", "pass": false' "$OUT")" 2
    exits 1 "$RUN" --failed
    has out 'remove its @xfail'
    lacks out 'to accept'
}

an_expected_failure_is_accepted_only_by_its_name() {
    one_of_each
    exits 0 "$RUN"
    exits 0 "$UPDATE" --all
    "$UPDATE" --from golden-out --all >/dev/null 2>&1 || :
    same known.png "$GREY"
    same lucky.png "$GREY"
    exits 0 "$UPDATE" known
    same known.png "$SPOT"
}

a_flaky_row_keeps_its_evidence_until_it_passes_at_once() {
    flaky_renderer
    cp "$GREY" a.png
    scripts 1 "a 'sh flaky.sh 2 \$0' @retries=3"
    exits 0 "$RUN"
    has out 'FLAKY  a: passed on try 3'
    same golden-out/a.actual.png "$SPOT"
    has golden-out/a.log 'try 2'
    exits 0 "$RUN"
    ends_with '1 passed, 0 failed'
    absent golden-out/a.log
}

retries_run_out_and_a_skip_mends_no_failure() {
    jobs_of 2 '@retries 2' "a 'echo >>runs; false'" \
        "b 'test -e once && exit 77; touch once; false' @may-skip"
    exits 1 "$RUN"
    equal "$(grep -c '' runs)" 3
    ends_with '0 passed, 2 failed'
}

an_update_takes_no_flaky_frame_and_leaves_a_skipped_row_alone() {
    flaky_renderer
    cp "$GREY" a.png
    cp "$GREY" b.png
    scripts 2 "a 'sh flaky.sh 2 \$0' @retries=2" "b 'cp \$SPOT \$0; exit 77' @may-skip"
    exits 0 "$UPDATE" --all
    has out '0 updated, 1 unchanged, 0 refused, 1 skipped'
    same a.png "$GREY"
    same b.png "$GREY"
}

failed_selects_what_failed_last_time() {
    jobs_of 3 "a 'echo a >>ran'" "b 'echo b >>ran; test -e mended'" "c 'echo c >>ran'"
    exits 1 "$RUN"
    rm ran
    touch mended
    exits 0 "$RUN" --failed
    equal "$(cat ran)" b
    exits 2 "$RUN" --failed
}

fail_fast_ends_the_running_rows_and_starts_no_other() {
    jobs_of 3 "slow 'echo \$\$ >pid; touch up; exec sleep 600'" "bad 'sh \$AWAIT up; false'" \
        "later 'touch ran' @serial"
    exits 1 "$RUN" --fail-fast -j 2 --timings /dev/null
    ends_with '0 passed, 1 failed, 2 unfinished'
    absent ran
    all_dead pid
    exits 1 "$RUN" --fail-fast -j 2 --format tap
    matches out '^Bail out! --fail-fast'
    no_temporaries
}

off_and_none_both_end_a_key() {
    for word in off none; do
        jobs_of 2 '@xfail bug' @may-skip '@retries 1' "a 'exit 1'" "@xfail $word" \
            "@may-skip $word" "@retries $word" "b 'echo >>runs; exit 77'"
        exits 1 "$RUN"
        ends_with '0 passed, 1 failed, 1 expected to fail'
    done
    equal "$(grep -c '' runs)" 2
    jobs_of 1 '@xfail bug' 'a false @xfail=no'
    exits 1 "$RUN"
    jobs_of 1 '@setup true' 'a true @needs={shared}/file'
    exits 2 "$RUN"
    has err 'golden.conf:5: @needs'
}

run a_need_is_a_file_or_a_program_and_its_lack_a_skip
run exit_77_skips_only_a_row_that_may_skip
run no_skips_makes_each_skip_a_failure_that_xfail_does_not_excuse
run every_format_counts_skips_expected_failures_and_flaky_rows
run a_pass_that_was_expected_to_fail_fails
run an_expected_failure_is_accepted_only_by_its_name
run a_flaky_row_keeps_its_evidence_until_it_passes_at_once
run retries_run_out_and_a_skip_mends_no_failure
run an_update_takes_no_flaky_frame_and_leaves_a_skipped_row_alone
run failed_selects_what_failed_last_time
run fail_fast_ends_the_running_rows_and_starts_no_other
run off_and_none_both_end_a_key
finish
