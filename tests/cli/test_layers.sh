# What may include what: the order of tools/layers.txt, and the headers that are for the programs.
. "$ROOT/tests/support/test.sh"

# faults_in TREE: each #include there that breaks a rule. The two os/ folders are one layer over the
# system, and share the headers that speak to it.
faults_in() (
    cd "$1"
    awk 'FILENAME == "tools/layers.txt" { if (!/^#/) rank[$1] = FNR; next }
        FNR == 1 {
            split(FILENAME, own, "/")
            if (own[1] == "src" && !(own[2] in rank)) print FILENAME ": not in tools/layers.txt"
        }
        !/^[ \t]*#[ \t]*include[ \t]*["<]/ { next }
        { split($0, words, /["<>]/); name = words[2]; split(name, wanted, "/") }
        name == "golden.h" || (/include[ \t]*</ && !(wanted[1] in rank)) { next }
        name ~ /\.\./ { print FILENAME ": " name; next }
        {
            in_library = (getline line <("src/" name)) > 0
            close("src/" name)
        }
        own[1] == "src" && !(in_library && rank[wanted[1]] <= rank[own[2]]) { print FILENAME ": " name }
        FILENAME ~ /^tools\/os\// && name ~ /^os\/(system|win32)\.h$/ { next }
        own[1] == "tools" && in_library && name !~ /^(base\/base|os\/os|check\/check)\.h$/ {
            print FILENAME ": " name
        }' tools/layers.txt src/*/*.[ch] tools/*/*.[ch]
)

each_folder_of_the_library_includes_only_those_before_it() {
    faults_in "$ROOT" >faults
    equal "$(grep '^src/' faults)" ''
}

the_programs_include_only_the_headers_that_are_theirs() {
    faults_in "$ROOT" >faults
    equal "$(grep '^tools/' faults)" ''
}

# systems_in TREE: each file there that asks which system it is on, outside the two os/ folders and
# the kernels. base/platform.h makes the choice that they follow.
systems_in() (
    cd "$1"
    grep -l -E -e '_WIN(32|64)|_MSC_VER|__(linux|unix|APPLE|MACH|MINGW32|CYGWIN|wasi)|BSD__' \
        -e 'GOLDEN_(WINDOWS|POSIX)|include *<(unistd|windows|io|fcntl|dirent|poll|pthread|sys/.*)\.h>' \
        src/*/*.[ch] tools/*/*.[ch] |
        grep -v -e '^src/os/' -e '^tools/os/' -e '^src/kernels/' -e '^src/base/platform\.h$' || true
)

only_the_os_folders_know_the_system() {
    equal "$(systems_in "$ROOT")" ''
    mkdir -p src/png src/os tools/run
    echo '#if GOLDEN_WINDOWS' | tee src/os/file.c >src/png/a.c
    echo '#ifndef GOLDEN_NO_POSIX' >src/png/a.h
    echo '#include <sys/stat.h>' >tools/run/b.c
    echo '#ifdef __APPLE__' >tools/run/b.h
    equal "$(systems_in . | xargs)" 'src/png/a.c tools/run/b.c tools/run/b.h'
}

each_kind_of_fault_is_found() {
    mkdir -p src/base src/os src/new tools/os
    printf '# order\nbase\nos\n' >tools/layers.txt
    echo '#include "os/file.h"' >src/base/base.h
    printf '#include "base/base.h"\n#include <stdio.h>\n' >src/os/file.h
    printf '#include "../os/file.h"\n#include "os/disk.h"\n' >src/os/os.h
    echo >src/new/new.c
    printf '#include "os/os.h"\n#include "os/disk.h"\n# include <os/file.h>\n' >tools/os/disk.h
    equal "$(faults_in . | LC_ALL=C sort)" 'src/base/base.h: os/file.h
src/new/new.c: not in tools/layers.txt
src/os/os.h: ../os/file.h
src/os/os.h: os/disk.h
tools/os/disk.h: os/file.h'
}

run each_folder_of_the_library_includes_only_those_before_it
run the_programs_include_only_the_headers_that_are_theirs
run only_the_os_folders_know_the_system
run each_kind_of_fault_is_found
finish
