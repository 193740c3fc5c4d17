/* The search has two rounds. The greedy compressor estimates each storage under each strategy, a
 * band of rows at a time, so that text and photographs in one picture can each have their own. The
 * best few are then compressed in earnest. The effort follows the picture's size, never a clock,
 * since the same pixels must give the same bytes. */
#include "png/smallest.h"

#include "base/error.h"
#include "base/memory.h"
#include "png/chunk_writer.h"
#include "png/estimate.h"
#include "png/hurry.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* A picture of more pixels is written in a hurry, unless the caller is patient. */
#define GOLDEN_SEARCH_HURRY_NPIXELS 2000000

typedef struct golden_candidate {
    const golden_storage *storage;
    golden_strategy_map map;
    uint64_t nbytes; /* of the stream and the storage's chunks */
} golden_candidate;

typedef struct golden_search {
    golden_row_writer rows;
    golden_storage storages[GOLDEN_STORAGES_MAX];
    size_t nstorages;
    golden_candidate candidates[GOLDEN_STORAGES_MAX * (GOLDEN_STRATEGIES + 1)]; /* best first */
    size_t ncandidates;
    uint8_t bands[]; /* for each storage, room for a strategy for each row */
} golden_search;

typedef struct golden_search_effort {
    uint64_t nbytes; /* for up to this many filtered bytes */
    size_t nfinalists;
    golden_deflate_level heats, final;
} golden_search_effort;

static golden_search_effort golden_search_choose_effort(uint64_t nbytes) {
    static const golden_search_effort efforts[] = {
        {1 << 19, 8, GOLDEN_DEFLATE_BRISK, GOLDEN_DEFLATE_THOROUGH},
        {1 << 21, 3, GOLDEN_DEFLATE_BRISK, GOLDEN_DEFLATE_CAREFUL},
        {UINT64_MAX, 1, GOLDEN_DEFLATE_CAREFUL, GOLDEN_DEFLATE_CAREFUL}};
    size_t i = 0;
    while (nbytes > efforts[i].nbytes)
        i++;
    return efforts[i];
}

static size_t golden_search_colors_nbytes(const golden_storage *storage) {
    uint8_t chunks[GOLDEN_PUT_COLORS_MAX];
    return (size_t)(golden_put_colors(chunks, storage) - chunks);
}

static void golden_search_enter(golden_search *search, golden_strategy_map map, uint64_t nbytes) {
    const golden_storage *storage = search->rows.storage;
    golden_candidate candidate = {storage, map, nbytes + golden_search_colors_nbytes(storage)};
    size_t place = search->ncandidates++;
    for (; place > 0 && search->candidates[place - 1].nbytes > candidate.nbytes; place--)
        search->candidates[place] = search->candidates[place - 1];
    search->candidates[place] = candidate;
}

/* Enters each strategy for the storage in use, and the mix of the best for each band. In a hurry it
 * looks only at a sample, and enters no mix. */
static golden_status golden_search_estimate(golden_search *search, uint8_t *bands, bool hurries,
                                            golden_error *error) {
    golden_row_writer *rows = &search->rows;
    uint32_t nrows = hurries ? GOLDEN_SAMPLE_NROWS : golden_estimate_band_nrows(rows);
    uint32_t step = hurries ? GOLDEN_SAMPLE_PERIOD : nrows;
    uint64_t mixed = 0;
    golden_estimator estimator;
    golden_status status = golden_estimator_open(&estimator, rows, error);
    for (uint32_t y = 0; y < rows->frame->height && status == GOLDEN_OK; y += step) {
        status = golden_estimate(&estimator, y, nrows, ~0U, error);
        bands[y / step] = (uint8_t)estimator.best;
        mixed += estimator.least;
    }
    golden_deflate_close(estimator.deflater);

    bool mix_helps = !hurries;
    for (unsigned strategy = 0; strategy < GOLDEN_STRATEGIES; strategy++) {
        golden_search_enter(search, (golden_strategy_map){.all = (golden_strategy)strategy},
                            estimator.totals[strategy] * step / nrows);
        mix_helps &= mixed < estimator.totals[strategy];
    }
    if (mix_helps)
        golden_search_enter(search, (golden_strategy_map){.bands = bands, .band_nrows = nrows},
                            mixed);
    return status;
}

/* Compresses a candidate, and if it beats the winner so far, makes it the winner. */
static golden_status golden_search_compress(golden_search *search, golden_candidate candidate,
                                            golden_deflate_level level, golden_candidate *winner,
                                            golden_buffer *winning, golden_error *error) {
    golden_buffer stream = {.allocator = search->rows.allocator};
    golden_row_writer_use(&search->rows, candidate.storage);
    golden_status status =
        golden_write_image_data(&search->rows, candidate.map, level, &stream, error);
    candidate.nbytes = stream.nbytes + golden_search_colors_nbytes(candidate.storage);
    if (status == GOLDEN_OK && candidate.nbytes < winner->nbytes) {
        golden_buffer beaten = *winning;
        *winning = stream;
        stream = beaten;
        *winner = candidate;
    }
    golden_buffer_free(&stream);
    return status;
}

static golden_status golden_search_run(golden_search *search,
                                       const golden_smallest_options *options,
                                       golden_smallest *smallest, golden_error *error) {
    golden_row_writer *rows = &search->rows;
    const golden_pixels *frame = rows->frame;
    const bool hurries =
        !options->patient && (uint64_t)frame->width * frame->height > GOLDEN_SEARCH_HURRY_NPIXELS;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < search->nstorages && status == GOLDEN_OK; i++) {
        golden_row_writer_use(rows, &search->storages[i]);
        status = golden_search_estimate(search, search->bands + i * frame->height, hurries, error);
    }
    if (status != GOLDEN_OK)
        return status;

    golden_candidate winner = search->candidates[0];
    if (hurries) {
        const size_t place = (size_t)(winner.storage - search->storages);
        const golden_sample sample = {winner.map.all, search->bands + place * frame->height};
        smallest->storage = *winner.storage;
        return golden_write_hurriedly(frame, sample, options, smallest, error);
    }
    golden_row_writer_use(rows, winner.storage);
    golden_search_effort effort = golden_search_choose_effort(golden_row_writer_nbytes(rows));
    winner.nbytes = UINT64_MAX;
    for (size_t i = 0;
         i < GOLDEN_MIN(effort.nfinalists, search->ncandidates) && status == GOLDEN_OK; i++)
        status = golden_search_compress(search, search->candidates[i], effort.heats, &winner,
                                        &smallest->stream, error);
    if (status == GOLDEN_OK && effort.final != effort.heats)
        status =
            golden_search_compress(search, winner, effort.final, &winner, &smallest->stream, error);
    smallest->storage = *winner.storage;
    return status;
}

golden_status golden_find_smallest(const golden_pixels *frame,
                                   const golden_smallest_options *options,
                                   golden_smallest *smallest, golden_error *error) {
    smallest->stream = (golden_buffer){.allocator = options->allocator};
    golden_search *search = golden_allocate_zeroed(
        options->allocator, sizeof *search + GOLDEN_STORAGES_MAX * (size_t)frame->height, 1);
    if (!search)
        return GOLDEN_FAIL_MEMORY(error);
    golden_status status = golden_row_writer_open(&search->rows, frame, options->allocator, error);
    if (status == GOLDEN_OK) {
        if (options->storage)
            search->storages[search->nstorages++] = *options->storage;
        else
            search->nstorages = golden_list_storages(frame, options->family, search->rows.scratch,
                                                     search->storages);
        status = golden_search_run(search, options, smallest, error);
    }
    golden_row_writer_close(&search->rows);
    golden_release(options->allocator, search);
    return status;
}

#endif
