#!/bin/sh
# Packs the sources as BUILD/NAME.tar.gz, which unpacks into NAME/. `make dist` calls it.
#
# usage: dist.sh NAME BUILD
set -eu
name=$1
build=$2

# In a checkout, what git tracks; elsewhere, all that the top level is meant to hold.
list_sources() {
    if [ -e .git ] && git -c core.quotePath=false ls-files 2>/dev/null; then return; fi
    for entry in .ci .clang-format .clang-tidy .gitattributes .gitignore LICENSE Makefile \
        README.md goldens include src tests tools; do
        if [ -e "$entry" ]; then find "$entry" -name golden-out -prune -o -type f -print; fi
    done
}

staging=$build/dist.$$
mkdir -p "$staging/$name"
trap 'rm -rf "$staging"' EXIT
trap 'exit 2' HUP INT TERM

# COPYFILE_DISABLE keeps macOS from adding a file of attributes beside each one.
export COPYFILE_DISABLE=1
list_sources >"$staging/list"
set --
while IFS= read -r file; do set -- "$@" "$file"; done <"$staging/list"
tar cf "$staging/sources.tar" "$@"
(cd "$staging/$name" && tar xf ../sources.tar && chmod -R go+rX,go-w .)
(cd "$staging" && tar cf "$name.tar" "$name" && gzip -9n "$name.tar")
mv -f "$staging/$name.tar.gz" "$build/"
echo "wrote $build/$name.tar.gz"
