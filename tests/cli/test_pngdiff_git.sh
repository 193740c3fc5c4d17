# pngdiff as a diff driver and a textconv filter, alone and under real git.
. "$ROOT/tests/support/pngdiff.sh"

# repository KEY: a new one, set up by the manual's lines for the attribute and diff.png.KEY.
repository() {
    needs git
    unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_EXTERNAL_DIFF GIT_CONFIG_GLOBAL XDG_CONFIG_HOME
    export HOME="$PWD" GIT_CONFIG_NOSYSTEM=1
    git init -q repository
    cd repository
    git config user.name test
    git config user.email test@example.invalid
    manual=$ROOT/tools/pngdiff/GIT.md
    sed -n "/^echo .*attributes/p; /^git config diff\.png\.$1 /p" "$manual" >../setup
    has ../setup diff.png.
    sh ../setup
    echo '*.png binary' >.gitattributes
    commit
}

commit() { git add -A && git commit -q -m change; }

the_driver_prints_figures_and_cause_and_git_goes_on() {
    repository command
    red ./-logo.png
    echo old >z.txt
    commit
    red ./-logo.png 0,0,100,50=bf616bff
    echo new >z.txt
    exits 0 git diff
    has out 'pngdiff a/-logo.png b/-logo.png'
    has out '5,000 of 32,000 pixels differ'
    has out '#bf616a became #bf616b'
    has out '+new'
    is_empty err
}

the_driver_describes_added_deleted_and_renamed_files() {
    repository command
    picture gone.png 3x4 palette 102030ff
    red before.png
    commit
    git rm -q gone.png
    git mv before.png after.png
    chmod +x after.png
    picture new.png 5x6 rgb16,interlaced 102030ff
    ln -s new.png link.png
    git add -A
    exits 0 git diff --cached -M
    matches out 'deleted +3x4, 8-bit palette'
    matches out 'added +5x6, 16-bit RGB, interlaced'
    matches out 'added +a symbolic link to new.png'
    has out 'pngdiff a/before.png b/after.png'
    has out '100644 became 100755'
    matches out 'pixels +identical'
}

the_driver_reports_a_broken_file_and_git_goes_on() {
    repository command
    small a.png
    small b.png
    commit
    echo '<html>' >a.png
    picture b.png 8x9 rgba bf616aff
    exits 0 git diff
    matches out 'new +unreadable: b/a.png: .*HTML'
    has out 'size mismatch'
}

the_driver_names_an_unmerged_file() {
    repository command
    small a.png
    commit
    git checkout -q -b side
    small a.png 0,0,1,1=000000ff
    commit
    git checkout -q -
    small a.png 0,0,1,1=ffffffff
    commit
    exits 1 git merge side
    exits 0 git diff --cached
    has out a.png
    exits 0 pngdiff --git-diff -- a.png
    has out unmerged
}

the_recipe_holds_under_lfs() {
    needs git-lfs
    repository '[a-z]*'
    git lfs install >/dev/null
    git lfs track '*.png' >/dev/null
    small logo.png
    commit
    small logo.png 0,0,2,1=000000ff
    exits 0 git diff
    has out '2 of 64 pixels differ'
    exits 1 sh -c "$(grep '^git cat-file' "$manual")"
    commit
    git show HEAD:logo.png | grep -q git-lfs
    exits 0 git show
    has out '+pixels: '
    exits 0 git show --ext-diff
    has out '2 of 64 pixels differ'
}

the_driver_takes_limits_explain_and_show() {
    stray_pair
    set -- -- x.png a.png 0 100644 b.png 0 100644
    exits 0 pngdiff --git-diff --strays 1 "$@"
    has out 'within tolerance'
    exits 0 pngdiff --git-diff --explain --show "$@"
    has out 'passes with'
    has out '191;97;106'
    rm b.png
    exits 0 pngdiff --git-diff "$@"
    has out 'b.png: no such file'
}

the_git_modes_refuse_other_uses() {
    stray_pair
    exits 2 pngdiff --git-diff a.png b.png
    exits 2 pngdiff --textconv a.png b.png
    exits 2 pngdiff --textconv --json a.png
    exits 2 pngdiff --textconv --git-diff a.png
    exits 2 pngdiff --textconv missing.png
}

# The digest is that of the bytes 61 61 61 ff 62 62 62 ff, from sha256sum.
textconv_hashes_the_pixels_whatever_their_encoding() {
    for format in rgba grey palette rgb16 rgba,interlaced; do
        picture a.png 2x1 "$format" 616161ff 1,0,1,1=626262ff
        exits 0 pngdiff --textconv a.png
        has out 'size: 2x1'
        has out 'pixels: 01365817d7f821779f86e08ee4ab53a00f3badfe492a863c963d35d76aa08d0f'
    done
    has out 'format: 8-bit RGBA, interlaced'
}

# The digest is that of the bytes 61 60 61 61 61 61 ff ff, from sha256sum.
textconv_sees_the_low_byte_of_16_bits() {
    picture a.png 1x1 rgb16,nudged 616161ff
    exits 0 pngdiff --textconv - <a.png
    has out 'pixels: a9ef1d5229cd05edbc79f2527b54ba7eba7250fa58296aad664f4f6bb4ae8bb1'
}

textconv_shows_changes_in_git_log_and_goes_on_past_broken_files() {
    repository textconv
    echo one >a.png
    commit
    echo two >a.png
    commit
    small a.png
    commit
    picture a.png 8x8 rgb bf616aff
    commit
    exits 0 git show
    has out '+format: 8-bit RGB'
    has out ' pixels: '
    exits 0 git show HEAD~2
    has out ' unreadable: '
    has out '+bytes: '
    exits 0 git log -p
    has out '+size: 8x8'
}

run the_driver_prints_figures_and_cause_and_git_goes_on
run the_driver_describes_added_deleted_and_renamed_files
run the_driver_reports_a_broken_file_and_git_goes_on
run the_driver_names_an_unmerged_file
run the_recipe_holds_under_lfs
run the_driver_takes_limits_explain_and_show
run the_git_modes_refuse_other_uses
run textconv_hashes_the_pixels_whatever_their_encoding
run textconv_sees_the_low_byte_of_16_bits
run textconv_shows_changes_in_git_log_and_goes_on_past_broken_files
finish
