/* The search has two rounds. The greedy compressor estimates each storage under each strategy, a
 * band of rows at a time, so that text and photographs in one picture can each have their own. The
 * best few are then compressed in earnest. The effort follows the picture's size, never a clock,
 * since the same pixels must give the same bytes. */
#include "png/smallest.h"

#include "base/error.h"
#include "base/memory.h"
#include "png/chunk_writer.h"
#include "png/row_writer.h"

/* Several windows, so that a band's estimate owes little to its cold start. */
#define GOLDEN_SEARCH_BAND_NBYTES (192 * 1024)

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

static golden_status golden_search_count(void *context, const void *data, size_t nbytes,
                                         golden_error *error) {
    (void)data;
    (void)error;
    *(uint64_t *)context += nbytes;
    return GOLDEN_OK;
}

/* Enters each strategy for the storage in use, and the mix of the best for each band. */
static golden_status golden_search_estimate(golden_search *search, uint8_t *bands,
                                            golden_error *error) {
    golden_row_writer *rows = &search->rows;
    uint32_t height = rows->frame->height;
    uint32_t band_nrows =
        (uint32_t)GOLDEN_MAX(GOLDEN_SEARCH_BAND_NBYTES / (rows->row_nbytes + 1), 1);
    uint64_t nbytes = 0, totals[GOLDEN_STRATEGIES] = {0}, mixed = 0;
    golden_deflate_options options = golden_row_writer_options(rows, GOLDEN_DEFLATE_GREEDY);
    golden_deflater *deflater;
    golden_status status = golden_deflate_open(&deflater, &options,
                                               (golden_sink){golden_search_count, &nbytes}, error);
    for (uint32_t y = 0; y < height && status == GOLDEN_OK; y += band_nrows) {
        uint64_t least = UINT64_MAX;
        for (unsigned strategy = 0; strategy < GOLDEN_STRATEGIES && status == GOLDEN_OK;
             strategy++) {
            nbytes = 0;
            status = golden_write_rows(rows, y, GOLDEN_MIN(y + band_nrows, height),
                                       (golden_strategy)strategy, deflater, error);
            if (status == GOLDEN_OK)
                status = golden_deflate_restart(deflater, error);
            totals[strategy] += nbytes;
            if (nbytes < least) {
                least = nbytes;
                bands[y / band_nrows] = (uint8_t)strategy;
            }
        }
        mixed += least;
    }
    golden_deflate_close(deflater);

    bool mix_helps = true;
    for (unsigned strategy = 0; strategy < GOLDEN_STRATEGIES; strategy++) {
        golden_search_enter(search, (golden_strategy_map){.all = (golden_strategy)strategy},
                            totals[strategy]);
        mix_helps &= mixed < totals[strategy];
    }
    if (mix_helps)
        golden_search_enter(search, (golden_strategy_map){.bands = bands, .band_nrows = band_nrows},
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

static golden_status golden_search_run(golden_search *search, golden_smallest *smallest,
                                       golden_error *error) {
    golden_row_writer *rows = &search->rows;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < search->nstorages && status == GOLDEN_OK; i++) {
        golden_row_writer_use(rows, &search->storages[i]);
        status = golden_search_estimate(search, search->bands + i * rows->frame->height, error);
    }
    if (status != GOLDEN_OK)
        return status;

    golden_candidate winner = search->candidates[0];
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
        status = golden_search_run(search, smallest, error);
    }
    golden_row_writer_close(&search->rows);
    golden_release(options->allocator, search);
    return status;
}
