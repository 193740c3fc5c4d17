/* Inflates a PNG's image data into runs of filtered rows. Messages name no file. */
#ifndef GOLDEN_PNG_SCAN_H
#define GOLDEN_PNG_SCAN_H

#include "deflate/inflate.h"
#include "image/source.h"
#include "kernels/unfilter.h"
#include "png/container.h"

/* Beside its rows, a band's space holds margins, the inflater's window, and its overshoot. */
#define GOLDEN_SCAN_SPACE_NBYTES (GOLDEN_ROW_MARGIN + GOLDEN_INFLATE_WINDOW + GOLDEN_BAND_SPILL)

typedef struct golden_png_scan {
    golden_png_container png;
    golden_inflater *inflater;
    /* The latest output is window[0 .. end), and rows have been handed out up to `taken`. */
    uint8_t *window;
    size_t taken, end;
} golden_png_scan;

/* Fills in the band with the next band->nrows rows of `row_nbytes`, and checks their filter bytes.
 * `space` has GOLDEN_SCAN_SPACE_NBYTES and room for the ring's rows with their filter bytes. */
golden_status golden_png_scan_rows(golden_png_scan *scan, golden_band *band, size_t row_nbytes,
                                   uint8_t *space, golden_error *error);

/* After the last rows: checks that the stream ends here, and all that follows it. */
golden_status golden_png_scan_finish(golden_png_scan *scan, golden_error *error);

#endif
