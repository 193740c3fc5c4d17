/* --recompress: the same pixels in fewer bytes, several files at a time. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "os/signals.h"
#include "check/check.h"
#include "suite/touched.h"

/* What a thread makes of one golden. */
typedef struct update_copy {
    golden_buffer old;
    golden_bytes smaller;
    bool done;
} update_copy;

/* Any thread encodes. The main one prints and writes, in the order of the list. */
typedef struct update_squeeze {
    update_job *job;
    update_copy *copies;    /* one for each change */
    golden_monitor monitor; /* guards `ntaken`, and each `done` */
    size_t ntaken, nsettled;
    uint64_t before, after; /* bytes in all */
    golden_names touched;   /* the digests of goldens that commands overwrote, sorted */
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

static golden_status update_shrink(const update_squeeze *squeeze, const update_change *change,
                                   update_copy *copy, golden_error *why) {
    const golden_options exact = {.pixel_limit = squeeze->job->request->limits.options.pixel_limit,
                                  .threads = 1};
    golden_status status = golden_accept_check_path(change->golden, change->nroot, why);
    if (status == GOLDEN_OK)
        status = golden_load_regular(change->golden, &copy->old, why);
    golden_input input = golden_from_memory(golden_buffer_text(&copy->old), copy->old.nbytes);
    input.name = change->golden;
    if (status != GOLDEN_OK)
        return status;
    /* Such a golden is known by its bytes, and with others it would pass. */
    if (squeeze->touched.count > 0 &&
        golden_names_have(&squeeze->touched, golden_sha256_of(input.data, input.nbytes).text))
        return GOLDEN_FAIL(why, GOLDEN_E_REFUSED,
                           "%s changed during an earlier run; restore it first", input.name);
    status = golden_recompress(input.data, input.nbytes, &exact, &copy->smaller, why);
    if (status == GOLDEN_OK)
        return update_verify_pixels(input, &copy->smaller, &exact, why);
    /* golden_recompress knows no file name. If the file is at fault, this message has it. */
    golden_result result;
    if (!golden_compare(input, input, &exact, &result) && result.error.status == status)
        *why = result.error;
    return status;
}

/* False when no golden is left to take. */
static bool update_shrink_next(update_squeeze *squeeze) {
    golden_monitor_enter(&squeeze->monitor);
    const size_t position = squeeze->ntaken++;
    golden_monitor_leave(&squeeze->monitor);
    if (position >= squeeze->job->nchanges)
        return false;
    update_change *change = &squeeze->job->changes[position];
    golden_error why;
    if (change->problem == GOLDEN_OK && !change->repeat &&
        update_shrink(squeeze, change, &squeeze->copies[position], &why) != GOLDEN_OK)
        update_refuse(change, &why);
    golden_monitor_enter(&squeeze->monitor);
    squeeze->copies[position].done = true;
    golden_monitor_leave(&squeeze->monitor);
    return true;
}

static void update_shrink_all(void *context) {
    while (update_shrink_next(context))
        continue;
}

static void update_print_saving(const char *name, uint64_t before, uint64_t after) {
    golden_buffer line = {0};
    golden_put_printable(&line, name);
    golden_buffer_printf(&line, ": from %s to %s bytes\n", golden_grouped(before).text,
                         golden_grouped(after).text);
    tool_print(&line);
    golden_buffer_free(&line);
}

static void update_settle(update_squeeze *squeeze, const update_change *change,
                          const update_copy *copy) {
    update_job *job = squeeze->job;
    const size_t before = copy->old.nbytes, after = GOLDEN_MIN(copy->smaller.nbytes, before);
    golden_error why;
    if (update_report_problem(job, change) || tool_output_lost())
        return;
    /* Ctrl-C must not leave the temporary file among the goldens. */
    tool_signals_defer(true);
    const bool failed = after < before && job->mode != UPDATE_LIST &&
                        golden_accept_replace(change->golden, change->nroot, &copy->old,
                                              copy->smaller.data, after, &why) != GOLDEN_OK;
    tool_signals_defer(false);
    if (failed) {
        update_complain(job, change->name, &why);
        return;
    }
    squeeze->before += before;
    squeeze->after += after;
    job->tally.changed += after < before;
    job->tally.unchanged += after == before;
    if (after < before && !job->request->quiet)
        update_print_saving(change->golden, before, after);
}

/* Settles the copies that are ready, as far as the first that is not. */
static void update_settle_ready(update_squeeze *squeeze) {
    const update_job *job = squeeze->job;
    for (; squeeze->nsettled < job->nchanges; squeeze->nsettled++) {
        const update_change *change = &job->changes[squeeze->nsettled];
        update_copy *copy = &squeeze->copies[squeeze->nsettled];
        golden_monitor_enter(&squeeze->monitor);
        const bool done = copy->done;
        golden_monitor_leave(&squeeze->monitor);
        if (!done)
            return;
        update_settle(squeeze, change, copy);
        golden_buffer_free(&copy->old);
        golden_bytes_free(&copy->smaller);
        tool_progress(squeeze->nsettled + 1, job->nchanges, job->tally.refused, change->name);
    }
}

static void update_shrink_in_parallel(update_squeeze *squeeze) {
    const update_job *job = squeeze->job;
    golden_thread threads[TOOL_JOBS_MAX - 1];
    size_t njobs = job->request->jobs ? job->request->jobs : golden_job_count();
    njobs = GOLDEN_MIN(GOLDEN_MIN(njobs, TOOL_JOBS_MAX), job->nchanges);
    size_t nthreads = 0;
    while (nthreads + 1 < njobs &&
           golden_thread_start(&threads[nthreads], update_shrink_all, squeeze))
        nthreads++;
    while (update_shrink_next(squeeze))
        update_settle_ready(squeeze);
    while (nthreads > 0)
        golden_thread_join(&threads[--nthreads]);
    update_settle_ready(squeeze);
    tool_progress_clear();
}

/* Without a manifest, the suite's list would lie in one of the places of golden.conf. */
static golden_status update_recall_touched(const update_job *job, golden_names *digests,
                                           golden_error *error) {
    golden_status status = tool_touched_digests(".", digests, error);
    if (status == GOLDEN_OK)
        status = tool_touched_digests(job->goldens, digests, error);
    for (size_t i = 0; job->manifest && i < job->manifest->nparts && status == GOLDEN_OK; i++)
        status = tool_touched_digests(job->manifest->parts[i]->folder, digests, error);
    golden_names_sort(digests);
    return status;
}

golden_status update_recompress(update_job *job, golden_error *error) {
    update_squeeze squeeze = {.job = job};
    golden_status status = update_recall_touched(job, &squeeze.touched, error);
    squeeze.copies = golden_allocate_zeroed(NULL, job->nchanges, sizeof *squeeze.copies);
    if (status == GOLDEN_OK && (!squeeze.copies || !golden_monitor_init(&squeeze.monitor)))
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK) {
        update_shrink_in_parallel(&squeeze);
        update_print_saving("in all", squeeze.before, squeeze.after);
        golden_monitor_destroy(&squeeze.monitor);
    }
    golden_release(NULL, squeeze.copies);
    golden_names_free(&squeeze.touched);
    return status;
}
