/* Each change in turn: print it, ask about it, and only then write it. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "os/prompt.h"
#include "os/signals.h"
#include "review/show.h"
#include "check/check.h"

#include <string.h>

bool update_report_problem(update_job *job, const update_change *change) {
    if (change->problem == GOLDEN_OK)
        return false;
    golden_error why;
    if (change->why.failed)
        golden_error_set(&why, GOLDEN_E_MEMORY, "out of memory");
    else
        golden_error_set(&why, change->problem, "%s", golden_buffer_text(&change->why));
    update_complain(job, change->name, &why);
    (void)golden_write_all(TOOL_STDERR, "stderr", change->tail.data, change->tail.nbytes, NULL);
    return true;
}

void update_complain(update_job *job, const char *name, const golden_error *why) {
    const bool trouble = why->status == GOLDEN_E_MEMORY || why->status == GOLDEN_E_WRITE ||
                         why->status == GOLDEN_E_SYSTEM;
    tool_error("%s: %s%s", name, trouble ? "" : "refused: ", why->message);
    job->tally.refused++;
    job->tally.trouble |= trouble;
}

static void update_print_change(const update_job *job, const update_change *change,
                                const update_verdict *verdict) {
    golden_buffer text = {0};
    golden_buffer_puts(&text, job->mode == UPDATE_ASK ? "\n" : "");
    golden_buffer_puts(&text, tool_paint(TOOL_BOLD));
    golden_put_printable(&text, change->name);
    golden_buffer_printf(&text, "%s: %s\n%s", tool_paint(TOOL_RESET),
                         golden_buffer_text(&verdict->summary),
                         job->request->quiet ? "" : golden_buffer_text(&verdict->details));
    tool_print(&text);
    golden_buffer_free(&text);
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

static void update_warn_if_flat(const update_change *change, const update_verdict *verdict) {
    const golden_frame picture = golden_image_frame(&verdict->image);
    golden_color color;
    if (golden_frame_is_flat(&picture, NULL, &color))
        tool_warning("%s: the frame is one flat colour, #%08lx; did the renderer draw anything?",
                     change->name, (unsigned long)color);
}

static void update_show(const update_frame *frame, const update_verdict *verdict) {
    const golden_input golden = verdict->comparable
                                    ? golden_from_memory(verdict->old.data, verdict->old.nbytes)
                                    : (golden_input){.kind = GOLDEN_INPUT_NONE};
    golden_buffer pictures = {0};
    golden_error error;
    if (tool_show(&pictures, golden, frame->png, &frame->options, &error) == GOLDEN_OK)
        tool_print(&pictures);
    else
        tool_warning("the pictures cannot be shown: %s", error.message);
    golden_buffer_free(&pictures);
}

static bool update_answer_is(const char *answer, const char *word) {
    const char letter[2] = {word[0], '\0'};
    return golden_name_compare_folded(answer, word) == 0 ||
           golden_name_compare_folded(answer, letter) == 0;
}

/* The question has the name, since the pictures may have pushed the heading off the screen. */
static bool update_print_question(const update_job *job, const update_change *change) {
    golden_buffer text = {0};
    golden_buffer_printf(&text, "%s(%zu/%zu) Accept ", tool_paint(TOOL_BOLD),
                         (size_t)(change - job->changes) + 1, job->nchanges);
    golden_put_printable(&text, change->name);
    golden_buffer_printf(&text, "? [y]es, [n]o, [a]ll the rest, [q]uit:%s ",
                         tool_paint(TOOL_RESET));
    const bool printed = tool_print(&text);
    golden_buffer_free(&text);
    return printed;
}

/* No answer is a default: a stray Return accepts nothing. */
static bool update_ask(update_job *job, const update_change *change) {
    char answer[16];
    while (update_print_question(job, change)) {
        if (tool_stop_signal() || !tool_read_answer(answer, sizeof answer)) {
            tool_printf("\n");
            break;
        }
        if (update_answer_is(answer, "quit"))
            break;
        if (update_answer_is(answer, "no"))
            return false;
        if (update_answer_is(answer, "all"))
            job->mode = UPDATE_ACCEPT;
        if (update_answer_is(answer, "yes") || job->mode == UPDATE_ACCEPT)
            return true;
    }
    job->mode = UPDATE_STOPPED;
    return false;
}

/* The lock keeps out other updates, but not an editor or git, and a review takes time. */
golden_status update_replace(const update_change *change, const golden_buffer *old,
                             const void *data, size_t nbytes, golden_error *error) {
    golden_buffer now = {0};
    golden_status status = update_load_file(change->golden, &now, error);
    const bool same =
        old ? status == GOLDEN_OK && now.nbytes == old->nbytes &&
                  memcmp(golden_buffer_text(&now), golden_buffer_text(old), now.nbytes) == 0
            : status == GOLDEN_E_MISSING;
    golden_buffer_free(&now);
    if (status != GOLDEN_OK && status != GOLDEN_E_MISSING)
        return status;
    if (!same)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: has changed during the update",
                           change->golden);
    /* Ctrl-C must not leave the temporary file among the goldens. */
    tool_signals_defer(true);
    status = golden_accept_replace(change->golden, change->nroot, data, nbytes, error);
    tool_signals_defer(false);
    return status;
}

/* A check saves its frame quickly. As a golden it is encoded for size, and read back. */
static golden_status update_encode(const update_frame *frame, const update_verdict *verdict,
                                   golden_bytes *png, golden_error *error) {
    const golden_encode_options small = {.effort = GOLDEN_SMALL};
    const golden_options exact = {.pixel_limit = frame->options.pixel_limit};
    const golden_frame picture = golden_image_frame(&verdict->image);
    const golden_status status = golden_encode(picture, &small, png, error);
    if (status != GOLDEN_OK)
        return status;
    return golden_accept_verify(golden_from_memory(png->data, png->nbytes),
                                golden_from_frame(picture), &exact, NULL, error);
}

static golden_status update_write(const update_change *change, const update_frame *frame,
                                  const update_verdict *verdict, golden_error *error) {
    const golden_buffer *given = change->bytes ? &verdict->text : &frame->bytes;
    golden_bytes small = {0};
    golden_status status = GOLDEN_OK;
    if (!change->bytes && frame->record.draft)
        status = update_encode(frame, verdict, &small, error);
    if (status == GOLDEN_OK)
        status = update_replace(change, verdict->exists ? &verdict->old : NULL,
                                small.data ? small.data : given->data,
                                small.data ? small.nbytes : given->nbytes, error);
    golden_bytes_free(&small);
    return status;
}

/* A folder given with --from is an input, such as a CI artifact, and may be wanted again. */
static bool update_owns_results(const update_job *job) {
    return job->request->from.count == 0;
}

/* After a render, a failure in the default results folder is over if it was against the golden
 * that has just been replaced. */
static void update_note_old_failure(update_change *change, const update_verdict *verdict) {
    golden_record record;
    if (golden_results_read(change->folder, change->name, NULL, &record, NULL) != GOLDEN_OK)
        return;
    const golden_digest old = golden_sha256_of(verdict->old.data, verdict->old.nbytes);
    change->retire =
        strcmp(verdict->exists ? old.text : "", record.digests[GOLDEN_PART_EXPECTED].text) == 0;
    change->actual = record.digests[GOLDEN_PART_ACTUAL];
    golden_record_free(&record);
}

static golden_status update_offer(update_job *job, update_change *change, const update_frame *frame,
                                  const update_verdict *verdict, golden_error *error) {
    update_print_change(job, change, verdict);
    if (!change->bytes && job->mode == UPDATE_ASK)
        update_show(frame, verdict);
    if (!change->bytes)
        update_warn_if_flat(change, verdict);
    if (job->mode == UPDATE_LIST) {
        update_print_outcome(verdict->exists ? "would update" : "would create", change->golden);
        job->tally.changed++;
        return GOLDEN_OK;
    }
    if (tool_output_lost() || (job->mode == UPDATE_ASK && !update_ask(job, change))) {
        job->tally.skipped++;
        return GOLDEN_OK;
    }
    const golden_status status = update_write(change, frame, verdict, error);
    if (status != GOLDEN_OK)
        return status;
    update_print_outcome(verdict->exists ? "updated" : "created", change->golden);
    job->tally.changed++;
    change->retire = frame->recorded && update_owns_results(job);
    if (change->origin == UPDATE_FROM_RENDER)
        update_note_old_failure(change, verdict);
    return GOLDEN_OK;
}

static golden_status update_review_one(update_job *job, update_change *change,
                                       golden_error *error) {
    update_frame frame;
    update_verdict verdict = {0};
    golden_status status = update_frame_load(job, change, &frame, error);
    change->actual = frame.record.digests[GOLDEN_PART_ACTUAL];
    if (status == GOLDEN_OK)
        status = update_judge(job, change, &frame, &verdict, error);
    if (status == GOLDEN_E_MISSING && change->origin == UPDATE_FROM_RESULTS && !frame.recorded) {
        tool_warning("%s: its failure has left %s meanwhile", change->name, change->folder);
        job->tally.unchanged++;
        status = GOLDEN_OK;
    } else if (status == GOLDEN_OK && verdict.keep) {
        job->tally.unchanged++;
        change->retire = frame.recorded && update_owns_results(job) && job->mode != UPDATE_LIST;
    } else if (status == GOLDEN_OK) {
        status = update_offer(job, change, &frame, &verdict, error);
    }
    update_verdict_free(&verdict);
    update_frame_free(&frame);
    return status;
}

void update_review(update_job *job) {
    for (size_t i = 0; i < job->nchanges; i++) {
        update_change *change = &job->changes[i];
        golden_error why;
        if (tool_stop_signal() || tool_output_lost())
            job->mode = UPDATE_STOPPED;
        if (job->mode == UPDATE_STOPPED)
            job->tally.skipped++;
        else if (!update_report_problem(job, change) &&
                 update_review_one(job, change, &why) != GOLDEN_OK)
            update_complain(job, change->name, &why);
    }
}
