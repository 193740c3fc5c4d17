# tests/frozen/suite-2 has every key that suite-1 lacks. It must never be edited.
. "$ROOT/tests/support/suite.sh"

CHECKER=$AIDS/checker
export CHECKER

thaw() {
    cp -R "$ROOT/tests/frozen/suite-2/." .
    chmod -R u+w .
}

the_second_suite_still_passes_and_needs_no_update() {
    thaw
    exits 0 "$RUN"
    ends_with '19 passed, 0 failed, 2 skipped, 1 expected to fail, 1 flaky'
    lacks err warning
    equal "$(tr '\n' ' ' <teardown.log)" 'setup 1 2 '
    exits 0 "$BIN/golden-update" --all --prune
    has out '0 updated'
    has out '0 pruned'
    no_temporaries
}

the_second_suite_still_fails_when_it_should() {
    thaw
    cp in/light.png in/dark.png
    exits 1 "$RUN" --format compact
    equal "$(sed -n 's/^FAIL  \([^:]*\):.*/\1/p' "$OUT" | tr '\n' ' ')" \
        'box-dark-1 box-dark-2 known program/menu/open more/bmp '
}

run the_second_suite_still_passes_and_needs_no_update
run the_second_suite_still_fails_when_it_should
finish
