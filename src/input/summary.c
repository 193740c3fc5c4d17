/* What holds of a picture in any encoding: its digest, and whether it is blank. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "input/input.h"
#include "input/picture.h"

/* Whether 16-bit pixels need their depth is known only at the end, so both forms are hashed for as
 * long as the 8-bit one loses nothing. */
typedef struct golden_summing {
    golden_picture picture;
    golden_summary *summary;
    golden_sha256 narrow, wide;
    bool is_wide, needs_16_bits;
    uint8_t *row;
} golden_summing;

/* Hashes a row of 16 bits, and leaves the high byte of each sample at its start. */
static void golden_sum_wide_row(golden_summing *job, size_t nsamples) {
    uint8_t *row = job->row;
    for (size_t i = 0; i < 2 * nsamples; i += 2) {
        golden_store16(row + i, golden_load_be16(row + i));
        job->needs_16_bits |= row[i] != row[i + 1];
    }
    golden_sha256_add(&job->wide, row, 2 * nsamples);
    for (size_t i = 0; i < nsamples; i++)
        row[i] = row[2 * i];
}

static golden_status golden_sum_row(void *context, uint32_t y, const uint8_t *stored,
                                    golden_error *error) {
    golden_summing *job = context;
    golden_summary *summary = job->summary;
    const size_t width = summary->size.width;
    uint8_t *row = job->row;
    (void)y;
    (void)error;
    golden_expand_straight(&job->picture.source.layout, stored, summary->size.width, row);
    if (job->is_wide)
        golden_sum_wide_row(job, 4 * width);
    if (!job->needs_16_bits)
        golden_sha256_add(&job->narrow, row, 4 * width);
    return GOLDEN_OK;
}

static golden_status golden_sum_picture(golden_summing *job, golden_error *error) {
    const golden_source *source = &job->picture.source;
    golden_summary *summary = job->summary;
    *summary = (golden_summary){.size = source->size};
    job->is_wide = golden_layout_is_wide(&source->layout);
    job->row = golden_allocate(job->picture.allocator, source->size.width, 8);
    if (!job->row)
        return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", source->name);
    golden_sha256_begin(&job->narrow);
    golden_sha256_begin(&job->wide);
    const golden_status status = golden_picture_read(&job->picture, golden_sum_row, job, error);
    golden_release(job->picture.allocator, job->row);

    /* Variants keep this digest in their notes, so it must never change: the width and the height,
     * big-endian, and then the digits of the pixels' own. */
    uint8_t whole[8 + GOLDEN_DIGEST_NDIGITS];
    summary->pixels = golden_sha256_end(job->needs_16_bits ? &job->wide : &job->narrow);
    golden_store_be32(whole, source->size.width);
    golden_store_be32(whole + 4, source->size.height);
    memcpy(whole + 8, summary->pixels.text, GOLDEN_DIGEST_NDIGITS);
    summary->digest = golden_sha256_of(whole, sizeof whole);
    return status;
}

golden_status golden_summarize(golden_input input, const golden_options *options,
                               golden_summary *summary, golden_error *error) {
    const golden_options defaults = {0};
    golden_summing job = {.summary = summary};
    golden_status status =
        golden_picture_open(&job.picture, &input, options ? options : &defaults, error);
    if (status == GOLDEN_OK)
        status = golden_sum_picture(&job, error);
    if (status != GOLDEN_OK)
        *summary = (golden_summary){0};
    golden_picture_close(&job.picture);
    return status;
}

typedef struct golden_blank_search {
    golden_picture picture;
    golden_blankness found;
    uint8_t *row, first[8];
} golden_blank_search;

/* Fails at the first row that shows something, to end the reading. */
static golden_status golden_blank_row(void *context, uint32_t y, const uint8_t *stored,
                                      golden_error *error) {
    golden_blank_search *job = context;
    const golden_source *source = &job->picture.source;
    const size_t width = source->size.width,
                 sample = golden_layout_is_wide(&source->layout) ? 2 : 1, step = 4 * sample;
    const uint8_t *row = job->row;
    (void)error;
    golden_expand_straight(&source->layout, stored, source->size.width, job->row);
    if (y == 0) {
        memcpy(job->first, row, step);
        for (size_t i = 0; i < step; i += sample)
            job->found.color =
                job->found.color << 8 | (sample == 2 ? golden_load16(row + i) >> 8 : row[i]);
    }
    /* A row equals itself moved by one pixel only if all its pixels are equal. */
    job->found.flat = job->found.flat && memcmp(row, job->first, step) == 0 &&
                      memcmp(row, row + step, (width - 1) * step) == 0;
    for (size_t end = step; job->found.clear && end <= width * step; end += step)
        job->found.clear = !row[end - sample] && !row[end - 1];
    return job->found.flat || job->found.clear ? GOLDEN_OK : GOLDEN_E_REFUSED;
}

golden_blankness golden_blankness_of(golden_input input, const golden_options *options) {
    golden_blank_search job = {.found = {.flat = true, .clear = true}};
    golden_error error;
    if (golden_picture_open(&job.picture, &input, options, &error) == GOLDEN_OK)
        job.row = golden_allocate(options->allocator, job.picture.source.size.width, 8);
    if (!job.row || golden_picture_read(&job.picture, golden_blank_row, &job, &error) != GOLDEN_OK)
        job.found = (golden_blankness){0};
    golden_release(options->allocator, job.row);
    golden_picture_close(&job.picture);
    return job.found;
}
