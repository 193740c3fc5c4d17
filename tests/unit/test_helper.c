/* Sharing a job's parts with the second thread. */
#include "os/helper.h"
#include "support/test.h"

enum {
    NPARTS = 40,
    NROUNDS = 300
};

typedef struct tally {
    golden_helper *helper;
    unsigned runs[NPARTS], threads[NPARTS];
    struct tally *inner; /* shared by part 0 */
} tally;

static void count_part(void *context, uint32_t part, unsigned thread) {
    tally *job = context;
    job->runs[part]++;
    job->threads[part] = thread;
    if (part == 0 && job->inner)
        golden_helper_share(job->helper, count_part, job->inner, NPARTS);
}

/* Returns how many parts the second thread ran. */
static unsigned check_each_ran_once(const tally *job) {
    unsigned nhelped = 0;
    for (size_t part = 0; part < NPARTS; part++) {
        CHECK_EQ(job->runs[part], 1);
        nhelped += job->threads[part];
    }
    CHECK_EQ(job->threads[0], 0);
    return nhelped;
}

static unsigned share_two_jobs(golden_helper *helper) {
    tally inner = {0}, outer = {.helper = helper, .inner = &inner};
    golden_helper_share(helper, count_part, &outer, NPARTS);
    return check_each_ran_once(&outer) + check_each_ran_once(&inner);
}

static void without_a_running_helper_the_caller_does_all(void) {
    golden_helper helper = {0};
    CHECK_EQ(share_two_jobs(NULL), 0);
    CHECK_EQ(share_two_jobs(&helper), 0);
    golden_helper_dismiss(&helper);
    golden_helper_end(&helper);
}

static void each_part_runs_once_before_a_dismissal_after_it_and_after_a_new_start(void) {
    golden_helper helper = {0};
    for (int round = 0; round < NROUNDS; round++) {
        golden_helper_start(&helper);
        if (round % 10 == 7)
            golden_helper_dismiss(&helper);
        share_two_jobs(&helper);
        if (round % 10 == 9)
            golden_helper_end(&helper);
    }
    CHECK(!helper.running);
}

typedef struct meeting {
    golden_monitor monitor;
    unsigned narrived, threads[2];
} meeting;

/* Neither part ends before both have begun. */
static void meet(void *context, uint32_t part, unsigned thread) {
    meeting *both = context;
    golden_monitor_enter(&both->monitor);
    both->threads[part] = thread;
    both->narrived++;
    golden_monitor_wake_all(&both->monitor);
    while (both->narrived < 2)
        golden_monitor_wait(&both->monitor);
    golden_monitor_leave(&both->monitor);
}

static void two_parts_run_at_the_same_time(void) {
    golden_helper helper = {0};
    meeting both = {0};
    if (!golden_helper_start(&helper))
        test_skip("this build has no threads");
    REQUIRE(golden_monitor_init(&both.monitor));
    golden_helper_share(&helper, meet, &both, 2);
    CHECK(both.threads[0] == 0 && both.threads[1] == 1);
    golden_helper_end(&helper);
    golden_monitor_destroy(&both.monitor);
}

int main(void) {
    RUN(without_a_running_helper_the_caller_does_all);
    RUN(each_part_runs_once_before_a_dismissal_after_it_and_after_a_new_start);
    RUN(two_parts_run_at_the_same_time);
    return test_finish();
}
