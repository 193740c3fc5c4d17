/* Renaming and removing files on Windows, where a reader can stand in the way of both. Indexers and
 * virus scanners open every new file for a moment, so each waits a little before it gives up. */
#include "os/win32.h"

#if GOLDEN_WINDOWS

#define GOLDEN_BUSY_STEP_MS 10
#define GOLDEN_BUSY_BRIEF_MS 250
#define GOLDEN_BUSY_MAX_MS 3000

/* FileRenameInfoEx and its struct, which headers show only to a build for Windows 10. The flags are
 * REPLACE_IF_EXISTS and POSIX_SEMANTICS. */
#define GOLDEN_RENAME_CLASS 22
#define GOLDEN_RENAME_FLAGS 3
typedef struct golden_rename_request {
    DWORD flags;
    HANDLE root;
    DWORD nbytes;
    golden_wide_path name;
} golden_rename_request;

/* As POSIX does it: at once, and a reader of the old file goes on reading that. NTFS can, from
 * Windows 10. */
static bool golden_rename_under_readers(const golden_wide_path *from, const golden_wide_path *to,
                                        bool durable) {
    golden_rename_request request = {GOLDEN_RENAME_FLAGS, NULL,
                                     (DWORD)(wcslen(to->text) * sizeof(wchar_t)), *to};
    const DWORD flags = FILE_FLAG_OPEN_REPARSE_POINT | (durable ? FILE_FLAG_WRITE_THROUGH : 0);
    HANDLE handle = golden_win32_open(from, DELETE, OPEN_EXISTING, flags);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const bool renamed = SetFileInformationByHandle(
        handle, (FILE_INFO_BY_HANDLE_CLASS)GOLDEN_RENAME_CLASS, &request, sizeof request);
    CloseHandle(handle);
    return renamed;
}

/* A read-only file cannot be removed until it is made writable. */
static bool golden_delete_file(const wchar_t *path) {
    if (DeleteFileW(path))
        return true;
    golden_win32_failed();
    const DWORD attributes = errno == EACCES ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_READONLY))
        return false;
    SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    if (DeleteFileW(path))
        return true;
    golden_win32_failed();
    SetFileAttributesW(path, attributes);
    return false;
}

/* The last resort: a file that is read-only, or that a reader shares, cannot be overwritten but can
 * be moved. Between the two moves the name is missing, and both files are whole. No sweep takes
 * the old one, should we be killed there. */
static bool golden_rename_aside(const golden_wide_path *from, const golden_wide_path *to,
                                DWORD flags) {
    golden_wide_path aside = *to;
    const size_t length = wcslen(aside.text);
    swprintf(aside.text + length, GOLDEN_WIDE_PATH_MAX - length, L".%lx.old", GetTickCount());
    if ((GetFileAttributesW(to->text) & FILE_ATTRIBUTE_DIRECTORY) ||
        !MoveFileExW(to->text, aside.text, 0))
        return false;
    if (MoveFileExW(from->text, to->text, flags)) {
        golden_delete_file(aside.text);
        return true;
    }
    MoveFileExW(aside.text, to->text, 0);
    return false;
}

bool golden_system_rename(const char *from, const char *to, bool durable) {
    golden_wide_path source, target;
    if (!golden_win32_path(from, &source) || !golden_win32_path(to, &target))
        return false;
    const DWORD flags = MOVEFILE_REPLACE_EXISTING | (durable ? MOVEFILE_WRITE_THROUGH : 0);
    for (unsigned waited = 0;; waited += GOLDEN_BUSY_STEP_MS) {
        if (golden_rename_under_readers(&source, &target, durable) ||
            MoveFileExW(source.text, target.text, flags))
            return true;
        golden_win32_failed();
        if (errno != EACCES && errno != EBUSY)
            return false;
        if (waited == GOLDEN_BUSY_BRIEF_MS && golden_rename_aside(&source, &target, flags))
            return true;
        if (waited >= GOLDEN_BUSY_MAX_MS)
            break;
        Sleep(GOLDEN_BUSY_STEP_MS);
    }
    /* A move says "access denied" of a target that is in use. Opening it tells the two apart. */
    HANDLE handle = golden_win32_open(&target, DELETE, OPEN_EXISTING, 0);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    errno = errno == EBUSY ? EBUSY : EACCES;
    return false;
}

bool golden_system_remove(const char *path) {
    golden_wide_path wide;
    golden_file_info info;
    if (!golden_system_look(path, false, &info) || !golden_win32_path(path, &wide))
        return false;
    /* A link to a folder is removed as a folder is. */
    if (info.kind == GOLDEN_FILE_LINK && RemoveDirectoryW(wide.text))
        return true;
    for (unsigned waited = 0; !golden_delete_file(wide.text); waited += GOLDEN_BUSY_STEP_MS) {
        if (errno != EBUSY || waited >= GOLDEN_BUSY_MAX_MS)
            return false;
        Sleep(GOLDEN_BUSY_STEP_MS);
    }
    return true;
}

#endif
