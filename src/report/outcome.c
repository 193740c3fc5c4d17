/* The table of statuses. */
#include "report/outcome.h"

#include <string.h>

#define GOLDEN_TOTAL_ROW(id, standing, key, words, label, tap, junit)                              \
    {GOLDEN_STANDING_##standing, key, words, label, tap, junit},
static const golden_total_facts golden_totals[] = {GOLDEN_TOTAL_LIST(GOLDEN_TOTAL_ROW)};

#define GOLDEN_OUTCOME_ROW(id, name, total) {name, GOLDEN_TOTAL_##total},
static const struct {
    char name[24];
    golden_total total;
} golden_outcomes[] = {GOLDEN_OUTCOME_LIST(GOLDEN_OUTCOME_ROW)};

_Static_assert((int)GOLDEN_OUTCOME_SIZE_MISMATCH == (int)GOLDEN_SIZE_MISMATCH,
               "a verdict can be cast to its outcome");

const char *golden_outcome_name(golden_outcome outcome) {
    return golden_outcomes[outcome].name;
}

const golden_total_facts *golden_total_facts_of(golden_total total) {
    return &golden_totals[total];
}

golden_total golden_outcome_total(golden_outcome outcome) {
    return golden_outcomes[outcome].total;
}

golden_standing golden_outcome_standing(golden_outcome outcome) {
    return golden_totals[golden_outcome_total(outcome)].standing;
}

golden_outcome golden_outcome_named(const char *name) {
    for (golden_outcome outcome = 0; outcome < GOLDEN_OUTCOME_COUNT; outcome++)
        if (strcmp(name, golden_outcomes[outcome].name) == 0)
            return outcome;
    return GOLDEN_OUTCOME_ERROR;
}
