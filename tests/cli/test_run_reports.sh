# golden-run: the formats of its reports. tests/suite/parsers.sh gives them to real parsers.
. "$ROOT/tests/support/suite.sh"

ESCAPE=$(printf '\033')

# One row of each outcome that a report treats apart.
mixed() {
    cp "$GREY" same.png
    cp "$GREY" spot.png
    echo '61 62' >wire.hex
    scripts 5 "same 'cp \$GREY \$0'" "spot 'cp \$SPOT \$0'" "wire 'printf ax >\$0' @kind=bytes" \
        '@kind functional' 'fine true' "broken 'echo wrote \$0 in \$1; exit 3'"
}

hostile() {
    printf '\033[31mred\033[0m \033]0;t\007 ]]> <b>& \377 \357\277\277 ````\nok 9\n' >noise
    jobs_of 1 "'a # TODO <i>|\"&' 'cat noise; exit 1'"
}

a_report_is_the_same_for_any_number_of_jobs() {
    mixed
    for format in text compact markdown tap json; do
        exits 1 "$RUN" --format $format -j 1
        cp "$OUT" one
        exits 1 "$RUN" --format $format -j 5
        same out one
    done
    has out 'wrote {out} in {tmp}'
}

compact_has_a_line_for_each_failure() {
    mixed
    exits 1 "$RUN" --format compact
    equal "$(cut -d: -f1 "$OUT" | tr '\n' ,)" \
        'FAIL  spot,FAIL  wire,FAIL  broken,review,2 passed, 3 failed,'
}

tap_has_a_plan_and_a_verdict_for_each_row() {
    mixed
    exits 1 "$RUN" --format tap
    equal "$(grep -v '^# ' "$OUT" | tr '\n' ,)" \
        'TAP version 13,1..5,ok 1 - same,not ok 2 - spot,not ok 3 - wire,ok 4 - fine,not ok 5 - broken,'
}

json_has_the_totals_and_each_rows_figures() {
    mixed
    exits 1 "$RUN" --format json
    has out '"passed": 2, "failed": 3, "selected": 5, "pass": false}'
    matches out '"name": "same", "status": "identical", "pass": true.*"compared": 100,'
    matches out '"name": "spot".*"differing": 4,.*"box": \{"x": 2, "y": 3, "width": 2, "height": 2\}'
    matches out '"name": "spot".*"path": "golden-out/spot.actual.png".*"changes": .*"signature"'
    matches out '"name": "wire", "status": "different".*"first_offset": 1,'
    matches out '"name": "broken", "status": "exited".*"exit_code": 3,'
    exits 0 "$RUN" --format json same
    has out '"passed": 1, "failed": 0, "selected": 1, "pass": true}'
}

junit_has_a_case_for_each_row() {
    mixed
    exits 1 "$RUN" --junit reports/junit.xml
    has reports/junit.xml '<testsuite name="golden.conf" tests="5" failures="3" errors="0"'
    equal "$(grep -c '<testcase ' reports/junit.xml) $(grep -c '<failure ' reports/junit.xml)" '5 3'
    ends_with '2 passed, 3 failed'
}

markdown_has_a_table_and_fits_a_comment() {
    mixed
    exits 1 "$RUN" --format markdown
    has out '### golden-run: 2 passed, 3 failed'
    has out '| <code>broken</code> | exited with status 3 |'
    lacks out '<code>fine'
    numbered 20 "$(numbered 50 %d | tr '\n' ' ')%d" >text
    suite 100 '@kind functional' '@command sh -c "cat text; exit 1"' \
        "$(numbered 100 "$(numbered 60 %d | tr '\n' -)%d")"
    exits 1 "$RUN" --format markdown --slowest 100
    has out '0 passed, 100 failed'
    has out 'Failures that do not fit here: '
    [ "$(wc -c <"$OUT")" -lt 65536 ] || fail 'too long for a comment'
}

events_are_written_as_the_run_goes() {
    jobs_of 2 'a true' "b 'sh \$AWAIT go; exit 1'"
    "$RUN" -j 1 --events events >/dev/null &
    eventually grep -s -q '"row-start", "name": "b"' events
    has events '"row-end", "name": "a", "status": "passed"'
    lacks events run-end
    touch go
    wait
    equal "$(cut -d'"' -f4 events | tr '\n' ' ')" \
        'run-start row-start row-end row-start row-end run-end '
    has events '"passed": 1, "failed": 1, "selected": 2, "pass": false'
}

a_dash_puts_junit_or_events_in_place_of_the_report() {
    mixed
    exits 1 "$RUN" --events -
    equal "$(grep -c '^{"event": ' "$OUT") $(grep -c . "$OUT")" '12 12'
    exits 1 "$RUN" --junit -
    ends_with '</testsuites>'
    lacks out 'PASS'
    exits 2 "$RUN" --junit - --format json
    absent ./-
}

names_and_output_stay_text_in_every_format() {
    hostile
    for format in text markdown tap json; do
        exits 1 "$RUN" --format $format --junit junit.xml
        lacks out "$ESCAPE"
        od -A n -t x1 "$OUT" >bytes
        lacks bytes ff
        cp "$OUT" $format
    done
    has text '| red \x1b]0;t\x07 ]]> <b>& \xff'
    has tap 'not ok 1 - a \# TODO'
    equal "$(grep -c '^ok' tap || :)" 0
    has markdown '<code>a # TODO &#60;i&#62;&#124;"&#38;</code>'
    equal "$(grep -c '^`````$' markdown)" 2
    has json '\u001b[31mred'
    has junit.xml 'name="a # TODO &#60;i&#62;|&#34;&#38;"'
    lacks junit.xml ']]>'
    lacks junit.xml "$(printf '\357\277\277')"
}

only_text_for_people_is_coloured() {
    mixed
    exits 1 "$RUN"
    lacks out "$ESCAPE"
    exits 1 "$RUN" --color=always --junit junit.xml --events events
    has out "$ESCAPE"
    ends_with '2 passed, 3 failed'
    lacks junit.xml "$ESCAPE"
    lacks events 'u001b'
    for format in markdown tap json; do
        exits 1 "$RUN" --color=always --format $format
        lacks out "$ESCAPE"
    done
}

a_terminal_gets_a_progress_line_and_pictures() {
    "$AIDS/odd_stdout" terminal true || skip 'no terminal'
    mixed
    exits 1 env TERM=xterm "$AIDS/odd_stdout" terminal "$RUN" -j 1
    has out '[0/5]  same'
    plain=$(grep -c . "$OUT")
    exits 1 env TERM=xterm "$AIDS/odd_stdout" terminal "$RUN" -j 1 --show
    [ "$(grep -c . "$OUT")" -gt "$plain" ] || fail 'nothing was drawn'
    exits 1 "$RUN"
    is_empty err
}

slowest_lists_that_many_rows_by_their_time() {
    jobs_of 3 'a true' "b 'sleep 0.1'" 'c true'
    exits 0 "$RUN" --slowest 2
    equal "$(grep -c '^  [0-9]*\.[0-9]* s  ' "$OUT")" 2
    ends_with '3 passed, 0 failed'
    exits 0 "$RUN" --slowest 9
    grep ' s  ' "$OUT" >times
    LC_ALL=C sort -r -n -k 1,1 times | cut -d s -f 1 >sorted
    equal "$(cut -d s -f 1 times)" "$(cat sorted)"
    matches times '(0\.[1-9]|[1-9][0-9]*\.)[0-9]* s  b$'
}

a_harness_fault_is_a_failure_in_each_machine_format() {
    jobs_of 1 '@require rom' 'a true'
    exits 2 "$RUN" --format json
    has out '"pass": false, "status": "error", "error": {"code": "missing-file", "message": "golden.conf:4: '
    exits 2 "$RUN" --format tap
    matches out '^Bail out! golden.conf:4: '
    lacks out '1..'
    exits 2 "$RUN" --format markdown
    has out 'did not finish'
}

a_report_that_cannot_be_written_is_trouble() {
    jobs_of 1 "a 'touch ran'"
    mkdir folder
    exits 2 "$RUN" --junit folder
    exits 2 "$RUN" --junit both --events ./both
    absent ran
    [ -c /dev/full ] || skip 'no /dev/full'
    exits 2 "$RUN" --events /dev/full
    exits 2 "$RUN" --junit /dev/full --format json
    has out '"pass": false, "status": "error"'
    no_temporaries
}

a_report_never_replaces_a_file_of_the_suite() {
    mixed
    cp golden.conf before
    exits 2 "$RUN" --junit golden.conf
    exits 2 "$RUN" --events ./spot.png
    has err 'belongs to the suite'
    same golden.conf before
    same spot.png "$GREY"
}

an_earlier_junit_report_is_gone_once_rows_run() {
    jobs_of 1 "a 'test ! -s junit.xml'"
    echo 'all green' >junit.xml
    exits 0 "$RUN" --junit junit.xml
}

bad_flags_are_usage_errors() {
    jobs_of 1 "a 'touch ran'"
    for flags in '-j 0' '-j x' '--format xml' '--slowest -1' --nope '--list --init' '--init a' \
        '--show --format json' --out= --junit; do
        exits 2 "$RUN" $flags
        has err 'golden-run --help'
    done
    absent ran
}

the_manuals_name_every_flag() {
    exits 0 "$RUN" --help
    sed 's/\\-/-/g' "$ROOT/tools/golden-run/golden-run.1" >page
    for flag in $(tr -c 'a-z-' '\n' <"$OUT" | grep '^--[a-z]'); do
        has page "$flag"
        has "$ROOT/tools/golden-run/README.md" "$flag"
    done
}

a_row_is_reported_while_later_ones_run() {
    jobs_of 2 'a true' "b 'sh \$AWAIT go'"
    "$RUN" >report &
    eventually grep -s -q 'PASS  a' report
    touch go
    wait
}

a_refused_run_removes_its_earlier_reports_and_nothing_else() {
    jobs_of 1 "a true"
    exits 0 "$RUN" --junit junit.xml --events events
    echo extra >>golden.conf
    exits 2 "$RUN" --junit junit.xml --events events
    exits 1 test -e junit.xml -o -e events
    exits 2 "$RUN" --junit golden.conf
    exists golden.conf
}

run a_report_is_the_same_for_any_number_of_jobs
run compact_has_a_line_for_each_failure
run tap_has_a_plan_and_a_verdict_for_each_row
run json_has_the_totals_and_each_rows_figures
run junit_has_a_case_for_each_row
run markdown_has_a_table_and_fits_a_comment
run events_are_written_as_the_run_goes
run a_dash_puts_junit_or_events_in_place_of_the_report
run names_and_output_stay_text_in_every_format
run only_text_for_people_is_coloured
run a_terminal_gets_a_progress_line_and_pictures
run slowest_lists_that_many_rows_by_their_time
run a_harness_fault_is_a_failure_in_each_machine_format
run a_report_that_cannot_be_written_is_trouble
run a_report_never_replaces_a_file_of_the_suite
run an_earlier_junit_report_is_gone_once_rows_run
run bad_flags_are_usage_errors
run the_manuals_name_every_flag
run a_row_is_reported_while_later_ones_run
run a_refused_run_removes_its_earlier_reports_and_nothing_else
finish
