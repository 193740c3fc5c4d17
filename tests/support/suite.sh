# What the tests of golden-run share. It sources test.sh.

. "$ROOT/tests/support/test.sh"

RUN=$BIN/golden-run
AIDS=$BIN/tests/aids
TMPDIR=$SCRATCH/tmp
export TMPDIR
mkdir "$TMPDIR"

# 100 pixels each. `faint` has one that is 1 off, and `spot` four that are far off.
GREY=$SCRATCH/grey.png
FAINT=$SCRATCH/faint.png
SPOT=$SCRATCH/spot.png
export GREY FAINT SPOT
"$AIDS/picture" "$GREY" 10x10 rgb 808080ff
"$AIDS/picture" "$FAINT" 10x10 rgb 808080ff 0,0,1,1=818080ff
"$AIDS/picture" "$SPOT" 10x10 rgb 808080ff 2,3,2,2=ff0000ff

# suite NROWS LINE...: writes golden.conf. The first LINE is line 2.
suite() {
    echo "# expect: $1" >golden.conf
    shift
    printf '%s\n' "$@" >>golden.conf
}

# scripts NROWS LINE...: each row is a name and a shell command, which gets {out} as $0, {tmp} as
# $1 and {roles} as $2. The first LINE is line 3.
scripts() {
    count=$1
    shift
    suite "$count" '@command sh -c {1} {out} {tmp} {roles}' "$@"
}

# jobs_of NROWS LINE...: the same, for functional rows. The first LINE is line 4.
jobs_of() {
    count=$1
    shift
    scripts "$count" '@kind functional' "$@"
}

# numbered N FORMAT: N lines, with %d in FORMAT counting from 1.
numbered() { awk -v n="$1" -v f="$2" 'BEGIN { for (i = 1; i <= n; i++) printf f "\n", i }'; }

ends_with() { equal "$(tail -n 1 "$OUT")" "$1"; }
no_temporaries() { equal "$(ls -A "$TMPDIR")" ''; }

# eventually COMMAND...: waits until it succeeds, and gives up only when something must be wrong.
eventually() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ "$tries" -lt 3000 ] || fail "never true: $*"
        sleep 0.02 2>/dev/null || { sleep 1; tries=$((tries + 50)); }
    done
}

# `sh "$AWAIT" FILE` lets a row wait for another. The row's time-out bounds it.
AWAIT=$SCRATCH/await.sh
export AWAIT
echo 'until [ -e "$1" ]; do sleep 0.02 2>/dev/null || sleep 1; done' >"$AWAIT"

# A container may have no init to reap what is dead.
is_dead() { ! kill -0 "$1" 2>/dev/null || grep -q '^State:.Z' "/proc/$1/status" 2>/dev/null; }

# all_dead FILE...: each holds process numbers.
all_dead() {
    for file; do
        [ -s "$file" ] || fail "$file is empty"
        for pid in $(cat "$file"); do is_dead "$pid" || fail "process $pid of $file is alive"; done
    done
}

# Sets up `limited COMMAND...`, which has 256 MiB of address space.
needs_limit() {
    limited "$RUN" --version >/dev/null 2>&1 || skip 'this build cannot start under ulimit -v'
}
limited() { (ulimit -v 262144 && exec "$@"); }
