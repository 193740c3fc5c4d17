/* Opening, writing and closing the outlets of reports. */
#include "golden-run/outlet.h"

#include "base/base.h"
#include "common/output.h"
#include "golden-run/inputs.h"
#include "os/os.h"
#include "os/disk.h"

static bool run_names_regular_file(const char *path, golden_file_info *info) {
    return path && !run_names_stdout(path) &&
           golden_file_look(path, true, info, NULL) == GOLDEN_OK &&
           info->kind == GOLDEN_FILE_REGULAR;
}

run_outlet run_stdout_outlet(void) {
    return (run_outlet){"standard output", TOOL_STDOUT};
}

static golden_status run_outlet_open(run_outlet *outlet, const char *path, const char *results,
                                     golden_error *error) {
    if (run_names_stdout(path))
        *outlet = run_stdout_outlet();
    if (!path || outlet->path)
        return GOLDEN_OK;
    /* Once the report is in it, a results folder is no longer new. What fails here fails again
     * below, under the report's name. */
    if (golden_results_holds(results, path) && golden_folder_make(results, NULL) == GOLDEN_OK)
        (void)golden_results_hide(results, NULL, NULL);
    golden_status status = golden_folder_make_above(path, error);
    if (status == GOLDEN_OK)
        status = tool_stream_open(path, false, &outlet->fd, error);
    outlet->path = status == GOLDEN_OK ? path : NULL;
    return status;
}

golden_status run_outlets_open(run_outlet *junit, run_outlet *events, const run_request *request,
                               const tool_manifest *manifest, golden_error *error) {
    golden_file_info first, second;
    golden_status status = run_protect_inputs(request, manifest, error);
    if (status == GOLDEN_OK)
        status = run_outlet_open(junit, request->junit, request->out, error);
    if (status == GOLDEN_OK && run_names_regular_file(request->junit, &first) &&
        run_names_regular_file(request->events, &second) && golden_same_file(&first, &second))
        status = GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s: --junit and --events need a file each",
                             request->events);
    return status == GOLDEN_OK ? run_outlet_open(events, request->events, request->out, error)
                               : status;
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
