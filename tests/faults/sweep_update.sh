# Every call fails in turn, in an update; and it is killed, and interrupted, at every step.
. "$ROOT/tests/support/sweep.sh"

an_update_from_a_plain_folder_survives_every_fault() {
    changed a
    new frames/sub/b.png
    survives 0 '2 updated' golden-update --from frames --all
    reached allocate open read write fsync close rename look
    swept 'kill interrupt' 0 '2 updated' golden-update --from frames --all
    reached write fsync close rename
}

an_update_from_results_survives_every_fault() {
    failed a
    survives 0 '1 updated' golden-update --all
    swept kill 0 '1 updated' golden-update --all
    reached remove
}

an_update_from_a_manifest_survives_every_fault() {
    changed a
    old goldens/lost.png
    printf GO >packet
    echo '47 00 # magic' >goldens/b.hex
    suite a '@command cp packet {out}' 'b @kind=bytes @golden=goldens/b.hex'
    swept once 0 '2 updated' golden-update --all --prune -j 2
    reached spawn thread remove
    swept 'kill interrupt' 0 '2 updated' golden-update --all --prune -j 2
}

recompressing_survives_every_fault() {
    old goldens/a.png
    old goldens/b.png
    swept once 0 '2 recompressed' golden-update --recompress --all -j 2
    reached thread
    swept 'kill interrupt' 0 '2 recompressed' golden-update --recompress --all -j 2
}

no_fault_gets_another_suites_golden_or_a_result_pruned() {
    old goldens/a.png
    old frames/a.png
    old goldens/inner/b.png
    : >goldens/inner/golden.conf
    exits 1 env GOLDEN_OUT=goldens/results checker c frames/a.png
    suite a
    swept once 0 '0 pruned' golden-update --all --prune --from frames
}

no_fault_gets_a_changed_golden_replaced() {
    failed a
    other goldens/a.png
    swept once 1 'has changed since' golden-update --all
}

no_fault_gets_frames_that_disagree_accepted() {
    changed a
    other others/a.png
    swept once 1 disagree golden-update --all --from frames --from others
    write_turns
    suite '@command sh turns.sh {out} frames/a.png others/a.png' a
    swept once 1 'rendered twice' golden-update --all
}

no_fault_gets_a_passing_golden_rewritten() {
    old goldens/a.png
    near frames/a.png
    survives 0 '1 unchanged' golden-update --all --from frames
}

run an_update_from_a_plain_folder_survives_every_fault
run an_update_from_results_survives_every_fault
run an_update_from_a_manifest_survives_every_fault
run recompressing_survives_every_fault
run no_fault_gets_another_suites_golden_or_a_result_pruned
run no_fault_gets_a_changed_golden_replaced
run no_fault_gets_frames_that_disagree_accepted
run no_fault_gets_a_passing_golden_rewritten
finish
