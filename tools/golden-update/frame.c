/* A change's trial: reading its frame with its limits, and holding it to its record. The bytes that
 * are judged and shown are the bytes that get written. */
#include "golden-update/update.h"

#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "os/os.h"

#include <string.h>

static golden_status update_check_record(const update_change *change, const golden_record *record,
                                         golden_error *error) {
    /* The name comes from where the record lies. The one inside it may only veto. */
    if (strcmp(record->name, change->name) != 0)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s/%s" GOLDEN_RECORD_SUFFIX ": was written for the name '%s'; give "
                           "--from the results folder itself, and not one above or inside it",
                           change->folder, change->name, record->name);
    if (golden_record_token(record) != change->token)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "a test has left another frame in %s since this update began",
                           change->folder);
    if (!record->refused && record->has[GOLDEN_PART_ACTUAL] &&
        (record->kind == GOLDEN_RECORD_BYTES) == change->bytes)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "its test left no frame to accept: %.*s",
                       *record->message ? (int)strcspn(record->message, "\n") : 32,
                       *record->message ? record->message : record->status);
}

/* A row's limits are the manifest's, unless its checks bring their own. */
static bool update_has_own_limits(const update_change *change) {
    return !change->row || change->row->kind == TOOL_ROW_CHECKS;
}

static golden_status update_load_recorded(const update_change *change, update_frame *frame,
                                          golden_error *error) {
    const golden_record *record = &frame->record;
    golden_status status =
        golden_results_read(change->folder, change->name, NULL, &frame->record, error);
    frame->recorded = status == GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = update_check_record(change, record, error);
    if (status == GOLDEN_OK)
        status = golden_results_load(change->folder, change->name, record, GOLDEN_PART_ACTUAL,
                                     &frame->bytes, error);
    frame->trial.options = record->options;
    frame->trial.draft = record->draft;
    if (status != GOLDEN_OK || !update_has_own_limits(change) || !record->has[GOLDEN_PART_MASK])
        return status;
    status = golden_results_load(change->folder, change->name, record, GOLDEN_PART_MASK,
                                 &frame->mask_bytes, error);
    frame->mask = golden_from_memory(frame->mask_bytes.data, frame->mask_bytes.nbytes);
    frame->mask.name = "the mask image";
    frame->trial.options.mask_image = &frame->mask;
    return status;
}

static void update_choose_limits(const update_change *change, update_frame *frame) {
    golden_trial *trial = &frame->trial;
    if (change->options) {
        trial->options = *change->options;
        trial->spans = change->spans;
        trial->nspans = change->nspans;
        trial->draft = true;
    } else if (update_has_own_limits(change)) {
        trial->verbatim = true;
    } else {
        trial->options = change->row->options;
        trial->options.premultiplied |= frame->record.options.premultiplied;
        trial->spans = change->row->spans;
        trial->nspans = change->row->nspans;
    }
}

golden_status update_frame_load(const update_job *job, const update_change *change,
                                update_frame *frame, golden_error *error) {
    golden_trial *trial = &frame->trial;
    golden_status status = GOLDEN_OK;
    *frame =
        (update_frame){.trial = {.name = change->name,
                                 .kind = change->bytes ? GOLDEN_RECORD_BYTES : GOLDEN_RECORD_IMAGE,
                                 .golden = change->golden,
                                 .options = job->request->limits.options,
                                 .variant = change->variant}};
    if (change->origin == UPDATE_FROM_RESULTS)
        status = update_load_recorded(change, frame, error);
    else if (change->frame)
        status = golden_load_regular(change->frame, &frame->bytes, error);
    else
        golden_buffer_append(&frame->bytes, change->hex.data, change->hex.nbytes);
    if (status == GOLDEN_OK && frame->bytes.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    update_choose_limits(change, frame);
    const char *bytes = golden_buffer_text(&frame->bytes);
    if (status == GOLDEN_OK && change->bytes) {
        trial->output = &frame->output;
        return golden_hex_parse(&frame->output, "the output", bytes, frame->bytes.nbytes, NULL,
                                error);
    }
    trial->frame = golden_from_memory(bytes, frame->bytes.nbytes);
    trial->frame.name = change->origin == UPDATE_FROM_PLAIN ? change->frame : "the frame";
    trial->frame.encoding = golden_ending_of(change->frame ? change->frame : "").encoding;
    return status;
}

/* ---- The golden must be the one that the reviewer saw beside this frame ---------------------- */

static golden_digest update_digest_of(const golden_trial *trial, golden_part part) {
    const golden_buffer *bytes = &trial->parts[part];
    return trial->has[part] ? golden_sha256_of(bytes->data, bytes->nbytes) : (golden_digest){{0}};
}

static golden_status update_check_same(const char *path, const golden_digest *then,
                                       golden_digest now, golden_error *error) {
    if (strcmp(now.text, then->text) == 0)
        return GOLDEN_OK;
    if (!*now.text)
        return GOLDEN_FAIL(
            error, GOLDEN_E_REFUSED,
            "%s: is missing, and was there for the comparison; update from the "
            "folder where the tests run, or give --goldens DIR, or run the test again",
            path);
    return GOLDEN_FAIL(
        error, GOLDEN_E_REFUSED, "%s: %s; run the test again", path,
        *then->text ? "has changed since the comparison (its SHA-256 hash is not the record's)"
                    : "has appeared since the comparison");
}

static golden_status update_check_history(const update_change *change, const update_frame *frame,
                                          golden_error *error) {
    static const golden_digest none = {{0}};
    const golden_trial *trial = &frame->trial;
    const golden_record *record = &frame->record;
    const bool uses_variant = trial->used != trial->golden;
    const update_change *leader = change->leader;
    golden_status status = GOLDEN_OK;
    if (!(leader && leader->settled && strcmp(leader->before.text, change->before.text) == 0))
        status = update_check_same(
            trial->golden, &change->before,
            update_digest_of(trial, uses_variant ? GOLDEN_PART_SHARED : GOLDEN_PART_EXPECTED),
            error);
    /* A variant that --variant names was not that of the comparison. */
    if (status == GOLDEN_OK && uses_variant && golden_variant_is_named(record->variant))
        status = update_check_same(
            trial->used, record->used_variant ? &record->digests[GOLDEN_PART_EXPECTED] : &none,
            update_digest_of(trial, GOLDEN_PART_EXPECTED), error);
    return status;
}

/* The user may say where goldens go, as when tests ran on a copy of them. But a --goldens that only
 * repeats where some record came from must not take in the records of another suite. */
static golden_status update_check_place(const update_job *job, const update_change *change,
                                        const golden_record *record, golden_error *error) {
    const update_request *request = job->request;
    if (record->view_only && !record->has[GOLDEN_PART_EXPECTED] && !request->goldens)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "it was not compared as a frame for a golden; if it is one, say where "
                           "goldens go with --goldens DIR");
    if (golden_record_whereabouts(record, change->golden) != GOLDEN_GOLDEN_OTHER)
        return GOLDEN_OK;
    if (request->defaults.golden || (request->goldens && !change->row && !job->goldens_are_home)) {
        tool_warning("%s: it was compared with %s, and goes to %s as you asked", change->name,
                     record->golden, change->golden);
        return GOLDEN_OK;
    }
    return GOLDEN_FAIL(
        error, GOLDEN_E_REFUSED,
        "it was compared with %s, and would be written to %s; use the command that "
        "its test printed%s",
        record->golden, change->golden,
        job->goldens_are_home ? "" : ", or say where goldens go with --goldens DIR --no-manifest");
}

static golden_status update_load_leader(const update_job *job, const update_change *leader,
                                        update_frame *frame, golden_error *error) {
    update_frame first;
    const golden_status status = update_frame_load(job, leader, &first, error);
    frame->pending = first.bytes;
    frame->trial.expected = golden_from_memory(first.bytes.data, first.bytes.nbytes);
    frame->trial.expected.name = leader->golden;
    frame->trial.expected.encoding = first.trial.frame.encoding;
    first.bytes = (golden_buffer){0};
    update_frame_free(&first);
    return status;
}

/* Whether another test of the same golden may need its variant: an earlier change has written or
 * passed it, or this frame passes too and another has not been heard yet. */
static bool update_variant_is_needed(const update_job *job, const update_change *change,
                                     bool passes) {
    for (const update_change *other = job->changes; change->repeat && other < change; other++)
        if (other->needs_variant && strcmp(other->golden, change->golden) == 0 &&
            strcmp(other->variant, change->variant) == 0)
            return true;
    const char *place = change->row && change->row->goldens ? change->row->goldens : change->golden;
    return passes && (change->followed || golden_names_have(&job->left_out, place));
}

golden_status update_frame_judge(const update_job *job, const update_change *change,
                                 update_frame *frame, golden_error *error) {
    golden_trial *trial = &frame->trial;
    const update_request *request = job->request;
    golden_status status = update_frame_load(job, change, frame, error);
    if (status != GOLDEN_OK)
        return status;
    /* A dry run judges a variant beside the shared golden that a real one would have written. */
    if (job->mode == UPDATE_LIST && change->leader && change->leader->wrote_shared) {
        status = update_load_leader(job, change->leader, frame, error);
        if (status != GOLDEN_OK)
            return status;
    }
    trial->wants = GOLDEN_WANT_COPIES | (request->quiet ? 0 : GOLDEN_WANT_EXPLANATION) |
                   (frame->recorded ? 0 : GOLDEN_WANT_CHEAP_PASS);
    golden_trial_run(trial);
    status = golden_trial_plan(trial, request->force, change->nroot, error);
    frame->spares_variant =
        trial->obsolete && update_variant_is_needed(job, change, trial->result.pass);
    if (frame->spares_variant)
        trial->obsolete = NULL;
    /* A golden that has become this very frame has been accepted already. */
    const bool accepted =
        trial->result.pass && (change->repeat || (trial->outcome == GOLDEN_OUTCOME_IDENTICAL &&
                                                  !update_changes_files(frame)));
    if (status != GOLDEN_OK || !frame->recorded || accepted)
        return status;
    status = update_check_place(job, change, &frame->record, error);
    return status == GOLDEN_OK ? update_check_history(change, frame, error) : status;
}

void update_frame_free(update_frame *frame) {
    golden_trial_free(&frame->trial);
    golden_hex_free(&frame->output);
    golden_buffer_free(&frame->bytes);
    golden_buffer_free(&frame->mask_bytes);
    golden_buffer_free(&frame->pending);
    golden_record_free(&frame->record);
}
