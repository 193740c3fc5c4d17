/* Giving a command its words and environment, and keeping what it prints. */
#include "suite/call.h"
#include "os/leftover.h"
#include "os/process.h"

#include <string.h>

/* ---- The environment ---- */

/* Adds NAME=VALUE to a list of strings, unless `value` is null or the name is there already. */
static void tool_put_variable(golden_buffer *list, const char *name, const char *value) {
    const size_t length = strcspn(name, "=");
    const char *text = golden_buffer_text(list);
    for (size_t at = 0; value && at < list->nbytes; at += strlen(text + at) + 1)
        if (strncmp(text + at, name, length) == 0 && text[at + length] == '=')
            return;
    if (value)
        golden_buffer_printf(list, "%.*s=%s%c", (int)length, name, value, 0);
}

/* What the runner relies on comes first, then @env, and last what @env may replace. */
static golden_status tool_put_variables(golden_buffer *list, const tool_invocation *invocation,
                                        golden_error *error) {
    const tool_filling *filling = &invocation->filling;
    golden_buffer word = {0};
    tool_put_variable(list, TOOL_MARK_VARIABLE, filling->tmp);
    if (invocation->deposit) {
        char goldens[GOLDEN_PATH_MAX];
        const golden_status status = golden_path_resolve(filling->row->goldens, goldens, error);
        if (status != GOLDEN_OK)
            return status;
        tool_put_variable(list, GOLDEN_DEPOSIT_VARIABLE, invocation->deposit);
        tool_put_variable(list, "GOLDEN_DIR", goldens);
        tool_put_variable(list, "GOLDEN_UPDATE", "");
    } else if (golden_getenv(GOLDEN_DEPOSIT_VARIABLE)) {
        /* This suite runs within a checks row of another, which knows nothing of its checks. */
        tool_put_variable(list, GOLDEN_DEPOSIT_VARIABLE, "");
    }
    for (size_t i = 0; i < invocation->env.count; i++) {
        golden_buffer_resize(&word, 0);
        tool_fill_word(&word, invocation->env.items[i], filling);
        const char *text = golden_buffer_text(&word), *equals = strchr(text, '=');
        tool_put_variable(list, text, equals ? equals + 1 : NULL);
    }
    tool_put_variable(list, "TMPDIR", filling->tmp);
    golden_buffer_resize(&word, 0);
    golden_buffer_printf(&word, "%s/" TOOL_ASIDE_NAME, filling->tmp);
    tool_put_variable(list, "GOLDEN_OUT", invocation->deposit ? golden_buffer_text(&word) : NULL);
    tool_put_variable(list, "PWD", invocation->stage->homes[invocation->part->index]);
    tool_put_variable(list, "GOLDEN_ROW", filling->row ? filling->row->name : NULL);
    tool_put_variable(list, "GOLDEN_SHARED", filling->shared);
    tool_put_variable(list, "GOLDEN_VARIANT", invocation->stage->variant);
    /* --variant none overrides what we inherited. */
    tool_put_variable(list, "GOLDEN_VARIANT", golden_getenv("GOLDEN_VARIANT") ? "" : NULL);
    list->failed |= word.failed;
    golden_buffer_free(&word);
    return GOLDEN_OK;
}

/* Appends a pointer to each of the strings, and a null. */
static void tool_put_pointers(golden_buffer *out, const golden_buffer *strings) {
    out->failed |= strings->failed;
    for (size_t at = 0; at < strings->nbytes && !out->failed;) {
        const char *string = (const char *)strings->data + at;
        golden_buffer_append(out, (const void *)&string, sizeof string);
        at += strlen(string) + 1;
    }
    golden_buffer_append(out, (const void *)&(const char *){NULL}, sizeof(const char *));
}

/* ---- The output ---- */

typedef struct tool_listener {
    tool_call *call;
    const char *tmp;
} tool_listener;

/* A log that cannot be written is done without, and the tail stands in for it. */
static void tool_log_write(tool_call *call, const void *text, size_t nbytes) {
    if (call->logging && golden_write_all(call->stream, "", text, nbytes, NULL) != GOLDEN_OK) {
        tool_stream_close(&call->stream, "", NULL);
        call->logging = false;
        golden_buffer_resize(&call->log, 0);
    }
}

/* The log starts with what the tail has. */
static void tool_log_open(tool_call *call, const char *tmp) {
    golden_buffer_printf(&call->log, "%s.log", tmp);
    call->logging = !call->log.failed && tool_stream_open(golden_buffer_text(&call->log), false,
                                                          &call->stream, NULL) == GOLDEN_OK;
    if (!call->logging)
        golden_buffer_resize(&call->log, 0);
    tool_log_write(call, golden_buffer_text(&call->tail), call->tail.nbytes);
}

/* Most commands say little, and their log is written at the end, with its placeholders back. */
static void tool_listen(void *context, const char *text, size_t nbytes) {
    const tool_listener *listener = context;
    tool_call *call = listener->call;
    golden_buffer *tail = &call->tail;
    if (call->nbytes <= TOOL_TAIL_NBYTES && call->nbytes + nbytes > TOOL_TAIL_NBYTES)
        tool_log_open(call, listener->tmp);
    if (call->nbytes < TOOL_LOG_NBYTES)
        tool_log_write(call, text, (size_t)GOLDEN_MIN(nbytes, TOOL_LOG_NBYTES - call->nbytes));
    call->nbytes += nbytes;
    golden_buffer_append(tail, text, nbytes);
    if (tail->nbytes > TOOL_TAIL_NBYTES) {
        memmove(tail->data, tail->data + tail->nbytes - TOOL_TAIL_NBYTES, TOOL_TAIL_NBYTES);
        golden_buffer_resize(tail, TOOL_TAIL_NBYTES);
    }
}

static void tool_log_close(tool_call *call) {
    if (call->nbytes > TOOL_LOG_NBYTES) {
        const uint64_t nafter = call->nbytes - TOOL_LOG_NBYTES;
        const size_t nkept = (size_t)GOLDEN_MIN(nafter, call->tail.nbytes);
        golden_buffer end = {0};
        if (nafter > nkept)
            golden_buffer_printf(&end, "\n[%s bytes are left out here]\n",
                                 golden_grouped(nafter - nkept).text);
        golden_buffer_append(&end, golden_buffer_text(&call->tail) + call->tail.nbytes - nkept,
                             nkept);
        tool_log_write(call, golden_buffer_text(&end), end.nbytes);
        golden_buffer_free(&end);
    }
    if (call->logging)
        tool_stream_close(&call->stream, "", NULL);
    call->logging = false;
}

/* Drops the text before `start`, and gives the rest its placeholders back. */
static void tool_unfill(golden_buffer *buffer, size_t start, const tool_filling *filling) {
    const struct {
        const char *path, *placeholder;
    } placeholders[] = {{filling->fixture, "{fixture}"},
                        {filling->out, "{out}"},
                        {filling->roles, "{roles}"},
                        {filling->tmp, "{tmp}"},
                        {filling->shared, "{shared}"}};
    const char *text = golden_buffer_text(buffer);
    golden_buffer out = {.failed = buffer->failed};
    for (size_t at = start, length = 0; at < buffer->nbytes; at += GOLDEN_MAX(length, 1)) {
        length = 0;
        for (size_t i = 0; i < GOLDEN_COUNT(placeholders) && length == 0; i++) {
            const char *path = placeholders[i].path;
            if (path && *path == text[at] && strncmp(text + at, path, strlen(path)) == 0) {
                golden_buffer_puts(&out, placeholders[i].placeholder);
                length = strlen(path);
            }
        }
        if (length == 0)
            golden_buffer_putc(&out, text[at]);
    }
    golden_buffer_free(buffer);
    *buffer = out;
}

golden_status tool_call_finish(tool_call *call, const tool_filling *filling, golden_error *error) {
    /* A tail that was cut starts at its first whole line, if it has one. */
    const char *text = golden_buffer_text(&call->tail);
    const char *newline = call->nbytes > TOOL_TAIL_NBYTES && !call->tail.failed
                              ? memchr(text, '\n', call->tail.nbytes - 1)
                              : NULL;
    tool_log_close(call);
    tool_unfill(&call->tail, newline ? (size_t)(newline + 1 - text) : 0, filling);
    tool_unfill(&call->problem, 0, filling);
    if (call->log.nbytes == 0 && call->tail.nbytes > 0) {
        tool_log_open(call, filling->tmp);
        tool_log_close(call);
    }
    return call->tail.failed || call->problem.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

void tool_call_fail(tool_call *call, golden_outcome outcome, const char *problem) {
    call->outcome = outcome;
    golden_buffer_resize(&call->problem, 0);
    golden_buffer_puts(&call->problem, problem);
}

void tool_call_free(tool_call *call) {
    tool_log_close(call);
    if (call->log.nbytes > 0)
        golden_file_remove(golden_buffer_text(&call->log), NULL);
    golden_buffer_free(&call->problem);
    golden_buffer_free(&call->tail);
    golden_buffer_free(&call->log);
    *call = (tool_call){0};
}

/* ---- The end ---- */

void tool_put_seconds(golden_buffer *out, uint32_t milliseconds) {
    golden_buffer_printf(out, "%lu%s", (unsigned long)milliseconds / 1000,
                         milliseconds % 1000 ? "." : "");
    for (uint32_t rest = milliseconds % 1000; rest > 0; rest = rest % 100 * 10)
        golden_buffer_putc(out, (char)('0' + rest / 100));
}

static golden_outcome tool_describe_exit(golden_buffer *problem, const tool_exit *exit,
                                         const tool_invocation *invocation) {
    golden_buffer_resize(problem, 0);
    switch (exit->kind) {
    case TOOL_PROCESS_EXITED:
        if (exit->code == 0)
            return GOLDEN_OUTCOME_PASSED;
        golden_buffer_printf(problem, "exited with status %d", exit->code);
        return GOLDEN_OUTCOME_EXITED;
    case TOOL_PROCESS_SIGNALLED:
        golden_buffer_puts(problem, exit->reason.message);
        return GOLDEN_OUTCOME_SIGNALLED;
    case TOOL_PROCESS_TIMED_OUT:
        golden_buffer_puts(problem, "timed out after ");
        tool_put_seconds(problem, invocation->timeout_ms);
        golden_buffer_puts(problem, invocation->filling.row ? " s; @timeout=SECONDS gives it longer"
                                                            : TOOL_HOOK_TIMEOUT_ADVICE);
        return GOLDEN_OUTCOME_TIMEOUT;
    case TOOL_PROCESS_UNSTARTED:
        golden_buffer_puts(problem, exit->reason.message);
        break;
    case TOOL_PROCESS_STOPPED:
        golden_buffer_puts(problem, "was stopped");
        break;
    }
    return GOLDEN_OUTCOME_NOT_STARTED;
}

golden_status tool_call_run(tool_call *call, const tool_invocation *invocation,
                            golden_error *error) {
    golden_buffer command = {0}, variables = {0}, pointers = {0};
    tool_listener listener = {call, invocation->filling.tmp};
    tool_exit exit;
    const size_t count = tool_fill_words(&command, invocation->command, &invocation->filling);
    golden_status status = tool_put_variables(&variables, invocation, error);
    tool_put_pointers(&pointers, &command);
    tool_put_pointers(&pointers, &variables);
    if (status == GOLDEN_OK && pointers.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && count == 0) {
        exit = (tool_exit){.reason = {GOLDEN_E_ARGUMENT, "its command has no words"}};
    } else if (status == GOLDEN_OK) {
        char *const *words = (char *const *)(void *)pointers.data;
        const tool_launch launch = {.arguments = words,
                                    .variables = words + count + 1,
                                    .folder = invocation->stage->homes[invocation->part->index],
                                    .timeout_ms = invocation->timeout_ms,
                                    .outlasts_stop = invocation->outlasts_stop,
                                    .stdout_path = invocation->stdout_path,
                                    .output = tool_listen,
                                    .context = &listener};
        status = tool_process_run(invocation->lane, &launch, &exit, error);
    }
    if (status == GOLDEN_OK) {
        call->outcome = tool_describe_exit(&call->problem, &exit, invocation);
        call->stopped = exit.kind == TOOL_PROCESS_STOPPED;
        call->code = exit.code;
        call->microseconds += exit.microseconds;
    }
    golden_buffer_free(&command);
    golden_buffer_free(&variables);
    golden_buffer_free(&pointers);
    return status;
}
