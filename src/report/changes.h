/* An explanation as text and as JSON. */
#ifndef GOLDEN_REPORT_CHANGES_H
#define GOLDEN_REPORT_CHANGES_H

#include "base/buffer.h"

/* Whole lines, each after `indent`, which may be null: the cause, the changes and the note. */
void golden_report_changes(golden_buffer *out, const golden_explanation *explanation,
                           const char *indent, bool color);

/* Whole lines for pictures of one size: the regions, the histogram of deltas and the map. */
void golden_report_spread(golden_buffer *out, const golden_explanation *explanation,
                          const char *indent);

/* What to look into, for a cause that no limit or mask should be used to hide. Null for the others,
 * and for a null explanation. */
const char *golden_report_cause_advice(const golden_explanation *explanation, bool in_c);

/* The explanation's members of the result's JSON object, each after a comma. */
void golden_report_changes_json(golden_buffer *out, const golden_result *result,
                                const golden_explanation *explanation);

#endif
