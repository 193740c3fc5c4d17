/* The process and what surrounds it, on Windows. */
#include "os/environment.h"
#include "base/text.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned long golden_system_process_id(void) {
    return GetCurrentProcessId();
}

bool golden_system_process_is_gone(unsigned long id) {
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (!process)
        return GetLastError() == ERROR_INVALID_PARAMETER;
    const bool ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return ended;
}

/* Text that lasts as long as the process, as getenv's does. Each is kept once. */
typedef struct golden_lasting_text {
    struct golden_lasting_text *next;
    char *text;
} golden_lasting_text;

/* Returns a block with the UTF-8 of `wide` after `nbefore` free bytes, or null. */
static void *golden_narrow_after(size_t nbefore, const wchar_t *wide) {
    const int nbytes = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *block = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, nbefore + (size_t)nbytes + 1);
    if (block)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, block + nbefore, nbytes, NULL, NULL);
    return block;
}

void golden_arguments(int *argc, char ***argv) {
    bool of_main = *argc == __argc && __argv;
    for (int i = 1; of_main && i < *argc; i++)
        of_main = strcmp((*argv)[i], __argv[i]) == 0;
    /* Each word takes a character and a blank, and a null ends the list. */
    const size_t nslots = wcslen(GetCommandLineW()) / 2 + 2;
    char **words = of_main ? golden_narrow_after(nslots * sizeof *words, GetCommandLineW()) : NULL;
    if (!words)
        return;
    char *line = (char *)(words + nslots);
    *argc = (int)golden_win32_split(line);
    *argv = words;
    for (int i = 0; i < *argc; i++, line += strlen(line) + 1)
        words[i] = line;
}

static const char *golden_make_lasting(const wchar_t *wide) {
    static SRWLOCK lock = SRWLOCK_INIT;
    static golden_lasting_text *all;
    golden_lasting_text *fresh = golden_narrow_after(sizeof *fresh, wide);
    if (!fresh)
        return NULL;
    fresh->text = (char *)(fresh + 1);
    AcquireSRWLockExclusive(&lock);
    golden_lasting_text *known = all;
    while (known && strcmp(known->text, fresh->text) != 0)
        known = known->next;
    if (known) {
        HeapFree(GetProcessHeap(), 0, fresh);
    } else {
        fresh->next = all;
        known = all = fresh;
    }
    ReleaseSRWLockExclusive(&lock);
    return known->text;
}

const char *golden_getenv(const char *name) {
    wchar_t wide_name[256];
    if (!golden_win32_widen(name, wide_name, GOLDEN_COUNT(wide_name)))
        return NULL;
    const DWORD capacity = GetEnvironmentVariableW(wide_name, NULL, 0);
    wchar_t *value =
        capacity ? HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, capacity * sizeof *value) : NULL;
    if (!value)
        return NULL;
    GetEnvironmentVariableW(wide_name, value, capacity);
    const char *text = golden_make_lasting(value);
    HeapFree(GetProcessHeap(), 0, value);
    return text;
}

/* A program without a console may have no descriptor behind the stream. */
static bool golden_print_to(FILE *stream, const char *text) {
    const int fd = _fileno(stream);
    return fflush(stream) == 0 && golden_write_all(fd, "", text, strlen(text), NULL) == GOLDEN_OK;
}

void golden_print_stderr(const char *text) {
    (void)golden_print_to(stderr, text);
}

bool golden_print_stdout(const char *text) {
    return golden_print_to(stdout, text);
}

/* PowerShell takes the typographic quotes from U+2018 to U+201B for single quotes too. */
static void golden_put_powershell_word(golden_buffer *out, const char *word) {
    golden_buffer_putc(out, '\'');
    for (; *word; word++) {
        const bool typographic = strncmp(word, "\xe2\x80", 2) == 0 && (word[2] & 0xfc) == 0x98;
        golden_buffer_append(out, word, typographic ? 3 : *word == '\'');
        golden_buffer_putc(out, *word);
    }
    golden_buffer_putc(out, '\'');
}

/* The shells of Git and MSYS2 set the first, and Cygwin's the second. */
bool golden_shell_is_posix(void) {
    return golden_getenv("MSYSTEM") || golden_getenv("SHELL");
}

/* cmd.exe sets PROMPT. PowerShell sets nothing, and may inherit that, so double quotes are used
 * wherever they serve both. */
void golden_put_command_word(golden_buffer *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:\\";
    const size_t length = strlen(word);
    const bool serves_both = !strpbrk(word, "\"$`%") && !strstr(word, "\xe2\x80") &&
                             (length == 0 || word[length - 1] != '\\');
    if (golden_shell_is_posix())
        golden_put_shell_word(out, word);
    else if (length > 0 && strspn(word, plain) == length)
        golden_buffer_puts(out, word);
    else if (serves_both || golden_getenv("PROMPT"))
        golden_win32_put_word(out, word, true);
    else
        golden_put_powershell_word(out, word);
}

#endif
