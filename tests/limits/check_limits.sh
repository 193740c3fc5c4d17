# pngdiff at its limits, in 256 MiB of address space.
. "$ROOT/tests/support/test.sh"

blank() { "$BIN/tests/aids/blank" "$@"; }
capped() { (ulimit -v 262144 && exec "$BIN/pngdiff" "$@"); }

a_pair_of_240_megapixels_is_compared_and_drawn() {
    blank 16000 15000 8 0 960015000 0 0 0 >a.png
    blank 16000 15000 8 0 960015000 9 0 0 >b.png
    exits 0 capped a.png a.png
    exits 1 capped --json --diff diff.png a.png b.png
    matches out '"compared": ?240000000,'
    matches out '"differing": ?1,'
    matches out '"x": ?15999, ?"y": ?14999'
    exits 0 capped diff.png diff.png
}

a_pair_of_81_megapixels_is_explained() {
    blank 9000 9000 8 0 324009000 0 0 0 >a.png
    blank 9000 9000 8 0 324009000 9 0 0 >b.png
    exits 1 capped --explain a.png b.png
    has out 'at 8999,8999 was added'
}

the_widest_and_the_tallest_pictures_are_compared_and_drawn() {
    for shape in '1000000 8 16 0 64000008' '1 1000000 16 0 9000000'; do
        blank $shape 0 0 0 >a.png
        blank $shape 1 0 0 >b.png
        exits 1 capped --exact --json --diff diff.png a.png b.png
        matches out '"differing": ?1,'
    done
}

a_tiny_file_that_promises_gigabytes_is_refused_for_its_missing_data() {
    for header in '16384 16384 16 0' '16384 16384 16 1' '1000000 268 16 0' '1000000 268 16 1'; do
        blank $header 5000 0 0 0 >a.png
        blank $header 6000 0 0 0 >b.png
        for flags in a.png b.png '--diff diff.png b.png' '--explain b.png'; do
            exits 2 capped a.png $flags
            has err 'too little image data'
        done
    done
}

an_interlaced_file_that_does_not_fit_is_refused_with_the_cure() {
    blank 9000 9000 8 1 324016875 0 0 0 >a.png
    exits 2 capped a.png a.png
    has err 'without interlacing'
}

# In quadratic time, neither of these would end.
a_million_empty_blocks_are_read() {
    blank 1 1 8 0 5 0 0 0 >a.png
    blank 1 1 8 0 5 0 1000000 0 >b.png
    exits 0 capped a.png b.png
}

a_million_empty_chunks_are_read() {
    blank 1 1 8 0 5 0 0 0 >a.png
    blank 1 1 8 0 5 0 0 1000000 >b.png
    exits 0 capped a.png b.png
}

run a_pair_of_240_megapixels_is_compared_and_drawn
run a_pair_of_81_megapixels_is_explained
run the_widest_and_the_tallest_pictures_are_compared_and_drawn
run a_tiny_file_that_promises_gigabytes_is_refused_for_its_missing_data
run an_interlaced_file_that_does_not_fit_is_refused_with_the_cure
run a_million_empty_blocks_are_read
run a_million_empty_chunks_are_read
finish
