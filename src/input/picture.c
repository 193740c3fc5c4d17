/* Opening any input as a row source, and what is the same for every encoding. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/cursor.h"
#include "input/reader.h"
#include "png/format.h"

#include <inttypes.h>
#include <string.h>

#define GOLDEN_READ_BAND_NBYTES (128 * 1024)
/* Two bits of deflate yield at most 258 bytes. */
#define GOLDEN_DEFLATE_RATIO_MAX 1032

static golden_status golden_picture_name_error(const golden_picture *picture, golden_status status,
                                               golden_error *error) {
    if (status != GOLDEN_OK && !picture->opened.feed.named)
        golden_error_prefix(error, picture->source.name);
    return status;
}

static golden_status golden_picture_fetch(golden_source *source, golden_band *band, uint8_t *space,
                                          golden_error *error) {
    golden_picture *picture = source->state;
    return golden_picture_name_error(picture, picture->fetch(picture, band, space, error), error);
}

golden_status golden_picture_set_size(golden_picture *picture, golden_size size,
                                      const golden_options *options, golden_error *error) {
    const uint64_t limit = options->pixel_limit ? options->pixel_limit : GOLDEN_DEFAULT_PIXEL_LIMIT;
    const uint64_t npixels = (uint64_t)size.width * size.height;
    if (npixels == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER, "its width or height is 0" GOLDEN_CURE_WRITER);
    picture->source.size = size;
    if (size.width > GOLDEN_SIDE_MAX || size.height > GOLDEN_SIDE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%" PRIu32 "x%" PRIu32 " is past the limit of 1,000,000 pixels a side, "
                           "which --pixel-limit does not change; compare it in tiles",
                           size.width, size.height);
    if (npixels > limit)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%" PRIu32 "x%" PRIu32 " is past the limit of %s pixels; if the size is "
                           "right, give --pixel-limit %" PRIu64
                           " (@pixel-limit in a manifest, pixel_limit in C)",
                           size.width, size.height, golden_grouped(limit).text, npixels);
    return GOLDEN_OK;
}

golden_status golden_second_picture(golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_SECOND_PNG,
                       "a second picture follows the first, which is probably stale; have its "
                       "writer put one picture in a file, and not append to it");
}

golden_status golden_picture_too_long(const golden_picture *picture, golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_TOO_MUCH_DATA,
                       "too much data for %" PRIu32 "x%" PRIu32 " pixels; check that its header is "
                       "right, that it was written in binary mode, and that nothing else was "
                       "printed into it",
                       picture->source.size.width, picture->source.size.height);
}

static golden_status golden_picture_open_encoded(golden_picture *picture,
                                                 const golden_options *options,
                                                 golden_error *error) {
    golden_feed *feed = &picture->opened.feed;
    if (feed->read) {
        feed->next = feed->buffer = golden_allocate(picture->allocator, GOLDEN_FEED_NBYTES, 1);
        if (!feed->buffer)
            return GOLDEN_FAIL_MEMORY(error);
    }
    picture->source.fetch = golden_picture_fetch;
    picture->source.state = picture;
    /* A PNG is read under any name. The start of its signature is enough, so that the PNG reader is
     * also the one to say what is wrong with the rest. */
    const golden_status status = golden_feed_want(feed, 4, error);
    if (status != GOLDEN_OK)
        return status;
    const bool is_png = feed->nbytes >= 4 && memcmp(feed->next, GOLDEN_PNG_SIGNATURE, 4) == 0;
    switch (is_png ? GOLDEN_PNG : picture->input.encoding) {
    case GOLDEN_PNG:
        return golden_png_open(picture, options, error);
    case GOLDEN_PNM:
        return golden_pnm_open(picture, options, error);
    case GOLDEN_BMP:
        return golden_bmp_open(picture, options, error);
    default:
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the input's encoding is unknown");
    }
}

static golden_status golden_picture_open_frame(golden_picture *picture, golden_error *error) {
    const golden_status status =
        golden_pixels_open(&picture->frame, &picture->input.frame, picture->allocator, error);
    if (status == GOLDEN_OK)
        golden_pixels_source(&picture->source, &picture->frame);
    if (picture->frame.clamps)
        picture->oddity = "floats outside 0 to 1 are clamped, so changes out there are not seen";
    return status;
}

golden_status golden_picture_open(golden_picture *picture, const golden_input *input,
                                  const golden_options *options, golden_error *error) {
    *picture = (golden_picture){.input = *input, .allocator = options->allocator};
    picture->source.name = picture->input.name = input->name ? input->name : "(unnamed)";
    picture->source.past_palette = &picture->past_palette;
    if (input->kind == GOLDEN_INPUT_FRAME)
        return golden_picture_name_error(picture, golden_picture_open_frame(picture, error), error);
    const golden_status status = golden_input_open(&picture->opened, &picture->input, error);
    if (status != GOLDEN_OK)
        return status;
    return golden_picture_name_error(picture, golden_picture_open_encoded(picture, options, error),
                                     error);
}

void golden_picture_close(golden_picture *picture) {
    if (picture->is_png)
        golden_png_close(picture);
    golden_pixels_close(&picture->frame);
    golden_input_close(&picture->opened);
    golden_release(picture->allocator, picture->opened.feed.buffer);
    golden_release(picture->allocator, picture->state);
    picture->state = picture->opened.feed.buffer = NULL;
    picture->is_png = false;
}

bool golden_picture_is_plausible(const golden_picture *picture) {
    const golden_source *source = &picture->source;
    uint64_t left = 0;
    /* These are in memory already: a frame, and an interlaced PNG. */
    if (picture->input.kind == GOLDEN_INPUT_FRAME || (picture->is_png && !source->filtered))
        return true;
    const uint64_t nbytes = (uint64_t)source->row_nbytes * source->size.height;
    return golden_feed_left(&picture->opened.feed, &left) &&
           nbytes / (picture->is_png ? GOLDEN_DEFLATE_RATIO_MAX : 1) <= left;
}

golden_status golden_picture_read(golden_picture *picture, golden_row_taker *take, void *context,
                                  golden_error *error) {
    golden_source *source = &picture->source;
    const uint32_t band_nrows =
        golden_band_nrows(source->row_nbytes, GOLDEN_READ_BAND_NBYTES, source->size.height);
    const size_t cursor_nbytes = golden_cursor_space(source);
    uint8_t *space = golden_allocate(picture->allocator,
                                     cursor_nbytes + golden_band_space(source, band_nrows), 1);
    if (!space)
        return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", source->name);
    golden_cursor cursor;
    golden_cursor_start(&cursor, source, space);
    golden_status status = GOLDEN_OK;
    for (golden_band band = {0}; status == GOLDEN_OK && band.y < source->size.height;
         band.y += band.nrows) {
        band.nrows = GOLDEN_MIN(band_nrows, source->size.height - band.y);
        status = source->fetch(source, &band, space + cursor_nbytes, error);
        golden_cursor_enter(&cursor, &band);
        for (uint32_t y = band.y; status == GOLDEN_OK && y < band.y + band.nrows; y++) {
            golden_cursor_note_indices(&cursor, y);
            status = take(context, y, golden_cursor_row(&cursor, y), error);
        }
        if (status == GOLDEN_OK)
            golden_cursor_keep(&cursor);
    }
    golden_release(picture->allocator, space);
    return status;
}

void golden_picture_warn(golden_picture *picture, const golden_picture *twin,
                         golden_warnings *warnings) {
    if (picture->is_png)
        golden_png_picture_warn(picture, twin, warnings);
    if (picture->oddity)
        golden_warn(warnings, "%s: %s", picture->source.name, picture->oddity);
    if (picture->trailing_nbytes)
        golden_warn(warnings, "%s: ignored %s byte%s after the last pixel", picture->source.name,
                    golden_grouped(picture->trailing_nbytes).text,
                    picture->trailing_nbytes > 1 ? "s" : "");
    if (twin ? twin->past_palette : picture->past_palette)
        golden_warn(warnings,
                    "%s: an index past the palette of %u colour%s is read as opaque black",
                    picture->source.name, picture->source.layout.ncolors,
                    picture->source.layout.ncolors == 1 ? "" : "s");
}
