/* Running one row's command, and deciding whether it rendered. */
#include "suite/render.h"
#include "suite/words.h"
#include "base/base.h"
#include "os/process.h"
#include "os/scratch.h"
#include "os/signals.h"
#include "os/leftover.h"

#include <string.h>

#define TOOL_TAIL_NBYTES 4096

typedef struct tool_heard {
    char tail[TOOL_TAIL_NBYTES];
    size_t tail_nbytes;
    bool tail_cut;
} tool_heard;

static void tool_hear(void *context, const char *block, size_t got) {
    tool_heard *exit = context;
    const size_t nnew = GOLDEN_MIN(got, sizeof exit->tail);
    const size_t nold = GOLDEN_MIN(exit->tail_nbytes, sizeof exit->tail - nnew);
    exit->tail_cut |= nold + nnew < exit->tail_nbytes + got;
    memmove(exit->tail, exit->tail + exit->tail_nbytes - nold, nold);
    memcpy(exit->tail + nold, block + got - nnew, nnew);
    exit->tail_nbytes = nold + nnew;
}

static const char *tool_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void tool_put_shared_fixture(golden_buffer *out, const tool_stage *stage,
                             const tool_fixture *fixture) {
    golden_buffer_printf(out, "%s/fixture-%zu/%s", stage->scratch, fixture->index,
                         tool_base_name(fixture->path));
}

/* ---- Before ---- */

static golden_status tool_booth_set_fixture(tool_booth *booth, const tool_take *take,
                                            golden_error *error) {
    const tool_row *row = take->row;
    if (!(tool_holes_in_command(row) & TOOL_HOLE_BIT(TOOL_HOLE_FIXTURE)))
        return GOLDEN_OK;
    if (!row->private_fixture) {
        tool_put_shared_fixture(&booth->fixture, take->stage, row->fixture);
        return booth->fixture.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    }
    golden_buffer_printf(&booth->own, "%s-fixture", golden_buffer_text(&booth->tmp));
    golden_buffer_printf(&booth->fixture, "%s/%s", golden_buffer_text(&booth->own),
                         tool_base_name(row->fixture->path));
    if (booth->own.failed || booth->fixture.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_folder_make_fresh(golden_buffer_text(&booth->own), error);
    if (status != GOLDEN_OK)
        return status;
    return tool_file_copy(row->fixture->path, golden_buffer_text(&booth->fixture), error);
}

/* No folder's name is used twice, so nothing in it can be older than this render. */
static golden_status tool_booth_set_up(tool_booth *booth, const tool_take *take,
                                       golden_error *error) {
    golden_buffer_printf(&booth->tmp, "%s/%zu%c", take->stage->scratch, take->row->index,
                         'a' + (int)take->number);
    const char *tmp = golden_buffer_text(&booth->tmp);
    golden_buffer_printf(&booth->out, "%s/golden-output.%s", tmp,
                         take->row->kind == TOOL_ROW_BYTES ? "bin" : "png");
    golden_buffer_printf(&booth->roles, "%s/golden-roles.txt", tmp);
    if (booth->tmp.failed || booth->out.failed || booth->roles.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const golden_status status = tool_folder_make_fresh(tmp, error);
    return status == GOLDEN_OK && take->row->fixture ? tool_booth_set_fixture(booth, take, error)
                                                     : status;
}

/* Appends a pointer to each of the strings, and a null. */
static void tool_put_pointers(golden_buffer *out, const golden_buffer *strings) {
    for (size_t at = 0; at < strings->nbytes && !strings->failed;) {
        const char *string = (const char *)strings->data + at;
        golden_buffer_append(out, &string, sizeof string);
        at += strlen(string) + 1;
    }
    golden_buffer_append(out, &(const char *){NULL}, sizeof(const char *));
}

static golden_status tool_booth_launch(tool_booth *booth, const tool_take *take,
                                       tool_launch *launch, golden_error *error) {
    const char *tmp = golden_buffer_text(&booth->tmp);
    const tool_filling filling = {take->row, golden_buffer_text(&booth->out), tmp,
                                  golden_buffer_text(&booth->fixture),
                                  golden_buffer_text(&booth->roles)};
    const size_t count = tool_fill_command(&booth->command, &filling);
    golden_buffer_printf(&booth->variables, "TMPDIR=%s%c" TOOL_MARK_VARIABLE "=%s%c", tmp, 0, tmp,
                         0);
    golden_buffer_printf(&booth->variables, "GOLDEN_ROW=%s%cPWD=%s%c", take->row->name, 0,
                         take->stage->home, 0);
    tool_put_pointers(&booth->words, &booth->command);
    tool_put_pointers(&booth->words, &booth->variables);
    if (booth->command.failed || booth->variables.failed || booth->words.failed)
        return GOLDEN_FAIL_MEMORY(error);
    char *const *words = (void *)booth->words.data;
    *launch = (tool_launch){words, words + count + 1, take->stage->home, take->row->timeout_ms, false, NULL, tool_hear, NULL, NULL};
    return GOLDEN_OK;
}

/* ---- After ---- */

/* Puts placeholders back for this run's paths, so that a report is the same from run to run. */
static void tool_put_unfilled(golden_buffer *out, const tool_booth *booth, const char *text,
                              size_t nbytes) {
    const struct {
        const golden_buffer *path;
        const char *hole;
    } holes[] = {{&booth->fixture, "{fixture}"},
                 {&booth->out, "{out}"},
                 {&booth->roles, "{roles}"},
                 {&booth->tmp, "{tmp}"}};
    for (size_t at = 0; at < nbytes;) {
        size_t length = 0;
        for (size_t i = 0; i < GOLDEN_COUNT(holes) && length == 0 && text[at] == '/'; i++) {
            const golden_buffer *path = holes[i].path;
            if (path->nbytes > 0 && path->nbytes <= nbytes - at &&
                memcmp(text + at, path->data, path->nbytes) == 0) {
                golden_buffer_puts(out, holes[i].hole);
                length = path->nbytes;
            }
        }
        if (length == 0)
            golden_buffer_putc(out, text[at++]);
        at += length;
    }
}

/* A tail that was cut starts at its first whole line, if it has one. */
static void tool_booth_keep_tail(tool_booth *booth, const tool_heard *exit) {
    size_t start = 0;
    if (exit->tail_cut) {
        const char *newline = memchr(exit->tail, '\n', exit->tail_nbytes - 1);
        start = newline ? (size_t)(newline + 1 - exit->tail) : 0;
    }
    tool_put_unfilled(&booth->tail, booth, exit->tail + start, exit->tail_nbytes - start);
}

static void tool_put_seconds(golden_buffer *out, uint32_t milliseconds) {
    golden_buffer_printf(out, "%lu%s", (unsigned long)milliseconds / 1000,
                         milliseconds % 1000 ? "." : "");
    for (uint32_t rest = milliseconds % 1000; rest > 0; rest = rest % 100 * 10)
        golden_buffer_putc(out, (char)('0' + rest / 100));
}

static tool_ending tool_judge_exit(tool_booth *booth, const tool_row *row, const tool_exit *exit) {
    golden_buffer *problem = &booth->problem;
    switch (exit->kind) {
    case TOOL_PROCESS_EXITED:
        if (exit->code == 0)
            return TOOL_RENDERED;
        golden_buffer_printf(problem, "exited with status %d", exit->code);
        return TOOL_EXITED;
    case TOOL_PROCESS_SIGNALLED:
        golden_buffer_puts(problem, exit->reason.message);
        return TOOL_SIGNALLED;
    case TOOL_PROCESS_TIMED_OUT:
        golden_buffer_puts(problem, "timed out after ");
        tool_put_seconds(problem, row->timeout_ms);
        golden_buffer_puts(problem, " s; @timeout=SECONDS gives it longer");
        return TOOL_TIMED_OUT;
    case TOOL_PROCESS_UNSTARTED:
        tool_put_unfilled(problem, booth, exit->reason.message, strlen(exit->reason.message));
        break;
    case TOOL_PROCESS_STOPPED:
        golden_buffer_puts(problem, "was stopped");
        break;
    }
    return TOOL_NOT_STARTED;
}

/* A golden that the renderer controls would match whatever it drew. */
static golden_status tool_judge_output(tool_booth *booth, const tool_take *take,
                                       tool_ending *ending, golden_error *error) {
    const tool_row *row = take->row;
    golden_file_info out;
    bool changed = false;
    const golden_status status = tool_stamp_check(row->golden, take->golden, &changed, error);
    const char *path = golden_buffer_text(&booth->out);
    golden_error unseen;
    const bool seen = golden_file_look(path, true, &out, &unseen) == GOLDEN_OK;
    if (out.kind == GOLDEN_FILE_REGULAR && take->golden->kind == GOLDEN_FILE_REGULAR &&
        out.device == take->golden->device && out.inode == take->golden->inode) {
        *ending = TOOL_TOUCHED_GOLDEN;
        golden_buffer_printf(&booth->problem, "{out} is a link to the golden %s", row->golden);
    } else if (changed) {
        *ending = TOOL_TOUCHED_GOLDEN;
        golden_buffer_printf(&booth->problem,
                             "the golden %s changed during the run; a command must write to {out}",
                             row->golden);
    } else if (!seen) {
        *ending = TOOL_NO_OUTPUT;
        golden_buffer_printf(&booth->problem, "exited 0, but {out} cannot be read%s",
                             strrchr(unseen.message, ':'));
    } else if (out.kind != GOLDEN_FILE_REGULAR || out.nbytes == 0) {
        *ending = TOOL_NO_OUTPUT;
        golden_buffer_puts(&booth->problem,
                           out.kind == GOLDEN_FILE_MISSING || out.kind == GOLDEN_FILE_REGULAR
                               ? "exited 0, but wrote nothing to {out}"
                               : "exited 0, but {out} is not a regular file");
        if (!(tool_holes_in_command(row) & TOOL_HOLE_BIT(TOOL_HOLE_OUT)))
            golden_buffer_puts(&booth->problem, ", which its command never names");
    }
    return status;
}

golden_status tool_render_row(tool_booth *booth, const tool_take *take, tool_render *render,
                              golden_error *error) {
    tool_launch launch;
    tool_exit exit;
    tool_heard heard = {0};
    *render = (tool_render){0};
    golden_status status = tool_booth_set_up(booth, take, error);
    if (status == GOLDEN_OK)
        status = tool_booth_launch(booth, take, &launch, error);
    launch.context = &heard;
    if (status == GOLDEN_OK)
        status = tool_process_run(take->lane, &launch, &exit, error);
    if (status != GOLDEN_OK)
        return status;
    tool_ending ending = tool_judge_exit(booth, take->row, &exit);
    if (ending == TOOL_RENDERED && take->row->golden)
        status = tool_judge_output(booth, take, &ending, error);
    tool_booth_keep_tail(booth, &heard);
    if (booth->tail.failed || booth->problem.failed)
        return GOLDEN_FAIL_MEMORY(error);
    *render = (tool_render){.ending = ending,
                            .code = exit.code,
                            .problem = golden_buffer_text(&booth->problem),
                            .out = golden_buffer_text(&booth->out),
                            .roles = golden_buffer_text(&booth->roles),
                            .tail = golden_buffer_text(&booth->tail),
                            .tail_nbytes = booth->tail.nbytes,
                            .tail_cut = heard.tail_cut,
                            .microseconds = exit.microseconds};
    return status;
}

static void tool_booth_each(tool_booth *booth, void (*apply)(golden_buffer *buffer)) {
    golden_buffer *const buffers[] = {
        &booth->tmp,     &booth->out,       &booth->roles, &booth->own,  &booth->fixture,
        &booth->command, &booth->variables, &booth->words, &booth->tail, &booth->problem};
    for (size_t i = 0; i < GOLDEN_COUNT(buffers); i++)
        apply(buffers[i]);
}

static void tool_buffer_empty(golden_buffer *buffer) {
    golden_buffer_resize(buffer, 0);
}

/* What cannot be removed now gets another try, and a warning, when the run is closed. */
void tool_booth_clear(tool_booth *booth) {
    if (booth->out.nbytes > 0)
        golden_file_remove(golden_buffer_text(&booth->out), NULL);
    if (booth->tmp.nbytes > 0)
        tool_tree_remove(golden_buffer_text(&booth->tmp));
    if (booth->own.nbytes > 0)
        tool_tree_remove(golden_buffer_text(&booth->own));
    tool_booth_each(booth, tool_buffer_empty);
}

void tool_booth_free(tool_booth *booth) {
    tool_booth_each(booth, golden_buffer_free);
}

/* ---- A bytes row's output ---- */

/* Messages name the placeholder, and not a path that is about to be removed. */
static golden_status tool_load_written(const char *path, const char *hole, size_t max_nbytes,
                                       golden_buffer *out, golden_error *error) {
    const golden_status status = golden_file_load(path, max_nbytes, out, error);
    if (status != GOLDEN_OK && error && strncmp(error->message, path, strlen(path)) == 0)
        golden_error_set(error, status, "%s%s", hole, error->message + strlen(path));
    return status;
}

golden_status tool_render_bytes(const tool_render *render, golden_hex *hex, golden_error *error) {
    golden_file_info roles;
    *hex = (golden_hex){.name = "{out}"};
    const golden_status status =
        tool_load_written(render->out, "{out}", GOLDEN_BYTES_MAX, &hex->bytes, error);
    if (status != GOLDEN_OK || golden_file_look(render->roles, true, &roles, NULL) != GOLDEN_OK ||
        roles.kind != GOLDEN_FILE_REGULAR)
        return status;
    return tool_load_written(render->roles, "{roles}", GOLDEN_ROLES_TEXT_MAX, &hex->roles, error);
}
