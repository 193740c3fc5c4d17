# golden-update without a manifest: plain folders, results folders and --recompress.
. "$ROOT/tests/support/update.sh"

# ---- The command line

help_and_version_are_no_error() {
    exits 0 golden-update --help
    has out 'Usage: golden-update'
    exits 0 golden-update --version
    matches out '^golden-update [0-9]'
}

flags_that_do_not_go_together_are_a_usage_error() {
    changed a
    for flags in '--all a' '--prune a' '--recompress' '--recompress --all' '--all --jobs 0' \
        '--all --manifest x --no-manifest' '--all --tolerance 256' '--all --nonsense' \
        '--all --prune' '--all --golden goldens'; do
        exits 2 golden-update --from frames $flags
        is_empty out
    done
    shows old goldens/a.png
}

a_source_that_is_missing_or_holds_nothing_is_trouble() {
    exits 2 golden-update --all
    has err 'golden-out: no such folder'
    exits 2 golden-update --all --from frames
    mkdir frames
    exits 2 golden-update --all --from frames
    has err 'frames: holds no results and no picture'
    absent goldens
}

# ---- Choosing

a_name_updates_its_golden_alone_and_prints_figures_and_cause() {
    changed a b
    exits 0 golden-update --from frames a
    has out 'a: different: 16 of 100 pixels differ'
    has out '#000000 became #ffffff'
    matches out '^1 updated, 0 unchanged, 0 refused$'
    same goldens/a.png frames/a.png
    shows old goldens/b.png
}

a_glob_selects_across_folders_unless_it_is_a_name() {
    changed menu/a menu/sub/b c 'c*' cd
    exits 0 golden-update --from frames 'menu/*' 'c*'
    shows new goldens/menu/sub/b.png
    shows new 'goldens/c*.png'
    shows old goldens/cd.png
}

a_name_that_matches_nothing_is_trouble_and_nothing_is_written() {
    changed button menu
    exits 2 golden-update --from frames menu buton
    has err "did you mean 'button'"
    exits 2 golden-update --from frames menu 'x*'
    shows old goldens/menu.png
}

with_no_names_and_no_terminal_it_lists_and_writes_nothing() {
    failed a
    before=$(listing .)
    echo y | exits 2 golden-update
    has out '16 of 100 pixels'
    has err 'nothing was written'
    shows old goldens/a.png
    equal "$(listing .)" "$before"
}

a_dry_run_only_prints_what_would_change() {
    changed a
    new frames/sub/b.png
    for flags in '-n --all' '--dry-run a sub/b' '-n'; do
        exits 0 golden-update --from frames $flags
        matches out 'would update +goldens/a.png'
        matches out 'would create +goldens/sub/b.png'
    done
    shows old goldens/a.png
    absent goldens/sub
    equal "$(listing frames)" 'a.png sub/b.png '
}

goldens_go_where_the_flag_or_else_the_environment_says() {
    new frames/sub/a.png
    exits 0 env GOLDEN_DIR=first golden-update --from frames --all
    exits 0 env GOLDEN_DIR=first golden-update --from frames --all --goldens deep/second/
    equal "$(listing .)" 'deep/second/sub/a.png first/sub/a.png frames/sub/a.png '
}

# ---- Limits

a_golden_that_passes_is_left_unless_forced() {
    old goldens/a.png
    near frames/a.png
    cp goldens/a.png before.png
    exits 0 golden-update --from frames --all
    has out '0 updated, 1 unchanged'
    same goldens/a.png before.png
    exits 0 golden-update --from frames --all --force
    shows near goldens/a.png
}

a_plain_folder_is_held_to_the_limit_flags() {
    changed a
    picture mask.png 10x10 rgba 000000ff 0,0,4,4=ffffffff
    for flags in '--mask 0,0,4,4' '--mask-image mask.png' '--strays 16 --area 16%'; do
        exits 0 golden-update --from frames --all $flags
        shows old goldens/a.png
    done
    near frames/a.png
    exits 0 golden-update --from frames --all --exact
    shows near goldens/a.png
}

a_record_is_held_to_its_own_limits() {
    old goldens/a.png
    near frames/a.png
    exits 1 pngdiff --exact goldens frames --out results
    exits 0 golden-update --from results --all --area 100%
    has err 'each row or record keeps its own'
    shows near goldens/a.png
}

a_premultiplied_frame_is_accepted_and_then_passes() {
    picture frame.png 4x4 rgba 03020104 0,0,1,1=40404080
    exits 1 checker a frame.png premultiplied
    exits 0 golden-update a
    equal "$(picture goldens/a.png 0,0)" '4x4 80808080'
    exits 0 checker a frame.png premultiplied
}

# ---- Refusals

an_unreadable_frame_is_refused_and_the_rest_go_on() {
    changed cut empty text whole
    dd if=frames/whole.png of=frames/cut.png bs=200 count=1 2>/dev/null
    : >frames/empty.png
    echo '<html>' >frames/text.png
    cp frames/cut.png frames/fresh.png
    mkfifo frames/pipe.png
    exits 1 golden-update --from frames --all --force
    has out '1 updated, 0 unchanged, 5 refused'
    has err 'cut: refused: frames/cut.png'
    for name in cut empty text; do shows old "goldens/$name.png"; done
    absent goldens/fresh.png
    shows new goldens/whole.png
}

a_frame_that_its_mask_does_not_fit_is_refused() {
    new frames/a.png
    exits 1 golden-update --from frames --all --mask 8,8,4,4
    absent goldens/a.png
}

a_frame_of_one_colour_is_accepted_with_a_warning() {
    changed a b
    small frames/a.png
    exits 0 golden-update --from frames --all
    has out 'a: size'
    has err 'a: the frame is one flat colour, #bf616aff'
    lacks err 'b:'
    same goldens/a.png frames/a.png
}

a_broken_golden_is_replaced_but_an_lfs_pointer_needs_force() {
    changed broken pointer
    echo junk >goldens/broken.png
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n' >goldens/pointer.png
    exits 1 golden-update --from frames --all
    shows new goldens/broken.png
    has err 'git lfs pull'
    has goldens/pointer.png 'oid sha256'
    exits 0 golden-update --from frames pointer --force
    shows new goldens/pointer.png
}

a_bad_name_or_one_that_collides_in_case_is_refused() {
    old goldens/Menu.png
    new frames/menu.png
    new 'frames/a\b.png'
    new ./frames/-c.png
    exits 1 golden-update --from frames --all
    has err 'collides with goldens/Menu.png'
    has out '3 refused'
    equal "$(listing goldens)" 'Menu.png '
    new one/x.png
    new two/X.png
    exits 1 golden-update --from one --from two --all
    equal "$(listing goldens)" 'Menu.png '
}

a_folder_in_another_case_collides_only_where_a_file_does() {
    old goldens/Menu/open.png
    old goldens/sub/b.png
    for name in menu/open sub/a sub/B sub/c; do new "frames/$name.png"; done
    new frames/menu/shut.png
    exits 1 golden-update --from frames --all
    has err 'collides with goldens/Menu/open.png'
    has err 'collides with goldens/sub/b.png'
    has out '3 updated, 0 unchanged, 2 refused'
}

# ---- Replacing

a_golden_is_a_new_file_with_the_old_mode() {
    changed a
    chmod 404 goldens/a.png
    ln goldens/a.png twin.png
    exits 0 golden-update --from frames a
    shows new goldens/a.png
    shows old twin.png
    equal "$(ls -l goldens/a.png | cut -c 1-10)" '-r-----r--'
    equal "$(listing goldens)" 'a.png '
}

nothing_is_written_through_a_symbolic_link() {
    mkdir goldens
    old outside/a.png
    ln -s ../outside/a.png goldens/file.png
    ln -s ../outside/none.png goldens/dangling.png
    ln -s ../outside goldens/folder
    for name in file dangling folder/a folder/b; do new "frames/$name.png"; done
    exits 1 golden-update --from frames --all --force
    equal "$(grep -c 'symbolic link' "$ERR")" 4
    shows old outside/a.png
    equal "$(listing outside)" 'a.png '
}

the_folder_of_goldens_may_itself_be_a_link() {
    changed a
    mv goldens real
    ln -s real goldens
    exits 0 golden-update --from frames a
    shows new real/a.png
}

# ---- Results folders

the_command_that_a_failed_check_prints_accepts_it() {
    name="sub/it's \$HOME [1]"
    new frame.png
    GOLDEN_DIR='my goldens' GOLDEN_OUT='my out'
    export GOLDEN_DIR GOLDEN_OUT
    for manifest in none golden.conf; do
        echo 'not read' >"$manifest"
        rm -rf 'my goldens'
        exits 1 checker "$name" frame.png
        command=$(grep 'golden-update --from' "$ERR")
        (unset GOLDEN_DIR GOLDEN_OUT; exits 0 sh -c "$command")
        exits 0 checker "$name" frame.png
    done
}

bytes_from_a_check_are_accepted_with_the_goldens_comments() {
    mkdir goldens
    echo '47 4f # magic' >goldens/packet.hex
    exits 1 checker packet GP bytes
    exits 0 sh -c "$(grep 'golden-update --from' "$ERR")"
    has goldens/packet.hex '47 50 # magic'
    exits 0 checker packet GP bytes
}

an_extension_in_capitals_is_kept_for_a_file_and_not_for_a_check() {
    old goldens/a.PNG
    new frames/a.PNG
    exits 1 pngdiff goldens frames --out golden-out
    exits 1 checker b.PNG frames/a.PNG
    exits 0 golden-update --all
    equal "$(listing goldens)" 'a.PNG b.PNG.png '
    shows new goldens/a.PNG
}

an_accepted_change_leaves_the_results_folder_and_its_page() {
    failed first second
    exits 0 golden-update --dry-run
    has out 'review page: golden-out/index.html'
    has golden-out/index.html '"name": "first"'
    exits 0 golden-update first
    lacks golden-out/index.html '"name": "first"'
    has golden-out/index.html '"name": "second"'
    exits 0 golden-update --all
    equal "$(listing golden-out)" '.gitignore '
    new golden-out/note.png
    exits 0 golden-update --all
    has out '0 updated'
}

a_results_folder_is_accepted_on_another_machine() {
    mkdir ci
    cd ci
    GOLDEN_DIR=$PWD/goldens GOLDEN_OUT=$PWD/golden-out failed sub/a
    echo junk >goldens/b.png
    exits 1 env GOLDEN_DIR="$PWD/goldens" GOLDEN_OUT="$PWD/golden-out" checker b frames/sub/a.png
    exits 0 golden-update -n --from "$PWD/golden-out" --goldens "$PWD/goldens"
    for file in golden-out/*.record golden-out/*/*.record golden-out/index.html; do
        lacks "$file" "$PWD"
    done
    cd ..
    mv ci/golden-out artifact
    mv ci/goldens refs
    exits 0 golden-update --from artifact --goldens refs --all
    shows new refs/sub/a.png
    shows new refs/b.png
}

a_frame_that_changed_since_the_comparison_is_refused() {
    failed a b
    other golden-out/a.actual.png
    rm golden-out/b.actual.png
    exits 1 golden-update --all --force
    has err 'a.actual.png: has changed since the comparison'
    has out '2 refused'
    shows old goldens/a.png
}

a_golden_that_changed_since_the_comparison_is_refused() {
    failed edited removed
    exits 1 checker appeared frames/edited.png
    other goldens/edited.png
    other goldens/appeared.png
    rm goldens/removed.png
    for flags in --all '--all --force'; do
        exits 1 golden-update $flags
        has err 'goldens/edited.png: has changed since the comparison'
        has out '0 updated, 0 unchanged, 3 refused'
    done
    shows other goldens/edited.png
    shows other goldens/appeared.png
    absent goldens/removed.png
}

accepting_the_same_artifact_twice_changes_nothing() {
    failed a
    cp -R golden-out copy
    exits 0 golden-update --all
    exits 0 golden-update --all --from copy
    has out '0 updated, 1 unchanged'
}

a_record_never_chooses_the_destination() {
    mkdir work
    cd work
    failed a
    old ../victim.png
    cp golden-out/a.record sound
    for name in ../../victim "$PWD/../victim" b; do
        sed "s|^name .*|name $name|" sound >golden-out/a.record
        exits 1 golden-update --all
        has err 'was written for the name'
    done
    { sed '$d' sound; printf 'golden ../victim.png\npath ../victim.png\nend\n'; } >golden-out/a.record
    exits 0 golden-update --all
    equal "$(listing goldens)" 'a.png '
    shows old ../victim.png
}

a_link_in_a_results_folder_is_not_followed() {
    failed a
    mv golden-out/a.actual.png outside.png
    ln -s ../outside.png golden-out/a.actual.png
    exits 1 golden-update --all
    shows old goldens/a.png
}

a_damaged_or_lost_record_is_never_taken_for_a_plain_folder() {
    failed a
    edit golden-out/a.record '$d'
    exits 1 golden-update --all --from golden-out
    has err 'cut short'
    rm golden-out/a.record golden-out/.gitignore
    exits 2 golden-update --all --from golden-out
    has err 'no sound record'
    equal "$(listing goldens)" 'a.png '
}

several_folders_are_merged_unless_they_disagree() {
    failed a both split
    mv golden-out shard-1
    failed b both
    other frames/split.png
    exits 1 checker split frames/split.png
    exits 1 golden-update --from shard-1 --from golden-out --all
    has err 'shard-1 and golden-out disagree about goldens/split.png'
    has out '3 updated, 1 unchanged, 2 refused'
    for name in a b both; do shows new "goldens/$name.png"; done
    shows old goldens/split.png
}

# ---- --recompress

recompressing_keeps_every_pixel_and_colour_tag() {
    mkdir -p goldens/sub
    picture goldens/tagged.png 40x40 rgb-gamma 102030ff 3,3,9,9=ffffffff
    picture goldens/sub/deep.png 40x40 rgba16-nudged 102030ff
    picture goldens/hidden.png 40x40 rgba-interlaced 10203000 3,3,9,9=ffffff00
    cp -R goldens before
    exits 0 golden-update --recompress --all -j 3
    has out '3 recompressed, 0 unchanged'
    for name in tagged sub/deep hidden; do
        [ $(wc -c <"goldens/$name.png") -lt $(wc -c <"before/$name.png") ] || fail "$name grew"
    done
    exits 0 pngdiff --exact before goldens
    is_empty err
    LC_ALL=C grep -q gAMA goldens/tagged.png
    exits 0 golden-update --recompress --all
    has out '0 recompressed, 3 unchanged'
}

recompressing_heeds_names_and_a_dry_run() {
    old goldens/a.png
    old goldens/b.png
    exits 0 golden-update --recompress --all -n
    has out '2 to recompress'
    exits 2 golden-update --recompress a c
    same goldens/a.png goldens/b.png
    exits 0 golden-update --recompress a
    old before.png
    same goldens/b.png before.png
    exits 1 cmp -s goldens/a.png before.png
}

recompressing_refuses_links_and_what_it_cannot_read() {
    old outside.png
    old goldens/sound.png
    ln -s ../outside.png goldens/link.png
    picture goldens/movie.png 9x9 rgb-animated 102030ff
    echo junk >goldens/junk.png
    cp -R goldens before
    exits 1 golden-update --recompress --all
    has out '1 recompressed, 0 unchanged, 3 refused'
    has err 'goldens/junk.png: is not a PNG'
    same goldens/movie.png before/movie.png
    same outside.png before/sound.png
}

a_failed_check_gives_the_command_that_makes_the_page() {
    failed a
    PATH=$BIN:$PATH
    exits 0 sh -c "$(grep -e --dry-run "$ERR")"
    has golden-out/index.html '"name": "a"'
    shows old goldens/a.png
}

a_page_does_not_outlive_a_frame_that_it_shows() {
    failed a
    other other.png
    exits 0 golden-update --dry-run
    exits 1 checker a other.png
    absent golden-out/index.html
    exits 0 golden-update --dry-run
    exits 0 checker a goldens/a.png
    absent golden-out/index.html

    failed a
    echo '<!DOCTYPE html><title>A page of my own, as long as the mark</title>' >golden-out/index.html
    exits 0 checker a goldens/a.png
    has golden-out/index.html 'my own'
}

colours_that_are_not_those_of_the_files_are_called_premultiplied() {
    mkdir goldens
    picture goldens/a.png 4x4 rgba ff000080
    picture frame.png 4x4 rgba 00800080
    exits 1 checker a frame.png
    has err 'expected #ff000080, actual #00800080'
    lacks err '(premultiplied)'
    exits 1 checker a frame.png premultiplied
    has err 'expected #80000080, actual #00800080 (premultiplied)'
    exits 0 golden-update --dry-run
    has out 'expected #80000080, actual #00800080 (premultiplied)'
    has golden-out/index.html '"premultiplied": true'
}

an_update_in_the_wrong_folder_says_so_and_leaves_nothing_there() {
    failed a
    mkdir downloads
    mv golden-out downloads/artifact
    cd downloads
    exits 1 golden-update --from artifact --all
    has err 'the folder where the tests run'
    exits 1 golden-update --from . --dry-run
    equal "$(ls -A)" artifact
    exits 0 golden-update --from artifact --goldens ../goldens --all
    shows new ../goldens/a.png
}

the_file_of_a_name_is_answered_with_the_name() {
    failed open menu/open
    for file in menu/open.png goldens/menu/open.png golden-out/menu/open.actual.png; do
        exits 2 golden-update "$file"
        has err "did you mean 'menu/open'?"
    done
    exits 2 golden-update goldens/reopen.png
    lacks err 'did you mean'
    shows old goldens/menu/open.png
}

every_flag_of_the_help_is_in_the_man_page_and_the_manual() {
    sed 's/\\-/-/g' "$ROOT/tools/golden-update/golden-update.1" >page
    cat "$ROOT/tools/golden-update/README.md" "$ROOT/tools/README.md" >manual
    exits 0 golden-update --help
    sed -n 's/^  \(-., \)\{0,1\} *\(--[a-z-]*\).*/\2/p' "$OUT" >flags
    has flags --dry-run
    while read -r flag; do
        has page "$flag"
        has manual "$flag"
    done <flags
}

run help_and_version_are_no_error
run flags_that_do_not_go_together_are_a_usage_error
run a_source_that_is_missing_or_holds_nothing_is_trouble
run a_name_updates_its_golden_alone_and_prints_figures_and_cause
run a_glob_selects_across_folders_unless_it_is_a_name
run a_name_that_matches_nothing_is_trouble_and_nothing_is_written
run with_no_names_and_no_terminal_it_lists_and_writes_nothing
run a_dry_run_only_prints_what_would_change
run goldens_go_where_the_flag_or_else_the_environment_says
run a_golden_that_passes_is_left_unless_forced
run a_plain_folder_is_held_to_the_limit_flags
run a_record_is_held_to_its_own_limits
run a_premultiplied_frame_is_accepted_and_then_passes
run an_unreadable_frame_is_refused_and_the_rest_go_on
run a_frame_that_its_mask_does_not_fit_is_refused
run a_frame_of_one_colour_is_accepted_with_a_warning
run a_broken_golden_is_replaced_but_an_lfs_pointer_needs_force
run a_bad_name_or_one_that_collides_in_case_is_refused
run a_folder_in_another_case_collides_only_where_a_file_does
run a_golden_is_a_new_file_with_the_old_mode
run nothing_is_written_through_a_symbolic_link
run the_folder_of_goldens_may_itself_be_a_link
run the_command_that_a_failed_check_prints_accepts_it
run bytes_from_a_check_are_accepted_with_the_goldens_comments
run an_extension_in_capitals_is_kept_for_a_file_and_not_for_a_check
run an_accepted_change_leaves_the_results_folder_and_its_page
run a_results_folder_is_accepted_on_another_machine
run a_frame_that_changed_since_the_comparison_is_refused
run a_golden_that_changed_since_the_comparison_is_refused
run accepting_the_same_artifact_twice_changes_nothing
run a_record_never_chooses_the_destination
run a_link_in_a_results_folder_is_not_followed
run a_damaged_or_lost_record_is_never_taken_for_a_plain_folder
run several_folders_are_merged_unless_they_disagree
run recompressing_keeps_every_pixel_and_colour_tag
run recompressing_heeds_names_and_a_dry_run
run recompressing_refuses_links_and_what_it_cannot_read
run a_failed_check_gives_the_command_that_makes_the_page
run a_page_does_not_outlive_a_frame_that_it_shows
run colours_that_are_not_those_of_the_files_are_called_premultiplied
run an_update_in_the_wrong_folder_says_so_and_leaves_nothing_there
run the_file_of_a_name_is_answered_with_the_name
run every_flag_of_the_help_is_in_the_man_page_and_the_manual
finish
