/* Counting the bytes that rows would take. */
#include "png/estimate.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* Several windows, so that a band's estimate owes little to its cold start. */
#define GOLDEN_ESTIMATE_BAND_NBYTES (192 * 1024)

static golden_status golden_estimate_count(void *context, const void *data, size_t nbytes,
                                           golden_error *error) {
    (void)data;
    (void)error;
    *(uint64_t *)context += nbytes;
    return GOLDEN_OK;
}

golden_status golden_estimator_open(golden_estimator *estimator, golden_row_writer *rows,
                                    golden_error *error) {
    *estimator = (golden_estimator){.rows = rows};
    golden_deflate_options options = golden_row_writer_options(rows, GOLDEN_DEFLATE_GREEDY);
    return golden_deflate_open(&estimator->deflater, &options,
                               (golden_sink){golden_estimate_count, &estimator->nbytes}, error);
}

golden_status golden_estimate(golden_estimator *estimator, uint32_t y, uint32_t nrows,
                              unsigned strategies, golden_error *error) {
    uint32_t end = GOLDEN_MIN(y + nrows, estimator->rows->frame->height);
    golden_status status = GOLDEN_OK;
    estimator->least = UINT64_MAX;
    for (unsigned i = 0; i < GOLDEN_STRATEGIES && status == GOLDEN_OK; i++) {
        if (!(strategies >> i & 1))
            continue;
        estimator->nbytes = 0;
        status = golden_write_rows(estimator->rows, y, end, (golden_strategy)i, estimator->deflater,
                                   error);
        if (status == GOLDEN_OK)
            status = golden_deflate_restart(estimator->deflater, error);
        estimator->totals[i] += estimator->nbytes;
        if (estimator->nbytes < estimator->least) {
            estimator->least = estimator->nbytes;
            estimator->best = (golden_strategy)i;
        }
    }
    return status;
}

uint32_t golden_estimate_band_nrows(const golden_row_writer *rows) {
    return (uint32_t)GOLDEN_MAX(GOLDEN_ESTIMATE_BAND_NBYTES / (rows->row_nbytes + 1), 1);
}

#endif
