/* A comparison under way, and what it does with each band of rows. */
#ifndef GOLDEN_COMPARE_STAGES_H
#define GOLDEN_COMPARE_STAGES_H

#include "compare/compare.h"
#include "compare/forgiver.h"
#include "compare/mask.h"
#include "compare/measure.h"
#include "compare/paint.h"
#include "compare/pair.h"
#include "compare/pipeline.h"
#include "compare/solid.h"
#include "png/index_writer.h"

typedef struct golden_side {
    golden_picture picture;
    uint8_t *ring;
    uint32_t ring_nrows;
    golden_zero_map map;
    golden_band bands[GOLDEN_PIPELINE_SLOTS];
} golden_side;

typedef struct golden_comparison {
    const golden_options *options;
    const golden_extras *extras;
    golden_result *result;
    golden_side sides[2];
    golden_size overlap, cover;
    bool same_size;
    bool twins;          /* the actual side is not read */
    bool needs_all_rows; /* and not only those that differ */
    /* Counts past these cannot pass, however few pixels turn out to be masked. */
    uint64_t most_differing, most_strays;
    bool gave_up;
    golden_pipeline pipeline;
    golden_helper helper; /* unless the caller lends one */
    uint32_t band_nrows;
    uint8_t *block;
    golden_mask mask;
    golden_pair pair;
    golden_measure measure;
    golden_solid solid;
    golden_forgiver *forgiver; /* null when nothing is forgiven */
    uint32_t delay;            /* how many rows it holds back */
    golden_painter painter;
    golden_index_writer *writer; /* null when nothing is drawn */
    uint8_t *canvases[GOLDEN_PIPELINE_SLOTS], *paint_space;
} golden_comparison;

/* What the pipeline runs. The context is a comparison that has been planned and given its memory.
 */
golden_status golden_comparison_stage(void *context, golden_stage stage, uint32_t index,
                                      golden_error *error);

#endif
