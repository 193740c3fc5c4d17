/* A build without threads: none starts, and there is nothing to lock. */
#include "os/thread.h"

#if !GOLDEN_POSIX && !GOLDEN_WINDOWS
unsigned golden_processor_count(void) {
    return 1;
}
#endif

#ifdef GOLDEN_NO_THREADS

void golden_globals_enter(void) {
}

void golden_globals_leave(void) {
}

bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context) {
    *thread = (golden_thread){.run = run, .context = context};
    return false;
}

void golden_thread_join(golden_thread *thread) {
    (void)thread;
}

bool golden_monitor_init(golden_monitor *monitor) {
    (void)monitor;
    return true;
}

void golden_monitor_destroy(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_enter(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_leave(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_wait(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_wait_briefly(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    (void)monitor;
}

#endif
