# Every call fails in turn, in a comparison and in a check. A case that must fail has one reason to,
# so that losing it would be a pass.
. "$ROOT/tests/support/sweep.sh"

a_pair_that_passes_survives_every_fault() {
    picture a.png 20x20 palette bf616aff
    picture b.png 20x20 rgba16-interlaced bf616aff 19,19,1,1=bf616bff
    red c.png
    exits 1 pngdiff a.png c.png --diff stale.png
    survives 0 'within' pngdiff a.png b.png --diff stale.png
    reached allocate open read write look remove
}

a_pair_that_differs_in_its_last_pixel_never_passes() {
    red a.png
    red b.png 199,159,1,1=000000ff
    red mask.png 0,9,200,151=000000ff
    survives 1 '1 of 32,000' pngdiff --threads 1 a.png b.png
    survives 1 '1 of 30,200' pngdiff --threads 1 a.png b.png --mask-image mask.png --diff diff.png
    reached close rename
    survives 1 '"differing": 1,' pngdiff a.png b.png --json --explain --out results
}

a_pair_on_two_threads_never_passes() {
    [ "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" -gt 1 ] || skip "one processor"
    picture a.png 640x512 rgba bf616aff
    picture b.png 640x512 rgba bf616aff 639,511,1,1=000000ff
    swept once 1 '1 of 327,680' pngdiff a.png b.png
    reached thread
    swept once 1 '1 of 327,680' pngdiff a.png b.png --diff diff.png
    reached thread rename
}

a_pair_of_equal_broken_files_never_passes() {
    small whole.png
    dd if=whole.png of=a.png bs=$(($(wc -c <whole.png) - 14)) count=1 2>/dev/null
    cp a.png b.png
    survives 2 'a.png' pngdiff a.png b.png
}

folders_with_one_difference_never_pass() {
    for file in a/x a/sub/y b/x b/sub/y; do old "$file.png"; done
    survives 0 '2 passed' pngdiff a b -j 2
    reached thread
    old b/sub/z.png
    survives 1 'sub/z' pngdiff a b -j 1 --json
    new a/sub/z.png
    survives 1 '2 passed, 1 failed' pngdiff a b -j 2 --out results
}

a_check_that_passes_survives_every_fault() {
    failed a
    old frame.png
    survives 0 '' checker a frame.png
    reached remove
}

a_check_that_fails_or_has_no_golden_never_passes() {
    failed sub/a
    other frame.png
    survives 1 FAILED checker sub/a frame.png
    reached allocate open read write close rename look remove
    survives 1 FAILED checker missing frame.png
}

a_check_that_updates_passes_only_with_the_new_golden() {
    changed a
    survives 0 'GOLDEN UPDATED' env GOLDEN_UPDATE=1 checker a frames/a.png
    reached fsync
    swept kill 0 'GOLDEN UPDATED' env GOLDEN_UPDATE=1 checker a frames/a.png
}

a_check_of_bytes_passes_only_with_the_right_golden() {
    mkdir goldens
    echo '47 4f # magic' >goldens/a.hex
    survives 0 '' checker a GO bytes
    survives 1 FAILED checker a GP bytes
    survives 0 UPDATED env GOLDEN_UPDATE=1 checker a GP bytes
}

run a_pair_that_passes_survives_every_fault
run a_pair_that_differs_in_its_last_pixel_never_passes
run a_pair_on_two_threads_never_passes
run a_pair_of_equal_broken_files_never_passes
run folders_with_one_difference_never_pass
run a_check_that_passes_survives_every_fault
run a_check_that_fails_or_has_no_golden_never_passes
run a_check_that_updates_passes_only_with_the_new_golden
run a_check_of_bytes_passes_only_with_the_right_golden
finish
