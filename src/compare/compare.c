/* The streaming comparison: plans the bands, runs the stages, and gives the verdict. */
#include "compare/compare.h"
#include "base/error.h"
#include "base/memory.h"
#include "compare/limits.h"
#include "compare/stages.h"
#include "os/pages.h"
#include "os/thread.h"

#include <inttypes.h>

/* A band should lie in L2 with its neighbours, and be large beside the window that is copied for
 * it. In a small picture, the pages that a band touches cost more than either. */
#define GOLDEN_BAND_NBYTES_MIN (32 * 1024)
#define GOLDEN_BAND_NBYTES_MAX (128 * 1024)
#define GOLDEN_BANDS_WANTED 20
/* Below this many bytes of rows, a second thread costs more than it saves. */
#define GOLDEN_THREAD_NBYTES_MIN (2 * 1024 * 1024)

/* The height of a band depends on the pictures alone, so that no result depends on the threads. */
static void golden_comparison_plan(golden_comparison *job) {
    const golden_source *a = &job->sides[0].picture.source, *b = &job->sides[1].picture.source;
    const golden_tuning *tuning = &job->extras->tuning;
    const size_t row_nbytes =
        GOLDEN_MAX(GOLDEN_MAX(a->row_nbytes, b->row_nbytes), job->cover.width);
    const uint64_t nbytes = (uint64_t)row_nbytes * job->cover.height;
    /* What an observer keeps needs its share of the cache. A trial of forgiving mostly gives up in
     * its first rows, and then all that was fetched ahead is wasted. */
    const bool lean = job->extras->observer || (job->extras->give_up && job->forgiver);
    const uint64_t most = (uint64_t)GOLDEN_BAND_NBYTES_MAX / (lean ? 3 : 1);
    const uint64_t band_nbytes =
        GOLDEN_MIN(GOLDEN_MAX(nbytes / GOLDEN_BANDS_WANTED, GOLDEN_BAND_NBYTES_MIN), most);
    job->band_nrows = tuning->band_nrows
                          ? GOLDEN_MIN(tuning->band_nrows, job->cover.height)
                          : golden_band_nrows(row_nbytes, (size_t)band_nbytes, job->cover.height);
    const bool draws = job->extras->diff.write && !job->twins && !job->extras->give_up;
    job->needs_all_rows = draws || job->forgiver || (job->extras->observer && !job->twins);
    const bool costly = draws || job->forgiver;
    const bool worth_sharing = !job->twins && (a->filtered || b->filtered || costly) &&
                               nbytes * (costly ? 4 : 2) >= GOLDEN_THREAD_NBYTES_MIN;
    const bool two_threads =
        job->options->threads != 1 &&
        (tuning->two_threads || (worth_sharing && golden_processor_count() > 1));
    job->pipeline = (golden_pipeline){
        .run = golden_comparison_stage,
        .context = job,
        .nbands = (job->cover.height + job->delay + job->band_nrows - 1) / job->band_nrows,
        .nslots = two_threads ? GOLDEN_PIPELINE_SLOTS : 1,
        .draws = draws,
        .on_caller = {[GOLDEN_STAGE_COMPARE] = job->extras->observer_on_caller,
                      [GOLDEN_STAGE_DRAW] = job->extras->diff_on_caller},
        .helper = job->extras->helper ? job->extras->helper : &job->helper,
        .dismisses = !job->extras->helper};
}

/* With two threads, a ring has a band for each slot, and spare ones for the newest to spill into.
 */
static uint32_t golden_comparison_ring_nrows(const golden_comparison *job,
                                             const golden_source *source) {
    const size_t band_nbytes = source->row_nbytes * job->band_nrows;
    const uint64_t nspare =
        job->pipeline.nslots > 1 ? (GOLDEN_BAND_SPILL - 1) / band_nbytes + 1 : 0;
    return (uint32_t)GOLDEN_MIN((job->pipeline.nslots + nspare) * job->band_nrows,
                                source->size.height);
}

/* Hands out the next `nbytes` of the block, or only counts them while there is no block. */
static uint8_t *golden_comparison_carve(golden_comparison *job, uint64_t *used, uint64_t nbytes) {
    const uint64_t at = *used;
    *used += (nbytes + GOLDEN_GRANULE - 1) / GOLDEN_GRANULE * GOLDEN_GRANULE;
    return job->block ? job->block + (0 - (uintptr_t)job->block) % GOLDEN_GRANULE + at : NULL;
}

/* Shares out the one block of working memory, and returns its size. */
static uint64_t golden_comparison_lay_out(golden_comparison *job) {
    golden_cursor *cursors[2] = {&job->pair.expected, &job->pair.actual};
    uint64_t used = 0;
    for (size_t i = 0; i < 2; i++) {
        golden_side *side = &job->sides[i];
        const golden_source *source = &side->picture.source;
        side->ring_nrows = golden_comparison_ring_nrows(job, source);
        const uint64_t nbytes = golden_band_space(source, side->ring_nrows);
        if (i == 0 || !job->twins)
            side->ring = golden_comparison_carve(job, &used, nbytes);
        if (source->filtered && !job->twins && golden_sparse_available())
            side->map = (golden_zero_map){
                golden_comparison_carve(job, &used, nbytes / GOLDEN_GRANULE + 1), side->ring};
        uint8_t *space = golden_comparison_carve(job, &used, golden_cursor_space(source));
        if (space)
            golden_cursor_start(cursors[i], source, space);
    }
    const size_t measure_nbytes = golden_measure_init(
        &job->measure, &job->sides[0].picture.source.layout, &job->sides[1].picture.source.layout,
        job->overlap.width, job->options, job->result);
    uint8_t *space = golden_comparison_carve(job, &used, measure_nbytes);
    if (space)
        golden_measure_place(&job->measure, space);
    if (job->most_strays)
        job->solid.sides = (uint16_t *)(void *)golden_comparison_carve(
            job, &used, (uint64_t)job->overlap.width * sizeof(uint16_t));
    if (job->pipeline.draws) {
        job->paint_space = golden_comparison_carve(job, &used, (uint64_t)job->overlap.width * 8);
        for (uint32_t slot = 0; slot < job->pipeline.nslots; slot++)
            job->canvases[slot] =
                golden_comparison_carve(job, &used, (uint64_t)job->cover.width * job->band_nrows);
    }
    return used + GOLDEN_GRANULE;
}

static golden_status golden_comparison_open(golden_comparison *job, const golden_input *expected,
                                            const golden_input *actual, golden_error *error) {
    golden_picture *a = &job->sides[0].picture, *b = &job->sides[1].picture;
    golden_status status = golden_limits_validate(&job->options->limits, error);
    if (status == GOLDEN_OK)
        status = golden_picture_open(a, expected, job->options, error);
    if (status == GOLDEN_OK)
        status = golden_picture_open(b, actual, job->options, error);
    const golden_size size_a = job->result->expected = a->source.size;
    const golden_size size_b = job->result->actual = b->source.size;
    job->overlap = (golden_size){GOLDEN_MIN(size_a.width, size_b.width),
                                 GOLDEN_MIN(size_a.height, size_b.height)};
    job->cover = (golden_size){GOLDEN_MAX(size_a.width, size_b.width),
                               GOLDEN_MAX(size_a.height, size_b.height)};
    job->same_size = size_a.width == size_b.width && size_a.height == size_b.height;
    if (status == GOLDEN_OK)
        status = golden_mask_open(&job->mask, job->options, &a->source, error);
    return status == GOLDEN_OK ? golden_pictures_are_twins(a, b, &job->twins, error) : status;
}

static golden_status golden_comparison_start_drawing(golden_comparison *job, golden_error *error) {
    /* A wide picture and a tall one, each within the limit, may span far more together. */
    const uint64_t limit = job->options->pixel_limit;
    const uint64_t npixels = (uint64_t)job->cover.width * job->cover.height;
    if (!job->same_size && npixels / 2 > (limit ? limit : GOLDEN_DEFAULT_PIXEL_LIMIT))
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%s and %s differ so much in shape that a diff image over both would "
                           "be past the pixel limit; compare them without one",
                           job->sides[0].picture.source.name, job->sides[1].picture.source.name);
    golden_painter_init(&job->painter, job->options);
    return golden_index_writer_open(&job->writer, job->cover, job->painter.palette,
                                    job->painter.ncolors, job->extras->diff,
                                    job->options->allocator, error);
}

/* Twins use only the first ring, with which the block begins. Few bands leave much of it unused,
 * and two threads would rather share this work. */
static void golden_comparison_map_pages(const golden_comparison *job, uint64_t nbytes) {
    if (job->twins)
        nbytes = golden_band_space(&job->sides[0].picture.source, job->sides[0].ring_nrows);
    if (job->pipeline.nslots == 1 && job->pipeline.nbands > 2 && nbytes < GOLDEN_HUGE_PAGE_NBYTES)
        golden_pages_map_now(job->block, (size_t)nbytes);
}

static golden_status golden_comparison_run(golden_comparison *job, golden_error *error) {
    const uint64_t npixels = (uint64_t)job->overlap.width * job->overlap.height;
    job->most_differing = golden_budget_pixels(job->options->limits.area, npixels);
    job->most_strays = golden_budget_pixels(job->options->limits.strays, npixels);
    job->gave_up = job->extras->give_up && !job->same_size;
    if (job->gave_up)
        return GOLDEN_OK;
    if (job->options->ignore_antialiasing && job->same_size && !job->twins) {
        job->delay = GOLDEN_MIN(GOLDEN_FORGIVER_DELAY, job->cover.height - 1);
        job->forgiver = golden_forgiver_new(&job->sides[0].picture.source,
                                            &job->sides[1].picture.source, job->options);
        if (!job->forgiver)
            return GOLDEN_FAIL_MEMORY(error);
    }
    golden_comparison_plan(job);
    job->block = golden_allocate(job->options->allocator, golden_comparison_lay_out(job), 1);
    if (!job->block)
        return GOLDEN_FAIL_MEMORY(error);
    golden_comparison_map_pages(job, golden_comparison_lay_out(job));
    golden_pair_start(&job->pair);
    const golden_status status =
        job->pipeline.draws ? golden_comparison_start_drawing(job, error) : GOLDEN_OK;
    return status == GOLDEN_OK ? golden_pipeline_run(&job->pipeline, error) : status;
}

/* Clears all but the sizes, the error and the warnings. */
static void golden_result_clear(golden_result *result, golden_verdict verdict) {
    *result = (golden_result){.verdict = verdict,
                              .expected = result->expected,
                              .actual = result->actual,
                              .error = result->error,
                              .warnings = result->warnings};
}

void golden_result_fail(golden_result *result) {
    golden_result_clear(result, GOLDEN_ERROR);
}

static golden_status golden_comparison_conclude(golden_comparison *job, golden_error *error) {
    golden_result *result = job->result;
    golden_picture *a = &job->sides[0].picture, *b = &job->sides[1].picture;
    result->compared = (uint64_t)result->expected.width * result->expected.height - result->masked;
    if (result->compared == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                           "%s: the masks cover every pixel, so nothing would be compared; make "
                           "them smaller",
                           a->source.name);
    if (job->same_size) {
        golden_judge(&job->options->limits, result);
    } else {
        golden_result_clear(result, GOLDEN_SIZE_MISMATCH);
        result->allowed_delta = job->options->limits.tolerance;
    }
    golden_picture_warn(a, NULL, &result->warnings);
    golden_picture_warn(b, job->twins ? a : NULL, &result->warnings);
    golden_picture_warn(&job->mask.picture, NULL, &result->warnings);
    golden_pictures_warn_of_tags(a, b, &result->warnings);
    if (job->measure.overbright && job->same_size)
        golden_warn(&result->warnings,
                    "%s: the worst pixel has a colour above its alpha, which no PNG can match; is "
                    "the frame really premultiplied?",
                    b->source.name);
    const golden_rect solid = job->solid.largest;
    if (result->pass && solid.width >= GOLDEN_SOLID_SIDE_MIN)
        golden_warn(&result->warnings,
                    "%s: the budget of strays let through a solid patch, at least %" PRIu32
                    "x%" PRIu32 " at %" PRIu32 ",%" PRIu32
                    "; look at it, and mask it if it may change",
                    b->source.name, solid.width, solid.height, solid.x, solid.y);
    return job->writer && !result->pass ? golden_index_writer_finish(job->writer, error)
                                        : GOLDEN_OK;
}

void golden_compare_with(const golden_input *expected, const golden_input *actual,
                         const golden_options *options, const golden_extras *extras,
                         golden_result *result) {
    const golden_options defaults = golden_defaults();
    golden_comparison job = {
        .options = options ? options : &defaults, .extras = extras, .result = result};
    *result = (golden_result){0};
    golden_status status = golden_comparison_open(&job, expected, actual, &result->error);
    if (status == GOLDEN_OK)
        status = golden_comparison_run(&job, &result->error);
    if (job.gave_up) {
        result->error = (golden_error){0};
        golden_result_clear(result, job.same_size ? GOLDEN_DIFFERENT : GOLDEN_SIZE_MISMATCH);
    } else if (status != GOLDEN_OK ||
               golden_comparison_conclude(&job, &result->error) != GOLDEN_OK) {
        golden_result_fail(result);
    }
    if (job.writer)
        golden_index_writer_close(job.writer);
    golden_release(job.options->allocator, job.block);
    golden_release(job.options->allocator, job.forgiver);
    golden_mask_close(&job.mask);
    golden_picture_close(&job.sides[0].picture);
    golden_picture_close(&job.sides[1].picture);
    golden_helper_end(&job.helper);
}
