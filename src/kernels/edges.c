/* The arithmetic of the antialiasing rule: the portable code. */
#include "kernels/edges.h"

#include <string.h>

void golden_edge_channels(uint8_t *channels, const uint8_t *rgba, size_t npixels) {
    for (size_t x = GOLDEN_VECTOR_PART(golden_edge_channels, channels, rgba, npixels); x < npixels;
         x++) {
        const uint8_t *in = rgba + 4 * x;
        uint8_t *out = channels + GOLDEN_EDGE_CHANNELS * x;
        memcpy(out, in, 4);
        for (size_t i = 0; i < 3; i++)
            out[4 + i] = (uint8_t)((256 + in[i] - in[(i + 1) % 3]) / 2);
        out[7] = 0;
    }
}

/* The largest less the smallest of a channel's values over 3 by 3 pixels. */
static int golden_edge_range(const uint8_t *const rows[3], size_t at) {
    int low = 255, high = 0;
    for (size_t y = 0; y < 3; y++) {
        const uint8_t *p = rows[y] + at;
        const int left = p[-GOLDEN_EDGE_CHANNELS], right = p[GOLDEN_EDGE_CHANNELS];
        low = GOLDEN_MIN(GOLDEN_MIN(low, *p), GOLDEN_MIN(left, right));
        high = GOLDEN_MAX(GOLDEN_MAX(high, *p), GOLDEN_MAX(left, right));
    }
    return high - low;
}

void golden_edge_measure(const golden_edge_row *row) {
    if (GOLDEN_VECTOR_PART(golden_edge_measure, row))
        return;
    for (size_t i = 0; i < GOLDEN_EDGE_CHANNELS; i++) {
        unsigned differences = 0, contrasts = 0;
        for (size_t x = 0; x < row->npixels; x++) {
            const size_t at = GOLDEN_EDGE_CHANNELS * x + i;
            const int ranges =
                golden_edge_range(row->channels[0], at) + golden_edge_range(row->channels[1], at);
            const int contrast = (ranges + 1) / 2;
            const int difference = row->channels[1][1][at] - row->channels[0][1][at];
            const int size = difference < 0 ? -difference : difference;
            row->flags[at] =
                (uint8_t)((contrast > GOLDEN_EDGE_ROUNDING ? GOLDEN_EDGE_PRESENT : 0) |
                          (size > GOLDEN_EDGE_ROUNDING + 7 * contrast / 8 ? GOLDEN_EDGE_JUMPED
                                                                          : 0));
            differences += size > row->tolerance ? (unsigned)difference : 0;
            contrasts += (unsigned)contrast;
            row->sums[x].difference[i] = (uint16_t)(row->above[x].difference[i] + differences);
            row->sums[x].contrast[i] = (uint16_t)(row->above[x].contrast[i] + contrasts);
        }
    }
}
