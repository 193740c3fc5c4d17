/* Opening an input, and a PNG as a row source. */
#include "input/picture.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/frame.h"
#include "png/interlace.h"

#include <inttypes.h>

/* Two bits of deflate yield at most 258 bytes. */
#define GOLDEN_DEFLATE_RATIO_MAX 1032

/* The inflater and the feed's buffer follow it, in the same block. */
struct golden_png_reader {
    golden_png_scan scan;
    golden_png_passes passes;
};

static golden_status golden_picture_blame(const golden_source *source, golden_status status,
                                          golden_error *error) {
    const golden_png_reader *reader = source->state;
    if (status != GOLDEN_OK && !(reader && reader->scan.png.chunk.feed.named))
        golden_error_prefix(error, source->name);
    return status;
}

static golden_status golden_png_fetch(golden_source *source, golden_band *band, uint8_t *space,
                                      golden_error *error) {
    golden_png_reader *reader = source->state;
    golden_status status =
        golden_png_scan_rows(&reader->scan, band, source->row_nbytes, space, error);
    if (status == GOLDEN_OK && band->y + band->nrows == source->size.height)
        status = golden_png_scan_finish(&reader->scan, error);
    return golden_picture_blame(source, status, error);
}

static golden_status golden_png_fetch_woven(golden_source *source, golden_band *band,
                                            uint8_t *space, golden_error *error) {
    const golden_png_reader *reader = source->state;
    (void)error;
    space += band->place * source->row_nbytes;
    band->rows = space;
    band->stride = (ptrdiff_t)source->row_nbytes;
    for (uint32_t i = 0; i < band->nrows; i++)
        golden_png_weave_row(&reader->passes, &reader->scan.png, band->y + i,
                             space + i * source->row_nbytes);
    return GOLDEN_OK;
}

static golden_status golden_png_check_size(golden_size size, uint64_t limit, golden_error *error) {
    const uint64_t npixels = (uint64_t)size.width * size.height;
    if (size.width > GOLDEN_SIDE_MAX || size.height > GOLDEN_SIDE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%" PRIu32 "x%" PRIu32 " is past the limit of 1,000,000 pixels a side, "
                           "which --pixel-limit does not change; compare it in tiles",
                           size.width, size.height);
    if (npixels > limit)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                           "%" PRIu32 "x%" PRIu32 " is past the limit of %s pixels; if the size is "
                           "right, give --pixel-limit %" PRIu64,
                           size.width, size.height, golden_grouped(limit).text, npixels);
    return GOLDEN_OK;
}

static golden_status golden_png_open(golden_picture *picture, const golden_options *options,
                                     golden_error *error) {
    golden_source *source = &picture->source;
    const size_t reader_nbytes = (sizeof(golden_png_reader) + 63) / 64 * 64;
    const size_t fixed_nbytes = reader_nbytes + golden_inflater_nbytes();
    const size_t feed_nbytes = picture->input.kind == GOLDEN_INPUT_MEMORY ? 0 : GOLDEN_FEED_NBYTES;
    golden_png_reader *reader = golden_allocate(picture->allocator, fixed_nbytes + feed_nbytes, 1);
    if (!reader)
        return GOLDEN_FAIL_MEMORY(error);
    uint8_t *block = (uint8_t *)reader;
    *reader = (golden_png_reader){
        .scan = {.png = {.layout = &source->layout, .first_frame = options->first_frame},
                 .inflater = (golden_inflater *)(void *)(block + reader_nbytes)}};
    source->state = picture->reader = reader;
    golden_png_container *png = &reader->scan.png;
    golden_status status =
        golden_feed_open(&png->chunk.feed, &picture->input, block + fixed_nbytes, error);
    if (status == GOLDEN_OK)
        status = golden_png_read_header(png, error);
    if (status != GOLDEN_OK)
        return status;
    source->size = (golden_size){png->info.width, png->info.height};
    status = golden_png_check_size(
        source->size, options->pixel_limit ? options->pixel_limit : GOLDEN_DEFAULT_PIXEL_LIMIT,
        error);
    if (status == GOLDEN_OK)
        status = golden_png_read_head(png, error);
    if (status != GOLDEN_OK)
        return status;
    golden_inflate_start(reader->scan.inflater, golden_png_read_data, png);
    source->row_nbytes = golden_layout_row_nbytes(&source->layout, source->size.width);
    source->unchecked_indices =
        png->info.color == GOLDEN_PNG_PALETTE && source->layout.ncolors < 1U << png->info.depth;
    source->filtered = !png->info.interlaced;
    source->space_nbytes = source->filtered ? GOLDEN_SCAN_SPACE_NBYTES : 0;
    source->space_row_nbytes = source->row_nbytes + 1;
    source->fetch = source->filtered ? golden_png_fetch : golden_png_fetch_woven;
    return source->filtered
               ? GOLDEN_OK
               : golden_png_read_passes(&reader->passes, &reader->scan, picture->allocator, error);
}

golden_status golden_picture_open(golden_picture *picture, const golden_input *input,
                                  const golden_options *options, golden_error *error) {
    *picture = (golden_picture){.source = {.name = input->name ? input->name : "(unnamed)"},
                                .input = *input,
                                .allocator = options->allocator};
    if (input->kind != GOLDEN_INPUT_FRAME)
        return golden_picture_blame(&picture->source, golden_png_open(picture, options, error),
                                    error);
    const golden_status status = golden_frame_validate(&input->frame, error);
    if (status != GOLDEN_OK)
        return golden_picture_blame(&picture->source, status, error);
    golden_frame_source(&picture->source, &picture->input.frame);
    return GOLDEN_OK;
}

void golden_picture_close(golden_picture *picture) {
    if (!picture->reader)
        return;
    golden_feed_close(&picture->reader->scan.png.chunk.feed);
    golden_png_free_passes(&picture->reader->passes, picture->allocator);
    golden_release(picture->allocator, picture->reader);
    picture->reader = NULL;
}

bool golden_picture_is_plausible(const golden_picture *picture) {
    const golden_source *source = &picture->source;
    uint64_t left = 0;
    return !source->filtered ||
           (golden_feed_left(&picture->reader->scan.png.chunk.feed, &left) &&
            (uint64_t)source->row_nbytes * source->size.height / GOLDEN_DEFLATE_RATIO_MAX <= left);
}

golden_status golden_pictures_are_twins(golden_picture *a, golden_picture *b, bool *twins,
                                        golden_error *error) {
    *twins = false;
    if (!a->source.filtered || !b->source.filtered)
        return GOLDEN_OK;
    golden_png_container *png_a = &a->reader->scan.png, *png_b = &b->reader->scan.png;
    if (png_a->info.width != png_b->info.width || png_a->info.height != png_b->info.height ||
        png_a->info.color != png_b->info.color || png_a->chunk.nbytes != png_b->chunk.nbytes ||
        !golden_layouts_equal(png_a->layout, png_b->layout))
        return GOLDEN_OK;
    return golden_feeds_match(&png_a->chunk.feed, &png_b->chunk.feed, twins, error);
}

void golden_picture_warn(golden_picture *picture, const golden_picture *twin,
                         golden_warnings *warnings) {
    if (!picture->reader)
        return;
    if (twin)
        picture->reader->scan.png.tail = twin->reader->scan.png.tail;
    golden_png_warn(&picture->reader->scan.png, picture->source.name, warnings);
}

void golden_pictures_warn_of_tags(const golden_picture *a, const golden_picture *b,
                                  golden_warnings *warnings) {
    const char *tag = a->reader && b->reader
                          ? golden_png_other_color_tag(&a->reader->scan.png, &b->reader->scan.png)
                          : NULL;
    if (tag)
        golden_warn(warnings,
                    "%s and %s differ in their colour tags (%s); the stored samples are compared, "
                    "but a viewer may show them differently",
                    a->source.name, b->source.name, tag);
}
