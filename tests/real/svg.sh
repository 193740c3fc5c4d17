# 20 SVGs in 2 themes at 3 scales through rsvg-convert, with dark held to differ from light.
. "$ROOT/tests/support/suite.sh"

# icon N ATTRIBUTES: svg/iconN.svg.
icon() {
    echo "<svg xmlns='http://www.w3.org/2000/svg' width='24' height='24'>
        <path $2 d='M2 22 L$1 2 L22 $(($1 + 2)) Z'/></svg>" >"svg/icon$1.svg"
}

twenty_five_lines_make_120_rows_and_catch_an_icon_with_no_dark_theme() {
    mkdir svg
    echo '.ink { fill: #202020 }' >light.css
    echo '.ink { fill: #e0e0e0 }' >dark.css
    suite 120 '@command rsvg-convert --stylesheet {theme}.css --zoom {scale} svg/{1}.svg -o {out}' \
        '@golden goldens/{name}.png' '@matrix theme=light,dark scale=1,2,3' \
        '@differs-from {1}-light-{scale}x'
    for n in $(numbered 20 %d); do
        icon "$n" 'class="ink"'
        echo "icon$n-{theme}-{scale}x  icon$n" >>golden.conf
    done
    equal "$(grep -c . golden.conf)" 25
    exits 0 "$BIN/golden-update" --all
    has out '120 updated'
    exits 0 "$RUN"
    is_empty err
    ends_with '120 passed, 0 failed'
    equal "$("$AIDS/picture" goldens/icon7-dark-3x.png 30,30)" '72x72 e0e0e0ff'

    icon 7 'fill="#202020"'
    exits 1 "$BIN/golden-update" --all
    has out '3 refused'
    # Even goldens that agree with the fault cannot hide it.
    for scale in 1 2 3; do cp goldens/icon7-light-${scale}x.png goldens/icon7-dark-${scale}x.png; done
    exits 1 "$RUN"
    ends_with '117 passed, 3 failed'
    exits 1 "$RUN" icon7-dark-2x
    has out 'icon7-light-2x'
    ends_with '0 passed, 1 failed'
}

run twenty_five_lines_make_120_rows_and_catch_an_icon_with_no_dark_theme
finish
