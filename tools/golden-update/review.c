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

static void update_show(const golden_trial *trial) {
    const golden_buffer *old = &trial->parts[GOLDEN_PART_EXPECTED];
    const bool readable =
        trial->outcome != GOLDEN_OUTCOME_ERROR && trial->has[GOLDEN_PART_EXPECTED];
    const golden_input golden =
        readable ? golden_from_memory(old->data, old->nbytes) : (golden_input){0};
    golden_buffer pictures = {0};
    golden_error error;
    if (tool_show(&pictures, golden, trial->frame, &trial->options, &error) == GOLDEN_OK)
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

static golden_status update_offer(update_job *job, update_change *change, update_frame *frame,
                                  golden_error *error) {
    const bool asks = job->mode == UPDATE_ASK;
    golden_buffer text = {0};
    /* The review has pictures in its place. */
    if (asks && frame->trial.explanation)
        frame->trial.explanation->map[0] = '\0';
    golden_buffer_puts(&text, asks ? "\n" : "");
    update_put_change(&text, job, change, frame);
    tool_print(&text);
    golden_buffer_free(&text);
    if (asks && !change->bytes)
        update_show(&frame->trial);
    if (!tool_output_lost() && (!asks || update_ask(job, change)))
        return update_apply(job, change, frame, error);
    job->tally.skipped++;
    return GOLDEN_OK;
}

static void update_skip(update_job *job, const update_change *change, const char *why) {
    golden_buffer text = {0};
    golden_put_printable(&text, change->name);
    golden_buffer_puts(&text, ": skipped: ");
    golden_put_printable(&text, why);
    golden_buffer_putc(&text, '\n');
    tool_print(&text);
    golden_buffer_free(&text);
    job->tally.skipped++;
}

static golden_status update_review_one(update_job *job, update_change *change,
                                       golden_error *error) {
    update_frame frame;
    golden_status status = update_frame_judge(job, change, &frame, error);
    if (status == GOLDEN_E_MISSING && change->origin == UPDATE_FROM_RESULTS && !frame.recorded) {
        tool_warning("%s: its failure has left %s meanwhile", change->name, change->folder);
        job->tally.unchanged++;
        status = GOLDEN_OK;
    } else if (status == GOLDEN_OK && !update_changes_files(&frame)) {
        update_pass_over(job, change, &frame);
    } else if (status == GOLDEN_OK && job->request->only_new &&
               frame.trial.outcome != GOLDEN_OUTCOME_MISSING_GOLDEN) {
        update_skip(job, change, "it has a golden, and --new accepts only frames that have none");
    } else if (status == GOLDEN_OK) {
        status = update_offer(job, change, &frame, error);
    }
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
        else if (change->skip)
            update_skip(job, change, change->skip);
        else if (!update_report_problem(job, change) &&
                 update_review_one(job, change, &why) != GOLDEN_OK)
            update_complain(job, change->name, &why);
    }
}
