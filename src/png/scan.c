/* From image data to filtered rows. */
#include "png/scan.h"
#include "base/bytes.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

/* Inflate runs a margin ahead of the rows that are handed out, so that all that a kernel reads
 * beside them is settled, even while another thread inflates on. It may overshoot that, and a
 * margin of zeros may follow; and the oldest rows in the ring have a margin before them. */
_Static_assert(3 * GOLDEN_ROW_MARGIN + GOLDEN_INFLATE_SLACK <= GOLDEN_BAND_SPILL,
               "a band disturbs nothing beyond its spill");

static golden_status golden_png_scan_inflate(golden_png_scan *scan, golden_error *error) {
    if (golden_inflate_finished(scan->inflater))
        return GOLDEN_OK;
    golden_error fault;
    const golden_status status = golden_inflate_run(scan->inflater, scan->window, &scan->end,
                                                    scan->taken + GOLDEN_ROW_MARGIN, &fault);
    if (status == GOLDEN_OK) {
        memset(scan->window + scan->end, 0, GOLDEN_ROW_MARGIN);
        return GOLDEN_OK;
    }
    golden_error_set(error, status, "%s%s", fault.message,
                     scan->png.data_failed ? "" : GOLDEN_CURE_DAMAGED);
    return golden_png_diagnose(&scan->png, status, error);
}

/* Moves the window so that the next row comes at the start of the ring. */
static void golden_png_scan_rewind(golden_png_scan *scan, uint8_t *space) {
    const size_t history = GOLDEN_MIN(scan->taken, GOLDEN_INFLATE_WINDOW);
    const size_t kept = history + (scan->end - scan->taken);
    uint8_t *window = space + GOLDEN_ROW_MARGIN + GOLDEN_INFLATE_WINDOW - history;
    if (kept)
        memmove(window, scan->window + scan->end - kept, kept);
    memset(window - GOLDEN_ROW_MARGIN, 0, GOLDEN_ROW_MARGIN);
    memset(window + kept, 0, GOLDEN_ROW_MARGIN);
    scan->window = window;
    scan->taken = history;
    scan->end = kept;
}

golden_status golden_png_scan_rows(golden_png_scan *scan, golden_band *band, size_t row_nbytes,
                                   uint8_t *space, golden_error *error) {
    if (band->place == 0) {
        golden_png_scan_rewind(scan, space);
        golden_zero_map_mark(band->map, scan->window + scan->taken, scan->end - scan->taken);
        golden_inflate_map_zeros(scan->inflater, band->map);
    }
    band->rows = scan->window + scan->taken + 1;
    band->stride = (ptrdiff_t)row_nbytes + 1;
    scan->taken += (row_nbytes + 1) * band->nrows;
    if (band->shared && scan->end < scan->taken)
        golden_reclaim(scan->window + scan->end, scan->taken - scan->end);
    golden_status status = golden_png_scan_inflate(scan, error);
    if (status != GOLDEN_OK)
        return status;
    if (scan->end < scan->taken) {
        status = GOLDEN_FAIL(error, GOLDEN_E_TOO_LITTLE_DATA,
                             "too little image data for %" PRIu32 "x%" PRIu32
                             " pixels" GOLDEN_CURE_WRITER,
                             scan->png.info.width, scan->png.info.height);
        return golden_png_diagnose(&scan->png, status, error);
    }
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

golden_status golden_png_scan_finish(golden_png_scan *scan, golden_error *error) {
    if (scan->end > scan->taken || !golden_inflate_finished(scan->inflater)) {
        const golden_status status =
            GOLDEN_FAIL(error, GOLDEN_E_TOO_MUCH_DATA,
                        "too much image data for %" PRIu32 "x%" PRIu32 " pixels" GOLDEN_CURE_WRITER,
                        scan->png.info.width, scan->png.info.height);
        return golden_png_diagnose(&scan->png, status, error);
    }
    scan->png.tail.lone_end = golden_inflate_met_lone_end(scan->inflater);
    return golden_png_read_tail(&scan->png, true, error);
}
