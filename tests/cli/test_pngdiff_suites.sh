# pngdiff as a suite's judge: variants, frames that are not PNG, groups of failures, Markdown.
. "$ROOT/tests/support/pngdiff.sh"

flat() { mkdir -p "$(dirname "$1")" && picture "$1" 2x1 rgba "$2"; }
totals() { equal "$(tail -n 1 "$OUT")" "$1"; }
accept_all() { exits 0 sh -c "$(sed -n 's/^accept: //p' "$OUT") --all"; }

# Two pixels of #616263, or with a second argument, of three other letters.
ppm() { printf 'P6 2 1 255\n%s%s' "${2:-abc}" "${2:-abc}" >"$1"; }
bmp() {
    printf 'BM>\0\0\0\0\0\0\0006\0\0\0(\0\0\0\2\0\0\0\1\0\0\0\1\0\30\0' >"$1"
    printf '\0\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0cbacba\0\0' >>"$1"
}

a_variant_goes_from_a_failure_to_accepted_to_stale() {
    flat g/x.png 101010ff
    flat shared/x.png 101010ff
    flat mac/x.png 909090ff
    exits 1 pngdiff --variant mac g mac --out out
    accept_all
    exists g/x.variant-mac.png
    exits 0 env GOLDEN_VARIANT=mac pngdiff g mac
    totals '1 passed, 0 failed'
    exits 0 pngdiff --variant any g mac
    exits 0 pngdiff --variant mac g/x.png - <mac/x.png
    has out 'g/x.variant-mac.png vs'
    exits 1 env GOLDEN_VARIANT=mac pngdiff --variant none g mac
    exits 1 pngdiff --variant linux g mac
    exits 0 pngdiff g shared
    totals '1 passed, 0 failed'
    is_empty err

    flat g/x.png 202020ff
    flat shared/x.png 202020ff
    exits 0 pngdiff g shared
    has err 'g/x.variant-mac.png is stale'
    exits 1 pngdiff --variant mac g mac --json
    json 'j["rows"][0]["status"] == "stale-variant"'
    exits 1 pngdiff --variant mac g/x.png mac/x.png --json
    json 'j["status"] == "stale-variant" and not j["pass"]'
    exits 2 env GOLDEN_VARIANT=a/b pngdiff g mac
}

a_variant_on_both_sides_or_with_no_golden_is_a_file_like_any_other() {
    flat g/x.png 101010ff
    flat g/x.variant-mac.png 202020ff
    cp -R g f
    flat f/x.variant-mac.png 909090ff
    flat g/lost.variant-mac.png 303030ff
    exits 1 pngdiff g f
    has out 'x.variant-mac.png: different'
    has out 'lost.variant-mac.png: missing'
    totals '1 passed, 2 failed'
}

pnm_and_bmp_frames_meet_png_goldens() {
    for name in a b c; do flat g/$name.png 616263ff; done
    mkdir f
    ppm f/a.ppm
    bmp f/b.BMP
    ppm f/c.ppm xyz
    ppm f/new.ppm
    exits 0 pngdiff g/a.png f/b.BMP
    exits 1 pngdiff g f --out out
    has out 'c.png: different'
    has out 'new.png: missing: only in f'
    totals '2 passed, 2 failed'
    accept_all
    equal "$(picture g/c.png 1,0)" '2x1 78797aff'
    exits 0 pngdiff g f --out out
    totals '4 passed, 0 failed'
    is_empty err
}

two_frames_for_one_golden_are_never_silent() {
    flat g/a.png 616263ff
    mkdir f
    ppm f/a.ppm xyz
    bmp f/a.bmp
    exits 2 pngdiff g f
    has err 'f/a.bmp and f/a.ppm are both frames for a.png'
    cp g/a.png f
    exits 0 pngdiff g f
    has err 'f/a.ppm is not compared'
    ppm g/a.ppm
    exits 1 pngdiff g f
    has out 'a.ppm: different'
}

# Twelve scenes in which one fill changed its colour, one of which also gained a blot.
twelve_scenes() {
    mkdir g f
    for i in 10 11 12 13 14 15 16 17 18 19 20 21; do
        picture g/s$i.png 80x60 rgb ffffffff $i,5,20,10=5e81acff
        picture f/s$i.png 80x60 rgb ffffffff $i,5,20,10=bf616aff
    done
    picture f/s15.png 80x60 rgb ffffffff 15,5,20,10=bf616aff 60,45,6,6=000000ff
}

alike_failures_are_described_once() {
    twelve_scenes
    exits 1 pngdiff g f
    equal "$(grep -c 'the same changes as s10.png' "$OUT")" 10
    equal "$(grep -c 'worst pixel' "$OUT")" 2
    matches out '^ +11  s10.png, s11.png'
    matches out '^ +1  s15.png'
    totals '0 passed, 12 failed'
    exits 1 pngdiff -v g f
    equal "$(grep -c 'worst pixel' "$OUT")" 12
}

markdown_has_a_line_for_each_group() {
    twelve_scenes
    flat 'f/@a|b.png' 101010ff
    exits 1 pngdiff --format markdown --color always g f
    equal "$(head -n 1 "$OUT")" '### pngdiff: 0 passed, 13 failed'
    has out '| 11 | <code>s10.png</code>, '
    has out '| 1 | <code>s15.png</code> | '
    has out '| 1 | <code>@a&#124;b.png</code> | missing: only in f |'
    equal "$(grep -c '<details>' "$OUT")" 2
    lacks out "$ESC"
    exits 1 pngdiff --format markdown g/s10.png f/s10.png
    has out '| 1 | <code>s10.png</code> | '
    exits 2 pngdiff --format markdown g/s10.png none.png
    has out 'none.png: no such file'
}

run a_variant_goes_from_a_failure_to_accepted_to_stale
run a_variant_on_both_sides_or_with_no_golden_is_a_file_like_any_other
run pnm_and_bmp_frames_meet_png_goldens
run two_frames_for_one_golden_are_never_silent
run alike_failures_are_described_once
run markdown_has_a_line_for_each_group
finish
