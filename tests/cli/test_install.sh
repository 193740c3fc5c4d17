# make install, make uninstall and make dist.
. "$ROOT/tests/support/make.sh"

files_in() { (cd "$1" && find . ! -type d | LC_ALL=C sort | tr '\n' ' '); }

install_fills_the_prefix_below_destdir_and_uninstall_empties_it() {
    umask 077
    exits 0 make_in_root install DESTDIR="$PWD/it's staged" PREFIX=/opt/g
    cd "it's staged/opt/g"
    equal "$(files_in .)" "$(printf './bin/%s ' $PROGRAMS)./include/golden.h ./lib/libgolden.a \
./lib/pkgconfig/golden.pc $(printf './share/man/man1/%s.1 ' $PROGRAMS)"
    equal "$(find . ! -perm -444)" ''
    exits 0 bin/pngdiff --version
    has lib/pkgconfig/golden.pc 'prefix=/opt/g'
    lacks lib/pkgconfig/golden.pc staged
    echo mine >bin/other
    cd ../../..
    exits 0 make_in_root uninstall DESTDIR="$PWD/it's staged" PREFIX=/opt/g
    equal "$(files_in "it's staged")" './opt/g/bin/other '
}

a_program_builds_with_the_flags_from_pkg_config() {
    needs pkg-config
    exits 0 make_in_root install PREFIX="$PWD/my prefix" LIBDIR="$PWD/my prefix/lib64"
    export PKG_CONFIG_PATH="$PWD/my prefix/lib64/pkgconfig"
    equal "pngdiff $(pkg-config --modversion golden)" "$("$BIN/pngdiff" --version)"
    printf '#include <golden.h>\nint main(void) { return !*golden_status_code(GOLDEN_OK); }\n' >user.c
    eval "exits 0 $CC $BUILT_WITH user.c $(pkg-config --cflags --libs golden) -o user"
    exits 0 ./user
}

an_install_that_cannot_write_fails() {
    : >file
    exits 2 make_in_root install PREFIX="$PWD/file"
}

# `make check-dist` goes on to build and test it.
the_tarball_holds_the_sources_and_makes_itself_without_git() {
    needs tar
    needs gzip
    exits 0 make_in "$ROOT" dist BUILD="$PWD/made"
    gzip -dc made/golden-*.tar.gz | tar xf -
    set -- golden-*
    same "$1/src/base/buffer.c" "$ROOT/src/base/buffer.c"
    absent "$1/.git"
    absent "$1/build"
    exits 0 make_in "$1" dist
    mkdir again
    gzip -dc "$1"/build/golden-*.tar.gz | (cd again && tar xf -)
    rm -r "$1/build"
    equal "$(files_in "again/$1")" "$(files_in "$1")"
}

run install_fills_the_prefix_below_destdir_and_uninstall_empties_it
run a_program_builds_with_the_flags_from_pkg_config
run an_install_that_cannot_write_fails
run the_tarball_holds_the_sources_and_makes_itself_without_git
finish
