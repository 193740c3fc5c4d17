/* The sections that read a PNG, in process and on one thread. */
#include "bench/sections.h"

#include "base/bytes.h"
#include "bench/peers.h"
#include "deflate/inflate.h"
#include "os/file.h"
#include "png/format.h"
#include "support/inflate_driver.h"
#include "support/test.h"

#include <stdlib.h>

/* ---- Inflate --------------------------------------------------------------------------------- */

typedef struct inflation {
    golden_buffer stream, plain;
    size_t nread;
    uint8_t *out;
} inflation;

/* The file has been decoded, so its chunks are whole. */
static golden_buffer image_data(const golden_buffer *file) {
    golden_buffer stream = {0};
    for (size_t at = GOLDEN_PNG_SIGNATURE_NBYTES; at + 12 <= file->nbytes;) {
        const uint8_t *chunk = file->data + at;
        if (memcmp(chunk + 4, "IEND", 4) == 0)
            break;
        if (memcmp(chunk + 4, "IDAT", 4) == 0)
            golden_buffer_append(&stream, chunk + 8, golden_load_be32(chunk));
        at += 12 + (size_t)golden_load_be32(chunk);
    }
    return stream;
}

static golden_status fill(void *context, uint8_t *buffer, size_t capacity, size_t *nbytes,
                          golden_error *error) {
    inflation *job = context;
    (void)error;
    *nbytes = GOLDEN_MIN(capacity, job->stream.nbytes - job->nread);
    memcpy(buffer, job->stream.data + job->nread, *nbytes);
    job->nread += *nbytes;
    return GOLDEN_OK;
}

static void inflate_ours(void *context) {
    inflation *job = context;
    golden_inflater *inflater = malloc(golden_inflater_nbytes());
    bench_require(inflater != NULL, "out of memory");
    size_t end = 0;
    job->nread = 0;
    golden_inflate_start(inflater, fill, job);
    golden_inflate_run(inflater, job->out, &end, job->plain.nbytes + 1, NULL);
    bench_require(golden_inflate_finished(inflater) && end == job->plain.nbytes, "inflate failed");
    free(inflater);
}

static void inflate_theirs(void *context) {
    inflation *job = context;
    bench_require(bench_libdeflate(&job->stream, job->out, job->plain.nbytes), "libdeflate failed");
}

static bool inflate_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    (void)setup;
    inflation job = {.stream = image_data(&picture->file)};
    golden_error error;
    bench_require(test_inflate(job.stream.data, job.stream.nbytes, (test_inflate_plan){0},
                               &job.plain, &error) == GOLDEN_OK,
                  "%s: %s", picture->path, error.message);
    job.out = test_allocate(job.plain.nbytes + 1 + GOLDEN_INFLATE_SLACK);
    bench_contender race[] = {{inflate_ours, &job, 0},
                              {bench_libdeflate ? inflate_theirs : NULL, &job, 0}};
    bench_race(race, GOLDEN_COUNT(race));
    values[0] = race[0].ms;
    values[1] = race[1].ms;
    values[2] = race[1].ms / race[0].ms;
    free(job.out);
    golden_buffer_free(&job.stream);
    golden_buffer_free(&job.plain);
    return true;
}

const bench_section bench_inflate = {"inflate",
                                     "the image data into one buffer, in ms",
                                     inflate_row,
                                     {.columns = {{"golden", BENCH_FIGURE},
                                                  {"libdeflate", BENCH_FIGURE},
                                                  {"speed-up", BENCH_RATIO}}}};

/* ---- Decode ---------------------------------------------------------------------------------- */

typedef struct decoding {
    bench_decode_fn *peer;
    const bench_picture *picture;
} decoding;

static void decode_ours(void *input) {
    golden_options options = {.threads = 1};
    golden_image image;
    golden_error error;
    bench_require(golden_decode(*(golden_input *)input, &options, &image, NULL, &error) ==
                      GOLDEN_OK,
                  "%s", error.message);
    golden_image_free(&image);
}

static void decode_theirs(void *context) {
    const decoding *job = context;
    free(job->peer(&job->picture->file));
}

/* A peer takes part only if it reads the pixels that we read. */
static bench_contender enter_decoder(decoding *job) {
    const golden_image *image = &job->picture->image;
    size_t nbytes = (size_t)image->width * image->height * (image->format == GOLDEN_RGBA ? 4 : 8);
    uint8_t *pixels = job->peer ? job->peer(&job->picture->file) : NULL;
    bench_require(!pixels || memcmp(pixels, image->pixels, nbytes) == 0,
                  "%s: a peer reads other pixels", job->picture->path);
    bench_contender contender = {pixels ? decode_theirs : NULL, job, 0};
    free(pixels);
    return contender;
}

static bool decode_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    (void)setup;
    golden_input input = golden_from_memory(picture->file.data, picture->file.nbytes);
    decoding spng = {bench_libspng, picture}, png = {bench_libpng, picture};
    bench_contender race[] = {{decode_ours, &input, 0}, enter_decoder(&spng), enter_decoder(&png)};
    bench_race(race, GOLDEN_COUNT(race));
    for (size_t i = 0; i < GOLDEN_COUNT(race); i++)
        values[i] = race[i].ms;
    values[3] = race[1].ms / race[0].ms;
    values[4] = race[2].ms / race[0].ms;
    return true;
}

const bench_section bench_decode = {"decode",
                                    "a PNG in memory to newly allocated RGBA, in ms",
                                    decode_row,
                                    {.columns = {{"golden", BENCH_FIGURE},
                                                 {"libspng", BENCH_FIGURE},
                                                 {"libpng", BENCH_FIGURE},
                                                 {"vs libspng", BENCH_RATIO},
                                                 {"vs libpng", BENCH_RATIO}}}};

/* ---- Check ----------------------------------------------------------------------------------- */

typedef struct checking {
    golden_frame frame;
    const golden_check_options *options;
} checking;

static void check_frame(void *context) {
    const checking *job = context;
    bench_require(golden_check_with("golden", job->frame, job->options), "a check failed");
}

static uint8_t *to_bgrx(const golden_image *image) {
    size_t nbytes = (size_t)image->width * image->height * 4;
    uint8_t *pixels = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i += 4)
        for (size_t channel = 0; channel < 3; channel++)
            pixels[i + channel] = image->pixels[i + 2 - channel];
    return pixels;
}

static bool check_row(const bench_setup *setup, const bench_picture *picture, double *values) {
    char *path = bench_join(setup->scratch, "golden.png"), *out = bench_join(setup->scratch, "out");
    golden_error error;
    bench_require(golden_file_save(path, picture->file.data, picture->file.nbytes, false, &error) ==
                      GOLDEN_OK,
                  "%s", error.message);
    golden_options compare = golden_defaults();
    compare.threads = 1;
    golden_check_options options = {
        .compare = &compare, .goldens = setup->scratch, .out = out, .update = GOLDEN_UPDATE_NEVER};
    golden_input input = golden_from_file(path);
    uint8_t *swapped = picture->opaque ? to_bgrx(&picture->image) : NULL;
    checking rgba = {golden_image_frame(&picture->image), &options}, bgrx = rgba;
    bgrx.frame.pixels = swapped;
    bgrx.frame.format = GOLDEN_BGRX;
    bench_contender race[] = {{decode_ours, &input, 0},
                              {check_frame, &rgba, 0},
                              {swapped ? check_frame : NULL, &bgrx, 0}};
    bench_race(race, GOLDEN_COUNT(race));
    for (size_t i = 0; i < GOLDEN_COUNT(race); i++)
        values[i] = race[i].ms;
    values[3] = race[1].ms / race[0].ms;
    values[4] = race[2].ms / race[0].ms;
    free(swapped);
    free(out);
    free(path);
    return true;
}

const bench_section bench_check = {
    "check",
    "a passing check of a framebuffer, and decoding its golden, in ms",
    check_row,
    {.columns = {{"decode", BENCH_FIGURE},
                 {"RGBA", BENCH_FIGURE},
                 {"BGRX", BENCH_FIGURE},
                 {"RGBA/decode", BENCH_RATIO},
                 {"BGRX/decode", BENCH_RATIO}}}};
