/* The schedule of a comparison. With two threads, each mostly inflates one file, and whichever gets
 * ahead takes on the later stages: the work is shared evenly wherever it lies. */
#include "compare/pipeline.h"

static uint32_t golden_pipeline_nstages(const golden_pipeline *pipeline) {
    return pipeline->draws ? GOLDEN_STAGES : GOLDEN_STAGE_DRAW;
}

static golden_status golden_pipeline_run_alone(const golden_pipeline *pipeline,
                                               golden_error *error) {
    for (uint32_t band = 0; band < pipeline->nbands; band++)
        for (uint32_t stage = 0; stage < golden_pipeline_nstages(pipeline); stage++) {
            const golden_status status =
                pipeline->run(pipeline->context, (golden_stage)stage, band, error);
            if (status != GOLDEN_OK)
                return status;
        }
    return GOLDEN_OK;
}

/* All of it is guarded by the helper's monitor. */
typedef struct golden_schedule {
    const golden_pipeline *pipeline;
    golden_monitor *monitor;
    uint32_t done[GOLDEN_STAGES]; /* bands */
    bool running[GOLDEN_STAGES];
    /* Tasks are numbered as one thread would run them. Those from `stop` on are not run: after a
     * failure the earlier ones still are, since one of them may fail too. */
    uint64_t stop;
    golden_status status;
    golden_error *error;
} golden_schedule;

static uint64_t golden_schedule_task(const golden_schedule *schedule, golden_stage stage) {
    return (uint64_t)schedule->done[stage] * GOLDEN_STAGES + stage;
}

static bool golden_schedule_wants(const golden_schedule *schedule, golden_stage stage) {
    return stage < golden_pipeline_nstages(schedule->pipeline) &&
           golden_schedule_task(schedule, stage) < schedule->stop;
}

static bool golden_schedule_can_run(const golden_schedule *schedule, golden_stage stage,
                                    bool on_caller) {
    const golden_pipeline *pipeline = schedule->pipeline;
    const uint32_t *done = schedule->done;
    const uint32_t band = done[stage];
    if (schedule->running[stage] || !golden_schedule_wants(schedule, stage) ||
        (pipeline->on_caller[stage] && !on_caller))
        return false;
    if (stage == GOLDEN_STAGE_DRAW)
        return band < done[GOLDEN_STAGE_COMPARE];
    if (stage == GOLDEN_STAGE_COMPARE)
        return band < done[GOLDEN_STAGE_EXPECTED] && band < done[GOLDEN_STAGE_ACTUAL] &&
               (!pipeline->draws || band < done[GOLDEN_STAGE_DRAW] + pipeline->nslots);
    return band < done[GOLDEN_STAGE_COMPARE] + pipeline->nslots;
}

static void golden_schedule_do(golden_schedule *schedule, golden_stage stage) {
    const uint32_t band = schedule->done[stage];
    golden_error error;
    schedule->running[stage] = true;
    golden_monitor_leave(schedule->monitor);
    const golden_status status =
        schedule->pipeline->run(schedule->pipeline->context, stage, band, &error);
    golden_monitor_enter(schedule->monitor);
    schedule->running[stage] = false;
    if (status == GOLDEN_OK) {
        schedule->done[stage]++;
    } else if (golden_schedule_wants(schedule, stage)) {
        schedule->stop = golden_schedule_task(schedule, stage);
        schedule->status = status;
        *schedule->error = error;
    }
    golden_monitor_wake_all(schedule->monitor);
}

/* The stages in the order in which a thread takes them now. It keeps to its own file, whose tables
 * are in its cache. Unless it is behind with that, the later stages come first: were they left
 * until both rings were full, one thread would run them while the other had nothing to do. */
static const golden_stage *golden_schedule_order(const golden_schedule *schedule, bool on_caller) {
    static const golden_stage orders[2][2][GOLDEN_STAGES] = {
        {{GOLDEN_STAGE_ACTUAL, GOLDEN_STAGE_COMPARE, GOLDEN_STAGE_DRAW, GOLDEN_STAGE_EXPECTED},
         {GOLDEN_STAGE_COMPARE, GOLDEN_STAGE_DRAW, GOLDEN_STAGE_ACTUAL, GOLDEN_STAGE_EXPECTED}},
        {{GOLDEN_STAGE_EXPECTED, GOLDEN_STAGE_DRAW, GOLDEN_STAGE_COMPARE, GOLDEN_STAGE_ACTUAL},
         {GOLDEN_STAGE_DRAW, GOLDEN_STAGE_COMPARE, GOLDEN_STAGE_EXPECTED, GOLDEN_STAGE_ACTUAL}}};
    const golden_stage *usual = orders[on_caller][0];
    return orders[on_caller][schedule->done[usual[0]] >= schedule->done[usual[GOLDEN_STAGES - 1]]];
}

static void golden_schedule_work(void *context, uint32_t part, unsigned thread) {
    golden_schedule *schedule = context;
    golden_helper *helper = schedule->pipeline->helper;
    const bool on_caller = thread == 0;
    if (part == 0 && schedule->pipeline->dismisses)
        golden_helper_dismiss(helper);
    golden_monitor_enter(schedule->monitor);
    for (bool wanted = true; wanted;) {
        bool ran = false;
        wanted = false;
        const golden_stage *order = golden_schedule_order(schedule, on_caller);
        for (size_t i = 0; i < GOLDEN_STAGES && !ran; i++) {
            const golden_stage stage = order[i];
            /* The second thread leaves the last band to the caller, and winds down meanwhile. */
            const bool last = schedule->done[stage] + 1 == schedule->pipeline->nbands;
            wanted |= golden_schedule_wants(schedule, stage) &&
                      (on_caller || !last || stage < GOLDEN_STAGE_COMPARE);
            ran = golden_schedule_can_run(schedule, stage, on_caller);
            if (ran)
                golden_schedule_do(schedule, stage);
        }
        ran = ran || golden_helper_do_inner_part(helper);
        wanted |= ran;
        if (wanted && !ran)
            golden_monitor_wait_briefly(schedule->monitor);
    }
    golden_monitor_leave(schedule->monitor);
}

golden_status golden_pipeline_run(const golden_pipeline *pipeline, golden_error *error) {
    if (pipeline->nslots == 1 || !golden_helper_start(pipeline->helper))
        return golden_pipeline_run_alone(pipeline, error);
    golden_schedule schedule = {.pipeline = pipeline,
                                .monitor = &pipeline->helper->monitor,
                                .stop = (uint64_t)pipeline->nbands * GOLDEN_STAGES,
                                .error = error};
    golden_helper_share(pipeline->helper, golden_schedule_work, &schedule, 2);
    return schedule.status;
}
