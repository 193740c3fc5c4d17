/* A result and its explanation as text for a log. */
#include "report/report.h"
#include "base/text.h"
#include "report/advice.h"
#include "report/changes.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define GOLDEN_REPORT_RED "\033[1;31m"
#define GOLDEN_REPORT_GREEN "\033[32m"

static const char *golden_report_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static const char *golden_report_differ(uint64_t count) {
    return count == 1 ? "differs" : "differ";
}

static void golden_report_styled(golden_buffer *out, const golden_report *report, const char *style,
                                 const char *text) {
    golden_buffer_puts(out, report->color ? style : "");
    golden_put_printable(out, text);
    golden_buffer_puts(out, report->color ? "\033[0m" : "");
}

void golden_report_summary(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    switch (result->verdict) {
    case GOLDEN_IDENTICAL:
        golden_report_styled(out, report, GOLDEN_REPORT_GREEN, "identical");
        golden_buffer_printf(out, ": %s pixel%s compared", golden_grouped(result->compared).text,
                             golden_report_plural(result->compared));
        break;
    case GOLDEN_WITHIN_TOLERANCE:
    case GOLDEN_DIFFERENT:
        golden_report_styled(out, report, result->pass ? GOLDEN_REPORT_GREEN : GOLDEN_REPORT_RED,
                             result->pass ? "within tolerance" : "different");
        golden_buffer_printf(
            out, ": %s of %s pixel%s %s (%s), worst delta %u",
            golden_grouped(result->differing).text, golden_grouped(result->compared).text,
            golden_report_plural(result->compared), golden_report_differ(result->differing),
            golden_share_of(result->differing, result->compared).text, result->worst_delta);
        break;
    case GOLDEN_SIZE_MISMATCH:
        golden_report_styled(out, report, GOLDEN_REPORT_RED, "size mismatch");
        golden_buffer_printf(out, ": expected %" PRIu32 "x%" PRIu32 ", actual %" PRIu32 "x%" PRIu32,
                             result->expected.width, result->expected.height, result->actual.width,
                             result->actual.height);
        break;
    default:
        golden_put_printable(out, *result->error.message ? result->error.message : "not compared");
    }
    if (result->forgiven)
        golden_buffer_printf(out, "; %s forgiven as antialiasing",
                             golden_grouped(result->forgiven).text);
    if (result->masked)
        golden_buffer_printf(out, "; %s masked", golden_grouped(result->masked).text);
}

void golden_report_label(golden_buffer *out, const golden_report *report, const char *label) {
    golden_buffer_printf(out, "%s%-14s", report->indent ? report->indent : "", label);
}

static void golden_report_gate(golden_buffer *out, const golden_report *report, bool channel) {
    const golden_result *result = report->result;
    const bool failed = channel ? result->channel_failed : result->area_failed;
    const uint64_t count = channel ? result->strays : result->differing;
    const uint64_t allowed = channel ? result->allowed_strays : result->allowed_differing;
    golden_report_label(out, report, channel ? "channel gate" : "area gate");
    golden_report_styled(out, report, failed ? GOLDEN_REPORT_RED : GOLDEN_REPORT_GREEN,
                         failed ? "FAILED" : "passed");
    golden_buffer_printf(out, ": %s pixel%s %s", golden_grouped(count).text,
                         golden_report_plural(count), golden_report_differ(count));
    if (channel)
        golden_buffer_printf(out, " by more than %u", result->allowed_delta);
    golden_buffer_printf(out, ", %s allowed\n", golden_grouped(allowed).text);
}

static void golden_report_room(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const uint64_t pixels = result->allowed_differing - result->differing;
    golden_report_label(out, report, "room left");
    golden_buffer_printf(out, "%s of %s differing pixel%s", golden_grouped(pixels).text,
                         golden_grouped(result->allowed_differing).text,
                         golden_report_plural(result->allowed_differing));
    if (result->strays == 0)
        golden_buffer_printf(out, ", %u of %u level%s", result->allowed_delta - result->worst_delta,
                             result->allowed_delta, golden_report_plural(result->allowed_delta));
    if (result->allowed_strays)
        golden_buffer_printf(out, ", %s of %s stray%s",
                             golden_grouped(result->allowed_strays - result->strays).text,
                             golden_grouped(result->allowed_strays).text,
                             golden_report_plural(result->allowed_strays));
    golden_buffer_putc(out, '\n');
}

static void golden_report_rect(golden_buffer *out, golden_rect box) {
    golden_buffer_printf(out, "%" PRIu32 "x%" PRIu32 " at %" PRIu32 ",%" PRIu32, box.width,
                         box.height, box.x, box.y);
}

static void golden_report_place(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    golden_report_label(out, report, "box");
    golden_report_rect(out, result->box);
    golden_buffer_printf(out, ", in a picture of %" PRIu32 "x%" PRIu32 "\n", result->expected.width,
                         result->expected.height);
    golden_report_label(out, report, "worst pixel");
    const bool opaque = (result->worst_expected & result->worst_actual & 0xff) == 0xff;
    golden_buffer_printf(
        out, "at %" PRIu32 ",%" PRIu32 ": expected #%08" PRIx32 ", actual #%08" PRIx32 "%s%s\n",
        result->worst_x, result->worst_y, result->worst_expected, result->worst_actual,
        report->premultiplied && !opaque ? " (premultiplied)" : "",
        result->worst_expected == result->worst_actual ? " (they differ at 16 bits)" : "");
}

static void golden_report_figures(golden_buffer *out, const golden_report *report) {
    if (report->result->pass) {
        golden_report_room(out, report);
    } else {
        golden_report_gate(out, report, true);
        golden_report_gate(out, report, false);
    }
    if (!report->result->pass || report->explanation)
        golden_report_place(out, report);
#ifndef GOLDEN_NO_EXPLAIN
    if (report->explanation)
        golden_report_spread(out, report->explanation, report->indent);
#endif
}

void golden_report_details(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const bool mismatch = result->verdict == GOLDEN_SIZE_MISMATCH;
    if (!mismatch && (result->verdict == GOLDEN_ERROR || result->differing == 0))
        return;
#ifndef GOLDEN_NO_EXPLAIN
    if (report->explanation)
        golden_report_changes(out, report->explanation, report->indent, report->color);
#endif
    if (!mismatch)
        golden_report_figures(out, report);
    golden_report_advice(out, report);
    if (!result->pass && report->next) {
        golden_report_label(out, report, "next");
        golden_buffer_printf(out, "%s\n", report->next);
    }
}

/* ---- Into the caller's memory ---------------------------------------------------------------- */

static void *golden_report_no_memory(void *context, size_t nbytes) {
    (void)context;
    (void)nbytes;
    return NULL;
}

const char *golden_describe(const golden_result *result, const golden_explanation *explanation,
                            char *text, size_t capacity) {
    static const char dots[] = "...";
    if (capacity == 0)
        return "";
    /* A buffer that cannot grow stops at the first piece that does not fit. */
    const golden_allocator none = {.allocate = golden_report_no_memory};
    golden_buffer out = {.data = (uint8_t *)text, .capacity = capacity, .allocator = &none};
    const golden_report report = {
        .result = result, .explanation = explanation, .indent = "  ", .spelling = GOLDEN_AS_FIELD};
    golden_report_summary(&out, &report);
    golden_buffer_putc(&out, '\n');
    golden_report_details(&out, &report);
    for (size_t i = 0; i < result->warnings.count; i++) {
        golden_report_label(&out, &report, "warning");
        golden_put_printable(&out, result->warnings.text[i]);
        golden_buffer_putc(&out, '\n');
    }
    if (!out.failed) {
        text[out.nbytes - 1] = '\0';
        return text;
    }
    const size_t ndots = GOLDEN_MIN(sizeof dots, capacity) - 1;
    size_t end = GOLDEN_MIN(out.nbytes, capacity - 1 - ndots);
    while (end > 0 && end < out.nbytes && (out.data[end] & 0xc0) == 0x80)
        end--; /* to the start of a UTF-8 character */
    memcpy(text + end, dots, ndots);
    text[end + ndots] = '\0';
    return text;
}
