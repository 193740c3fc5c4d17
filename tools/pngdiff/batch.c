/* The pairs of a listing are compared in parallel, and reported in order. */
#include "pngdiff/batch.h"

#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "os/os.h"
#include "os/signals.h"
#include "pngdiff/markdown.h"
#include "pngdiff/pair.h"
#include "pngdiff/row.h"
#include "pngdiff/workspace.h"
#include "review/page.h"

#include <stdlib.h>
#include <string.h>

/* The rows that may be ahead of the report. It bounds the memory behind one slow pair. */
enum {
    PNGDIFF_WINDOW = 2048
};

typedef struct pngdiff_batch {
    const pngdiff_settings *settings;
    const pngdiff_listing *listing;
    pngdiff_row *window; /* row i waits in slot i % nslots */
    size_t nslots;

    /* Guards what follows, the window and all printing. */
    golden_monitor monitor;
    size_t nstarted, ndone, nreported;
    size_t npassed, nrecorded, nacceptable;
    int code;
    golden_buffer out;
    tool_groups groups;        /* for text */
    pngdiff_markdown markdown; /* which is printed only at the end */
} pngdiff_batch;

/* A failure with the changes of an earlier one takes a single line. */
static void pngdiff_put_row_text(pngdiff_batch *batch, const pngdiff_row *row, const char *path) {
    golden_buffer *out = &batch->out;
    const char *first =
        row->code == TOOL_EXIT_PASS ? NULL : tool_groups_add(&batch->groups, path, row->likeness);
    golden_put_printable(out, path);
    golden_buffer_printf(out, ": %s", golden_buffer_text(&row->summary));
    if (first) {
        golden_buffer_puts(out, "; the same changes as ");
        golden_put_printable(out, first);
    }
    golden_buffer_putc(out, '\n');
    if (!first || batch->settings->verbose)
        golden_buffer_puts(out, golden_buffer_text(&row->details));
}

static void pngdiff_report_row(pngdiff_batch *batch, pngdiff_row *row, const pngdiff_item *item) {
    const pngdiff_settings *settings = batch->settings;
    pngdiff_row_print_trouble(row);
    batch->out.failed |= pngdiff_row_is_cut_short(row);
    if (settings->format == PNGDIFF_JSON)
        golden_buffer_printf(&batch->out, "%s\n%s", batch->nreported ? "," : "",
                             golden_buffer_text(&row->details));
    else if (row->summary.nbytes && settings->format == PNGDIFF_MARKDOWN)
        pngdiff_markdown_add(&batch->markdown, item->path, row);
    else if (row->summary.nbytes)
        pngdiff_put_row_text(batch, row, item->path);
    if (settings->show && row->drawable)
        pngdiff_put_item_pictures(&batch->out, item, golden_buffer_text(&row->variant), settings);
    pngdiff_row_free(row);
    tool_print(&batch->out);
}

static void pngdiff_hand_in(pngdiff_batch *batch, size_t index, const pngdiff_row *row) {
    pngdiff_row *slot = &batch->window[index % batch->nslots];
    *slot = *row;
    slot->done = true;
    batch->ndone++;
    batch->npassed += row->code == TOOL_EXIT_PASS;
    batch->nrecorded += row->recorded;
    batch->nacceptable += row->acceptable;
    batch->code = GOLDEN_MAX(batch->code, row->code);
    for (; batch->window[batch->nreported % batch->nslots].done; batch->nreported++)
        pngdiff_report_row(batch, &batch->window[batch->nreported % batch->nslots],
                           &batch->listing->items[batch->nreported]);
    if (!batch->settings->quiet)
        tool_progress(batch->ndone, batch->listing->count, batch->ndone - batch->npassed,
                      batch->listing->items[index].path);
    golden_monitor_wake_all(&batch->monitor);
}

static void pngdiff_work(void *context) {
    pngdiff_batch *batch = context;
    /* Enough for a pair of screenshots on one thread. Without it, the work is only slower. */
    const size_t nbytes = (size_t)1 << 20;
    pngdiff_workspace workspace;
    pngdiff_workspace_init(&workspace, golden_allocate(NULL, nbytes, 1), nbytes);
    golden_monitor_enter(&batch->monitor);
    while (batch->nstarted < batch->listing->count && !tool_output_lost() && !tool_stopping()) {
        if (batch->nstarted - batch->nreported == batch->nslots) {
            golden_monitor_wait(&batch->monitor);
            continue;
        }
        size_t index = batch->nstarted++;
        pngdiff_row row;
        golden_monitor_leave(&batch->monitor);
        pngdiff_row_compare(&row, &batch->listing->items[index], batch->settings,
                            &workspace.allocator);
        golden_monitor_enter(&batch->monitor);
        pngdiff_hand_in(batch, index, &row);
    }
    golden_monitor_leave(&batch->monitor);
    golden_release(NULL, workspace.bytes);
}

/* The calling thread is one of the workers, so threads that fail to start cost only time. */
static golden_status pngdiff_run_workers(pngdiff_batch *batch, size_t nworkers,
                                         golden_error *error) {
    golden_status status = GOLDEN_OK;
    size_t nthreads = 0;
    golden_thread *threads = golden_allocate(NULL, nworkers, sizeof *threads);
    batch->nslots = GOLDEN_MIN(batch->listing->count, PNGDIFF_WINDOW);
    batch->window = golden_allocate_zeroed(NULL, batch->nslots, sizeof *batch->window);
    if (!threads || !batch->window || !golden_monitor_init(&batch->monitor)) {
        status = GOLDEN_FAIL_MEMORY(error);
        goto done;
    }
    while (nthreads + 1 < nworkers && golden_thread_start(&threads[nthreads], pngdiff_work, batch))
        nthreads++;
    pngdiff_work(batch);
    while (nthreads)
        golden_thread_join(&threads[--nthreads]);
    golden_monitor_destroy(&batch->monitor);
done:
    golden_release(NULL, threads);
    golden_release(NULL, batch->window);
    return status;
}

static size_t pngdiff_count_workers(const pngdiff_settings *settings, size_t npairs) {
    size_t nworkers = settings->njobs ? settings->njobs : golden_job_count();
    if (settings->limits.options.threads)
        nworkers = GOLDEN_MIN(nworkers, settings->limits.options.threads);
    return GOLDEN_MIN(nworkers, npairs);
}

static bool pngdiff_name_is_gone(void *names, const char *name) {
    return !golden_names_have(names, name);
}

/* What could not be compared counts as gone, or its frame of an earlier run could be accepted. */
static golden_status pngdiff_sweep(const pngdiff_batch *batch, golden_error *error) {
    golden_names names = {0};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < batch->listing->count && status == GOLDEN_OK; i++) {
        const pngdiff_item *item = &batch->listing->items[i];
        if (item->status == GOLDEN_OK)
            status = golden_names_add(&names, item->path, pngdiff_name_length(item->path), error);
    }
    golden_names_sort(&names);
    if (status == GOLDEN_OK)
        status = golden_results_sweep(batch->settings->out, &batch->settings->filing.owner, 1,
                                      pngdiff_name_is_gone, &names, error);
    golden_names_free(&names);
    return status;
}

static golden_status pngdiff_compare_all(pngdiff_batch *batch, pngdiff_settings *settings,
                                         pngdiff_listing *listing, golden_error *error) {
    pngdiff_listing_check_names(listing);
    if (listing->failed)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = pngdiff_keep_apart(settings->limits.mask_path, settings->out, error);
    if (status == GOLDEN_OK)
        status = tool_limits_load_mask(&settings->limits, error);
    const size_t nworkers = pngdiff_count_workers(settings, listing->count);
    if (nworkers > 1)
        settings->limits.options.threads = 1;
    (void)tool_color(); /* settled now, so that the workers only read the answer */
    if (status == GOLDEN_OK && nworkers)
        status = pngdiff_run_workers(batch, nworkers, error);
    if (status == GOLDEN_OK && tool_stopping())
        status = GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped before every pair was compared");
    if (status == GOLDEN_OK && settings->out)
        status = pngdiff_sweep(batch, error);
    if (status == GOLDEN_OK && settings->out)
        status = tool_page_update(settings->out, NULL, error);
    return status;
}

static void pngdiff_end_json(pngdiff_batch *batch, const golden_error *trouble) {
    golden_buffer *out = &batch->out;
    golden_buffer_printf(out, "%s], \"passed\": %zu, \"failed\": %zu, \"pass\": %s",
                         batch->ndone ? "\n" : "", batch->npassed, batch->ndone - batch->npassed,
                         batch->code == TOOL_EXIT_PASS ? "true" : "false");
    if (trouble) {
        golden_buffer_printf(out,
                             ", \"status\": \"error\", \"error\": {\"code\": \"%s\", \"message\": ",
                             golden_status_code(trouble->status));
        golden_put_json_string(out, trouble->message);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_puts(out, "}\n");
}

/* The lines that lead to the results folder, if this run put anything there. */
static void pngdiff_put_next_steps(golden_buffer *out, const pngdiff_batch *batch) {
    const pngdiff_settings *settings = batch->settings;
    if (batch->nrecorded) {
        golden_buffer_puts(out, "review: ");
        pngdiff_put_page_path(out, settings->out);
    }
    if (batch->nacceptable) {
        golden_buffer_puts(out, "accept: ");
        golden_put_accept_command(out, settings->out, settings->filing.route, NULL);
        golden_buffer_putc(out, '\n');
    }
}

static void pngdiff_end_report(pngdiff_batch *batch, const golden_error *trouble) {
    const pngdiff_settings *settings = batch->settings;
    const size_t nfailed = batch->ndone - batch->npassed;
    golden_buffer steps = {0};
    if (!trouble)
        pngdiff_put_next_steps(&steps, batch);
    batch->out.failed |= steps.failed;
    if (settings->format == PNGDIFF_JSON) {
        pngdiff_end_json(batch, trouble);
    } else if (settings->format == PNGDIFF_MARKDOWN) {
        pngdiff_markdown_end(&batch->markdown, batch->npassed, trouble, &steps, &batch->out);
    } else if (!settings->quiet && (batch->ndone || !trouble)) {
        tool_groups_put_summary(&batch->out, &batch->groups);
        golden_buffer_printf(&batch->out, "%s%s%zu passed, %zu failed\n",
                             batch->ndone ? "" : "no picture has changed\n",
                             golden_buffer_text(&steps), batch->npassed, nfailed);
    }
    golden_buffer_free(&steps);
}

int pngdiff_batch_run(pngdiff_settings *settings, pngdiff_listing *listing,
                      const golden_error *trouble) {
    golden_error error;
    pngdiff_batch batch = {.settings = settings, .listing = listing};
    if (settings->format == PNGDIFF_JSON)
        golden_buffer_puts(&batch.out, "{\"format\": 1, \"rows\": [");
    if (!trouble && pngdiff_compare_all(&batch, settings, listing, &error) != GOLDEN_OK)
        trouble = &error;
    if (trouble)
        batch.code = tool_trouble(trouble);
    pngdiff_end_report(&batch, trouble);
    tool_print(&batch.out);
    golden_buffer_free(&batch.out);
    tool_groups_free(&batch.groups);
    return batch.code;
}
