/* The scheduler. Each job is a thread that takes a row, runs it, examines it and takes the next, so
 * a long comparison holds up only its own job. The calling thread runs no row: it passes on what
 * has happened, so a slow reader of the report holds up no row and no time-out. */
#include "suite/scheduler.h"
#include "suite/render.h"
#include "suite/timings.h"
#include "suite/words.h"
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "os/process.h"
#include "os/scratch.h"
#include "os/signals.h"
#include "os/leftover.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(TOOL_JOBS_MAX <= TOOL_LANES_MAX, "each job has a lane");

typedef struct tool_shared_copy {
    const char *path; /* null until a row needs it */
    tool_stamp stamp;
} tool_shared_copy;

struct tool_run {
    const tool_manifest *manifest;
    tool_scratch scratch;
    tool_stage stage;
    tool_shared_copy *copies; /* one for each fixture */
    tool_arena arena;
    char home[GOLDEN_PATH_MAX];
};

typedef struct tool_ticket {
    size_t position;
    const tool_row *row;
    uint64_t weight; /* the greater, the sooner it starts */
    tool_stamp golden;
} tool_ticket;

typedef struct tool_news {
    size_t position;
    bool finished;
} tool_news;

typedef struct tool_schedule {
    tool_run *run;
    const tool_plan *plan;
    tool_ticket *tickets; /* in the order of starting */
    size_t ntickets;
    uint32_t *milliseconds; /* by row index; a job writes only its own row's */
    bool unthreaded;        /* no thread could be started, so the caller is the one job */
    /* The caller's alone. */
    size_t ntold;
    uint8_t *nreports; /* by position */
    /* Under the monitor. */
    golden_monitor monitor;
    size_t next, end; /* the tickets of this phase that no job has taken */
    unsigned nworking;
    tool_news *news; /* room for two for each ticket */
    size_t nnews;
    golden_error failure; /* the first */
} tool_schedule;

typedef struct tool_job {
    tool_schedule *schedule;
    unsigned lane;
    golden_thread thread;
} tool_job;

/* ---- The run ---- */

golden_status tool_run_open(tool_run **run, const tool_manifest *manifest, golden_error *error) {
    tool_run *made = golden_allocate_zeroed(NULL, 1, sizeof *made);
    *run = NULL;
    if (!made)
        return GOLDEN_FAIL_MEMORY(error);
    made->manifest = manifest;
    made->copies = tool_arena_allocate(&made->arena, manifest->nfixtures, sizeof *made->copies);
    golden_status status = made->copies ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && !tool_real_path(manifest->folder, made->home))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_READ, manifest->folder, "find the folder");
    if (status == GOLDEN_OK)
        status = tool_signals_catch(error);
    if (status == GOLDEN_OK)
        status = tool_scratch_make(&made->scratch, error);
    if (status != GOLDEN_OK) {
        tool_run_close(made);
        return status;
    }
    made->stage = (tool_stage){made->scratch.path, made->home};
    *run = made;
    return GOLDEN_OK;
}

void tool_run_close(tool_run *run) {
    golden_error error;
    if (!run)
        return;
    if (tool_scratch_remove(&run->scratch, &error) != GOLDEN_OK)
        tool_warning("%s", error.message);
    tool_arena_free(&run->arena);
    golden_release(NULL, run);
    tool_progress_clear();
    tool_signals_release();
}

golden_status tool_run_keep(tool_run *run, const tool_row *row, const tool_render *render,
                            char **path, golden_error *error) {
    golden_file_info info;
    *path = golden_format_string(NULL, "%s/kept-%zu%s", run->scratch.path, row->index,
                                 strrchr(render->out, '.'));
    if (!*path)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = golden_file_look(render->out, false, &info, error);
    /* What a link points to may go with the row's folder, or be written by the next row. */
    if (status == GOLDEN_OK)
        status = info.kind == GOLDEN_FILE_LINK ? tool_file_copy(render->out, *path, error)
                                               : tool_file_rename(render->out, *path, error);
    if (status != GOLDEN_OK) {
        golden_release(NULL, *path);
        *path = NULL;
    }
    return status;
}

/* ---- Shared fixtures ---- */

static golden_status tool_share_fixture(tool_run *run, const tool_row *row, golden_error *error) {
    if (!row->fixture || row->private_fixture || run->copies[row->fixture->index].path ||
        !(tool_holes_in_command(row) & TOOL_HOLE_BIT(TOOL_HOLE_FIXTURE)))
        return GOLDEN_OK;
    tool_shared_copy *copy = &run->copies[row->fixture->index];
    golden_buffer path = {0};
    tool_put_shared_fixture(&path, &run->stage, row->fixture);
    copy->path = path.failed ? NULL : tool_arena_string(&run->arena, golden_buffer_text(&path));
    golden_buffer_free(&path);
    if (!copy->path)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = golden_folder_make_above(copy->path, error);
    if (status == GOLDEN_OK)
        status = tool_file_copy(row->fixture->path, copy->path, error);
    return status == GOLDEN_OK ? tool_stamp_take(copy->path, &copy->stamp, error) : status;
}

static void tool_warn_of_written_fixtures(const tool_run *run) {
    for (size_t i = 0; i < run->manifest->nfixtures; i++) {
        const tool_shared_copy *copy = &run->copies[i];
        const tool_fixture *fixture = run->manifest->fixtures[i];
        bool changed = false;
        if (copy->path && tool_stamp_check(copy->path, &copy->stamp, &changed, NULL) == GOLDEN_OK &&
            changed)
            tool_warning("%s:%u: a row wrote to the run's copy of %s, which other rows see; "
                         "@private gives each row its own",
                         run->manifest->path, fixture->line, fixture->path);
    }
}

/* ---- Jobs ---- */

static void tool_schedule_fail(tool_schedule *schedule, const golden_error *error) {
    golden_monitor_enter(&schedule->monitor);
    if (schedule->failure.status == GOLDEN_OK)
        schedule->failure = *error;
    golden_monitor_leave(&schedule->monitor);
    tool_stop_request();
}

/* Passes on the news up to `nnews`. The monitor is not held. */
static void tool_tell_news(tool_schedule *schedule, size_t nnews) {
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

static void tool_post_news(tool_schedule *schedule, size_t position, bool finished) {
    golden_monitor_enter(&schedule->monitor);
    schedule->news[schedule->nnews++] = (tool_news){position, finished};
    golden_monitor_leave(&schedule->monitor);
    golden_monitor_wake_all(&schedule->monitor);
    if (schedule->unthreaded)
        tool_tell_news(schedule, schedule->nnews);
}

static void tool_work_on(const tool_job *job, const tool_ticket *ticket, tool_booth *booths) {
    tool_schedule *schedule = job->schedule;
    const tool_plan *plan = schedule->plan;
    const unsigned nwanted = plan->nrenders > 1 ? TOOL_RENDERS_MAX : 1;
    tool_take take = {&schedule->run->stage, ticket->row, &ticket->golden, job->lane, 0};
    tool_render renders[TOOL_RENDERS_MAX];
    golden_error error;
    golden_status status = GOLDEN_OK;
    if (plan->started)
        tool_post_news(schedule, ticket->position, false);
    do
        status = tool_render_row(&booths[take.number], &take, &renders[take.number], &error);
    while (++take.number < nwanted && status == GOLDEN_OK && !tool_stopping() &&
           renders[take.number - 1].ending == TOOL_RENDERED);
    const bool examined = status == GOLDEN_OK && !tool_stopping();
    if (examined) {
        schedule->milliseconds[ticket->row->index] = (uint32_t)(renders[0].microseconds / 1000);
        status = plan->examine(plan->context, ticket->position, renders, take.number, &error);
    }
    for (unsigned i = 0; i < take.number; i++)
        tool_booth_clear(&booths[i]);
    if (status != GOLDEN_OK)
        tool_schedule_fail(schedule, &error);
    else if (examined)
        tool_post_news(schedule, ticket->position, true);
}

static void tool_work(void *context) {
    const tool_job *job = context;
    tool_schedule *schedule = job->schedule;
    tool_booth booths[TOOL_RENDERS_MAX];
    memset(booths, 0, sizeof booths);
    golden_monitor_enter(&schedule->monitor);
    while (schedule->next < schedule->end && !tool_stopping()) {
        const tool_ticket *ticket = &schedule->tickets[schedule->next++];
        golden_monitor_leave(&schedule->monitor);
        tool_work_on(job, ticket, booths);
        golden_monitor_enter(&schedule->monitor);
    }
    schedule->nworking--;
    golden_monitor_wake_all(&schedule->monitor);
    golden_monitor_leave(&schedule->monitor);
    for (size_t i = 0; i < TOOL_RENDERS_MAX; i++)
        tool_booth_free(&booths[i]);
}

/* Runs the tickets up to `end`, on as many of `njobs` threads as can be started. */
static void tool_run_phase(tool_schedule *schedule, size_t end, unsigned njobs) {
    tool_job jobs[TOOL_JOBS_MAX];
    unsigned nstarted = 0;
    golden_monitor_enter(&schedule->monitor);
    schedule->end = end;
    for (; nstarted < njobs && nstarted < end - schedule->next; nstarted++) {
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

/* The slowest go first: by what they took, and where that is not known, by the time that they were
 * given. Rows that run one at a time gain nothing from that, and keep the manifest's order. */
static uint64_t tool_weigh(const tool_schedule *schedule, const tool_row *row) {
    if (row->serial)
        return 0;
    if (schedule->plan->jobs == 1)
        return 1;
    return (uint64_t)schedule->milliseconds[row->index] << 32 | row->timeout_ms;
}

static int tool_order_tickets(const void *a, const void *b) {
    const tool_ticket *first = a, *second = b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    return (first->position > second->position) - (first->position < second->position);
}

/* Every golden is stamped before any row runs, since one row might write another's. */
static golden_status tool_issue_tickets(tool_schedule *schedule, const tool_selection *selection,
                                        golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < selection->nrows && status == GOLDEN_OK; i++) {
        const tool_row *row = selection->rows[i];
        tool_ticket *ticket = &schedule->tickets[i];
        *ticket = (tool_ticket){.position = i, .row = row, .weight = tool_weigh(schedule, row)};
        status = tool_share_fixture(schedule->run, row, error);
        if (status == GOLDEN_OK && row->golden)
            status = tool_stamp_take(row->golden, &ticket->golden, error);
    }
    if (status == GOLDEN_OK)
        qsort(schedule->tickets, schedule->ntickets, sizeof(tool_ticket), tool_order_tickets);
    return status;
}

static golden_status tool_run_tickets(tool_schedule *schedule, golden_error *error) {
    const unsigned wanted = schedule->plan->jobs ? schedule->plan->jobs : golden_processor_count();
    unsigned njobs = (unsigned)GOLDEN_MIN(GOLDEN_MIN(wanted, TOOL_JOBS_MAX), schedule->ntickets);
    size_t nparallel = 0;
    while (nparallel < schedule->ntickets && !schedule->tickets[nparallel].row->serial)
        nparallel++;
    if (!golden_monitor_init(&schedule->monitor))
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "cannot make a lock");
    const golden_status status = tool_lanes_open(&njobs, error);
    if (status == GOLDEN_OK) {
        tool_leftovers_adopt();
        tool_run_phase(schedule, nparallel, njobs);
        tool_run_phase(schedule, schedule->ntickets, 1);
        tool_leftovers_end_adopted(schedule->run->scratch.path);
        tool_lanes_close();
    }
    golden_monitor_destroy(&schedule->monitor);
    return status;
}

static golden_status tool_account(const tool_schedule *schedule, const tool_selection *selection,
                                  golden_error *error) {
    if (tool_stop_signal())
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped by %s",
                           tool_stop_signal());
    const golden_status failure = schedule->failure.status;
    if (failure != GOLDEN_OK)
        return GOLDEN_FAIL(error, failure, "%s", schedule->failure.message);
    for (size_t i = 0; i < selection->nrows; i++)
        if (schedule->nreports[i] != 1)
            return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "row '%s' reported %u times, and not once",
                               selection->rows[i]->name, schedule->nreports[i]);
    return GOLDEN_OK;
}

golden_status tool_run_rows(tool_run *run, const tool_selection *selection, const tool_plan *plan,
                            golden_error *error) {
    const tool_manifest *manifest = run->manifest;
    const size_t nrows = selection->nrows;
    tool_arena arena = {0};
    tool_schedule schedule = {.run = run, .plan = plan, .ntickets = nrows};
    schedule.tickets = tool_arena_allocate(&arena, nrows, sizeof(tool_ticket));
    schedule.news = tool_arena_allocate(&arena, 2 * nrows, sizeof(tool_news));
    schedule.nreports = tool_arena_allocate(&arena, nrows, 1);
    schedule.milliseconds = tool_arena_allocate(&arena, manifest->nrows, sizeof(uint32_t));
    char *cached = plan->timings ? NULL : tool_timings_path(manifest);
    const char *timings = plan->timings ? plan->timings : cached;
    golden_status status = GOLDEN_OK;
    if (!schedule.tickets || !schedule.news || !schedule.nreports || !schedule.milliseconds)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && timings)
        tool_timings_load(manifest, timings, schedule.milliseconds);
    if (status == GOLDEN_OK)
        status = tool_issue_tickets(&schedule, selection, error);
    if (status == GOLDEN_OK)
        status = tool_run_tickets(&schedule, error);
    if (status == GOLDEN_OK)
        status = tool_account(&schedule, selection, error);
    if (status == GOLDEN_OK)
        tool_warn_of_written_fixtures(run);
    if (status == GOLDEN_OK && timings)
        tool_timings_save(manifest, timings, schedule.milliseconds);
    golden_release(NULL, cached);
    tool_arena_free(&arena);
    return status;
}
