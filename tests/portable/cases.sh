# The vendored library under unusual compilers, and the Makefile under an old make. Each target of
# portable.mk runs the cases that are named after it.
. "$ROOT/tests/support/make.sh"

VENDORED=$BIN/vendor

# build_core OUTPUT COMPILER...
build_core() {
    output=$1
    shift
    exits 0 "$@" -Wall -Werror -I"$VENDORED" "$ROOT/tests/portable/core.c" \
        "$ROOT/goldens/scenes.c" "$VENDORED/golden.c" -o "$output"
}

# prints_what_the_native_core_does COMMAND...
prints_what_the_native_core_does() {
    cp "$ROOT"/goldens/*.png .
    "$BIN/tests/portable/core" >native.txt
    has native.txt 'pixels differ'
    exits 0 "$@"
    same out native.txt
}

wasi_runs_the_core_to_the_same_bytes() {
    build_core core.wasm $ZIG cc -target wasm32-wasi -O1 -DGOLDEN_NO_POSIX
    prints_what_the_native_core_does node "$ROOT/tests/portable/wasi.js" core.wasm
}

tcc_builds_the_library_to_the_same_bytes() {
    build_core core tcc -DGOLDEN_NO_THREADS
    prints_what_the_native_core_does ./core
}

tcc_builds_checks_that_take_a_new_golden() {
    exits 0 tcc -Wall -Werror -DGOLDEN_NO_THREADS -I"$VENDORED" "$ROOT"/goldens/*.c \
        "$VENDORED/golden.c" -o scenes
    exits 1 ./scenes
    exits 0 "$BIN/golden-update" --all
    exits 0 ./scenes
    exits 0 "$BIN/pngdiff" --exact "$ROOT/goldens" goldens
}

old_make_builds_and_installs() {
    MAKE=$OLD_MAKE
    exits 0 make_in "$ROOT" BUILD="$PWD/build" CFLAGS=-O0 PREFIX="$PWD/prefix" install
    for program in $PROGRAMS; do exits 0 "prefix/bin/$program" --version; done
    exists prefix/include/golden.h
    exists prefix/lib/libgolden.a
    exits 0 make_in "$ROOT" BUILD="$PWD/build" CFLAGS=-O0
    lacks out built
}

# What came after GNU Make 3.81, which is the one on macOS.
old_make_meets_no_newer_syntax() {
    cd "$ROOT"
    exits 1 grep -n -E -e '^[^#	]*(::=|&:|[A-Za-z_] *!= |: *private )' \
        -e '^(undefine|private|load) ' -e '^define .*=' \
        -e '\.(ONESHELL|RECIPEPREFIX|SHELLFLAGS|SHELLSTATUS|EXTRA_PREREQS|NOTINTERMEDIATE|WAIT)' \
        -e '\$[({](file|let|intcmp|guile) ' Makefile $(find goldens tests tools -name '*.mk')
}

run wasi_runs_the_core_to_the_same_bytes
run tcc_builds_the_library_to_the_same_bytes
run tcc_builds_checks_that_take_a_new_golden
run old_make_builds_and_installs
run old_make_meets_no_newer_syntax
finish
