# Manifests: matrices, includes, folder fixtures, and the refusal of a key that is badly used.
. "$ROOT/tests/support/manifest.sh"

# ---- Bad use

a_bad_value_of_any_key_is_refused_with_its_line() {
    for setting in retries=101 retries=x format=jpg env=A env==1 stdout=maybe xfail xfail= needs \
        'needs={out}' matrix=a matrix=a= matrix=a=1,,2 matrix=a=1, matrix=out=1 matrix=1=a \
        'setup="x {out}"' 'teardown="x {name}"' include=other.conf pixel-limit=0 \
        ignore-antialiasing=2 'same-as={tmp}'; do
        bad "b @$setting" "@${setting%%=*}"
    done
    bad 'b @kind=bytes @field=id:4:' 'is not ROLE:OFFSET:LENGTH'
    bad '@matrix theme=light, dark' 'no blank or empty value'
    bad '@include a.conf b.conf' 'give one manifest'
    bad '@include a.conf as ../up' '@include: '
}

a_key_on_a_row_of_the_wrong_kind_is_refused() {
    for pair in functional:verify=true checks:verify=true functional:golden=none checks:golden=none \
        image:goldens=g frames:goldens=g frames:stdout functional:stdout bytes:format=ppm \
        frames:same-as=first checks:differs-from=first checks:tolerance=3 bytes:premultiplied; do
        key=${pair#*:}
        bad "b @kind=${pair%%:*} @$key" "@${key%%=*} does nothing on a row of @kind ${pair%%:*}"
    done
}

a_key_without_its_partner_is_refused() {
    bad 'b @service=serve' '@service needs @ready'
    bad 'b @ready=true' 'has a @service'
    bad 'b @derive=true' 'has a @fixture'
    bad "b @fixture='a $ABC' @derive='x {shared}'" 'cannot hold'
    bad 'b @verify="check {fixture}"' 'has no @fixture'
    bad 'b @env=A={3}' 'no argument for {3}'
    suite 1 '@command touch ran' '@service serve' a
    refused 'golden.conf:3: @service needs @ready'
}

a_row_is_held_only_against_another_of_its_kind() {
    bad 'b @same-as=frist' "there is no row 'frist'; did you mean 'first'?"
    bad 'b @same-as=b' 'in a cycle'
    bad 'b @kind=bytes @differs-from=first' "'first' is of @kind image"
    bad 'b @same-as=first @differs-from=first' 'cannot both be'
    suite 4 '@command touch ran' 'a @same-as=b' 'b @differs-from=c' 'c @same-as=d' 'd @same-as=b'
    refused "golden.conf:6: @same-as: 'b' leads back to 'd'"
    suite 3 '@command touch ran' 'a @same-as=b @differs-from=c' 'b @differs-from=c' c
    exits 0 "$RUN" --preflight-only
}

a_cycle_as_long_as_the_suite_is_found() {
    suite 50000 '@command touch ran' 'r0 @same-as=r49999'
    awk 'BEGIN { for (i = 1; i < 50000; i++) printf "r%d @same-as=r%d\n", i, i - 1 }' >>golden.conf
    refused 'in a cycle'
}

no_row_is_named_as_the_result_of_another() {
    suite 2 '@command touch ran' 'ui @kind=frames' ui/menu
    refused "golden.conf:4: the name 'ui/menu' is taken"
    suite 3 '@command touch ran' ui ui/menu 'ui2 @kind=frames'
    equal "$(listed ui2/anything)" 'ui2 '
}

# ---- Matrices

a_matrix_makes_a_row_for_each_combination_and_the_pin_counts_them() {
    set -- '@kind functional' "$ECHO {args} {scale} {{theme}} {other}" '@matrix theme=light,dark' \
        '@matrix scale=1,2' 'a-{theme}@{scale} --{theme}' 'b-{scale} @matrix=theme=blue {theme}' \
        'c @matrix=none'
    suite 3 "$@"
    refused 'the manifest has 7'
    suite 7 "$@"
    equal "$(listed)" 'a-light@1 a-light@2 a-dark@1 a-dark@2 b-1 b-2 c '
    exits 0 "$RUN"
    equal "$(cat a-dark@2.words b-1.words)" '[--dark][2][{theme}][{other}][blue][1][{theme}][{other}]'
    equal "$(cat c.words)" '[{scale}][{{theme}}][{other}]'
}

a_matrix_is_filled_into_paths_and_the_keys_of_its_row() {
    mkdir -p img/0 img/1
    cp "$GREY" img/0/a.png
    cp "$GREY" img/1/a.png
    suite 2 "@command cp $FAINT {out}" '@golden img/{t}/{1}.png' '@matrix t=0,1' \
        '@require in-{t}' 'a-{t} a @tolerance={t}'
    touch in-0
    refused 'the required file in-1 is missing'
    touch in-1
    exits 1 "$RUN"
    has out 'FAIL  a-0'
    has out 'PASS  a-1'
    mkdir img/2
    cp "$GREY" img/2/a.png
    refused 'img/2/a.png matches the golden pattern' --preflight-only
}

a_matrix_that_the_name_does_not_show_is_refused() {
    bad 'b @matrix=theme=light,dark' 'put {theme} in the name'
    bad '{t} @matrix=t=ok,../up' 'name'
    suite 2 '@command touch ran' 'b{t} @matrix=t=1,1'
    refused "golden.conf:3: duplicate name 'b1'"
}

a_runaway_matrix_is_refused_at_once() {
    needs_limit
    suite 1 '@command touch ran' "@matrix $(numbered 200 'a%d=1,2,3,4,5,6,7,8,9' | tr '\n' ' ')" \
        "$(numbered 200 '{a%d}' | tr -d '\n')"
    exits 2 limited "$RUN"
    has err 'golden.conf:4: its @matrix makes more than the limit of 100000 rows'
    suite 90000 "@command $(numbered 9000 '{a}{b}' | tr '\n' ' ')" \
        "@matrix a=$(numbered 300 %d | paste -s -d , -) b=$(numbered 300 %d | paste -s -d , -)" '{a}-{b}'
    exits 2 limited "$RUN"
    has err 'the rows pass the limit of 96 MiB'
}

# ---- Several manifests

# part FOLDER NAME...: a manifest whose rows each leave NAME.ran in their working folder.
part() {
    mkdir -p "$1"
    (cd "$1" && shift && suite $# '@kind functional' '@command touch {name}.ran' "$@")
}

included_manifests_have_their_own_folder_pin_and_defaults() {
    part one a
    part two b c
    suite 2 '@kind functional' '@command touch {name}.top' first '@include one/golden.conf' last \
        '@include two/golden.conf'
    equal "$(listed)" 'first a last b c '
    exits 0 "$RUN"
    is_empty err
    ends_with '5 passed, 0 failed'
    for file in first.top last.top one/a.ran two/c.ran; do exists $file; done
    echo d >>two/golden.conf
    refused 'two/golden.conf:1: the pin expects 2 rows'
    suite 0 '@command touch ran' '@include one/bare.conf'
    printf '# expect: 1\nx\n' >one/bare.conf
    refused "one/bare.conf:2: row 'x' has no command"
}

each_further_manifest_flag_adds_to_the_suite() {
    part one a
    part two b
    exits 0 "$RUN" --manifest one/golden.conf --manifest two/golden.conf --manifest ./one/golden.conf
    ends_with '2 passed, 0 failed'
    has err './one/golden.conf is in the suite already'
    exists one/a.ran
    exists two/b.ran
}

one_name_in_two_manifests_needs_a_prefix() {
    part one a
    part two a
    printf '@include one/golden.conf\n@include two/golden.conf\n' >golden.conf
    refused "two/golden.conf:4: duplicate name 'a': one/golden.conf:4 has"
    printf '@include one/golden.conf as x\n@include two/golden.conf as y/z\n' >golden.conf
    equal "$(listed)" 'x/a y/z/a '
    exits 0 "$RUN"
    exists two/a.ran
}

an_include_that_loops_or_is_missing_is_refused() {
    bad '@include ./golden.conf' 'includes itself'
    bad '@include nope.conf' 'nope.conf is missing'
    bad '@include .' 'is not a regular file'
    mkdir sub
    echo '@include ../golden.conf' >sub/b.conf
    suite 0 '@include sub/b.conf'
    refused 'sub/b.conf:1: @include: sub/../golden.conf includes itself'
    for n in $(numbered 20 %d); do echo "@include $((n + 1)).conf" >"$n.conf"; done
    : >21.conf
    refused '16 includes within each other' --manifest 1.conf
}

the_files_of_an_included_manifest_are_checked_from_its_folder() {
    mkdir -p sub/img
    touch sub/img/lost.png sub/img/old.png
    (cd sub && suite 1 '@command touch ran' '@golden img/{name}.png' '@spare img/old*' '@require rom' a)
    echo '@include sub/golden.conf' >golden.conf
    refused 'sub/golden.conf:3: sub/img/lost.png matches'
    has err 'sub/golden.conf:5: the required file sub/rom is missing'
    lacks err old.png
}

# ---- Fixtures and bytes

# The hash is of the line "$ABC  ./a.txt" and the line "$ABC  ./a/b", as sha256sum gives it.
a_folder_is_a_fixture_by_the_names_and_bytes_of_its_files() {
    mkdir -p disk/a
    printf abc | tee disk/a.txt >disk/a/b
    suite 1 '@kind functional' '@command touch ran {fixture}/new' \
        '@fixture disk e796cad06b8bc1f098655e1f939b1813c49dbb1e87f23beb2633c06de14bad09' a
    exits 0 "$RUN"
    absent disk/new
    mv disk/a/b disk/a/c
    refused 'golden.conf:4: the fixture disk has drifted'
    mv disk/a/c disk/a/b
    : >disk/.hidden
    refused 'has drifted'
    rm disk/.hidden
    ln -s a.txt disk/link
    refused 'disk/link is a link'
}

a_missing_fixture_is_no_fault_when_its_rows_will_be_skipped() {
    suite 1 '@kind functional' '@command touch ran' '@needs ./rom' "@fixture rom $ABC" a
    exits 0 "$RUN" --preflight-only
    printf abd >rom
    refused 'has drifted'
}

an_ignore_with_no_length_runs_to_the_end() {
    echo '47 4f 00 00' >a.hex
    for case in 0:GO 0:GOxxxxxxx 1:GXxx 1:G; do
        suite 1 '@kind bytes' "@command sh -c 'printf ${case#*:} >{out}'" 'a @ignore=2:'
        exits "${case%:*}" "$RUN"
    done
    has out 'its 1 bytes end before the ignored span 2: starts'
    suite 1 '@kind bytes' "@command sh -c 'printf GO >{out}'" 'a @ignore=0:1 @ignore=1:'
    exits 1 "$RUN"
    has out 'nothing is compared'
}

every_option_of_a_comparison_is_a_key() {
    cp "$GREY" a.png
    suite 1 "@command cp $GREY {out}" '@first-frame' '@premultiplied on' 'a @ignore-antialiasing'
    exits 0 "$RUN"
    is_empty err
    suite 1 "@command cp $GREY {out}" 'a @pixel-limit=99'
    exits 1 "$RUN"
    has out '99'
    "$AIDS/picture" a.png 10x10 rgba ff000000
    "$AIDS/picture" .clear.png 10x10 rgba 00ff0000
    for case in 1:off 0:on; do
        suite 1 '@command cp .clear.png {out}' "a @premultiplied=${case#*:}"
        exits "${case%:*}" "$RUN"
    done
}

run a_bad_value_of_any_key_is_refused_with_its_line
run a_key_on_a_row_of_the_wrong_kind_is_refused
run a_key_without_its_partner_is_refused
run a_row_is_held_only_against_another_of_its_kind
run a_cycle_as_long_as_the_suite_is_found
run no_row_is_named_as_the_result_of_another
run a_matrix_makes_a_row_for_each_combination_and_the_pin_counts_them
run a_matrix_is_filled_into_paths_and_the_keys_of_its_row
run a_matrix_that_the_name_does_not_show_is_refused
run a_runaway_matrix_is_refused_at_once
run included_manifests_have_their_own_folder_pin_and_defaults
run each_further_manifest_flag_adds_to_the_suite
run one_name_in_two_manifests_needs_a_prefix
run an_include_that_loops_or_is_missing_is_refused
run the_files_of_an_included_manifest_are_checked_from_its_folder
run a_folder_is_a_fixture_by_the_names_and_bytes_of_its_files
run a_missing_fixture_is_no_fault_when_its_rows_will_be_skipped
run an_ignore_with_no_length_runs_to_the_end
run every_option_of_a_comparison_is_a_key
finish
