# Manifests: whatever does nothing gets a warning, and the suite runs all the same.
. "$ROOT/tests/support/manifest.sh"

# warns TEXT NROWS LINE...: that is the only warning, in a run and in an update. Line 2 is the
# command, and the first LINE is line 3.
warns() {
    text=$1
    count=$2
    shift 2
    suite "$count" "@command cp $GREY {out}" "$@"
    exits 0 "$RUN" --preflight-only
    has err "golden-run: warning: golden.conf:$text"
    equal "$(grep -c warning "$ERR")" 1
    "$BIN/golden-update" -n --all >"$OUT" 2>"$ERR" || :
    has err "golden-update: warning: golden.conf:$text"
}

quiet() {
    suite "$@"
    exits 0 "$RUN" --preflight-only
    is_empty err
}

an_argument_that_no_placeholder_takes() {
    warns "3: the argument '--exact' does nothing: the command has no {args}; the key is written @exact" \
        1 'a --exact'
    warns "3: the argument 'two' does nothing" 1 'a one two @golden={1}.png'
    cp "$GREY" a.png
    suite 1 "@command cp $GREY {out}" 'a --exact'
    exits 0 "$RUN"
    has err "'--exact' does nothing"
    quiet 1 '@command draw {1} {out}' '@env B={2}' '@needs {3}' '@verify check {4}' 'a 1 2 3 4'
}

a_variable_that_the_row_sets_itself() {
    warns '3: @env GOLDEN_TMP does nothing' 1 'a @env=GOLDEN_TMP=x'
    warns '3: @env GOLDEN_DIR does nothing' 1 'a @kind=checks @env=GOLDEN_DIR=x'
    warns '3: @env GOLDEN_VARIANT does not choose' 1 'a @env=GOLDEN_VARIANT=mac'
    quiet 2 '@command draw {out}' 'a @env=GOLDEN_DIR=x' 'b @kind=checks @env=GOLDEN_VARIANT=mac'
}

a_key_after_the_last_row() {
    for line in '@exact' '@timeout 5' '@mask 0,0,1,1' '@teardown true' '@kind functional' \
        '@matrix a=1,2' '@xfail later' '@golden img/{name}.png'; do
        warns "4: ${line%% *} does nothing: no row comes after it" 1 a "$line"
    done
    warns '4: @require does nothing: no row comes after it' 1 a '@require {name}.txt'
    quiet 1 '@command draw {out}' a '@spare old/*' '@require golden.conf'
}

a_key_that_is_overridden_before_any_row_uses_it() {
    warns '3: @timeout does nothing: line 4 overrides it' 1 '@timeout 5' '@timeout 6' a
    warns '3: @timeout does nothing: line 4 overrides it' 1 '@timeout 5' 'a @timeout=6'
    warns '3: @tolerance does nothing: line 4 overrides it' 1 '@tolerance 5' '@exact' a
    warns '3: @mask does nothing: line 4 overrides it' 1 '@mask 0,0,1,1' '@mask none' a
    warns '3: @tolerance does nothing: a later key of the row' 1 'a @tolerance=5 @exact'
    warns '3: @area does nothing: a later key of the row' 1 'a @area=5 @area=6'
    warns '4: @env A does nothing' 1 '@env A=1' '@env A=2' a
    quiet 3 '@command draw {out}' '@exact' '@tolerance 3' '@mask 0,0,1,1' '@mask 1,1,1,1' \
        '@timeout 5' '@env A=1' 'a @timeout=6 @env=A=2' b '@timeout 7' c
}

a_key_that_the_kinds_below_it_ignore() {
    warns '3: @tolerance does nothing: it covers no row of a kind' 1 '@tolerance 3' 'a @kind=bytes'
    warns '3: @ignore does nothing: it covers no row of a kind' 1 '@ignore 0:4' a
    warns '3: @verify does nothing' 1 '@verify true' 'a @kind=functional'
    warns '3: @goldens does nothing' 1 '@goldens g' a
    warns '3: @private does nothing: no row that it covers has a @fixture' 1 'a @private'
    warns '3: @area does nothing' 1 'a @golden=none @verify=true @area=5'
    warns '3: @golden=none leaves the golden out only with @verify' 1 'a @golden=none'
    warns '3: @golden=none leaves the golden out only with @verify' 1 '@golden none' a
    warns '3: @differs-from does nothing' 1 '@differs-from a' a
    quiet 2 '@command draw {out}' '@tolerance 3' '@ignore 0:4' a 'b @kind=bytes'
}

a_word_that_was_meant_as_something_else() {
    warns '3: @exact is only a word of @spare here' 1 '@spare old/* @exact' a
    warns "4: @serial is on, and 'off' is an argument" 2 b 'a @command="x {args} {out}" @serial off'
    warns '4: {shared} is only text here' 2 b 'a @command="x {shared} {out}"'
    warns '3: the command names {out}, but @stdout' 1 'a @stdout'
    warns '3: {t} of the @matrix reaches no word' 2 'a{t} @matrix=t=1,2'
    jobs_of 1 'a "echo {shared} {{shared}} >seen"'
    exits 0 "$RUN"
    equal "$(cat seen)" '{shared} {{shared}}'
}

a_flag_that_the_manifest_overrides() {
    mkdir mac
    touch mac/theirs.png
    suite 1 '@command draw {out}' '@golden g/{name}.png' a
    exits 0 "$RUN" --preflight-only --golden 'mac/{name}.png' --command 'other {out}' --exclude x
    has err 'warning: --golden does nothing: the manifest overrides it with @golden'
    has err 'warning: --command does nothing: the manifest overrides it with @command'
    has err "warning: --exclude 'x' does nothing"
    suite 2 a '@command draw {out}' '@golden g/{name}.png' b
    exits 0 "$RUN" --preflight-only --golden 'h/{name}.png' --command 'other {out}'
    is_empty err
}

a_name_that_another_system_could_not_hold() {
    for name in ratio-16:9 aux sub/NUL.x 'why?' dot./x; do
        warns '3: ' 1 "$name"
        has err "$name"
    done
    warns "3: the golden g/16:9.png" 1 'a @golden=g/16:9.png'
    suite 2 '@command draw {out}' "$(printf '\320\226')" "$(printf '\320\266')"
    exits 0 "$RUN" --preflight-only
    has err 'differ only in letter case'
}

a_flood_of_warnings_is_counted() {
    suite 60 '@command draw {out}' "$(numbered 60 'r%d extra')"
    exits 0 "$RUN" --preflight-only
    has err 'and 10 more warnings'
}

run an_argument_that_no_placeholder_takes
run a_variable_that_the_row_sets_itself
run a_key_after_the_last_row
run a_key_that_is_overridden_before_any_row_uses_it
run a_key_that_the_kinds_below_it_ignore
run a_word_that_was_meant_as_something_else
run a_flag_that_the_manifest_overrides
run a_name_that_another_system_could_not_hold
run a_flood_of_warnings_is_counted
finish
