/* Lining two pictures up. Where one has rows or columns that the other lacks, the other gets a gap,
 * as in a text diff, so that what follows does not all look changed. */
#ifndef TOOL_REVIEW_LINEUP_H
#define TOOL_REVIEW_LINEUP_H

#include "base/base.h"

/* The gaps of one picture along one axis, in order. Each is `count` lines wide, and stands before
 * the picture's own line `before`. */
typedef struct tool_gaps {
    struct {
        uint32_t before, count;
    } items[GOLDEN_CHANGES_MAX];
    size_t ngaps;
} tool_gaps;

typedef struct tool_spread {
    tool_gaps columns, rows;
} tool_spread;

typedef struct tool_lineup {
    tool_spread expected, actual;
    golden_size size;                      /* holds both, with their gaps */
    golden_rect boxes[GOLDEN_CHANGES_MAX]; /* where each change, or its gap, then lies */
} tool_lineup;

/* False if no rows or columns were inserted or removed, or if those named do not fit the sizes. */
bool tool_lineup_of(const golden_explanation *explanation, golden_size expected, golden_size actual,
                    tool_lineup *lineup);

/* Where a picture's own line comes to lie. */
uint32_t tool_gaps_place(const tool_gaps *gaps, uint32_t line);

#endif
