/* The threads of Windows. */
#include "base/fault.h"
#include "os/thread.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

unsigned golden_processor_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    unsigned count = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    for (; allowed; allowed &= allowed - 1)
        count++;
    /* A process that spans several groups of processors has no mask. */
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return count ? count : GOLDEN_MAX((unsigned)system.dwNumberOfProcessors, 1);
}

#ifndef GOLDEN_NO_THREADS

#include <process.h>

#define GOLDEN_THREAD_STACK_NBYTES (1u << 20)

typedef struct golden_windows_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    volatile LONG nchanges;
} golden_windows_monitor;

_Static_assert(sizeof(golden_windows_monitor) <= sizeof(golden_monitor), "the monitor fits");

static golden_windows_monitor *golden_monitor_inside(golden_monitor *monitor) {
    return (void *)monitor;
}

static SRWLOCK golden_globals_lock = SRWLOCK_INIT;

void golden_globals_enter(void) {
    AcquireSRWLockExclusive(&golden_globals_lock);
}

void golden_globals_leave(void) {
    ReleaseSRWLockExclusive(&golden_globals_lock);
}

static unsigned __stdcall golden_thread_main(void *argument) {
    const golden_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context) {
    *thread = (golden_thread){.run = run, .context = context};
    if (!GOLDEN_FAULT(THREAD))
        thread->system[0] = _beginthreadex(NULL, GOLDEN_THREAD_STACK_NBYTES, golden_thread_main,
                                           thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->system[0] != 0;
}

void golden_thread_join(golden_thread *thread) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives the handle as an integer */
    HANDLE handle = (HANDLE)(uintptr_t)thread->system[0];
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

bool golden_monitor_init(golden_monitor *monitor) {
    *golden_monitor_inside(monitor) =
        (golden_windows_monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT, 0};
    return true;
}

void golden_monitor_destroy(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_enter(golden_monitor *monitor) {
    AcquireSRWLockExclusive(&golden_monitor_inside(monitor)->lock);
}

void golden_monitor_leave(golden_monitor *monitor) {
    ReleaseSRWLockExclusive(&golden_monitor_inside(monitor)->lock);
}

void golden_monitor_wait(golden_monitor *monitor) {
    golden_windows_monitor *inside = golden_monitor_inside(monitor);
    SleepConditionVariableSRW(&inside->changed, &inside->lock, INFINITE, 0);
}

/* To sleep and be woken takes longer than a band of rows does, so this watches for a while first.
 * The count is only a hint until it is read again under the lock. */
void golden_monitor_wait_briefly(golden_monitor *monitor) {
    const golden_windows_monitor *inside = golden_monitor_inside(monitor);
    const LONG seen = inside->nchanges;
    golden_monitor_leave(monitor);
    for (unsigned spins = 1; spins < 8192 && inside->nchanges == seen; spins++) {
        YieldProcessor();
        if (spins % 64 == 0)
            SwitchToThread();
    }
    golden_monitor_enter(monitor);
    if (inside->nchanges == seen)
        golden_monitor_wait(monitor);
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    InterlockedIncrement(&golden_monitor_inside(monitor)->nchanges);
    WakeAllConditionVariable(&golden_monitor_inside(monitor)->changed);
}

#endif
#endif
