/* Reading a golden's file, and replacing it safely. */
#include "results/accept.h"
#include "base/error.h"
#include "os/folder.h"
#include "os/guard.h"
#include "os/path.h"
#include "results/name.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

golden_status golden_load_regular(const char *path, golden_buffer *out, golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind != GOLDEN_FILE_REGULAR && info.kind != GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: is not a regular file", path);
    return golden_file_load(path, GOLDEN_STORE_NBYTES_MAX, out, error);
}

golden_status golden_accept_verify(golden_input png, golden_input frame,
                                   const golden_options *options, golden_size *size,
                                   golden_error *error) {
    golden_result result;
    const bool pass = golden_compare(png, frame, options, &result);
    if (size && result.actual.width)
        *size = result.actual;
    if (pass)
        return GOLDEN_OK;
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(error, result.error.status, "%s", result.error.message);
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "the frame would fail against its own PNG; in a premultiplied frame, no "
                       "colour may be above its alpha");
}

bool golden_accept_can_replace(golden_status status) {
    /* The statuses from GOLDEN_E_LINE_ENDINGS to GOLDEN_E_SECOND_PNG are the PNG reader's. A mask
     * that suits the new frame and not the golden means that their sizes differ. */
    return status == GOLDEN_E_EMPTY || status == GOLDEN_E_SYNTAX || status == GOLDEN_E_MASK ||
           (status >= GOLDEN_E_LINE_ENDINGS && status <= GOLDEN_E_SECOND_PNG);
}

golden_status golden_accept_check_path(const char *path, size_t nroot, golden_error *error) {
    golden_file_info info;
    golden_status status = golden_refuse_linked_folders(path, nroot, error);
    if (status == GOLDEN_OK)
        status = golden_file_look(path, false, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind == GOLDEN_FILE_LINK)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is a symbolic link, and nothing is written through one; remove "
                           "it, or update the file that it leads to",
                           path);
    if (info.kind != GOLDEN_FILE_REGULAR && info.kind != GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: is not a regular file; move it away",
                           path);
    return GOLDEN_OK;
}

golden_status golden_accept_check_case(const char *path, size_t nroot,
                                       const golden_allocator *allocator, golden_error *error) {
    char root[GOLDEN_PATH_MAX] = ".";
    if (nroot > 0)
        snprintf(root, sizeof root, "%.*s", (int)nroot, path);
    return golden_name_check_case(root, path + nroot + strspn(path + nroot, "/"), allocator, error);
}

static bool golden_buffer_holds(const golden_buffer *buffer, const void *data, size_t nbytes) {
    return buffer->nbytes == nbytes && (nbytes == 0 || memcmp(buffer->data, data, nbytes) == 0);
}

golden_status golden_accept_replace(const char *path, size_t nroot, const golden_buffer *old,
                                    const void *data, size_t nbytes, golden_error *error) {
    golden_buffer now = {.allocator = old ? old->allocator : NULL};
    golden_status status = golden_accept_check_path(path, nroot, error);
    if (status != GOLDEN_OK)
        return status;
    status = golden_load_regular(path, &now, error);
    const bool exists = status == GOLDEN_OK;
    /* Another update may have written this very frame. */
    const bool same = exists ? (old && golden_buffer_holds(&now, old->data, old->nbytes)) ||
                                   golden_buffer_holds(&now, data, nbytes)
                             : !old;
    golden_buffer_free(&now);
    if (!exists && status != GOLDEN_E_MISSING)
        return status;
    if (!same)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: has changed during the update", path);
    status = golden_folder_make_above(path, error);
    return status == GOLDEN_OK ? golden_file_save(path, data, nbytes, true, error) : status;
}

void golden_accept_sweep(const char *path) {
    char folder[GOLDEN_PATH_MAX];
    golden_sweep_temporaries(golden_folder_of(path, folder));
}

#endif
