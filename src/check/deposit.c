/* Writing and reading deposits. ID.check is a list of strings, each with a NUL after it: the name,
 * the folder of goldens, the variant, a warning, the digest of the roles, a record, and for each
 * span its "OFFSET LENGTH ROLE". */
#include "check/deposit.h"
#include "base/base.h"
#include "check/settings.h"
#include "os/os.h"
#include "results/name.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

const char *golden_deposit_folder(void) {
    const char *folder = golden_getenv(GOLDEN_DEPOSIT_VARIABLE);
    char mark[GOLDEN_PATH_MAX];
    golden_file_info info;
    if (!folder || !*folder ||
        snprintf(mark, sizeof mark, "%s/" GOLDEN_DEPOSIT_MARK, folder) >= (int)sizeof mark)
        return NULL;
    const bool seen = golden_file_look(mark, false, &info, NULL) == GOLDEN_OK;
    return seen && info.kind == GOLDEN_FILE_REGULAR ? folder : NULL;
}

/* ---- Writing ---- */

typedef struct golden_deposit_file {
    const char *suffix;
    const void *data; /* null for a file that this deposit lacks */
    size_t nbytes;
} golden_deposit_file;

typedef struct golden_depositor {
    const char *folder, *name, *goldens, *variant;
    golden_record record;
#ifndef GOLDEN_NO_BYTES
    const golden_span *spans;
    size_t nspans;
#endif
    golden_deposit_file frame, extra; /* the second is the mask or the roles */
    golden_error problem;
    golden_warnings warnings; /* of the frame itself, which its PNG would not give */
} golden_depositor;

static golden_digest golden_deposit_digest(const golden_deposit_file *file) {
    return file->data ? golden_sha256_of(file->data, file->nbytes) : (golden_digest){0};
}

static void golden_deposit_format(golden_buffer *text, golden_depositor *it, const char *goldens) {
    golden_record *record = &it->record;
    const char *variant =
        it->variant && *it->variant ? it->variant : golden_getenv("GOLDEN_VARIANT");
    record->name = "check";
    record->has[GOLDEN_PART_ACTUAL] = it->frame.data != NULL;
    record->digests[GOLDEN_PART_ACTUAL] = golden_deposit_digest(&it->frame);
    record->has[GOLDEN_PART_MASK] = record->kind == GOLDEN_RECORD_IMAGE && it->extra.data;
    record->digests[GOLDEN_PART_MASK] = golden_deposit_digest(&it->extra);
    snprintf(record->status, sizeof record->status, "%s", "passed");
    snprintf(record->message, sizeof record->message, "%s",
             it->problem.status == GOLDEN_OK ? "" : it->problem.message);
    golden_buffer_printf(text, "%s%c%s%c%s%c%s%c%s%c", it->name ? it->name : "(null)", 0, goldens,
                         0, variant ? variant : "", 0, it->warnings.text[0], 0,
                         record->digests[GOLDEN_PART_MASK].text, 0);
    golden_record_format(text, record);
    golden_buffer_putc(text, '\0');
#ifndef GOLDEN_NO_BYTES
    for (size_t i = 0; i < it->nspans; i++) {
        const golden_span span = it->spans[i];
        golden_buffer_printf(text, "%zu %zu %s%c", span.offset, span.nbytes,
                             span.role ? span.role : "", 0);
    }
#endif
}

static golden_status golden_deposit_save(golden_depositor *it, golden_error *error) {
    golden_buffer text = {.allocator = it->record.options.allocator};
    char path[GOLDEN_PATH_MAX];
    golden_status status = golden_path_resolve(golden_goldens_folder(it->goldens), path, error);
    if (status == GOLDEN_OK)
        golden_deposit_format(&text, it, path);
    if (text.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    const golden_deposit_file check = {GOLDEN_DEPOSIT_SUFFIX, text.data, text.nbytes};
    const golden_deposit_file *const files[] = {&it->frame, &it->extra, &check};
    const golden_digest id = golden_deposit_digest(&check);
    for (size_t i = 0; i < GOLDEN_COUNT(files) && status == GOLDEN_OK; i++) {
        if (!files[i]->data)
            continue;
        snprintf(path, sizeof path, "%s/%s%s", it->folder, id.text, files[i]->suffix);
        status = golden_file_save(path, files[i]->data, files[i]->nbytes, false, error);
    }
    golden_buffer_free(&text);
    if (status != GOLDEN_OK) {
        snprintf(path, sizeof path, "%s/" GOLDEN_DEPOSIT_MARK, it->folder);
        golden_file_remove(path, NULL);
        return status;
    }
    if (error && it->problem.status != GOLDEN_OK)
        *error = it->problem;
    return it->problem.status;
}

/* A PNG has straight alpha, and a colour above its alpha does not survive the way there and back.
 * Comparing the frame itself would have seen that colour, so it must not pass here. */
static golden_status golden_deposit_encode(golden_depositor *it, golden_frame frame,
                                           golden_bytes *png) {
    const golden_options *options = &it->record.options;
    const golden_encode_options fast = {.effort = GOLDEN_FAST, .allocator = options->allocator};
    golden_error *error = &it->problem;
    const golden_status status = golden_encode(frame, &fast, png, error);
    golden_result result;
    if (status != GOLDEN_OK || !(frame.premultiplied || frame.format == GOLDEN_FLOAT))
        return status;
    /* Nor does it show that floats were clamped. */
    if (golden_compare(golden_from_memory(png->data, png->nbytes), golden_from_frame(frame),
                       options, &result)) {
        it->warnings = result.warnings;
        return GOLDEN_OK;
    }
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(error, result.error.status, "%s", result.error.message);
    return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                       "the frame is marked premultiplied, but has a colour above its alpha");
}

golden_status golden_deposit_frame(const char *folder, const char *name, const char *goldens,
                                   const char *variant, golden_frame frame,
                                   const golden_options *options, golden_error *error) {
    golden_depositor it = {.folder = folder, .name = name, .goldens = goldens, .variant = variant};
    golden_bytes png = {0}, mask_png = {0};
    golden_image mask = {0};
    golden_options *kept = &it.record.options;
    *kept = options ? *options : golden_defaults();
    const golden_encode_options fast = {.effort = GOLDEN_FAST, .allocator = kept->allocator};
    golden_status status = golden_name_validate(name, &it.problem);
    if (status == GOLDEN_OK && kept->mask_image)
        status = golden_decode(*kept->mask_image, kept, &mask, NULL, &it.problem);
    if (status == GOLDEN_OK && kept->mask_image)
        status = golden_encode(golden_image_frame(&mask), &fast, &mask_png, &it.problem);
    const golden_input mask_image = golden_from_frame(golden_image_frame(&mask));
    kept->mask_image = kept->mask_image ? &mask_image : NULL;
    if (status == GOLDEN_OK && kept->nmasks > 0 && !kept->masks)
        status = GOLDEN_FAIL(&it.problem, GOLDEN_E_ARGUMENT, "the options' masks are null");
    if (status == GOLDEN_OK)
        status = golden_deposit_encode(&it, frame, &png);
    kept->premultiplied |= frame.premultiplied;
    if (status != GOLDEN_OK)
        *kept = (golden_options){.allocator = kept->allocator};
    it.frame = (golden_deposit_file){GOLDEN_DEPOSIT_FRAME, png.data, png.nbytes};
    it.extra = (golden_deposit_file){GOLDEN_DEPOSIT_MASK, mask_png.data, mask_png.nbytes};
    status = golden_deposit_save(&it, error);
    golden_image_free(&mask);
    golden_bytes_free(&mask_png);
    golden_bytes_free(&png);
    return status;
}

#ifndef GOLDEN_NO_BYTES
golden_status golden_deposit_bytes(const char *folder, const char *name, const void *data,
                                   size_t nbytes, const golden_bytes_options *options,
                                   golden_error *error) {
    const golden_bytes_options given = options ? *options : (golden_bytes_options){0};
    golden_depositor it = {.folder = folder, .name = name, .variant = given.variant};
    it.record.kind = GOLDEN_RECORD_BYTES;
    it.record.options.allocator = given.allocator;
    golden_status status = golden_name_validate(name, &it.problem);
    if (status == GOLDEN_OK && (!data || nbytes == 0 || (given.nspans > 0 && !given.spans)))
        status = GOLDEN_FAIL(&it.problem, GOLDEN_E_ARGUMENT, "%s",
                             data && nbytes ? "the spans are null" : "the output has no bytes");
    if (status == GOLDEN_OK) {
        it.spans = given.spans;
        it.nspans = given.nspans;
        it.frame = (golden_deposit_file){GOLDEN_DEPOSIT_BYTES, data, nbytes};
        it.extra = (golden_deposit_file){GOLDEN_DEPOSIT_ROLES, given.roles,
                                         given.roles ? strlen(given.roles) : 0};
    }
    return golden_deposit_save(&it, error);
}

/* ---- Reading ---- */

static bool golden_deposit_take_span(golden_deposit *deposit, const char *text) {
    uint64_t offset = 0, nbytes = 0;
    if (!golden_scan_count(&text, SIZE_MAX, &offset) || *text++ != ' ' ||
        !golden_scan_count(&text, SIZE_MAX, &nbytes) || *text++ != ' ')
        return false;
    const golden_span span = {(size_t)offset, (size_t)nbytes, *text ? text : NULL};
    golden_buffer_append(&deposit->span_storage, &span, sizeof span);
    return true;
}

golden_status golden_deposit_read(const char *path, golden_deposit *deposit, golden_error *error) {
    const char *roles = NULL, *record = NULL;
    const char **const fields[] = {
        &deposit->name, &deposit->goldens, &deposit->variant, &deposit->warning, &roles, &record};
    *deposit = (golden_deposit){0};
    const golden_status status =
        golden_file_load(path, GOLDEN_RECORD_NBYTES_MAX, &deposit->text, error);
    if (status != GOLDEN_OK)
        return status;
    const char *text = golden_buffer_text(&deposit->text);
    bool sound = true;
    for (size_t at = 0, i = 0; at < deposit->text.nbytes; at += strlen(text + at) + 1, i++) {
        if (i < GOLDEN_COUNT(fields))
            *fields[i] = text + at;
        else
            sound = sound && golden_deposit_take_span(deposit, text + at);
    }
    if (!sound || !record)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "a check left a deposit that cannot be read");
    if (deposit->span_storage.failed)
        return GOLDEN_FAIL_MEMORY(error);
    deposit->spans = (const golden_span *)(const void *)deposit->span_storage.data;
    deposit->nspans = deposit->span_storage.nbytes / sizeof(golden_span);
    return golden_record_parse(record, strlen(record), NULL, &deposit->record, error);
}

void golden_deposit_free(golden_deposit *deposit) {
    golden_record_free(&deposit->record);
    golden_buffer_free(&deposit->text);
    golden_buffer_free(&deposit->span_storage);
}
#endif

#endif
