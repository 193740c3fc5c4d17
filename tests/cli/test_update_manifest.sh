# golden-update with a manifest: rendering twice, its guards, --prune and byte goldens.
. "$ROOT/tests/support/update.sh"

each_selected_row_is_rendered_twice_and_no_other() {
    changed a b
    echo 'echo "$1" >>log; cp "frames/$1.png" "$2"' >render.sh
    suite '@command sh render.sh {name} {out}' a b 'c @kind=functional'
    exits 0 golden-update a
    has out '16 of 100 pixels'
    equal "$(cat log | tr '\n' ' ')" 'a a '
    shows new goldens/a.png
    shows old goldens/b.png
    exits 2 golden-update c
    has err 'functional'
    exits 0 golden-update --all
    has out '1 updated, 1 unchanged'
    lacks log c
}

goldens_go_where_the_manifest_says() {
    new suite/frames/sub/a.png
    (cd suite && suite '@golden img/{name}-reference.png' sub/a)
    exits 0 golden-update --manifest suite/golden.conf --all
    shows new suite/img/sub/a-reference.png
    other shots/sub/a.png
    exits 0 golden-update --manifest suite/golden.conf --all --from shots --goldens elsewhere
    shows other suite/img/sub/a-reference.png
    absent elsewhere
}

a_bare_list_takes_its_command_and_pattern_from_flags() {
    new frames/a.png
    printf '# expect: 1\na\n' >golden.conf
    exits 0 golden-update --all --command 'cp frames/{name}.png {out}' --golden 'img/{name}.png'
    shows new img/a.png
}

a_bare_list_needs_no_command_where_nothing_is_rendered() {
    new frames/a.png
    printf '# expect: 1\n@golden img/{name}.png\na\n' >golden.conf
    exits 0 golden-update --all --from frames
    shows new img/a.png
    exits 0 golden-update --all --recompress
    for flags in '' '--from frames --prune'; do
        exits 2 golden-update --all $flags
        has err "row 'a' has no command"
    done
}

a_dry_run_or_no_names_renders_and_writes_nothing() {
    changed a
    suite a
    before=$(listing .)
    exits 0 golden-update -n --all
    has out '1 to update'
    exits 2 golden-update
    has out '16 of 100 pixels'
    shows old goldens/a.png
    equal "$(listing .)" "$before"
}

each_row_is_held_to_its_own_limits() {
    changed masked
    for name in loose strict; do old "goldens/$name.png" && near "frames/$name.png"; done
    suite loose 'strict @exact' 'masked @mask=0,0,4,4'
    for flags in '' '--from frames'; do
        old goldens/strict.png
        exits 0 golden-update --all $flags
        has out '1 updated, 2 unchanged'
        shows near goldens/strict.png
    done
}

a_row_whose_two_frames_disagree_beyond_its_limits_is_refused() {
    old old.png
    near near.png
    new new.png
    write_turns
    suite '@command sh turns.sh {out} {args}' 'wobbly old.png near.png' 'flaky old.png new.png' \
        'strict old.png near.png @exact' 'masked old.png new.png @mask=0,0,4,4'
    exits 1 golden-update --all --force -j 1
    has err 'flaky: refused: rendered twice'
    has err 'within 0,0,4,4'
    equal "$(listing goldens)" 'masked.png wobbly.png '
}

a_failed_render_is_refused_with_its_output() {
    changed exits dies silent junk second sound
    cat >render.sh <<'END'
case $1 in
exits) cp frames/exits.png "$2"; echo 'no display'; exit 3 ;;
dies) cp frames/dies.png "$2"; kill -KILL $$ ;;
junk) echo junk >"$2" ;;
second) cp frames/second.png "$2"; mkdir once ;;
slow) exec sleep 600 ;;
sound) cp frames/sound.png "$2" ;;
esac
END
    suite '@command sh render.sh {name} {out}' exits dies silent junk second 'slow @timeout=0.05' sound
    exits 1 golden-update --all
    has err '| no display'
    has err 'the second render failed'
    has out '1 updated, 0 unchanged, 6 refused'
    for name in exits dies silent junk second; do shows old "goldens/$name.png"; done
}

rows_that_share_a_golden_must_agree() {
    changed a b
    rm goldens/b.png
    suite '@golden goldens/a.png' a b
    exits 0 golden-update --all
    has out '1 updated, 1 unchanged'
    other frames/b.png
    exits 1 golden-update --all
    has err 'a and b disagree'
    shows new goldens/a.png
}

the_manifests_guards_stay_on() {
    changed a
    echo disk >disk.img
    zeros=0000000000000000000000000000000000000000000000000000000000000000
    for line in '@require none' '@witness scripts/{name}.sh' "@fixture disk.img $zeros" '@unknown 1' \
        a '@golden goldens/{name}.png'; do
        suite "$line" a
        case $line in @golden*) old goldens/lost.png ;; esac
        for flags in --all a '--all --from frames' '--all --recompress'; do
            exits 2 golden-update $flags
            matches err 'golden.conf:[0-9]'
        done
    done
    edit golden.conf 's/expect: 1/expect: 2/'
    exits 2 golden-update --all --prune
    exists goldens/lost.png
    old before.png
    same goldens/a.png before.png
}

a_frame_without_a_row_is_refused() {
    changed a
    new frames/stranger.png
    suite a
    exits 1 golden-update --from frames --all
    has err 'stranger: refused: golden.conf has no row'
    equal "$(listing goldens)" 'a.png '
}

the_shards_of_a_run_are_accepted_together_without_rendering() {
    changed a b
    new frames/c.png
    suite '@golden goldens/{name}.png' a b c broken 'script @kind=functional'
    exits 1 golden-run --shard 1/2 --out shard-1
    exits 1 golden-run --shard 2/2 --out shard-2
    rm -r frames
    exits 1 golden-update --from shard-1 --from shard-2 --all
    has err 'broken: refused'
    has out '3 updated, 0 unchanged, 1 refused'
    for name in a b c; do shows new "goldens/$name.png"; done
}

the_frame_of_a_renderer_that_failed_is_not_accepted_from_results() {
    changed a
    echo 'cp frames/a.png "$1"; exit 1' >render.sh
    suite '@command sh render.sh {out}' a
    exits 1 golden-run
    exits 1 golden-update --from golden-out --all --force
    shows old goldens/a.png
}

an_update_by_rendering_ends_the_failure_in_the_results_folder() {
    changed a b
    suite a b
    exits 1 golden-run
    exits 0 golden-update a
    absent golden-out/a.record
    exists golden-out/b.record
}

recompressing_renders_nothing_and_touches_only_the_rows_goldens() {
    old goldens/a.png
    old docs/logo.png
    suite '@command false' a missing
    exits 0 golden-update --recompress --all
    has out '1 recompressed'
    shows old goldens/a.png
}

# ---- --prune

pruning_deletes_only_goldens_that_have_no_row() {
    changed a
    for name in lost sub/lost; do old "goldens/$name.png"; done
    echo notes >goldens/notes.txt
    picture goldens/mask.png 10x10 rgba 000000ff 9,9,1,1=ffffffff
    suite 'a @mask-image=goldens/mask.png'
    exits 0 golden-update --all --prune -n
    has out 'goldens/sub/lost.png: has no row: would prune'
    exists goldens/lost.png
    exits 0 golden-update --all --prune
    has out '1 updated, 0 unchanged, 0 refused, 2 pruned'
    equal "$(listing goldens)" 'a.png mask.png notes.txt '
}

pruning_leaves_the_source_of_a_row_that_went() {
    for name in a lost; do old "$name.png" && old "frames/$name.png"; done
    printf '# expect: 1\n@command cp frames/{name}.png {out}\na\n' >golden.conf
    exits 0 golden-update --all --prune --force
    equal "$(listing .)" 'a.png frames/a.png frames/lost.png golden.conf '
}

pruning_needs_a_manifest_and_alone_accepts_nothing() {
    changed a lost
    exits 2 golden-update --from frames --all --prune
    has err 'needs a manifest'
    suite a
    exits 2 golden-update --prune --new
    exits 0 golden-update --prune
    absent goldens/lost.png
    shows old goldens/a.png
}

pruning_spares_frames_results_and_what_lies_behind_a_link() {
    new shots/a.png
    old suite/lost.png
    old outside/b.png
    exits 1 env GOLDEN_OUT=suite/results checker c shots/a.png
    mv shots suite
    cd suite
    ln -s ../outside link
    suite '@golden {name}.png' a
    exits 0 golden-update --from shots --all --prune --force
    absent lost.png
    for file in a.png shots/a.png results/c.actual.png ../outside/b.png; do exists "$file"; done
}

# ---- Byte goldens

bytes_suite() { suite '@kind bytes' '@golden {name}.hex' '@command cp {name}.bin {out}' "$@"; }

a_byte_golden_is_written_and_keeps_its_comments() {
    printf 'GO\001' >packet.bin
    bytes_suite packet
    exits 0 golden-update --all
    has packet.hex '47 4f 01'
    printf '47 4f  # magic\n01  # version\n' >packet.hex
    printf 'GO\002' >packet.bin
    exits 1 golden-run
    exits 0 golden-update --from golden-out packet
    has packet.hex '02  # version'
    exits 0 golden-run
}

bytes_that_vary_are_refused_unless_ignored() {
    printf 'GO1' >first
    printf 'GO2' >second
    write_turns
    bytes_suite '@command sh turns.sh {out} first second' flaky 'stamped @ignore=2:1'
    exits 1 golden-update --all -j 1
    has err 'flaky: refused: rendered twice'
    absent flaky.hex
    exists stamped.hex
}

a_fields_value_is_checked_and_recorded() {
    echo 'printf GO1 >"$1"; echo "id=$3" >"$2"' >render.sh
    bytes_suite '@command sh render.sh {out} {roles} {1}' '@field id:2:1' 'honest 31' 'liar 32'
    exits 1 golden-update --all
    has honest.hex '# field: id=31'
    absent liar.hex
}

a_golden_written_by_hand_is_never_rewritten_or_pruned() {
    printf 'GO' >packet.bin
    printf '# hand: from the specification\n47 00\n' >packet.hex
    cp packet.hex lost.hex
    bytes_suite packet
    exits 1 golden-update --all --force --prune
    has out '2 refused'
    same packet.hex lost.hex
}

run each_selected_row_is_rendered_twice_and_no_other
run goldens_go_where_the_manifest_says
run a_bare_list_takes_its_command_and_pattern_from_flags
run a_bare_list_needs_no_command_where_nothing_is_rendered
run a_dry_run_or_no_names_renders_and_writes_nothing
run each_row_is_held_to_its_own_limits
run a_row_whose_two_frames_disagree_beyond_its_limits_is_refused
run a_failed_render_is_refused_with_its_output
run rows_that_share_a_golden_must_agree
run the_manifests_guards_stay_on
run a_frame_without_a_row_is_refused
run the_shards_of_a_run_are_accepted_together_without_rendering
run the_frame_of_a_renderer_that_failed_is_not_accepted_from_results
run an_update_by_rendering_ends_the_failure_in_the_results_folder
run recompressing_renders_nothing_and_touches_only_the_rows_goldens
run pruning_deletes_only_goldens_that_have_no_row
run pruning_leaves_the_source_of_a_row_that_went
run pruning_needs_a_manifest_and_alone_accepts_nothing
run pruning_spares_frames_results_and_what_lies_behind_a_link
run a_byte_golden_is_written_and_keeps_its_comments
run bytes_that_vary_are_refused_unless_ignored
run a_fields_value_is_checked_and_recorded
run a_golden_written_by_hand_is_never_rewritten_or_pruned
finish
