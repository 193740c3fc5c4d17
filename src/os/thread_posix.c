/* POSIX threads. */
#include "os/thread.h"
#include "base/fault.h"

#if GOLDEN_POSIX

#include <sched.h>
#include <signal.h>
#include <unistd.h>

unsigned golden_processor_count(void) {
#if defined(__linux__) && defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
#if defined(_SC_NPROCESSORS_ONLN)
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    if (count > 1)
        return (unsigned)count;
#endif
    return 1;
}

#ifndef GOLDEN_NO_THREADS

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

typedef struct golden_posix_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    atomic_uint nchanges;
} golden_posix_monitor;

_Static_assert(sizeof(golden_posix_monitor) <= sizeof(golden_monitor), "the monitor fits");
_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "the handle fits");

static golden_posix_monitor *golden_monitor_inside(golden_monitor *monitor) {
    return (void *)monitor;
}

static pthread_mutex_t golden_globals_mutex = PTHREAD_MUTEX_INITIALIZER;

void golden_globals_enter(void) {
    pthread_mutex_lock(&golden_globals_mutex);
}

void golden_globals_leave(void) {
    pthread_mutex_unlock(&golden_globals_mutex);
}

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
static void golden_thread_send_away(pthread_t handle) {
#if defined(__linux__) && !defined(__ANDROID__) && defined(CPU_COUNT)
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)here, &others);
    if (pthread_setaffinity_np(handle, sizeof others, &others) == 0)
        pthread_setaffinity_np(handle, sizeof allowed, &allowed);
#endif
    (void)handle;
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
    pthread_t handle;
    const bool started = pthread_create(&handle, &attributes, golden_thread_main, thread) == 0;
    if (started) {
        memcpy(thread->system, (const void *)&handle, sizeof handle);
        golden_thread_send_away(handle);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void golden_thread_join(golden_thread *thread) {
    pthread_t handle;
    memcpy((void *)&handle, thread->system, sizeof handle);
    pthread_join(handle, NULL);
}

bool golden_monitor_init(golden_monitor *monitor) {
    atomic_init(&golden_monitor_inside(monitor)->nchanges, 0);
    if (pthread_mutex_init(&golden_monitor_inside(monitor)->mutex, NULL) != 0)
        return false;
    if (pthread_cond_init(&golden_monitor_inside(monitor)->changed, NULL) == 0)
        return true;
    pthread_mutex_destroy(&golden_monitor_inside(monitor)->mutex);
    return false;
}

void golden_monitor_destroy(golden_monitor *monitor) {
    pthread_cond_destroy(&golden_monitor_inside(monitor)->changed);
    pthread_mutex_destroy(&golden_monitor_inside(monitor)->mutex);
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
        if (pthread_mutex_trylock(&golden_monitor_inside(monitor)->mutex) == 0)
            return;
        golden_spin();
    }
    pthread_mutex_lock(&golden_monitor_inside(monitor)->mutex);
}

void golden_monitor_leave(golden_monitor *monitor) {
    pthread_mutex_unlock(&golden_monitor_inside(monitor)->mutex);
}

void golden_monitor_wait(golden_monitor *monitor) {
    pthread_cond_wait(&golden_monitor_inside(monitor)->changed,
                      &golden_monitor_inside(monitor)->mutex);
}

/* To sleep and be woken takes longer than a band of rows does. So this watches for about a quarter
 * of a millisecond first, giving way all the while to any thread that wants the processor. */
void golden_monitor_wait_briefly(golden_monitor *monitor) {
    const unsigned seen = atomic_load(&golden_monitor_inside(monitor)->nchanges);
    golden_monitor_leave(monitor);
    for (unsigned spins = 1;
         spins < 8192 && atomic_load(&golden_monitor_inside(monitor)->nchanges) == seen; spins++) {
        golden_spin();
        if (spins % 64 == 0)
            sched_yield();
    }
    golden_monitor_enter(monitor);
    if (atomic_load(&golden_monitor_inside(monitor)->nchanges) == seen)
        golden_monitor_wait(monitor);
}

void golden_monitor_wake_all(golden_monitor *monitor) {
    atomic_fetch_add(&golden_monitor_inside(monitor)->nchanges, 1);
    pthread_cond_broadcast(&golden_monitor_inside(monitor)->changed);
}

#endif
#endif
