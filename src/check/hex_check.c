/* Bytes against their named golden: the verdict, the report, the results and GOLDEN_UPDATE. */
#include "check/hex_check.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/folder.h"
#include "os/guard.h"
#include "results/accept.h"
#include "check/settings.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

/* ---- The trial ---- */

/* A pipe in a golden's place might never end. */
static golden_status golden_hex_load_regular(golden_hex *hex, const char *path,
                                             const golden_allocator *allocator,
                                             golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "missing golden: there is no %s yet", path);
    if (info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "%s: is not a regular file", path);
    return golden_hex_load(hex, path, allocator, error);
}

bool golden_hex_try(golden_hex_trial *trial, const char *path, const golden_hex *actual,
                    const golden_span *spans, size_t nspans) {
    const golden_allocator *allocator = actual->bytes.allocator;
    golden_hex old = {0};
    *trial = (golden_hex_trial){.path = path, .text.allocator = allocator};
    golden_error *error = &trial->result.error;
    const golden_status loaded = golden_hex_load_regular(&old, path, allocator, error);
    if (loaded != GOLDEN_OK || !golden_hex_compare(&old, actual, spans, nspans, &trial->result)) {
        const bool known = loaded == GOLDEN_OK || loaded == GOLDEN_E_SYNTAX;
        if (golden_hex_verify(actual, spans, nspans, &trial->refusal) != GOLDEN_OK)
            *error = trial->refusal;
        else if (!known && loaded != GOLDEN_E_MISSING)
            trial->refusal = *error;
        else
            golden_hex_write(&trial->text, known ? &old : NULL, actual, spans, nspans,
                             &trial->refusal);
        /* What cannot be accepted can still be looked at. */
        if (trial->refusal.status != GOLDEN_OK)
            golden_hex_write(&trial->text, NULL, actual, NULL, 0, NULL);
        trial->missing = error->status == GOLDEN_E_MISSING;
    }
    golden_hex_free(&old);
    return trial->result.pass;
}

void golden_hex_trial_free(golden_hex_trial *trial) {
    golden_buffer_free(&trial->text);
}

void golden_hex_trial_summary(golden_buffer *out, const golden_hex_trial *trial) {
    const golden_bytes_result *result = &trial->result;
    golden_put_printable(out,
                         result->verdict == GOLDEN_ERROR ? result->error.message : result->summary);
}

void golden_hex_trial_dump(golden_buffer *out, const golden_hex_trial *trial, const char *indent) {
    for (const char *line = trial->result.dump; *line;) {
        const size_t length = strcspn(line, "\n");
        golden_buffer_printf(out, "%s%.*s\n", indent, (int)length, line);
        line += length + (line[length] == '\n');
    }
}

golden_failure golden_hex_trial_failure(const golden_hex_trial *trial, const char *name) {
    golden_failure failure = {.name = name,
                              .kind = GOLDEN_RECORD_BYTES,
                              .expected = golden_from_file(trial->path),
                              .status = trial->missing ? "missing-golden"
                                                       : golden_verdict_name(trial->result.verdict),
                              .unfit = trial->refusal.status != GOLDEN_OK};
    if (trial->text.nbytes > 0 && !trial->text.failed)
        failure.actual = golden_from_memory(trial->text.data, trial->text.nbytes);
    return failure;
}

/* ---- The check ---- */

typedef struct golden_hex_checker {
    const char *name, *goldens, *out;
    golden_options options; /* for the allocator */
    golden_hex_trial trial;
    golden_buffer text;
} golden_hex_checker;

static void golden_hex_checker_say(golden_hex_checker *check, const char *what, const char *why) {
    golden_buffer_puts(&check->text, "golden: ");
    golden_put_printable(&check->text, check->name);
    golden_buffer_printf(&check->text, ": %s", what);
    if (why)
        golden_put_printable(&check->text, why);
    else
        golden_hex_trial_summary(&check->text, &check->trial);
    golden_buffer_putc(&check->text, '\n');
    if (!why)
        golden_hex_trial_dump(&check->text, &check->trial, "  ");
}

static bool golden_hex_checker_update(golden_hex_checker *check) {
    const golden_hex_trial *trial = &check->trial;
    golden_error error = trial->refusal;
    golden_lock lock = {0};
    golden_status status = error.status;
    if (status == GOLDEN_OK)
        status = golden_folder_make(check->goldens, &error);
    if (status == GOLDEN_OK)
        status = golden_lock_take(&lock, check->goldens, NULL, &error);
    if (status == GOLDEN_OK)
        status = golden_accept_write(trial->path, strlen(check->goldens), trial->text.data,
                                     trial->text.nbytes, check->options.allocator, &error);
    if (status == GOLDEN_OK)
        golden_accept_sweep(trial->path);
    golden_lock_release(&lock);
    if (status != GOLDEN_OK) {
        golden_hex_checker_say(check, "not updated: ", error.message);
        return false;
    }
    golden_hex_checker_say(check, "*** GOLDEN UPDATED, review it before you commit *** ",
                           trial->path);
    golden_hex_checker_say(check, "it was: ", NULL);
    return true;
}

static void golden_hex_checker_leave_results(golden_hex_checker *check) {
    golden_failure failure = golden_hex_trial_failure(&check->trial, check->name);
    golden_buffer message = {.allocator = check->options.allocator};
    golden_error error;
    golden_hex_trial_summary(&message, &check->trial);
    golden_buffer_putc(&message, '\n');
    golden_hex_trial_dump(&message, &check->trial, "");
    failure.message = golden_buffer_text(&message);
    failure.options = &check->options;
    if (golden_results_write(check->out, &failure, &error) != GOLDEN_OK) {
        golden_hex_checker_say(check, "the bytes were not saved: ", error.message);
    } else if (!failure.unfit) {
        golden_buffer_puts(&check->text, "  If the new bytes are right, accept them with:\n    ");
        golden_put_update_command(&check->text, check->out, check->goldens, check->name);
        golden_buffer_putc(&check->text, '\n');
    } else if (check->trial.result.verdict != GOLDEN_ERROR) {
        golden_hex_checker_say(check,
                               "the bytes cannot be accepted: ", check->trial.refusal.message);
    }
    golden_buffer_free(&message);
}

static bool golden_hex_checker_run(golden_hex_checker *check, const char *path, const void *data,
                                   size_t nbytes, const golden_bytes_options *options) {
    golden_hex actual;
    golden_error error;
    bool pass = false;
    const golden_status status = golden_hex_of_output(&actual, "the output", data, nbytes,
                                                      options->roles, options->allocator, &error);
    if (status == GOLDEN_OK)
        pass = golden_hex_try(&check->trial, path, &actual, options->spans, options->nspans) ||
               (golden_update_is_wanted(GOLDEN_UPDATE_FROM_ENVIRONMENT, check->name) &&
                golden_hex_checker_update(check));
    if (!pass)
        golden_hex_checker_say(check, "FAILED: ", status == GOLDEN_OK ? NULL : error.message);
    if (!pass && status == GOLDEN_OK)
        golden_hex_checker_leave_results(check);
    else if (golden_results_clear(check->out, check->name, options->allocator, &error) != GOLDEN_OK)
        golden_hex_checker_say(check, "warning: old results were not removed: ", error.message);
    golden_hex_trial_free(&check->trial);
    golden_hex_free(&actual);
    return pass;
}

bool golden_check_bytes(const char *name, const void *data, size_t nbytes,
                        const golden_bytes_options *options) {
    const golden_bytes_options given = options ? *options : (golden_bytes_options){0};
    golden_hex_checker check = {.name = name ? name : "(null)",
                                .goldens = golden_goldens_folder(NULL),
                                .out = golden_results_folder(NULL),
                                .options.allocator = given.allocator,
                                .text.allocator = given.allocator};
    golden_error error;
    char *path = golden_format_string(given.allocator, "%s/%s.hex", check.goldens, check.name);
    golden_status status = path ? golden_name_validate(name, &error) : GOLDEN_FAIL_MEMORY(&error);
    if (status == GOLDEN_OK)
        status = golden_name_check_case(check.goldens, path + strlen(check.goldens) + 1,
                                        given.allocator, &error);
    if (status != GOLDEN_OK)
        golden_hex_checker_say(&check, "FAILED: ", error.message);
    const bool pass =
        status == GOLDEN_OK && golden_hex_checker_run(&check, path, data, nbytes, &given);
    /* One call, so that the reports of threads do not mingle. */
    if (check.text.failed)
        fprintf(stderr, "golden: %s: %s, and there is no memory to say more\n", check.name,
                pass ? "passed or was UPDATED" : "FAILED");
    else
        fputs(golden_buffer_text(&check.text), stderr);
    golden_buffer_free(&check.text);
    golden_release(given.allocator, path);
    return pass;
}

#endif
