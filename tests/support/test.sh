# The harness of the command-line tests. Each test_*.sh sources it:
#
#     . "$ROOT/tests/support/test.sh"
#     a_missing_file_is_trouble() { exits 2 "$BIN/pngdiff" a.png b.png; has err 'a.png'; }
#     run a_missing_file_is_trouble
#     finish
#
# $ROOT is the checkout and $BIN the build folder, both absolute; $BIN/tests/aids holds the
# programs of tests/aids. Each test runs under `set -e`, in an empty folder outside the checkout.

unset GOLDEN_DIR GOLDEN_OUT GOLDEN_UPDATE GOLDEN_VARIANT GOLDEN_DEPOSIT GOLDEN_SHOW
unset NO_COLOR COLUMNS LINES
SCRATCH=${TMPDIR:-/tmp}/golden-test.$$
# A run that was killed may have left this name behind.
while [ -e "$SCRATCH" ]; do SCRATCH=$SCRATCH.again; done
mkdir "$SCRATCH" || exit 2
trap 'chmod -R u+rwx "$SCRATCH"; rm -rf "$SCRATCH"' EXIT
trap 'exit 2' HUP INT TERM
export XDG_CACHE_HOME="$SCRATCH/cache"
ntests=0
nfailed=0

# What the last `exits` printed, kept outside the test's folder.
OUT=$SCRATCH/out
ERR=$SCRATCH/err

run() {
    case $1 in *"${TEST_ONLY:-}"*) ;; *) return ;; esac
    ntests=$((ntests + 1))
    mkdir "$SCRATCH/$ntests"
    : >"$OUT"
    : >"$ERR"
    (set -e; cd "$SCRATCH/$ntests"; "$1") >"$SCRATCH/log" 2>&1 </dev/null
    case $? in
    0) echo "ok - $1" ;;
    77) echo "ok - $1 # SKIP $(tail -n 1 "$SCRATCH/log")" ;;
    *)
        nfailed=$((nfailed + 1))
        cat "$SCRATCH/log" "$OUT" "$ERR" | head -n 60 | sed 's/^/# /'
        echo "not ok - $1"
        ;;
    esac
}

finish() {
    echo "1..$ntests"
    [ "$nfailed" -eq 0 ]
}

fail() { echo "$*"; exit 1; }
skip() { echo "$*"; exit 77; }

# needs PROGRAM: skips the test where an optional program is missing.
needs() { command -v "$1" >/dev/null 2>&1 || skip "no $1"; }

# Skips the test under ThreadSanitizer, which writes a file before main.
needs_file_limit() {
    [ -n "$(ulimit -f 0 && "$BIN/pngdiff" --version 2>/dev/null)" ] ||
        skip 'this build cannot start under ulimit -f'
}

# exits STATUS COMMAND...
exits() {
    wanted=$1
    shift
    got=0
    "$@" >"$OUT" 2>"$ERR" || got=$?
    [ "$got" -eq "$wanted" ] || fail "exit $got, wanted $wanted: $*"
}

# In these, FILE may be `out` or `err`, for what the last `exits` printed.
stream() { case $1 in out) echo "$OUT" ;; err) echo "$ERR" ;; *) echo "$1" ;; esac; }
has() { grep -F -q -e "$2" "$(stream "$1")" || fail "$1 lacks: $2"; }
matches() { grep -E -q -e "$2" "$(stream "$1")" || fail "$1 does not match: $2"; }
lacks() {
    exists "$(stream "$1")"
    if grep -F -q -e "$2" "$(stream "$1")"; then fail "$1 has: $2"; fi
}
is_empty() { [ -f "$(stream "$1")" ] && [ ! -s "$(stream "$1")" ] || fail "$1 is not empty"; }
same() { cmp -s "$(stream "$1")" "$(stream "$2")" || fail "$1 and $2 differ"; }
equal() { [ "$1" = "$2" ] || fail "got '$1', wanted '$2'"; }
exists() { [ -e "$1" ] || fail "$1 is missing"; }
absent() { [ ! -e "$1" ] && [ ! -h "$1" ] || fail "$1 exists"; }
