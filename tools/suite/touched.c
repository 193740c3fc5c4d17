/* The list is a comment, and then "SHA256 PATH" for each golden, with the path from the manifest's
 * folder. One that was deleted has dashes for its hash. */
#include "suite/touched.h"
#include "common/output.h"
#include "os/disk.h"
#include "suite/words.h"

#include <string.h>

#define TOOL_TOUCHED_NAME ".golden-touched"
#define TOOL_TOUCHED_HEADING                                                                       \
    "# These goldens changed while a suite ran, and fail their rows until they are restored.\n"    \
    "# If they are right as they are, delete this file.\n"

/* Empty for what is there, and is not a file that can be read. */
static golden_digest tool_digest_of(const char *path) {
    golden_buffer bytes = {0};
    golden_digest digest = {0};
    const golden_file_kind kind = tool_stamp_of(path).kind;
    if (kind == GOLDEN_FILE_MISSING)
        memset(digest.text, '-', GOLDEN_DIGEST_NDIGITS);
    if (kind == GOLDEN_FILE_REGULAR &&
        golden_file_load(path, GOLDEN_STORE_NBYTES_MAX, &bytes, NULL) == GOLDEN_OK)
        digest = golden_sha256_of(golden_buffer_text(&bytes), bytes.nbytes);
    golden_buffer_free(&bytes);
    return digest;
}

void tool_put_touched_path(golden_buffer *out, const tool_part *part) {
    tool_put_path(out, part->folder, TOOL_TOUCHED_NAME);
}

/* A golden that was moved, as when its row is renamed, is known by its bytes. */
static golden_status tool_touched_follow(golden_names *gone, const tool_golden_list *goldens,
                                         golden_names *paths, golden_error *error) {
    golden_status status = GOLDEN_OK;
    const char *path = NULL;
    golden_names_sort(gone);
    for (size_t i = 0;
         gone->count > 0 && status == GOLDEN_OK && (path = goldens->at(goldens->context, i)); i++)
        if (golden_names_have(gone, tool_digest_of(path).text))
            status = golden_names_add(paths, path, strlen(path), error);
    return status;
}

/* Adds the lines of the list in a folder, but for its comments. */
static golden_status tool_touched_read(const char *folder, golden_names *lines,
                                       golden_error *error) {
    golden_buffer list = {0}, text = {0};
    tool_put_path(&list, folder, TOOL_TOUCHED_NAME);
    const char *file = golden_buffer_text(&list);
    golden_status status = list.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    if (status == GOLDEN_OK && tool_stamp_of(file).kind == GOLDEN_FILE_REGULAR)
        status = golden_file_load(file, TOOL_MANIFEST_EXPANDED_MAX, &text, error);
    for (const char *line = golden_buffer_text(&text), *end;
         status == GOLDEN_OK && (end = strchr(line, '\n')); line = end + 1)
        if (*line != '#' && end - line > GOLDEN_DIGEST_NDIGITS + 1)
            status = golden_names_add(lines, line, (size_t)(end - line), error);
    golden_buffer_free(&list);
    golden_buffer_free(&text);
    return status;
}

golden_status tool_touched_digests(const char *folder, golden_names *digests, golden_error *error) {
    const golden_status status = tool_touched_read(folder, digests, error);
    for (size_t i = 0; i < digests->count; i++)
        digests->items[i][GOLDEN_DIGEST_NDIGITS] = '\0';
    return status;
}

golden_status tool_touched_recall(const tool_part *part, const tool_golden_list *goldens,
                                  golden_names *paths, golden_error *error) {
    golden_buffer path = {0};
    golden_names lines = {0};
    golden_names gone = {0}; /* the digests of the files that are no longer in their places */
    const size_t nbefore = paths->count;
    golden_status status = tool_touched_read(part->folder, &lines, error);
    for (size_t i = 0; i < lines.count && status == GOLDEN_OK; i++) {
        const char *line = lines.items[i];
        golden_buffer_resize(&path, 0);
        tool_put_path(&path, part->folder, line + GOLDEN_DIGEST_NDIGITS + 1);
        const golden_digest now = tool_digest_of(golden_buffer_text(&path));
        if (memcmp(now.text, line, GOLDEN_DIGEST_NDIGITS) == 0)
            status = golden_names_add(paths, golden_buffer_text(&path), path.nbytes, error);
        else if (*now.text == '-')
            status = golden_names_add(&gone, line, GOLDEN_DIGEST_NDIGITS, error);
    }
    if (status == GOLDEN_OK)
        status = tool_touched_follow(&gone, goldens, paths, error);
    golden_buffer_resize(&path, 0);
    tool_put_touched_path(&path, part);
    if (status == GOLDEN_OK && path.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && lines.count > 0 && paths->count == nbefore)
        golden_file_remove(golden_buffer_text(&path), NULL);
    golden_names_free(&gone);
    golden_names_free(&lines);
    golden_buffer_free(&path);
    return status;
}

void tool_put_touched_line(golden_buffer *lines, const tool_part *part, const char *path) {
    const golden_digest digest = tool_digest_of(path);
    const size_t length = strlen(part->folder);
    const bool below =
        strncmp(path, part->folder, length) == 0 && golden_is_separator(path[length]);
    if (*digest.text)
        golden_buffer_printf(lines, "%s %s\n", digest.text, below ? path + length + 1 : path);
}

void tool_touched_remember(const tool_part *part, const golden_buffer *lines) {
    golden_buffer list = {0}, text = {0};
    golden_error error = {GOLDEN_E_MEMORY, "out of memory"};
    tool_put_touched_path(&list, part);
    const char *path = golden_buffer_text(&list);
    if (tool_stamp_of(path).kind != GOLDEN_FILE_REGULAR ||
        golden_file_load(path, TOOL_MANIFEST_NBYTES_MAX, &text, NULL) != GOLDEN_OK)
        golden_buffer_puts(&text, TOOL_TOUCHED_HEADING);
    golden_buffer_append(&text, lines->data, lines->nbytes);
    if (list.failed || text.failed || lines->failed ||
        golden_file_save(path, text.data, text.nbytes, true, &error) != GOLDEN_OK)
        tool_warning("the next run will not know that goldens changed in this one: %s",
                     error.message);
    golden_buffer_free(&list);
    golden_buffer_free(&text);
}
