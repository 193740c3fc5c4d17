/* What rows would cost under each strategy: they are compressed greedily, to count the bytes. */
#ifndef GOLDEN_PNG_ESTIMATE_H
#define GOLDEN_PNG_ESTIMATE_H

#include "png/row_writer.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* It must not move while it is open. Close it by closing its deflater, even after a failure. */
typedef struct golden_estimator {
    golden_row_writer *rows;
    golden_deflater *deflater;
    uint64_t nbytes;                    /* of the last try */
    uint64_t totals[GOLDEN_STRATEGIES]; /* of all tries */
    golden_strategy best;               /* for the last rows, */
    uint64_t least;                     /* and its bytes */
} golden_estimator;

golden_status golden_estimator_open(golden_estimator *estimator, golden_row_writer *rows,
                                    golden_error *error);

/* Tries up to `nrows` from y, under each strategy whose bit is set. */
golden_status golden_estimate(golden_estimator *estimator, uint32_t y, uint32_t nrows,
                              unsigned strategies, golden_error *error);

/* The rows of a band, which is what gets a strategy of its own. */
uint32_t golden_estimate_band_nrows(const golden_row_writer *rows);

#endif
#endif
