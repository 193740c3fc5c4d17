# pngdiff loses no file, keeps no stale result, and is not silent about what it leaves out.
. "$ROOT/tests/support/pngdiff.sh"

flat() { mkdir -p "$(dirname "$1")" && picture "$1" 8x8 "${3:-rgba}" "$2"; }
totals() { equal "$(tail -n 1 "$OUT")" "$1"; }

a_pass_leaves_whatever_is_not_a_diff_image_of_ours() {
    stray_pair
    echo notes >notes.txt
    small other.png
    for file in notes.txt other.png; do
        cp $file copy
        exits 0 pngdiff a.png a.png -o $file
        has err "$file is not a diff image of ours"
        same $file copy
    done
}

a_failure_sets_aside_what_is_not_a_diff_image_of_ours() {
    stray_pair
    for text in first second; do
        echo $text >d.png
        exits 1 pngdiff a.png b.png -o d.png
        has err 'kept as d.png.~'
    done
    equal "$(cat d.png.~1~ d.png.~2~ | xargs)" 'first second'
    exits 1 pngdiff a.png b.png -o d.png
    is_empty err
    : >empty
    exits 1 pngdiff a.png b.png -o empty
    same empty d.png
    equal "$(echo *~)" 'd.png.~1~ d.png.~2~'
    echo third >d.png
    exits 2 pngdiff a.png missing.png -o d.png
    has d.png third
}

a_diff_image_that_is_an_input_stays() {
    stray_pair
    exits 1 pngdiff a.png b.png -o d.png
    cp d.png a.variant-mac.png
    cp d.png copy.png
    exits 2 pngdiff d.png copy.png -o ./d.png
    exits 2 pngdiff --variant mac a.png d.png -o a.variant-mac.png
    same d.png copy.png
    same a.variant-mac.png copy.png
}

out_never_replaces_or_removes_an_input() {
    stray_pair
    exits 1 pngdiff a.png b.png --out out
    cp -R out before
    ln -s out/a.actual.png link.png
    exits 2 pngdiff a.png out/a.expected.png --out out
    has err 'an input that --out would destroy'
    exits 2 pngdiff a.png link.png --out out/
    exits 2 pngdiff a.png - --out out <out/a.actual.png
    exits 2 pngdiff a.png a.png --mask-image out/a.diff.png --out out
    mkdir g f
    cp b.png g/a.png
    ln -s ../out/a.actual.png f/a.png
    exits 2 pngdiff g f --out out
    has err 'is an input, and also a result'
    exits 0 pngdiff g f
    exits 2 pngdiff g g --mask-image out/a.diff.png --out out
    diff -r before out
}

a_name_that_is_gone_leaves_the_results_and_those_of_others_stay() {
    flat g/a.png 101010ff
    flat g/sub/b.png 202020ff
    flat g/c.png 303030ff
    cp -R g f
    flat f/sub/b.png 909090ff
    flat f/c.png 808080ff
    flat theirs/x.png 101010ff
    flat drawn/x.png 909090ff
    exits 1 pngdiff theirs drawn --out out
    exits 1 pngdiff g f --out out
    exists out/sub/b.record
    rm -r g/sub f/sub f/c.png
    ln -s nowhere f/c.png
    exits 2 pngdiff "$PWD/g/" f --out out
    equal "$(find out -name '*.record')" out/x.record
    lacks out/index.html sub/b
}

a_frame_with_the_pixels_of_a_lost_golden_is_a_rename() {
    flat g/old.png 101010ff
    flat g/lost.png 202020ff
    flat f/sub/new.png 101010ff grey,interlaced
    flat f/fresh.png 303030ff
    picture f/wide.png 16x4 rgba 202020ff
    exits 1 pngdiff g f
    has out 'sub/new.png: missing: only in f; renamed from old.png'
    has out 'old.png: missing: only in g; renamed to sub/new.png'
    equal "$(grep -c renamed "$OUT")" 2
    exits 1 pngdiff g f --json
    json 'j["failed"] == 5 and j["rows"][3]["renamed_from"] == "old.png"'
}

pictures_that_are_passed_over_are_named() {
    flat g/a.png 101010ff
    cp -R g f
    echo old >g/photo.webp
    echo new >f/photo.webp
    echo new >f/scan.JPG
    echo text >f/notes.txt
    exits 0 pngdiff -q g f
    has err 'f/photo.webp is not compared'
    has err 'f/scan.JPG is not compared'
    lacks err notes.txt
    awk 'BEGIN { while (i++ < 100) { f = "f/" i ".gif"; printf "" >f; close(f) } }'
    exits 0 pngdiff g f
    equal "$(grep -c . "$ERR")" 21
    has err '83 more files'
}

names_that_cannot_travel_get_a_warning_and_pass() {
    for name in aux ratio-16:9 Menu menu fine fine.variant-mac; do flat g/$name.png 101010ff; done
    exits 0 pngdiff g g
    has err "'aux'"
    has err "'ratio-16:9'"
    lacks err fine
    [ "$(ls g | grep -c enu)" -eq 1 ] || has err 'Menu.png and menu.png differ only in letter case'
}

# idle FLAG ARGUMENT...
idle() {
    flag=$1
    shift
    exits 0 pngdiff "$@"
    has err "warning: $flag does nothing"
}

a_flag_that_does_nothing_says_so() {
    flat g/a.png 101010ff
    set -- g/a.png g/a.png
    idle --jobs -j2 "$@"
    idle --verbose -v "$@"
    idle --diff-style --diff-style plain "$@"
    idle --explain -q --explain "$@"
    idle --quiet -q --json "$@"
    idle --color --color always --format markdown "$@"
    idle --verbose -v --json g g
    idle --jobs -j4 --threads 2 g g
    idle --exact --textconv --exact "$1"
    idle --show --textconv --show "$1"
    idle --variant --git-diff --variant mac -- x.png
    idle 'the variant mac' --variant mac - "$1" <"$1"
    exits 0 env GOLDEN_UPDATE=1 pngdiff "$@"
    has err 'GOLDEN_UPDATE does nothing'
    exits 0 pngdiff --json --format markdown "$@"
    has err overridden
    has out '### pngdiff: 1 passed'
    exits 0 pngdiff -v -j2 --threads 2 --explain --color never --diff-style plain --out out g g
    is_empty err
}

run a_pass_leaves_whatever_is_not_a_diff_image_of_ours
run a_failure_sets_aside_what_is_not_a_diff_image_of_ours
run a_diff_image_that_is_an_input_stays
run out_never_replaces_or_removes_an_input
run a_name_that_is_gone_leaves_the_results_and_those_of_others_stay
run a_frame_with_the_pixels_of_a_lost_golden_is_a_rename
run pictures_that_are_passed_over_are_named
run names_that_cannot_travel_get_a_warning_and_pass
run a_flag_that_does_nothing_says_so
finish
