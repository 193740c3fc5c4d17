# golden-update --prune, and orphans that are renames or variants.
. "$ROOT/tests/support/update.sh"

# settled NAME...: rows that pass.
settled() { for name; do old "goldens/$name.png" && old "frames/$name.png"; done; }

pruning_alone_accepts_nothing_and_renders_no_picture() {
    changed a
    old goldens/lost.png
    suite '@command sh -c "touch ran; cp frames/{name}.png {out}"' a
    exits 2 golden-run
    has err 'golden-update -n --prune'
    exits 0 golden-update -n --prune
    has out 'goldens/lost.png: has no row: would prune'
    exists goldens/lost.png
    exits 0 golden-update --prune --force
    equal "$(listing goldens)" 'a.png '
    shows old goldens/a.png
    absent ran
}

the_advice_to_prune_reads_the_same_suite() {
    old 'my img/a.png'
    old 'my img/lost.png'
    printf '# expect: 1\na\n' >list
    exits 2 golden-run --manifest list --command 'cp x {out}' --golden 'my img/{name}.png'
    advice=$(sed -n 's/.*would delete: //p' "$ERR")
    exits 0 sh -c "PATH='$BIN':\$PATH; $advice"
    has out 'my img/lost.png: has no row: would prune'
    exists 'my img/lost.png'
}

names_choose_which_orphans_go() {
    settled a
    for name in b 'x[1]' x1 sub/c sub/d e; do old "goldens/$name.png"; done
    suite a
    exits 2 golden-update --prune b a
    exists goldens/b.png
    exits 0 golden-update --prune b 'sub/*' goldens/e.png
    equal "$(listing goldens)" 'a.png x1.png x[1].png '
}

an_orphan_has_the_name_that_its_included_row_had() {
    settled a lost
    suite a
    echo '@include golden.conf as ui' >all.conf
    exits 0 golden-update --manifest all.conf --prune ui/lost
    equal "$(listing goldens)" 'a.png '
}

nothing_is_pruned_when_anything_was_refused() {
    settled a
    old goldens/broken.png
    old goldens/lost.png
    suite a broken
    exits 1 golden-update --all --prune --force
    has out 'goldens/lost.png: has no row: kept'
    suite a
    echo '# hand: from the specification' >goldens/z.png
    exits 1 golden-update --prune
    equal "$(listing goldens)" 'a.png broken.png lost.png z.png '
}

a_pattern_over_the_whole_project_needs_force() {
    old a.png
    old docs/logo.png
    for pattern in '' '@golden ./{name}.png' "@golden $PWD/{name}.png"; do
        printf '# expect: 1\n@command cp a.png {out}\n%s\na\n' "$pattern" >golden.conf
        exits 1 golden-update --all --prune
        has err 'docs/logo.png: refused'
        exists docs/logo.png
    done
    exits 0 golden-update --prune --force
    equal "$(listing .)" 'a.png golden.conf '
}

a_pattern_over_the_folder_above_needs_force_too() {
    old a.png
    old logo.png
    mkdir goldens
    printf '# expect: 1\n@command false {out}\n@golden ../{name}.png\na\n' >goldens/golden.conf
    exits 1 golden-update --prune
    exists logo.png
}

a_folder_of_goldens_needs_no_force() {
    for folder in goldens shots; do
        for name in sub/a sub/lost lost; do old $folder/$name.png; done
        printf '# expect: 1\n@command false {out}\nsub/a\n' >$folder/golden.conf
        [ $folder = shots ] || touch $folder/notes.txt
        exits 0 golden-update --manifest $folder/golden.conf --prune
        has out '2 pruned'
        exists $folder/sub/a.png
    done
}

force_still_leaves_inputs_results_and_what_lies_behind_a_link() {
    for name in a lost frames/a frames/lost ../outside/b; do old "suite/$name.png"; done
    cd suite
    exits 1 env GOLDEN_OUT=results checker c a.png
    new shots/a.png
    ln -s ../outside link
    printf '# expect: 1\n@command cp frames/{name}.png {out}\na\n' >golden.conf
    exits 0 golden-update --from shots --all --prune --force
    absent lost.png
    for file in a.png frames/lost.png shots/a.png results/c.actual.png ../outside/b.png; do
        exists "$file"
    done
}

an_input_is_kept_however_its_command_spells_it() {
    settled a
    for name in b c d e f 'g,h' 'i j' lost; do old "goldens/$name.png"; done
    suite '@command draw PNG:goldens/b.png goldens/c.png[0] -igoldens/d.png {args} {out}' \
        "a goldens/e.png,goldens/f.png 'cat goldens/g,h.png' 'PNG:goldens/i j.png'"
    exits 0 golden-update --prune
    equal "$(listing goldens)" 'a.png b.png c.png d.png e.png f.png g,h.png i j.png '
}

nothing_is_pruned_under_a_pattern_that_no_row_uses() {
    settled a
    for name in mac/a old/a goldens/linux/a goldens/lost; do old $name.png; done
    echo 00 >goldens/packet.hex
    suite '@golden old/{name}.png' '@golden goldens/{name}.png' a '@kind bytes' '@kind image' \
        '@golden goldens/linux/{name}.png'
    exits 0 golden-update --golden 'mac/{name}.png' --all --prune --force
    has err 'old/a.png: not pruned, since no row uses the pattern'
    has out '1 pruned'
    for file in mac/a.png old/a.png goldens/linux/a.png goldens/packet.hex; do exists $file; done
}

nothing_is_pruned_that_another_manifest_names() {
    settled a b c d e lost
    old goldens/b.variant-mac.png
    old goldens/many/x.png
    suite b 'many @kind=frames' '@spare goldens/e.png' && mv golden.conf other.conf
    suite c && mv golden.conf nightly
    printf '# expect: 1\nd\n' >goldens/bare.txt
    suite a
    exits 0 golden-update --prune --force
    has err 'goldens/b.png: not pruned, since other.conf names it'
    equal "$(listing goldens)" 'a.png b.png b.variant-mac.png bare.txt c.png d.png e.png many/x.png '
}

a_manifest_in_a_folder_above_is_asked_too() {
    for name in a b lost; do old tests/ui/goldens/$name.png; done
    (cd tests/ui && suite a)
    printf '# expect: 1\n@golden ui/goldens/{name}.png\nb\n' >tests/more.conf
    exits 0 golden-update --manifest tests/ui/golden.conf --prune
    equal "$(listing tests/ui/goldens)" 'a.png b.png '
}

a_suite_in_a_folder_alongside_keeps_its_goldens() {
    for name in a b lost; do old goldens/$name.png; done
    mkdir one two broken
    (cd one && suite '@golden ../goldens/{name}.png' a)
    (cd two && suite '@golden ../goldens/{name}.png' b)
    printf '# expect: 9\n@command ../draw {out}\n' >broken/golden.conf
    (cd one && exits 0 golden-update --prune)
    has err 'not pruned, since ../two/golden.conf names it'
    mv one/golden.conf one/ui.conf
    exits 0 golden-update --manifest two/golden.conf --prune
    echo unpinned >>one/ui.conf
    exits 2 golden-update --manifest two/golden.conf --prune
    equal "$(listing goldens)" 'a.png b.png '
}

another_manifest_that_cannot_be_read_stops_pruning() {
    settled a b
    suite b && echo unpinned >>golden.conf && mv golden.conf other.conf
    suite a
    exits 2 golden-update --prune
    has err 'other.conf:1: the pin expects'
    exists goldens/b.png
}

manifests_that_run_together_are_pruned_together() {
    settled a b lost
    suite b && mv golden.conf other.conf
    suite a
    exits 0 golden-update --manifest golden.conf --manifest other.conf --prune
    equal "$(listing goldens)" 'a.png b.png '
}

a_variant_stays_and_goes_with_its_row() {
    old frames/a.png
    for name in a-ref a-ref.variant-mac b-ref b-ref.variant-mac c-ref.variant-x_1; do
        old "img/$name.png"
    done
    echo 00 | tee img/p-ref.variant-mac.hex >img/q-ref.variant-mac.hex
    suite '@golden img/{name}-ref.png' a b c 'p @kind=bytes' 'q @kind=bytes'
    exits 0 golden-run --preflight-only
    suite '@golden img/{name}-ref.png' a 'p @kind=bytes'
    exits 0 golden-update --prune b
    has out '2 pruned'
    exits 0 golden-update --prune
    equal "$(listing img)" 'a-ref.png a-ref.variant-mac.png p-ref.variant-mac.hex '
}

# ---- Rows that have many results

a_golden_that_no_frame_named_is_pruned() {
    for name in frames/ui/a goldens/ui/a goldens/ui/lost goldens/ui/lost.variant-mac \
        goldens/ui/a.variant-mac goldens/ui/deep/lost; do old $name.png; done
    new frames/ui/a.png
    suite '@kind frames' '@command cp -R frames/{name}/. {out}' ui
    exits 0 golden-run --preflight-only
    exits 0 golden-update --prune ui/deep/lost
    has out '1 pruned'
    exits 0 golden-update --prune
    equal "$(listing goldens)" 'ui/a.png ui/a.variant-mac.png '
    shows old goldens/ui/a.png
}

what_the_golden_of_a_frame_links_to_is_kept() {
    for name in frames/ui/a frames/ux/a goldens/ui/first goldens/ui/second; do old $name.png; done
    mkdir goldens/ux
    ln -s first.png goldens/ui/a.png
    ln -s ../ui/second.png goldens/ux/a.png
    suite '@kind frames' '@command cp -R frames/{name}/. {out}' ui ux
    exits 1 golden-run ui
    lacks out ui/first
    exits 0 golden-update --prune
    has out '0 pruned'
}

the_goldens_of_a_row_that_did_not_finish_are_kept() {
    for name in frames/a goldens/ui/a goldens/ui/b; do old $name.png; done
    for row in "ui @command='sh -c \"cp frames/a.png {out}; exit 1\"'" 'ui @command="true {out}"' \
        'ui @needs=no-such-program @command="cp frames/a.png {out}"'; do
        suite '@kind frames' "$row"
        golden-update --prune --force || :
        golden-update --all --prune --force || :
        exists goldens/ui/b.png
    done
}

checks_that_share_a_folder_are_pruned_by_all_of_them() {
    for name in .frame goldens/a goldens/b goldens/lost; do old $name.png; done
    set -- '# expect: 2' '@kind checks' "@command '$BIN/tests/aids/checker' {name} .frame.png" a
    printf '%s\n' "$@" 'b @needs=no-such-program' >golden.conf
    exits 0 golden-update --prune
    has err "not pruned, since row 'b' did not run"
    printf '%s\n' "$@" b >golden.conf
    exits 0 golden-update --prune
    equal "$(listing goldens)" 'a.png b.png '
}

# ---- Renames

a_renamed_row_is_told_with_the_command_that_cures_it() {
    settled a
    new goldens/before.png
    new frames/sub/after.png
    other frames/fresh.png
    suite a sub/after fresh
    for program in 'golden-update --all' 'golden-update --all --from frames' golden-run; do
        exits 2 $program
        has err 'sub/after: renamed from goldens/before.png'
        lacks err 'fresh: '
        lacks err '--prune'
    done
    absent golden-out
    sh -c "$(sed -n 's/.*to keep it: //p' "$ERR")"
    exits 0 golden-run a sub/after
}

the_cure_of_a_rename_moves_the_variants_too() {
    old goldens/lost.png
    new goldens/lost.variant-mac.png
    old frames/found.png
    suite found
    exits 2 golden-run
    sh -c "$(sed -n 's/.*to keep it: //p' "$ERR")"
    equal "$(listing goldens)" 'found.png found.variant-mac.png '
}

a_renamed_golden_that_has_variants_is_not_pruned() {
    old goldens/lost.png
    new goldens/lost.variant-mac.png
    new frames/found.png
    suite found
    exits 2 golden-update --variant mac --all --prune
    has err 'mv goldens/lost.variant-mac.png goldens/found.variant-mac.png'
    exits 2 golden-update --prune
    equal "$(listing goldens)" 'lost.png lost.variant-mac.png '
}

a_rename_is_told_of_bytes_and_while_pruning() {
    mkdir goldens
    echo '47 4f  # magic' >goldens/before.hex
    printf GO >packet
    suite '@kind bytes' '@command cp packet {out}' after
    exits 0 golden-update --all --prune
    has err 'after: renamed from goldens/before.hex'
    equal "$(listing goldens)" 'after.hex '
}

a_renamed_frames_row_is_told_frame_by_frame() {
    old goldens/before/x.png
    old frames/x.png
    suite '@kind frames' '@command cp frames/x.png {out}' after
    exits 2 golden-run
    has err 'after/x: renamed from goldens/before/x.png'
}

only_rows_without_a_golden_run_to_tell_a_rename() {
    settled a lost
    new frames/b.png
    suite '@command sh -c "touch {name}.ran; cp frames/{name}.png {out}"' a b
    exits 2 golden-run --preflight-only
    exits 2 golden-run --exclude b
    absent b.ran
    exits 2 golden-run
    lacks err renamed
    exists b.ran
    absent a.ran
}

a_faulty_manifest_beside_this_one_stops_pruning_and_a_page_that_quotes_one_does_not() {
    settled a
    old goldens/b.png
    suite a
    printf '@golden goldens/{name}.png\nb\n' >other.conf
    exits 2 golden-update --prune
    printf '# expect: 1\n@goldn goldens/{name}.png\nb\n' >other.list
    mv other.conf README
    exits 2 golden-update --prune
    exists goldens/b.png
    rm other.list
    exits 0 golden-update --prune
    absent goldens/b.png
}

run pruning_alone_accepts_nothing_and_renders_no_picture
run the_advice_to_prune_reads_the_same_suite
run names_choose_which_orphans_go
run an_orphan_has_the_name_that_its_included_row_had
run nothing_is_pruned_when_anything_was_refused
run a_pattern_over_the_whole_project_needs_force
run a_pattern_over_the_folder_above_needs_force_too
run a_folder_of_goldens_needs_no_force
run force_still_leaves_inputs_results_and_what_lies_behind_a_link
run an_input_is_kept_however_its_command_spells_it
run nothing_is_pruned_under_a_pattern_that_no_row_uses
run nothing_is_pruned_that_another_manifest_names
run a_manifest_in_a_folder_above_is_asked_too
run a_suite_in_a_folder_alongside_keeps_its_goldens
run another_manifest_that_cannot_be_read_stops_pruning
run manifests_that_run_together_are_pruned_together
run a_variant_stays_and_goes_with_its_row
run a_golden_that_no_frame_named_is_pruned
run what_the_golden_of_a_frame_links_to_is_kept
run the_goldens_of_a_row_that_did_not_finish_are_kept
run checks_that_share_a_folder_are_pruned_by_all_of_them
run a_renamed_row_is_told_with_the_command_that_cures_it
run the_cure_of_a_rename_moves_the_variants_too
run a_renamed_golden_that_has_variants_is_not_pruned
run a_rename_is_told_of_bytes_and_while_pruning
run a_renamed_frames_row_is_told_frame_by_frame
run only_rows_without_a_golden_run_to_tell_a_rename
run a_faulty_manifest_beside_this_one_stops_pruning_and_a_page_that_quotes_one_does_not
finish
