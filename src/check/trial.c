/* A trial's verdict: which golden counts, how the frame compares, and whether it may be accepted.
 */
#include "check/medium.h"
#include "base/error.h"
#include "base/memory.h"
#include "compare/blank.h"
#include "compare/compare.h"
#include "results/accept.h"

#ifndef GOLDEN_NO_POSIX

#include <string.h>

const golden_medium *golden_medium_of(const golden_trial *trial) {
#ifndef GOLDEN_NO_BYTES
    if (trial->kind == GOLDEN_RECORD_BYTES)
        return &golden_bytes_medium;
#endif
    (void)trial;
    return &golden_picture_medium;
}

golden_input golden_trial_part(const golden_trial *trial, golden_part part, const char *name) {
    const golden_buffer *bytes = &trial->parts[part];
    golden_input input = golden_from_memory(golden_buffer_text(bytes), bytes->nbytes);
    input.name = name;
    return input;
}

golden_status golden_input_load(const golden_input *input, golden_buffer *out,
                                golden_error *error) {
    if (input->kind == GOLDEN_INPUT_FILE)
        return golden_load_regular(input->path, out, error);
    if (input->kind != GOLDEN_INPUT_MEMORY)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "a stream cannot be read a second time");
    golden_buffer_append(out, input->data, input->nbytes);
    return out->failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static bool golden_trial_has_frame(const golden_trial *trial) {
#ifndef GOLDEN_NO_BYTES
    if (trial->output)
        return true;
#endif
    return trial->frame.kind != GOLDEN_INPUT_NONE;
}

static bool golden_is_missing(golden_input input) {
    golden_file_info info;
    return input.kind == GOLDEN_INPUT_NONE ||
           (input.kind == GOLDEN_INPUT_FILE &&
            golden_file_look(input.path, true, &info, NULL) == GOLDEN_OK &&
            info.kind == GOLDEN_FILE_MISSING);
}

/* The golden at `path`, which is the shared one's or a variant's. */
static golden_input golden_trial_input(const golden_trial *trial, const char *path) {
    const bool shared = path == trial->golden;
    const golden_part part = path == trial->used ? GOLDEN_PART_EXPECTED : GOLDEN_PART_SHARED;
    const golden_input given =
        shared && (trial->expected.kind || !path) ? trial->expected : golden_from_file(path);
    return trial->has[part] && (shared || path == trial->used)
               ? golden_trial_part(trial, part, given.name)
               : given;
}

golden_input golden_trial_shared(const golden_trial *trial) {
    return golden_trial_input(trial, trial->golden);
}

/* A golden that is named by its path must be a regular file, since a pipe might never end. */
static bool golden_trial_compare(golden_trial *trial, const char *path, unsigned wants) {
    const golden_input golden = golden_trial_input(trial, path);
    const bool named = golden.kind == GOLDEN_INPUT_FILE && golden.path != trial->expected.path;
    golden_error *error = &trial->result.error;
    golden_file_info info = {.kind = GOLDEN_FILE_REGULAR};
    trial->result = (golden_result){0};
    if (named && golden_file_look(path, true, &info, error) != GOLDEN_OK)
        return false;
    if (info.kind == GOLDEN_FILE_REGULAR || info.kind == GOLDEN_FILE_FOLDER) {
        golden_medium_of(trial)->compare(trial, golden, wants);
        return trial->result.pass;
    }
    trial->absent = info.kind == GOLDEN_FILE_MISSING && path == trial->used;
    if (info.kind == GOLDEN_FILE_MISSING)
        golden_error_set(error, GOLDEN_E_MISSING, "missing golden: there is no %s yet", path);
    else
        golden_error_set(error, GOLDEN_E_READ, "%s: is not a regular file", path);
    return false;
}

/* ---- Variants -------------------------------------------------------------------------------- */

bool golden_trial_is_stale(const golden_trial *trial, const char *path, const golden_digest *shared,
                           bool *unstamped) {
    golden_buffer file = {.allocator = trial->options.allocator};
    const golden_status status = golden_load_regular(path, &file, NULL);
    const golden_digest base = golden_medium_of(trial)->base(&file);
    golden_buffer_free(&file);
    *unstamped = status == GOLDEN_OK && !*base.text;
    /* What a variant remembers is unknown if it cannot be loaded, so it must not pass. */
    return status != GOLDEN_OK ? status != GOLDEN_E_MISSING
                               : *base.text && strcmp(base.text, shared->text) != 0;
}

/* The digest is empty if there is no shared golden, so that every variant is stale. */
static golden_status golden_trial_digest_shared(golden_trial *trial, golden_digest *digest) {
    const golden_input shared = golden_trial_shared(trial);
    *digest = (golden_digest){{0}};
    trial->result = (golden_result){0};
    return golden_is_missing(shared)
               ? GOLDEN_OK
               : golden_medium_of(trial)->digest(trial, shared, digest, &trial->result.error);
}

/* The variant counts if there is one, unless it is stale and the frame passes the shared golden. */
static golden_status golden_trial_choose_named(golden_trial *trial) {
    golden_digest shared;
    golden_file_info info;
    trial->variant_path =
        golden_variant_path(trial->golden, trial->variant, trial->options.allocator);
    if (!trial->variant_path)
        return GOLDEN_FAIL_MEMORY(&trial->result.error);
    /* A link that leads nowhere is a variant that is missing, and not the lack of one. */
    trial->has_variant = golden_file_look(trial->variant_path, false, &info, NULL) != GOLDEN_OK ||
                         info.kind != GOLDEN_FILE_MISSING;
    if (!trial->has_variant)
        return GOLDEN_OK;
    const golden_status status = golden_trial_digest_shared(trial, &shared);
    if (status != GOLDEN_OK)
        return status;
    trial->stale = golden_trial_is_stale(trial, trial->variant_path, &shared, &trial->unstamped);
    if (!trial->stale || !golden_trial_has_frame(trial) ||
        !golden_trial_compare(trial, trial->golden, GOLDEN_WANT_CHEAP_PASS))
        trial->used = trial->variant_path;
    return GOLDEN_OK;
}

/* The first golden that the frame passes counts: the shared one, a sound variant, or else a stale
 * one. If it passes none, the shared golden does. */
static golden_status golden_trial_choose_any(golden_trial *trial) {
    golden_names paths = {.allocator = trial->options.allocator};
    golden_digest shared;
    if (golden_trial_compare(trial, trial->golden, GOLDEN_WANT_CHEAP_PASS))
        return GOLDEN_OK;
    golden_status status = golden_trial_digest_shared(trial, &shared);
    if (status == GOLDEN_OK)
        status = golden_variants_of(trial->golden, GOLDEN_MIN(trial->listing, GOLDEN_LIST_AGAIN),
                                    &paths, &trial->result.error);
    for (size_t i = 0; i < paths.count && status == GOLDEN_OK; i++) {
        if (!golden_trial_compare(trial, paths.items[i], GOLDEN_WANT_CHEAP_PASS))
            continue;
        golden_release(paths.allocator, trial->variant_path);
        trial->used = trial->variant_path = paths.items[i];
        paths.items[i] = NULL;
        trial->stale = golden_trial_is_stale(trial, trial->used, &shared, &trial->unstamped);
        if (!trial->stale)
            break;
    }
    golden_names_free(&paths);
    return status;
}

void golden_trial_warn_of_stale(const golden_trial *trial, golden_input shared,
                                golden_warnings *warnings) {
    golden_names paths = {.allocator = trial->options.allocator};
    golden_digest digest;
    bool unstamped = false;
    const bool known =
        golden_variants_of(trial->golden, trial->listing, &paths, NULL) == GOLDEN_OK &&
        paths.count > (size_t)trial->has_variant &&
        golden_medium_of(trial)->digest(trial, shared, &digest, NULL) == GOLDEN_OK;
    for (size_t i = 0; known && i < paths.count; i++)
        if (!(trial->variant_path && strcmp(paths.items[i], trial->variant_path) == 0) &&
            golden_trial_is_stale(trial, paths.items[i], &digest, &unstamped))
            golden_warn(warnings,
                        "%s is stale: the shared golden has changed, so a run under that variant "
                        "fails until it is accepted there too",
                        paths.items[i]);
    golden_names_free(&paths);
}

static void golden_trial_judge_variants(golden_trial *trial) {
    golden_result *result = &trial->result;
    const bool uses_variant = trial->used != trial->golden;
    if (uses_variant && trial->unstamped)
        golden_warn(&result->warnings,
                    "%s does not remember its shared golden, and so can never go stale; accept it "
                    "again under its variant",
                    trial->used);
    if (!uses_variant && trial->has_variant && result->pass)
        golden_warn(&result->warnings,
                    "%s is no longer needed; an update under its variant removes it",
                    trial->variant_path);
    if (trial->wants & GOLDEN_WANT_OTHER_VARIANTS && trial->golden)
        golden_trial_warn_of_stale(trial, golden_trial_shared(trial), &result->warnings);
    if (!uses_variant || !trial->stale || result->verdict == GOLDEN_ERROR)
        return;
    trial->outcome = GOLDEN_OUTCOME_STALE_VARIANT;
    if (!result->pass)
        return;
    golden_error_set(&result->error, GOLDEN_E_STALE,
                     "stale variant: %s has changed since %s was accepted, and this frame has not; "
                     "did the change reach this renderer?",
                     trial->golden, trial->used);
    golden_result_fail(result);
}

/* ---- The verdict ----------------------------------------------------------------------------- */

static void golden_trial_copy_golden(golden_trial *trial, golden_part part, const char *path) {
    const golden_input golden = golden_trial_input(trial, path);
    if (golden.kind != GOLDEN_INPUT_NONE)
        golden_copy_part(trial, part, &golden);
}

void golden_trial_copy(golden_trial *trial) {
    if (trial->copied)
        return;
    trial->copied = true;
    golden_trial_copy_golden(trial, GOLDEN_PART_EXPECTED, trial->used);
    if (trial->used != trial->golden)
        golden_trial_copy_golden(trial, GOLDEN_PART_SHARED, trial->golden);
    if (golden_trial_has_frame(trial) && golden_medium_of(trial)->copy(trial) != GOLDEN_OK)
        (void)GOLDEN_FAIL_MEMORY(&trial->copy_error);
}

/* A frame that is unsound explains an error better than a golden that is missing does. */
static void golden_trial_examine(golden_trial *trial) {
    golden_error *error = &trial->result.error, *refusal = &trial->refusal;
    if (refusal->status == GOLDEN_OK &&
        golden_medium_of(trial)->examine(trial, refusal) != GOLDEN_OK &&
        trial->outcome == GOLDEN_OUTCOME_MISSING_GOLDEN) {
        trial->outcome = GOLDEN_OUTCOME_ERROR;
        *error = *refusal;
    }
    if (refusal->status == GOLDEN_OK && trial->outcome == GOLDEN_OUTCOME_ERROR &&
        !golden_accept_can_replace(error->status)) {
        *refusal = *error;
        trial->forceable = error->status != GOLDEN_E_MEMORY && trial->has[GOLDEN_PART_EXPECTED];
    }
    if (trial->copy_error.status != GOLDEN_OK && trial->outcome != GOLDEN_OUTCOME_ERROR)
        golden_warn(&trial->result.warnings, "%s", trial->copy_error.message);
    if (refusal->status == GOLDEN_OK)
        *refusal = trial->copy_error;
}

static bool golden_can_read_again(const golden_input *input) {
    golden_file_info info;
    return input->kind == GOLDEN_INPUT_FILE
               ? golden_file_look(input->path, true, &info, NULL) == GOLDEN_OK &&
                     info.kind == GOLDEN_FILE_REGULAR
               : input->kind != GOLDEN_INPUT_STREAM;
}

void golden_trial_warn_of_limits(const golden_trial *trial, golden_input golden,
                                 golden_warnings *warnings) {
    const golden_options *options = &trial->options;
    if (trial->kind == GOLDEN_RECORD_IMAGE && golden_limits_may_pass_blank(options) &&
        golden_can_read_again(&golden) &&
        (!options->mask_image || golden_can_read_again(options->mask_image)))
        golden_warn_if_blank_passes(&golden, options, warnings);
}

bool golden_trial_run(golden_trial *trial) {
    golden_result *result = &trial->result;
    const bool has_frame = golden_trial_has_frame(trial);
    const unsigned wants = trial->wants & ~(unsigned)GOLDEN_WANT_CHEAP_PASS;
    golden_status status = GOLDEN_OK;
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        trial->parts[part].allocator = trial->options.allocator;
    trial->used = trial->golden;
    if (trial->golden && golden_variant_is_named(trial->variant))
        status = golden_trial_choose_named(trial);
    else if (trial->golden && golden_variant_is_any(trial->variant) && has_frame)
        status = golden_trial_choose_any(trial);
    if (status != GOLDEN_OK) {
        golden_result_fail(result);
        trial->refusal = result->error;
    }
    const bool doomed = trial->stale && trial->used != trial->golden;
    const bool cheap = status == GOLDEN_OK && has_frame && trial->wants != wants && !doomed &&
                       !(wants & GOLDEN_WANT_EXPLAINED_PASS) &&
                       golden_trial_compare(trial, trial->used, GOLDEN_WANT_CHEAP_PASS);
    if (!cheap && wants & GOLDEN_WANT_COPIES)
        golden_trial_copy(trial);
    if (!cheap && status == GOLDEN_OK && has_frame)
        golden_trial_compare(trial, trial->used, wants);

    trial->outcome = (golden_outcome)result->verdict;
    if (!has_frame) {
        golden_trial_overrule(trial, GOLDEN_OUTCOME_MISSING_ACTUAL, "there is no frame");
        return false;
    }
    if (result->verdict == GOLDEN_ERROR && status == GOLDEN_OK &&
        ((trial->absent && result->error.status == GOLDEN_E_MISSING) ||
         golden_is_missing(golden_trial_input(trial, trial->used))))
        trial->outcome = GOLDEN_OUTCOME_MISSING_GOLDEN;
    golden_trial_judge_variants(trial);
    if (result->pass)
        golden_trial_warn_of_limits(trial, golden_trial_input(trial, trial->used),
                                    &result->warnings);
    if (!result->pass && trial->copied)
        golden_trial_examine(trial);
    return result->pass;
}

void golden_trial_overrule(golden_trial *trial, golden_outcome outcome, const char *why) {
    trial->outcome = outcome;
    trial->result.pass = trial->forceable = false;
    golden_error_set(&trial->refusal, GOLDEN_E_REFUSED, "%s", why);
}

void golden_trial_free(golden_trial *trial) {
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        golden_buffer_free(&trial->parts[part]);
    golden_release(trial->options.allocator, trial->explanation);
    golden_release(trial->options.allocator, trial->variant_path);
    trial->explanation = NULL;
    trial->variant_path = NULL;
}

#endif
