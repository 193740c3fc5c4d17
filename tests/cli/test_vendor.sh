# The vendored files, used as a stranger to this tree would use them. They are compiled once and
# without optimisation, since that is what takes the time; slow_vendor.sh has the rest.
. "$ROOT/tests/support/vendor.sh"

object() {
    vendor
    [ -f "$V/golden.o" ] || exits 0 $CC -std=c11 $STRICT -c "$V/golden.c" -o "$V/golden.o"
}

the_files_are_stamped_whole_and_the_same_every_time() {
    vendor
    version=$("$BIN/pngdiff" --version | cut -d ' ' -f 2)
    exits 0 make_in_root vendor DEST="$PWD/again"
    equal "$(ls -A again | tr '\n' ' ')" 'golden.c golden.h golden.hpp tools '
    for file in golden.h golden.hpp golden.c $(printf 'tools/%s.c ' $PROGRAMS); do
        same "$V/$file" "again/$file"
        has "$V/$file" "golden $version"
        has "$V/$file" 'Permission is hereby granted'
        lacks "$V/$file" "$BIN/"
    done
    equal "$(grep '^# *include "' "$V/golden.h" "$V/golden.c" | sed 's/.*://')" '#include "golden.h"'
    exits 2 make_in_root vendor DEST=
    has err DEST=
}

it_compiles_silently_and_links_alone_from_c99() {
    object
    is_empty err
    write_user user.c
    exits 0 $CC -std=c99 $STRICT -I"$V" user.c "$V/golden.o" -o user
    exits 0 ./user
    case $($CC -dumpmachine) in x86_64* | aarch64-* | arm64*)
        exits 0 env GOLDEN_CPU= ./user
        lacks out scalar
        ;;
    esac
}

the_header_serves_cxx() {
    needs c++
    [ "$(c++ -dumpmachine)" = "$($CC -dumpmachine)" ] || skip "c++ has another target"
    case $CC in *' '* | *musl*) skip "c++ has other flags" ;; esac
    object
    write_user user.cc
    exits 0 c++ -std=c++11 $STRICT -include golden.hpp -I"$V" user.cc "$V/golden.o" -o user
    exits 0 ./user
}

every_exported_symbol_has_the_prefix() {
    needs nm
    object
    nm -P -g "$V/golden.o" | awk '$2 !~ /^[Uwv]$/ { print $1 }' >symbols
    has symbols golden_compare
    # Names with two underscores are the compiler's own.
    equal "$(grep -v -e '^_\{0,1\}golden_' -e '^__' symbols)" ''
}

no_two_names_clash_in_a_program() {
    vendor
    for program in $PROGRAMS; do
        exits 0 $CC -std=c11 $STRICT -DGOLDEN_NO_SIMD -fsyntax-only "$V/tools/$program.c"
    done
}

the_first_program_of_the_readme_goes_from_no_golden_to_a_reviewed_change() {
    object
    goes_from_no_golden_to_a_reviewed_change "$V"
}

# inline SOURCE...: what the joiner makes of files in the current folder.
inline() { GENERATED=. awk -f "$ROOT/tools/cut.awk" -f "$ROOT/tools/inline.awk" role=print "$@"; }

a_header_first_seen_under_an_if_is_still_there_after_it() {
    printf '#ifndef H\n#define H\nguarded\n#endif\n' >h.h
    echo template >t.h
    printf '#if A\n#include "h.h"\n#elif B\n#include "h.h"\nbranch\n#endif\n' >a.c
    printf '#include "h.h"\n#include "t.h"\n#include "h.h"\n#include "t.h"\n' >b.c
    inline ./a.c ./b.c >all.c
    equal "$(grep -c guarded all.c)" 3
    equal "$($CC -E -P all.c | xargs)" 'guarded template template'
    equal "$($CC -E -P -DB all.c | xargs)" 'guarded branch template template'
    echo '#include "none.h"' >c.c
    exits 2 inline ./c.c
    has err none.h
}

a_cxx_compiler_is_told_once_that_the_source_is_c() {
    needs c++
    vendor
    exits 1 c++ -x c++ -fsyntax-only "$V/golden.c"
    has err 'compile it with cc'
    equal "$(grep -c 'error:' "$ERR")" 1
}

run the_files_are_stamped_whole_and_the_same_every_time
run it_compiles_silently_and_links_alone_from_c99
run the_header_serves_cxx
run every_exported_symbol_has_the_prefix
run no_two_names_clash_in_a_program
run the_first_program_of_the_readme_goes_from_no_golden_to_a_reviewed_change
run a_header_first_seen_under_an_if_is_still_there_after_it
run a_cxx_compiler_is_told_once_that_the_source_is_c
finish
