/* Failures that have the same changes, so that a report can give each set of changes once. */
#ifndef TOOL_COMMON_GROUPS_H
#define TOOL_COMMON_GROUPS_H

#include "check/check.h"

/* What a report needs of a trial to place it. Small enough to keep until its row is printed. */
typedef struct tool_likeness {
    char signature[sizeof((golden_explanation *)0)->signature]; /* empty: like no other */
    char text[400];                                             /* its changes in one line */
} tool_likeness;

/* Zeroed unless the trial failed and was explained. */
tool_likeness tool_likeness_of(const golden_trial *trial);

typedef struct tool_group_of_failures {
    tool_likeness likeness;
    golden_names names; /* in the order of the report */
} tool_group_of_failures;

/* Zeroed, it is empty. Failure sticks, as in a buffer. */
typedef struct tool_groups {
    tool_group_of_failures *items; /* in the order of their first failures */
    size_t count, nfailures;
    bool failed;
    golden_buffer storage;
} tool_groups;

/* Adds a failure. Returns the name of an earlier one with the same changes, or null if it is the
 * first, which a report should then give in full. */
const char *tool_groups_add(tool_groups *groups, const char *name, const tool_likeness *likeness);

/* Puts the largest first. No more may be added. */
void tool_groups_sort(tool_groups *groups);

/* Sorts, and appends the summary that ends a text report, as whole lines. It is left out for a
 * report that is short enough to take in without one. */
void tool_groups_put_summary(golden_buffer *out, tool_groups *groups);

void tool_groups_free(tool_groups *groups);

#endif
