# pngdiff on two files: verdicts, flags, output and exit codes.
. "$ROOT/tests/support/pngdiff.sh"

any_encoding_of_a_picture_is_identical() {
    picture a.png 9x9 rgba 404040ff 2,3,4,5=c0c0c0ff
    for format in rgb grey palette rgba16 rgb,interlaced; do
        picture b.png 9x9 "$format" 404040ff 2,3,4,5=c0c0c0ff
        exits 0 pngdiff --exact a.png b.png
        has out 'a.png vs b.png: identical'
        is_empty err
    done
}

the_area_gate_passes_at_its_limit_and_fails_one_past() {
    red a.png
    red at.png 0,0,160,4=bf616bff
    red past.png 0,0,160,4=bf616bff 0,9,1,1=bf616bff
    exits 0 pngdiff a.png at.png
    has out 'room left'
    exits 1 pngdiff a.png past.png
    matches out 'area gate +FAILED: 641 pixels differ, 640 allowed'
    exits 0 pngdiff --area 641 a.png past.png
    exits 1 pngdiff --area 1.99% a.png at.png
    exits 1 pngdiff --exact a.png at.png
}

the_channel_gate_follows_tolerance_and_strays() {
    red a.png
    red b.png 5,7,2,1=bf616dff
    exits 1 pngdiff a.png b.png
    matches out 'channel gate +FAILED'
    has out '2x1 at 5,7'
    has out 'expected #bf616aff, actual #bf616dff'
    has out '--diff FILE'
    exits 0 pngdiff --tolerance 3 a.png b.png
    exits 1 pngdiff --strays 1 a.png b.png
    exits 0 pngdiff --strays 2 a.png b.png
    exits 0 pngdiff --strays 0.01% a.png b.png
}

a_later_limit_overrides_an_earlier_one() {
    stray_pair
    exits 0 pngdiff --exact --strays 1 --area 1 a.png b.png
    exits 1 pngdiff --strays 1 --area 1 --exact a.png b.png
}

masks_leave_pixels_out() {
    stray_pair
    picture mask.png 200x160 rgba 000000ff 5,7,1,1=ffffffff
    exits 0 pngdiff --mask 0,0,1,1 --mask 5,7,1,1 a.png b.png
    has out '2 masked'
    exits 1 pngdiff --mask 6,7,1,1 a.png b.png
    exits 0 pngdiff --mask-image mask.png a.png b.png
    exits 2 pngdiff --mask 199,0,2,1 a.png b.png
    exits 2 pngdiff --mask 0,0,200,160 a.png b.png
    exits 2 pngdiff --mask-image none.png a.png a.png
    has err none.png
}

colour_under_alpha_0_counts_unless_ignored() {
    picture a.png 4x4 rgba ff000000
    picture b.png 4x4 rgba 00000000
    exits 1 pngdiff a.png b.png
    has out --ignore-invisible
    exits 0 pngdiff --ignore-invisible a.png b.png
}

two_sizes_are_different() {
    small a.png
    picture b.png 8x9 rgba bf616aff
    exits 1 pngdiff --tolerance 255 --area 100% a.png b.png
    has out 'expected 8x8, actual 8x9'
}

an_animation_needs_first_frame() {
    small a.png
    picture b.png 8x8 rgba,animated bf616aff
    exits 2 pngdiff a.png b.png
    has err --first-frame
    exits 0 pngdiff --first-frame a.png b.png
}

the_pixel_limit_is_inclusive() {
    small a.png
    exits 0 pngdiff --pixel-limit 64 a.png a.png
    exits 2 pngdiff --pixel-limit 63 a.png a.png
    has err --pixel-limit
}

a_file_that_cannot_be_read_is_trouble_and_is_named() {
    small a.png
    : >empty.png
    mkdir folder.png
    dd if=a.png of=cut.png bs=100 count=1 2>/dev/null
    for bad in missing.png empty.png folder.png cut.png; do
        exits 2 pngdiff a.png "$bad"
        has err "pngdiff: $bad: "
        is_empty out
        exits 2 pngdiff "$bad" a.png
        exits 2 pngdiff "$bad" "$bad"
    done
}

warnings_go_to_stderr_and_keep_the_verdict() {
    small a.png
    picture b.png 8x8 rgba,gamma bf616aff
    exits 0 pngdiff a.png b.png
    has err 'pngdiff: warning: '
    lacks out warning
}

options_stand_anywhere_and_in_any_spelling() {
    stray_pair
    exits 0 pngdiff a.png --strays=1 b.png
    exits 0 pngdiff a.png b.png --strays 1 --threads 1 -j4
    exits 1 pngdiff -qod.png a.png b.png
    is_empty out
    exists d.png
    mv b.png ./--exact
    exits 0 pngdiff --strays 1 -- a.png --exact
}

a_bad_option_is_a_usage_error() {
    small a.png
    for flag in --tolerance=256 --tolerance=2x --tolerance=-1 --tolerance= --area=0.02 \
        --area=101% --strays=x --mask=1,2,3 --pixel-limit=0 --threads=x --diff-style=loud \
        --color=pink --exact=1 -j0 -x --diff=- --diff -out --tol=2; do
        exits 2 pngdiff a.png a.png "$flag"
        has err "Try 'pngdiff --help'"
        is_empty out
    done
    exits 2 pngdiff --diff --json a.png a.png
    has err '--diff needs a value'
    exits 2 pngdiff --mask-image a.png --mask-image a.png a.png a.png
    has err 'only one'
    exits 2 pngdiff --show --json a.png a.png
    equal "$(ls)" a.png
}

a_typo_gets_a_suggestion() {
    exits 2 pngdiff --tolerence=2 a b
    has err 'did you mean --tolerance?'
    exits 2 pngdiff --jsno a b
    has err 'did you mean --json?'
    exits 2 pngdiff -exact a b
    has err 'did you mean --exact?'
    exits 2 pngdiff --xyzzy a b
    lacks err 'did you mean'
}

any_number_of_files_but_two_is_a_usage_error() {
    stray_pair
    cp a.png c.png
    exits 2 pngdiff
    exits 2 pngdiff a.png
    exits 2 pngdiff '' a.png
    exits 2 pngdiff ./*.png
    has err --diff
    same a.png c.png
}

help_fits_80_columns_and_every_flag_is_in_the_man_page() {
    exits 0 pngdiff --version
    matches out '^pngdiff [0-9]+\.[0-9]+\.[0-9]+$'
    exits 0 pngdiff -h
    equal "$(awk 'length > 80' "$OUT")" ''
    sed 's/\\-/-/g' "$ROOT/tools/pngdiff/pngdiff.1" >page
    sed -n 's/^  [ -]...\(--[a-z-]*\).*/\1/p' "$OUT" >flags
    has flags --tolerance
    while read -r flag; do has page "$flag"; done <flags
}

json_is_one_object_with_the_figures() {
    stray_pair
    exits 1 pngdiff --json --color=always a.png b.png
    has out '{"format": 1, "status": "different", "pass": false'
    json 'j["expected"] == {"path": "a.png", "width": 200, "height": 160} and
        j["allowed"] == {"delta": 2, "differing": 640, "strays": 0} and
        j["failed_gates"] == ["channel"] and j["worst_pixel"]["actual"] == "#000000ff"'
}

json_holds_an_error_in_reading() {
    small a.png
    exits 2 pngdiff --json -q a.png "$(printf 'no"\nsuch.png')"
    has err 'no"\x0asuch.png'
    json 'j["status"] == "error" and not j["pass"] and j["error"]["code"] == "missing-file"'
}

explain_names_the_cause_and_keeps_the_verdict() {
    red a.png
    red b.png 0,0,100,50=bf616bff
    exits 1 pngdiff --explain a.png b.png
    has out '#bf616a became #bf616b in 5,000 pixels'
    exits 0 pngdiff --explain --json a.png a.png
    has out '"cause": null'
    exits 1 pngdiff --explain --json a.png b.png
    json 'j["cause"]["kind"] == "recolor" and j["tightest"] == {"delta": 1, "differing": 5000}'
}

show_draws_a_change_and_nothing_else() {
    stray_pair
    exits 1 pngdiff --show a.png b.png
    has out '191;97;106'
    exits 0 pngdiff --show a.png a.png
    lacks out "$ESC"
}

pipes_serve_every_flag() {
    stray_pair
    mkfifo fifo
    for flag in --exact --explain --show --diff=d.png --out=out; do
        cat b.png | exits 1 pngdiff "$flag" a.png -
        has out 'a.png vs standard input'
        is_empty err
        cat a.png >fifo &
        exits 1 pngdiff "$flag" fifo b.png
        is_empty err
        wait
    done
    same out/a.actual.png b.png
    same out/b.expected.png a.png
    exits 2 pngdiff - - <a.png
    exits 2 pngdiff - a.png </dev/null
}

an_endless_pipe_that_is_no_png_is_refused() {
    small a.png
    exits 2 pngdiff --explain a.png /dev/zero
    has err /dev/zero
}

nothing_is_written_unless_asked_for() {
    stray_pair
    exits 1 pngdiff --explain a.png b.png
    equal "$(ls -A | tr '\n' ' ')" 'a.png b.png '
}

the_diff_image_maps_the_change() {
    stray_pair
    exits 1 pngdiff --diff d.png --diff-style plain a.png b.png
    has out d.png
    equal "$(picture d.png 5,7)" '200x160 ff00ffff'
    equal "$(picture d.png 6,7)" '200x160 000000ff'
    exits 1 pngdiff -o d.png a.png b.png
    picture d.png 6,7 | grep -q '^200x160 \([1-5].\)\1\1ff$' || fail 'no dark grey context'
}

a_pass_removes_a_stale_diff_only_if_it_is_a_regular_file() {
    small a.png
    red b.png
    exits 1 pngdiff --diff d.png a.png b.png
    ln -s d.png link.png
    mkdir folder
    exits 2 pngdiff --diff d.png a.png missing.png
    exits 0 pngdiff --diff link.png a.png a.png
    exits 0 pngdiff --diff folder a.png a.png
    exists link.png
    exists folder
    exits 0 pngdiff --diff d.png a.png a.png
    absent d.png
}

the_diff_never_names_an_input() {
    stray_pair
    picture mask.png 200x160 rgba 000000ff
    cat a.png b.png mask.png >before
    ln -s b.png soft.png
    ln a.png hard.png
    for name in a.png ./b.png "$PWD/a.png" soft.png hard.png ./mask.png; do
        exits 2 pngdiff --mask-image mask.png --diff "$name" a.png b.png
        has err 'would destroy'
        exits 2 pngdiff --mask-image mask.png --strays 1 --diff "$name" a.png b.png
    done
    exits 2 pngdiff --diff b.png a.png soft.png
    exits 2 pngdiff --diff a.png - b.png <hard.png
    cat a.png b.png mask.png | same - before
}

the_diff_can_go_down_a_pipe() {
    stray_pair
    mkfifo fifo
    cat fifo >piped.png &
    exits 1 pngdiff --diff fifo a.png b.png
    wait
    exits 1 pngdiff --diff d.png a.png b.png
    same piped.png d.png
    exits 1 pngdiff --diff /dev/null a.png b.png
    [ -e /dev/stdout ] || skip "no /dev/stdout"
    exits 1 pngdiff -q --diff /dev/stdout a.png b.png
    same out d.png
    pngdiff -q --diff /dev/stdout a.png b.png | same - d.png
    exits 0 pngdiff -q --diff /dev/stdout a.png a.png
    is_empty out
}

a_diff_that_cannot_be_written_is_trouble_and_leaves_nothing() {
    stray_pair
    exits 2 pngdiff --json --diff none/d.png a.png b.png
    has out '"status": "error"'
    has err none/d.png
    needs_file_limit
    got=$( (ulimit -f 0 && exec pngdiff --diff d.png a.png b.png) 2>&1 || echo "exit $?")
    case $got in *d.png*'exit 2') ;; *) fail "$got" ;; esac
    equal "$(ls -A | tr '\n' ' ')" 'a.png b.png '
}

out_holds_a_failure_until_it_passes() {
    mkdir goldens
    red goldens/logo.png
    red frame.png 5,7,1,1=000000ff
    exits 0 pngdiff --out out goldens/logo.png goldens/logo.png
    absent out
    exits 1 pngdiff --out out goldens/logo.png frame.png
    has out 'golden-update --from out --goldens goldens logo'
    same out/logo.expected.png goldens/logo.png
    same out/logo.actual.png frame.png
    exists out/logo.diff.png
    exists out/index.html
    echo mine >out/notes
    exits 0 pngdiff --out out --strays 1 goldens/logo.png frame.png
    equal "$(ls out)" notes
}

out_holds_no_absolute_path() {
    stray_pair
    exits 1 pngdiff --out "$PWD/results" "$PWD/a.png" "$PWD/b.png"
    lacks results/a.record "$PWD"
    lacks results/index.html "$PWD"
    has results/index.html --goldens
}

an_out_that_cannot_be_written_is_trouble() {
    stray_pair
    : >file
    exits 2 pngdiff --out file a.png b.png
    has err file
}

lost_output_is_never_a_pass() {
    small a.png
    for flag in --exact --json --help --version; do
        exits 2 sh -c 'exec "$@" >&-' sh pngdiff "$flag" a.png a.png
        has err 'standard output'
        exits 2 odd_stdout broken pngdiff "$flag" a.png a.png
        [ ! -c /dev/full ] || exits 2 sh -c 'exec "$@" >/dev/full' sh pngdiff "$flag" a.png a.png
    done
}

no_file_takes_the_place_of_a_closed_stream() {
    stray_pair
    exits 2 sh -c 'exec pngdiff a.png - <&-'
    has err 'standard input'
    exits 1 pngdiff --diff wanted.png a.png b.png
    exits 2 sh -c 'exec pngdiff --diff d.png a.png b.png <&- >&- 2>&-'
    same d.png wanted.png
}

colour_comes_only_on_a_terminal_or_on_request() {
    stray_pair
    exits 1 pngdiff a.png b.png
    lacks out "$ESC"
    exits 1 env NO_COLOR=1 pngdiff --color=always a.png b.png
    has out "$ESC"
    needs_terminal
    exits 1 odd_stdout terminal pngdiff a.png b.png
    has out "$ESC"
    for setting in NO_COLOR=1 TERM=dumb; do
        exits 1 odd_stdout terminal env "$setting" pngdiff a.png b.png
        lacks out "$ESC"
    done
    exits 1 odd_stdout terminal pngdiff --color never a.png b.png
    lacks out "$ESC"
}

a_large_failure_leaves_the_same_files_on_one_thread_and_two() {
    picture a.png 600x400 rgba ffffffff
    picture b.png 600x400 rgba ffffffff 10,10,50,50=000000ff
    [ "$(wc -c <a.png)" -gt 131072 ] || fail 'the golden is too small to be filed on two threads'
    exits 1 pngdiff a.png b.png --out out --threads 1
    mv out one
    exits 1 pngdiff a.png b.png --out out --threads 2
    diff -r one out
    same out/a.expected.png a.png
    exists out/.gitignore
    exists out/index.files/*.js
}

run a_large_failure_leaves_the_same_files_on_one_thread_and_two
run any_encoding_of_a_picture_is_identical
run the_area_gate_passes_at_its_limit_and_fails_one_past
run the_channel_gate_follows_tolerance_and_strays
run a_later_limit_overrides_an_earlier_one
run masks_leave_pixels_out
run colour_under_alpha_0_counts_unless_ignored
run two_sizes_are_different
run an_animation_needs_first_frame
run the_pixel_limit_is_inclusive
run a_file_that_cannot_be_read_is_trouble_and_is_named
run warnings_go_to_stderr_and_keep_the_verdict
run options_stand_anywhere_and_in_any_spelling
run a_bad_option_is_a_usage_error
run a_typo_gets_a_suggestion
run any_number_of_files_but_two_is_a_usage_error
run help_fits_80_columns_and_every_flag_is_in_the_man_page
run json_is_one_object_with_the_figures
run json_holds_an_error_in_reading
run explain_names_the_cause_and_keeps_the_verdict
run show_draws_a_change_and_nothing_else
run pipes_serve_every_flag
run an_endless_pipe_that_is_no_png_is_refused
run nothing_is_written_unless_asked_for
run the_diff_image_maps_the_change
run a_pass_removes_a_stale_diff_only_if_it_is_a_regular_file
run the_diff_never_names_an_input
run the_diff_can_go_down_a_pipe
run a_diff_that_cannot_be_written_is_trouble_and_leaves_nothing
run out_holds_a_failure_until_it_passes
run out_holds_no_absolute_path
run an_out_that_cannot_be_written_is_trouble
run lost_output_is_never_a_pass
run no_file_takes_the_place_of_a_closed_stream
run colour_comes_only_on_a_terminal_or_on_request
finish
