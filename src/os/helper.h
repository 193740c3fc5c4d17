/* A second thread that takes parts of its owner's jobs. Starting a thread costs as much as
 * inflating half a megabyte, so all the steps of a failure share one. No result may depend on which
 * thread runs a part. */
#ifndef GOLDEN_OS_HELPER_H
#define GOLDEN_OS_HELPER_H

#include "os/thread.h"

/* `thread` is 0 on the thread that shared the job, and 1 on the other. */
typedef void golden_part_fn(void *context, uint32_t part, unsigned thread);

/* A zeroed helper has not been started. Once it is, it must stay where it is until its end. */
typedef struct golden_helper {
    golden_thread thread;
    golden_monitor monitor;
    bool running;
    /* Guarded by the monitor. */
    bool dismissed;
    struct golden_shared_job *job; /* the innermost */
} golden_helper;

/* Starts the thread unless it runs already, and returns whether it runs. */
bool golden_helper_start(golden_helper *helper);
/* Lets the thread wind down once it has nothing to do, so that the end need not wait for it. */
void golden_helper_dismiss(golden_helper *helper);
void golden_helper_end(golden_helper *helper);

/* Runs each part once, and returns when all are done. They begin in order, part 0 on this thread.
 * If the helper is null or not running, so do all the others. One part at a time may share a job of
 * its own, which the helper then prefers. */
void golden_helper_share(golden_helper *helper, golden_part_fn *run, void *context,
                         uint32_t nparts);

/* For a part that has to wait, and holds the monitor: runs one part of a job within its own, if
 * there is one to begin. */
bool golden_helper_do_inner_part(golden_helper *helper);

/* Work in parts that somebody else is to share out. A zeroed one has none. */
typedef struct golden_chore {
    golden_part_fn *run;
    void *context;
    uint32_t nparts;
} golden_chore;

#endif
