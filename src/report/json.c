/* A result and its explanation as JSON. */
#include "base/text.h"
#include "report/changes.h"
#include "report/report.h"

#include <inttypes.h>

static void golden_report_json_side(golden_buffer *out, const char *key, const char *path,
                                    golden_size size) {
    golden_buffer_printf(out, ", \"%s\": {\"path\": ", key);
    if (path)
        golden_put_json_string(out, path);
    else
        golden_buffer_puts(out, "null");
    golden_buffer_printf(out, ", \"width\": %" PRIu32 ", \"height\": %" PRIu32 "}", size.width,
                         size.height);
}

static void golden_report_json_rect(golden_buffer *out, golden_rect box) {
    golden_buffer_printf(
        out, "\"x\": %" PRIu32 ", \"y\": %" PRIu32 ", \"width\": %" PRIu32 ", \"height\": %" PRIu32,
        box.x, box.y, box.width, box.height);
}

static void golden_report_json_figures(golden_buffer *out, const golden_result *result) {
    golden_buffer_printf(out,
                         ", \"compared\": %" PRIu64 ", \"masked\": %" PRIu64
                         ", \"differing\": %" PRIu64 ", \"strays\": %" PRIu64
                         ", \"invisible\": %" PRIu64 ", \"worst_delta\": %u",
                         result->compared, result->masked, result->differing, result->strays,
                         result->invisible, result->worst_delta);
    golden_buffer_printf(out, ", \"forgiven\": %" PRIu64, result->forgiven);
    golden_buffer_printf(
        out, ", \"allowed\": {\"delta\": %u, \"differing\": %" PRIu64 ", \"strays\": %" PRIu64 "}",
        result->allowed_delta, result->allowed_differing, result->allowed_strays);
    golden_buffer_printf(out, ", \"failed_gates\": [%s%s%s]",
                         result->channel_failed ? "\"channel\"" : "",
                         result->channel_failed && result->area_failed ? ", " : "",
                         result->area_failed ? "\"area\"" : "");
    if (result->differing == 0) {
        golden_buffer_puts(out, ", \"box\": null, \"worst_pixel\": null");
        return;
    }
    golden_buffer_puts(out, ", \"box\": {");
    golden_report_json_rect(out, result->box);
    golden_buffer_printf(out,
                         "}, \"worst_pixel\": {\"x\": %" PRIu32 ", \"y\": %" PRIu32
                         ", \"expected\": \"#%08" PRIx32 "\", \"actual\": \"#%08" PRIx32 "\"}",
                         result->worst_x, result->worst_y, result->worst_expected,
                         result->worst_actual);
}

void golden_report_json(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const golden_outcome outcome =
        report->outcome ? report->outcome : (golden_outcome)result->verdict;
    const bool pass = golden_outcome_standing(outcome) == GOLDEN_STANDING_PASS;
    golden_buffer_printf(out, "\"status\": \"%s\", \"pass\": %s", golden_outcome_name(outcome),
                         pass ? "true" : "false");
    if (outcome == GOLDEN_OUTCOME_ERROR) {
        golden_buffer_printf(out, ", \"error\": {\"code\": \"%s\", \"message\": ",
                             golden_status_code(result->error.status));
        golden_put_json_string(out, result->error.message);
        golden_buffer_putc(out, '}');
    }
    golden_report_json_side(out, "expected", report->expected_path, result->expected);
    golden_report_json_side(out, "actual", report->actual_path, result->actual);
    golden_report_json_figures(out, result);
#ifndef GOLDEN_NO_EXPLAIN
    if (report->explanation && result->verdict != GOLDEN_ERROR)
        golden_report_changes_json(out, result, report->explanation);
#endif
    golden_buffer_puts(out, ", \"warnings\": [");
    for (size_t i = 0; i < result->warnings.count; i++) {
        golden_buffer_puts(out, i ? ", " : "");
        golden_put_json_string(out, result->warnings.text[i]);
    }
    golden_buffer_putc(out, ']');
}
