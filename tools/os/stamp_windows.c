/* Signs that a file has changed, on Windows. */
#include "os/disk.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

/* The coarsest file times in use, FAT's two seconds, in tenths of a microsecond. */
#define TOOL_STAMP_TICK 20000000

/* A copy keeps its original's time of writing, which would hide a file that was copied over. The
 * time of the last change is the system's own, but FAT has none. */
static int64_t tool_change_time(const char *path) {
    golden_wide_path wide;
    FILE_BASIC_INFO basics = {0};
    HANDLE handle = golden_win32_path(path, &wide)
                        ? golden_win32_open(&wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0)
                        : INVALID_HANDLE_VALUE;
    if (handle != INVALID_HANDLE_VALUE) {
        GetFileInformationByHandleEx(handle, FileBasicInfo, &basics, sizeof basics);
        CloseHandle(handle);
    }
    return (basics.ChangeTime.QuadPart ? basics.ChangeTime : basics.LastWriteTime).QuadPart;
}

/* A file that cannot be looked at is the reader's to report; here it is only of another kind. */
tool_stamp tool_stamp_of(const char *path) {
    golden_file_info info;
    if (golden_file_look(path, true, &info, NULL) != GOLDEN_OK)
        info.kind = GOLDEN_FILE_OTHER;
    if (info.kind != GOLDEN_FILE_REGULAR)
        return (tool_stamp){.kind =
                                info.kind == GOLDEN_FILE_MISSING ? info.kind : GOLDEN_FILE_OTHER};
    FILETIME time;
    GetSystemTimeAsFileTime(&time);
    const int64_t now = (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    const int64_t changed = tool_change_time(path);
    return (tool_stamp){.kind = info.kind,
                        .device = info.device,
                        .inode = info.inode,
                        .nbytes = info.nbytes,
                        .changed_ns = (int64_t)((uint64_t)changed * 100),
                        .recent = changed >= now - TOOL_STAMP_TICK};
}

#endif
