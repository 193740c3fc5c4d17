/* Whole-image decoding: a loop over the row source. */
#include "base/error.h"
#include "base/memory.h"
#include "image/cursor.h"
#include "image/frame.h"
#include "input/picture.h"

#include <string.h>

#define GOLDEN_DECODE_BAND_NBYTES (128 * 1024)
/* What an input gets before it has shown that it has the rows that its header promises. */
#define GOLDEN_DECODE_CREDIT_NBYTES (16 * 1024 * 1024)

typedef struct golden_decoding {
    golden_picture picture;
    golden_image *image;
    size_t stride;
    uint32_t capacity; /* in rows */
} golden_decoding;

static golden_status golden_decode_no_memory(const golden_decoding *job, golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", job->picture.source.name);
}

static golden_status golden_decode_make_room(golden_decoding *job, const golden_band *band,
                                             bool plausible, golden_error *error) {
    golden_image *image = job->image;
    const uint32_t needed = band->y + band->nrows;
    if (needed <= job->capacity)
        return GOLDEN_OK;
    const size_t credit = GOLDEN_MAX((size_t)needed * 4, GOLDEN_DECODE_CREDIT_NBYTES / job->stride);
    job->capacity = plausible ? image->height : (uint32_t)GOLDEN_MIN(credit, image->height);
    uint8_t *pixels = golden_allocate(&image->allocator, job->capacity, job->stride);
    if (!pixels)
        return golden_decode_no_memory(job, error);
    if (image->pixels)
        memcpy(pixels, image->pixels, band->y * job->stride);
    golden_release(&image->allocator, image->pixels);
    image->pixels = pixels;
    return GOLDEN_OK;
}

static golden_status golden_decode_band(golden_decoding *job, golden_cursor *cursor,
                                        const golden_band *band, golden_error *error) {
    const golden_layout *layout = &job->picture.source.layout;
    const golden_image *image = job->image;
    golden_cursor_enter(cursor, band);
    for (uint32_t y = band->y; y < band->y + band->nrows; y++) {
        const golden_status status = golden_cursor_check(cursor, y, error);
        if (status != GOLDEN_OK)
            return status;
        const uint8_t *row = golden_cursor_row(cursor, y);
        uint8_t *out = image->pixels + y * job->stride;
        if (layout->premultiplied)
            golden_frame_read_row(&job->picture.input.frame, y, out);
        else if (image->format == GOLDEN_RGBA16)
            golden_expand_wide(layout, row, image->width, out);
        else if (golden_expand(layout, row, image->width, out) != out)
            memcpy(out, row, job->stride);
    }
    golden_cursor_keep(cursor);
    return GOLDEN_OK;
}

static golden_status golden_decode_rows(golden_decoding *job, golden_error *error) {
    golden_source *source = &job->picture.source;
    const bool plausible = golden_picture_is_plausible(&job->picture);
    const uint32_t band_nrows =
        golden_band_nrows(source->row_nbytes, GOLDEN_DECODE_BAND_NBYTES, source->size.height);
    const size_t cursor_nbytes = golden_cursor_space(source);
    uint8_t *space = golden_allocate(job->picture.allocator,
                                     cursor_nbytes + golden_band_space(source, band_nrows), 1);
    if (!space)
        return golden_decode_no_memory(job, error);
    golden_cursor cursor;
    golden_cursor_start(&cursor, source, space);
    golden_status status = GOLDEN_OK;
    for (golden_band band = {0}; status == GOLDEN_OK && band.y < source->size.height;
         band.y += band.nrows) {
        band.nrows = GOLDEN_MIN(band_nrows, source->size.height - band.y);
        status = source->fetch(source, &band, space + cursor_nbytes, error);
        if (status == GOLDEN_OK)
            status = golden_decode_make_room(job, &band, plausible, error);
        if (status == GOLDEN_OK)
            status = golden_decode_band(job, &cursor, &band, error);
    }
    golden_release(job->picture.allocator, space);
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
        status = golden_decode_rows(&job, error);
    }
    if (status == GOLDEN_OK)
        golden_picture_warn(&job.picture, NULL, warnings);
    else
        golden_image_free(image);
    golden_picture_close(&job.picture);
    return status;
}
