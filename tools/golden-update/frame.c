/* Reading a change's frame with its limits, and holding frames for one golden against each other.
 * A frame is read once, so the bytes that were verified are the bytes that get written. */
#include "golden-update/update.h"

#include "base/error.h"
#include "base/memory.h"
#include "os/file.h"
#include "store/results.h"

#include <stdlib.h>
#include <string.h>

golden_status update_load_file(const char *path, golden_buffer *out, golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind != GOLDEN_FILE_REGULAR && info.kind != GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: is not a regular file", path);
    return golden_file_load(path, GOLDEN_STORE_NBYTES_MAX, out, error);
}

static golden_status update_check_record(const update_change *change, const golden_record *record,
                                         golden_error *error) {
    /* The name comes from where the record lies. The one inside it may only veto. */
    if (strcmp(record->name, change->name) != 0)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s/%s" GOLDEN_RECORD_SUFFIX ": was written for the name '%s'; give "
                           "--from the results folder itself, and not one above or inside it",
                           change->folder, change->name, record->name);
    if (!record->unfit && record->has[GOLDEN_PART_ACTUAL] &&
        (record->kind == GOLDEN_RECORD_BYTES) == change->bytes)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "its test left no frame to accept: %.*s",
                       *record->message ? (int)strcspn(record->message, "\n") : 32,
                       *record->message ? record->message : record->status);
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
    frame->options = record->options;
    if (status != GOLDEN_OK || change->row || !record->has[GOLDEN_PART_MASK])
        return status;
    status = golden_results_load(change->folder, change->name, record, GOLDEN_PART_MASK,
                                 &frame->mask_bytes, error);
    frame->mask = golden_from_memory(frame->mask_bytes.data, frame->mask_bytes.nbytes);
    frame->mask.name = "the mask image";
    frame->options.mask_image = &frame->mask;
    return status;
}

golden_status update_frame_load(const update_job *job, const update_change *change,
                                update_frame *frame, golden_error *error) {
    golden_status status = GOLDEN_OK;
    *frame = (update_frame){.options = job->request->limits.options};
    if (change->origin == UPDATE_FROM_RESULTS)
        status = update_load_recorded(change, frame, error);
    else if (change->frame)
        status = update_load_file(change->frame, &frame->bytes, error);
    else
        golden_buffer_append(&frame->bytes, change->hex.data, change->hex.nbytes);
    if (status == GOLDEN_OK && frame->bytes.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (change->row) {
        frame->options = change->row->options;
        frame->options.premultiplied |= frame->record.options.premultiplied;
    }
    frame->png = golden_from_memory(golden_buffer_text(&frame->bytes), frame->bytes.nbytes);
    frame->png.name = change->origin == UPDATE_FROM_PLAIN ? change->frame : "the frame";
    return status;
}

void update_frame_free(update_frame *frame) {
    golden_buffer_free(&frame->bytes);
    golden_buffer_free(&frame->mask_bytes);
    golden_record_free(&frame->record);
}

/* ---- Several changes, one golden ------------------------------------------------------------- */

static golden_verdict update_compare_hex(const update_frame *golden, const update_change *change,
                                         const update_frame *frame, golden_error *why) {
    const golden_buffer *texts[2] = {&golden->bytes, &frame->bytes};
    golden_hex sides[2] = {{0}, {0}};
    golden_bytes_result result = {0};
    bool parsed = true;
    for (size_t i = 0; i < 2 && parsed; i++)
        parsed = golden_hex_parse(&sides[i], change->name, golden_buffer_text(texts[i]),
                                  texts[i]->nbytes, NULL, &result.error) == GOLDEN_OK;
    if (parsed)
        (void)golden_hex_compare(&sides[0], &sides[1], change->row ? change->row->spans : NULL,
                                 change->row ? change->row->nspans : 0, &result);
    golden_hex_free(&sides[0]);
    golden_hex_free(&sides[1]);
    *why = result.error;
    return result.verdict;
}

static const char *update_describe_origin(const update_change *change) {
    return change->origin == UPDATE_FROM_RENDER ? change->name : change->folder;
}

/* Fails unless `change` would pass with the other's frame as its golden. */
static golden_status update_check_agrees(const update_change *other, const update_frame *golden,
                                         const update_change *change, const update_frame *frame,
                                         golden_error *why) {
    golden_result result;
    if (change->bytes)
        result.verdict = update_compare_hex(golden, change, frame, &result.error);
    else
        (void)golden_compare(golden->png, frame->png, &frame->options, &result);
    if (result.verdict == GOLDEN_IDENTICAL || result.verdict == GOLDEN_WITHIN_TOLERANCE)
        return GOLDEN_OK;
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(why, result.error.status, "%s", result.error.message);
    return GOLDEN_FAIL(
        why, GOLDEN_E_REFUSED, "%s and %s disagree about %s; accept one of them alone",
        update_describe_origin(other), update_describe_origin(change), change->golden);
}

/* A frame that is unsound is refused alone. One that is only out of reach might have disagreed, and
 * is a failure. */
static golden_status update_load_rival(const update_job *job, update_change *change,
                                       update_frame *frame, golden_error *why) {
    const golden_status status = update_frame_load(job, change, frame, why);
    if (status == GOLDEN_OK || status == GOLDEN_E_READ || status == GOLDEN_E_MEMORY)
        return status;
    update_refuse(change, why);
    return GOLDEN_OK;
}

/* Both paths are equal, letter case aside. */
static golden_status update_reconcile(const update_job *job, update_change *a, update_change *b,
                                      golden_error *why) {
    if (strcmp(a->golden, b->golden) != 0)
        return GOLDEN_FAIL(why, GOLDEN_E_NAME,
                           "%s collides with %s: names that differ only in letter case are one "
                           "file on some systems; rename one",
                           a->golden, b->golden);
    if (b->origin == UPDATE_FROM_GOLDEN) {
        b->shared = true;
        return GOLDEN_OK;
    }
    update_frame first, second = {0};
    golden_status status = update_load_rival(job, a, &first, why);
    if (status == GOLDEN_OK)
        status = update_load_rival(job, b, &second, why);
    if (status == GOLDEN_OK && a->problem == GOLDEN_OK && b->problem == GOLDEN_OK) {
        status = update_check_agrees(a, &first, b, &second, why);
        if (status == GOLDEN_OK)
            status = update_check_agrees(b, &second, a, &first, why);
        b->shared = status == GOLDEN_OK;
    }
    update_frame_free(&first);
    update_frame_free(&second);
    return status;
}

static void update_reconcile_group(const update_job *job, update_change **group, size_t count) {
    golden_error why;
    update_change *leader = group[0];
    for (size_t i = 1; i < count; i++) {
        if (update_reconcile(job, leader, group[i], &why) != GOLDEN_OK) {
            for (size_t k = 0; k < count; k++)
                update_refuse(group[k], &why);
            return;
        }
        if (leader->problem != GOLDEN_OK)
            leader = group[i];
    }
}

static int update_order_by_golden(const void *a, const void *b) {
    const update_change *x = *(update_change *const *)a, *y = *(update_change *const *)b;
    const int order = golden_name_compare_folded(x->golden, y->golden);
    return order ? order : (x->serial > y->serial) - (x->serial < y->serial);
}

golden_status update_find_conflicts(update_job *job, golden_error *error) {
    const size_t item_nbytes = sizeof(update_change *);
    update_change **sorted = golden_allocate(NULL, job->nchanges, item_nbytes);
    if (!sorted)
        return GOLDEN_FAIL_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < job->nchanges; i++)
        if (job->changes[i].problem == GOLDEN_OK)
            sorted[count++] = &job->changes[i];
    qsort(sorted, count, item_nbytes, update_order_by_golden);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count &&
               golden_name_compare_folded(sorted[start]->golden, sorted[end]->golden) == 0)
            end++;
        update_reconcile_group(job, sorted + start, end - start);
    }
    golden_release(NULL, sorted);
    return GOLDEN_OK;
}
