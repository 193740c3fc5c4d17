# golden-run: the order of rows, their processes, and what is left when a run ends.
. "$ROOT/tests/support/suite.sh"

# Starts a child that would outlive the row, and litters the row's folder.
LITTER='sleep 600 & echo $$ $! >$GOLDEN_ROW.tmp; mkdir -p $1/a/b/c/d/e/f/g; touch $TMPDIR/a/b/x; '
LITTER=$LITTER'chmod 0 $1/a/b; mv $GOLDEN_ROW.tmp $GOLDEN_ROW.pids'

start() {
    "$RUN" "$@" >"$OUT" 2>"$ERR" &
    runner=$!
}

# ends STATUS
ends() {
    got=0
    wait "$runner" || got=$?
    equal "$got" "$1"
}

nothing_is_left_after_success_failure_or_a_time_out() {
    jobs_of 2 "good '$LITTER'" "bad '$LITTER; exit 1'"
    exits 0 "$RUN" good
    all_dead good.pids
    no_temporaries
    exits 1 "$RUN" bad
    all_dead bad.pids
    no_temporaries
    jobs_of 1 "deaf 'trap \"\" TERM; $LITTER; wait' @timeout=1"
    exits 1 "$RUN"
    has out 'timed out'
    no_temporaries
    [ -e deaf.pids ] || skip 'the row was too slow to start'
    all_dead deaf.pids
}

a_rows_group_and_folder_end_before_the_next_row() {
    jobs_of 2 "a '$LITTER; echo \$1 >folder'" "b 'touch waiting; sh \$AWAIT go'"
    start -j 1
    eventually test -e waiting
    all_dead a.pids
    absent "$(cat folder)"
    touch go
    ends 0
}

stopped_by() {
    rm -f ./*.pids
    jobs_of 4 "a '$LITTER; wait'" 'quick true' "b '$LITTER; wait'" "never 'touch ran'"
    start -j 2 --junit junit.xml --events events.jsonl
    eventually test -e a.pids -a -e b.pids
    eventually grep -q row-end events.jsonl
    kill -"$1" "$runner"
    ends "$2"
    all_dead a.pids b.pids
    no_temporaries
    absent ran
    has err "stopped by SIG$1"
    absent golden-out
    ends_with '1 passed, 0 failed, 3 unfinished'
    has junit.xml 'errors="1"'
    has junit.xml '<error '
    matches events.jsonl '"run-end".*"pass": false'
}

nothing_is_left_after_sigint() { stopped_by INT 130; }
nothing_is_left_after_sigterm() { stopped_by TERM 143; }

a_stop_reaches_the_rows_as_the_same_signal() {
    jobs_of 1 "a 'trap \": >told; exit 0\" INT; touch ready; sleep 600 & wait'"
    start
    eventually test -e ready
    kill -INT "$runner"
    ends 130
    exists told
    lacks out PASS
}

a_daemon_that_left_its_group_is_ended_too() {
    needs setsid
    [ -d /proc/self ] || skip 'no /proc'
    echo 'echo $$ >daemon.tmp; mv daemon.tmp daemon.pids; exec sleep 600' >daemon.sh
    jobs_of 1 "a 'setsid sh daemon.sh & sh \$AWAIT daemon.pids'"
    exits 0 "$RUN"
    all_dead daemon.pids
}

the_next_run_sweeps_up_after_a_killed_one() {
    jobs_of 2 "a '$LITTER; wait'" 'b true'
    start a
    eventually test -e a.pids
    kill -KILL "$runner"
    ends 137
    [ -n "$(ls "$TMPDIR")" ] || fail 'the killed run left no folder'
    mkdir "$TMPDIR/golden-run-tmp.of-somebody-else"
    exits 0 "$RUN" b
    rmdir "$TMPDIR/golden-run-tmp.of-somebody-else"
    no_temporaries
    # Only Linux can find the processes.
    [ -r /proc/self/environ ] || kill $(cat a.pids)
    for pid in $(cat a.pids); do eventually is_dead "$pid"; done
}

two_runs_at_once_leave_each_other_alone() {
    cp "$GREY" a.png
    cp "$GREY" b.png
    scripts 2 "a 'cp \$SPOT \$0; touch waiting; sh \$AWAIT go'" "b 'cp \$SPOT \$0'"
    "$RUN" a >first.log &
    runner=$!
    eventually test -e waiting
    exits 1 "$RUN" b
    touch go
    ends 1
    has first.log 'FAIL  a: different'
    same golden-out/a.actual.png "$SPOT"
    same golden-out/b.actual.png "$SPOT"
    no_temporaries
}

two_runs_of_the_same_rows_share_a_results_folder() {
    suite 30 "@command cp $SPOT {out}" "$(numbered 30 deep/r%d)"
    "$RUN" >first.log 2>&1 &
    runner=$!
    exits 1 "$RUN"
    ends 1
    same out first.log
    no_temporaries
}

a_row_has_an_empty_folder_and_no_stdin() {
    jobs_of 2 "a 'ls -A \$1 >seen; touch \$1/x; cat >>seen'" \
        "b 'ls -A \$1 >>seen; test \$TMPDIR = \$1 -a \$GOLDEN_TMP = \$1'"
    echo typed >input
    exits 0 "$RUN" -j 1 <input
    is_empty seen
}

a_row_that_kills_its_group_harms_no_other() {
    jobs_of 2 "a 'sh \$AWAIT ready; touch go; kill -KILL 0'" "b 'touch ready; sh \$AWAIT go'"
    exits 1 "$RUN" -j 2
    ends_with '1 passed, 1 failed'
}

a_command_that_closes_its_output_is_still_waited_for() {
    jobs_of 1 "a 'exec >&- 2>&-; sleep 0.1; exit 4'"
    exits 1 "$RUN"
    has out 'status 4'
}

rows_run_together_and_are_reported_in_manifest_order() {
    jobs_of 3 "a 'sh \$AWAIT b.done'" "b 'sh \$AWAIT c.done; touch b.done'" "c 'touch c.done'"
    exits 0 "$RUN" -j 3
    equal "$(cut -c 1-7 "$OUT" | tr '\n' ,)" 'PASS  a,PASS  b,PASS  c,3 passe,'
}

no_more_rows_run_at_once_than_there_are_jobs() {
    jobs_of 8 "$(numbered 8 "r%d 'echo + >>log; sleep 0.02; echo - >>log'")"
    exits 0 "$RUN" -j 2
    awk '{ n += $1 == "+" ? 1 : -1 } n > 2 { exit 1 }' log || fail 'three rows ran at once'
    equal "$(grep -c + log)" 8
}

serial_rows_run_alone_after_the_others() {
    work="'echo \$GOLDEN_ROW >>log; sleep 0.05; echo \$GOLDEN_ROW >>log'"
    jobs_of 4 "s1 $work @serial" "p1 $work" "s2 $work @serial" "p2 $work"
    exits 0 "$RUN" -j 4
    equal "$(tail -n 4 log | tr '\n' ' ')" 's1 s1 s2 s2 '
    ends_with '4 passed, 0 failed'
}

the_slowest_rows_start_first() {
    jobs_of 4 'a true' 'b true' 'c true' "d 'sleep 0.2'"
    exits 0 "$RUN" --timings times
    matches times '^[0-9]+ d$'
    # Two jobs take c and d, which hold them until both have looked for the marks of a and b.
    both='test ! -e mark; seen=$?; touch $GOLDEN_ROW.in; sh $AWAIT c.in; sh $AWAIT d.in; exit $seen'
    jobs_of 4 "a 'touch mark'" "b 'touch mark'" "c '$both'" "d '$both'"
    printf 'golden-run timings 1\n900 d\n500 c\n' >times
    exits 0 "$RUN" -j 2 --timings times
}

a_file_that_is_not_timings_is_left_alone() {
    jobs_of 1 "a 'sleep 0.15'"
    echo mine >notes
    exits 0 "$RUN" --timings notes
    equal "$(cat notes)" mine
}

inherited_signal_handling_changes_no_verdict() {
    jobs_of 3 'a true' "b 'exit 3'" "c 'kill -PIPE \$\$'"
    for mode in ignore block; do
        exits 1 "$AIDS/odd_signals" $mode "$RUN"
        has out 'FAIL  b: exited with status 3'
        has out 'FAIL  c: died by signal 13'
        ends_with '1 passed, 2 failed'
    done
}

lost_output_is_trouble_and_leaves_nothing() {
    jobs_of 2 "a 'sh \$AWAIT b.pids'" "b '$LITTER; wait'"
    for way in '"$@" >&-' '"$@" >/dev/full' "$AIDS/odd_stdout"' broken "$@"'; do
        case $way in *full) [ -c /dev/full ] || continue ;; esac
        rm -f b.pids
        exits 2 sh -c "$way" sh "$RUN" -j 2
        has err 'standard output: cannot write'
        all_dead b.pids
        no_temporaries
    done
}

closed_stdin_and_stderr_do_no_harm() {
    jobs_of 2 'a true' "b 'echo words; exit 1'"
    exits 1 sh -c '"$@" <&- 2>&-' sh "$RUN"
    has out '| words'
}

an_unusable_tmpdir_is_trouble() {
    jobs_of 1 'a true'
    exits 2 env TMPDIR="$PWD/nowhere" "$RUN"
    has err 'nowhere: cannot use it as $TMPDIR'
    lacks out PASS
}

many_jobs_fit_few_descriptors() {
    suite 40 '@kind functional' '@command true' "$(numbered 40 r%d)"
    exits 0 sh -c 'ulimit -n 64; exec "$@"' sh "$RUN" -j 200
    ends_with '40 passed, 0 failed'
}

a_flood_of_output_fits_in_little_memory() {
    needs_limit
    jobs_of 2 "a 'dd if=/dev/zero bs=1000000 count=300 2>/dev/null; echo end; exit 1'" \
        "b 'cat /dev/zero' @timeout=0.2"
    exits 1 limited "$RUN"
    has out 'FAIL  a: exited with status 1'
    has out 'FAIL  b: timed out'
    [ "$(wc -c <"$OUT")" -lt 40000 ] || fail 'the report holds more than two tails'
}

many_jobs_fit_in_little_memory() {
    needs_limit
    suite 64 "@command cp $GREY {out}" '@golden grey.png' "$(numbered 64 r%d)"
    cp "$GREY" grey.png
    exits 0 limited "$RUN" -j 32
}

run nothing_is_left_after_success_failure_or_a_time_out
run a_rows_group_and_folder_end_before_the_next_row
run nothing_is_left_after_sigint
run nothing_is_left_after_sigterm
run a_stop_reaches_the_rows_as_the_same_signal
run a_daemon_that_left_its_group_is_ended_too
run the_next_run_sweeps_up_after_a_killed_one
run two_runs_at_once_leave_each_other_alone
run two_runs_of_the_same_rows_share_a_results_folder
run a_row_has_an_empty_folder_and_no_stdin
run a_row_that_kills_its_group_harms_no_other
run a_command_that_closes_its_output_is_still_waited_for
run rows_run_together_and_are_reported_in_manifest_order
run no_more_rows_run_at_once_than_there_are_jobs
run serial_rows_run_alone_after_the_others
run the_slowest_rows_start_first
run a_file_that_is_not_timings_is_left_alone
run inherited_signal_handling_changes_no_verdict
run lost_output_is_trouble_and_leaves_nothing
run closed_stdin_and_stderr_do_no_harm
run an_unusable_tmpdir_is_trouble
run many_jobs_fit_few_descriptors
run a_flood_of_output_fits_in_little_memory
run many_jobs_fit_in_little_memory
finish
