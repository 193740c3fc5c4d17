# The vendored files under each switch, and as programs. Each test compiles the whole library, so
# `make check-vendor` runs them, and `make test` does not.
. "$ROOT/tests/support/vendor.sh"

# switched SWITCH: builds and runs the program with it, and leaves the preprocessed text in all.i.
switched() {
    vendor
    write_user user.c
    exits 0 $CC -std=c11 $STRICT -D"$1" -I"$V" user.c "$V/golden.c" -o user
    $CC -std=c11 -D"$1" -E "$V/golden.c" >all.i
    exits 0 ./user
}

no_simd_leaves_only_portable_code() {
    switched GOLDEN_NO_SIMD
    has out scalar
    lacks all.i intrin.h
    lacks all.i arm_neon.h
}

no_threads_leaves_no_thread_call() {
    switched GOLDEN_NO_THREADS
    lacks all.i pthread_create
}

# The system's headers are replaced by empty files: those of ISO C, and the compiler's own.
no_posix_includes_only_iso_c_headers() {
    switched GOLDEN_NO_POSIX
    mkdir iso
    for name in assert ctype errno float inttypes limits stdalign stdarg stdatomic stdbool stddef \
        stdint stdio stdlib string cpuid emmintrin immintrin arm_acle arm_neon; do
        : >"iso/$name.h"
    done
    exits 0 $CC -std=c11 -DGOLDEN_NO_POSIX -nostdinc -Iiso -E "$V/golden.c" -o all.i
    if $CC -std=c11 -nostdinc -Iiso -E "$V/golden.c" -o all.i; then fail 'POSIX went unseen'; fi
}

# Linking shows that nothing which stays calls what has gone.
each_part_can_be_switched_off_or_cut_out_alone() {
    for part in canvas explain bytes small-writer simd threads posix; do
        switch=GOLDEN_NO_$(echo $part | tr 'a-z-' 'A-Z_')
        switched "$switch"
        exits 0 make_in_root vendor DEST="$PWD/$part" WITHOUT=$part
        [ "$(wc -l <$part/golden.c)" -lt "$(wc -l <"$V/golden.c")" ] || fail "$part was not cut"
        exits 0 $CC -std=c11 $STRICT -I$part user.c $part/golden.c -o user
        exits 0 ./user
    done
}

the_switches_work_together() {
    vendor
    switches=$(printf ' -DGOLDEN_NO_%s' CANVAS EXPLAIN BYTES SMALL_WRITER SIMD)
    mkdir less
    cp "$V/golden.h" less
    exits 0 $CC -std=c11 $STRICT $switches -c "$V/golden.c" -o less/golden.o
    goes_from_no_golden_to_a_reviewed_change less
    write_user user.c
    exits 0 $CC -std=c11 $STRICT $switches -DGOLDEN_NO_POSIX -I"$V" user.c "$V/golden.c" -o user
    exits 0 ./user
    exits 0 make_in_root vendor DEST="$PWD/none" WITHOUT='canvas explain bytes small-writer simd posix'
    exits 0 $CC -std=c11 $STRICT -Inone user.c none/golden.c -o user
    exits 0 ./user
}

# The line in the file's own stamp, without its optimisation, which would take most of a minute.
each_program_builds_with_the_line_in_its_stamp() {
    vendor
    cp -R "$V/golden.h" "$V/golden.c" "$V/tools" .
    for program in $PROGRAMS; do
        flags=$(sed -n '1,9s/^ \* *cc -O2 //p' "tools/$program.c")
        exits 0 $CC $flags -std=c11 $STRICT
        exits 0 "./$program" --version
        has out "$program"
    done
    "$BIN/tests/aids/picture" a.png 4x4 rgb 102030ff
    "$BIN/tests/aids/picture" b.png 4x4 rgb 302010ff
    exits 1 ./pngdiff --out out a.png b.png
    exits 1 "$BIN/pngdiff" --out built a.png b.png
    same out/index.html built/index.html
}

run no_simd_leaves_only_portable_code
run no_threads_leaves_no_thread_call
run no_posix_includes_only_iso_c_headers
run each_part_can_be_switched_off_or_cut_out_alone
run the_switches_work_together
run each_program_builds_with_the_line_in_its_stamp
finish
