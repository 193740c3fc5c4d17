/* Advice after a failure. Wider limits are easy to paste and blunt a test for good, so they come
 * last, and never without their price. */
#include "report/advice.h"
#include "base/text.h"
#include "kernels/edges.h"
#include "report/changes.h"

#include <inttypes.h>

/* A tolerance above this hides changes that people see, so it is never advised. */
#define GOLDEN_FAINT_DELTA 8
/* Seven eighths of the largest contrast, and the rounding. */
#define GOLDEN_FORGIVEN_DELTA_MAX (255 * 7 / 8 + GOLDEN_EDGE_ROUNDING)

static void golden_advise_option(golden_buffer *out, const golden_report *report,
                                 golden_option_id id, uint64_t value) {
    golden_put_option(out, report->spelling, id, value);
}

static void golden_advise_invisible(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    if (result->invisible == result->differing)
        golden_buffer_puts(out, "every differing pixel has");
    else
        golden_buffer_printf(out, "%s of the differing pixels have",
                             golden_grouped(result->invisible).text);
    golden_buffer_puts(out, " alpha 0 on both sides; ");
    golden_advise_option(out, report, GOLDEN_OPTION_INVISIBLE, 0);
    golden_buffer_puts(out, " treats those as equal");
}

/* Whether antialiasing explains the failure is found out only along with an explanation. Without
 * one, the figures may still speak against it: no edge moves so far, and edges fill no box. */
static bool golden_may_be_antialiasing(const golden_result *result) {
    const golden_rect box = result->box;
    return result->forgiven == 0 && result->worst_delta <= GOLDEN_FORGIVEN_DELTA_MAX &&
           (GOLDEN_MIN(box.width, box.height) < 4 ||
            result->differing < (uint64_t)box.width * box.height);
}

static void golden_advise_for_another_machine(golden_buffer *out, const golden_report *report) {
    golden_buffer_putc(out, '\n');
    golden_report_label(out, report, "");
    golden_buffer_puts(out, "if another machine drew this, ");
    if (!report->explanation && golden_may_be_antialiasing(report->result)) {
        golden_buffer_puts(out, "try ");
        golden_advise_option(out, report, GOLDEN_OPTION_ANTIALIASING, 0);
        golden_buffer_puts(out, ", or else ");
    }
    golden_buffer_puts(out, "set GOLDEN_VARIANT there");
}

static void golden_advise_sharply(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    const char *remedy = NULL;
#ifndef GOLDEN_NO_EXPLAIN
    remedy = golden_report_cause_advice(report->explanation, report->spelling == GOLDEN_AS_FIELD);
#endif
    golden_report_label(out, report, "hint");
    if (report->forgivable) {
        golden_buffer_puts(out, "only the antialiasing differs; if another renderer drew this, ");
        golden_advise_option(out, report, GOLDEN_OPTION_ANTIALIASING, 0);
        golden_buffer_puts(out, " passes it and keeps the test sharp");
    } else if (remedy) {
        golden_buffer_puts(out, remedy);
    } else if (result->verdict == GOLDEN_SIZE_MISMATCH) {
        golden_buffer_puts(out, "no limit lets two sizes pass; check the viewport and the scale");
    } else if (result->invisible > result->differing / 2) {
        golden_advise_invisible(out, report);
    } else if (!result->channel_failed || result->worst_delta <= GOLDEN_FAINT_DELTA) {
        golden_buffer_puts(out, "the change is faint: look for a changed colour or rounding");
        golden_advise_for_another_machine(out, report);
    } else if ((uint64_t)result->box.width * result->box.height <= result->compared / 10) {
        golden_buffer_puts(out, "if that part changes from run to run, leave it out with ");
        golden_put_mask_option(out, report->spelling, result->box);
        golden_advise_for_another_machine(out, report);
    } else {
        golden_buffer_puts(out, "if it is intended, update the golden");
        golden_advise_for_another_machine(out, report);
    }
    golden_buffer_putc(out, '\n');
}

/* All three limits are given, so that the line passes whatever the defaults are. */
static void golden_advise_limits(golden_buffer *out, const golden_report *report,
                                 unsigned tolerance, uint64_t strays) {
    const uint64_t area = report->result->differing;
    golden_report_label(out, report, "passes with");
    if (report->spelling == GOLDEN_AS_FIELD) {
        golden_buffer_printf(
            out, ".limits = {%u, GOLDEN_PIXELS(%" PRIu64 "), GOLDEN_PIXELS(%" PRIu64 ")}",
            tolerance, area, strays);
    } else {
        golden_advise_option(out, report, GOLDEN_OPTION_TOLERANCE, tolerance);
        golden_buffer_putc(out, ' ');
        golden_advise_option(out, report, GOLDEN_OPTION_AREA, area);
        golden_buffer_putc(out, ' ');
        golden_advise_option(out, report, GOLDEN_OPTION_STRAYS, strays);
    }
    golden_buffer_putc(out, '\n');
    if (report->result->pass)
        return;
    const uint64_t count = strays ? strays : area;
    golden_report_label(out, report, "");
    golden_buffer_printf(out, "but that would let through any change of %s pixel%s",
                         golden_grouped(count).text, count == 1 ? "" : "s");
    if (!strays && tolerance < 255)
        golden_buffer_printf(out, " by up to %u level%s", tolerance, tolerance == 1 ? "" : "s");
    golden_buffer_printf(out, ", such as %s\n",
                         !strays && tolerance <= GOLDEN_FAINT_DELTA ? "a slightly wrong colour"
                         : count < 16                               ? "a lost dot"
                         : count < 1000                             ? "a wrong digit"
                                                                    : "a missing button");
}

void golden_report_advice(golden_buffer *out, const golden_report *report) {
    const golden_result *result = report->result;
    if (!result->pass)
        golden_advise_sharply(out, report);
    if (result->verdict == GOLDEN_SIZE_MISMATCH || (result->pass && !report->explanation))
        return;
    if (result->worst_delta <= GOLDEN_FAINT_DELTA || result->strays == 0)
        golden_advise_limits(out, report, result->worst_delta, 0);
    else if (report->explanation || !result->channel_failed ||
             result->strays <= result->compared / 10000)
        golden_advise_limits(out, report, result->allowed_delta, result->strays);
}
