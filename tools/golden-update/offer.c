/* One change that has been judged: describing it, and writing it. */
#include "golden-update/update.h"

#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "os/os.h"
#include "os/signals.h"

#include <stdio.h>
#include <string.h>

bool update_changes_files(const update_frame *frame) {
    return frame->trial.destination || frame->trial.obsolete;
}

/* A frame may have waited in a results folder since before the code was last changed. */
static void update_put_age(golden_buffer *out, const update_change *change) {
    static const struct {
        int64_t nseconds;
        const char *name;
    } units[] = {{86400, "day"}, {3600, "hour"}, {60, "minute"}, {1, "second"}};
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    snprintf(path, sizeof path, "%s/%s" GOLDEN_RECORD_SUFFIX, change->folder, change->name);
    if (golden_file_look(path, false, &info, NULL) != GOLDEN_OK || !info.kind)
        return;
    const int64_t age = GOLDEN_MAX(golden_time_now().seconds - info.modified.seconds, 0);
    size_t unit = 0;
    while (unit + 1 < GOLDEN_COUNT(units) && age < units[unit].nseconds)
        unit++;
    const uint64_t count = (uint64_t)(age / units[unit].nseconds);
    golden_buffer_printf(out, "  %-14s%s %s%s old, from ", "frame", golden_grouped(count).text,
                         units[unit].name, count == 1 ? "" : "s");
    golden_put_printable(out, change->folder);
    golden_buffer_putc(out, '\n');
}

static void update_put_summary(golden_buffer *out, const golden_trial *trial,
                               const golden_report *report) {
    const golden_size size = trial->result.actual;
    if (trial->outcome != GOLDEN_OUTCOME_MISSING_GOLDEN) {
        golden_buffer_puts(out, trial->outcome ? "" : "the golden cannot be read: ");
        golden_trial_summary(out, trial, report);
    } else if (trial->output) {
        golden_buffer_printf(out, "new golden, %s bytes",
                             golden_grouped(trial->output->bytes.nbytes).text);
    } else {
        golden_buffer_printf(out, "new golden, %ux%u", (unsigned)size.width, (unsigned)size.height);
    }
}

void update_put_change(golden_buffer *out, const update_job *job, const update_change *change,
                       const update_frame *frame) {
    const golden_trial *trial = &frame->trial;
    const bool in_c = change->row ? change->row->kind == TOOL_ROW_CHECKS : change->checked;
    golden_report report = golden_trial_report(trial, in_c          ? GOLDEN_AS_FIELD
                                                      : change->row ? GOLDEN_AS_KEY
                                                                    : GOLDEN_AS_FLAG);
    report.indent = "  ";
    report.color = tool_color();
    golden_buffer_puts(out, tool_paint(TOOL_BOLD));
    golden_put_printable(out, change->name);
    if (change->variant)
        golden_buffer_printf(out, " (variant %s)", change->variant);
    golden_buffer_printf(out, "%s: ", tool_paint(TOOL_RESET));
    update_put_summary(out, trial, &report);
    golden_buffer_putc(out, '\n');
    if (!job->request->quiet)
        golden_trial_details(out, trial, &report);
    if (frame->recorded)
        update_put_age(out, change);
}

static void update_print_outcome(const char *verb, const char *path) {
    golden_buffer text = {0};
    golden_buffer_printf(&text, "  %s%-14s%s", tool_paint(TOOL_YELLOW), verb,
                         tool_paint(TOOL_RESET));
    golden_put_printable(&text, path);
    golden_buffer_putc(&text, '\n');
    tool_print(&text);
    golden_buffer_free(&text);
}

static void update_warn(const update_change *change, const golden_warnings *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        tool_warning("%s: %s", change->name, warnings->text[i]);
}

/* A folder given with --from is an input, such as a CI artifact, and may be wanted again. */
static bool update_owns_results(const update_job *job) {
    return job->request->from.count == 0 && job->mode != UPDATE_LIST;
}

/* After a render, a failure in the default results folder is over if it was against the golden
 * that has just been replaced. */
static void update_note_old_failure(update_change *change, const golden_trial *trial) {
    const golden_buffer *bytes = &trial->parts[GOLDEN_PART_EXPECTED];
    golden_record record;
    if (golden_results_read(change->folder, change->name, NULL, &record, NULL) != GOLDEN_OK)
        return;
    const golden_digest old = golden_sha256_of(bytes->data, bytes->nbytes);
    change->retire = strcmp(trial->has[GOLDEN_PART_EXPECTED] ? old.text : "",
                            record.digests[GOLDEN_PART_EXPECTED].text) == 0;
    change->actual = record.digests[GOLDEN_PART_ACTUAL];
    golden_record_free(&record);
}

void update_pass_over(update_job *job, update_change *change, const update_frame *frame) {
    const golden_trial *trial = &frame->trial;
    update_warn(change, &trial->result.warnings);
    job->tally.unchanged++;
    change->needs_variant = trial->used != trial->golden && !frame->spares_variant;
    change->settled = trial->used == trial->golden && trial->outcome == GOLDEN_OUTCOME_IDENTICAL;
    change->retire = frame->recorded && update_owns_results(job);
    change->actual = frame->record.digests[GOLDEN_PART_ACTUAL];
}

golden_status update_apply(update_job *job, update_change *change, update_frame *frame,
                           golden_error *error) {
    golden_trial *trial = &frame->trial;
    const bool dry = job->mode == UPDATE_LIST, shared = trial->destination == trial->golden;
    const bool replaces = trial->destination == trial->used && trial->has[GOLDEN_PART_EXPECTED];
    golden_warnings warnings = {0};
    if (trial->destination) {
        golden_name_warn(change->name, &warnings);
        golden_trial_warn_of_frame(trial, &warnings);
        golden_trial_warn_of_new_limits(trial, &warnings);
    }
    if (dry && shared && !change->bytes)
        golden_trial_warn_of_stale(trial, trial->frame, &warnings);
    update_warn(change, &warnings);
    /* Ctrl-C must not leave the temporary file among the goldens. */
    tool_signals_defer(true);
    const golden_status status = dry ? GOLDEN_OK : golden_trial_accept(trial, change->nroot, error);
    tool_signals_defer(false);
    if (status != GOLDEN_OK)
        return status;
    if (trial->destination)
        update_print_outcome(replaces ? (dry ? "would update" : "updated")
                                      : (dry ? "would create" : "created"),
                             trial->destination);
    if (trial->obsolete)
        update_print_outcome(dry ? "would remove" : "removed", trial->obsolete);
    job->tally.changed++;
    change->needs_variant = trial->destination && !shared;
    change->settled = change->wrote_shared = shared;
    change->retire = frame->recorded && update_owns_results(job);
    change->actual = frame->record.digests[GOLDEN_PART_ACTUAL];
    if (change->origin == UPDATE_FROM_RENDER && !dry)
        update_note_old_failure(change, trial);
    return GOLDEN_OK;
}

void update_name_stale_variants(const update_job *job) {
    for (size_t i = 0; i < job->nchanges && job->mode != UPDATE_LIST; i++) {
        const update_change *change = &job->changes[i];
        if (!change->wrote_shared)
            continue;
        const golden_trial trial = {.kind =
                                        change->bytes ? GOLDEN_RECORD_BYTES : GOLDEN_RECORD_IMAGE,
                                    .golden = change->golden};
        golden_warnings warnings = {0};
        golden_trial_warn_of_stale(&trial, golden_from_file(change->golden), &warnings);
        update_warn(change, &warnings);
    }
}
