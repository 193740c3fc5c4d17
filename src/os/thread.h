/* Threads. Without them, starting one fails and callers do the work themselves. */
#ifndef GOLDEN_OS_THREAD_H
#define GOLDEN_OS_THREAD_H

#include "base/platform.h"

#ifndef GOLDEN_NO_THREADS
#include <pthread.h>
#include <stdatomic.h>
#endif

typedef struct golden_thread {
    void (*run)(void *context);
    void *context;
#ifndef GOLDEN_NO_THREADS
    pthread_t handle;
#endif
} golden_thread;

/* The struct must stay where it is until the join. The thread has every signal blocked. */
bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context);
void golden_thread_join(golden_thread *thread);

/* A lock with one condition. */
typedef struct golden_monitor {
#ifndef GOLDEN_NO_THREADS
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    atomic_uint nchanges;
#else
    bool unused;
#endif
} golden_monitor;

bool golden_monitor_init(golden_monitor *monitor);
void golden_monitor_destroy(golden_monitor *monitor);
void golden_monitor_enter(golden_monitor *monitor);
void golden_monitor_leave(golden_monitor *monitor);
void golden_monitor_wait(golden_monitor *monitor);
/* As golden_monitor_wait, for a change that is due within microseconds. */
void golden_monitor_wait_briefly(golden_monitor *monitor);
void golden_monitor_wake_all(golden_monitor *monitor);

/* The processors that this process may use; at least 1. */
unsigned golden_processor_count(void);

#endif
