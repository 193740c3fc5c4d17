#!/bin/sh
# usage: tally.sh LOG...
# Adds up the logs of test programs. Each ends with "exit STATUS". A program that dies, stops short
# of its count or exits non-zero with no failed test is one more failure.
exec awk '
function close_log() {
    if (name == "") return
    if (planned != seen || (status != 0 && bad == 0)) {
        printf "%sFAIL %s: exit %s after %d tests\n", notes, name, status, seen
        failed++
    }
}
FNR == 1 { close_log(); name = FILENAME; planned = status = -1; seen = bad = 0; notes = "" }
/^ok - .* # SKIP/ { seen++; skipped++; print "skip" substr($0, 5); notes = ""; next }
/^ok - / { seen++; passed++; notes = ""; next }
/^not ok - / { seen++; bad++; failed++; printf "%sFAIL %s:%s\n", notes, name, substr($0, 9); notes = ""; next }
/^1\.\.[0-9]+$/ { planned = substr($0, 4) + 0; next }
/^exit [0-9]+$/ { status = $2; next }
{ notes = notes $0 "\n" }
END {
    close_log()
    if (skipped) print skipped " skipped"
    printf "%d passed, %d failed\n", passed, failed
    exit failed > 0 || passed == 0
}' "$@" </dev/null
