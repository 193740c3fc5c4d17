/* A result and its explanation as text for a log. */
#include "report/report.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define GOLDEN_REPORT_RED "\033[1;31m"
#define GOLDEN_REPORT_GREEN "\033[32m"
#define GOLDEN_REPORT_BOLD "\033[1m"
#define GOLDEN_REPORT_REGIONS 5
/* A tolerance above this hides changes that people see, so it is never advised. */
#define GOLDEN_REPORT_FAINT 8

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
    if (result->masked)
        golden_buffer_printf(out, "; %s masked", golden_grouped(result->masked).text);
}

static void golden_report_label(golden_buffer *out, const golden_report *report,
                                const char *label) {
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

/* ---- The explanation ------------------------------------------------------------------------- */

static void golden_report_cause(golden_buffer *out, const golden_report *report) {
    const golden_explanation *explanation = report->explanation;
    const bool has_cause = explanation && explanation->cause.kind != GOLDEN_CAUSE_NONE;
    if (!has_cause && !(explanation && *explanation->note))
        return;
    golden_report_label(out, report, has_cause ? "cause" : "note");
    golden_report_styled(out, report, GOLDEN_REPORT_BOLD,
                         has_cause ? explanation->cause.text : explanation->note);
    golden_buffer_putc(out, '\n');
}

static void golden_report_regions(golden_buffer *out, const golden_report *report) {
    const golden_explanation *explanation = report->explanation;
    const size_t shown = GOLDEN_MIN(explanation->nregions, GOLDEN_REPORT_REGIONS);
    for (size_t i = 0; i < shown; i++) {
        const golden_region *region = &explanation->regions[i];
        golden_report_label(out, report, i ? "" : shown == 1 ? "region" : "regions");
        golden_report_rect(out, region->box);
        golden_buffer_printf(out, ": %s pixel%s\n", golden_grouped(region->differing).text,
                             golden_report_plural(region->differing));
    }
    if (explanation->total_regions > shown) {
        golden_report_label(out, report, "");
        golden_buffer_printf(out, "and %s more, %s in all\n",
                             golden_grouped(explanation->total_regions - shown).text,
                             golden_grouped(explanation->total_regions).text);
    }
}

/* One bar for each of 1, 2, 3-4, 5-8 ... 129-255 that holds a pixel. */
static void golden_report_histogram(golden_buffer *out, const golden_report *report) {
    static const char bar[] = "####################";
    const uint64_t *histogram = report->explanation->histogram;
    uint64_t total = 0;
    for (unsigned delta = 1; delta < 256; delta++)
        total += histogram[delta];
    const int ndigits = (int)strlen(golden_grouped(total).text);
    const char *label = "deltas";
    for (unsigned low = 1, high = 1; low < 256; low = high + 1, high = GOLDEN_MIN(2 * high, 255)) {
        uint64_t count = 0;
        for (unsigned delta = low; delta <= high; delta++)
            count += histogram[delta];
        if (count == 0 || total == 0)
            continue;
        char range[24];
        snprintf(range, sizeof range, "%u-%u", low, high);
        if (low == high)
            range[1] = '\0';
        golden_report_label(out, report, label);
        golden_buffer_printf(out, "%-8s %*s %.*s\n", range, ndigits, golden_grouped(count).text,
                             (int)((count * (sizeof bar - 1) + total - 1) / total), bar);
        label = "";
    }
}

static void golden_report_map(golden_buffer *out, const golden_report *report) {
    const char *label = "map";
    for (const char *line = report->explanation->map; *line; label = "") {
        const size_t length = strcspn(line, "\n");
        golden_report_label(out, report, label);
        golden_buffer_append(out, line, length);
        golden_buffer_putc(out, '\n');
        line += length + (line[length] == '\n');
    }
}

/* All three limits are given, so that the line passes whatever the defaults are. */
static void golden_report_limits(golden_buffer *out, const golden_report *report, const char *label,
                                 unsigned tolerance, uint64_t strays) {
    const uint64_t area = report->result->differing;
    golden_report_label(out, report, label);
    if (report->c_source)
        golden_buffer_printf(
            out, ".limits = {%u, GOLDEN_PIXELS(%" PRIu64 "), GOLDEN_PIXELS(%" PRIu64 ")}\n",
            tolerance, area, strays);
    else if (report->manifest)
        golden_buffer_printf(out, "@tolerance=%u @area=%" PRIu64 " @strays=%" PRIu64 "\n",
                             tolerance, area, strays);
    else
        golden_buffer_printf(out, "--tolerance %u --area %" PRIu64 " --strays %" PRIu64 "\n",
                             tolerance, area, strays);
}

static void golden_report_explanation(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    golden_report_regions(out, report);
    golden_report_histogram(out, report);
    golden_report_map(out, report);
    golden_report_limits(out, report, "passes with", result->worst_delta, 0);
    if (result->strays)
        golden_report_limits(out, report, "or with", result->allowed_delta, result->strays);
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
    if (report->explanation)
        golden_report_explanation(out, report);
}

/* ---- Advice ---------------------------------------------------------------------------------- */

static void golden_report_setting(golden_buffer *out, const golden_report *report, const char *key,
                                  uint64_t value) {
    if (!report->c_source)
        golden_buffer_printf(out, "%s%s%c%" PRIu64, report->manifest ? "@" : "--", key,
                             report->manifest ? '=' : ' ', value);
    else if (strcmp(key, "tolerance") == 0)
        golden_buffer_printf(out, ".limits.tolerance = %" PRIu64, value);
    else
        golden_buffer_printf(out, ".limits.%s = GOLDEN_PIXELS(%" PRIu64 ")", key, value);
}

static void golden_report_invisible(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    if (result->invisible == result->differing)
        golden_buffer_puts(out, "every differing pixel has");
    else
        golden_buffer_printf(out, "%s of the differing pixels have",
                             golden_grouped(result->invisible).text);
    golden_buffer_printf(out, " alpha 0 on both sides; %s treats those as equal",
                         report->c_source   ? ".ignore_invisible = true (--ignore-invisible)"
                         : report->manifest ? "@ignore-invisible (--ignore-invisible)"
                                            : "--ignore-invisible");
}

static void golden_report_mask(golden_buffer *out, const golden_report *report) {
    const golden_rect box = report->result->box;
    const char *comma = report->c_source ? ", " : ",";
    golden_buffer_printf(out,
                         "if that part changes from run to run, leave it out with %s%" PRIu32
                         "%s%" PRIu32 "%s%" PRIu32 "%s%" PRIu32 "%s",
                         report->c_source   ? "the mask {"
                         : report->manifest ? "@mask="
                                            : "--mask ",
                         box.x, comma, box.y, comma, box.width, comma, box.height,
                         report->c_source ? "}" : "");
}

/* For causes that no limit or mask should be used to hide. Null for the others. */
static const char *golden_report_remedy(const golden_report *report) {
    const bool in_c = report->c_source;
    switch (report->explanation ? report->explanation->cause.kind : GOLDEN_CAUSE_NONE) {
    case GOLDEN_CAUSE_SHIFT:
    case GOLDEN_CAUSE_ROWS_INSERTED:
    case GOLDEN_CAUSE_ROWS_REMOVED:
        return "look for a changed size, margin or offset; if it is intended, update the golden";
    case GOLDEN_CAUSE_FLIP_VERTICAL:
        return in_c ? "for a bottom-up buffer, point at its last row and give a negative stride"
                    : "reverse the rows of a bottom-up buffer before saving it";
    case GOLDEN_CAUSE_SWAP_RED_BLUE:
        return in_c ? "check that the frame's .format gives the order of its bytes in memory"
                    : "check the order of the channels where the pixels are read back or saved";
    case GOLDEN_CAUSE_PREMULTIPLIED:
        return in_c ? "check that the frame's .premultiplied says what its pixels hold"
                    : "PNG holds straight alpha: divide the colours by alpha before saving";
    case GOLDEN_CAUSE_SCALE:
        return "check the device scale";
    case GOLDEN_CAUSE_BLANK:
        return "check that drawing had finished when the frame was captured";
    default:
        return NULL;
    }
}

/* What to look into, or else the narrowest change of the limits that fits the figures. */
static void golden_report_hint(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const char *remedy = golden_report_remedy(report);
    golden_report_label(out, report, "hint");
    if (remedy) {
        golden_buffer_puts(out, remedy);
    } else if (result->verdict == GOLDEN_SIZE_MISMATCH) {
        golden_buffer_puts(out, "no limit lets two sizes pass; check the viewport and the scale");
    } else if (result->invisible > result->differing / 2) {
        golden_report_invisible(out, report);
    } else if (!result->channel_failed) {
        golden_buffer_puts(out, "look for a changed colour or rounding; if it is noise, try ");
        golden_report_setting(out, report, "area", result->differing);
    } else if (!result->area_failed && result->worst_delta <= GOLDEN_REPORT_FAINT) {
        golden_buffer_puts(out, "the change is faint; if it is noise, try ");
        golden_report_setting(out, report, "tolerance", result->worst_delta);
    } else if ((uint64_t)result->box.width * result->box.height <= result->compared / 10) {
        golden_report_mask(out, report);
    } else if (!result->area_failed && result->strays <= result->compared / 10000) {
        golden_buffer_puts(out, "if the renderer flips a few scattered pixels, try ");
        golden_report_setting(out, report, "strays", result->strays);
    } else {
        golden_buffer_puts(out, "this is more than noise; if it is intended, update the golden");
    }
    golden_buffer_putc(out, '\n');
}

void golden_report_details(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const bool mismatch = result->verdict == GOLDEN_SIZE_MISMATCH;
    if (!mismatch && (result->verdict == GOLDEN_ERROR || result->differing == 0))
        return;
    golden_report_cause(out, report);
    if (!mismatch)
        golden_report_figures(out, report);
    if (!result->pass)
        golden_report_hint(out, report);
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
        .result = result, .explanation = explanation, .indent = "  ", .c_source = true};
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
