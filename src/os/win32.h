/* What the *_windows.c files of both os/ folders share: the Win32 API, and the translation of text,
 * paths, errors and command lines for it. They call only kernel32, which every program links. */
#ifndef GOLDEN_OS_WIN32_H
#define GOLDEN_OS_WIN32_H

#include "os/system.h"

#if GOLDEN_WINDOWS

/* A vendored copy is one translation unit, so the sources that follow must be spared the everyday
 * words that windows.h would take for macros. */
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef NOGDI
#define NOGDI
#endif
#include <windows.h>
#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR

#include <errno.h>
#include <io.h>
#include <wchar.h>

#define GOLDEN_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

/* Sets errno from GetLastError, and returns false. A code that has no counterpart is kept, above
 * all of errno's own, and golden_system_reason has the system put it into words. */
bool golden_win32_failed(void);

/* Each fails on text that is not valid, or does not fit. */
bool golden_win32_widen(const char *text, wchar_t *wide, size_t capacity);
bool golden_win32_narrow(const wchar_t *wide, char *text, size_t capacity);

/* A path as the wide functions take it: absolute, and with the prefix that lifts the limit of 260
 * characters if it needs that. There is room to append a short name. */
#define GOLDEN_WIDE_PATH_MAX (GOLDEN_PATH_MAX + 64)
typedef struct golden_wide_path {
    wchar_t text[GOLDEN_WIDE_PATH_MAX];
} golden_wide_path;
bool golden_win32_path(const char *path, golden_wide_path *wide);

/* Opens a file or a folder, sharing everything. Returns INVALID_HANDLE_VALUE on failure. */
HANDLE golden_win32_open(const golden_wide_path *wide, DWORD access, DWORD creation, DWORD flags);

/* The handle behind a descriptor, which stays the descriptor's. */
HANDLE golden_win32_handle(int fd);

/* One word of a command line, in double quotes, as the C runtime reads it back. With `for_cmd` it
 * also passes unchanged through cmd.exe. */
void golden_win32_put_word(golden_buffer *out, const char *word, bool for_cmd);

/* Takes a command line apart in place, as the C runtime does, into words that each end in a NUL.
 * Returns how many there are. */
size_t golden_win32_split(char *line);

#endif
#endif
