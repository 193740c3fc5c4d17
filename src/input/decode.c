/* Whole-image decoding: a loop over the row source. */
#include "base/error.h"
#include "base/memory.h"
#include "input/picture.h"

#include <string.h>

/* What an input gets before it has shown that it has the rows that its header promises. */
#define GOLDEN_DECODE_CREDIT_NBYTES (16 * 1024 * 1024)

typedef struct golden_decoding {
    golden_picture picture;
    golden_image *image;
    size_t stride;
    uint32_t capacity; /* in rows */
    bool plausible;
} golden_decoding;

static golden_status golden_decode_make_room(golden_decoding *job, golden_error *error) {
    golden_image *image = job->image;
    const uint32_t nrows = job->capacity;
    const size_t credit =
        GOLDEN_MAX((size_t)nrows * 4 + 1, GOLDEN_DECODE_CREDIT_NBYTES / job->stride);
    job->capacity = job->plausible ? image->height : (uint32_t)GOLDEN_MIN(credit, image->height);
    uint8_t *pixels = golden_allocate(&image->allocator, job->capacity, job->stride);
    if (!pixels)
        return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", job->picture.source.name);
    if (image->pixels)
        memcpy(pixels, image->pixels, nrows * job->stride);
    golden_release(&image->allocator, image->pixels);
    image->pixels = pixels;
    return GOLDEN_OK;
}

static golden_status golden_decode_row(void *context, uint32_t y, const uint8_t *row,
                                       golden_error *error) {
    golden_decoding *job = context;
    const golden_status status =
        y < job->capacity ? GOLDEN_OK : golden_decode_make_room(job, error);
    if (status == GOLDEN_OK)
        golden_expand_straight(&job->picture.source.layout, row, job->image->width,
                               job->image->pixels + y * job->stride);
    return status;
}

golden_status golden_decode(golden_input input, const golden_options *options, golden_image *image,
                            golden_warnings *warnings, golden_error *error) {
    const golden_options defaults = {0};
    options = options ? options : &defaults;
    golden_decoding job = {.image = image};
    *image = (golden_image){.allocator = golden_allocator_copy(options->allocator)};
    golden_status status = golden_picture_open(&job.picture, &input, options, error);
    if (status == GOLDEN_OK) {
        const golden_source *source = &job.picture.source;
        const bool wide = golden_layout_is_wide(&source->layout);
        image->width = source->size.width;
        image->height = source->size.height;
        image->format = wide ? GOLDEN_RGBA16 : GOLDEN_RGBA;
        job.stride = (size_t)image->width * (wide ? 8 : 4);
        job.plausible = golden_picture_is_plausible(&job.picture);
        status = golden_picture_read(&job.picture, golden_decode_row, &job, error);
    }
    if (status == GOLDEN_OK)
        golden_picture_warn(&job.picture, NULL, warnings);
    else
        golden_image_free(image);
    golden_picture_close(&job.picture);
    return status;
}
