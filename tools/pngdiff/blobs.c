/* The bytes of the pictures in a revision: git's blobs, and the objects of Git LFS behind them. */
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/repository.h"

#include <stdio.h>
#include <string.h>

enum {
    PNGDIFF_POINTER_NBYTES_MAX = 1024, /* as the specification of LFS has it */
    PNGDIFF_BLOB_HEAD_NBYTES = 128     /* "ID blob SIZE\n", with an id of up to 64 digits */
};

/* The sides of all the items, numbered in one row. */
static pngdiff_side *pngdiff_side_at(const pngdiff_listing *listing, size_t index) {
    return &listing->items[index / PNGDIFF_SIDES].sides[index % PNGDIFF_SIDES];
}

/* ---- Blobs ----------------------------------------------------------------------------------- */

/* Reads one answer of `git cat-file --batch`, and moves *offset to the next. */
static golden_status pngdiff_place_blob(pngdiff_side *side, golden_file *file, uint64_t *offset,
                                        golden_error *error) {
    char head[PNGDIFF_BLOB_HEAD_NBYTES] = "";
    size_t nread = 0;
    const golden_status status =
        golden_file_read_at(file, *offset, head, sizeof head - 1, &nread, error);
    if (status != GOLDEN_OK)
        return status;
    const size_t length = strcspn(head, "\n"), nid = strlen(side->blob);
    head[length] = '\0';
    if (strncmp(head, side->blob, nid) != 0 || strncmp(head + nid, " blob ", 6) != 0 ||
        !golden_parse_count(head + nid + 6, INT64_MAX, &side->nbytes))
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: the repository lacks its blob, %s",
                           side->name, side->blob);
    side->store = file->path;
    side->offset = *offset + length + 1;
    *offset = side->offset + side->nbytes + 1;
    return GOLDEN_OK;
}

golden_status pngdiff_fetch_blobs(pngdiff_repository *repository, golden_error *error) {
    const pngdiff_listing *listing = repository->listing;
    const size_t nsides = listing->count * PNGDIFF_SIDES;
    golden_buffer ids = {0};
    golden_file file;
    uint64_t offset = 0;
    pngdiff_git_call call = {.words = {"cat-file", "--batch", "--buffer"}, .input = &ids};
    for (size_t i = 0; i < nsides; i++)
        if (pngdiff_side_at(listing, i)->blob)
            golden_buffer_printf(&ids, "%s\n", pngdiff_side_at(listing, i)->blob);
    if (ids.nbytes == 0 && !ids.failed)
        return GOLDEN_OK;
    golden_status status = pngdiff_git(repository, &call, NULL, error);
    golden_buffer_free(&ids);
    if (status == GOLDEN_OK)
        status = golden_file_open(&file, call.output, error);
    if (status != GOLDEN_OK)
        return status;
    for (size_t i = 0; i < nsides && status == GOLDEN_OK; i++)
        if (pngdiff_side_at(listing, i)->blob)
            status = pngdiff_place_blob(pngdiff_side_at(listing, i), &file, &offset, error);
    golden_file_close(&file);
    return status;
}

/* Appends the side's bytes, unless it has more than `max_nbytes`. Trouble is left for whoever reads
 * the picture to report. */
static bool pngdiff_side_bytes(const pngdiff_side *side, size_t max_nbytes, golden_buffer *bytes) {
    golden_input input;
    golden_file_info info;
    if (side->store)
        return side->nbytes <= max_nbytes &&
               pngdiff_side_open(side, bytes, &input, NULL) == GOLDEN_OK;
    return side->name && golden_file_look(side->name, true, &info, NULL) == GOLDEN_OK &&
           info.nbytes <= max_nbytes &&
           golden_file_load(side->name, max_nbytes, bytes, NULL) == GOLDEN_OK;
}

/* ---- Git LFS --------------------------------------------------------------------------------- */

static bool pngdiff_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A pointer is a few lines of text, which name the real file by its SHA-256. With any other line,
 * such as the mark of a merge conflict, Git LFS would not take it for one, and so nor do we. */
static bool pngdiff_parse_pointer(const golden_buffer *bytes, golden_digest *id) {
    static const char key[] = "oid sha256:";
    const char *line = golden_buffer_text(bytes);
    golden_digest digits = {{0}};
    if (bytes->nbytes > PNGDIFF_POINTER_NBYTES_MAX || strlen(line) != bytes->nbytes ||
        !pngdiff_starts_with(line, "version https://git-lfs.github.com/spec/"))
        return false;
    while ((line = strchr(line, '\n')) != NULL && *(line += strspn(line, "\r\n"))) {
        if (pngdiff_starts_with(line, key) && !*digits.text)
            snprintf(digits.text, sizeof digits.text, "%.64s", line + sizeof key - 1);
        else if (!pngdiff_starts_with(line, "size ") && !pngdiff_starts_with(line, "ext-"))
            return false;
    }
    return golden_digest_parse(digits.text, id);
}

static bool pngdiff_is_same_file(const golden_buffer *blob, const golden_buffer *file) {
    golden_digest id;
    if (blob->nbytes == file->nbytes &&
        memcmp(golden_buffer_text(blob), golden_buffer_text(file), blob->nbytes) == 0)
        return true;
    return pngdiff_parse_pointer(blob, &id) &&
           strcmp(id.text, golden_sha256_of(file->data, file->nbytes).text) == 0;
}

void pngdiff_drop_unchanged(pngdiff_listing *listing) {
    for (size_t i = 0; i < listing->count; i++) {
        pngdiff_item *item = &listing->items[i];
        const pngdiff_side *before = &item->sides[PNGDIFF_EXPECTED];
        const pngdiff_side *after = &item->sides[PNGDIFF_ACTUAL];
        golden_buffer blob = {0}, file = {0};
        if (!before->name || !after->name || item->renamed_from || item->status != GOLDEN_OK)
            continue;
        item->dropped = after->blob ? strcmp(before->blob, after->blob) == 0
                                    : pngdiff_side_bytes(before, PTRDIFF_MAX, &blob) &&
                                          pngdiff_side_bytes(after, PTRDIFF_MAX, &file) &&
                                          pngdiff_is_same_file(&blob, &file);
        golden_buffer_free(&blob);
        golden_buffer_free(&file);
    }
    pngdiff_listing_pair(listing);
}

/* If the side is a pointer, appends its text. */
static bool pngdiff_side_is_pointer(const pngdiff_side *side, golden_buffer *text,
                                    golden_digest *id) {
    return pngdiff_side_bytes(side, PNGDIFF_POINTER_NBYTES_MAX, text) &&
           pngdiff_parse_pointer(text, id);
}

/* `storage` is a folder in which LFS keeps objects. False if this one is not there. */
static bool pngdiff_take_object(pngdiff_listing *listing, pngdiff_side *side, const char *storage,
                                const golden_digest *id) {
    golden_file_info info;
    const char *path = pngdiff_listing_string(listing, "%s/objects/%.2s/%.2s/%s", storage, id->text,
                                              id->text + 2, id->text);
    if (golden_file_look(path, true, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return false;
    *side = (pngdiff_side){
        .name = side->name, .store = path, .nbytes = info.nbytes, .sha256 = golden_base_name(path)};
    return true;
}

/* Where the repository in the folder `git_dir` keeps objects, by the setting lfs.storage. */
static const char *pngdiff_storage_in(pngdiff_listing *listing, const char *git_dir,
                                      const char *setting) {
    return golden_is_absolute(setting) ? setting
                                       : pngdiff_listing_string(listing, "%s/%s", git_dir, setting);
}

/* The lines of git's protocol for filters: each starts with its length in four hex digits, which
 * counts those too, and "0000" ends a list of them. */
static void pngdiff_put_packet(golden_buffer *out, const char *text) {
    golden_buffer_printf(out, "%04zx%s", *text ? strlen(text) + 4 : 0, text);
}

static void pngdiff_put_smudge(golden_buffer *out, const char *pointer) {
    static const char *const greeting[] = {"git-filter-client\n", "version=2\n",         "",
                                           "capability=clean\n",  "capability=smudge\n", ""};
    const char *const request[] = {"command=smudge\n", "pathname=picture\n", "", pointer, ""};
    const size_t ngreeting = out->nbytes ? 0 : GOLDEN_COUNT(greeting);
    for (size_t i = 0; i < ngreeting; i++)
        pngdiff_put_packet(out, greeting[i]);
    for (size_t i = 0; i < GOLDEN_COUNT(request); i++)
        pngdiff_put_packet(out, request[i]);
}

/* One process takes all the requests. It stores what it downloads, and may also write hooks and
 * settings, so it runs in an empty repository that borrows the settings of the real one. */
static golden_status pngdiff_download(pngdiff_repository *repository, const char *git_dir,
                                      const golden_buffer *requests, golden_error *error) {
    pngdiff_listing *listing = repository->listing;
    char common[GOLDEN_PATH_MAX] = "";
    golden_status status = golden_path_resolve(repository->common, common, error);
    pngdiff_git_call init = {
        .words = {"--git-dir", git_dir, "--work-tree", ".", "init", "--template="}};
    pngdiff_git_call smudge = {
        .words = {"--git-dir", git_dir, "--work-tree", *repository->top ? repository->top : ".",
                  "-c", pngdiff_listing_string(listing, "include.path=%s/config", common), "-c",
                  pngdiff_listing_string(listing, "core.hooksPath=%s/hooks", git_dir), "-c",
                  "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "lfs", "filter-process"},
        .input = requests};
    if (status == GOLDEN_OK)
        status = pngdiff_git(repository, &init, NULL, error);
    return status == GOLDEN_OK ? pngdiff_git(repository, &smudge, NULL, error) : status;
}

static void pngdiff_take_downloads(pngdiff_repository *repository, const char *storage) {
    pngdiff_listing *listing = repository->listing;
    for (size_t i = 0; i < listing->count * PNGDIFF_SIDES; i++) {
        pngdiff_side *side = pngdiff_side_at(listing, i);
        golden_buffer text = {0};
        golden_digest id;
        golden_error error;
        if (pngdiff_side_is_pointer(side, &text, &id) &&
            !pngdiff_take_object(listing, side, storage, &id)) {
            golden_error_set(
                &error, GOLDEN_E_LFS_POINTER,
                "%s: is in Git LFS, and has not been fetched; run 'git lfs fetch REMOTE REV'",
                side->name);
            pngdiff_listing_fail(listing, &listing->items[i / PNGDIFF_SIDES], &error);
        }
        golden_buffer_free(&text);
    }
}

golden_status pngdiff_follow_pointers(pngdiff_repository *repository, golden_error *error) {
    pngdiff_listing *listing = repository->listing;
    pngdiff_git_call config = {.words = {"config", "--default", "lfs", "--get", "lfs.storage"}};
    const char *setting = NULL, *storage = NULL;
    golden_buffer requests = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < listing->count * PNGDIFF_SIDES && status == GOLDEN_OK; i++) {
        pngdiff_side *side = pngdiff_side_at(listing, i);
        golden_buffer text = {0};
        golden_digest id;
        const bool is_pointer = pngdiff_side_is_pointer(side, &text, &id);
        if (is_pointer && !setting) {
            status = pngdiff_git_line(repository, &config, &setting, error);
            storage = pngdiff_storage_in(listing, repository->common, setting);
        }
        if (is_pointer && !pngdiff_take_object(listing, side, storage, &id))
            pngdiff_put_smudge(&requests, golden_buffer_text(&text));
        golden_buffer_free(&text);
    }
    if (status == GOLDEN_OK && setting && (requests.nbytes || requests.failed)) {
        const char *git_dir = pngdiff_listing_string(listing, "%s/git", repository->scratch.path);
        status = pngdiff_download(repository, git_dir, &requests, error);
        if (status == GOLDEN_E_REFUSED) {
            tool_warning("cannot download from Git LFS: %s", error->message);
            status = GOLDEN_OK;
        }
        pngdiff_take_downloads(repository, pngdiff_storage_in(listing, git_dir, setting));
    }
    golden_buffer_free(&requests);
    return status;
}
