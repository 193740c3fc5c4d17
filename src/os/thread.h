/* Threads. Without them, starting one fails and callers do the work themselves. */
#ifndef GOLDEN_OS_THREAD_H
#define GOLDEN_OS_THREAD_H

#include "base/platform.h"

/* The system's own types are kept in plain words of memory, so that its headers, with all their
 * names, stay out of every file that includes this one. */
typedef struct golden_thread {
    void (*run)(void *context);
    void *context;
    uint64_t system[1];
} golden_thread;

/* The struct must stay where it is until the join. The thread has every signal blocked. */
bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context);
void golden_thread_join(golden_thread *thread);

/* A lock with one condition. */
typedef struct golden_monitor {
    uint64_t system[16];
} golden_monitor;

bool golden_monitor_init(golden_monitor *monitor);
void golden_monitor_destroy(golden_monitor *monitor);
void golden_monitor_enter(golden_monitor *monitor);
void golden_monitor_leave(golden_monitor *monitor);
void golden_monitor_wait(golden_monitor *monitor);
/* As golden_monitor_wait, for a change that is due within microseconds. */
void golden_monitor_wait_briefly(golden_monitor *monitor);
void golden_monitor_wake_all(golden_monitor *monitor);

/* The one lock of the whole process, for the library's few globals. It needs no setting up. Hold it
 * briefly, and never take it twice. Without threads these do nothing. */
void golden_globals_enter(void);
void golden_globals_leave(void);

/* The processors that this process may use; at least 1. */
unsigned golden_processor_count(void);

/* How many jobs to run at once by default: the processors, or fewer if a cgroup allows the time of
 * fewer, as in a container. It reads several files, so it is not for the start of a short task. */
unsigned golden_job_count(void);

/* The tightest CPU quota of this process's cgroups and those above them, in processors and rounded
 * up; 0 if there is none. `proc` is "/proc/self", or a test's copy of it. */
unsigned golden_cgroup_quota(const char *proc);

#endif
