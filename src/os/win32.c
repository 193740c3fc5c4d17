/* Text, paths, errors and command lines, translated for the Win32 API. */
#include "os/win32.h"
#include "os/path.h"

#if GOLDEN_WINDOWS

#include <stdio.h>
#include <string.h>

/* ---- Errors ---- */

#define GOLDEN_WIN32_ERRNO_BASE 0x10000

/* The errors that callers tell apart, or that are common enough to be worded as on other systems.
 * The first row of a number has its words. */
static const struct {
    DWORD code;
    int number;
    const char *words;
} golden_win32_errors[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT, "No such file or directory"},
    {ERROR_PATH_NOT_FOUND, ENOENT, NULL},
    {ERROR_INVALID_DRIVE, ENOENT, NULL},
    {ERROR_DELETE_PENDING, ENOENT, NULL},
    {ERROR_DIRECTORY, ENOTDIR, "Not a directory"},
    {ERROR_ACCESS_DENIED, EACCES, "Permission denied"},
    {ERROR_SHARING_VIOLATION, EBUSY, "another program has it open"},
    {ERROR_USER_MAPPED_FILE, EBUSY, NULL},
    {ERROR_FILE_EXISTS, EEXIST, "File exists"},
    {ERROR_ALREADY_EXISTS, EEXIST, NULL},
    {ERROR_DISK_FULL, ENOSPC, "No space left on device"},
    {ERROR_HANDLE_DISK_FULL, ENOSPC, NULL},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM, "Cannot allocate memory"},
    {ERROR_OUTOFMEMORY, ENOMEM, NULL},
    {ERROR_COMMITMENT_LIMIT, ENOMEM, NULL},
    {ERROR_BROKEN_PIPE, EPIPE, "Broken pipe"},
    {ERROR_NO_DATA, EPIPE, NULL},
    {ERROR_NOT_SAME_DEVICE, EXDEV, "it is on another drive"},
    {ERROR_BAD_EXE_FORMAT, ENOEXEC, "it is not a program for Windows"},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG, "File name too long"},
    {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG, NULL},
    {ERROR_NO_UNICODE_TRANSLATION, EILSEQ, "a name is not valid Unicode"},
    {ERROR_INVALID_NAME, EINVAL,
     "Windows allows none of <>:\"|?* in a name, nor a dot or a blank at its end"},
};

bool golden_win32_failed(void) {
    const DWORD code = GetLastError();
    errno = GOLDEN_WIN32_ERRNO_BASE + (int)(code & 0xffff);
    for (size_t i = 0; i < GOLDEN_COUNT(golden_win32_errors); i++)
        if (golden_win32_errors[i].code == code)
            errno = golden_win32_errors[i].number;
    return false;
}

const char *golden_system_reason(int number, char *space, size_t capacity) {
    for (size_t i = 0; i < GOLDEN_COUNT(golden_win32_errors); i++)
        if (golden_win32_errors[i].number == number)
            return golden_win32_errors[i].words;
    if (number < GOLDEN_WIN32_ERRNO_BASE)
        return strerror(number);
    wchar_t words[256];
    const DWORD code = (DWORD)(number - GOLDEN_WIN32_ERRNO_BASE);
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, words, GOLDEN_COUNT(words), NULL);
    while (length > 0 && wcschr(L". \r\n", words[length - 1]))
        words[--length] = L'\0';
    if (length == 0 || !golden_win32_narrow(words, space, capacity))
        snprintf(space, capacity, "Windows error %lu", code);
    return space;
}

/* ---- Text and paths ---- */

bool golden_win32_widen(const char *text, wchar_t *wide, size_t capacity) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)capacity) ||
           golden_win32_failed();
}

bool golden_win32_narrow(const wchar_t *wide, char *text, size_t capacity) {
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, (int)capacity, NULL,
                               NULL) ||
           golden_win32_failed();
}

/* Windows refuses most names that it cannot hold, but takes these for another file: after a colon
 * comes a hidden stream, and dots and blanks at the end are dropped. */
static bool golden_win32_holds_names(const char *names) {
    for (size_t length = 0; *names; names += length + (names[length] != '\0')) {
        length = strcspn(names, "/\\");
        const bool dots = length <= 2 && strspn(names, ".") == length;
        if (memchr(names, ':', length) || (!dots && strchr(". ", names[length - 1])))
            return false;
    }
    return true;
}

bool golden_win32_path(const char *path, golden_wide_path *wide) {
    /* Without the prefix, a folder's path must leave room for a name of 12 characters. */
    const DWORD unprefixed_max = MAX_PATH - 12;
    wchar_t given[GOLDEN_PATH_MAX];
    if (!*path || !golden_win32_holds_names(path + golden_root_length(path))) {
        errno = *path ? EINVAL : ENOENT;
        return false;
    }
    /* Git passes this name on Windows too. */
    if (!golden_win32_widen(strcmp(path, "/dev/null") == 0 ? "NUL" : path, given, GOLDEN_PATH_MAX))
        return false;
    const DWORD length = GetFullPathNameW(given, GOLDEN_PATH_MAX, wide->text, NULL);
    if (length >= GOLDEN_PATH_MAX)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= GOLDEN_PATH_MAX)
        return golden_win32_failed();
    if (length < unprefixed_max || wcsncmp(wide->text, L"\\\\?\\", 4) == 0)
        return true;
    /* "C:\a" becomes "\\?\C:\a", and "\\server\a" becomes "\\?\UNC\server\a". */
    const size_t dropped = wide->text[0] == L'\\', added = dropped ? 7 : 4;
    wmemmove(wide->text + added, wide->text + dropped, length + 1 - dropped);
    wmemcpy(wide->text, L"\\\\?\\UNC", added);
    return true;
}

HANDLE golden_win32_open(const golden_wide_path *wide, DWORD access, DWORD creation, DWORD flags) {
    HANDLE handle = CreateFileW(wide->text, access, GOLDEN_SHARE_ALL, NULL, creation,
                                flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        golden_win32_failed();
    return handle;
}

HANDLE golden_win32_handle(int fd) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime keeps handles as integers */
    return fd < 0 ? INVALID_HANDLE_VALUE : (HANDLE)_get_osfhandle(fd);
}

/* ---- Command lines ---- */

/* Backslashes are plain, except that those before a double quote are halved. */
void golden_win32_put_word(golden_buffer *out, const char *word, bool for_cmd) {
    golden_buffer_putc(out, '"');
    for (size_t nbackslashes = 0;; word++) {
        /* cmd.exe expands %NAME% even within quotes, and takes its own escape only outside them.
         * It knows nothing of \", so there a quote is doubled, which keeps it within quotes. */
        const char *quote = !*word                    ? "\""
                            : *word == '"'            ? (for_cmd ? "\"\"" : "\\\"")
                            : *word == '%' && for_cmd ? "\"^%\""
                                                      : NULL;
        for (; quote && nbackslashes > 0; nbackslashes--)
            golden_buffer_putc(out, '\\');
        golden_buffer_append(out, quote ? quote : word, quote ? strlen(quote) : 1);
        nbackslashes = *word == '\\' ? nbackslashes + 1 : 0;
        if (!*word)
            return;
    }
}

size_t golden_win32_split(char *line) {
    size_t count = 0;
    for (char *to = line; *(line += strspn(line, " \t")); count++) {
        for (bool quoted = false; *line && (quoted || !strchr(" \t", *line));) {
            /* The first word is a path, in which a backslash escapes nothing. */
            const size_t nbackslashes = count > 0 ? strspn(line, "\\") : 0;
            if (line[nbackslashes] != '"') {
                for (size_t i = 0; i < GOLDEN_MAX(nbackslashes, 1); i++)
                    *to++ = *line++;
                continue;
            }
            line += nbackslashes + 1;
            memset(to, '\\', nbackslashes / 2);
            to += nbackslashes / 2;
            if (nbackslashes % 2)
                *to++ = '"';
            else if (quoted && *line == '"')
                *to++ = *line++;
            else
                quoted = !quoted;
        }
        line += *line != '\0';
        *to++ = '\0';
    }
    return count;
}

#endif
