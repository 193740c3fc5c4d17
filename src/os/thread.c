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

/* Linux often queues a new thread behind its creator, and takes milliseconds to see that another
 * processor is idle: longer than most comparisons last. Barring it from this processor for a moment
 * moves it at once. */
static void golden_thread_send_away(const golden_thread *thread) {
#if defined(__linux__) && !defined(__ANDROID__) && defined(CPU_COUNT)
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(thread->handle, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread->handle, sizeof allowed, &allowed);
#endif
    (void)thread;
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
    if (started)
        golden_thread_send_away(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void golden_thread_join(golden_thread *thread) {
    pthread_join(thread->handle, NULL);
}

bool golden_monitor_init(golden_monitor *monitor) {
    atomic_init(&monitor->nchanges, 0);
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

/* Tells the CPU that this is a wait. It lasts some 20 nanoseconds. */
static void golden_spin(void) {
#if GOLDEN_X86
    __asm__ volatile("pause");
#elif GOLDEN_ARM
    __asm__ volatile("isb");
#endif
}

/* The lock is only ever held for a moment, so it is worth a few tries before sleeping on it. */
void golden_monitor_enter(golden_monitor *monitor) {
    for (unsigned tries = 0; tries < 64; tries++) {
        if (pthread_mutex_trylock(&monitor->mutex) == 0)
            return;
        golden_spin();
    }
    pthread_mutex_lock(&monitor->mutex);
}

void golden_monitor_leave(golden_monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void golden_monitor_wait(golden_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

/* To sleep and be woken takes longer than a band of rows does. So this watches for about a quarter
 * of a millisecond first, giving way all the while to any thread that wants the processor. */
void golden_monitor_wait_briefly(golden_monitor *monitor) {
    const unsigned seen = atomic_load(&monitor->nchanges);
    golden_monitor_leave(monitor);
    for (unsigned spins = 1; spins < 8192 && atomic_load(&monitor->nchanges) == seen; spins++) {
        golden_spin();
        if (spins % 64 == 0)
            sched_yield();
    }
    golden_monitor_enter(monitor);
    if (atomic_load(&monitor->nchanges) == seen)
        golden_monitor_wait(monitor);
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    atomic_fetch_add(&monitor->nchanges, 1);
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

void golden_monitor_wait_briefly(golden_monitor *monitor) {
    (void)monitor;
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    (void)monitor;
}

#endif
