/* The file that --diff names: what may be written there, replaced and removed. */
#include "pngdiff/diff_file.h"

#include "base/base.h"
#include "common/output.h"
#include "os/disk.h"

#include <stdio.h>

golden_status pngdiff_diff_file_look(pngdiff_diff_file *file, const char *path,
                                     golden_error *error) {
    golden_file_info itself;
    *file = (pngdiff_diff_file){.path = path};
    golden_status status = golden_file_look(path, true, &file->info, error);
    if (status != GOLDEN_OK || file->info.kind == GOLDEN_FILE_MISSING)
        return status;
    /* /dev/stdout may be a link to a regular file, which is not to be replaced. */
    file->is_stream =
        file->info.kind == GOLDEN_FILE_OTHER || tool_stream_is_file(TOOL_STDOUT, &file->info);
    status = golden_file_look(path, false, &itself, error);
    if (status == GOLDEN_OK && !file->is_stream && itself.kind == GOLDEN_FILE_REGULAR) {
        golden_error unread = {0};
        file->is_ours = itself.nbytes > 0 && golden_file_is_diff(path, &unread);
        if (unread.status != GOLDEN_OK)
            tool_warning("%s", unread.message);
        file->is_foreign = !file->is_ours && itself.nbytes > 0;
    }
    return status;
}

void pngdiff_diff_file_prepare(const pngdiff_diff_file *file, golden_trial *trial) {
    if (trial->wants & GOLDEN_WANT_EVIDENCE || file->is_stream || file->is_foreign)
        trial->wants |= GOLDEN_WANT_DIFF;
    else
        trial->diff_path = file->path;
}

/* The user asked for the image under this name, but perhaps by a slip, as in `-o *.png`. */
static golden_status pngdiff_set_aside(const char *path, golden_error *error) {
    golden_file_info info = {.kind = GOLDEN_FILE_REGULAR};
    golden_status status = GOLDEN_OK;
    char aside[GOLDEN_PATH_MAX + 16];
    for (unsigned i = 1; status == GOLDEN_OK && info.kind != GOLDEN_FILE_MISSING; i++) {
        snprintf(aside, sizeof aside, "%s.~%u~", path, i);
        status = golden_file_look(aside, false, &info, error);
    }
    if (status == GOLDEN_OK)
        status = tool_file_rename(path, aside, error);
    if (status == GOLDEN_OK)
        tool_warning("%s was not a diff image of ours, so it is kept as %s", path, aside);
    return status;
}

golden_status pngdiff_diff_file_finish(const pngdiff_diff_file *file, const golden_trial *trial,
                                       golden_error *error) {
    const void *png = trial->parts[GOLDEN_PART_DIFF].data;
    const size_t nbytes = trial->has[GOLDEN_PART_DIFF] ? trial->parts[GOLDEN_PART_DIFF].nbytes : 0;
    if (tool_stream_is_file(TOOL_STDOUT, &file->info)) {
        tool_write(png, nbytes);
        return GOLDEN_OK;
    }
    if (file->is_stream)
        return tool_device_write(file->path, png, nbytes, error);
    if (nbytes) {
        const golden_status status =
            file->is_foreign ? pngdiff_set_aside(file->path, error) : GOLDEN_OK;
        return status == GOLDEN_OK ? golden_file_save(file->path, png, nbytes, false, error)
                                   : status;
    }
    if (trial->result.pass && file->is_foreign)
        tool_warning("%s is not a diff image of ours, so it stays as it is", file->path);
    return trial->result.pass && file->is_ours ? golden_file_remove(file->path, error) : GOLDEN_OK;
}
