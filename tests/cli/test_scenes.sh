# A scene program seen from outside, and the project's own goldens through golden-run.
. "$ROOT/tests/support/test.sh"

unset TABLE INK
DOTS=$BIN/tests/aids/scene_tables

accept_dots() { exits 0 env GOLDEN_UPDATE=1 "$DOTS"; }

# Lays out a checkout as golden.conf expects it, whatever the build folder is called.
checkout() {
    mkdir goldens
    cp "$ROOT"/goldens/*.png "$ROOT/goldens/golden.conf" goldens
    ln -s "$BIN" build
}

a_scene_with_no_golden_fails_and_makes_none() {
    exits 1 "$DOTS"
    has out '0 passed, 2 failed'
    has err 'golden-update'
    exists golden-out/strict.actual.png
    absent goldens/strict.png
}

accepted_scenes_pass() {
    accept_dots
    exists goldens/deep/lenient.png
    exits 0 "$DOTS"
    has out '2 passed, 0 failed'
    is_empty err
}

each_scene_is_checked_with_its_own_limits() {
    accept_dots
    exits 1 env INK=bf616bff "$DOTS"
    has out 'FAIL strict'
    has out 'ok   deep/lenient'
    has err '#bf616a became #bf616b'
    for kind in expected actual diff; do exists "golden-out/strict.$kind.png"; done
    absent golden-out/deep/lenient.actual.png
}

names_select_scenes() {
    accept_dots
    exits 0 env INK=bf616bff "$DOTS" -- deep/lenient deep/lenient
    has out '1 passed, 0 failed'
    exits 1 env INK=bf616bff "$DOTS" strict
}

list_prints_the_names_and_checks_nothing() {
    exits 0 "$DOTS" --list
    printf 'strict\ndeep/lenient\n' >wanted
    same out wanted
    absent golden-out
}

render_writes_the_scene_at_its_scale_rounded_up() {
    accept_dots
    exits 0 "$DOTS" --render strict dot.png
    exits 0 "$BIN/pngdiff" --exact --json goldens/strict.png dot.png
    has out '"width": 17, "height": 15'
    exits 2 "$DOTS" --render strict dot.png/under-a-file.png
    has err 'dot.png'
}

a_wrong_command_line_is_trouble() {
    accept_dots
    for words in 'strict nothing' '--render nothing a.png' '--render strict' '--list strict' \
        '--update' 'strict --list'; do
        exits 2 "$DOTS" $words
        is_empty out
        has err "$DOTS: "
    done
    absent a.png
    exits 0 "$DOTS" --help
    has out '--render NAME FILE'
}

a_flawed_table_is_trouble_whatever_is_asked() {
    for flaw in 'empty:no scenes' 'twins:share one golden' 'escaping:../dot' 'nameless:no name'; do
        for word in dot --list; do
            exits 2 env TABLE="${flaw%%:*}" "$DOTS" "$word"
            has err "${flaw#*:}"
        done
    done
}

a_failed_drawing_is_trouble_and_never_becomes_a_golden() {
    exits 2 env TABLE=undrawable GOLDEN_UPDATE=1 "$DOTS"
    has err 'broken: the logo is missing'
    has out '1 passed, 1 failed'
    absent goldens/broken.png
    exits 2 env TABLE=undrawable "$DOTS" --render broken a.png
    absent a.png
}

a_failed_drawing_takes_away_the_frame_of_an_earlier_failure() {
    exits 1 env TABLE=renamed "$DOTS" broken
    exists golden-out/broken.actual.png
    exits 2 env TABLE=undrawable "$DOTS" broken
    absent golden-out/broken.actual.png
}

records() { (cd golden-out && find . -name '*.record' | LC_ALL=C sort | xargs); }

a_whole_run_leaves_no_result_for_a_name_that_is_gone() {
    exits 1 "$DOTS"
    exits 1 env TABLE=renamed "$DOTS" broken
    equal "$(records)" './broken.record ./deep/lenient.record ./strict.record'
    mkdir elsewhere
    (cd elsewhere && exits 1 env TABLE=renamed GOLDEN_OUT=../golden-out "$DOTS")
    equal "$(records)" './Strict.record ./broken.record'
    absent golden-out/deep/lenient.actual.png
}

a_whole_run_leaves_the_results_of_others() {
    cp "$DOTS" other
    exits 1 ./other deep/lenient
    "$BIN/tests/aids/picture" a.png 4x4 rgb 102030ff
    exits 1 "$BIN/tests/aids/checker" plain a.png
    exits 1 env TABLE=renamed "$DOTS"
    equal "$(records)" './Strict.record ./broken.record ./deep/lenient.record ./plain.record'
}

two_tables_of_one_program_keep_each_others_failures() {
    for _ in first again; do
        exits 1 env TABLE=both "$DOTS"
        equal "$(records)" './deep/lenient.record ./strict.record'
    done
}

an_update_that_names_no_scene_is_not_silent() {
    accept_dots
    exits 0 env GOLDEN_UPDATE=strcit "$DOTS"
    has err 'GOLDEN_UPDATE=strcit does nothing'
    exits 0 env GOLDEN_UPDATE=strict "$DOTS"
    is_empty err
}

an_unreadable_golden_is_trouble() {
    accept_dots
    echo 'not a picture' >goldens/strict.png
    exits 2 "$DOTS"
    has err 'strict.png'
}

the_scene_program_passes_our_goldens() {
    checkout
    exits 0 build/scenes
}

golden_run_passes_our_goldens_and_has_a_row_for_every_scene() {
    checkout
    exits 0 build/golden-run
    has out "$(build/scenes --list | grep -c .) passed, 0 failed"
}

golden_update_repairs_a_golden_that_golden_run_fails() {
    checkout
    cp goldens/widgets-light.png goldens/widgets-dark.png
    exits 1 build/golden-run widgets-dark
    has out 'golden-update'
    exits 0 build/golden-update widgets-dark
    exits 0 build/pngdiff --exact goldens/widgets-dark.png "$ROOT/goldens/widgets-dark.png"
}

the_example_pictures_are_what_their_program_draws() {
    exits 0 "$BIN/tests/example/example" .
    for name in expected actual picture; do
        exits 0 "$BIN/pngdiff" --exact "$ROOT/tests/example/$name.png" "$name.png"
    done
}

run a_scene_with_no_golden_fails_and_makes_none
run accepted_scenes_pass
run each_scene_is_checked_with_its_own_limits
run names_select_scenes
run list_prints_the_names_and_checks_nothing
run render_writes_the_scene_at_its_scale_rounded_up
run a_wrong_command_line_is_trouble
run a_flawed_table_is_trouble_whatever_is_asked
run a_failed_drawing_is_trouble_and_never_becomes_a_golden
run a_failed_drawing_takes_away_the_frame_of_an_earlier_failure
run a_whole_run_leaves_no_result_for_a_name_that_is_gone
run a_whole_run_leaves_the_results_of_others
run two_tables_of_one_program_keep_each_others_failures
run an_update_that_names_no_scene_is_not_silent
run an_unreadable_golden_is_trouble
run the_scene_program_passes_our_goldens
run golden_run_passes_our_goldens_and_has_a_row_for_every_scene
run golden_update_repairs_a_golden_that_golden_run_fails
run the_example_pictures_are_what_their_program_draws
finish
