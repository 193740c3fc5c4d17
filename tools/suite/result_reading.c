/* Reading the frame of a result, for its trial or to hold it against another. */
#include "suite/results.h"

#include <string.h>

/* Messages name the placeholder, and not a path that is about to be removed. */
static golden_status tool_load_written(const char *path, const char *placeholder, size_t max_nbytes,
                                       golden_buffer *out, golden_error *error) {
    const golden_status status = golden_file_load(path, max_nbytes, out, error);
    if (status != GOLDEN_OK && error && strncmp(error->message, path, strlen(path)) == 0)
        golden_error_set(error, status, "%s%s", placeholder, error->message + strlen(path));
    return status;
}

golden_status tool_result_bytes(const tool_result *result, golden_hex *hex, golden_error *error) {
    *hex = (golden_hex){.name = "{out}"};
    const golden_status status =
        tool_load_written(result->path, "{out}", GOLDEN_BYTES_MAX, &hex->bytes, error);
    if (status != GOLDEN_OK || tool_stamp_of(result->roles).kind != GOLDEN_FILE_REGULAR)
        return status;
    return tool_load_written(result->roles, "{roles}", GOLDEN_ROLES_TEXT_MAX, &hex->roles, error);
}

const char *tool_result_variant(const tool_result *result, const char *variant) {
    if (!result->variant)
        return variant;
    return strcmp(result->variant, "none") == 0 ? NULL : result->variant;
}

golden_status tool_result_trial(const tool_result *result, const char *variant, golden_trial *trial,
                                golden_hex *hex, golden_error *error) {
    golden_file_info info;
    /* A command that failed may have left nothing. If that cannot be told, the trial says why. */
    const bool framed =
        result->path &&
        (!result->problem || golden_file_look(result->path, true, &info, NULL) != GOLDEN_OK ||
         info.kind == GOLDEN_FILE_REGULAR);
    *hex = (golden_hex){0};
    *trial = (golden_trial){.name = result->name,
                            .kind = !framed && !result->golden ? GOLDEN_RECORD_FUNCTIONAL
                                    : result->bytes            ? GOLDEN_RECORD_BYTES
                                                               : GOLDEN_RECORD_IMAGE,
                            .golden = result->golden,
                            .options = *result->options,
                            .variant = tool_result_variant(result, variant),
                            .spans = result->spans,
                            .nspans = result->nspans,
                            .draft = result->check != NULL};
    trial->options.threads = 1;
    if (framed && !result->bytes) {
        trial->frame = golden_from_file(result->path);
        trial->frame.name = "{out}";
    }
    if (!framed || !result->bytes)
        return GOLDEN_OK;
    const golden_status status = tool_result_bytes(result, hex, error);
    trial->output = status == GOLDEN_OK ? hex : NULL;
    return status;
}

golden_outcome tool_result_outcome(const tool_result *result, const char *variant) {
    golden_trial trial;
    golden_hex hex;
    const golden_status status =
        tool_result_trial(result, variant, &trial, &hex, &(golden_error){0});
    trial.wants = GOLDEN_WANT_CHEAP_PASS;
    if (status == GOLDEN_OK)
        golden_trial_run(&trial);
    const golden_outcome outcome = status == GOLDEN_OK ? trial.outcome : GOLDEN_OUTCOME_ERROR;
    golden_trial_free(&trial);
    golden_hex_free(&hex);
    return outcome;
}

static golden_verdict tool_compare_bytes(const tool_result *first, const tool_result *second,
                                         golden_buffer *summary) {
    golden_hex one = {0}, other = {0};
    golden_bytes_result result = {0};
    if (tool_result_bytes(first, &one, &result.error) == GOLDEN_OK &&
        tool_result_bytes(second, &other, &result.error) == GOLDEN_OK)
        golden_hex_compare(&one, &other, first->spans, first->nspans, &result);
    golden_buffer_puts(summary,
                       result.verdict == GOLDEN_ERROR ? result.error.message : result.summary);
    golden_hex_free(&one);
    golden_hex_free(&other);
    return result.verdict;
}

golden_verdict tool_results_compare(const tool_result *first, const tool_result *second,
                                    golden_buffer *summary) {
    if (first->bytes)
        return tool_compare_bytes(first, second, summary);
    golden_input one = golden_from_file(first->path), other = golden_from_file(second->path);
    golden_options options = *first->options;
    golden_result result;
    one.name = "the first frame";
    other.name = "the second frame";
    options.threads = 1;
    golden_compare(one, other, &options, &result);
    if (result.verdict == GOLDEN_ERROR)
        golden_buffer_puts(summary, result.error.message);
    else
        golden_report_summary(summary, &(golden_report){.result = &result});
    if (result.differing)
        golden_buffer_printf(summary, ", within %u,%u,%u,%u", (unsigned)result.box.x,
                             (unsigned)result.box.y, (unsigned)result.box.width,
                             (unsigned)result.box.height);
    return result.verdict;
}
