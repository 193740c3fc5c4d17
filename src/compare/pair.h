/* Walks two row sources in step, and unfilters no more than it must to tell their rows apart. */
#ifndef GOLDEN_COMPARE_PAIR_H
#define GOLDEN_COMPARE_PAIR_H

#include "image/cursor.h"

/* Zero it, start both cursors, and call golden_pair_start. */
typedef struct golden_pair {
    golden_cursor expected, actual;
    size_t row_nbytes;
    bool comparable; /* equal bytes are equal pixels */
    bool filtered;   /* and both sides come filtered */
    bool in_step;    /* the last rows had equal bytes */
} golden_pair;

void golden_pair_start(golden_pair *pair);

/* Takes each row that both sides have, in turn. True when it is known to hold equal pixels. Only
 * otherwise may the actual row be asked of its cursor; the expected row always may. */
bool golden_pair_rows_equal(golden_pair *pair, uint32_t y);

/* In place of golden_cursor_keep on the actual side, after a band in which both sides have rows. */
void golden_pair_keep_actual(golden_pair *pair);

#endif
