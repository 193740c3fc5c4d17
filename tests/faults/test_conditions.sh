# The programs where the system really refuses: no room, no permission, no stdout, and each other.
. "$ROOT/tests/support/update.sh"

# cramped COMMAND...: no file may grow. Its output goes through a pipe, which the limit spares.
cramped() {
    { (ulimit -f 0 && exec "$@") 2>&1 || echo $? >"$SCRATCH/status"; } | cat
    [ -e "$SCRATCH/status" ] || return 0
    cramped_status=$(cat "$SCRATCH/status")
    rm "$SCRATCH/status"
    return "$cramped_status"
}

# Sets $AS, under which permissions apply. That user may have no way into the checkout.
drop_privileges() {
    mkdir bin tmp
    cp "$BIN/pngdiff" "$BIN/golden-run" "$BIN/golden-update" "$BIN/tests/aids/checker" bin
    chmod -R a+rwX "$SCRATCH/$ntests"
    AS="unprivileged env PATH=$PWD/bin:/usr/bin:/bin TMPDIR=$PWD/tmp"
    $AS pngdiff --version || skip "cannot run as another user"
}

# without_stdout COMMAND...: it is trouble when stdout is closed, unread or full.
without_stdout() {
    exits 2 sh -c 'exec "$@" >&-' sh "$@"
    exits 2 odd_stdout broken "$@"
    [ ! -c /dev/full ] || exits 2 sh -c 'exec "$@" >/dev/full' sh "$@"
    has err 'cannot write'
}

with_no_room_an_update_is_trouble_and_the_golden_stays() {
    needs_file_limit
    failed a
    for flags in '' '--from frames' --recompress; do
        exits 2 cramped golden-update --all $flags
        has out 'goldens/a.png: cannot write'
    done
    equal "$(listing goldens)" 'a.png '
    same goldens/a.png golden-out/a.expected.png
}

with_no_room_a_failure_is_still_a_failure() {
    needs_file_limit
    changed a
    exits 2 cramped pngdiff goldens/a.png frames/a.png --diff diff.png
    exits 2 cramped pngdiff goldens frames --out results
    trap '' XFSZ
    exits 1 cramped env GOLDEN_UPDATE=1 checker a frames/a.png
    has out 'not updated'
    has out 'the results were not saved'
    suite '@command ln -s {1} {out}' "a '$PWD/frames/a.png'"
    exits 2 cramped golden-run --out golden-out
    equal "$(listing .)" 'frames/a.png golden.conf goldens/a.png '
}

a_read_only_folder_of_goldens_is_trouble_for_an_update() {
    changed a
    old goldens/lost.png
    suite a
    drop_privileges
    chmod a-w goldens
    exits 2 $AS golden-update --all --prune
    has err 'goldens/a.png: cannot write'
    exits 1 $AS env GOLDEN_UPDATE=1 checker a frames/a.png
    has err 'not updated'
    shows old goldens/a.png
    old frames/a.png
    exits 2 $AS golden-update --all --prune
    has err 'goldens/lost.png: cannot remove'
}

a_read_only_results_folder_turns_no_failure_into_a_pass() {
    failed a
    suite a
    drop_privileges
    chmod a-w golden-out
    exits 1 $AS checker a frames/a.png
    has err 'the results were not saved'
    exits 1 $AS golden-run
    has err 'warning: a: its results were not saved'
    exits 2 $AS golden-run --out golden-out
    exits 2 $AS pngdiff goldens frames --out golden-out
    exits 2 $AS pngdiff goldens/a.png frames/a.png --diff golden-out/diff.png
}

a_read_only_artifact_can_be_accepted() {
    failed a
    drop_privileges
    chmod -R a-w golden-out
    exits 0 $AS golden-update --dry-run
    exits 0 $AS golden-update --all
    has err 'stay in the results folder'
    shows new goldens/a.png
}

what_may_not_be_read_is_neither_a_pass_nor_replaced() {
    old goldens/sub/a.png
    old frames/sub/a.png
    suite sub/a
    drop_privileges
    for path in goldens/sub/a.png goldens/sub; do
        chmod 0 "$path"
        exits 2 $AS pngdiff goldens frames
        exits 1 $AS env GOLDEN_UPDATE=1 checker sub/a frames/sub/a.png
        if $AS golden-run; then fail "golden-run passed"; fi
        exits 1 $AS golden-update --all --force --from frames --no-manifest
        chmod a+rwx "$path"
    done
}

a_pass_that_cannot_be_printed_is_trouble() {
    old goldens/a.png
    old frames/a.png
    suite a
    without_stdout pngdiff goldens/a.png frames/a.png
    without_stdout pngdiff goldens frames --json
    without_stdout golden-run
    without_stdout golden-update --all
}

a_change_that_cannot_be_printed_is_not_made() {
    changed a
    old goldens/lost.png
    suite a
    without_stdout golden-update --all --prune
    without_stdout golden-update --all --prune --from frames
    same goldens/a.png goldens/lost.png
}

runs_and_checks_at_once_leave_a_sound_results_folder() {
    changed a b sub/c sub/d
    suite a b sub/c sub/d
    pids=
    for command in golden-run golden-run 'pngdiff goldens frames --out golden-out' \
        'checker sub/c frames/sub/c.png'; do
        $command >/dev/null &
        pids="$pids $!"
    done
    for pid in $pids; do ends 1 "$pid"; done
    rm golden.conf
    exits 0 golden-update --all
    has out '4 updated'
    equal "$(listing golden-out)" '.gitignore '
}

updates_at_once_leave_the_goldens_of_one_of_them() {
    changed a b c d e f
    for name in a b c d e f; do other "others/$name.png"; done
    golden-update --all --from frames &
    first=$!
    golden-update --all --from others
    ends 0 "$first"
    pngdiff -q goldens frames || pngdiff -q goldens others
}

run with_no_room_an_update_is_trouble_and_the_golden_stays
run with_no_room_a_failure_is_still_a_failure
run a_read_only_folder_of_goldens_is_trouble_for_an_update
run a_read_only_results_folder_turns_no_failure_into_a_pass
run a_read_only_artifact_can_be_accepted
run what_may_not_be_read_is_neither_a_pass_nor_replaced
run a_pass_that_cannot_be_printed_is_trouble
run a_change_that_cannot_be_printed_is_not_made
run runs_and_checks_at_once_leave_a_sound_results_folder
run updates_at_once_leave_the_goldens_of_one_of_them
finish
