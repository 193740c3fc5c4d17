# `make vendor WITHOUT=`, and the cutting that it rests on.
. "$ROOT/tests/support/vendor.sh"

PARTS='canvas explain bytes small-writer simd'

# cut_under SWITCHES FILE...: what is left of files in the current folder, without the headings.
cut_under() {
    switches=$1
    shift
    SWITCHES=$switches GENERATED=. awk -f "$ROOT/tools/cut.awk" -f "$ROOT/tools/inline.awk" \
        role=print "$@" | sed '/^\/\* ====/d'
}

# The compiler's own preprocessor is the judge, under each value of the macros that stay unknown.
cutting_changes_nothing_that_the_preprocessor_would_keep() {
    set -- 'defined(CUT)' '!defined(CUT)' 'defined(A)' 'B' '!defined(CUT) && defined(A)' \
        'defined(A) || defined(CUT)' '!(defined(CUT) && (B || !defined(A)))' 'CUT > B' \
        '(CUT) == 0 || !defined (CUT)' 'defined CUT && F(B, (0)) /* CUT */' '!CUT + 1' \
        'defined(A) && \
        !defined(CUT)'
    echo '#define F(x, y) x' >all.c
    for first in "$@"; do
        for second in "$@"; do
            printf '#if %s\n1\n#ifndef CUT\n2\n#else\n3\n#endif\n' "$first"
            printf '#elif %s\n4\n#ifdef A\n5\n#endif\n#else\n6\n#endif\n;\n' "$second"
        done
    done >>all.c
    cut_under CUT ./all.c >less.c
    lacks less.c '#ifndef CUT'
    for flags in '' -DA -DB=1 '-DA -DB=1'; do
        equal "$($CC -E -P -DCUT $flags less.c | xargs)" "$($CC -E -P -DCUT $flags all.c | xargs)"
    done
}

a_source_that_is_all_cut_takes_its_own_headers_with_it() {
    echo private >private.h
    printf '/* Gone,\n * all of it. */\n#include "private.h"\n\n#ifndef CUT\ncode\n#endif\n' >a.c
    printf '#ifdef CUT\n#define FAST 0\n#else\n#define FAST 1\n#endif\n' >b.c
    printf '#if FAST\nfast\n#endif\nslow\n' >c.c
    equal "$(cut_under CUT ./a.c ./b.c ./c.c)" '#define FAST 0
slow'
}

shaking_keeps_just_what_the_header_leads_to() {
    echo 'int golden_public(void); /* golden_dead */' >golden.h
    cat >golden.c <<'END'
/* ==== a.c ==== */
#define GOLDEN_FAST(name) name##_fast()
#define GOLDEN_DEAD 1
typedef struct golden_dead_type {
    int golden_field;
} golden_dead_type;
static const char golden_table[] = "} golden_dead /*";

/* Of the dead. */
int golden_dead(void) {
    return golden_only_for_dead(GOLDEN_DEAD);
}

#if 1
static int golden_only_for_dead(int x) {
    return x + golden_dead() + '{';
}
#endif

static int golden_sum_fast(void) {
    return 0; /* golden_dead */
}

/* Of the living. */
int golden_public(void) {
    return golden_table[0] + GOLDEN_FAST(golden_sum);
}
/* ==== the end ==== */
END
    awk -f "$ROOT/tools/shake.awk" golden.h golden.c >less.c
    exits 0 $CC -std=c11 $STRICT -c less.c
    has less.c 'Of the living'
    for word in 'Of the dead' 'int golden_dead' golden_only golden_dead_type GOLDEN_DEAD '#if'; do
        lacks less.c "$word"
    done
}

the_smallest_copy_takes_the_readme_from_no_golden_to_a_reviewed_change() {
    exits 0 make_in_root vendor DEST="$PWD/least" WITHOUT="$PARTS"
    for word in golden_canvas_new golden_scenes_main 'golden_status golden_explain(' \
        'bool golden_check_bytes(' 'golden_status golden_recompress(' intrin.h arm_neon.h; do
        lacks least/golden.h "$word"
        lacks least/golden.c "$word"
    done
    exits 0 $CC -std=c11 $STRICT -c least/golden.c -o least/golden.o
    goes_from_no_golden_to_a_reviewed_change least
}

the_smallest_copy_has_at_most_55_percent_of_the_lines() {
    vendor
    exits 0 make_in_root vendor DEST="$PWD/least" WITHOUT="$PARTS"
    least=$(wc -l <least/golden.c)
    full=$(wc -l <"$V/golden.c")
    [ $((100 * least)) -le $((55 * full)) ] || fail "it has $least lines of $full"
}

an_unknown_part_is_refused_with_the_list() {
    exits 2 make_in_root vendor DEST="$PWD/copy" WITHOUT='canvas byte'
    has err '"byte"'
    has err small-writer
    absent copy
}

programs_that_could_not_be_built_do_not_stay_behind() {
    exits 0 make_in_root vendor DEST="$PWD/copy" WITHOUT=simd,canvas
    has copy/tools/pngdiff.c "WITHOUT='canvas simd'"
    echo mine >copy/tools/golden-run.c
    exits 0 make_in_root vendor DEST="$PWD/copy" WITHOUT=explain
    has out 'only the library'
    equal "$(ls copy/tools)" golden-run.c
}

run cutting_changes_nothing_that_the_preprocessor_would_keep
run a_source_that_is_all_cut_takes_its_own_headers_with_it
run shaking_keeps_just_what_the_header_leads_to
run the_smallest_copy_takes_the_readme_from_no_golden_to_a_reviewed_change
run the_smallest_copy_has_at_most_55_percent_of_the_lines
run an_unknown_part_is_refused_with_the_list
run programs_that_could_not_be_built_do_not_stay_behind
finish
