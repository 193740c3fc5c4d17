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
        exits 0 $CC -std=c11 $STRICT -Wvla -DGOLDEN_NO_SIMD -fsyntax-only "$V/tools/$program.c"
    done
}

# as_msvc_sees FILE...: our own text under MSVC's macros, with none of the system's headers.
as_msvc_sees() {
    grep -h -v '^# *include "' "$@" | sed 's/^# *include </INCLUDE </' |
        $CC -E -P -undef -D_WIN32 -D_MSC_VER=1930 -D__STDC_NO_ATOMICS__ -U__GNUC__ -U__clang__ -x c -
}

msvc_would_meet_no_extension_that_it_lacks() {
    vendor
    lacking='__attribute__|__builtin|__asm|__int128|__typeof|__thread|_Atomic|\[static |ssize_t'
    headers='ctype|errno|fcntl|inttypes|io|limits|process|signal|stdarg|stdbool|stddef|stdint|stdio'
    for program in $PROGRAMS; do
        as_msvc_sees "$V/golden.h" "$V/golden.c" "$V/tools/$program.c" >text
        has text CreateFileW
        equal "$(grep -E "$lacking" text)" ''
        equal "$(grep '^INCLUDE' text | grep -v -E "<($headers|stdlib|string|time|wchar|windows).h>")" ''
    done
}

the_first_program_of_the_readme_goes_from_no_golden_to_a_reviewed_change() {
    object
    goes_from_no_golden_to_a_reviewed_change "$V"
}

# That is what a thread gets on musl, and the least of any system.
a_check_fits_in_a_stack_of_128_kib() {
    object
    cat >user.c <<'END'
#include "golden.h"
#include <pthread.h>
#include <stdlib.h>

static void *check(void *slant) {
    static uint8_t pixels[600][800][3];
    for (int y = 0; y < 50; y++)
        pixels[y][y * atoi(slant)][0] = 255;
    golden_frame frame = {.pixels = pixels, .width = 800, .height = 600, .format = GOLDEN_RGB};
    exit(!(golden_check("line", frame, NULL) & golden_check_bytes("word", slant, 1, NULL)));
}

int main(int argc, char **argv) {
    pthread_attr_t small;
    pthread_t thread;
    if (pthread_attr_init(&small) || pthread_attr_setstacksize(&small, 128 << 10) ||
        pthread_create(&thread, &small, check, argv[argc - 1]))
        return 2;
    return 2 + pthread_join(thread, NULL);
}
END
    exits 0 $CC -pthread -I"$V" user.c "$V/golden.o" -o user
    for slant in 1 2; do
        exits 1 ./user $slant
        exits 1 ./user $slant
        exits 0 env GOLDEN_UPDATE=1 ./user $slant
        exits 0 ./user $slant
    done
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
run msvc_would_meet_no_extension_that_it_lacks
run the_first_program_of_the_readme_goes_from_no_golden_to_a_reviewed_change
run a_check_fits_in_a_stack_of_128_kib
run a_header_first_seen_under_an_if_is_still_there_after_it
run a_cxx_compiler_is_told_once_that_the_source_is_c
finish
