/* What a comparison does with each band of rows: fetch it, compare it, draw it. Where antialiasing
 * is forgiven, a row is finished some rows after it is read, so the last bands read nothing. */
#include "compare/stages.h"
#include "base/bytes.h"
#include "base/error.h"
#include "kernels/delta.h"

/* The rows of band `index` in a picture of this height. */
static golden_band golden_comparison_band(const golden_comparison *job, uint32_t index,
                                          uint32_t height) {
    const uint32_t y = index * job->band_nrows;
    return (golden_band){.y = y, .nrows = y < height ? GOLDEN_MIN(job->band_nrows, height - y) : 0};
}

static golden_status golden_comparison_fetch(golden_comparison *job, size_t which, uint32_t index,
                                             golden_error *error) {
    golden_side *side = &job->sides[which];
    golden_source *source = &side->picture.source;
    const uint32_t slot = index % job->pipeline.nslots;
    golden_band *band = &side->bands[slot];
    *band = golden_comparison_band(job, index, job->twins && which ? 0 : source->size.height);
    band->place = band->y % side->ring_nrows;
    band->map = side->map;
    band->shared = job->pipeline.nslots > 1 && band->y >= side->ring_nrows;
    return band->nrows ? source->fetch(source, band, side->ring, error) : GOLDEN_OK;
}

/* How many rows are finished while band `index` is read. */
static uint32_t golden_comparison_nfinished(const golden_comparison *job, uint32_t index) {
    return golden_comparison_band(job, index, job->cover.height + job->delay).nrows -
           golden_comparison_band(job, index, job->delay).nrows;
}

/* Finds row y's deltas. It has its pixels only if they differ or something will look at them. */
static golden_status golden_comparison_read(golden_comparison *job, uint32_t y, golden_row *row,
                                            golden_error *error) {
    golden_cursor *expected = &job->pair.expected, *actual = &job->pair.actual;
    const bool in_both = y < job->overlap.height;
    const bool equal = job->twins || (in_both && golden_pair_rows_equal(&job->pair, y));
    const bool in_expected = y < expected->source->size.height;
    const bool in_actual = y < actual->source->size.height;
    *row = (golden_row){.y = y, .sources = {expected->source, actual->source}, .equal = equal};
    const golden_status status = golden_mask_row(&job->mask, y, &row->masked, error);
    if (status != GOLDEN_OK)
        return status;
    /* Equal rows have equal indices, so both files deserve the warning. */
    if (in_expected && golden_cursor_note_indices(expected, y) && equal)
        *actual->source->past_palette = true;
    if (!equal && in_actual)
        golden_cursor_note_indices(actual, y);
    if (row->masked)
        job->result->masked +=
            golden_tally_bytes(row->masked, expected->source->size.width, 0).nonzero;
    if (!job->needs_all_rows && (equal || !job->same_size))
        return GOLDEN_OK;
    if (in_expected)
        row->pixels[0] = golden_cursor_row(expected, y);
    if (in_actual)
        row->pixels[1] = equal ? row->pixels[0] : golden_cursor_row(actual, y);
    if (in_both && !equal)
        row->deltas = golden_measure_deltas(&job->measure, row);
    return GOLDEN_OK;
}

/* `canvas` is the row of the diff image, or null. */
static golden_status golden_comparison_finish(golden_comparison *job, golden_row *row,
                                              uint8_t *canvas, golden_error *error) {
    const golden_result *result = job->result;
    const uint64_t strays_above = result->strays;
    if (row->deltas && !golden_measure_count(&job->measure, row))
        row->deltas = NULL;
    const bool may_pass =
        result->differing <= job->most_differing && result->strays <= job->most_strays;
    if (may_pass && result->strays - strays_above >= GOLDEN_SOLID_SIDE_MIN)
        golden_solid_add(&job->solid, row->y, row->deltas, job->overlap.width,
                         job->measure.tolerance);
    if (!may_pass && job->extras->give_up) {
        job->gave_up = true;
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "the pictures can no longer pass");
    }
    const golden_layout *layout = &row->sources[0]->layout;
    /* Both of them would look up the colours. */
    if (canvas && job->extras->observer && row->pixels[0] && job->same_size &&
        layout->kind == GOLDEN_LAYOUT_INDEXED)
        row->rgba = golden_expand(layout, row->pixels[0], job->overlap.width, job->paint_space);
    if (canvas)
        golden_paint_diff_row(&job->painter, canvas, row, job->paint_space);
    return job->extras->observer && !job->twins
               ? job->extras->observer(job->extras->context, row, error)
               : GOLDEN_OK;
}

static golden_status golden_comparison_compare(golden_comparison *job, uint32_t index,
                                               golden_error *error) {
    const uint32_t slot = index % job->pipeline.nslots;
    const golden_band band = golden_comparison_band(job, index, job->cover.height + job->delay);
    golden_pair *pair = &job->pair;
    golden_cursor_enter(&pair->expected, &job->sides[0].bands[slot]);
    golden_cursor_enter(&pair->actual, &job->sides[1].bands[slot]);
    uint8_t *canvas = job->canvases[slot];
    if (canvas && job->pipeline.nslots > 1)
        golden_reclaim(canvas, (size_t)job->cover.width * job->band_nrows);
    for (uint32_t y = band.y; y < band.y + band.nrows; y++) {
        golden_row row = {0};
        golden_status status =
            y < job->cover.height ? golden_comparison_read(job, y, &row, error) : GOLDEN_OK;
        if (status == GOLDEN_OK && job->forgiver) {
            if (y < job->cover.height)
                golden_forgiver_put(job->forgiver, &row);
            if (y < job->delay)
                continue;
            row = golden_forgiver_take(job->forgiver, job->pipeline.helper, y - job->delay,
                                       &job->result->forgiven);
        }
        if (status == GOLDEN_OK)
            status = golden_comparison_finish(job, &row, canvas, error);
        if (status != GOLDEN_OK)
            return status;
        canvas = canvas ? canvas + job->cover.width : NULL;
    }
    /* A side that is only being verified has no row that a later one will need. */
    const bool looked_at = job->needs_all_rows || (job->same_size && !job->twins);
    if (pair->expected.band.nrows && (looked_at || pair->expected.source->unchecked_indices))
        golden_cursor_keep(&pair->expected);
    if (pair->actual.band.nrows && (looked_at || pair->actual.source->unchecked_indices))
        golden_pair_keep_actual(pair);
    return GOLDEN_OK;
}

golden_status golden_comparison_stage(void *context, golden_stage stage, uint32_t index,
                                      golden_error *error) {
    golden_comparison *job = context;
    if (stage == GOLDEN_STAGE_COMPARE)
        return golden_comparison_compare(job, index, error);
    if (stage == GOLDEN_STAGE_DRAW)
        return golden_index_writer_rows(job->writer, job->canvases[index % job->pipeline.nslots],
                                        golden_comparison_nfinished(job, index), error);
    return golden_comparison_fetch(job, stage == GOLDEN_STAGE_ACTUAL, index, error);
}
