/* --recompress: the same pixels in fewer bytes, several files at a time. */
#include "golden-update/update.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "common/output.h"
#include "os/thread.h"
#include "store/accept.h"

typedef struct update_saving {
    size_t before, after;
} update_saving;

typedef struct update_squeeze {
    update_job *job;
    update_saving *savings; /* one for each change */
    golden_monitor monitor; /* guards `next` */
    size_t next;
} update_squeeze;

/* A later reader may hold the golden to any limits, so only identity will do. */
static golden_status update_verify_pixels(golden_input old, const golden_bytes *smaller,
                                          const golden_options *exact, golden_error *why) {
    golden_result result;
    golden_input fresh = golden_from_memory(smaller->data, smaller->nbytes);
    fresh.name = "the recompressed copy";
    if (golden_compare(old, fresh, exact, &result))
        return GOLDEN_OK;
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(why, result.error.status, "%s", result.error.message);
    return GOLDEN_FAIL(why, GOLDEN_E_SYSTEM, "%s: recompressing changed a pixel; left as it is",
                       old.name);
}

static golden_status update_shrink(const update_job *job, const update_change *change,
                                   update_saving *saving, golden_error *why) {
    const golden_options exact = {.pixel_limit = job->request->limits.options.pixel_limit,
                                  .threads = 1};
    golden_buffer old = {0};
    golden_bytes smaller = {0};
    golden_status status = golden_accept_check_path(change->golden, change->nroot, NULL, why);
    if (status == GOLDEN_OK)
        status = update_load_file(change->golden, &old, why);
    golden_input input = golden_from_memory(golden_buffer_text(&old), old.nbytes);
    input.name = change->golden;
    if (status == GOLDEN_OK)
        status = golden_recompress(input.data, input.nbytes, &exact, &smaller, why);
    *saving = (update_saving){old.nbytes, GOLDEN_MIN(smaller.nbytes, old.nbytes)};
    if (status == GOLDEN_OK && saving->after < saving->before) {
        status = update_verify_pixels(input, &smaller, &exact, why);
        if (status == GOLDEN_OK && job->mode != UPDATE_LIST)
            status = update_replace(change, &old, smaller.data, smaller.nbytes, why);
    }
    golden_bytes_free(&smaller);
    golden_buffer_free(&old);
    return status;
}

/* Shrinks one golden. False when none is left. *position is the one that was taken. */
static bool update_shrink_next(update_squeeze *squeeze, size_t *position) {
    golden_monitor_enter(&squeeze->monitor);
    *position = squeeze->next++;
    golden_monitor_leave(&squeeze->monitor);
    if (*position >= squeeze->job->nchanges)
        return false;
    update_change *change = &squeeze->job->changes[*position];
    golden_error why;
    if (change->problem == GOLDEN_OK && !change->shared &&
        update_shrink(squeeze->job, change, &squeeze->savings[*position], &why) != GOLDEN_OK)
        update_refuse(change, &why);
    return true;
}

static void update_shrink_all(void *context) {
    size_t position = 0;
    while (update_shrink_next(context, &position)) {
    }
}

static void update_shrink_in_parallel(update_squeeze *squeeze) {
    const update_job *job = squeeze->job;
    golden_thread helpers[TOOL_JOBS_MAX - 1];
    size_t njobs = job->request->jobs ? job->request->jobs : golden_processor_count();
    njobs = GOLDEN_MIN(GOLDEN_MIN(njobs, TOOL_JOBS_MAX), job->nchanges);
    size_t nhelpers = 0, position = 0;
    while (nhelpers + 1 < njobs &&
           golden_thread_start(&helpers[nhelpers], update_shrink_all, squeeze))
        nhelpers++;
    while (update_shrink_next(squeeze, &position))
        tool_progress(position + 1, job->nchanges, 0, job->changes[position].name);
    while (nhelpers > 0)
        golden_thread_join(&helpers[--nhelpers]);
    tool_progress_clear();
}

static void update_print_saving(const char *name, uint64_t before, uint64_t after) {
    golden_buffer line = {0};
    golden_put_printable(&line, name);
    golden_buffer_printf(&line, ": from %s to %s bytes\n", golden_grouped(before).text,
                         golden_grouped(after).text);
    tool_print(&line);
    golden_buffer_free(&line);
}

static void update_print_savings(update_job *job, const update_saving *savings) {
    uint64_t before = 0, after = 0;
    for (size_t i = 0; i < job->nchanges; i++) {
        const update_change *change = &job->changes[i];
        if (change->problem != GOLDEN_OK) {
            golden_error why;
            golden_error_set(&why, change->problem, "%s", golden_buffer_text(&change->why));
            update_complain(job, change->name, &why);
            continue;
        }
        before += savings[i].before;
        after += savings[i].after;
        if (savings[i].after == savings[i].before) {
            job->tally.unchanged++;
            continue;
        }
        job->tally.changed++;
        if (!job->request->quiet)
            update_print_saving(change->golden, savings[i].before, savings[i].after);
    }
    update_print_saving("in all", before, after);
}

golden_status update_recompress(update_job *job, golden_error *error) {
    update_squeeze squeeze = {.job = job};
    squeeze.savings = golden_allocate_zeroed(NULL, job->nchanges, sizeof *squeeze.savings);
    if (!squeeze.savings || !golden_monitor_init(&squeeze.monitor)) {
        golden_release(NULL, squeeze.savings);
        return GOLDEN_FAIL_MEMORY(error);
    }
    update_shrink_in_parallel(&squeeze);
    update_print_savings(job, squeeze.savings);
    golden_monitor_destroy(&squeeze.monitor);
    golden_release(NULL, squeeze.savings);
    return GOLDEN_OK;
}
