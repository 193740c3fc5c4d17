# What the tests of make's own targets share. It brings in test.sh.
. "$ROOT/tests/support/test.sh"

# make_in FOLDER ARGUMENT...: a make that takes nothing from the one that runs the tests.
make_in() (
    unset MAKEFLAGS MFLAGS MAKELEVEL BUILD V WITHOUT
    unset DEST DESTDIR PREFIX BINDIR INCLUDEDIR LIBDIR MANDIR
    cd "$1"
    shift
    "${MAKE:-make}" "$@"
)

# make_in_root ARGUMENT...: it takes the build as it stands, since other tests are running it.
make_in_root() { make_in "$ROOT" -o all BUILD="$BIN" "$@"; }

PROGRAMS=$(cd "$ROOT/tools" && for main in */main.c; do echo "${main%/*}"; done)
