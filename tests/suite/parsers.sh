# Real parsers read golden-run's reports of hostile names and output. A missing parser is a failure.
. "$ROOT/tests/support/suite.sh"

# Two rows pass and four fail. `noise` is every byte, and what would end or forge each format.
hostile() {
    {
        python3 -c 'import sys; sys.stdout.buffer.write(bytes(range(256)))'
        printf '\nok 7\n1..1\nBail out!\n\033[31mred\033[0m ]]> </failure> &amp; \357\277\276 \355\240\200 \303\251 \303'
    } >noise
    cp "$GREY" 'a&b<c>.png'
    cp "$GREY" same.png
    echo 00 >wire.hex
    scripts 6 "same 'cp \$GREY \$0'" "'a&b<c>' 'cat noise; cp \$SPOT \$0'" \
        "wire 'cp noise \$0' @kind=bytes" '@kind functional' "'x # TODO \"]]>' 'cat noise; exit 1'" \
        "'y # SKIP' true" "$(printf 'z\377') 'cat noise; kill -KILL \$\$'"
}

prove_counts_each_row_once() {
    hostile
    "$RUN" --format tap >all.tap || :
    exits 1 prove --exec cat all.tap
    has out 'Tests: 6 Failed: 4'
    has out 'Failed tests:  2-4, 6'
    lacks out 'Parse errors'
    lacks out 'skipped'
    "$RUN" --format tap same 'y*' >good.tap
    exits 0 prove --exec cat good.tap
}

prove_fails_a_harness_fault() {
    jobs_of 2 'a true'
    "$RUN" --format tap >fault.tap || :
    if prove --exec cat fault.tap >log 2>&1; then fail 'prove passed it'; fi
    has log 'Bailout called'
}

xpath() { xmllint --xpath "$1" junit.xml; }

xmllint_finds_the_names_and_the_output() {
    hostile
    exits 1 "$RUN" --junit junit.xml
    exits 0 xmllint --noout junit.xml
    equal "$(xpath 'count(//testcase)') $(xpath 'count(//failure)')" '6 4'
    equal "$(xpath 'string(//testcase[2]/@name)')" 'a&b<c>'
    equal "$(xpath 'string(//testcase[4]/@name)')" 'x # TODO "]]>'
    xpath 'string(//testcase[4]/failure)' >text
    has text '| red ]]> </failure> &amp; '
    has text "$(printf '\303\251')"
}

xmllint_reads_a_run_that_had_trouble() {
    jobs_of 1 'a true'
    exits 2 env TMPDIR="$(printf '/no<where\033\n\377')" "$RUN" --junit junit.xml
    equal "$(xpath 'count(//error)')" 1
}

python_reads_the_json_and_the_events() {
    hostile
    exits 1 "$RUN" --format json --events events --slowest 2
    python3 - "$OUT" <<'END'
import json, sys
report = json.loads(open(sys.argv[1], "rb").read().decode("utf-8"))
rows = report["rows"]
assert (report["format"], report["passed"], report["failed"]) == (1, 2, 4)
assert [row["name"] for row in rows] == [
    "same", "a&b<c>", "wire", 'x # TODO "]]>', "y # SKIP", "z\ufffd"]
assert [row["pass"] for row in rows] == [True, False, False, False, True, False]
assert rows[3]["output"].startswith("".join(map(chr, range(128))) + "\ufffd" * 128)
assert "\x1b[31mred\x1b[0m ]]>" in rows[3]["output"]
assert len(report["slowest"]) == 2
events = [json.loads(line.decode("utf-8")) for line in open("events", "rb")]
assert len(events) == 14 and events[-1]["failed"] == 4
ended = {event["name"]: event for event in events if event["event"] == "row-end"}
assert all(row.items() <= ended[row["name"]].items() for row in rows)
END
}

each_parser_sees_what_did_not_run_or_did_not_fail() {
    scripts 4 "film 'cp \$GREY \$0/a.png' @kind=frames @xfail='no golden #1'" '@kind functional' \
        'fine true' "declines 'cat noise; exit 77' @may-skip" \
        "lucky 'test -e once || ! touch once' @retries=1"
    printf '<no> "GPU" # TODO\n' >noise
    "$RUN" --format tap --junit junit.xml --events events >all.tap
    exits 0 prove --exec cat all.tap
    has out 'Tests=4'
    equal "$(xpath 'count(//skipped)') $(xpath 'count(//flakyFailure)')" '2 1'
    equal "$(xpath 'string(//testcase[3]/skipped/@message)')" '<no> "GPU" # TODO'
    python3 -c 'import json
end = [json.loads(line) for line in open("events")][-1]
assert [end[key] for key in ("passed", "skipped", "expected_failures", "flaky")] == [1] * 4'
}

python_reads_a_list_and_a_fault() {
    hostile
    "$RUN" --format json --list >list
    "$RUN" --format json "$(printf 'no\377"')" >fault || :
    python3 -c 'import json
assert len(json.load(open("list", encoding="utf-8"))["rows"]) == 6
assert json.load(open("fault", encoding="utf-8"))["pass"] is False'
}

run prove_counts_each_row_once
run prove_fails_a_harness_fault
run xmllint_finds_the_names_and_the_output
run xmllint_reads_a_run_that_had_trouble
run python_reads_the_json_and_the_events
run each_parser_sees_what_did_not_run_or_did_not_fail
run python_reads_a_list_and_a_fault
finish
