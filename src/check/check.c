/* A check: a trial against a named golden, with its report, its results and GOLDEN_UPDATE. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "check/deposit.h"
#include "check/history.h"
#include "check/owned.h"
#include "check/settings.h"
#include "hex/hex.h"
#include "os/environment.h"
#include "os/folder.h"
#include "os/guard.h"
#include "results/claim.h"
#include "results/results.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

typedef struct golden_checker {
    golden_trial trial;
    const char *goldens, *out, *owner;
    golden_update_mode mode;
    char *path;
    bool updated;
    golden_buffer text;
} golden_checker;

static void golden_checker_say(golden_checker *check, const char *what, const char *why) {
    golden_buffer_puts(&check->text, "golden: ");
    golden_put_printable(&check->text, check->trial.name);
    golden_buffer_printf(&check->text, ": %s", what);
    if (!why)
        return;
    golden_put_printable(&check->text, why);
    golden_buffer_putc(&check->text, '\n');
}

static void golden_checker_warn(golden_checker *check, const golden_warnings *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        golden_checker_say(check, "warning: ", warnings->text[i]);
}

static void golden_checker_describe(golden_checker *check, const char *outcome) {
    golden_report report = golden_trial_report(&check->trial, GOLDEN_AS_FIELD);
    report.indent = "  ";
    golden_checker_say(check, outcome, NULL);
    golden_trial_summary(&check->text, &check->trial, &report);
    golden_buffer_putc(&check->text, '\n');
    golden_trial_details(&check->text, &check->trial, &report);
}

/* ---- The results folder ---------------------------------------------------------------------- */

static void golden_checker_name_files(golden_checker *check) {
    static const char labels[][9] = {"expected", "actual", "diff"};
    for (golden_part part = 0; part < GOLDEN_COUNT(labels); part++) {
        if (!check->trial.has[part])
            continue;
        golden_buffer_printf(&check->text, "  %-14s", labels[part]);
        golden_put_printable(&check->text, check->out);
        golden_buffer_putc(&check->text, '/');
        golden_put_printable(&check->text, check->trial.name);
        golden_buffer_printf(&check->text, "%s\n", golden_part_suffix(check->trial.kind, part));
    }
}

static void golden_checker_put_commands(golden_checker *check, const golden_route *route) {
    const bool bytes = check->trial.kind == GOLDEN_RECORD_BYTES;
    golden_buffer_puts(&check->text, "  To make a page that shows all the failures:\n    ");
    golden_put_accept_command(&check->text, check->out, route, NULL);
    golden_buffer_printf(&check->text, " --dry-run --quiet\n  If the new %s with:\n    ",
                         bytes ? "bytes are right, accept them" : "picture is right, accept it");
    golden_put_accept_command(&check->text, check->out, route, check->trial.name);
    golden_buffer_putc(&check->text, '\n');
}

static void golden_checker_leave_results(golden_checker *check) {
    const golden_trial *trial = &check->trial;
    const golden_allocator *allocator = trial->options.allocator;
    golden_route route = {.given.allocator = allocator, .portable.allocator = allocator};
    golden_error error;
    golden_route_to_folder(&route, check->goldens);
    golden_warnings warnings = {0};
    const golden_filing filing = {.route = &route, .owner = check->owner, .warnings = &warnings};
    const golden_status status = golden_trial_record(trial, check->out, &filing, &error);
    golden_checker_warn(check, &warnings);
    if (status != GOLDEN_OK) {
        golden_checker_say(check, "the results were not saved: ", error.message);
    } else {
        golden_checker_name_files(check);
        if (trial->refusal.status == GOLDEN_OK)
            golden_checker_put_commands(check, &route);
        else if (trial->refusal.status != trial->result.error.status)
            golden_checker_say(check, "this cannot be accepted: ", trial->refusal.message);
    }
    golden_route_free(&route);
}

static void golden_checker_clear_results(golden_checker *check) {
    const golden_trial *trial = &check->trial;
    golden_error error;
    const golden_claim claim = {trial->golden, trial->variant, check->owner,
                                trial->options.allocator};
    if (golden_results_pass(check->out, trial->name, &claim, &error))
        golden_checker_say(check, "warning: old results were not removed: ", error.message);
}

/* ---- GOLDEN_UPDATE --------------------------------------------------------------------------- */

static golden_status golden_checker_accept(golden_checker *check, golden_error *error) {
    golden_trial *trial = &check->trial;
    const size_t nroot = strlen(check->goldens);
    golden_lock lock = {0};
    golden_status status = golden_trial_plan(trial, false, nroot, error);
    if (status != GOLDEN_OK || !(trial->destination || trial->obsolete))
        return status;
    status = golden_folder_make(check->goldens, error);
    if (status == GOLDEN_OK)
        status = golden_lock_take(&lock, check->goldens, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_trial_accept(trial, nroot, error);
    if (status == GOLDEN_OK) {
        golden_accept_sweep(check->path);
        golden_history_add_update(trial);
    }
    golden_lock_release(&lock);
    check->updated = status == GOLDEN_OK;
    return status;
}

static void golden_checker_report_update(golden_checker *check) {
    const golden_trial *trial = &check->trial;
    golden_warnings warnings = {0};
    if (trial->destination) {
        golden_checker_say(check, "*** GOLDEN UPDATED, review it before you commit *** ",
                           trial->destination);
        golden_trial_warn_of_frame(trial, &warnings);
    }
    if (trial->obsolete)
        golden_checker_say(check, "*** GOLDEN UPDATED, this variant is removed *** ",
                           trial->obsolete);
    golden_checker_describe(check, "it was: ");
    golden_checker_warn(check, &warnings);
}

/* The check passes only as the golden that is now on disk lets it. */
static void golden_checker_try_again(golden_checker *check, const golden_trial *start) {
    golden_explanation *explanation = check->trial.explanation;
    check->trial.explanation = NULL;
    golden_trial_free(&check->trial);
    check->trial = *start;
    check->trial.wants = GOLDEN_WANT_OTHER_VARIANTS;
    check->trial.listing = GOLDEN_LIST_AGAIN;
    if (!golden_trial_run(&check->trial))
        golden_checker_describe(check, "FAILED against the new golden: ");
    check->trial.explanation = explanation;
    golden_checker_warn(check, &check->trial.result.warnings);
}

static void golden_checker_update(golden_checker *check, const golden_trial *start,
                                  golden_history before) {
    static const char twice[] =
        "this process has checked the name before, with another frame; give each frame its own";
    golden_error error;
    if (!check->trial.result.pass && (before.passed || before.failed)) {
        golden_checker_say(check, "not updated: ", twice);
        if (golden_history_undo(&check->trial, strlen(check->goldens)))
            golden_checker_say(check, "the earlier update is undone: ", check->trial.used);
        golden_error_set(&check->trial.refusal, GOLDEN_E_REFUSED, "%s", twice);
    } else if (golden_checker_accept(check, &error) != GOLDEN_OK) {
        golden_checker_say(check, "not updated: ", error.message);
    } else if (check->updated) {
        golden_checker_report_update(check);
        golden_checker_try_again(check, start);
    }
}

/* ---- The check ------------------------------------------------------------------------------- */

static golden_status golden_checker_locate(golden_checker *check, const char *name,
                                           golden_error *error) {
    golden_trial *trial = &check->trial;
    const golden_input *mask = trial->options.mask_image;
    golden_status status = golden_name_validate(name, error);
    if (status == GOLDEN_OK)
        status = golden_variant_setting(trial->variant, &trial->variant, error);
    if (status != GOLDEN_OK)
        return status;
    if (mask && mask->kind == GOLDEN_INPUT_STREAM)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a check reads its mask image more than once; give a file, memory or a "
                           "frame, not a stream");
    trial->golden = check->path =
        golden_format_string(trial->options.allocator, "%s/%s.%s", check->goldens, name,
                             trial->kind == GOLDEN_RECORD_BYTES ? "hex" : "png");
    return check->path ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

/* A name that differs in letter case is sought only where it could cost a golden, or explains a
 * missing one, since that reads whole folders. */
static bool golden_checker_collides(golden_checker *check) {
    golden_trial *trial = &check->trial;
    golden_error error;
    if (trial->result.pass ||
        (trial->outcome != GOLDEN_OUTCOME_MISSING_GOLDEN &&
         !golden_update_is_wanted(check->mode, trial->name)) ||
        golden_accept_check_case(check->path, strlen(check->goldens), trial->options.allocator,
                                 &error) == GOLDEN_OK)
        return false;
    trial->result = (golden_result){.error = error};
    return true;
}

static void golden_checker_run(golden_checker *check) {
    golden_trial *trial = &check->trial;
    const golden_trial start = *trial;
    golden_trial_run(trial);
    if (golden_checker_collides(check)) {
        golden_checker_describe(check, "FAILED: ");
        return;
    }
    const golden_history before = golden_history_add(trial, check->out);
    const char *ignored = golden_update_ignored(check->mode, trial->name);
    golden_name_warn(trial->name, &trial->result.warnings);
    if (ignored && !trial->result.pass)
        golden_warn(&trial->result.warnings, "GOLDEN_UPDATE=%s does nothing here: %s", ignored,
                    check->mode == GOLDEN_UPDATE_NEVER
                        ? "this check never updates"
                        : "it is neither 1 nor a list that has this name");
    if (before.guessed)
        golden_warn(&trial->result.warnings,
                    "out of memory, so this name counts as having been checked before");
    if (before.failed && trial->result.pass)
        golden_warn(&trial->result.warnings,
                    "another frame of this name has failed in this process, and its files stay");
    if (before.failed && !trial->result.pass)
        golden_warn(&trial->result.warnings,
                    "another frame of this name has failed in this process too, and only one can "
                    "be its golden; give each its own name");
    if (before.passed && !trial->result.pass)
        golden_warn(&trial->result.warnings, "this name has passed earlier in this process, so "
                                             "accepting this frame may fail that check");
    golden_checker_warn(check, &trial->result.warnings);
    if (golden_update_is_wanted(check->mode, trial->name))
        golden_checker_update(check, &start, before);
    if (!trial->result.pass && !check->updated)
        golden_checker_describe(check, "FAILED: ");
    if (!trial->result.pass && trial->has[GOLDEN_PART_ACTUAL])
        golden_checker_leave_results(check);
    else if (!before.failed && !before.shares_results)
        golden_checker_clear_results(check);
}

/* Under a suite, which judges the frame itself, a check passes once it has handed the frame in. */
static void golden_checker_defer(golden_checker *check, golden_status status) {
    check->trial.result.pass = status == GOLDEN_OK;
    check->trial.result.verdict = status == GOLDEN_OK ? GOLDEN_IDENTICAL : GOLDEN_ERROR;
}

/* The trial has its kind, frame, options and variant. It is not run if it has a result already. */
static bool golden_checker_serve(golden_checker *check, const char *name,
                                 const golden_check_options *given) {
    golden_trial *trial = &check->trial;
    golden_error *error = &trial->result.error;
    check->goldens = golden_goldens_folder(given->goldens);
    check->out = golden_results_folder(given->out);
    check->mode = given->update;
    check->text.allocator = trial->options.allocator;
    trial->name = name ? name : "(null)";
    trial->listing = GOLDEN_LIST_BRIEF;
    trial->wants = GOLDEN_WANT_EVIDENCE | GOLDEN_WANT_CHEAP_PASS | GOLDEN_WANT_OTHER_VARIANTS;
    if (error->status == GOLDEN_OK && !trial->result.pass &&
        golden_checker_locate(check, name, error) == GOLDEN_OK)
        golden_checker_run(check);
    else if (!trial->result.pass)
        golden_checker_describe(check, "FAILED: ");

    const bool pass = trial->result.pass;
    char brief[GOLDEN_MESSAGE_MAX] = "";
    if (check->text.failed)
        snprintf(brief, sizeof brief, "golden: %s: %s, and there is no memory to say more\n",
                 trial->name,
                 check->updated ? "*** GOLDEN UPDATED ***"
                 : pass         ? "passed with a warning"
                                : "FAILED");
    /* One call, so that the reports of threads do not mingle. */
    if ((!given->quiet || check->updated) && (*brief || check->text.nbytes))
        golden_print_stderr(*brief ? brief : golden_buffer_text(&check->text));
    if (given->result)
        *given->result = trial->result;
    if (given->explanation)
        *given->explanation = trial->explanation ? *trial->explanation : (golden_explanation){0};
    if (given->updated)
        *given->updated = check->updated;
    if (given->report)
        *given->report = check->text.failed ? (golden_bytes){0} : golden_buffer_take(&check->text);
    golden_buffer_free(&check->text);
    golden_release(trial->options.allocator, check->path);
    golden_trial_free(trial);
    return pass;
}

bool golden_check_owned(const char *name, golden_frame frame, const golden_check_options *options,
                        const char *owner) {
    const golden_check_options given = options ? *options : (golden_check_options){0};
    golden_checker check = {.trial = {.frame = golden_from_frame(frame),
                                      .options = given.compare ? *given.compare : golden_defaults(),
                                      .variant = given.variant},
                            .owner = owner};
    const char *deposits = golden_deposit_folder();
    if (deposits)
        golden_checker_defer(&check,
                             golden_deposit_frame(deposits, name, given.goldens, given.variant,
                                                  frame, given.compare, &check.trial.result.error));
    return golden_checker_serve(&check, name, &given);
}

bool golden_check_with(const char *name, golden_frame frame, const golden_check_options *options) {
    return golden_check_owned(name, frame, options, NULL);
}

bool golden_check(const char *name, golden_frame frame, const golden_options *options) {
    const golden_check_options check = {.compare = options};
    return golden_check_with(name, frame, &check);
}

#ifndef GOLDEN_NO_BYTES
bool golden_check_bytes(const char *name, const void *data, size_t nbytes,
                        const golden_bytes_options *options) {
    const golden_bytes_options given = options ? *options : (golden_bytes_options){0};
    golden_hex output = {0};
    golden_checker check = {.trial = {.kind = GOLDEN_RECORD_BYTES,
                                      .options.allocator = given.allocator,
                                      .variant = given.variant,
                                      .output = &output,
                                      .spans = given.spans,
                                      .nspans = given.nspans}};
    const char *deposits = golden_deposit_folder();
    golden_error *error = &check.trial.result.error;
    if (deposits)
        golden_checker_defer(&check,
                             golden_deposit_bytes(deposits, name, data, nbytes, options, error));
    else
        (void)golden_hex_of_output(&output, "the output", data, nbytes, given.roles,
                                   given.allocator, error);
    const bool pass = golden_checker_serve(&check, name, &(golden_check_options){0});
    golden_hex_free(&output);
    return pass;
}
#endif

#endif
