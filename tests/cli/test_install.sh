# make install, make uninstall and make dist.
. "$ROOT/tests/support/make.sh"

files_in() { (cd "$1" && find . ! -type d | LC_ALL=C sort | tr '\n' ' '); }

install_fills_the_prefix_below_destdir_and_uninstall_empties_it() {
    umask 077
    exits 0 make_in_root install DESTDIR="$PWD/it's staged" PREFIX=/opt/g
    cd "it's staged/opt/g"
    equal "$(files_in .)" "$(printf './bin/%s ' $PROGRAMS)./include/golden.h ./include/golden.hpp \
$(printf './lib/cmake/golden/golden-%s.cmake ' config-version config test)./lib/libgolden.a \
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

# The names that golden.h declares are found by the preprocessor, which drops its comments.
a_shared_object_made_of_the_archive_exports_just_what_the_header_declares() {
    needs nm
    case $CC$BUILT_WITH in *-static* | *-fsanitize* | *--coverage*) skip 'these flags add their own' ;; esac
    echo 'int golden_probe;' >probe.c
    $CC -shared -fPIC -Wl,--whole-archive probe.c -Wl,--no-whole-archive -o probe.so ||
        skip 'the linker has no --whole-archive'
    exits 0 $CC -shared -Wl,--whole-archive "$BIN/libgolden.a" -Wl,--no-whole-archive -o golden.so
    nm -D -P golden.so | awk '$2 !~ /^[Uwv]$/ && $1 !~ /^_/ { print $1 }' | sort >exported
    $CC -E -P "$ROOT/include/golden.h" | grep -v typedef | tr -c 'a-z0-9_(\n' '\n' |
        sed -n 's/^\(golden_[a-z0-9_]*\)(.*/\1/p' | sort -u >declared
    has declared golden_compare
    diff declared exported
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
run a_shared_object_made_of_the_archive_exports_just_what_the_header_declares
run an_install_that_cannot_write_fails
run the_tarball_holds_the_sources_and_makes_itself_without_git
finish
