/* Catching Ctrl-C and the closing of the console. Windows calls the handler on a new thread. */
#include "os/signals.h"
#include "os/disk.h"
#include "os/terminal.h"
#include "os/windows_shared.h"

#if GOLDEN_WINDOWS

#define TOOL_STALL_MS 3000
#define TOOL_STALL_STEP_MS 20

/* The main thread holds this while stops are deferred, and so the handler waits for it. */
static SRWLOCK tool_deferral = SRWLOCK_INIT;
static bool tool_catching; /* under that lock */
static HANDLE tool_stop;
static volatile LONG tool_caught_event = -1, tool_nholds, tool_abandoned_stream = TOOL_NO_STREAM;

static LONG tool_load(volatile LONG *shared) {
    return InterlockedCompareExchange(shared, 0, 0);
}

/* Never returns: the main thread ends the process. If the console is closing, a return would end it
 * at once, before it had cleaned up. */
static void tool_watch_for_stall(void) {
    for (unsigned waited = 0;; waited += TOOL_STALL_STEP_MS) {
        Sleep(TOOL_STALL_STEP_MS);
        CancelIoEx(golden_win32_handle(TOOL_STDIN), NULL);
        waited = tool_load(&tool_nholds) > 0 ? 0 : waited;
        const int streams[] = {TOOL_STDOUT, TOOL_STDERR, tool_load(&tool_abandoned_stream)};
        for (size_t i = 0; waited >= TOOL_STALL_MS && i < GOLDEN_COUNT(streams); i++)
            CancelIoEx(golden_win32_handle(streams[i]), NULL);
    }
}

static BOOL WINAPI tool_on_stop(DWORD event) {
    AcquireSRWLockExclusive(&tool_deferral);
    /* The next handler ends the process. The lock is kept, so that no deferral starts meanwhile. */
    if (!tool_catching)
        return FALSE;
    const bool first = InterlockedCompareExchange(&tool_caught_event, (LONG)event, -1) == -1;
    tool_stop_request();
    ReleaseSRWLockExclusive(&tool_deferral);
    if (first)
        tool_watch_for_stall();
    return TRUE;
}

static void tool_handler_install(void) {
    static bool installed;
    installed = installed || SetConsoleCtrlHandler(tool_on_stop, TRUE);
}

static void tool_set_catching(bool catching) {
    AcquireSRWLockExclusive(&tool_deferral);
    tool_catching = catching;
    ReleaseSRWLockExclusive(&tool_deferral);
}

golden_status tool_signals_catch(golden_error *error) {
    if (!tool_stop && !GOLDEN_FAULT(OPEN) && !(tool_stop = CreateEventW(NULL, TRUE, FALSE, NULL)))
        golden_win32_failed();
    if (!tool_stop)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "signals", "make an event");
    ResetEvent(tool_stop);
    tool_set_catching(true);
    tool_handler_install();
    return GOLDEN_OK;
}

void tool_signals_release(void) {
    tool_set_catching(false);
    /* By this status a shell knows that Ctrl-C ended the program, and ends its script too. */
    if (tool_stop_signal())
        ExitProcess(STATUS_CONTROL_C_EXIT);
}

void tool_signals_defer(bool deferred) {
    tool_handler_install();
    if (deferred)
        AcquireSRWLockExclusive(&tool_deferral);
    else
        ReleaseSRWLockExclusive(&tool_deferral);
}

const char *tool_stop_signal(void) {
    const LONG event = tool_load(&tool_caught_event);
    return event < 0                   ? NULL
           : event == CTRL_C_EVENT     ? "SIGINT"
           : event == CTRL_BREAK_EVENT ? "SIGBREAK"
                                       : "SIGHUP";
}

void tool_stop_request(void) {
    SetEvent(tool_stop);
}

bool tool_stopping(void) {
    return tool_stop && WaitForSingleObject(tool_stop, 0) == WAIT_OBJECT_0;
}

HANDLE tool_stop_event(void) {
    return tool_stop;
}

void tool_stop_hold(bool held) {
    InterlockedExchangeAdd(&tool_nholds, held ? 1 : -1);
}

void tool_stop_abandons(int stream) {
    InterlockedExchange(&tool_abandoned_stream, stream);
}

#endif
