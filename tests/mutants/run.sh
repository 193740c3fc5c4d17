#!/bin/sh
# Runs mutants.txt; mutants.mk sets the variables. No source is touched: a changed copy is compiled
# and linked ahead of the library.
work=$BUILD/mutants
rm -rf "$work"
mkdir -p "$work" || exit 2
ncaught=0
nfailed=0

# Fails unless $old is in the source exactly once, blanks and line ends aside.
mutate() {
    OLD=$old NEW=$new awk '
        /^#/ || /\\$/ { text = text "\n" $0 "\n"; next }
        { text = text " " $0 }
        END {
            gsub(/ +/, " ", text)
            at = index(text, ENVIRON["OLD"])
            rest = substr(text, at + length(ENVIRON["OLD"]))
            if (!at || index(rest, ENVIRON["OLD"])) exit 1
            print substr(text, 1, at - 1) ENVIRON["NEW"] rest
        }' "$source" >"$work/mutant.c"
}

build() {
    eval "$COMPILE" -w -c '"$work/mutant.c" -o "$work/mutant.o"' &&
        eval "$LINK" '"$BUILD/obj/tests/$test.o" "$work/mutant.o" "$BUILD/libtest.a"' \
            '"$BUILD/libtool.a" "$BUILD/libgolden.a"' "$LDLIBS" -o '"$work/test"'
}

# A failed test, a crash or an endless loop; the first is enough.
notices() {
    { (ulimit -t 100; ulimit -c 0; TMPDIR=$work "$work/test") || echo 'not ok'; } 2>/dev/null |
        grep -q '^not ok'
}

# A test that fails anyway would notice everything.
sound=' '
require_sound() {
    case $sound in *" $test "*) return ;; esac
    TMPDIR=$work "$BUILD/tests/$test" >/dev/null 2>&1 || { echo "$test fails as it is"; exit 2; }
    sound="$sound$test "
}

report() {
    echo "$source: $1: $old => $new"
    nfailed=$((nfailed + 1))
}

while IFS= read -r line <&3; do
    case $line in
    '' | '#'*) continue ;;
    '@ '*)
        set -- $line
        source=src/$2
        test=$3
        continue
        ;;
    esac
    case $source in *"$ONLY"*) ;; *) continue ;; esac
    require_sound
    old=${line%% => *}
    new=${line#* => }
    if ! mutate; then
        report 'is not there exactly once; bring it up to date'
    elif ! build 2>"$work/log"; then
        head -n 5 "$work/log" | cut -c 1-200
        report 'does not build'
    elif notices; then
        ncaught=$((ncaught + 1))
    else
        report "$test misses"
    fi
done 3<tests/mutants/mutants.txt
echo "$ncaught passed, $nfailed failed"
[ "$ncaught" -gt 0 ] && [ "$nfailed" -eq 0 ]
