# golden-run and golden-update: rows of `@kind frames`.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update

status_of() { sed -n "s|^{\"name\": \"$1\", \"status\": \"\\([a-z-]*\\)\".*|\\1|p" "$OUT"; }

# One row whose frames are the files of the folder `made`.
frames() {
    mkdir -p made/sub g/film/sub
    for name in one sub/two; do
        cp "$GREY" made/$name.png
        cp "$GREY" g/film/$name.png
    done
    printf ab >made/wire.bin
    echo '61 62' >g/film/wire.hex
    scripts 1 '@golden g/{name}.png' '@kind frames' "film 'echo >>runs; cp -R made/. \$0' $*"
}

each_frame_is_a_result_of_its_own() {
    frames
    exits 0 "$RUN" --format tap
    equal "$(tr '\n' , <"$OUT")" \
        'TAP version 13,ok 1 - film/one,ok 2 - film/sub/two,ok 3 - film/wire,1..3,'
    cp "$SPOT" made/one.png
    cp "$SPOT" made/new.png
    touch made/other.webp
    rm made/wire.bin
    exits 1 "$RUN" --format json
    equal "$(status_of film/one) $(status_of film/new) $(status_of film/wire)" \
        'different missing-golden missing-actual'
    has out '"passed": 1, "failed": 3, "selected": 1'
    has err 'film: {out}/other.webp is passed over'
    no_temporaries
}

a_row_with_no_frames_or_a_failed_command_fails() {
    scripts 2 '@golden g/{name}.png' '@kind frames' 'empty true' "crash 'cp \$GREY \$0/a.png; false'"
    exits 1 "$RUN" --format json
    equal "$(status_of empty) $(status_of crash) $(status_of crash/a)" 'missing-actual exited '
    exits 1 "$UPDATE" --all
    absent g
}

frames_that_collide_or_link_to_their_goldens_fail() {
    frames
    printf ab >made/one.bin
    rm made/sub/two.png
    ln -s "$PWD/g/film/sub/two.png" made/sub/two.png
    exits 1 "$RUN" --format json
    equal "$(status_of film/one) $(status_of film/sub/two)" 'duplicate-name touched-golden'
}

frames_that_out_only_links_to_are_not_removed() {
    frames
    scripts 1 '@golden g/{name}.png' '@kind frames' "film 'rmdir \$0 && ln -s \"\$PWD/made\" \$0'"
    exits 0 "$RUN"
    same made/sub/two.png "$GREY"
    no_temporaries
}

a_frame_that_another_system_could_not_hold_is_warned_of_once() {
    frames
    for name in aux nul; do cp "$GREY" made/$name.png && cp "$GREY" g/film/$name.png; done
    exits 0 "$RUN"
    has err "film/aux: the name 'aux' may cause trouble"
    lacks err nul
}

# The goldens are looked at 500 at a time, on two threads. These are another row's.
of_very_many_goldens_each_that_a_command_changes_is_noticed() {
    mkdir -p g/film
    awk 'BEGIN { for (i = 1000; i < 2100; i++) { f = "g/film/" i ".hex"; print "61" >f; close(f) } }'
    scripts 2 "a 'echo 62 | tee g/film/1000.hex g/film/1499.hex g/film/1500.hex >g/film/2099.hex' \
        @kind=functional" "film true @kind=frames @golden=g/{name}.png"
    exits 2 "$RUN" -j 2 a
    has err 'film/1000.hex changed during the run'
    has err 'So did 3 more'
}

a_frame_that_is_gone_leaves_no_result() {
    frames
    cp "$SPOT" made/new.png
    exits 1 "$RUN"
    exists golden-out/film/new.actual.png
    rm made/new.png
    exits 0 "$RUN" film
    absent golden-out/film/new.actual.png
}

an_update_takes_each_frame_and_renders_twice_only_for_a_change() {
    frames
    exits 0 "$UPDATE" --all
    equal "$(grep -c '' runs)" 1
    cp "$SPOT" made/one.png
    cp "$SPOT" made/sub/two.png
    printf ax >made/wire.bin
    exits 0 "$UPDATE" film/one
    equal "$(grep -c '' runs)" 3
    same g/film/one.png "$SPOT"
    same g/film/sub/two.png "$GREY"
    exits 2 "$UPDATE" film/nope
    exits 2 "$UPDATE" 'f*/nope'
    exits 0 "$UPDATE" -n 'f*/sub/t*'
    has out '1 to update'
    exits 1 "$RUN"
    exits 0 "$UPDATE" --from golden-out film/wire
    exits 0 "$UPDATE" -n --from golden-out film
    has out film/sub/two
    exits 0 "$UPDATE" film
    exits 0 "$RUN"
}

an_update_refuses_the_frame_that_varies_and_takes_the_others() {
    scripts 1 '@golden g/{name}.png' '@kind frames' \
        "film 'cp \$GREY \$0/a.png; cp \$GREY \$0/b.png; test ! -e once || cp \$SPOT \$0/b.png; touch once'"
    exits 1 "$UPDATE" --all
    exists g/film/a.png
    absent g/film/b.png
}

a_renamed_frame_is_named_and_its_golden_pruned() {
    frames
    mv made/one.png made/first.png
    exits 1 "$RUN"
    has out 'mv g/film/one.png g/film/first.png'
    exits 1 "$RUN" --format json
    has out '"rename": "renamed from g/film/one.png'
    exits 0 "$UPDATE" --all --prune
    absent g/film/one.png
    exits 0 "$RUN"
}

a_frame_that_a_later_try_gives_keeps_its_golden() {
    frames
    scripts 1 '@golden g/{name}.png' '@kind frames' \
        "film 'cp -R made/. \$0; if rm drop; then rm \$0/one.png; fi' @retries=1"
    touch drop
    exits 0 "$UPDATE" --prune
    exists g/film/one.png
    rm made/one.png
    exits 0 "$UPDATE" --prune
    absent g/film/one.png
    cp "$GREY" g/film/one.png
    scripts 1 '@golden g/{name}.png' '@kind frames' \
        "film 'cp -R made/. \$0; rm -f made/wire.bin; echo >>tries; test \$(wc -l <tries) -ne 2' @retries=2"
    exits 0 "$UPDATE" --prune
    has err 'not pruned'
    exists g/film/wire.hex
}

a_frame_that_only_the_first_render_gave_is_named() {
    frames
    cp "$SPOT" made/once.png
    scripts 1 '@golden g/{name}.png' '@kind frames' "film 'cp -R made/. \$0; rm -f made/once.png'"
    exits 0 "$UPDATE" --all
    has err 'film/once: is left alone'
    absent g/film/once.png
}

xfail_and_retries_apply_to_the_frames_that_fail() {
    frames @xfail=known
    exits 1 "$RUN"
    ends_with '0 passed, 3 failed'
    cp "$SPOT" made/one.png
    exits 0 "$RUN"
    ends_with '2 passed, 0 failed, 1 expected to fail'
    exits 0 "$UPDATE" --all
    same g/film/one.png "$GREY"
    exits 0 "$UPDATE" -n film/one
    has out '1 to update'
    scripts 1 '@golden g/{name}.png' '@kind frames' \
        "film 'cp -R made/. \$0; cp \$GREY made/one.png' @retries=1"
    exits 0 "$RUN"
    ends_with '2 passed, 0 failed, 1 flaky'
    same golden-out/film/one.actual.png "$SPOT"
}

a_variant_whose_shared_golden_is_gone_is_unnamed_too() {
    frames
    for name in one.variant-mac lost.variant-mac lost.variant-win; do cp "$GREY" g/film/$name.png; done
    exits 1 "$RUN"
    has out 'FAIL  film/lost: there is no frame for the golden g/film/lost.variant-mac.png'
    ends_with '3 passed, 1 failed'
    mv golden.conf other.conf
    exits 1 "$RUN" --manifest other.conf
    has out 'golden-update --manifest other.conf -n --prune'
}

a_name_that_matches_no_frame_is_trouble() {
    frames
    exits 0 "$RUN" film/one 'f*/sub/*'
    exits 2 "$RUN" film/one film/nope
    has err "no frame or check matches 'film/nope'"
    frames @command=false
    exits 1 "$RUN" film/one
}

a_frame_that_has_no_golden_is_not_flaky() {
    frames @retries=1 "@command=\"sh -c 'cp -R made/. \$0; rm -f made/new.png; cp \$GREY made/one.png' {out}\""
    cp "$SPOT" made/new.png
    cp "$SPOT" made/one.png
    exits 1 "$RUN"
    ends_with '2 passed, 2 failed'
}

frames_that_failed_their_verify_cannot_be_accepted() {
    for verify in false "cp $GREY {out}/one.png"; do
        frames "@verify='$verify'"
        cp "$SPOT" made/one.png
        exits 1 "$RUN" --format json
        equal "$(status_of film) $(status_of film/one)" 'verify-failed '
        exits 1 "$UPDATE" --from golden-out --all
        has err 'the row itself failed'
        same g/film/one.png "$GREY"
    done
}

a_renamed_frame_that_has_variants_is_not_pruned() {
    frames
    cp "$SPOT" g/film/one.variant-mac.png
    rm made/one.png
    cp "$SPOT" made/first.png
    exits 1 "$UPDATE" --variant mac --all --prune
    has err 'mv g/film/one.variant-mac.png g/film/first.variant-mac.png'
    exits 1 "$UPDATE" --prune
    exists g/film/one.variant-mac.png
    absent g/film/first.png
}

a_pass_spares_the_failure_of_another_variant() {
    frames
    echo "still 'cp made/one.png \$0' @kind=image" >>golden.conf
    sed 's/expect: 1/expect: 2/' golden.conf >two && mv two golden.conf
    cp "$GREY" g/still.png
    cp "$SPOT" made/one.png
    exits 1 "$RUN" --variant mac
    cp "$GREY" made/one.png
    exits 0 "$RUN" --variant linux
    cp "$SPOT" made/one.png
    exits 1 "$RUN" --variant mac --failed
    ends_with '2 passed, 2 failed'
    exits 1 "$RUN" --variant linux still
    has err 'from another suite or variant'
}

a_row_that_crashed_as_expected_or_by_chance_refuses_no_update() {
    frames @xfail=bug @command=false
    exits 0 "$RUN"
    exits 0 "$UPDATE" --from golden-out --all
    frames @retries=1 "@command=\"sh -c 'cp -R made/. \$0; test -e once || ! touch once' {out}\""
    exits 0 "$RUN"
    ends_with '3 passed, 0 failed, 1 flaky'
    exits 0 "$UPDATE" --from golden-out --all
}

a_golden_that_a_command_deleted_is_missed_by_later_runs() {
    frames
    rm made/one.png
    scripts 1 '@golden g/{name}.png' '@kind frames' "film 'rm -f g/film/one.png; cp -R made/. \$0'"
    exits 2 "$RUN"
    exits 2 "$RUN"
    has err 'g/film/one.png was deleted during an earlier run'
    rm .golden-touched
    exits 0 "$RUN"
}

a_hidden_frame_is_refused() {
    frames
    cp "$GREY" made/sub/.three.png
    exits 1 "$RUN"
    has out 'starts with a dot'
}

a_golden_may_lie_behind_a_link_to_a_folder() {
    frames
    mv g/film/sub elsewhere
    ln -s ../../elsewhere g/film/sub
    ln -s . elsewhere/loop
    exits 0 "$RUN"
    ends_with '3 passed, 0 failed'
}

beside_other_files_the_pictures_of_a_row_s_folder_are_pruned_only_by_force() {
    mkdir -p levels/intro
    cp "$GREY" levels/intro/sprite.png
    touch levels/intro/map.txt
    scripts 1 '@kind frames' "levels/intro 'cp levels/intro/sp*.png \$0/first.png'"
    exits 1 "$UPDATE" --prune
    exists levels/intro/sprite.png
    exits 0 "$UPDATE" --prune --force
    exits 1 test -e levels/intro/sprite.png
}

run each_frame_is_a_result_of_its_own
run a_row_with_no_frames_or_a_failed_command_fails
run frames_that_collide_or_link_to_their_goldens_fail
run frames_that_out_only_links_to_are_not_removed
run a_frame_that_another_system_could_not_hold_is_warned_of_once
run of_very_many_goldens_each_that_a_command_changes_is_noticed
run a_frame_that_is_gone_leaves_no_result
run an_update_takes_each_frame_and_renders_twice_only_for_a_change
run an_update_refuses_the_frame_that_varies_and_takes_the_others
run a_renamed_frame_is_named_and_its_golden_pruned
run a_frame_that_a_later_try_gives_keeps_its_golden
run a_frame_that_only_the_first_render_gave_is_named
run xfail_and_retries_apply_to_the_frames_that_fail
run a_variant_whose_shared_golden_is_gone_is_unnamed_too
run a_name_that_matches_no_frame_is_trouble
run a_frame_that_has_no_golden_is_not_flaky
run frames_that_failed_their_verify_cannot_be_accepted
run a_renamed_frame_that_has_variants_is_not_pruned
run a_pass_spares_the_failure_of_another_variant
run a_row_that_crashed_as_expected_or_by_chance_refuses_no_update
run a_golden_that_a_command_deleted_is_missed_by_later_runs
run a_hidden_frame_is_refused
run a_golden_may_lie_behind_a_link_to_a_folder
run beside_other_files_the_pictures_of_a_row_s_folder_are_pruned_only_by_force
finish
