# Variants: one set of goldens for several renderers, kept sparse, and stale loudly.
. "$ROOT/tests/support/update.sh"

# under VARIANT COMMAND...
under() {
    under_variant=$1
    shift
    env GOLDEN_VARIANT="$under_variant" "$@"
}

# draws RENDERER ROW COLOR: the renderer `mac` draws rows 1 to 3 with a pixel of its own.
draws() {
    case $1$2 in mac[123]) own=000080ff ;; *) own=bf616aff ;; esac
    pictured "$1/r$2.png" "$3" $own
}

# on RENDERER PROGRAM WORD...: `linux` is the shared golden's renderer, and has no variant.
on() {
    on_renderer=$1
    shift
    case $on_renderer in linux) on_variant= ;; *) on_variant=$on_renderer ;; esac
    env RENDERER="$on_renderer" GOLDEN_VARIANT="$on_variant" GOLDEN_OUT="out-$on_renderer" "$@"
}

two_renderers() {
    {
        echo '# expect: 10'
        echo '@command sh -c '\''cp "$RENDERER/$0.png" "$1"'\'' {name} {out}'
        echo '@golden goldens/{name}.png'
    } >golden.conf
    for row in 0 1 2 3 4 5 6 7 8 9; do
        draws linux $row 000000ff
        draws mac $row 000000ff
        echo r$row >>golden.conf
    done
    exits 0 on linux golden-update --all
    exits 1 on mac golden-run
    has out '7 passed, 3 failed'
    exits 0 on mac golden-update --all
}

variants() { (cd goldens && echo *variant*); }

only_the_rows_that_differ_get_a_variant() {
    two_renderers
    equal "$(variants)" 'r1.variant-mac.png r2.variant-mac.png r3.variant-mac.png'
    for renderer in linux mac; do
        exits 0 on $renderer golden-run
        is_empty err
    done
}

a_regression_under_either_renderer_fails() {
    two_renderers
    for row in 1 5; do
        draws linux $row ffffffff
        draws mac $row ffffffff
    done
    for renderer in linux mac; do
        exits 1 on $renderer golden-run
        has out '8 passed, 2 failed'
    done
    same out-mac/r1.expected.png goldens/r1.variant-mac.png
    same out-mac/r1.shared.png goldens/r1.png
}

a_change_is_accepted_for_both_from_their_results_in_one_command() {
    two_renderers
    for row in 1 5; do
        draws linux $row ffffffff
        draws mac $row ffffffff
    done
    exits 1 on linux golden-run
    exits 1 on mac golden-run
    exits 0 golden-update --from out-mac --from out-linux --all -n
    has out '3 to update, 1 unchanged, 0 refused'
    exits 0 golden-update --from out-mac --from out-linux --all
    has out '3 updated, 1 unchanged, 0 refused'
    is_empty err
    exits 0 golden-update --from out-mac --from out-linux --all
    has out '0 updated, 4 unchanged, 0 refused'
    equal "$(variants)" 'r1.variant-mac.png r2.variant-mac.png r3.variant-mac.png'
    exits 0 on linux golden-run
    exits 0 on mac golden-run
}

a_change_that_reached_only_one_renderer_fails_on_the_other() {
    two_renderers
    draws linux 1 ffffffff
    exits 0 on linux golden-update r1
    has err 'goldens/r1.variant-mac.png is stale'
    exits 0 on linux golden-run
    has err 'goldens/r1.variant-mac.png is stale'
    exits 1 on mac golden-run --format json
    has out '"name": "r1", "status": "stale-variant", "pass": false'
    exits 0 golden-update --from out-mac r1
    exits 0 on mac golden-run
}

# A shared golden `old`, and the variant v, which is `new`.
one_variant() {
    changed a
    old old.png
    other other.png
    exits 0 under v GOLDEN_UPDATE=1 checker a frames/a.png
    shows old goldens/a.png
    shows new goldens/a.variant-v.png
}

a_check_is_against_its_variant_if_there_is_one() {
    one_variant
    exits 0 under v checker a frames/a.png
    is_empty err
    exits 1 under v checker a old.png
    exits 0 under w checker a old.png
    exits 0 under none checker a old.png
    exits 1 checker a frames/a.png
    exits 1 under 'a b' checker a old.png
    has err "GOLDEN_VARIANT: 'a b' is not a valid variant"
}

any_passes_on_every_sound_golden_and_is_never_written() {
    one_variant
    exits 0 under any checker a old.png
    exits 0 under any checker a frames/a.png
    exits 1 under any GOLDEN_UPDATE=1 checker a other.png
    exits 1 golden-update --all
    has err '--variant NAME'
    exits 0 golden-update --all --variant w
    equal "$(listing goldens)" 'a.png a.variant-v.png a.variant-w.png '
    exits 0 under any checker a other.png
    near goldens/a.png
    exits 1 under any checker a other.png
    has err 'stale variant'
}

the_first_frame_under_a_variant_becomes_the_shared_golden() {
    new a.png
    other b.png
    exits 1 under v GOLDEN_OUT=v checker a a.png
    exits 1 under w GOLDEN_OUT=w checker a b.png
    exits 0 golden-update --from w --from v --all
    equal "$(listing goldens)" 'a.png a.variant-w.png '
    exits 0 under v checker a a.png
    exits 0 under w checker a b.png
}

a_variant_spelled_in_another_case_is_not_written() {
    one_variant
    [ ! -e goldens/A.PNG ] || skip "the file system folds case"
    exits 1 under V GOLDEN_UPDATE=1 checker a other.png
    has err 'collides with goldens/a.variant-v.png'
    exits 1 golden-update --all
    equal "$(variants)" a.variant-v.png
}

a_variant_that_is_a_broken_link_fails() {
    old goldens/a.png
    ln -s gone.png goldens/a.variant-v.png
    exits 1 under v checker a goldens/a.png
    has err a.variant-v.png
    exits 2 pngdiff --variant v goldens/a.png goldens/a.png
    exits 1 under v GOLDEN_UPDATE=1 checker a goldens/a.png
    absent goldens/gone.png
}

a_variant_that_one_of_two_rows_needs_is_kept() {
    changed a
    cp frames/a.png frames/b.png
    suite 'a @exact' 'b @golden=goldens/a.png @tolerance=255 @area=100%'
    for pass in writes keeps; do
        exits 0 under v golden-update --all
        exists goldens/a.variant-v.png
        exits 0 under v golden-run
    done
}

a_variant_goes_only_when_all_its_rows_can_do_without() {
    changed a
    cp frames/a.png frames/b.png
    suite 'b @golden=goldens/a.png' a
    exits 0 under v golden-update --all
    suite 'b @golden=goldens/a.png @mask=0,0,4,4' a
    new shots/b.png
    for which in b --all '--from shots --all'; do
        exits 0 under v golden-update $which
        has out '0 updated'
        shows new goldens/a.variant-v.png
    done
    suite '@mask 0,0,4,4' 'b @golden=goldens/a.png' a
    exits 0 under v golden-update --all
    absent goldens/a.variant-v.png
}

a_variant_that_is_accepted_by_its_file_name_can_go_stale() {
    one_variant
    exits 1 pngdiff goldens/a.variant-v.png other.png --out o
    exits 0 golden-update --from o --goldens goldens a.variant-v
    exits 0 under v checker a other.png
    is_empty err
    new goldens/a.png
    exits 1 under v checker a other.png
    has err 'stale variant'
}

a_variant_that_is_no_longer_needed_is_removed() {
    one_variant
    exits 1 under v checker a old.png
    exits 0 golden-update --all
    has out 'removed       goldens/a.variant-v.png'
    one_variant
    new goldens/a.png
    exits 0 under v checker a frames/a.png
    has err 'no longer needed'
    exits 0 under v GOLDEN_UPDATE=1 checker a frames/a.png
    equal "$(listing goldens)" 'a.png '
}

a_variant_remembers_pixels_and_not_bytes() {
    one_variant
    exits 0 golden-update --recompress --all
    has out 'goldens/a.png: from'
    exits 0 under v checker a frames/a.png
    is_empty err
    rm goldens/a.png
    exits 1 under v checker a frames/a.png
    has err 'stale variant'
}

a_variant_that_remembers_nothing_is_used_with_a_warning() {
    changed a
    new goldens/a.variant-v.png
    exits 0 under v checker a frames/a.png
    has err 'does not remember'
    exits 0 golden-update --from frames --variant v --all
    exits 0 under v checker a frames/a.png
    is_empty err
}

a_record_keeps_its_own_variant_whatever_the_environment_says() {
    failed a
    exits 0 under v golden-update --all
    has err 'GOLDEN_VARIANT does not apply'
    equal "$(listing goldens)" 'a.png '
}

a_frame_drawn_before_the_shared_golden_changed_is_refused() {
    one_variant
    exits 1 under v checker a other.png
    near goldens/a.png
    exits 1 golden-update --all
    has err 'goldens/a.png: has changed since the comparison'
    shows new goldens/a.variant-v.png
}

byte_goldens_have_variants_too() {
    exits 0 env GOLDEN_UPDATE=1 checker b one bytes
    exits 1 under v checker b two bytes
    exits 0 golden-update --all
    exits 0 under v checker b two bytes
    exits 0 checker b one bytes
    echo '# a comment changes no byte' >>goldens/b.hex
    exits 0 under v checker b two bytes
    exits 0 env GOLDEN_UPDATE=1 checker b three bytes
    has err 'goldens/b.variant-v.hex is stale'
    exits 1 under v checker b two bytes
    has err 'stale variant'
    exits 0 under v GOLDEN_UPDATE=1 checker b two bytes
    equal "$(grep -c golden-base goldens/b.variant-v.hex)" 1
    echo '# hand: checked against the specification' >>goldens/b.variant-v.hex
    exits 1 under v GOLDEN_UPDATE=1 checker b three bytes
    exists goldens/b.variant-v.hex
}

a_command_that_no_record_gives_the_variant_names_it() {
    changed a
    suite a
    touch taken
    exits 2 golden-run --out taken --variant mac
    has out 'golden-update --variant mac a'
    exits 1 golden-run
    exits 0 golden-update --from golden-out --variant mac -n
    has golden-out/index.html '"route": ["--variant", "mac"]'
}

run only_the_rows_that_differ_get_a_variant
run a_regression_under_either_renderer_fails
run a_change_is_accepted_for_both_from_their_results_in_one_command
run a_change_that_reached_only_one_renderer_fails_on_the_other
run a_check_is_against_its_variant_if_there_is_one
run any_passes_on_every_sound_golden_and_is_never_written
run the_first_frame_under_a_variant_becomes_the_shared_golden
run a_variant_spelled_in_another_case_is_not_written
run a_variant_that_is_a_broken_link_fails
run a_variant_that_one_of_two_rows_needs_is_kept
run a_variant_goes_only_when_all_its_rows_can_do_without
run a_variant_that_is_accepted_by_its_file_name_can_go_stale
run a_variant_that_is_no_longer_needed_is_removed
run a_variant_remembers_pixels_and_not_bytes
run a_variant_that_remembers_nothing_is_used_with_a_warning
run a_record_keeps_its_own_variant_whatever_the_environment_says
run a_frame_drawn_before_the_shared_golden_changed_is_refused
run byte_goldens_have_variants_too
run a_command_that_no_record_gives_the_variant_names_it
finish
