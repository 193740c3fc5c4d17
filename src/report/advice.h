/* What to do about a failure. */
#ifndef GOLDEN_REPORT_ADVICE_H
#define GOLDEN_REPORT_ADVICE_H

#include "report/report.h"

/* Whole lines: first what keeps the test sharp, and then any wider limits, each with what it would
 * let through. For a pass, only the tightest limits, and only with an explanation. */
void golden_report_advice(golden_buffer *out, const golden_report *report);

#endif
