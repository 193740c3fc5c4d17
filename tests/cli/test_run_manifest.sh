# golden-run: how a manifest is read, and the guards that hold before any row runs.
. "$ROOT/tests/support/manifest.sh"

a_row_deleted_with_its_golden_breaks_the_pin() {
    suite 2 "@command cp $GREY {out}" a b
    cp "$GREY" a.png
    cp "$GREY" b.png
    exits 0 "$RUN"
    suite 2 "@command cp $GREY {out}" a
    rm b.png
    refused 'golden.conf:1: the pin expects 2 rows, and the manifest has 1'
    refused 'golden.conf:1: the pin' a
}

an_added_row_breaks_the_pin() {
    suite 1 '@command touch ran' a b
    refused 'golden.conf:1: the pin expects 1 row, and the manifest has 2'
}

the_pin_must_be_there_once_and_in_digits() {
    printf '@command touch ran\na\n' >golden.conf
    refused 'golden.conf:1: no pin; add the line "# expect: 1"'
    bad '# expect: 1' 'a second "# expect:" pin'
    suite 1x '@command touch ran' a
    refused 'golden.conf:1: the pin must be'
}

a_suite_with_no_rows_is_no_pass() {
    suite 0 '@command touch ran'
    refused 'it has no rows'
    : >golden.conf
    refused 'golden.conf:1: no rows'
}

names_must_be_unique_even_in_letter_case() {
    bad first "duplicate name 'first'; the first is on line 3"
    bad FIRST 'only in letter case'
}

a_name_must_stay_inside_its_folder() {
    for name in ../up /root -flag 'a\b' a//b; do bad "$name" 'name'; done
}

an_unknown_key_is_refused_with_a_guess() {
    bad 'b @tolerence=3' 'did you mean @tolerance?'
    bad '@frobnicate 1' 'unknown key @frobnicate'
}

a_bad_value_is_refused_with_its_key() {
    for setting in tolerance=256 tolerance=-1 area=0.5 area=101% strays=x mask=1,2,3 timeout=0 \
        timeout=1s timeout=1,5 kind=text serial=maybe golden= 'golden={out}' fixture=disk.img; do
        bad "b @$setting" "@${setting%%=*}"
    done
    bad 'b @kind=bytes @ignore=4' 'is not OFFSET:LENGTH'
    bad 'b @kind=bytes @field=4:2' 'is not ROLE:OFFSET:LENGTH'
}

a_key_that_would_do_nothing_is_refused() {
    bad 'b @kind=functional @tolerance=3' '@tolerance does nothing on a row of @kind functional'
    bad 'b @ignore=0:4' '@ignore does nothing on a row of @kind image'
}

broken_syntax_is_refused_by_its_cause() {
    bad 'b "open' 'a " is never closed'
    bad 'b --flag \' 'does not continue a line'
    bad '<<<<<<< HEAD' 'a merge conflict'
    bad '@tolerance 3 @area 4' 'takes one value'
    bad 'b @command="x {2}" one' "no argument for {2}"
    bad 'b @command="x {fixture}"' 'has no @fixture'
    printf '#\0 \0e\0' >golden.conf
    refused 'golden.conf:1: a NUL byte'
    suite 1 a
    refused "golden.conf:2: row 'a' has no command"
}

words_are_split_on_blanks_with_quotes_and_no_shell() {
    suite 1 '@kind functional' "$ECHO {args}" \
        'a  one	"two words" '\''say "hi"'\'' "" x"y z" "q\"\\" $HOME * ;ls @@at "@quoted" #fff # why'
    exits 0 "$RUN"
    equal "$(cat a.words)" '[one][two words][say "hi"][][xy z][q"\][$HOME][*][;ls][@at][@quoted][#fff]'
}

a_doubled_at_sign_is_one_wherever_it_stands() {
    suite 1 '@kind functional' "$ECHO {args}" "a @@x=1 me@@host me@host '@@ y' @@@@ z@"
    exits 0 "$RUN"
    equal "$(cat a.words)" '[@x=1][me@host][me@host][@ y][@@][z@]'
}

placeholders_are_filled_after_splitting() {
    suite 1 '@kind functional' "$ECHO {name} --last={2} {1} all={args} {{name}} {other}" \
        '"a b" "1 1" {name}'
    exits 0 "$RUN"
    equal "$(cat 'a b.words')" '[a b][--last=a b][1 1][all=1 1 a b][{name}][{other}]'
}

a_default_holds_for_the_rows_below_and_a_setting_for_its_row() {
    suite 4 "@command cp $FAINT {out}" above @exact below 'own @tolerance=1 @area=1' after
    for name in above below own after; do cp "$GREY" $name.png; done
    exits 1 "$RUN"
    equal "$(grep -E '^(PASS|FAIL)' "$OUT" | cut -d: -f1 | tr '\n' ,)" \
        'PASS  above,FAIL  below,PASS  own,FAIL  after,'
}

line_endings_a_bom_and_tabs_change_nothing() {
    printf '\357\273\277# expect: 2\r\n\r\n@kind\tfunctional\r\n%s {args}\r\n\ta\tx \r\nb y' \
        "$ECHO" >golden.conf
    exits 0 "$RUN"
    equal "$(cat a.words b.words)" '[x][y]'
    printf '\r\nc @nope' >>golden.conf
    refused 'golden.conf:7: '
}

flags_make_a_bare_list_a_suite() {
    mkdir img
    cp "$GREY" img/a-ref.png
    suite 1 "a $GREY"
    exits 0 "$RUN" --command 'cp {1} {out}' --golden 'img/{name}-ref.png'
    suite 1 "a $SPOT"
    exits 1 "$RUN" --command 'cp {1} {out}' --golden 'img/{name}-ref.png'
    has out "golden-update --from golden-out --golden 'img/{name}-ref.png' a"
}

the_manifest_is_found_and_its_folder_is_home() {
    refused 'there is no golden.conf or goldens/golden.conf'
    mkdir goldens
    printf '#!/bin/sh\ncp frame.bin "$1"\n' >goldens/render
    chmod +x goldens/render
    cp "$GREY" goldens/frame.bin
    cp "$GREY" goldens/inner.png
    (cd goldens && suite 1 '@command ./render {out}' inner)
    exits 0 "$RUN"
    has out 'PASS  inner'
    jobs_of 1 'outer true'
    exits 0 "$RUN"
    has out 'PASS  outer'
    exits 0 "$RUN" --manifest "$PWD/goldens/golden.conf"
    has out 'PASS  inner'
    refused 'nope.conf' --manifest nope.conf
}

a_golden_with_no_row_is_a_fault() {
    mkdir -p img/deep
    suite 1 '@command touch ran' '@golden img/{name}-ref.png' a
    : >img/deep/lost-ref.png
    refused 'golden.conf:3: img/deep/lost-ref.png matches the golden pattern'
    refused 'lost-ref.png' a
    refused 'lost-ref.png' --preflight-only
}

a_golden_is_watched_after_the_last_row_of_its_kind_goes() {
    suite 1 '@command touch ran' a '@kind bytes'
    : >lost.hex
    refused 'lost.hex matches the golden pattern {name}.hex'
}

results_masks_inputs_and_spares_are_not_lost_goldens() {
    mkdir docs other
    cp "$SPOT" input.png
    cp "$GREY" a.png
    "$AIDS/picture" mask.png 10x10 rgb 000000ff 0,0,1,1=ffffffff
    touch docs/logo.png other/theirs.png other/golden.conf
    suite 1 '@spare docs/*' '@command cp input.png {out}' 'a @mask-image=mask.png'
    exits 1 "$RUN" --out kept
    exits 1 "$RUN"
    exits 0 "$RUN" --preflight-only
    rm kept/.gitignore
    exits 0 "$RUN" --preflight-only
    rm kept/a.record
    refused 'kept/a.actual.png matches'
}

a_folder_that_commands_read_holds_no_lost_goldens() {
    mkdir -p frames/deep
    touch frames/a.png frames/unused.png frames/deep/unused.png
    for command in 'cp frames/{name}.png {out}' "cp '$PWD/frames/a.png' {out}" \
        'draw --in=./frames/deep/x' "sh -c 'cat <frames/a.png >{out}'"; do
        suite 1 "@command $command" a
        exits 0 "$RUN" --preflight-only
        exits 0 "$RUN" --preflight-only --manifest "$PWD/golden.conf"
    done
    mkdir frames-old frames2
    suite 1 '@command draw {name} frames-old/x frames2/x' frames
    refused 'frames/unused.png matches'
}

a_folder_of_goldens_is_watched_though_commands_read_it() {
    mkdir -p img/menus
    touch img/lost.png img/menus/lost.png
    suite 1 '@command draw img/font.ttf img/menus/items.txt' '@golden img/{name}.png' menus/open
    refused 'img/lost.png matches'
    has err 'img/menus/lost.png matches'
}

what_another_run_is_writing_is_no_lost_golden() {
    mkdir -p tmp/golden-run-tmp.abcdef/0a results img
    touch tmp/golden-run-tmp.abcdef/0a/golden-output.png results/b.actual.png
    echo '*' >results/.gitignore
    suite 1 '@command touch ran' a
    exits 0 "$RUN" --preflight-only
    touch img/lost.png
    echo '*.tmp' >img/.gitignore
    refused 'img/lost.png matches'
}

witnesses_are_checked_in_both_directions() {
    mkdir t
    suite 2 '@kind functional' '@command touch ran' '@witness t/{name}.sh' a b
    touch t/a.sh t/c.sh
    refused 'golden.conf:6: the witness t/b.sh is missing'
    has err 'golden.conf:4: t/c.sh matches the witness pattern t/{name}.sh and has no row'
    touch t/b.sh
    refused 't/c.sh matches'
    mv t/c.sh t/notes.txt
    exits 0 "$RUN"
}

a_missing_requirement_or_mask_stops_everything() {
    suite 2 '@command touch ran' '@require rom.bin' '@require {name}.txt' a 'b @mask-image=m.png'
    touch a.txt
    refused 'golden.conf:3: the required file rom.bin is missing' a
    has err 'golden.conf:6: the required file b.txt is missing'
    has err 'golden.conf:6: the mask image m.png is missing'
    touch rom.bin b.txt m.png
    exits 0 "$RUN" --preflight-only
    absent ran
}

a_drifted_fixture_stops_everything() {
    suite 1 '@kind functional' '@command touch ran' "@fixture disk.img $ABC" a
    refused 'golden.conf:4: the fixture disk.img is missing'
    printf abd >disk.img
    refused 'golden.conf:4: the fixture disk.img has drifted'
    printf abc >disk.img
    exits 0 "$RUN"
}

a_fixture_is_copied_for_the_run_or_for_each_row() {
    printf abc >disk.img
    chmod a-w disk.img
    write='@command sh -c '\''printf {name} >>$0; cp $0 {name}.seen'\'' {fixture}'
    suite 4 '@kind functional' "$write" "@fixture disk.img $ABC" a b @private c d
    exits 0 "$RUN" -j 1
    equal "$(cat b.seen) $(cat c.seen) $(cat d.seen) $(cat disk.img)" 'abcab abcc abcd abc'
    has err "a row wrote to the run's copy of disk.img"
    exits 0 "$RUN" c d
    is_empty err
    no_temporaries
}

a_filter_that_selects_nothing_is_a_fault() {
    suite 2 '@command touch ran' menu clock
    refused "no row matches 'clok'; did you mean 'clock'?" menu clok
    refused "no row matches 'x*'" 'x*'
    refused '--exclude leaves no row' --exclude '*'
    refused 'shard 3/3 is empty' --shard 3/3
}

names_globs_and_excludes_select_in_manifest_order() {
    suite 5 '@command touch ran' ui/b ui/a/slow core 'x[1]' x1
    equal "$(listed)" 'ui/b ui/a/slow core x[1] x1 '
    equal "$(listed core 'ui/*' core)" 'ui/b ui/a/slow core '
    equal "$(listed --exclude '*slow' --exclude 'x*')" 'ui/b core '
    equal "$(listed 'x[1]')" 'x[1] '
    absent ran
}

shards_deal_out_each_selected_row_once() {
    jobs_of 7 "$(numbered 7 'r%d true')"
    equal "$(listed --shard 1/3)|$(listed --shard 2/3)|$(listed --shard 3/3)" \
        'r1 r4 r7 |r2 r5 |r3 r6 '
    equal "$(listed --shard 2/2 --exclude r1)" 'r3 r5 r7 '
    exits 0 "$RUN" --shard 2/3
    ends_with '2 passed, 0 failed'
    for shard in 0/3 4/3 1/0 1 1/3x; do refused 'is not I/N' --shard $shard; done
}

init_writes_a_sound_manifest_and_replaces_none() {
    exits 0 "$RUN" --init
    exits 0 "$RUN" --preflight-only
    cp golden.conf before
    exits 2 "$RUN" --init --command other
    same golden.conf before
    mkdir goldens
    mv golden.conf goldens
    exits 2 "$RUN" --init
    absent golden.conf
    exits 2 "$RUN" --init --manifest new.conf --command 'a "b'
    absent new.conf
}

a_new_suite_goes_from_init_to_green_to_an_accepted_change() {
    cp "$GREY" frame.bin
    exits 0 "$RUN" --init --command 'cp frame.bin {out}'
    exits 1 "$RUN"
    has out 'golden-update --from golden-out example'
    exits 0 "$BIN/golden-update" example
    exits 0 "$RUN"
    cp "$SPOT" frame.bin
    exits 1 "$RUN"
    exits 0 "$BIN/golden-update" --from golden-out example
    exits 0 "$RUN"
    exits 0 "$BIN/pngdiff" --exact goldens/example.png "$SPOT"
}

# past TEXT: the limit is named, though memory is short.
past() {
    exits 2 limited "$RUN"
    has err "$1"
    absent ran
}

a_manifest_past_a_limit_is_refused_in_little_memory() {
    needs_limit
    exits 2 limited "$RUN" --manifest /dev/zero
    has err 'larger than the limit of 16777216 bytes'
    suite 1 '@command touch ran' "a $(numbered 20000 x%d | tr '\n' ' ')"
    past 'golden.conf:3: a line longer than the limit of 65536 bytes'
    suite 100001 '@command touch ran'
    numbered 100001 r%d >>golden.conf
    past 'golden.conf:100003: more than the limit of 100000 rows'
    suite 1 '@command touch ran' "@mask $(numbered 257 %d,0,1,1 | tr '\n' ' ')" a
    past 'golden.conf:3: @mask: more than the limit of 256'
    suite 90000 '@command touch ran' "@golden $(numbered 17 %0200d | tr '\n' /){name}.png"
    numbered 90000 r%d >>golden.conf
    past 'the rows pass the limit of 96 MiB'
    suite 1 '@command touch ran' a
    mkdir -p "$(numbered 70 d%d | tr '\n' /)"
    past '64'
}

the_largest_suite_is_listed_in_little_memory() {
    needs_limit
    suite 100000 '@command touch ran'
    numbered 100000 'r%d --size 640x480' >>golden.conf
    exits 0 limited "$RUN" --preflight-only
    has out '100000 of 100000 rows'
}

a_pattern_is_watched_with_no_row_under_it_or_one_alone() {
    mkdir t img
    touch t/a.sh t/lost.sh img/lost.png
    jobs_of 1 'a true' '@witness t/{name}.sh' '@golden img/{name}.png'
    refused 'golden.conf:5: t/lost.sh matches'
    has err 'golden.conf:6: img/lost.png matches'
    jobs_of 1 'a true @witness=t/{name}.sh'
    refused 'golden.conf:4: t/lost.sh matches'
}

a_script_that_a_row_only_calls_is_still_a_lost_witness() {
    touch a.sh b.sh
    suite 1 '@kind functional' '@command sh {name}.sh b.sh' '@witness {name}.sh' a
    refused 'b.sh matches'
}

every_witness_and_fixture_is_checked() {
    for lost in a b c; do
        for name in a b c; do printf abc | tee $name.img >$name.sh; done
        suite 3 '@kind functional' '@command touch ran' '@witness {name}.sh' \
            "@fixture {name}.img $ABC" a b c
        rm $lost.sh
        echo >>$lost.img
        refused "the witness $lost.sh is missing"
        has err "the fixture $lost.img has drifted"
    done
}

a_mask_line_under_a_row_starts_the_list_anew() {
    suite 4 "@command cp $SPOT {out}" '@mask 2,3,1,2' '@mask 3,3,1,2' both '@mask 2,3,1,2' half \
        'added @mask=3,3,1,2' '@mask 2,3,2,2' 'cleared @mask=none'
    for name in both half added cleared; do cp "$GREY" $name.png; done
    exits 1 "$RUN" --format compact
    equal "$(grep ^FAIL "$OUT" | cut -d: -f1 | tr '\n' ,)" 'FAIL  half,FAIL  cleared,'
}

run a_row_deleted_with_its_golden_breaks_the_pin
run an_added_row_breaks_the_pin
run the_pin_must_be_there_once_and_in_digits
run a_suite_with_no_rows_is_no_pass
run names_must_be_unique_even_in_letter_case
run a_name_must_stay_inside_its_folder
run an_unknown_key_is_refused_with_a_guess
run a_bad_value_is_refused_with_its_key
run a_key_that_would_do_nothing_is_refused
run broken_syntax_is_refused_by_its_cause
run words_are_split_on_blanks_with_quotes_and_no_shell
run a_doubled_at_sign_is_one_wherever_it_stands
run placeholders_are_filled_after_splitting
run a_default_holds_for_the_rows_below_and_a_setting_for_its_row
run line_endings_a_bom_and_tabs_change_nothing
run flags_make_a_bare_list_a_suite
run the_manifest_is_found_and_its_folder_is_home
run a_golden_with_no_row_is_a_fault
run a_golden_is_watched_after_the_last_row_of_its_kind_goes
run results_masks_inputs_and_spares_are_not_lost_goldens
run a_folder_that_commands_read_holds_no_lost_goldens
run a_folder_of_goldens_is_watched_though_commands_read_it
run what_another_run_is_writing_is_no_lost_golden
run witnesses_are_checked_in_both_directions
run a_missing_requirement_or_mask_stops_everything
run a_drifted_fixture_stops_everything
run a_fixture_is_copied_for_the_run_or_for_each_row
run a_filter_that_selects_nothing_is_a_fault
run names_globs_and_excludes_select_in_manifest_order
run shards_deal_out_each_selected_row_once
run init_writes_a_sound_manifest_and_replaces_none
run a_new_suite_goes_from_init_to_green_to_an_accepted_change
run a_manifest_past_a_limit_is_refused_in_little_memory
run the_largest_suite_is_listed_in_little_memory
run a_pattern_is_watched_with_no_row_under_it_or_one_alone
run a_script_that_a_row_only_calls_is_still_a_lost_witness
run every_witness_and_fixture_is_checked
run a_mask_line_under_a_row_starts_the_list_anew
finish
