/* The picture is cut into parts that are compressed apart, so that two threads can share them. The
 * cuts depend on the picture alone, and so the bytes do not depend on the threads. */
#include "png/hurry.h"

#include "base/error.h"
#include "base/memory.h"
#include "png/estimate.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* A part starts without the 32 KiB of history before it, which costs little at this size. */
#define GOLDEN_HURRY_PART_NBYTES ((size_t)1 << 21)
/* A band that compresses badly is slow to estimate, and is a photograph, whose next bands are much
 * alike. For each this many bytes of its estimate, one of those takes its strategy untried. */
#define GOLDEN_HURRY_DENSE_NBYTES (12 * 1024)

typedef struct golden_hurry {
    const golden_pixels *frame;
    const golden_storage *storage;
    const golden_allocator *allocator;
    golden_sample sample;
    uint32_t part_nrows;
    golden_buffer *parts;
} golden_hurry;

/* Writes every other part. */
typedef struct golden_hurrier {
    const golden_hurry *job;
    uint32_t first;
    golden_status status;
    golden_error error;
} golden_hurrier;

/* What won the whole sample and its nearest rows, and what is best for text and for most else. */
static unsigned golden_hurry_strategies(const golden_hurry *job, uint32_t y) {
    const uint32_t next = GOLDEN_MIN(y + GOLDEN_SAMPLE_PERIOD, job->frame->height - 1);
    return 1U << job->sample.best | 1U << job->sample.winners[y / GOLDEN_SAMPLE_PERIOD] |
           1U << job->sample.winners[next / GOLDEN_SAMPLE_PERIOD] | 1U << GOLDEN_STRATEGY_NONE |
           1U << GOLDEN_STRATEGY_LEAST_SUM;
}

static golden_status golden_hurry_part(const golden_hurry *job, golden_estimator *estimator,
                                       uint32_t start, golden_error *error) {
    golden_row_writer *rows = estimator->rows;
    const uint32_t end = GOLDEN_MIN(start + job->part_nrows, job->frame->height);
    const uint32_t band_nrows = golden_estimate_band_nrows(rows);
    const golden_sink sink = golden_buffer_sink(&job->parts[start / job->part_nrows]);
    golden_deflate_options options = golden_row_writer_options(rows, GOLDEN_DEFLATE_QUICK);
    options.continued = end < job->frame->height;
    golden_deflater *deflater;
    golden_status status = golden_deflate_open(&deflater, &options, sink, error);
    uint64_t nuntried = 0;
    for (uint32_t y = start; y < end && status == GOLDEN_OK; y += band_nrows) {
        const uint32_t nrows = GOLDEN_MIN(band_nrows, end - y);
        if (nuntried-- == 0) {
            status = golden_estimate(estimator, y, nrows, golden_hurry_strategies(job, y), error);
            nuntried = estimator->least / GOLDEN_HURRY_DENSE_NBYTES;
        }
        if (status == GOLDEN_OK)
            status = golden_write_rows(rows, y, y + nrows, estimator->best, deflater, error);
    }
    if (status == GOLDEN_OK)
        status = golden_deflate_finish(deflater, error);
    golden_deflate_close(deflater);
    return status;
}

static void golden_hurry_work(void *context) {
    golden_hurrier *worker = context;
    const golden_hurry *job = worker->job;
    golden_error *error = &worker->error;
    golden_row_writer rows;
    golden_estimator estimator = {0};
    golden_status status = golden_row_writer_open(&rows, job->frame, job->allocator, error);
    if (status == GOLDEN_OK) {
        golden_row_writer_use(&rows, job->storage);
        status = golden_estimator_open(&estimator, &rows, error);
    }
    for (uint32_t y = worker->first * job->part_nrows;
         y < job->frame->height && status == GOLDEN_OK; y += 2 * job->part_nrows)
        status = golden_hurry_part(job, &estimator, y, error);
    golden_deflate_close(estimator.deflater);
    golden_row_writer_close(&rows);
    worker->status = status;
}

golden_status golden_write_hurriedly(const golden_pixels *frame, golden_sample sample,
                                     const golden_smallest_options *options,
                                     golden_smallest *smallest, golden_error *error) {
    const size_t row_nbytes = golden_storage_row_nbytes(&smallest->storage, frame->width) + 1;
    const uint32_t most_nrows = (uint32_t)GOLDEN_MAX(GOLDEN_HURRY_PART_NBYTES / row_nbytes, 1);
    /* An even number of equal parts keeps both threads busy to the end. */
    const uint32_t nparts = ((frame->height - 1) / most_nrows + 2) / 2 * 2;
    const golden_hurry job = {
        .frame = frame,
        .storage = &smallest->storage,
        .allocator = options->allocator,
        .sample = sample,
        .part_nrows = (frame->height - 1) / nparts + 1,
        .parts = golden_allocate(options->allocator, nparts, sizeof(golden_buffer))};
    if (!job.parts)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < nparts; i++)
        job.parts[i] = (golden_buffer){.allocator = options->allocator};
    golden_hurrier workers[2] = {{.job = &job}, {.job = &job, .first = 1}};
    if (!options->run_both || !options->run_both(golden_hurry_work, &workers[0], &workers[1])) {
        golden_hurry_work(&workers[0]);
        golden_hurry_work(&workers[1]);
    }
    const golden_hurrier *worst = &workers[workers[0].status == GOLDEN_OK];
    for (uint32_t i = 0, y = 0; y < frame->height; i++, y += job.part_nrows) {
        const uint64_t nbytes =
            (uint64_t)row_nbytes * GOLDEN_MIN(job.part_nrows, frame->height - y);
        if (worst->status == GOLDEN_OK)
            golden_deflate_join(&smallest->stream, &job.parts[i], nbytes);
        golden_buffer_free(&job.parts[i]);
    }
    golden_release(options->allocator, job.parts);
    if (worst->status != GOLDEN_OK)
        return GOLDEN_FAIL(error, worst->status, "%s", worst->error.message);
    return smallest->stream.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

#endif
