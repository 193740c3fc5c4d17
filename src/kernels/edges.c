/* The arithmetic of the antialiasing rule: the portable code. */
#include "kernels/edges.h"

#include <string.h>

bool golden_edge_channels(uint8_t *channels, const uint8_t *pixels, size_t npixels, size_t step) {
    bool opaque = true;
    size_t x = GOLDEN_VECTOR_PART(golden_edge_channels, channels, pixels, npixels, step, &opaque);
    for (; x < npixels; x++) {
        const uint8_t *in = pixels + step * x;
        const uint8_t r = in[0], g = in[1], b = in[2], a = step == 4 ? in[3] : 255;
        const uint8_t out[GOLDEN_EDGE_CHANNELS] = {r,
                                                   g,
                                                   b,
                                                   a,
                                                   (uint8_t)((256 + r - g) / 2),
                                                   (uint8_t)((256 + g - b) / 2),
                                                   (uint8_t)((256 + b - r) / 2),
                                                   0};
        memcpy(channels + sizeof out * x, out, sizeof out);
        opaque &= a == 255;
    }
    return opaque;
}

/* The largest less the smallest of a channel's values over 3 by 3 pixels. */
static int golden_channel_range(const uint8_t *const rows[3], size_t at) {
    int low = 255, high = 0;
    for (size_t y = 0; y < 3; y++) {
        const uint8_t *p = rows[y] + at;
        const int left = p[-GOLDEN_EDGE_CHANNELS], right = p[GOLDEN_EDGE_CHANNELS];
        low = GOLDEN_MIN(GOLDEN_MIN(low, *p), GOLDEN_MIN(left, right));
        high = GOLDEN_MAX(GOLDEN_MAX(high, *p), GOLDEN_MAX(left, right));
    }
    return high - low;
}

void golden_edge_sum_row(const golden_edge_row *row) {
    if (GOLDEN_VECTOR_PART(golden_edge_sum_row, row))
        return;
    for (size_t i = 0; i < GOLDEN_EDGE_CHANNELS; i++) {
        unsigned differences = 0, contrasts = 0;
        for (size_t x = 0; x < row->npixels; x++) {
            const size_t at = GOLDEN_EDGE_CHANNELS * x + i;
            const int ranges = golden_channel_range(row->channels[0], at) +
                               golden_channel_range(row->channels[1], at);
            const int contrast = (ranges + 1) / 2;
            const int difference = row->channels[1][1][at] - row->channels[0][1][at];
            const int size = difference < 0 ? -difference : difference;
            row->flags[at] =
                (uint8_t)((contrast > GOLDEN_EDGE_ROUNDING ? GOLDEN_EDGE_PRESENT : 0) |
                          (size > GOLDEN_EDGE_ROUNDING + 7 * contrast / 8 ? GOLDEN_EDGE_JUMPED
                                                                          : 0));
            differences += row->deltas[x] > row->tolerance ? (unsigned)difference : 0;
            contrasts += (unsigned)contrast;
            row->sums[x].difference[i] = (uint16_t)(row->above[x].difference[i] + differences);
            row->sums[x].contrast[i] = (uint16_t)(row->above[x].contrast[i] + contrasts);
        }
    }
}
