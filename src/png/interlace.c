/* Reading the passes of an interlaced file, and weaving them into rows. */
#include "png/interlace.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/cursor.h"

#include <string.h>

#define GOLDEN_PASS_BAND_NBYTES (128 * 1024)

/* A pass has the pixels at (x + i dx, y + j dy). */
static const struct {
    uint8_t x, y, dx, dy;
} golden_adam7[GOLDEN_PASSES] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                 {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

static golden_size golden_pass_size(const golden_png_info *info, size_t pass) {
    const uint32_t dx = golden_adam7[pass].dx, dy = golden_adam7[pass].dy;
    return (golden_size){(info->width + dx - 1 - golden_adam7[pass].x) / dx,
                         (info->height + dy - 1 - golden_adam7[pass].y) / dy};
}

/* A pass is filtered as a picture of its own. */
static golden_status golden_png_read_pass(golden_png_scan *scan, const golden_source *pass,
                                          uint8_t *rows, size_t band_nbytes, uint8_t *band_space,
                                          uint8_t *cursor_space, golden_error *error) {
    golden_cursor cursor;
    golden_cursor_start(&cursor, pass, cursor_space);
    const uint32_t band_nrows = (uint32_t)(band_nbytes / (pass->row_nbytes + 1));
    for (golden_band band = {0}; band.y < pass->size.height; band.y += band.nrows) {
        band.nrows = GOLDEN_MIN(band_nrows, pass->size.height - band.y);
        const golden_status status =
            golden_png_scan_rows(scan, &band, pass->row_nbytes, band_space, error);
        if (status != GOLDEN_OK)
            return status;
        golden_cursor_enter(&cursor, &band);
        for (uint32_t y = band.y; y < band.y + band.nrows; y++)
            memcpy(rows + y * pass->row_nbytes, golden_cursor_row(&cursor, y), pass->row_nbytes);
        golden_cursor_keep(&cursor);
    }
    return GOLDEN_OK;
}

/* Each pass is allocated only once those before it have proved to be there. The first is 1/64 of
 * the picture and no later one is larger than all before it, so a header alone costs little. */
golden_status golden_png_read_passes(golden_png_passes *passes, golden_png_scan *scan,
                                     const golden_allocator *allocator, golden_error *error) {
    const golden_png_info *info = &scan->png.info;
    golden_source pass = {.layout = *scan->png.layout, .filtered = true};
    const size_t band_nbytes = GOLDEN_MAX(golden_layout_row_nbytes(&pass.layout, info->width) + 1,
                                          GOLDEN_PASS_BAND_NBYTES);
    uint8_t *band_space = golden_allocate(allocator, GOLDEN_SCAN_SPACE_NBYTES + band_nbytes, 1);
    golden_status status = band_space ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < GOLDEN_PASSES && status == GOLDEN_OK; i++) {
        pass.size = golden_pass_size(info, i);
        pass.row_nbytes = golden_layout_row_nbytes(&pass.layout, pass.size.width);
        if (pass.size.width == 0 || pass.size.height == 0)
            continue;
        passes->rows[i] = golden_allocate(allocator, pass.size.height, pass.row_nbytes);
        uint8_t *cursor_space = golden_allocate(allocator, golden_cursor_space(&pass), 1);
        if (passes->rows[i] && cursor_space)
            status = golden_png_read_pass(scan, &pass, passes->rows[i], band_nbytes, band_space,
                                          cursor_space, error);
        else
            status = GOLDEN_FAIL(error, GOLDEN_E_MEMORY,
                                 "out of memory: an interlaced file is held whole; save it without "
                                 "interlacing");
        golden_release(allocator, cursor_space);
    }
    if (status == GOLDEN_OK)
        status = golden_png_scan_finish(scan, error);
    golden_release(allocator, band_space);
    return status;
}

GOLDEN_INLINE void golden_scatter(uint8_t *to, size_t to_step, const uint8_t *from, size_t npixels,
                                  size_t pixel_nbytes) {
    for (size_t i = 0; i < npixels; i++)
        memcpy(to + i * to_step, from + i * pixel_nbytes, pixel_nbytes);
}

void golden_png_weave_row(const golden_png_passes *passes, const golden_png_container *png,
                          uint32_t y, uint8_t *row) {
    const size_t nbits = png->layout->pixel_nbits, nbytes = nbits / 8;
    if (nbits < 8)
        memset(row, 0, golden_layout_row_nbytes(png->layout, png->info.width));
    for (size_t i = 0; i < GOLDEN_PASSES; i++) {
        const size_t x0 = golden_adam7[i].x, dx = golden_adam7[i].dx;
        if (!passes->rows[i] || y % golden_adam7[i].dy != golden_adam7[i].y)
            continue;
        const uint32_t width = golden_pass_size(&png->info, i).width;
        const size_t row_nbytes = golden_layout_row_nbytes(png->layout, width);
        const uint8_t *from = passes->rows[i] + y / golden_adam7[i].dy * row_nbytes;
        if (dx == 1)
            memcpy(row, from, row_nbytes);
        else if (nbytes == 4)
            golden_scatter(row + x0 * 4, dx * 4, from, width, 4);
        else if (nbytes == 3)
            golden_scatter(row + x0 * 3, dx * 3, from, width, 3);
        else if (nbytes > 0)
            golden_scatter(row + x0 * nbytes, dx * nbytes, from, width, nbytes);
        else
            for (size_t x = 0; x < width; x++) {
                const size_t bit = (x0 + x * dx) * nbits;
                const unsigned index = golden_packed_index(from, x, (unsigned)nbits, false);
                row[bit / 8] |= (uint8_t)(index << (8 - nbits - bit % 8));
            }
    }
}

void golden_png_free_passes(golden_png_passes *passes, const golden_allocator *allocator) {
    for (size_t i = 0; i < GOLDEN_PASSES; i++)
        golden_release(allocator, passes->rows[i]);
}
