/* Making a frame the golden: the steps that golden-update and GOLDEN_UPDATE share. */
#include "results/accept.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/frame.h"
#include "os/folder.h"
#include "os/guard.h"
#include "results/name.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

golden_status golden_accept_blame(const golden_result *result, golden_error *error) {
    if (result->verdict == GOLDEN_ERROR && result->error.status != GOLDEN_OK)
        return GOLDEN_FAIL(error, result->error.status, "%s", result->error.message);
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "the frame would fail against its own PNG; in a premultiplied frame, no "
                       "colour may be above its alpha");
}

golden_status golden_accept_verify(golden_input png, golden_input frame,
                                   const golden_options *options, golden_size *size,
                                   golden_error *error) {
    golden_result result;
    const bool pass = golden_compare(png, frame, options, &result);
    if (size && result.actual.width)
        *size = result.actual;
    return pass ? GOLDEN_OK : golden_accept_blame(&result, error);
}

bool golden_frame_is_flat(const golden_frame *frame, const golden_allocator *allocator,
                          golden_color *color) {
    const size_t pixel_nbytes = frame->format == GOLDEN_RGBA16 ? 8 : 4;
    uint8_t *row = golden_allocate(allocator, frame->width, pixel_nbytes);
    uint16_t first[4] = {0};
    bool flat = row != NULL;
    for (uint32_t y = 0; flat && y < frame->height; y++) {
        golden_frame_read_row(frame, y, row);
        if (y == 0)
            memcpy(first, row, pixel_nbytes);
        /* A row equals itself moved by one pixel only if all its pixels are equal. */
        flat = memcmp(row, first, pixel_nbytes) == 0 &&
               memcmp(row, row + pixel_nbytes, (frame->width - 1) * pixel_nbytes) == 0;
    }
    *color = 0;
    for (size_t i = 0; flat && i < 4; i++)
        *color = *color << 8 | (pixel_nbytes == 8 ? (golden_color)first[i] >> 8 : row[i]);
    golden_release(allocator, row);
    return flat;
}

bool golden_accept_can_replace(golden_status status) {
    /* The statuses from GOLDEN_E_LINE_ENDINGS to GOLDEN_E_SECOND_PNG are the PNG reader's. A mask
     * that suits the new frame and not the golden means that their sizes differ. */
    return status == GOLDEN_E_EMPTY || status == GOLDEN_E_MASK ||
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

golden_status golden_accept_replace(const char *path, size_t nroot, const void *data, size_t nbytes,
                                    golden_error *error) {
    golden_status status = golden_accept_check_path(path, nroot, error);
    if (status == GOLDEN_OK)
        status = golden_folder_make_above(path, error);
    return status == GOLDEN_OK ? golden_file_save(path, data, nbytes, true, error) : status;
}

golden_status golden_accept_write(const char *path, size_t nroot, const void *data, size_t nbytes,
                                  const golden_allocator *allocator, golden_error *error) {
    const golden_status status = golden_accept_check_case(path, nroot, allocator, error);
    return status == GOLDEN_OK ? golden_accept_replace(path, nroot, data, nbytes, error) : status;
}

void golden_accept_sweep(const char *path) {
    const char *slash = strrchr(path, '/');
    char folder[GOLDEN_PATH_MAX] = ".";
    if (slash)
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path) + 1, path);
    golden_sweep_temporaries(folder);
}

#endif
