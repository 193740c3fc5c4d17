/* A result as text and as JSON, the same from every program and from the C check. */
#ifndef GOLDEN_REPORT_REPORT_H
#define GOLDEN_REPORT_REPORT_H

#include "compare/option.h"
#include "report/outcome.h"

typedef struct golden_report {
    const golden_result *result;
    const golden_explanation *explanation; /* may be null */
    const char *expected_path, *actual_path;
    const char *indent; /* put before each line of the details; may be null */
    const char *next;   /* the caller's own advice, a last line under a failure; may be null */
    bool color;         /* ANSI colours in the text */
    bool premultiplied; /* the colours were compared with alpha multiplied in */
    bool forgivable;    /* it would pass with ignore_antialiasing */
    golden_spelling spelling; /* of advice */
    golden_outcome outcome;   /* the status in JSON; 0 for the result's verdict */
} golden_report;

/* One line without a name or a newline: "different: 5,568 of 19,200 pixels differ (29.00%) ...",
 * or an error's message. */
void golden_report_summary(golden_buffer *out, const golden_report *report);

/* Whole lines, or nothing: the gates against their allowances, the box, the worst pixel, the room
 * left on a pass, and the explanation. Warnings are the caller's to print. */
void golden_report_details(golden_buffer *out, const golden_report *report);

/* Starts a line of the details. */
void golden_report_label(golden_buffer *out, const golden_report *report, const char *label);

/* The members of the result's JSON object from "status" on, on one line, without the braces and
 * with no comma at either end. */
void golden_report_json(golden_buffer *out, const golden_report *report);

#endif
