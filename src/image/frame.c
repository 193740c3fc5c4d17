/* The borrowed frame, as rows and as a row source. */
#include "image/frame.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    golden_layout_kind kind;
    unsigned pixel_nbytes;
} golden_frame_formats[] = {
    [GOLDEN_RGBA] = {GOLDEN_LAYOUT_RGBA, 4},     [GOLDEN_BGRA] = {GOLDEN_LAYOUT_BGRA, 4},
    [GOLDEN_RGBX] = {GOLDEN_LAYOUT_RGBX, 4},     [GOLDEN_BGRX] = {GOLDEN_LAYOUT_BGRX, 4},
    [GOLDEN_RGB] = {GOLDEN_LAYOUT_RGB, 3},       [GOLDEN_RGB565] = {GOLDEN_LAYOUT_RGB565, 2},
    [GOLDEN_GREY] = {GOLDEN_LAYOUT_INDEXED, 1},  [GOLDEN_INDEXED] = {GOLDEN_LAYOUT_INDEXED, 1},
    [GOLDEN_RGBA16] = {GOLDEN_LAYOUT_RGBA16, 8},
};

static size_t golden_frame_row_nbytes(const golden_frame *frame) {
    return (size_t)frame->width * golden_frame_formats[frame->format].pixel_nbytes;
}

static ptrdiff_t golden_frame_stride(const golden_frame *frame) {
    return frame->stride ? frame->stride : (ptrdiff_t)golden_frame_row_nbytes(frame);
}

const uint8_t *golden_frame_row(const golden_frame *frame, uint32_t y) {
    return (const uint8_t *)frame->pixels + (ptrdiff_t)y * golden_frame_stride(frame);
}

static void golden_frame_layout(const golden_frame *frame, golden_layout *layout) {
    const golden_format format = frame->format;
    *layout = (golden_layout){.kind = golden_frame_formats[format].kind,
                              .pixel_nbits = 8 * golden_frame_formats[format].pixel_nbytes,
                              .premultiplied = frame->premultiplied &&
                                               (format == GOLDEN_RGBA || format == GOLDEN_BGRA)};
    if (format == GOLDEN_GREY)
        golden_layout_set_greys(layout);
    if (format == GOLDEN_INDEXED) {
        layout->ncolors = (unsigned)frame->ncolors;
        for (size_t i = 0; i < frame->ncolors; i++)
            for (unsigned channel = 0; channel < 4; channel++)
                layout->palette[i][channel] = (uint8_t)(frame->palette[i] >> (24 - 8 * channel));
    }
}

static golden_status golden_frame_validate_indices(const golden_frame *frame, golden_error *error) {
    if (!frame->palette || frame->ncolors < 1 || frame->ncolors > 256)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "an indexed frame needs a palette, and ncolors from 1 to 256");
    golden_layout layout;
    golden_frame_layout(frame, &layout);
    for (uint32_t y = 0; y < frame->height && frame->ncolors < 256; y++) {
        const unsigned index =
            golden_layout_largest_index(&layout, golden_frame_row(frame, y), frame->width);
        if (index >= frame->ncolors)
            return GOLDEN_FAIL(error, GOLDEN_E_PALETTE,
                               "row %" PRIu32 " has index %u, past the palette of %zu colours", y,
                               index, frame->ncolors);
    }
    return GOLDEN_OK;
}

golden_status golden_frame_validate(const golden_frame *frame, golden_error *error) {
    if (!frame->pixels)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the frame has no pixels");
    if ((unsigned)frame->format >= GOLDEN_COUNT(golden_frame_formats))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the frame's format is unknown");
    if (frame->width < 1 || frame->width > GOLDEN_SIDE_MAX || frame->height < 1 ||
        frame->height > GOLDEN_SIDE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the frame is %" PRIu32 "x%" PRIu32 "; each side must be 1 to 1,000,000",
                           frame->width, frame->height);
    const ptrdiff_t stride = golden_frame_stride(frame);
    const size_t distance = stride < 0 ? 0 - (size_t)stride : (size_t)stride;
    if (distance < golden_frame_row_nbytes(frame) || distance > (size_t)PTRDIFF_MAX / frame->height)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a stride of %td does not fit rows of %zu bytes; it counts bytes, not "
                           "pixels",
                           stride, golden_frame_row_nbytes(frame));
    if (frame->premultiplied && (frame->format == GOLDEN_INDEXED || frame->format == GOLDEN_RGBA16))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "an indexed or 16-bit frame cannot be premultiplied");
    return frame->format == GOLDEN_INDEXED ? golden_frame_validate_indices(frame, error)
                                           : GOLDEN_OK;
}

void golden_frame_read_row(const golden_frame *frame, uint32_t y, uint8_t *rgba) {
    golden_layout layout;
    golden_frame_layout(frame, &layout);
    golden_expand_straight(&layout, golden_frame_row(frame, y), frame->width, rgba);
}

static golden_status golden_frame_fetch(golden_source *source, golden_band *band, uint8_t *space,
                                        golden_error *error) {
    (void)space;
    (void)error;
    band->rows = golden_frame_row(source->state, band->y);
    band->stride = golden_frame_stride(source->state);
    return GOLDEN_OK;
}

void golden_frame_source(golden_source *source, golden_frame *frame) {
    source->size = (golden_size){frame->width, frame->height};
    golden_frame_layout(frame, &source->layout);
    source->row_nbytes = golden_frame_row_nbytes(frame);
    source->fetch = golden_frame_fetch;
    source->state = frame;
}
