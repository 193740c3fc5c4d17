# What the tests of golden-update share. It brings in pngdiff.sh and test.sh.
. "$ROOT/tests/support/pngdiff.sh"

# The timings of rows stay out of the user's cache.
XDG_CACHE_HOME=$SCRATCH/cache
export XDG_CACHE_HOME

# old FILE, new FILE, other FILE: three pictures of 100 pixels, any two of which fail.
# near FILE: passes against `old` within the default limits, and is not equal to it.
pictured() {
    mkdir -p "$(dirname "$1")"
    picture "$1" 10x10 rgba bf616aff 0,0,4,4="$2" 9,9,1,1="${3:-bf616aff}"
}
old() { pictured "$1" 000000ff; }
new() { pictured "$1" ffffffff; }
other() { pictured "$1" 00ff00ff; }
near() { pictured "$1" 000000ff bf616bff; }

# shows PICTURE FILE: the file has the pixels of `old`, `new`, `other` or `near`.
shows() {
    "$1" "$SCRATCH/wanted.png"
    pngdiff -q --exact "$SCRATCH/wanted.png" "$2" || fail "$2 is not the $1 picture"
}

# changed NAME...: an old golden, and a new frame in frames/.
changed() {
    for changed_name; do
        old "goldens/$changed_name.png"
        new "frames/$changed_name.png"
    done
}

# failed NAME...: the same, and a failed check of it in golden-out/.
failed() {
    changed "$@"
    for failed_name; do exits 1 checker "$failed_name" "frames/$failed_name.png"; done
}

# suite LINE...: golden.conf, with its pin. By default a row copies frames/NAME.png.
suite() {
    {
        echo "# expect: $(printf '%s\n' "$@" | grep -c -v '^@')"
        echo '@command cp frames/{name}.png {out}'
        echo '@golden goldens/{name}.png'
        printf '%s\n' "$@"
    } >golden.conf
}

# turns.sh OUT FIRST SECOND: copies one file and the other in turn.
write_turns() {
    echo 'if rm turn 2>/dev/null; then cp "$3" "$1"; else : >turn; cp "$2" "$1"; fi' >turns.sh
}

# listing FOLDER: its files on one line.
listing() { (cd "$1" && find . ! -type d | sed 's|^\./||' | LC_ALL=C sort | tr '\n' ' '); }

# edit FILE SED-SCRIPT
edit() {
    sed "$2" "$1" >"$SCRATCH/edited"
    cat "$SCRATCH/edited" >"$1"
}

# await COMMAND...: until it succeeds.
await() {
    await_tries=0
    until "$@" 2>/dev/null; do
        await_tries=$((await_tries + 1))
        [ "$await_tries" -lt 6000 ] || fail "gave up waiting for: $*"
        sleep 0.02 2>/dev/null || sleep 1
    done
}

# ends STATUS PID
ends() {
    got=0
    wait "$2" || got=$?
    equal "$got" "$1"
}
