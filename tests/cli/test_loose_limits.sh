# Limits that cannot fail get a warning from every program, and advice keeps a test sharp.
. "$ROOT/tests/support/update.sh"

BLANK='a blank frame, all #bf616aff, would pass'

warned_once() { equal "$(grep -c -F -e "$1" "$ERR")" 1; }

pngdiff_warns_that_a_blank_frame_would_pass() {
    old a/x.png
    old b/x.png
    for operands in 'a/x.png b/x.png' 'a b'; do
        exits 0 pngdiff --tolerance 255 --area 100% $operands
        warned_once "$BLANK"
        exits 0 pngdiff --tolerance 20 --area 100% $operands
        is_empty err
    done
    exits 0 pngdiff --mask 0,0,4,4 a/x.png b/x.png
    has err "$BLANK under these limits and masks"
}

a_golden_in_a_pipe_is_not_read_again() {
    old a.png
    mkfifo pipe.png
    cat a.png >pipe.png &
    exits 0 pngdiff --tolerance 255 --area 100% pipe.png a.png
    is_empty err
}

a_suite_warns_in_an_update_and_in_a_run() {
    old frames/x.png
    suite 'x @tolerance=255 @area=100%'
    exits 0 golden-update --all
    warned_once "$BLANK"
    exits 0 golden-run
    warned_once "$BLANK"
    exits 0 golden-update --all
    warned_once "$BLANK"
    exits 0 golden-update --all --force
    warned_once "$BLANK"
}

a_check_warns_in_an_update_and_in_a_run() {
    old x.png
    exits 0 env GOLDEN_UPDATE=1 checker x x.png loose
    warned_once "$BLANK"
    exits 0 checker x x.png loose
    warned_once "$BLANK"
    exits 0 checker x x.png
    is_empty err
}

a_solid_patch_within_the_budget_of_strays_gets_a_warning() {
    mkdir goldens frames
    picture goldens/x.png 800x600 rgb ffffffff 0,0,800,50=000000ff
    picture frames/x.png 800x600 rgb ffffffff 0,0,800,50=000000ff 300,200,20,20=ff0000ff
    exits 0 pngdiff --strays 0.1% goldens/x.png frames/x.png
    warned_once 'a solid patch, at least 20x20 at 300,200'
    suite 'x @strays=0.1%'
    exits 0 golden-run
    warned_once 'a solid patch, at least 20x20 at 300,200'
}

# soft FILE EVEN ODD: a black bar on white, whose two sides have these greys in turn.
soft() {
    sides=
    for y in 0 2 4 6 8 10 12 14 16 18; do
        sides="$sides 9,$y,1,1=$2 9,$((y + 1)),1,1=$3 16,$y,1,1=$3 16,$((y + 1)),1,1=$2"
    done
    picture "$1" 30x20 rgb ffffffff 10,0,6,20=000000ff $sides
}

antialiasing_is_advised_first_where_it_would_pass() {
    soft a.png 808080ff 808080ff
    soft b.png 989898ff 686868ff
    exits 1 pngdiff a.png b.png
    has out 'try --ignore-antialiasing, or else set GOLDEN_VARIANT'
    exits 1 pngdiff --explain a.png b.png
    matches out 'hint .*--ignore-antialiasing passes it'
    exits 0 pngdiff --ignore-antialiasing a.png b.png
    soft bold.png 000000ff 000000ff
    exits 1 pngdiff --explain a.png bold.png
    lacks out ignore-antialiasing
}

the_flag_is_not_advised_where_the_figures_rule_it_out() {
    picture plain.png 20x20 rgb ffffffff
    picture dot.png 20x20 rgb ffffffff 5,5,1,1=000000ff
    picture patch.png 20x20 rgb ffffffff 5,5,4,4=c0c0c0ff
    for frame in dot patch; do
        exits 1 pngdiff plain.png $frame.png
        lacks out ignore-antialiasing
    done
}

run pngdiff_warns_that_a_blank_frame_would_pass
run a_golden_in_a_pipe_is_not_read_again
run a_suite_warns_in_an_update_and_in_a_run
run a_check_warns_in_an_update_and_in_a_run
run a_solid_patch_within_the_budget_of_strays_gets_a_warning
run antialiasing_is_advised_first_where_it_would_pass
run the_flag_is_not_advised_where_the_figures_rule_it_out
finish
