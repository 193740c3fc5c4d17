/* One question of the review. Its headline, its list of changes, its pictures and the question
 * itself share one screen, so that none scrolls out of sight. */
#include "golden-update/question.h"

#include "base/base.h"
#include "common/output.h"
#include "os/prompt.h"
#include "os/signals.h"
#include "review/show.h"

#include <string.h>

typedef struct question_screen {
    const update_question *question;
    tool_screen screen;
    tool_pictures pictures; /* zeroed for bytes */
    golden_error trouble;   /* why there are none, if there should be */
    bool beside_shared;     /* "expected" is the shared golden, and not the variant */
    size_t view;            /* as for tool_show_view */
} question_screen;

/* ---- Fitting text ---------------------------------------------------------------------------- */

/* The rows that the first line of `text` takes. A style takes no room, and a character of three
 * bytes or more is taken to be wide. */
static uint32_t question_line_rows(const char *text, uint32_t columns) {
    size_t width = 0;
    for (const char *at = text; *at && *at != '\n'; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte == '\033' && at[strcspn(at, "m\n")] == 'm')
            at += strcspn(at, "m");
        else
            width += byte >= 0xe0 ? 2 : byte < 0x80 || byte >= 0xc0;
    }
    return (uint32_t)((GOLDEN_MAX(width, 1) - 1) / GOLDEN_MAX(columns, 1) + 1);
}

/* Appends as many lines as fit in *nrows, which it takes them from, but always the first. False if
 * some are left out. */
static bool question_put_lines(golden_buffer *out, const golden_buffer *lines, uint32_t columns,
                               uint32_t *nrows) {
    const char *const start = golden_buffer_text(lines);
    const char *at = start;
    while (*at && (at == start || question_line_rows(at, columns) <= *nrows)) {
        *nrows -= GOLDEN_MIN(question_line_rows(at, columns), *nrows);
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    out->failed |= lines->failed;
    golden_buffer_append(out, start, (size_t)(at - start));
    return !*at;
}

/* ---- The screen ------------------------------------------------------------------------------ */

static size_t question_count_changes(const question_screen *shown) {
    return shown->pictures.explanation.nchanges;
}

static void question_put_prompt(golden_buffer *out, const question_screen *shown) {
    const update_question *question = shown->question;
    golden_buffer_printf(out, "%s(%zu/%zu) Accept ", tool_paint(TOOL_BOLD), question->number,
                         question->count);
    golden_put_printable(out, question->change->name);
    golden_buffer_printf(out, "? [y]es, [n]o, %s[a]ll the rest, [q]uit, [d]etails",
                         question->can_go_back ? "[b]ack, " : "");
    if (question_count_changes(shown) > 1)
        golden_buffer_printf(out, ", change [1-%zu]", question_count_changes(shown));
    golden_buffer_printf(out, ":%s ", tool_paint(TOOL_RESET));
}

/* Where pictures are drawn, they stand in for the details, and only the changes are listed. */
static void question_put_account(golden_buffer *out, const question_screen *shown) {
    const update_question *question = shown->question;
    const golden_trial *trial = &question->frame->trial;
    const golden_explanation *explanation = &shown->pictures.explanation;
    update_request request = *question->job->request;
    update_job job = *question->job;
    job.request = &request;
    request.quiet |= shown->pictures.npanels > 0;
    update_put_change(out, &job, question->change, question->frame);

    if (shown->beside_shared && shown->pictures.npanels > 0)
        golden_buffer_printf(out, "  %-14sthe shared golden\n", "expected is");

    golden_warnings warnings = trial->result.warnings;
    if (trial->destination)
        golden_trial_warn_of_frame(trial, &warnings);
    if (shown->trouble.status != GOLDEN_OK)
        golden_warn(&warnings, "the pictures cannot be shown: %s", shown->trouble.message);
    for (size_t i = 0; i < warnings.count; i++) {
        golden_buffer_printf(out, "  %s%-14s%s", tool_paint(TOOL_YELLOW), "warning",
                             tool_paint(TOOL_RESET));
        golden_put_printable(out, warnings.text[i]);
        golden_buffer_putc(out, '\n');
    }
    for (size_t i = 0; shown->view == 0 && i < explanation->nchanges; i++) {
        golden_buffer_printf(out, "  change %-7zu", i + 1);
        golden_put_printable(out, explanation->changes[i].text);
        golden_buffer_putc(out, '\n');
    }
}

static void question_print_screen(question_screen *shown) {
    const uint32_t columns = shown->screen.columns;
    golden_buffer text = {0}, part = {0};
    question_put_prompt(&part, shown);
    /* A line stays for saying that the text is cut, and one for an answer that wraps. */
    const uint32_t taken = question_line_rows(golden_buffer_text(&part), columns) + 2;
    const uint32_t room = GOLDEN_MAX(shown->screen.rows, taken) - taken;
    const uint32_t for_pictures = shown->pictures.npanels > 0 ? room * 2 / 3 : 0;
    uint32_t nrows = room - for_pictures;

    golden_buffer_resize(&part, 0);
    question_put_account(&part, shown);
    golden_buffer_putc(&text, '\n');
    if (!question_put_lines(&text, &part, columns, &nrows))
        golden_buffer_printf(&text, "  %-14sand more\n", "");
    golden_error error;
    const size_t nbytes = text.nbytes;
    if (tool_show_view(&text, &shown->screen, &shown->pictures, shown->view, nrows + for_pictures,
                       &error) != GOLDEN_OK) {
        golden_buffer_resize(&text, nbytes);
        tool_warning("the pictures cannot be shown: %s", error.message);
    }
    tool_print(&text);
    golden_buffer_free(&part);
    golden_buffer_free(&text);
}

static void question_print_details(const update_question *question) {
    golden_buffer text = {0};
    golden_buffer_putc(&text, '\n');
    update_put_change(&text, question->job, question->change, question->frame);
    tool_print(&text);
    golden_buffer_free(&text);
}

static void question_read_pictures(question_screen *shown) {
    const golden_trial *trial = &shown->question->frame->trial;
    /* A stale variant may match its frame. What is in question is then the shared golden's change.
     */
    shown->beside_shared =
        trial->result.error.status == GOLDEN_E_STALE && trial->has[GOLDEN_PART_SHARED];
    const golden_part part = shown->beside_shared ? GOLDEN_PART_SHARED : GOLDEN_PART_EXPECTED;
    const golden_buffer *old = &trial->parts[part];
    const bool readable = trial->outcome != GOLDEN_OUTCOME_ERROR && trial->has[part];
    const golden_input golden =
        readable ? golden_from_memory(old->data, old->nbytes) : (golden_input){0};
    if (tool_screen_detect(&shown->screen, &shown->trouble) != GOLDEN_OK ||
        shown->question->change->bytes || shown->screen.kind == TOOL_SCREEN_NONE ||
        tool_pictures_read(&shown->pictures, golden, trial->frame, &trial->options,
                           &shown->trouble) == GOLDEN_OK)
        return;
    tool_pictures_free(&shown->pictures);
    memset(&shown->pictures, 0, sizeof shown->pictures);
}

/* ---- The answer ------------------------------------------------------------------------------ */

static bool question_typed(const char *typed, const char *word) {
    const char letter[2] = {word[0], '\0'};
    return golden_name_compare_folded(typed, word) == 0 ||
           golden_name_compare_folded(typed, letter) == 0;
}

static bool question_print_prompt(const question_screen *shown) {
    golden_buffer text = {0};
    question_put_prompt(&text, shown);
    const bool printed = tool_print(&text);
    golden_buffer_free(&text);
    return printed;
}

/* No answer is a default: Return alone only goes on to the next of several changes. */
static update_answer question_converse(question_screen *shown) {
    static const char *const words[] = {[UPDATE_YES] = "yes",
                                        [UPDATE_NO] = "no",
                                        [UPDATE_BACK] = "back",
                                        [UPDATE_ALL] = "all",
                                        [UPDATE_QUIT] = "quit"};
    const size_t nchanges = question_count_changes(shown);
    char typed[16];
    while (question_print_prompt(shown)) {
        if (tool_stop_signal() || !tool_read_answer(typed, sizeof typed)) {
            tool_printf("\n");
            break;
        }
        for (update_answer answer = 0; answer < GOLDEN_COUNT(words); answer++)
            if (question_typed(typed, words[answer]) &&
                (answer != UPDATE_BACK || shown->question->can_go_back))
                return answer;
        uint64_t view = (shown->view + 1) % (nchanges + 1);
        if (question_typed(typed, "details")) {
            question_print_details(shown->question);
        } else if (*typed ? golden_parse_count(typed, nchanges, &view) : nchanges > 1) {
            shown->view = (size_t)view;
            question_print_screen(shown);
        }
    }
    return UPDATE_QUIT;
}

update_answer update_ask(const update_question *question) {
    question_screen shown = {.question = question};
    question_read_pictures(&shown);
    question_print_screen(&shown);
    const update_answer answer = question_converse(&shown);
    tool_pictures_free(&shown.pictures);
    return answer;
}
