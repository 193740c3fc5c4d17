# pngdiff on two folders.
. "$ROOT/tests/support/pngdiff.sh"

# both NAME...: the same small picture under each name, in a/ and in b/.
both() {
    small seed
    for name; do
        mkdir -p "$(dirname "a/$name")" "$(dirname "b/$name")"
        cp seed "a/$name"
        cp seed "b/$name"
    done
}

spoil() { small "$1" 1,1,1,1=000000ff; }
totals() { equal "$(tail -n 1 "$OUT")" "$1"; }

equal_folders_pass_in_one_line() {
    both one.png deep/er/two.PNG x.y.png
    echo text >a/notes.txt
    exits 0 pngdiff a b/
    equal "$(cat "$OUT")" '3 passed, 0 failed'
    is_empty err
    exits 0 pngdiff -v a b
    has out 'deep/er/two.PNG: identical'
    exits 0 pngdiff -q a b
    is_empty out
}

a_change_at_any_depth_fails_and_limits_apply() {
    both one.png deep/er/two.Png
    spoil b/deep/er/two.Png
    exits 1 pngdiff a b
    has out 'deep/er/two.Png: different'
    totals '1 passed, 1 failed'
    exits 0 pngdiff --strays 1 --area 1 a b
    has out 'deep/er/two.Png: within tolerance'
    picture mask 8x8 rgba 000000ff 1,1,1,1=ffffffff
    cat mask | exits 0 pngdiff --mask-image /dev/stdin a b
}

a_file_on_one_side_is_a_failure() {
    both gone.png kept.png new.png
    rm b/gone.png a/new.png
    exits 1 pngdiff a b
    has out 'gone.png: missing: only in a'
    has out 'new.png: missing: only in b'
    totals '1 passed, 2 failed'
}

an_unreadable_file_is_trouble_and_stops_nothing() {
    both 1.png 2.png 3.png 4.png 5.png
    : >b/1.png
    rm a/2.png b/3.png
    ln -s nowhere a/2.png
    mkfifo b/3.png
    spoil b/4.png
    exits 2 pngdiff a b
    has err 'b/1.png: '
    has err 'a/2.png: is a link to a missing file'
    has err 'b/3.png: is a pipe'
    has out '4.png: different'
    totals '1 passed, 4 failed'
}

an_unreadable_folder_is_trouble_and_stops_nothing() {
    needs_permissions
    both shut/1.png z.png
    chmod 0 a/shut b/shut
    exits 2 pngdiff a b
    has err a/shut
    totals '1 passed, 1 failed'
}

a_folder_past_64_levels_is_trouble_and_stops_nothing() {
    deep=$(awk 'BEGIN { while (i++ < 64) printf "d/" }')
    both "${deep}last.png" z.png
    exits 0 pngdiff a b
    totals '2 passed, 0 failed'
    both "${deep}d/past.png"
    exits 2 pngdiff a b
    has err 'more than 64 folders deep'
    totals '2 passed, 1 failed'
}

nothing_to_compare_is_trouble() {
    mkdir a b
    exits 2 pngdiff a b
    has err 'no PNG'
    both one.png
    exits 2 pngdiff a none
    has err 'none: no such folder'
    exits 2 pngdiff a b/one.png
    has err 'a: is a folder'
    exits 2 pngdiff --diff d.png a b
    has err --out
    exits 2 pngdiff --json none b
    json 'j["rows"] == [] and not j["pass"] and j["error"]["code"] == "missing-file"'
}

the_report_is_sorted_and_the_same_for_any_number_of_jobs() {
    both z.png a/b.png a.png a-b.png B.png m/1.png m/2.png m/3.png
    picture a/B.png 900x900 rgba 112233ff
    cp a/B.png b/B.png
    spoil b/m/2.png
    exits 1 pngdiff -v -j1 a b
    cp "$OUT" wanted
    equal "$(sed -n 's/^\([^ ]*\)\.png: .*/\1/p' wanted | tr '\n' ' ')" 'B a-b a a/b m/1 m/2 m/3 z '
    for flag in -j2 -j16 --threads=1; do
        exits 1 pngdiff -v "$flag" a b
        same out wanted
    done
}

thousands_of_rows_keep_their_order() {
    both 0000.png
    picture a/0000.png 1200x1200 rgba 112233ff
    cp a/0000.png b/0000.png
    awk 'BEGIN { for (i = 1; i < 2200; i++) { f = sprintf("a/%04d.png", i); printf "" >f; close(f) } }'
    exits 1 pngdiff -v -j4 a b
    totals '1 passed, 2199 failed'
    sed '$d' "$OUT" | LC_ALL=C sort -cu
}

json_has_the_shape_of_a_suite() {
    both bad.png changed.png gone.png new.png sub/same.png
    : >b/bad.png
    spoil b/changed.png
    rm b/gone.png a/new.png
    exits 2 pngdiff --json --explain a b
    json '(j["format"], j["passed"], j["failed"], j["pass"]) == (1, 1, 4, False) and
        [r["status"] for r in j["rows"]] ==
            ["error", "different", "missing-actual", "missing-golden", "identical"] and
        j["rows"][4]["name"] == "sub/same.png" and j["rows"][1]["differing"] == 1 and
        j["rows"][1]["actual"]["path"] == "b/changed.png" and "cause" in j["rows"][1]'
}

any_file_name_will_do() {
    set -- -dash.png 'two words.png' "it's \"so\".png" 'back\slash.png' .png ..png x.png.png \
        "$(printf 'new\nline\033[0m.png')" 'é.png' folder.png/in.png
    both "$@"
    for name; do spoil "b/$name"; done
    exits 1 pngdiff --out out a b
    has out 'new\x0aline\x1b[0m.png: different'
    totals '0 passed, 10 failed'
    exists 'out/two words.diff.png'
    exists out/.png.diff.png
    exits 1 pngdiff --json a b
    json '"new\nline\x1b[0m.png" in [r["name"] for r in j["rows"]]'
}

links_are_followed_but_not_round_a_loop() {
    both one.png
    mkdir b/sub elsewhere
    small elsewhere/two.png
    spoil b/sub/two.png
    ln -s ../elsewhere a/sub
    ln -s . a/self
    ln -s .. b/sub/up
    ln -s one.png a/alias.png
    ln -s nowhere a/dangling
    cp b/one.png b/alias.png
    exits 1 pngdiff a b
    has out 'sub/two.png: different'
    totals '2 passed, 1 failed'
}

one_folder_may_lie_inside_the_other() {
    both one.png
    mv b a/new
    exits 0 pngdiff a a/new
    totals '1 passed, 0 failed'
}

out_holds_each_failure_until_it_passes() {
    both gone.png new.png same.png sub/changed.png
    spoil b/sub/changed.png
    rm b/gone.png a/new.png
    exits 1 pngdiff --out out a b
    has out 'out/index.html'
    totals '1 passed, 3 failed'
    same out/sub/changed.actual.png b/sub/changed.png
    exists out/sub/changed.diff.png
    exists out/gone.expected.png
    exists out/new.actual.png
    exists out/index.html
    absent out/same.record
    exits 2 pngdiff --out b/ a b
    absent b/.gitignore
    both gone.png new.png sub/changed.png
    exits 0 pngdiff --out out a b
    equal "$(find out -type f)" out/.gitignore
}

results_inside_a_folder_are_not_compared() {
    both one.png
    spoil b/one.png
    exits 1 pngdiff --out b/results a b
    exits 1 pngdiff a b
    totals '0 passed, 1 failed'
}

a_file_that_only_looks_like_a_result_is_compared() {
    both sub/x.diff.png
    spoil b/sub/x.diff.png
    for side in a b; do
        echo '*' >$side/sub/.gitignore
        echo mine >$side/sub/x.record
    done
    exits 1 pngdiff a b
}

a_name_too_long_for_a_record_can_pass() {
    both "$(printf '%0250d' 0).png"
    mkdir results
    exits 0 pngdiff a b --out results
    has err 'too long'
}

show_draws_each_change() {
    both one.png
    spoil b/one.png
    exits 1 pngdiff --show a b
    has out '191;97;106'
    is_empty err
}

a_terminal_gets_a_progress_line_that_is_wiped() {
    needs_terminal
    both 1.png 2.png
    exits 0 odd_stdout terminal pngdiff a b
    has out '[1/2]'
    has out "${ESC}[K2 passed, 0 failed"
}

lost_output_is_trouble() {
    both 1.png 2.png 3.png
    exits 2 odd_stdout broken pngdiff -v -j2 a b
    equal "$(grep -c 'standard output' "$ERR")" 1
}

run equal_folders_pass_in_one_line
run a_change_at_any_depth_fails_and_limits_apply
run a_file_on_one_side_is_a_failure
run an_unreadable_file_is_trouble_and_stops_nothing
run an_unreadable_folder_is_trouble_and_stops_nothing
run a_folder_past_64_levels_is_trouble_and_stops_nothing
run nothing_to_compare_is_trouble
run the_report_is_sorted_and_the_same_for_any_number_of_jobs
run thousands_of_rows_keep_their_order
run json_has_the_shape_of_a_suite
run any_file_name_will_do
run links_are_followed_but_not_round_a_loop
run one_folder_may_lie_inside_the_other
run out_holds_each_failure_until_it_passes
run results_inside_a_folder_are_not_compared
run a_file_that_only_looks_like_a_result_is_compared
run a_name_too_long_for_a_record_can_pass
run show_draws_each_change
run a_terminal_gets_a_progress_line_that_is_wiped
run lost_output_is_trouble
finish
