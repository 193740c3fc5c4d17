/* The scheduler. Each job is a thread that takes a row, runs it, examines it and takes the next, so
 * a long comparison holds up only its own job. The calling thread runs no row: it passes on what
 * has happened, so a slow reader of the report holds up no row and no time-out. It also
 * runs the setups and teardowns, between the phases into which they cut the run. */
#include "common/output.h"
#include "os/leftover.h"
#include "os/process.h"
#include "os/signals.h"
#include "suite/schedule.h"
#include "suite/timings.h"

_Static_assert(TOOL_JOBS_MAX < TOOL_LANES_MAX, "each job has a lane, and so has a service");

typedef struct tool_job {
    tool_schedule *schedule;
    unsigned lane;
    golden_thread thread;
} tool_job;

/* ---- The run ---- */

static golden_status tool_find_homes(tool_stage *stage, golden_error *error) {
    const tool_manifest *manifest = stage->manifest;
    char home[GOLDEN_PATH_MAX];
    stage->homes =
        (const char **)tool_arena_allocate(&stage->arena, manifest->nparts, sizeof(char *));
    for (size_t i = 0; stage->homes && i < manifest->nparts; i++) {
        const char *folder = manifest->parts[i]->folder;
        if (!tool_real_path(folder, home))
            return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, folder, "find the folder");
        stage->homes[i] = tool_arena_string(&stage->arena, home);
        if (!stage->homes[i])
            return GOLDEN_FAIL_MEMORY(error);
    }
    return stage->homes ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

golden_status tool_run_open(tool_run **run, const tool_manifest *manifest, golden_error *error) {
    tool_run *made = golden_allocate_zeroed(NULL, 1, sizeof *made);
    *run = NULL;
    if (!made)
        return GOLDEN_FAIL_MEMORY(error);
    if (!golden_monitor_init(&made->stage.monitor)) {
        golden_release(NULL, made);
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "cannot make a lock");
    }
    made->stage.manifest = made->stage.named.manifest = manifest;
    golden_status status = tool_find_homes(&made->stage, error);
    if (status == GOLDEN_OK)
        status = tool_signals_catch(error);
    if (status == GOLDEN_OK)
        status = tool_scratch_make(&made->stage.scratch, error);
    if (status == GOLDEN_OK)
        *run = made;
    else
        tool_run_close(made);
    return status;
}

void tool_run_close(tool_run *run) {
    golden_error error;
    if (!run)
        return;
    tool_stage *stage = &run->stage;
    for (tool_render *render = run->kept, *next; render; render = next) {
        next = render->next_kept;
        tool_render_free(render, stage);
    }
    tool_copies_free(stage);
    if (tool_scratch_remove(&stage->scratch, &error) != GOLDEN_OK)
        tool_warning("%s", error.message);
    tool_watch_free(&stage->watch);
    tool_named_free(&stage->named);
    tool_arena_free(&stage->arena);
    golden_monitor_destroy(&stage->monitor);
    golden_release(NULL, run);
    tool_progress_clear();
    tool_signals_release();
}

/* ---- Jobs ---- */

void tool_schedule_fail(tool_schedule *schedule, const golden_error *error) {
    golden_monitor_enter(&schedule->monitor);
    if (schedule->failure.status == GOLDEN_OK)
        schedule->failure = *error;
    golden_monitor_leave(&schedule->monitor);
    tool_stop_request();
}

void tool_tell_news(tool_schedule *schedule, size_t nnews) {
    const tool_plan *plan = schedule->plan;
    for (golden_error error; schedule->ntold < nnews && !tool_stopping(); schedule->ntold++) {
        const tool_news news = schedule->news[schedule->ntold];
        golden_status status = GOLDEN_OK;
        schedule->nreports[news.position] += news.finished;
        if (!news.finished)
            status = plan->started(plan->context, news.position, &error);
        else if (plan->finished)
            status = plan->finished(plan->context, news.position, &error);
        if (status != GOLDEN_OK)
            tool_schedule_fail(schedule, &error);
    }
}

void tool_post_news(tool_schedule *schedule, size_t position, bool finished) {
    golden_monitor_enter(&schedule->monitor);
    schedule->news[schedule->nnews++] = (tool_news){position, finished};
    golden_monitor_leave(&schedule->monitor);
    golden_monitor_wake_all(&schedule->monitor);
    if (schedule->unthreaded)
        tool_tell_news(schedule, schedule->nnews);
}

static void tool_work(void *context) {
    const tool_job *job = context;
    tool_schedule *schedule = job->schedule;
    golden_monitor_enter(&schedule->monitor);
    while (schedule->next < schedule->end && !schedule->cut && !tool_stopping() &&
           !tool_service_has_ended(&schedule->hooks)) {
        tool_task *task = &schedule->tasks[schedule->next++];
        golden_monitor_leave(&schedule->monitor);
        tool_work_on(schedule, task, job->lane);
        golden_monitor_enter(&schedule->monitor);
    }
    schedule->nworking--;
    golden_monitor_wake_all(&schedule->monitor);
    golden_monitor_leave(&schedule->monitor);
}

void tool_run_phase(tool_schedule *schedule, size_t start, size_t end) {
    const unsigned njobs = schedule->tasks[start].row->serial ? 1 : schedule->hooks.nlanes;
    tool_job jobs[TOOL_JOBS_MAX];
    unsigned nstarted = 0;
    golden_monitor_enter(&schedule->monitor);
    schedule->next = start;
    schedule->end = end;
    for (; nstarted < njobs && nstarted < end - start; nstarted++) {
        jobs[nstarted] = (tool_job){.schedule = schedule, .lane = nstarted};
        if (!golden_thread_start(&jobs[nstarted].thread, tool_work, &jobs[nstarted]))
            break;
    }
    schedule->nworking = nstarted;
    schedule->unthreaded = nstarted == 0;
    for (;;) {
        const size_t nnews = schedule->nnews;
        if (schedule->ntold < nnews && !tool_stopping()) {
            golden_monitor_leave(&schedule->monitor);
            tool_tell_news(schedule, nnews);
            golden_monitor_enter(&schedule->monitor);
        } else if (schedule->nworking > 0) {
            golden_monitor_wait(&schedule->monitor);
        } else {
            break;
        }
    }
    golden_monitor_leave(&schedule->monitor);
    for (unsigned i = 0; i < nstarted; i++)
        golden_thread_join(&jobs[i].thread);
    if (schedule->unthreaded) {
        schedule->nworking = 1;
        tool_work(&(tool_job){.schedule = schedule});
    }
}

/* ---- The schedule ---- */

/* After a cut, a row that failed may be waiting for another that will never run. */
static void tool_finish_stranded(tool_schedule *schedule) {
    for (size_t i = 0; i < schedule->ntasks && schedule->cut; i++) {
        const tool_task *task = &schedule->tasks[i];
        if (task->examined && task->failed && task->nwaits > 0)
            tool_post_news(schedule, task->position, true);
    }
    tool_tell_news(schedule, schedule->nnews);
}

/* The goldens are stamped before any command runs, since one row might write another's. */
static golden_status tool_run_watched(tool_schedule *schedule, const tool_selection *selection,
                                      golden_error *error) {
    tool_stage *stage = &schedule->run->stage;
    golden_error teardown = {0}, touched = {0};
    stage->watch.two_threads = stage->nhelpers > 0;
    golden_status status = tool_watch_begin(&stage->watch, stage->manifest, selection, error);
    if (status != GOLDEN_OK)
        return status;
    tool_leftovers_adopt();
    for (size_t i = 0; i < schedule->ntasks && status == GOLDEN_OK; i++)
        if (!schedule->tasks[i].need)
            status = tool_copies_prepare(stage, schedule->tasks[i].row, error);
    for (size_t i = 0; i < schedule->ntasks && status == GOLDEN_OK && tool_goes_on(schedule);)
        i = tool_run_group(schedule, i, &teardown);
    tool_leftovers_end_adopted(stage->scratch.path);
    tool_finish_stranded(schedule);
    golden_names_sort(&schedule->touched);
    if (tool_watch_end(&stage->watch, stage->manifest, &schedule->touched, &touched) == GOLDEN_OK)
        touched.status = GOLDEN_OK;
    const golden_error *const troubles[] = {&schedule->failure, &touched, &teardown};
    for (size_t i = 0; i < GOLDEN_COUNT(troubles); i++) {
        if (troubles[i]->status != GOLDEN_OK && (status != GOLDEN_OK || tool_stop_signal()))
            tool_error("%s", troubles[i]->message);
        else if (troubles[i]->status != GOLDEN_OK)
            status = GOLDEN_FAIL(error, troubles[i]->status, "%s", troubles[i]->message);
    }
    return status;
}

static golden_status tool_run_tasks(tool_schedule *schedule, const tool_selection *selection,
                                    golden_error *error) {
    tool_stage *stage = &schedule->run->stage;
    const unsigned wanted =
        GOLDEN_MIN(schedule->plan->jobs ? schedule->plan->jobs : golden_job_count(), TOOL_JOBS_MAX);
    const unsigned nservices = stage->manifest->nservices > 0;
    unsigned nlanes = (unsigned)GOLDEN_MIN(wanted, GOLDEN_MAX(schedule->ntasks, 1)) + nservices;
    if (!golden_monitor_init(&schedule->monitor))
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "cannot make a lock");
    const unsigned nasked = nlanes;
    golden_status status = tool_lanes_open(&nlanes, error);
    if (status == GOLDEN_OK) {
        /* Helpers open files too, so there are none when those are short. */
        stage->nhelpers = nlanes < nasked ? 0 : wanted - 1;
        schedule->hooks = (tool_hooks){.stage = stage, .nlanes = nlanes - nservices};
        status = nlanes > nservices
                     ? tool_run_watched(schedule, selection, error)
                     : GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                                   "the limit on open files is too low for a service and a row");
        tool_lanes_close();
    }
    golden_monitor_destroy(&schedule->monitor);
    return status;
}

static golden_status tool_account(const tool_schedule *schedule, const tool_selection *selection,
                                  golden_error *error) {
    for (size_t i = 0; i < selection->nrows; i++)
        if (schedule->nreports[i] > 1 || (schedule->nreports[i] == 0 && !schedule->cut))
            return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "row '%s' reported %u times, and not once",
                               selection->rows[i]->name, schedule->nreports[i]);
    return GOLDEN_OK;
}

golden_status tool_run_rows(tool_run *run, const tool_selection *selection, const tool_plan *plan,
                            golden_error *error) {
    const tool_manifest *manifest = run->stage.manifest;
    const size_t nrows = selection->nrows;
    tool_schedule schedule = {.run = run, .plan = plan};
    tool_arena *arena = &schedule.arena;
    run->stage.variant = plan->variant;
    schedule.news = tool_arena_allocate(arena, 2 * nrows, sizeof(tool_news));
    schedule.nreports = tool_arena_allocate(arena, nrows, 1);
    schedule.milliseconds = tool_arena_allocate(arena, manifest->nrows, sizeof(uint32_t));
    char *cached = plan->timings ? NULL : tool_timings_path(manifest);
    const char *timings = plan->timings ? plan->timings : cached;
    golden_status status = GOLDEN_OK;
    if (!schedule.news || !schedule.nreports || !schedule.milliseconds)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && timings)
        tool_timings_load(manifest, timings, schedule.milliseconds);
    if (status == GOLDEN_OK)
        status = tool_make_tasks(&schedule, selection, error);
    if (status == GOLDEN_OK)
        status = tool_run_tasks(&schedule, selection, error);
    if (tool_stop_signal())
        status = GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped by %s", tool_stop_signal());
    if (status == GOLDEN_OK)
        status = tool_account(&schedule, selection, error);
    if (status == GOLDEN_OK)
        tool_copies_warn(&run->stage);
    if (status == GOLDEN_OK && timings &&
        !tool_timings_save(manifest, timings, schedule.milliseconds) && plan->timings)
        tool_warning(
            "--timings: %s is left as it is, since it is no timings file or cannot be written",
            timings);
    golden_release(NULL, cached);
    golden_names_free(&schedule.touched);
    tool_arena_free(arena);
    return status;
}
