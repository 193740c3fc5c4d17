# pngdiff --git, with real git and git-lfs.
. "$ROOT/tests/support/pngdiff.sh"

# A new repository in ./work, which becomes the working folder.
repository() {
    needs git
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_EXTERNAL_DIFF GIT_CONFIG_GLOBAL XDG_CONFIG_HOME
    mkdir tmp
    export HOME="$PWD" GIT_CONFIG_NOSYSTEM=1 TMPDIR="$PWD/tmp" GIT_CEILING_DIRECTORIES="$PWD"
    git config --global user.name test
    git config --global user.email test@example.invalid
    git init -q work
    cd work
    git symbolic-ref HEAD refs/heads/main
}

lfs_repository() {
    needs git-lfs
    repository
    git lfs install >/dev/null
    git lfs track '*.png' >/dev/null
}

commit() { git add -A && git commit -q -m change; }
totals() { equal "$(tail -n 1 "$OUT")" "$1"; }
flat() { picture "$1" 8x8 "${3:-rgba}" "$2"; }

# Every file and folder here, .git included, with a sum of each file.
state() { find . -type d && find . -type f -exec cksum {} + | sort; }

# untouched STATUS COMMAND...: as `exits`, and the repository and the scratch folder are as before.
untouched() {
    state >"$HOME/before"
    exits "$@"
    state | diff "$HOME/before" -
    equal "$(ls -A "$TMPDIR")" ''
}

# One commit, and then every kind of change in the working tree.
change_everything() {
    mkdir -p g/old
    red g/changed.png
    flat g/deleted.png 010101ff
    flat g/encoded.png 020202ff
    flat g/renamed.png 030303ff
    flat g/both.png 040404ff
    flat g/same.png 050505ff
    flat g/old/moved.png 060606ff
    flat g/same.variant-mac.png 070707ff
    commit
    git checkout -q -b topic
    red g/changed.png 5,7,1,1=000000ff
    rm g/deleted.png g/both.png g/old/moved.png
    flat g/encoded.png 020202ff palette
    mv g/renamed.png g/named.png
    flat g/twice.png 040404ff grey16,interlaced
    picture g/moved.png 9x30 rgb,interlaced 606060ff
    flat g/same.variant-mac.png 707070ff
    picture g/added.png 5x6 palette 102030ff
    touch -t 200001010000 g/same.png
    echo text >notes.txt
}

# reports_everything REV...
reports_everything() {
    untouched 1 pngdiff --git "$@"
    is_empty err
    has out 'g/added.png: added: 5x6'
    has out 'g/changed.png: different: 1 of 32,000 pixels'
    has out 'g/deleted.png: deleted'
    matches out '^g/encoded.png: identical.*only the encoding changed'
    matches out '^g/named.png: identical.*renamed from g/renamed.png'
    matches out '^g/twice.png: identical.*renamed from g/both.png'
    matches out '^g/moved.png: size mismatch.*renamed from g/old/moved.png'
    has out 'g/same.variant-mac.png: different'
    lacks out g/same.png
    totals '3 passed, 5 failed'
}

every_kind_of_change_is_reported_before_and_after_its_commit() {
    repository
    change_everything
    reports_everything
    git add -A
    reports_everything HEAD
    commit
    reports_everything main
    reports_everything main..topic
    reports_everything main...
    exits 1 pngdiff --json --git main..
    json '[(r["name"], r["status"], r.get("renamed_from")) for r in j["rows"]][:6] == [
        ("g/added.png", "missing-golden", None), ("g/changed.png", "different", None),
        ("g/deleted.png", "missing-actual", None), ("g/encoded.png", "identical", None),
        ("g/moved.png", "size-mismatch", "g/old/moved.png"),
        ("g/named.png", "identical", "g/renamed.png")] and
        j["rows"][1]["expected"]["path"] == "main:g/changed.png" and "changes" in j["rows"][1]'
    git clone -q --bare . ../bare
    cd ../bare
    reports_everything main..topic
}

the_same_holds_under_lfs() {
    lfs_repository
    change_everything
    reports_everything
    commit
    reports_everything main
    reports_everything main...topic
    git show HEAD:g/added.png | grep -q git-lfs
}

what_lfs_has_not_fetched_is_downloaded_elsewhere() {
    lfs_repository
    change_everything
    commit
    GIT_LFS_SKIP_SMUDGE=1 git clone -q "file://$PWD" ../clone
    cd ../clone
    grep -q git-lfs g/added.png
    reports_everything origin/main
    mv ../work ../gone
    untouched 2 pngdiff --git origin/main..HEAD
    has err 'origin/main:g/deleted.png: is in Git LFS'
    has err 'git lfs fetch'
}

a_pointer_with_more_in_it_stands_for_no_picture() {
    lfs_repository
    flat a.png 010101ff
    commit
    git show HEAD:a.png >../pointer
    for more in '>>>>>>> topic' "$(grep oid ../pointer)"; do
        { cat ../pointer && echo "$more"; } >a.png
        exits 2 pngdiff --git HEAD
        lacks out identical
    done
    awk '{ print $0 "\r" }' ../pointer >a.png
    exits 0 pngdiff --git HEAD
}

an_lfs_object_must_have_its_hash() {
    lfs_repository
    flat a.png 010101ff
    commit
    object=$(find .git/lfs/objects -type f)
    flat a.png 808080ff
    commit
    cp -f a.png "$object"
    exits 2 pngdiff --git HEAD~..HEAD
    has err 'HEAD~:a.png: its object in Git LFS is damaged'
}

a_link_that_is_not_added_yet_gets_a_warning() {
    repository
    flat a.png 010101ff
    commit
    ln -s a.png new.png
    exits 0 pngdiff --git
    matches err 'new.png.*symbolic link'
}

moving_pictures_into_lfs_changes_none() {
    needs git-lfs
    repository
    small a.png
    commit
    git lfs install >/dev/null
    git lfs track '*.png' >/dev/null
    git add --renormalize .
    commit
    exits 0 pngdiff --exact --git HEAD~..HEAD
    exits 0 pngdiff --exact --git HEAD~
}

three_dots_start_at_the_merge_base() {
    repository
    flat ours.png 010101ff
    flat theirs.png 020202ff
    commit
    git checkout -q -b topic
    flat ours.png 808080ff
    commit
    git checkout -q main
    flat theirs.png 909090ff
    commit
    exits 1 pngdiff --git main...topic
    has out 'ours.png: different'
    totals '0 passed, 1 failed'
    exits 1 pngdiff --git main..topic
    totals '0 passed, 2 failed'
}

paths_start_at_the_working_folder_and_names_at_the_top() {
    repository
    mkdir -p a/deep b
    for name in a/deep/x a/y b/z; do small $name.png; done
    echo text >b/notes.txt
    commit
    for name in a/deep/x a/y b/z; do small $name.png 0,0,1,1=000000ff; done
    flat b/new.png 010101ff
    cd a
    exits 1 pngdiff --git
    totals '0 passed, 4 failed'
    exits 1 pngdiff --git HEAD deep ../b/z.png
    has out 'a/deep/x.png: different'
    totals '0 passed, 2 failed'
    commit
    exits 1 pngdiff --git HEAD~..HEAD
    totals '0 passed, 4 failed'
    exits 1 pngdiff --git HEAD~..HEAD .
    totals '0 passed, 2 failed'
    exits 0 pngdiff --git HEAD .
    has out 'no picture has changed'
    exits 2 pngdiff --git HEAD depe
    has err depe
    exits 2 pngdiff --git HEAD~ deep typo
    exits 2 pngdiff --git HEAD ../b/notes.txt
    has err 'no PNG file'
}

any_file_name_will_do() {
    repository
    set -- -dash.png 'two words.png' "it's \"so\".png" 'a|b`<i>*.png' :colon.PNG 'é.png' \
        "$(printf 'new\nline\t.png')"
    for name; do small "./$name"; done
    commit
    for name; do small "./$name" 1,1,1,1=000000ff; done
    exits 1 pngdiff --git --out ../out
    has out 'new\x0aline'
    totals '0 passed, 7 failed'
    exists '../out/two words.diff.png'
    commit
    exits 1 pngdiff --git HEAD~..HEAD --format markdown
    has out 'a&#124;b&#96;&#60;i&#62;&#42;.png'
    exits 1 pngdiff --git HEAD~..HEAD --json
    json 'len(j["rows"]) == 7 and "new\nline\t.png" in [r["name"] for r in j["rows"]]'
}

what_is_not_a_picture_that_we_read_is_named() {
    repository
    small a.png
    small b.png
    commit
    echo one >photo.webp
    rm a.png
    ln -s b.png link.png
    echo '<html>' >b.png
    git add -A
    exits 2 pngdiff --git
    has err 'photo.webp is not compared'
    has err 'link.png is not compared'
    has err 'b.png: is an HTML page'
    has out 'a.png: deleted'
}

a_merge_conflict_gives_both_sides_against_the_base() {
    "${1:-repository}"
    small a.png
    flat gone.png 010101ff
    commit
    git checkout -q -b side
    small a.png 0,0,2,1=000000ff
    rm gone.png
    commit
    git checkout -q main
    small a.png 0,0,3,1=ffffffff
    flat gone.png 808080ff
    commit
    exits 1 git merge side
    untouched 1 pngdiff --git
    has err 'a.png has a merge conflict'
    has out 'a.png (ours): different: 3 of 64'
    has out 'a.png (theirs): different: 2 of 64'
    has out 'gone.png (theirs): deleted'
    totals '0 passed, 4 failed'
    exits 1 pngdiff --git side
    matches out '^a.png: different: 3 of 64'
    exits 1 pngdiff --git HEAD...MERGE_HEAD
    has out 'a.png: different: 2 of 64'
}

so_does_one_under_lfs() {
    a_merge_conflict_gives_both_sides_against_the_base lfs_repository
    commit
    exits 2 pngdiff --git HEAD^
    has err 'a.png: is a Git LFS pointer with a merge conflict in it'
}

a_shallow_clone_works_as_far_as_it_reaches() {
    repository
    change_everything
    commit
    git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow
    cd ../shallow
    reports_everything origin/main..HEAD
    for range in origin/main...HEAD HEAD~1; do
        exits 2 pngdiff --git $range
        has err 'git fetch --unshallow'
    done
}

the_page_accepts_nothing_and_shows_only_the_last_run() {
    repository
    change_everything
    exits 1 pngdiff --git --out out
    has out 'review: out/index.html'
    lacks out golden-update
    git cat-file blob HEAD:g/changed.png | cmp - out/g/changed.expected.png
    exits 1 golden-update --from out --all
    has err 'was not compared as a frame for a golden'
    absent goldens
    git checkout -q g/changed.png
    rm out/.gitignore
    exits 1 pngdiff --git --out out
    totals '3 passed, 4 failed'
    absent out/g/changed.record
    commit
    exits 0 pngdiff --git --out out HEAD g
    absent out/index.html
}

a_thousand_files_take_a_few_processes() {
    repository
    small old
    small new 1,1,1,1=000000ff
    # One commit for each picture, which it holds under a thousand names.
    for picture in old new; do
        id=$(git hash-object -w $picture)
        awk -v id="$id" 'BEGIN { while (i++ < 1000) print "100644 " id "\t" i ".png" }' |
            git update-index --add --index-info
        git commit -q -m $picture
    done
    GIT_TRACE=$HOME/trace exits 1 pngdiff --git HEAD~...HEAD
    totals '0 passed, 1000 failed'
    [ "$(grep -c 'built-in' "$HOME/trace")" -le 5 ] || fail "$(cat "$HOME/trace")"
    exits 1 pngdiff --git HEAD~..HEAD --format markdown
    [ "$(wc -c <"$OUT")" -lt 65536 ] || fail 'it does not fit a comment'
}

the_job_of_the_manual_fills_the_summary() {
    repository
    change_everything
    commit
    git update-ref refs/remotes/origin/main main
    ln -s "$BIN/pngdiff" pngdiff
    step=$(sed -n 's/^ *- run: \(\.\/pngdiff\)/\1/p' "$ROOT/tools/pngdiff/GIT.md")
    exits 0 env GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=summary sh -ec "$step"
    has summary '### pngdiff: 3 passed, 5 failed'
    has summary 'renamed from g/renamed.png'
    exists review/index.html
    exits 1 env GITHUB_BASE_REF=other GITHUB_STEP_SUMMARY=summary sh -ec "$step"
}

trouble_says_what_is_wrong() {
    repository
    small a.png
    commit
    exits 2 pngdiff --git nonesuch --json
    has err nonesuch
    json 'not j["pass"] and "nonesuch" in j["error"]["message"]'
    exits 2 pngdiff --git nonesuch --format markdown
    has out 'did not finish'
    exits 2 pngdiff --git -- --output=x
    has err 'not a revision'
    for several in 'HEAD..HEAD^!' 'HEAD^@..HEAD' 'HEAD^-' '^HEAD' HEAD..HEAD..HEAD; do
        exits 2 pngdiff --git "$several"
        has err 'not a revision'
    done
    exits 2 pngdiff --git -o d.png
    exits 2 env PATH=/nonexistent "$BIN/pngdiff" --git
    has err 'needs git'
    cd ../tmp
    exits 2 pngdiff --git
    has err 'not a git repository'
}

a_file_that_the_checkout_leaves_out_is_read_from_the_index() {
    repository
    flat x.png ff0000ff && commit
    flat x.png 0000ffff && flat new.png 00ff00ff && commit
    git update-index --skip-worktree x.png new.png
    rm x.png new.png
    exits 1 pngdiff --git HEAD~
    has out new.png
    lacks out deleted
    totals '0 passed, 2 failed'
}

a_side_of_a_conflict_is_never_half_of_a_rename() {
    repository
    flat x.png ff0000ff && flat other.png 0000ffff && commit
    git checkout -q -b theirs && flat x.png ff0000ff rgb && commit
    git checkout -q main && rm x.png && commit
    exits 1 git merge theirs
    exits 1 pngdiff --git
    has out 'x.png (ours): deleted'
}

run every_kind_of_change_is_reported_before_and_after_its_commit
run the_same_holds_under_lfs
run what_lfs_has_not_fetched_is_downloaded_elsewhere
run a_pointer_with_more_in_it_stands_for_no_picture
run an_lfs_object_must_have_its_hash
run a_link_that_is_not_added_yet_gets_a_warning
run moving_pictures_into_lfs_changes_none
run three_dots_start_at_the_merge_base
run paths_start_at_the_working_folder_and_names_at_the_top
run any_file_name_will_do
run what_is_not_a_picture_that_we_read_is_named
run a_merge_conflict_gives_both_sides_against_the_base
run so_does_one_under_lfs
run a_shallow_clone_works_as_far_as_it_reaches
run the_page_accepts_nothing_and_shows_only_the_last_run
run a_thousand_files_take_a_few_processes
run the_job_of_the_manual_fills_the_summary
run trouble_says_what_is_wrong
run a_file_that_the_checkout_leaves_out_is_read_from_the_index
run a_side_of_a_conflict_is_never_half_of_a_rename
finish
