/* Sharing the parts of a job between two threads. */
#include "os/helper.h"

typedef struct golden_shared_job {
    golden_chore chore;
    uint32_t nbegun, ndone;
    struct golden_shared_job *outer;
} golden_shared_job;

/* Called within the monitor, which it leaves for the part. False if no part is left to begin. */
static bool golden_helper_do_part(golden_helper *helper, golden_shared_job *job, unsigned thread) {
    if (job->nbegun == job->chore.nparts)
        return false;
    const uint32_t part = job->nbegun++;
    golden_monitor_leave(&helper->monitor);
    job->chore.run(job->chore.context, part, thread);
    golden_monitor_enter(&helper->monitor);
    if (++job->ndone == job->chore.nparts)
        golden_monitor_wake_all(&helper->monitor);
    return true;
}

bool golden_helper_do_inner_part(golden_helper *helper) {
    return helper->job->outer && golden_helper_do_part(helper, helper->job, 1);
}

static void golden_helper_serve(void *context) {
    golden_helper *helper = context;
    golden_monitor_enter(&helper->monitor);
    for (;;) {
        golden_shared_job *job = helper->job;
        while (job && !golden_helper_do_part(helper, job, 1))
            job = job->outer;
        if (!job && helper->dismissed)
            break;
        if (!job)
            golden_monitor_wait_briefly(&helper->monitor);
    }
    golden_monitor_leave(&helper->monitor);
}

bool golden_helper_start(golden_helper *helper) {
    if (!helper->running && golden_monitor_init(&helper->monitor)) {
        helper->dismissed = false;
        helper->running = golden_thread_start(&helper->thread, golden_helper_serve, helper);
        if (!helper->running)
            golden_monitor_destroy(&helper->monitor);
    }
    return helper->running;
}

void golden_helper_dismiss(golden_helper *helper) {
    if (!helper->running)
        return;
    golden_monitor_enter(&helper->monitor);
    helper->dismissed = true;
    golden_monitor_wake_all(&helper->monitor);
    golden_monitor_leave(&helper->monitor);
}

void golden_helper_end(golden_helper *helper) {
    if (!helper->running)
        return;
    golden_helper_dismiss(helper);
    golden_thread_join(&helper->thread);
    golden_monitor_destroy(&helper->monitor);
    helper->running = false;
}

void golden_helper_share(golden_helper *helper, golden_part_fn *run, void *context,
                         uint32_t nparts) {
    if (!helper || !helper->running) {
        for (uint32_t part = 0; part < nparts; part++)
            run(context, part, 0);
        return;
    }
    golden_monitor_enter(&helper->monitor);
    golden_shared_job job = {.chore = {run, context, nparts}, .outer = helper->job};
    helper->job = &job;
    golden_monitor_wake_all(&helper->monitor);
    while (job.ndone < nparts)
        if (!golden_helper_do_part(helper, &job, 0))
            golden_monitor_wait_briefly(&helper->monitor);
    helper->job = job.outer;
    golden_monitor_leave(&helper->monitor);
}
