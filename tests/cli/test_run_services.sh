# golden-run and golden-update: setups, teardowns, services, and the folder that they share.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update
SERVER="@service sh -c 'echo \$\$ >>server; sleep 0.1; touch \$0/up; exec sleep 600' {shared}"
READY='@ready test -e {shared}/up'
TEARDOWN="@teardown sh -c 'echo down >>order'"

setup_and_teardown_run_once_round_their_rows() {
    suite 3 '@kind functional' "@setup sh -c 'echo up >>order; echo 7 >\$0/data' {shared}" \
        "$TEARDOWN" '@env WHERE={shared} WHO={name}' \
        "@command sh -c 'cat \$WHERE/data >>order; test \$WHO = \$GOLDEN_ROW'" a b 'c @serial'
    exits 0 "$RUN" -j 3
    equal "$(tr '\n' ' ' <order)" 'up 7 7 7 down '
    no_temporaries
}

nothing_is_started_for_rows_that_do_not_run() {
    jobs_of 2 'a true' '@setup touch started' '@needs no-such-server' '@service no-such-server' \
        '@ready true' 'b true'
    exits 0 "$RUN" a
    exits 0 "$RUN"
    ends_with '1 passed, 0 failed, 1 skipped'
    absent started
}

a_failed_setup_is_no_pass_no_skip_and_no_expected_failure() {
    jobs_of 4 "@setup sh -c 'echo no disk; exit 77'" "$TEARDOWN" "a 'touch ran'" 'b true @may-skip' \
        'c true @needs=no-such-program' 'd false @xfail=known @retries=2'
    exits 1 "$RUN" --format json
    equal "$(grep -c '"status": "setup-failed"' "$OUT")" 4
    has out 'golden.conf:4: @setup failed: exited with status 77'
    has golden-out/d.log 'no disk'
    equal "$(cat order)" down
    absent ran
}

a_failed_teardown_is_trouble() {
    jobs_of 1 "@teardown sh -c 'echo still mounted; false'" 'a true'
    exits 2 "$RUN" --junit junit.xml
    has err 'still mounted'
    has junit.xml 'golden.conf:4: @teardown failed'
}

rows_start_when_the_service_is_ready_and_it_ends_with_them() {
    suite 3 '@kind functional' '@timeout 20' "$SERVER" "$READY" "@command sh -c {1} {shared}" \
        "a 'test -e \$0/up'" "b 'kill -0 \$(cat server); false'" "c 'sleep 600' @timeout=0.1"
    exits 1 "$RUN" -j 3
    ends_with '1 passed, 2 failed'
    equal "$(grep -c . server)" 1
    all_dead server
    no_temporaries
}

two_services_never_run_at_once() {
    echo 'trap "rmdir port; exit" TERM; mkdir port || exit 1; echo $1 >$2/$1; while :; do sleep 1 & wait; done' >serve.sh
    suite 4 '@kind functional' "@setup sh -c 'echo up >>order'" '@matrix depth=16,24' \
        '@service sh serve.sh {depth} {shared}' '@ready test -s {shared}/{depth}' \
        '@command test -d port' 'a-{depth}' 'b-{depth}'
    exits 0 "$RUN" -j 4
    equal "$(cat order)" up
}

a_service_that_never_starts_or_is_never_ready_fails_every_row() {
    for service in false true no-such-server; do
        jobs_of 2 "@service $service" '@ready true' "a 'sleep 600'" "b 'exit 77' @may-skip"
        exits 1 "$RUN" --format json
        equal "$(grep -c '"status": "service-failed"' "$OUT")" 2
    done
    jobs_of 1 '@timeout 4.5' "$SERVER" "@ready sh -c 'echo refused; false'" "a 'touch ran'"
    exits 1 "$RUN"
    has out 'not ready after 4.5 s'
    has out '| refused'
    absent ran
    all_dead server
}

a_service_that_dies_takes_back_the_passes_before_it() {
    cp "$GREY" a.png
    scripts 4 "$SERVER" "$READY" "a 'cp \$SPOT \$0'" '@kind functional' 'b true' \
        "c 'kill -9 \$(tail -n 1 server); sleep 600'" 'd true'
    exits 1 "$RUN" -j 1 --events events
    ends_with '0 passed, 4 failed'
    has out 'died by signal 9'
    equal "$(grep -c row-start events) $(grep -c 'row-end.*service-failed' events)" '4 4'
    "$UPDATE" --from golden-out --all >/dev/null 2>&1 || :
    same a.png "$GREY"
}

an_interrupt_ends_the_service_and_still_tears_down() {
    jobs_of 1 "@teardown sh -c 'sleep 0.2; echo down >>order'" "$SERVER" "$READY" \
        "a 'echo \$\$ >row; exec sleep 600'"
    "$RUN" >report 2>&1 &
    eventually test -s row
    kill -INT $!
    exits 130 wait $!
    equal "$(cat order)" down
    has report '1 unfinished'
    all_dead server row
    no_temporaries
}

an_interrupted_setup_is_torn_down() {
    jobs_of 1 "@setup sh -c 'echo \$\$ >pid; exec sleep 600'" "$TEARDOWN" 'a true'
    "$RUN" >report 2>&1 &
    eventually test -s pid
    kill -TERM $!
    exits 143 wait $!
    equal "$(cat order)" down
    all_dead pid
    no_temporaries
}

an_update_runs_the_service_once_for_both_renders() {
    suite 1 "$TEARDOWN" "$SERVER" "$READY" \
        "@command sh -c 'test -e \$1/up && cp \$GREY \$0' {out} {shared}" a
    exits 0 "$UPDATE" --all
    same a.png "$GREY"
    equal "$(grep -c . server) $(cat order)" '1 down'
    all_dead server
    # The second row waits for the service to have ended, however slow the machine.
    suite 2 '@service false' '@ready true' "@command cp $SPOT {out}" a "b @command='sleep 600'"
    exits 1 "$UPDATE" --all
    same a.png "$GREY"
    no_temporaries
}

fail_fast_tears_down_and_reports_the_failure() {
    jobs_of 3 "$TEARDOWN" "$SERVER" "$READY" 'a true' 'b false' 'c true'
    exits 1 "$RUN" -j 1 --fail-fast
    ends_with '1 passed, 1 failed, 1 unfinished'
    equal "$(cat order)" down
    all_dead server
}

another_hosts_folder_is_never_swept() {
    jobs_of 1 "a 'dirname \$1 >folder'"
    exits 0 "$RUN"
    ours=$(cat folder)
    theirs=$TMPDIR/golden-run-tmp.00000000.${ours##*.}
    mkdir "$ours" "$theirs"
    exits 0 "$RUN"
    absent "$ours"
    rmdir "$theirs"
}

a_matrix_that_reaches_a_setup_by_its_environment_gives_each_value_its_own() {
    jobs_of 4 '@matrix depth=8,16' '@env DEPTH={depth}' '@timeout 50' \
        "@setup sh -c 'echo \$DEPTH | tee -a runs >\$GOLDEN_SHARED/depth'" \
        "a-{depth} 'grep -x {depth} \$GOLDEN_SHARED/depth' @timeout=60" \
        "b-{depth} 'grep -x {depth} \$GOLDEN_SHARED/depth' @timeout=60 @env=ROW=b"
    exits 0 "$RUN"
    is_empty err
    equal "$(sort -n runs | tr '\n' ' ')" '8 16 '
}

run setup_and_teardown_run_once_round_their_rows
run nothing_is_started_for_rows_that_do_not_run
run a_failed_setup_is_no_pass_no_skip_and_no_expected_failure
run a_failed_teardown_is_trouble
run rows_start_when_the_service_is_ready_and_it_ends_with_them
run two_services_never_run_at_once
run a_service_that_never_starts_or_is_never_ready_fails_every_row
run a_service_that_dies_takes_back_the_passes_before_it
run an_interrupt_ends_the_service_and_still_tears_down
run an_interrupted_setup_is_torn_down
run an_update_runs_the_service_once_for_both_renders
run fail_fast_tears_down_and_reports_the_failure
run another_hosts_folder_is_never_swept
run a_matrix_that_reaches_a_setup_by_its_environment_gives_each_value_its_own
finish
