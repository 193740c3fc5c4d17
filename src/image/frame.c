/* The borrowed frame: from its description to a layout, and its rows as a source. */
#include "image/frame.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/packed.h"

#include <inttypes.h>

static const struct {
    golden_layout_kind kind;
    uint8_t sizes[8]; /* the values of pixel_nbits that it has, the usual one first */
    char sizes_text[32];
} golden_frame_formats[] = {
    [GOLDEN_RGBA] = {GOLDEN_LAYOUT_RGBA, {32}, "32"},
    [GOLDEN_BGRA] = {GOLDEN_LAYOUT_BGRA, {32}, "32"},
    [GOLDEN_RGBX] = {GOLDEN_LAYOUT_RGBX, {32}, "32"},
    [GOLDEN_BGRX] = {GOLDEN_LAYOUT_BGRX, {32}, "32"},
    [GOLDEN_RGB] = {GOLDEN_LAYOUT_RGB, {24}, "24"},
    [GOLDEN_RGB565] = {GOLDEN_LAYOUT_PACKED, {16}, "16"},
    [GOLDEN_GREY] = {GOLDEN_LAYOUT_INDEXED, {8, 1, 2, 4, 16}, "1, 2, 4, 8 or 16"},
    [GOLDEN_INDEXED] = {GOLDEN_LAYOUT_INDEXED, {8, 1, 2, 4}, "1, 2, 4 or 8"},
    [GOLDEN_RGBA16] = {GOLDEN_LAYOUT_RGBA16, {64}, "64"},
    [GOLDEN_PACKED] = {GOLDEN_LAYOUT_PACKED, {0, 8, 16, 24, 32, 48, 64}, "8, 16, 24, 32, 48 or 64"},
    [GOLDEN_FLOAT] = {GOLDEN_LAYOUT_FLOAT, {128, 32, 96}, "32, 96 or 128"},
};

static golden_status golden_frame_set_palette(golden_layout *layout, const golden_frame *frame,
                                              golden_error *error) {
    if (!frame->palette || frame->ncolors < 1 || frame->ncolors > 256)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "an indexed frame needs a palette, and ncolors from 1 to 256");
    if (frame->premultiplied)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "an indexed frame cannot be premultiplied");
    layout->ncolors = (unsigned)frame->ncolors;
    for (size_t i = 0; i < frame->ncolors; i++)
        golden_store_be32(layout->palette[i], frame->palette[i]);
    return GOLDEN_OK;
}

/* RGB565 and 16-bit grey are packed pixels whose masks go without saying. */
static golden_status golden_frame_set_masks(golden_layout *layout, const golden_frame *frame,
                                            golden_error *error) {
    const golden_channel_masks rgb565 = {0xf800, 0x7e0, 0x1f, 0},
                               grey = {0xffff, 0xffff, 0xffff, 0};
    layout->lsb_first = frame->order == GOLDEN_USUAL_ORDER ? golden_cpu_is_lsb_first()
                                                           : frame->order == GOLDEN_LSB_FIRST;
    const char *fault =
        golden_layout_set_masks(layout, frame->format == GOLDEN_RGB565 ? rgb565
                                        : frame->format == GOLDEN_GREY ? grey
                                                                       : frame->channel_masks);
    if (fault)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the frame's channel_masks %s", fault);
    return GOLDEN_OK;
}

/* A field that the format would not look at is refused, since its pixels would be misread. */
static golden_status golden_frame_set_layout(golden_layout *layout, const golden_frame *frame,
                                             golden_error *error) {
    const golden_format format = frame->format;
    if ((unsigned)format >= GOLDEN_COUNT(golden_frame_formats))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the frame's format is unknown");
    const golden_layout_kind kind = golden_frame_formats[format].kind;
    const uint8_t *sizes = golden_frame_formats[format].sizes;
    const unsigned nbits = frame->pixel_nbits ? frame->pixel_nbits : sizes[0];
    const golden_channel_masks masks = frame->channel_masks;
    if (format != GOLDEN_PACKED && (masks.red || masks.green || masks.blue || masks.alpha))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the frame has channel_masks, so its format must be GOLDEN_PACKED");
    if (nbits == 0 || nbits > 128 ||
        !memchr(sizes, (int)nbits, sizeof golden_frame_formats[format].sizes))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the frame's pixel_nbits is %u, but a pixel of its format takes up %s "
                           "bits, unused ones included",
                           nbits, golden_frame_formats[format].sizes_text);
    const bool has_order = kind == GOLDEN_LAYOUT_PACKED || kind == GOLDEN_LAYOUT_INDEXED;
    if ((unsigned)frame->order > (has_order ? GOLDEN_LSB_FIRST : GOLDEN_USUAL_ORDER))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the frame's format has no such order; for other orders of bytes, "
                           "use GOLDEN_PACKED");
    layout->kind = kind;
    layout->pixel_nbits = nbits;
    layout->premultiplied =
        frame->premultiplied && (format == GOLDEN_RGBA || format == GOLDEN_BGRA || masks.alpha ||
                                 format == GOLDEN_RGBA16 || nbits == 128);
    layout->lsb_first = nbits < 8 && frame->order == GOLDEN_LSB_FIRST;
    if (format == GOLDEN_INDEXED)
        return golden_frame_set_palette(layout, frame, error);
    if (format == GOLDEN_GREY && nbits <= 8)
        golden_layout_set_greys(layout);
    else if (has_order)
        return golden_frame_set_masks(layout, frame, error);
    return GOLDEN_OK;
}

static golden_status golden_pixels_describe(golden_pixels *pixels, const golden_frame *frame,
                                            golden_error *error) {
    *pixels = (golden_pixels){.top = frame->pixels, .width = frame->width, .height = frame->height};
    if (!frame->pixels && !frame->read_row)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the frame has no pixels");
    if (frame->read_row && (frame->pixels || frame->stride))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a frame with read_row has no pixels and no stride");
    const golden_status status = golden_frame_set_layout(&pixels->layout, frame, error);
    if (status != GOLDEN_OK)
        return status;
    if (frame->width < 1 || frame->width > GOLDEN_SIDE_MAX || frame->height < 1 ||
        frame->height > GOLDEN_SIDE_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the frame is %" PRIu32 "x%" PRIu32 "; each side must be 1 to 1,000,000",
                           frame->width, frame->height);
    const size_t row_nbytes = golden_layout_row_nbytes(&pixels->layout, frame->width);
    const ptrdiff_t stride = frame->stride ? frame->stride : (ptrdiff_t)row_nbytes;
    const size_t distance = stride < 0 ? 0 - (size_t)stride : (size_t)stride;
    if (distance < row_nbytes || distance > (size_t)PTRDIFF_MAX / frame->height)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a stride of %td does not fit rows of %zu bytes; it counts bytes, not "
                           "pixels",
                           stride, row_nbytes);
    pixels->stride = stride;
    pixels->is_grey = frame->format == GOLDEN_GREY && pixels->layout.pixel_nbits == 8;
    return GOLDEN_OK;
}

/* Floats are judged by their bits, which no -ffast-math can reason away. Their order is that of the
 * magnitudes. Up to 1/512 outside the range is rounding, and is not worth a warning. */
static golden_status golden_pixels_check_floats(golden_pixels *pixels, uint32_t y,
                                                golden_error *error) {
    const uint32_t sign = 0x80000000, infinity = 0x7f800000, slack = 0x3b000000,
                   one_and_slack = 0x3f804000;
    const size_t step = pixels->layout.pixel_nbits / 8;
    const uint8_t *row = golden_pixels_row(pixels, y);
    for (size_t at = 0; at < step * pixels->width; at += 4) {
        const uint32_t bits = golden_load32(row + at);
        if (bits <= one_and_slack)
            continue;
        if ((bits & ~sign) > infinity)
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "the pixel at %zu,%" PRIu32 " holds a NaN, which no golden can",
                               at / step, y);
        pixels->clamps |= bits < sign || bits > (sign | slack);
    }
    return GOLDEN_OK;
}

static golden_status golden_pixels_check_indices(const golden_pixels *pixels, uint32_t y,
                                                 golden_error *error) {
    const golden_layout *layout = &pixels->layout;
    const unsigned index =
        golden_layout_largest_index(layout, golden_pixels_row(pixels, y), pixels->width);
    if (index >= layout->ncolors)
        return GOLDEN_FAIL(error, GOLDEN_E_PALETTE,
                           "row %" PRIu32 " has index %u, past the palette of %u colours", y, index,
                           layout->ncolors);
    return GOLDEN_OK;
}

static golden_status golden_pixels_check(golden_pixels *pixels, golden_error *error) {
    const golden_layout *layout = &pixels->layout;
    const bool floats = layout->kind == GOLDEN_LAYOUT_FLOAT;
    golden_status status = GOLDEN_OK;
    if (floats || golden_layout_has_short_palette(layout))
        for (uint32_t y = 0; y < pixels->height && status == GOLDEN_OK; y++)
            status = floats ? golden_pixels_check_floats(pixels, y, error)
                            : golden_pixels_check_indices(pixels, y, error);
    return status;
}

/* The rows are gathered before any is used. So the callback runs on the caller's thread, as OpenGL
 * needs, and the writer's several passes see the same pixels. */
static golden_status golden_pixels_gather(golden_pixels *pixels, const golden_frame *frame,
                                          golden_error *error) {
    const size_t stride = (size_t)pixels->stride;
    pixels->top = pixels->gathered =
        golden_allocate_zeroed(pixels->allocator, frame->height, stride);
    if (!pixels->gathered)
        return GOLDEN_FAIL_MEMORY(error);
    for (uint32_t y = 0; y < frame->height; y++)
        if (!frame->read_row(frame->context, y, pixels->gathered + y * stride))
            return GOLDEN_FAIL(error, GOLDEN_E_READ, "the frame's read_row failed at row %" PRIu32,
                               y);
    return GOLDEN_OK;
}

golden_status golden_pixels_open(golden_pixels *pixels, const golden_frame *frame,
                                 const golden_allocator *allocator, golden_error *error) {
    golden_status status = golden_pixels_describe(pixels, frame, error);
    pixels->allocator = allocator;
    if (status == GOLDEN_OK && frame->read_row)
        status = golden_pixels_gather(pixels, frame, error);
    return status == GOLDEN_OK ? golden_pixels_check(pixels, error) : status;
}

void golden_pixels_close(golden_pixels *pixels) {
    golden_release(pixels->allocator, pixels->gathered);
    pixels->gathered = NULL;
}

golden_status golden_frame_validate(const golden_frame *frame, golden_error *error) {
    golden_pixels pixels;
    const golden_status status = golden_pixels_describe(&pixels, frame, error);
    return status == GOLDEN_OK && !frame->read_row ? golden_pixels_check(&pixels, error) : status;
}

bool golden_frame_is_rgba(const golden_frame *frame) {
    return (frame->format == GOLDEN_RGBA || frame->format == GOLDEN_RGBA16) && frame->pixels &&
           !frame->premultiplied && golden_frame_validate(frame, NULL) == GOLDEN_OK;
}

static golden_status golden_pixels_fetch(golden_source *source, golden_band *band, uint8_t *space,
                                         golden_error *error) {
    const golden_pixels *pixels = source->state;
    (void)space;
    (void)error;
    band->rows = golden_pixels_row(pixels, band->y);
    band->stride = pixels->stride;
    return GOLDEN_OK;
}

void golden_pixels_source(golden_source *source, golden_pixels *pixels) {
    source->size = (golden_size){pixels->width, pixels->height};
    source->layout = pixels->layout;
    source->row_nbytes = golden_layout_row_nbytes(&pixels->layout, pixels->width);
    source->fetch = golden_pixels_fetch;
    source->state = pixels;
}
