/* The equal-row shortcut. Unfiltering is a function of the filter byte, the filtered bytes and, for
 * Up, Average and Paeth, the row above. Where all of those are equal, so is the result, and it need
 * not be computed. When the sides part again, the actual side takes over the expected side's row
 * above, which is its own. */
#include "compare/pair.h"
#include "kernels/delta.h"

void golden_pair_start(golden_pair *pair) {
    const golden_source *a = pair->expected.source, *b = pair->actual.source;
    pair->row_nbytes = a->row_nbytes;
    pair->comparable = a->size.width == b->size.width && a->size.height == b->size.height &&
                       golden_layouts_equal(&a->layout, &b->layout);
    pair->filtered = pair->comparable && a->filtered && b->filtered;
    /* Above the first rows stand zeros. */
    pair->in_step = pair->filtered;
}

bool golden_pair_rows_equal(golden_pair *pair, uint32_t y) {
    golden_cursor *a = &pair->expected, *b = &pair->actual;
    if (!pair->comparable)
        return false;
    if (pair->filtered) {
        const bool looks_up = golden_cursor_looks_up(b, y);
        if ((pair->in_step || !looks_up) &&
            golden_sparse_equal(golden_band_row(&a->band, y) - 1, a->band.map,
                                golden_band_row(&b->band, y) - 1, b->band.map,
                                pair->row_nbytes + 1)) {
            pair->in_step = true;
            return true;
        }
        if (pair->in_step && looks_up && y > 0)
            golden_cursor_adopt(b, y - 1, golden_cursor_row(a, y - 1));
    }
    const bool equal =
        golden_rows_equal(golden_cursor_row(a, y), golden_cursor_row(b, y), pair->row_nbytes);
    pair->in_step = equal && pair->filtered;
    return equal;
}

void golden_pair_keep_actual(golden_pair *pair) {
    if (pair->in_step)
        golden_cursor_forget(&pair->actual);
    else
        golden_cursor_keep(&pair->actual);
}
