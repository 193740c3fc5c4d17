/* The public comparisons, and where each sends its diff image. */
#include "base/memory.h"
#include "compare/compare.h"
#include "os/file.h"

#include <string.h>

static bool golden_result_has_diff(const golden_result *result) {
    return result->verdict == GOLDEN_DIFFERENT || result->verdict == GOLDEN_SIZE_MISMATCH;
}

bool golden_compare(golden_input expected, golden_input actual, const golden_options *options,
                    golden_result *result) {
    return golden_compare_tuned(expected, actual, options, (golden_tuning){0}, NULL, result);
}

bool golden_compare_tuned(golden_input expected, golden_input actual, const golden_options *options,
                          golden_tuning tuning, golden_bytes *png, golden_result *result) {
    golden_result spare;
    result = result ? result : &spare;
    golden_buffer buffer = {.allocator = options ? options->allocator : NULL};
    golden_extras extras = {.diff_on_caller = true, .tuning = tuning};
    if (png)
        extras.diff = golden_buffer_sink(&buffer);
    golden_compare_with(&expected, &actual, options, &extras, result);
    if (png)
        *png = golden_result_has_diff(result) ? golden_buffer_take(&buffer) : (golden_bytes){0};
    golden_buffer_free(&buffer);
    return result->pass;
}

bool golden_diff(golden_input expected, golden_input actual, const golden_options *options,
                 golden_bytes *png, golden_result *result) {
    return golden_compare_tuned(expected, actual, options, (golden_tuning){0}, png, result);
}

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_DIFF_HELD_NBYTES (64 * 1024)

/* The image is drawn before the verdict is known. So a small one is held back, and a pass touches
 * no file; and a failure to write is kept for later, since on a pass it does not matter. */
typedef struct golden_diff_file {
    const char *path;
    uint8_t *held;
    size_t held_nbytes;
    bool begun;
    golden_status status;
    golden_error error;
    golden_replacement file;
} golden_diff_file;

static void golden_diff_file_put(golden_diff_file *out, const void *data, size_t nbytes) {
    if (!out->begun)
        out->status = golden_replace_begin(&out->file, out->path, &out->error);
    out->begun = true;
    if (out->status == GOLDEN_OK)
        out->status = golden_replace_write(&out->file, data, nbytes, &out->error);
}

static golden_status golden_diff_file_write(void *context, const void *data, size_t nbytes,
                                            golden_error *error) {
    golden_diff_file *out = context;
    (void)error;
    if (out->held && nbytes <= GOLDEN_DIFF_HELD_NBYTES - out->held_nbytes) {
        memcpy(out->held + out->held_nbytes, data, nbytes);
        out->held_nbytes += nbytes;
    } else {
        golden_diff_file_put(out, out->held, out->held_nbytes);
        golden_diff_file_put(out, data, nbytes);
        out->held_nbytes = 0;
    }
    return GOLDEN_OK;
}

bool golden_diff_to_file(golden_input expected, golden_input actual, const golden_options *options,
                         const char *path, golden_result *result) {
    golden_result spare;
    result = result ? result : &spare;
    const golden_allocator *allocator = options ? options->allocator : NULL;
    golden_diff_file out = {.path = path,
                            .held = golden_allocate(allocator, GOLDEN_DIFF_HELD_NBYTES, 1)};
    golden_compare_with(&expected, &actual, options,
                        &(golden_extras){.diff = {golden_diff_file_write, &out}}, result);
    if (golden_result_has_diff(result)) {
        golden_diff_file_put(&out, out.held, out.held_nbytes);
        if (out.status == GOLDEN_OK)
            out.status = golden_replace_commit(&out.file, false, &out.error);
        if (out.status != GOLDEN_OK) {
            result->error = out.error;
            golden_result_fail(result);
        }
    }
    if (out.begun)
        golden_replace_abandon(&out.file);
    golden_release(allocator, out.held);
    return result->pass;
}

#endif
