# Every call fails in turn, in a suite. A case that must fail has one reason to, so that losing it
# would be a pass.
. "$ROOT/tests/support/sweep.sh"

a_suite_of_every_kind_of_row_survives_every_fault() {
    old goldens/a.png
    near frames/a.png
    printf abc >disk.img
    echo '61 62 63' >goldens/b.hex
    suite a '@fixture disk.img ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad' \
        '@command cp {fixture} {out}' 'b @kind=bytes @golden=goldens/b.hex @private' \
        'c @kind=functional @serial'
    survives 0 '3 passed, 0 failed' golden-run -j 2 --junit report.xml --events events.jsonl
    reached allocate open read write close spawn thread look
    swept 'kill interrupt' 0 '3 passed, 0 failed' golden-run -j 2
}

a_row_that_differs_never_passes() {
    changed a
    suite a
    survives 1 '0 passed, 1 failed' golden-run
    reached rename
}

bytes_that_differ_never_pass() {
    mkdir goldens
    printf abd >packet
    echo '61 62 63' >goldens/a.hex
    suite '@command cp packet {out}' '@golden goldens/{name}.hex' 'a @kind=bytes'
    swept once 1 '1 of 3 bytes' golden-run
}

a_command_that_fails_never_passes() {
    suite '@command false' 'a @kind=functional'
    swept once 1 '"failed": 1' golden-run --format json
}

a_golden_without_a_row_never_passes() {
    old goldens/a.png
    old frames/a.png
    old goldens/sub/lost.png
    suite a
    survives 2 'has no row' golden-run
}

a_suite_with_a_setup_frames_and_a_relation_survives_every_fault() {
    old goldens/a.png
    old goldens/b.png
    old goldens/film/a.png
    near frames/a.png
    suite a 'b @command="cp frames/a.png {out}" @same-as=a' '@setup true' '@teardown true' \
        'film @kind=frames @command="cp frames/a.png {out}" @verify="echo checked"'
    survives 0 '3 passed, 0 failed' golden-run -j 2
}

a_relation_that_does_not_hold_never_passes() {
    old goldens/a.png
    old goldens/b.png
    old frames/a.png
    old frames/b.png
    suite a 'b @differs-from=a'
    swept once 1 '0 passed, 1 failed' golden-run b
}

run a_suite_of_every_kind_of_row_survives_every_fault
run a_row_that_differs_never_passes
run bytes_that_differ_never_pass
run a_command_that_fails_never_passes
run a_golden_without_a_row_never_passes
run a_suite_with_a_setup_frames_and_a_relation_survives_every_fault
run a_relation_that_does_not_hold_never_passes
finish
