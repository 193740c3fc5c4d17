/* The standard streams of a program, and the console behind them, on Windows. */
#include "os/terminal.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

#include <stdlib.h>

/* ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING, which older headers lack. */
#define TOOL_CONSOLE_ESCAPES 5u

/* Windows has no signal for a lost write, and its C runtime never hands out a standard descriptor
 * again. What is left to guard against is a dialog box, which would wait for a click, here or in a
 * command: they inherit this. */
bool tool_streams_guard(void) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    return true;
}

/* The console outlives us, so its mode is put back. */
static HANDLE tool_changed_console;
static DWORD tool_console_mode_before;

static void tool_console_restore(void) {
    SetConsoleMode(tool_changed_console, tool_console_mode_before);
}

bool tool_is_terminal(int fd) {
    HANDLE console = golden_win32_handle(fd);
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode))
        return false;
    if (fd == TOOL_STDIN || (mode & TOOL_CONSOLE_ESCAPES) == TOOL_CONSOLE_ESCAPES)
        return true;
    if (!SetConsoleMode(console, mode | TOOL_CONSOLE_ESCAPES))
        return false;
    if (!tool_changed_console)
        atexit(tool_console_restore);
    tool_changed_console = console;
    tool_console_mode_before = mode;
    return true;
}

tool_terminal_extent tool_terminal_ask(int fd) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(golden_win32_handle(fd), &screen))
        return (tool_terminal_extent){0};
    const SMALL_RECT window = screen.srWindow;
    return (tool_terminal_extent){.columns = (unsigned)(window.Right - window.Left + 1),
                                  .rows = (unsigned)(window.Bottom - window.Top + 1)};
}

uint64_t tool_clock_milliseconds(void) {
    return GetTickCount64();
}

#endif
