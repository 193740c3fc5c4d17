/* Lining up the rows or the columns of two pictures, as a text diff does with lines. */
#ifndef GOLDEN_EXPLAIN_ALIGN_H
#define GOLDEN_EXPLAIN_ALIGN_H

#include "explain/blob.h"
#include "os/helper.h"

/* A line is a row or a column, and a place is a pixel's position along its line. */
typedef struct golden_axis {
    golden_pool *pool;
    golden_helper *helper;
    const golden_packed *pictures[2]; /* expected, actual */
    bool columns;
    int32_t nlines[2];
    /* For each place in the actual picture, the place in the expected one, or -1. */
    const int32_t *places;
    int32_t nplaces;
    /* If no line is found in both pictures, this actual line is taken to have moved so far. */
    int32_t hint_line, hint_offset;

    /* What golden_axis_align finds. */
    int32_t *origins; /* for each actual line, the expected one or -1; in the pool */
    int32_t nmoved;   /* lines that are unique, and were found at another position */
    int32_t first_moved, last_moved, last_found; /* actual lines among the unique ones */
} golden_axis;

GOLDEN_INLINE golden_rgba golden_axis_pixel(const golden_axis *axis, int side, int32_t line,
                                            int32_t place) {
    return golden_stored(axis->pictures[side], axis->columns ? line : place,
                         axis->columns ? place : line);
}

/* False if memory ran out. */
bool golden_axis_align(golden_axis *axis);

/* How unlike two lines are, judged by some of their pixels. */
int64_t golden_axis_distance(const golden_axis *axis, int32_t expected, int32_t actual);

#endif
