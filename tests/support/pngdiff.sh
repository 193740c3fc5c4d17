# What the tests of pngdiff share. It brings in test.sh.
. "$ROOT/tests/support/test.sh"

PATH=$BIN:$BIN/tests/aids:$PATH
TERM=xterm
GOLDEN_SHOW=truecolor
export PATH TERM GOLDEN_SHOW
ESC=$(printf '\033')

# red FILE [X,Y,W,H=RRGGBBAA ...]: 32,000 pixels of #bf616a, so that 2% is 640.
red() {
    red_file=$1
    shift
    picture "$red_file" 200x160 rgba bf616aff "$@"
}

# small FILE [X,Y,W,H=RRGGBBAA ...]
small() {
    small_file=$1
    shift
    picture "$small_file" 8x8 rgba bf616aff "$@"
}

# a.png, and b.png with one black pixel at 5,7.
stray_pair() {
    red a.png
    red b.png 5,7,1,1=000000ff
}

needs_terminal() { odd_stdout terminal true || skip "no pseudo-terminal"; }
needs_permissions() { [ "$(id -u)" -ne 0 ] || skip "root may read and write anything"; }

# json EXPRESSION: stdout is one JSON value, j, for which the Python expression holds.
json() {
    needs python3
    python3 -c 'import json, sys
j = json.load(open(sys.argv[1], encoding="utf-8"))
sys.exit(not eval("(%s)" % sys.argv[2]))' "$OUT" "$1" || fail "the JSON breaks: $1"
}
