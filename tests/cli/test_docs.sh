# The pages: what they point to is there.
. "$ROOT/tests/support/test.sh"

# anchors FILE: those of its headings, as GitHub makes them.
anchors() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -c -d 'a-z0-9_\n-'
}

every_link_leads_to_a_file_and_a_heading() {
    (cd "$ROOT" && find README.md src tests tools -name '*.md') >pages
    while read -r page; do
        awk -v page="$page" '/^```/ { code = !code }
            !code { n = split($0, parts, /\]\(/)
                    for (i = 2; i <= n; i++) { sub(/\).*/, "", parts[i]); print page, parts[i] } }
            ' "$ROOT/$page"
    done <pages >links
    has links 'README.md LICENSE'
    while read -r page link; do
        case $link in
        http*) continue ;;
        '#'*) file=$ROOT/$page ;;
        *) file=$ROOT/$(dirname "$page")/${link%%#*} ;;
        esac
        [ -e "$file" ] || fail "$page: $link leads to no file"
        case $link in *'#'*)
            anchors "$file" | grep -q -x -F -e "${link#*#}" || fail "$page: $link leads to no heading"
            ;;
        esac
    done <links
}

the_man_pages_are_well_formed() {
    needs mandoc
    exits 0 mandoc -T lint -W warning "$ROOT"/tools/*/*.1
}

run every_link_leads_to_a_file_and_a_heading
run the_man_pages_are_well_formed
finish
