/* Opening, writing and closing the outlets of reports. */
#include "golden-run/outlet.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "os/disk.h"

static bool run_is_file(const char *path, const golden_file_info *file) {
    golden_file_info info;
    return path && golden_file_look(path, true, &info, NULL) == GOLDEN_OK &&
           info.kind == GOLDEN_FILE_REGULAR && info.device == file->device &&
           info.inode == file->inode;
}

static bool run_is_suite_file(const tool_manifest *manifest, const golden_file_info *file) {
    bool found = run_is_file(manifest->path, file);
    for (size_t i = 0; i < manifest->nfixtures && !found; i++)
        found = run_is_file(manifest->fixtures[i]->path, file);
    for (size_t i = 0; i < manifest->nrows && !found; i++) {
        const tool_row *row = &manifest->rows[i];
        found = run_is_file(row->golden, file) || run_is_file(row->witness, file) ||
                (row->options.mask_image && run_is_file(row->options.mask_image->path, file));
    }
    return found;
}

static bool run_names_regular_file(const char *path, golden_file_info *info) {
    return path && !run_names_stdout(path) &&
           golden_file_look(path, true, info, NULL) == GOLDEN_OK &&
           info->kind == GOLDEN_FILE_REGULAR;
}

static golden_status run_outlet_check(const char *path, const tool_manifest *manifest,
                                      golden_error *error) {
    golden_file_info info;
    if (run_names_regular_file(path, &info) && run_is_suite_file(manifest, &info))
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: belongs to the suite, and a report would replace it", path);
    return GOLDEN_OK;
}

run_outlet run_stdout_outlet(void) {
    return (run_outlet){"standard output", TOOL_STDOUT};
}

static golden_status run_outlet_open(run_outlet *outlet, const char *path, golden_error *error) {
    if (run_names_stdout(path))
        *outlet = run_stdout_outlet();
    if (!path || outlet->path)
        return GOLDEN_OK;
    golden_status status = golden_folder_make_above(path, error);
    if (status == GOLDEN_OK)
        status = tool_stream_open(path, false, &outlet->fd, error);
    outlet->path = status == GOLDEN_OK ? path : NULL;
    return status;
}

golden_status run_outlets_open(run_outlet *junit, run_outlet *events, const run_request *request,
                               const tool_manifest *manifest, golden_error *error) {
    golden_file_info info;
    golden_status status = run_outlet_check(request->junit, manifest, error);
    if (status == GOLDEN_OK)
        status = run_outlet_check(request->events, manifest, error);
    if (status == GOLDEN_OK)
        status = run_outlet_open(junit, request->junit, error);
    if (status == GOLDEN_OK && run_names_regular_file(request->junit, &info) &&
        run_is_file(request->events, &info))
        status = GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s: --junit and --events need a file each",
                             request->events);
    return status == GOLDEN_OK ? run_outlet_open(events, request->events, error) : status;
}

golden_status run_outlet_write(run_outlet *outlet, golden_buffer *text, golden_error *error) {
    golden_status status = GOLDEN_OK;
    if (outlet->path && text->failed) {
        status = GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", outlet->path);
    } else if (outlet->path && text->nbytes > 0) {
        if (outlet->fd == TOOL_STDOUT)
            tool_progress_clear();
        status = golden_write_all(outlet->fd, outlet->path, text->data, text->nbytes, error);
    }
    if (status != GOLDEN_OK)
        run_outlet_close(outlet, NULL);
    golden_buffer_resize(text, 0);
    return status;
}

golden_status run_outlet_close(run_outlet *outlet, golden_error *error) {
    const char *path = outlet->path;
    outlet->path = NULL;
    return path && outlet->fd != TOOL_STDOUT ? tool_stream_close(&outlet->fd, path, error)
                                             : GOLDEN_OK;
}
