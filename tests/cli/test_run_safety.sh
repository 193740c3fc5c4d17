# golden-run: no file is lost, no golden is left as a renderer wrote it, and no flag is silent.
. "$ROOT/tests/support/suite.sh"

UPDATE=$BIN/golden-update

an_overwritten_golden_fails_until_it_is_restored() {
    cp "$GREY" a.png
    scripts 1 "a 'cp \$SPOT \$0; cp \$SPOT a.png'"
    exits 1 "$RUN"
    has out 'restore'
    scripts 1 "a 'cp \$SPOT \$0'"
    rm -r golden-out
    exits 1 "$RUN" --out elsewhere
    has out 'changed during an earlier run'
    exits 1 "$UPDATE" --all
    cp "$GREY" a.png
    scripts 1 "a 'cp \$GREY \$0'"
    exits 0 "$RUN"
    absent .golden-touched
}

an_overwritten_golden_is_not_forgotten_when_it_is_recompressed_or_moved() {
    cp "$GREY" a.png
    scripts 1 "a 'cp \$SPOT \$0; cp \$SPOT a.png'"
    exits 1 "$RUN"
    scripts 1 "a 'cp \$SPOT \$0'"
    for flags in '' '--goldens .'; do
        exits 1 "$UPDATE" --recompress --all $flags
        has err 'a.png changed during an earlier run'
    done
    scripts 1 "b 'cp \$SPOT \$0'"
    mv a.png b.png
    for again in 1 2; do
        exits 1 "$RUN"
        has out 'b.png changed during an earlier run'
    done
    rm b.png
    exits 0 "$UPDATE" --all
    exits 0 "$RUN"
    absent .golden-touched
}

another_rows_golden_a_variant_and_a_new_golden_are_watched_too() {
    for victim in b.png b.variant-mac.png c.png film/x.png; do
        rm -rf ./*.png film .golden-touched
        mkdir film
        cp "$GREY" b.png
        cp "$GREY" film/x.png
        scripts 4 "b 'cp \$SPOT \$0'" "c 'cp \$SPOT \$0'" "film 'cp \$SPOT \$0/x.png' @kind=frames" \
            "a 'cp \$SPOT $victim' @kind=functional"
        exits 2 "$RUN" a
        has err "$victim changed during the run"
        has err restore
        exits 1 "$RUN" --variant mac --format json "${victim%%[./]*}"
        has out '"status": "touched-golden"'
    done
}

a_golden_that_a_failing_command_deletes_is_reported() {
    cp "$GREY" a.png
    scripts 1 "a 'rm a.png; false' @xfail=known @retries=1"
    exits 1 "$RUN"
    has out 'restore the golden'
}

a_golden_that_is_written_again_unchanged_is_not_remembered() {
    cp "$GREY" a.png
    scripts 1 "a 'cp \$GREY \$0; cp \$GREY a.png'"
    exits 1 "$RUN"
    absent .golden-touched
}

a_whole_run_leaves_no_result_for_a_row_that_is_gone() {
    mkdir other
    (cd other && jobs_of 1 'theirs false')
    exits 1 "$RUN" --manifest other/golden.conf
    jobs_of 3 'a true' 'b false' 'c true'
    exits 1 "$RUN"
    jobs_of 2 'a true' 'c true'
    exits 0 "$RUN" a
    exists golden-out/b.record
    exits 0 "$RUN"
    absent golden-out/b.record
    exists golden-out/theirs.record
}

an_included_manifest_is_swept_of_what_it_left_alone() {
    echo '@include golden.conf' >plain.conf
    echo '@include golden.conf as ui' >prefixed.conf
    jobs_of 2 'a true' 'b false'
    exits 1 "$RUN"
    exits 1 "$RUN" --manifest prefixed.conf
    exists golden-out/b.record
    jobs_of 1 'a true'
    exits 0 "$RUN" --manifest plain.conf
    absent golden-out/b.record
}

a_report_in_a_new_results_folder_is_hidden_with_it() {
    jobs_of 1 'a false'
    exits 1 "$RUN" --junit golden-out/reports/junit.xml
    equal "$(cat golden-out/.gitignore)" '*'
    mkdir mine
    touch mine/notes
    exits 1 "$RUN" --out mine --events mine/events
    absent mine/.gitignore
    jobs_of 1 'a true'
    exits 0 "$RUN" --out unused --junit unused-reports/junit.xml
    absent unused
    absent unused-reports/.gitignore
}

no_output_replaces_an_input() {
    mkdir g
    cp "$GREY" g/a.png
    cp "$GREY" mask.png
    cp "$GREY" g/a.variant-mac.png
    echo 'touch ran' >draw.sh
    : >required
    echo '# expect: 0' >more.conf
    suite 2 '@include more.conf' '@require required' '@golden g/{name}.png' \
        '@command sh draw.sh {out}' 'a @mask-image=mask.png' new
    ln -s g/a.png link
    for flag in --junit --events --timings; do
        for file in golden.conf more.conf link g/new.png g/a.variant-mac.png mask.png draw.sh required; do
            exits 2 "$RUN" $flag $file
            has err 'belongs to the suite'
        done
    done
    absent ran
    absent g/new.png
    scripts 1 '@golden fresh/{name}.png' "a 'cp \$GREY \$0'"
    exits 2 "$RUN" --out fresh
    absent fresh
}

a_result_that_the_suite_reads_is_not_removed() {
    mkdir g
    scripts 1 '@golden g/{name}.png' "a 'cp \$SPOT \$0'"
    exits 1 "$RUN"
    scripts 1 '@golden g/{name}.png' "a 'cp \$SPOT \$0' @mask-image=golden-out/a.actual.png"
    exits 2 "$RUN"
    same golden-out/a.actual.png "$SPOT"
}

a_flag_that_does_nothing_gets_a_warning() {
    jobs_of 1 'a true'
    for flags in '--list --junit x' '--list --format tap' '--preflight-only -j 2' '--list --no-skips' \
        '--events - --slowest 1' '-j 999' '--exclude b' '--init --manifest new.conf --shard 1/2'; do
        exits 0 "$RUN" $flags
        has err warning
    done
    echo notes >notes
    exits 0 "$RUN" --timings notes
    has err 'left as it is'
    exits 0 env GOLDEN_UPDATE=1 "$RUN"
    has err GOLDEN_UPDATE
    exits 0 "$RUN" --list --format json --shard 1/1
    is_empty err
}

run an_overwritten_golden_fails_until_it_is_restored
run an_overwritten_golden_is_not_forgotten_when_it_is_recompressed_or_moved
run another_rows_golden_a_variant_and_a_new_golden_are_watched_too
run a_golden_that_a_failing_command_deletes_is_reported
run a_golden_that_is_written_again_unchanged_is_not_remembered
run a_whole_run_leaves_no_result_for_a_row_that_is_gone
run an_included_manifest_is_swept_of_what_it_left_alone
run a_report_in_a_new_results_folder_is_hidden_with_it
run no_output_replaces_an_input
run a_result_that_the_suite_reads_is_not_removed
run a_flag_that_does_nothing_gets_a_warning
finish
