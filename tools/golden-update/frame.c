/* Reading a change's frame with its limits. The bytes that are judged and shown are the bytes that
 * get written. */
#include "golden-update/update.h"

#include "base/base.h"
#include "os/os.h"
#include "check/check.h"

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
