/* A result and its explanation as JSON. */
#include "base/text.h"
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

static void golden_report_json_colors(golden_buffer *out, const golden_cause *cause) {
    golden_buffer_puts(out, ", \"colors\": [");
    for (size_t i = 0; i < cause->ncolors; i++)
        golden_buffer_printf(
            out,
            "%s{\"from\": \"#%08" PRIx32 "\", \"to\": \"#%08" PRIx32 "\", \"pixels\": %" PRIu64 "}",
            i ? ", " : "", cause->colors[i].from, cause->colors[i].to, cause->colors[i].pixels);
    golden_buffer_putc(out, ']');
}

static void golden_report_json_cause(golden_buffer *out, const golden_cause *cause) {
    const golden_cause_kind kind = cause->kind;
    if (kind == GOLDEN_CAUSE_NONE) {
        golden_buffer_puts(out, ", \"cause\": null");
        return;
    }
    golden_buffer_printf(out, ", \"cause\": {\"kind\": \"%s\"", golden_cause_name(kind));
    if (kind == GOLDEN_CAUSE_RECOLOR)
        golden_report_json_colors(out, cause);
    if (kind == GOLDEN_CAUSE_SHIFT)
        golden_buffer_printf(out, ", \"dx\": %" PRId32 ", \"dy\": %" PRId32, cause->dx, cause->dy);
    if (kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_ROWS_REMOVED)
        golden_buffer_printf(out, ", \"y\": %" PRIu32 ", \"count\": %" PRIu32, cause->y,
                             cause->count);
    if (kind == GOLDEN_CAUSE_SCALE)
        golden_buffer_printf(out, ", \"factor\": %" PRIu32, cause->factor);
    if (kind == GOLDEN_CAUSE_SCALE || kind == GOLDEN_CAUSE_PREMULTIPLIED)
        golden_buffer_printf(out, ", \"side\": \"%s\"", cause->of_expected ? "expected" : "actual");
    if (kind == GOLDEN_CAUSE_BLANK)
        golden_buffer_printf(out, ", \"color\": \"#%08" PRIx32 "\"", cause->color);
    if (cause->within.width) {
        golden_buffer_puts(out, ", \"within\": {");
        golden_report_json_rect(out, cause->within);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_printf(out, ", \"unexplained\": %" PRIu64 ", \"text\": ", cause->unexplained);
    golden_put_json_string(out, cause->text);
    golden_buffer_putc(out, '}');
}

static void golden_report_json_explanation(golden_buffer *out, const golden_result *result,
                                           const golden_explanation *explanation) {
    golden_buffer_puts(out, ", \"regions\": [");
    for (size_t i = 0; i < explanation->nregions; i++) {
        golden_buffer_puts(out, i ? ", {" : "{");
        golden_report_json_rect(out, explanation->regions[i].box);
        golden_buffer_printf(out, ", \"differing\": %" PRIu64 "}",
                             explanation->regions[i].differing);
    }
    golden_buffer_printf(out, "], \"total_regions\": %" PRIu64 ", \"histogram\": [",
                         explanation->total_regions);
    const char *comma = "";
    for (unsigned delta = 0; delta < 256; delta++) {
        if (explanation->histogram[delta] == 0)
            continue;
        golden_buffer_printf(out, "%s{\"delta\": %u, \"pixels\": %" PRIu64 "}", comma, delta,
                             explanation->histogram[delta]);
        comma = ", ";
    }
    /* No limit lets two sizes pass. */
    if (result->compared == 0)
        golden_buffer_puts(out, "], \"tightest\": null");
    else
        golden_buffer_printf(out, "], \"tightest\": {\"delta\": %u, \"differing\": %" PRIu64 "}",
                             result->worst_delta, result->differing);
    golden_report_json_cause(out, &explanation->cause);
    golden_buffer_puts(out, ", \"note\": ");
    if (*explanation->note)
        golden_put_json_string(out, explanation->note);
    else
        golden_buffer_puts(out, "null");
}

void golden_report_json(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    golden_buffer_printf(out, "\"status\": \"%s\", \"pass\": %s",
                         golden_verdict_name(result->verdict), result->pass ? "true" : "false");
    if (result->verdict == GOLDEN_ERROR) {
        golden_buffer_printf(out, ", \"error\": {\"code\": \"%s\", \"message\": ",
                             golden_status_code(result->error.status));
        golden_put_json_string(out, result->error.message);
        golden_buffer_putc(out, '}');
    }
    golden_report_json_side(out, "expected", report->expected_path, result->expected);
    golden_report_json_side(out, "actual", report->actual_path, result->actual);
    golden_report_json_figures(out, result);
    if (report->explanation && result->verdict != GOLDEN_ERROR)
        golden_report_json_explanation(out, result, report->explanation);
    golden_buffer_puts(out, ", \"warnings\": [");
    for (size_t i = 0; i < result->warnings.count; i++) {
        golden_buffer_puts(out, i ? ", " : "");
        golden_put_json_string(out, result->warnings.text[i]);
    }
    golden_buffer_putc(out, ']');
}
