/* From figures and limits to a verdict. */
#ifndef GOLDEN_COMPARE_LIMITS_H
#define GOLDEN_COMPARE_LIMITS_H

#include "base/platform.h"

golden_status golden_limits_validate(const golden_limits *limits, golden_error *error);

/* The pixels that a valid budget allows, of `compared`. */
uint64_t golden_budget_pixels(golden_budget budget, uint64_t compared);

/* Sets the allowances, the gates, the verdict and `pass` from the counts in the result. */
void golden_judge(const golden_limits *limits, golden_result *result);

#endif
