/* Rows end in any order. Events go out at once; a row goes to the reports when all before it have,
 * and its outcome is then released. */
#include "golden-run/driver.h"

#include "base/base.h"
#include "common/output.h"
#include "golden-run/outlet.h"
#include "golden-run/report.h"
#include "os/signals.h"
#include "review/page.h"

#include <stdlib.h>
#include <string.h>

typedef struct run_slot {
    run_outcome outcome;
    bool finished; /* the calling thread may read the outcome and the timing */
} run_slot;

typedef struct run_channel {
    const run_format *format;
    run_report report;
    run_outlet outlet;
} run_channel;

enum {
    RUN_MAIN_CHANNEL,
    RUN_JUNIT_CHANNEL,
    RUN_NCHANNELS
};

typedef struct run_driver {
    const tool_selection *selection;
    run_slot *slots;     /* by position */
    run_timing *timings; /* the same, until they are sorted at the end */
    run_tally tally;
    size_t nreported;
    size_t nfinished, nfailing; /* for the progress line */
    bool recorded;
    run_channel channels[RUN_NCHANNELS];
    run_outlet events;
    golden_buffer event;
    golden_error trouble; /* the first */
} run_driver;

static run_channel run_main_channel(const run_request *request) {
    static const run_format none = {NULL, NULL, NULL};
    static const run_format *const formats[] = {
        [RUN_TEXT] = &run_text_format,         [RUN_COMPACT] = &run_compact_format,
        [RUN_MARKDOWN] = &run_markdown_format, [RUN_TAP] = &run_tap_format,
        [RUN_JSON] = &run_json_format,         [RUN_NO_FORMAT] = &none};
    return (run_channel){.format = formats[request->format], .outlet = run_stdout_outlet()};
}

static void run_note_trouble(run_driver *driver, const golden_error *error) {
    tool_error("%s", error->message);
    if (!driver->tally.trouble)
        driver->trouble = *error;
    driver->tally.trouble = &driver->trouble;
}

static golden_status run_flush(run_driver *driver, golden_error *error) {
    golden_status status = run_outlet_write(&driver->events, &driver->event, error);
    for (size_t i = 0; i < RUN_NCHANNELS && status == GOLDEN_OK; i++)
        status =
            run_outlet_write(&driver->channels[i].outlet, &driver->channels[i].report.out, error);
    return status;
}

/* ---- Rows ---- */

static run_entry run_entry_at(const run_driver *driver, size_t position) {
    return (run_entry){position, driver->timings[position], &driver->slots[position].outcome};
}

static void run_report_row(run_driver *driver, size_t position) {
    const run_entry entry = run_entry_at(driver, position);
    const run_outcome *outcome = entry.outcome;
    const char *name = entry.timing.row->name, *warnings = golden_buffer_text(&outcome->warnings);
    for (size_t at = 0; at < outcome->warnings.nbytes; at += strlen(warnings + at) + 1)
        tool_warning("%s: %s", name, warnings + at);
    if (outcome->trouble.nbytes > 0) {
        golden_error error;
        golden_error_set(&error, GOLDEN_E_WRITE, "%s: its results were not saved: %s", name,
                         golden_buffer_text(&outcome->trouble));
        if (driver->tally.request->out_given)
            run_note_trouble(driver, &error);
        else
            tool_warning("%s", error.message);
    }
    for (size_t i = 0; i < RUN_NCHANNELS; i++) {
        run_channel *channel = &driver->channels[i];
        if (channel->outlet.path && channel->format->row)
            channel->format->row(&channel->report, &driver->tally, &entry);
    }
    driver->tally.npassed += outcome->pass;
    driver->tally.nfailed += !outcome->pass;
    driver->tally.nacceptable += outcome->acceptable;
    driver->recorded |= outcome->recorded;
    run_outcome_free(&driver->slots[position].outcome);
}

static golden_status run_examine(void *context, size_t position, const tool_render *renders,
                                 size_t nrenders, golden_error *error) {
    const run_driver *driver = context;
    const tool_row *row = driver->selection->rows[position];
    const tool_render *render = &renders[nrenders - 1];
    driver->timings[position] = (run_timing){row, render->microseconds};
    return run_judge(&driver->slots[position].outcome, driver->tally.request, row, render, error);
}

static golden_status run_started(void *context, size_t position, golden_error *error) {
    run_driver *driver = context;
    const tool_row *row = driver->selection->rows[position];
    if (driver->events.path)
        run_put_row_start(&driver->event, row);
    const golden_status status = run_flush(driver, error);
    tool_progress(driver->nfinished, driver->tally.nrows, driver->nfailing, row->name);
    return status;
}

static golden_status run_finished(void *context, size_t position, golden_error *error) {
    run_driver *driver = context;
    const run_entry entry = run_entry_at(driver, position);
    const size_t nrows = driver->tally.nrows;
    driver->slots[position].finished = true;
    driver->nfinished++;
    driver->nfailing += !entry.outcome->pass;
    if (driver->events.path)
        run_put_row_end(&driver->event, &entry);
    while (driver->nreported < nrows && driver->slots[driver->nreported].finished)
        run_report_row(driver, driver->nreported++);
    const golden_status status = run_flush(driver, error);
    /* The row that the report is waiting for. */
    if (driver->nreported < nrows)
        tool_progress(driver->nfinished, nrows, driver->nfailing,
                      driver->selection->rows[driver->nreported]->name);
    return status;
}

/* ---- The end ---- */

static int run_order_slowest(const void *a, const void *b) {
    const run_timing *first = a, *second = b;
    if (first->microseconds != second->microseconds)
        return first->microseconds > second->microseconds ? -1 : 1;
    return (first->row > second->row) - (first->row < second->row);
}

/* After a stop, rows that finished may be waiting behind one that never will. */
static void run_report_stragglers(run_driver *driver) {
    size_t ntimed = driver->nreported;
    for (size_t i = driver->nreported; i < driver->tally.nrows; i++) {
        if (driver->slots[i].finished) {
            run_report_row(driver, i);
            driver->timings[ntimed++] = driver->timings[i];
        }
        run_outcome_free(&driver->slots[i].outcome);
    }
    driver->tally.nslowest = GOLDEN_MIN(driver->tally.request->nslowest, ntimed);
    driver->tally.slowest = driver->timings;
    if (driver->tally.nslowest > 0)
        qsort(driver->timings, ntimed, sizeof *driver->timings, run_order_slowest);
}

static void run_write_page(run_driver *driver) {
    const run_request *request = driver->tally.request;
    golden_buffer command = {0};
    golden_error error;
    run_put_update_command(&command, request, true);
    const golden_status status =
        command.failed ? GOLDEN_FAIL_MEMORY(&error)
                       : tool_page_write(request->out, golden_buffer_text(&command), &error);
    golden_buffer_free(&command);
    if (status != GOLDEN_OK && driver->recorded && request->out_given)
        run_note_trouble(driver, &error);
    else if (status != GOLDEN_OK && !driver->tally.trouble)
        tool_warning("the review page was not brought up to date: %s", error.message);
    driver->tally.has_page = status == GOLDEN_OK && driver->recorded;
}

static void run_close_outlet(run_driver *driver, run_outlet *outlet, golden_buffer *text) {
    golden_error error;
    if (run_outlet_write(outlet, text, &error) != GOLDEN_OK ||
        run_outlet_close(outlet, &error) != GOLDEN_OK)
        run_note_trouble(driver, &error);
}

/* Standard output comes last, so that it can tell of a file that was not written. */
static int run_conclude(run_driver *driver) {
    run_put_run_end(&driver->event, &driver->tally);
    run_close_outlet(driver, &driver->events, &driver->event);
    tool_stop_abandons(-1);
    golden_buffer_free(&driver->event);
    for (size_t i = RUN_NCHANNELS; i-- > 0;) {
        run_channel *channel = &driver->channels[i];
        if (channel->outlet.path && channel->format->end)
            channel->format->end(&channel->report, &driver->tally);
        run_close_outlet(driver, &channel->outlet, &channel->report.out);
        run_report_free(&channel->report);
    }
    if (driver->tally.trouble)
        return TOOL_EXIT_TROUBLE;
    return driver->tally.npassed == driver->tally.nrows ? TOOL_EXIT_PASS : TOOL_EXIT_FAIL;
}

static void run_begin(run_driver *driver) {
    run_channel *channel = &driver->channels[RUN_MAIN_CHANNEL];
    *channel = run_main_channel(driver->tally.request);
    if (channel->format->begin)
        channel->format->begin(&channel->report, &driver->tally);
}

int run_report_refusal(const run_request *request, const golden_error *error) {
    run_driver driver = {.tally = {.request = request, .manifest = "", .trouble = error}};
    run_begin(&driver);
    return run_conclude(&driver);
}

static golden_status run_rows(run_driver *driver, tool_run *run, golden_error *error) {
    const run_request *request = driver->tally.request;
    const bool watched = driver->events.path || tool_is_terminal(TOOL_STDERR);
    const tool_plan plan = {.jobs = request->jobs,
                            .timings = request->timings,
                            .context = driver,
                            .examine = run_examine,
                            .started = watched ? run_started : NULL,
                            .finished = run_finished};
    tool_stop_abandons(driver->events.path ? driver->events.fd : -1);
    golden_status status = run_flush(driver, error);
    if (status == GOLDEN_OK)
        status = tool_run_rows(run, driver->selection, &plan, error);
    tool_progress_clear();
    run_report_stragglers(driver);
    return status;
}

int run_suite(const run_request *request, const tool_manifest *manifest,
              const tool_selection *selection) {
    const uint64_t start_ms = tool_clock_milliseconds();
    run_driver driver = {
        .selection = selection,
        .slots = golden_allocate_zeroed(NULL, selection->nrows, sizeof(run_slot)),
        .timings = golden_allocate_zeroed(NULL, selection->nrows, sizeof(run_timing)),
        .tally = {.request = request, .manifest = manifest->path, .nrows = selection->nrows},
        .channels[RUN_JUNIT_CHANNEL].format = &run_junit_format};
    tool_run *run = NULL;
    golden_error error;
    (void)tool_color(); /* settled now, before there are threads */
    run_begin(&driver);
    run_put_run_start(&driver.event, &driver.tally);
    golden_status status = run_outlets_open(&driver.channels[RUN_JUNIT_CHANNEL].outlet,
                                            &driver.events, request, manifest, &error);
    if (status == GOLDEN_OK && (!driver.slots || !driver.timings))
        status = GOLDEN_FAIL_MEMORY(&error);
    if (status == GOLDEN_OK)
        status = tool_run_open(&run, manifest, &error);
    if (status == GOLDEN_OK)
        status = run_rows(&driver, run, &error);
    if (status != GOLDEN_OK)
        run_note_trouble(&driver, &error);
    if (run)
        run_write_page(&driver);
    driver.tally.microseconds = (tool_clock_milliseconds() - start_ms) * 1000;
    const int code = run_conclude(&driver);
    golden_release(NULL, driver.slots);
    golden_release(NULL, driver.timings);
    tool_run_close(run);
    return code;
}
