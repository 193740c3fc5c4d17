/* True names, renames and streams. */
#include "os/disk.h"
#include "os/system.h"

bool tool_real_path(const char *path, char real[GOLDEN_PATH_MAX]) {
    return golden_system_real_path(path, real);
}

golden_status tool_file_rename(const char *from, const char *to, golden_error *error) {
    if (GOLDEN_FAULT(RENAME) || !golden_system_rename(from, to, false))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, from, "move");
    return GOLDEN_OK;
}

golden_status tool_stream_open(const char *path, bool fresh, int *fd, golden_error *error) {
    const golden_open_mode mode = fresh ? GOLDEN_OPEN_NEW : GOLDEN_OPEN_EMPTIED;
    *fd = GOLDEN_FAULT(OPEN) ? -1 : golden_system_open(path, mode);
    return *fd < 0 ? GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "create") : GOLDEN_OK;
}

golden_status tool_stream_close(int *fd, const char *path, golden_error *error) {
    const bool failed = *fd >= 0 && (!golden_system_close(*fd) || GOLDEN_FAULT(CLOSE));
    *fd = -1;
    return failed ? GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "write") : GOLDEN_OK;
}
