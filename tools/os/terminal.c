/* What is the same about the standard streams and the terminal on every system. */
#include "os/terminal.h"
#include "base/base.h"
#include "os/system.h"

bool tool_stream_is_file(int fd, const golden_file_info *info) {
    golden_file_info own;
    return golden_system_look_open(fd, &own) && own.device == info->device &&
           own.inode == info->inode && info->kind != GOLDEN_FILE_MISSING;
}

golden_status tool_device_write(const char *path, const void *data, size_t nbytes,
                                golden_error *error) {
    const int fd = GOLDEN_FAULT(OPEN) ? -1 : golden_system_open(path, GOLDEN_OPEN_DEVICE);
    if (fd < 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "write");
    const golden_status status = golden_write_all(fd, path, data, nbytes, error);
    (void)golden_system_close(fd);
    return status;
}

static unsigned tool_extent_from_environment(const char *name, unsigned fallback) {
    const char *text = golden_getenv(name);
    uint64_t value = 0;
    return text && golden_parse_count(text, UINT16_MAX, &value) && value ? (unsigned)value
                                                                         : fallback;
}

tool_terminal_extent tool_terminal_size(int fd) {
    const tool_terminal_extent said = tool_terminal_ask(fd);
    if (said.columns && said.rows)
        return said;
    return (tool_terminal_extent){tool_extent_from_environment("COLUMNS", 80),
                                  tool_extent_from_environment("LINES", 24), 0, 0};
}
