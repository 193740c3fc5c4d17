/* The table of statuses. */
#include "report/outcome.h"

#include <string.h>

#define GOLDEN_OUTCOME_ROW(id, name, standing) {name, standing},
static const struct {
    char name[24];
    golden_standing standing;
} golden_outcomes[] = {GOLDEN_OUTCOME_LIST(GOLDEN_OUTCOME_ROW)};

_Static_assert((int)GOLDEN_OUTCOME_SIZE_MISMATCH == (int)GOLDEN_SIZE_MISMATCH,
               "a verdict can be cast to its outcome");

const char *golden_outcome_name(golden_outcome outcome) {
    return golden_outcomes[outcome].name;
}

golden_standing golden_outcome_standing(golden_outcome outcome) {
    return golden_outcomes[outcome].standing;
}

golden_outcome golden_outcome_named(const char *name) {
    for (golden_outcome outcome = 0; outcome < GOLDEN_OUTCOME_COUNT; outcome++)
        if (strcmp(name, golden_outcomes[outcome].name) == 0)
            return outcome;
    return GOLDEN_OUTCOME_ERROR;
}
