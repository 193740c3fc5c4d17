/* Rows end in any order. Events go out at once; a row goes to the reports when all before it have,
 * and its outcomes are then released. */
#include "golden-run/driver.h"

#include "base/base.h"
#include "common/output.h"
#include "golden-run/examine.h"
#include "golden-run/folder.h"
#include "golden-run/inputs.h"
#include "golden-run/outlet.h"
#include "golden-run/report.h"
#include "os/signals.h"
#include "review/page.h"

#include <stdlib.h>
#include <string.h>

typedef struct run_slot {
    run_outcomes outcomes;
    bool finished; /* the calling thread may read the outcomes and the timing */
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
    const tool_manifest *manifest;
    const tool_selection *selection;
    run_slot *slots;     /* by position */
    run_timing *timings; /* the same, until they are sorted at the end */
    run_tally tally;
    size_t nreported;
    size_t nfinished, nfailing; /* for the progress line */
    bool *reported;             /* by row index */
    bool *ended;                /* by row index: its command ran, and did its part */
    bool *matched;              /* by name on the command line: some result answers to it */
    golden_names recorded;      /* the results that have files in the results folder */
    tool_groups groups;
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

/* The results of one row share its time, so that their sum is right. */
static run_entry run_entry_at(const run_driver *driver, size_t position, size_t index) {
    const run_outcomes *outcomes = &driver->slots[position].outcomes;
    run_timing timing = driver->timings[position];
    timing.microseconds /= outcomes->count;
    return (run_entry){timing, &outcomes->items[index], NULL};
}

static void run_print_warnings(run_driver *driver, const run_outcome *outcome) {
    const char *name = golden_buffer_text(&outcome->name),
               *warnings = golden_buffer_text(&outcome->warnings);
    for (size_t at = 0; at < outcome->warnings.nbytes; at += strlen(warnings + at) + 1)
        tool_warning("%s: %s", name, warnings + at);
    if (outcome->trouble.nbytes == 0)
        return;
    golden_error error;
    golden_error_set(&error, GOLDEN_E_WRITE, "%s: its results were not saved: %s", name,
                     golden_buffer_text(&outcome->trouble));
    if (driver->tally.request->out_given)
        run_note_trouble(driver, &error);
    else
        tool_warning("%s", error.message);
}

static void run_report_result(run_driver *driver, run_entry entry) {
    static const tool_likeness unlike = {{0}, {0}};
    const run_outcome *outcome = entry.outcome;
    const char *name = golden_buffer_text(&outcome->name);
    run_tally *tally = &driver->tally;
    golden_error error;
    run_print_warnings(driver, outcome);
    for (size_t i = 0; i < tally->request->filter.include.count && tally->open_ended; i++)
        driver->matched[i] =
            driver->matched[i] ||
            tool_covers_result(tally->request->filter.include.items[i], entry.timing.row, name);
    if (run_total_of(outcome) == GOLDEN_TOTAL_FAILED)
        entry.like =
            tool_groups_add(&driver->groups, name, outcome->likeness ? outcome->likeness : &unlike);
    for (size_t i = 0; i < RUN_NCHANNELS; i++) {
        run_channel *channel = &driver->channels[i];
        if (channel->outlet.path && channel->format->row)
            channel->format->row(&channel->report, tally, &entry);
    }
    tally->nresults++;
    tally->totals[run_total_of(outcome)]++;
    tally->nacceptable += outcome->acceptable;
    if (outcome->recorded &&
        golden_names_add(&driver->recorded, name, strlen(name), &error) != GOLDEN_OK) {
        driver->reported[entry.timing.row->index] = false;
        run_note_trouble(driver, &error);
    }
}

static void run_report_row(run_driver *driver, size_t position) {
    run_outcomes *outcomes = &driver->slots[position].outcomes;
    driver->reported[driver->selection->rows[position]->index] = true;
    if (outcomes->warning.nbytes > 0)
        tool_warning("%s: %s", driver->selection->rows[position]->name,
                     golden_buffer_text(&outcomes->warning));
    for (size_t i = 0; i < outcomes->count; i++)
        run_report_result(driver, run_entry_at(driver, position, i));
    driver->tally.nfinished++;
    run_outcomes_free(outcomes);
}

static golden_status run_examine(void *context, tool_turn *turn, golden_error *error) {
    const run_driver *driver = context;
    const run_request *request = driver->tally.request;
    const tool_row *row = turn->render->row;
    run_timing *timing = &driver->timings[turn->position];
    *timing =
        (run_timing){row, turn->late ? timing->microseconds : turn->render->call.microseconds};
    const run_case it = {.request = request, .manifest = driver->manifest};
    const golden_status status =
        run_examine_row(&driver->slots[turn->position].outcomes, it, turn, error);
    /* This is the last try's render. A try that could not be made leaves none. */
    driver->ended[row->index] =
        status == GOLDEN_OK && turn->render->call.outcome == GOLDEN_OUTCOME_PASSED;
    return status;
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
    const run_request *request = driver->tally.request;
    const tool_row *row = driver->selection->rows[position];
    const size_t nrows = driver->tally.nrows;
    driver->slots[position].finished = true;
    driver->nfinished++;
    if (tool_row_has_relation(row))
        run_clear_evidence(driver->slots[position].outcomes.items, request->out,
                           &(golden_claim){row->golden, request->variant,
                                           run_owner_of(request, driver->manifest, row), NULL});
    for (size_t i = 0; i < driver->slots[position].outcomes.count; i++) {
        const run_entry entry = run_entry_at(driver, position, i);
        driver->nfailing += run_total_of(entry.outcome) == GOLDEN_TOTAL_FAILED;
        if (driver->events.path)
            run_put_row_end(&driver->event, &entry);
    }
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
        run_outcomes_free(&driver->slots[i].outcomes);
    }
    driver->tally.nslowest = GOLDEN_MIN(driver->tally.request->nslowest, ntimed);
    driver->tally.slowest = driver->timings;
    if (driver->tally.nslowest > 0)
        qsort(driver->timings, ntimed, sizeof *driver->timings, run_order_slowest);
}

/* A run that cannot find a lost golden must not seem to have looked for one. */
static void run_warn_of_sharers(const run_driver *driver) {
    const tool_selection *selection = driver->selection;
    for (size_t i = 0; i < selection->nrows && driver->nreported == selection->nrows; i++) {
        if (!tool_has_all_sharers(selection->rows[i], driver->ended)) {
            tool_warning("%s: goldens that no check names were not sought, since only some of the "
                         "rows that share this folder ran to their end",
                         selection->rows[i]->goldens);
            return;
        }
    }
}

/* ROW/NAME selects a row before its results are known, so a mistyped NAME shows only now. With a
 * further filter, the result may be one of a row that was left out. */
static golden_status run_check_names(const run_driver *driver, golden_error *error) {
    const run_request *request = driver->tally.request;
    const tool_filter *filter = &request->filter;
    if (driver->nreported < driver->tally.nrows || request->failed || filter->nshards > 0 ||
        filter->exclude.count > 0)
        return GOLDEN_OK;
    for (size_t i = 0; i < filter->include.count && driver->tally.open_ended; i++)
        if (!driver->matched[i])
            return GOLDEN_FAIL(error, GOLDEN_E_NAME, "%s: no frame or check matches '%s'",
                               driver->manifest->path, filter->include.items[i]);
    return GOLDEN_OK;
}

static void run_write_page(run_driver *driver) {
    const run_request *request = driver->tally.request;
    const bool recorded = driver->recorded.count > 0;
    golden_error error;
    if (run_sweep(request, driver->manifest, driver->reported, &driver->recorded, &error) !=
        GOLDEN_OK)
        tool_warning("old results were not removed: %s", error.message);
    const golden_status status = tool_page_update(request->out, NULL, &error);
    if (status != GOLDEN_OK && recorded && request->out_given)
        run_note_trouble(driver, &error);
    else if (status != GOLDEN_OK && !driver->tally.trouble)
        tool_warning("the review page was not brought up to date: %s", error.message);
    driver->tally.has_page = status == GOLDEN_OK && recorded;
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
    tool_stop_abandons(TOOL_NO_STREAM);
    golden_buffer_free(&driver->event);
    for (size_t i = RUN_NCHANNELS; i-- > 0;) {
        run_channel *channel = &driver->channels[i];
        if (channel->outlet.path && channel->format->end)
            channel->format->end(&channel->report, &driver->tally);
        run_close_outlet(driver, &channel->outlet, &channel->report.out);
        run_report_free(&channel->report);
    }
    return run_exit_code(&driver->tally);
}

static void run_begin(run_driver *driver) {
    run_channel *channel = &driver->channels[RUN_MAIN_CHANNEL];
    driver->tally.groups = &driver->groups;
    *channel = run_main_channel(driver->tally.request);
    if (channel->format->begin)
        channel->format->begin(&channel->report, &driver->tally);
}

int run_report_refusal(const run_request *request, const golden_error *error) {
    run_driver driver = {.tally = {.request = request, .manifest = "", .trouble = error}};
    if (request->mode == RUN_ROWS) {
        run_remove_old_report(request->junit);
        run_remove_old_report(request->events);
    }
    run_begin(&driver);
    return run_conclude(&driver);
}

static golden_status run_rows(run_driver *driver, tool_run *run, golden_error *error) {
    const run_request *request = driver->tally.request;
    const bool watched = driver->events.path || tool_is_terminal(TOOL_STDERR);
    const tool_plan plan = {.jobs = request->jobs,
                            .timings = request->timings,
                            .variant = request->variant,
                            .fail_fast = request->fail_fast,
                            .context = driver,
                            .examine = run_examine,
                            .started = watched ? run_started : NULL,
                            .finished = run_finished};
    tool_stop_abandons(driver->events.path ? driver->events.fd : TOOL_NO_STREAM);
    golden_status status = run_flush(driver, error);
    if (status == GOLDEN_OK)
        status = tool_run_rows(run, driver->selection, &plan, error);
    tool_progress_clear();
    run_report_stragglers(driver);
    run_warn_of_sharers(driver);
    return status == GOLDEN_OK ? run_check_names(driver, error) : status;
}

int run_suite(const run_request *request, const tool_manifest *manifest,
              const tool_selection *selection) {
    const uint64_t start_ms = tool_clock_milliseconds();
    run_driver driver = {
        .manifest = manifest,
        .selection = selection,
        .reported = golden_allocate_zeroed(NULL, manifest->nrows, sizeof(bool)),
        .ended = golden_allocate_zeroed(NULL, manifest->nrows, sizeof(bool)),
        .matched = golden_allocate_zeroed(NULL, request->filter.include.count + 1, sizeof(bool)),
        .slots = golden_allocate_zeroed(NULL, selection->nrows, sizeof(run_slot)),
        .timings = golden_allocate_zeroed(NULL, selection->nrows, sizeof(run_timing)),
        .tally = {.request = request, .manifest = manifest->path, .nrows = selection->nrows},
        .channels[RUN_JUNIT_CHANNEL].format = &run_junit_format};
    tool_run *run = NULL;
    golden_error error;
    (void)tool_color(); /* settled now, before there are threads */
    for (size_t i = 0; i < selection->nrows; i++)
        driver.tally.open_ended |= tool_row_has_many(selection->rows[i]);
    run_begin(&driver);
    run_put_run_start(&driver.event, &driver.tally);
    golden_status status = run_outlets_open(&driver.channels[RUN_JUNIT_CHANNEL].outlet,
                                            &driver.events, request, manifest, &error);
    if (status == GOLDEN_OK &&
        (!driver.slots || !driver.timings || !driver.reported || !driver.ended || !driver.matched))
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
    golden_release(NULL, driver.reported);
    golden_release(NULL, driver.ended);
    golden_release(NULL, driver.matched);
    golden_names_free(&driver.recorded);
    tool_groups_free(&driver.groups);
    tool_run_close(run);
    return code;
}
