/* pngdiff --git: which pictures changed between a revision and the working tree, or another. */
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/batch.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"
#include "pngdiff/repository.h"

#include <stdio.h>
#include <string.h>

typedef struct pngdiff_range {
    pngdiff_repository repository;
    pngdiff_listing listing;
    const pngdiff_settings *settings;
    const char *revisions[PNGDIFF_SIDES]; /* the second is null for the working tree */
    char *const *paths;
    size_t npaths;
    golden_names unmerged; /* the files that hold the marks of a conflict, sorted */
} pngdiff_range;

/* A file in a revision or in the index, as git lists it. */
typedef struct pngdiff_entry {
    char mode[8], id[GOLDEN_DIGEST_NDIGITS + 1];
} pngdiff_entry;

/* ---- The revisions --------------------------------------------------------------------------- */

static void pngdiff_add_shallow_cure(const pngdiff_range *range, golden_error *error) {
    if (error->status == GOLDEN_E_REFUSED && range->repository.is_shallow)
        golden_error_set(error, error->status,
                         "%s. This clone is shallow, and may lack the commits: run 'git fetch "
                         "--unshallow', or clone with the whole history (fetch-depth: 0)",
                         error->message);
}

/* Git would take these for an option, or for several revisions, and then compare others than ours.
 */
static bool pngdiff_is_one_revision(const char *word) {
    return !strchr("-^", *word) && !strstr(word, "..") && !strstr(word, "^!") &&
           !strstr(word, "^@") && !strstr(word, "^-");
}

/* As in git, a side of ".." or "..." that is left out is HEAD. */
static golden_status pngdiff_read_range(pngdiff_range *range, const char *word,
                                        golden_error *error) {
    const char **revisions = range->revisions;
    const char *dots = strstr(word, "..");
    const size_t ndots = dots && dots[2] == '.' ? 3 : 2;
    revisions[0] = word;
    if (dots) {
        revisions[0] = dots == word ? "HEAD"
                                    : pngdiff_listing_string(&range->listing, "%.*s",
                                                             (int)(dots - word), word);
        revisions[1] = dots[ndots] ? dots + ndots : "HEAD";
    }
    if (!pngdiff_is_one_revision(revisions[0]) || (dots && !pngdiff_is_one_revision(revisions[1])))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not a revision", word);
    if (ndots == 2)
        return GOLDEN_OK;
    pngdiff_git_call call = {.words = {"merge-base", revisions[0], revisions[1]}};
    const golden_status status = pngdiff_git_line(&range->repository, &call, &revisions[0], error);
    if (status == GOLDEN_E_REFUSED)
        golden_error_set(error, status, "%s: found no merge base (%s)", word, error->message);
    if (status != GOLDEN_OK)
        pngdiff_add_shallow_cure(range, error);
    return status;
}

/* Appends what git prints for the user's paths. Without any, that is the whole repository. */
static golden_status pngdiff_ask(pngdiff_range *range, pngdiff_git_call call, golden_buffer *out,
                                 golden_error *error) {
    size_t nwords = 0;
    while (call.words[nwords])
        nwords++;
    call.words[nwords++] = "--";
    if (range->npaths == 0 && *range->repository.top)
        call.words[nwords] = range->repository.top;
    call.paths = range->paths;
    call.npaths = range->npaths;
    return pngdiff_git(&range->repository, &call, out, error);
}

/* Git ends each field with a NUL under -z, and quotes none. Null at the end. */
static const char *pngdiff_next_field(const golden_buffer *out, size_t *at) {
    if (*at >= out->nbytes)
        return NULL;
    const char *field = golden_buffer_text(out) + *at;
    *at += strlen(field) + 1;
    return field;
}

/* ---- The sides ------------------------------------------------------------------------------- */

static bool pngdiff_is_picture(const char *path) {
    return golden_ending_of(path).readable;
}

/* Absent unless the entry is a regular file that is named as a picture. */
static pngdiff_side pngdiff_blob_side(pngdiff_listing *listing, const char *revision,
                                      const char *path, const pngdiff_entry *entry) {
    if (strncmp(entry->mode, "100", 3) != 0 || !pngdiff_is_picture(path))
        return (pngdiff_side){0};
    return (pngdiff_side){.name = pngdiff_listing_string(listing, "%s:%s", revision, path),
                          .blob = pngdiff_listing_string(listing, "%s", entry->id)};
}

/* The same for the working tree. The images of a results folder are absent too. A file that
 * a sparse checkout leaves out is its `entry` in the index, which may be null. */
static pngdiff_side pngdiff_file_side(pngdiff_range *range, const char *path,
                                      const pngdiff_entry *entry) {
    golden_file_info info;
    if (!pngdiff_is_picture(path))
        return (pngdiff_side){0};
    const char *name = pngdiff_listing_string(&range->listing, "%s%s", range->repository.top, path);
    /* Whatever keeps it from being looked at, its reader will report. */
    if (golden_file_look(name, false, &info, NULL) != GOLDEN_OK)
        return (pngdiff_side){.name = name};
    if (info.kind == GOLDEN_FILE_MISSING && entry && entry->id[strspn(entry->id, "0")])
        return pngdiff_blob_side(&range->listing, "", path, entry);
    const bool counts = info.kind == GOLDEN_FILE_REGULAR && !golden_results_is_part(name, NULL);
    return (pngdiff_side){.name = counts ? name : NULL};
}

static void pngdiff_add_unless_empty(pngdiff_listing *listing, pngdiff_item item,
                                     const char *path) {
    if (!item.sides[PNGDIFF_EXPECTED].name && !item.sides[PNGDIFF_ACTUAL].name)
        return;
    item.path = pngdiff_listing_string(listing, "%s", path);
    pngdiff_listing_add(listing, &item);
}

/* ---- What changed ---------------------------------------------------------------------------- */

static void pngdiff_take_change(pngdiff_range *range, const pngdiff_entry *entries,
                                const char *old_path, const char *path) {
    pngdiff_listing *listing = &range->listing;
    const char *mode = entries[strcmp(entries[1].mode, "000000") != 0].mode;
    pngdiff_item item = {0};
    pngdiff_side *before = &item.sides[PNGDIFF_EXPECTED], *after = &item.sides[PNGDIFF_ACTUAL];
    if (strcmp(mode, "160000") == 0)
        pngdiff_listing_pass_over(listing, path, "it is a submodule; run pngdiff --git inside it");
    else if (pngdiff_listing_wants(listing, path) && strcmp(mode, "120000") == 0)
        pngdiff_listing_pass_over(listing, path, "it is a symbolic link");
    *before = pngdiff_blob_side(listing, range->revisions[0], old_path, &entries[0]);
    if (range->revisions[1])
        *after = pngdiff_blob_side(listing, range->revisions[1], path, &entries[1]);
    else if (strcmp(entries[1].mode, "000000") != 0 && !golden_names_have(&range->unmerged, path))
        *after = pngdiff_file_side(range, path, &entries[1]);
    if (old_path != path && before->name && after->name)
        item.renamed_from = pngdiff_listing_string(listing, "%s", old_path);
    pngdiff_add_unless_empty(listing, item, after->name ? path : old_path);
}

/* These two commands, unlike `git diff`, obey none of the user's settings and write no index. Each
 * change is ":MODE MODE ID ID LETTER", then its path, and for a rename the new path. */
static golden_status pngdiff_list_changes(pngdiff_range *range, golden_error *error) {
    const char *const *revisions = range->revisions;
    const pngdiff_git_call call = {
        .words = {revisions[1] ? "diff-tree" : "diff-index", "-r", "-z", "--raw", "--no-abbrev",
                  "--find-renames", "--ignore-submodules=dirty", revisions[0], revisions[1]}};
    golden_buffer out = {0};
    golden_status status = pngdiff_ask(range, call, &out, error);
    if (status != GOLDEN_OK)
        pngdiff_add_shallow_cure(range, error);
    for (size_t at = 0; status == GOLDEN_OK && at < out.nbytes;) {
        pngdiff_entry entries[PNGDIFF_SIDES];
        char letter = 0;
        const int nread =
            sscanf(pngdiff_next_field(&out, &at), ":%7s %7s %64s %64s %c", entries[0].mode,
                   entries[1].mode, entries[0].id, entries[1].id, &letter);
        const char *old_path = pngdiff_next_field(&out, &at);
        const char *path = letter == 'R' ? pngdiff_next_field(&out, &at) : old_path;
        if (nread == 5 && old_path && path)
            pngdiff_take_change(range, entries, old_path, path);
        else
            status = GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "git's list of changes cannot be read");
    }
    golden_buffer_free(&out);
    return status;
}

/* A new golden is worth a look before `git add` too. */
static golden_status pngdiff_list_untracked(pngdiff_range *range, golden_error *error) {
    const pngdiff_git_call call = {
        .words = {"ls-files", "-z", "--full-name", "--others", "--exclude-standard"}};
    golden_buffer out = {0};
    const golden_status status = pngdiff_ask(range, call, &out, error);
    size_t at = 0;
    for (const char *path = NULL; (path = pngdiff_next_field(&out, &at)) != NULL;) {
        pngdiff_item item = {0};
        golden_file_info info;
        if (!pngdiff_listing_wants(&range->listing, path))
            continue;
        item.sides[PNGDIFF_ACTUAL] = pngdiff_file_side(range, path, NULL);
        if (!item.sides[PNGDIFF_ACTUAL].name &&
            golden_file_look(
                pngdiff_listing_string(&range->listing, "%s%s", range->repository.top, path), false,
                &info, NULL) == GOLDEN_OK &&
            info.kind == GOLDEN_FILE_LINK)
            pngdiff_listing_pass_over(&range->listing, path, "it is a symbolic link");
        pngdiff_add_unless_empty(&range->listing, item, path);
    }
    golden_buffer_free(&out);
    return status;
}

/* `stages` are the base, ours and theirs, and each may be absent. */
static void pngdiff_add_conflict(pngdiff_listing *listing, const char *path,
                                 const pngdiff_side *stages) {
    static const char *const names[] = {"ours", "theirs"};
    tool_warning("%s has a merge conflict, so each side is compared with the base", path);
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        pngdiff_add_unless_empty(
            listing, (pngdiff_item){.sides = {stages[0], stages[1 + i]}, .conflict = true},
            pngdiff_listing_string(listing, "%s (%s)", path, names[i]));
}

/* Git merges the pointers of LFS as text, and leaves a file that is neither side's picture. It then
 * counts as ours, which is what git leaves of any other picture. */
static golden_status pngdiff_note_unmerged(pngdiff_range *range, const char *path,
                                           pngdiff_side ours, golden_error *error) {
    const char *file = pngdiff_file_side(range, path, NULL).name;
    golden_buffer text = {0};
    const bool marked = file && golden_file_load(file, 4096, &text, NULL) == GOLDEN_OK &&
                        strstr(golden_buffer_text(&text), "\n<<<<<<< ");
    golden_buffer_free(&text);
    if (!marked)
        return GOLDEN_OK;
    pngdiff_add_unless_empty(&range->listing, (pngdiff_item){.sides[PNGDIFF_ACTUAL] = ours}, path);
    return golden_names_add(&range->unmerged, path, strlen(path), error);
}

/* Each field is "MODE ID STAGE\tPATH", and the stages of one path come together. */
static golden_status pngdiff_list_conflicts(pngdiff_range *range, golden_error *error) {
    static const char *const revisions[] = {":1", ":2", ":3"};
    const pngdiff_git_call call = {.words = {"ls-files", "-z", "--full-name", "--unmerged"}};
    golden_buffer out = {0};
    pngdiff_side stages[GOLDEN_COUNT(revisions)] = {{0}};
    golden_status status = pngdiff_ask(range, call, &out, error);
    size_t at = 0;
    for (const char *field = NULL;
         status == GOLDEN_OK && (field = pngdiff_next_field(&out, &at)) != NULL;) {
        pngdiff_entry entry;
        char stage = 0;
        const char *tab = strchr(field, '\t'), *next = strchr(golden_buffer_text(&out) + at, '\t');
        if (!tab || sscanf(field, "%7s %64s %c", entry.mode, entry.id, &stage) != 3 ||
            stage < '1' || stage > '3') {
            status = GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "git's list of conflicts cannot be read");
            break;
        }
        stages[stage - '1'] =
            pngdiff_blob_side(&range->listing, revisions[stage - '1'], tab + 1, &entry);
        if (next && strcmp(next, tab) == 0)
            continue;
        if (pngdiff_is_picture(tab + 1))
            pngdiff_add_conflict(&range->listing, tab + 1, stages);
        status = pngdiff_note_unmerged(range, tab + 1, stages[1], error);
        memset(stages, 0, sizeof stages);
    }
    golden_names_sort(&range->unmerged);
    golden_buffer_free(&out);
    return status;
}

/* Git finds no change under a path that is mistyped, which must not look like a pass. */
static golden_status pngdiff_check_paths(pngdiff_range *range, golden_error *error) {
    golden_buffer out = {0};
    golden_status status = GOLDEN_E_REFUSED;
    bool found = range->listing.count > 0;
    if (found && range->npaths < 2)
        return GOLDEN_OK;
    for (size_t i = 0; i < PNGDIFF_SIDES && range->revisions[i] && status == GOLDEN_E_REFUSED;
         i++) {
        const char *tree =
            pngdiff_listing_string(&range->listing, "--with-tree=%s", range->revisions[i]);
        const pngdiff_git_call call = {.words = {"ls-files", "-z", "--error-unmatch", tree,
                                                 "--cached", "--exclude-standard",
                                                 range->revisions[1] ? NULL : "--others"}};
        status = pngdiff_ask(range, call, &out, error);
    }
    size_t at = 0;
    for (const char *path = NULL; !found && (path = pngdiff_next_field(&out, &at)) != NULL;)
        found = pngdiff_is_picture(path);
    golden_buffer_free(&out);
    if (status == GOLDEN_OK && !found)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "no PNG file in %s, so nothing was compared",
                           range->npaths == 0   ? "the repository"
                           : range->npaths == 1 ? range->paths[0]
                                                : "those paths");
    return status;
}

/* Git tells a rename by the bytes, and so misses one that was encoded again or is not added yet. */
static void pngdiff_join_renames(pngdiff_listing *listing, const golden_options *options) {
    pngdiff_find_renames(listing, options);
    pngdiff_find_moves(listing);
    for (size_t i = 0; i < listing->count; i++) {
        pngdiff_item *item = &listing->items[i];
        item->path = item->renamed_to ? item->renamed_to : item->path;
        item->renamed_to = NULL;
    }
    pngdiff_listing_pair(listing);
}

static golden_status pngdiff_list_range(pngdiff_range *range, const char *word,
                                        golden_error *error) {
    golden_status status = pngdiff_repository_open(&range->repository, &range->listing, error);
    if (status == GOLDEN_OK)
        status = pngdiff_read_range(range, word, error);
    if (status == GOLDEN_OK && !range->revisions[1])
        status = pngdiff_list_conflicts(range, error);
    if (status == GOLDEN_OK)
        status = pngdiff_list_changes(range, error);
    if (status == GOLDEN_OK && !range->revisions[1])
        status = pngdiff_list_untracked(range, error);
    if (status == GOLDEN_OK)
        status = pngdiff_check_paths(range, error);
    pngdiff_listing_pair(&range->listing);
    if (status == GOLDEN_OK)
        status = pngdiff_fetch_blobs(&range->repository, error);
    if (status != GOLDEN_OK)
        return status;
    pngdiff_drop_unchanged(&range->listing);
    status = pngdiff_follow_pointers(&range->repository, error);
    if (status == GOLDEN_OK)
        pngdiff_join_renames(&range->listing, &range->settings->limits.options);
    return status;
}

int pngdiff_revisions(pngdiff_settings *settings) {
    const tool_operands *operands = &settings->operands;
    pngdiff_range range = {.settings = settings};
    golden_error error;
    if (operands->count > 1) {
        range.paths = operands->words + 1;
        range.npaths = operands->count - 1;
    }
    const golden_status status =
        pngdiff_list_range(&range, operands->count ? operands->words[0] : "HEAD", &error);
    /* Neither side is a golden to be written, so there is no route. The repository is the owner,
     * and so each run replaces the results of the last, whatever its revisions and paths. */
    settings->filing = (golden_filing){.owner = range.repository.common};
    const int code = pngdiff_batch_run(settings, &range.listing, status ? &error : NULL);
    pngdiff_repository_close(&range.repository);
    pngdiff_listing_free(&range.listing);
    golden_names_free(&range.unmerged);
    return code;
}
