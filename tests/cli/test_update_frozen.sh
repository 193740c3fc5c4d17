# tests/frozen/results-1 is a results folder of record format 1, with the goldens that it failed
# against. Every later release must open it: add a folder for a new format, and never edit this one.
. "$ROOT/tests/support/update.sh"

thaw() {
    cp -R "$ROOT/tests/frozen/results-1/." .
    chmod -R u+w .
}

format_1_is_accepted_within_its_recorded_limits() {
    thaw
    exits 1 golden-update --from results --all
    has out '7 updated, 0 unchanged, 1 refused'
    has out 'masked: different: 11 of 95 pixels differ'
    has err 'crashed: refused'
    for name in recolored masked fresh menu/checked; do shows new "goldens/$name.png"; done
    shows near goldens/strict.png
    shows old goldens/crashed.png
    equal "$(picture goldens/resized.png 0,0)" '12x10 ffffffff'
    has goldens/packet.hex '02  # version'
}

format_1_gets_a_review_page() {
    thaw
    exits 1 golden-update --from results --dry-run
    equal "$(grep -c '^{"path": ' results/index.html)" 9
    has results/index.html '#000000 became #ffffff in 16 pixels'
    has results/index.html 'no display'
    lacks results/index.html 'Its record is damaged'
}

run format_1_is_accepted_within_its_recorded_limits
run format_1_gets_a_review_page
finish
