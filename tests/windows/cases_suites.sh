# Rows with many results, variants and --git on Windows, each beside this system's programs.
. "$ROOT/tests/windows/wine.sh"

a_frames_row_is_accepted_and_loses_no_frame() {
    printf '@mkdir %%1\\menu\r\n@copy frames\\a.png %%1\r\n@copy frames\\b.png %%1\\menu\r\n' >draw.cmd
    mkdir frames
    picture frames/a.png 102030
    picture frames/b.png 102030
    manifest '@kind frames' '@command ./draw {out}' '@golden goldens/{name}.png' intro
    exits 1 windows golden-run
    exits 0 windows golden-update --all
    exists goldens/intro/menu/b.png
    exits 0 windows golden-run
    picture frames/b.png 902030
    exits 1 windows golden-run
    has out intro/menu/b
    paste_command out
    exits 0 "$NATIVE/pngdiff" frames/b.png goldens/intro/menu/b.png
    rm frames/a.png
    exits 1 windows golden-run --format json
    has out missing-actual
}

# checks_in FOLDER FOLDER_OF_PROGRAMS COMMAND_PREFIX...: a row of checks is accepted, and then fails.
checks_in() (
    mkdir "$1" && cd "$1" && cp "$2"/tests/aids/checks"$3" . && ending=$3 && programs=$2 && shift 3
    manifest '@kind checks' '@command ./checks ui/menu ../frame.png packet =old' unit
    cp ../old.png ../frame.png
    exits 0 "$@" "$programs/golden-update$ending" --all
    exits 0 "$@" "$programs/golden-run$ending"
    has out '2 passed, 0 failed'
    cp ../new.png ../frame.png
    exits 1 "$@" "$programs/golden-run$ending"
    rm checks*
)

a_checks_row_leaves_the_same_bytes_and_each_system_accepts_the_others() {
    picture old.png 102030
    picture new.png 902030
    checks_in windows "$BIN" .exe wine
    checks_in native "$NATIVE" '' env
    exists windows/golden-out/index.html
    diff -r -x '.timings*' windows native
    (cd windows && exits 0 "$NATIVE/golden-update" --from golden-out --all)
    (cd native && exits 0 windows golden-update --from golden-out --all)
    diff -r windows/goldens native/goldens
    exits 0 "$NATIVE/pngdiff" new.png native/goldens/ui/menu.png
}

a_variant_from_windows_is_accepted_here_and_goes_stale() {
    picture shared.png 102030
    picture theirs.png 902030
    picture later.png 109030
    GOLDEN_UPDATE=1 exits 0 "$NATIVE/tests/aids/checker" ui/a shared.png
    GOLDEN_VARIANT=windows exits 1 windows tests/aids/checker ui/a theirs.png
    exits 0 "$NATIVE/golden-update" --from golden-out --all
    exists goldens/ui/a.variant-windows.png
    GOLDEN_VARIANT=windows exits 0 windows tests/aids/checker ui/a theirs.png
    GOLDEN_VARIANT=any exits 0 windows tests/aids/checker ui/a theirs.png
    exits 0 "$NATIVE/tests/aids/checker" ui/a shared.png
    GOLDEN_UPDATE=1 exits 0 "$NATIVE/tests/aids/checker" ui/a later.png
    GOLDEN_VARIANT=windows exits 1 windows tests/aids/checker ui/a theirs.png
    has err stale
    paste_command err
    GOLDEN_VARIANT=windows exits 0 windows tests/aids/checker ui/a theirs.png
}

rows_are_skipped_retried_and_included() {
    mkdir "$ODD"
    (cd "$ODD" && manifest '@kind functional' 'inner @command="actor exists golden.conf"')
    manifest '@kind functional' "@include \"$ODD/golden.conf\"" \
        'here @needs=actor @command=true' 'elsewhere @needs=nowhere @command=true' \
        'known @xfail=broken @retries=1 @command=false'
    exits 0 windows golden-run
    has out '0 failed, 1 skipped'
    has out inner
    exits 1 windows golden-run --no-skips
}

# Debian has no git for Windows, so the actor stands in, and this answers it.
serve_git() {
    while [ -d .relay ]; do
        if [ -e .relay/asked ]; then
            rm -f .relay/passed
            if xargs -0 -a .relay/words git <.relay/input >.relay/output; then : >.relay/passed; fi
            rm .relay/asked
        fi
        sleep 0.02
    done
}

a_branch_is_reviewed_to_the_same_bytes() {
    needs git
    mkdir -p "repo/$ODD" repo/.relay
    cd repo
    git init -q
    picture "$ODD/changed.png" 0a0d1a
    picture moved.png 109030
    git add "$ODD" moved.png
    git -c user.name=test -c user.email=test@example.invalid commit -q -m all
    picture "$ODD/changed.png" 902030
    git mv moved.png "$ODD"
    picture new.png 000000
    serve_git &
    trap 'rm -rf .relay' EXIT
    exits 1 windows pngdiff --git HEAD --out ..\\windows
    has out "$ODD/changed.png"
    exits 1 "$NATIVE/pngdiff" --git HEAD --out ../native
    diff -r ../windows ../native
    exits 0 windows pngdiff --git HEAD..HEAD
    exits 1 windows pngdiff --git HEAD "$ODD/changed.png"
    lacks out new.png
}

run a_frames_row_is_accepted_and_loses_no_frame
run a_checks_row_leaves_the_same_bytes_and_each_system_accepts_the_others
run a_variant_from_windows_is_accepted_here_and_goes_stale
run rows_are_skipped_retried_and_included
run a_branch_is_reviewed_to_the_same_bytes
finish
