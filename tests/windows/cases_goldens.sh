# Each program for Windows, from no golden to an accepted change, and beside this system's.
. "$ROOT/tests/windows/wine.sh"

pngdiff_takes_any_name_and_both_slashes() {
    mkdir "$ODD"
    picture "$ODD/a.png" 102030
    picture "$ODD/b.png" 902030
    exits 0 windows pngdiff "$ODD\\a.png" "Z:$PWD/$ODD/a.png"
    exits 1 windows pngdiff "$ODD\\a.png" "$ODD/b.png" -o "$ODD\\diff.png"
    has out '64 of 256 pixels'
    no_carriage_returns out
    exits 1 "$NATIVE/pngdiff" "$ODD/a.png" "$ODD/b.png" -o native.png
    same native.png "$ODD/diff.png"
    exits 2 windows pngdiff "$ODD/a.png" "$ODD/b.png" -o "$ODD\\A.PNG"
    exits 1 windows actor paste "pngdiff - \"$ODD/b.png\" -o \"$ODD/a.png\" <\"$ODD/a.png\""
    has err 'a.png'
    exits 1 "$NATIVE/pngdiff" "$ODD/a.png" "$ODD/b.png" -o again.png
    same native.png again.png
    exits 2 windows pngdiff "$ODD/a.png" "$ODD/none.png"
    has err "$ODD/none.png: no such file"
}

pngdiff_has_binary_streams() {
    picture a.png 102030
    picture b.png 902030
    exits 1 "$NATIVE/pngdiff" a.png b.png -o native.png
    cat a.png | exits 0 windows pngdiff a.png -
    exits 1 windows pngdiff -q a.png - --diff /dev/stdout <b.png
    same out native.png
}

a_folder_comparison_is_accepted() {
    mkdir -p "old/$ODD" "new/$ODD"
    picture "new/$ODD/x.png" 102030
    exits 1 windows pngdiff old new --out results
    exits 0 windows golden-update --from results\\ --goldens old --all
    exits 0 windows pngdiff .\\old\\ new\\
    picture "new/$ODD/x.png" 902030
    exits 1 windows pngdiff old new --out results
    exits 1 "$NATIVE/pngdiff" old new --out native
    diff -r results native
    exits 0 windows golden-update --from results --goldens old --all
    exits 0 "$NATIVE/pngdiff" old new
}

a_check_is_accepted_by_the_command_that_it_prints() {
    export GOLDEN_DIR="my $ODD" GOLDEN_OUT='build\out'
    for color in 102030 902030; do
        exits 1 windows actor check "ui/$ODD & co" $color
        no_carriage_returns err
        has err "\"ui/$ODD & co\""
        paste_command err
        exists "my $ODD/ui/$ODD & co.png"
        exits 0 windows actor check "ui/$ODD & co" $color
    done
}

a_suite_goes_from_no_golden_to_an_accepted_change() {
    manifest '@command actor draw {out} {args}' '@golden goldens/{name}.png' "ui/café 102030" 'b 000000'
    exits 1 windows golden-run
    exits 0 windows golden-update --all
    exits 0 windows golden-run
    sed -i s/102030/902030/ golden.conf
    exits 1 windows golden-run --junit junit.xml
    has out '1 passed, 1 failed'
    no_carriage_returns out
    no_carriage_returns junit.xml
    paste_command out
    exits 0 windows golden-run 'ui/*'
    picture wanted.png 902030
    exits 0 "$NATIVE/pngdiff" wanted.png goldens/ui/café.png
}

a_golden_with_no_row_is_found_and_pruned() {
    manifest '@command actor draw {out} 102030' '@golden goldens/{name}.png' ui/a
    exits 0 windows golden-update --all
    cp goldens/ui/a.png goldens/ui/gone.png
    exits 2 windows golden-run --manifest "Z:$(echo "$PWD" | tr / '\\')\\golden.conf"
    has err gone.png
    exits 0 windows golden-update --manifest .\\golden.conf --all --prune
    equal "$(ls goldens/ui)" a.png
}

a_golden_in_another_letter_case_is_not_pruned() {
    manifest '@command actor draw {out} 102030' '@golden goldens/{name}.png' ui/menu
    exits 0 windows golden-update --all
    mv goldens/ui/menu.png goldens/ui/Menu.png
    windows golden-update --prune || true
    exists goldens/ui/Menu.png
}

# check_in FOLDER CHECKER...: a golden and a byte golden are made there, and then both fail.
check_in() (
    mkdir "$1" && cd "$1" && shift
    GOLDEN_UPDATE=1 exits 0 "$@" ui/a ../old.png
    GOLDEN_UPDATE=1 exits 0 "$@" packet old bytes
    exits 1 "$@" ui/a ../new.png
    exits 1 "$@" ui/fresh ../new.png
    exits 1 "$@" packet new bytes
)

results_are_the_same_bytes_and_each_system_accepts_the_others() {
    picture old.png 102030
    picture new.png 902030
    check_in windows windows tests/aids/checker
    check_in native "$NATIVE/tests/aids/checker"
    (cd windows && exits 0 windows golden-update --dry-run)
    (cd native && exits 0 "$NATIVE/golden-update" --dry-run)
    exists windows/golden-out/index.html
    diff -r windows native
    (cd windows && exits 0 "$NATIVE/golden-update" --all)
    (cd native && exits 0 windows golden-update --all)
    diff -r windows native
    cd windows
    exits 0 windows tests/aids/checker ui/a ../new.png
    exits 0 windows tests/aids/checker packet new bytes
}

the_projects_own_goldens_pass() {
    cp -R "$ROOT/goldens" .
    exits 0 windows scenes
    no_carriage_returns out
}

the_vendored_files_need_no_flag() {
    cat >user.c <<'END'
#include "golden.h"
int main(int argc, char **argv) {
    unsigned char pixels[8] = {1, 2, 3, 255, argc > 1 && *argv[1] ? 200 : 9, 9, 9, 255};
    return !golden_check("dot", (golden_frame){.pixels = pixels, .width = 2, .height = 1}, NULL);
}
END
    exits 0 $CC -I"$NATIVE/vendor" user.c "$NATIVE/vendor/golden.c" -o user.exe
    is_empty err
    exits 0 $CC "$NATIVE/vendor/tools/golden-update.c" -o update.exe
    is_empty err
    for change in '' changed; do
        exits 1 wine ./user.exe $change
        exits 0 wine ./update.exe --all
        exits 0 wine ./user.exe $change
    done
    for program in pngdiff golden-run; do
        exits 0 $CC -Werror -fsyntax-only "$NATIVE/vendor/tools/$program.c"
    done
}

run pngdiff_takes_any_name_and_both_slashes
run pngdiff_has_binary_streams
run a_folder_comparison_is_accepted
run a_check_is_accepted_by_the_command_that_it_prints
run a_suite_goes_from_no_golden_to_an_accepted_change
run a_golden_with_no_row_is_found_and_pruned
run a_golden_in_another_letter_case_is_not_pruned
run results_are_the_same_bytes_and_each_system_accepts_the_others
run the_projects_own_goldens_pass
run the_vendored_files_need_no_flag
finish
