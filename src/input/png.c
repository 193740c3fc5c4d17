/* A PNG as a row source. */
#include "base/error.h"
#include "base/memory.h"
#include "input/reader.h"
#include "png/interlace.h"

/* The inflater follows it, in the same block. */
typedef struct golden_png_reader {
    golden_png_scan scan;
    golden_png_passes passes;
} golden_png_reader;

static golden_png_container *golden_container_of(const golden_picture *picture) {
    return &((golden_png_reader *)picture->state)->scan.png;
}

static golden_status golden_png_fetch(golden_picture *picture, golden_band *band, uint8_t *space,
                                      golden_error *error) {
    golden_png_reader *reader = picture->state;
    const golden_status status =
        golden_png_scan_rows(&reader->scan, band, picture->source.row_nbytes, space, error);
    return status == GOLDEN_OK && band->y + band->nrows == picture->source.size.height
               ? golden_png_scan_finish(&reader->scan, error)
               : status;
}

static golden_status golden_png_fetch_woven(golden_picture *picture, golden_band *band,
                                            uint8_t *space, golden_error *error) {
    const golden_png_reader *reader = picture->state;
    const size_t row_nbytes = picture->source.row_nbytes;
    (void)error;
    space += band->place * row_nbytes;
    band->rows = space;
    band->stride = (ptrdiff_t)row_nbytes;
    for (uint32_t i = 0; i < band->nrows; i++)
        golden_png_weave_row(&reader->passes, &reader->scan.png, band->y + i,
                             space + i * row_nbytes);
    return GOLDEN_OK;
}

golden_status golden_png_open(golden_picture *picture, const golden_options *options,
                              golden_error *error) {
    golden_source *source = &picture->source;
    const size_t reader_nbytes = (sizeof(golden_png_reader) + 63) / 64 * 64;
    golden_png_reader *reader =
        golden_allocate(picture->allocator, reader_nbytes + golden_inflater_nbytes(), 1);
    if (!reader)
        return GOLDEN_FAIL_MEMORY(error);
    *reader = (golden_png_reader){
        .scan = {.png = {.chunk = {.feed = &picture->opened.feed},
                         .layout = &source->layout,
                         .first_frame = options->first_frame},
                 .inflater = (golden_inflater *)(void *)((uint8_t *)reader + reader_nbytes)}};
    picture->state = reader;
    picture->is_png = true;
    golden_png_container *png = &reader->scan.png;
    golden_status status = golden_png_read_header(png, error);
    if (status == GOLDEN_OK)
        status = golden_picture_set_size(picture, (golden_size){png->info.width, png->info.height},
                                         options, error);
    if (status == GOLDEN_OK)
        status = golden_png_read_head(png, error);
    if (status != GOLDEN_OK)
        return status;
    golden_inflate_start(reader->scan.inflater, golden_png_read_data, png);
    source->row_nbytes = golden_layout_row_nbytes(&source->layout, source->size.width);
    source->unchecked_indices = golden_layout_has_short_palette(&source->layout);
    source->filtered = !png->info.interlaced;
    source->space_nbytes = source->filtered ? GOLDEN_SCAN_SPACE_NBYTES : 0;
    source->space_row_nbytes = source->row_nbytes + 1;
    picture->fetch = source->filtered ? golden_png_fetch : golden_png_fetch_woven;
    return source->filtered
               ? GOLDEN_OK
               : golden_png_read_passes(&reader->passes, &reader->scan, picture->allocator, error);
}

void golden_png_close(golden_picture *picture) {
    golden_png_reader *reader = picture->state;
    golden_png_free_passes(&reader->passes, picture->allocator);
}

golden_status golden_pictures_are_twins(golden_picture *a, golden_picture *b, bool *twins,
                                        golden_error *error) {
    *twins = false;
    if (!a->source.filtered || !b->source.filtered)
        return GOLDEN_OK;
    const golden_png_container *png_a = golden_container_of(a), *png_b = golden_container_of(b);
    if (png_a->info.width != png_b->info.width || png_a->info.height != png_b->info.height ||
        png_a->info.color != png_b->info.color || png_a->chunk.nbytes != png_b->chunk.nbytes ||
        !golden_layouts_equal(png_a->layout, png_b->layout))
        return GOLDEN_OK;
    return golden_feeds_match(png_a->chunk.feed, png_b->chunk.feed, twins, error);
}

void golden_png_picture_warn(golden_picture *picture, const golden_picture *twin,
                             golden_warnings *warnings) {
    golden_png_container *png = golden_container_of(picture);
    if (twin)
        png->tail = golden_container_of(twin)->tail;
    golden_png_warn(png, picture->source.name, warnings);
}

void golden_pictures_warn_of_tags(const golden_picture *a, const golden_picture *b,
                                  golden_warnings *warnings) {
    const char *tag = a->is_png && b->is_png ? golden_png_other_color_tag(golden_container_of(a),
                                                                          golden_container_of(b))
                                             : NULL;
    if (tag)
        golden_warn(warnings,
                    "%s and %s differ in their colour tags (%s); the stored samples are compared, "
                    "but a viewer may show them differently",
                    a->source.name, b->source.name, tag);
}
