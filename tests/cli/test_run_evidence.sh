# golden-run: what a failure leaves and says, so that a person or a CI server can act on it.
. "$ROOT/tests/support/suite.sh"

pasted() { sed -n 's/^ *command  *//p' "$OUT"; }

a_failure_keeps_its_whole_output_up_to_the_cap() {
    numbered 50000 'line %d' >long
    jobs_of 2 "a 'cat long; false'" "b 'echo first; yes | head -n 5000000; echo last; false'"
    exits 1 "$RUN"
    same golden-out/a.log long
    equal "$(sed -n '1p;$p' golden-out/b.log | tr '\n' ' ')" 'first last '
    has golden-out/b.log 'bytes are left out here'
    [ "$(wc -c <golden-out/b.log)" -lt $((8 * 1024 * 1024 + 8192)) ] || fail 'past the cap'
    no_temporaries
}

the_command_can_be_pasted() {
    needs mktemp
    mkdir 'my suite'
    cd 'my suite'
    printf abc >disk
    cp "$GREY" a.png
    echo 'test "$WORD,$1,$GOLDEN_ROW,$(cat "$2")" = "it'\''s,\$x y,a,abc" && cat "$SPOT"' >draw.sh
    suite 1 '@fixture disk ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad' \
        "@env \"WORD=it's\"" @stdout '@command sh draw.sh {1} {fixture}' "a '\$x y'"
    cd ..
    exits 1 "$RUN" --manifest 'my suite/golden.conf'
    same "$(TMPDIR=$PWD sh -c "$(pasted)")" "$SPOT"
}

a_row_that_needs_its_setup_is_pasted_as_a_run() {
    jobs_of 2 '@setup true' "'a b' 'echo >>runs; false'" 'c true'
    exits 1 "$RUN"
    exits 1 env PATH="$BIN:$PATH" sh -c "$(pasted)"
    ends_with '0 passed, 1 failed'
}

junit_repeats_the_message_and_attaches_the_pictures() {
    cp "$GREY" a.png
    scripts 2 "a 'cp \$SPOT \$0'" "b 'sleep 600' @timeout=0.1 @kind=functional"
    exits 1 "$RUN" --junit junit.xml
    matches junit.xml '">timed out after 0.1 s'
    equal "$(sed -n 's/^\[\[ATTACHMENT|\(.*\)\]\]$/\1/p' junit.xml | xargs ls | tr '\n' ' ')" \
        'golden-out/a.actual.png golden-out/a.diff.png golden-out/a.expected.png '
}

compact_gives_the_cause_and_the_end_of_the_output() {
    cp "$GREY" a.png
    scripts 2 "a 'cp \$SPOT \$0'" "b 'echo early; echo no font; false'"
    exits 1 "$RUN" --format compact
    matches out '^FAIL  a: different.*2x2'
    matches out '^FAIL  b: .*no font$'
}

alike_failures_are_given_once() {
    "$AIDS/picture" odd 10x10 rgb 808080ff 2,3,2,2=ff0000ff 8,8,1,1=0000ffff
    for name in $(numbered 60 r%d); do cp "$GREY" $name.png; done
    scripts 60 "$(numbered 59 "r%d 'cp \$SPOT \$0'")" "r60 'cp odd \$0'"
    exits 1 "$RUN"
    equal "$(grep -c '^FAIL' "$OUT") $(grep -c 'same changes as r1$' "$OUT")" '60 58'
    matches out '^ +59  r1, r2'
    matches out '^ +1  r60$'
    equal "$(sed -n 's/^ *to accept .* //p' "$OUT" | tr '\n' ' ')" 'r1 r2 r3 r60 '
    exits 1 "$RUN" --format markdown
    matches out '^\| 59 \|.*r59'
    matches out '^\| 1 \|.*r60'
    equal "$(grep -c '<details>' "$OUT")" 2
}

run a_failure_keeps_its_whole_output_up_to_the_cap
run the_command_can_be_pasted
run a_row_that_needs_its_setup_is_pasted_as_a_run
run junit_repeats_the_message_and_attaches_the_pictures
run compact_gives_the_cause_and_the_end_of_the_output
run alike_failures_are_given_once
finish
