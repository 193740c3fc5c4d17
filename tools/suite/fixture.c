/* The hash of a fixture. A folder's is that of a list of its files, which this command prints too:
 *
 *     cd FOLDER && find . -type f | LC_ALL=C sort | xargs sha256sum | sha256sum */
#include "suite/preflight.h"

#include <string.h>

static golden_status tool_digest_file(const char *path, golden_digest *digest,
                                      golden_error *error) {
    golden_file file;
    golden_sha256 hash;
    uint8_t block[32768];
    golden_status status = golden_file_open(&file, path, error);
    if (status != GOLDEN_OK)
        return status;
    golden_sha256_begin(&hash);
    for (size_t got = 1; status == GOLDEN_OK && got > 0;) {
        status = golden_file_read(&file, block, sizeof block, &got, error);
        golden_sha256_add(&hash, block, got);
    }
    golden_file_close(&file);
    *digest = golden_sha256_end(&hash);
    return status;
}

/* Through a link, a row could change something that is not its copy. */
static golden_status tool_list_fixture(void *context, golden_entry *entry, golden_error *error) {
    if (entry->kind == GOLDEN_FILE_REGULAR)
        return golden_names_add(context, entry->relative, strlen(entry->relative), error);
    if (entry->kind == GOLDEN_FILE_FOLDER)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_READ,
                       "%s is a link or a device; a fixture can hold only files and folders",
                       entry->path);
}

static golden_status tool_digest_folder(const char *folder, golden_digest *digest,
                                        golden_error *error) {
    golden_names files = {0};
    golden_buffer text = {0};
    golden_sha256 hash;
    golden_status status = golden_folder_walk(folder, tool_list_fixture, &files, NULL, error);
    golden_names_sort(&files);
    golden_sha256_begin(&hash);
    for (size_t i = 0; i < files.count && status == GOLDEN_OK; i++) {
        golden_digest one = {""};
        golden_buffer_resize(&text, 0);
        golden_buffer_printf(&text, "%s/%s", folder, files.items[i]);
        status = text.failed ? GOLDEN_FAIL_MEMORY(error)
                             : tool_digest_file(golden_buffer_text(&text), &one, error);
        golden_sha256_add(&hash, one.text, GOLDEN_DIGEST_NDIGITS);
        golden_sha256_add(&hash, "  ./", 4);
        golden_sha256_add(&hash, files.items[i], strlen(files.items[i]));
        golden_sha256_add(&hash, "\n", 1);
    }
    *digest = golden_sha256_end(&hash);
    golden_buffer_free(&text);
    golden_names_free(&files);
    return status;
}

golden_status tool_fixture_check(const tool_fixture *fixture, golden_error *error) {
    const char *path = fixture->path;
    golden_file_info info;
    golden_digest digest;
    golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "the fixture %s is missing", path);
    if (info.kind != GOLDEN_FILE_REGULAR && info.kind != GOLDEN_FILE_FOLDER)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "the fixture %s is not a regular file or a folder",
                           path);
    status = info.kind == GOLDEN_FILE_FOLDER ? tool_digest_folder(path, &digest, error)
                                             : tool_digest_file(path, &digest, error);
    if (status == GOLDEN_OK && strcmp(digest.text, fixture->sha256) != 0)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "the fixture %s has drifted: its SHA-256 is %s; restore it, or put that "
                           "in the manifest if the change is meant",
                           path, digest.text);
    return status;
}
