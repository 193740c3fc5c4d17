# What the cases_*.sh share. $BIN holds the programs for Windows, and $NATIVE those for this system.
. "$ROOT/tests/support/test.sh"

# As in cmd.exe or PowerShell, and not in a POSIX shell for Windows.
unset SHELL MSYSTEM

# Not ASCII, not in any one code page, and with a blank.
ODD='café 画'

# windows PROGRAM WORD...: runs one of ours, by its path below $BIN, or else the actor.
windows() {
    program=$BIN/$1.exe
    [ "$1" != actor ] || program=$BIN/tests/windows/actor.exe
    shift
    timeout -s KILL 60 wine "$program" "$@"
}

picture() { windows actor draw "$@"; }
no_carriage_returns() { lacks "$1" "$(printf '\r')"; }

# manifest LINE...: writes golden.conf, with the pin that its rows need.
manifest() {
    { echo "# expect: $(printf '%s\n' "$@" | grep -c -v '^@')" && printf '%s\n' "$@"; } >golden.conf
}

# paste_command FILE: gives cmd.exe the command that the file offers for accepting a frame.
paste_command() {
    exits 0 windows actor paste "$(sed -n 's/.*\(golden-update .*\)/\1/p' "$(stream "$1")" | tail -n 1)"
}

await() {
    for _ in $(seq 600); do
        [ ! -e "$1" ] || return 0
        sleep 0.05
    done
    fail "$1 never came"
}

# is_dead FILE: `actor beat` once wrote to the file, and no longer does.
is_dead() {
    exists "$1"
    nbeats=$(wc -c <"$1")
    sleep 0.5
    [ "$(wc -c <"$1")" = "$nbeats" ] || fail "the process behind $1 lives on"
}
