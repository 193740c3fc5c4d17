#!/bin/sh
# Installs or removes the programs, their man pages, the library, its headers and the files by
# which pkg-config and CMake find it. `make install` and `make uninstall` call it, with the folders
# in the environment.
#
# It writes nothing in BUILD, which `sudo make install` would leave to root.
#
# usage: install.sh install|uninstall BUILD
set -eu
action=$1
build=$2
umask 022

# pkg-config and CMake are run from elsewhere, so they need absolute paths.
absolute() {
    case $1 in '' | /* | [A-Za-z]:*) ;; *) [ -n "$DESTDIR" ] || set -- "$PWD/$1" ;; esac
    printf '%s\n' "$1"
}
PREFIX=$(absolute "$PREFIX")
BINDIR=$(absolute "$BINDIR")
INCLUDEDIR=$(absolute "$INCLUDEDIR")
LIBDIR=$(absolute "$LIBDIR")

# place MODE FOLDER NAME: installs standard input as that file. The rename spares a program that
# is running, and never writes through a link.
place() {
    mkdir -p "$DESTDIR$2"
    temporary=$DESTDIR$2/.$3.$$
    if ! { cat >"$temporary" && chmod "$1" "$temporary" && mv -f "$temporary" "$DESTDIR$2/$3"; }
    then
        rm -f "$temporary"
        exit 1
    fi
    printf 'installed %s\n' "$DESTDIR$2/$3"
}

# each MODE FOLDER SOURCE [TEXT]: one file of the installation, for either action. With TEXT,
# SOURCE is only its name.
each() {
    if [ "$action" = install ] && [ $# -eq 4 ]; then
        printf '%s\n' "$4" | place "$1" "$2" "$3"
    elif [ "$action" = install ]; then
        place "$1" "$2" "${3##*/}" <"$3"
    elif [ -e "$DESTDIR$2/${3##*/}" ]; then
        rm -f "$DESTDIR$2/${3##*/}"
        printf 'removed %s\n' "$DESTDIR$2/${3##*/}"
    fi
}

# A folder as pkg-config reads it: relative to the prefix where it can be, with blanks escaped.
pc_path() {
    case $1 in "$PREFIX"/*) set -- "\${prefix}${1#"$PREFIX"}" ;; esac
    printf '%s\n' "$1" | sed "s/[ '\"#]/\\\\&/g"
}

pc_file() {
    cat <<END
prefix=$(pc_path "$PREFIX")
includedir=$(pc_path "$INCLUDEDIR")
libdir=$(pc_path "$LIBDIR")

Name: golden
Description: Golden image tests in C
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lgolden $LDLIBS
END
}

# filled FILE: with each @NAME@ replaced by that variable, as CMake's configure_file does.
filled() {
    CMAKEDIR=$LIBDIR/cmake/golden ARCHIVE=libgolden.a awk -F @ '{
        for (i = 1; i <= NF; i++) printf "%s", i % 2 ? $i : ENVIRON[$i]
        print ""
    }' "$1"
}

for main in tools/*/main.c; do
    folder=${main%/*}
    each 755 "$BINDIR" "$build/${folder#tools/}$EXE"
done
for page in tools/*/*.1; do
    each 644 "$MANDIR/man1" "$page"
done
each 644 "$INCLUDEDIR" include/golden.h
each 644 "$INCLUDEDIR" include/golden.hpp
each 644 "$LIBDIR" "$build/libgolden.a"
each 644 "$LIBDIR/pkgconfig" golden.pc "$(pc_file)"
each 644 "$LIBDIR/cmake/golden" tools/cmake/golden-test.cmake
for name in golden-config.cmake golden-config-version.cmake; do
    each 644 "$LIBDIR/cmake/golden" $name "$(filled tools/cmake/$name.in)"
done
