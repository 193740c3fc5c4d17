/* Each change in turn: judge it, print it or ask about it, and only then write it. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "golden-update/question.h"
#include "os/signals.h"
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

static void update_drop(update_frame *frame) {
    if (frame)
        update_frame_free(frame);
    golden_release(NULL, frame);
}

/* Judges a change, and deals with it unless it would write something: then it gives the frame,
 * which is for update_drop. */
static update_frame *update_prepare(update_job *job, update_change *change) {
    if (tool_stop_signal() || tool_output_lost())
        job->mode = UPDATE_STOPPED;
    if (job->mode == UPDATE_STOPPED) {
        job->tally.skipped++;
        return NULL;
    }
    if (change->skip) {
        update_skip(job, change, change->skip);
        return NULL;
    }
    if (update_report_problem(job, change))
        return NULL;

    golden_error why;
    update_frame *frame = golden_allocate_zeroed(NULL, 1, sizeof *frame);
    if (!frame) {
        (void)GOLDEN_FAIL_MEMORY(&why);
        update_complain(job, change->name, &why);
        return NULL;
    }
    const golden_status status = update_frame_judge(job, change, frame, &why);
    if (status == GOLDEN_E_MISSING && change->origin == UPDATE_FROM_RESULTS && !frame->recorded) {
        tool_warning("%s: its failure has left %s meanwhile", change->name, change->folder);
        job->tally.unchanged++;
    } else if (status != GOLDEN_OK) {
        update_complain(job, change->name, &why);
    } else if (!update_changes_files(frame)) {
        update_pass_over(job, change, frame);
    } else if (job->request->only_new && frame->trial.outcome != GOLDEN_OUTCOME_MISSING_GOLDEN) {
        update_skip(job, change, "it has a golden, and --new accepts only frames that have none");
    } else {
        return frame;
    }
    update_drop(frame);
    return NULL;
}

static void update_write(update_job *job, update_change *change, update_frame *frame) {
    golden_error why;
    if (update_apply(job, change, frame, &why) != GOLDEN_OK)
        update_complain(job, change->name, &why);
}

/* One change, with no question. */
static void update_take(update_job *job, update_change *change) {
    update_frame *frame = update_prepare(job, change);
    if (!frame)
        return;
    golden_buffer text = {0};
    update_put_change(&text, job, change, frame);
    if (tool_print(&text))
        update_write(job, change, frame);
    else
        job->tally.skipped++;
    golden_buffer_free(&text);
    update_drop(frame);
}

/* ---- Asking ---------------------------------------------------------------------------------- */

typedef struct update_turn {
    update_change *change;
    update_frame *accepted; /* the very frame that was shown, once it has had a yes */
} update_turn;

/* The changes to ask about. A yes is written only when the review ends, so that going back has
 * nothing to undo. */
typedef struct update_queue {
    update_turn *turns;
    size_t count, nanswered, nwritten;
} update_queue;

/* Deals with the changes that need no question, so that the questions can be counted. One that
 * shares its golden with an earlier one cannot be judged before that has had its answer. */
static void update_fill_queue(update_job *job, update_queue *queue) {
    for (size_t i = 0; i < job->nchanges; i++) {
        update_change *change = &job->changes[i];
        const bool waits = (change->leader || change->repeat) && !change->problem && !change->skip;
        tool_progress(i, job->nchanges, 0, change->name);
        update_frame *frame = waits ? NULL : update_prepare(job, change);
        if (waits || frame)
            queue->turns[queue->count++] = (update_turn){change, NULL};
        update_drop(frame);
    }
    tool_progress_clear();
}

static void update_write_answered(update_job *job, update_queue *queue) {
    for (; queue->nwritten < queue->nanswered; queue->nwritten++) {
        const update_turn *turn = &queue->turns[queue->nwritten];
        if (turn->accepted)
            update_write(job, turn->change, turn->accepted);
        else
            job->tally.skipped++;
        update_drop(turn->accepted);
    }
}

static bool update_awaits_a_write(const update_queue *queue, const update_change *change) {
    for (size_t i = queue->nwritten; i < queue->nanswered; i++)
        if (queue->turns[i].accepted && strcmp(queue->turns[i].change->golden, change->golden) == 0)
            return true;
    return false;
}

static void update_ask_next(update_job *job, update_queue *queue) {
    update_turn *turn = &queue->turns[queue->nanswered];
    /* A variant is judged beside its shared golden as that has become. */
    if (update_awaits_a_write(queue, turn->change))
        update_write_answered(job, queue);
    update_frame *frame = update_prepare(job, turn->change);
    if (!frame) {
        memmove(turn, turn + 1, (--queue->count - queue->nanswered) * sizeof *turn);
        return;
    }
    const update_answer answer =
        update_ask(&(update_question){job, turn->change, frame, queue->nanswered + 1, queue->count,
                                      queue->nanswered > queue->nwritten});
    if (answer == UPDATE_YES || answer == UPDATE_ALL)
        turn->accepted = frame;
    else
        update_drop(frame);
    if (answer == UPDATE_BACK) {
        turn = &queue->turns[--queue->nanswered];
        update_drop(turn->accepted);
        turn->accepted = NULL;
        return;
    }
    queue->nanswered++;
    if (answer == UPDATE_ALL || answer == UPDATE_QUIT)
        job->mode = answer == UPDATE_ALL ? UPDATE_ACCEPT : UPDATE_STOPPED;
}

static void update_ask_all(update_job *job) {
    update_queue queue = {.turns = golden_allocate(NULL, job->nchanges, sizeof *queue.turns)};
    if (!queue.turns) {
        tool_error("out of memory");
        job->tally.trouble = true;
        return;
    }
    update_fill_queue(job, &queue);
    while (job->mode == UPDATE_ASK && queue.nanswered < queue.count)
        update_ask_next(job, &queue);
    update_write_answered(job, &queue);
    for (size_t i = queue.nanswered; i < queue.count; i++)
        update_take(job, queue.turns[i].change);
    golden_release(NULL, queue.turns);
}

void update_review(update_job *job) {
    if (job->mode == UPDATE_ASK && job->nchanges > 0) {
        update_ask_all(job);
        return;
    }
    for (size_t i = 0; i < job->nchanges; i++)
        update_take(job, &job->changes[i]);
}
