# Checks and golden-update lose no file, accept only what was reviewed, and drop nothing in silence.
. "$ROOT/tests/support/update.sh"

a_folder_that_holds_other_files_gets_no_gitignore() {
    changed a
    mkdir src empty
    echo 'int x;' >src/x.c
    for folder in src empty made/here; do
        exits 1 env GOLDEN_OUT=$folder checker a frames/a.png
        exists $folder/a.actual.png
    done
    absent src/.gitignore
    exists empty/.gitignore
    exists made/here/.gitignore
}

a_folder_that_is_to_hold_goldens_gets_no_gitignore() {
    new a.png
    exits 1 env GOLDEN_OUT=shots GOLDEN_DIR=shots/good checker a a.png
    exists shots/a.actual.png
    absent shots/.gitignore
}

a_later_pass_of_one_name_keeps_the_files_of_its_failure() {
    changed a
    exits 1 checks a frames/a.png a goldens/a.png
    has err 'another frame of this name has failed'
    shows new golden-out/a.actual.png
    exits 0 checks a goldens/a.png a goldens/a.png
    is_empty err
    absent golden-out/a.actual.png
}

two_failing_frames_of_one_name_get_a_warning() {
    changed a
    other other.png
    exits 1 checks a frames/a.png a frames/a.png
    lacks err 'another frame'
    exits 1 checks a frames/a.png a other.png
    has err 'only one can be its golden'
}

two_suites() {
    for file in g1/x g1/y g2/y; do old $file.png; done
    new new.png
    other other.png
    exits 1 env GOLDEN_DIR=g1 checker x new.png
    exits 1 env GOLDEN_DIR=g2 checks y other.png n other.png
}

one_suites_command_takes_no_frame_of_another() {
    two_suites
    exits 1 golden-update --from golden-out --goldens g1 --all
    has err 'y: refused: it was compared with g2/y.png'
    shows new g1/x.png
    shows old g1/y.png
    absent g1/n.png
}

goldens_may_be_sent_to_a_copy_with_a_warning() {
    failed a
    cp -R goldens source
    exits 0 golden-update --from golden-out --goldens source --all
    has err 'it was compared with goldens/a.png, and goes to source/a.png'
    shows new source/a.png
}

a_failure_of_that_name_in_another_suite_is_kept_or_loudly_replaced() {
    two_suites
    exits 0 env GOLDEN_DIR=g1 checker y g1/y.png
    exits 0 pngdiff g1 g1 --out golden-out
    shows other golden-out/y.actual.png
    exits 1 env GOLDEN_DIR=g1 checker y new.png
    has err 'held a failure of y from another suite or variant'
    exits 1 env GOLDEN_DIR=g1 GOLDEN_VARIANT=v checker y new.png
    lacks err 'held a failure'
    exits 0 env GOLDEN_DIR=g1 GOLDEN_VARIANT=w checker y g1/y.png
    exists golden-out/y.record
    exits 0 env GOLDEN_DIR=g1 GOLDEN_VARIANT=v checker y g1/y.png
    absent golden-out/y.record
}

an_update_in_the_wrong_folder_makes_no_golden_there() {
    failed a
    exits 1 checker b frames/a.png
    mkdir elsewhere
    cd elsewhere
    exits 1 golden-update --from ../golden-out --all
    has err 'b: refused: goldens is missing'
    absent goldens
}

a_hidden_frame_and_a_hidden_golden_get_warnings() {
    new frames/a.png
    new frames/.b.png
    mkdir goldens
    echo '*' >goldens/.gitignore
    exits 0 golden-update --from frames --all
    has err 'frames/.b.png: is passed over'
    has err 'goldens/.gitignore hides this golden from git'
}

results_among_the_goldens_are_not_recompressed() {
    changed a
    exits 1 env GOLDEN_OUT=goldens/results checker a frames/a.png
    cp goldens/results/a.expected.png before.png
    exits 0 golden-update --recompress --all
    has out '1 recompressed, 0 unchanged'
    same goldens/results/a.expected.png before.png
}

a_pass_of_bytes_keeps_the_failure_of_the_picture_of_that_name() {
    changed a
    exits 0 env GOLDEN_UPDATE=1 checks a =text
    exits 1 checks a frames/a.png a =text
    shows new golden-out/a.actual.png
}

one_name_with_two_frames_never_passes_through_an_update() {
    changed a
    old old.png
    cp goldens/a.png before.png
    export GOLDEN_UPDATE=1
    exits 1 checks a frames/a.png a old.png
    has err 'the earlier update is undone'
    same goldens/a.png before.png
    exits 1 checks a old.png a frames/a.png
    same goldens/a.png before.png
    exits 1 checks b frames/a.png b old.png b old.png
    absent goldens/b.png
    exits 0 checks a frames/a.png a frames/a.png
    shows new goldens/a.png
}

a_golden_that_is_a_pipe_fails_at_once() {
    needs mkfifo
    new a.png
    mkdir goldens
    mkfifo goldens/a.png goldens/b.hex
    exits 1 env GOLDEN_UPDATE=1 checker a a.png
    has err 'goldens/a.png: is not a regular file'
    exits 1 checker b text bytes
    has err 'goldens/b.hex: is not a regular file'
    old goldens/c.png
    mkfifo goldens/c.variant-v.png
    exits 1 env GOLDEN_VARIANT=v checker c a.png
    exits 1 env GOLDEN_VARIANT=any checker c a.png
    exits 1 golden-update --all
    [ -p goldens/a.png ]
}

the_printed_command_writes_the_golden_that_was_compared() {
    changed a
    suite a
    old shots/a.png
    exits 1 env GOLDEN_DIR="$PWD/shots" checker a frames/a.png
    command=$(sed -n 's/^ *\(golden-update .* a\)$/\1/p' "$ERR")
    exits 1 golden-update --from golden-out a
    has err 'it was compared with shots/a.png'
    exits 0 eval "$command"
    shows new shots/a.png
    shows old goldens/a.png
    lacks golden-out/a.record "$PWD"
}

new_accepts_only_frames_that_have_no_golden() {
    failed a
    exits 1 checker b frames/a.png
    exits 0 golden-update --new
    has out '1 updated, 0 unchanged, 0 refused, 1 skipped'
    shows old goldens/a.png
    shows new goldens/b.png
    exists golden-out/a.record
}

sha() { sha256sum <"$1" | cut -c 1-64; }

# token NAME: of a record with no variant, as src/results/README.md defines it.
token() {
    printf '%s\0\0%s\0%s\0\0' "$1" "$(sha "golden-out/$1.actual.png")" \
        "$(sha "golden-out/$1.expected.png")" | sha256sum | cut -c 1-16
}

a_golden_other_than_the_reviewed_one_is_not_replaced() {
    needs sha256sum
    failed a
    seen=$(token a)
    other goldens/a.png
    exits 1 checker a frames/a.png
    exits 1 golden-update --from golden-out --reviewed "$seen" a
    shows other goldens/a.png
}

a_frame_other_than_the_reviewed_one_is_not_accepted() {
    needs sha256sum
    failed a b
    seen=$(token a)
    exits 1 golden-update --from golden-out --reviewed "$seen" a b
    other frames/a.png
    exits 1 checker a frames/a.png
    exits 1 golden-update --from golden-out --reviewed "$seen" a
    has err 'not those that were reviewed'
    shows old goldens/a.png
    shows old goldens/b.png
    exits 0 golden-update --from golden-out --reviewed "$(token a)" a
    shows other goldens/a.png
    exits 2 golden-update --reviewed "$seen" a
    exits 2 golden-update --from golden-out --reviewed 12 a
}

each_frame_from_a_results_folder_has_its_age() {
    failed a b
    touch -t 200101010000 golden-out/a.record
    exits 0 golden-update -n -q
    matches out '^  frame +[0-9,]{5,} days old, from golden-out$'
    matches out '^  frame +[0-9]+ seconds? old, from golden-out$'
}

what_does_nothing_gets_a_warning() {
    failed a
    exits 1 env GOLDEN_UPDATE=true checker a frames/a.png
    has err 'GOLDEN_UPDATE=true does nothing here'
    exits 0 env GOLDEN_CPU=sse9 golden-update -n -j 2 --tolerance 3 --exact --goldens x --goldens goldens
    for warning in GOLDEN_CPU=sse9 '--jobs does nothing' 'the limit flags' '--exact overrides' \
        '--goldens x is overridden'; do
        has err "$warning"
    done
    suite a
    exits 0 golden-update -n --goldens elsewhere
    has err '--goldens does nothing here'
    exits 0 env GOLDEN_DIR=elsewhere golden-update -n
    has err 'GOLDEN_DIR does nothing here'
    exits 0 golden-update -n
    is_empty err
}

a_name_that_cannot_travel_gets_a_warning_and_still_works() {
    new a.png
    export GOLDEN_UPDATE=1
    for name in ratio-16:9 aux LPT0 'CONIN$' "$(printf 'com\302\271')" dir/COM1.old what? 'dot./a' .hidden "$(printf 'e\314\201')" \
        "$(printf '\351')" a.variant-b; do
        exits 0 checker "$name" a.png
        has err 'may cause trouble'
    done
    for name in auxiliary com 'a b.' "$(printf '\303\251')"; do
        exits 0 checker "$name" a.png
        lacks err warning
    done
    exits 0 checker "$(printf '\303\211')" a.png
    has err 'differ only in letter case'
}

a_new_golden_that_shows_nothing_gets_a_warning() {
    mkdir frames
    picture frames/clear.png 10x10 rgba 00000000 0,0,4,4=ff000000
    picture frames/flat.png 10x10 rgba 102030ff
    exits 0 golden-update --from frames --new
    has err 'clear: the frame is wholly transparent'
    has err 'flat: the frame is one flat colour, #102030ff'
}

a_first_golden_of_a_sub_folder_goes_to_no_other_folder_of_goldens() {
    old mine/a.png
    old theirs/b.png
    new frame.png
    exits 1 env GOLDEN_DIR=mine checker a frame.png
    exits 1 env GOLDEN_DIR=theirs checker menu/open frame.png
    exits 1 golden-update --from golden-out --goldens mine --all
    has err 'it was compared with theirs/menu/open.png'
    absent mine/menu
}

run a_folder_that_holds_other_files_gets_no_gitignore
run a_folder_that_is_to_hold_goldens_gets_no_gitignore
run a_later_pass_of_one_name_keeps_the_files_of_its_failure
run two_failing_frames_of_one_name_get_a_warning
run one_suites_command_takes_no_frame_of_another
run goldens_may_be_sent_to_a_copy_with_a_warning
run a_failure_of_that_name_in_another_suite_is_kept_or_loudly_replaced
run an_update_in_the_wrong_folder_makes_no_golden_there
run a_hidden_frame_and_a_hidden_golden_get_warnings
run results_among_the_goldens_are_not_recompressed
run a_pass_of_bytes_keeps_the_failure_of_the_picture_of_that_name
run one_name_with_two_frames_never_passes_through_an_update
run a_golden_that_is_a_pipe_fails_at_once
run the_printed_command_writes_the_golden_that_was_compared
run new_accepts_only_frames_that_have_no_golden
run a_golden_other_than_the_reviewed_one_is_not_replaced
run a_frame_other_than_the_reviewed_one_is_not_accepted
run each_frame_from_a_results_folder_has_its_age
run what_does_nothing_gets_a_warning
run a_name_that_cannot_travel_gets_a_warning_and_still_works
run a_new_golden_that_shows_nothing_gets_a_warning
run a_first_golden_of_a_sub_folder_goes_to_no_other_folder_of_goldens
finish
