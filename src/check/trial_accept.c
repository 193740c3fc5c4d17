/* Making a trial's frame the golden: which file that writes, which it removes, and doing both. */
#include "check/medium.h"
#include "base/error.h"
#include "os/guard.h"
#include "os/path.h"
#include "results/accept.h"
#include "results/results.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

/* Holds the frame against a golden other than the one that counted, and leaves the trial as it is.
 */
static golden_status golden_trial_try(const golden_trial *trial, golden_input golden, bool *pass,
                                      bool *hand, golden_error *error) {
    golden_trial other = *trial;
    other.hand = false;
    golden_medium_of(trial)->compare(&other, golden, GOLDEN_WANT_CHEAP_PASS);
    *pass = other.result.pass;
    *hand = other.hand;
    return other.result.error.status == GOLDEN_E_MEMORY ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

/* Under a variant, the shared golden is written only if there is none, and the variant is kept only
 * while the frame fails the shared golden. */
static golden_status golden_trial_choose_files(golden_trial *trial, bool force,
                                               golden_error *error) {
    const bool named = golden_variant_is_named(trial->variant);
    const bool uses_variant = trial->used != trial->golden;
    const bool wanted = !trial->result.pass || (force && !trial->hand);
    const bool has_shared = uses_variant ? trial->has[GOLDEN_PART_SHARED]
                                         : trial->outcome != GOLDEN_OUTCOME_MISSING_GOLDEN;
    bool passes_shared = !uses_variant && trial->result.pass, pass = false, hand = false;
    if (wanted && has_shared && golden_variant_is_any(trial->variant))
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "the variant 'any' does not say which file to write; accept the frame "
                           "with --variant NAME as one more right answer, or with --variant none "
                           "as the shared golden");
    if (named && uses_variant && has_shared &&
        golden_trial_try(trial, golden_trial_shared(trial), &passes_shared, &hand, error) !=
            GOLDEN_OK)
        return GOLDEN_E_MEMORY;
    if (named && has_shared && !passes_shared) {
        if (wanted || (trial->unstamped && !trial->hand))
            trial->destination = trial->variant_path;
        return GOLDEN_OK;
    }
    if (!has_shared || (wanted && !named))
        trial->destination = trial->golden;
    if (!named || !trial->has_variant)
        return GOLDEN_OK;
    const golden_status status =
        golden_trial_try(trial, golden_from_file(trial->variant_path), &pass, &hand, error);
    /* What a person wrote cannot be rendered again. */
    trial->obsolete = hand ? NULL : trial->variant_path;
    return status;
}

/* `mac` and `Mac` would be one file on some systems. */
static golden_status golden_trial_check_variant_case(const golden_trial *trial,
                                                     golden_error *error) {
    golden_names paths = {.allocator = trial->options.allocator};
    golden_status status = golden_variants_of(trial->golden, trial->listing, &paths, error);
    for (size_t i = 0; i < paths.count && status == GOLDEN_OK; i++)
        if (strcmp(paths.items[i], trial->variant_path) != 0 &&
            golden_name_compare_folded(paths.items[i], trial->variant_path) == 0)
            status = GOLDEN_FAIL(error, GOLDEN_E_NAME,
                                 "%s collides with %s; spell the variant in one way",
                                 trial->variant_path, paths.items[i]);
    golden_names_free(&paths);
    return status;
}

golden_status golden_trial_plan(golden_trial *trial, bool force, size_t nroot,
                                golden_error *error) {
    const golden_error *refusal = &trial->refusal;
    trial->destination = trial->obsolete = NULL;
    if (trial->result.pass && !force && !trial->has_variant)
        return GOLDEN_OK;
    golden_trial_copy(trial);
    if (trial->copy_error.status != GOLDEN_OK)
        return GOLDEN_FAIL(error, trial->copy_error.status, "%s", trial->copy_error.message);
    if (!trial->result.pass && refusal->status != GOLDEN_OK && !(force && trial->forceable))
        return GOLDEN_FAIL(error, refusal->status, "%s%s", refusal->message,
                           trial->forceable ? " (golden-update --force replaces it unseen)" : "");
    golden_status status = golden_trial_choose_files(trial, force, error);
    if (status == GOLDEN_OK && trial->destination && !trial->has[GOLDEN_PART_ACTUAL])
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "the frame could not be read again");
    if (status == GOLDEN_OK && trial->destination)
        status = golden_accept_check_path(trial->destination, nroot, error);
    if (status == GOLDEN_OK && trial->destination && trial->destination != trial->golden &&
        !trial->has_variant)
        status = golden_trial_check_variant_case(trial, error);
    if (status == GOLDEN_OK && trial->obsolete)
        status = golden_accept_check_path(trial->obsolete, nroot, error);
    return status;
}

/* A variant's file may be named as the golden itself, and must then remember its shared golden too.
 */
static bool golden_trial_digest_beside(const golden_trial *trial, golden_digest *digest) {
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    size_t length = 0;
    const char *mark = golden_variant_mark(trial->golden, &length);
    if (!mark)
        return false;
    snprintf(path, sizeof path, "%.*s%s", (int)(mark - trial->golden), trial->golden,
             mark + length);
    return golden_file_look(path, true, &info, NULL) == GOLDEN_OK &&
           info.kind == GOLDEN_FILE_REGULAR &&
           golden_medium_of(trial)->digest(trial, golden_from_file(path), digest, NULL) ==
               GOLDEN_OK;
}

golden_status golden_trial_accept(golden_trial *trial, size_t nroot, golden_error *error) {
    const golden_medium *medium = golden_medium_of(trial);
    const char *path = trial->destination;
    const bool replaces = path == trial->used && trial->has[GOLDEN_PART_EXPECTED];
    const bool is_variant = path && path != trial->golden;
    golden_buffer file = {.allocator = trial->options.allocator};
    golden_digest base;
    golden_status status =
        is_variant ? medium->digest(trial, golden_trial_shared(trial), &base, error) : GOLDEN_OK;
    const bool stamped = is_variant || (path && golden_trial_digest_beside(trial, &base));
    if (status == GOLDEN_OK && path)
        status = medium->write(trial, stamped ? &base : NULL, &file, error);
    if (status == GOLDEN_OK && file.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && path)
        status = golden_accept_replace(path, nroot,
                                       replaces ? &trial->parts[GOLDEN_PART_EXPECTED] : NULL,
                                       file.data, file.nbytes, error);
    if (status == GOLDEN_OK && trial->obsolete)
        status = golden_file_remove(trial->obsolete, error);
    golden_buffer_free(&file);
    return status;
}

typedef struct golden_namesakes {
    const char *path;
    golden_warnings *warnings;
} golden_namesakes;

static golden_status golden_warn_of_namesake(void *context, const char *name, golden_error *error) {
    const golden_namesakes *search = context;
    const char *own = golden_base_name(search->path);
    (void)error;
    if (strcmp(name, own) != 0 && golden_name_compare_caseless(name, own) == 0)
        golden_warn(search->warnings,
                    "%s and %s differ only in letter case, and are one file on macOS and Windows",
                    search->path, name);
    return GOLDEN_OK;
}

void golden_trial_warn_of_frame(const golden_trial *trial, golden_warnings *warnings) {
    char folder[GOLDEN_PATH_MAX];
    golden_namesakes search = {trial->destination, warnings};
    const char *letter = golden_base_name(search.path);
    while (*letter && (uint8_t)*letter < 0x80)
        letter++;
    /* A name in plain ASCII has been refused already if it collides. */
    if (*letter)
        (void)golden_folder_scan(golden_folder_of(search.path, folder), golden_warn_of_namesake,
                                 &search, NULL);
    if (golden_results_is_hidden(golden_folder_of(search.path, folder), NULL))
        golden_warn(
            warnings,
            "%s/.gitignore hides this golden from git; it is left over from results, so remove it",
            folder);
    char text[64];
    const char *blank = golden_medium_of(trial)->blank(trial, text);
    if (blank)
        golden_warn(warnings, "the frame is %s; did the renderer draw anything?", blank);
}

void golden_trial_warn_of_new_limits(const golden_trial *trial, golden_warnings *warnings) {
    golden_trial_warn_of_limits(
        trial, golden_trial_part(trial, GOLDEN_PART_ACTUAL, trial->destination), warnings);
}

#endif
