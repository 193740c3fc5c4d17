# An SDL program that saves BMP, or writes PPM to standard output. The goldens are PNG.
. "$ROOT/tests/support/suite.sh"

sprites() {
    suite 2 '@golden goldens/{name}.png' '@exact' \
        "saved    $1  @format=bmp  @command='./sprite {1} {out}'" \
        "printed  $1  @format=ppm  @command='./sprite {1}'  @stdout  @same-as=saved"
}

both_formats_are_accepted_as_png_and_show_a_change() {
    $CC "$ROOT/tests/real/sprite.c" -lSDL2 -o sprite
    sprites 4
    exits 0 "$BIN/golden-update" --all
    exits 0 "$RUN"
    is_empty err
    sprites 9
    exits 1 "$RUN"
    ends_with '0 passed, 2 failed'
    has out '60 of 693 pixels'
    exits 0 "$BIN/golden-update" --from golden-out --all
    for name in saved printed; do
        equal "$(dd if=goldens/$name.png bs=1 skip=1 count=3 2>/dev/null)" PNG
        equal "$("$AIDS/picture" goldens/$name.png 9,2)" '33x21 f08000ff'
        equal "$("$AIDS/picture" goldens/$name.png 9,18)" '33x21 102030ff'
    done
    exits 0 "$RUN"
}

run both_formats_are_accepted_as_png_and_show_a_change
finish
