/* The system calls behind folders and their locks, on Windows. */
#include "base/error.h"
#include "base/fault.h"
#include "os/guard.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

#include <stdio.h>
#include <string.h>

bool golden_system_real_path(const char *path, char real[GOLDEN_PATH_MAX]) {
    golden_wide_path given, final;
    if (!golden_win32_path(path, &given))
        return false;
    HANDLE handle = golden_win32_open(&given, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(handle, final.text, GOLDEN_WIDE_PATH_MAX, 0);
    CloseHandle(handle);
    /* Some RAM disks cannot say, and have no links either. */
    wchar_t *text = length > 0 && length < GOLDEN_WIDE_PATH_MAX ? final.text : given.text;
    if (wcsncmp(text, L"\\\\?\\UNC\\", 8) == 0)
        *(text += 6) = L'\\';
    else if (wcsncmp(text, L"\\\\?\\", 4) == 0)
        text += 4;
    for (wchar_t *slash = text; (slash = wcschr(slash, L'\\')) != NULL;)
        *slash = L'/';
    return golden_win32_narrow(text, real, GOLDEN_PATH_MAX);
}

bool golden_system_make_folder(const char *path) {
    golden_wide_path wide;
    return golden_win32_path(path, &wide) &&
           (CreateDirectoryW(wide.text, NULL) || golden_win32_failed());
}

bool golden_system_remove_folder(const char *path) {
    golden_wide_path wide;
    golden_file_info info;
    if (!golden_system_look(path, false, &info) || !golden_win32_path(path, &wide))
        return false;
    /* Windows would remove a link to a folder, however full the folder is. */
    errno = ENOTDIR;
    if (info.kind != GOLDEN_FILE_FOLDER)
        return false;
    if (!(info.mode & 0200))
        SetFileAttributesW(wide.text, FILE_ATTRIBUTE_NORMAL);
    return RemoveDirectoryW(wide.text) || golden_win32_failed();
}

bool golden_system_list(const char *folder, golden_list_fn *visit, void *context) {
    golden_wide_path pattern;
    golden_file_info info;
    if (!golden_system_look(folder, true, &info) || !golden_win32_path(folder, &pattern))
        return false;
    errno = ENOTDIR;
    if (info.kind != GOLDEN_FILE_FOLDER)
        return false;
    size_t length = wcslen(pattern.text);
    length -= pattern.text[length - 1] == L'\\';
    wmemcpy(pattern.text + length, L"\\*", 3);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    /* Only the root of a drive can be so empty as to lack ".". */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || golden_win32_failed();
    bool fine = true;
    for (bool going = true; going;) {
        char name[3 * MAX_PATH];
        fine = !GOLDEN_FAULT(READ) && golden_win32_narrow(entry.cFileName, name, sizeof name);
        going = fine && (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || visit(context, name));
        if (going && !FindNextFileW(search, &entry)) {
            fine = GetLastError() == ERROR_NO_MORE_FILES || golden_win32_failed();
            going = false;
        }
    }
    FindClose(search);
    return fine;
}

/* A folder cannot be locked, so its identity names a mutex of the whole machine. The system frees
 * that when its holder dies. */
golden_status golden_lock_take(golden_lock *lock, const char *folder,
                               void (*waiting)(const char *folder), golden_error *error) {
    golden_file_info info;
    *lock = (golden_lock){.held = !GOLDEN_FAULT(OPEN) && golden_system_look(folder, true, &info)};
    if (lock->held && info.kind != GOLDEN_FILE_FOLDER) {
        lock->held = false;
        errno = ENOTDIR;
    }
    if (!lock->held)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, folder, "lock the folder");
    char name[64];
    snprintf(name, sizeof name, "Global\\golden-%llx-%llx", (unsigned long long)info.device,
             (unsigned long long)info.inode);
    lock->handle = CreateMutexA(NULL, FALSE, name);
    if (lock->handle && WaitForSingleObject(lock->handle, 0) == WAIT_TIMEOUT) {
        if (waiting)
            waiting(folder);
        WaitForSingleObject(lock->handle, INFINITE);
    }
    return GOLDEN_OK;
}

void golden_lock_release(golden_lock *lock) {
    if (lock->held && lock->handle) {
        ReleaseMutex(lock->handle);
        CloseHandle(lock->handle);
    }
    lock->held = false;
}

#endif
