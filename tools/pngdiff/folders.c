/* pngdiff on two folders: pairs are compared in parallel, and reported in order. */
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"
#include "pngdiff/row.h"
#include "pngdiff/workspace.h"
#include "review/page.h"
#include "check/check.h"

/* The rows that may be ahead of the report. It bounds the memory behind one slow pair. */
enum {
    PNGDIFF_WINDOW = 2048
};

typedef struct pngdiff_batch {
    const pngdiff_settings *settings;
    pngdiff_listing listing;
    pngdiff_row *window; /* row i waits in slot i % nslots */
    size_t nslots;

    /* Guards what follows, the window and all printing. */
    golden_monitor monitor;
    size_t nstarted, ndone, nreported;
    size_t npassed, nrecorded;
    int code;
    golden_buffer out;
} pngdiff_batch;

static void pngdiff_report_ready_rows(pngdiff_batch *batch) {
    while (batch->window[batch->nreported % batch->nslots].done) {
        if (batch->settings->json)
            golden_buffer_puts(&batch->out, batch->nreported ? ",\n" : "\n");
        pngdiff_row_report(&batch->window[batch->nreported % batch->nslots],
                           &batch->listing.items[batch->nreported], batch->settings, &batch->out);
        batch->nreported++;
        tool_print(&batch->out);
    }
}

static void pngdiff_hand_in(pngdiff_batch *batch, size_t index, const pngdiff_row *row) {
    pngdiff_row *slot = &batch->window[index % batch->nslots];
    *slot = *row;
    slot->done = true;
    batch->ndone++;
    batch->npassed += row->code == TOOL_EXIT_PASS;
    batch->nrecorded += row->recorded;
    batch->code = GOLDEN_MAX(batch->code, row->code);
    pngdiff_report_ready_rows(batch);
    if (!batch->settings->quiet)
        tool_progress(batch->ndone, batch->listing.count, batch->ndone - batch->npassed,
                      batch->listing.items[index].path);
    golden_monitor_wake_all(&batch->monitor);
}

static void pngdiff_work(void *context) {
    pngdiff_batch *batch = context;
    /* Enough for a pair of screenshots on one thread. Without it, the work is only slower. */
    const size_t nbytes = (size_t)1 << 20;
    pngdiff_workspace workspace;
    pngdiff_workspace_init(&workspace, golden_allocate(NULL, nbytes, 1), nbytes);
    golden_monitor_enter(&batch->monitor);
    while (batch->nstarted < batch->listing.count && !tool_output_lost()) {
        if (batch->nstarted - batch->nreported == batch->nslots) {
            golden_monitor_wait(&batch->monitor);
            continue;
        }
        size_t index = batch->nstarted++;
        pngdiff_row row;
        golden_monitor_leave(&batch->monitor);
        pngdiff_row_compare(&row, &batch->listing.items[index], batch->settings,
                            &workspace.allocator);
        golden_monitor_enter(&batch->monitor);
        pngdiff_hand_in(batch, index, &row);
    }
    golden_monitor_leave(&batch->monitor);
    golden_release(NULL, workspace.bytes);
}

/* The calling thread is one of the workers, so threads that fail to start cost only time. */
static golden_status pngdiff_run_batch(pngdiff_batch *batch, size_t nworkers, golden_error *error) {
    golden_status status = GOLDEN_OK;
    size_t nthreads = 0;
    golden_thread *threads = golden_allocate(NULL, nworkers, sizeof *threads);
    batch->nslots = GOLDEN_MIN(batch->listing.count, PNGDIFF_WINDOW);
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
    size_t nworkers = settings->njobs ? settings->njobs : golden_processor_count();
    if (settings->limits.options.threads)
        nworkers = GOLDEN_MIN(nworkers, settings->limits.options.threads);
    return GOLDEN_MIN(nworkers, npairs);
}

static golden_status pngdiff_check_out(const char *out, const pngdiff_operand *expected,
                                       const pngdiff_operand *actual, golden_error *error) {
    golden_file_info info;
    golden_status status = golden_file_look(out, true, &info, error);
    if (status == GOLDEN_OK &&
        (golden_same_file(&info, &expected->info) || golden_same_file(&info, &actual->info)))
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is one of the folders being compared; give --out a folder of its "
                           "own",
                           out);
    return status;
}

static golden_status pngdiff_compare_folders(pngdiff_batch *batch, pngdiff_settings *settings,
                                             const pngdiff_operand *expected,
                                             const pngdiff_operand *actual, golden_error *error) {
    golden_status status = tool_limits_load_mask(&settings->limits, error);
    if (status == GOLDEN_OK && settings->out)
        status = pngdiff_check_out(settings->out, expected, actual, error);
    if (status == GOLDEN_OK)
        status = pngdiff_list(expected, actual, &batch->listing, error);
    if (status != GOLDEN_OK)
        return status;
    size_t nworkers = pngdiff_count_workers(settings, batch->listing.count);
    if (nworkers > 1)
        settings->limits.options.threads = 1;
    (void)tool_color(); /* settled now, so that the workers only read the answer */
    if (settings->out)
        golden_route_to_folder(&settings->route, expected->path);
    status = pngdiff_run_batch(batch, nworkers, error);
    if (status == GOLDEN_OK && settings->out)
        status = tool_page_write(settings->out, "golden-update", error);
    return status;
}

/* `error` is null unless the run as a whole went wrong. */
static void pngdiff_put_totals_json(pngdiff_batch *batch, const golden_error *error) {
    golden_buffer *out = &batch->out;
    golden_buffer_printf(out, "%s], \"passed\": %zu, \"failed\": %zu, \"pass\": %s",
                         batch->ndone ? "\n" : "", batch->npassed, batch->ndone - batch->npassed,
                         batch->code == TOOL_EXIT_PASS ? "true" : "false");
    if (error) {
        golden_buffer_printf(out,
                             ", \"status\": \"error\", \"error\": {\"code\": \"%s\", \"message\": ",
                             golden_status_code(error->status));
        golden_put_json_string(out, error->message);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_puts(out, "}\n");
}

static void pngdiff_put_totals_text(pngdiff_batch *batch, bool has_page) {
    const pngdiff_settings *settings = batch->settings;
    golden_buffer *out = &batch->out;
    if (has_page) {
        golden_buffer_puts(out, "review: ");
        pngdiff_put_page_path(out, settings->out);
        golden_buffer_puts(out, "accept: ");
        golden_put_accept_command(out, settings->out, &settings->route, NULL);
        golden_buffer_putc(out, '\n');
    }
    golden_buffer_printf(out, "%zu passed, %zu failed\n", batch->npassed,
                         batch->ndone - batch->npassed);
}

int pngdiff_folders(pngdiff_settings *settings, const pngdiff_operand *expected,
                    const pngdiff_operand *actual) {
    if (settings->diff)
        return tool_usage_error("--diff writes one image; with folders, use --out DIR");
    golden_error error;
    pngdiff_batch batch = {.settings = settings};
    if (settings->json)
        golden_buffer_puts(&batch.out, "{\"format\": 1, \"rows\": [");
    golden_status status = pngdiff_compare_folders(&batch, settings, expected, actual, &error);
    if (status != GOLDEN_OK)
        batch.code = tool_trouble(&error);
    if (settings->json)
        pngdiff_put_totals_json(&batch, status == GOLDEN_OK ? NULL : &error);
    else if (!settings->quiet && batch.ndone)
        pngdiff_put_totals_text(&batch, status == GOLDEN_OK && batch.nrecorded);
    tool_print(&batch.out);
    golden_buffer_free(&batch.out);
    golden_route_free(&settings->route);
    pngdiff_listing_free(&batch.listing);
    return batch.code;
}
