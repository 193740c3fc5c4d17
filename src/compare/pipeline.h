/* Runs the stages of a comparison over its bands, on one thread or two. */
#ifndef GOLDEN_COMPARE_PIPELINE_H
#define GOLDEN_COMPARE_PIPELINE_H

#include "os/helper.h"

/* Each stage takes the bands in order. Comparing a band waits for both fetches, and drawing it for
 * the comparison. A band lives in slot `band % nslots` until the stage after it is done with it. */
typedef enum golden_stage {
    GOLDEN_STAGE_EXPECTED,
    GOLDEN_STAGE_ACTUAL,
    GOLDEN_STAGE_COMPARE,
    GOLDEN_STAGE_DRAW,
    GOLDEN_STAGES
} golden_stage;

#define GOLDEN_PIPELINE_SLOTS 5

typedef struct golden_pipeline {
    golden_status (*run)(void *context, golden_stage stage, uint32_t band, golden_error *error);
    void *context;
    uint32_t nbands;
    uint32_t nslots;               /* 1 for one thread, GOLDEN_PIPELINE_SLOTS for two */
    bool draws;                    /* there is a DRAW stage */
    bool on_caller[GOLDEN_STAGES]; /* only the calling thread may run the stage */
    /* A stage may share a long job with it, which it takes up when it has nothing else to do. */
    golden_helper *helper;
    bool dismisses; /* the helper has no work after this */
} golden_pipeline;

/* The error is the one that a single thread would meet first, however many run. */
golden_status golden_pipeline_run(const golden_pipeline *pipeline, golden_error *error);

#endif
