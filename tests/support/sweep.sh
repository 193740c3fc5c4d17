# What the sweeps of tests/faults share. It brings in update.sh.
. "$ROOT/tests/support/update.sh"

# swept MODES STATUS TEXT PROGRAM [ARGUMENT...]: see tests/aids/sweep.c.
swept() {
    swept_modes=$1 swept_status=$2 swept_text=$3
    shift 3
    for swept_mode in $swept_modes; do
        PATH=$BIN/faults:$PATH sweep "$swept_mode" "$swept_status" "$swept_text" "$@" >"$SCRATCH/hit"
    done
}

# survives STATUS TEXT PROGRAM [ARGUMENT...]: any one call may fail, or all of a kind from then on.
survives() { swept 'onward once' "$@"; }

# reached KIND...: the last sweep hit a call of each of these kinds.
reached() { for reached_kind; do has "$SCRATCH/hit" "$reached_kind"; done; }
