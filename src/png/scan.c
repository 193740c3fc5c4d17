/* From image data to filtered rows. */
#include "png/scan.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

static golden_status golden_png_scan_inflate(golden_png_scan *scan, uint8_t *window, size_t goal,
                                             golden_error *error) {
    if (scan->end >= goal || golden_inflate_finished(scan->inflater))
        return GOLDEN_OK;
    golden_error fault;
    const golden_status status =
        golden_inflate_run(scan->inflater, window, &scan->end, goal, &fault);
    if (status == GOLDEN_OK)
        return GOLDEN_OK;
    golden_error_set(error, status, "%s%s", fault.message,
                     scan->png.data_failed ? "" : GOLDEN_CURE_DAMAGED);
    return golden_png_diagnose(&scan->png, status, error);
}

golden_status golden_png_scan_rows(golden_png_scan *scan, golden_band *band, size_t row_nbytes,
                                   uint8_t *space, golden_error *error) {
    /* The window's worth that is kept includes what the last run wrote past its rows. */
    uint8_t *window = space + GOLDEN_ROW_MARGIN;
    const size_t kept = GOLDEN_MIN(scan->end, GOLDEN_INFLATE_WINDOW);
    const size_t start = kept - (scan->end - scan->taken);
    if (kept)
        memmove(window, scan->window + scan->end - kept, kept);
    memset(space, 0, GOLDEN_ROW_MARGIN);
    scan->window = window;
    scan->end = kept;
    scan->taken = start + (row_nbytes + 1) * band->nrows;
    golden_status status = golden_png_scan_inflate(scan, window, scan->taken, error);
    if (status != GOLDEN_OK)
        return status;
    if (scan->end < scan->taken) {
        status = GOLDEN_FAIL(error, GOLDEN_E_TOO_LITTLE_DATA,
                             "too little image data for %" PRIu32 "x%" PRIu32
                             " pixels" GOLDEN_CURE_WRITER,
                             scan->png.info.width, scan->png.info.height);
        return golden_png_diagnose(&scan->png, status, error);
    }
    memset(window + scan->end, 0, GOLDEN_ROW_MARGIN);
    band->rows = window + start + 1;
    band->stride = (ptrdiff_t)row_nbytes + 1;
    for (uint32_t y = band->y; y < band->y + band->nrows; y++) {
        const int filter = golden_band_row(band, y)[-1];
        if (filter > GOLDEN_ROW_PAETH) {
            status = GOLDEN_FAIL(
                error, GOLDEN_E_FILTER,
                "row %" PRIu32 " has the filter byte %d, not 0 to 4" GOLDEN_CURE_WRITER, y, filter);
            return golden_png_diagnose(&scan->png, status, error);
        }
    }
    return GOLDEN_OK;
}

golden_status golden_png_scan_finish(golden_png_scan *scan, uint8_t *space, golden_error *error) {
    golden_status status =
        golden_png_scan_inflate(scan, space + GOLDEN_ROW_MARGIN, scan->taken + 1, error);
    if (status != GOLDEN_OK)
        return status;
    if (scan->end > scan->taken || !golden_inflate_finished(scan->inflater)) {
        status =
            GOLDEN_FAIL(error, GOLDEN_E_TOO_MUCH_DATA,
                        "too much image data for %" PRIu32 "x%" PRIu32 " pixels" GOLDEN_CURE_WRITER,
                        scan->png.info.width, scan->png.info.height);
        return golden_png_diagnose(&scan->png, status, error);
    }
    return golden_png_read_tail(&scan->png, error);
}
