/* A trial as text, whether it is of a picture or of bytes. */
#include "check/trial.h"
#include "base/text.h"

#ifndef GOLDEN_NO_POSIX

#include <string.h>

golden_report golden_trial_report(const golden_trial *trial, golden_spelling spelling) {
    const golden_input *frame = &trial->frame;
    return (golden_report){.result = &trial->result,
                           .explanation = trial->explanation,
                           .expected_path = trial->used ? trial->used : trial->expected.path,
                           .actual_path = frame->path,
                           .premultiplied =
                               trial->options.premultiplied || frame->frame.premultiplied,
                           .forgivable = trial->forgivable,
                           .spelling = spelling,
                           .outcome = trial->outcome};
}

void golden_trial_summary(golden_buffer *out, const golden_trial *trial,
                          const golden_report *report) {
    const bool compared = trial->result.verdict != GOLDEN_ERROR;
    if (compared && trial->outcome == GOLDEN_OUTCOME_STALE_VARIANT)
        golden_buffer_puts(out, "stale variant, and ");
    if (!compared && trial->result.error.status == GOLDEN_OK)
        golden_put_printable(out, trial->refusal.message);
#ifndef GOLDEN_NO_BYTES
    else if (compared && trial->kind == GOLDEN_RECORD_BYTES)
        golden_put_printable(out, trial->bytes.summary);
#endif
    else
        golden_report_summary(out, report);
}

void golden_trial_details(golden_buffer *out, const golden_trial *trial,
                          const golden_report *report) {
    if (trial->used != trial->golden && trial->result.verdict != GOLDEN_ERROR) {
        golden_report_label(out, report, "variant");
        golden_put_printable(out, trial->used);
        golden_buffer_putc(out, '\n');
    }
    if (trial->kind == GOLDEN_RECORD_IMAGE)
        golden_report_details(out, report);
#ifndef GOLDEN_NO_BYTES
    for (const char *line = trial->bytes.dump; *line;) {
        const size_t length = strcspn(line, "\n");
        golden_buffer_printf(out, "%s%.*s\n", report->indent ? report->indent : "", (int)length,
                             line);
        line += length + (line[length] == '\n');
    }
#endif
}

#endif
