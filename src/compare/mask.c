/* Rectangular masks and the mask image. */
#include "compare/mask.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>

#define GOLDEN_MASK_BAND_NBYTES (64 * 1024)

static golden_status golden_mask_check_rects(const golden_mask *mask, const char *name,
                                             golden_error *error) {
    if (mask->options->nmasks && !mask->options->masks)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "nmasks is set, but masks is null");
    for (size_t i = 0; i < mask->options->nmasks; i++) {
        const golden_rect rect = mask->options->masks[i];
        const bool empty = rect.width == 0 || rect.height == 0;
        if (empty || (uint64_t)rect.x + rect.width > mask->size.width ||
            (uint64_t)rect.y + rect.height > mask->size.height)
            return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                               "%s: the mask %" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32
                               " %s; a mask is X,Y,W,H within %" PRIu32 "x%" PRIu32,
                               name, rect.x, rect.y, rect.width, rect.height,
                               empty ? "is empty" : "leaves the image", mask->size.width,
                               mask->size.height);
    }
    return GOLDEN_OK;
}

static uint32_t golden_mask_band_nrows(const golden_mask *mask) {
    return golden_band_nrows(mask->picture.source.row_nbytes, GOLDEN_MASK_BAND_NBYTES,
                             mask->size.height);
}

static golden_status golden_mask_open_image(golden_mask *mask, const char *name,
                                            golden_error *error) {
    const golden_options *options = mask->options;
    const golden_source *source = &mask->picture.source;
    const golden_status status =
        golden_picture_open(&mask->picture, options->mask_image, options, error);
    if (status != GOLDEN_OK)
        return status;
    if (source->size.width != mask->size.width || source->size.height != mask->size.height)
        return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                           "%s: the mask image is %" PRIu32 "x%" PRIu32 ", but %s is %" PRIu32
                           "x%" PRIu32 "; make it the same size",
                           source->name, source->size.width, source->size.height, name,
                           mask->size.width, mask->size.height);
    const size_t pixels_nbytes = (size_t)mask->size.width * 8;
    const size_t cursor_nbytes = golden_cursor_space(source);
    const uint64_t band_nbytes = golden_band_space(source, golden_mask_band_nrows(mask));
    mask->pixels =
        golden_allocate(options->allocator, pixels_nbytes + cursor_nbytes + band_nbytes, 1);
    if (!mask->pixels)
        return GOLDEN_FAIL_MEMORY(error);
    golden_cursor_start(&mask->cursor, source, mask->pixels + pixels_nbytes);
    mask->band_space = mask->pixels + pixels_nbytes + cursor_nbytes;
    return GOLDEN_OK;
}

golden_status golden_mask_open(golden_mask *mask, const golden_options *options,
                               const golden_source *expected, golden_error *error) {
    mask->options = options;
    mask->size = expected->size;
    golden_status status = golden_mask_check_rects(mask, expected->name, error);
    if (status == GOLDEN_OK && options->mask_image)
        status = golden_mask_open_image(mask, expected->name, error);
    if (status != GOLDEN_OK || (!options->nmasks && !options->mask_image))
        return status;
    mask->row = golden_allocate(options->allocator, mask->size.width, 1);
    return mask->row ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

static golden_status golden_mask_read_image(golden_mask *mask, uint32_t y, golden_error *error) {
    golden_source *source = &mask->picture.source;
    golden_cursor *cursor = &mask->cursor;
    golden_status status = GOLDEN_OK;
    if (y == cursor->band.y + cursor->band.nrows) {
        golden_band band = {
            .y = y, .nrows = GOLDEN_MIN(golden_mask_band_nrows(mask), mask->size.height - y)};
        if (y > 0)
            golden_cursor_keep(cursor);
        status = source->fetch(source, &band, mask->band_space, error);
        golden_cursor_enter(cursor, &band);
    }
    if (status != GOLDEN_OK)
        return status;
    golden_cursor_note_indices(cursor, y);
    const uint8_t *row = golden_cursor_row(cursor, y);
    if (golden_layout_is_wide(&source->layout)) {
        golden_expand_wide(&source->layout, row, mask->size.width, mask->pixels);
        for (size_t x = 0; x < mask->size.width; x++) {
            const uint8_t *p = mask->pixels + 8 * x;
            mask->row[x] = (golden_load32(p) || golden_load16(p + 4)) && golden_load16(p + 6);
        }
    } else {
        const uint8_t *p = golden_expand(&source->layout, row, mask->size.width, mask->pixels);
        for (size_t x = 0; x < mask->size.width; x++, p += 4)
            mask->row[x] = (p[0] | p[1] | p[2]) && p[3];
    }
    return GOLDEN_OK;
}

golden_status golden_mask_row(golden_mask *mask, uint32_t y, const uint8_t **masked,
                              golden_error *error) {
    *masked = NULL;
    if (!mask->row || y >= mask->size.height)
        return GOLDEN_OK;
    if (mask->pixels) {
        const golden_status status = golden_mask_read_image(mask, y, error);
        if (status != GOLDEN_OK)
            return status;
        *masked = memchr(mask->row, 1, mask->size.width) ? mask->row : NULL;
    }
    for (size_t i = 0; i < mask->options->nmasks; i++) {
        const golden_rect *rect = &mask->options->masks[i];
        if (y < rect->y || y - rect->y >= rect->height)
            continue;
        if (!*masked)
            memset(mask->row, 0, mask->size.width);
        memset(mask->row + rect->x, 1, rect->width);
        *masked = mask->row;
    }
    return GOLDEN_OK;
}

void golden_mask_close(golden_mask *mask) {
    if (!mask->options)
        return;
    golden_picture_close(&mask->picture);
    golden_release(mask->options->allocator, mask->pixels);
    golden_release(mask->options->allocator, mask->row);
}
