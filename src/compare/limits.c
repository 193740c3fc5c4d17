/* The two gates: reading limits, and applying them in exact integer arithmetic. */
#include "compare/limits.h"
#include "base/error.h"
#include "base/text.h"

/* A percentage keeps 16 decimals. Dropping those after them can only make it stricter. */
#define GOLDEN_PER_MAX UINT64_C(1000000000000000000)

golden_options golden_defaults(void) {
    return (golden_options){.limits = GOLDEN_DEFAULT_LIMITS};
}

golden_limits golden_default_limits(void) {
    return (golden_limits)GOLDEN_DEFAULT_LIMITS;
}

golden_limits golden_exact_limits(void) {
    return (golden_limits)GOLDEN_EXACT_LIMITS;
}

const char *golden_verdict_name(golden_verdict verdict) {
    static const char names[][17] = {"error", "identical", "within-tolerance", "different",
                                     "size-mismatch"};
    return names[(unsigned)verdict < GOLDEN_COUNT(names) ? verdict : GOLDEN_ERROR];
}

static bool golden_budget_is_valid(golden_budget budget) {
    /* A negative count, once cast, would allow everything. */
    return budget.per ? budget.count <= budget.per && budget.per <= INT64_MAX
                      : budget.count <= INT64_MAX;
}

golden_status golden_limits_validate(const golden_limits *limits, golden_error *error) {
    if (limits->tolerance > 255)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the tolerance is %u; it must be 0 to 255",
                           limits->tolerance);
    if (!golden_budget_is_valid(limits->area) || !golden_budget_is_valid(limits->strays))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the %s budget is negative or above 100%%",
                           golden_budget_is_valid(limits->area) ? "stray" : "area");
    return GOLDEN_OK;
}

/* Long multiplication by the bits of `compared`, reduced at each step. The remainder stays below
 * per, and count <= per < 2^63, so no sum overflows. */
uint64_t golden_budget_pixels(golden_budget budget, uint64_t compared) {
    if (budget.per == 0)
        return budget.count;
    uint64_t quotient = 0, remainder = 0;
    for (unsigned bit = 64; bit-- > 0;) {
        quotient *= 2;
        remainder *= 2;
        if (remainder >= budget.per) {
            remainder -= budget.per;
            quotient++;
        }
        remainder += compared >> bit & 1 ? budget.count : 0;
        if (remainder >= budget.per) {
            remainder -= budget.per;
            quotient++;
        }
    }
    return quotient;
}

void golden_judge(const golden_limits *limits, golden_result *result) {
    result->allowed_delta = limits->tolerance;
    result->allowed_differing = golden_budget_pixels(limits->area, result->compared);
    result->allowed_strays = golden_budget_pixels(limits->strays, result->compared);
    result->channel_failed = result->strays > result->allowed_strays;
    result->area_failed = result->differing > result->allowed_differing;
    result->pass = !result->channel_failed && !result->area_failed;
    result->verdict = !result->pass                           ? GOLDEN_DIFFERENT
                      : result->differing || result->forgiven ? GOLDEN_WITHIN_TOLERANCE
                                                              : GOLDEN_IDENTICAL;
}

golden_status golden_parse_tolerance(const char *text, unsigned *tolerance, golden_error *error) {
    uint64_t value = 0;
    if (!golden_parse_count(text, 255, &value))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not a whole number from 0 to 255",
                           text);
    *tolerance = (unsigned)value;
    return GOLDEN_OK;
}

golden_status golden_parse_budget(const char *text, golden_budget *budget, golden_error *error) {
    const char *at = text;
    uint64_t count = 0, per = 100;
    bool has_digits = golden_scan_count(&at, INT64_MAX, &count);
    if (has_digits && *at == '\0') {
        *budget = (golden_budget){count, 0};
        return GOLDEN_OK;
    }
    const uint64_t whole = count;
    bool has_fraction = false;
    if (*at == '.') {
        has_digits = false;
        for (at++; *at >= '0' && *at <= '9'; at++) {
            has_digits = true;
            has_fraction |= *at != '0';
            if (per < GOLDEN_PER_MAX) {
                count = count * 10 + (unsigned)(*at - '0');
                per *= 10;
            }
        }
    }
    if (has_digits && *at == '\0')
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "'%s' is a fraction with no %%; give whole pixels, or write %s%%", text,
                           text);
    if (!has_digits || at[0] != '%' || at[1] != '\0')
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "'%s' is neither a count of pixels, such as 12, nor a percentage, such "
                           "as 0.5%%",
                           text);
    if (whole > 100 || (whole == 100 && has_fraction))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is above 100%%", text);
    *budget = (golden_budget){count, per};
    return GOLDEN_OK;
}

golden_status golden_parse_rect(const char *text, golden_rect *rect, golden_error *error) {
    uint64_t numbers[4] = {0};
    const char *at = text;
    for (size_t i = 0; i < 4; i++)
        if (!golden_scan_count(&at, GOLDEN_SIDE_MAX, &numbers[i]) || *at++ != (i < 3 ? ',' : '\0'))
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "'%s' is not X,Y,W,H: four whole numbers of at most 1000000", text);
    if (numbers[2] == 0 || numbers[3] == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is empty: W and H must be at least 1",
                           text);
    *rect = (golden_rect){(uint32_t)numbers[0], (uint32_t)numbers[1], (uint32_t)numbers[2],
                          (uint32_t)numbers[3]};
    return GOLDEN_OK;
}
