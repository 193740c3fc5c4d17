/* From a failure's inputs to its record and the bytes of its files. */
#include "results/results.h"
#include "base/error.h"
#include "base/memory.h"
#include "os/file.h"
#include "results/accept.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

typedef struct golden_capture {
    const golden_failure *failure;
    golden_record record;
    golden_buffer parts[GOLDEN_PART_COUNT];
    golden_error flaw;
} golden_capture;

static bool golden_starts_absolute_path(const char *text, const char *at) {
    return at[0] == '/' && at[1] != '\0' && !strchr(" \t\r\n", at[1]) &&
           (at == text || strchr(" \t\r\n'\"`([{=:,", at[-1]));
}

/* Adds a line to the message, with each absolute path cut to its last part. */
static void golden_capture_say(golden_capture *capture, const char *text) {
    char *message = capture->record.message;
    const size_t room = sizeof capture->record.message - 1;
    size_t length = strlen(message);
    if (length > 0 && length < room && *text)
        message[length++] = '\n';
    for (const char *at = text; *at && length < room;) {
        if (!golden_starts_absolute_path(text, at)) {
            message[length++] = *at++;
            continue;
        }
        const char *end = at + strcspn(at, " \t\r\n'\"`:,)");
        while (end[-1] != '/')
            end--;
        at = end;
    }
    message[length] = '\0';
}

static golden_status golden_capture_bytes(golden_capture *capture, golden_part part,
                                          const void *data, size_t nbytes, golden_error *error) {
    golden_buffer_append(&capture->parts[part], data, nbytes);
    capture->record.has[part] = true;
    return capture->parts[part].failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static golden_status golden_capture_frame(golden_capture *capture, golden_part part,
                                          golden_frame frame, golden_error *error) {
    const golden_encode_options options = {GOLDEN_FAST, capture->record.options.allocator};
    golden_bytes png = {0};
    golden_status status = golden_encode(frame, &options, &png, error);
    if (status == GOLDEN_OK)
        status = golden_capture_bytes(capture, part, png.data, png.nbytes, error);
    golden_bytes_free(&png);
    return status;
}

static golden_status golden_capture_file(golden_capture *capture, golden_part part,
                                         const char *path, golden_error *error) {
    golden_file_info info;
    golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return status;
    status = golden_file_load(path, GOLDEN_STORE_NBYTES_MAX, &capture->parts[part], error);
    capture->record.has[part] = status == GOLDEN_OK;
    return status;
}

static golden_status golden_capture_input(golden_capture *capture, golden_part part,
                                          const golden_input *input, golden_error *error) {
    switch (input ? input->kind : GOLDEN_INPUT_NONE) {
    case GOLDEN_INPUT_NONE:
        return GOLDEN_OK;
    case GOLDEN_INPUT_FILE:
        return golden_capture_file(capture, part, input->path, error);
    case GOLDEN_INPUT_MEMORY:
        return golden_capture_bytes(capture, part, input->data, input->nbytes, error);
    case GOLDEN_INPUT_FRAME:
        return golden_capture_frame(capture, part, input->frame, error);
    default:
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a stream cannot be read again for the results folder");
    }
}

static golden_input golden_capture_copy(const golden_capture *capture, golden_part part) {
    static const char *const names[GOLDEN_PART_COUNT] = {"expected", "actual", "diff", "mask"};
    const golden_buffer *bytes = &capture->parts[part];
    golden_input input = golden_from_memory(golden_buffer_text(bytes), bytes->nbytes);
    input.name = names[part];
    return input;
}

static bool golden_failure_premultiplied(const golden_input *input) {
    return input->kind == GOLDEN_INPUT_FRAME && input->frame.premultiplied;
}

/* A frame is compared as it is; a file by the copy, which cannot change any more. */
static golden_input golden_capture_side(const golden_capture *capture, golden_part part) {
    const golden_input *given =
        part == GOLDEN_PART_ACTUAL ? &capture->failure->actual : &capture->failure->expected;
    return given->kind == GOLDEN_INPUT_FRAME ? *given : golden_capture_copy(capture, part);
}

static golden_status golden_capture_diff(golden_capture *capture, const golden_options *options,
                                         golden_error *error) {
    golden_result *result = &capture->record.result;
    golden_bytes png = {0};
    golden_status status = GOLDEN_OK;
    golden_diff(golden_capture_side(capture, GOLDEN_PART_EXPECTED),
                golden_capture_side(capture, GOLDEN_PART_ACTUAL), options, &png, result);
    if (png.nbytes)
        status = golden_capture_bytes(capture, GOLDEN_PART_DIFF, png.data, png.nbytes, error);
    golden_bytes_free(&png);
    if (result->error.status == GOLDEN_E_MEMORY)
        return GOLDEN_FAIL_MEMORY(error);
    return status;
}

static golden_status golden_capture_pictures(golden_capture *capture, bool masked,
                                             golden_error *error) {
    golden_record *record = &capture->record;
    const golden_input mask = golden_capture_copy(capture, GOLDEN_PART_MASK);
    golden_options options = record->options;
    options.mask_image = masked ? &mask : NULL;
    if (!record->has[GOLDEN_PART_ACTUAL])
        return GOLDEN_OK;
    if (masked && !record->has[GOLDEN_PART_MASK]) {
        golden_error_set(&capture->flaw, GOLDEN_E_MASK, "the mask image is missing");
        return GOLDEN_OK;
    }
    if (record->has[GOLDEN_PART_EXPECTED]) {
        const golden_status status = golden_capture_diff(capture, &options, error);
        if (status != GOLDEN_OK)
            return status;
    }
    /* A file that was compared pixel by pixel has been read whole, and suits the masks. */
    if (record->draft || record->result.verdict != GOLDEN_DIFFERENT)
        (void)golden_accept_verify(golden_capture_copy(capture, GOLDEN_PART_ACTUAL),
                                   golden_capture_side(capture, GOLDEN_PART_ACTUAL), &options,
                                   &record->result.actual, &capture->flaw);
    return capture->flaw.status == GOLDEN_E_MEMORY ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static const char *golden_capture_status(const golden_capture *capture) {
    const golden_record *record = &capture->record;
    if (capture->failure->status)
        return capture->failure->status;
    if (record->kind == GOLDEN_RECORD_FUNCTIONAL)
        return "error";
    if (!record->has[GOLDEN_PART_ACTUAL])
        return "missing-actual";
    if (!record->has[GOLDEN_PART_EXPECTED])
        return "missing-golden";
    return record->kind == GOLDEN_RECORD_BYTES ? "different"
                                               : golden_verdict_name(record->result.verdict);
}

static void golden_capture_finish(golden_capture *capture) {
    const golden_failure *failure = capture->failure;
    golden_record *record = &capture->record;
    snprintf(record->status, sizeof record->status, "%.*s", (int)sizeof record->status - 1,
             golden_capture_status(capture));
    snprintf(record->cpu, sizeof record->cpu, "%s", golden_cpu_name());
    record->unfit = failure->unfit || capture->flaw.status != GOLDEN_OK;
    if (failure->message && *failure->message)
        golden_capture_say(capture, failure->message);
    else if (capture->flaw.status != GOLDEN_OK)
        golden_capture_say(capture, capture->flaw.message);
    else if (record->result.error.status != GOLDEN_OK)
        golden_capture_say(capture, record->result.error.message);
    if (failure->explanation) {
        record->explained = true;
        record->explanation = *failure->explanation;
    }
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        if (record->has[part])
            record->digests[part] =
                golden_sha256_of(capture->parts[part].data, capture->parts[part].nbytes);
}

static golden_status golden_capture_all(golden_capture *capture, const golden_options *options,
                                        golden_error *error) {
    const golden_failure *failure = capture->failure;
    golden_record *record = &capture->record;
    golden_status status =
        golden_capture_input(capture, GOLDEN_PART_EXPECTED, &failure->expected, error);
    if (status == GOLDEN_OK)
        status = golden_capture_input(capture, GOLDEN_PART_ACTUAL, &failure->actual, error);
    if (status != GOLDEN_OK || record->kind != GOLDEN_RECORD_IMAGE)
        return status;
    record->draft = failure->actual.kind == GOLDEN_INPUT_FRAME;
    record->options = *options;
    record->options.mask_image = NULL;
    record->options.premultiplied = options->premultiplied ||
                                    golden_failure_premultiplied(&failure->expected) ||
                                    golden_failure_premultiplied(&failure->actual);
    if (options->nmasks && !options->masks)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the masks are a null pointer");
    status = golden_capture_input(capture, GOLDEN_PART_MASK, options->mask_image, error);
    if (status != GOLDEN_OK)
        return status;
    return golden_capture_pictures(capture, options->mask_image != NULL, error);
}

golden_status golden_results_write(const char *folder, const golden_failure *failure,
                                   golden_error *error) {
    const golden_options options = failure->options ? *failure->options : golden_defaults();
    golden_capture capture = {.failure = failure};
    golden_record *record = &capture.record;
    record->kind = failure->kind;
    record->options.allocator = options.allocator;
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        capture.parts[part].allocator = options.allocator;
    record->name = failure->name;
    golden_status status = GOLDEN_OK;
    if (record->name)
        status = golden_capture_all(&capture, &options, error);
    else
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK) {
        golden_capture_finish(&capture);
        status = golden_results_put(folder, record, capture.parts, NULL, error);
    } else {
        /* An earlier failure's frame must not be taken for this one's. */
        (void)golden_results_clear(folder, failure->name, options.allocator, NULL);
    }
    if (failure->flaw)
        *failure->flaw = capture.flaw;
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        golden_buffer_free(&capture.parts[part]);

    return status;
}

#endif
