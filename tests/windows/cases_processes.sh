# How golden-run starts and ends commands on Windows.
. "$ROOT/tests/windows/wine.sh"

# Wine sets TEMP itself, and takes TMPDIR for its server's.
TEMP_FOLDER=$(winepath -u "$(windows actor variables TEMP | cut -d = -f 2)")
scratch_folders() { ls "$TEMP_FOLDER" | grep -c '^golden-run-tmp' || true; }
tmp_is_empty() { equal "$(scratch_folders)" 0; }

words_reach_a_command_as_they_are() {
    manifest '@kind functional' "@command actor say \"$ODD\" \"\" \"a\\\"b\" \"c\\\\\" %OS% a&b *" a
    exits 1 windows golden-run
    has out "[$ODD][][a\"b][c\\][%OS%][a&b][*]"
}

a_batch_file_takes_words_and_not_code() {
    printf '@actor say %%*\r\n' >'my draw.cmd'
    manifest '@kind functional' '@command "./my draw" "a b" "x&echo>injected" plain' a
    exits 1 windows golden-run
    has out '[a b][x&echo>injected][plain]'
    absent injected
}

cmd_copies_a_frame_to_its_place() {
    picture frame.png 102030
    manifest '@command cmd /c copy frame.png {out}' a
    exits 0 windows golden-update --all
    exits 0 "$NATIVE/pngdiff" frame.png a.png
}

a_program_is_found_from_the_manifest_without_its_ending() {
    mkdir -p "$ODD/bin"
    cp "$BIN/tests/windows/actor.exe" "$ODD/bin/draw.exe"
    (cd "$ODD" && manifest '@kind functional' '@command bin/draw exists golden.conf' a)
    exits 0 windows golden-run --manifest "$ODD\\golden.conf"
}

what_cannot_start_or_crashes_says_why() {
    manifest '@kind functional' 'a @command=nowhere' 'b @command="actor crash"'
    exits 1 windows golden-run
    has out 'it is not in PATH'
    has out 'died by exception 0xC0000005 (access violation)'
}

a_row_has_its_own_variables_and_temporary_folder() {
    manifest '@kind functional' '@command actor variables GREETING Other TEMP' "a @env=\"greeting=café\""
    GREETING=ours OTHER=kept exits 1 windows golden-run
    has out 'GREETING=café'
    has out 'Other=kept'
    has out 'TEMP={tmp}'
    tmp_is_empty
}

a_frame_comes_through_stdout_and_a_fixture_is_copied() {
    echo disk >disk.img
    chmod a-w disk.img
    manifest "@fixture disk.img $(sha256sum <disk.img | cut -c 1-64)" \
        'a @stdout @command="actor draw /dev/stdout 0a0d1a"' \
        'b @kind=functional @command="actor draw {fixture} 000000"'
    exits 0 windows golden-update --all
    exits 0 windows golden-run
    picture wanted.img 0a0d1a
    exits 0 "$NATIVE/pngdiff" wanted.img a.png
    equal "$(cat disk.img)" disk
}

a_time_out_ends_the_grandchildren() {
    manifest '@kind functional' '@command actor parent beat 60' 'a @timeout=10'
    exits 1 windows golden-run
    matches out 'timed.out|timeout'
    is_dead beat
    tmp_is_empty
}

what_a_row_leaves_behind_ends_with_it() {
    manifest '@kind functional' '@command actor parent beat 0' a
    exits 0 windows golden-run
    is_dead beat
}

a_service_lives_as_long_as_its_rows() {
    manifest '@kind functional' '@service actor parent beat 60' '@ready actor exists beat' \
        '@setup actor draw {shared}/made 000000' '@teardown actor draw torn-down 000000' \
        '@command actor exists {shared}/made' a b
    exits 0 windows golden-run
    exists torn-down
    is_dead beat
    tmp_is_empty
}

# Wine turns SIGINT into Ctrl-C. A shell would start a background job with that signal ignored.
ctrl_c_ends_the_rows_and_cleans_up() {
    manifest '@kind functional' '@teardown actor draw torn-down 000000' \
        '@command actor parent beat 60' a
    env --default-signal=INT wine "$BIN/golden-run.exe" >"$OUT" 2>"$ERR" &
    await beat
    kill -INT $!
    status=0
    wait $! || status=$?
    equal $status $((0xc000013a & 255))
    exists torn-down
    is_dead beat
    tmp_is_empty
}

a_killed_run_takes_its_rows_along_and_the_next_sweeps_only_the_dead() {
    manifest '@kind functional' 'long @command="actor parent beat 60"' 'short @command="actor exists beat"'
    wine "$BIN/golden-run.exe" long >/dev/null 2>&1 &
    await beat
    exits 0 windows golden-run short
    equal "$(scratch_folders)" 1
    kill -KILL $!
    wait $! || true
    sleep 1
    is_dead beat
    exits 0 windows golden-run short
    tmp_is_empty
}

run words_reach_a_command_as_they_are
run a_batch_file_takes_words_and_not_code
run cmd_copies_a_frame_to_its_place
run a_program_is_found_from_the_manifest_without_its_ending
run what_cannot_start_or_crashes_says_why
run a_row_has_its_own_variables_and_temporary_folder
run a_frame_comes_through_stdout_and_a_fixture_is_copied
run a_time_out_ends_the_grandchildren
run what_a_row_leaves_behind_ends_with_it
run a_service_lives_as_long_as_its_rows
run ctrl_c_ends_the_rows_and_cleans_up
run a_killed_run_takes_its_rows_along_and_the_next_sweeps_only_the_dead
finish
