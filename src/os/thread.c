/* POSIX threads, or their absence. */
#include "os/thread.h"
#include "base/fault.h"

#ifndef GOLDEN_NO_POSIX
#include <sched.h>
#include <signal.h>
#include <unistd.h>
#endif

unsigned golden_processor_count(void) {
#if !defined(GOLDEN_NO_POSIX) && defined(__linux__) && defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
#if !defined(GOLDEN_NO_POSIX) && defined(_SC_NPROCESSORS_ONLN)
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    if (count > 1)
        return (unsigned)count;
#endif
    return 1;
}

#ifndef GOLDEN_NO_THREADS

/* More than musl's default, and far less address space than glibc's. */
#define GOLDEN_THREAD_STACK_NBYTES ((size_t)1 << 20)

static void *golden_thread_main(void *argument) {
    const golden_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context) {
    pthread_attr_t attributes;
    if (GOLDEN_FAULT(THREAD) || pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, GOLDEN_THREAD_STACK_NBYTES);
    thread->run = run;
    thread->context = context;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started =
        pthread_create(&thread->handle, &attributes, golden_thread_main, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void golden_thread_join(golden_thread *thread) {
    pthread_join(thread->handle, NULL);
}

bool golden_monitor_init(golden_monitor *monitor) {
    if (pthread_mutex_init(&monitor->mutex, NULL) != 0)
        return false;
    if (pthread_cond_init(&monitor->changed, NULL) == 0)
        return true;
    pthread_mutex_destroy(&monitor->mutex);
    return false;
}

void golden_monitor_destroy(golden_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void golden_monitor_enter(golden_monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void golden_monitor_leave(golden_monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void golden_monitor_wait(golden_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

#else

bool golden_thread_start(golden_thread *thread, void (*run)(void *context), void *context) {
    *thread = (golden_thread){run, context};
    return false;
}

void golden_thread_join(golden_thread *thread) {
    (void)thread;
}

bool golden_monitor_init(golden_monitor *monitor) {
    monitor->unused = true;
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

void golden_monitor_wake_all(golden_monitor *monitor) {
    (void)monitor;
}

#endif
