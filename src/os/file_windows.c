/* The system calls behind files, on Windows. Bytes go straight to the handle, so that no descriptor
 * is ever in text mode. */
#include "os/win32.h"

#if GOLDEN_WINDOWS

#include <fcntl.h>
#include <string.h>

/* ---- Looking ---- */

/* Windows counts tenths of a microsecond from 1601. */
static golden_time golden_time_from(FILETIME time) {
    const uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (golden_time){(int64_t)(ticks / 10000000) - INT64_C(11644473600),
                         (uint32_t)(ticks % 10000000 * 100)};
}

golden_time golden_time_now(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return golden_time_from(now);
}

/* The descriptor that a path such as "/dev/stdout" stands for, or -1. Windows has no such names,
 * but with them a command is the same on every system. */
static int golden_standard_stream(const char *path) {
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int fd = 0; fd < 3; fd++)
        if (strcmp(path, names[fd]) == 0)
            return fd;
    return -1;
}

/* Symbolic links and junctions stand for another name. Other reparse points, such as the files of
 * a cloud drive, are themselves. */
static bool golden_handle_is_link(HANDLE handle, DWORD attributes) {
    FILE_ATTRIBUTE_TAG_INFO tag;
    return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

/* Some network drives give every file the same number, so there a hash of its path stands in. */
static uint64_t golden_handle_number(HANDLE handle, const BY_HANDLE_FILE_INFORMATION *facts) {
    uint64_t number = (uint64_t)facts->nFileIndexHigh << 32 | facts->nFileIndexLow;
    wchar_t path[GOLDEN_PATH_MAX];
    if (number != 0 && number != UINT64_MAX)
        return number;
    const DWORD length = GetFinalPathNameByHandleW(handle, path, GOLDEN_PATH_MAX, VOLUME_NAME_NONE);
    for (DWORD i = 0; i < length && length < GOLDEN_PATH_MAX; i++)
        number = (number ^ path[i]) * UINT64_C(0x100000001b3);
    return number;
}

static bool golden_handle_look(HANDLE handle, golden_file_info *info) {
    BY_HANDLE_FILE_INFORMATION facts;
    SetLastError(NO_ERROR);
    const DWORD type = GetFileType(handle);
    if (type == FILE_TYPE_UNKNOWN && GetLastError() != NO_ERROR)
        return golden_win32_failed();
    /* Pipes and consoles have no numbers, nor has a stream that will not tell. Each is the same
     * only as itself, by its handle. */
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts)) {
        *info = (golden_file_info){.kind = GOLDEN_FILE_OTHER, .inode = (uintptr_t)handle};
        return true;
    }
    const DWORD attributes = facts.dwFileAttributes;
    *info =
        (golden_file_info){.kind = golden_handle_is_link(handle, attributes) ? GOLDEN_FILE_LINK
                                   : attributes & FILE_ATTRIBUTE_DIRECTORY   ? GOLDEN_FILE_FOLDER
                                                                             : GOLDEN_FILE_REGULAR,
                           .nbytes = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           .device = facts.dwVolumeSerialNumber,
                           .inode = golden_handle_number(handle, &facts),
                           .mode = attributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666,
                           .modified = golden_time_from(facts.ftLastWriteTime)};
    return true;
}

bool golden_system_look_open(int fd, golden_file_info *info) {
    return golden_handle_look(golden_win32_handle(fd), info);
}

bool golden_system_look(const char *path, bool follow_links, golden_file_info *info) {
    golden_wide_path wide;
    const int stream = golden_standard_stream(path);
    if (stream >= 0)
        return golden_system_look_open(stream, info);
    if (!golden_win32_path(path, &wide))
        return false;
    /* A device, such as NUL or a named pipe, is not opened: the pipe would take us for its client.
     */
    if (wcsncmp(wide.text, L"\\\\.\\", 4) == 0 && !wcschr(wide.text, L':')) {
        *info = (golden_file_info){.kind = GOLDEN_FILE_OTHER};
        return true;
    }
    HANDLE handle = golden_win32_open(&wide, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                      follow_links ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const bool seen = golden_handle_look(handle, info);
    CloseHandle(handle);
    return seen;
}

/* ---- Reading and writing ---- */

int golden_system_open(const char *path, golden_open_mode mode) {
    static const DWORD ways[][2] = {
        [GOLDEN_OPEN_READ] = {GENERIC_READ, OPEN_EXISTING},
        [GOLDEN_OPEN_NEW] = {GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW},
        [GOLDEN_OPEN_EMPTIED] = {GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_ALWAYS},
        [GOLDEN_OPEN_APPEND] = {FILE_APPEND_DATA | FILE_READ_ATTRIBUTES, OPEN_ALWAYS},
        [GOLDEN_OPEN_DEVICE] = {GENERIC_WRITE, OPEN_EXISTING}};
    golden_wide_path wide;
    HANDLE handle = INVALID_HANDLE_VALUE, process = GetCurrentProcess();
    const int stream = golden_standard_stream(path);
    if (stream >= 0 && !DuplicateHandle(process, golden_win32_handle(stream), process, &handle, 0,
                                        FALSE, DUPLICATE_SAME_ACCESS)) {
        golden_win32_failed();
        return -1;
    }
    if (stream < 0 && golden_win32_path(path, &wide))
        handle = golden_win32_open(&wide, ways[mode][0], ways[mode][1], 0);
    if (handle == INVALID_HANDLE_VALUE)
        return -1;
    const int fd = _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (fd < 0)
        CloseHandle(handle);
    return fd;
}

bool golden_system_close(int fd) {
    return _close(fd) == 0;
}

ptrdiff_t golden_system_read(int fd, const uint64_t *offset, void *buffer, size_t capacity) {
    HANDLE handle = golden_win32_handle(fd);
    LARGE_INTEGER position = {0};
    OVERLAPPED place = {0};
    if (offset) {
        /* Unlike pread, a read at an offset moves the position. */
        SetFilePointerEx(handle, position, &position, FILE_CURRENT);
        place.Offset = (DWORD)*offset;
        place.OffsetHigh = (DWORD)(*offset >> 32);
    }
    DWORD got = 0;
    BOOL read = FALSE;
    /* An empty write to a pipe arrives as an empty read, which is not the end while the pipe
     * is still there. */
    do
        read = ReadFile(handle, buffer, (DWORD)capacity, &got, offset ? &place : NULL);
    while (read && got == 0 && capacity > 0 && PeekNamedPipe(handle, NULL, 0, NULL, NULL, NULL));
    const bool fine = read || GetLastError() == ERROR_HANDLE_EOF ||
                      GetLastError() == ERROR_BROKEN_PIPE || golden_win32_failed();
    if (offset)
        SetFilePointerEx(handle, position, NULL, FILE_BEGIN);
    return fine ? (ptrdiff_t)got : -1;
}

/* A console would show bytes in its code page, so it is given UTF-16, in whole characters. */
static ptrdiff_t golden_console_write(HANDLE console, const char *text, size_t nbytes) {
    wchar_t wide[2048];
    size_t taken = GOLDEN_MIN(nbytes, GOLDEN_COUNT(wide));
    for (int back = 0; back < 3 && taken < nbytes && (text[taken] & 0xc0) == 0x80; back++)
        taken--;
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, (int)taken, wide, GOLDEN_COUNT(wide));
    DWORD put = 0;
    return WriteConsoleW(console, wide, (DWORD)length, &put, NULL) || golden_win32_failed()
               ? (ptrdiff_t)taken
               : -1;
}

ptrdiff_t golden_system_write(int fd, const void *data, size_t nbytes) {
    HANDLE handle = golden_win32_handle(fd);
    DWORD mode = 0, put = 0;
    if (GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode))
        return golden_console_write(handle, data, nbytes);
    return WriteFile(handle, data, (DWORD)nbytes, &put, NULL) || golden_win32_failed()
               ? (ptrdiff_t)put
               : -1;
}

void golden_system_set_mode(int fd, unsigned mode) {
    FILE_BASIC_INFO basics = {.FileAttributes = FILE_ATTRIBUTE_READONLY};
    if (!(mode & 0200))
        SetFileInformationByHandle(golden_win32_handle(fd), FileBasicInfo, &basics, sizeof basics);
}

bool golden_system_sync(int fd) {
    return FlushFileBuffers(golden_win32_handle(fd)) || golden_win32_failed();
}

#endif
